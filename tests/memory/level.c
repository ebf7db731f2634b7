/* The scene with its bricks, space and paths, and the modules that follow it. */
#include "trial.h"

#include <brickwork/brick.h>
#include <brickwork/interaction.h>
#include <brickwork/navigation.h>
#include <brickwork/perception.h>

typedef struct {
    bw_scene *scene;
    bw_navigation *navigation;
    bw_perception *perception;
    bw_interactions *interactions;
} Level;

typedef struct {
    bw_program *first, *patched;
    GBytes **save; /* Of the run in which nothing fails. */
    GBytes *bytecode;
} Programs;

/* A switch that is undone has used up generations of entities, which a save shows. */
static void
describe(Trial *trial, GString *text)
{
    bw_scene *scene = ((Level *)trial->data)->scene;
    bw_entity_info info;
    bw_pose pose;

    for (uint32_t i = 0; bw_scene_brick(scene, i); i++)
        g_string_append_printf(text, "%s\n", bw_scene_brick(scene, i));
    for (bw_entity_id at = { 0 };
         (at = bw_scene_next(scene, (bw_entity_type_id){ 0 }, at)).generation;) {
        g_assert_true(bw_scene_describe(scene, at, &info));
        g_assert_true(bw_scene_locate(scene, at, &pose, NULL));
        g_string_append_printf(text, "%s %s %g %g %s\n", info.id, info.name, pose.position.x,
                               pose.position.y,
                               bw_tree_get_name(trial->world, bw_agent_get_tree(trial->world, at)));
    }
}

static void
update(Trial *trial, const Level *level, guint count, double dt)
{
    while (count-- > 0) {
#ifdef BW_HAVE_NAVIGATION
        if (level->navigation)
            RETRY(trial, bw_navigation_update(level->navigation));
#endif
        PLAY(trial, bw_scene_update(level->scene, dt));
        if (level->perception) {
            PLAY(trial, bw_perception_update(level->perception, dt));
            PLAY(trial, bw_interactions_update(level->interactions, dt));
        }
        PLAY(trial, bw_world_update(trial->world, dt));
    }
}

static bw_result
update_modules(Trial *trial, double dt)
{
    const Level *level = trial->data;
    bw_result results[4] = { BW_OK };

#ifdef BW_HAVE_NAVIGATION
    if (level->navigation)
        results[0] = bw_navigation_update(level->navigation);
#endif
    results[1] = bw_scene_update(level->scene, dt);
    if (level->perception) {
        results[2] = bw_perception_update(level->perception, dt);
        results[3] = bw_interactions_update(level->interactions, dt);
    }
    return MAX(MAX(results[0], results[1]), MAX(results[2], results[3]));
}

static void
open_level(Trial *trial, Level *level)
{
    trial_open(trial);
    WHOLE(trial, bw_scene_create(trial->world, &level->scene));
    trial->data = level;
    trial->describe = describe;
    trial->update_modules = update_modules;
}

static void
close_level(Trial *trial, const Level *level)
{
    trial_close(trial);
    bw_interactions_destroy(level->interactions);
    bw_perception_destroy(level->perception);
#ifdef BW_HAVE_NAVIGATION
    bw_navigation_destroy(level->navigation);
#endif
    bw_scene_destroy(level->scene);
}

/* ---- The scene ---- */

static bw_result
find_property(bw_scene *scene, const char *name, const char *type, bw_property_id *out)
{
    *out = bw_scene_find_property(scene, name, type);
    return out->index ? BW_OK : BW_ERROR_MEMORY;
}

static bw_result
build_brick(Trial *trial, bw_scene *scene, bw_property_id motto, bw_program **out)
{
    const bw_brick_entity bob =
        BW_BRICK_ENTITY(.id = "bob", .type = "Walker", .name = "Bob", .parent = "desk");
    bw_brick *brick;
    const void *bytes;
    size_t size;
    bw_result result = bw_brick_create(scene, "extra", BW_BRICK_MISSION, &brick);

    result = result ? result : bw_brick_use(brick, "yard");
    result = result ? result : bw_brick_add(brick, &bob);
    result = result ? result : bw_brick_set(brick, "ann", motto, text_value("back"));
    result = result ? result : bw_brick_delete(brick, "door");
    result = result ? result : bw_brick_connect(brick, "wire", "Entered", "desk/lamp", "Toggle");
    result =
        result ? result : bw_brick_disconnect(brick, "wire", "Entered", "desk/switch", "Press");
    result = result ? result : bw_brick_save(brick, &bytes, &size);
    result = result ? result : bw_program_load(bytes, size, &trial->allocator, out, NULL);
    bw_brick_destroy(brick);
    return result;
}

