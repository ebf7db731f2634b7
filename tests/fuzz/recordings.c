#include "recordings.h"

#include "debug/why.h"
#include "game.h"
#include "mutators/mutators.h"

#include <debug/replay/state.h>

#define MOST_QUESTIONS 8

gboolean
bw_fuzz_asks_too_much(const guint8 *data, gsize size)
{
    const guint8 *end = data + size;

    for (const guint8 *at = data; size > 0 && (at = memmem(at, end - at, BW_RECORDING_MAGIC, 4));
         at++) {
        if (end - at <= BW_PIECE_BODY || bw_fetch_word(at + BW_PIECE_KIND) > BW_PIECE_KEYFRAME)
            continue;

        bw_reader reader = { .at = at + BW_PIECE_BODY, .end = end };
        bw_read_wide(&reader);
        if (bw_read_number(&reader) > BW_FUZZ_STEP_BUDGET ||
            bw_read_number(&reader) > BW_FUZZ_CASCADE_LIMIT ||
            bw_read_wide(&reader) > 2 * (guint64)BW_FUZZ_POOL_LIMIT)
            return TRUE;
    }
    return FALSE;
}

static void
ask_why(BwAgentHistory *history, BwMoment moment, const BwNodeRef *node)
{
    g_autoptr(BwReason) reason = bw_why(history, moment, node);

    g_free(bw_reason_describe(reason));
    g_free(bw_reason_describe_entry(reason));
    bw_agent_history_get_outcome(history, moment, node, NULL);
    g_ptr_array_unref(bw_agent_history_find_all(history, moment, node->info->tree, node->info->id));
}

void
bw_fuzz_question(BwAgentHistory *history)
{
    guint32 first, last;

    if (!history || !bw_agent_history_get_span(history, &first, &last))
        return;

    const guint count = bw_agent_history_count_steps(history, last);
    g_autoptr(GArray) variables =
        bw_agent_history_get_variables(history, (BwMoment){ last, count / 2 });
    for (guint i = 0; i < variables->len; i++)
        g_free(bw_write_describe(&g_array_index(variables, BwVariableState, i).write));
    for (guint i = 0; i < count; i += 1 + count / MOST_QUESTIONS) {
        const BwHistoryStep *step = bw_agent_history_get_step(history, last, i);

        g_free(bw_history_step_describe(step));
        if (step->node)
            ask_why(history, BW_END_OF(i % 3 == 0 ? first : last), step->node);
    }
}
