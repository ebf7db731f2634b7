/* What follows from all the statements together: the hierarchy, what is deleted, where things are,
   which wires hold, and the warnings about these. */
#include "bricks/private.h"

#include <core/values/number.h>
#include <scene/transform.h>

static BwSpot
spot_of(const BwComposer *composer, const BwElement *element, const BwAttribute *attribute)
{
    return (BwSpot){ .unit = composer->unit, .element = element, .attribute = attribute };
}

static const BwExpr *
value_at(const BwEntity *entity, guint position)
{
    const BwProperty *property = entity->type->properties->pdata[position];

    return entity->settings[position] ? entity->settings[position]->value : property->initial;
}

const BwExpr *
bw_entity_value(const BwEntity *entity, const char *property)
{
    const gint position = bw_entity_type_find(entity->type, property);

    return position < 0 || bw_property_holds_entities(entity->type->properties->pdata[position])
               ? NULL
               : value_at(entity, (guint)position);
}

GPtrArray *
bw_entity_targets(const BwEntity *entity, const char *property)
{
    const gint position = bw_entity_type_find(entity->type, property);
    const BwSetting *setting = position < 0 ? NULL : entity->settings[position];
    GPtrArray *targets = g_ptr_array_new();

    for (guint i = 0; setting && i < setting->reference_count; i++) {
        BwEntity *target = setting->references[i].entity;

        if (target && target->state == BW_ENTITY_PRESENT)
            g_ptr_array_add(targets, target);
    }
    return targets;
}

/* ---- The hierarchy ---- */

/* Each entity's scale is 0 until it is placed, so it can mark the way that is being climbed. */
static void
break_ring(BwComposer *composer, BwEntity *start, GPtrArray *way)
{
    BwEntity *at = start;

    for (; at && at->scale == 0; at = at->parent.entity) {
        at->scale = -1;
        g_ptr_array_add(way, at);
    }
    if (!at || at->scale > 0)
        return;

    BwEntity *last = way->pdata[way->len - 1];
    const BwSpot spot = spot_of(composer, last->element, last->parent.attribute);
    g_autofree char *place = bw_describe_place(at->element);
    BwDiagnostic *error =
        bw_error_at(&spot, 0, "parent-cycle", _("“%s” would be under itself"), last->id);

    bw_diagnostic_hint(error, _("Its parent “%s” is at %s"), at->id, place);
    bw_note_issue(composer, error, last);
    last->parent.entity = NULL;
}

static void
place(BwEntity *entity)
{
    const BwEntity *parent = entity->parent.entity;
    const bw_word *at = value_at(entity, BW_OWN_POSITION)->words;
    const bw_transform local = { { { bw_word_float(at[0]), bw_word_float(at[1]),
                                     bw_word_float(at[2]) },
                                   bw_word_float(value_at(entity, BW_OWN_ROTATION)->words[0]) },
                                 bw_word_float(value_at(entity, BW_OWN_SCALE)->words[0]) };
    const bw_transform placed = bw_transform_apply(
        parent ? (bw_transform){ parent->pose, parent->scale } : BW_IDENTITY, local);

    entity->pose = placed.pose;
    entity->scale = MAX(placed.scale, G_MINFLOAT);
    if (parent && parent->state != BW_ENTITY_PRESENT && entity->state == BW_ENTITY_PRESENT) {
        entity->state = BW_ENTITY_IMPLIED;
        entity->deleted_by = parent->deleted_by;
    }
}

static void
settle_hierarchy(BwComposer *composer)
{
    const GPtrArray *entities = composer->scene->entities;
    g_autoptr(GPtrArray) way = g_ptr_array_new();

    BW_EACH(BwBrick, brick, composer->scene->bricks) {
        BW_EACH(BwDelete, delete, brick->deletes) {
            BwEntity *entity = delete->target.entity;

            entity->state = BW_ENTITY_DELETED;
            entity->deleted_by = entity->deleted_by ? entity->deleted_by : delete;
        }
    }
    BW_EACH(BwEntity, entity, entities) {
        break_ring(composer, entity, way);
        while (way->len > 0)
            place(g_ptr_array_steal_index(way, way->len - 1));
    }
    for (guint i = entities->len; i-- > 0;) {
        BwEntity *entity = entities->pdata[i], *parent = entity->parent.entity;

        if (parent) {
            entity->next_sibling = parent->first_child;
            parent->first_child = entity;
        }
    }
}

/* ---- Warnings ---- */

/* Only a brick that always has the delete in its scene is mended for it, since one below it may be
   shared with scenes that keep the entity. */
static void
note_loss(BwComposer *composer, BwDiagnostic *warning, const BwBrick *brick, const BwEntity *shown,
          const BwReference *lost, BwFix fix)
{
    const BwDelete *delete = lost->entity->deleted_by;
    g_autofree char *place = bw_describe_place(delete->target.element);
    BwIssue *issue = bw_note_issue(composer, warning, shown);
    const BwElement *holder = lost->element->parent;

    while (holder && !g_str_equal(holder->name, "template"))
        holder = holder->parent;
    if (bw_brick_depends_on(brick, delete->brick) && !holder) {
        issue->fix = fix;
        issue->reference = lost;
        bw_diagnostic_hint(warning, _("The delete is at %s"), place);
    } else if (fix == BW_FIX_DROP) {
        bw_diagnostic_hint(warning, _("The delete is at %s. If that is meant, add a <disconnect>"),
                           place);
    } else {
        bw_diagnostic_hint(warning, _("The delete is at %s. If that is meant, add an <override>"),
                           place);
    }
}

