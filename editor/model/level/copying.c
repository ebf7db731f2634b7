/* Copies are written from the composition, so they have the values that their originals show. */
#include "model/level/work.h"

typedef struct {
    BwWork *work;
    GHashTable *ids; /* An original, to the id of its copy. */
} Copying;

static const char *
copied_id(const Copying *copying, const BwEntity *entity)
{
    const char *id = g_hash_table_lookup(copying->ids, entity);

    return id ? id : entity->id;
}

/* Parents come before their children, and an instance before its parts. */
static GPtrArray *
gather(Copying *copying, const GPtrArray *tops)
{
    GPtrArray *all = g_ptr_array_copy((GPtrArray *)tops, NULL, NULL);

    for (guint i = 0; i < all->len; i++) {
        BwEntity *entity = all->pdata[i];
        const char *instance = g_hash_table_lookup(copying->ids, entity->instance);

        g_hash_table_insert(
            copying->ids, entity,
            instance ? g_strconcat(instance, entity->id + strlen(entity->instance->id), NULL)
                     : bw_work_new_id(copying->work, entity->id));
        for (BwEntity *child = entity->first_child; child; child = child->next_sibling) {
            if (g_hash_table_contains(copying->ids, child->instance) ||
                (child->state == BW_ENTITY_PRESENT &&
                 bw_stage_permits(copying->work->stage, child, BW_ACCESS_REFER, NULL)))
                g_ptr_array_add(all, child);
        }
    }
    return all;
}

static char *
copied_value(const Copying *copying, const BwSetting *setting)
{
    const BwProperty *property = setting->entity->type->properties->pdata[setting->property];

    if (property->look == BW_LOOK_MESH || property->look == BW_LOOK_TEXTURE)
        return bw_work_rebase(copying->work, setting->element->document, setting->attribute->value);
    if (setting->value)
        return g_strdup(setting->attribute->value);

    GString *ids = g_string_new(NULL);
    for (guint i = 0; i < setting->reference_count; i++) {
        const BwEntity *target = setting->references[i].entity;

        if (target && bw_stage_permits(copying->work->stage, target, BW_ACCESS_REFER, NULL))
            g_string_append_printf(ids, ids->len ? " %s" : "%s", copied_id(copying, target));
    }
    return g_string_free(ids->len ? ids : g_string_append(ids, "none"), FALSE);
}

static void
copy_part(const Copying *copying, const BwEntity *part)
{
    const char *id = copied_id(copying, part);

    for (guint i = 0; i < part->type->properties->len; i++) {
        const BwSetting *setting = part->settings[i];

        if (!setting || bw_element_is_in_template(setting->element))
            continue;

        g_autofree char *value = copied_value(copying, setting);
        g_string_append(bw_work_open(copying->work, "override", "entity", id, "property",
                                     bw_element_get(setting->element, "property"), "value", value,
                                     NULL),
                        "/>");
    }
    if (part->state == BW_ENTITY_DELETED &&
        !bw_element_is_in_template(part->deleted_by->target.element))
        g_string_append(bw_work_open(copying->work, "delete", "entity", id, NULL), "/>");
}

static const char *
need_template(BwWork *work, const BwEntity *entity)
{
    const char *name = bw_element_get(entity->element, "template");

    BW_EACH(BwBrick, brick, bw_stage_get_scene(work->stage)->bricks) {
        BW_EACH(BwElement, template, brick->templates) {
            if (g_strcmp0(bw_element_get(template, "name"), name) == 0)
                bw_work_claim_template(work, brick, name);
        }
    }
    return name;
}

static void
copy_entity(const Copying *copying, const BwEntity *entity, bw_vec3 offset)
{
    BwWork *work = copying->work;
    const BwEntity *parent = entity->parent.entity;
    const char *tag = entity->element->name, *template = need_template(work, entity);
    g_autoptr(GString) children = g_string_new(NULL);
    bw_transform placed = bw_entity_transform(entity);

    if (entity->mistyped || (g_str_equal(tag, "block") && !entity->block))
        bw_work_refuse(work, _("“%s” has an error, and cannot be copied"), entity->id);
    if (!g_hash_table_contains(copying->ids, parent))
        placed = bw_transform_apply((bw_transform){ { offset, 0 }, 1 }, placed);
    if (parent && !bw_stage_permits(work->stage, parent, BW_ACCESS_REFER, NULL))
        parent = NULL;

    const gboolean is_typed =
        !template && *entity->type->name && bw_element_get(entity->element, "type");
    GString *xml = bw_work_open(work, tag, "id", copied_id(copying, entity), "type",
                                is_typed ? bw_work_need_type(work, entity->type) : NULL, "template",
                                template, "name", entity->name, "parent",
                                parent ? copied_id(copying, parent) : NULL, NULL);
    bw_append_transform(xml, entity->type,
                        bw_transform_within(bw_entity_transform(parent), placed));
    if (entity->block)
        bw_work_write_block(work, entity->block, entity->element->document, xml, children);
    for (guint i = BW_OWN_TREE; i < entity->type->properties->len; i++) {
        const BwProperty *property = entity->type->properties->pdata[i];
        const BwSetting *setting = entity->settings[i];

        if (!setting || (template && bw_element_is_in_template(setting->element)))
            continue;

        g_autofree char *value = copied_value(copying, setting);
        if (i < BW_OWN_COUNT)
            bw_xml_append_attribute(xml, property->name + 1, value);
        else
            bw_append_property(children, property->name, value);
    }
    bw_close_element(xml, tag, children);
}

static void
copy_wire(const Copying *copying, const BwWire *wire)
{
    const BwEntity *from = wire->from.entity, *to = wire->to.entity;
    const gboolean within_instance = g_hash_table_contains(copying->ids, from->instance) ||
                                     g_hash_table_contains(copying->ids, to->instance);

    if (!g_hash_table_contains(copying->ids, from) || !g_hash_table_contains(copying->ids, to) ||
        (within_instance && bw_element_is_in_template(wire->element)))
        return;
    if (wire->live || (wire->cuts && within_instance))
        g_string_append(bw_work_open(copying->work, wire->element->name, "from",
                                     copied_id(copying, from), "event", wire->event, "to",
                                     copied_id(copying, to), "input", wire->input, NULL),
                        "/>");
}

gboolean
bw_stage_duplicate(BwStage *stage, const GPtrArray *entities, bw_vec3 offset)
{
    g_autoptr(GHashTable) ids = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) tops = bw_entities_tops(entities);
    Copying copying = { bw_work_begin(stage), ids };

    if (!copying.work)
        return FALSE;

    g_autoptr(GPtrArray) all = gather(&copying, tops);
    BW_EACH(BwEntity, entity, tops) {
        if (bw_work_claim(copying.work, entity, BW_ACCESS_REFER) &&
            entity->state != BW_ENTITY_PRESENT)
            bw_work_refuse(copying.work, _("“%s” is deleted"), entity->id);
        bw_work_select(copying.work, copied_id(&copying, entity));
    }
    BW_EACH(BwEntity, entity, all) {
        if (g_hash_table_contains(ids, entity->instance))
            copy_part(&copying, entity);
        else
            copy_entity(&copying, entity, offset);
    }
    BW_EACH(BwBrick, brick, bw_stage_get_scene(stage)->bricks) {
        BW_EACH(BwWire, wire, brick->wires)
            copy_wire(&copying, wire);
    }
    return bw_work_commit(copying.work);
}
