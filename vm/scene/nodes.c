/* The nodes of schema/modules/scene.xml. */
#include "scene/scene_private.h"

#include <stdio.h>
#include <string.h>

static bw_status
give_text(bw_call *call, const char *text)
{
    return bw_call_return(call, (bw_value){ .string = { text, (uint32_t)strlen(text) } });
}

/* An entity that is gone is an ordinary failure. The rest is the author's mistake. */
static bw_status
conclude(bw_call *call, const bw_scene *scene, bw_result result)
{
    if (result == BW_OK || result == BW_ERROR_STALE)
        return result == BW_OK ? BW_SUCCESS : BW_FAILURE;
    return bw_call_fault(call, scene->error.text);
}

static bw_status
fault_absent(bw_call *call, bw_scene *scene)
{
    bw_scene_refuse_stale(scene);
    return bw_call_fault(call, scene->error.text);
}

/* ---- Finding ---- */

static bw_status
find(bw_call *call, void *user)
{
    return bw_call_return(call,
                          (bw_value){ .entity = bw_scene_find(user, call->ports[0].string.text) });
}

static bool
gather(bw_scene *scene, bw_list *list, bw_entity_id entity)
{
    if (!bw_reserve(&scene->allocator, &scene->scratch, &scene->scratch_capacity, list->count + 1U,
                    sizeof *scene->scratch))
        return false;
    scene->scratch[list->count++].entity = entity;
    list->items = scene->scratch;
    return true;
}

static bw_status
find_all(bw_call *call, void *user)
{
    bw_scene *scene = user;
    const bw_entity_type_id type = { bw_known_type(scene, call->ports[0].string.text) };
    bw_list found = { 0 };

    for (bw_entity_id entity = { 0 };
         type.index && (entity = bw_scene_next(scene, type, entity)).generation;) {
        if (!gather(scene, &found, entity))
            return conclude(call, scene, bw_scene_out_of_memory(scene));
    }
    return bw_call_return(call, (bw_value){ .list = found });
}

static bw_entity_info
describe(const bw_scene *scene, bw_entity_id entity)
{
    bw_entity_info info;

    return bw_scene_describe(scene, entity, &info) ? info
                                                   : (bw_entity_info){ .id = "", .name = "" };
}

static bw_status
children(bw_call *call, void *user)
{
    bw_scene *scene = user;
    bw_list found = { 0 };

    for (bw_entity_id child = describe(scene, call->ports[0].entity).first_child; child.generation;
         child = describe(scene, child).next_sibling) {
        if (!gather(scene, &found, child))
            return conclude(call, scene, bw_scene_out_of_memory(scene));
    }
    return bw_call_return(call, (bw_value){ .list = found });
}

static bw_status
parent(bw_call *call, void *user)
{
    return bw_call_return(call,
                          (bw_value){ .entity = describe(user, call->ports[0].entity).parent });
}

static bw_status
id(bw_call *call, void *user)
{
    return give_text(call, describe(user, call->ports[0].entity).id);
}

static bw_status
name(bw_call *call, void *user)
{
    return give_text(call, describe(user, call->ports[0].entity).name);
}

static bw_status
is(bw_call *call, void *user)
{
    const bw_entity_type_id type = { bw_known_type(user, call->ports[1].string.text) };

    return bw_scene_is(user, call->ports[0].entity, type) ? BW_SUCCESS : BW_FAILURE;
}

/* ---- Places ---- */

static bw_status
position(bw_call *call, void *user)
{
    bw_pose pose;

    if (!bw_scene_locate(user, call->ports[0].entity, &pose, NULL))
        return fault_absent(call, user);
    return bw_call_return(call, (bw_value){ .vec3 = pose.position });
}

static bw_status
heading(bw_call *call, void *user)
{
    bw_pose pose;

    if (!bw_scene_locate(user, call->ports[0].entity, &pose, NULL))
        return fault_absent(call, user);
    return bw_call_return(call, (bw_value){ .number = pose.heading });
}

static bw_status
place(bw_call *call, void *user)
{
    const bw_pose pose = { call->ports[1].vec3, call->ports[2].number };

    return conclude(call, user, bw_scene_place(user, call->ports[0].entity, pose));
}

static bw_status
attach(bw_call *call, void *user)
{
    return conclude(call, user,
                    bw_scene_set_parent(user, call->ports[0].entity, call->ports[1].entity));
}

/* ---- Life and wires ---- */

static bw_status
spawn(bw_call *call, void *user)
{
    bw_scene *scene = user;
    const char *type = call->ports[0].string.text;
    const bw_spawn_def def = BW_SPAWN_DEF(.type = { bw_known_type(scene, type) },
                                          .pose = { call->ports[1].vec3, call->ports[2].number });
    bw_value spawned = { .entity = { 0 } };
    const bw_result result = def.type.index ? bw_scene_spawn(scene, &def, &spawned.entity)
                                            : bw_fail(&scene->error, BW_ERROR_NOT_FOUND,
                                                      "No entity type is named \"%s\"", type);

    bw_call_set(call, 3, spawned);
    return conclude(call, scene, result);
}

static bw_status
destroy(bw_call *call, void *user)
{
    return conclude(call, user, bw_entity_destroy(call->world, call->ports[0].entity));
}

static bw_status
send(bw_call *call, void *user)
{
    return conclude(
        call, user,
        bw_scene_send(user, call->ports[0].entity, call->ports[1].string.text, call->agent));
}

