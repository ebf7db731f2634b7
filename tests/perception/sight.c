#include "core/service.h"
#include "stage.h"

#include <brickwork/module.h>

static const char watcher[] =
    "<tree name='Watch'><WaitUntil test='suspicion > 1 or threat_visible and threat == none"
    "  or last_known.z > 9 or last_known_time &lt; 0 or alertness == fighting'/></tree>"
    "<tree name='A' on='Noticed'><Log text='noticed {where}'/></tree>"
    "<tree name='B' on='Detected'><Log text='detected {awareness}'/></tree>"
    "<tree name='C' on='LostSight'><Log text='lost {where}'/></tree>";

static double
time_to_detect(gconstpointer hz, float x, float y)
{
    g_autoptr(Stage) stage = stage_new(hz, "");
    const bw_entity_id guard = stage_guard(stage, "Case", NULL, 0, 0);

    stage_target(stage, "standing", x, y);

    const double seconds = stage_time_to(stage, guard, BW_AWARENESS_DETECTED);
    if (seconds < 0) {
        g_assert_cmpfloat(stage_info(stage, guard).meter, ==, 0);
        g_assert_cmpuint(stage->rays, ==, 0);
    }
    return seconds;
}

static void
test_coffin(gconstpointer hz)
{
    g_assert_cmpfloat(time_to_detect(hz, 10, 5.9F), >, 0);
    g_assert_cmpfloat(time_to_detect(hz, 20, 3.9F), >, 0);
    g_assert_cmpfloat(time_to_detect(hz, 20, -3.9F), >, 0);
    g_assert_cmpfloat(time_to_detect(hz, 20, 4.1F), <, 0);
    g_assert_cmpfloat(time_to_detect(hz, 28, 5), <, 0);
    g_assert_cmpfloat(time_to_detect(hz, -0.1F, 0), <, 0);
    g_assert_cmpfloat(time_to_detect(hz, 30.1F, 0), <, 0);
}

static void
test_times(gconstpointer hz)
{
    static const struct {
        float x, light;
        bw_alertness alertness;
        const char *difficulty, *shape;
        double seconds;
    } rows[] = {
        { 15, 1, BW_ALERTNESS_CALM, NULL, "coffin", 2.5 },
        { 15, 0.3F, BW_ALERTNESS_CALM, NULL, "coffin", 5 },
        { 15, 1, BW_ALERTNESS_SEARCHING, NULL, "coffin", 1.25 },
        { 3, 1, BW_ALERTNESS_CALM, NULL, "cone", 0.5 },
        { 15, 0.3F, BW_ALERTNESS_SEARCHING, "easy", "coffin", 3.75 },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Stage) stage = stage_new(hz, watcher);
        const bw_entity_id guard = stage_guard(stage, "Case", "Watch", 0, 0);

        stage_target(stage, "standing", rows[i].x, 0);
        stage->light = rows[i].light;
        assert_ok(bw_perception_set_alertness(stage->perception, guard, rows[i].alertness));
        assert_ok(bw_perception_set_difficulty(stage->perception, rows[i].difficulty));
        stage_time_to(stage, guard, BW_AWARENESS_NOTICED);
        assert_within_a_tick(stage, stage_time(stage), rows[i].seconds / 2);
        g_assert_true(g_str_has_prefix(stage->log->str, "0:noticed"));
        g_assert_cmpint(stage_info(stage, guard).lead.kind, ==, BW_LEAD_SIGHT);
        g_string_truncate(stage->log, 0);
        stage_time_to(stage, guard, BW_AWARENESS_DETECTED);
        assert_within_a_tick(stage, stage_time(stage), rows[i].seconds);
        stage_run(stage, 1);
        assert_gathered(stage->log, "0:detected detected ");
        g_assert_cmpstr(stage_sighting(stage, guard).shape, ==, rows[i].shape);
        assert_near(stage_sighting(stage, guard).seconds, rows[i].seconds);
    }
}

