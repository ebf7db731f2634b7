/* The transition graph and its search, with the seventh of the cases. */
#include "home.h"
#include "support/support.h"

#include <interaction/actor/actor.h>

static void
test_cups_add_no_node(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
    const bw_entity_id sink = home_add(home, "Sink", NULL, 8, 0, 180);
    const bw_graph *graph = &home->module->graph;
    const bw_search *search = &home->module->search;
    guint nodes[3], stations[3], visited[3];

    home_add(home, "Table", NULL, 3, 3, 0);
    home_add(home, "Table", NULL, 3, -6, 0);
    home_lay(home, "Cup", NULL, 3, 3);
    for (int round = 0; round < 3; round++) {
        assert_result(home_explain(home, ada, "Rinse", sink).reason, BW_REASON_NONE);
        nodes[round] = bw_graph_node_count(graph, graph->actor->tuning->posture_count);
        stations[round] = graph->station_count;
        visited[round] = search->backward + search->forward;
        for (int i = 0; i < 100; i++) {
            if (round == 0)
                home_lay(home, "Cup", NULL, 3 + (float)(i % 2 * i), -6);
            else
                home_add(home, "Sofa", NULL, (float)i, 20, 0);
        }
    }
    g_assert_cmpuint(nodes[1], ==, nodes[0]);
    g_assert_cmpuint(stations[1], ==, stations[0]);
    g_assert_cmpuint(visited[1], ==, visited[0]);
    /* Slots are stations that nodes can be bound to, and no nodes themselves. */
    g_assert_cmpuint(nodes[2], ==, nodes[0]);
    g_assert_cmpuint(visited[2], ==, visited[0]);
}

typedef struct {
    const char *type, *interaction;
    int most;
} Sort;

static float
coordinate(GRand *random)
{
    return (float)g_rand_double_range(random, 0, 12);
}

/* Returns one of them, at random. */
static bw_entity_id
furnish(Home *home, GRand *random, const Sort *sort, GArray *tables)
{
    const gboolean carried = strstr("Cup Book Plate", sort->type) != NULL;
    bw_entity_id entity = NOBODY;

    for (int left = g_rand_int_range(random, 1, sort->most + 1); left > 0; left--) {
        const bw_vec3 table =
            tables->len
                ? g_array_index(tables, bw_vec3, g_rand_int_range(random, 0, (int)tables->len))
                : (bw_vec3){ 0 };
        const float heading = (float)g_rand_double_range(random, 0, 360);
        bw_vec3 at = { coordinate(random), 0, 0 };

        at.y = coordinate(random);
        if (tables->len && g_rand_int_range(random, 0, 3) > 0)
            at = carried                            ? (bw_vec3){ table.x, table.y, 0.75F }
                 : g_str_equal(sort->type, "Chair") ? (bw_vec3){ table.x + 0.9F, table.y, 0 }
                                                    : at;
        assert_ok(home_try_add(home, sort->type, NULL, NULL, (bw_pose){ at, heading }, &entity));
        if (g_str_equal(sort->type, "Table"))
            g_array_append_val(tables, at);
    }
    return entity;
}

/* An actor who is in the middle of other things, and a second one who takes seats and spots. */
static void
compare_in_room(bw_program *program, guint seed, guint *found, guint *steps)
{
    static const Sort sorts[] = {
        { "Table", NULL, 3 },   { "Chair", "Sit", 4 }, { "Sofa", "Sit", 1 },
        { "Bed", "Sleep", 1 },  { "TV", "Watch", 1 },  { "Cup", "Drink", 3 },
        { "Book", "Read", 1 },  { "Plate", "Eat", 1 }, { "Sink", "Rinse", 1 },
        { "Plant", "Tend", 1 },
    };
    g_autoptr(Home) home = home_empty(seed, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) tables = g_array_new(FALSE, FALSE, sizeof(bw_vec3));
    bw_entity_id things[G_N_ELEMENTS(sorts)], people[2];
    guint64 visited = 0;

    g_assert_true(home_start(home, program));
    home->dt = 4;
    for (int left = g_rand_int_range(random, 0, 4); left > 0; left--) {
        const float ends[] = { coordinate(random), coordinate(random), coordinate(random),
                               coordinate(random) };
        home_wall(home, ends[0], ends[1], ends[2], ends[3]);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(sorts); i++)
        things[i] = furnish(home, random, &sorts[i], tables);
    for (int i = 0; i < 2; i++) {
        people[i] = furnish(home, random, &(Sort){ "Person", NULL, 1 }, tables);
        for (int left = g_rand_int_range(random, 0, 4); left > 0; left--) {
            const int sort = g_rand_int_range(random, 1, G_N_ELEMENTS(sorts));
            home_suggest(home, people[i], sorts[sort].interaction, things[sort]);
        }
    }
    home_run(home, 4 * g_rand_int_range(random, 0, 12));

    bw_interactions *module = home->module;
    const bw_actor *actor = bw_find_actor(module, people[0]);
    const int sort = g_rand_int_range(random, 1, G_N_ELEMENTS(sorts));
    const bw_thing *target = bw_find_thing(module, things[sort]);
    const uint32_t active = bw_load_active_set(module, actor);
    bw_plan plan;

    bw_load_offer(module, BW_NEWCOMER, actor,
                  bw_tuning_offer(bw_thing_tuning(target), sorts[sort].interaction), target, NULL);
    bw_fit(module, actor, bw_keep_fitting(module, actor, BW_PART(BW_NEWCOMER), active));

    const bw_reason reason =
        bw_make_plan(module, actor, &module->work.whole, &module->work.geometry, false, &plan);
    const double least = plain_dijkstra(module, &visited);
    if (reason ? least >= 0 : fabs(plan.cost - least) > least * 1e-4 + 1e-6)
        g_test_fail_printf("Room %u, %s: %s at %g, but Dijkstra finds %g", seed,
                           sorts[sort].interaction, bw_reason_name(reason), reason ? -1 : plan.cost,
                           least);
    *found += !reason;
    *steps += plan.count;
}

