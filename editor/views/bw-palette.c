#include "views/bw-palette.h"

#include "model/placing.h"
#include "model/selection.h"
#include "views/glyphs.h"
#include "views/widgets.h"

/* A row's GtkStringObject: the name of its node. */
#define NAME_KEY "node-name"

struct _BwPalette {
    AdwBin parent_instance;

    BwDraft *draft;
    char *shape;

    GtkEditable *search;
    GtkScrolledWindow *scroller;
    GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(BwPalette, bw_palette, ADW_TYPE_BIN)

/* From the best match to none. */
typedef enum {
    MATCH_EXACT,
    MATCH_START,
    MATCH_NAME,
    MATCH_HELP,
    MATCH_NONE
} Match;

static Match
match(const BwNodeType *type, const char *query)
{
    g_autofree char *name = g_utf8_casefold(type->name, -1);
    g_autofree char *help = g_utf8_casefold(type->help ? type->help : "", -1);

    if (!*query || g_str_equal(name, query))
        return MATCH_EXACT;
    if (g_str_has_prefix(name, query))
        return MATCH_START;
    if (strstr(name, query))
        return MATCH_NAME;
    return strstr(help, query) ? MATCH_HELP : MATCH_NONE;
}

static void
on_drag_begin(GtkWidget *content, G_GNUC_UNUSED GdkDrag *drag, GtkDragSource *source)
{
    GtkWidget *tile = gtk_widget_get_first_child(content);

    gtk_drag_source_set_icon(source, gtk_image_get_paintable(GTK_IMAGE(tile)), 0, 0);
}

static GtkWidget *
explanation_new(const BwNodeType *type)
{
    GtkWidget *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "margin-top", 4, "margin-bottom", 4, NULL);

    gtk_box_append(GTK_BOX(lines), bw_line_new(type->name, NULL));
    gtk_box_append(GTK_BOX(lines), bw_paragraph_new(type->help, "detail"));
    return lines;
}

static GtkListBoxRow *
row_new(const BwNodeType *type, gboolean with_help)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    GtkListBoxRow *row =
        g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, "tooltip-text", type->help, NULL);
    GtkStringObject *name = gtk_string_object_new(type->name);
    g_autoptr(GdkContentProvider) provider =
        gdk_content_provider_new_typed(GTK_TYPE_STRING_OBJECT, name);
    GtkDragSource *source = gtk_drag_source_new();

    gtk_box_append(GTK_BOX(content), bw_glyph_tile_new(type));
    gtk_box_append(GTK_BOX(content),
                   with_help && type->help ? explanation_new(type) : bw_line_new(type->name, NULL));
    if (type->help)
        gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       type->help, -1);
    bw_widget_set_name(row, type->name);
    g_object_set_data_full(G_OBJECT(row), NAME_KEY, name, g_object_unref);
    gtk_drag_source_set_content(source, provider);
    g_signal_connect_swapped(source, "drag-begin", G_CALLBACK(on_drag_begin), content);
    gtk_widget_add_controller(GTK_WIDGET(row), GTK_EVENT_CONTROLLER(source));
    return row;
}

static void
end_rows(BwPalette *self, guint *count)
{
    if (*count > BW_MOST_ROWS)
        gtk_list_box_append(self->list, bw_rest_row_new(*count));
    *count = 0;
}

/* By family, or while searching with the best match first. */
static void
fill_list(BwPalette *self)
{
    g_autoptr(GArray) types = bw_catalog_list(bw_draft_get_unit(self->draft));
    g_autofree char *query = g_strstrip(g_utf8_casefold(gtk_editable_get_text(self->search), -1));
    g_autoptr(GString) shape = g_string_new(query);

    for (guint i = 0; i < types->len; i++) {
        const BwNodeType *type = &g_array_index(types, BwNodeType, i);
        g_string_append_printf(shape, "\n%s %d %s", type->name, type->family,
                               type->help ? type->help : "");
    }
    if (!bw_shape_update(&self->shape, shape))
        return;

    guint count = 0;
    bw_container_clear(self->list);
    for (Match wanted = MATCH_EXACT; wanted < MATCH_NONE; wanted++) {
        for (guint i = 0; i < types->len; i++) {
            const BwNodeType *type = &g_array_index(types, BwNodeType, i);

            if (!*query && i > 0 && type[-1].family != type->family)
                end_rows(self, &count);
            if (match(type, query) != wanted || ++count > BW_MOST_ROWS)
                continue;

            GtkListBoxRow *row = row_new(type, *query != '\0');
            gtk_list_box_append(self->list, GTK_WIDGET(row));
            if (!*query && (i == 0 || type[-1].family != type->family))
                g_object_set_data(G_OBJECT(row), "heading", (gpointer)bw_family_name(type->family));
        }
    }
    end_rows(self, &count);
    gtk_list_box_invalidate_headers(self->list);
    if (*query) {
        gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, 0));
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    }
}

