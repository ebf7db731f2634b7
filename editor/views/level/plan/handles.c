/* The handles of the selection: the corners and sides of one block or box, and a knob to turn by.
 */
#include "views/level/plan/private.h"

#define GRIP 7.0           /* Pixels. */
#define SHORTEST_SIDE 22.0 /* With less room, a handle would keep the thing from being moved. */
#define KNOB_DISTANCE 26.0

const BwFigure *
bw_plan_shaped(BwPlan *self)
{
    const GPtrArray *selection = bw_stage_get_selection(self->stage);
    const BwFigure *figure =
        selection->len == 1 ? bw_sketch_find(self->sketch, selection->pdata[0]) : NULL;

    if (!figure || bw_figure_is_marker(figure) || figure->entity->state != BW_ENTITY_PRESENT)
        return NULL;
    return bw_stage_permits(self->stage, figure->entity,
                            figure->entity->block ? BW_ACCESS_EDIT : BW_ACCESS_REFER, NULL)
               ? figure
               : NULL;
}

/* With its rise as z. */
static bw_vec3
local_position(const bw_block *shape, BwHandle handle)
{
    const bw_block_vertex a = shape->vertices[handle.index];
    const bw_block_vertex b =
        shape->vertices[(handle.index + (handle.kind == BW_HANDLE_SIDE)) % shape->vertex_count];

    return (bw_vec3){ (a.x + b.x) / 2, (a.y + b.y) / 2, (a.rise + b.rise) / 2 };
}

bw_vec3
bw_handle_position(const BwFigure *figure, BwHandle handle)
{
    const bw_block shape = bw_figure_shape(figure);

    return bw_transform_apply((bw_transform){ figure->entity->pose, figure->entity->scale },
                              (bw_transform){ { local_position(&shape, handle), 0 }, 1 })
        .pose.position;
}

static gboolean
place_knob(BwPlan *self, graphene_point_t *at)
{
    const GPtrArray *selection = bw_stage_get_selection(self->stage);
    const BwFigure *first = self->chosen->len ? self->chosen->pdata[0] : NULL;
    const BwExtent box = self->chosen_extent;

    if (!first || !bw_stage_permits(self->stage, selection->pdata[0], BW_ACCESS_REFER, NULL) ||
        first->entity->state != BW_ENTITY_PRESENT)
        return FALSE;
    if (self->chosen->len == 1 && bw_figure_is_marker(first)) {
        const bw_vec3 way = bw_turn_and_scale((bw_vec3){ (float)KNOB_DISTANCE + 4, 0, 0 },
                                              first->entity->pose.heading, 1);

        *at = bw_plan_to_pixel(self, first->entity->pose.position);
        *at = (graphene_point_t){ at->x + way.x, at->y - way.y };
    } else {
        *at = bw_plan_to_pixel(self, (bw_vec3){ (box.left + box.right) / 2, box.top, 0 });
        at->y -= (float)KNOB_DISTANCE;
    }
    return TRUE;
}

gboolean
bw_plan_place_handle(BwPlan *self, BwHandle handle, graphene_point_t *at)
{
    const BwFigure *figure = bw_plan_shaped(self);

    if (handle.kind == BW_HANDLE_TURN)
        return place_knob(self, at);
    if (!figure)
        return FALSE;

    const bw_block shape = bw_figure_shape(figure);
    const guint count = shape.vertex_count;
    const BwExtent box = figure->extent;
    if (handle.index >= count)
        return FALSE;
    *at = bw_plan_to_pixel(self, bw_handle_position(figure, handle));
    if (handle.kind == self->handle.kind && handle.index == self->handle.index)
        return TRUE;

    /* The corners of a thin wall would hide the handles of its ends. */
    float shortest = INFINITY;
    for (guint i = 0; handle.kind == BW_HANDLE_CORNER && i < 2; i++) {
        const bw_block_vertex a = shape.vertices[(handle.index + count - i) % count],
                              b = shape.vertices[(handle.index + count - i + 1) % count];

        shortest = fminf(shortest, hypotf(b.x - a.x, b.y - a.y) * figure->entity->scale);
    }
    return MAX(box.right - box.left, box.top - box.bottom) * self->zoom >= SHORTEST_SIDE &&
           shortest * self->zoom >= 2 * GRIP;
}

