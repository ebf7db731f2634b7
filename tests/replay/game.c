#include "game.h"

#include <brickwork/module.h>

#define SOURCE(more)                                                                               \
    "<enum name='Mood' values='calm " more "angry'/><handle name='Sound'/>"                        \
    "<var name='mood' type='Mood' scope='agent'/><var name='route' type='vec3[]' scope='agent'/>"  \
    "<var name='job' type='tree' scope='group'/><var name='words' type='string[]' scope='world'/>" \
    "<var name='hum' type='Sound' scope='agent'/>"                                                 \
    "<event name='Hit'><in name='by' type='entity'/><in name='how' type='string'/></event>"        \
    "<action name='Wait4'/><action name='Walk'><state name='left' type='int'/></action>"           \
    "<action name='Moan' instant='true'/><control name='Flip'/>"                                   \
    "<function name='Roll' returns='int'/>"                                                        \
    "<tree name='Main'><Sequence _id='s'>"                                                         \
    "<Log _id='l' text='{mood} {route} {words} {job} {Roll()} {random()}'/>"                       \
    "<Moan _id='m'/><Flip _id='f'><Walk _id='a'/><Walk _id='b'/></Flip><Wait4 _id='w'/>"           \
    "</Sequence></tree>"                                                                           \
    "<tree name='Side'><in name='n' type='int'/><Sequence _id='t'><Log _id='u' text='side {n}'/>"  \
    "<Walk _id='v'/></Sequence></tree>"                                                            \
    "<tree name='Ouch' on='Hit'><Log _id='o' text='{how} {by}'/></tree>"

static bw_status
walk(Fixture *game G_GNUC_UNUSED, bw_call *call)
{
    const int32_t left = call->first ? 2 : call->ports[0].integer - 1;

    bw_call_set(call, 0, (bw_value){ .integer = left });
    return left > 0 ? BW_RUNNING : BW_SUCCESS;
}

static bw_status
roll(Fixture *game, bw_call *call)
{
    uint64_t bits;

    bw_agent_random(game->world, call->agent, &bits);
    return bw_call_return(call, (bw_value){ .integer = (int32_t)(bits % 6) });
}

static bw_status
moan(Fixture *game, bw_call *call)
{
    bw_call_log(call, "oh");
    return bw_world_time(game->world) % 5000000 == 0 ? bw_call_fault(call, "hoarse") : BW_SUCCESS;
}

/* Runs the first child for one tick, and then the second to its end. */
static bw_status
flip(Fixture *game G_GNUC_UNUSED, bw_call *call)
{
    if (call->child >= 0)
        return call->child_status;
    if (!call->first)
        bw_call_halt_child(call, 0);
    return bw_call_tick_child(call, !call->first);
}

static void
mourn(void *user, bw_entity_id entity)
{
    Fixture *game = user;
    const bw_value fields[] = { { .entity = entity }, text_value("gone") };

    bw_world_send(game->world, bw_world_find_event(game->world, "Hit", NULL), fields);
}

static const char *
name_entity(void *user G_GNUC_UNUSED, bw_entity_id entity)
{
    return entity.slot == 0 ? "hero" : entity.slot == 1 ? "caf\xe9" : NULL;
}

Fixture *
game_new(void)
{
    Fixture *game = fixture_new(SOURCE(""), NULL);

    fixture_bind(game, "Walk", walk);
    fixture_bind(game, "Roll", roll);
    fixture_bind(game, "Moan", moan);
    fixture_bind(game, "Flip", flip);
    fixture_bind(game, "Wait4", wait_for_token);
    assert_ok(bw_world_observe(game->world,
                               &(bw_world_observer)BW_WORLD_OBSERVER(.destroying = mourn,
                                                                     .name_entity = name_entity,
                                                                     .user = game)));
    fixture_spawn(game, "Main", 0);
    return game;
}

bw_recorder *
game_record(Fixture *game, const bw_recorder_def *def)
{
    bw_recorder *recorder;

    assert_ok(bw_recorder_create(game->world, def, &recorder));
    return recorder;
}

