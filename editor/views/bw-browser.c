#include "views/bw-browser.h"

#include "bricks/composition.h"
#include "model/catalog.h"
#include "views/glyphs.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

/* The search finds the rest. */
#define MAX_ROWS 400

typedef struct {
    char *file, *tree; /* `tree` is NULL for the file's own row. */
    char *path;        /* Of a file that has no draft. */
    BwDraft *draft;
    guint index; /* Of the tree, among the children of the root. */
    gboolean broken;
} Item;

struct _BwBrowser {
    AdwBin parent_instance;

    BwProject *project;
    BwDraft *current;
    gboolean as_level; /* None of its trees is shown. */
    GPtrArray *items;
    char *shape;

    GtkEditable *search;
    GtkListBox *list;
    GtkWidget *partial_note;
};

static guint reveal_signal;

G_DEFINE_FINAL_TYPE(BwBrowser, bw_browser, ADW_TYPE_BIN)

static void
item_free(gpointer data)
{
    Item *item = data;

    g_free(item->file);
    g_free(item->tree);
    g_free(item->path);
    g_clear_object(&item->draft);
    g_free(item);
}

static gboolean
matches(BwBrowser *self, const char *name)
{
    g_autofree char *wanted = g_utf8_casefold(gtk_editable_get_text(self->search), -1);
    g_autofree char *folded = g_utf8_casefold(name, -1);

    return strstr(folded, wanted) != NULL;
}

static Item *
add_item(BwBrowser *self, const char *file, BwDraft *draft)
{
    Item *item = g_new0(Item, 1);

    item->file = g_strdup(file);
    g_set_object(&item->draft, draft);
    g_ptr_array_add(self->items, item);
    return item;
}

static void
add_draft(BwBrowser *self, BwDraft *draft)
{
    const BwElement *root = bw_document_root(bw_draft_get_document(draft));
    g_autofree char *file = bw_project_dup_name(self->project, draft);
    gboolean is_wanted = matches(self, file);
    guint first = self->items->len;

    add_item(self, file, draft)->broken = bw_unit_has_errors(bw_draft_get_unit(draft));
    for (guint i = 0; i < root->child_count; i++) {
        const BwElement *tree = root->children[i];

        if (bw_element_is_tree(tree) && (is_wanted || matches(self, bw_node_name(tree)))) {
            Item *item = add_item(self, file, draft);

            item->tree = g_strdup(bw_node_name(tree));
            item->index = i;
        }
    }
    if (!is_wanted && self->items->len == first + 1)
        g_ptr_array_set_size(self->items, (int)first);
}

static void
list_items(BwBrowser *self)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);

    g_ptr_array_set_size(self->items, 0);
    BW_EACH(BwProjectFile, file, bw_project_get_files(self->project)) {
        BwDraft *draft = file->draft ? file->draft : bw_project_find(self->project, file->path);
        g_autofree char *name = g_filename_display_basename(file->path);

        if (draft && g_hash_table_add(listed, draft)) {
            add_draft(self, draft);
        } else if (!draft && matches(self, name)) {
            Item *item = add_item(self, name, NULL);

            item->path = g_strdup(file->path);
            item->broken = file->failure != NULL;
        }
    }
    BW_EACH(BwDraft, draft, bw_project_get_drafts(self->project)) {
        if (!g_hash_table_contains(listed, draft))
            add_draft(self, draft);
    }
    if (self->items->len > MAX_ROWS)
        g_ptr_array_set_size(self->items, MAX_ROWS);
}

static const BwElement *
tree_of(const Item *item)
{
    const BwElement *root = bw_document_root(bw_draft_get_document(item->draft));

    return item->tree && item->index < root->child_count ? root->children[item->index] : NULL;
}

static gboolean
is_modified(const Item *item)
{
    return item->draft && !item->tree && bw_draft_is_modified(item->draft);
}

/* NULL unless it is the row of a brick, and has room for more than the name. */
static const char *
layer_of(const Item *item)
{
    const BwComposition *scene =
        item->draft && !item->tree ? bw_unit_composition(bw_draft_get_unit(item->draft)) : NULL;

    return scene && g_utf8_strlen(item->file, -1) <= 19 ? bw_layer_names[scene->main->layer] : NULL;
}

