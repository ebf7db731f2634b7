#include "run/level.h"

#include "language/vm-text.h"

#include <brickwork/module.h>
#include <brickwork/navigation.h>
#include <core/format.h>
#include <glib/gi18n-lib.h>

struct BwLevel {
    bw_world *world;
    bw_scene *scene;
    bw_navigation *navigation; /* NULL in a build without it. */
    gboolean whole;            /* All its modules could be made. */
    bw_perception *perception;
    bw_interactions *interactions;
    BwLevelListener listener;
    gpointer listener_data;
    char *error;
};

gboolean
bw_program_is_level(const bw_program *program)
{
    size_t size;

    return bw_program_section(program, BW_BRICKS_SECTION, &size) != NULL;
}

static void
on_speech(void *user, const bw_speech *speech)
{
    const BwLevel *level = user;

    if (level->listener)
        level->listener(speech, level->listener_data);
}

static gboolean
add_perception(BwLevel *level)
{
    bw_perception_def def = BW_PERCEPTION_DEF_DEFAULT;

    def.space = bw_scene_space(level->scene);
    def.on_speech = on_speech;
    def.user = level;
    return bw_perception_create(level->world, &def, &level->perception) == BW_OK &&
           bw_perception_attach(level->perception, level->scene) == BW_OK;
}

BwLevel *
bw_level_new(bw_world *world)
{
    BwLevel *level = g_new0(BwLevel, 1);

    level->world = world;
    level->whole = bw_scene_create(world, &level->scene) == BW_OK;
#ifdef BW_HAVE_NAVIGATION
    /* No frame is at stake here, and so no walker waits for a tile. */
    bw_navigation_def navigation = BW_NAVIGATION_DEF_DEFAULT;
    navigation.tiles_per_update = 0;
    level->whole = level->whole &&
                   bw_navigation_create(level->scene, &navigation, &level->navigation) == BW_OK;
#endif
    level->whole = level->whole && add_perception(level);
    level->whole = level->whole && bw_interactions_create(world, &level->interactions) == BW_OK &&
                   bw_interactions_attach(level->interactions, level->scene) == BW_OK;
    return level;
}

void
bw_level_free(BwLevel *level)
{
    if (!level)
        return;
    bw_interactions_destroy(level->interactions);
    bw_perception_destroy(level->perception);
#ifdef BW_HAVE_NAVIGATION
    bw_navigation_destroy(level->navigation);
#endif
    bw_scene_destroy(level->scene);
    g_free(level->error);
    g_free(level);
}

static gboolean
fail(BwLevel *level, const char *reason)
{
    g_free(level->error);
    level->error = bw_vm_text_translate(BW_VM_ERROR, reason);
    return FALSE;
}

gboolean
bw_level_start(BwLevel *level, bw_program *program, BwMocks *mocks, const char *brick)
{
    if (!level->whole)
        return fail(level, _("There is not enough memory"));
    if (bw_scene_add(level->scene, program) != BW_OK)
        return fail(level, bw_scene_error(level->scene));
    if (bw_mocks_bind(mocks, level->world) != BW_OK)
        return fail(level, bw_world_error(level->world));
    return bw_level_switch(level, brick, TRUE);
}

gboolean
bw_level_switch(BwLevel *level, const char *brick, gboolean on)
{
    if (bw_scene_switch(level->scene, brick, on) != BW_OK)
        return fail(level, bw_scene_error(level->scene));
    return TRUE;
}

gboolean
bw_level_update(BwLevel *level, double dt)
{
#ifdef BW_HAVE_NAVIGATION
    if (bw_navigation_update(level->navigation) != BW_OK)
        return fail(level, bw_navigation_error(level->navigation));
#endif
    if (bw_scene_update(level->scene, dt) == BW_ERROR_MEMORY)
        return fail(level, _("There is not enough memory"));
    if (bw_perception_update(level->perception, dt) != BW_OK)
        return fail(level, bw_perception_error(level->perception));
    if (bw_interactions_update(level->interactions, dt) != BW_OK)
        return fail(level, bw_interactions_error(level->interactions));
    if (bw_world_update(level->world, dt) != BW_OK)
        return fail(level, _("The clock cannot go on"));
    return TRUE;
}

const char *
bw_level_error(const BwLevel *level)
{
    return level->error ? level->error : "";
}

bw_scene *
bw_level_scene(const BwLevel *level)
{
    return level->scene;
}

bw_perception *
bw_level_perception(const BwLevel *level)
{
    return level->perception;
}

bw_interactions *
bw_level_interactions(const BwLevel *level)
{
    return level->interactions;
}

void
bw_level_listen(BwLevel *level, BwLevelListener listener, gpointer user)
{
    level->listener = listener;
    level->listener_data = user;
}

const char *
bw_level_last_brick(const BwLevel *level)
{
    const char *name = NULL;

    for (uint32_t i = 0; bw_scene_brick(level->scene, i); i++)
        name = bw_scene_brick(level->scene, i);
    return name;
}

GPtrArray *
bw_level_list_ids(const BwLevel *level)
{
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    bw_entity_info info;

    for (bw_entity_id at = { 0 };
         (at = bw_scene_next(level->scene, (bw_entity_type_id){ 0 }, at)).generation;) {
        if (bw_scene_describe(level->scene, at, &info) && info.brick)
            g_ptr_array_add(ids, g_strdup(info.id));
    }
    return ids;
}

char *
bw_level_name_agent(const BwLevel *level, bw_agent_id agent)
{
    bw_entity_info info;

    if (bw_scene_describe(level->scene, agent, &info) && *info.id)
        return g_strdup(info.id);
    if (info.type.index)
        return g_strdup_printf("%s %u", bw_scene_type_name(level->scene, info.type), agent.slot);
    return g_strdup_printf(_("agent %u"), agent.slot);
}
