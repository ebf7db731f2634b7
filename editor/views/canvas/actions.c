/* What keys and the context menu do to the selection. The keys are bound to the canvas and not to
   the application, which would take them from text entries. */
#include "model/parts.h"
#include "views/canvas/private.h"

#define PARKING_DISTANCE 48

static BwCommand *
unwire(BwCanvas *self, const GPtrArray *nodes)
{
    const BwLayout *layout = self->layout;
    g_autofree BwSpot *spots = g_new(BwSpot, nodes->len);

    for (guint i = 0; i < nodes->len; i++) {
        const BwBox *box = bw_canvas_box_around(self, nodes->pdata[i]);

        spots[i] = (BwSpot){ bw_element_tree(box->element), BW_LAST, TRUE, box->x, box->y };
        if (box->parent && layout->sideways)
            spots[i].y = layout->bottom + PARKING_DISTANCE;
        else if (box->parent)
            spots[i].x = layout->right + PARKING_DISTANCE + box->width / 2;
    }
    return bw_command_new_park(nodes, spots);
}

static void
activate_edit(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);
    g_autoptr(GPtrArray) nodes = bw_selection_branches(self->draft);
    BwCommand *command;

    if (g_str_equal(action, "tree.delete"))
        command = bw_command_new_delete_all(nodes);
    else if (g_str_equal(action, "tree.duplicate"))
        command = bw_command_new_duplicate_all(bw_canvas_unit(self), nodes);
    else if (g_str_equal(action, "tree.disable"))
        command = bw_command_new_toggle_disabled(nodes);
    else if (g_str_equal(action, "tree.unwire"))
        command = unwire(self, nodes);
    else
        command =
            bw_command_new_reorder_all(nodes, g_str_equal(action, "tree.move-earlier") ? -1 : 1);
    bw_selection_apply(self->draft, command);
}

static void
activate_copy(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);
    g_autoptr(GPtrArray) nodes = bw_selection_branches(self->draft);
    g_autofree char *xml = bw_nodes_to_xml(nodes);

    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), xml);
    if (g_str_equal(action, "tree.cut"))
        bw_draft_apply(self->draft, bw_command_new_delete_all(nodes));
}

static void
on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(BwCanvas) self = data;
    g_autofree char *xml = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    const BwBox *box = bw_canvas_selected_box(self);

    if (box)
        bw_selection_apply(
            self->draft, bw_command_new_paste(bw_canvas_unit(self), box->element, xml ? xml : ""));
}

static void
activate_paste(GtkWidget *widget, G_GNUC_UNUSED const char *action,
               G_GNUC_UNUSED GVariant *parameter)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(widget), NULL, on_clipboard_read,
                                  g_object_ref(widget));
}

/* Where a transition from `box` most likely leads: the next state, going round. NULL if its
   machine shows none. */
static const BwBox *
suggest_state(const BwCanvas *self, const BwBox *box)
{
    const GPtrArray *boxes = self->layout->boxes;
    const BwElement *machine =
        box->shape != BW_SHAPE_NODE ? bw_element_machine(box->element) : NULL;

    for (guint i = 1; machine && !box->target && i <= boxes->len; i++) {
        const BwBox *other = boxes->pdata[(box->index + i) % boxes->len];

        if (other->shape == BW_SHAPE_STATE && bw_element_machine(other->element) == machine)
            return other;
    }
    return box->target;
}

static void
activate_pick(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);
    const BwBox *box = bw_canvas_selected_box(self);

    gtk_widget_grab_focus(widget);
    self->drag = (BwDrag){ .kind = BW_DRAG_PICK_STATE, .box = box };
    self->drag.drop.onto = suggest_state(self, box);
    if (g_str_equal(action, "tree.move-under")) {
        self->drag.kind = BW_DRAG_PICK_PARENT;
        self->drag.drop.onto = box->parent ? box->parent : self->layout->boxes->pdata[0];
    }
    bw_canvas_reveal(self, self->drag.drop.onto);
    bw_canvas_show_drag(self);
}

static void
activate_confirm(GtkWidget *widget, G_GNUC_UNUSED const char *action,
                 G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);

    if (self->drag.kind == BW_DRAG_PICK_STATE || self->drag.kind == BW_DRAG_PICK_PARENT)
        bw_canvas_finish_drag(self);
    else
        gtk_widget_activate_action(widget, "win.inspect", NULL);
}

