/* A save of the inn loads into a game whose tuning and bricks have changed. */
#include "game.h"

#define PATCHED(...) load_patched((const char *const[]){ __VA_ARGS__, NULL })

static Game *
load_patched(const char *const *replacements)
{
    g_autoptr(GBytes) old = compile_inn(NULL), patched = compile_inn(replacements);
    g_autoptr(Game) saved = busy_inn(old);
    g_autoptr(GBytes) save = save_world(saved->world, NULL);
    Game *game = game_new(patched, 0);

    load_world(game->world, save, NULL);
    return game;
}

static bw_guard_info
guard(const Game *game, const char *id)
{
    bw_guard_info info;

    bw_perception_get_guard(game->perception, bw_scene_find(game->scene, id), &info);
    return info;
}

static bw_actor_info
actor(const Game *game, const char *id)
{
    bw_actor_info info = { .size = sizeof info };

    g_assert_true(
        bw_interactions_get_actor(game->interactions, bw_scene_find(game->scene, id), &info));
    return info;
}

static float
need(const Game *game, const char *id, const char *name)
{
    const char *each;
    float value;

    for (uint32_t i = 0; bw_interactions_get_need(game->interactions,
                                                  bw_scene_find(game->scene, id), i, &each, &value);
         i++) {
        if (g_str_equal(each, name))
            return value;
    }
    return -1;
}

static bw_value
variable(const Game *game, const char *id, const char *name, const char *type)
{
    bw_value value;

    assert_ok(bw_agent_get(game->world, bw_scene_find(game->scene, id),
                           bw_world_find_variable(game->world, name, type), &value));
    return value;
}

static guint
reservations(const Game *game, const char *id)
{
    bw_reservation_info info = { .size = sizeof info };
    guint count = 0;

    while (bw_interactions_get_reservation(game->interactions, bw_scene_find(game->scene, id),
                                           count, &info))
        count++;
    return count;
}

#define assert_changes(game, expected) g_assert_cmpstr((game)->changes->str, ==, expected)

/* ---- Perception ---- */

static void
test_more_tuning(void)
{
    g_autoptr(Game) game = PATCHED("<senses name=\"Keen\"",
                                   "<sound name=\"Bang\" radius=\"1\"/><role name=\"boss\" "
                                   "count=\"1\"/><senses name=\"Blind\"/><senses name=\"Keen\"");

    assert_changes(game, "");
    g_assert_cmpstr(guard(game, "sentry").senses, ==, "Keen");
    g_assert_cmpstr(guard(game, "sentry").role, ==, "scout");
    g_assert_cmpstr(guard(game, "porter").hearing.sound, ==, "Creak");
    g_assert_cmpint(actor(game, "bob").step, ==, BW_STEP_KIND_WALK);
}

/* The scene names their successors, and the guard knows what it knew. */
static void
test_senses_renamed(void)
{
    g_autoptr(Game) game = PATCHED("Keen", "Sharp", "lurking", "skulking");
    bw_target_info thief;

    assert_changes(game, "Keen Keen Keen Keen lurking ");
    game_run(game, 1);
    g_assert_cmpstr(guard(game, "sentry").senses, ==, "Sharp");
    g_assert_cmpint(guard(game, "sentry").awareness, ==, BW_AWARENESS_DETECTED);
    g_assert_true(
        bw_perception_get_target(game->perception, bw_scene_find(game->scene, "thief"), &thief));
    g_assert_cmpstr(thief.stance, ==, "skulking");
}

static void
test_perception_gone(void)
{
    g_autoptr(Game) game =
        PATCHED("Gossip", "Rumor", "scout", "lookout", "Pried", "Forced", "Creak", "Groan", "Harsh",
                "Hard", "<Engage/>", "<Engage/><Check test=\"talk != checking and role != 'x'\"/>");
    static const char *const names[] = { "Gossip", "scout", "Pried", "Creak", "Harsh" };

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        bw_assert_contains(game->changes->str, names[i]);
    g_assert_cmpint(guard(game, "groom").talk, ==, BW_TALK_SILENT);
    g_assert_cmpint(variable(game, "cook", "talk", "Talk").integer, ==, BW_TALK_SILENT);
    g_assert_cmpstr(variable(game, "sentry", "role", "string").string.text, ==, "");
    g_assert_cmpint(guard(game, "porter").lead.kind, ==, BW_LEAD_NOTHING);
    game_run(game, 50);
    g_assert_cmpstr(guard(game, "sentry").role, ==, "lookout");
    bw_assert_lacks(game->story->str, "says Three.");
}

