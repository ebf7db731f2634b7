#include "model/debug/private.h"

#define LIVE_PERIOD_MS 100

typedef struct {
    BwMark mark;
    gboolean fresh;
} Shown;

enum {
    SESSION_CHANGED,
    CHANGED,
    REVEAL,
    FAILED,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(BwDebugger, bw_debugger, G_TYPE_OBJECT)

BwAgentHistory *
bw_debugger_history(BwDebugger *self)
{
    return self->session ? bw_debug_session_get_history(self->session) : NULL;
}

const BwHistoryStep *
bw_debugger_current_step(BwDebugger *self)
{
    BwAgentHistory *history = bw_debugger_history(self);

    if (!history)
        return NULL;

    const BwMoment cursor = bw_debug_session_get_cursor(self->session);
    const gboolean is_inside = cursor.steps < bw_agent_history_count_steps(history, cursor.frame);
    return cursor.steps > 0 && (is_inside || bw_debug_session_get_hit(self->session))
               ? bw_agent_history_get_step(history, cursor.frame, cursor.steps - 1)
               : NULL;
}

/* ---- Following the session ---- */

void
bw_debugger_touch(BwDebugger *self)
{
    g_clear_handle_id(&self->change_timer, g_source_remove);
    self->changed_at = g_get_monotonic_time();
    /* A busy session may be between two histories, and the marks would flicker. */
    if (!self->session || !bw_debug_session_is_busy(self->session))
        g_hash_table_remove_all(self->marks);
    g_signal_emit(self, signals[CHANGED], 0);
}

static gboolean
on_change_due(gpointer data)
{
    BwDebugger *self = data;

    self->change_timer = 0;
    bw_debugger_touch(self);
    return G_SOURCE_REMOVE;
}

static void
touch_soon(BwDebugger *self)
{
    if (!self->change_timer)
        self->change_timer = g_timeout_add(LIVE_PERIOD_MS, on_change_due, self);
}

static const BwDebugAgent *
find_chosen(BwDebugger *self)
{
    const GArray *agents = bw_debug_session_get_agents(self->session);
    const bw_agent_id chosen = bw_debug_session_get_chosen(self->session);

    for (guint i = 0; i < agents->len; i++) {
        const BwDebugAgent *agent = &g_array_index(agents, BwDebugAgent, i);

        if (bw_same_entity(agent->id, chosen))
            return agent;
    }
    return NULL;
}

static void
reveal_step(BwDebugger *self)
{
    const BwHistoryStep *step = bw_debugger_current_step(self);

    if (step && step->node)
        g_signal_emit(self, signals[REVEAL], 0, step->node->info->tree, step->node->info->id);
}

/* A session starts with whichever agent is first. One that runs the tree on the screen is a better
   guess, and whoever waits for a breakpoint wants to stay where it is. */
static gboolean
greet(BwDebugger *self, const BwDebugAgent *first)
{
    const GArray *agents = bw_debug_session_get_agents(self->session);

    self->has_chosen = TRUE;
    for (guint i = 0; i < agents->len; i++) {
        const BwDebugAgent *agent = &g_array_index(agents, BwDebugAgent, i);

        if (g_strcmp0(agent->tree, self->subject_tree) != 0)
            continue;
        if (agent != first)
            bw_debug_session_choose(self->session, agent->id);
        return agent == first;
    }
    return self->stops->len == 0 || !self->subject_tree;
}

static void
on_moved(BwDebugger *self)
{
    const BwDebugAgent *agent = self->shows_agent ? find_chosen(self) : NULL;
    const gboolean is_racing = bw_debug_session_is_following(self->session) &&
                               bw_debug_session_get_state(self->session) == BW_DEBUG_RUNNING;

    bw_debugger_scan_turns(self);
    if (agent) {
        self->shows_agent = FALSE;
        g_free(self->agent_name);
        self->agent_name = g_strdup(agent->name);
        if (!bw_debug_session_get_hit(self->session) && (self->has_chosen || greet(self, agent)))
            g_signal_emit(self, signals[REVEAL], 0, agent->tree, NULL);
    }
    if (self->shows_step)
        reveal_step(self);
    self->shows_step = FALSE;
    if (is_racing && g_get_monotonic_time() - self->changed_at < LIVE_PERIOD_MS * 1000L) {
        touch_soon(self);
        return;
    }
    g_hash_table_remove_all(self->marks);
    bw_debugger_touch(self);
}

static void
on_chosen(BwDebugger *self)
{
    self->shows_agent = TRUE;
    g_clear_pointer(&self->agent_name, g_free);
    bw_debugger_forget_turns(self);
}

static void
on_hit(BwDebugger *self)
{
    self->has_chosen = TRUE;
    reveal_step(self);
    bw_debugger_touch(self);
}

static gboolean
give_up(gpointer data)
{
    BwDebugger *self = data;
    g_autofree char *reason = g_strdup(bw_debug_session_get_message(self->session));

    self->close_source = 0;
    bw_debugger_close(self);
    g_signal_emit(self, signals[FAILED], 0, reason);
    return G_SOURCE_REMOVE;
}

static void
on_state_changed(BwDebugger *self)
{
    if (bw_debug_session_get_state(self->session) == BW_DEBUG_FAILED && !self->close_source)
        self->close_source = g_idle_add(give_up, self);
    touch_soon(self);
}

static void
drop_session(BwDebugger *self)
{
    g_autoptr(BwDebugSession) session = g_steal_pointer(&self->session);

    self->debuggee = BW_DEBUGGEE_NONE;
    self->shows_step = self->has_chosen = FALSE;
    g_clear_handle_id(&self->change_timer, g_source_remove);
    g_clear_handle_id(&self->close_source, g_source_remove);
    on_chosen(self);
    bw_debugger_forget_sources(self);
    if (session) {
        g_signal_handlers_disconnect_by_data(session, self);
        bw_debug_session_close(session);
    }
}

void
bw_debugger_open(BwDebugger *self, BwDebuggee debuggee, BwDebugSession *session)
{
    static const struct {
        const char *name;
        GCallback handler;
    } handlers[] = {
        { "state-changed", G_CALLBACK(on_state_changed) },
        { "span-changed", G_CALLBACK(touch_soon) },
        { "moved", G_CALLBACK(on_moved) },
        { "chosen", G_CALLBACK(on_chosen) },
        { "hit", G_CALLBACK(on_hit) },
        { "programs-changed", G_CALLBACK(bw_debugger_on_programs_changed) },
        { "replaced", G_CALLBACK(bw_debugger_on_replaced) },
    };

    drop_session(self);
    if (session) {
        self->session = g_object_ref(session);
        self->debuggee = debuggee;
        for (guint i = 0; i < G_N_ELEMENTS(handlers); i++)
            g_signal_connect_swapped(session, handlers[i].name, handlers[i].handler, self);
        bw_debug_session_set_heat_of_all(session, self->heat_view != BW_HEAT_OF_CHOSEN);
        on_state_changed(self);
        bw_debugger_compare_soon(self);
    }
    bw_debugger_renew_stops(self);
    g_hash_table_remove_all(self->marks);
    g_signal_emit(self, signals[SESSION_CHANGED], 0);
    bw_debugger_touch(self);
}

void
bw_debugger_close(BwDebugger *self)
{
    if (self->session)
        bw_debugger_open(self, BW_DEBUGGEE_NONE, NULL);
}

BwDebuggee
bw_debugger_get_debuggee(BwDebugger *self)
{
    return self->debuggee;
}

BwDebugSession *
bw_debugger_get_session(BwDebugger *self)
{
    return self->session;
}

/* ---- Getting about ---- */

void
bw_debugger_choose(BwDebugger *self, bw_agent_id agent)
{
    self->has_chosen = TRUE;
    bw_debug_session_choose(self->session, agent);

    /* Of the one that was chosen before, no signal comes. */
    const BwDebugAgent *known = self->shows_agent ? NULL : find_chosen(self);
    if (known)
        g_signal_emit(self, signals[REVEAL], 0, known->tree, NULL);
}

void
bw_debugger_step(BwDebugger *self, gboolean forward)
{
    self->shows_step = TRUE;
    (forward ? bw_debug_session_step : bw_debug_session_step_back)(self->session);
}

void
bw_debugger_follow_link(BwDebugger *self, const BwDebugLink *link)
{
    /* What this sets off may replace the link. */
    const BwDebugLink copy = *link;
    g_autofree char *tree = g_strdup(link->tree);
    g_autofree char *id = g_strdup(link->id);

    if (copy.has_moment)
        bw_debug_session_seek(self->session, copy.moment);
    if (tree)
        g_signal_emit(self, signals[REVEAL], 0, tree, id);
}

/* ---- What nodes show ---- */

static Shown
look_up(BwDebugger *self, BwAgentHistory *history, const BwNode *node)
{
    static const BwMark marks[] = {
        [BW_OUTCOME_NONE] = BW_MARK_NONE,       [BW_OUTCOME_RUNNING] = BW_MARK_RUNNING,
        [BW_OUTCOME_SUCCESS] = BW_MARK_SUCCESS, [BW_OUTCOME_FAILURE] = BW_MARK_FAILURE,
        [BW_OUTCOME_SKIPPED] = BW_MARK_SKIPPED, [BW_OUTCOME_HALTED] = BW_MARK_HALTED,
    };
    const BwMoment cursor = bw_debug_session_get_cursor(self->session);
    const BwNodeRef *ref = bw_agent_history_find(history, cursor, node->tree->name, node->id);
    guint32 frame = 0;
    const BwMark mark = marks[bw_agent_history_get_outcome(history, cursor, ref, &frame)];

    return (Shown){ mark,
                    mark == BW_MARK_RUNNING || (mark != BW_MARK_NONE && frame == cursor.frame) };
}

BwMark
bw_debugger_get_mark(BwDebugger *self, const BwNode *node, gboolean *fresh)
{
    BwAgentHistory *history = node ? bw_debugger_history(self) : NULL;

    if (!history)
        return BW_MARK_NONE;

    g_autofree char *key = g_strconcat(node->tree->name, "\001", node->id, NULL);
    Shown *shown = g_hash_table_lookup(self->marks, key);
    if (!shown) {
        shown = g_new(Shown, 1);
        *shown = look_up(self, history, node);
        g_hash_table_insert(self->marks, g_steal_pointer(&key), shown);
    }
    if (fresh)
        *fresh = shown->fresh;
    return shown->mark;
}

gboolean
bw_debugger_is_at(BwDebugger *self, const BwNode *node)
{
    const BwHistoryStep *step = node ? bw_debugger_current_step(self) : NULL;

    return step && step->node && g_str_equal(step->node->info->id, node->id) &&
           g_str_equal(step->node->info->tree, node->tree->name);
}

void
bw_debugger_set_heat_view(BwDebugger *self, BwHeatView view)
{
    self->heat_view = view;
    if (self->session && view != BW_HEAT_OFF)
        bw_debug_session_set_heat_of_all(self->session, view == BW_HEAT_OF_ALL);
    bw_debugger_touch(self);
}

BwHeatView
bw_debugger_get_heat_view(BwDebugger *self)
{
    return self->heat_view;
}

double
bw_debugger_get_heat(BwDebugger *self, const BwNode *node)
{
    if (!node || !self->session || self->heat_view == BW_HEAT_OFF || !node->tree->root)
        return -1;

    const BwHeat *heat = bw_debug_session_get_heat(self->session, NULL, NULL);
    const char *tree = node->tree->name;
    const guint64 own = bw_heat_get(heat, tree, node->id).total_work;
    const guint64 whole = bw_heat_get(heat, tree, node->tree->root->id).total_work;
    if (own == 0)
        return -1;
    /* An edit may have put a root there that has never run. */
    return (double)own / (double)MAX(own, whole ? whole : bw_heat_get_peak(heat, tree).total_work);
}

/* ---- The object ---- */

BwDebugger *
bw_debugger_new(BwProject *project)
{
    BwDebugger *self = g_object_new(BW_TYPE_DEBUGGER, NULL);

    self->project = g_object_ref(project);
    g_signal_connect_object(project, "changed", G_CALLBACK(bw_debugger_compare_soon), self,
                            G_CONNECT_SWAPPED);
    return self;
}

static void
bw_debugger_finalize(GObject *object)
{
    BwDebugger *self = BW_DEBUGGER(object);

    drop_session(self);
    g_hash_table_unref(self->marks);
    g_ptr_array_unref(self->stops);
    g_array_unref(self->turns);
    g_ptr_array_unref(self->trees);
    g_free(self->subject_tree);
    g_free(self->subject_id);
    g_object_unref(self->project);
    G_OBJECT_CLASS(bw_debugger_parent_class)->finalize(object);
}

static guint
add_signal(const char *name, guint strings)
{
    return g_signal_new(name, BW_TYPE_DEBUGGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        strings, G_TYPE_STRING, G_TYPE_STRING);
}

static void
bw_debugger_class_init(BwDebuggerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bw_debugger_finalize;
    signals[SESSION_CHANGED] = add_signal("session-changed", 0);
    signals[CHANGED] = add_signal("changed", 0);
    signals[REVEAL] = add_signal("reveal", 2);
    signals[FAILED] = add_signal("failed", 1);
}

static void
bw_debugger_init(BwDebugger *self)
{
    self->marks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->stops = g_ptr_array_new_with_free_func(bw_debug_stop_free);
    self->trees = g_ptr_array_new_with_free_func(g_free);
    self->turns = g_array_new(FALSE, FALSE, sizeof(BwTurn));
    g_array_set_clear_func(self->turns, bw_turn_clear);
}
