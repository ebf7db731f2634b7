#include "model/level/sketch.h"

#include "model/level/edits.h"

#include <core/values/number.h>

#define FLOOR_HEIGHT 0.15F /* A block that is no higher above its storey is a floor. */
#define HEADROOM 1.9F

static const BwExpr *
value_of(const BwEntity *entity, const char *property, bw_type_kind kind)
{
    const BwExpr *value = bw_entity_value(entity, property);

    return value && value->type && value->type->kind == kind ? value : NULL;
}

float
bw_entity_float(const BwEntity *entity, const char *property, float otherwise)
{
    const BwExpr *value = value_of(entity, property, BW_TYPE_FLOAT);

    return value ? bw_word_float(value->words[0]) : otherwise;
}

gboolean
bw_entity_flag(const BwEntity *entity, const char *property, gboolean otherwise)
{
    const BwExpr *value = value_of(entity, property, BW_TYPE_BOOL);

    return value ? value->words[0] != 0 : otherwise;
}

const char *
bw_entity_title(const BwEntity *entity)
{
    return entity->name ? entity->name : entity->id;
}

BwFigureKind
bw_figure_kind_of(const BwEntityType *type)
{
    static const struct {
        const char *symbol;
        BwFigureKind kind;
    } known[] = {
        { "_Block", BW_FIGURE_BLOCK },     { "_Area", BW_FIGURE_AREA },
        { "_Trigger", BW_FIGURE_TRIGGER }, { "_Door", BW_FIGURE_DOOR },
        { "_Choke", BW_FIGURE_CHOKE },     { "_Waypoint", BW_FIGURE_WAYPOINT },
        { "_Light", BW_FIGURE_LIGHT },     { "_SpawnPoint", BW_FIGURE_SPAWN },
        { "_Guard", BW_FIGURE_GUARD },     { "_Target", BW_FIGURE_PLAYER },
        { "_Actor", BW_FIGURE_ACTOR },
    };
    const gint size = bw_entity_type_find(type, "size");
    const BwType *size_type = size < 0 ? NULL : ((BwProperty *)type->properties->pdata[size])->type;
    const BwExpr *tree = ((BwProperty *)type->properties->pdata[BW_OWN_TREE])->initial;

    for (guint i = 0; i < G_N_ELEMENTS(known); i++) {
        if (bw_entity_type_is(type, known[i].symbol))
            return known[i].kind;
    }
    if (size_type && size_type->kind == BW_TYPE_VEC3)
        return BW_FIGURE_MESH;
    /* One that has a tree and nothing else is a script, and no character. */
    if (tree && *tree->text && type->properties->len > BW_OWN_COUNT)
        return BW_FIGURE_ACTOR;
    return *type->name ? BW_FIGURE_THING : BW_FIGURE_GROUP;
}

gboolean
bw_figure_is_marker(const BwFigure *figure)
{
    return figure->kind >= BW_FIGURE_CHOKE;
}

guint
bw_figure_outline(const BwFigure *figure, bw_pose pose, bw_vec3 corners[BW_BLOCK_MAX_VERTICES])
{
    const bw_block *block = figure->entity->block;
    const bw_vec3 east =
        bw_turn_and_scale((bw_vec3){ 1, 0, 0 }, pose.heading, figure->entity->scale);
    const guint count = bw_figure_is_marker(figure) ? 0 : block ? block->vertex_count : 4;

    for (guint i = 0; i < count; i++) {
        const float x =
            block ? block->vertices[i].x : figure->size.x * (i == 1 || i == 2 ? 0.5F : -0.5F);
        const float y = block ? block->vertices[i].y : figure->size.y * (i >= 2 ? 0.5F : -0.5F);

        corners[i] = (bw_vec3){ pose.position.x + x * east.x - y * east.y,
                                pose.position.y + x * east.y + y * east.x, pose.position.z };
    }
    return count;
}

