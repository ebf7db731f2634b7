/* What the canvas says in words: in tooltips, to screen readers, and while dragging. */
#include "views/canvas/private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MOST_PROBLEMS 8

static const char *
title_of(const BwBox *box)
{
    return bw_element_title(box->element);
}

static char *
describe_pick(const BwDrag *drag)
{
    const char *title = title_of(drag->drop.onto);

    return g_strdup_printf(drag->kind == BW_DRAG_PICK_STATE
                               ? _("Lead to “%s”? Arrows pick another, Enter confirms")
                               : _("Put under “%s”? Arrows pick another, Enter confirms"),
                           title);
}

char *
bw_drag_describe(const BwDrag *drag)
{
    const BwDrop *drop = &drag->drop;
    gboolean is_wire = drag->kind == BW_DRAG_OUTLET || drag->kind == BW_DRAG_INLET;

    if (drag->kind == BW_DRAG_PICK_STATE || drag->kind == BW_DRAG_PICK_PARENT)
        return describe_pick(drag);
    if (is_wire && drag->at.x == drag->grip.x && drag->at.y == drag->grip.y)
        return NULL;
    if (bw_drag_links(drag))
        return g_strdup_printf(_("Lead to “%s”"), title_of(drop->onto));
    if (is_wire && drag->box->shape == BW_SHAPE_TRANSITION)
        return g_strdup(_("Let go on a state"));
    if (is_wire && drop->onto && drop->onto != drag->box)
        return g_strdup_printf(_("Wire to “%s”"), title_of(drop->onto));
    if (drag->kind == BW_DRAG_OUTLET && !drop->onto)
        return g_strdup(drag->box->shape == BW_SHAPE_STATE
                            ? _("Let go on a state to add a transition")
                            : _("Let go on a node to wire it, or here to add one"));
    if (drag->kind != BW_DRAG_NODE && drag->kind != BW_DRAG_NEW)
        return NULL;
    if (drop->onto)
        return g_strdup_printf(_("Put under “%s”"), title_of(drop->onto));
    if (drop->by && drop->by == drag->box)
        return g_strdup(_("Leave in place"));
    if (drop->by)
        return g_strdup_printf(drop->side < 0 ? _("Put before “%s”") : _("Put after “%s”"),
                               title_of(drop->by));
    return g_strdup(_("Park here, unwired"));
}

static void
append_line(GString *text, const char *line)
{
    if (line && *line)
        g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", line);
}

static char *
describe(BwCanvas *self, const BwBox *box)
{
    GString *text = g_string_new(NULL);
    g_autofree char *target =
        box->target ? g_strdup_printf(_("Leads to “%s”."), title_of(box->target)) : NULL;
    g_autofree char *folded = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Folded over %u node.", "Folded over %u nodes.", box->hidden),
        box->hidden);
    const double heat = bw_debugger_get_heat(self->debugger, bw_canvas_node(self, box));
    g_autofree char *work = g_strdup_printf(_("Does %.1f%% of the tree’s work."), heat * 100);
    guint problems = 0;

    append_line(text, box->summary);
    append_line(text, target);
    append_line(text, box->watch);
    append_line(text, bw_mark_name(bw_canvas_mark(self, box, NULL)));
    append_line(text, heat >= 0 ? work : NULL);
    if (bw_debugger_stops_at(self->debugger, bw_canvas_node(self, box)))
        append_line(text, _("Has a breakpoint."));
    append_line(text, box->hidden ? folded : NULL);
    append_line(text, box->inactive ? _("Does not run: it is parked or disabled.") : NULL);
    append_line(text, box->note);
    if (!bw_canvas_state(self, box)->has_error && !bw_canvas_state(self, box)->has_warning)
        return g_string_free(text, FALSE);
    BW_EACH(BwDiagnostic, problem, bw_draft_get_problems(self->draft)) {
        if (bw_canvas_box_around(self, problem->element) == box && problems++ < MOST_PROBLEMS)
            append_line(text, problem->message);
    }
    return g_string_free(text, FALSE);
}

gboolean
bw_canvas_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    BwCanvas *self = BW_CANVAS(widget);
    BwPoint at = bw_canvas_to_layout(self, x, y);

    if (!self->layout || self->drag.kind != BW_DRAG_NONE || gtk_widget_get_visible(self->menu))
        return FALSE;

    const BwBox *box =
        by_keyboard ? bw_canvas_selected_box(self) : bw_layout_box_at(self->layout, at.x, at.y);
    if (!box)
        return FALSE;

    g_autofree char *details = describe(self, box);
    g_autofree char *markup =
        g_markup_printf_escaped("<b>%s</b>%s%s", title_of(box), *details ? "\n" : "", details);
    gtk_tooltip_set_markup(tooltip, markup);
    return TRUE;
}

/* What a sighted user reads from the wires. */
static char *
describe_position(const BwBox *box)
{
    guint number = 1;
    guint count = 0;

    if (!box->parent)
        return g_strdup(box->index > 0 ? _("Parked") : C_("place in a tree", "Top"));
    for (const BwBox *sibling = box->parent->first_child; sibling; sibling = sibling->next) {
        count++;
        number += sibling->index < box->index ? 1 : 0;
    }
    return g_strdup_printf(_("%u of %u under “%s”"), number, count,
                           bw_element_title(box->parent->element));
}

/* Its words change with its bounds, so that what is spoken and what is magnified agree. */
void
bw_canvas_place_cursor(BwCanvas *self, const BwBox *box)
{
    guint count = bw_selection_count(self->draft);
    g_autofree char *position = describe_position(box);
    g_autofree char *details = describe(self, box);
    g_autofree char *company = g_strdup_printf(_("One of %u selected."), count);
    g_autoptr(GString) description = g_string_new(position);
    GtkAllocation place = { (int)(self->origin_x + bw_box_left(box) * self->zoom),
                            (int)(self->origin_y + box->y * self->zoom),
                            (int)ceil(box->width * self->zoom),
                            (int)ceil(box->height * self->zoom) };

    append_line(description, count > 1 ? company : NULL);
    append_line(description, details);
    gtk_widget_measure(self->cursor, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_size_allocate(self->cursor, &place, -1);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->cursor), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   title_of(box), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description->str, -1);
}
