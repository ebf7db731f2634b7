/* Bricks that change under a running game, and under an old save. */
#include "fixture.h"
#include "scene/scene_private.h"

#define TREE(middle)                                                                               \
    "<tree name='Count'><Sequence _id='s'><Log _id='a' text='a{n}'/>" middle                       \
    "<WaitUntil _id='w' test='n == 5'/><Log _id='b' text='b'/><Idle/></Sequence></tree>"

static const char before[] =
    TREE("") "<entity id='guard' type='Actor' tree='Count'/><entity id='crate' type='Thing'/>"
             "<entity id='lamp' type='Thing'><property name='n' value='1'/></entity>";
static const char after[] =
    TREE("<Log _id='new' text='new'/>") "<entity id='barrel' type='Actor' tree='Greet'/><entity "
                                        "id='guard' type='Actor' tree='Count'/>"
                                        "<entity id='lamp' type='Thing'><property name='n' "
                                        "value='2'/><property name='label' value='lit'/></entity>";

static bw_entity_id
play_before(Stage *stage)
{
    write_brick(stage, "house", "location", "", before);
    load_brick(stage, "house", NULL);
    assert_text(update(stage), "a7");
    set_int(stage, "lamp", "n", 9);
    write_brick(stage, "house", "location", "", after);
    return bw_scene_find(stage->scene, "guard");
}

static void
check_after(Stage *stage, bw_entity_id guard)
{
    const bw_entity_id found = bw_scene_find(stage->scene, "guard");

    g_assert_cmpmem(&found, sizeof found, &guard, sizeof guard);
    g_assert_cmpuint(bw_scene_find(stage->scene, "crate").generation, ==, 0);
    g_assert_cmpuint(count_entities(stage), ==, 3);
    g_assert_cmpint(get_value(stage, "lamp", "n", "int").integer, ==, 9);
    g_assert_cmpstr(get_value(stage, "lamp", "label", "string").string.text, ==, "lit");
    assert_text(update(stage), "barrel:7");
    set_int(stage, "guard", "n", 5);
    assert_text(update(stage), "b");
}

static void
test_hot(void)
{
    g_autoptr(Stage) stage = stage_new();
    const bw_entity_id guard = play_before(stage);

    assert_ok(stage, replace_brick(stage, "house", &stage->latest));
    check_after(stage, guard);
}

static guint
count_programs(const Stage *stage)
{
    guint count = 0;

    for (const bw_pack *pack = stage->scene->packs; pack; pack = pack->next)
        count++;
    return count;
}

/* The first program, which has the ids, stands for the latest while the game retains it. */
static void
test_many(void)
{
    g_autoptr(Stage) stage = stage_new();
    const bw_entity_id guard = play_before(stage);
    bw_program *first = stage->latest;

    bw_program_retain(first);
    for (int i = 0; i < 6; i++) {
        stage->latest = first;
        assert_ok(stage, replace_brick(stage, "house", &stage->latest));
    }
    g_assert_cmpuint(count_programs(stage), ==, 3);
    bw_program_release(first);
    assert_ok(stage, replace_brick(stage, "house", &stage->latest));
    g_assert_cmpuint(count_programs(stage), ==, 2);

    g_autoptr(GBytes) save = save_world(stage);
    load_world(stage, save);
    check_after(stage, guard);
}

static void
test_old_save(void)
{
    g_autoptr(Stage) stage = stage_new();
    const bw_entity_id guard = play_before(stage);
    g_autoptr(GBytes) save = save_world(stage);

    close_world(stage);
    add_brick(stage, "house", NULL);
    load_world(stage, save);
    check_after(stage, guard);
}

static void
test_missing_brick(void)
{
    g_autoptr(Stage) stage = stage_new();

    play_before(stage);

    g_autoptr(GBytes) save = save_world(stage);
    close_world(stage);
    write_brick(stage, "shed", "location", "", "<entity id='spade' type='Thing'/>");
    load_brick(stage, "shed", NULL);
    g_assert_cmpint(
        bw_world_load(stage->world, g_bytes_get_data(save, NULL), g_bytes_get_size(save), NULL), ==,
        BW_ERROR_NOT_FOUND);
    g_assert_cmpstr(bw_world_error(stage->world), ==,
                    "The save has the brick \"house\", which has not been added");
    g_assert_cmpint(get_value(stage, "spade", "n", "int").integer, ==, 100);
}

/* Whichever allocation fails, nothing leaks, and a second try gives the patched scene. */
static void
test_out_of_memory(gconstpointer by_save)
{
    for (guint failing = 1, reached = TRUE; reached; failing++) {
        g_autoptr(Stage) stage = stage_new();
        const bw_entity_id guard = play_before(stage);
        g_autoptr(GBytes) save = save_world(stage);
        bw_program *program = stage->latest;

        if (by_save) {
            close_world(stage);
            add_brick(stage, "house", NULL);
        }
        stage->heap.fail_at = stage->heap.allocations + failing;

        const bw_result result = by_save ? bw_world_load(stage->world, g_bytes_get_data(save, NULL),
                                                         g_bytes_get_size(save), NULL)
                                         : replace_brick(stage, "house", &program);
        reached = stage->heap.allocations >= stage->heap.fail_at;
        stage->heap.fail_at = 0;
        g_assert_true(result == BW_OK || result == BW_ERROR_MEMORY);
        if (result != BW_OK && by_save)
            load_world(stage, save);
        else if (result != BW_OK)
            assert_ok(stage, replace_brick(stage, "house", &program));
        check_after(stage, guard);
    }
}

/* The annex still has the old order of the two types. */
static void
test_types_that_would_extend_each_other(void)
{
    g_autoptr(Stage) stage = stage_new();

    write_brick(stage, "house", "location", "", "<type name='Box'/><entity id='box' type='Box'/>");
    write_brick(stage, "annex", "mission", "house",
                "<type name='Safe' extends='Box'/><entity id='safe' type='Safe'/>");
    load_brick(stage, "house", NULL);

    bw_program *house = stage->latest;
    load_brick(stage, "annex", "house");
    write_brick(
        stage, "house", "location", "",
        "<type name='Safe'/><type name='Box' extends='Safe'/><entity id='box' type='Box'/>");
    assert_ok(stage, replace_brick(stage, "house", &house));

    const bw_entity_type_id box = bw_scene_find_type(stage->scene, "Box");
    g_assert_true(bw_scene_is(stage->scene, bw_scene_find(stage->scene, "safe"), box));
    g_assert_cmpuint(bw_scene_type_base(stage->scene, box).index, ==, 0);
}

void
add_reload_tests(void)
{
    g_test_add_func("/reload/hot", test_hot);
    g_test_add_func("/reload/types-that-would-extend-each-other",
                    test_types_that_would_extend_each_other);
    g_test_add_func("/reload/many", test_many);
    g_test_add_func("/reload/old-save", test_old_save);
    g_test_add_func("/reload/missing-brick", test_missing_brick);
    g_test_add_data_func("/reload/hot/out-of-memory", NULL, test_out_of_memory);
    g_test_add_data_func("/reload/old-save/out-of-memory", GINT_TO_POINTER(TRUE),
                         test_out_of_memory);
}
