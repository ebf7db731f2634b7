/* The user's breakpoints, which each session is told of. */
#include "model/catalog.h"
#include "model/debug/private.h"

void
bw_debug_stop_free(gpointer data)
{
    BwDebugStop *stop = data;

    g_free(stop->title);
    g_free(stop->tree);
    g_free(stop->id);
    g_free(stop->variable);
    g_free(stop->agent_name);
    g_free(stop);
}

static void
disarm(BwDebugger *self, BwDebugStop *stop)
{
    if (self->session && stop->session_id)
        bw_debug_session_remove_breakpoint(self->session, stop->session_id);
    stop->session_id = 0;
}

static void
arm(BwDebugger *self, BwDebugStop *stop)
{
    const BwBreakpoint breakpoint = { .on = stop->on,
                                      .tree = stop->tree,
                                      .node = stop->id,
                                      .variable = stop->variable,
                                      .agent = stop->agent };

    if (self->session && stop->on)
        stop->session_id = bw_debug_session_add_breakpoint(self->session, &breakpoint);
}

static void
narrow(BwDebugger *self, BwDebugStop *stop, gboolean to_chosen)
{
    g_clear_pointer(&stop->agent_name, g_free);
    stop->agent = (bw_agent_id){ 0 };
    if (to_chosen && self->agent_name) {
        stop->agent_name = g_strdup(self->agent_name);
        stop->agent = bw_debug_session_get_chosen(self->session);
    }
}

void
bw_debugger_renew_stops(BwDebugger *self)
{
    BW_EACH(BwDebugStop, stop, self->stops) {
        stop->session_id = 0;
        narrow(self, stop, FALSE);
        arm(self, stop);
    }
}

static BwDebugStop *
find_node(BwDebugger *self, const BwNode *node)
{
    BW_EACH(BwDebugStop, stop, self->stops) {
        if (node && stop->id && g_str_equal(stop->id, node->id) &&
            g_str_equal(stop->tree, node->tree->name))
            return stop;
    }
    return NULL;
}

static BwDebugStop *
find_variable(BwDebugger *self, const char *variable)
{
    BW_EACH(BwDebugStop, stop, self->stops) {
        if (g_strcmp0(stop->variable, variable) == 0)
            return stop;
    }
    return NULL;
}

static BwDebugStop *
find_number(BwDebugger *self, guint number)
{
    BW_EACH(BwDebugStop, stop, self->stops) {
        if (stop->number == number)
            return stop;
    }
    return NULL;
}

static void
add(BwDebugger *self, BwDebugStop model, gboolean only_chosen)
{
    BwDebugStop *stop = g_memdup2(&model, sizeof model);

    stop->number = ++self->last_stop;
    g_ptr_array_add(self->stops, stop);
    narrow(self, stop, only_chosen);
    arm(self, stop);
    bw_debugger_touch(self);
}

const GPtrArray *
bw_debugger_get_stops(BwDebugger *self)
{
    return self->stops;
}

gboolean
bw_debugger_stops_at(BwDebugger *self, const BwNode *node)
{
    return find_node(self, node) != NULL;
}

gboolean
bw_debugger_watches(BwDebugger *self, const char *variable)
{
    return find_variable(self, variable) != NULL;
}

void
bw_debugger_toggle_node(BwDebugger *self, const BwNode *node)
{
    const BwDebugStop *known = find_node(self, node);

    if (known)
        bw_debugger_remove_stop(self, known->number);
    else
        add(self,
            (BwDebugStop){ .on = BW_BREAK_START,
                           .title = g_strdup_printf("%s › %s", node->tree->name,
                                                    bw_element_title(node->element)),
                           .tree = g_strdup(node->tree->name),
                           .id = g_strdup(node->id) },
            FALSE);
}

void
bw_debugger_toggle_variable(BwDebugger *self, const char *variable, gboolean is_shared)
{
    const BwDebugStop *known = find_variable(self, variable);

    if (known)
        bw_debugger_remove_stop(self, known->number);
    else
        add(self,
            (BwDebugStop){ .on = BW_BREAK_WRITE | BW_BREAK_SET,
                           .title = g_strdup(variable),
                           .variable = g_strdup(variable) },
            !is_shared);
}

void
bw_debugger_change_stop(BwDebugger *self, guint number, BwBreakOn on, gboolean only_chosen)
{
    BwDebugStop *stop = find_number(self, number);

    if (!stop)
        return;
    disarm(self, stop);
    stop->on = on;
    if (only_chosen != (stop->agent_name != NULL))
        narrow(self, stop, only_chosen);
    arm(self, stop);
    bw_debugger_touch(self);
}

void
bw_debugger_remove_stop(BwDebugger *self, guint number)
{
    BwDebugStop *stop = find_number(self, number);

    if (!stop)
        return;
    disarm(self, stop);
    g_ptr_array_remove(self->stops, stop);
    bw_debugger_touch(self);
}
