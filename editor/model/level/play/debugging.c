/* A level records itself from its start. The debugger replays that, which costs far more, so it
   comes in only when it is asked for or has a breakpoint. Then a pause of either is one of both. */
#include "language/vm-text.h"
#include "model/level/play/private.h"

#include <brickwork/module.h>

static void
on_session_state_changed(BwPlay *self)
{
    BwRun *run = self->run;
    const BwDebugState before = run->session_state;

    run->session_state = bw_debug_session_get_state(run->session);
    if (run->session_state == before)
        return;
    if (run->session_state == BW_DEBUG_HELD)
        bw_play_set_timer(self, FALSE);
    else if (run->session_state == BW_DEBUG_RUNNING && before == BW_DEBUG_HELD)
        bw_play_set_timer(self, TRUE);
    else if (run->session_state == BW_DEBUG_RUNNING && !self->timer)
        bw_debug_session_pause(run->session);
}

static void
on_hit(BwPlay *self)
{
    self->run->chosen = bw_debug_session_get_chosen(self->run->session);
    g_signal_emit_by_name(self, "chosen");
    bw_play_touch(self);
}

static void
bring_in(BwPlay *self)
{
    BwRun *run = self->run;

    run->session = bw_debug_session_new_for_world(run->world, NULL);
    run->session_state = BW_DEBUG_OPENING;
    g_signal_connect_swapped(run->session, "state-changed", G_CALLBACK(on_session_state_changed),
                             self);
    g_signal_connect_swapped(run->session, "hit", G_CALLBACK(on_hit), self);
    bw_debugger_open(self->debugger, BW_DEBUGGEE_PLAY, run->session);
    if (bw_play_tree_of(self, bw_play_get_chosen(self)))
        bw_debugger_choose(self->debugger, bw_play_get_chosen(self));
    on_session_state_changed(self);
    g_signal_emit_by_name(self, "debugged");
}

static void
let_go(BwPlay *self, BwRun *run)
{
    g_autoptr(BwDebugSession) session = g_steal_pointer(&run->session);

    if (!session)
        return;
    g_signal_handlers_disconnect_by_data(session, self);
    if (bw_debugger_get_session(self->debugger) == session)
        bw_debugger_close(self->debugger);
}

void
bw_play_follow_debugger(BwPlay *self)
{
    BwRun *run = self->run;

    if (!run)
        return;

    const guint stops = bw_debugger_get_stops(self->debugger)->len;
    const gboolean has_new_stop = stops > run->stops;
    run->stops = stops;
    if (run->session && run->session != bw_debugger_get_session(self->debugger)) {
        let_go(self, run);
        g_signal_emit_by_name(self, "debugged");
    } else if (has_new_stop && !bw_debugger_get_session(self->debugger)) {
        bring_in(self);
    }
}

static const char *
name_entity(void *user, bw_entity_id entity)
{
    const BwRun *run = user;
    bw_entity_info info;

    return run->scene && bw_scene_describe(run->scene, entity, &info) && *info.name ? info.name
                                                                                    : NULL;
}

void
bw_play_name_entities(BwRun *run)
{
    const bw_world_observer namer = BW_WORLD_OBSERVER(.name_entity = name_entity, .user = run);

    bw_world_observe(run->world, &namer);
}

void
bw_play_start_recording(BwPlay *self)
{
    if (bw_recorder_create(self->run->world, NULL, &self->run->recorder) != BW_OK)
        bw_play_log(self, _("The level is not recorded: %s"),
                    bw_vm_error(bw_world_error(self->run->world)));
    bw_play_follow_debugger(self);
}

void
bw_play_stop_recording(BwPlay *self, BwRun *run)
{
    let_go(self, run);
    g_clear_pointer(&run->recorder, bw_recorder_destroy);
}

GBytes *
bw_play_dup_recording(BwPlay *self)
{
    GByteArray *file = g_byte_array_new();
    guint64 cursor = 0;
    const void *piece;
    size_t size;

    while (self->run->recorder && bw_recorder_read(self->run->recorder, &cursor, &piece, &size))
        g_byte_array_append(file, piece, (guint)size);
    return g_byte_array_free_to_bytes(file);
}

gboolean
bw_play_is_debugged(BwPlay *self)
{
    return self->run && self->run->session;
}

void
bw_play_debug(BwPlay *self, bw_entity_id entity)
{
    bw_play_choose(self, entity);
    if (self->run->session)
        g_signal_emit_by_name(self, "debugged");
    else
        bring_in(self);
}

void
bw_play_set_playing(BwPlay *self, gboolean playing)
{
    BwDebugSession *session = self->run ? self->run->session : NULL;

    if (session && playing)
        bw_debug_session_continue(session);
    else if (session)
        bw_debug_session_pause(session);
    /* A held level first goes through the breakpoints that it has passed already. */
    if (self->run && !(session && bw_debug_session_get_state(session) == BW_DEBUG_HELD))
        bw_play_set_timer(self, playing);
}

void
bw_play_step(BwPlay *self, double seconds)
{
    if (!self->run->session) {
        bw_play_set_playing(self, FALSE);
        bw_play_advance(self, seconds);
        return;
    }
    self->run->pause_at = bw_play_get_time(self) + seconds;
    bw_play_set_playing(self, TRUE);
}