static void
write_variables(bw_world *world, bw_agent_id hero, guint round)
{
    const bw_value points[] = { { .vec3 = { 1, (float)round, -0.5F } }, { .vec3 = { 0, 0, 0 } } };
    const bw_value words[] = { text_value("é"), text_value("") };
    const bw_variable_id mood = bw_world_find_variable(world, "mood", "Mood");

    bw_world_explain(world, "a cause");
    bw_agent_set(world, hero, mood, (bw_value){ .integer = (int32_t)round / 4 % 2 });
    /* This cause goes with a write that is refused, and so with none. */
    bw_world_explain(world, "a lost cause");
    g_assert_cmpint(bw_agent_set(world, hero, mood, (bw_value){ .integer = 9 }), !=, BW_OK);
    bw_agent_set(world, hero, bw_world_find_variable(world, "route", "vec3[]"),
                 (bw_value){ .list = { .items = points, .count = round % 3 } });
    bw_agent_set(world, hero, bw_world_find_variable(world, "hum", "Sound"),
                 (bw_value){ .handle = (uint64_t)round << 40 });
    bw_group_set(world, round % 3, bw_world_find_variable(world, "job", "tree"),
                 (bw_value){ .tree = bw_world_find_tree(world, round % 2 ? "Side" : "Main") });
    bw_world_set(world, bw_world_find_variable(world, "words", "string[]"),
                 (bw_value){ .list = { .items = words, .count = round % 3 } });

    /* Refused, and so not recorded. */
    g_assert_cmpint(bw_agent_set(world, hero, (bw_variable_id){ 99 }, points[0]), !=, BW_OK);
    g_assert_cmpint(bw_agent_send(world, hero, (bw_event_id){ 0 }, NULL), !=, BW_OK);
}

void
game_play(Fixture *game, guint round)
{
    bw_world *world = game->world;
    const bw_agent_id hero = { 0, 1 };
    const bw_tree_id side = bw_world_find_tree(world, "Side");
    const bw_event_id hit = bw_world_find_event(world, "Hit", NULL);
    const bw_value fields[] = { { .entity = game->other }, text_value("hard") };
    const bw_port_value port = { bw_world_find_variable(world, "n", "int"),
                                 { .integer = -(int32_t)round } };
    bw_instance_id instance;
    bw_status status;

    write_variables(world, hero, round);
    switch (round % 12) {
    case 0:
        bw_agent_spawn(
            world,
            &(bw_agent_def)BW_AGENT_DEF(.tree = bw_world_find_tree(world, "Main"), .group = 2),
            &game->other);
        break;
    case 1:
        bw_agent_deliver(world, hero, hit, fields);
        bw_group_send(world, 2, hit, fields);
        break;
    case 2:
        bw_instance_start(world, hero, side, &port, 1, &instance);
        bw_world_update(world, 0.25);
        bw_instance_stop(world, instance);
        break;
    case 3:
        bw_agent_evaluate(world, hero, side, &port, 1, &status);
        bw_agent_set_group(world, hero, round % 5);
        break;
    case 5:
        bw_token_wake(world, game->token);
        bw_agent_send(world, hero, hit, fields);
        break;
    case 7:
        bw_agent_swap(world, game->other, side);
        break;
    case 8:
        bw_agent_stop(world, game->other);
        break;
    case 9:
        bw_entity_destroy(world, game->other);
        bw_entity_create(world, NULL, &game->other);
        break;
    case 10:
        if (!game->heap.fail_at)
            assert_ok(fixture_replace(game, round % 24 == 10 ? SOURCE("wary ") : SOURCE("")));
        bw_entity_destroy(world, game->other);
        break;
    default:
        bw_token_complete(world, game->token, BW_SUCCESS);
    }
    assert_ok(bw_world_update(world, round % 12 == 2 ? 0.75 : 1));
}

GBytes *
game_recording(guint rounds)
{
    g_autoptr(Fixture) game = game_new();
    bw_recorder *recorder = game_record(game, NULL);

    for (guint round = 0; round < rounds; round++)
        game_play(game, round);
    return bw_recording_take(recorder);
}

/* ---- Replaying ---- */

static GString *
next_entry(GString *log)
{
    return g_string_append(log, log->len ? " " : "");
}

static void
on_call(void *user, const bw_call *call, bool halting)
{
    g_string_append_printf(next_entry(user), "%s%s", halting ? "~" : "",
                           bw_call_get_host(call)->name);
}

static void
on_log(void *user, bw_agent_id agent G_GNUC_UNUSED, const bw_node_info *node G_GNUC_UNUSED,
       const char *text)
{
    g_string_append(next_entry(user), text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    g_string_append_printf(next_entry(user), "!%s", fault->node->id);
}

char *
replay_log(GBytes *recording)
{
    GString *log = g_string_new(NULL);
    const bw_replay_def def = {
        .on_call = on_call, .on_log = on_log, .on_fault = on_fault, .user = log
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(bw_replay) replay = bw_recording_open(recording, &def, NULL, &error);
    bw_result result;

    g_assert_no_error(error);
    while ((result = bw_replay_step(replay)) == BW_OK)
        continue;
    if (result != BW_ERROR_NOT_FOUND)
        g_error("%s", bw_replay_error(replay));
    return g_string_free(log, FALSE);
}
