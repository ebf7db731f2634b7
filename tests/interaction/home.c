#include "home.h"

#include "support/support.h"

#include <string.h>

GBytes *
home_compile(const char *declarations)
{
    g_autofree char *path = bw_test_source_path("tests/interaction/home.xml");
    g_autofree char *import = g_markup_printf_escaped("<import href='%s'/>", path);
    g_autofree char *source = g_strconcat(import, declarations, NULL);

    return compile_source(source);
}

bw_program *
home_load(const char *declarations)
{
    g_autoptr(GBytes) bytes = home_compile(declarations);
    bw_program *program;

    assert_ok(bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                              &program, NULL));
    return program;
}

static void
on_log(void *user, bw_agent_id agent G_GNUC_UNUSED, const bw_node_info *node G_GNUC_UNUSED,
       const char *text)
{
    const Home *home = user;

    if (home->log)
        g_string_append_printf(home->log, "log: %s\n", text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    const Home *home = user;

    if (home->log)
        g_string_append_printf(home->log, "fault: %s\n", fault->message);
}

static void
on_happening(void *user, const bw_happening *happening)
{
    const Home *home = user;
    char text[256];

    if (home->log && happening->kind != BW_HAPPENING_QUEUED &&
        happening->kind != BW_HAPPENING_SUBACTION) {
        bw_interactions_describe(home->module, happening, text, sizeof text);
        g_string_append_printf(home->log, "%s\n", text);
    }
}

Home *
home_empty(guint64 seed, guint fail_at)
{
    Home *home = g_new0(Home, 1);
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    home->dt = 0.1;
    home->bodies = g_array_new(FALSE, TRUE, sizeof(Body));
    home->log = g_string_new(NULL);
    def.seed = seed;
    def.allocator = heap_allocator(&home->heap);
    def.on_log = on_log;
    def.on_fault = on_fault;
    def.user = home;
    assert_ok(bw_world_create(&def, &home->world));
    home->heap.fail_at = fail_at ? home->heap.allocations + fail_at : 0;
    return home;
}

gboolean
home_start(Home *home, bw_program *program)
{
    if (bw_interactions_create(home->world, &home->module) != BW_OK)
        return FALSE;
    assert_ok(home_lend_space(home));
    bw_interactions_listen(home->module, on_happening, home);
    return bw_world_link(home->world, program) == BW_OK;
}

Home *
home_new(const char *declarations)
{
    Home *home = home_empty(0, 0);
    bw_program *program = home_load(declarations);

    g_assert_true(home_start(home, program));
    bw_program_release(program);
    return home;
}

void
home_free(Home *home)
{
    bw_world_destroy(home->world);
    bw_interactions_destroy(home->module);
    g_assert_cmpuint(home->heap.bytes, ==, 0);
    g_array_unref(home->bodies);
    if (home->log)
        g_string_free(home->log, TRUE);
    g_free(home);
}

bw_result
home_try_add(Home *home, const char *type, const char *name, const char *tree, bw_pose pose,
             bw_entity_id *out)
{
    const bw_agent_def def =
        BW_AGENT_DEF(.tree = bw_world_find_tree(home->world, tree ? tree : "Unoccupied"));
    bw_result result = bw_entity_create(home->world, NULL, out);

    if (result != BW_OK)
        return result;
    if (out->slot >= home->bodies->len)
        g_array_set_size(home->bodies, out->slot + 1);
    g_array_index(home->bodies, Body, out->slot) = (Body){ .pose = pose };
    result = bw_interactions_add(home->module, *out, type, name);
    if (result == BW_OK && bw_interactions_set_autonomy(home->module, *out, false) == BW_OK)
        result = bw_agent_swap(home->world, *out, def.tree);
    return result;
}

bw_entity_id
home_add(Home *home, const char *type, const char *name, float x, float y, float heading)
{
    bw_entity_id entity;

    assert_ok(home_try_add(home, type, name, NULL, (bw_pose){ { x, y, 0 }, heading }, &entity));
    return entity;
}

bw_entity_id
home_lay(Home *home, const char *type, const char *name, float x, float y)
{
    bw_entity_id entity;

    assert_ok(home_try_add(home, type, name, NULL, (bw_pose){ { x, y, 0.75F }, 0 }, &entity));
    return entity;
}

bw_pose
home_pose(const Home *home, bw_entity_id entity)
{
    return g_array_index(home->bodies, Body, entity.slot).pose;
}

void
home_move(Home *home, bw_entity_id entity, float x, float y, float heading)
{
    bw_pose *pose = &g_array_index(home->bodies, Body, entity.slot).pose;

    *pose = (bw_pose){ { x, y, pose->position.z }, heading };
    bw_interactions_moved(home->module, entity);
}

bw_result
home_try_update(Home *home)
{
    home_walk(home);

    const bw_result result = bw_interactions_update(home->module, home->dt);
    assert_ok(bw_world_update(home->world, home->dt));
    return result;
}

void
home_run(Home *home, double seconds)
{
    for (long left = (long)(seconds / home->dt + 0.5); left > 0; left--)
        assert_ok(home_try_update(home));
}

void
home_run_until(Home *home, const char *logged)
{
    for (long left = (long)(120 / home->dt); left > 0 && !strstr(home->log->str, logged); left--)
        assert_ok(home_try_update(home));
    bw_assert_contains(home->log->str, logged);
}

bw_activity_id
home_order(Home *home, bw_entity_id actor, const char *interaction, bw_entity_id target)
{
    bw_activity_id id;

    assert_ok(
        bw_interactions_push(home->module, actor, interaction, target, BW_PRIORITY_HIGH, &id));
    return id;
}

bw_activity_id
home_suggest(Home *home, bw_entity_id actor, const char *interaction, bw_entity_id target)
{
    bw_activity_id id;

    assert_ok(bw_interactions_push(home->module, actor, interaction, target, BW_PRIORITY_LOW, &id));
    return id;
}

bw_explanation
home_explain(Home *home, bw_entity_id actor, const char *interaction, bw_entity_id target)
{
    bw_explanation why = { .size = sizeof why };

    assert_ok(
        bw_interactions_explain(home->module, actor, interaction, target, BW_PRIORITY_HIGH, &why));
    return why;
}

bw_actor_info
home_actor(const Home *home, bw_entity_id actor)
{
    bw_actor_info info = { .size = sizeof info };

    g_assert_true(bw_interactions_get_actor(home->module, actor, &info));
    return info;
}

float
home_need(const Home *home, bw_entity_id actor, const char *need)
{
    const char *name;
    float value;

    for (uint32_t i = 0; bw_interactions_get_need(home->module, actor, i, &name, &value); i++) {
        if (g_str_equal(name, need))
            return value;
    }
    g_assert_not_reached();
}

const char *
home_activities(const Home *home, bw_entity_id actor)
{
    static const char *const states[] = { ":queued", ":starting", "", ":paused", ":exiting" };
    static char text[512];
    bw_activity_info info = { .size = sizeof info };

    text[0] = 0;
    for (uint32_t i = 0; bw_interactions_get_activity(home->module, actor, i, &info); i++) {
        g_snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s%s%s", i ? " " : "",
                   info.name, info.priority == BW_PRIORITY_IDLE ? ":idle" : "", states[info.state]);
    }
    return text;
}

guint
home_reservations(const Home *home, bw_entity_id object, bw_reservation_kind kind)
{
    bw_reservation_info info = { .size = sizeof info };
    guint count = 0;

    for (uint32_t i = 0; bw_interactions_get_reservation(home->module, object, i, &info); i++)
        count += info.kind == kind;
    return count;
}

guint
count_all_reservations(const bw_interactions *module)
{
    bw_reservation_info info = { .size = sizeof info };
    guint count = 0;

    for (bw_entity_id at = NOBODY; (at = bw_interactions_next(module, false, at)).generation;) {
        for (uint32_t i = 0; bw_interactions_get_reservation(module, at, i, &info); i++)
            count++;
    }
    return count;
}
