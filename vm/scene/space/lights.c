#include "scene/space/state.h"

/* Sums are in millionths, so that the order of the lamps plays no part. */
#define FULL_LIGHT 1000000

typedef struct {
    uint32_t handle;
    bw_entity_id entity;
    bw_vec3 position;
    float intensity, range;
} lamp;

void
bw_lights_remove(bw_space_state *state, bw_part *part)
{
    if (part->item == 0)
        return;
    bw_grid_remove(&state->lights.grid, BW_SLAB_AT(lamp, &state->lights.lamps, part->item)->handle);
    bw_slab_return(&state->lights.lamps, part->item, sizeof(lamp));
    part->item = 0;
}

void
bw_lights_refresh(bw_space_state *state, bw_entity_id entity, bw_part *part)
{
    bw_lights *lights = &state->lights;
    bw_pose pose;

    bw_lights_remove(state, part);
    if (!part->on || !bw_scene_locate(state->scene, entity, &pose, NULL))
        return;

    const float intensity = bw_space_read(state, entity, state->properties.intensity).number;
    const float range = bw_space_read(state, entity, state->properties.range).number;
    const float reach = bw_least(range, BW_GRID_REACH / 2);
    const bw_box box = bw_box_grow((bw_box){ pose.position, pose.position }, reach, reach);
    if (!(intensity > 0 && range > 0) || !bw_grid_accepts(&box))
        return;
    if (!bw_slab_reserve(&lights->lamps, &state->allocator, 1, sizeof(lamp))) {
        state->behind = true;
        return;
    }

    const uint32_t number = bw_slab_take(&lights->lamps, sizeof(lamp));
    const uint32_t handle = bw_grid_add(&lights->grid, &state->allocator, box, number);
    if (handle == 0) {
        bw_slab_return(&lights->lamps, number, sizeof(lamp));
        state->behind = true;
        return;
    }
    *BW_SLAB_AT(lamp, &lights->lamps, number) =
        (lamp){ handle, entity, pose.position, intensity, range };
    part->item = number;
}

void
bw_lights_find_ambient(bw_space_state *state)
{
    const bw_entity_type_id type = state->types[BW_PART_AMBIENT];

    state->lights.ambient = -1;
    for (bw_entity_id entity = { 0, 0 };
         (entity = bw_scene_next(state->scene, type, entity)).generation != 0;) {
        if (bw_space_part(state, entity)) {
            const float level = bw_space_read(state, entity, state->properties.level).number;
            state->lights.ambient = bw_most(state->lights.ambient, bw_least(bw_most(level, 0), 1));
        }
    }
}

typedef struct {
    const bw_space_state *state;
    bw_vec3 at;
    uint32_t sum;
} reading;

static void
add_lamp(void *user, uint32_t number)
{
    reading *meter = user;
    const bw_space_state *state = meter->state;
    const lamp *source = BW_SLAB_AT(lamp, &state->lights.lamps, number);
    const float distance = bw_point_distance(meter->at, source->position);
    const bw_ray ray = { meter->at, source->position, { source->entity, { 0, 0 } } };
    bw_hit hit = { 0 };

    if (meter->sum >= FULL_LIGHT || !(distance < source->range))
        return;

    /* The shade or the ceiling that a lamp sits in casts no shadow. */
    state->caster.cast(state->caster.user, &ray, 1, &hit);
    if (!hit.blocked || hit.distance + hit.thickness >= distance - 0.001f)
        meter->sum += (uint32_t)(bw_least(source->intensity * (1 - distance / source->range), 1) *
                                     FULL_LIGHT +
                                 0.5f);
}

float
bw_lights_measure(void *state, bw_vec3 at)
{
    const bw_lights *lights = &((bw_space_state *)state)->lights;
    const float ambient = lights->ambient >= 0 ? lights->ambient : (float)(lights->count == 0);
    reading meter = { state, at, (uint32_t)(ambient * FULL_LIGHT + 0.5f) };

    bw_grid_visit(&lights->grid, (bw_box){ at, at }, add_lamp, &meter);
    return bw_least((float)meter.sum / FULL_LIGHT, 1);
}

void
bw_lights_release(bw_space_state *state)
{
    bw_grid_release(&state->lights.grid, &state->allocator);
    bw_slab_release(&state->lights.lamps, &state->allocator, sizeof(lamp));
}
