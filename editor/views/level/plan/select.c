/* The tool that selects, moves, turns and reshapes. Nothing changes until a drag ends. */
#include "views/level/plan/pen.h"

#define TURN_STEP 15
#define WIRE_GRIP 5

static gboolean
adds(const BwGesture *gesture)
{
    return (gesture->state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
}

/* An instance comes first, and its part once the instance is selected. */
static const BwEntity *
meant_by(BwPlan *self, const BwEntity *entity)
{
    while (entity->instance && !bw_stage_is_selected(self->stage, entity->instance) &&
           !bw_stage_is_selected(self->stage, entity))
        entity = entity->instance;
    return entity;
}

static const BwWire *
find_wire(BwPlan *self, bw_vec3 at)
{
    const graphene_point_t pixel = bw_plan_to_pixel(self, at);
    const int pieces = 8;

    for (guint i = 0; i < self->sketch->links->len; i++) {
        const BwLink *link = &g_array_index(self->sketch->links, BwLink, i);

        for (int k = 0; link->wire && k < pieces; k++) {
            const graphene_point_t a = bw_link_point(self, link, (double)k / pieces),
                                   b = bw_link_point(self, link, (k + 1.0) / pieces);

            if (bw_distance_to_side((bw_vec3){ pixel.x, pixel.y, 0 }, (bw_vec3){ a.x, a.y, 0 },
                                    (bw_vec3){ b.x, b.y, 0 }) <= WIRE_GRIP)
                return link->wire;
        }
    }
    return NULL;
}

static gboolean
is_small(const BwFigure *figure)
{
    return figure && figure->kind > BW_FIGURE_TRIGGER;
}

void
bw_select_click(BwPlan *self, const BwGesture *gesture)
{
    const BwHandle handle = bw_plan_find_handle(self, gesture->start);
    const BwFigure *hit = bw_plan_pick(self, gesture->start);

    if (handle.kind == BW_HANDLE_CORNER || handle.kind == BW_HANDLE_SIDE) {
        self->handle = handle;
        bw_plan_touch(self);
        if (gesture->is_double && handle.kind == BW_HANDLE_SIDE)
            gtk_widget_activate_action(GTK_WIDGET(self), "level.add-corner", NULL);
        return;
    }
    self->handle.kind = BW_HANDLE_NONE;
    self->wire = is_small(hit) || adds(gesture) ? NULL : find_wire(self, gesture->start);
    if (hit && adds(gesture))
        bw_stage_toggle(self->stage, meant_by(self, hit->entity));
    else if (hit && gesture->is_double && !hit->entity->instance && hit->entity->parent.entity)
        bw_stage_select_one(self->stage, hit->entity->parent.entity);
    else if (!adds(gesture))
        bw_stage_select_one(self->stage, hit && !self->wire ? meant_by(self, hit->entity) : NULL);
}

bw_vec3
bw_plan_pivot(BwPlan *self)
{
    const GPtrArray *selection = bw_stage_get_selection(self->stage);
    const BwEntity *only = selection->len == 1 ? selection->pdata[0] : NULL;
    const BwExtent box = self->chosen_extent;

    if (only && !only->block)
        return only->pose.position;
    return (bw_vec3){ bw_plan_snap_length(self, (box.left + box.right) / 2),
                      bw_plan_snap_length(self, (box.bottom + box.top) / 2), 0 };
}

/* A floor or another brick's wall is not dragged by accident: it must be selected first. */
static gboolean
can_be_grabbed(BwPlan *self, const BwFigure *figure)
{
    return figure->entity->state == BW_ENTITY_PRESENT && figure->kind >= BW_FIGURE_BLOCK &&
           bw_stage_get_reach(self->stage, figure->entity->brick) <=
               (figure->entity->block ? BW_REACH_ACTIVE : BW_REACH_REACHABLE);
}

void
bw_select_begin_drag(BwPlan *self)
{
    BwGesture *gesture = &self->gesture;
    const BwFigure *hit = bw_plan_pick(self, gesture->start);

    gesture->handle = bw_plan_find_handle(self, gesture->start);
    gesture->pivot = bw_plan_pivot(self);
    if (gesture->handle.kind == BW_HANDLE_TURN) {
        gesture->kind = BW_GESTURE_TURN;
    } else if (gesture->handle.kind != BW_HANDLE_NONE) {
        gesture->kind = BW_GESTURE_SHAPE;
        gesture->figure = bw_plan_shaped(self);
        self->handle = gesture->handle;
    } else if (hit && !(gesture->state & GDK_SHIFT_MASK) &&
               g_ptr_array_find(self->chosen, hit, NULL)) {
        gesture->kind = BW_GESTURE_MOVE;
    } else if (hit && !(gesture->state & GDK_SHIFT_MASK) && can_be_grabbed(self, hit)) {
        gesture->kind = BW_GESTURE_MOVE;
        bw_stage_select_one(self->stage, meant_by(self, hit->entity));
    } else {
        gesture->kind = BW_GESTURE_BAND;
    }
}

static double
bearing(bw_vec3 from, bw_vec3 to)
{
    return atan2f(to.y - from.y, to.x - from.x) * 180 / G_PI;
}

void
bw_select_drag(BwPlan *self)
{
    BwGesture *gesture = &self->gesture;
    const bw_vec3 at = self->cursor, start = gesture->start;
    bw_vec3 offset = { bw_plan_snap_length(self, at.x - start.x),
                       bw_plan_snap_length(self, at.y - start.y), 0 };

    if (gesture->kind == BW_GESTURE_MOVE) {
        gesture->offset = offset;
    } else if (gesture->kind == BW_GESTURE_TURN) {
        const double step = self->ignores_grid ? 1 : TURN_STEP;

        gesture->degrees =
            (float)(round(remainder(bearing(gesture->pivot, at) - bearing(gesture->pivot, start),
                                    360) /
                          step) *
                    step);
    } else if (gesture->kind == BW_GESTURE_SHAPE) {
        if (gesture->handle.kind == BW_HANDLE_CORNER) {
            const bw_vec3 from = bw_handle_position(gesture->figure, gesture->handle),
                          to = bw_plan_snap(self, at);

            offset = (bw_vec3){ to.x - from.x, to.y - from.y, 0 };
        }
        gesture->shape = bw_handle_drag(gesture->figure, gesture->handle, offset);
    }
}

/* All that lies wholly inside, and that the active brick can act on. */
static void
select_band(BwPlan *self, const BwGesture *gesture)
{
    const bw_vec3 a = gesture->start, b = self->cursor;
    g_autoptr(GPtrArray) entities =
        adds(gesture)
            ? g_ptr_array_copy((GPtrArray *)bw_stage_get_selection(self->stage), NULL, NULL)
            : g_ptr_array_new();
    bw_pose pose;

    for (const BwFigure *figure = self->sketch->figures;
         figure < self->sketch->figures + self->sketch->count; figure++) {
        const BwEntity *entity = figure->entity;
        const BwExtent box = figure->extent;

        if (box.left < MIN(a.x, b.x) || box.right > MAX(a.x, b.x) || box.bottom < MIN(a.y, b.y) ||
            box.top > MAX(a.y, b.y) || (figure->kind == BW_FIGURE_GROUP && entity->first_child) ||
            entity->state != BW_ENTITY_PRESENT || !bw_plan_locate(self, figure, &pose) ||
            !bw_stage_permits(self->stage, entity, BW_ACCESS_REFER, NULL))
            continue;
        while (entity->instance)
            entity = entity->instance;
        g_ptr_array_add(entities, (gpointer)entity);
    }
    bw_stage_select(self->stage, entities);
}

void
bw_select_drop(BwPlan *self, const BwGesture *gesture)
{
    if (gesture->kind == BW_GESTURE_BAND)
        select_band(self, gesture);
    else if (gesture->kind == BW_GESTURE_SHAPE)
        bw_plan_apply_shape(self, gesture->figure, &gesture->shape);
    else if (gesture->degrees != 0 || gesture->offset.x != 0 || gesture->offset.y != 0)
        bw_stage_move(self->stage, bw_stage_get_selection(self->stage), gesture->pivot,
                      gesture->degrees, gesture->offset);
}
