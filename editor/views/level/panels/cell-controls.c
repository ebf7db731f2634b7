/* The control for each kind of value but entities. */
#include "export/scenery.h"
#include "views/bw-list-control.h"
#include "views/bw-value-control.h"
#include "views/level/panels/cell-row.h"
#include "views/number-entry.h"

#include <math.h>

#define THUMBNAIL_SIZE 28

/* ---- Text and numbers ---- */

static void
show_text(BwCellRow *self)
{
    bw_cell_row_show_text(self, self->parts[0], self->cell->value, self->cell->mixed != 0);
}

static void
add_text(BwCellRow *self)
{
    self->parts[0] = bw_pack(self->control,
                             bw_entry_new(NULL, self->cell->kind == BW_CELL_NAME ? NULL : "code"));
    self->show = show_text;
    bw_widget_set_name(self->parts[0], self->cell->input->label);
    bw_cell_row_watch(self, self->parts[0], BW_ALL_PARTS);
}

static void
show_numbers(BwCellRow *self)
{
    g_auto(GStrv) numbers = bw_split_words(self->cell->value);

    for (guint i = 0; i < self->cell->number_count && numbers[i]; i++)
        bw_cell_row_show_text(self, self->parts[i], numbers[i], (self->cell->mixed >> i) & 1);
}

static void
on_wheel_clicked(BwCellRow *self, GtkWidget *button)
{
    for (gint i = 0; i < (gint)self->cell->number_count; i++) {
        if (self->parts[i] == gtk_widget_get_prev_sibling(button))
            bw_cell_row_open_wheel(self, i);
    }
}

static void
add_numbers(BwCellRow *self)
{
    self->show = show_numbers;
    for (gint i = 0; i < (gint)self->cell->number_count; i++) {
        GtkWidget *pair = bw_pack(self->control, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
        g_autofree char *name = bw_cell_row_name_part(self, i);
        g_autofree char *wheel_name = g_strdup_printf(_("Number Wheel for %s"), name);

        gtk_widget_add_css_class(pair, "number");
        if (self->cell->number_count > 1) {
            g_autofree char *initial = g_utf8_substring(_(self->cell->parts[i]), 0, 1);

            gtk_label_set_ellipsize(bw_pack(pair, bw_line_new(initial, "axis")),
                                    PANGO_ELLIPSIZE_NONE);
        }
        self->parts[i] = bw_pack(pair, bw_number_entry_new(NULL, self->cell->least >= 0, FALSE));
        gtk_widget_set_hexpand(self->parts[i], TRUE);
        bw_widget_set_name(self->parts[i], name);
        bw_widget_describe(self->parts[i], _("Alt+Down opens the number wheel"));
        bw_cell_row_watch(self, self->parts[i], i);

        GtkWidget *button = bw_pack(pair, bw_icon_button_new("bw-wheel-symbolic", wheel_name));
        g_object_set(button, "focusable", FALSE, "tooltip-text", _("Number Wheel (Alt+Down)"),
                     NULL);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_wheel_clicked), self);
    }
}

/* ---- Colors ---- */

gboolean
bw_parse_color(const char *text, GdkRGBA *color)
{
    BwColor parts;

    if (!bw_color_parse(text, &parts))
        return FALSE;
    *color = (GdkRGBA){ parts.red, parts.green, parts.blue, 1 };
    return TRUE;
}

static void
show_color(BwCellRow *self)
{
    GdkRGBA color = { 0, 0, 0, 0 };

    (self->cell->number_count ? show_numbers : show_text)(self);
    if (!self->cell->mixed)
        bw_parse_color(self->cell->value, &color);
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(self->extra), &color);
}

static void
on_color_set(BwCellRow *self)
{
    GdkRGBA color;

    gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(self->extra), &color);

    g_autofree char *value =
        self->cell->number_count
            ? bw_format_vec3((bw_vec3){ color.red, color.green, color.blue })
            : g_strdup_printf("#%06x",
                              bw_color_pack((BwColor){ color.red, color.green, color.blue }));
    bw_cell_row_commit(self, value);
}

static void
add_color(BwCellRow *self)
{
    g_autofree char *name = g_strdup_printf(_("Choose %s"), self->cell->input->label);

    self->extra = g_object_new(GTK_TYPE_COLOR_BUTTON, "title", name, "modal", TRUE, "tooltip-text",
                               name, "valign", GTK_ALIGN_CENTER, NULL);
    /* Three numbers fill their line, so the swatch goes up beside the name. */
    gtk_box_append(
        GTK_BOX(self->cell->number_count ? gtk_widget_get_parent(self->label) : self->control),
        self->extra);
    g_object_bind_property(self->control, "sensitive", self->extra, "sensitive", G_BINDING_DEFAULT);
    bw_widget_set_name(self->extra, name);
    bw_widget_set_name(gtk_widget_get_first_child(self->extra), name);
    g_signal_connect_swapped(self->extra, "color-set", G_CALLBACK(on_color_set), self);
    (self->cell->number_count ? add_numbers : add_text)(self);
    self->show = show_color;
}

