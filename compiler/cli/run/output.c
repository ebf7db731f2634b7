#include "language/vm-text.h"
#include "run.h"

static void
on_log(void *user, bw_agent_id agent, const bw_node_info *node, const char *text)
{
    const BwRun *run = user;

    (void)node;
    if (run->story) {
        bw_story_log(run->story, agent, text);
        return;
    }

    g_autofree char *seconds = bw_format_seconds(bw_world_time(run->world));
    g_autofree char *name = run->level ? bw_level_name_agent(run->level, agent) : NULL;
    if (name)
        printf(_("[%s s, %s] %s\n"), seconds, name, text);
    else if (run->agents->len > 1)
        printf(_("[%s s, agent %u] %s\n"), seconds, agent.slot, text);
    else
        printf(_("[%s s] %s\n"), seconds, text);
}

static void
on_speech(const bw_speech *speech, gpointer user)
{
    const BwRun *run = user;
    g_autofree char *quoted = g_strdup_printf(_("“%s”"), speech->text);

    if (run->story)
        bw_story_speech(run->story, speech);
    else
        on_log(user, speech->speaker, NULL, quoted);
}

/* Without --trace, only what starts and ends, and what changes hands on the way. */
static void
on_happening(void *user, const bw_happening *happening)
{
    const BwRun *run = user;
    char text[512];

    bw_interactions_describe(bw_level_interactions(run->level), happening, text, sizeof text);
    if (run->story) {
        bw_story_happening(run->story, happening->actor, text);
    } else if (happening->kind == BW_HAPPENING_STARTED || happening->kind == BW_HAPPENING_ENDED ||
               happening->step == BW_STEP_KIND_PICK_UP ||
               happening->step == BW_STEP_KIND_PUT_DOWN) {
        /* The world's clock has yet to take this update's step. */
        g_autofree char *seconds =
            bw_format_seconds(bw_world_time(run->world) + (int64_t)(run->options->dt * 1e6 + 0.5));
        g_autofree char *line = bw_vm_text_translate(BW_VM_HAPPENING, text);

        printf(_("[%s s] %s\n"), seconds, line);
    }
}

static void
on_fault(void *user, const bw_fault *fault)
{
    const BwRun *run = user;
    g_autofree char *text = bw_fault_log_add(run->faults, fault);

    if (text) {
        fflush(stdout);
        fprintf(stderr, "%s\n", text);
    }
}

static void
on_change(void *user, const bw_change_report *change)
{
    bw_reloader_hear(((const BwRun *)user)->reloader, change);
}

void
bw_run_announce(const BwRun *run, const char *text, GStrv details)
{
    g_autofree char *seconds = bw_format_seconds(bw_world_time(run->world));

    if (run->story)
        bw_story_finish(run->story);
    printf(_("[%s s] %s\n"), seconds, text);
    for (; details && *details; details++)
        printf("%s\n", *details);
}

static char *
name_agent(gconstpointer level, bw_agent_id agent)
{
    return bw_level_name_agent(level, agent);
}

gboolean
bw_run_create_world(BwRun *run, gboolean is_level)
{
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.seed = run->options->seed;
    def.on_log = on_log;
    def.on_fault = on_fault;
    def.on_change = on_change;
    def.user = run;
    if (bw_world_create(&def, &run->world) != BW_OK)
        return FALSE;
    run->level = is_level ? bw_level_new(run->world) : NULL;
    if (run->story && run->level)
        bw_story_set_namer(run->story, name_agent, run->level);
    if (run->level)
        bw_level_listen(run->level, on_speech, run);
    if (run->level && bw_level_interactions(run->level))
        bw_interactions_listen(bw_level_interactions(run->level), on_happening, run);
    return TRUE;
}

static char *
describe_level(const BwRun *run)
{
    const bw_scene *scene = bw_level_scene(run->level);
    bw_world_stats stats = { .size = sizeof stats };
    guint count = 0;

    for (bw_entity_id at = { 0 };
         (at = bw_scene_next(scene, (bw_entity_type_id){ 0 }, at)).generation;)
        count++;
    bw_world_get_stats(run->world, &stats);

    g_autofree char *entities =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u entity", "%u entities", count), count);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s, %u agent", "%s, %u agents", stats.agents), entities,
        stats.agents);
}

static char *
describe_statuses(const BwRun *run)
{
    GString *statuses = g_string_new(NULL);
    guint counts[BW_TICK_CHILD] = { 0 };

    for (guint i = 0; i < run->agents->len; i++)
        counts[bw_agent_status(run->world, g_array_index(run->agents, bw_agent_id, i))]++;
    for (bw_status status = BW_IDLE; status < BW_TICK_CHILD; status++) {
        if (counts[status] == 0)
            continue;
        g_string_append(statuses, statuses->len ? ", " : "");
        if (run->agents->len > 1)
            g_string_append_printf(statuses, "%u ", counts[status]);
        g_string_append(statuses, bw_status_name(status));
    }
    return g_string_free(statuses, FALSE);
}

void
bw_run_summarize(const BwRun *run)
{
    const unsigned long ticks = run->ticks;
    const unsigned long faults = bw_fault_log_count(run->faults);
    g_autofree char *seconds = bw_format_seconds(bw_world_time(run->world));
    g_autofree char *state = run->agents->len > 0 ? describe_statuses(run) : describe_level(run);

    printf(g_dngettext(GETTEXT_PACKAGE, "%s after %lu tick (%s s): %s\n",
                       "%s after %lu ticks (%s s): %s\n", ticks),
           run->name, ticks, seconds, state);
    if (faults > 0)
        printf(g_dngettext(GETTEXT_PACKAGE, "%lu fault\n", "%lu faults\n", faults), faults);
}
