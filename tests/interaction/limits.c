/* Misuse, callbacks that call back, damaged tuning, and memory that runs out. */
#include "audit.h"
#include "support/support.h"

#include <brickwork/module.h>
#include <interaction/state.h>

/* Any step may fail. Returns whether none did. */
static gboolean
play(Home *home, int updates)
{
    static const char *const types[] = { "Person", "Person", "Table", "Cup",  "Plate", "Chair",
                                         "TV",     "Book",   "Bed",   "Sink", "Plant", "Sofa" };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    gboolean well = TRUE;

    home->dt = 2;
    home_wall(home, 3, 2, 3, 5);
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        const bw_pose pose = { { (float)(i * 5 % 7), (float)(i * 3 % 5), 0 }, (float)i * 50 };
        bw_entity_id added;

        well &= home_try_add(home, types[i], NULL, NULL, pose, &added) == BW_OK;
        bw_interactions_set_autonomy(home->module, added, true);
        bw_interactions_set_need(home->module, added, "company", 0);
    }
    for (int i = 0; i < updates; i++) {
        if (i % 4 == 0)
            meddle(home->module, random);
        well &= home_try_update(home) == BW_OK;
    }
    return well;
}

static void
test_memory_runs_out(void)
{
    bw_program *program = home_load("");
    gboolean reached = TRUE;
    guint noticed = 0;

    for (guint fail_at = 1; reached; fail_at++) {
        g_autoptr(Home) home = home_empty(0, fail_at);

        noticed += !home_start(home, program) || !play(home, 40);
        reached = home->heap.allocations >= home->heap.fail_at;
    }
    g_assert_cmpuint(noticed, >, 100);
    bw_program_release(program);
}

static void
test_a_steady_update_allocates_nothing(void)
{
    g_autoptr(Home) home = home_new("");

    g_assert_true(play(home, 1500));

    const guint before = home->heap.allocations;
    g_string_truncate(home->log, 0);
    home_run(home, 6000);
    bw_assert_contains(home->log->str, "picks up");
    g_assert_cmpuint(home->heap.allocations, ==, before);
}

static void
test_a_seed_repeats(void)
{
    bw_program *program = home_load("");
    g_autoptr(GPtrArray) stories = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < 3; i++) {
        g_autoptr(Home) home = home_empty(i / 2, 0);

        g_assert_true(home_start(home, program) && play(home, 200));
        home_run(home, 8000);
        g_ptr_array_add(stories, g_strdup(home->log->str));
    }
    g_assert_true(g_str_equal(stories->pdata[0], stories->pdata[1]));
    g_assert_false(g_str_equal(stories->pdata[0], stories->pdata[2]));
    bw_program_release(program);
}

/* The file's checksum would stop most damage, so it is done to a copy of the section. */
static void
test_damaged_tuning(void)
{
    bw_program *program = home_load("");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t size;
    const uint8_t *section = bw_program_section(program, BW_INTERACTION_SECTION, &size);
    guint refused = 0, rounds = g_test_thorough() ? 30000 : 400;

    for (guint round = 0; round < rounds; round++) {
        g_autoptr(Home) home = home_empty(0, 0);
        g_autofree uint8_t *copy = g_memdup2(section, size);
        bw_error error;

        for (int left = g_rand_int_range(random, 1, 4); left > 0; left--)
            copy[g_rand_int_range(random, 0, (int)size)] =
                (uint8_t)g_rand_int_range(random, 0, round % 2 ? 256 : 5);
        g_assert_true(home_start(home, program));

        const bw_result result =
            bw_repertoire_read(&home->module->repertoire, copy, round % 16 ? size : round % size,
                               false, home->world, &error);
        if (result == BW_OK) {
            home->module->retuned = true;
            bw_retune_things(home->module);
            play(home, 30);
        } else {
            assert_result(result, BW_ERROR_FORMAT);
            refused++;
        }
    }
    g_assert_cmpuint(refused, >, rounds / 10);
    g_assert_cmpuint(refused, <, rounds - rounds / 10);
    bw_program_release(program);
}

typedef struct {
    Home *home;
    GRand *random;
    bw_program *programs[2];
    guint depth, queued, ended;
} Mischief;

static void
make_mischief(void *user, const bw_happening *happening)
{
    Mischief *m = user;
    bw_interactions *module = m->home->module;
    bw_explanation why = { .size = sizeof why };
    const int drawn = g_rand_int_range(m->random, 0, 60);

    m->queued += happening->kind == BW_HAPPENING_QUEUED;
    m->ended += happening->kind == BW_HAPPENING_ENDED;
    if (m->depth > 1)
        return;
    m->depth++;
    bw_interactions_explain(module, happening->actor, happening->interaction, happening->target,
                            BW_PRIORITY_HIGH, &why);
    if (drawn < 3) {
        const bw_entity_id victim = drawn == 0   ? happening->actor
                                    : drawn == 1 ? happening->target
                                                 : happening->object;
        const bw_thing *thing = bw_find_thing(module, victim);

        if (thing) {
            const char *type = thing->subject.kind->symbol.key.name;
            const bw_pose pose = thing->subject.pose;

            assert_ok(bw_entity_destroy(m->home->world, victim));
            home_add(m->home, type, NULL, pose.position.x, pose.position.y, pose.heading);
        }
    } else if (drawn < 6) {
        bw_interactions_cancel(module, happening->actor, happening->activity);
    } else if (drawn < 16) {
        meddle(module, m->random);
    } else if (drawn == 16 && g_rand_int_range(m->random, 0, 8) == 0) {
        bw_program *old = m->programs[0];

        m->programs[0] = m->programs[1];
        m->programs[1] = old;
        assert_ok(bw_world_replace(m->home->world, old, m->programs[0]));
    }
    m->depth--;
}

