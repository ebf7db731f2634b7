/* Finds the frames in which the set of the chosen agent's running nodes changed. */
#include "model/debug/private.h"

void
bw_turn_clear(gpointer turn)
{
    g_free(((BwTurn *)turn)->doing);
}

void
bw_debugger_forget_turns(BwDebugger *self)
{
    g_array_set_size(self->turns, 0);
    g_ptr_array_set_size(self->trees, 0);
    self->scanned_from = G_MAXUINT32;
    self->scanned_to = 0;
}

/* How many turns come before the frame. */
static guint
count_before(const GArray *turns, guint32 frame)
{
    guint low = 0, high = turns->len;

    while (low < high) {
        const guint middle = (low + high) / 2;

        if (g_array_index(turns, BwTurn, middle).frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Results come from the leaves upward, so `leaf` is the deepest node of the first branch. */
static guint
hash_running(const BwAgentHistory *history, guint32 frame, const bw_node_info **leaf)
{
    const guint count = bw_agent_history_count_steps(history, frame);
    guint hash = 0;

    for (guint i = 0; i < count; i++) {
        const BwHistoryStep *step = bw_agent_history_get_step(history, frame, i);

        if (step->kind != BW_TRACE_RESULT ||
            (step->status != BW_RUNNING && step->status != BW_WAITING))
            continue;
        hash = hash * 31 + (g_str_hash(step->node->info->id) ^ g_str_hash(step->node->info->tree));
        if (!*leaf)
            *leaf = step->node->info;
    }
    return hash;
}

static void
note_trees(BwDebugger *self, const BwAgentHistory *history, guint32 frame)
{
    const guint count = bw_agent_history_count_steps(history, frame);
    const char *latest = NULL;

    for (guint i = 0; i < count; i++) {
        const BwNodeRef *node = bw_agent_history_get_step(history, frame, i)->node;

        if (!node || node->info->tree == latest)
            continue;
        latest = node->info->tree;
        if (!g_ptr_array_find_with_equal_func(self->trees, latest, g_str_equal, NULL))
            g_ptr_array_add(self->trees, g_strdup(latest));
    }
}

static void
scan_frame(BwDebugger *self, const BwAgentHistory *history, guint32 frame, gboolean is_first)
{
    const bw_node_info *leaf = NULL;
    const guint doing = hash_running(history, frame, &leaf);
    const guint place = count_before(self->turns, frame);
    const gboolean is_known =
        place < self->turns->len && g_array_index(self->turns, BwTurn, place).frame == frame;

    if (!is_first && !is_known && doing != self->doing) {
        const BwTurn turn = { frame,
                              g_strdup(leaf ? bw_node_info_title(leaf) : _("Nothing runs")) };

        g_array_insert_val(self->turns, place, turn);
    }
    note_trees(self, history, frame);
    self->doing = doing;
}

void
bw_debugger_scan_turns(BwDebugger *self)
{
    const BwAgentHistory *history = bw_debugger_history(self);
    guint32 first, last, oldest, newest;

    if (!history || !bw_agent_history_get_span(history, &first, &last) ||
        !bw_debug_session_get_span(self->session, &oldest, &newest))
        return;
    g_array_remove_range(self->turns, 0, count_before(self->turns, oldest));
    if (first < self->scanned_from || first > self->scanned_to) {
        /* Where a recording starts, it has no steps to compare with. */
        first += first == oldest && first < last;
        self->scanned_from = first - (first > 0);
        self->scanned_to = first;
        scan_frame(self, history, first, TRUE);
    }
    while (self->scanned_to < last)
        scan_frame(self, history, ++self->scanned_to, FALSE);
}

const GArray *
bw_debugger_get_turns(BwDebugger *self)
{
    return self->turns;
}

const GPtrArray *
bw_debugger_get_trees(BwDebugger *self)
{
    return self->trees;
}

void
bw_debugger_go_to_turn(BwDebugger *self, gboolean forward)
{
    const guint32 frame = bw_debug_session_get_cursor(self->session).frame;
    const guint place =
        forward ? count_before(self->turns, frame + 1) : count_before(self->turns, frame) - 1;
    const guint32 end = forward ? G_MAXUINT32 : 0;

    bw_debug_session_seek(self->session,
                          BW_END_OF(place < self->turns->len
                                        ? g_array_index(self->turns, BwTurn, place).frame
                                        : end));
}