static void
test_bones(gconstpointer hz)
{
    g_autoptr(Stage) stage = stage_new(hz, "");
    const bw_entity_id guard = stage_guard(stage, "Case", NULL, 0, 0);
    const bw_entity_id wall = stage_wall(stage, 9, -5, 5, 1);

    stage_target(stage, "cover", 10, 0);
    g_assert_cmpfloat(stage_time_to(stage, guard, BW_AWARENESS_NOTICED), <, 0);

    const bw_sighting hidden = stage_sighting(stage, guard);
    g_assert_false(hidden.visible || hidden.known);
    g_assert_cmpuint(hidden.ray_count, ==, 8);
    g_assert_cmpuint(hidden.bones_clear, ==, 2);
    g_assert_cmpuint(hidden.bones_needed, ==, 4);
    g_assert_true(hidden.rays[5].blocked && !hidden.rays[6].blocked);
    assert_same(hidden.rays[5].blocker, wall);
    assert_near(hidden.rays[5].distance, 9.022);
    assert_near(hidden.rays[5].from.z, 1.6);
    assert_near(hidden.rays[5].to.z, 0.9);

    g_array_index(stage->walls, Wall, 0).height = 0.85F;
    assert_within_a_tick(stage, stage_time_to(stage, guard, BW_AWARENESS_DETECTED), 2);
    g_assert_cmpuint(stage_sighting(stage, guard).bones_clear, ==, 4);
}

static void
test_decay(gconstpointer hz)
{
    g_autoptr(Stage) stage = stage_new(hz, watcher);
    const bw_entity_id guard = stage_guard(stage, "Case", "Watch", 0, 0);
    const bw_entity_id target = stage_target(stage, "standing", 15, 0);

    stage_run(stage, 1);
    assert_near(stage_get(stage, guard, "suspicion", "float").number, 0.4);

    stage_wall(stage, 9, -5, 5, 3);
    stage_pose(stage, target)->position = (bw_vec3){ 17, 1, 0 };
    stage_run(stage, 1);
    assert_near(stage_get(stage, guard, "suspicion", "float").number, 0.2);
    g_assert_false(stage_get(stage, guard, "threat_visible", "bool").boolean);
    assert_near(stage_get(stage, guard, "last_known", "vec3").vec3.x, 15);
    assert_near(stage_get(stage, guard, "last_known_time", "float").number, 1);
    assert_near(stage_sighting(stage, guard).last_known.y, 0);
    assert_near(stage_sighting(stage, guard).last_known_age, 1);

    g_array_set_size(stage->walls, 0);
    stage_pose(stage, target)->position = (bw_vec3){ 15, 0, 0 };
    assert_within_a_tick(stage, stage_time_to(stage, guard, BW_AWARENESS_DETECTED), 2);

    /* It stays detected while the meter drains, and is remembered for 30 s. */
    g_string_truncate(stage->log, 0);
    stage_pose(stage, target)->position.x = -15;
    stage_run(stage, 4.9);
    assert_gathered(stage->log, "0:lost (15, 0, 0) ");
    g_assert_cmpint(stage_info(stage, guard).awareness, ==, BW_AWARENESS_DETECTED);
    stage_run(stage, 25);
    g_assert_cmpint(stage_info(stage, guard).awareness, ==, BW_AWARENESS_UNAWARE);
    assert_same(stage_get(stage, guard, "threat", "entity").entity, target);
    stage_run(stage, 0.2);
    assert_same(stage_get(stage, guard, "threat", "entity").entity, NOBODY);
    g_assert_cmpint(stage_info(stage, guard).lead.kind, ==, BW_LEAD_NOTHING);
}

