/* The fast paths against the plain ones, and all that can go wrong. */
#include "perception/module.h"
#include "stage.h"

#include <string.h>

static const char everything[] =
    "<senses name='All' extends='Default' barks='Table' allies='4'>"
    "  <coffin name='aside' direction='70' widths='-3 0, 2 2, 5 0.5, 9 3' time='3 1' above='1'/>"
    "  <cone name='ring' angle='180' range='7 8' time='0 9' below='0.5'/>"
    "  <stance name='cover' needs='1'/><partners together='0.2' silence='0.1'/>"
    "</senses>"
    "<barks name='Table'><bark event='E'><tier><line text='a'/></tier></bark></barks>"
    "<conversation name='C' speakers='1'><line text='b'/><pause text='c'/></conversation>"
    "<change name='Ajar'/><role name='r'/>"
    "<tree name='Busy'><Sequence><ForceSuccess><StartTalk conversation='C'/></ForceSuccess>"
    "  <TakeRole role='r'/><Engage/><Bark event='E'/><MakeSound sound='Running'/>"
    "  <Log text='{lead_name} {role}'/>"
    "</Sequence></tree>"
    "<tree name='A' on='Heard'><Log text='{name}'/></tree>";

static float
anywhere(GRand *random, double most)
{
    /* Whole and half metres lie exactly on the edges of shapes. */
    return g_rand_boolean(random) ? (float)g_rand_double_range(random, -most, most)
                                  : (float)g_rand_int_range(random, -20, 21) / 2;
}

static void
test_same_bits(void)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), everything);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const bw_senses *senses =
        &bw_tuning_find(&stage->perception->tuning, BW_TUNING_SENSES, "All")->data->senses;
    guint winners = 0;

    for (int round = 0; round < 100000; round++) {
        const double turn = round % 2 ? g_rand_double_range(random, 0, 7) : 0;
        const bw_viewpoint view = { { anywhere(random, 3), 0, 0 },
                                    (float)cos(turn),
                                    (float)sin(turn) };
        float x[BW_LANES], y[BW_LANES], z[BW_LANES];
        bw_shape_times fast, plain;

        for (int lane = 0; lane < BW_LANES; lane++) {
            x[lane] = round % 97 ? anywhere(random, 32) : 3e38F;
            y[lane] = anywhere(random, 8);
            z[lane] = anywhere(random, 1) / 4;
        }

        const unsigned found = bw_shapes_test(senses, &view, x, y, z, &fast);
        g_assert_cmpuint(found, ==, bw_shapes_test_plainly(senses, &view, x, y, z, &plain));
        for (int lane = 0; lane < BW_LANES; lane++) {
            if (!(found >> lane & 1))
                continue;
            g_assert_cmpmem(&fast.seconds[lane], sizeof(float), &plain.seconds[lane],
                            sizeof(float));
            g_assert_cmpuint(fast.shapes[lane], ==, plain.shapes[lane]);
            winners |= 1U << fast.shapes[lane];
        }
    }
    g_assert_cmpuint(winners, ==, (1U << senses->shape_count) - 1);
}

/* A crowd that wanders, far from the origin and across many cells. */
static char *
story_of_crowd(gboolean plain)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), everything);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    GString *story = g_string_new(NULL);
    bw_entity_id crowd[160];

    stage->perception->plain = plain;
    assert_ok(bw_perception_set_ray_budget(stage->perception, 200));
    for (int i = 0; i < 160; i++) {
        const float x = (float)g_rand_double_range(random, -5400, -4600), y = anywhere(random, 30);

        crowd[i] =
            i % 4 ? stage_guard(stage, "All", NULL, x, y) : stage_target(stage, "cover", x, y);
    }
    for (int tick = 0; tick < 60; tick++) {
        for (int i = 0; i < 160; i++) {
            bw_guard_info info;

            stage_pose(stage, crowd[i])->position.x += anywhere(random, 1) / 8;
            stage_pose(stage, crowd[i])->heading += anywhere(random, 30);
            if (bw_perception_get_guard(stage->perception, crowd[i], &info) && info.meter > 0)
                g_string_append_printf(story, "%d:%a ", i, info.meter);
            if (info.lead.kind)
                g_string_append_printf(story, "%d>%u ", i, info.lead.entity.slot);
        }
        assert_ok(bw_perception_set_body(stage->perception, crowd[tick * 2 + 1]));
        stage_tick(stage);
    }
    return g_string_free(story, FALSE);
}

static void
test_index_changes_nothing(void)
{
    g_autofree char *indexed = story_of_crowd(FALSE);
    g_autofree char *plain = story_of_crowd(TRUE);

    g_assert_cmpuint(strlen(plain), >, 10000);
    g_assert_cmpstr(indexed, ==, plain);
}