static void
update_header(GtkListBoxRow *row, G_GNUC_UNUSED GtkListBoxRow *before, G_GNUC_UNUSED gpointer data)
{
    const char *heading = g_object_get_data(G_OBJECT(row), "heading");

    if (heading && !gtk_list_box_row_get_header(row))
        gtk_list_box_row_set_header(row, bw_line_new(heading, "group-heading"));
}

static void
leave(BwPalette *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
    gtk_list_box_unselect_all(self->list);
    gtk_editable_set_text(self->search, "");
}

static void
add(BwPalette *self, GtkListBoxRow *row, gboolean around)
{
    const char *name = gtk_string_object_get_string(g_object_get_data(G_OBJECT(row), NAME_KEY));
    const BwElement *near = bw_draft_get_selection(self->draft);
    BwUnit *unit = bw_draft_get_unit(self->draft);
    gboolean is_node = bw_element_is_in_graph(near);

    if (!is_node)
        near = bw_draft_get_tree(self->draft);
    if (!near)
        return;

    g_autoptr(GPtrArray) nodes = bw_selection_branches(self->draft);
    around |= nodes->len > 1 && bw_catalog_find(unit, name).max_children > 0;
    bw_selection_apply(self->draft, around && is_node ? bw_command_new_wrap_all(unit, nodes, name)
                                                      : bw_command_new_add_near(unit, near, name));
    leave(self);
}

static void
on_row_activated(BwPalette *self, GtkListBoxRow *row)
{
    /* Adding empties the search, and with it the list that is still handling the click. */
    g_autoptr(GtkListBoxRow) held = g_object_ref(row);

    add(self, held, FALSE);
}

static void
move_selection(BwPalette *self, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, index);
    graphene_rect_t bounds;

    if (!row || !gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->list), &bounds))
        return;
    gtk_list_box_select_row(self->list, row);
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller), bounds.origin.y,
                              bounds.origin.y + bounds.size.height * 1.5);
}

static gboolean
on_search_key(BwPalette *self, guint keyval, G_GNUC_UNUSED guint keycode, GdkModifierType state)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    int index = row ? gtk_list_box_row_get_index(row) : -1;

    if (keyval == GDK_KEY_Down || keyval == GDK_KEY_Up)
        move_selection(self, MAX(0, keyval == GDK_KEY_Down ? index + 1 : index - 1));
    else if (row && (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter))
        add(self, row, (state & GDK_SHIFT_MASK) != 0);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

void
bw_palette_search(BwPalette *self, const char *text)
{
    gtk_editable_set_text(self->search, text);
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
    gtk_editable_set_position(self->search, -1);
}

void
bw_palette_bind(BwPalette *self, BwDraft *draft)
{
    self->draft = g_object_ref(draft);
    g_signal_connect_object(draft, "changed", G_CALLBACK(fill_list), self, G_CONNECT_SWAPPED);
    fill_list(self);
}

static void
bw_palette_dispose(GObject *object)
{
    BwPalette *self = BW_PALETTE(object);

    g_clear_object(&self->draft);
    g_clear_pointer(&self->shape, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_PALETTE);
    G_OBJECT_CLASS(bw_palette_parent_class)->dispose(object);
}

static void
bw_palette_class_init(BwPaletteClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_palette_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/brickwork/editor/bw-palette.ui");
    gtk_widget_class_bind_template_child(widget_class, BwPalette, search);
    gtk_widget_class_bind_template_child(widget_class, BwPalette, scroller);
    gtk_widget_class_bind_template_child(widget_class, BwPalette, list);
    gtk_widget_class_bind_template_callback(widget_class, fill_list);
    gtk_widget_class_bind_template_callback(widget_class, leave);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_search_key);
}

static void
bw_palette_init(BwPalette *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_list_box_set_header_func(self->list, update_header, NULL, NULL);
}
