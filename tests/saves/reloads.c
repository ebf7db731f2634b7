/* Edits of tuning and bricks reach the samples while their actors are in the middle of things. */
#include "game.h"

#include <bricks/composition.h>
#include <emit/compile.h>

typedef struct {
    const char *const *replacements; /* Pairs, up to a NULL. */
    GPtrArray *documents;
    guint count;
} Editor;

static BwDocument *
lend_edited(const char *path, gpointer user)
{
    Editor *editor = user;
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autofree char *original = NULL;

    g_assert_true(g_file_get_contents(path, &original, NULL, NULL));

    GString *text = g_string_new(original);
    for (const char *const *pair = editor->replacements; pair && *pair; pair += 2)
        editor->count += g_string_replace(text, pair[0], pair[1], 0) > 0;

    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    BwDocument *document = bw_document_from_bytes(path, bytes, diagnostics);
    g_assert_nonnull(document);
    g_ptr_array_add(editor->documents, document);
    return document;
}

static GBytes *
compile_edited(const char *sample, const char *const *replacements)
{
    g_autofree char *path = bw_test_source_path(sample);
    g_autoptr(GPtrArray) documents =
        g_ptr_array_new_with_free_func((GDestroyNotify)bw_document_unref);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    Editor editor = { replacements, documents, 0 };
    g_autoptr(BwUnit) unit =
        bw_unit_new_with_loader(lend_edited(path, &editor),
                                (BwLoader){ .find = lend_edited, .user = &editor }, diagnostics);
    GBytes *bytecode = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);

    if (!bytecode)
        bw_diagnostics_print(diagnostics, stderr);
    g_assert_nonnull(bytecode);
    g_assert_cmpuint(editor.count, >=, replacements ? g_strv_length((GStrv)replacements) / 2 : 0);
    return bytecode;
}

static Game *
start(const char *sample, guint updates)
{
    g_autoptr(GBytes) bytecode = compile_edited(sample, NULL);
    Game *game = game_new(bytecode, 1);

    game_start(game);
    game_run(game, updates);
    return game;
}

static void
replace(Game *game, GBytes *bytecode)
{
    bw_program *program;

    assert_ok(bw_program_load(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode), NULL,
                              &program, NULL));
    g_string_truncate(game->story, 0);
    if (bw_scene_replace(game->scene, game->program, program) != BW_OK)
        g_error("%s", bw_scene_error(game->scene));
    bw_program_release(game->program);
    game->program = program;
}

static void
edit(Game *game, const char *sample, const char *const *replacements)
{
    g_autoptr(GBytes) bytecode = compile_edited(sample, replacements);

    replace(game, bytecode);
}

/* Each edit starts from the sample as it is. */
#define EDIT(game, sample, ...) edit(game, sample, (const char *const[]){ __VA_ARGS__, NULL })
#define FIND(game, id) bw_scene_find((game)->scene, id)

/* ---- Interactions ---- */

#define EVENING "samples/household/evening.brick.xml"
#define HOUSEHOLD "samples/household/household.brick.xml"

static bw_result
order(const Game *game, const char *interaction, const char *target)
{
    return bw_interactions_push(game->interactions, FIND(game, "ada"), interaction,
                                FIND(game, target), BW_PRIORITY_HIGH, NULL);
}

static bw_actor_info
ada(const Game *game)
{
    bw_actor_info info = { .size = sizeof info };

    g_assert_true(bw_interactions_get_actor(game->interactions, FIND(game, "ada"), &info));
    return info;
}

static float
need(const Game *game, const char *name)
{
    const char *each;
    float value;

    for (uint32_t i = 0;
         bw_interactions_get_need(game->interactions, FIND(game, "ada"), i, &each, &value); i++) {
        if (g_str_equal(each, name))
            return value;
    }
    return -1;
}

/* Ada sits on the sofa, watches TV and drinks. */
static Game *
start_evening(void)
{
    Game *game = start(EVENING, 0);

    assert_ok(order(game, "Sit", "sofa"));
    assert_ok(order(game, "WatchTV", "tv"));
    assert_ok(order(game, "Drink", "mug"));
    game_run(game, 100);
    bw_assert_contains(game->story->str, "starts \"Drink\"");
    return game;
}

