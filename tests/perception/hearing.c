#include "stage.h"

#include <math.h>

static const char sounds[] =
    "<sound name='R20' radius='20'/><sound name='R25' radius='25' priority='2'/>"
    "<sound name='Fair16' radius='16' fair='true'/><sound name='Plain16' radius='16'/>"
    "<sound name='Fair8' radius='8' fair='true'/><sound name='Far' radius='10000'/>"
    "<tree name='Listen'><WaitUntil test='false'/></tree>"
    "<tree name='A' on='Heard'><Log text='{name} {distance}'/></tree>";

static void
test_route(gconstpointer hz)
{
    g_autoptr(Stage) stage = stage_new(hz, sounds);
    const bw_entity_id guard = stage_guard(stage, "Case", "Listen", 6, -8);
    bw_vec3 points[8];
    bw_path route = { points, G_N_ELEMENTS(points), 0, 0 };

    stage_area(stage, -3, -2, 3, 6, 0);
    stage_area(stage, 3, 2, 9, 6, 0);
    stage_area(stage, 9, -6, 12, 6, 0);
    stage_area(stage, 3, -10, 9, -3, 0);
    stage_choke(stage, 3, 4, NOBODY, NOBODY);
    stage_choke(stage, 9, 4, NOBODY, NOBODY);

    const bw_entity_id last = stage_choke(stage, 9, -4, NOBODY, NOBODY);
    stage_sound(stage, "R20", 0, 0);
    stage_tick(stage);
    assert_gathered(stage->log, "");
    g_assert_false(stage_info(stage, guard).hearing.heard);
    assert_near(stage_info(stage, guard).hearing.distance, 24);

    stage_sound(stage, "R25", 0, 0);
    stage_tick(stage);
    assert_gathered(stage->log, "0:R25 24 ");
    g_assert_true(bw_perception_get_sound_route(stage->perception, guard, &route));
    g_assert_cmpuint(route.count, ==, 5);
    assert_near(route.length, 24);
    assert_near(points[1].x, 3);
    assert_near(points[3].y, -4);

    const bw_choke_def shut = BW_CHOKE_DEF(.position = { 9, -4, 0 }, .reach = 1, .muffling = 2);
    assert_ok(bw_perception_set_choke(stage->perception, last, &shut));
    stage_sound(stage, "R25", 0, 0);
    assert_near(stage_info(stage, guard).hearing.distance, 26);

    assert_ok(bw_entity_destroy(stage->world, last));
    stage_sound(stage, "Far", 0, 0);
    stage_tick(stage);
    assert_gathered(stage->log, "");
    g_assert_true(isinf(stage_info(stage, guard).hearing.distance));
    g_assert_false(bw_perception_get_sound_route(stage->perception, guard, &route));
}

static void
test_fairness(gconstpointer hz)
{
    static const struct {
        const char *sound;
        float distance;
        bool on_screen, heard;
    } rows[] = {
        { "Fair16", 10, true, true },    { "Fair16", 10, false, false },
        { "Fair16", 7.9F, false, true }, { "Plain16", 10, false, true },
        { "Plain16", 10, true, true },   { "Fair8", 4.5F, false, true },
        { "Fair8", 5.1F, false, false },
    };
    g_autoptr(Stage) stage = stage_new(hz, sounds);
    const bw_entity_id guard = stage_guard(stage, "Case", "Listen", 0, 0);

    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        assert_ok(bw_perception_set_on_screen(stage->perception, guard, rows[i].on_screen));
        stage_sound(stage, rows[i].sound, rows[i].distance, 0);
        stage_tick(stage);
        g_assert_cmpint(stage->log->len > 0, ==, rows[i].heard);
        g_string_truncate(stage->log, 0);
    }
}

static void
test_priorities(void)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), sounds);
    const bw_entity_id guard = stage_guard(stage, "Case", NULL, 0, 0);

    stage_sound(stage, "R20", 1, 0);
    stage_sound(stage, "R25", 2, 0);
    stage_sound(stage, "R20", 3, 0);
    g_assert_cmpstr(stage_info(stage, guard).lead.name, ==, "R25");
    assert_near(stage_info(stage, guard).lead.position.x, 2);
    stage_sound(stage, "R25", 4, 0);
    assert_near(stage_info(stage, guard).lead.position.x, 4);
}

static void
test_footsteps(gconstpointer hz)
{
    g_autoptr(Stage) stage = stage_new(hz, sounds);
    const bw_entity_id runner = stage_target(stage, "running", -5, -4);
    const bw_entity_id friend = stage_target(stage, "running", -5, -4);
    const bw_entity_id sneak = stage_target(stage, "crouching", -2, -4);
    const bw_target_def ally = BW_TARGET_DEF(.stance = "running", .team = 1);
    const bw_entity_id guard = stage_guard(stage, "Case", "Listen", 0, 0);

    assert_ok(bw_perception_set_target(stage->perception, friend, &ally));
    while (stage_time(stage) < 2) {
        stage_tick(stage);
        stage_pose(stage, runner)->position.y += 4 * (float)stage->dt;
        stage_pose(stage, friend)->position.y += 4 * (float)stage->dt;
        stage_pose(stage, sneak)->position.y += 4 * (float)stage->dt;
    }

    g_auto(GStrv) steps = g_strsplit(stage->log->str, "Running", -1);
    g_assert_cmpuint(g_strv_length(steps) - 1, ==, 5);
    assert_same(stage_info(stage, guard).lead.entity, runner);
}

