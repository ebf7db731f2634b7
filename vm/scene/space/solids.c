#include "scene/space/solids.h"

#include "core/values/elementary.h"
#include "scene/space/block.h"

#include <string.h>

/* Takes a prism from the space of its entity into the level. */
static void
place(bw_prism *prism, bw_pose pose, float scale)
{
    double sine = 0, cosine = 1;

    if (!isfinite(pose.heading) || !(scale > 0)) {
        prism->count = 0;
        return;
    }
    if (pose.heading != 0)
        bw_sine_cosine(pose.heading, &sine, &cosine);
    for (uint32_t i = 0; i < prism->count; i++) {
        const double x = (double)prism->corners[i].x * scale,
                     y = (double)prism->corners[i].y * scale;
        prism->corners[i] = (bw_corner){ (float)(pose.position.x + (x * cosine - y * sine)),
                                         (float)(pose.position.y + (x * sine + y * cosine)) };
    }

    const double dx = prism->dx, dy = prism->dy;
    prism->dx = (float)(dx * cosine - dy * sine);
    prism->dy = (float)(dx * sine + dy * cosine);
    prism->bottom = pose.position.z + prism->bottom * scale;
    prism->top = pose.position.z + prism->top * scale;
}

bw_prism
bw_prism_of_block(const bw_block *block, bw_pose pose, float scale)
{
    const bw_block_vertex *first = &block->vertices[0];
    bw_prism prism = { .count = block->vertex_count,
                       .bottom = block->bottom,
                       .top = block->top + first->rise };
    bool level = true;

    for (uint32_t i = 0; i < prism.count; i++) {
        prism.corners[i] = (bw_corner){ block->vertices[i].x, block->vertices[i].y };
        level = level && block->vertices[i].rise == first->rise;
    }
    if (!level) {
        const bw_slope slope = bw_block_slope(block);
        prism.top = (float)(slope.height + slope.dx * first->x + slope.dy * first->y);
        prism.dx = (float)slope.dx;
        prism.dy = (float)slope.dy;
    }
    place(&prism, pose, scale);
    return prism;
}

bw_prism
bw_prism_of_size(bw_vec3 size, bw_pose pose, float scale)
{
    const float x = size.x / 2, y = size.y / 2;
    bw_prism prism = { .count = x > 0 && y > 0 && size.z > 0 ? 4 : 0,
                       .top = size.z,
                       .corners = { { -x, -y }, { x, -y }, { x, y }, { -x, y } } };

    place(&prism, pose, scale);
    return prism;
}

bw_box
bw_prism_bounds(const bw_prism *prism)
{
    const bw_corner first = prism->corners[0];
    bw_box box = BW_BOX_EMPTY;

    for (uint32_t i = 0; i < prism->count; i++) {
        const bw_corner at = prism->corners[i];
        const float top = prism->top + prism->dx * (at.x - first.x) + prism->dy * (at.y - first.y);
        box = bw_box_join(box, (bw_box){ { at.x, at.y, prism->bottom }, { at.x, at.y, top } });
    }
    return box;
}

bool
bw_prisms_equal(const bw_prism *a, const bw_prism *b)
{
    bool equal = a->count == b->count && a->bottom == b->bottom && a->top == b->top &&
                 a->dx == b->dx && a->dy == b->dy;

    for (uint32_t i = 0; equal && i < a->count; i++)
        equal = a->corners[i].x == b->corners[i].x && a->corners[i].y == b->corners[i].y;
    return equal;
}

bw_solids
bw_solids_make(const bw_allocator *allocator)
{
    bw_solids solids = { 0 };

    bw_allocator_adopt(&solids.allocator, allocator);
    return solids;
}

void
bw_solids_release(bw_solids *solids)
{
    bw_grid_release(&solids->grid, &solids->allocator);
    bw_slab_release(&solids->solids, &solids->allocator, sizeof(bw_solid));
    bw_slab_release(&solids->outlines, &solids->allocator, sizeof(bw_outline));
}

bw_result
bw_solids_add(bw_solids *solids, const bw_prism *prism, bw_entity_id entity, uint32_t flags,
              uint32_t *out)
{
    const bool is_long = prism->count > BW_SOLID_NEAR_CORNERS;
    const bw_box box = bw_prism_bounds(prism);

    *out = 0;
    if (prism->count < 3 || !bw_grid_accepts(&box))
        return BW_ERROR_ARGUMENT;
    if (!bw_slab_reserve(&solids->solids, &solids->allocator, 1, sizeof(bw_solid)) ||
        (is_long && !bw_slab_reserve(&solids->outlines, &solids->allocator, 1, sizeof(bw_outline))))
        return BW_ERROR_MEMORY;

    const uint32_t number = bw_slab_take(&solids->solids, sizeof(bw_solid));
    const uint32_t handle = bw_grid_add(&solids->grid, &solids->allocator, box, number);
    if (handle == 0) {
        bw_slab_return(&solids->solids, number, sizeof(bw_solid));
        return BW_ERROR_MEMORY;
    }

    bw_solid *solid = bw_solids_at(solids, number);
    *solid = (bw_solid){ handle,    (uint16_t)flags, (uint16_t)prism->count,
                         entity,    prism->bottom,   prism->top,
                         prism->dx, prism->dy,       .corners.far = 0 };
    if (is_long) {
        solid->corners.far = bw_slab_take(&solids->outlines, sizeof(bw_outline));
        memcpy(BW_SLAB_AT(bw_outline, &solids->outlines, solid->corners.far), prism->corners,
               sizeof(bw_outline));
    } else {
        memcpy(solid->corners.near, prism->corners, sizeof solid->corners.near);
    }
    *out = number;
    return BW_OK;
}

void
bw_solids_remove(bw_solids *solids, uint32_t number)
{
    const bw_solid *solid = bw_solids_at(solids, number);

    bw_grid_remove(&solids->grid, solid->handle);
    if (solid->count > BW_SOLID_NEAR_CORNERS)
        bw_slab_return(&solids->outlines, solid->corners.far, sizeof(bw_outline));
    bw_slab_return(&solids->solids, number, sizeof(bw_solid));
}

bw_prism
bw_solids_prism(const bw_solids *solids, uint32_t number)
{
    const bw_solid *solid = bw_solids_at(solids, number);
    bw_prism prism = {
        solid->count, solid->bottom, solid->top, solid->dx, solid->dy, { { 0, 0 } }
    };

    memcpy(prism.corners, bw_solid_corners(solids, solid), solid->count * sizeof(bw_corner));
    return prism;
}