static void
assert_undisturbed(Game *game)
{
    game_run(game, 10);
    bw_assert_lacks(game->story->str, " stops ");
    bw_assert_lacks(game->story->str, " breaks off ");
    g_assert_cmpstr(ada(game).posture, ==, "sit");
    g_assert_true(ada(game).left.generation || ada(game).right.generation);
    g_assert_cmpstr(game->changes->str, ==, "");
}

static void
test_needs(void)
{
    g_autoptr(Game) game = start_evening();
    const float hunger = need(game, "hunger"), energy = need(game, "energy");

    EDIT(game, EVENING, "\"hunger\" seconds=\"700\"", "\"hunger\" seconds=\"10\"",
         "<need name=\"thirst\"",
         "<property name=\"calm\" type=\"float\"/><need name=\"calm\" seconds=\"1e5\" "
         "start=\"0.25\"/><need name=\"thirst\"");
    assert_undisturbed(game);
    g_assert_cmpfloat_with_epsilon(need(game, "hunger"), hunger - 0.1, 1e-3);
    g_assert_cmpfloat_with_epsilon(need(game, "energy"), energy, 1e-3);
    g_assert_cmpfloat_with_epsilon(need(game, "calm"), 0.25, 1e-3);
}

static void
test_interactions(void)
{
    g_autoptr(Game) game = start_evening();
    const float fun = need(game, "fun");

    EDIT(game, EVENING, "\"fun\" gain=\"0.6\"", "\"fun\" gain=\"-6\"");
    assert_undisturbed(game);
    g_assert_cmpfloat_with_epsilon(need(game, "fun"), fun - 0.1, 0.01);

    /* The sofa is now too far from the TV. */
    EDIT(game, EVENING, "<cone range=\"1.5 6\"", "<cone range=\"1.5 2.5\"");
    game_run(game, 10);
    bw_assert_contains(game->story->str, "it no longer fits");

    EDIT(game, EVENING, "<interaction name=\"Drink\"", "<interaction name=\"Quaff\"");
    bw_assert_contains(game->changes->str, "Drink");
    bw_assert_contains(game->story->str, "\"Drink\"");
    assert_ok(order(game, "Quaff", "mug"));
    game_run(game, 20);
    bw_assert_contains(game->story->str, "starts \"Quaff\"");
}

static void
test_types_join_and_leave(void)
{
    g_autoptr(Game) game = start_evening();

#define PLANT(offer)                                                                               \
    "<entity id=\"ada\"", "<type name=\"Plant\">" offer "</type><entity id=\"fern\" "              \
                          "type=\"Plant\" position=\"6 2 0\"/><entity id=\"ada\""
    EDIT(game, EVENING, PLANT(""));
    assert_result(order(game, "Admire", "fern"), BW_ERROR_STALE);
    EDIT(game, EVENING, PLANT("<interaction name=\"Admire\" seconds=\"99\"/>"));
    assert_ok(order(game, "Admire", "fern"));
    assert_undisturbed(game);
    bw_assert_contains(game->story->str, "starts \"Admire\"");
    EDIT(game, EVENING, PLANT(""));
    bw_assert_contains(game->story->str, "\"Admire\"");
    assert_result(order(game, "Admire", "fern"), BW_ERROR_STALE);
}

static void
test_furniture(void)
{
    g_autoptr(Game) game = start_evening();
    bw_pose pose;

    EDIT(game, EVENING, "position=\"5.2 3 0\"", "position=\"5.7 3 0\"");
    assert_undisturbed(game);
    bw_scene_locate(game->scene, FIND(game, "ada"), &pose, NULL);
    g_assert_cmpfloat_with_epsilon(pose.position.x, 5.6, 0.01);

    EDIT(game, EVENING, "<entity id=\"sofa\"", "<entity id=\"couch\"", "Find('sofa')", "none");
    game_run(game, 1);
    g_assert_cmpstr(ada(game).posture, ==, "stand");
    assert_ok(order(game, "Sit", "couch"));
    game_run(game, 60);
    g_assert_cmpuint(ada(game).seat.slot, ==, FIND(game, "couch").slot);
}

