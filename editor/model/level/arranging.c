/* Moves entities in the level and in the hierarchy. */
#include "model/level/work.h"

GPtrArray *
bw_entities_tops(const GPtrArray *entities)
{
    g_autoptr(GHashTable) all = g_hash_table_new(NULL, NULL);
    GPtrArray *tops = g_ptr_array_new();

    BW_EACH(BwEntity, entity, entities)
        g_hash_table_add(all, entity);
    BW_EACH(BwEntity, entity, entities) {
        const BwEntity *above = entity->parent.entity;

        while (above && !g_hash_table_contains(all, above))
            above = above->parent.entity;
        if (!above)
            g_ptr_array_add(tops, entity);
    }
    return tops;
}

bw_transform
bw_entity_transform(const BwEntity *entity)
{
    return entity ? (bw_transform){ entity->pose, entity->scale } : BW_IDENTITY;
}

gboolean
bw_entity_is_group(const BwEntity *entity)
{
    return !*entity->type->name && !entity->mistyped &&
           !bw_element_get(entity->element, "template");
}

gboolean
bw_stage_move(BwStage *stage, const GPtrArray *entities, bw_vec3 pivot, float degrees,
              bw_vec3 offset)
{
    const bw_transform from = { { pivot, 0 }, 1 };
    const bw_transform to = {
        { { pivot.x + offset.x, pivot.y + offset.y, pivot.z + offset.z }, degrees }, 1
    };
    g_autoptr(GPtrArray) tops = bw_entities_tops(entities);
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    BW_EACH(BwEntity, entity, tops) {
        const bw_transform placed =
            bw_transform_apply(to, bw_transform_within(from, bw_entity_transform(entity)));

        if (bw_work_claim(work, entity, BW_ACCESS_REFER))
            bw_work_set_transform(
                work, entity,
                bw_transform_within(bw_entity_transform(entity->parent.entity), placed));
    }
    return bw_work_commit(work);
}

gboolean
bw_stage_resize(BwStage *stage, const BwEntity *entity, bw_vec3 size, bw_vec3 shift)
{
    const bw_transform placed =
        bw_transform_apply(bw_entity_transform(entity), (bw_transform){ { shift, 0 }, 1 });
    const gint position = bw_entity_type_find(entity->type, "size");
    g_autofree char *text = bw_format_vec3(size);
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    if (position < 0 || !(size.x > 0 && size.y > 0)) {
        bw_work_refuse(work, _("“%s” cannot have that size"), entity->id);
    } else {
        bw_work_check_value(work, entity->type->properties->pdata[position], text);
        bw_work_set_transform(
            work, entity, bw_transform_within(bw_entity_transform(entity->parent.entity), placed));
        bw_work_set(work, entity, (guint)position, text);
    }
    return bw_work_commit(work);
}

/* `id` is NULL for no parent. */
static void
put_under(BwWork *work, const BwEntity *entity, const char *id, bw_transform parent)
{
    if (!bw_work_claim(work, entity, BW_ACCESS_EDIT))
        return;
    bw_edit_set_attribute(work->edit, entity->element, "parent", id);
    bw_work_set_transform(work, entity, bw_transform_within(parent, bw_entity_transform(entity)));
}

static gboolean
is_within(const BwEntity *entity, const BwEntity *ancestor)
{
    while (entity && entity != ancestor)
        entity = entity->parent.entity;
    return entity == ancestor;
}

gboolean
bw_stage_reparent(BwStage *stage, const GPtrArray *entities, const BwEntity *parent)
{
    g_autoptr(GPtrArray) tops = bw_entities_tops(entities);
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    if (parent && bw_work_claim(work, parent, BW_ACCESS_REFER) &&
        parent->state != BW_ENTITY_PRESENT)
        bw_work_refuse(work, _("“%s” is deleted"), parent->id);
    BW_EACH(BwEntity, entity, tops) {
        if (is_within(parent, entity))
            bw_work_refuse(work, _("“%s” would be under itself"), entity->id);
        put_under(work, entity, parent ? parent->id : NULL, bw_entity_transform(parent));
    }
    return bw_work_commit(work);
}

gboolean
bw_stage_group(BwStage *stage, const GPtrArray *entities, bw_vec3 origin)
{
    g_autoptr(GPtrArray) tops = bw_entities_tops(entities);
    BwWork *work = tops->len > 0 ? bw_work_begin(stage) : NULL;

    if (!work)
        return FALSE;

    const BwEntity *parent = ((BwEntity *)tops->pdata[0])->parent.entity;
    BW_EACH(BwEntity, entity, tops) {
        while (parent && (!is_within(entity, parent) ||
                          !bw_stage_permits(stage, parent, BW_ACCESS_REFER, NULL)))
            parent = parent->parent.entity;
    }

    g_autofree char *id = bw_work_new_id(work, "group");
    bw_transform placed = bw_entity_transform(parent);
    placed.pose.position = (bw_vec3){ bw_tidy(origin.x), bw_tidy(origin.y), bw_tidy(origin.z) };

    GString *xml =
        bw_work_open(work, "entity", "id", id, "parent", parent ? parent->id : NULL, NULL);
    bw_append_transform(xml, bw_unit_folder_type(bw_stage_get_unit(stage)),
                        bw_transform_within(bw_entity_transform(parent), placed));
    g_string_append(xml, "/>");
    BW_EACH(BwEntity, entity, tops)
        put_under(work, entity, id, placed);
    bw_work_select(work, id);
    return bw_work_commit(work);
}

gboolean
bw_stage_ungroup(BwStage *stage, const GPtrArray *groups)
{
    g_autoptr(GPtrArray) tops = bw_entities_tops(groups);
    g_autoptr(GHashTable) leaving = g_hash_table_new(NULL, NULL);
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    BW_EACH(BwEntity, group, tops) {
        const BwEntity *parent = group->parent.entity;

        if (!bw_entity_is_group(group) || !bw_work_claim(work, group, BW_ACCESS_EDIT))
            continue;
        g_hash_table_add(leaving, group);
        for (const BwEntity *child = group->first_child; child; child = child->next_sibling) {
            put_under(work, child, parent ? parent->id : NULL, bw_entity_transform(parent));
            bw_work_select(work, child->id);
        }
    }
    if (g_hash_table_size(leaving) == 0)
        bw_work_refuse(work, _("Select a group first"));
    bw_work_remove(work, leaving);
    return bw_work_commit(work);
}
