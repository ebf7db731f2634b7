#include "views/debug/debug.h"

typedef enum {
    NEEDS_SESSION,
    NEEDS_FRAMES,
    NEEDS_GAME,
    NEED_COUNT
} Need;

static void
step(BwDebugger *debugger)
{
    bw_debugger_step(debugger, TRUE);
}

static void
step_back(BwDebugger *debugger)
{
    bw_debugger_step(debugger, FALSE);
}

static void
next_turn(BwDebugger *debugger)
{
    bw_debugger_go_to_turn(debugger, TRUE);
}

static void
previous_turn(BwDebugger *debugger)
{
    bw_debugger_go_to_turn(debugger, FALSE);
}

static const struct {
    const char *name;
    Need need;
    void (*of_session)(BwDebugSession *session);
    void (*of_debugger)(BwDebugger *debugger);
} actions[] = {
    { "continue", NEEDS_FRAMES, bw_debug_session_continue, NULL },
    { "continue-back", NEEDS_FRAMES, bw_debug_session_continue_back, NULL },
    { "pause", NEEDS_FRAMES, bw_debug_session_pause, NULL },
    { "next-frame", NEEDS_FRAMES, bw_debug_session_step_frame, NULL },
    { "previous-frame", NEEDS_FRAMES, bw_debug_session_step_frame_back, NULL },
    { "follow", NEEDS_GAME, bw_debug_session_follow, NULL },
    { "step", NEEDS_FRAMES, NULL, step },
    { "step-back", NEEDS_FRAMES, NULL, step_back },
    { "next-turn", NEEDS_FRAMES, NULL, next_turn },
    { "previous-turn", NEEDS_FRAMES, NULL, previous_turn },
    { "close", NEEDS_SESSION, NULL, bw_debugger_close },
};

static void
activate(GAction *action, G_GNUC_UNUSED GVariant *parameter, BwDebugger *debugger)
{
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (!g_str_equal(actions[i].name, g_action_get_name(action)))
            continue;
        if (actions[i].of_session)
            actions[i].of_session(bw_debugger_get_session(debugger));
        else
            actions[i].of_debugger(debugger);
    }
}

static gboolean
is_on(GActionMap *group, const char *name)
{
    g_autoptr(GVariant) state = g_action_get_state(g_action_map_lookup_action(group, name));

    return g_variant_get_boolean(state);
}

static void
show_heat(GActionMap *group, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GVariant *state,
          BwDebugger *debugger)
{
    const BwHeatView whose = is_on(group, "heat-of-chosen") ? BW_HEAT_OF_CHOSEN : BW_HEAT_OF_ALL;

    bw_debugger_set_heat_view(debugger, is_on(group, "heat") ? whose : BW_HEAT_OFF);
}

static void
enable(GActionMap *group, const char *name, gboolean enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(group, name)), enabled);
}

static void
update(GActionMap *group, BwDebugger *debugger)
{
    BwDebugSession *session = bw_debugger_get_session(debugger);
    guint32 first, last;
    const gboolean has_frames = session && bw_debug_session_get_span(session, &first, &last);
    const gboolean met[NEED_COUNT] = {
        [NEEDS_SESSION] = session != NULL,
        [NEEDS_FRAMES] = has_frames,
        [NEEDS_GAME] = has_frames && bw_debug_session_is_live(session),
    };

    for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
        enable(group, actions[i].name, met[actions[i].need]);
    enable(group, "heat", session != NULL);
}

GSimpleActionGroup *
bw_debug_actions_new(BwDebugger *debugger)
{
    static const GActionEntry switches[] = {
        { .name = "heat", .state = "false" },
        { .name = "heat-of-chosen", .state = "false" },
    };
    GActionMap *group = G_ACTION_MAP(g_simple_action_group_new());

    for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i].name, NULL);

        g_signal_connect_object(action, "activate", G_CALLBACK(activate), debugger, 0);
        g_action_map_add_action(group, G_ACTION(action));
    }
    g_action_map_add_action_entries(group, switches, G_N_ELEMENTS(switches), NULL);
    g_signal_connect_object(group, "action-state-changed", G_CALLBACK(show_heat), debugger,
                            G_CONNECT_AFTER);
    g_signal_connect_object(debugger, "changed", G_CALLBACK(update), group, G_CONNECT_SWAPPED);
    update(group, debugger);
    return G_SIMPLE_ACTION_GROUP(group);
}