/* Where points lie, and what chokes join, among turned rooms that overlap. */
static char *
story_of_rooms(gboolean plain)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), "");
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    GString *story = g_string_new(NULL);
    bw_entity_id chokes[500];

    stage->perception->plain = plain;
    for (int i = 0; i < 100; i++) {
        bw_area_def def = BW_AREA_DEF(.margin = (float)(i % 3), .extent = { 2, 9, 3 });

        def.pose.position.x = anywhere(random, 60);
        def.pose.position.y = anywhere(random, 30);
        def.pose.heading = anywhere(random, 180);
        assert_ok(bw_perception_set_area(stage->perception, stage_entity(stage, NULL, 0, 0), &def));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(chokes); i++) {
        const float x = anywhere(random, 70);

        chokes[i] = stage_choke(stage, x, anywhere(random, 40), NOBODY, NOBODY);
    }
    stage_tick(stage);
    g_assert_cmpint(stage->perception->layout.grid.ready, ==, !plain);
    for (gsize i = 0; i < G_N_ELEMENTS(chokes); i++) {
        bw_choke_info info;

        g_assert_true(bw_perception_get_choke(stage->perception, chokes[i], &info));
        g_string_append_printf(story, "%u-%u:%u ", info.areas[0].slot, info.areas[1].slot,
                               bw_perception_area_at(stage->perception, info.position).slot);
    }
    return g_string_free(story, FALSE);
}

static void
test_area_index(void)
{
    g_autofree char *indexed = story_of_rooms(FALSE);
    g_autofree char *plain = story_of_rooms(TRUE);

    g_assert_cmpstr(indexed, ==, plain);
}

/* Uses every part, and takes whatever results come. Returns whether all were BW_OK. */
static gboolean
exercise(Stage *stage, const bw_entity_id *cast)
{
    bw_perception *perception = stage->perception;
    const bw_guard_def guard = BW_GUARD_DEF(.senses = "All", .team = 1);
    const bw_target_def target = BW_TARGET_DEF(.stance = "running");
    const bw_area_def area = BW_AREA_DEF(.extent = { 3, 3, 3 }, .capacity = 1);
    const bw_choke_def choke = BW_CHOKE_DEF(.position = { 1.5F, 0, 0 }, .reach = 1);
    guint failures = 0;

    for (int i = 0; i < 3; i++)
        failures += bw_perception_set_guard(perception, cast[i], &guard) != BW_OK;
    failures += bw_perception_set_target(perception, cast[3], &target) != BW_OK;
    failures += bw_perception_set_area(perception, cast[4], &area) != BW_OK;
    failures += bw_perception_set_choke(perception, cast[4], &choke) != BW_OK;
    failures += bw_perception_change(perception, cast[4], "Ajar", true, NOBODY) != BW_OK;
    for (int tick = 0; tick < 12; tick++) {
        stage_pose(stage, cast[3])->position.x += 0.4F;
        stage_pose(stage, cast[3])->position.z = tick > 5 ? 2 : 0;
        if (tick == 8)
            failures += bw_perception_set_body(perception, cast[2]) != BW_OK;
        failures += bw_perception_update(perception, 0.1) != BW_OK;
        failures += bw_world_update(stage->world, 0.1) != BW_OK;
    }
    for (int i = 0; i < 3; i++) {
        bw_path outline = { 0 };
        bw_sighting sighting;

        bw_perception_get_sighting(perception, cast[i], 0, &sighting);
        for (uint32_t shape = 0; bw_perception_get_shape(perception, cast[i], shape, &outline);
             shape++)
            g_assert_cmpuint(outline.count, <=, 128);
    }
    for (int i = 0; i < 5; i++) {
        for (bw_part part = BW_PART_GUARD; part <= BW_PART_BODY; part++)
            assert_ok(bw_perception_remove(perception, cast[i], part));
    }
    return failures == 0 && !strchr(stage->log->str, '!');
}

static void
gather_cast(Stage *stage, bw_entity_id *cast)
{
    for (int i = 0; i < 5; i++)
        cast[i] = stage_entity(stage, i < 3 ? "Busy" : NULL, (float)i, 0);
}

