/* Small sums on points and boxes. `check` uses them too, so that it finds what the VM will. */
#pragma once

#include "core/values/elementary.h"

#include <brickwork/space.h>
#include <math.h>

static inline bw_vec3
bw_plus(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline bw_vec3
bw_minus(bw_vec3 a, bw_vec3 b)
{
    return (bw_vec3){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline bw_vec3
bw_raised(bw_vec3 point, float height)
{
    return (bw_vec3){ point.x, point.y, point.z + height };
}

static inline bw_vec3
bw_turned(bw_vec3 v, float cosine, float sine)
{
    return (bw_vec3){ v.x * cosine - v.y * sine, v.x * sine + v.y * cosine, v.z };
}

static inline float
bw_between(bw_vec3 a, bw_vec3 b)
{
    const bw_vec3 d = bw_minus(a, b);

    return sqrtf(d.x * d.x + d.y * d.y + d.z * d.z);
}

static inline bool
bw_is_point(bw_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* ---- Paths ---- */

typedef struct {
    bw_path *path;
    bw_vec3 last;
} bw_path_writer;

static inline bw_path_writer
bw_path_begin(bw_path *path)
{
    path->count = 0;
    path->length = 0;
    return (bw_path_writer){ path, { 0, 0, 0 } };
}

static inline void
bw_path_add(bw_path_writer *writer, bw_vec3 point)
{
    bw_path *path = writer->path;

    if (path->count > 0)
        path->length += bw_between(writer->last, point);
    if (path->count < path->capacity)
        path->points[path->count] = point;
    path->count++;
    writer->last = point;
}

/* ---- The boxes of areas ---- */

typedef struct {
    bw_vec3 centre, half;
    float cosine, sine;
} bw_room;

static inline bw_room
bw_room_at(bw_pose pose, bw_vec3 extent)
{
    double sine, cosine;

    bw_sine_cosine(pose.heading, &sine, &cosine);
    return (bw_room){ bw_raised(pose.position, extent.z / 2),
                      { extent.x / 2, extent.y / 2, extent.z / 2 },
                      (float)cosine,
                      (float)sine };
}

static inline bw_vec3
bw_room_local(const bw_room *room, bw_vec3 point)
{
    return bw_turned(bw_minus(point, room->centre), room->cosine, -room->sine);
}

static inline float
bw_excess(float offset, float half)
{
    return fabsf(offset) > half ? fabsf(offset) - half : 0;
}

/* 0 inside. */
static inline float
bw_room_distance(const bw_room *room, bw_vec3 point)
{
    const bw_vec3 local = bw_room_local(room, point);
    const bw_vec3 out = { bw_excess(local.x, room->half.x), bw_excess(local.y, room->half.y),
                          bw_excess(local.z, room->half.z) };

    return bw_between(out, (bw_vec3){ 0, 0, 0 });
}

typedef struct {
    uint32_t number; /* The caller's, from 1. 0 for none. */
    float distance, volume;
} bw_near_room;

/* The two rooms that are nearest to a point. Start with all zero. */
typedef struct {
    bw_near_room rooms[2];
} bw_nearest_rooms;

/* Of two as near the smaller wins, so that a closet can stand inside a hall. */
static inline bool
bw_is_nearer(bw_near_room one, bw_near_room other)
{
    if (!other.number || one.distance != other.distance)
        return !other.number || one.distance < other.distance;
    return one.volume != other.volume ? one.volume < other.volume : one.number < other.number;
}

/* Rooms may come in any order, and more than once. */
static inline void
bw_nearest_consider(bw_nearest_rooms *nearest, uint32_t number, const bw_room *room, bw_vec3 point,
                    float reach)
{
    const bw_near_room next = { number, bw_room_distance(room, point),
                                room->half.x * room->half.y * room->half.z };

    if (!(next.distance <= reach) || number == nearest->rooms[0].number)
        return;
    if (bw_is_nearer(next, nearest->rooms[0])) {
        nearest->rooms[1] = nearest->rooms[0];
        nearest->rooms[0] = next;
    } else if (bw_is_nearer(next, nearest->rooms[1])) {
        nearest->rooms[1] = next;
    }
}
