/* Walkers plan a path, go along it, and plan again when the level changes near what is left. */
#include "core/values/elementary.h"
#include "scene/scene_private.h"
#include "scene/space/state.h"

/* All in metres. */
#define ARM_LENGTH 0.5f   /* Doors open this far ahead. */
#define SLACK 0.001f      /* Rounding alone makes no new walk, and no extra update. */
#define CHANGE_REACH 1.0f /* A change this near to a path may block it. */
#define FOLLOW_SHARE                                                                               \
    0.1f /* Of the distance: how far one who is followed may move without a new plan. */

static bw_walker *
walker_at(const bw_space_state *state, uint32_t number)
{
    return BW_SLAB_AT(bw_walker, &state->walkers, number);
}

bw_walker *
bw_walk_find(const bw_space_state *state, bw_entity_id entity)
{
    const bw_part *part = bw_space_part(state, entity);

    return part && part->walker != 0 ? walker_at(state, part->walker) : NULL;
}

static void
finish(bw_space_state *state, bw_walker *walker, bw_walk_status status)
{
    if (walker->token.serial != 0)
        bw_token_wake(state->world, walker->token);
    walker->token = (bw_token){ 0 };
    walker->status = status;
    walker->planned = false;
    walker->pause = 0;
}

/* ---- Planning ---- */

/* Takes so many metres off the end. */
static void
shorten(bw_walker *walker, float length)
{
    for (; walker->count > 1; walker->count--) {
        bw_vec3 *last = &walker->points[walker->count - 1];
        const float stretch = bw_point_distance(last[-1], *last);

        if (stretch > length + SLACK) {
            *last = bw_point_between(*last, last[-1], length / stretch);
            return;
        }
        length = bw_most(length - stretch, 0);
    }
}

static bw_result
search(bw_space_state *state, bw_walker *walker, bw_path_status *status)
{
    const bw_path_request request = { walker->at, walker->goal, walker->within, false };
    bw_path path = { .count = 16 };

    do {
        if (!bw_reserve(&state->allocator, &walker->points, &walker->capacity, path.count,
                        sizeof(bw_vec3)))
            return BW_ERROR_MEMORY;
        path = (bw_path){ .points = walker->points, .capacity = walker->capacity };
        *status = bw_paths_find(state, &request, &path);
    } while (*status == BW_PATH_FOUND && path.count > path.capacity);

    walker->count = path.count;
    for (uint32_t i = 0; *status == BW_PATH_FOUND && i < path.count; i++) {
        if (!bw_point_is_finite(path.points[i]))
            *status = BW_PATH_UNREACHABLE;
    }
    if (*status == BW_PATH_FOUND && path.count == 0)
        *status = BW_PATH_UNREACHABLE;
    return BW_OK;
}

/* Leaves it planned, ended, or waiting for the floor. */
static bw_result
plan(bw_space_state *state, bw_walker *walker)
{
    bw_path_status status;

    walker->planned = false;
    if (search(state, walker, &status) != BW_OK)
        return BW_ERROR_MEMORY;
    if (status == BW_PATH_FOUND) {
        const float gap = bw_plan_distance(walker->points[walker->count - 1], walker->goal);

        shorten(walker, bw_most(walker->within - gap, 0));
        walker->planned = true;
        walker->next = 1;
        if (walker->count == 1)
            finish(state, walker, BW_WALK_ARRIVED);
    } else if (status != BW_PATH_PENDING) {
        finish(state, walker,
               status == BW_PATH_LOCKED      ? BW_WALK_LOCKED
               : status == BW_PATH_OFF_FLOOR ? BW_WALK_OFF_FLOOR
                                             : BW_WALK_UNREACHABLE);
    }
    return BW_OK;
}

void
bw_walk_note_change(bw_space_state *state, bw_box where)
{
    bw_changes *changes = &state->changes;
    const uint32_t room = sizeof changes->boxes / sizeof *changes->boxes;

    if (state->walkers.last == 0)
        return;
    where = bw_box_grow(where, CHANGE_REACH, 2 * CHANGE_REACH);
    if (changes->count < room)
        changes->boxes[changes->count++] = where;
    else
        changes->boxes[room - 1] = bw_box_join(changes->boxes[room - 1], where);
}

static bool
is_touched(const bw_walker *walker, const bw_changes *changes)
{
    for (uint32_t i = 0; i < changes->count; i++) {
        for (uint32_t next = walker->next; next < walker->count; next++) {
            const bw_box way = bw_box_between(
                next == walker->next ? walker->at : walker->points[next - 1], walker->points[next]);
            if (bw_boxes_meet(&way, &changes->boxes[i]))
                return true;
        }
    }
    return false;
}

/* ---- Going ---- */