static void
test_no_memory(void)
{
    g_autofree char *source = stage_source(everything);
    bw_program *program = load_source(source);
    guint failed_runs = 0;

    for (guint nth = 1;; nth++) {
        g_autoptr(Stage) stage = stage_without_module(GINT_TO_POINTER(20));
        bw_entity_id cast[5];

        assert_ok(bw_world_link(stage->world, program));
        stage->heap.fail_at = stage->heap.allocations + nth;

        const bw_result created = stage_add_module(stage);
        const Heap before = stage->heap;
        /* Spawning is not on trial. */
        if (created == BW_OK) {
            stage->heap.fail_at = 0;
            gather_cast(stage, cast);
            stage->heap.allocations = before.allocations;
            stage->heap.fail_at = before.fail_at;
        }

        const gboolean clean = created == BW_OK && exercise(stage, cast);
        g_assert_true(created == BW_OK || created == BW_ERROR_MEMORY);
        failed_runs += !clean;
        if (stage->heap.allocations < stage->heap.fail_at) {
            g_assert_true(clean);
            break;
        }
    }
    g_assert_cmpuint(failed_runs, >, 50);
    bw_program_release(program);
}

static void
test_damaged_section(void)
{
    g_autofree char *source = stage_source(everything);
    bw_program *program = load_source(source);
    size_t size;
    guint8 *section = (guint8 *)bw_program_section(program, BW_PERCEPTION_SECTION, &size);
    guint refused = 0, accepted = 0;

    for (size_t at = 0; at < 2 * size; at++) {
        g_autoptr(Stage) stage = stage_without_module(GINT_TO_POINTER(20));
        const guint8 flip = at < size ? 0x01 : 0xC2;
        bw_entity_id cast[5];

        section[at % size] ^= flip;
        assert_ok(stage_add_module(stage));
        assert_ok(bw_world_link(stage->world, program));
        section[at % size] ^= flip;
        if (bw_perception_update(stage->perception, 0) == BW_ERROR_FORMAT) {
            g_assert_nonnull(strstr(bw_perception_error(stage->perception), "cannot be read"));
            refused++;
        } else {
            accepted++;
        }
        gather_cast(stage, cast);
        exercise(stage, cast);
    }
    g_assert_cmpuint(refused, >, 100);
    g_assert_cmpuint(accepted, >, 100);
    bw_program_release(program);
}

static void
test_bad_arguments(void)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), "");
    bw_perception *perception = stage->perception;
    const bw_entity_id guard = stage_guard(stage, "Case", NULL, 0, 0);
    const bw_entity_id target = stage_target(stage, "standing", 15, 0);
    const bw_guard_def unknown = BW_GUARD_DEF(.senses = "Nobody");
    const bw_guard_def crowded = BW_GUARD_DEF(.senses = "Case", .team = BW_MAX_TEAMS);
    const bw_area_def inverted = BW_AREA_DEF(.extent = { 1, -1, 1 });

    assert_result(bw_perception_set_guard(perception, guard, &unknown), BW_ERROR_NOT_FOUND);
    g_assert_cmpstr(bw_perception_error(perception), ==, "No <senses> is named \"Nobody\"");
    assert_result(bw_perception_set_guard(perception, guard, &crowded), BW_ERROR_ARGUMENT);
    assert_result(bw_perception_set_guard(perception, guard, NULL), BW_ERROR_ARGUMENT);
    assert_result(bw_perception_set_guard(perception, NOBODY, &unknown), BW_ERROR_STALE);
    assert_result(bw_perception_set_area(perception, guard, &inverted), BW_ERROR_ARGUMENT);
    assert_result(bw_perception_set_on_screen(perception, target, true), BW_ERROR_NOT_FOUND);
    assert_result(bw_perception_set_ray_budget(perception, 15), BW_ERROR_ARGUMENT);
    assert_result(bw_perception_update(perception, NAN), BW_ERROR_ARGUMENT);
    assert_result(bw_perception_sound(perception, "Running", (bw_vec3){ NAN, 0, 0 }, NOBODY),
                  BW_ERROR_ARGUMENT);

    /* A place that is no number is nowhere, and a vast one is only far. */
    stage_run(stage, 1);
    stage_pose(stage, target)->position.x = NAN;
    stage_run(stage, 0.5);
    stage_pose(stage, target)->position.x = -3e38F;
    stage_run(stage, 0.5);
    g_assert_cmpstr(stage_info(stage, guard).senses, ==, "Case");
    assert_near(stage_info(stage, guard).meter, 0.2);
}

void
add_robustness_tests(void)
{
    g_test_add_func("/perception/same-bits", test_same_bits);
    g_test_add_func("/perception/index-changes-nothing", test_index_changes_nothing);
    g_test_add_func("/perception/area-index", test_area_index);
    g_test_add_func("/perception/no-memory", test_no_memory);
    g_test_add_func("/perception/damaged-section", test_damaged_section);
    g_test_add_func("/perception/bad-arguments", test_bad_arguments);
}
