/* Whole days in which things are deleted, replaced, moved and ordered at random, audited after
   every update. */
#include "audit.h"
#include "support/support.h"

#include <brickwork/save.h>
#include <core/memory.h>
#include <emit/compile.h>
#include <interaction/state.h>
#include <run/level.h>

#define HOUR 3600.0
#define DAY (24 * HOUR)
#define SEEDS 20
/* The sanitizers take five times as long, and find in a few days what they would in more. */
#ifdef BW_ADDRESS_SANITIZER
#define QUICK_SEEDS 5
#else
#define QUICK_SEEDS SEEDS
#endif

static gboolean
happens(GRand *random, double dt, double every)
{
    return g_rand_double(random) < dt / every;
}

/* What someone is using or is on the way to is the likeliest to go. */
static bw_entity_id
draw_victim(const bw_interactions *module, GRand *random)
{
    bw_reservation_info info = { .size = sizeof info };
    bw_entity_id victim = NOBODY;

    for (int i = 0; i < 3 && !bw_interactions_get_reservation(module, victim, 0, &info); i++)
        victim = draw_entity(module, random, FALSE);
    return victim;
}

static const char *
type_of(const bw_interactions *module, bw_entity_id entity)
{
    return bw_find_thing(module, entity)->subject.kind->symbol.key.name;
}

/* ---- In a game with its own space ---- */

static void
add_anywhere(Home *home, GRand *random, const char *type)
{
    const float x = (float)g_rand_double_range(random, 0, 14),
                y = (float)g_rand_double_range(random, 0, 10);
    const bw_entity_id added =
        home_add(home, type, NULL, x, y, (float)g_rand_double_range(random, 0, 360));

    bw_interactions_set_autonomy(home->module, added, true);
}

static void
furnish(Home *home, GRand *random)
{
    static const char *const loose[] = { "Person", "Person", "Person", "Person", "Bed",  "Bed",
                                         "Bed",    "Cup",    "Cup",    "Cup",    "Book", "Plate",
                                         "Plate",  "Sink",   "Plant",  "Chair" };

    home_wall(home, 7, -1, 7, 4);
    home_wall(home, 2, 6.5F, 10, 6.5F);
    home_add(home, "TV", NULL, 0.5F, 3, 0);
    home_add(home, "Sofa", NULL, 5, 3, 180);
    home_add(home, "Table", NULL, 3.8F, 3.4F, 0);
    home_add(home, "Table", NULL, 11, 2, 0);
    home_add(home, "Chair", NULL, 11, 3, 90);
    home_add(home, "Chair", NULL, 12, 2, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(loose); i++)
        add_anywhere(home, random, loose[i]);
}

static void
upset(Home *home, GRand *random, GPtrArray *missing)
{
    const double dt = home->dt;

    if (happens(random, dt, 900)) {
        const bw_entity_id victim = draw_victim(home->module, random);

        g_ptr_array_add(missing, (gpointer)type_of(home->module, victim));
        assert_ok(bw_entity_destroy(home->world, victim));
    }
    if (missing->len > 0 && happens(random, dt, 300))
        add_anywhere(home, random, g_ptr_array_steal_index(missing, 0));
    if (happens(random, dt, 1800)) {
        const float x = (float)g_rand_double_range(random, 0, 14);
        home_move(home, draw_victim(home->module, random), x, x * 0.7F, x * 100);
    }
    if (happens(random, dt, 400))
        meddle(home->module, random);
}

static void
spend_a_day(bw_program *program, guint seed, double dt, guint *reasons)
{
    g_autoptr(Home) home = home_empty(seed, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) missing = g_ptr_array_new();

    g_assert_true(home_start(home, program));
    home->dt = dt;
    furnish(home, random);

    Audit audit = { home->world, home->module, seed, .longest_step = 120 + 25 * dt,
                    .longest_rest = 4.5 * HOUR };
    audit_begin(&audit);
    while (audit.now < DAY) {
        upset(home, random, missing);
        home_walk(home);
        assert_ok(bw_interactions_update(home->module, dt));
        audit_update(&audit, dt);
        assert_ok(bw_world_update(home->world, dt));
    }
    audit_wind_down(&audit);
    home_run(home, 60 + 20 * dt);
    g_assert_cmpuint(audit.started, >, 200);
    g_assert_cmpuint(audit.most_active, >=, 3);
    for (gsize i = 0; i < G_N_ELEMENTS(audit.reasons); i++)
        reasons[i] += audit.reasons[i];
    audit_end(&audit);
}

static void
test_days_at_home(void)
{
    static const bw_reason expected[] = { BW_REASON_FINISHED,  BW_REASON_CANCELLED,
                                          BW_REASON_DISPLACED, BW_REASON_GONE,
                                          BW_REASON_RESERVED,  BW_REASON_INCOMPATIBLE,
                                          BW_REASON_NO_PLACE,  BW_REASON_DECLINED,
                                          BW_REASON_ALONE };
    guint reasons[BW_REASON_NOT_OFFERED + 1] = { 0 };
    bw_program *program = home_load("");

    for (guint seed = 0; seed < (g_test_thorough() ? 2 * SEEDS : QUICK_SEEDS); seed++)
        spend_a_day(program, seed, g_test_thorough() ? 1 : 10, reasons);
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpuint(reasons[expected[i]], >, 0);
    bw_program_release(program);
}

