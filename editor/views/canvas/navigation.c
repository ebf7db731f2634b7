/* Getting about: moving the selection and the view, folding, and entering other trees. */
#include "model/parts.h"
#include "model/steps.h"
#include "views/canvas/private.h"

#include <glib/gi18n-lib.h>

#define PAN_STEP 120.0

static BwDirection
direction_of(const char *action)
{
    if (g_str_has_suffix(action, "-up") || g_str_has_suffix(action, "-previous"))
        return BW_GO_UP;
    if (g_str_has_suffix(action, "-left"))
        return BW_GO_LEFT;
    return g_str_has_suffix(action, "-right") ? BW_GO_RIGHT : BW_GO_DOWN;
}

static gboolean
goes_back(const char *action)
{
    return direction_of(action) == BW_GO_UP || direction_of(action) == BW_GO_LEFT;
}

/* The next box in the file's order, going round. */
static const BwBox *
step(const BwLayout *layout, const BwBox *box, gboolean back)
{
    guint count = layout->boxes->len;

    return layout->boxes->pdata[(box->index + (back ? count - 1 : 1)) % count];
}

static const BwBox *
find_next(const BwLayout *layout, const BwBox *box, const char *action)
{
    if (g_str_has_suffix(action, "-home"))
        return layout->boxes->pdata[0];
    if (g_str_has_suffix(action, "-next") || g_str_has_suffix(action, "-previous"))
        return step(layout, box, goes_back(action));
    return bw_layout_neighbour(layout, box, direction_of(action));
}

static void
move_pick(BwCanvas *self, const char *action)
{
    BwDrag *drag = &self->drag;

    if (drag->kind == BW_DRAG_PICK_PARENT) {
        const BwBox *next = find_next(self->layout, drag->drop.onto, action);
        drag->drop.onto = next ? next : drag->drop.onto;
    } else {
        do
            drag->drop.onto = step(self->layout, drag->drop.onto, goes_back(action));
        while (!bw_drag_links(drag));
    }
    bw_canvas_reveal(self, drag->drop.onto);
    bw_canvas_show_drag(self);
}

void
bw_canvas_activate_go(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);
    const BwBox *box = bw_canvas_selected_box(self);
    const BwBox *next = box ? find_next(self->layout, box, action) : NULL;

    if (self->drag.kind == BW_DRAG_PICK_STATE || self->drag.kind == BW_DRAG_PICK_PARENT)
        move_pick(self, action);
    else if (self->drag.kind != BW_DRAG_NONE)
        return;
    else if (!box)
        bw_selection_set_one(self->draft, NULL);
    else if (!g_str_has_prefix(action, "tree.extend"))
        bw_selection_set_one(self->draft, (next ? next : box)->element);
    else if (next)
        bw_selection_add(self->draft, next->element);
    if (self->drag.kind == BW_DRAG_NONE)
        bw_canvas_reveal(self, bw_canvas_selected_box(self));
}

void
bw_canvas_activate_pan(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    double distance = goes_back(action) ? PAN_STEP : -PAN_STEP;
    gboolean is_vertical = direction_of(action) == BW_GO_UP || direction_of(action) == BW_GO_DOWN;

    bw_canvas_pan(BW_CANVAS(widget), is_vertical ? 0 : distance, is_vertical ? distance : 0);
}

void
bw_canvas_activate_select_all(GtkWidget *widget, G_GNUC_UNUSED const char *action,
                              G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();

    BW_EACH(BwBox, box, self->layout->boxes) {
        if (box->index > 0)
            g_ptr_array_add(nodes, (gpointer)box->element);
    }
    bw_selection_set(self->draft, nodes);
}

/* ---- Folding ---- */

static void
set_folded(BwCanvas *self, const BwBox *box, gboolean folded)
{
    while (g_ptr_array_remove(self->folds->elements, (gpointer)box->element))
        continue;
    if (folded && bw_box_can_fold(box))
        g_ptr_array_add(self->folds->elements, (gpointer)box->element);
}

void
bw_canvas_toggle_fold(BwCanvas *self, const BwBox *box)
{
    const BwElement *element = box->element;

    set_folded(self, box, !box->hidden);
    bw_canvas_refold(self, element);
    bw_selection_set_one(self->draft, element);
}

void
bw_canvas_activate_fold(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);
    g_autoptr(GPtrArray) branches = bw_selection_branches(self->draft);
    gboolean folds = g_str_equal(action, "tree.fold");

    /* What is about to be hidden cannot stay selected. */
    if (folds)
        bw_selection_set(self->draft, branches);
    BW_EACH(BwBox, box, self->layout->boxes) {
        if (bw_canvas_state(self, box)->selected)
            set_folded(self, box, folds);
    }
    if (g_str_equal(action, "tree.unfold-all"))
        g_ptr_array_set_size(self->folds->elements, 0);
    bw_canvas_refold(self, bw_draft_get_selection(self->draft));
}

/* ---- Other trees ---- */

void
bw_canvas_activate_follow(GtkWidget *widget, G_GNUC_UNUSED const char *action,
                          G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);
    const BwBox *box = bw_canvas_selected_box(self);
    const BwElement *target =
        bw_node_declaration(bw_canvas_unit(self), &box->type, box->element)->element;

    if (bw_document_is_module(target->document)) {
        bw_draft_apply(
            self->draft,
            bw_command_new_refusal(
                box->element, g_strdup_printf(_("“%s” comes with %s, which is not a file to edit"),
                                              bw_element_get(target, "name"),
                                              bw_document_path(target->document))));
        return;
    }
    if (target->document != bw_draft_get_document(self->draft)) {
        gtk_widget_activate_action(widget, "win.open-path", "^ay",
                                   bw_document_path(target->document));
        return;
    }
    g_ptr_array_add(self->trail->elements, (gpointer)box->element);
    bw_draft_select(self->draft, target);
}

void
bw_canvas_activate_back(GtkWidget *widget, G_GNUC_UNUSED const char *action,
                        G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);
    GPtrArray *trail = self->trail->elements;

    bw_draft_select(self->draft, trail->pdata[trail->len - 1]);
    gtk_widget_grab_focus(widget);
}