static void
test_a_listener_makes_mischief(void)
{
    static const char *const variants[] = {
        "<type name='Lamp'><interaction name='Stare' seconds='9' exit='Stretch'/></type>"
        "<type name='Cat' extends='Person'/>",
        "<type name='Lamp'><slot name='top' posture='sit'/><interaction name='Perch' seconds='9'>"
        "<constraint slot='top'/></interaction></type>"
        "<type name='Cat' extends='Person'><actor speed='2'/></type>",
    };
    bw_program *programs[] = { home_load(variants[0]), home_load(variants[1]) };

    for (guint seed = 0; seed < (g_test_thorough() ? 600 : 12); seed++) {
        g_autoptr(Home) home = home_empty(seed, 0);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Mischief m = { .home = home, .random = random, .programs = { programs[0], programs[1] } };

        g_assert_true(home_start(home, programs[0]));
        home_add(home, "Lamp", NULL, 8, 1, 0);
        home_add(home, "Cat", NULL, 8, 3, 0);
        bw_interactions_listen(home->module, make_mischief, &m);
        g_assert_true(play(home, 300));

        m.depth = 2;
        audit_wind_down(&(Audit){ .module = home->module });
        home_run(home, 100);
        g_assert_cmpuint(count_all_reservations(home->module), ==, 0);
        g_assert_cmpuint(m.queued, ==, m.ended);
    }
    bw_program_release(programs[0]);
    bw_program_release(programs[1]);
}

static void
test_misuse(void)
{
    g_autoptr(Home) home =
        home_new("<action name='Unbound'/><tree name='Body'><Unbound/></tree>"
                 "<type name='Trap'><interaction name='Spring' body='Body'/></type>");
    bw_interactions *module = home->module;
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0),
                       tv = home_add(home, "TV", NULL, 0, 0, 0);
    bw_actor_info older = { .size = offsetof(bw_actor_info, seat), .seat = tv };
    bw_region_corner corners[2];

    assert_result(bw_interactions_add(module, ada, "Person", NULL), BW_ERROR_ARGUMENT);
    assert_result(bw_interactions_add(module, ada, "_Mesh", NULL), BW_ERROR_NOT_FOUND);
    assert_result(bw_interactions_add(module, NOBODY, "Cup", NULL), BW_ERROR_STALE);
    assert_result(bw_interactions_push(module, tv, "Chat", ada, BW_PRIORITY_HIGH, NULL),
                  BW_ERROR_STALE);
    assert_result(bw_interactions_push(module, ada, NULL, tv, BW_PRIORITY_HIGH, NULL),
                  BW_ERROR_NOT_FOUND);
    assert_result(bw_interactions_push(module, ada, "Watch", tv, BW_PRIORITY_IDLE, NULL),
                  BW_ERROR_ARGUMENT);
    assert_result(bw_interactions_set_need(module, ada, "fame", 1), BW_ERROR_NOT_FOUND);
    assert_result(bw_interactions_set_need(module, ada, "fun", NAN), BW_ERROR_ARGUMENT);
    assert_result(bw_interactions_set_space(module, &home->space, NULL), BW_ERROR_ARGUMENT);
    assert_result(bw_interactions_update(module, NAN), BW_ERROR_ARGUMENT);
    assert_result(bw_interactions_attach(module, NULL), BW_ERROR_ARGUMENT);

    g_assert_true(bw_interactions_get_actor(module, ada, &older));
    g_assert_cmpstr(older.posture, ==, "stand");
    assert_same(older.seat, tv);
    g_assert_cmpuint(bw_interactions_get_region(module, tv, "Watch", corners, 2), >, 2);
    g_assert_cmpuint(bw_interactions_get_region(module, ada, NULL, NULL, 0), ==, 0);

    home_order(home, ada, "Spring", home_add(home, "Trap", NULL, 0, 0, 0));
    assert_result(home_try_update(home), BW_ERROR_UNBOUND);
    bw_assert_contains(bw_interactions_error(module), "\"Unbound\", which is not bound");
    bw_assert_contains(home->log->str, "its body has failed");
    home_run(home, 1);
}

void
add_bound_tests(void)
{
    g_test_add_func("/limits/memory-runs-out", test_memory_runs_out);
    g_test_add_func("/limits/a-steady-update-allocates-nothing",
                    test_a_steady_update_allocates_nothing);
    g_test_add_func("/limits/a-seed-repeats", test_a_seed_repeats);
    g_test_add_func("/limits/damaged-tuning", test_damaged_tuning);
    g_test_add_func("/limits/a-listener-makes-mischief", test_a_listener_makes_mischief);
    g_test_add_func("/limits/misuse", test_misuse);
}
