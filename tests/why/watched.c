#include "watched.h"

Watched *
watched_new(const char *declarations)
{
    Watched *watched = g_new0(Watched, 1);
    bw_recorder *recorder;

    watched->fixture = fixture_new(declarations, NULL);
    watched->agent = fixture_spawn(watched->fixture, "T", 0);
    assert_ok(bw_recorder_create(watched->fixture->world, NULL, &recorder));
    return watched;
}

void
watched_free(Watched *watched)
{
    bw_replay_destroy(watched->replay);
    bw_agent_history_free(watched->history);
    bw_heat_free(watched->heat);
    bw_heat_free(watched->own_heat);
    fixture_free(watched->fixture);
    g_free(watched);
}

void
watched_update(Watched *watched, guint count)
{
    while (count-- > 0)
        assert_ok(bw_world_update(watched->fixture->world, 1));
}

void
watched_set(Watched *watched, const char *name, const char *type, bw_value value, const char *cause)
{
    bw_world *world = watched->fixture->world;

    if (cause)
        bw_world_explain(world, cause);
    assert_ok(
        bw_agent_set(world, watched->agent, bw_world_find_variable(world, name, type), value));
}

static void
on_trace(void *user, const bw_trace *trace)
{
    const Watched *watched = user;

    bw_agent_history_hear(watched->history, trace);
    bw_heat_hear(watched->heat, trace);
    bw_heat_hear(watched->own_heat, trace);
}

static const char *
name_entity(gpointer replay, bw_entity_id entity)
{
    g_autofree char *name = g_strdup_printf("crate%u", entity.slot);

    return bw_agent_get_tree(bw_replay_get_world(replay), entity).index ? NULL
                                                                        : g_intern_string(name);
}

void
watched_replay(Watched *watched)
{
    g_autoptr(GBytes) bytes = bw_recording_take(bw_world_get_recorder(watched->fixture->world));
    bw_replay *replay = watched->replay = bw_recording_open(bytes, NULL, NULL, NULL);
    guint32 frame, last;

    g_assert_nonnull(replay);
    g_assert_true(bw_replay_get_span(replay, &frame, &last));
    watched->history = bw_agent_history_new(watched->agent, watched->limit);
    watched->heat = bw_heat_new((bw_agent_id){ 0 });
    watched->own_heat = bw_heat_new(watched->agent);
    bw_agent_history_set_namer(watched->history, name_entity, replay);
    bw_replay_set_tracer(replay, on_trace, watched);
    while (frame++ < last) {
        bw_agent_history_begin_frame(watched->history, frame, bw_replay_get_time(replay, frame),
                                     bw_replay_get_world(replay));
        assert_ok(bw_replay_step(replay));
    }
}

char *
watched_why(Watched *watched, BwMoment moment, const char *id)
{
    const BwNodeRef *node = bw_agent_history_find(watched->history, moment, "T", id);

    g_assert_nonnull(node);

    g_autoptr(BwReason) reason = bw_why(watched->history, moment, node);
    return bw_reason_describe(reason);
}
