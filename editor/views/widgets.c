#include "views/widgets.h"

#include <glib/gi18n-lib.h>

/* Around a field that is scrolled to, for its heading and for the fields that come next. */
#define ROOM_ABOVE 100
#define ROOM_BELOW 190

GtkWidget *
bw_line_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);

    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

GtkWidget *
bw_rest_line_new(guint count)
{
    const guint rest = count - BW_MOST_ROWS;
    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more", rest), rest);
    return bw_line_new(text, "detail");
}

GtkWidget *
bw_rest_row_new(guint count)
{
    return g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", bw_rest_line_new(count), "selectable",
                        FALSE, "activatable", FALSE, "focusable", FALSE, NULL);
}

GtkWidget *
bw_paragraph_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

void
bw_label_show(GtkLabel *label, const char *text)
{
    if (!g_str_equal(gtk_label_get_text(label), text ? text : ""))
        gtk_label_set_text(label, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
}

void
bw_widget_set_name(gpointer widget, const char *accessible_name)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_name, -1);
    /* In these, it is an inner button that takes the focus. */
    if (GTK_IS_MENU_BUTTON(widget) || GTK_IS_DROP_DOWN(widget))
        bw_widget_set_name(gtk_widget_get_first_child(widget), accessible_name);
}

GtkWidget *
bw_icon_button_new(const char *icon, const char *name)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", name,
                                     "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

    bw_widget_set_name(button, name);
    return button;
}

/* With no compositor, the room beside an arrow is drawn black. */
static void
drop_arrow(GtkMenuButton *button)
{
    if (gtk_menu_button_get_popover(button))
        gtk_popover_set_has_arrow(gtk_menu_button_get_popover(button), FALSE);
}

GtkWidget *
bw_menu_button_new(const char *icon, const char *name, GtkMenuButtonCreatePopupFunc fill,
                   gpointer data)
{
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", icon, "tooltip-text", name,
                                     "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

    gtk_widget_add_css_class(button, "small");
    bw_widget_set_name(button, name);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill, data, NULL);
    g_signal_connect(button, "notify::popover", G_CALLBACK(drop_arrow), NULL);
    return button;
}

GMenu *
bw_menu_add_section(GMenu *menu)
{
    g_autoptr(GMenu) section = g_menu_new();

    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    return section;
}

void
bw_menu_add_item(GMenu *menu, const char *label, const char *action, guint target)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);

    g_menu_item_set_action_and_target(item, action, "u", target);
    g_menu_append_item(menu, item);
}

char *
bw_escape_mnemonics(const char *text)
{
    GString *escaped = g_string_new(text);

    g_string_replace(escaped, "_", "__", 0);
    return g_string_free(escaped, FALSE);
}

GtkWidget *
bw_entry_new(const char *placeholder, const char *style)
{
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 4, "max-width-chars", 4,
                     "enable-undo", FALSE, "placeholder-text", placeholder, NULL);

    if (style)
        gtk_widget_add_css_class(entry, style);
    return entry;
}

void
bw_editable_show(gpointer editable, const char *text)
{
    if (g_str_equal(gtk_editable_get_text(editable), text))
        return;
    gtk_editable_set_text(editable, text);
    if (bw_widget_holds_focus(editable))
        gtk_editable_set_position(editable, -1);
}

static void
bind_string(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item, gpointer in_list)
{
    const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
    GtkWidget *label = bw_line_new(text, NULL);

    gtk_label_set_max_width_chars(GTK_LABEL(label), in_list ? 60 : 28);
    /* A pick binds the rows again, and GTK 4.8 trips if what is under the pointer goes then. */
    gtk_widget_set_can_target(label, FALSE);
    gtk_list_item_set_child(item, label);
}

void
bw_drop_down_ellipsize(gpointer drop_down)
{
    g_autoptr(GtkListItemFactory) button = gtk_signal_list_item_factory_new();
    g_autoptr(GtkListItemFactory) list = gtk_signal_list_item_factory_new();

    g_signal_connect(button, "bind", G_CALLBACK(bind_string), NULL);
    g_signal_connect(list, "bind", G_CALLBACK(bind_string), list);
    gtk_drop_down_set_factory(drop_down, button);
    gtk_drop_down_set_list_factory(drop_down, list);
}

void
bw_container_clear(gpointer container)
{
    if (GTK_IS_LIST_BOX(container)) {
        for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(container, 0));)
            gtk_list_box_remove(container, GTK_WIDGET(row));
        return;
    }
    for (GtkWidget *child; (child = gtk_widget_get_first_child(container));)
        gtk_box_remove(container, child);
}

static gboolean
remove_retired(gpointer widget)
{
    if (gtk_widget_get_parent(widget))
        gtk_box_remove(GTK_BOX(gtk_widget_get_parent(widget)), widget);
    return G_SOURCE_REMOVE;
}

/* Removing it at once would take a popup of its own from under the click that GTK is handling. */
void
bw_widget_retire(GtkWidget *widget)
{
    gtk_widget_set_visible(widget, FALSE);
    g_idle_add_full(G_PRIORITY_HIGH, remove_retired, g_object_ref(widget), g_object_unref);
}

/* A tick comes before its frame's layout, so this may take two. */
static gboolean
scroll_when_placed(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                   G_GNUC_UNUSED gpointer data)
{
    GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
    graphene_rect_t bounds;

    if (!viewport || !gtk_widget_get_mapped(widget) || !bw_widget_holds_focus(widget))
        return G_SOURCE_REMOVE;
    if (gtk_widget_get_height(widget) == 0)
        return G_SOURCE_CONTINUE;
    if (gtk_widget_compute_bounds(widget, viewport, &bounds)) {
        GtkAdjustment *range = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport));
        double top = gtk_adjustment_get_value(range) + bounds.origin.y;

        gtk_adjustment_clamp_page(range, top - ROOM_ABOVE, top + bounds.size.height + ROOM_BELOW);
    }
    return G_SOURCE_REMOVE;
}

void
bw_widget_focus_in_view(GtkWidget *widget)
{
    gtk_widget_grab_focus(widget);
    gtk_widget_add_tick_callback(widget, scroll_when_placed, NULL, NULL);
}

gboolean
bw_widget_holds_focus(gpointer widget)
{
    GtkRoot *root = gtk_widget_get_root(widget);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;

    return focus && gtk_widget_is_visible(focus) &&
           (focus == widget || gtk_widget_is_ancestor(focus, widget));
}

gboolean
bw_shape_update(char **kept, const GString *next)
{
    if (g_strcmp0(*kept, next->str) == 0)
        return FALSE;
    g_free(*kept);
    *kept = g_strdup(next->str);
    return TRUE;
}
