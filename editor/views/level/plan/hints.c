#include "views/level/plan/private.h"

static char *
describe_entity(BwPlan *self, const BwEntity *entity)
{
    const char *type = *entity->type->name ? entity->type->name : _("Group");
    g_autofree char *who =
        g_strdup_printf(_("%s (%s in %s)"), bw_entity_title(entity), type, entity->brick->name);

    if (entity->state != BW_ENTITY_PRESENT)
        return g_strdup_printf(_("%s is deleted by %s."), who, entity->deleted_by->brick->name);
    if (!bw_stage_permits(self->stage, entity, BW_ACCESS_REFER, NULL))
        return g_strdup_printf(_("%s is out of reach. Edit in its brick to change it."), who);
    if (!bw_stage_permits(self->stage, entity, BW_ACCESS_EDIT, NULL))
        return g_strdup_printf(_("%s. Changes become overrides."), who);
    if (entity->block && bw_stage_is_selected(self->stage, entity))
        return g_strdup_printf(_("%s. Drag a handle, or click one to make a slope."), who);
    return g_steal_pointer(&who);
}

static char *
describe_selection(BwPlan *self)
{
    const GPtrArray *selection = bw_stage_get_selection(self->stage);
    const BwGesture *gesture = &self->gesture;
    const BwWire *wire = self->wire;

    if (gesture->kind == BW_GESTURE_MOVE)
        return g_strdup_printf(_("Move by %g, %g. Ctrl ignores the grid, and Escape cancels."),
                               gesture->offset.x, gesture->offset.y);
    if (gesture->kind == BW_GESTURE_TURN)
        return g_strdup_printf(_("Turn by %g°. Ctrl gives single degrees, and Escape cancels."),
                               gesture->degrees);
    if (gesture->kind == BW_GESTURE_SHAPE)
        return g_strdup(_("Let go to reshape it. A concave block is split."));
    if (gesture->kind == BW_GESTURE_BAND)
        return g_strdup(_("Let go to select all that lies inside."));
    if (wire)
        return g_strdup_printf(_("Wire from %s of %s to %s of %s. Delete removes it."), wire->event,
                               bw_entity_title(wire->from.entity), wire->input,
                               bw_entity_title(wire->to.entity));
    if (!isnan(bw_plan_handle_height(self)))
        return g_strdup(self->handle.kind == BW_HANDLE_SIDE
                            ? _("Page Up raises this side. Double-click to add a corner.")
                            : _("Page Up raises this corner, and Delete removes it."));
    if (selection->len == 1)
        return describe_entity(self, selection->pdata[0]);
    if (selection->len > 1)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%u entity is selected. Ctrl+G groups it.",
                        "%u entities are selected. Ctrl+G groups them.", selection->len),
            selection->len);
    if (self->hovered)
        return describe_entity(self, self->hovered->entity);
    if (!bw_unit_composition(bw_stage_get_unit(self->stage)))
        return g_strdup(_("The level cannot be shown. Problems says why."));
    return g_strdup(
        self->sketch->count
            ? _("Click or drag to select. Drag with the right button to pan; Ctrl+scroll zooms.")
            : _("The level is empty. Pick Wall, and drag to draw a room."));
}

static const char *
describe_tool(BwPlan *self)
{
    const gboolean has_begun = self->points->len > 0;

    switch (self->tool) {
    case BW_TOOL_BLOCK:
        return has_begun
                   ? _("Click the next corner, or the first to finish. Backspace takes one back.")
                   : _("Drag a box, or click the corners of any outline.");
    case BW_TOOL_WALL:
        return has_begun ? _("Click the next bend. Enter or a double click finishes.")
                         : _("Drag a room or a single wall, or click along the way.");
    case BW_TOOL_AREA:
        return _("Drag over a room or yard. Sound leaves an area only through chokes.");
    case BW_TOOL_CHOKE:
        return _("Click a door, window or gap between two areas.");
    case BW_TOOL_ROUTE:
        return has_begun              ? _("Click the next stop. Enter or a double click finishes.")
               : bw_tool_walker(self) ? _("Click the first stop of its patrol.")
                                      : _("Click who walks the route, or else the first stop.");
    case BW_TOOL_WIRE:
        return self->source ? _("Click the entity that receives the event.")
                            : _("Click the entity that fires the event, such as a trigger.");
    default:
        break;
    }
    if (self->kind_figure == BW_FIGURE_DOOR)
        return _("Click a wall to cut a door into it. Hold Shift to place several.");
    return bw_tool_drags_box(self)
               ? _("Click to place it, or drag its box. Hold Shift to place several.")
               : _("Click to place it, or drag where it faces. Hold Shift to place several.");
}

char *
bw_plan_dup_hint(BwPlan *self)
{
    if (self->guest)
        return g_strdup(self->guest->hint ? self->guest->hint : "");
    return self->tool == BW_TOOL_SELECT ? describe_selection(self) : g_strdup(describe_tool(self));
}
