/* Events, the wires that leave from them, and the inputs that those reach. */
#include "scene/scene_private.h"

/* Inputs of doors and the like fire events at once, so wires can form a loop. */
#define LONGEST_CHAIN 64

bool
bw_reserve_wires(bw_scene *scene, size_t more)
{
    return bw_reserve(&scene->allocator, &scene->wires, &scene->wire_capacity,
                      scene->wire_count + more + 1, sizeof *scene->wires) &&
           bw_hash_reserve(&scene->wire_index, &scene->allocator, more);
}

static bool
same_ends(const bw_wiring *one, const bw_wiring *other)
{
    return one->from == other->from && one->event == other->event && one->to == other->to &&
           one->input == other->input;
}

void
bw_add_wiring(bw_scene *scene, bw_wiring *wiring)
{
    const uint32_t parts[] = { wiring->from, wiring->event, wiring->to, wiring->input };
    uint32_t hash = 0, probe = 0, index;

    for (int i = 0; i < 4; i++) {
        hash = (hash ^ parts[i]) * 0x9E3779B1U;
        hash ^= hash >> 15;
    }
    while ((index = bw_hash_next(&scene->wire_index, hash, &probe)) &&
           !same_ends(scene->wires[index].wirings, wiring))
        continue;
    if (!index) {
        uint32_t *last = &scene->records[wiring->from].last_wire;

        index = ++scene->wire_count;
        scene->wires[index].next = *last ? scene->wires[*last].next : index;
        if (*last)
            scene->wires[*last].next = index;
        *last = index;
        bw_hash_insert(&scene->wire_index, hash, index);
    }
    wiring->next = scene->wires[index].wirings;
    scene->wires[index].wirings = wiring;
}

/* The last word on a wire counts. */
static bool
is_connected(const bw_wire *wire)
{
    uint32_t highest = 0;
    bool connected = false;

    for (const bw_wiring *wiring = wire->wirings; wiring; wiring = wiring->next) {
        if (wiring->brick->rank > highest) {
            highest = wiring->brick->rank;
            connected = !wiring->cuts;
        }
    }
    return connected;
}

static bw_result
tell_tree(bw_scene *scene, bw_entity_id entity, const bw_signal *signal, bw_entity_id by)
{
    const bw_value field = { .entity = by };
    const bw_result result =
        signal->event.index && scene->records[bw_record_of(scene, entity)].tree.index
            ? bw_agent_send(scene->world, entity, signal->event, &field)
            : BW_OK;

    return result == BW_OK ? BW_OK
                           : bw_fail(&scene->error, result, "The event \"%s\" could not be queued",
                                     signal->symbol.key.name);
}

static bw_result
receive(bw_scene *scene, bw_entity_id entity, const char *input, bw_entity_id by)
{
    const bw_record *record = &scene->records[bw_record_of(scene, entity)];
    const bw_type_body *type = bw_type_body_of(scene, record->type);
    const bw_signal *signal = bw_symbols_at(
        &scene->signals, bw_find_signal(scene, input, type->inputs, type->input_count));

    if (!signal)
        return BW_ERROR_NOT_FOUND;

    const bw_result result = tell_tree(scene, entity, signal, by);
    BW_TELL(scene, received, entity, signal->symbol.key.name, by);
    return result;
}

static bw_result
follow_wires(bw_scene *scene, uint32_t last, uint32_t event, bw_entity_id by)
{
    bw_result result = BW_OK;

    for (uint32_t at = last; at && !scene->cascading;) {
        const bw_wire *wire = &scene->wires[at = scene->wires[at].next];
        const bw_wiring *ends = wire->wirings;

        if (ends->event == event && is_connected(wire)) {
            const bw_signal *input = bw_symbols_at(&scene->signals, ends->input);
            const bw_result sent =
                receive(scene, bw_entity_of(scene, ends->to), input->symbol.key.name, by);

            result = sent == BW_OK || sent == BW_ERROR_NOT_FOUND ? result : sent;
        }
        if (at == last)
            break;
    }
    return result;
}

/* Once a chain is too long all of it ends, as one that forks would otherwise take for ever. */
static bw_result
leave_chain(bw_scene *scene, bw_result result)
{
    if (scene->cascading)
        result = bw_fail(&scene->error, BW_ERROR_CASCADE, "Wires keep firing each other");
    if (--scene->firing == 0)
        scene->cascading = false;
    return result;
}

static bw_result
refuse(bw_scene *scene, bw_entity_id entity, const char *what, const char *name)
{
    const uint32_t index = bw_record_of(scene, entity);
    const char *id = scene->records[index].id;

    if (!index)
        return bw_scene_refuse_stale(scene);
    return bw_fail(&scene->error, BW_ERROR_NOT_FOUND, "The entity \"%s\" has no %s \"%s\"",
                   id ? id : "", what, name ? name : "");
}

bw_result
bw_scene_fire(bw_scene *scene, bw_entity_id entity, const char *event, bw_entity_id by)
{
    const bw_record *record = &scene->records[bw_record_of(scene, entity)];
    const bw_type_body *type = bw_type_body_of(scene, record->type);
    const uint32_t last_wire = record->last_wire;
    const bw_signal *signal = bw_symbols_at(
        &scene->signals, bw_find_signal(scene, event, type->events, type->event_count));

    if (!signal)
        return refuse(scene, entity, "event", event);
    scene->cascading |= ++scene->firing > LONGEST_CHAIN;
    if (scene->cascading)
        return leave_chain(scene, BW_OK);

    const bw_result told_tree = tell_tree(scene, entity, signal, by);
    BW_TELL(scene, fired, entity, signal->symbol.key.name, by);

    const bw_result followed = follow_wires(scene, last_wire, signal->symbol.index, by);
    return leave_chain(scene, told_tree != BW_OK ? told_tree : followed);
}

bw_result
bw_scene_send(bw_scene *scene, bw_entity_id entity, const char *input, bw_entity_id by)
{
    scene->cascading |= ++scene->firing > LONGEST_CHAIN;

    const bw_result result = scene->cascading ? BW_OK : receive(scene, entity, input, by);
    return leave_chain(scene, result == BW_ERROR_NOT_FOUND ? refuse(scene, entity, "input", input)
                                                           : result);
}
