#include "export/scenery.h"

#include <core/values/number.h>
#include <math.h>

#define PLASTER ((BwColor){ 0.78f, 0.77f, 0.74f })
#define WOOD ((BwColor){ 0.62f, 0.43f, 0.25f })
#define GUARD_RED ((BwColor){ 0.86f, 0.25f, 0.22f })
#define ACTOR_BLUE ((BwColor){ 0.21f, 0.52f, 0.89f })
#define PLAYER_GREEN ((BwColor){ 0.2f, 0.68f, 0.45f })

struct BwScenery {
    const BwUnit *unit;
    GPtrArray *props;
    GHashTable *by_id;
    GHashTable *shapes, *images; /* By a key that says what they show. */
    GStringChunk *ids;
    bw_scene *scene;
    GHashTable *by_slot; /* The props of its entities. */
    GHashTable *stale;   /* Those that it has changed. */
    gboolean settled;    /* What is there at the start has been met. */
};

/* ---- Values: those of the running scene if there is one, and otherwise the bricks' ---- */

static const BwProperty *
find_property(const BwProp *prop, const char *name, bw_type_kind kind)
{
    const gint position = bw_entity_type_find(prop->type, name);
    const BwProperty *property = position < 0 ? NULL : prop->type->properties->pdata[position];

    return property && property->type && property->type->kind == kind ? property : NULL;
}

static const BwExpr *
written_value(const BwProp *prop, const BwProperty *property)
{
    return prop->entity ? bw_entity_value(prop->entity, property->name) : property->initial;
}

static gboolean
live_value(const BwScenery *scenery, const BwProp *prop, const BwProperty *property,
           bw_value *value)
{
    return prop->live.generation != 0 &&
           bw_scene_get(
               scenery->scene, prop->live,
               bw_scene_find_property(scenery->scene, property->name, property->type->name),
               value) == BW_OK;
}

/* For a bool, a float or a vec3. Leaves `value` alone if the prop has no such property. */
static void
read_value(const BwScenery *scenery, const BwProp *prop, const char *name, bw_type_kind kind,
           bw_value *value)
{
    const BwProperty *property = find_property(prop, name, kind);
    const BwExpr *constant = property ? written_value(prop, property) : NULL;

    if (!constant || live_value(scenery, prop, property, value))
        return;
    if (kind == BW_TYPE_BOOL)
        value->boolean = constant->words[0] != 0;
    else if (kind == BW_TYPE_FLOAT)
        value->number = bw_word_float(constant->words[0]);
    else
        value->vec3 =
            (bw_vec3){ bw_word_float(constant->words[0]), bw_word_float(constant->words[1]),
                       bw_word_float(constant->words[2]) };
}

static gboolean
read_flag(const BwScenery *scenery, const BwProp *prop, const char *name)
{
    bw_value value = { .boolean = false };

    read_value(scenery, prop, name, BW_TYPE_BOOL, &value);
    return value.boolean;
}

static float
read_number(const BwScenery *scenery, const BwProp *prop, const char *name)
{
    bw_value value = { .number = 0 };

    read_value(scenery, prop, name, BW_TYPE_FLOAT, &value);
    return value.number > 0 && isfinite(value.number) ? value.number : 0;
}

static const char *
read_text(const BwScenery *scenery, const BwProp *prop, const BwProperty *property)
{
    const BwExpr *constant = written_value(prop, property);
    bw_value value;

    if (live_value(scenery, prop, property, &value))
        return value.string.text;
    return constant ? constant->text : "";
}

static BwColor
read_color(const BwScenery *scenery, const BwProp *prop)
{
    const BwProperty *named = find_property(prop, "color", BW_TYPE_STRING);
    bw_value value = { .vec3 = { 1, 1, 1 } };

    read_value(scenery, prop, "color", BW_TYPE_VEC3, &value);

    BwColor color = { value.vec3.x, value.vec3.y, value.vec3.z };
    if (named)
        bw_color_parse(read_text(scenery, prop, named), &color);
    return color;
}