/* ---- Perception ---- */

#define HEIST "samples/stealth/heist.brick.xml"
#define INN "tests/saves/inn.brick.xml"

static bw_guard_info
guard(const Game *game, const char *id)
{
    bw_guard_info info;

    bw_perception_get_guard(game->perception, FIND(game, id), &info);
    return info;
}

static void
test_senses_and_stances(void)
{
    g_autoptr(Game) game = start(INN, 5);

    EDIT(game, INN, "range=\"0 12\"", "range=\"0 1\"");
    game_run(game, 60);
    g_assert_cmpint(guard(game, "sentry").awareness, <, BW_AWARENESS_DETECTED);
    EDIT(game, INN, "time=\"3 5\"", "time=\"0.2\"", "bones=\"0.5 1\" needs=\"1\"",
         "bones=\"0.2 0.5 1 1.5\" needs=\"4\"");
    game_run(game, 5);
    g_assert_cmpint(guard(game, "sentry").awareness, ==, BW_AWARENESS_DETECTED);
    EDIT(game, INN, "Keen", "Sharp", "lurking", "skulking");
    game_run(game, 1);
    g_assert_cmpstr(guard(game, "sentry").senses, ==, "Sharp");
    g_assert_cmpint(guard(game, "sentry").awareness, ==, BW_AWARENESS_DETECTED);
}

static void
test_guards(void)
{
    g_autoptr(Game) game = start(HEIST, 30);

    EDIT(game, HEIST, "value=\"Veteran\"", "value=\"Sentry\"", "<entity id=\"rounds\"",
         "<entity id=\"finn\" type=\"Sentry\" position=\"1.5 19 0\" rotation=\"90\"/><entity "
         "id=\"rounds\"",
         "\"brandt\" type=\"Sentry\"", "\"brandt\" type=\"Mesh\"");
    g_assert_cmpstr(guard(game, "dunn").senses, ==, "Sentry");
    g_assert_null(guard(game, "brandt").senses);
    game_run(game, 40);
    g_assert_cmpint(guard(game, "finn").awareness, ==, BW_AWARENESS_DETECTED);

    edit(game, HEIST, NULL);
    g_assert_cmpuint(FIND(game, "finn").generation, ==, 0);
    g_assert_cmpstr(guard(game, "brandt").senses, ==, "Sentry");
    game_run(game, 40);
    bw_assert_lacks(game->story->str, "faults");
}

static gboolean
notices_a_pried_chest(Game *game)
{
    assert_ok(bw_scene_set(game->scene, FIND(game, "chest"),
                           bw_scene_find_property(game->scene, "pried", "bool"),
                           (bw_value){ .boolean = true }, (bw_entity_id){ 0 }));
    game_run(game, 20);
    return guard(game, "porter").lead.kind != BW_LEAD_NOTHING;
}

static void
test_tuning_that_goes_and_comes(void)
{
#define NO_CHANGE "<change name=\"Pried\" type=\"Chest\" property=\"pried\"/>", ""
    g_autoptr(Game) gone = start(INN, 5);
    g_autoptr(Game) come = start(INN, 5);

    EDIT(gone, INN, NO_CHANGE);
    g_assert_false(notices_a_pried_chest(gone));
    EDIT(come, INN, NO_CHANGE, "<property name=\"pried\" type=\"bool\" default=\"false\"/>", "");
    edit(come, INN, NULL);
    g_assert_true(notices_a_pried_chest(come));

    g_autoptr(Game) easy = start(INN, 0);
#define NO_HARSHNESS "<SetDifficulty difficulty=\"Harsh\"/>", ""
    EDIT(easy, INN, NO_HARSHNESS, "<role ",
         "<difficulty name=\"Blind\" sight=\"1000\" default=\"true\"/><role ");
    game_run(easy, 60);
    g_assert_cmpint(guard(easy, "sentry").awareness, ==, BW_AWARENESS_UNAWARE);
    EDIT(easy, INN, NO_HARSHNESS);
    game_run(easy, 60);
    g_assert_cmpint(guard(easy, "sentry").awareness, ==, BW_AWARENESS_DETECTED);
}