/* The first door that is shut or locked within so many metres along the path, or none. */
static bw_entity_id
find_door(const bw_space_state *state, const bw_walker *walker, float reach)
{
    bw_vec3 from = walker->at;

    for (uint32_t next = walker->next; next < walker->count && reach > 0; next++) {
        const float length = bw_point_distance(from, walker->points[next]);
        const bw_vec3 to = length > reach
                               ? bw_point_between(from, walker->points[next], reach / length)
                               : walker->points[next];
        const bw_ray ray = { .from = bw_point_raised(from, BW_KNEE_HEIGHT),
                             .to = bw_point_raised(to, BW_KNEE_HEIGHT) };
        /* One on whom a door has shut may step out of it. */
        const bw_hit hit =
            bw_solids_trace(&state->solids, &ray,
                            (bw_ray_filter){ BW_SOLID_SHUT | BW_SOLID_LOCKED, .leaves = true });

        if (hit.blocked)
            return hit.entity;
        reach -= length;
        from = to;
    }
    return (bw_entity_id){ 0, 0 };
}

static bool
has_flag(const bw_space_state *state, bw_entity_id door, uint32_t flag)
{
    const bw_part *part = bw_space_part(state, door);

    return part && part->item != 0 && (bw_solids_at(&state->solids, part->item)->flags & flag);
}

static bw_result
advance(bw_space_state *state, bw_walker *walker, float distance, bw_pose pose)
{
    const uint32_t visitor = bw_space_part(state, walker->entity)->visitor;
    const bw_entity_id entity = walker->entity;

    while (walker->next < walker->count && distance > 0) {
        const bw_vec3 from = walker->at, corner = walker->points[walker->next];
        const float length = bw_point_distance(from, corner);

        if (length <= distance + SLACK) {
            walker->at = corner;
            walker->next++;
        } else {
            walker->at = bw_point_between(from, corner, distance / length);
        }
        if (bw_plan_distance(from, corner) > SLACK)
            pose.heading =
                (float)bw_arc_tangent((double)corner.y - from.y, (double)corner.x - from.x);
        if (visitor != 0)
            bw_triggers_follow(state, visitor, walker->at);
        distance -= length;
    }
    pose.position = walker->at;
    if (walker->next == walker->count)
        finish(state, walker, BW_WALK_ARRIVED);
    return bw_scene_place(state->scene, entity, pose);
}

/* Looks where the walker is, and whether its plan still holds. False if the walk has ended. */
static bool
take_bearings(bw_space_state *state, bw_walker *walker, bw_pose *pose)
{
    bw_pose target;

    if (!bw_scene_locate(state->scene, walker->entity, pose, NULL) ||
        (walker->followed.generation != 0 &&
         !state->space.locate(state, walker->followed, &target))) {
        finish(state, walker, BW_WALK_UNREACHABLE);
        return false;
    }
    if (walker->followed.generation != 0) {
        const float left = bw_point_distance(pose->position, target.position) - walker->within;
        if (!walker->planned ||
            bw_point_distance(target.position, walker->goal) > FOLLOW_SHARE * left) {
            walker->goal = target.position;
            walker->planned = false;
        }
    }
    if (!walker->planned || bw_point_distance(pose->position, walker->at) > 10 * SLACK) {
        walker->at = pose->position;
        walker->planned = false;
    }
    walker->planned = walker->planned && !is_touched(walker, &state->earlier_changes) &&
                      !is_touched(walker, &state->changes);
    return true;
}

static bw_result
go(bw_space_state *state, bw_walker *walker, double dt)
{
    const int32_t serial = walker->serial;
    const float distance = (float)(walker->speed * dt);
    bw_entity_id opened = { 0, 0 };
    bw_pose pose;

    /* Whoever hears of an opened door may change anything, so each round starts afresh. Doors that
       keep shutting each other use up the rounds. */
    for (int round = 0; round < 16; round++) {
        if (walker->serial != serial || walker->status != BW_WALK_UNDER_WAY ||
            !take_bearings(state, walker, &pose))
            break;
        if (!walker->planned && plan(state, walker) != BW_OK)
            return BW_ERROR_MEMORY;
        if (!walker->planned)
            break;

        const bw_entity_id door = find_door(state, walker, distance + ARM_LENGTH);
        if (door.generation == 0)
            return advance(state, walker, distance, pose);
        /* An engine's path may know nothing of a lock, and a wire may shut a door at once. */
        if (has_flag(state, door, BW_SOLID_LOCKED) || bw_same_entity(door, opened)) {
            finish(state, walker, BW_WALK_LOCKED);
            break;
        }
        opened = door;
        if (bw_scene_set(state->scene, door, state->properties.open, (bw_value){ .boolean = true },
                         walker->entity) == BW_ERROR_MEMORY)
            return BW_ERROR_MEMORY;
    }
    return BW_OK;
}