static GBytes *
save_home(const Home *home)
{
    const void *bytes;
    size_t size;

    assert_ok(bw_world_save(home->world, NULL, &bytes, &size));
    return g_bytes_new(bytes, size);
}

/* Before each update, another world takes this one's save, and the game's own bodies. */
static void
test_saved_hours(void)
{
    bw_program *program = home_load("");

    for (guint seed = 0; seed < (g_test_thorough() ? 2 * SEEDS : 1); seed++) {
        g_autoptr(Home) home = home_empty(seed, 0), other = home_empty(seed + 1, 0);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GPtrArray) missing = g_ptr_array_new();

        g_assert_true(home_start(home, program) && home_start(other, program));
        home->dt = other->dt = 5;
        furnish(home, random);
        furnish(other, random);
        for (int update = 0; update < 2 * HOUR / 5; update++) {
            upset(home, random, missing);

            g_autoptr(GBytes) before = save_home(home);
            g_array_append_vals(g_array_set_size(other->bodies, 0), home->bodies->data,
                                home->bodies->len);
            assert_ok(bw_world_load(other->world, g_bytes_get_data(before, NULL),
                                    g_bytes_get_size(before), NULL));
            g_string_truncate(home->log, 0);
            g_string_truncate(other->log, 0);
            assert_ok(home_try_update(home));
            assert_ok(home_try_update(other));
            g_assert_cmpstr(other->log->str, ==, home->log->str);

            g_autoptr(GBytes) after = save_home(home), reached = save_home(other);
            g_assert_true(g_bytes_equal(after, reached));
        }
    }
    bw_program_release(program);
}

/* ---- In the household sample, with the scene's rays, navigation and walking ---- */

typedef struct {
    bw_entity_type_id type;
    bw_pose pose;
} Missing;

static void
fail_on_fault(void *user G_GNUC_UNUSED, const bw_fault *fault)
{
    g_error("%s:%u: %s", fault->node->file, fault->node->line, fault->message);
}

static void
delete_one(bw_scene *scene, bw_interactions *module, GRand *random, GArray *missing)
{
    const bw_entity_id victim = draw_victim(module, random);
    const bw_thing *thing = bw_find_thing(module, victim);
    Missing gone = { bw_scene_find_type(scene, type_of(module, victim)), thing->subject.pose };

    if (thing->actor || thing->holder.generation)
        gone.pose = (bw_pose){ { 7, 4.6F, 0 }, 0 };
    if (!g_str_equal(type_of(module, victim), "Meal"))
        g_array_append_val(missing, gone);
    assert_ok(bw_entity_destroy(bw_scene_world(scene), victim));
}

static void
live_in_household(bw_program *program, guint seed, double seconds, double dt)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(Missing));
    bw_world_def def = BW_WORLD_DEF_DEFAULT;
    bw_entity_id spawned;
    bw_world *world;

    def.seed = seed;
    def.on_fault = fail_on_fault;
    assert_ok(bw_world_create(&def, &world));

    g_autoptr(BwLevel) level = bw_level_new(world);
    bw_scene *scene = bw_level_scene(level);
    Audit audit = { world, bw_level_interactions(level), seed, .longest_step = 120,
                    .longest_rest = HOUR / 4 };
    assert_ok(bw_scene_add(scene, program));
    g_assert_true(bw_level_switch(level, NULL, TRUE));
    audit_begin(&audit);
    while (audit.now < seconds) {
        if (happens(random, dt, 300))
            delete_one(scene, audit.module, random, missing);
        if (missing->len > 0 && happens(random, dt, 100)) {
            const Missing *first = &g_array_index(missing, Missing, 0);

            assert_ok(bw_scene_spawn(
                scene, &(bw_spawn_def)BW_SPAWN_DEF(.type = first->type, .pose = first->pose),
                &spawned));
            g_array_remove_index(missing, 0);
        }
        if (happens(random, dt, 60))
            meddle(audit.module, random);
        g_assert_true(bw_level_update(level, dt));
        audit_update(&audit, dt);
    }
    for (int i = 0; i < 120 / dt; i++) {
        audit_wind_down(&audit);
        g_assert_true(bw_level_update(level, dt));
    }
    g_assert_cmpuint(audit.started, >, (guint)(seconds / 20));
    audit_end(&audit);
    bw_world_destroy(world);
}

static void
test_days_in_the_household(void)
{
    g_autofree char *path = bw_test_source_path("samples/household/household.brick.xml");
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) unit = bw_unit_load(path, diagnostics);
    g_autoptr(GBytes) bytes = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);
    bw_program *program;

    assert_ok(bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                              &program, NULL));
    for (guint seed = 0; seed < (g_test_thorough() ? SEEDS : 1); seed++)
        live_in_household(program, seed, g_test_thorough() ? DAY : HOUR, 1);
    bw_program_release(program);
}

void
add_soak_tests(void)
{
    g_test_add_func("/soak/days-at-home", test_days_at_home);
    g_test_add_func("/soak/saved-hours", test_saved_hours);
#ifdef BW_HAVE_NAVIGATION
    g_test_add_func("/soak/days-in-the-household", test_days_in_the_household);
#else
    (void)test_days_in_the_household;
#endif
}