static bw_status
fire(bw_call *call, void *user)
{
    const bw_entity_id by = call->ports[1].entity.generation ? call->ports[1].entity : call->agent;

    return conclude(call, user, bw_scene_fire(user, call->agent, call->ports[0].string.text, by));
}

/* ---- Properties ---- */

/* The property that the first two ports name, if the third port can hold it. */
static const bw_type_property *
named_property(const bw_call *call, bw_scene *scene)
{
    const bw_record *record = &scene->records[bw_record_of(scene, call->ports[0].entity)];
    const char *wanted = call->ports[1].string.text;
    const bw_type_property *property =
        bw_type_find_name(bw_type_body_of(scene, record->type), wanted);
    const bw_type *type = bw_call_get_port(call, 2).type;
    const bw_value_kind kind = bw_type_get_kind(type);

    if (property && (property->key->is_list
                         ? kind == BW_VALUE_LIST && property->key->kind == BW_VALUE_ENTITY
                         : kind == (property->key->kind == BW_VALUE_ENUM ? BW_VALUE_STRING
                                                                         : property->key->kind)))
        return property;
    bw_fail(&scene->error, BW_ERROR_NOT_FOUND,
            "The entity \"%s\" has no property \"%s\" of type %s", record->id ? record->id : "",
            wanted, bw_type_get_name(type));
    return NULL;
}

static bw_status
get(bw_call *call, void *user)
{
    bw_scene *scene = user;
    const bw_entity_id entity = call->ports[0].entity;
    const bw_type_property *property = named_property(call, scene);
    bw_value value;

    if (!bw_record_of(scene, entity))
        return fault_absent(call, scene);
    if (!property || bw_scene_get(scene, entity, (bw_property_id){ property->key->symbol.index },
                                  &value) != BW_OK)
        return bw_call_fault(call, scene->error.text);
    if (property->key->kind != BW_VALUE_ENUM)
        return bw_call_return(call, value);
    return give_text(call, (uint32_t)value.integer < property->value_count
                               ? property->values[value.integer]
                               : "");
}

static bw_status
set(bw_call *call, void *user)
{
    bw_scene *scene = user;
    const bw_entity_id entity = call->ports[0].entity;
    const bw_type_property *property = named_property(call, scene);
    bw_value value = call->ports[2];

    if (!bw_record_of(scene, entity))
        return BW_FAILURE;
    if (!property)
        return bw_call_fault(call, scene->error.text);
    if (property->key->kind == BW_VALUE_ENUM) {
        uint32_t at = 0;

        while (at < property->value_count && strcmp(property->values[at], value.string.text) != 0)
            at++;
        value.integer = (int32_t)at;
    }
    return conclude(call, scene,
                    bw_scene_set(scene, entity, (bw_property_id){ property->key->symbol.index },
                                 value, call->agent));
}

static bw_result
bind_accessors(bw_scene *scene, const char *suffix, const char *type)
{
    char node[32], signature[64];
    bw_binding binding =
        BW_BINDING(.name = node, .signature = signature, .tick = get, .user = scene);

    snprintf(node, sizeof node, "_Get%s", suffix);
    snprintf(signature, sizeof signature, "entity entity, string property, return %s", type);

    const bw_result result = bw_world_bind(scene->world, &binding);
    snprintf(node, sizeof node, "_Set%s", suffix);
    snprintf(signature, sizeof signature, "entity entity, string property, %s value", type);
    binding.tick = set;
    return result == BW_OK ? bw_world_bind(scene->world, &binding) : result;
}

bw_result
bw_scene_bind_nodes(bw_scene *scene)
{
    static const struct {
        const char *name, *signature;
        bw_status (*tick)(bw_call *call, void *user);
    } nodes[] = {
        { "_Find", "string id, return entity", find },
        { "_FindAll", "string type, return entity[]", find_all },
        { "_Children", "entity entity, return entity[]", children },
        { "_Parent", "entity entity, return entity", parent },
        { "_Id", "entity entity, return string", id },
        { "_Name", "entity entity, return string", name },
        { "_Is", "entity entity, string type", is },
        { "_Position", "entity entity, return vec3", position },
        { "_Heading", "entity entity, return float", heading },
        { "_Place", "entity entity, vec3 at, float heading", place },
        { "_Attach", "entity entity, entity to", attach },
        { "_Spawn", "string type, vec3 at, float heading, out entity entity", spawn },
        { "_Destroy", "entity entity", destroy },
        { "_Send", "entity entity, string input", send },
        { "_Fire", "string event, entity by", fire },
    };
    static const char *const accessors[][2] = {
        { "Bool", "bool" },         { "Int", "int" },   { "Float", "float" },
        { "String", "string" },     { "Vec3", "vec3" }, { "Entity", "entity" },
        { "Entities", "entity[]" },
    };
    bw_result result = BW_OK;

    for (size_t i = 0; result == BW_OK && i < sizeof nodes / sizeof *nodes; i++)
        result = bw_world_bind(scene->world,
                               &(bw_binding)BW_BINDING(.name = nodes[i].name,
                                                       .signature = nodes[i].signature,
                                                       .tick = nodes[i].tick, .user = scene));
    for (size_t i = 0; result == BW_OK && i < sizeof accessors / sizeof *accessors; i++)
        result = bind_accessors(scene, accessors[i][0], accessors[i][1]);
    return result;
}
