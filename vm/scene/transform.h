/* A position, a turn about Z and a uniform scale. The compiler and the VM compose them alike. */
#pragma once

#include "core/values/elementary.h"

#include <brickwork/space.h>
#include <math.h>

typedef struct {
    bw_pose pose;
    float scale;
} bw_transform;

#define BW_IDENTITY ((bw_transform){ .scale = 1 })

static inline bw_vec3
bw_turn_and_scale(bw_vec3 point, float degrees, double scale)
{
    double sine = 0, cosine = 1;

    if (degrees != 0 && isfinite(degrees))
        bw_sine_cosine(degrees, &sine, &cosine);
    return (bw_vec3){ (float)((point.x * cosine - point.y * sine) * scale),
                      (float)((point.x * sine + point.y * cosine) * scale),
                      (float)(point.z * scale) };
}

/* Where `local`, as seen from `parent`, is in the level. */
static inline bw_transform
bw_transform_apply(bw_transform parent, bw_transform local)
{
    const bw_vec3 origin = parent.pose.position;
    const bw_vec3 way = bw_turn_and_scale(local.pose.position, parent.pose.heading, parent.scale);

    return (bw_transform){ { { origin.x + way.x, origin.y + way.y, origin.z + way.z },
                             parent.pose.heading + local.pose.heading },
                           parent.scale * local.scale };
}

/* The other way round. */
static inline bw_transform
bw_transform_within(bw_transform parent, bw_transform placed)
{
    const bw_vec3 origin = parent.pose.position, at = placed.pose.position;
    const bw_vec3 way = { at.x - origin.x, at.y - origin.y, at.z - origin.z };

    return (bw_transform){ { bw_turn_and_scale(way, -parent.pose.heading, 1.0 / parent.scale),
                             placed.pose.heading - parent.pose.heading },
                           placed.scale / parent.scale };
}

static inline bool
bw_pose_is_finite(bw_pose pose)
{
    return isfinite(pose.position.x) && isfinite(pose.position.y) && isfinite(pose.position.z) &&
           isfinite(pose.heading);
}

static inline bool
bw_same_transform(bw_transform one, bw_transform other)
{
    const bw_vec3 a = one.pose.position, b = other.pose.position;

    return a.x == b.x && a.y == b.y && a.z == b.z && one.pose.heading == other.pose.heading &&
           one.scale == other.scale;
}
