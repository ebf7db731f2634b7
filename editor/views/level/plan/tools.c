/* The tools that draw and place. */
#include "views/level/plan/private.h"
#include "views/widgets.h"

#include <core/values/number.h>

#define CORNER_GRIP 6.0 /* Pixels. */

void
bw_plan_set_tool(BwPlan *self, BwTool tool, const char *kind)
{
    g_autoptr(GPtrArray) kinds = kind ? bw_stage_list_kinds(self->stage) : NULL;
    const BwKind *found = kinds ? bw_kinds_find(kinds, kind) : NULL;
    G_GNUC_UNUSED g_autofree char *old = self->kind;

    self->tool = tool;
    self->kind = g_strdup(kind);
    self->kind_figure = found ? found->figure : BW_FIGURE_THING;
    self->heading = 0;
    self->handle.kind = BW_HANDLE_NONE;
    self->hovered = NULL;
    g_array_set_size(self->points, 0);
    g_clear_pointer(&self->source, g_free);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), tool == BW_TOOL_SELECT ? NULL : "crosshair");
    bw_plan_touch(self);
}

float
bw_plan_snap_length(BwPlan *self, float length)
{
    const double grid =
        self->numbers[BW_PLAN_GRID] > 0 && !self->ignores_grid ? self->numbers[BW_PLAN_GRID] : 0.01;

    return bw_tidy(round(length / grid) * grid);
}

bw_vec3
bw_plan_snap(BwPlan *self, bw_vec3 at)
{
    bw_vec3 best = { bw_plan_snap_length(self, at.x), bw_plan_snap_length(self, at.y), 0 };
    const gboolean takes_corners = !self->ignores_grid && (self->tool == BW_TOOL_BLOCK ||
                                                           self->gesture.kind == BW_GESTURE_SHAPE);
    float nearest = (float)(CORNER_GRIP / self->zoom);

    if (self->numbers[BW_PLAN_GRID] > 0)
        nearest = fminf(nearest, hypotf(best.x - at.x, best.y - at.y));
    for (const BwFigure *figure = self->sketch->figures;
         takes_corners && figure < self->sketch->figures + self->sketch->count; figure++) {
        bw_vec3 corners[BW_BLOCK_MAX_VERTICES];
        const gboolean is_near = figure->entity->block && figure != self->gesture.figure &&
                                 bw_figure_holds(figure, at, nearest);

        for (guint i = is_near ? bw_figure_outline(figure, figure->entity->pose, corners) : 0;
             i-- > 0;) {
            if (hypotf(corners[i].x - at.x, corners[i].y - at.y) < nearest) {
                nearest = hypotf(corners[i].x - at.x, corners[i].y - at.y);
                best = (bw_vec3){ bw_tidy(corners[i].x), bw_tidy(corners[i].y), 0 };
            }
        }
    }
    return best;
}

static bw_vec3
on_ground(BwPlan *self, bw_vec3 at)
{
    at.z = bw_sketch_ground(self->sketch, at, (float)self->numbers[BW_PLAN_BOTTOM]);
    return at;
}

/* ---- Placing ---- */

const BwEntity *
bw_tool_placement(BwPlan *self, bw_vec3 at, bw_pose *pose)
{
    const bw_vec3 snapped = bw_plan_snap(self, at);
    const float reach = (float)(BW_MARKER_RADIUS / self->zoom);

    *pose = (bw_pose){ on_ground(self, snapped), self->heading };
    for (guint i = self->sketch->count; i-- > 0;) {
        const BwFigure *figure = &self->sketch->figures[i];
        const gboolean takes_door =
            self->kind_figure == BW_FIGURE_DOOR && figure->kind == BW_FIGURE_BLOCK;
        const gboolean takes_choke =
            self->kind_figure == BW_FIGURE_CHOKE && figure->kind == BW_FIGURE_DOOR;

        if ((!takes_door && !takes_choke) || figure->entity->state != BW_ENTITY_PRESENT ||
            !bw_figure_holds(figure, at, reach))
            continue;
        if (takes_choke)
            *pose = figure->entity->pose;
        if (takes_choke || bw_door_pose_in(figure->entity, snapped, pose))
            return figure->entity;
    }
    return NULL;
}