/* The file that its first property of that look names, or NULL. */
static char *
read_path(const BwScenery *scenery, const BwProp *prop, BwLook look)
{
    for (guint i = BW_OWN_COUNT; i < prop->type->properties->len; i++) {
        const BwProperty *property = prop->type->properties->pdata[i];
        const BwSetting *setting = prop->entity ? prop->entity->settings[i] : NULL;

        if (bw_property_look(prop->type, property) != look || !property->type ||
            property->type->kind != BW_TYPE_STRING)
            continue;

        const char *name = read_text(scenery, prop, property);
        return *name ? bw_asset_path(setting ? setting->element : property->element, name) : NULL;
    }
    return NULL;
}

/* ---- Looks ---- */

static BwImage *
find_image(BwScenery *scenery, const char *path)
{
    BwImage *image = path ? g_hash_table_lookup(scenery->images, path) : NULL;

    if (path && !image) {
        image = bw_image_load(path, NULL);
        image = image ? image : bw_image_ref(bw_image_placeholder());
        g_hash_table_insert(scenery->images, g_strdup(path), image);
    }
    return image;
}

static BwShape *
keep_shape(BwScenery *scenery, const char *key, BwShape *shape)
{
    g_hash_table_insert(scenery->shapes, g_strdup(key), shape);
    return shape;
}

static BwShape *
find_block(BwScenery *scenery, const BwEntity *entity)
{
    const bw_block *block = entity->block;
    g_autofree char *key = g_strdup_printf("block %p", (void *)entity->element);
    BwShape *shape = g_hash_table_lookup(scenery->shapes, key);
    BwImage *images[G_N_ELEMENTS(block->surfaces)] = { NULL };

    if (shape)
        return shape;
    for (guint i = 0; i < BW_SURFACE_SIDES + block->vertex_count; i++) {
        const char *name = block->surfaces[i].texture;
        const gboolean repeats = i > 0 && name == block->surfaces[i - 1].texture;
        g_autofree char *path =
            name && *name && !repeats ? bw_asset_path(entity->element, name) : NULL;

        images[i] = repeats ? images[i - 1] : find_image(scenery, path);
    }
    shape = bw_shape_new();
    bw_shape_add_block(shape, block, images, PLASTER);
    return keep_shape(scenery, key, shape);
}

static BwShape *
find_model(BwScenery *scenery, const char *path)
{
    g_autofree char *key = g_strconcat("model ", path, NULL);
    BwShape *shape = g_hash_table_lookup(scenery->shapes, key);

    if (!shape) {
        shape = bw_model_load(path, NULL);
        shape = keep_shape(scenery, key, shape ? shape : bw_shape_new());
    }
    return shape->parts->len > 0 ? shape : NULL;
}

static BwShape *
find_box(BwScenery *scenery, bw_vec3 size, gboolean is_open)
{
    g_autofree char *key = g_strdup_printf("box %a %a %a %d", size.x, size.y, size.z, is_open);
    BwShape *shape = g_hash_table_lookup(scenery->shapes, key);

    return shape ? shape
                 : keep_shape(scenery, key,
                              is_open ? bw_shape_new_open_door(size) : bw_shape_new_box(size));
}

static BwShape *
find_figure(BwScenery *scenery, gboolean is_down)
{
    BwShape *shape = g_hash_table_lookup(scenery->shapes, "figure");

    if (is_down)
        return find_box(scenery, (bw_vec3){ 1.7f, 0.5f, 0.25f }, FALSE);
    return shape ? shape : keep_shape(scenery, "figure", bw_shape_new_figure());
}

static BwPropKind
kind_of(const BwScenery *scenery, const BwProp *prop, gboolean has_model)
{
    static const struct {
        const char *symbol;
        BwPropKind kind;
    } kinds[] = {
        { "_Light", BW_PROP_LIGHT },  { "_AmbientLight", BW_PROP_AMBIENT },
        { "_Door", BW_PROP_DOOR },    { "_Trigger", BW_PROP_VOLUME },
        { "_Area", BW_PROP_VOLUME },  { "_Actor", BW_PROP_FIGURE },
        { "_Guard", BW_PROP_FIGURE }, { "_Target", BW_PROP_FIGURE },
        { "_Mesh", BW_PROP_OBJECT },
    };

    if (prop->entity && prop->entity->block)
        return BW_PROP_BLOCK;
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (bw_entity_type_is(prop->type, kinds[i].symbol))
            return kinds[i].kind;
    }
    if (g_str_equal(prop->id, "player"))
        return BW_PROP_FIGURE;
    if (has_model || find_property(prop, "size", BW_TYPE_VEC3))
        return BW_PROP_OBJECT;
    return prop->type == bw_unit_folder_type(scenery->unit) ? BW_PROP_FOLDER : BW_PROP_MARKER;
}

