/* A history's frames, of which it forgets the oldest. */
#include "debug/history-private.h"

#define USUAL_LIMIT ((gsize)32 << 20)
#define FRAME_OVERHEAD 512

static void
frame_free(gpointer data)
{
    BwHistoryFrame *frame = data;

    g_array_unref(frame->records);
    g_array_unref(frame->steps);
    g_ptr_array_unref(frame->programs);
    g_string_chunk_free(frame->texts);
    g_ptr_array_unref(frame->blocks);
    g_free(frame);
}

BwAgentHistory *
bw_agent_history_new(bw_agent_id agent, gsize limit)
{
    BwAgentHistory *history = g_new0(BwAgentHistory, 1);

    history->agent = agent;
    history->limit = limit ? limit : USUAL_LIMIT;
    history->frames = g_ptr_array_new_with_free_func(frame_free);
    history->readings = g_array_new(FALSE, FALSE, sizeof(BwReading));
    history->clauses = g_array_new(FALSE, FALSE, sizeof(BwClause));
    bw_history_init_nodes(history);
    bw_history_init_variables(history);
    return history;
}

void
bw_agent_history_free(BwAgentHistory *history)
{
    if (!history)
        return;
    g_ptr_array_unref(history->frames);
    g_array_unref(history->readings);
    g_array_unref(history->clauses);
    g_hash_table_unref(history->variable_set);
    g_ptr_array_unref(history->variables);
    g_hash_table_unref(history->nodes);
    g_hash_table_unref(history->programs);
    g_free(history);
}

void
bw_agent_history_set_namer(BwAgentHistory *history, BwNamer namer, gpointer user)
{
    history->namer = namer;
    history->namer_user = user;
}

bw_agent_id
bw_agent_history_get_agent(const BwAgentHistory *history)
{
    return history->agent;
}

/* ---- Frames ---- */

BwHistoryFrame *
bw_history_now(const BwAgentHistory *history)
{
    return history->frames->pdata[history->frames->len - 1];
}

void
bw_history_count(BwAgentHistory *history, gsize bytes)
{
    bw_history_now(history)->bytes += bytes;
    history->bytes += bytes;
}

const char *
bw_history_keep(BwAgentHistory *history, const char *text)
{
    if (!text)
        return NULL;
    bw_history_count(history, strlen(text) + 1);
    return g_string_chunk_insert(bw_history_now(history)->texts, text);
}

/* Each node keeps its last mark before `frame`, which is still its status there. */
static void
trim_marks(BwAgentHistory *history, guint32 frame, gboolean all)
{
    GHashTableIter iter;
    BwTrackedNode *node;

    for (g_hash_table_iter_init(&iter, history->nodes);
         g_hash_table_iter_next(&iter, (gpointer *)&node, NULL);) {
        const BwNodeMark *kept = bw_history_mark_before(&node->ref, frame, 0);

        if (all)
            g_clear_pointer(&node->marks, g_array_unref);
        else if (kept)
            g_array_remove_range(node->marks, 0, (guint)(kept - (BwNodeMark *)node->marks->data));
    }
}

/* A quarter at a time, since each node and variable has to be visited. */
static void
forget_oldest(BwAgentHistory *history)
{
    guint count = 0;

    while (count + 1 < history->frames->len && history->bytes > history->limit / 4 * 3)
        history->bytes -= ((BwHistoryFrame *)history->frames->pdata[count++])->bytes;
    g_ptr_array_remove_range(history->frames, 0, count);

    const guint32 first = ((BwHistoryFrame *)history->frames->pdata[0])->number;
    trim_marks(history, first, FALSE);
    bw_history_trim_variables(history, first);
}

static void
start_anew(BwAgentHistory *history)
{
    g_ptr_array_set_size(history->frames, 0);
    g_hash_table_remove_all(history->variable_set);
    g_ptr_array_set_size(history->variables, 0);
    trim_marks(history, 0, TRUE);
    history->bytes = 0;
}

void
bw_agent_history_begin_frame(BwAgentHistory *history, guint32 frame, gint64 time,
                             const bw_world *world)
{
    const BwHistoryFrame fresh = {
        .number = frame,
        .time = time,
        .records = g_array_new(FALSE, FALSE, sizeof(BwRecord)),
        .steps = g_array_new(FALSE, FALSE, sizeof(guint)),
        .programs = g_ptr_array_new(),
        .texts = g_string_chunk_new(64),
        .blocks = g_ptr_array_new_with_free_func(g_free),
    };

    if (history->frames->len > 0 && bw_history_now(history)->number + 1 != frame)
        start_anew(history);
    else if (history->bytes > history->limit)
        forget_oldest(history);
    g_ptr_array_add(history->frames, g_memdup2(&fresh, sizeof fresh));
    bw_history_count(history, FRAME_OVERHEAD);
    history->open = history->cut = history->spent = BW_NONE;
    history->surveyed = FALSE;
    g_array_set_size(history->readings, 0);
    g_array_set_size(history->clauses, 0);
    if (world)
        bw_history_survey(history, world);
}
