#include "views/level/panels/panel.h"

#define THUMBNAIL_SIZE 48

typedef struct {
    const BwPickerKind *kind;
    GWeakRef owner;
    char *name;
    GtkMenuButton *button;
    GtkWidget *search, *scroller; /* These are made when it first opens. */
    GtkListBox *list;
    GtkLabel *remark;
} Picker;

static void
picker_free(gpointer data)
{
    Picker *picker = data;

    g_weak_ref_clear(&picker->owner);
    g_free(picker->name);
    g_free(picker);
}

static GtkWidget *
row_new(const BwChoice *choice)
{
    /* GTK 4.8 trips if what is under the pointer goes during a click. */
    GtkWidget *content = g_object_new(GTK_TYPE_BOX, "spacing", 10, "can-target", FALSE, NULL);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, NULL);

    if (choice->picture)
        bw_picture_show(bw_pack(content, bw_picture_new(THUMBNAIL_SIZE)), choice->picture);

    GtkWidget *words =
        bw_pack(content, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "valign", GTK_ALIGN_CENTER, NULL));
    gtk_label_set_max_width_chars(bw_pack(words, bw_line_new(choice->title, NULL)), 48);
    if (choice->detail)
        gtk_label_set_max_width_chars(bw_pack(words, bw_line_new(choice->detail, "detail")), 48);
    bw_widget_set_name(row, choice->title);
    bw_widget_describe(row, choice->detail);
    bw_widget_set_subject(row, choice->value);
    return row;
}

static void
fill(Picker *picker)
{
    g_autoptr(GObject) owner = g_weak_ref_get(&picker->owner);
    g_autoptr(BwChoices) choices =
        bw_choices_new(gtk_editable_get_text(GTK_EDITABLE(picker->search)));

    if (owner)
        picker->kind->offer(choices, owner);
    bw_container_clear(picker->list);
    BW_EACH(BwChoice, choice, choices->items)
        gtk_list_box_append(picker->list, row_new(choice));
    gtk_list_box_select_row(picker->list, gtk_list_box_get_row_at_index(picker->list, 0));
    gtk_widget_set_visible(picker->scroller, choices->items->len > 0);
    bw_label_show(picker->remark, choices->has_more ? _("There are more. Type to narrow the list.")
                                  : choices->items->len > 0 ? NULL
                                  : *choices->words         ? _("Nothing matches.")
                                                            : _(picker->kind->empty));
}

static void
on_row_activated(Picker *picker, GtkListBoxRow *row)
{
    g_autoptr(GObject) owner = g_weak_ref_get(&picker->owner);
    g_autofree char *value = g_strdup(bw_widget_get_subject(row));

    gtk_menu_button_popdown(picker->button);
    if (owner)
        picker->kind->pick(value, owner);
}

static void
on_search_activated(Picker *picker)
{
    if (gtk_list_box_get_selected_row(picker->list))
        on_row_activated(picker, gtk_list_box_get_selected_row(picker->list));
}

/* Arrows go through the list while the search keeps the focus. */
static gboolean
on_search_key(Picker *picker, guint keyval)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(picker->list);
    graphene_rect_t bounds;

    if (keyval != GDK_KEY_Down && keyval != GDK_KEY_Up)
        return FALSE;
    row = row ? gtk_list_box_get_row_at_index(
                    picker->list,
                    MAX(gtk_list_box_row_get_index(row) + (keyval == GDK_KEY_Down ? 1 : -1), 0))
              : NULL;
    if (row && gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(picker->list), &bounds)) {
        gtk_list_box_select_row(picker->list, row);
        gtk_adjustment_clamp_page(
            gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(picker->scroller)),
            bounds.origin.y, bounds.origin.y + bounds.size.height);
    }
    return TRUE;
}

static void
build(Picker *picker)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                  6, "width-request", 250, NULL);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "has-arrow", FALSE, "child", box, NULL);

    gtk_widget_add_css_class(popover, "suggestions");
    gtk_label_set_max_width_chars(bw_pack(box, bw_line_new(picker->name, "heading")), 30);
    picker->search =
        bw_pack(box, g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search"), "visible",
                                  !picker->kind->is_short, NULL));
    picker->list = GTK_LIST_BOX(gtk_list_box_new());
    picker->scroller = bw_pack(box, bw_scroller_new(GTK_WIDGET(picker->list)));
    picker->remark = bw_pack(box, bw_paragraph_new(NULL, "detail"));
    gtk_label_set_max_width_chars(picker->remark, 34);
    g_object_set(picker->scroller, "propagate-natural-height", TRUE, "propagate-natural-width",
                 TRUE, "max-content-height", 320, NULL);
    bw_widget_set_name(picker->search, _("Search the Choices"));
    bw_widget_set_name(picker->list, _("Choices"));
    g_signal_connect_swapped(picker->search, "changed", G_CALLBACK(fill), picker);
    g_signal_connect_swapped(picker->search, "activate", G_CALLBACK(on_search_activated), picker);
    g_signal_connect_swapped(picker->search, "stop-search", G_CALLBACK(gtk_popover_popdown),
                             popover);
    g_signal_connect_swapped(picker->list, "row-activated", G_CALLBACK(on_row_activated), picker);
    bw_widget_watch_keys(picker->search, G_CALLBACK(on_search_key), picker);
    bw_menu_button_adopt(picker->button, popover);
}

static void
on_opening(G_GNUC_UNUSED GtkMenuButton *button, gpointer data)
{
    Picker *picker = data;

    if (!picker->list)
        build(picker);
    if (*gtk_editable_get_text(GTK_EDITABLE(picker->search)))
        gtk_editable_set_text(GTK_EDITABLE(picker->search), "");
    else
        fill(picker);
}

GtkWidget *
bw_picker_new(const BwPickerKind *kind, gpointer owner, const char *name, GtkWidget *child)
{
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
    Picker *picker = g_new0(Picker, 1);

    picker->kind = kind;
    picker->name = g_strdup(name);
    picker->button = GTK_MENU_BUTTON(button);
    g_weak_ref_init(&picker->owner, owner);
    g_object_set_data_full(G_OBJECT(button), "picker", picker, picker_free);
    if (child)
        gtk_menu_button_set_child(picker->button, child);
    gtk_menu_button_set_create_popup_func(picker->button, on_opening, picker, NULL);
    bw_widget_set_name(button, name);
    return button;
}

GtkWidget *
bw_text_picker_new(const BwPickerKind *kind, gpointer owner, const char *name, const char *label)
{
    return bw_picker_new(kind, owner, name, gtk_label_new(label));
}