static void
test_costs_equal_dijkstras(void)
{
    bw_program *program = home_load("");
    guint found = 0, steps = 0, rooms = 0;

    for (; found < (g_test_thorough() ? 20000 : 1000) && rooms < 40000 && !g_test_failed(); rooms++)
        compare_in_room(program, rooms, &found, &steps);
    g_test_message("%u rooms, %u with a plan, of %u steps in all", rooms, found, steps);
    if (!g_test_failed())
        g_assert_cmpuint(steps, >, 2 * found);
    bw_program_release(program);
}

static void
test_a_meal_is_brought_to_a_table(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
    const bw_entity_id cup = home_lay(home, "Cup", NULL, 0.5F, 0);
    const bw_entity_id plate = home_lay(home, "Plate", NULL, 3, 0);

    home_add(home, "Table", "Counter", 3, 0, 0);
    home_add(home, "Chair", "Stool", 3, 3, 0);
    home_add(home, "Table", NULL, 9, 0, 0);
    home_add(home, "Chair", NULL, 9, 1, 90);
    home_suggest(home, ada, "Drink", cup);
    home_run_until(home, "Ada starts");
    g_string_truncate(home->log, 0);
    assert_ok(bw_interactions_cancel(home->module, ada, (bw_activity_id){ 0 }));
    home_order(home, ada, "Eat", plate);
    home_run_until(home, "Ada starts");
    assert_story(home,
                 "Ada stops \"Drink\" (Cup): it is cancelled\nAda walks\nAda puts Cup on Counter\n"
                 "Ada picks up Plate\nAda walks to Chair\nAda changes to sit at Chair\n"
                 "Ada puts Plate on Table\nAda starts \"Eat\" (Plate)\n");
    g_assert_cmpuint(home_reservations(home, plate, BW_RESERVED_CARRYABLE), ==, 1);
}

static void
test_a_full_table_takes_no_more(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
    const bw_entity_id bed = home_add(home, "Bed", NULL, 0, 3, 0);
    const bw_entity_id spare = home_add(home, "Table", "Spare", 6, 0, 0);

    home_add(home, "Table", "Full", 2, 0, 0);
    for (int i = 0; i < 4; i++)
        home_lay(home, "Book", NULL, i & 1 ? 2.15F : 1.85F, i & 2 ? 0.15F : -0.15F);
    home_suggest(home, ada, "Drink", home_lay(home, "Cup", NULL, 0.5F, 0));
    home_run_until(home, "Ada starts");
    home_order(home, ada, "Sleep", bed);
    home_run(home, 0.5);
    g_assert_cmpuint(home_reservations(home, spare, BW_RESERVED_SURFACE), ==, 1);
    home_run_until(home, "Ada starts \"Sleep\"");
    bw_assert_contains(home->log->str, "Ada puts Cup on Spare\nAda walks to Bed\n"
                                       "Ada changes to sit at Bed\nAda changes to lie at Bed\n");
    g_assert_cmpuint(home_reservations(home, spare, BW_RESERVED_SURFACE), ==, 0);
}

static void
enclose(Home *home, float x, float y)
{
    home_wall(home, x - 1.1F, y - 1, x + 1.1F, y - 1);
    home_wall(home, x - 1.1F, y + 1, x + 1.1F, y + 1);
    home_wall(home, x - 1, y - 1.1F, x - 1, y + 1.1F);
    home_wall(home, x + 1, y - 1.1F, x + 1, y + 1.1F);
}

