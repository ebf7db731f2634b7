#include "level.h"

#include "emit/compile.h"

bw_program *
compile_brick(BwScratch *scratch, const char *name, const char *body)
{
    g_autofree char *file = g_strconcat(name, ".brick.xml", NULL);
    g_autofree char *text =
        g_strdup_printf("<brick format='1' layer='mission'>%s%s</brick>",
                        g_str_equal(name, "main") ? "" : "<uses href='main.brick.xml'/>", body);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) unit = bw_unit_load(bw_scratch_write(scratch, file, text), diagnostics);
    g_autoptr(GBytes) bytes = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);
    bw_program *program;

    if (!bytes)
        bw_diagnostics_print(diagnostics, stderr);
    g_assert_nonnull(bytes);
    g_assert_cmpint(bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                                    &program, NULL),
                    ==, BW_OK);
    return program;
}

static const char *
id_of(const Level *level, bw_entity_id entity)
{
    bw_entity_info info;

    return bw_scene_describe(level->scene, entity, &info) ? info.id : "";
}

static void
on_fired(void *user, bw_entity_id entity, const char *event, bw_entity_id by)
{
    Level *level = user;

    g_string_append_printf(level->story, "%s.%s(%s) ", id_of(level, entity), event,
                           id_of(level, by));
}

static void
on_log(void *user, bw_agent_id agent, const bw_node_info *node, const char *text)
{
    (void)agent;
    (void)node;
    g_string_append_printf(((Level *)user)->story, "%s ", text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    g_string_append_printf(((Level *)user)->story, "fault: %s ", fault->message);
}

void
level_add(Level *level, const char *name, const char *body)
{
    bw_program *program = compile_brick(level->scratch, name, body);

    g_assert_cmpint(bw_scene_add(level->scene, program), ==, BW_OK);
    bw_program_release(program);
}

void
level_switch(Level *level, const char *name, bool on)
{
    if (bw_scene_switch(level->scene, name, on) != BW_OK)
        g_error("%s", bw_scene_error(level->scene));
}

Level *
level_new(const char *body)
{
    Level *level = g_new0(Level, 1);
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.allocator = ledger_allocator(&level->ledger);
    def.on_log = on_log;
    def.on_fault = on_fault;
    def.user = level;
    level->scratch = bw_scratch_new();
    level->story = g_string_new(NULL);
    g_assert_cmpint(bw_world_create(&def, &level->world), ==, BW_OK);
    g_assert_cmpint(bw_scene_create(level->world, &level->scene), ==, BW_OK);
    g_assert_cmpint(
        bw_scene_observe(level->scene,
                         &(bw_scene_observer)BW_SCENE_OBSERVER(.fired = on_fired, .user = level)),
        ==, BW_OK);
    level->space = bw_scene_space(level->scene);
    level_add(level, "main", body);
    level_switch(level, "main", true);
    return level;
}

void
level_free(Level *level)
{
    bw_world_destroy(level->world);
    bw_scene_destroy(level->scene);
#ifdef BW_HAVE_NAVIGATION
    bw_navigation_destroy(level->navigation);
#endif
    g_assert_cmpuint(level->ledger.held, ==, 0);
    bw_scratch_free(level->scratch);
    g_string_free(level->story, TRUE);
    g_free(level);
}

#ifdef BW_HAVE_NAVIGATION
void
level_navigate(Level *level, uint32_t tiles_per_update)
{
    bw_navigation_def def = BW_NAVIGATION_DEF_DEFAULT;

    def.tiles_per_update = tiles_per_update;
    g_assert_cmpint(bw_navigation_create(level->scene, &def, &level->navigation), ==, BW_OK);
}
#endif

void
level_run(Level *level, guint updates)
{
    while (updates-- > 0) {
#ifdef BW_HAVE_NAVIGATION
        if (level->navigation)
            g_assert_cmpint(bw_navigation_update(level->navigation), ==, BW_OK);
#endif
        g_assert_cmpint(bw_scene_update(level->scene, DT), ==, BW_OK);
        g_assert_cmpint(bw_world_update(level->world, DT), ==, BW_OK);
    }
}

bw_entity_id
level_find(const Level *level, const char *id)
{
    const bw_entity_id entity = bw_scene_find(level->scene, id);

    g_assert_cmpuint(entity.generation, !=, 0);
    return entity;
}

bw_pose
level_pose(const Level *level, const char *id)
{
    bw_pose pose;

    g_assert_true(bw_scene_locate(level->scene, level_find(level, id), &pose, NULL));
    return pose;
}

void
level_place(Level *level, const char *id, bw_vec3 at)
{
    g_assert_cmpint(bw_scene_place(level->scene, level_find(level, id), (bw_pose){ at, 0 }), ==,
                    BW_OK);
}

void
level_send(Level *level, const char *id, const char *input)
{
    g_assert_cmpint(bw_scene_send(level->scene, level_find(level, id), input, NOBODY), ==, BW_OK);
}

bool
level_flag(Level *level, const char *id, const char *property)
{
    bw_value value;

    g_assert_cmpint(bw_scene_get(level->scene, level_find(level, id),
                                 bw_scene_find_property(level->scene, property, "bool"), &value),
                    ==, BW_OK);
    return value.boolean;
}

bool
level_is_blocked(const Level *level, bw_vec3 from, bw_vec3 to)
{
    bw_hit hit;

    level->space->cast(level->space->user, &(bw_ray){ .from = from, .to = to }, 1, &hit);
    return hit.blocked;
}
