#include "model/level/work.h"

typedef struct {
    BwStage *stage;
    GHashTable *entities;
} Leaving;

static char *
drop_id(const char *id, gpointer data)
{
    const Leaving *leaving = data;

    return g_hash_table_contains(leaving->entities, bw_stage_find(leaving->stage, id))
               ? g_strdup("")
               : NULL;
}

static void
remove_element(BwWork *work, GHashTable *removed, const BwElement *element)
{
    if (element->parent == work->root && g_hash_table_add(removed, (gpointer)element))
        bw_edit_remove(work->edit, element);
}

void
bw_work_remove(BwWork *work, GHashTable *entities)
{
    g_autoptr(GHashTable) spared = g_hash_table_new(NULL, NULL);

    if (g_hash_table_size(entities) == 0)
        return;
    BW_EACH(BwEntity, entity, work->brick->entities) {
        if (g_hash_table_contains(entities, entity))
            remove_element(work, spared, entity->element);
    }
    BW_EACH(BwSetting, setting, work->brick->overrides) {
        if (g_hash_table_contains(entities, setting->entity))
            remove_element(work, spared, setting->element);
    }
    BW_EACH(BwDelete, delete, work->brick->deletes) {
        if (g_hash_table_contains(entities, delete->target.entity))
            remove_element(work, spared, delete->target.element);
    }
    BW_EACH(BwWire, wire, work->brick->wires) {
        if (g_hash_table_contains(entities, wire->from.entity) ||
            g_hash_table_contains(entities, wire->to.entity))
            remove_element(work, spared, wire->element);
    }
    BW_EACH(BwElement, template, work->brick->templates)
        g_hash_table_add(spared, template);
    BW_EACH(BwEntity, entity, work->brick->entities) {
        if (entity->parent.attribute && g_hash_table_contains(entities, entity->parent.entity))
            g_hash_table_add(spared, (gpointer)entity->parent.attribute);
    }
    bw_rewrite_references(work->edit, work->brick, drop_id, &(Leaving){ work->stage, entities },
                          spared);
}

static void
gather(GHashTable *leaving, BwEntity *top)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();

    g_ptr_array_add(waiting, top);
    while (waiting->len > 0) {
        BwEntity *entity = g_ptr_array_steal_index(waiting, waiting->len - 1);

        g_hash_table_add(leaving, entity);
        for (BwEntity *child = entity->first_child; child; child = child->next_sibling) {
            if (child->brick == top->brick)
                g_ptr_array_add(waiting, child);
        }
    }
}

gboolean
bw_stage_delete(BwStage *stage, const GPtrArray *entities)
{
    g_autoptr(GHashTable) leaving = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tops = bw_entities_tops(entities);
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    BW_EACH(BwEntity, entity, entities) {
        if (bw_work_claim(work, entity, BW_ACCESS_REFER) &&
            bw_stage_permits(stage, entity, BW_ACCESS_EDIT, NULL) &&
            !g_hash_table_contains(leaving, entity))
            gather(leaving, entity);
    }
    BW_EACH(BwEntity, entity, tops) {
        if (!g_hash_table_contains(leaving, entity) && entity->state != BW_ENTITY_DELETED)
            g_string_append(bw_work_open(work, "delete", "entity", entity->id, NULL), "/>");
    }
    bw_work_remove(work, leaving);
    return bw_work_commit(work);
}

gboolean
bw_stage_undelete(BwStage *stage, const GPtrArray *entities)
{
    g_autoptr(GPtrArray) tops = bw_entities_tops(entities);
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    BW_EACH(BwEntity, entity, entities) {
        if (bw_work_claim(work, entity, BW_ACCESS_REFER))
            g_hash_table_add(wanted, entity);
    }
    BW_EACH(BwDelete, delete, work->brick->deletes) {
        if (g_hash_table_contains(wanted, delete->target.entity) &&
            !bw_element_is_in_template(delete->target.element)) {
            bw_edit_remove(work->edit, delete->target.element);
            g_hash_table_add(found, delete->target.entity);
        }
    }
    BW_EACH(BwEntity, entity, tops) {
        if (entity->state == BW_ENTITY_IMPLIED)
            bw_work_refuse(work, _("“%s” went with “%s”. Undelete that one"), entity->id,
                           entity->deleted_by->target.id);
        else if (entity->state == BW_ENTITY_DELETED && !g_hash_table_contains(found, entity))
            bw_work_refuse(work, _("“%s” is deleted in %s, and can be undeleted only there"),
                           entity->id, entity->deleted_by->brick->name);
    }
    return bw_work_commit(work);
}
