/* Recordings of games that reload, replayed from each of their keyframes. */
#include "core/service.h"
#include "debug/format.h"
#include "game.h"

#include <brickwork/module.h>

static void
update(Fixture *game, guint count)
{
    for (guint i = 0; i < count; i++)
        assert_ok(bw_world_update(game->world, 3));
}

static void
assert_replays_from_anywhere(const Fixture *game)
{
    g_autoptr(GBytes) recording = bw_recording_take(bw_world_get_recorder(game->world));
    const uint32_t last = bw_recorder_get_frame(bw_world_get_recorder(game->world));

    for (uint32_t frame = 0; frame < last; frame++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(bw_replay) replay = bw_recording_open(recording, NULL, NULL, &error);

        g_assert_no_error(error);

        bw_result result = bw_replay_seek(replay, frame);
        while (result == BW_OK)
            result = bw_replay_step(replay);
        if (result != BW_ERROR_NOT_FOUND)
            g_error("From frame %u: %s", frame, bw_replay_error(replay));
        g_assert_cmphex(bw_world_digest(bw_replay_get_world(replay)), ==,
                        bw_world_digest(game->world));
    }
}

#define IDLE "<tree name='Main'><Succeed _id='s'/></tree>"
#define HIT(fields)                                                                                \
    "<event name='Hit'>" fields "</event><action name='Cry' instant='true'/>"                      \
    "<tree name='Ouch' on='Hit'><Cry _id='c'/></tree>"
#define SCORE(value) "<var name='score' type='int' scope='world' value='" value "'/>"

static void
test_ids_of_what_is_gone(gconstpointer edit)
{
    g_autoptr(Fixture) game = fixture_new(IDLE SCORE("1") HIT(""), NULL);
    const bw_agent_id agent = fixture_spawn(game, "Main", 0);
    const bw_variable_id score = bw_world_find_variable(game->world, "score", "int");
    const bw_event_id hit = bw_world_find_event(game->world, "Hit", NULL);

    game_record(game, NULL);
    assert_ok(fixture_replace(game, edit));
    for (int32_t i = 0; i < 6; i++) {
        bw_world_set(game->world, score, (bw_value){ .integer = 5 + i });
        bw_world_send(game->world, hit, NULL);
        bw_agent_deliver(game->world, agent, hit, NULL);
        update(game, 1);
    }
    /* The edit is undone. */
    assert_ok(fixture_replace(game, IDLE SCORE("1") HIT("")));
    g_assert_cmpint(fixture_get_int(game, agent, "score"), ==, 1);
    update(game, 2);
    assert_replays_from_anywhere(game);
}

static void
test_value_names_a_tree_that_is_gone(void)
{
#define JOB "<var name='job' type='tree' scope='world'/>" IDLE
    g_autoptr(Fixture) game = fixture_new(JOB "<tree name='Side'><Fail/></tree>", NULL);

    assert_ok(bw_world_set(game->world, bw_world_find_variable(game->world, "job", "tree"),
                           (bw_value){ .tree = bw_world_find_tree(game->world, "Side") }));
    assert_ok(fixture_replace(game, JOB));
    game_record(game, NULL);
    update(game, 3);
    assert_replays_from_anywhere(game);
}

static void
test_programs_disagree_on_a_default(void)
{
#define SQUAD(value)                                                                               \
    IDLE SCORE(value) "<var name='size' type='int' scope='group' value='" value "'/>"
    g_autoptr(Fixture) game = fixture_new(SQUAD("1"), NULL);
    bw_program *season = load_source(SQUAD("1") "<tree name='Snow'><Fail/></tree>");

    assert_ok(bw_world_link_behind(game->world, season));
    bw_program_release(season);
    game_record(game, NULL);
    assert_ok(fixture_replace(game, SQUAD("7")));
    update(game, 3);
    g_assert_cmpint(fixture_get_int(game, fixture_spawn(game, "Main", 4), "size"), ==, 7);
    update(game, 3);
    assert_replays_from_anywhere(game);
}

void
add_recorded_reload_tests(void)
{
    g_test_add_data_func("/reloads/declarations-are-gone", IDLE, test_ids_of_what_is_gone);
    g_test_add_data_func("/reloads/event-has-changed", IDLE HIT("<in name='n' type='int'/>"),
                         test_ids_of_what_is_gone);
    g_test_add_func("/reloads/tree-is-gone", test_value_names_a_tree_that_is_gone);
    g_test_add_func("/reloads/defaults-disagree", test_programs_disagree_on_a_default);
}