static void
test_profile(gconstpointer hz)
{
    g_autoptr(Stage) stage = stage_new(
        hz, "<senses name='Dog' extends='Case' hold='1' allies='3'>"
            "  <cone name='behind' direction='180' angle='45' range='1 4' time='2' above='1'/>"
            "  <cone name='cone' angle='30' range='6' time='1'/>"
            "  <stance name='cover' scale='3'/>"
            "</senses>");
    const bw_entity_id dog = stage_guard(stage, "Dog", NULL, 0, 0);
    const bw_entity_id target = stage_target(stage, "cover", 0, -3);
    bw_target_def def = BW_TARGET_DEF(.stance = "standing");

    stage_pose(stage, dog)->heading = 90;
    stage_run(stage, 3);
    g_assert_cmpstr(stage_sighting(stage, dog).shape, ==, "behind");
    assert_near(stage_info(stage, dog).meter, 0.5);

    stage_pose(stage, target)->position.z = 1.1F;
    stage_run(stage, 0.9);
    g_assert_null(stage_sighting(stage, dog).shape);
    assert_near(stage_info(stage, dog).meter, 0.5);
    stage_run(stage, 1.1);
    g_assert_cmpfloat_with_epsilon(stage_info(stage, dog).meter, 0.3, 0.011);

    stage_pose(stage, target)->position = (bw_vec3){ 0, 3, 0 };
    for (def.team = 0; def.team < 4; def.team++) {
        assert_ok(bw_perception_set_target(stage->perception, target, &def));
        stage_tick(stage);
        assert_near(stage_sighting(stage, dog).seconds, def.team % 2 ? 0 : 1);
    }
}

static void
test_outlines(void)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), "");
    const bw_entity_id guard = stage_guard(stage, "Case", NULL, 1, 2);
    bw_vec3 points[128];
    bw_path outline = { points, G_N_ELEMENTS(points), 0, 0 };
    const double areas[] = { G_PI * 36 / 6, 230 };

    stage_pose(stage, guard)->heading = 90;
    for (uint32_t shape = 0; shape < 2; shape++) {
        double area = 0;

        g_assert_nonnull(bw_perception_get_shape(stage->perception, guard, shape, &outline));
        for (uint32_t i = 0, j = outline.count - 1; i < outline.count; j = i++)
            area += (points[j].x * points[i].y - points[i].x * points[j].y) / 2;
        g_assert_cmpfloat_with_epsilon(area, areas[shape], 0.05);
    }
    assert_near(points[1].x, 7);
    assert_near(points[1].y, 12);
    g_assert_null(bw_perception_get_shape(stage->perception, guard, 2, &outline));
}

static void
test_sleep(void)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), watcher);
    bw_world_stats stats = { .size = sizeof stats };

    stage_guard(stage, "Case", "Watch", 0, 0);
    stage_target(stage, "standing", 15, 0);
    stage_wall(stage, 9, -5, 5, 3);
    stage_run(stage, 1);
    assert_ok(bw_perception_update(stage->perception, stage->dt));
    bw_world_get_stats(stage->world, &stats);
    g_assert_cmpuint(stats.awake, ==, 0);

    const guint allocations = stage->heap.allocations;
    g_array_set_size(stage->walls, 0);
    assert_ok(bw_perception_update(stage->perception, stage->dt));
    bw_world_get_stats(stage->world, &stats);
    g_assert_cmpuint(stats.awake, ==, 1);
    stage_run(stage, 1);
    g_assert_cmpuint(stage->heap.allocations, ==, allocations);
}