static BwColor
usual_color(const BwProp *prop)
{
    if (prop->kind == BW_PROP_DOOR)
        return WOOD;
    if (prop->kind != BW_PROP_FIGURE)
        return BW_WHITE;
    if (bw_entity_type_is(prop->type, "_Guard"))
        return GUARD_RED;
    return g_str_equal(prop->id, "player") ? PLAYER_GREEN : ACTOR_BLUE;
}

static void
dress(BwScenery *scenery, BwProp *prop)
{
    g_autofree char *mesh = read_path(scenery, prop, BW_LOOK_MESH);
    g_autofree char *texture = read_path(scenery, prop, BW_LOOK_TEXTURE);
    bw_value size = { .vec3 = { 1, 1, 1 } };

    read_value(scenery, prop, "size", BW_TYPE_VEC3, &size);
    prop->size = (bw_vec3){ fabsf(size.vec3.x), fabsf(size.vec3.y), fabsf(size.vec3.z) };
    prop->kind = kind_of(scenery, prop, mesh != NULL);
    prop->image = find_image(scenery, texture);
    prop->color = read_color(scenery, prop);
    if (!mesh && !texture && bw_color_pack(prop->color) == 0xffffff)
        prop->color = usual_color(prop);
    prop->shape = NULL;
    if (prop->kind == BW_PROP_LIGHT) {
        prop->intensity =
            read_flag(scenery, prop, "on") ? read_number(scenery, prop, "intensity") : 0;
        prop->range = read_number(scenery, prop, "range");
    } else if (prop->kind == BW_PROP_AMBIENT) {
        prop->intensity = MIN(read_number(scenery, prop, "level"), 1);
    }

    if (prop->kind == BW_PROP_BLOCK) {
        prop->shape = find_block(scenery, prop->entity);
    } else if (mesh && !(prop->shape = find_model(scenery, mesh))) {
        prop->shape = find_box(scenery, prop->size, FALSE);
        prop->image = bw_image_placeholder();
        prop->color = BW_WHITE;
    } else if (!mesh && prop->kind == BW_PROP_FIGURE) {
        prop->shape = find_figure(scenery, read_flag(scenery, prop, "down"));
    } else if (!mesh && (prop->kind == BW_PROP_OBJECT || prop->kind == BW_PROP_DOOR)) {
        prop->shape = find_box(scenery, prop->size,
                               prop->kind == BW_PROP_DOOR && read_flag(scenery, prop, "open"));
    }
    if (prop->shape && prop->shape->parts->len == 0)
        prop->shape = NULL;
}

/* ---- The whole ---- */

static BwProp *
add_prop(BwScenery *scenery, BwProp initial)
{
    BwProp *prop = g_memdup2(&initial, sizeof initial);

    g_ptr_array_add(scenery->props, prop);
    if (*prop->id)
        g_hash_table_insert(scenery->by_id, (gpointer)prop->id, prop);
    return prop;
}

static BwProp *
add_entity(BwScenery *scenery, const BwEntity *entity)
{
    BwProp *prop = add_prop(scenery, (BwProp){ .id = entity->id,
                                               .entity = entity,
                                               .type = entity->type,
                                               .pose = entity->pose,
                                               .scale = entity->scale });

    dress(scenery, prop);
    return prop;
}

BwScenery *
bw_scenery_new(const BwUnit *unit)
{
    BwScenery *scenery = g_new(BwScenery, 1);

    *scenery = (BwScenery){
        .unit = unit,
        .props = g_ptr_array_new_with_free_func(g_free),
        .by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .shapes =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)bw_shape_unref),
        .images =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)bw_image_unref),
        .ids = g_string_chunk_new(256),
        .by_slot = g_hash_table_new(NULL, NULL),
        .stale = g_hash_table_new(NULL, NULL),
    };
    BW_EACH(BwEntity, entity, bw_unit_composition(unit)->entities) {
        if (entity->state == BW_ENTITY_PRESENT)
            add_entity(scenery, entity);
    }
    return scenery;
}