static void
change_scene(Trial *trial, bw_scene *scene, GBytes **save)
{
    const bw_value notes[] = { text_value("one"), text_value("two") };
    const bw_spawn_def def = BW_SPAWN_DEF(.type = bw_scene_find_type(scene, "Walker"), .id = "cy",
                                          .parent = bw_scene_find(scene, "desk"));
    const bw_entity_id button = bw_scene_find(scene, "desk/switch"), none = { 0 };
    bw_property_id motto, property;
    bw_program *extra;
    bw_entity_id spawned;
    bw_value value;

    WHOLE(trial, find_property(scene, "motto", "string", &motto));
    WHOLE(trial, find_property(scene, "notes", "string[]", &property));
    WHOLE(trial, bw_scene_set(scene, button, property,
                              (bw_value){ .list = { .items = notes, .count = 2 } }, none));
    WHOLE(trial, find_property(scene, "near", "entity[]", &property));
    WHOLE(trial, bw_scene_get(scene, button, property, &value));
    for (int i = 0; i < 8; i++)
        WHOLE(trial, bw_scene_spawn(scene, &(bw_spawn_def)BW_SPAWN_DEF(.id = NULL), NULL));
    WHOLE(trial, bw_scene_spawn(scene, &def, &spawned));
    WHOLE(trial, bw_scene_set(scene, spawned, motto, notes[0], none));
    WHOLE(trial, bw_scene_place(scene, spawned, (bw_pose){ .position = { 1, 2, 0 } }));
    PLAY(trial, bw_scene_fire(scene, button, "Used", none));
    update(trial, trial->data, 1, 0.25);
    g_bytes_unref(trial_save(trial, save));
    WHOLE(trial, build_brick(trial, scene, motto, &extra));
    WHOLE(trial, bw_scene_add(scene, extra));
    RETRY(trial, bw_scene_switch(scene, "extra", true));
    bw_program_release(extra);
}

static void
play_yard(Trial *trial, gconstpointer data)
{
    const Programs *programs = data;
    Level level = { 0 };
    bw_recorder *recorder;

    open_level(trial, &level);
    WHOLE(trial, bw_scene_add(level.scene, programs->first));
    RETRY(trial, bw_scene_switch(level.scene, NULL, true));
    WHOLE(trial, bw_recorder_create(trial->world, NULL, &recorder));
    update(trial, &level, 2, 0.25);
    change_scene(trial, level.scene, programs->save);
    update(trial, &level, 3, 0.25);

    g_autoptr(GBytes) save = trial_save(trial, NULL);
    RETRY(trial, bw_scene_switch(level.scene, "extra", false));
    RETRY(trial, bw_scene_replace(level.scene, programs->first, programs->patched));
    update(trial, &level, 1, 0.25);
    RETRY(trial, trial_load_and_limp(trial, save));
    update(trial, &level, 2, 0.25);
    WHOLE(trial, bw_entity_destroy(trial->world, bw_scene_find(level.scene, "shelf")));
    g_assert_cmpuint(bw_scene_find(level.scene, "shelf/lamp").generation, ==, 0);
    close_level(trial, &level);
}

static void
resume_yard(Trial *trial, gconstpointer data)
{
    const Programs *programs = data;
    Level level = { 0 };

    open_level(trial, &level);
    WHOLE(trial, bw_scene_add(level.scene, programs->patched));
    RETRY(trial, trial_load_and_limp(trial, *programs->save));
    update(trial, &level, 2, 0.25);
    close_level(trial, &level);
}

/* The scene then copies the ids that only the first program had. */
static void
let_go_of_yard(Trial *trial, gconstpointer data)
{
    const Programs *programs = data;
    bw_program *first = NULL;
    Level level = { 0 };
    gsize size;
    const void *bytes = g_bytes_get_data(programs->bytecode, &size);

    g_assert_cmpint(bw_program_load(bytes, size, NULL, &first, NULL), ==, BW_OK);
    open_level(trial, &level);
    WHOLE(trial, bw_scene_add(level.scene, first));
    RETRY(trial, bw_scene_replace(level.scene, first, programs->patched));
    bw_program_release(first);
    RETRY(trial, bw_scene_replace(level.scene, programs->patched, programs->first));
    RETRY(trial, bw_scene_switch(level.scene, NULL, true));
    close_level(trial, &level);
}

#ifdef BW_HAVE_NAVIGATION
static void
walk_in_yard(Trial *trial, gconstpointer data)
{
    const Programs *programs = data;
    bw_navigation_def def = BW_NAVIGATION_DEF_DEFAULT;
    Level level = { 0 };

    def.cell = def.radius;
    open_level(trial, &level);
    WHOLE(trial, bw_navigation_create(level.scene, &def, &level.navigation));
    WHOLE(trial, bw_scene_add(level.scene, programs->first));
    RETRY(trial, bw_scene_switch(level.scene, NULL, true));
    RETRY(trial, bw_navigation_finish(level.navigation));
    update(trial, &level, 3, 0.25);

    g_autoptr(GBytes) save = trial_save(trial, NULL);
    RETRY(trial, trial_load_and_limp(trial, save));
    update(trial, &level, 12, 0.25);
    if (!trial->lost)
        g_assert_cmpint(bw_scene_walk_status(level.scene, bw_scene_find(level.scene, "ann"), NULL),
                        ==, BW_WALK_ARRIVED);
    close_level(trial, &level);
}
#endif

