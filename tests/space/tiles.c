/* When tiles are built, and what happens at the limits. */
#include "level.h"

#define BARRICADE WALL("barricade", 4, -2, 6, 2)

static bw_path_status
measure(const Level *level, bw_vec3 from, bw_vec3 to, float *length)
{
    bw_path path = { 0 };
    const bw_path_status status = level->space->find_path(level->space->user, from, to, &path);

    *length = path.length;
    return status;
}

static void
test_budget(void)
{
    g_autoptr(Level) level = level_new(DIVIDED);
    float length;

    level_add(level, "siege", BARRICADE);
    level_navigate(level, 1);
    g_assert_cmpuint(bw_navigation_pending(level->navigation), ==, 36);
    g_assert_cmpint(measure(level, AT(0, 0, 0), AT(10, 0, 0), &length), ==, BW_PATH_PENDING);
    level_run(level, 5);
    g_assert_cmpuint(bw_navigation_pending(level->navigation), ==, 31);
    g_assert_cmpint(bw_navigation_finish(level->navigation), ==, BW_OK);

    for (int on = 1; on >= 0; on--) {
        level_switch(level, "siege", on);
        for (uint32_t pending = 2; pending > 0; pending--) {
            g_assert_cmpuint(bw_navigation_pending(level->navigation), ==, pending);
            g_assert_cmpint(measure(level, AT(0, 0, 0), AT(10, 0, 0), &length), ==,
                            BW_PATH_PENDING);
            g_assert_cmpint(measure(level, AT(-15, 0, 0), AT(-5, 0, 0), &length), ==,
                            BW_PATH_FOUND);
            level_run(level, 1);
        }
        g_assert_cmpint(measure(level, AT(0, 0, 0), AT(10, 0, 0), &length), ==, BW_PATH_FOUND);
        assert_near(length, on ? 22.2 : 10, 0.5);
    }
}

static void
test_replanning(void)
{
    g_autoptr(Level) level = level_new(DIVIDED "<entity id='ann'/>");
    const bw_entity_id ann = level_find(level, "ann");

    level_add(level, "siege", BARRICADE);
    level_navigate(level, 1);
    bw_scene_walk(level->scene, ann, AT(10, 0, 0), 2, 0);
    level_run(level, 1);
    assert_at(level_pose(level, "ann").position, 0, 0, 0);
    while (level_pose(level, "ann").position.x < 3.8)
        level_run(level, 1);

    level_switch(level, "siege", true);
    while (bw_scene_walk_status(level->scene, ann, NULL) == BW_WALK_UNDER_WAY) {
        level_run(level, 1);

        const bw_vec3 at = level_pose(level, "ann").position;
        g_assert_false(at.x > 4 && at.x < 6 && at.y < 2);
    }
    assert_at(level_pose(level, "ann").position, 10, 0, 0);
    assert_story(level, "far.Opened(ann) ");
}

static void
test_on_demand(void)
{
    g_autoptr(Level) level =
        level_new("<block id='plain' vertices='-200 -200, 200 -200, 200 200, -200 200' "
                  "bottom='-900' top='0'/>" WALL("wall", 4, -30, 6, 25));
    float length;

    level_navigate(level, 0);
    level_run(level, 1);

    const uint32_t all = bw_navigation_pending(level->navigation);
    g_assert_cmpuint(all, >=, 2500);
    g_assert_cmpint(measure(level, AT(0, 0, 0), AT(10, 0, 0), &length), ==, BW_PATH_FOUND);
    assert_near(length, 53.3, 0.5);
    g_assert_cmpuint(all - bw_navigation_pending(level->navigation), <, 120);
    g_assert_cmpint(measure(level, AT(-190, -170, 0), AT(-10, 195, 0), &length), ==, BW_PATH_FOUND);
    assert_near(length, hypot(180, 365), 0.1);
}

