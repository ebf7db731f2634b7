#include "language/language.h"
#include "language/vm-text.h"
#include "replay.h"
#include "run/faults.h"
#include "run/story.h"

#include <brickwork/reflect.h>

typedef struct {
    const BwReplayOptions *options;
    bw_replay *replay;
    BwStory *story; /* NULL without --trace. */
    BwFaultLog *faults;
    gboolean met_agent;
} Show;

static gboolean
is_shown(Show *show, bw_agent_id agent)
{
    const char *wanted = show->options->agent;
    char slot[16];

    if (!wanted || !agent.generation)
        return TRUE;
    g_snprintf(slot, sizeof slot, "%u", agent.slot);

    const gboolean shown = g_str_equal(wanted, slot) ||
                           g_strcmp0(wanted, bw_replay_get_name(show->replay, agent)) == 0;
    show->met_agent |= shown;
    return shown;
}

static char *
name_agent(gconstpointer user, bw_agent_id agent)
{
    return bw_recording_name_agent(((const Show *)user)->replay, agent);
}

static void
on_trace(void *user, const bw_trace *trace)
{
    Show *show = user;

    if (is_shown(show, trace->agent) && show->story)
        bw_story_trace(show->story, trace);
}

static void
on_answer(void *user, const bw_call *call, bw_status status)
{
    Show *show = user;

    if (show->story && is_shown(show, call->agent))
        bw_story_call(&(BwMockCall){ bw_call_get_host(call), call, FALSE, status }, show->story);
}

static void
on_log(void *user, bw_agent_id agent, const bw_node_info *node G_GNUC_UNUSED, const char *text)
{
    Show *show = user;

    if (!is_shown(show, agent))
        return;
    if (show->story) {
        bw_story_log(show->story, agent, text);
        return;
    }

    g_autofree char *seconds = bw_format_seconds(bw_world_time(bw_replay_get_world(show->replay)));
    g_autofree char *name = name_agent(show, agent);
    printf(_("[%s s, %s] %s\n"), seconds, name, text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    Show *show = user;

    if (!is_shown(show, fault->agent))
        return;

    g_autofree char *text = bw_fault_log_add(show->faults, fault);
    if (text) {
        fflush(stdout);
        fprintf(stderr, "%s\n", text);
    }
}

static void
summarize(const Show *show, guint32 first, guint32 last)
{
    g_autofree char *from = bw_format_seconds(bw_replay_get_time(show->replay, first));
    g_autofree char *until = bw_format_seconds(bw_replay_get_time(show->replay, last));
    const unsigned long faults = bw_fault_log_count(show->faults);

    printf(g_dngettext(GETTEXT_PACKAGE, "Replayed %u update, from %s s to %s s\n",
                       "Replayed %u updates, from %s s to %s s\n", last - first),
           last - first, from, until);
    if (faults > 0)
        printf(g_dngettext(GETTEXT_PACKAGE, "%lu fault\n", "%lu faults\n", faults), faults);
}

BwExit
bw_replay_show(const BwReplayOptions *options)
{
    if (options->trace)
        bw_english_from_now_on();
    g_autoptr(BwStory) story = options->trace ? bw_story_new(stdout, TRUE) : NULL;
    g_autoptr(BwFaultLog) faults = bw_fault_log_new(NULL);
    Show show = { .options = options, .story = story, .faults = faults };
    const bw_replay_def def = {
        .on_fault = on_fault, .on_log = on_log, .on_answer = on_answer, .user = &show
    };
    g_autoptr(GError) error = NULL;
    g_autofree char *flaw = NULL;
    g_autoptr(bw_replay) replay = show.replay =
        bw_recording_open(options->recording, &def, &flaw, &error);

    if (!replay)
        return bw_cli_fail("%s: %s", options->path, error->message);
    bw_replay_warn(options, flaw);

    const guint32 last = bw_recording_find_frame(replay, options->until);
    const guint32 first = MIN(last, bw_recording_find_frame(replay, options->from));
    bw_result result = bw_replay_seek(replay, first);

    if (story) {
        bw_story_set_namer(story, name_agent, &show);
        bw_story_skip_ticks(story, first);
    }
    if (story || options->agent)
        bw_replay_set_tracer(replay, on_trace, &show);
    for (guint32 frame = first + 1; frame <= last && result == BW_OK && !ferror(stdout); frame++) {
        result = bw_replay_step(replay);
        if (story)
            bw_story_end_tick(story, bw_replay_get_time(replay, frame));
    }
    if (story)
        bw_story_finish(story);
    if (result != BW_OK)
        return bw_cli_fail("%s: %s", options->path, bw_vm_error(bw_replay_error(replay)));
    if (options->agent && !show.met_agent)
        return bw_cli_fail(_("%s has no agent “%s” at that time"), options->path, options->agent);
    summarize(&show, first, last);
    return BW_EXIT_OK;
}
