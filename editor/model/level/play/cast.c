/* Who is in the running level, and whom the user has chosen or watches. */
#include "model/level/play/private.h"

gboolean
bw_play_read(BwPlay *self, bw_entity_id entity, const char *property, const char *type,
             bw_value *value)
{
    bw_scene *scene = self->run->scene;

    return bw_scene_get(scene, entity, bw_scene_find_property(scene, property, type), value) ==
           BW_OK;
}

gboolean
bw_play_read_flag(BwPlay *self, bw_entity_id entity, const char *property, gboolean otherwise)
{
    bw_value value;

    return bw_play_read(self, entity, property, "bool", &value) ? value.boolean : otherwise;
}

const char *
bw_play_name(BwPlay *self, bw_entity_id entity)
{
    bw_entity_info info;

    if (bw_scene_describe(self->run->scene, entity, &info) && *info.name)
        return info.name;

    const BwEntityType *type = bw_play_type(self, entity);
    return type ? type->name : _("Someone");
}

const BwEntityType *
bw_play_type(BwPlay *self, bw_entity_id entity)
{
    bw_entity_info info;

    if (!bw_scene_describe(self->run->scene, entity, &info) || !info.type.index)
        return NULL;
    BW_EACH(BwEntityType, type, bw_unit_entity_types(bw_stage_get_unit(self->stage))) {
        if (bw_scene_find_type(self->run->scene, type->symbol).index == info.type.index)
            return type;
    }
    return NULL;
}

const char *
bw_play_tree_of(BwPlay *self, bw_entity_id entity)
{
    bw_value value;

    return bw_play_read(self, entity, "_tree", "tree", &value)
               ? bw_tree_get_name(self->run->world, value.tree)
               : NULL;
}

gboolean
bw_play_is_actor(BwPlay *self, bw_entity_id entity)
{
    return bw_interactions_get_actor(bw_level_interactions(self->run->level), entity,
                                     &(bw_actor_info){ .size = sizeof(bw_actor_info) });
}

bw_entity_id
bw_play_get_player(BwPlay *self)
{
    return bw_scene_find(self->run->scene, "player");
}

/* ---- The lists ---- */

static void
on_appeared(void *user, bw_entity_id entity)
{
    BwPlay *self = user;
    bw_scene *scene = self->run->scene;
    bw_entity_info info;

    bw_scene_describe(scene, entity, &info);
    if (!info.brick)
        g_array_append_val(self->run->spawned, entity);
    if (g_str_equal(info.id, "player"))
        g_array_prepend_val(self->run->cast, entity);
    else if (bw_play_tree_of(self, entity) ||
             bw_scene_is(scene, entity, bw_scene_find_type(scene, "_Guard")) ||
             bw_scene_is(scene, entity, bw_scene_find_type(scene, "_Target")))
        g_array_append_val(self->run->cast, entity);
}

static void
drop(GArray *entities, bw_entity_id entity)
{
    for (guint i = entities->len; i-- > 0;) {
        if (bw_same_entity(g_array_index(entities, bw_entity_id, i), entity)) {
            g_array_remove_index(entities, i);
            return;
        }
    }
}

static void
on_vanishing(void *user, bw_entity_id entity)
{
    BwRun *run = BW_PLAY(user)->run;

    drop(run->cast, entity);
    drop(run->spawned, entity);
    g_hash_table_remove(run->awareness, GUINT_TO_POINTER(entity.slot));
}

void
bw_play_follow_cast(BwPlay *self)
{
    bw_scene_observe(self->run->scene,
                     &(bw_scene_observer)BW_SCENE_OBSERVER(.appeared = on_appeared,
                                                           .vanishing = on_vanishing,
                                                           .user = self));
}

void
bw_play_recast(BwPlay *self)
{
    bw_scene_forget(self->run->scene, self);
    g_array_set_size(self->run->cast, 0);
    g_array_set_size(self->run->spawned, 0);
    bw_play_follow_cast(self);
}

const GArray *
bw_play_get_cast(BwPlay *self)
{
    return self->run->cast;
}

const GArray *
bw_play_get_spawned(BwPlay *self)
{
    return self->run->spawned;
}

/* ---- Choosing ---- */

static bw_entity_id
if_present(BwPlay *self, bw_entity_id entity)
{
    return bw_scene_describe(self->run->scene, entity, &(bw_entity_info){ 0 })
               ? entity
               : (bw_entity_id){ 0 };
}

void
bw_play_choose(BwPlay *self, bw_entity_id entity)
{
    self->run->chosen = entity;
    if (bw_play_is_actor(self, entity))
        self->run->actor = entity;
    if (self->run->session && bw_play_tree_of(self, entity))
        bw_debugger_choose(self->debugger, entity);
    g_signal_emit_by_name(self, "chosen");
    bw_play_touch(self);
}

bw_entity_id
bw_play_get_chosen(BwPlay *self)
{
    return if_present(self, self->run->chosen);
}

bw_entity_id
bw_play_get_actor(BwPlay *self)
{
    return if_present(self, self->run->actor);
}