bw_result
bw_walk_update(bw_space_state *state, double dt)
{
    bw_result result = BW_OK;

    state->earlier_changes = state->changes;
    state->changes.count = 0;
    for (uint32_t number = 1; number <= state->walkers.last; number++) {
        bw_walker *walker = walker_at(state, number);

        if (walker->status == BW_WALK_UNDER_WAY) {
            if (go(state, walker, dt) == BW_ERROR_MEMORY)
                result = BW_ERROR_MEMORY;
        } else if (walker->pause > 0) {
            walker->pause -= dt;
            if (walker->pause < 0.5e-6)
                finish(state, walker, walker->status);
        }
    }
    return result;
}

/* ---- Starting and stopping ---- */

void
bw_walk_lift(bw_space_state *state, bw_entity_id top)
{
    for (bw_entity_id entity = top; entity.generation != 0;) {
        const bw_part *part = bw_space_part(state, entity);
        bw_entity_info info;

        if (part && part->role <= BW_PART_MESH)
            bw_space_refresh(state, entity, top);
        bw_scene_describe(state->scene, entity, &info);
        if (info.first_child.generation != 0) {
            entity = info.first_child;
            continue;
        }
        while (!bw_same_entity(entity, top) && info.next_sibling.generation == 0 &&
               info.parent.generation != 0) {
            entity = info.parent;
            bw_scene_describe(state->scene, entity, &info);
        }
        entity = bw_same_entity(entity, top) ? (bw_entity_id){ 0, 0 } : info.next_sibling;
    }
}

bw_result
bw_walk_start(bw_space_state *state, bw_entity_id entity, bw_vec3 goal, float speed, float within)
{
    bw_part *part = bw_space_part(state, entity);
    bw_pose pose;

    if (!bw_scene_locate(state->scene, entity, &pose, NULL))
        return BW_ERROR_STALE;
    if (!bw_point_is_finite(goal) || !(speed > 0 && isfinite(speed) && within >= 0))
        return BW_ERROR_ARGUMENT;
    if (!part || (part->walker == 0 &&
                  !bw_slab_reserve(&state->walkers, &state->allocator, 1, sizeof(bw_walker))))
        return BW_ERROR_MEMORY;
    if (part->walker == 0) {
        part->walker = bw_slab_take(&state->walkers, sizeof(bw_walker));
        bw_triggers_watch(state, entity, part);
        bw_walk_lift(state, entity);
    }

    bw_walker *walker = walker_at(state, part->walker);
    finish(state, walker, BW_WALK_UNDER_WAY);
    state->walk_serial = state->walk_serial % INT32_MAX + 1;
    walker->serial = state->walk_serial;
    walker->entity = entity;
    walker->followed = (bw_entity_id){ 0, 0 };
    walker->at = pose.position;
    walker->goal = goal;
    walker->speed = speed;
    walker->within = within;
    if (plan(state, walker) == BW_OK)
        return BW_OK;
    walker->status = BW_WALK_NONE;
    return BW_ERROR_MEMORY;
}

bw_result
bw_scene_walk(bw_scene *scene, bw_entity_id entity, bw_vec3 goal, float speed, float within)
{
    return bw_walk_start(bw_scene_get_space_state(scene), entity, goal, speed, within);
}

void
bw_scene_stop_walking(bw_scene *scene, bw_entity_id entity)
{
    bw_space_state *state = bw_scene_get_space_state(scene);
    bw_walker *walker = bw_walk_find(state, entity);

    if (walker)
        finish(state, walker, BW_WALK_NONE);
}

bw_walk_status
bw_scene_walk_status(const bw_scene *scene, bw_entity_id entity, bw_path *rest)
{
    const bw_walker *walker = bw_walk_find(bw_scene_get_space_state(scene), entity);

    if (rest) {
        rest->count = 0;
        rest->length = 0;
    }
    if (rest && walker && walker->planned) {
        bw_path_append(rest, walker->at, walker->at);
        for (uint32_t i = walker->next; i < walker->count; i++)
            bw_path_append(rest, i == walker->next ? walker->at : walker->points[i - 1],
                           walker->points[i]);
    }
    return walker ? walker->status : BW_WALK_NONE;
}

void
bw_walk_forget(bw_space_state *state, uint32_t number)
{
    bw_walker *walker = walker_at(state, number);

    finish(state, walker, BW_WALK_NONE);
    bw_release(&state->allocator, walker->points, walker->capacity, sizeof(bw_vec3));
    bw_slab_return(&state->walkers, number, sizeof(bw_walker));
}

void
bw_walk_release(bw_space_state *state)
{
    for (uint32_t number = 1; number <= state->walkers.last; number++) {
        bw_walker *walker = walker_at(state, number);
        bw_release(&state->allocator, walker->points, walker->capacity, sizeof(bw_vec3));
    }
    bw_slab_release(&state->walkers, &state->allocator, sizeof(bw_walker));
}
