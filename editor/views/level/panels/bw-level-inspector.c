/* The inspector of a level: the sheet of the selection, and the wires of one entity. */
#include "language/language.h"
#include "views/level/panels/cell-row.h"

#define MOST_WIRES 50
#define MOST_ISSUES 3

#define BW_TYPE_LEVEL_INSPECTOR (bw_level_inspector_get_type())
G_DECLARE_FINAL_TYPE(BwLevelInspector, bw_level_inspector, BW, LEVEL_INSPECTOR, AdwBin)

struct _BwLevelInspector {
    AdwBin parent_instance;

    BwStage *stage;
    GPtrArray *rows; /* BwCellRow, one for each cell. */
    char *shape, *subject, *wires_shape;
    gint surface;

    GtkWidget *placeholder, *form, *scope, *go_home, *restore, *cells, *wiring, *wires, *add_wire;
    GtkLabel *title, *subtitle, *scope_text, *issues;
};

G_DEFINE_FINAL_TYPE(BwLevelInspector, bw_level_inspector, ADW_TYPE_BIN)

static void refresh(gpointer panel);

static const BwEntity *
only_entity(BwLevelInspector *self)
{
    const GPtrArray *selection = bw_stage_get_selection(self->stage);

    return selection->len == 1 ? selection->pdata[0] : NULL;
}

/* ---- Wires ---- */

static void
offer_wires(BwChoices *choices, gpointer owner)
{
    if (only_entity(owner))
        bw_offer_wires(choices, BW_LEVEL_INSPECTOR(owner)->stage, only_entity(owner));
}

static void
pick_wire(const char *value, gpointer owner)
{
    bw_stage_connect_choice(BW_LEVEL_INSPECTOR(owner)->stage, value);
}

static void
on_remove_wire(BwLevelInspector *self, GObject *button)
{
    g_autoptr(GPtrArray) wires = bw_entity_list_wires(self->stage, only_entity(self));

    gtk_widget_grab_focus(self->add_wire);
    bw_stage_disconnect(self->stage,
                        wires->pdata[GPOINTER_TO_UINT(g_object_get_data(button, "position"))]);
}

static char *
name_wire(const BwWire *wire)
{
    return g_strdup_printf("%s.%s → %s.%s", wire->from.id ? wire->from.id : "none", wire->event,
                           wire->to.id ? wire->to.id : "none", wire->input);
}

