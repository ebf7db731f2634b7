/* Why an edited run did as it did. */
#include "debug/difference.h"
#include "debug/why.h"

/* Of the frames before a difference, so many are looked through for its causes. */
#define FRAMES_OF_HISTORY 2000

static void
hear(void *user, const bw_trace *trace)
{
    bw_agent_history_hear(user, trace);
}

static const char *
name_entity(gpointer user, bw_entity_id entity)
{
    return bw_replay_get_name(user, entity);
}

/* NULL if the edited program has no such node. */
static char *
describe(BwAgentHistory *history, guint32 frame, const BwDeed *done, gboolean is_guessed)
{
    const BwNodeRef *node =
        done->id ? bw_agent_history_find(history, BW_END_OF(frame), done->tree, done->id) : NULL;

    if (!node)
        return NULL;

    /* The recording has no answer to a new call, so only why the node began can be told. */
    g_autoptr(BwReason) reason = bw_why(history, BW_END_OF(frame), node);
    if (is_guessed && reason->outcome != BW_OUTCOME_HALTED && reason->outcome != BW_OUTCOME_NONE)
        return bw_reason_describe_entry(reason);
    return bw_reason_describe(reason);
}

/* From the start again, since only now is it known whose history is needed. */
char *
bw_difference_explain(GBytes *recording, bw_program *edited, const BwDifference *difference)
{
    const bw_replay_def def = { .edited = edited, .guesses = true };
    g_autofree char *flaw = NULL;
    g_autoptr(bw_replay) replay = bw_recording_open(recording, &def, &flaw, NULL);
    g_autoptr(BwAgentHistory) history = bw_agent_history_new(difference->agent, 0);

    bw_agent_history_set_namer(history, name_entity, replay);
    for (guint32 frame = difference->first + 1; replay && frame <= difference->last; frame++) {
        if (difference->last - frame < FRAMES_OF_HISTORY) {
            bw_replay_set_tracer(replay, hear, history);
            bw_agent_history_begin_frame(history, frame, bw_replay_get_time(replay, frame),
                                         bw_replay_get_world(replay));
        }
        bw_replay_step(replay);
    }
    return difference->edited.id
               ? describe(history, difference->last, &difference->edited, TRUE)
               : describe(history, difference->last, &difference->recorded, FALSE);
}
