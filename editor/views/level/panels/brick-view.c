/* The Brick View: the bricks of the level, and how the active one is tied to others. */
#include "views/level/panels/panel.h"

#define BW_TYPE_BRICK_VIEW (bw_brick_view_get_type())
G_DECLARE_FINAL_TYPE(BwBrickView, bw_brick_view, BW, BRICK_VIEW, GtkBox)

struct _BwBrickView {
    GtkBox parent_instance;

    BwStage *stage;
    char *bricks_shape, *ties_shape;
    GPtrArray *rows; /* Row */
    gboolean showing;

    GtkWidget *fixed, *dynamic, *uses, *users, *add_use, *load;
    GtkLabel *uses_heading, *users_heading, *no_dynamic;
};

/* Rows outlast a switch and a change of the active brick, so that the focus stays on them. */
typedef struct {
    char *path;
    GtkWidget *line, *button, *toggle;
    GtkLabel *detail;
} Row;

G_DEFINE_FINAL_TYPE(BwBrickView, bw_brick_view, GTK_TYPE_BOX)

static void
row_free(gpointer row)
{
    g_free(((Row *)row)->path);
    g_free(row);
}

static BwBrick *
find_brick(BwBrickView *self, const char *path)
{
    return bw_composition_find_brick(bw_stage_get_scene(self->stage), path);
}

static const BwDynamicBrick *
find_loaded(BwBrickView *self, const char *path)
{
    g_autofree char *real = bw_real_path(path);

    BW_EACH(BwDynamicBrick, loaded, bw_stage_get_dynamic_bricks(self->stage)) {
        if (g_str_equal(loaded->path, real))
            return loaded;
    }
    return NULL;
}

static void refresh(gpointer panel);

static void
on_activate(BwBrickView *self, GtkWidget *button)
{
    g_autofree char *path = g_strdup(bw_widget_get_subject(button));

    if (!find_brick(self, path) && find_loaded(self, path))
        bw_stage_switch_brick(self->stage, path, TRUE);
    bw_stage_activate_path(self->stage, path);
}

static void
on_switched(BwBrickView *self, G_GNUC_UNUSED GParamSpec *property, GtkSwitch *toggle)
{
    if (self->showing)
        return;
    bw_stage_switch_brick(self->stage, bw_widget_get_subject(toggle),
                          gtk_switch_get_active(toggle));
    refresh(self);
}

/* Unloading one that is off leaves the composition as it is, so the stage may say nothing. */
static void
on_unload(BwBrickView *self, GtkWidget *button)
{
    gtk_widget_grab_focus(self->load);
    bw_stage_unload_brick(self->stage, bw_widget_get_subject(button));
    refresh(self);
}

static void
on_drop_use(BwBrickView *self, GtkWidget *button)
{
    const BwBrick *used = find_brick(self, bw_widget_get_subject(button));

    gtk_widget_grab_focus(self->add_use);
    if (used)
        bw_stage_drop_use(self->stage, used);
}

static void
on_open(G_GNUC_UNUSED BwBrickView *self, GtkWidget *button)
{
    gtk_widget_activate_action(button, "win.open-path", "^ay", bw_widget_get_subject(button));
}

static GtkWidget *
add_action(BwBrickView *self, GtkWidget *line, const char *icon, const char *name, const char *path,
           GCallback action)
{
    GtkWidget *button = bw_pack(line, bw_icon_button_new(icon, name));

    gtk_widget_add_css_class(button, "small");
    bw_widget_set_subject(button, path);
    g_signal_connect_object(button, "clicked", action, self, G_CONNECT_SWAPPED);
    return button;
}

/* ---- The bricks ---- */

static void
add_row(BwBrickView *self, GtkWidget *list, const char *path, const char *name, gboolean is_loaded)
{
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    g_autofree char *activate = g_strdup_printf(_("Edit in %s"), name);
    Row *row = g_new0(Row, 1);

    g_ptr_array_add(self->rows, row);
    row->path = g_strdup(path);
    row->line = bw_pack(list, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
    bw_pack(words, bw_line_new(name, "name"));
    row->detail = bw_pack(words, bw_line_new("", "detail"));
    row->button =
        bw_pack(row->line, g_object_new(GTK_TYPE_BUTTON, "child", words, "has-frame", FALSE,
                                        "hexpand", TRUE, "tooltip-text", activate, NULL));
    gtk_widget_add_css_class(row->line, "brick");
    bw_widget_set_name(row->button, activate);
    bw_widget_set_subject(row->button, path);
    g_signal_connect_object(row->button, "clicked", G_CALLBACK(on_activate), self,
                            G_CONNECT_SWAPPED);
    if (!is_loaded)
        return;

    g_autofree char *unload = g_strdup_printf(_("Unload %s"), name);
    row->toggle =
        bw_pack(row->line, g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL));
    bw_widget_set_name(row->toggle, name);
    bw_widget_set_subject(row->toggle, path);
    g_signal_connect_object(row->toggle, "notify::active", G_CALLBACK(on_switched), self,
                            G_CONNECT_SWAPPED);
    add_action(self, row->line, "window-close-symbolic", unload, path, G_CALLBACK(on_unload));
}