/* ---- All at once ---- */

#define VARIANT(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* After each edit the world must go on without a fault, and pass the checks of a load. */
static void
churn(const char *sample, const char *const *const *variants, guint count)
{
    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Game) game = start(sample, 0);

    for (guint i = 0; i < count; i++)
        g_ptr_array_add(programs, compile_edited(sample, variants[i]));
    for (guint round = 0; round < (g_test_thorough() ? 1500 : 25); round++) {
        GBytes *bytecode = programs->pdata[g_rand_int_range(random, 0, (int)count)];

        replace(game, bytecode);
        game_run(game, (guint)g_rand_int_range(random, 0, 60));
        bw_assert_lacks(game->story->str, "faults");

        g_autoptr(GBytes) save = save_world(game->world, NULL);
        g_autoptr(Game) other = game_new(bytecode, 0);
        load_world(other->world, save, NULL);
    }
}

static void
test_household_churn(void)
{
    const char *const *const variants[] = {
        NULL,
        VARIANT("seconds=\"400\"", "seconds=\"40\"", "places=\"6\"", "places=\"1\""),
        VARIANT("<slot name=\"left\"", "<slot _disabled=\"true\" name=\"left\"", "\"Sip\"",
                "\"Gulp\"", "\"Chat\"", "\"Talk\""),
        VARIANT("\"Cup\" extends=\"Carryable\"", "\"Cup\" extends=\"Mesh\"", "hand=\"target\"/>",
                "posture=\"stand\"/>", "<posture name=\"sit\"",
                "<posture name=\"kneel\" from=\"stand\"/><posture name=\"sit\""),
        VARIANT("id=\"sofa\"", "id=\"couch\"", "id=\"ben\"", "id=\"bert\"", "type=\"Bed\"",
                "type=\"Sofa\"", "<Wait seconds=\"12\"/>",
                "<Log text=\"x\"/><Wait seconds=\"2\"/>"),
    };

    churn(HOUSEHOLD, variants, G_N_ELEMENTS(variants));
}

static void
test_inn_churn(void)
{
    const char *const *const variants[] = {
        NULL,
        VARIANT("<line text=\"Two.\"/>", "", "<line text=\"Three.\"/>", "",
                "<line text=\"Four.\"/>", "",
                "<line text=\"Dark.\"/><line text=\"Late.\"/><line text=\"Damp.\"/>", ""),
        VARIANT("<cone name=\"ahead\"",
                "<cone name=\"a\" angle=\"20\" range=\"0 30\" time=\"1\"/><cone name=\"ahead\"",
                "bones=\"0.5 1\"", "bones=\"1 2 0.1 0.5\"", "count=\"1\"", "count=\"3\""),
        VARIANT("Keen", "Sharp", "Gossip", "Rumor", "scout", "lookout", "Voice", "Tongue",
                "<Engage/>", "<Engage/><Engage/>"),
        VARIANT("\"cook\" type=\"Watchman\"", "\"cook\" type=\"Guest\"", "type=\"Area\"",
                "type=\"Choke\"", "id=\"thief\"", "id=\"robber\"", "Bench", "Pew"),
    };

    churn(INN, variants, G_N_ELEMENTS(variants));
}

void
add_hot_reload_tests(void)
{
    g_test_add_func("/reloads/needs", test_needs);
    g_test_add_func("/reloads/interactions", test_interactions);
    g_test_add_func("/reloads/types-join-and-leave", test_types_join_and_leave);
    g_test_add_func("/reloads/furniture", test_furniture);
    g_test_add_func("/reloads/senses-and-stances", test_senses_and_stances);
    g_test_add_func("/reloads/guards", test_guards);
    g_test_add_func("/reloads/tuning-that-goes-and-comes", test_tuning_that_goes_and_comes);
    g_test_add_func("/reloads/household-churn", test_household_churn);
    g_test_add_func("/reloads/inn-churn", test_inn_churn);
}