static void
widen(BwExtent *extent, BwExtent other)
{
    *extent = (BwExtent){ MIN(extent->left, other.left), MIN(extent->bottom, other.bottom),
                          MAX(extent->right, other.right), MAX(extent->top, other.top) };
}

static BwExtent
extent_at(bw_vec3 point)
{
    return (BwExtent){ point.x, point.y, point.x, point.y };
}

static void
measure_block(BwFigure *figure, const bw_block *block)
{
    const BwEntity *entity = figure->entity;
    float highest = -INFINITY;

    for (guint i = 0; i < block->vertex_count; i++)
        highest = MAX(highest, block->top + block->vertices[i].rise);
    figure->low += block->bottom * entity->scale;
    figure->high += highest * entity->scale;
    figure->kind = figure->high <= FLOOR_HEIGHT ? BW_FIGURE_FLOOR
                   : figure->low >= HEADROOM    ? BW_FIGURE_ROOF
                                                : BW_FIGURE_BLOCK;
}

static BwFigure
figure_of(const BwEntity *entity, BwFigureKind kind)
{
    const BwExpr *size =
        kind < BW_FIGURE_CHOKE && !entity->block ? value_of(entity, "size", BW_TYPE_VEC3) : NULL;
    BwFigure figure = { .entity = entity,
                        .kind = kind,
                        .low = entity->pose.position.z,
                        .high = entity->pose.position.z };
    bw_vec3 corners[BW_BLOCK_MAX_VERTICES];

    if (entity->block) {
        measure_block(&figure, entity->block);
    } else if (size) {
        figure.size =
            (bw_vec3){ fabsf(bw_word_float(size->words[0])), fabsf(bw_word_float(size->words[1])),
                       bw_word_float(size->words[2]) };
        figure.high += figure.size.z * entity->scale;
    } else if (kind < BW_FIGURE_CHOKE || entity->mistyped) {
        figure.kind = BW_FIGURE_THING;
    }

    const guint count = bw_figure_outline(&figure, entity->pose, corners);
    figure.extent = extent_at(count ? corners[0] : entity->pose.position);
    for (guint i = 1; i < count; i++)
        widen(&figure.extent, extent_at(corners[i]));
    return figure;
}

static int
compare_figures(gconstpointer one, gconstpointer other, G_GNUC_UNUSED gpointer data)
{
    const BwFigure *a = one, *b = other;

    return a->kind != b->kind ? (int)a->kind - (int)b->kind
                              : (a->high > b->high) - (a->high < b->high);
}

static void
add_link(BwSketch *sketch, BwLink link)
{
    if (link.from && link.to && link.from != link.to)
        g_array_append_val(sketch->links, link);
}

/* A route leads from its walker through the stops, and back to the first. */
static void
add_references(BwSketch *sketch, const BwFigure *owner, const BwSetting *setting)
{
    const BwEntityType *type = owner->entity->type;
    const gboolean is_route = bw_route_property(type) == type->properties->pdata[setting->property];
    const BwFigure *first = NULL, *last = NULL;
    guint stops = 0;

    for (guint i = 0; i < setting->reference_count; i++) {
        const BwFigure *target = bw_sketch_find(sketch, setting->references[i].entity);

        if (!target || target->entity->state != BW_ENTITY_PRESENT)
            continue;
        add_link(sketch, (BwLink){ is_route ? BW_LINK_ROUTE : BW_LINK_REFERENCE,
                                   is_route && last ? last : owner, target, owner, NULL });
        first = first ? first : target;
        last = target;
        stops++;
    }
    if (is_route && stops > 2)
        add_link(sketch, (BwLink){ BW_LINK_ROUTE, last, first, owner, NULL });
}