/* `host` is what bw_tool_placement() gave, and `size` is NULL for the type's own. */
static void
place(BwPlan *self, bw_pose pose, const BwEntity *host, const bw_vec3 *size)
{
    g_autoptr(GPtrArray) kinds = bw_stage_list_kinds(self->stage);
    const BwKind *kind = bw_kinds_find(kinds, self->kind);
    g_autofree char *text = NULL;
    gboolean done = FALSE;

    if (kind && kind->type && size) {
        const BwProperty *property =
            kind->type->properties->pdata[bw_entity_type_find(kind->type, "size")];

        text = bw_format_vec3(
            (bw_vec3){ size->x, size->y, bw_word_float(property->initial->words[2]) });
    }
    if (!kind)
        bw_plan_set_tool(self, BW_TOOL_SELECT, NULL);
    else if (!kind->type)
        done = bw_stage_place_template(self->stage, kind->brick, kind->template, pose);
    else if (host && host->block)
        done = bw_stage_place_door(self->stage, kind->type, host, pose.position);
    else if (host && bw_stage_permits(self->stage, host, BW_ACCESS_REFER, NULL))
        done = bw_stage_place(self->stage, kind->type, pose,
                              (const char *const[]){ "door", host->id, NULL });
    else
        done = bw_stage_place(self->stage, kind->type, pose,
                              text ? (const char *const[]){ "size", text, NULL } : NULL);
    if (done && self->tool == BW_TOOL_PLACE && !(self->gesture.state & GDK_SHIFT_MASK))
        bw_plan_set_tool(self, BW_TOOL_SELECT, NULL);
}

/* ---- Wires ---- */

static void
offer_wires(BwPlan *self, const BwEntity *from, const BwEntity *to, bw_vec3 at)
{
    g_autoptr(GMenu) menu = g_menu_new();

    BW_EACH(char, event, from->type->events) {
        g_autoptr(GMenu) section = g_menu_new();
        g_autofree char *heading =
            g_strdup_printf(_("When %s fires %s"), bw_entity_title(from), event);

        BW_EACH(char, input, to->type->inputs) {
            g_autofree char *text = g_strdup_printf("%s → %s", event, input);
            g_autofree char *label = bw_escape_mnemonics(text);
            g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);

            g_menu_item_set_action_and_target(item, "level.connect", "(ssss)", from->id, event,
                                              to->id, input);
            g_menu_append_item(section, item);
        }
        g_menu_append_section(menu, heading, G_MENU_MODEL(section));
    }
    bw_plan_open_menu(self, G_MENU_MODEL(menu), at);
}

static void
click_wire(BwPlan *self, bw_vec3 at)
{
    const BwFigure *hit = bw_plan_pick(self, at);
    const BwEntity *from = self->source ? bw_stage_find(self->stage, self->source) : NULL;
    const BwEntity *entity = hit ? hit->entity : NULL;
    g_autofree char *reason = NULL;

    if (!entity)
        return;
    if (bw_stage_permits(self->stage, entity, BW_ACCESS_REFER, &reason) &&
        (from ? entity->type->inputs : entity->type->events)->len == 0)
        reason = g_strdup_printf(from ? _("“%s” has no inputs, so no wire can end at it")
                                      : _("“%s” has no events, so no wire can start at it"),
                                 bw_entity_title(entity));
    if (reason) {
        bw_stage_refuse(self->stage, reason);
        return;
    }
    g_free(self->source);
    self->source = from ? NULL : g_strdup(entity->id);
    if (from && from->type->events->len * entity->type->inputs->len == 1)
        bw_stage_connect(self->stage, from, from->type->events->pdata[0], entity,
                         entity->type->inputs->pdata[0]);
    else if (from)
        offer_wires(self, from, entity, at);
}

/* ---- Outlines and routes ---- */

const BwEntity *
bw_tool_walker(BwPlan *self)
{
    const GPtrArray *selection = bw_stage_get_selection(self->stage);
    const BwEntity *entity = selection->len == 1 ? selection->pdata[0] : NULL;

    return entity && bw_route_property(entity->type) ? entity : NULL;
}

static gboolean
add_shape(BwPlan *self, const bw_vec3 *points, guint count)
{
    g_autofree bw_block_vertex *outline = g_new0(bw_block_vertex, count + 1);
    g_autoptr(GPtrArray) kinds = bw_stage_list_kinds(self->stage);
    const BwKind *kind = bw_kinds_find(kinds, self->kind);
    const float bottom = (float)self->numbers[BW_PLAN_BOTTOM],
                top = (float)self->numbers[BW_PLAN_TOP];

    for (guint i = 0; i < count; i++)
        outline[i] = (bw_block_vertex){ points[i].x, points[i].y, 0 };
    if (self->tool == BW_TOOL_WALL)
        return bw_stage_add_walls(self->stage, outline, count,
                                  (float)self->numbers[BW_PLAN_THICKNESS], bottom, top);
    return bw_stage_add_block(self->stage, kind ? kind->type : NULL, outline, count, bottom, top);
}

/* After a refusal the points stay, to be mended. */
void
bw_tool_finish(BwPlan *self)
{
    const bw_vec3 *points = (bw_vec3 *)(gpointer)self->points->data;
    const guint count = self->points->len;

    if (count > 0 && self->tool == BW_TOOL_ROUTE &&
        bw_stage_add_route(self->stage, bw_tool_walker(self), points, count))
        bw_plan_set_tool(self, BW_TOOL_SELECT, NULL);
    else if (count > 0 && self->tool != BW_TOOL_ROUTE && add_shape(self, points, count))
        g_array_set_size(self->points, 0);
}

