/* Saves of a game with no scene, which keeps its own places and walls. */
#include "stage.h"

#include <brickwork/save.h>

#define GUARDS 12
#define HZ GINT_TO_POINTER(10)

static const char fighter[] = "<tree name='Fighter'><Sequence><Engage/><If test='duty != "
                              "off'><Walk to='{duty_spot}'/></If></Sequence></tree>"
                              "<sound name='Knock' radius='15'/>";

static GBytes *
save(const Stage *stage)
{
    const void *bytes;
    size_t size;

    assert_ok(bw_world_save(stage->world, NULL, &bytes, &size));
    return g_bytes_new(bytes, size);
}

static void
resume(Stage *stage, const Stage *from)
{
    g_autoptr(GBytes) saved = save(from);

    g_array_append_vals(g_array_set_size(stage->poses, 0), from->poses->data, from->poses->len);
    g_array_append_vals(g_array_set_size(stage->walls, 0), from->walls->data, from->walls->len);
    assert_ok(
        bw_world_load(stage->world, g_bytes_get_data(saved, NULL), g_bytes_get_size(saved), NULL));
}

static float
draw(GRand *random)
{
    return (float)g_rand_double_range(random, -8, 8);
}

/* The budget is short, so that it matters whose turn it is. */
static void
test_every_update(void)
{
    g_autoptr(Stage) stage = stage_new(HZ, fighter), other = stage_new(HZ, fighter);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    const bw_entity_id room = stage_area(stage, 9, -4, 15, 4, 2),
                       thief = stage_target(stage, "standing", 10, 0);
    bw_entity_id guards[GUARDS];
    guint duties = 0, starved = 0;

    stage_choke(stage, 9, 0, room, NOBODY);
    stage_choke(stage, 12, 4, room, NOBODY);
    stage_wall(stage, 5, 2, 6, 3);
    for (int i = 0; i < GUARDS; i++)
        guards[i] = stage_guard(stage, "Case", "Fighter", 0, draw(random));
    assert_ok(bw_perception_set_ray_budget(stage->perception, 24));
    assert_ok(bw_perception_set_ray_budget(other->perception, 24));
    for (int update = 0; update < 400; update++) {
        bw_entity_id *guard = &guards[g_rand_int_range(random, 0, GUARDS)];

        if (update % 10 == 0) {
            assert_ok(update % 20 ? bw_entity_destroy(stage->world, *guard)
                                  : bw_perception_set_body(stage->perception, *guard));
            *guard = stage_guard(stage, "Case", "Fighter", 0, draw(random));
        }
        if (update % 33 == 0)
            stage_sound(stage, "Knock", 10, draw(random));
        stage_pose(stage, thief)->position.z = update > 300 ? 2 : 0;
        resume(other, stage);
        stage_tick(stage);
        stage_tick(other);

        g_autoptr(GBytes) after = save(stage), reached = save(other);
        const bw_perception_stats stats = bw_perception_get_stats(other->perception);
        g_assert_true(g_bytes_equal(after, reached));
        g_assert_cmpmem(other->poses->data, other->poses->len * sizeof(bw_pose), stage->poses->data,
                        stage->poses->len * sizeof(bw_pose));
        duties |= 1U << stage_info(other, *guard).duty;
        starved += stats.refreshed < stats.pairs;
    }
    g_assert_cmpuint(duties, ==, (2U << BW_DUTY_RESERVE) - 1);
    g_assert_cmpuint(starved, >, 50);
}

/* Nothing names a successor, so they take part no more, and the trees hear of that. */
static void
test_tuning_gone(void)
{
    static const char tree[] = "<tree name='Watch'><WaitUntil test='threat == self'/></tree>";
    g_autofree char *old = g_strconcat(
        tree, "<senses name='Old' extends='Case'/><stance name='odd' bones='1' needs='1'/>", NULL);
    g_autoptr(Stage) stage = stage_new(HZ, old), patched = stage_new(HZ, tree);
    const bw_entity_id lost = stage_guard(stage, "Old", "Watch", 0, 0),
                       kept = stage_guard(stage, "Case", "Watch", 0, 1);
    const bw_entity_id thief = stage_target(stage, "odd", 3, 0);

    stage_run(stage, 5);
    assert_same(stage_get(stage, lost, "threat", "entity").entity, thief);
    resume(patched, stage);
    assert_same(bw_perception_next(patched->perception, BW_PART_GUARD, NOBODY), kept);
    assert_same(bw_perception_next(patched->perception, BW_PART_TARGET, NOBODY), NOBODY);
    assert_same(stage_get(patched, lost, "threat", "entity").entity, NOBODY);
    stage_tick(patched);
    assert_same(stage_get(patched, kept, "threat", "entity").entity, NOBODY);
}

void
add_save_tests_without_scene(void)
{
    g_test_add_func("/saves/every-update", test_every_update);
    g_test_add_func("/saves/tuning-gone", test_tuning_gone);
}