static void
add_wire(BwLevelInspector *self, const BwWire *wire, guint position)
{
    GtkWidget *line = bw_pack(self->wires, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    GtkWidget *words = bw_pack(line, g_object_new(GTK_TYPE_BOX, "orientation",
                                                  GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL));
    g_autofree char *name = name_wire(wire);
    g_autofree char *detail = g_strdup_printf(wire->cuts   ? _("Cut by %s")
                                              : wire->live ? _("From %s")
                                                           : _("From %s, and never fires"),
                                              wire->brick->name);
    g_autofree char *action = g_strdup_printf(wire->cuts ? _("Restore %s") : _("Remove %s"), name);

    gtk_widget_add_css_class(line, "item");
    bw_pack(words, bw_paragraph_new(name, wire->live ? NULL : "struck"));
    bw_pack(words, bw_line_new(detail, "detail"));
    if (!wire->live && wire->brick != bw_stage_get_active(self->stage))
        return;

    GtkWidget *button =
        bw_pack(line, bw_icon_button_new(wire->cuts ? "edit-undo-symbolic" : "list-remove-symbolic",
                                         action));
    gtk_widget_add_css_class(button, "small");
    g_object_set_data(G_OBJECT(button), "position", GUINT_TO_POINTER(position));
    g_signal_connect_object(button, "clicked", G_CALLBACK(on_remove_wire), self, G_CONNECT_SWAPPED);
}

static void
show_wires(BwLevelInspector *self)
{
    const BwEntity *entity = only_entity(self);
    g_autoptr(GPtrArray) wires =
        entity ? bw_entity_list_wires(self->stage, entity) : g_ptr_array_new();
    g_autoptr(GString) shape = g_string_new(NULL);

    gtk_widget_set_visible(
        self->wiring,
        entity && wires->len + entity->type->events->len + entity->type->inputs->len > 0);
    gtk_widget_set_sensitive(
        self->add_wire, entity && bw_stage_permits(self->stage, entity, BW_ACCESS_REFER, NULL));
    BW_EACH(BwWire, wire, wires) {
        g_autofree char *name = name_wire(wire);

        g_string_append_printf(shape, "%s %s %d %d %d\n", name, wire->brick->name, wire->live,
                               wire->cuts, wire->brick == bw_stage_get_active(self->stage));
    }
    if (!bw_shape_update(&self->wires_shape, shape))
        return;
    bw_box_retire_all(self->wires);
    for (guint i = 0; i < MIN(wires->len, MOST_WIRES); i++)
        add_wire(self, wires->pdata[i], i);
    if (wires->len > MOST_WIRES) {
        const guint rest = wires->len - MOST_WIRES;
        g_autofree char *text =
            g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more", rest), rest);

        bw_pack(self->wires, bw_line_new(text, "detail"));
    }
}

/* ---- Cells ---- */

static void
on_surface_picked(BwLevelInspector *self, G_GNUC_UNUSED GParamSpec *property, GtkDropDown *list)
{
    self->surface = (gint)gtk_drop_down_get_selected(list) - 1;
    refresh(self);
}

static GtkWidget *
surface_list_new(BwLevelInspector *self, guint count)
{
    GtkStringList *names =
        gtk_string_list_new((const char *[]){ _("All"), _("Top"), _("Bottom"), NULL });

    for (guint i = BW_SURFACE_SIDES; i < count; i++)
        gtk_string_list_take(names, g_strdup_printf(_("Side %u"), i - BW_SURFACE_SIDES + 1));

    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(names), NULL);
    bw_drop_down_ellipsize(list);
    bw_widget_set_name(list, _("Surface"));
    gtk_widget_set_tooltip_text(list, _("A side runs from the corner of its number to the next"));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(list), (guint)(self->surface + 1));
    g_signal_connect_object(list, "notify::selected", G_CALLBACK(on_surface_picked), self,
                            G_CONNECT_SWAPPED);
    return list;
}

static void
add_rows(BwLevelInspector *self, const BwSheet *sheet)
{
    static const char *const headings[] = {
        [BW_SECTION_PROPERTIES] = NC_("heading", "Properties"),
        [BW_SECTION_PLACE] = NC_("heading", "Place"),
        [BW_SECTION_HEIGHTS] = NC_("heading", "Heights"),
        [BW_SECTION_SURFACES] = NC_("heading", "Surfaces"),
        [BW_SECTION_CORNERS] = NC_("heading", "Corners"),
        [BW_SECTION_BEHAVIOR] = NC_("heading", "Behavior"),
    };
    BwSheetSection section = BW_SECTION_IDENTITY;

    g_ptr_array_set_size(self->rows, 0);
    bw_box_retire_all(self->cells);
    BW_EACH(BwCell, cell, sheet->cells) {
        if (cell->section != section) {
            GtkWidget *line = bw_pack(self->cells, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));

            section = cell->section;
            gtk_widget_add_css_class(line, "sheet-heading");
            const char *heading = g_dpgettext2(GETTEXT_PACKAGE, "heading", headings[section]);
            gtk_widget_set_hexpand(bw_pack(line, bw_line_new(heading, "heading")), TRUE);
            if (section == BW_SECTION_SURFACES)
                bw_pack(line, surface_list_new(self, sheet->surface_count));
        }
        g_ptr_array_add(self->rows, bw_pack(self->cells, bw_cell_row_new(self->stage, cell)));
    }
}

static void
show_cells(BwLevelInspector *self, const BwSheet *sheet)
{
    g_autoptr(GString) shape = g_string_new(NULL), subject = g_string_new(NULL);

    if (self->surface >= (gint)sheet->surface_count)
        self->surface = BW_ALL_SURFACES;
    g_string_printf(shape, "%u", sheet->surface_count);
    BW_EACH(BwCell, cell, sheet->cells)
        bw_cell_row_describe_shape(cell, shape);
    g_string_printf(subject, "%d %s", self->surface,
                    sheet->title ? bw_stage_get_active(self->stage)->path : "");
    BW_EACH(BwEntity, entity, bw_stage_get_selection(self->stage))
        g_string_append(g_string_append_c(subject, ' '), entity->id);

    const gboolean is_new_subject = bw_shape_update(&self->subject, subject);
    if (bw_shape_update(&self->shape, shape)) {
        add_rows(self, sheet);
        return;
    }
    for (guint i = 0; i < sheet->cells->len; i++)
        bw_cell_row_show(self->rows->pdata[i], sheet->cells->pdata[i], is_new_subject);
}