static void
test_any_cup_will_do(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
    const bw_entity_id sink = home_add(home, "Sink", NULL, 0, 5, 270);

    g_assert_cmpstr(home_explain(home, ada, "Rinse", sink).text, ==,
                    "Ada cannot start \"Rinse\" (Sink): there is nothing to do it with");
    enclose(home, 3, 0);

    const bw_entity_id locked = home_lay(home, "Cup", "Locked", 3, 0);
    assert_result(home_explain(home, ada, "Rinse", sink).reason, BW_REASON_UNREACHABLE);
    assert_result(home_explain(home, ada, "Drink", locked).reason, BW_REASON_UNREACHABLE);

    const bw_entity_id far = home_lay(home, "Cup", "Far", -9, 0);
    home_order(home, ada, "Rinse", sink);
    home_run_until(home, "Ada starts");
    assert_same(home_actor(home, ada).right, far);
    g_assert_cmpstr(home_actor(home, ada).slot, ==, "front");
    g_assert_cmpfloat(home_pose(home, ada).heading, ==, 450);

    /* With nothing left to do, she steps aside. */
    home_run(home, 40);
    g_assert_cmpuint(count_all_reservations(home->module), ==, 0);
}

static void
test_a_thing_changes_hands(void)
{
    g_autoptr(Home) home = home_new("<type name='Rope'><interaction name='Pull' seconds='9'>"
                                    "<constraint right='free'/></interaction></type>");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
    const bw_entity_id cup = home_lay(home, "Cup", NULL, 0.5F, 0);

    home_order(home, ada, "Drink", cup);
    home_order(home, ada, "Pull", home_add(home, "Rope", NULL, 1, 1, 0));
    home_run(home, 3);
    assert_story(home, "Ada picks up Cup\nAda starts \"Drink\" (Cup)\n"
                       "Ada takes Cup in the other hand\nAda starts \"Pull\" (Rope)\n");
    assert_same(home_actor(home, ada).left, cup);
}

static void
test_standers_keep_apart(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id tv = home_add(home, "TV", NULL, 0, 0, 0);
    bw_entity_id people[6];

    for (int i = 0; i < 6; i++) {
        people[i] = home_add(home, "Person", NULL, 15 + (float)i, 0, 0);
        home_order(home, people[i], "Watch", tv);
    }
    home_run(home, 20);
    for (int i = 0; i < 6; i++) {
        assert_activities(home, people[i], "Watch");
        for (int k = 0; k < i; k++)
            g_assert_cmpfloat(floor_distance(home_pose(home, people[i]).position,
                                             home_pose(home, people[k]).position),
                              >=, 0.55);
    }
}

static void
test_no_way_is_known_yet(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
    const bw_entity_id chair = home_add(home, "Chair", NULL, 5, 0, 0);

    home->outage = BW_PATH_PENDING;
    home_order(home, ada, "Sit", chair);
    home_run(home, 5);
    assert_activities(home, ada, "Sit:queued");
    bw_assert_contains(home_explain(home, ada, "Sit", chair).text, "the way is not known yet");
    home->outage = BW_PATH_FOUND;
    home_run_until(home, "Ada starts");
}

static void
test_a_walk_gets_nowhere(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);

    home->lame = TRUE;
    home_order(home, ada, "Sit", home_add(home, "Chair", NULL, 1, 0, 0));
    home_run_until(home, "Ada gives up \"Sit\" (Chair): no way leads there");
    g_assert_cmpuint(count_all_reservations(home->module), ==, 0);
}

static void
test_another_storey(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 3, 0, 180);
    bw_entity_id tv;

    assert_ok(home_try_add(home, "TV", NULL, NULL, (bw_pose){ { 0, 0, 3 }, 0 }, &tv));
    home_add(home, "Chair", "Downstairs", 4, 0, 180);
    home_order(home, ada, "Watch", tv);
    home_run_until(home, "Ada starts");
    g_assert_cmpstr(home_actor(home, ada).posture, ==, "stand");
    g_assert_cmpfloat(home_pose(home, ada).position.z, ==, 3);
}

void
add_plan_tests(void)
{
    g_test_add_func("/case/7/cups-add-no-node", test_cups_add_no_node);
    g_test_add_func("/case/7/costs-equal-dijkstras", test_costs_equal_dijkstras);
    g_test_add_func("/plan/a-meal-is-brought-to-a-table", test_a_meal_is_brought_to_a_table);
    g_test_add_func("/plan/a-full-table-takes-no-more", test_a_full_table_takes_no_more);
    g_test_add_func("/plan/any-cup-will-do", test_any_cup_will_do);
    g_test_add_func("/plan/a-thing-changes-hands", test_a_thing_changes_hands);
    g_test_add_func("/plan/standers-keep-apart", test_standers_keep_apart);
    g_test_add_func("/plan/no-way-is-known-yet", test_no_way_is_known_yet);
    g_test_add_func("/plan/a-walk-gets-nowhere", test_a_walk_gets_nowhere);
    g_test_add_func("/plan/another-storey", test_another_storey);
}