/* ---- Meshes and textures ---- */

static void
show_file(BwCellRow *self)
{
    const BwBrick *active = bw_stage_get_active(self->stage);
    g_autofree char *path =
        active && *self->cell->value && !self->cell->mixed
            ? bw_asset_path(bw_document_root(active->document), self->cell->value)
            : NULL;

    show_text(self);
    bw_picture_show(self->extra, path);
}

static void
offer_files(BwChoices *choices, gpointer owner)
{
    bw_offer_assets(choices, BW_CELL_ROW(owner)->stage, BW_CELL_ROW(owner)->cell->look);
}

static void
pick_file(const char *value, gpointer owner)
{
    bw_cell_row_commit(owner, value);
}

static void
add_file(BwCellRow *self)
{
    static const BwPickerKind kind = { offer_files, pick_file, N_("The project has no such file."),
                                       FALSE };
    g_autofree char *name = g_strdup_printf(_("Choose %s"), self->cell->input->label);

    self->extra = bw_picture_new(THUMBNAIL_SIZE);

    GtkWidget *picker = bw_pack(self->control, bw_picker_new(&kind, self, name, self->extra));
    gtk_widget_set_tooltip_text(picker, name);
    gtk_widget_add_css_class(picker, "thumbnail");
    add_text(self);
    gtk_widget_set_valign(self->parts[0], GTK_ALIGN_CENTER);
    self->show = show_file;
}

/* ---- Switches, choices and lists ---- */

static void
show_switch(BwCellRow *self)
{
    gtk_switch_set_active(GTK_SWITCH(self->parts[0]),
                          !self->cell->mixed && g_str_equal(self->cell->value, "true"));
    gtk_widget_set_visible(self->extra, self->cell->mixed != 0);
}

static void
on_switched(BwCellRow *self)
{
    bw_cell_row_commit(self, gtk_switch_get_active(GTK_SWITCH(self->parts[0])) ? "true" : "false");
}

static void
add_switch(BwCellRow *self)
{
    self->parts[0] =
        bw_pack(self->control, g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL));
    self->extra = bw_pack(self->control, bw_line_new(_("Mixed"), "detail"));
    self->show = show_switch;
    bw_widget_set_name(self->parts[0], self->cell->input->label);
    g_signal_connect_swapped(self->parts[0], "notify::active", G_CALLBACK(on_switched), self);
}

static void
show_choice(BwCellRow *self)
{
    bw_value_control_set(BW_VALUE_CONTROL(self->parts[0]),
                         self->cell->mixed ? "" : self->cell->value);
}

static void
on_chosen(BwCellRow *self, const char *value)
{
    if (*value)
        bw_cell_row_commit(self, value);
}

static void
show_list(BwCellRow *self)
{
    if (!self->typist)
        bw_list_control_set(BW_LIST_CONTROL(self->parts[0]),
                            self->cell->mixed ? "[]" : self->cell->value);
    gtk_widget_set_visible(self->extra, self->cell->mixed != 0);
}

static void
on_list_edited(BwCellRow *self, const char *value, gboolean typing)
{
    g_autoptr(BwCell) cell = bw_cell_ref(self->cell);

    if (!typing) {
        bw_cell_row_commit(self, *value ? value : "[]");
        return;
    }
    self->typist = self->parts[0];

    g_autofree char *reason = bw_cell_set(self->stage, cell, BW_ALL_PARTS, value);
    self->typist = NULL;
    bw_label_show(self->problem, reason);
}

static void
add_list(BwCellRow *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self->control), GTK_ORIENTATION_VERTICAL);
    self->extra = bw_pack(self->control, bw_line_new(_("Mixed"), "detail"));
    self->parts[0] =
        bw_pack(self->control, bw_list_control_new(self->cell->input, self->cell->value));
    self->show = show_list;
    g_signal_connect_swapped(self->parts[0], "edited", G_CALLBACK(on_list_edited), self);
}

void
bw_cell_row_add_control(BwCellRow *self)
{
    const BwCell *cell = self->cell;

    if (cell->input->is_list) {
        (bw_input_shows(cell->input, cell->value) ? add_list : add_text)(self);
    } else if (cell->look != BW_LOOK_PLAIN) {
        (cell->look == BW_LOOK_COLOR ? add_color : add_file)(self);
    } else if (cell->number_count > 0) {
        add_numbers(self);
    } else if (cell->input->control == BW_CONTROL_SWITCH) {
        add_switch(self);
    } else if (cell->input->control == BW_CONTROL_CHOICE) {
        self->parts[0] = bw_pack(
            self->control, bw_value_control_new(cell->input, cell->input->label, cell->value));
        self->show = show_choice;
        g_signal_connect_swapped(self->parts[0], "edited", G_CALLBACK(on_chosen), self);
    } else {
        add_text(self);
    }
}