/* ---- The whole ---- */

static void
show_issues(BwLevelInspector *self)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint count = 0;

    BW_EACH(BwIssue, issue, bw_stage_get_scene(self->stage)->issues) {
        if (issue->entity && issue->entity == only_entity(self) && count++ < MOST_ISSUES)
            g_string_append_printf(text, text->len ? "\n%s" : "%s", issue->message);
    }
    bw_label_show(self->issues, text->str);
}

static void
refresh(gpointer panel)
{
    BwLevelInspector *self = panel;
    g_autoptr(BwSheet) sheet = bw_sheet_new(self->stage, self->surface);
    const BwBrick *home =
        sheet->home ? bw_composition_find_brick(bw_stage_get_scene(self->stage), sheet->home)
                    : NULL;
    g_autofree char *go_home = g_strdup_printf(_("Make %s Active"), home ? home->name : "");

    gtk_widget_set_visible(self->placeholder, !sheet->title);
    gtk_widget_set_visible(self->form, sheet->title != NULL);
    bw_label_show(self->title, sheet->title);
    bw_label_show(self->subtitle, sheet->subtitle);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->subtitle),
                                only_entity(self) ? bw_translate_doc(only_entity(self)->type->doc)
                                                  : NULL);
    bw_label_show(self->scope_text, sheet->scope);
    gtk_widget_set_visible(self->scope, sheet->scope != NULL);
    gtk_widget_set_visible(self->restore, sheet->can_restore);
    gtk_widget_set_visible(self->go_home, home != NULL);
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(self->go_home))), go_home);
    bw_widget_set_name(self->go_home, go_home);
    bw_widget_set_subject(self->go_home, sheet->home);
    show_cells(self, sheet);
    show_wires(self);
    show_issues(self);
}

static void
on_go_home(BwLevelInspector *self)
{
    bw_stage_activate_path(self->stage, bw_widget_get_subject(self->go_home));
}

static void
on_restore(BwLevelInspector *self)
{
    bw_stage_undelete(self->stage, bw_stage_get_selection(self->stage));
}

GtkWidget *
bw_level_inspector_new(BwStage *stage)
{
    static const BwPickerKind kind = {
        offer_wires, pick_wire, N_("Nothing within reach has an event or input to wire it to."),
        FALSE
    };
    BwLevelInspector *self = g_object_new(BW_TYPE_LEVEL_INSPECTOR, NULL);

    self->stage = stage;
    self->add_wire =
        bw_pack(self->wiring, bw_text_picker_new(&kind, self, _("Add Wire"), _("Add Wire…")));
    bw_panel_follow(self, stage, "selection-changed", refresh, NULL);
    return GTK_WIDGET(self);
}

static void
bw_level_inspector_dispose(GObject *object)
{
    BwLevelInspector *self = BW_LEVEL_INSPECTOR(object);

    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->shape, g_free);
    g_clear_pointer(&self->subject, g_free);
    g_clear_pointer(&self->wires_shape, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_LEVEL_INSPECTOR);
    G_OBJECT_CLASS(bw_level_inspector_parent_class)->dispose(object);
}

static void
bw_level_inspector_class_init(BwLevelInspectorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_level_inspector_dispose;
    gtk_widget_class_set_template_from_resource(
        widget_class, "/brickwork/editor/level/panels/bw-level-inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, placeholder);
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, form);
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, title);
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, subtitle);
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, scope);
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, scope_text);
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, go_home);
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, restore);
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, issues);
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, cells);
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, wiring);
    gtk_widget_class_bind_template_child(widget_class, BwLevelInspector, wires);
    gtk_widget_class_bind_template_callback(widget_class, on_go_home);
    gtk_widget_class_bind_template_callback(widget_class, on_restore);
}

static void
bw_level_inspector_init(BwLevelInspector *self)
{
    self->rows = g_ptr_array_new();
    self->surface = BW_ALL_SURFACES;
    gtk_widget_init_template(GTK_WIDGET(self));
}