static void
add_links(BwSketch *sketch, const BwComposition *scene)
{
    for (const BwFigure *figure = sketch->figures; figure < sketch->figures + sketch->count;
         figure++) {
        const BwEntity *entity = figure->entity;

        for (guint i = BW_OWN_COUNT; i < entity->type->properties->len; i++) {
            if (entity->state == BW_ENTITY_PRESENT && entity->settings[i] &&
                entity->settings[i]->reference_count > 0)
                add_references(sketch, figure, entity->settings[i]);
        }
    }
    BW_EACH(BwBrick, brick, scene->bricks) {
        BW_EACH(BwWire, wire, brick->wires) {
            const BwFigure *from = bw_sketch_find(sketch, wire->from.entity);

            if (wire->live)
                add_link(sketch, (BwLink){ BW_LINK_WIRE, from,
                                           bw_sketch_find(sketch, wire->to.entity), from, wire });
        }
    }
}

BwSketch *
bw_sketch_new(const BwComposition *scene)
{
    g_autoptr(GHashTable) kinds = g_hash_table_new(NULL, NULL);
    BwSketch *sketch = g_new0(BwSketch, 1);

    sketch->figures = g_new0(BwFigure, scene->entities->len + 1);
    sketch->links = g_array_new(FALSE, FALSE, sizeof(BwLink));
    sketch->by_entity = g_hash_table_new(NULL, NULL);
    BW_EACH(BwEntity, entity, scene->entities) {
        gpointer kind;

        if (!g_hash_table_lookup_extended(kinds, entity->type, NULL, &kind)) {
            kind = GUINT_TO_POINTER(bw_figure_kind_of(entity->type));
            g_hash_table_insert(kinds, (gpointer)entity->type, kind);
        }
        sketch->figures[sketch->count++] = figure_of(entity, GPOINTER_TO_UINT(kind));
    }
    g_qsort_with_data(sketch->figures, (gint)sketch->count, sizeof(BwFigure), compare_figures,
                      NULL);
    for (guint i = 0; i < sketch->count; i++)
        g_hash_table_insert(sketch->by_entity, (gpointer)sketch->figures[i].entity,
                            &sketch->figures[i]);
    BW_EACH(BwIssue, issue, scene->issues) {
        BwFigure *figure = g_hash_table_lookup(sketch->by_entity, issue->entity);

        if (figure)
            *(issue->severity == BW_SEVERITY_ERROR ? &figure->has_error : &figure->has_warning) =
                TRUE;
    }
    add_links(sketch, scene);
    return sketch;
}

void
bw_sketch_free(BwSketch *sketch)
{
    g_free(sketch->figures);
    g_array_unref(sketch->links);
    g_hash_table_unref(sketch->by_entity);
    g_free(sketch);
}

const BwFigure *
bw_sketch_find(const BwSketch *sketch, const BwEntity *entity)
{
    return g_hash_table_lookup(sketch->by_entity, entity);
}

GPtrArray *
bw_sketch_list_within(const BwSketch *sketch, const GPtrArray *entities)
{
    g_autoptr(GPtrArray) all = bw_entities_tops(entities);
    GPtrArray *figures = g_ptr_array_new();

    for (guint i = 0; i < all->len; i++) {
        const BwEntity *entity = all->pdata[i];

        for (BwEntity *child = entity->first_child; child; child = child->next_sibling)
            g_ptr_array_add(all, child);
        g_ptr_array_add(figures, (gpointer)bw_sketch_find(sketch, entity));
    }
    return figures;
}

gboolean
bw_sketch_measure(const BwSketch *sketch, const GPtrArray *figures, BwExtent *extent)
{
    *extent = (BwExtent){ INFINITY, INFINITY, -INFINITY, -INFINITY };
    for (guint i = 0; i < (figures ? figures->len : sketch->count); i++) {
        const BwFigure *figure = figures ? figures->pdata[i] : &sketch->figures[i];

        if (figure->kind != BW_FIGURE_GROUP || !figure->entity->first_child)
            widen(extent, figure->extent);
    }
    return isfinite(extent->right - extent->left) && isfinite(extent->top - extent->bottom);
}