static void
activate_cancel(GtkWidget *widget, G_GNUC_UNUSED const char *action,
                G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);

    if (self->drag.kind != BW_DRAG_NONE)
        bw_canvas_cancel_drag(self);
    else
        bw_selection_set_one(self->draft, bw_draft_get_selection(self->draft));
}

static void
activate_breakpoint(GtkWidget *widget, G_GNUC_UNUSED const char *action,
                    G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);

    bw_debugger_toggle_node(self->debugger, bw_canvas_node(self, bw_canvas_selected_box(self)));
}

void
bw_canvas_show_menu(BwCanvas *self, double x, double y)
{
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &(GdkRectangle){ (int)x, (int)y, 1, 1 });
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void
activate_menu(GtkWidget *widget, G_GNUC_UNUSED const char *action,
              G_GNUC_UNUSED GVariant *parameter)
{
    BwCanvas *self = BW_CANVAS(widget);
    const BwBox *box = bw_canvas_selected_box(self);

    bw_canvas_reveal(self, box);
    bw_canvas_show_menu(self, self->origin_x + (bw_box_left(box) + BW_BOX_HEIGHT) * self->zoom,
                        self->origin_y + (box->y + box->head) * self->zoom);
}

typedef enum {
    NEEDS_NOTHING,
    NEEDS_BOX,
    NEEDS_NODE,
    NEEDS_LIVE_NODE,
    NEEDS_WIRE,
    NEEDS_DECLARATION,
    NEEDS_TRAIL,
    NEEDS_OPEN_BRANCH,
    NEEDS_FOLD,
    NEEDS_STATE,
    NEEDS_TRANSITION,
    NEED_COUNT
} Need;

/* help-overlay.ui lists these keys for the user. */
static const struct {
    const char *name;
    GtkWidgetActionActivateFunc activate;
    Need need;
    const char *keys;
} actions[] = {
    { "tree.go-up", bw_canvas_activate_go, NEEDS_NOTHING, "Up|KP_Up" },
    { "tree.go-down", bw_canvas_activate_go, NEEDS_NOTHING, "Down|KP_Down" },
    { "tree.go-left", bw_canvas_activate_go, NEEDS_NOTHING, "Left|KP_Left" },
    { "tree.go-right", bw_canvas_activate_go, NEEDS_NOTHING, "Right|KP_Right" },
    { "tree.go-home", bw_canvas_activate_go, NEEDS_NOTHING, "Home" },
    { "tree.go-previous", bw_canvas_activate_go, NEEDS_NOTHING, "Page_Up" },
    { "tree.go-next", bw_canvas_activate_go, NEEDS_NOTHING, "Page_Down" },
    { "tree.extend-up", bw_canvas_activate_go, NEEDS_NOTHING, "<Shift>Up" },
    { "tree.extend-down", bw_canvas_activate_go, NEEDS_NOTHING, "<Shift>Down" },
    { "tree.extend-left", bw_canvas_activate_go, NEEDS_NOTHING, "<Shift>Left" },
    { "tree.extend-right", bw_canvas_activate_go, NEEDS_NOTHING, "<Shift>Right" },
    { "tree.select-all", bw_canvas_activate_select_all, NEEDS_BOX, "<Control>a" },
    { "tree.pan-up", bw_canvas_activate_pan, NEEDS_NOTHING, "<Control><Shift>Up" },
    { "tree.pan-down", bw_canvas_activate_pan, NEEDS_NOTHING, "<Control><Shift>Down" },
    { "tree.pan-left", bw_canvas_activate_pan, NEEDS_NOTHING, "<Control><Shift>Left" },
    { "tree.pan-right", bw_canvas_activate_pan, NEEDS_NOTHING, "<Control><Shift>Right" },
    { "tree.fold", bw_canvas_activate_fold, NEEDS_OPEN_BRANCH, "minus|KP_Subtract" },
    { "tree.unfold", bw_canvas_activate_fold, NEEDS_FOLD, "plus|equal|KP_Add" },
    { "tree.unfold-all", bw_canvas_activate_fold, NEEDS_BOX, "asterisk|KP_Multiply" },
    { "tree.follow", bw_canvas_activate_follow, NEEDS_DECLARATION, "F12" },
    { "tree.back", bw_canvas_activate_back, NEEDS_TRAIL, "<Alt>Home|Back" },
    { "tree.sideways", NULL, NEEDS_NOTHING, "<Control>8" },
    { "tree.minimap", NULL, NEEDS_NOTHING, "<Control>7" },
    { "tree.delete", activate_edit, NEEDS_NODE, "Delete|BackSpace" },
    { "tree.duplicate", activate_edit, NEEDS_NODE, "<Control>d" },
    { "tree.disable", activate_edit, NEEDS_NODE, "<Control>slash|slash" },
    { "tree.unwire", activate_edit, NEEDS_WIRE, "<Control>u" },
    { "tree.move-earlier", activate_edit, NEEDS_WIRE,
      "<Alt>Left|<Alt>Up|<Control>Left|<Control>Up" },
    { "tree.move-later", activate_edit, NEEDS_WIRE,
      "<Alt>Right|<Alt>Down|<Control>Right|<Control>Down" },
    { "tree.move-under", activate_pick, NEEDS_NODE, "<Control>m" },
    { "tree.link", activate_pick, NEEDS_STATE, "<Control>l" },
    { "tree.relink", activate_pick, NEEDS_TRANSITION, "<Control>l" },
    { "tree.cut", activate_copy, NEEDS_NODE, "<Control>x" },
    { "tree.copy", activate_copy, NEEDS_NODE, "<Control>c" },
    { "tree.paste", activate_paste, NEEDS_BOX, "<Control>v" },
    { "tree.breakpoint", activate_breakpoint, NEEDS_LIVE_NODE, "F9" },
    { "tree.menu", activate_menu, NEEDS_BOX, "Menu|<Shift>F10" },
    { "tree.confirm", activate_confirm, NEEDS_NOTHING, "Return|KP_Enter" },
    { "tree.cancel", activate_cancel, NEEDS_NOTHING, "Escape" },
    { "win.find-node", NULL, NEEDS_NOTHING, "Insert|space" },
};