static void
test_limits(void)
{
    g_autoptr(Level) level = level_new("<block id='plain' vertices='0 0, 9000 0, 9000 9000'/>");
    bw_navigation_def def = BW_NAVIGATION_DEF_DEFAULT;
    bw_navigation *other;

    /* Every release starts a scene with its number. */
    ++*(uint32_t *)level->scene;
    g_assert_cmpint(bw_navigation_create(level->scene, &def, &other), ==, BW_ERROR_VERSION);
    --*(uint32_t *)level->scene;

    def.cell = 0;
    g_assert_cmpint(bw_navigation_create(level->scene, &def, &other), ==, BW_ERROR_ARGUMENT);
    level_navigate(level, 1);
    g_assert_cmpint(bw_navigation_create(level->scene, NULL, &other), ==, BW_ERROR_ARGUMENT);
    g_assert_null(other);
    g_assert_cmpint(bw_navigation_update(level->navigation), ==, BW_ERROR_ARGUMENT);
    bw_assert_contains(bw_navigation_error(level->navigation), "to 9000 9000 does not fit");
    g_assert_cmpint(bw_navigation_update(level->navigation), ==, BW_OK);

    float length;
    bw_navigation_destroy(g_steal_pointer(&level->navigation));
    g_assert_cmpint(measure(level, AT(5, 1, 1), AT(9, 1, 1), &length), ==, BW_PATH_FOUND);
}

static void
count_entry(void *user, bw_entity_id entity, const char *event, bw_entity_id by)
{
    (void)entity;
    (void)by;
    *(guint *)user += g_str_equal(event, "Entered");
}

/* One allocation fails. Whatever reports that is tried again, and all must then end as usual. */
#define TWICE(call) g_assert_true((call) == BW_OK || (call) == BW_OK)

static void
test_no_memory(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    bw_program *program = compile_brick(
        scratch, "main",
        "<block id='floor' vertices='1 1, 7 1, 7 7, 4 7.5, 1 7' bottom='-1' top='0'/>" WALL(
            "wall", 3.9, 1, 4.1,
            6) "<entity id='door' type='Door' position='4 6.75 0' rotation='90'><property "
               "name='size' value='1.5 0.1 2'/></entity>"
               "<entity id='lamp' type='Light' position='2 2 1'/><entity id='goal' type='Trigger' "
               "position='6 2 0'/>"
               "<entity id='ann' position='2 2 0'/>");

    for (guint failing = 1, made = 1; failing <= made; failing++) {
        Ledger ledger = { 0 };
        bw_world_def def = BW_WORLD_DEF_DEFAULT;
        bw_world *world;
        bw_scene *scene;
        bw_navigation *navigation;
        guint entries = 0;

        def.allocator = ledger_allocator(&ledger);
        g_assert_cmpint(bw_world_create(&def, &world), ==, BW_OK);
        ledger.made = 0;
        ledger.failing = failing;
        TWICE(bw_scene_create(world, &scene));
        TWICE(bw_scene_observe(
            scene, &(bw_scene_observer)BW_SCENE_OBSERVER(.fired = count_entry, .user = &entries)));
        TWICE(bw_navigation_create(scene, NULL, &navigation));
        TWICE(bw_scene_add(scene, program));
        TWICE(bw_scene_switch(scene, NULL, true));
        TWICE(bw_scene_update(scene, 0));

        const bw_entity_id ann = bw_scene_find(scene, "ann");
        const bw_space *space = bw_scene_space(scene);
        bw_pose pose;
        TWICE(bw_scene_walk(scene, ann, AT(6, 2, 0), 10, 0));
        for (int i = 0; i < 40; i++) {
            TWICE(bw_navigation_update(navigation));
            TWICE(bw_scene_update(scene, DT));
            bw_scene_locate(scene, ann, &pose, NULL);
            g_assert_false(fabsf(pose.position.x - 4) < 0.3 && pose.position.y < 5.8);
        }
        assert_at(pose.position, 6, 2, 0);
        g_assert_cmpuint(entries, ==, 1);
        assert_near(space->light(space->user, AT(2, 4, 1)), 0.75, 1e-5);
        made = ledger.made;
        bw_navigation_destroy(navigation);
        bw_world_destroy(world);
        bw_scene_destroy(scene);
        g_assert_cmpuint(ledger.held, ==, 0);
    }
    bw_program_release(program);
}

void
add_tile_tests(void)
{
    g_test_add_func("/tiles/budget", test_budget);
    g_test_add_func("/tiles/replanning", test_replanning);
    g_test_add_func("/tiles/on-demand", test_on_demand);
    g_test_add_func("/tiles/limits", test_limits);
    g_test_add_func("/tiles/no-memory", test_no_memory);
}
