/* Copies are written from a composition, so they have the values that their originals show. It is
   the level's own for a duplicate, and a clip's for a paste. */
#include "check/checker.h"
#include "model/level/clip-private.h"
#include "model/level/work.h"
#include "model/parts.h"

typedef struct {
    BwWork *work;
    const BwUnit *unit;    /* Of the originals. */
    const BwBrick *active; /* The one of that unit that they were copied in. */
    GHashTable *ids;       /* An original, to the id of its copy. */
} Copying;

static const char *
copied_id(const Copying *copying, const BwEntity *entity)
{
    const char *id = g_hash_table_lookup(copying->ids, entity);

    return id ? id : entity->id;
}

/* What a copy refers to in the place of `entity`, which may be NULL: an original that is copied
   too, or the level's own. NULL if the level lacks it, or it is out of reach. */
static const BwEntity *
counterpart(const Copying *copying, const BwEntity *entity)
{
    if (!entity || g_hash_table_contains(copying->ids, entity))
        return entity;

    BwStage *stage = copying->work->stage;
    const BwEntity *own = bw_stage_find(stage, entity->id);
    if (!own || !bw_stage_permits(stage, own, BW_ACCESS_REFER, NULL))
        return NULL;

    /* Another level may have the id for something else. To compare the files is slow. */
    const char *path = bw_document_path(entity->brick->document);
    return g_str_equal(path, bw_document_path(own->brick->document)) ||
                   own->brick == bw_composition_find_brick(bw_stage_get_scene(stage), path)
               ? own
               : NULL;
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
                 bw_brick_reaches(copying->active, child->brick)))
                g_ptr_array_add(all, child);
        }
    }
    return all;
}

static void
need_tree(const Copying *copying, const char *name)
{
    const BwDeclaration *tree = name ? bw_unit_find_node(copying->unit, name) : NULL;

    if (tree && !bw_work_need_file(copying->work, tree->file))
        bw_work_refuse(copying->work, _("The tree %s is declared in a brick that %s does not use"),
                       name, copying->work->brick->name);
}

static char *
copied_value(const Copying *copying, const BwSetting *setting)
{
    const BwProperty *property = setting->entity->type->properties->pdata[setting->property];

    if (property->look == BW_LOOK_MESH || property->look == BW_LOOK_TEXTURE)
        return bw_work_rebase(copying->work, setting->element->document, setting->attribute->value);
    if (setting->value && property->type->kind == BW_TYPE_TREE)
        need_tree(copying, setting->value->text);
    if (setting->value)
        return g_strdup(setting->attribute->value);

    GString *ids = g_string_new(NULL);
    for (guint i = 0; i < setting->reference_count; i++) {
        const BwEntity *target = counterpart(copying, setting->references[i].entity);

        if (target)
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

/* NULL if no brick of the scene has it. */
static const BwBrick *
find_template(const BwComposition *scene, const char *name)
{
    BW_EACH(BwBrick, brick, scene->bricks) {
        BW_EACH(BwElement, template, brick->templates) {
            if (bw_element_says(template, "name", name))
                return brick;
        }
    }
    return NULL;
}

static const char *
need_template(const Copying *copying, const BwEntity *entity)
{
    const char *spelled = bw_element_get(entity->element, "template");

    if (!spelled)
        return NULL;

    g_autofree char *name = g_strstrip(g_strdup(spelled));
    const BwBrick *own = find_template(bw_stage_get_scene(copying->work->stage), name);
    if (own)
        bw_work_claim_template(copying->work, own, name);
    else
        bw_work_refuse(copying->work, _("This level has no template “%s”"), name);
    return spelled;
}

static void
copy_entity(const Copying *copying, const BwEntity *entity, bw_vec3 offset)
{
    BwWork *work = copying->work;
    const BwEntity *parent = counterpart(copying, entity->parent.entity);
    const char *tag = entity->element->name, *template = need_template(copying, entity);
    g_autoptr(GString) children = g_string_new(NULL);
    bw_transform placed = bw_entity_transform(entity);

    if (entity->mistyped || (g_str_equal(tag, "block") && !entity->block))
        bw_work_refuse(work, _("“%s” has an error, and cannot be copied"), entity->id);
    if (!g_hash_table_contains(copying->ids, parent))
        placed = bw_transform_apply((bw_transform){ { offset, 0 }, 1 }, placed);
    if (parent && parent->state != BW_ENTITY_PRESENT)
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

/* Commits the work. */
static gboolean
copy_all(Copying copying, const GPtrArray *tops, bw_vec3 offset)
{
    g_autoptr(GHashTable) ids = g_hash_table_new_full(NULL, NULL, NULL, g_free);

    copying.ids = ids;

    g_autoptr(GPtrArray) all = gather(&copying, tops);
    BW_EACH(BwEntity, entity, tops)
        bw_work_select(copying.work, copied_id(&copying, entity));
    BW_EACH(BwEntity, entity, all) {
        if (g_hash_table_contains(ids, entity->instance))
            copy_part(&copying, entity);
        else
            copy_entity(&copying, entity, offset);
    }
    BW_EACH(BwBrick, brick, bw_unit_composition(copying.unit)->bricks) {
        BW_EACH(BwWire, wire, brick->wires)
            copy_wire(&copying, wire);
    }
    return bw_work_commit(copying.work);
}

/* Refuses those that cannot be copied. */
static gboolean
may_copy(BwStage *stage, const GPtrArray *tops)
{
    BW_EACH(BwEntity, entity, tops) {
        g_autofree char *reason = NULL;

        if (bw_stage_permits(stage, entity, BW_ACCESS_REFER, &reason) &&
            entity->state != BW_ENTITY_PRESENT)
            reason = g_strdup_printf(_("“%s” is deleted"), entity->id);
        if (reason)
            return bw_stage_refuse(stage, reason);
    }
    return TRUE;
}

gboolean
bw_stage_duplicate(BwStage *stage, const GPtrArray *entities, bw_vec3 offset)
{
    g_autoptr(GPtrArray) tops = bw_entities_tops(entities);
    BwWork *work = may_copy(stage, tops) ? bw_work_begin(stage) : NULL;

    return work &&
           copy_all((Copying){ work, bw_stage_get_unit(stage), work->brick, NULL }, tops, offset);
}

BwClip *
bw_stage_copy(BwStage *stage, const GPtrArray *entities, bw_vec3 anchor)
{
    g_autoptr(GPtrArray) tops = bw_entities_tops(entities);

    return tops->len > 0 && may_copy(stage, tops) ? bw_clip_new(stage, tops, anchor) : NULL;
}

gboolean
bw_stage_paste(BwStage *stage, const BwClip *clip, const bw_vec3 *at)
{
    const bw_vec3 offset = { at ? at->x - clip->anchor.x : 0, at ? at->y - clip->anchor.y : 0, 0 };
    BwWork *work = bw_work_begin(stage);

    return work && copy_all((Copying){ work, clip->unit, clip->active, NULL }, clip->tops, offset);
}