static void
show_row(BwBrickView *self, const Row *row)
{
    static const char *const styles[] = { "own", "reachable", "unreachable" };
    static const char *const reaches[] = { N_("Active"), N_("Used"), N_("Out of reach") };
    const BwBrick *brick = find_brick(self, row->path);
    const BwReach reach = brick ? bw_stage_get_reach(self->stage, brick) : BW_REACH_UNREACHABLE;
    const guint count = brick ? brick->entities->len : 0;
    g_autofree char *size =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u entity", "%u entities", count), count);
    g_autofree char *detail =
        brick ? g_strjoin(" · ", _(reaches[reach]), bw_layer_names[brick->layer], size, NULL)
              : g_strdup(_("Off"));

    gtk_label_set_text(row->detail, detail);
    bw_widget_describe(row->button, detail);
    bw_widget_pick_style(row->line, styles, G_N_ELEMENTS(styles), reach);
    if (row->toggle)
        gtk_switch_set_active(GTK_SWITCH(row->toggle), find_loaded(self, row->path)->on);
}

/* The latest in the load order is at the top, as in the graph. With a `shape`, only describes. */
static void
list_bricks(BwBrickView *self, GString *shape)
{
    const GPtrArray *bricks = bw_stage_get_scene(self->stage)->bricks;

    BW_EACH(BwDynamicBrick, loaded, bw_stage_get_dynamic_bricks(self->stage)) {
        g_autofree char *name = bw_brick_name_from_path(loaded->path);

        if (shape)
            g_string_append_printf(shape, "%s\n", loaded->path);
        else
            add_row(self, self->dynamic, loaded->path, name, TRUE);
    }
    for (guint i = bricks->len; i-- > 0;) {
        const BwBrick *brick = bricks->pdata[i];
        const char *path = bw_document_path(brick->document);

        if (brick->dynamic && find_loaded(self, path))
            continue;
        if (shape)
            g_string_append_printf(shape, "%d %s %s\n", brick->dynamic, brick->name, path);
        else
            add_row(self, brick->dynamic ? self->dynamic : self->fixed, path, brick->name, FALSE);
    }
}

/* ---- Uses and used by ---- */