static void
warn_of_rival(BwComposer *composer, const BwSetting *winner, const BwProperty *property)
{
    const BwSetting *rival = winner->beaten;

    while (rival && bw_brick_depends_on(winner->brick, rival->brick))
        rival = rival->beaten;
    if (!rival)
        return;

    const BwSpot spot = spot_of(composer, winner->element, winner->attribute);
    g_autofree char *place = bw_describe_place(rival->element);
    BwDiagnostic *warning =
        bw_warning_at(&spot, 0, "override-conflict",
                      _("Both %s and %s override “%s” of “%s”, and neither uses the other: this "
                        "one wins by order"),
                      rival->brick->path, winner->brick->path,
                      property->name + (property->name[0] == '_'), winner->entity->id);
    bw_diagnostic_hint(
        warning, _("The other is at %s. An override in a brick that uses both settles it"), place);
    bw_note_issue(composer, warning, winner->entity);
}

static void
warn_of_values(BwComposer *composer, const BwEntity *entity)
{
    for (guint i = 0; i < entity->type->properties->len; i++) {
        const BwProperty *property = entity->type->properties->pdata[i];
        const BwSetting *setting = entity->settings[i];

        if (setting)
            warn_of_rival(composer, setting, property);
        for (guint k = 0; setting && k < setting->reference_count; k++) {
            const BwReference *reference = &setting->references[k];
            const BwSpot spot = spot_of(composer, setting->element, setting->attribute);

            if (reference->entity && reference->entity->state != BW_ENTITY_PRESENT)
                note_loss(composer,
                          bw_warning_at(&spot, 0, "deleted-reference",
                                        _("“%s” of “%s” refers to “%s”, which %s deletes"),
                                        property->name, entity->id, reference->id,
                                        reference->entity->deleted_by->brick->path),
                          setting->brick, entity, reference, BW_FIX_CLEAR);
        }
    }
}

/* ---- Wires ---- */

static guint
hash_wire(gconstpointer data)
{
    const BwWire *wire = data;

    return (g_str_hash(wire->from.id) * 31 + g_str_hash(wire->to.id)) * 31 +
           g_str_hash(wire->input);
}

static gboolean
same_wire(gconstpointer one, gconstpointer other)
{
    const BwWire *a = one, *b = other;

    return a->from.entity == b->from.entity && a->to.entity == b->to.entity &&
           g_str_equal(a->event, b->event) && g_str_equal(a->input, b->input);
}

static void
check_ends(BwComposer *composer, BwWire *wire)
{
    const gboolean from_stays = wire->from.entity->state == BW_ENTITY_PRESENT;
    const gboolean to_stays = wire->to.entity->state == BW_ENTITY_PRESENT;
    const BwReference *lost = from_stays ? &wire->to : &wire->from;
    const BwSpot spot = spot_of(composer, wire->element, lost->attribute);

    wire->live = from_stays && to_stays;
    /* A wire within what is deleted is missed by nothing. */
    if (from_stays != to_stays)
        note_loss(composer,
                  bw_warning_at(&spot, 0, "deleted-wire",
                                _("The wire from “%s” to “%s” never fires, as %s deletes “%s”"),
                                wire->from.id, wire->to.id, lost->entity->deleted_by->brick->path,
                                lost->id),
                  wire->brick, from_stays ? wire->from.entity : wire->to.entity, lost, BW_FIX_DROP);
}

static void
settle_wires(BwComposer *composer)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(hash_wire, same_wire);

    BW_EACH(BwBrick, brick, composer->scene->bricks) {
        BW_EACH(BwWire, wire, brick->wires) {
            const BwSpot spot = spot_of(composer, wire->element, NULL);

            if (wire->cuts && !g_hash_table_contains(latest, wire))
                bw_note_issue(composer,
                              bw_warning_at(&spot, 0, "unknown-wire",
                                            _("There is no such wire to disconnect")),
                              wire->from.entity)
                    ->fix = wire->element->parent->parent ? BW_FIX_NONE : BW_FIX_DROP;
            g_hash_table_add(latest, wire);
        }
    }
    BW_EACH(BwBrick, brick, composer->scene->bricks) {
        BW_EACH(BwWire, wire, brick->wires) {
            if (!wire->cuts && g_hash_table_lookup(latest, wire) == wire)
                check_ends(composer, wire);
        }
    }
}

void
bw_settle(BwComposer *composer)
{
    settle_hierarchy(composer);
    BW_EACH(BwEntity, entity, composer->scene->entities) {
        if (entity->state == BW_ENTITY_PRESENT)
            warn_of_values(composer, entity);
    }
    settle_wires(composer);
}