BwHandle
bw_plan_find_handle(BwPlan *self, bw_vec3 at)
{
    const graphene_point_t pixel = bw_plan_to_pixel(self, at);
    BwHandle found = { BW_HANDLE_NONE, 0 };
    double nearest = GRIP;
    graphene_point_t place;

    for (BwHandleKind kind = BW_HANDLE_CORNER; kind <= BW_HANDLE_TURN; kind++) {
        for (guint i = 0; i < (kind == BW_HANDLE_TURN ? 1 : BW_BLOCK_MAX_VERTICES); i++) {
            if (bw_plan_place_handle(self, (BwHandle){ kind, i }, &place) &&
                hypotf(place.x - pixel.x, place.y - pixel.y) < nearest) {
                nearest = hypotf(place.x - pixel.x, place.y - pixel.y);
                found = (BwHandle){ kind, i };
            }
        }
    }
    return found;
}

static void
push(bw_block *shape, guint side, bw_vec3 offset)
{
    const bw_vec3 normal = bw_shape_normal(shape, side);

    bw_shape_push_side(shape, side, offset.x * normal.x + offset.y * normal.y);
}

bw_block
bw_handle_drag(const BwFigure *figure, BwHandle handle, bw_vec3 offset)
{
    const bw_vec3 local =
        bw_turn_and_scale(offset, -figure->entity->pose.heading, 1.0 / figure->entity->scale);
    bw_block shape = bw_figure_shape(figure);
    const bw_block_vertex corner = shape.vertices[handle.index];

    if (handle.kind == BW_HANDLE_SIDE) {
        push(&shape, handle.index, local);
    } else if (figure->entity->block) {
        bw_shape_move_corner(&shape, handle.index, corner.x + local.x, corner.y + local.y);
    } else {
        const float x = corner.x + local.x, y = corner.y + local.y;

        /* A box stays one. Its vertices 0 and 1 share their y, as do 2 and 3. */
        shape.vertices[handle.index].x = shape.vertices[3 - handle.index].x = x;
        shape.vertices[handle.index].y = shape.vertices[handle.index ^ 1].y = y;
    }
    return shape;
}

void
bw_plan_apply_shape(BwPlan *self, const BwFigure *figure, const bw_block *shape)
{
    const bw_block_vertex low = shape->vertices[0], high = shape->vertices[2];

    bw_stage_seal(self->stage);
    if (figure->entity->block)
        bw_stage_reshape(self->stage, figure->entity, shape);
    else
        bw_stage_resize(self->stage, figure->entity,
                        (bw_vec3){ fabsf(high.x - low.x), fabsf(high.y - low.y), figure->size.z },
                        (bw_vec3){ (low.x + high.x) / 2, (low.y + high.y) / 2, 0 });
    bw_stage_seal(self->stage);
}

float
bw_plan_handle_height(BwPlan *self)
{
    const BwFigure *figure = bw_plan_shaped(self);
    const bw_block *block = figure ? figure->entity->block : NULL;

    return block && self->handle.kind != BW_HANDLE_NONE
               ? block->top + local_position(block, self->handle).z
               : NAN;
}

void
bw_plan_tilt(BwPlan *self, float height)
{
    if (isnan(bw_plan_handle_height(self)))
        return;

    const BwFigure *figure = bw_plan_shaped(self);
    bw_block shape = *figure->entity->block;
    bw_vec3 direction = bw_shape_normal(&shape, self->handle.index);
    if (self->handle.kind == BW_HANDLE_CORNER) {
        /* Across the line between its neighbors, so that those stay level with each other. */
        const bw_block_vertex a =
            shape.vertices[(self->handle.index + shape.vertex_count - 1) % shape.vertex_count];
        const bw_block_vertex b = shape.vertices[(self->handle.index + 1) % shape.vertex_count];

        direction = (bw_vec3){ b.y - a.y, a.x - b.x, 0 };
    }
    bw_shape_tilt(&shape, local_position(&shape, self->handle), direction, height);
    bw_plan_apply_shape(self, figure, &shape);
}