void
bw_scenery_free(BwScenery *scenery)
{
    if (!scenery)
        return;
    if (scenery->scene)
        bw_scene_forget(scenery->scene, scenery);
    g_ptr_array_unref(scenery->props);
    g_hash_table_unref(scenery->by_id);
    g_hash_table_unref(scenery->shapes);
    g_hash_table_unref(scenery->images);
    g_string_chunk_free(scenery->ids);
    g_hash_table_unref(scenery->by_slot);
    g_hash_table_unref(scenery->stale);
    g_free(scenery);
}

const GPtrArray *
bw_scenery_props(const BwScenery *scenery)
{
    return scenery->props;
}

const BwProp *
bw_scenery_find(const BwScenery *scenery, const char *id)
{
    return g_hash_table_lookup(scenery->by_id, id);
}

/* ---- Following a running scene ---- */

static const BwEntityType *
find_type(const BwScenery *scenery, bw_entity_type_id id)
{
    BW_EACH(BwEntityType, type, bw_unit_entity_types(scenery->unit)) {
        if (id.index && bw_scene_find_type(scenery->scene, type->symbol).index == id.index)
            return type;
    }
    return bw_unit_folder_type(scenery->unit);
}

static void
note_change(void *user, bw_entity_id entity)
{
    BwScenery *scenery = user;
    BwProp *prop = g_hash_table_lookup(scenery->by_slot, GUINT_TO_POINTER(entity.slot));

    if (prop)
        g_hash_table_add(scenery->stale, prop);
}

static void
note_property(void *user, bw_entity_id entity, bw_property_id property G_GNUC_UNUSED,
              bw_entity_id by G_GNUC_UNUSED)
{
    note_change(user, entity);
}

static void
note_arrival(void *user, bw_entity_id entity)
{
    BwScenery *scenery = user;
    bw_entity_info info;

    bw_scene_describe(scenery->scene, entity, &info);

    BwProp *prop = g_hash_table_lookup(scenery->by_id, info.id);
    const BwEntity *written =
        info.brick ? bw_composition_find(bw_unit_composition(scenery->unit), info.id) : NULL;
    if (!prop && written)
        prop = add_entity(scenery, written);
    else if (!prop)
        prop = add_prop(scenery, (BwProp){ .id = g_string_chunk_insert_const(scenery->ids, info.id),
                                           .type = find_type(scenery, info.type) });
    prop->live = entity;
    g_hash_table_insert(scenery->by_slot, GUINT_TO_POINTER(entity.slot), prop);
    g_hash_table_add(scenery->stale, prop);
}

static void
note_leaving(void *user, bw_entity_id entity)
{
    BwScenery *scenery = user;
    BwProp *prop = g_hash_table_lookup(scenery->by_slot, GUINT_TO_POINTER(entity.slot));

    note_change(user, entity);
    g_hash_table_remove(scenery->by_slot, GUINT_TO_POINTER(entity.slot));
    if (prop)
        prop->live = (bw_entity_id){ 0 };
}

void
bw_scenery_follow(BwScenery *scenery, bw_scene *scene)
{
    scenery->scene = scene;
    BW_EACH(BwProp, prop, scenery->props)
        prop->gone = TRUE;
    bw_scene_observe(scene, &(bw_scene_observer)BW_SCENE_OBSERVER(.appeared = note_arrival,
                                                                  .vanishing = note_leaving,
                                                                  .moved = note_change,
                                                                  .changed = note_property,
                                                                  .user = scenery));
    bw_scenery_update(scenery);
    scenery->settled = TRUE;
}

gboolean
bw_scenery_update(BwScenery *scenery)
{
    gboolean stirred = FALSE;
    GHashTableIter iter;

    g_hash_table_iter_init(&iter, scenery->stale);
    for (gpointer key; g_hash_table_iter_next(&iter, &key, NULL);) {
        BwProp *prop = key;

        prop->gone = !bw_scene_locate(scenery->scene, prop->live, &prop->pose, &prop->scale);
        dress(scenery, prop);
        stirred |= scenery->settled && !prop->restless;
        prop->restless = scenery->settled;
        /* A game may spawn and destroy without end. */
        if (prop->gone && !prop->entity) {
            g_hash_table_remove(scenery->by_id, prop->id);
            g_ptr_array_remove(scenery->props, prop);
        }
    }
    g_hash_table_remove_all(scenery->stale);
    return stirred;
}
