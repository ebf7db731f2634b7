/* Saves of inn.brick.xml: at each update, from inside callbacks, and of format 1. */
#include "game.h"

#define UPDATES 400

GBytes *
compile_inn(const char *const *replacements)
{
    g_autofree char *path = bw_test_source_path("tests/saves/inn.brick.xml");
    g_autoptr(GBytes) file = read_bytes(path);
    g_autoptr(GString) source = g_string_new(g_bytes_get_data(file, NULL));
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    for (; replacements && *replacements; replacements += 2)
        g_assert_cmpuint(g_string_replace(source, replacements[0], replacements[1], 0), >, 0);
    return compile_file(bw_scratch_write(scratch, "inn.brick.xml", source->str));
}

static void
pry_chest(Game *game)
{
    assert_ok(bw_scene_set(game->scene, bw_scene_find(game->scene, "chest"),
                           bw_scene_find_property(game->scene, "pried", "bool"),
                           (bw_value){ .boolean = true }, (bw_entity_id){ 0 }));
}

Game *
busy_inn(GBytes *bytecode)
{
    Game *game = game_new(bytecode, 1);

    game_start(game);
    game_run(game, 75);
    pry_chest(game);
    game_run(game, 5);
    g_string_truncate(game->story, 0);
    return game;
}

/* Some go just before a save, so that the modules have yet to see to it. */
static void
play_update(Game *game, guint update)
{
    static const struct {
        guint update;
        const char *id;
    } going[] = { { 120, "cook" }, { 130, "ann" },   { 140, "dora" },
                  { 150, "gate" }, { 200, "bench" }, { 300, "sentry" } };

    game_run(game, 1);
    if (update == 75)
        pry_chest(game);
    for (gsize i = 0; i < G_N_ELEMENTS(going); i++) {
        if (going[i].update == update)
            assert_ok(bw_entity_destroy(game->world, bw_scene_find(game->scene, going[i].id)));
    }
}

/* Into a world that is somewhere else in the same game. One update on, all is as it would be. */
static void
test_every_update(void)
{
    g_autoptr(GBytes) bytecode = compile_inn(NULL);
    g_autoptr(Game) unbroken = game_new(bytecode, 1), other = busy_inn(bytecode);

    game_start(unbroken);
    for (guint update = 0; update < UPDATES; update++) {
        g_autoptr(GBytes) before = save_world(unbroken->world, NULL);
        g_autoptr(Game) fresh = update % 10 == 1 ? game_new(bytecode, 2) : NULL;
        Game *both[] = { unbroken, fresh ? fresh : other };

        load_world(both[1]->world, before, NULL);
        for (int i = 0; i < 2; i++) {
            g_string_truncate(both[i]->story, 0);
            game_survey(both[i]);
            play_update(both[i], update);
        }
        assert_same_story(both[1]->story->str, unbroken->story->str);
        g_assert_cmpstr(both[1]->changes->str, ==, "");

        g_autoptr(GBytes) after = save_world(unbroken->world, NULL),
                          reached = save_world(both[1]->world, NULL);
        g_assert_true(g_bytes_equal(after, reached));
        /* Nothing of these may be left after the next load. */
        game_run(other, update % 3);
    }
}

/* The modules then take their parts before the scene takes its. */
static void
test_modules_before_scene(void)
{
    g_autoptr(GBytes) bytecode = compile_inn(NULL);
    g_autoptr(Game) saved = busy_inn(bytecode);
    g_autoptr(GBytes) save = save_world(saved->world, NULL);
    const bw_world_def def = BW_WORLD_DEF_DEFAULT;
    bw_perception_def senses = BW_PERCEPTION_DEF_DEFAULT;
    bw_space space = *bw_scene_space(saved->scene);
    Game game = { .story = g_string_new(NULL) };

    senses.space = &space;
    assert_ok(bw_world_create(&def, &game.world));
    assert_ok(bw_interactions_create(game.world, &game.interactions));
    assert_ok(bw_perception_create(game.world, &senses, &game.perception));
    assert_ok(bw_scene_create(game.world, &game.scene));
    space = *bw_scene_space(game.scene);
    assert_ok(bw_interactions_attach(game.interactions, game.scene));
    assert_ok(bw_perception_attach(game.perception, game.scene));
    assert_ok(bw_scene_add(game.scene, saved->program));
    assert_ok(bw_scene_switch(game.scene, NULL, true));
    load_world(game.world, save, NULL);
    game_survey(&game);
    game_survey(saved);
    assert_same_story(game.story->str, saved->story->str);
    bw_world_destroy(game.world);
    bw_interactions_destroy(game.interactions);
    bw_perception_destroy(game.perception);
    bw_scene_destroy(game.scene);
    g_string_free(game.story, TRUE);
}