static GtkWidget *
add_tie(BwBrickView *self, GtkWidget *list, const char *path)
{
    const BwBrick *brick = find_brick(self, path);
    GtkWidget *line = bw_pack(list, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    g_autofree char *name = brick ? g_strdup(brick->name) : bw_brick_name_from_path(path);
    g_autofree char *open = g_strdup_printf(_("Open %s"), name);

    gtk_widget_add_css_class(line, "item");
    gtk_widget_set_hexpand(bw_pack(line, bw_line_new(name, NULL)), TRUE);
    if (!brick) {
        bw_pack(line, bw_line_new(_("not in this level"), "detail"));
        add_action(self, line, "document-open-symbolic", open, path, G_CALLBACK(on_open));
    }
    return line;
}

static void
show_ties(BwBrickView *self, const BwBrick *active)
{
    g_autoptr(GPtrArray) users = bw_brick_list_users(self->stage, active);
    g_autoptr(GString) shape = g_string_new(active->name);
    g_autofree char *uses_heading = g_strdup_printf(_("%s uses"), active->name);
    g_autofree char *users_heading = g_strdup_printf(_("%s is used by"), active->name);

    BW_EACH(BwBrick, used, active->uses)
        g_string_append_printf(shape, "\n%s %s", used->name, used->path);
    BW_EACH(char, path, users)
        g_string_append_printf(shape, "\n%d %s", find_brick(self, path) != NULL, path);
    if (!bw_shape_update(&self->ties_shape, shape))
        return;
    gtk_label_set_text(self->uses_heading, uses_heading);
    gtk_label_set_text(self->users_heading, users_heading);
    bw_box_retire_all(self->uses);
    bw_box_retire_all(self->users);
    BW_EACH(BwBrick, used, active->uses) {
        const char *path = bw_document_path(used->document);
        g_autofree char *drop = g_strdup_printf(_("Stop Using %s"), used->name);

        add_action(self, add_tie(self, self->uses, path), "list-remove-symbolic", drop, path,
                   G_CALLBACK(on_drop_use));
    }
    BW_EACH(char, path, users)
        add_tie(self, self->users, path);
    if (active->uses->len == 0)
        bw_pack(self->uses, bw_line_new(_("No other brick"), "detail"));
    if (users->len == 0)
        bw_pack(self->users, bw_line_new(_("No other brick"), "detail"));
}

static void
refresh(gpointer panel)
{
    BwBrickView *self = panel;
    g_autoptr(GString) shape = g_string_new(NULL);

    self->showing = TRUE;
    list_bricks(self, shape);
    if (bw_shape_update(&self->bricks_shape, shape)) {
        g_ptr_array_set_size(self->rows, 0);
        bw_box_retire_all(self->fixed);
        bw_box_retire_all(self->dynamic);
        list_bricks(self, NULL);
    }
    BW_EACH(Row, row, self->rows)
        show_row(self, row);
    gtk_widget_set_visible(GTK_WIDGET(self->no_dynamic),
                           bw_stage_get_dynamic_bricks(self->stage)->len == 0);
    if (bw_stage_get_active(self->stage))
        show_ties(self, bw_stage_get_active(self->stage));
    self->showing = FALSE;
}

/* ---- The object ---- */

static void
offer_to_load(BwChoices *choices, gpointer owner)
{
    bw_offer_bricks(choices, BW_BRICK_VIEW(owner)->stage, BW_BRICKS_TO_LOAD);
}

static void
pick_to_load(const char *path, gpointer owner)
{
    bw_stage_switch_brick(BW_BRICK_VIEW(owner)->stage, path, TRUE);
}

static void
offer_to_use(BwChoices *choices, gpointer owner)
{
    bw_offer_bricks(choices, BW_BRICK_VIEW(owner)->stage, BW_BRICKS_TO_USE);
}

static void
pick_to_use(const char *path, gpointer owner)
{
    bw_stage_add_use(BW_BRICK_VIEW(owner)->stage, path);
}

/* A heading with its button, which may be NULL, and the box for what stands under it. */
static GtkWidget *
add_section(GtkWidget *box, const char *title, GtkWidget *button, GtkLabel **heading)
{
    GtkWidget *line = bw_pack(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *label = bw_pack(line, bw_line_new(title, "heading"));

    gtk_widget_add_css_class(line, "section");
    gtk_widget_set_hexpand(label, TRUE);
    if (button)
        bw_pack(line, button);
    if (heading)
        *heading = GTK_LABEL(label);
    return bw_pack(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
}

GtkWidget *
bw_brick_view_new(BwStage *stage)
{
    static const BwPickerKind to_load = { offer_to_load, pick_to_load,
                                          N_("The project has no other brick."), FALSE };
    static const BwPickerKind to_use = { offer_to_use, pick_to_use,
                                         N_("The project has no other brick."), FALSE };
    BwBrickView *self =
        g_object_new(BW_TYPE_BRICK_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);

    self->stage = stage;
    bw_widget_set_name(self, _("Brick View"));
    self->load = bw_text_picker_new(&to_load, self, _("Load Brick"), _("Load…"));
    self->add_use = bw_text_picker_new(&to_use, self, _("Add Use"), _("Add…"));
    gtk_widget_add_css_class(box, "brick-view");
    self->fixed = add_section(box, _("In this level"), bw_new_brick_button_new(stage), NULL);
    bw_pack(box, bw_paragraph_new(_("Edits land in the active brick. Click another to edit there."),
                                  "detail"));
    self->dynamic = add_section(box, _("Dynamic"), self->load, NULL);
    self->no_dynamic = bw_pack(
        box, bw_paragraph_new(
                 _("Load a brick to switch it on and off beside the level. That changes no file."),
                 "detail"));
    self->uses = add_section(box, "", self->add_use, &self->uses_heading);
    self->users = add_section(box, "", NULL, &self->users_heading);
    bw_pack(self, bw_scroller_new(box));
    bw_panel_follow(self, stage, "changed", refresh, NULL);
    return GTK_WIDGET(self);
}

static void
bw_brick_view_finalize(GObject *object)
{
    BwBrickView *self = BW_BRICK_VIEW(object);

    g_ptr_array_unref(self->rows);
    g_free(self->bricks_shape);
    g_free(self->ties_shape);
    G_OBJECT_CLASS(bw_brick_view_parent_class)->finalize(object);
}

static void
bw_brick_view_class_init(BwBrickViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bw_brick_view_finalize;
}

static void
bw_brick_view_init(BwBrickView *self)
{
    self->rows = g_ptr_array_new_with_free_func(row_free);
}