enum {
    SIDE = 4,
    CHOKES = 30
};

typedef struct {
    bw_vec3 at;
    int rooms[2];
} Stop;

static bool
share_a_room(const Stop *one, const Stop *other)
{
    return one->rooms[0] == other->rooms[0] || one->rooms[0] == other->rooms[1] ||
           one->rooms[1] == other->rooms[0] || one->rooms[1] == other->rooms[1];
}

static Stop
random_stop(GRand *random, int room, int other)
{
    return (Stop){ { (float)(room % SIDE * 10 + g_rand_double_range(random, 1, 9)),
                     (float)((int)(room / SIDE) * 10 + g_rand_double_range(random, 1, 9)), 0 },
                   { room, other } };
}

/* Against Bellman and Ford. The first stop is the source, then come chokes, then guards. */
static void
test_random_layouts(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);

    for (int round = 0; round < 20; round++) {
        g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), sounds);
        bw_entity_id rooms[SIDE * SIDE], guards[SIDE * SIDE];
        Stop stops[1 + CHOKES + SIDE * SIDE] = { random_stop(random, round % 16, round % 16) };
        double lengths[G_N_ELEMENTS(stops)] = { 0 };

        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = i % SIDE * 10, y = i / SIDE * 10;
            const Stop *stop = &stops[1 + CHOKES + i];

            stops[1 + CHOKES + i] = random_stop(random, i, i);
            rooms[i] = stage_area(stage, (float)x, (float)y, (float)x + 10, (float)y + 10, 0);
            guards[i] = stage_guard(stage, "Case", NULL, stop->at.x, stop->at.y);
        }
        for (int i = 1; i <= CHOKES; i++) {
            const int room = g_rand_int_range(random, 0, 16);

            stops[i] = random_stop(random, room, (room + g_rand_int_range(random, 1, 5)) % 16);
            stage_choke(stage, stops[i].at.x, stops[i].at.y, rooms[room], rooms[stops[i].rooms[1]]);
        }
        for (gsize i = 1; i < G_N_ELEMENTS(stops); i++)
            lengths[i] = INFINITY;
        for (int pass = 0; pass <= CHOKES; pass++) {
            for (gsize from = 0; from <= CHOKES; from++) {
                for (gsize to = 1; to < G_N_ELEMENTS(stops); to++) {
                    if (share_a_room(&stops[from], &stops[to]))
                        lengths[to] = fmin(
                            lengths[to], lengths[from] + hypotf(stops[from].at.x - stops[to].at.x,
                                                                stops[from].at.y - stops[to].at.y));
                }
            }
        }
        stage_sound(stage, "Far", stops[0].at.x, stops[0].at.y);
        for (int i = 0; i < SIDE * SIDE; i++)
            assert_near(fmin(stage_info(stage, guards[i]).hearing.distance, 1e6),
                        fmin(lengths[1 + CHOKES + i], 1e6));
    }
}

static void
test_alarm(void)
{
    g_autoptr(Stage) stage = stage_new(
        GINT_TO_POINTER(20), "<tree name='Idle'><WaitUntil test='false'/></tree>"
                             "<tree name='A' on='Detected'><RaiseAlarm radius='10'/></tree>");
    const bw_entity_id caller = stage_guard(stage, "Case", "Idle", 0, 0);
    const bw_entity_id near = stage_guard(stage, "Case", NULL, -2, 9);
    const bw_entity_id walled = stage_guard(stage, "Case", NULL, -2, -9);
    const bw_entity_id far = stage_guard(stage, "Case", NULL, -2, 11);

    stage_area(stage, -5, -12, 5, -5, 0);
    stage_target(stage, "standing", 3, 0);
    stage_time_to(stage, caller, BW_AWARENESS_DETECTED);
    g_assert_cmpint(stage_info(stage, near).awareness, ==, BW_AWARENESS_DETECTED);
    assert_near(stage_sighting(stage, near).last_known.x, 3);
    g_assert_cmpint(stage_info(stage, walled).awareness, ==, BW_AWARENESS_UNAWARE);
    g_assert_cmpint(stage_info(stage, far).awareness, ==, BW_AWARENESS_UNAWARE);
}

void
add_hearing_tests(void)
{
    add_at_both_rates("case-5-route", test_route);
    add_at_both_rates("case-6-fairness", test_fairness);
    add_at_both_rates("footsteps", test_footsteps);
    g_test_add_func("/perception/priorities", test_priorities);
    g_test_add_func("/perception/random-layouts", test_random_layouts);
    g_test_add_func("/perception/alarm", test_alarm);
}