static void
test_bricks_changed(void)
{
    g_autoptr(Game) game =
        PATCHED("id=\"porter\" type=\"Watchman\"", "id=\"porter\" type=\"Chest\"",
                "<entity id=\"gate\" type=\"Choke\" position=\"2 0 0\"/>",
                "<entity id=\"maid\" type=\"Watchman\"/><entity id=\"eve\" type=\"Guest\" "
                "tree=\"Linger\"/>",
                "\"Area\" position=\"5 0 0\"", "\"Area\" position=\"50 0 0\"",
                "\"Bench\" position=\"30 0 0\"", "\"Bench\" position=\"30 -4 0\"",
                "id=\"table\" type=\"Table\"", "id=\"table\" type=\"Bench\"");
    bw_offer_info offer = { .size = sizeof offer };
    bw_pose ann;

    g_assert_null(guard(game, "porter").senses);
    g_assert_cmpstr(guard(game, "maid").senses, ==, "Keen");
    g_assert_cmpuint(
        bw_perception_next(game->perception, BW_PART_CHOKE, (bw_entity_id){ 0 }).generation, ==, 0);
    g_assert_cmpuint(bw_perception_area_at(game->perception, (bw_vec3){ 50, 0, 1 }).generation, !=,
                     0);
    g_assert_cmpfloat(need(game, "eve", "thirst"), ==, 0.3F);
    g_assert_true(bw_interactions_get_offer(game->interactions, bw_scene_find(game->scene, "table"),
                                            0, &offer));
    game_run(game, 1);
    bw_scene_locate(game->scene, bw_scene_find(game->scene, "ann"), &ann, NULL);
    g_assert_cmpfloat(ann.position.y, <, -3);
    g_assert_cmpstr(actor(game, "ann").posture, ==, "sit");
}

/* ---- Interactions ---- */

static void
test_reordered(void)
{
    g_autoptr(Game) same = PATCHED("zzz", "zz");
    g_autoptr(Game) game = PATCHED(
        "<slot name=\"left\"",
        "<slot name=\"arm\" posture=\"sit\" position=\"0 5\"/><slot name=\"left\"",
        "<posture name=\"sit\"", "<posture name=\"kneel\" from=\"stand\"/><posture name=\"sit\"",
        "<need name=\"thirst\"",
        "<need name=\"fun\" seconds=\"99\" start=\"0.5\"/><need name=\"thirst\"",
        "<interaction name=\"Rest\"",
        "<interaction name=\"Polish\" seconds=\"1\"/><interaction name=\"Rest\"",
        "<subaction name=\"Sip\"",
        "<subaction name=\"Sniff\" seconds=\"1\"/><subaction name=\"Sip\"");

    assert_changes(game, "");
    g_assert_cmpstr(actor(game, "ann").posture, ==, "sit");
    g_assert_cmpstr(actor(game, "ann").slot, ==, actor(same, "ann").slot);
    g_assert_cmpstr(actor(game, "ann").subaction, ==, "Sip");
    g_assert_cmpfloat(need(game, "ann", "thirst"), ==, need(same, "ann", "thirst"));
    g_assert_cmpfloat(need(game, "ann", "fun"), ==, 0.5F);
    g_assert_cmpuint(actor(game, "carl").group_size, ==, 2);
    game_run(game, 200);
    bw_assert_contains(game->story->str, "logs rested");
    bw_assert_contains(game->story->str, "bob starts \"Rest\"");
    bw_assert_lacks(game->story->str, "ann starts \"Rest\"");
}

