/* What the debugger says of the cursor and of a node. */
#include "debug/why.h"
#include "model/debug/private.h"

static void
link_free(gpointer data)
{
    BwDebugLink *link = data;

    g_free(link->label);
    g_free(link->tree);
    g_free(link->id);
    g_free(link);
}

GPtrArray *
bw_debug_links_new(void)
{
    return g_ptr_array_new_with_free_func(link_free);
}

static void
add_link(GPtrArray *links, const char *label, const bw_node_info *node, const BwMoment *moment)
{
    const BwDebugLink link = { g_strdup(label), g_strdup(node ? node->tree : NULL),
                               g_strdup(node ? node->id : NULL), moment != NULL,
                               moment ? *moment : (BwMoment){ 0 } };

    g_ptr_array_add(links, g_memdup2(&link, sizeof link));
}

gboolean
bw_debug_links_add_write(GPtrArray *links, const char *label, const BwWrite *write)
{
    if (write->writer != BW_WRITER_UNKNOWN)
        add_link(links, label, write->node, &write->moment);
    return write->writer != BW_WRITER_UNKNOWN;
}

static gboolean
has_label(const GPtrArray *links, const char *label)
{
    BW_EACH(BwDebugLink, link, links) {
        if (g_str_equal(link->label, label))
            return TRUE;
    }
    return FALSE;
}

char *
bw_debugger_dup_time(BwDebugger *self, guint32 frame)
{
    return g_strdup_printf(_("%.2f s"), (double)bw_debug_session_get_time(self->session, frame) /
                                            G_USEC_PER_SEC);
}

/* ---- Why ---- */

void
bw_debugger_set_subject(BwDebugger *self, const BwNode *node)
{
    const char *tree = node ? node->tree->name : NULL, *id = node ? node->id : NULL;

    if (g_strcmp0(tree, self->subject_tree) == 0 && g_strcmp0(id, self->subject_id) == 0)
        return;
    g_free(self->subject_tree);
    g_free(self->subject_id);
    self->subject_tree = g_strdup(tree);
    self->subject_id = g_strdup(id);
    if (self->session)
        bw_debugger_touch(self);
}

static void
link_node(BwDebugger *self, GPtrArray *links, const BwNodeRef *node, guint32 frame)
{
    const gboolean is_now = frame == bw_debug_session_get_cursor(self->session).frame;
    const char *title = bw_node_info_title(node->info);
    g_autofree char *time = bw_debugger_dup_time(self, frame);
    g_autofree char *label = is_now ? g_strdup_printf(_("Go to “%s”"), title)
                                    : g_strdup_printf(_("Go to “%s” at %s"), title, time);

    if (!has_label(links, label))
        add_link(links, label, node->info, is_now ? NULL : &BW_END_OF(frame));
}

static void
link_readings(BwDebugger *self, GPtrArray *links, const BwClause *clause, const char *text)
{
    for (guint i = 0; i < clause->reading_count; i++) {
        const BwReading *reading = &clause->readings[i];
        g_autofree char *time = bw_debugger_dup_time(self, reading->write.moment.frame);
        g_autofree char *label =
            g_strdup_printf(_("Go to where %s changed, at %s"), reading->name, time);

        if (strstr(text, reading->name) && !has_label(links, label))
            bw_debug_links_add_write(links, label, &reading->write);
    }
}

/* Only to what `text` names: it leaves out the middle of a long chain. */
static void
link_reasons(BwDebugger *self, GPtrArray *links, const BwReason *first, const char *text)
{
    const guint32 now = bw_debug_session_get_cursor(self->session).frame;
    g_autoptr(GPtrArray) reasons = g_ptr_array_new();

    g_ptr_array_add(reasons, (gpointer)first);
    for (guint at = 0; at < reasons->len; at++) {
        const BwReason *reason = reasons->pdata[at];
        const BwNodeRef *named[] = { reason->decider, reason->other };
        BwReason *behind[] = { reason->next, reason->previous, reason->entry };

        for (guint i = 0; i < G_N_ELEMENTS(named); i++) {
            if (named[i] && strstr(text, bw_node_info_title(named[i]->info)) &&
                (named[i] != first->node || reason->frame != now))
                link_node(self, links, named[i], reason->frame);
        }
        BW_EACH(BwClause, clause, reason->clauses)
            link_readings(self, links, clause, text);
        for (guint i = 0; i < G_N_ELEMENTS(behind); i++) {
            if (behind[i])
                g_ptr_array_add(reasons, behind[i]);
        }
    }
}

