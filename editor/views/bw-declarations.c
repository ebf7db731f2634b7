#include "views/bw-declarations.h"

#include "model/form.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

struct _BwDeclarations {
    AdwBin parent_instance;

    BwDraft *draft;
    char *shape;
    GPtrArray *rows; /* GtkListBoxRow, by the declaration's place in the file. */

    GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(BwDeclarations, bw_declarations, ADW_TYPE_BIN)

static const struct {
    const char *tag, *title, *add;
} groups[] = {
    { "tree", N_("Trees"), N_("Add Tree") },
    { "var", N_("Variables"), N_("Add Variable") },
    { "action", N_("Actions"), N_("Add Action") },
    { "condition", N_("Conditions"), N_("Add Condition") },
    { "event", N_("Events"), N_("Add Event") },
    { "function", N_("Functions"), N_("Add Function") },
    { "control", N_("Controls"), N_("Add Control") },
    { "enum", N_("Enums"), N_("Add Enum") },
    { "handle", N_("Handles"), N_("Add Handle") },
    { "type", N_("Entity Types"), N_("Add Entity Type") },
    { "import", N_("Imports"), N_("Add Import") },
    { NULL, N_("Others"), NULL },
};

static guint
group_of(const BwElement *declaration)
{
    guint group = 0;

    while (groups[group].tag && !g_str_equal(groups[group].tag, declaration->name))
        group++;
    return group;
}

static const char *
name_of(const BwElement *declaration)
{
    const char *name = bw_element_get(declaration, "name");

    if (!name)
        name = bw_element_get(declaration, "href");
    return name && *name ? name : _("Unnamed");
}

static const char *
detail_of(const BwElement *declaration)
{
    static const char *const details[] = { "type", "returns", "on", "extends" };

    if (!groups[group_of(declaration)].tag)
        return bw_declaration_noun(declaration->name);
    for (guint i = 0; i < G_N_ELEMENTS(details); i++) {
        if (bw_element_get(declaration, details[i]))
            return bw_element_get(declaration, details[i]);
    }
    return "";
}

static GtkWidget *
row_new(GtkWidget *label, GtkWidget *end)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);

    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(GTK_BOX(content), label);
    if (end)
        gtk_box_append(GTK_BOX(content), end);
    return g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, NULL);
}

static void
add_heading(BwDeclarations *self, guint group)
{
    GtkWidget *button = NULL;

    if (groups[group].add) {
        button = bw_icon_button_new("list-add-symbolic", _(groups[group].add));
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", groups[group].tag);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.declare");
    }

    GtkWidget *row = row_new(bw_line_new(_(groups[group].title), "heading"), button);
    g_object_set(row, "selectable", FALSE, "activatable", FALSE, "focusable", FALSE, NULL);
    gtk_widget_add_css_class(row, "group");
    bw_widget_set_name(row, _(groups[group].title));
    gtk_list_box_append(self->list, row);
}

static void
add_group(BwDeclarations *self, const BwElement *root, guint group)
{
    gboolean has_heading = groups[group].add != NULL;
    guint count = 0;

    if (has_heading)
        add_heading(self, group);
    for (guint i = 0; i < root->child_count; i++) {
        const BwElement *declaration = root->children[i];

        if (bw_element_is_of_level(declaration) || group_of(declaration) != group ||
            ++count > BW_MOST_ROWS)
            continue;
        if (!has_heading)
            add_heading(self, group);
        has_heading = TRUE;

        GtkWidget *detail = bw_line_new(detail_of(declaration), "detail");
        self->rows->pdata[i] = row_new(bw_line_new(name_of(declaration), NULL), detail);
        bw_widget_set_name(self->rows->pdata[i], name_of(declaration));
        gtk_list_box_append(self->list, self->rows->pdata[i]);
    }
    if (count > BW_MOST_ROWS)
        gtk_list_box_append(self->list, bw_rest_row_new(count));
}

static void
refresh(BwDeclarations *self)
{
    const BwElement *root = bw_document_root(bw_draft_get_document(self->draft));
    const BwElement *selection = bw_draft_get_selection(self->draft);
    g_autoptr(GString) shape = g_string_new(NULL);

    for (guint i = 0; i < root->child_count; i++) {
        if (!bw_element_is_of_level(root->children[i]))
            g_string_append_printf(shape, "%s %s %s", root->children[i]->name,
                                   name_of(root->children[i]), detail_of(root->children[i]));
        g_string_append_c(shape, '\n');
    }
    if (bw_shape_update(&self->shape, shape)) {
        bw_container_clear(self->list);
        g_ptr_array_set_size(self->rows, 0);
        g_ptr_array_set_size(self->rows, (int)root->child_count);
        for (guint group = 0; group < G_N_ELEMENTS(groups); group++)
            add_group(self, root, group);
    }
    gtk_list_box_select_row(
        self->list, selection ? self->rows->pdata[bw_address_of(selection).steps[0]] : NULL);
}

static void
on_row_activated(BwDeclarations *self, GtkListBoxRow *row)
{
    const BwElement *root = bw_document_root(bw_draft_get_document(self->draft));
    guint index;

    if (g_ptr_array_find(self->rows, row, &index))
        bw_draft_select(self->draft, root->children[index]);
}

void
bw_declarations_bind(BwDeclarations *self, BwDraft *draft)
{
    self->draft = g_object_ref(draft);
    g_signal_connect_object(draft, "selection-changed", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    refresh(self);
}

static void
bw_declarations_dispose(GObject *object)
{
    BwDeclarations *self = BW_DECLARATIONS(object);

    g_clear_object(&self->draft);
    g_clear_pointer(&self->shape, g_free);
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_DECLARATIONS);
    G_OBJECT_CLASS(bw_declarations_parent_class)->dispose(object);
}

static void
bw_declarations_class_init(BwDeclarationsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_declarations_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/bw-declarations.ui");
    gtk_widget_class_bind_template_child(widget_class, BwDeclarations, list);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void
bw_declarations_init(BwDeclarations *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_ptr_array_new();
}