void
bw_tool_cancel(BwPlan *self)
{
    if (self->gesture.kind != BW_GESTURE_NONE)
        self->gesture.kind = BW_GESTURE_NONE;
    else if (self->points->len > 0 || self->source)
        bw_plan_set_tool(self, self->tool, self->kind);
    else if (self->tool != BW_TOOL_SELECT || self->handle.kind != BW_HANDLE_NONE)
        bw_plan_set_tool(self, BW_TOOL_SELECT, NULL);
    else
        bw_stage_select(self->stage, NULL);
    self->wire = NULL;
}

static gboolean
is_at(BwPlan *self, guint index, bw_vec3 at)
{
    const bw_vec3 point = g_array_index(self->points, bw_vec3, index);

    return hypotf(point.x - at.x, point.y - at.y) * self->zoom < 3;
}

static void
add_point(BwPlan *self, bw_vec3 at, gboolean is_double)
{
    const guint count = self->points->len;
    const bw_vec3 point = on_ground(self, bw_plan_snap(self, at));
    const BwFigure *hit = bw_plan_pick(self, at);

    if (count == 0 && self->tool == BW_TOOL_ROUTE && hit && bw_route_property(hit->entity->type)) {
        bw_stage_select_one(self->stage, hit->entity);
    } else if (count > 2 && is_at(self, 0, point)) {
        const bw_vec3 first = g_array_index(self->points, bw_vec3, 0);

        if (self->tool == BW_TOOL_WALL)
            g_array_append_val(self->points, first);
        bw_tool_finish(self);
    } else if (count > 0 && is_at(self, count - 1, point)) {
        bw_tool_finish(self);
    } else if (!is_double) {
        g_array_append_val(self->points, point);
    }
}

gboolean
bw_tool_drags_box(BwPlan *self)
{
    if (self->tool == BW_TOOL_BLOCK || self->tool == BW_TOOL_WALL)
        return self->points->len == 0;
    return self->kind && self->kind_figure < BW_FIGURE_DOOR;
}

static void
drop_box(BwPlan *self, bw_vec3 a, bw_vec3 b)
{
    const bw_vec3 low = { MIN(a.x, b.x), MIN(a.y, b.y), 0 },
                  high = { MAX(a.x, b.x), MAX(a.y, b.y), 0 };
    const bw_vec3 corners[] = { low, { high.x, low.y, 0 }, high, { low.x, high.y, 0 }, low };
    const bw_vec3 size = { high.x - low.x, high.y - low.y, 0 };
    const bw_vec3 middle = { (a.x + b.x) / 2, (a.y + b.y) / 2,
                             (float)self->numbers[BW_PLAN_BOTTOM] };

    if (self->tool == BW_TOOL_WALL && (size.x == 0) != (size.y == 0))
        add_shape(self, (bw_vec3[]){ low, high }, 2);
    else if (size.x == 0 || size.y == 0)
        return;
    else if (self->tool == BW_TOOL_WALL || self->tool == BW_TOOL_BLOCK)
        add_shape(self, corners, self->tool == BW_TOOL_WALL ? 5 : 4);
    else
        place(self, (bw_pose){ middle, 0 }, NULL, &size);
}

void
bw_tool_click(BwPlan *self, bw_vec3 at, gboolean is_double)
{
    if (self->tool == BW_TOOL_WIRE) {
        click_wire(self, at);
    } else if (self->tool == BW_TOOL_AREA && self->points->len > 0) {
        const bw_vec3 first = g_array_index(self->points, bw_vec3, 0);

        g_array_set_size(self->points, 0);
        drop_box(self, first, bw_plan_snap(self, at));
    } else if (self->tool != BW_TOOL_PLACE && self->tool != BW_TOOL_CHOKE) {
        add_point(self, at, is_double);
    } else if (!is_double) {
        bw_pose pose;
        const BwEntity *host = bw_tool_placement(self, at, &pose);

        place(self, pose, host, NULL);
    }
}

void
bw_tool_take_drop(BwPlan *self, bw_vec3 start, bw_vec3 end)
{
    if (bw_tool_drags_box(self)) {
        g_array_set_size(self->points, 0);
        drop_box(self, bw_plan_snap(self, start), bw_plan_snap(self, end));
    } else if (self->tool == BW_TOOL_PLACE) {
        self->heading = (float)(round(atan2f(end.y - start.y, end.x - start.x) * 12 / G_PI) * 15);
        bw_tool_click(self, start, FALSE);
    } else {
        if (self->tool == BW_TOOL_WIRE && !self->source)
            click_wire(self, start);
        if (self->tool != BW_TOOL_WIRE || self->source)
            bw_tool_click(self, end, FALSE);
    }
}