char *
bw_debugger_dup_why(BwDebugger *self, GPtrArray *links)
{
    BwAgentHistory *history = bw_debugger_history(self);

    if (!history || !self->agent_name)
        return g_strdup(_("There is no agent to ask about."));
    if (!self->subject_id)
        return g_strdup(_("Select a node to read why it ran, or why it did not."));

    const BwMoment cursor = bw_debug_session_get_cursor(self->session);
    guint32 first, last;
    if (bw_debug_session_get_span(self->session, &first, &last) && cursor.frame <= first)
        return g_strdup(_("The recording starts here. Go to the next frame to see what happens."));

    const BwNodeRef *node =
        bw_agent_history_find(history, cursor, self->subject_tree, self->subject_id);
    if (!node)
        return g_strdup_printf(_("%s has no such node at this moment."), self->agent_name);

    g_autoptr(BwReason) reason = bw_why(history, cursor, node);
    if (reason->outcome == BW_OUTCOME_NONE &&
        cursor.steps < bw_agent_history_count_steps(history, cursor.frame)) {
        add_link(links, _("Go to the end of the frame"), NULL, &BW_END_OF(cursor.frame));
        return g_strdup_printf(_("%s has not run so far in this frame"),
                               bw_node_info_title(node->info));
    }

    char *text = bw_reason_describe(reason);
    guint32 frame = 0;
    /* The card still shows how it last ended, and that is the next thing to ask. */
    if (bw_agent_history_get_outcome(history, cursor, node, &frame) != BW_OUTCOME_NONE &&
        frame != cursor.frame) {
        g_autofree char *time = bw_debugger_dup_time(self, frame);
        g_autofree char *label = g_strdup_printf(_("Go to when it last ran, at %s"), time);

        add_link(links, label, NULL, &BW_END_OF(frame));
    }
    link_reasons(self, links, reason, text);
    return text;
}

/* ---- The cursor ---- */

GArray *
bw_debugger_list_variables(BwDebugger *self)
{
    BwAgentHistory *history = bw_debugger_history(self);
    GArray *shown = g_array_new(FALSE, FALSE, sizeof(BwVariableState));

    if (!history)
        return shown;

    const BwMoment cursor = bw_debug_session_get_cursor(self->session);
    const BwNodeRef *subject =
        self->subject_id
            ? bw_agent_history_find(history, cursor, self->subject_tree, self->subject_id)
            : NULL;
    g_autoptr(GArray) all = bw_agent_history_get_variables(history, cursor);
    for (guint i = 0; i < all->len; i++) {
        const BwVariableState *variable = &g_array_index(all, BwVariableState, i);
        const BwNodeRef *call = variable->scope == BW_SCOPE_TREE ? variable->call : NULL;

        if (!call || (subject && subject->call == call) ||
            bw_agent_history_get_outcome(history, cursor, call, NULL) == BW_OUTCOME_RUNNING)
            g_array_append_val(shown, *variable);
    }
    return shown;
}

const char *
bw_debugger_get_agent_name(BwDebugger *self)
{
    return self->agent_name ? self->agent_name : "";
}

static const char *
name_state(BwDebugger *self)
{
    BwDebugSession *session = self->session;

    if (bw_debug_session_get_hit(session))
        return _("Stopped at a breakpoint");
    if (bw_debug_session_get_state(session) == BW_DEBUG_HELD)
        return _("Paused");
    if (bw_debug_session_get_state(session) == BW_DEBUG_RUNNING)
        return bw_debug_session_is_following(session) ? _("Running")
                                                      : _("Looking back while the game runs on");
    return self->debuggee == BW_DEBUGGEE_RECORDING ? _("Recording") : _("The game has gone");
}

char *
bw_debugger_dup_status(BwDebugger *self)
{
    const BwHistoryStep *step = bw_debugger_current_step(self);
    const BwMoment cursor = bw_debug_session_get_cursor(self->session);
    guint32 first, last;

    if (!bw_debug_session_get_span(self->session, &first, &last))
        return g_strdup(bw_debug_session_get_message(self->session));
    if (!step)
        return g_strdup_printf(_("%s · frame %u"), name_state(self), cursor.frame);

    g_autofree char *deed = bw_history_step_describe(step);
    return g_strdup_printf(_("%s · %s · frame %u, step %u of %u"), name_state(self), deed,
                           cursor.frame, cursor.steps,
                           bw_agent_history_count_steps(bw_debugger_history(self), cursor.frame));
}