void
bw_canvas_install_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_property_action(class, "tree.sideways", "sideways");
    gtk_widget_class_install_property_action(class, "tree.minimap", "minimap");
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_auto(GStrv) keys = g_strsplit(actions[i].keys, "|", -1);

        if (actions[i].activate)
            gtk_widget_class_install_action(class, actions[i].name, NULL, actions[i].activate);
        /* One by one, since a menu shows only a plain key, and of several the last added. */
        for (guint k = g_strv_length(keys); k-- > 0;) {
            g_autoptr(GtkShortcut) shortcut = gtk_shortcut_new(
                gtk_shortcut_trigger_parse_string(keys[k]), gtk_named_action_new(actions[i].name));

            gtk_widget_class_add_shortcut(class, shortcut);
        }
    }
}

void
bw_canvas_update_actions(BwCanvas *self)
{
    const BwBox *box = bw_canvas_selected_box(self);
    gboolean can_link = box && suggest_state(self, box);
    gboolean met[NEED_COUNT] = {
        [NEEDS_BOX] = box != NULL,
        [NEEDS_NODE] = box && box->index > 0,
        [NEEDS_LIVE_NODE] = box && bw_canvas_node(self, box),
        [NEEDS_DECLARATION] =
            box && bw_node_declaration(bw_canvas_unit(self), &box->type, box->element),
        [NEEDS_TRAIL] = self->trail->elements->len > 0,
        [NEEDS_STATE] = can_link && bw_box_is_frame(box),
        [NEEDS_TRANSITION] = can_link && box->shape == BW_SHAPE_TRANSITION,
    };

    for (guint i = 0; box && i < self->layout->boxes->len; i++) {
        const BwBox *other = self->layout->boxes->pdata[i];

        if (!bw_canvas_state(self, other)->selected)
            continue;
        met[NEEDS_WIRE] |= other->parent != NULL;
        met[other->hidden ? NEEDS_FOLD : NEEDS_OPEN_BRANCH] |= bw_box_can_fold(other);
    }
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (actions[i].need != NEEDS_NOTHING)
            gtk_widget_action_set_enabled(GTK_WIDGET(self), actions[i].name, met[actions[i].need]);
    }
}