static void
test_budget(void)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(60), "");
    bw_entity_id guards[30];

    for (guint i = 0; i < G_N_ELEMENTS(guards); i++)
        guards[i] = stage_guard(stage, "Case", NULL, -0.1F * (float)i, 0);
    stage_target(stage, "standing", 15, 0);
    stage_target(stage, "standing", 15, 1);
    assert_ok(bw_perception_set_ray_budget(stage->perception, 85));
    stage_run(stage, 0.1);
    for (int tick = 0; tick < 30; tick++) {
        stage->rays = stage->casts = 0;
        stage_tick(stage);

        const bw_perception_stats stats = bw_perception_get_stats(stage->perception);
        g_assert_cmpuint(stats.pairs, ==, 60);
        g_assert_cmpuint(stats.refreshed, ==, 10);
        g_assert_cmpuint(stage->rays, ==, 80);
        g_assert_cmpuint(stage->casts, ==, 1);
        assert_near(stats.longest_wait, 5.0 / 60);
    }

    /* Those who leave cost nobody a turn. */
    for (guint i = 0; i < 20; i += 2) {
        assert_ok(bw_entity_destroy(stage->world, guards[i]));
        stage_tick(stage);
        g_assert_cmpfloat(bw_perception_get_stats(stage->perception).longest_wait, <, 0.09);
    }
}

static void
test_retuning(void)
{
    g_autoptr(Stage) stage = stage_new(
        GINT_TO_POINTER(20), "<senses name='Tuned' extends='Case'/><sound name='Old' radius='9'/>");
    const bw_entity_id guard = stage_guard(stage, "Tuned", NULL, 0, 0);

    stage_target(stage, "standing", 15, 0);
    stage_run(stage, 1);
    stage_link(stage,
               "<senses name='Tuned'><cone name='wide' angle='90' range='20' time='10'/></senses>"
               "<difficulty name='fast' sight='0.5' default='true'/>");
    assert_near(stage_info(stage, guard).meter, 0.4);
    assert_within_a_tick(stage, stage_time_to(stage, guard, BW_AWARENESS_DETECTED), 3);
    g_assert_cmpstr(stage_sighting(stage, guard).shape, ==, "wide");
    stage_sound(stage, "Old", 1, 0);
    g_assert_true(stage_info(stage, guard).hearing.heard);

    g_autofree char *source = stage_source("<senses name='Tuned'/>");
    bw_program *older = load_source(source);
    assert_ok(bw_world_link_behind(stage->world, older));
    bw_program_release(older);
    stage_tick(stage);
    assert_near(stage_sighting(stage, guard).seconds, 5);
}

static void
test_destroyed(gconstpointer hz)
{
    g_autoptr(Stage) stage = stage_new(hz, watcher);
    const bw_entity_id guard = stage_guard(stage, "Case", "Watch", 0, 0);
    const bw_entity_id target = stage_target(stage, "standing", 15, 0);

    stage_run(stage, 2);
    assert_gathered(stage->log, "0:noticed (15, 0, 0) ");
    assert_ok(bw_entity_destroy(stage->world, target));
    g_assert_false(stage_sighting(stage, guard).known);

    /* Whoever takes its slot starts afresh. */
    const bw_entity_id heir = stage_target(stage, "standing", 15, 0);
    g_assert_cmpuint(heir.slot, ==, target.slot);
    stage_run(stage, 1);
    assert_gathered(stage->log, "");
    assert_near(stage_info(stage, guard).meter, 0.4);
    assert_ok(bw_entity_destroy(stage->world, heir));
    stage_tick(stage);
    assert_near(stage_get(stage, guard, "suspicion", "float").number, 0);
    g_assert_false(stage_get(stage, guard, "threat_visible", "bool").boolean);
}

void
add_sight_tests(void)
{
    add_at_both_rates("case-1-coffin", test_coffin);
    add_at_both_rates("case-2-times", test_times);
    add_at_both_rates("case-3-bones", test_bones);
    add_at_both_rates("case-4-decay", test_decay);
    add_at_both_rates("profile", test_profile);
    add_at_both_rates("destroyed-target", test_destroyed);
    g_test_add_func("/perception/outlines", test_outlines);
    g_test_add_func("/perception/sleep", test_sleep);
    g_test_add_func("/perception/budget", test_budget);
    g_test_add_func("/perception/retuning", test_retuning);
}