static GtkWidget *
row_new(const Item *item)
{
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, NULL);
    g_autofree char *text =
        g_strconcat(is_modified(item) ? "• " : "", item->tree ? item->tree : item->file, NULL);
    g_autofree char *name =
        item->tree ? g_strdup_printf(_("%s in %s"), item->tree, item->file) : g_strdup(text);
    GtkWidget *label = bw_line_new(text, item->tree ? NULL : "heading");

    if (item->tree) {
        BwNodeType type = bw_catalog_type_of(bw_draft_get_unit(item->draft), tree_of(item));

        gtk_widget_set_margin_start(GTK_WIDGET(content), 8);
        gtk_box_append(content, bw_glyph_tile_new(&type));
    }
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_MIDDLE);
    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(content, label);
    if (item->broken) {
        GtkWidget *icon = gtk_image_new_from_icon_name("dialog-error-symbolic");

        gtk_widget_add_css_class(icon, "error");
        bw_widget_set_name(icon, _("Has errors"));
        gtk_box_append(content, icon);
    } else if (!item->draft) {
        gtk_box_append(content, bw_line_new("BT.CPP", "detail"));
    } else if (layer_of(item)) {
        gtk_box_append(content, g_object_new(GTK_TYPE_LABEL, "label", layer_of(item), "css-classes",
                                             (const char *const[]){ "detail", NULL }, NULL));
    }
    gtk_widget_set_tooltip_text(row, name);
    bw_widget_set_name(row, name);
    return row;
}

void
bw_browser_mark(BwBrowser *self)
{
    int marked = -1;

    for (guint i = 0; i < self->items->len; i++) {
        const Item *item = self->items->pdata[i];

        if (item->draft && item->draft == self->current &&
            (!item->tree || (!self->as_level && tree_of(item) == bw_draft_get_tree(item->draft))))
            marked = (int)i;
    }
    gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, marked));
}

static void
refresh(BwBrowser *self)
{
    g_autoptr(GString) shape = g_string_new(NULL);

    if (!self->project)
        return;
    list_items(self);
    for (guint i = 0; i < self->items->len; i++) {
        const Item *item = self->items->pdata[i];

        g_string_append_printf(shape, "%s/%s %d%d%d\n", item->file, item->tree ? item->tree : "",
                               item->broken, is_modified(item), !item->draft);
        g_string_append(shape, layer_of(item) ? layer_of(item) : "");
    }
    if (bw_shape_update(&self->shape, shape)) {
        bw_container_clear(self->list);
        BW_EACH(Item, item, self->items)
            gtk_list_box_append(self->list, row_new(item));
    }
    bw_browser_mark(self);
    gtk_widget_set_visible(self->partial_note,
                           bw_project_is_partial(self->project) || self->items->len == MAX_ROWS);
}

static void
activate_item(BwBrowser *self, const Item *item)
{
    g_autoptr(BwDraft) draft = item->draft ? g_object_ref(item->draft) : NULL;

    if (draft)
        g_signal_emit(self, reveal_signal, 0, draft, tree_of(item));
    else
        gtk_widget_activate_action(GTK_WIDGET(self), "win.open-path", "^ay", item->path);
}

static void
on_row_activated(BwBrowser *self, GtkListBoxRow *row)
{
    activate_item(self, self->items->pdata[gtk_list_box_row_get_index(row)]);
}

static void
on_search_activated(BwBrowser *self)
{
    refresh(self);
    BW_EACH(Item, item, self->items) {
        if (matches(self, item->tree ? item->tree : item->file)) {
            activate_item(self, item);
            gtk_editable_set_text(self->search, "");
            return;
        }
    }
}

void
bw_browser_show(BwBrowser *self, BwProject *project, BwDraft *current, gboolean as_level)
{
    self->as_level = as_level;
    g_set_object(&self->project, project);
    g_set_object(&self->current, current);
    refresh(self);
}

void
bw_browser_search(BwBrowser *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void
bw_browser_dispose(GObject *object)
{
    BwBrowser *self = BW_BROWSER(object);

    g_clear_object(&self->project);
    g_clear_object(&self->current);
    g_clear_pointer(&self->items, g_ptr_array_unref);
    g_clear_pointer(&self->shape, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_BROWSER);
    G_OBJECT_CLASS(bw_browser_parent_class)->dispose(object);
}

static void
bw_browser_class_init(BwBrowserClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_browser_dispose;
    reveal_signal = g_signal_new("reveal", BW_TYPE_BROWSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, BW_TYPE_DRAFT, G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class, "/brickwork/editor/bw-browser.ui");
    gtk_widget_class_bind_template_child(widget_class, BwBrowser, search);
    gtk_widget_class_bind_template_child(widget_class, BwBrowser, list);
    gtk_widget_class_bind_template_child(widget_class, BwBrowser, partial_note);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_search_activated);
}

static void
bw_browser_init(BwBrowser *self)
{
    self->items = g_ptr_array_new_with_free_func(item_free);
    gtk_widget_init_template(GTK_WIDGET(self));
}
