#include "views/level/panels/bw-lazy-list.h"

#include "views/level/panels/panel.h"

#define BW_TYPE_ROWS (bw_rows_get_type())
G_DECLARE_FINAL_TYPE(BwRows, bw_rows, BW, ROWS, GObject)

/* The model, whose items hold nothing. */
struct _BwRows {
    GObject parent_instance;

    const BwListKind *kind;
    gpointer owner;
    guint count;
    gboolean is_suspended;
};

struct _BwLazyList {
    AdwBin parent_instance;

    BwRows *rows;
    GtkWidget *view;
    GHashTable *bound; /* GtkListItem, by its child. */
    guint tick, target;
    gboolean focuses_target;
};

static GType
get_item_type(G_GNUC_UNUSED GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint
get_n_items(GListModel *model)
{
    return BW_ROWS(model)->count;
}

static gpointer
get_item(GListModel *model, guint position)
{
    return position < BW_ROWS(model)->count ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static gboolean
is_selected(GtkSelectionModel *model, guint position)
{
    BwRows *rows = BW_ROWS(model);

    return !rows->is_suspended && position < rows->count &&
           rows->kind->is_selected(position, rows->owner);
}

static gboolean
set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    BwRows *rows = BW_ROWS(model);

    if (!rows->is_suspended)
        rows->kind->select(selected, mask, rows->owner);
    return TRUE;
}

static void
list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

static void
selection_model_init(GtkSelectionModelInterface *interface)
{
    interface->is_selected = is_selected;
    interface->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(BwRows, bw_rows, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

static void
bw_rows_class_init(G_GNUC_UNUSED BwRowsClass *class)
{
}

static void
bw_rows_init(G_GNUC_UNUSED BwRows *rows)
{
}

/* ---- The widget ---- */

G_DEFINE_FINAL_TYPE(BwLazyList, bw_lazy_list, ADW_TYPE_BIN)

static void
show_item(BwLazyList *self, GtkListItem *item)
{
    const guint position = gtk_list_item_get_position(item);

    if (!self->rows->is_suspended && position < self->rows->count)
        self->rows->kind->show(gtk_list_item_get_child(item), position, self->rows->owner);
}

static void
on_setup(BwLazyList *self, GtkListItem *item)
{
    gtk_list_item_set_child(item, self->rows->kind->make(self->rows->owner));
}

static void
on_bind(BwLazyList *self, GtkListItem *item)
{
    g_hash_table_insert(self->bound, gtk_list_item_get_child(item), item);
    show_item(self, item);
}

static void
on_unbind(BwLazyList *self, GtkListItem *item)
{
    g_hash_table_remove(self->bound, gtk_list_item_get_child(item));
}

static void
on_activate(BwLazyList *self, guint position)
{
    self->rows->kind->activate(position, self->rows->owner);
}

void
bw_lazy_list_refresh(BwLazyList *self, guint count)
{
    const guint kept = MIN(self->rows->count, count), removed = self->rows->count - kept;
    GHashTableIter iterator;
    gpointer item;

    self->rows->is_suspended = FALSE;
    self->rows->count = count;
    if (removed > 0 || count > kept)
        g_list_model_items_changed(G_LIST_MODEL(self->rows), kept, removed, count - kept);
    if (kept > 0)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self->rows), 0, kept);
    for (g_hash_table_iter_init(&iterator, self->bound);
         g_hash_table_iter_next(&iterator, NULL, &item);) {
        if (gtk_list_item_get_position(item) < kept)
            show_item(self, item);
    }
}

void
bw_lazy_list_suspend(BwLazyList *self)
{
    self->rows->is_suspended = TRUE;
}

static void
go_to_target(BwLazyList *self)
{
    GHashTableIter iterator;
    gpointer content, item;

    if (self->target >= self->rows->count)
        return;
    gtk_widget_activate_action(self->view, "list.scroll-to-item", "u", self->target);
    for (g_hash_table_iter_init(&iterator, self->bound);
         self->focuses_target && g_hash_table_iter_next(&iterator, &content, &item);) {
        if (gtk_list_item_get_position(item) == self->target) {
            gtk_widget_grab_focus(gtk_widget_get_parent(content));
            break;
        }
    }
}

static gboolean
on_tick(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock, G_GNUC_UNUSED gpointer data)
{
    BwLazyList *self = BW_LAZY_LIST(widget);

    if (gtk_widget_get_height(self->view) == 0)
        return G_SOURCE_CONTINUE;
    self->tick = 0;
    go_to_target(self);
    return G_SOURCE_REMOVE;
}

void
bw_lazy_list_scroll_to(BwLazyList *self, guint position, gboolean focus)
{
    self->target = position;
    self->focuses_target = focus;
    if (gtk_widget_get_height(self->view) > 0)
        go_to_target(self);
    else if (!self->tick)
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

gint
bw_lazy_list_locate(BwLazyList *self, GtkWidget *widget)
{
    while (widget && gtk_widget_get_parent(widget) != self->view)
        widget = gtk_widget_get_parent(widget);

    GtkListItem *item = widget && !self->rows->is_suspended
                            ? g_hash_table_lookup(self->bound, gtk_widget_get_first_child(widget))
                            : NULL;
    return item ? (gint)gtk_list_item_get_position(item) : -1;
}

gint
bw_lazy_list_get_cursor(BwLazyList *self)
{
    return bw_lazy_list_locate(self, gtk_root_get_focus(gtk_widget_get_root(self->view)));
}

/* GTK 4.8 would tab through every row. */
static gboolean
bw_lazy_list_focus(GtkWidget *widget, GtkDirectionType direction)
{
    if (gtk_widget_get_focus_child(widget) &&
        (direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD))
        return FALSE;
    return gtk_widget_child_focus(adw_bin_get_child(ADW_BIN(widget)), direction);
}

BwLazyList *
bw_lazy_list_new(const BwListKind *kind, gpointer owner, const char *name)
{
    BwLazyList *self = g_object_new(BW_TYPE_LAZY_LIST, "vexpand", TRUE, NULL);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    self->rows->kind = kind;
    self->rows->owner = owner;
    g_signal_connect_object(factory, "setup", G_CALLBACK(on_setup), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "bind", G_CALLBACK(on_bind), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(factory, "unbind", G_CALLBACK(on_unbind), self, G_CONNECT_SWAPPED);
    self->view = gtk_list_view_new(GTK_SELECTION_MODEL(g_object_ref(self->rows)), factory);
    bw_widget_set_name(self->view, name);
    g_signal_connect_swapped(self->view, "activate", G_CALLBACK(on_activate), self);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                  GTK_POLICY_NEVER, "child", self->view, NULL));
    return self;
}

static void
bw_lazy_list_dispose(GObject *object)
{
    bw_lazy_list_suspend(BW_LAZY_LIST(object));
    G_OBJECT_CLASS(bw_lazy_list_parent_class)->dispose(object);
}

static void
bw_lazy_list_finalize(GObject *object)
{
    g_object_unref(BW_LAZY_LIST(object)->rows);
    g_hash_table_unref(BW_LAZY_LIST(object)->bound);
    G_OBJECT_CLASS(bw_lazy_list_parent_class)->finalize(object);
}

static void
bw_lazy_list_class_init(BwLazyListClass *class)
{
    G_OBJECT_CLASS(class)->dispose = bw_lazy_list_dispose;
    G_OBJECT_CLASS(class)->finalize = bw_lazy_list_finalize;
    GTK_WIDGET_CLASS(class)->focus = bw_lazy_list_focus;
}

static void
bw_lazy_list_init(BwLazyList *self)
{
    self->rows = g_object_new(BW_TYPE_ROWS, NULL);
    self->bound = g_hash_table_new(NULL, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "lazy-list");
}