typedef struct {
    Game *game;
    GBytes *save;
    guint tries;
} Meddler;

static void
save_and_load(void *user, const bw_happening *happening G_GNUC_UNUSED)
{
    Meddler *meddler = user;
    const void *bytes;
    size_t size;

    assert_result(bw_world_save(meddler->game->world, NULL, &bytes, &size), BW_ERROR_BUSY);
    assert_result(try_load(meddler->game->world, meddler->save, NULL), BW_ERROR_BUSY);
    meddler->tries++;
}

static void
load_on_speech(const bw_speech *speech G_GNUC_UNUSED, gpointer user)
{
    Meddler *meddler = user;

    assert_result(try_load(meddler->game->world, meddler->save, NULL), BW_ERROR_BUSY);
    meddler->tries++;
}

static void
test_from_callbacks(void)
{
    g_autoptr(GBytes) bytecode = compile_inn(NULL);
    g_autoptr(Game) game = busy_inn(bytecode);
    g_autoptr(GBytes) save = save_world(game->world, NULL);
    Meddler listener = { game, save, 0 }, hearer = listener;

    bw_interactions_listen(game->interactions, save_and_load, &listener);
    bw_level_listen(game->level, load_on_speech, &hearer);
    game_run(game, 100);
    bw_interactions_listen(game->interactions, NULL, NULL);
    g_assert_cmpuint(listener.tries, >, 0);
    g_assert_cmpuint(hearer.tries, >, 0);
}

static void
assert_goes_on(Game *game, GBytes *save)
{
    static const char *const story[] = { "says Three.", "bob starts \"Rest\"", "logs gulp",
                                         "carl finishes \"Chat\"", "logs rested" };
    bw_actor_info ann = { .size = sizeof ann };
    bw_guard_info sentry;

    load_world(game->world, save, NULL);
    g_assert_true(
        bw_perception_get_guard(game->perception, bw_scene_find(game->scene, "sentry"), &sentry));
    g_assert_cmpint(sentry.awareness, ==, BW_AWARENESS_DETECTED);
    g_assert_cmpint(sentry.duty, ==, BW_DUTY_ENGAGE);
    g_assert_true(
        bw_interactions_get_actor(game->interactions, bw_scene_find(game->scene, "ann"), &ann));
    g_assert_cmpstr(ann.posture, ==, "sit");
    g_assert_cmpstr(ann.subaction, ==, "Sip");
    game_run(game, 200);
    for (gsize i = 0; i < G_N_ELEMENTS(story); i++)
        bw_assert_contains(game->story->str, story[i]);
    bw_assert_lacks(game->story->str, "says Two.");
    bw_assert_lacks(game->story->str, "faults");
    g_assert_cmpstr(game->changes->str, ==, "");
}

/* The files in tests/formats stay as they are for good. The save is of busy_inn(). */
static void
test_format_1(void)
{
    g_autofree char *program_path = bw_test_source_path("tests/formats/1/inn.bwc");
    g_autofree char *save_path = bw_test_source_path("tests/formats/1/inn.save");
    g_autoptr(GBytes) old = read_bytes(program_path), save = read_bytes(save_path),
                      today = compile_inn(NULL);
    g_autoptr(Game) shipped = game_new(old, 0), rebuilt = game_new(today, 0);

    assert_goes_on(shipped, save);
    assert_goes_on(rebuilt, save);
}

void
add_inn_tests(void)
{
    g_test_add_func("/inn/every-update", test_every_update);
    g_test_add_func("/inn/modules-before-scene", test_modules_before_scene);
    g_test_add_func("/inn/from-callbacks", test_from_callbacks);
    g_test_add_func("/inn/format-1", test_format_1);
}