static void
test_yard(void)
{
    /* clang-format off */
    static const char *const patch[] = {
        "<entity id=\"ann\"", "<entity id=\"new\" type=\"Walker\"/><entity id=\"ann\"",
        "default=\"['a']\"/>", "default=\"['b']\"/><property name=\"size\" type=\"int\"/>",
        "<entity id=\"old\"/>", "",
        "<Work/>", "<Sequence><Work/></Sequence>",
        NULL,
    };
    /* clang-format on */
    g_autoptr(GBytes) save = NULL, bytecode = compile_case("yard.brick.xml", NULL);
    const Programs programs = { load_case("yard.brick.xml", NULL),
                                load_case("yard.brick.xml", patch), &save, bytecode };

    fail_each_allocation(play_yard, &programs);
    fail_each_allocation(resume_yard, &programs);
    fail_each_allocation(let_go_of_yard, &programs);
#ifdef BW_HAVE_NAVIGATION
    fail_each_allocation(walk_in_yard, &programs);
#endif
    bw_program_release(programs.first);
    bw_program_release(programs.patched);
}

/* ---- Perception and interactions ---- */

static void
on_speech(void *trial, const bw_speech *speech)
{
    g_string_append_printf(((Trial *)trial)->story, "%s\n", speech->text);
}

/* Also those that found no memory at first. */
static void
assert_all_take_part(const Level *level)
{
    guint guards = 0, things = 0;

    for (bw_entity_id at = { 0 };
         (at = bw_perception_next(level->perception, BW_PART_GUARD, at)).generation;)
        guards++;
    for (bw_entity_id at = { 0 };
         (at = bw_interactions_next(level->interactions, false, at)).generation;)
        things++;
    g_assert_cmpuint(guards, ==, 4);
    g_assert_cmpuint(things, ==, 7);
}

static void
open_inn(Trial *trial, Level *level, bw_program *program)
{
    bw_perception_def def = BW_PERCEPTION_DEF_DEFAULT;

    open_level(trial, level);
    def.space = bw_scene_space(level->scene);
    def.on_speech = on_speech;
    def.user = trial;
    WHOLE(trial, bw_perception_create(trial->world, &def, &level->perception));
    WHOLE(trial, bw_perception_attach(level->perception, level->scene));
    WHOLE(trial, bw_interactions_create(trial->world, &level->interactions));
    WHOLE(trial, bw_interactions_attach(level->interactions, level->scene));
    WHOLE(trial, bw_scene_add(level->scene, program));
}

static void
play_inn(Trial *trial, gconstpointer data)
{
    const Programs *programs = data;
    Level level = { 0 };
    bw_property_id pried;

    open_inn(trial, &level, programs->first);
    RETRY(trial, bw_scene_switch(level.scene, NULL, true));
    update(trial, &level, 9, 0.8);
    assert_all_take_part(&level);
    WHOLE(trial, find_property(level.scene, "pried", "bool", &pried));
    WHOLE(trial, bw_scene_set(level.scene, bw_scene_find(level.scene, "chest"), pried,
                              (bw_value){ .boolean = true }, (bw_entity_id){ 0 }));
    update(trial, &level, 1, 0.8);
    g_bytes_unref(trial_save(trial, programs->save));
    RETRY(trial, bw_scene_replace(level.scene, programs->first, programs->patched));
    update(trial, &level, 2, 0.8);
    assert_all_take_part(&level);
    close_level(trial, &level);
}

static void
resume_inn(Trial *trial, gconstpointer data)
{
    const Programs *programs = data;
    Level level = { 0 };

    open_inn(trial, &level, programs->patched);
    RETRY(trial, trial_load_and_limp(trial, *programs->save));
    update(trial, &level, 2, 0.8);
    assert_all_take_part(&level);
    close_level(trial, &level);
}

static void
test_inn(void)
{
    /* clang-format off */
    static const char *const patch[] = {
        "\"Mug\"", "\"Stein\"",
        "\"Rest\"", "\"Relax\"",
        "<type name=\"Table\">",
        "<type name=\"Table\"><interaction name=\"Lean\"><constraint>"
        "<polygon vertices=\"-9 -9, 9 -9, 0 9\"/></constraint></interaction>",
        NULL,
    };
    /* clang-format on */
    g_autoptr(GBytes) save = NULL;
    const Programs programs = { load_case("../saves/inn.brick.xml", NULL),
                                load_case("../saves/inn.brick.xml", patch), &save, NULL };

    fail_each_allocation(play_inn, &programs);
    fail_each_allocation(resume_inn, &programs);
    bw_program_release(programs.first);
    bw_program_release(programs.patched);
}

void
add_level_tests(void)
{
    g_test_add_func("/level/scene", test_yard);
    g_test_add_func("/level/modules", test_inn);
}