static void
test_slot_or_posture_gone(gconstpointer slot)
{
    g_autoptr(Game) game = slot ? PATCHED("\"left\"", "\"port\"", "\"right\"", "\"starboard\"")
                                : PATCHED("\"sit\"", "\"perch\"", "stand sit", "stand perch");

    assert_changes(game, slot ? "right " : "sit ");
    g_assert_cmpstr(actor(game, "ann").posture, ==, "stand");
    game_run(game, 300);
    bw_assert_contains(game->story->str, "ann goes on with \"Rest\"");
    bw_assert_contains(game->story->str, "logs rested");
}

static void
test_interaction_gone(void)
{
    g_autoptr(Game) game =
        PATCHED("name=\"Rest\"", "name=\"Relax\"", "name=\"Sip\"", "name=\"Gulp\"", "name=\"Chat\"",
                "name=\"Talk\"", "\"rest\"", "\"ease\"");

    assert_changes(game, "rest Rest Sip rest Rest rest Chat rest Chat ");
    bw_assert_contains(game->story->str, "Rest");
    g_assert_cmpuint(actor(game, "carl").group_size, ==, 0);
    g_assert_cmpint(actor(game, "bob").step, ==, BW_STEP_KIND_NONE);
    g_assert_null(actor(game, "ann").subaction);
    /* Her slot, and nothing else. */
    g_assert_cmpuint(reservations(game, "bench"), ==, 1);
    game_run(game, 200);
    bw_assert_lacks(game->story->str, "logs rested");
    bw_assert_contains(game->story->str, "ann starts \"Relax\"");
}

/* Its entities take part anew, as what the scene now calls them. */
static void
test_type_gone(gconstpointer type)
{
    g_autofree char *old = g_strdup_printf("\"%s\"", (const char *)type);
    g_autoptr(Game) game = PATCHED(old, "\"Other\"");

    bw_assert_contains(game->changes->str, type);
    game_run(game, 1200);
    bw_assert_contains(game->story->str,
                       g_str_equal(type, "Mug") ? "ann starts \"Drink\"" : "ann starts \"Rest\"");
    bw_assert_lacks(game->story->str, "faults");
}

/* A game that has had no such modules until now. */
static void
test_save_without_parts(void)
{
    g_autoptr(GBytes) bytecode = compile_inn(NULL);
    g_autoptr(Game) game = busy_inn(bytecode);
    g_autoptr(Game) young = game_new(bytecode, 0);

    game_start(young);

    g_autoptr(GBytes) save = save_world(young->world, NULL);
    const gsize count = find_part(save, "perception");
    g_autofree guint32 *words = g_memdup2(g_bytes_get_data(save, NULL), 4 * count);
    seal_save(words, count);
    assert_ok(bw_world_load(game->world, words, 4 * count, NULL));
    g_assert_cmpint(guard(game, "sentry").awareness, ==, BW_AWARENESS_UNAWARE);
    g_assert_cmpstr(actor(game, "ann").posture, ==, "stand");
    game_run(game, 80);
    g_assert_cmpint(guard(game, "sentry").awareness, ==, BW_AWARENESS_DETECTED);
    g_assert_cmpstr(actor(game, "ann").posture, ==, "sit");
}

void
add_patch_tests(void)
{
    g_test_add_func("/patches/more-tuning", test_more_tuning);
    g_test_add_func("/patches/senses-renamed", test_senses_renamed);
    g_test_add_func("/patches/perception-gone", test_perception_gone);
    g_test_add_func("/patches/bricks-changed", test_bricks_changed);
    g_test_add_func("/patches/reordered", test_reordered);
    g_test_add_data_func("/patches/slot-gone", "slot", test_slot_or_posture_gone);
    g_test_add_data_func("/patches/posture-gone", NULL, test_slot_or_posture_gone);
    g_test_add_func("/patches/interaction-gone", test_interaction_gone);
    g_test_add_data_func("/patches/furniture-type-gone", "Bench", test_type_gone);
    g_test_add_data_func("/patches/carried-type-gone", "Mug", test_type_gone);
    g_test_add_data_func("/patches/actor-type-gone", "Guest", test_type_gone);
    g_test_add_func("/patches/save-without-parts", test_save_without_parts);
}
