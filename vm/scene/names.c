/* Properties, entity types, events and inputs by name. */
#include "core/world/world.h"
#include "scene/bricks/format.h"

#include <stdio.h>
#include <string.h>

/* A property's type is only a name, which may be that of a handle or a list of lists. */
static bool
holds_key(const bw_scene *scene, bw_variable_id id, const bw_scene_key *key)
{
    const bw_world_variable *variable =
        bw_symbols_at(&scene->world->tables[BW_VARIABLES], id.index);
    const bw_type *item = variable && key->is_list ? variable->type->element
                          : variable               ? variable->type
                                                   : NULL;

    return item && bw_type_get_kind(item) == key->kind;
}

static void
link_key(const bw_scene *scene, bw_scene_key *key)
{
    const bw_variable_id variable =
        bw_world_find_variable(scene->world, key->symbol.key.name, key->symbol.key.detail);
    bw_value unused;

    /* A variable that agents share cannot stand for the property of one. */
    const bool shared = bw_world_get(scene->world, variable, &unused) == BW_OK ||
                        bw_group_get(scene->world, 0, variable, &unused) == BW_OK;
    key->variable = shared || !holds_key(scene, variable, key) ? (bw_variable_id){ 0 } : variable;
}

static void
link_signal(const bw_scene *scene, bw_signal *signal)
{
    const bw_event_id event = bw_world_find_event(scene->world, signal->symbol.key.name, NULL);
    const bw_member first = bw_event_get_field(scene->world, event, 0);
    const bool fits = !first.type || (bw_type_get_kind(first.type) == BW_VALUE_ENTITY &&
                                      !bw_event_get_field(scene->world, event, 1).type);

    signal->event = fits ? event : (bw_event_id){ 0 };
}

void
bw_scene_relink_names(bw_scene *scene)
{
    void *item;

    for (uint32_t i = 1; (item = bw_symbols_at(&scene->keys, i)); i++)
        link_key(scene, item);
    for (uint32_t i = 1; (item = bw_symbols_at(&scene->signals, i)); i++)
        link_signal(scene, item);
}

const bw_scene_key *
bw_intern_key(bw_scene *scene, const char *name, const char *type)
{
    const uint32_t known = scene->keys.count;
    bw_scene_key *key =
        bw_symbols_intern(&scene->keys, &scene->allocator, (bw_key){ name, type, 0 }, sizeof *key);

    if (key && key->symbol.index > known) {
        key->kind = bw_kind_named(type, &key->is_list);
        link_key(scene, key);
    }
    return key;
}

uint32_t
bw_intern_signal(bw_scene *scene, const char *name)
{
    const uint32_t known = scene->signals.count;
    bw_signal *signal =
        bw_symbols_intern(&scene->signals, &scene->allocator, bw_named(name), sizeof *signal);

    if (signal && signal->symbol.index > known)
        link_signal(scene, signal);
    return signal ? signal->symbol.index : 0;
}

uint32_t
bw_intern_type(bw_scene *scene, const char *symbol)
{
    const bw_scene_type *type =
        bw_symbols_intern(&scene->types, &scene->allocator, bw_named(symbol), sizeof *type);

    return type ? type->symbol.index : 0;
}

bool
bw_scene_start_names(bw_scene *scene)
{
    static const char *const own[][2] = { { "_position", "vec3" },
                                          { "_rotation", "float" },
                                          { "_scale", "float" },
                                          { "_tree", "tree" },
                                          { "_group", "int" } };

    for (uint32_t i = 0; i < BW_KEY_GROUP; i++) {
        if (!(scene->own[i].key = bw_intern_key(scene, own[i][0], own[i][1])))
            return false;
    }
    scene->own[BW_KEY_SCALE - 1].initial.number = 1;
    scene->own[BW_KEY_TREE - 1].initial.string.text = "";
    scene->folder = (bw_type_body){ .properties = scene->own, .property_count = BW_KEY_GROUP };
    return true;
}

uint32_t
bw_known_type(const bw_scene *scene, const char *name)
{
    const bw_scene_type *type = bw_symbols_find(&scene->types, bw_named(name));
    char ours[64];

    if ((!type || !type->body) && snprintf(ours, sizeof ours, "_%s", name) < (int)sizeof ours)
        type = bw_symbols_find(&scene->types, bw_named(ours));
    return type && type->body ? type->symbol.index : 0;
}

bool
bw_type_extends(const bw_scene *scene, uint32_t type, uint32_t base)
{
    while (type != 0 && type != base)
        type = bw_type_body_of(scene, type)->base;
    return type != 0;
}

const bw_type_property *
bw_type_find_key(const bw_type_body *type, uint32_t key)
{
    for (uint32_t i = 0; i < type->property_count; i++) {
        if (type->properties[i].key->symbol.index == key)
            return &type->properties[i];
    }
    return NULL;
}

const bw_type_property *
bw_type_find_name(const bw_type_body *type, const char *name)
{
    for (uint32_t i = type->property_count; i-- > 0;) {
        const char *own = type->properties[i].key->symbol.key.name;

        if (strcmp(own, name) == 0 || (i < BW_KEY_GROUP && strcmp(own + 1, name) == 0))
            return &type->properties[i];
    }
    return NULL;
}

uint32_t
bw_find_signal(const bw_scene *scene, const char *name, const uint32_t *among, uint32_t count)
{
    for (uint32_t i = 0; name && i < count; i++) {
        const bw_signal *signal = bw_symbols_at(&scene->signals, among[i]);

        if (strcmp(signal->symbol.key.name, name) == 0)
            return among[i];
    }
    return 0;
}

bw_entity_type_id
bw_scene_find_type(bw_scene *scene, const char *name)
{
    const uint32_t known = name ? bw_known_type(scene, name) : 0;

    return (bw_entity_type_id){ known || !name ? known : bw_intern_type(scene, name) };
}

const char *
bw_scene_type_name(const bw_scene *scene, bw_entity_type_id type)
{
    const bw_symbol *symbol = bw_symbols_at(&scene->types, type.index);

    return symbol ? symbol->key.name + (symbol->key.name[0] == '_') : NULL;
}

bw_entity_type_id
bw_scene_type_base(const bw_scene *scene, bw_entity_type_id type)
{
    return (bw_entity_type_id){ bw_type_body_of(scene, type.index)->base };
}

bw_property_id
bw_scene_find_property(bw_scene *scene, const char *name, const char *type)
{
    const bw_scene_key *key = name && type ? bw_intern_key(scene, name, type) : NULL;

    return (bw_property_id){ key ? key->symbol.index : 0 };
}

const bw_type_property *
bw_declaration_of_key(const bw_scene *scene, uint32_t key)
{
    const bw_type_property *found = NULL;

    for (uint32_t i = 1; !found && i <= scene->types.count; i++)
        found = bw_type_find_key(bw_type_body_of(scene, i), key);
    return found;
}
