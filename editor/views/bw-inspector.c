#include "views/bw-inspector.h"

#include "model/declare.h"
#include "views/bw-blackboard.h"
#include "views/bw-field-row.h"
#include "views/glyphs.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

struct _BwInspector {
    AdwBin parent_instance;

    BwDraft *draft;
    BwForm *form;      /* NULL if nothing is selected. */
    GPtrArray *rows;   /* GtkWidget: one for each field, and then the buttons that add parts. */
    GHashTable *known; /* The same by key_of(). A row stays while its key does, with the focus. */
    BwAddress address; /* Of the form's element. Its page stays while this does. */

    GtkWidget *page, *pager, *finder;
    GtkScrolledWindow *scroller;
    AdwBin *icon, *menu;
    GtkLabel *title, *help, *problem, *range;
    GtkBox *fields;
    BwBlackboard *blackboard;
};

G_DEFINE_FINAL_TYPE(BwInspector, bw_inspector, ADW_TYPE_BIN)

static void show_form(BwInspector *self, guint position);

/* ---- Actions ---- */

/* Turns to the page of a member, and moves the focus to the first field of it or of any element. */
static void
go_to(BwInspector *self, const BwElement *element)
{
    guint position;

    if (g_ptr_array_find(self->form->members, element, &position) &&
        position / BW_FORM_PAGE != self->form->first / BW_FORM_PAGE)
        show_form(self, position);
    for (guint i = 0; i < self->form->fields->len; i++) {
        const BwField *field = self->form->fields->pdata[i];

        if ((field->element == element || field->member == element) &&
            field->kind != BW_FIELD_HEADING) {
            bw_widget_focus_in_view(self->rows->pdata[i]);
            break;
        }
    }
}

/* Selects what holds the element, and moves the focus to the element's first field. */
static void
reveal(BwInspector *self, const BwElement *element)
{
    bw_draft_select(self->draft, element);
    if (self->form && element)
        go_to(self, element);
}

static void
on_name_given(BwInspector *self)
{
    const BwElement *member =
        bw_form_find_member(self->form, gtk_editable_get_text(GTK_EDITABLE(self->finder)));

    if (member)
        go_to(self, member);
    else
        gtk_widget_add_css_class(self->finder, "error");
}

static void
on_name_changed(GtkWidget *finder)
{
    gtk_widget_remove_css_class(finder, "error");
}

static void
activate_turn(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwInspector *self = BW_INSPECTOR(widget);
    const guint first = self->form->first;

    show_form(self, g_str_equal(action, "inspector.next-page") ? first + BW_FORM_PAGE : first - 1);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

static void
activate_add(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *parameter)
{
    BwInspector *self = BW_INSPECTOR(widget);
    BwDraft *draft = self->draft;
    BwAddress added;

    if (bw_draft_apply(draft, bw_command_new_member(bw_draft_get_unit(draft),
                                                    bw_draft_get_selection(draft),
                                                    g_variant_get_string(parameter, NULL), &added)))
        reveal(self, bw_address_find(&added, bw_draft_get_document(draft)));
}

/* The parameter is the position of a field of the element. */
static void
activate_on_element(GtkWidget *widget, const char *action, GVariant *parameter)
{
    BwInspector *self = BW_INSPECTOR(widget);
    guint index = g_variant_get_uint32(parameter);
    const char *verb = strchr(action, '.') + 1;

    if (!self->form || index >= self->form->fields->len)
        return;

    const BwElement *element = ((BwField *)self->form->fields->pdata[index])->element;
    if (g_str_equal(verb, "remove"))
        bw_draft_apply(self->draft, bw_command_new_delete(element));
    else
        bw_draft_apply(self->draft,
                       bw_command_new_shift_member(element, g_str_equal(verb, "move-up") ? -1 : 1));
}

static gboolean
on_key_pressed(BwInspector *self, guint keyval)
{
    if (keyval != GDK_KEY_Escape)
        return FALSE;
    bw_draft_seal(self->draft);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
    return TRUE;
}

/* ---- Making rows ---- */

/* For the selected declaration, or for the part whose heading holds the button. */
static void
fill_menu(GtkMenuButton *button, gpointer data)
{
    BwInspector *self = data;
    g_autoptr(GMenu) menu = g_menu_new();
    guint index = 0;
    gboolean is_part =
        g_ptr_array_find(self->rows, gtk_widget_get_parent(GTK_WIDGET(button)), &index);
    const BwElement *element = ((BwField *)self->form->fields->pdata[index])->element;

    g_menu_append(menu, _("_Rename…"), "win.rename");
    g_menu_append(menu, _("Find _Uses"), "win.find-uses");
    if (is_part && bw_member_neighbor(element, -1))
        bw_menu_add_item(menu, _("Move U_p"), "inspector.move-up", index);
    if (is_part && bw_member_neighbor(element, 1))
        bw_menu_add_item(menu, _("Move _Down"), "inspector.move-down", index);
    if (is_part)
        bw_menu_add_item(menu, _("Re_move"), "inspector.remove", index);
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static GtkWidget *
heading_new(BwInspector *self, const BwField *field)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *label = bw_line_new(field->input->label, "field-name");
    g_autofree char *name = g_strdup_printf(_("Menu for %s"), field->input->label);

    gtk_widget_add_css_class(line, "part");
    gtk_widget_add_css_class(line, "first");
    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(GTK_BOX(line), label);
    gtk_box_append(GTK_BOX(line), bw_menu_button_new("view-more-symbolic", name, fill_menu, self));
    return line;
}

static GtkWidget *
add_buttons_new(const BwForm *form, const BwElement *owner)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 6,
                                   "column-homogeneous", TRUE, NULL);

    for (int i = 0; form->parts[i]; i++) {
        GtkWidget *button = gtk_button_new_with_mnemonic(bw_part_add_label(owner, form->parts[i]));

        /* GTK 4.8 would read out the underscore. */
        bw_widget_set_name(button,
                           gtk_label_get_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button)))));
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", form->parts[i]);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "inspector.add");
        gtk_grid_attach(GTK_GRID(grid), button, i % 2, i / 2, 1, 1);
    }
    return grid;
}

/* Without a field, the key is that of the buttons. */
static char *
key_of(const BwForm *form, const BwElement *selection, const BwField *field)
{
    const BwElement *element = field ? field->element : selection;
    BwAddress address = bw_address_of(element);
    GString *key = g_string_new(NULL);

    for (guint i = 0; i < address.depth; i++)
        g_string_append_printf(key, "%u ", address.steps[i]);
    g_string_append(key, element->name);
    if (field)
        g_string_append_printf(key, "\n%d %s\n%s\n%s\n%s", field->kind,
                               field->attribute ? field->attribute : "", field->input->label,
                               field->type ? field->type->name : "",
                               field->help ? field->help : "");
    for (int i = 0; !field && form->parts[i]; i++)
        g_string_append_printf(key, "\n%s", form->parts[i]);
    return g_string_free(key, FALSE);
}

static GtkWidget *
row_new(BwInspector *self, const BwElement *selection, const BwField *field)
{
    if (!field)
        return add_buttons_new(self->form, selection);
    if (field->kind == BW_FIELD_HEADING)
        return heading_new(self, field);
    return bw_field_row_new(self->draft, field, field->element != selection);
}

static void
drop_rows(GHashTable *rows)
{
    GHashTableIter each;
    gpointer row;

    g_hash_table_iter_init(&each, rows);
    while (g_hash_table_iter_next(&each, NULL, &row)) {
        if (BW_IS_FIELD_ROW(row))
            bw_field_row_set_field(row, NULL);
        bw_widget_retire(row);
    }
    g_hash_table_remove_all(rows);
}

static void
update_rows(BwInspector *self, const BwElement *selection)
{
    g_autoptr(GHashTable) old = self->known;
    guint count = selection ? self->form->fields->len + (self->form->parts[0] != NULL) : 0;
    GtkWidget *previous = NULL;
    guint old_count = g_hash_table_size(old);

    self->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_ptr_array_set_size(self->rows, 0);
    for (guint i = 0; i < count; i++) {
        const BwField *field = i < self->form->fields->len ? self->form->fields->pdata[i] : NULL;
        char *key = key_of(self->form, selection, field);
        GtkWidget *row = g_hash_table_lookup(old, key);

        /* A port that is wrongly called "_label" has the key of another field. */
        while (g_hash_table_contains(self->known, key)) {
            g_autofree char *taken = key;
            key = g_strconcat(taken, "+", NULL);
            row = g_hash_table_lookup(old, key);
        }
        if (!row)
            row = row_new(self, selection, field);
        else if (BW_IS_FIELD_ROW(row))
            bw_field_row_set_field(BW_FIELD_ROW(row), field);
        if (!gtk_widget_get_parent(row) || gtk_widget_get_prev_sibling(row) != previous)
            gtk_widget_insert_after(row, GTK_WIDGET(self->fields), previous);
        g_hash_table_remove(old, key);
        g_hash_table_insert(self->known, key, row);
        g_ptr_array_add(self->rows, row);
        previous = row;
    }
    /* With no row left of the last form, this is another's, and is read from its title. */
    if (g_hash_table_size(old) == old_count)
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    drop_rows(old);
}

/* ---- From the model to widgets ---- */

/* Each stands under its field if it has one, and otherwise above them all. That of a member
   on another page waits for its page. */
static void
show_problems(BwInspector *self, const BwElement *selection)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    g_autoptr(GHashTable) on_page = g_hash_table_new(NULL, NULL);
    const gboolean has_pages = self->form->members->len > BW_FORM_PAGE;

    BW_EACH(BwField, field, self->form->fields)
        g_hash_table_add(on_page, (gpointer)field->element);
    BW_EACH(BwDiagnostic, problem, bw_draft_get_problems(self->draft)) {
        if (has_pages && !g_hash_table_contains(on_page, problem->element))
            continue;
        if (problem->element == selection || (bw_element_is_within(problem->element, selection) &&
                                              !bw_element_is_in_graph(problem->element)))
            g_ptr_array_add(left, problem);
    }
    BW_EACH(GtkWidget, row, self->rows) {
        if (BW_IS_FIELD_ROW(row))
            bw_field_row_take_problems(BW_FIELD_ROW(row), left);
    }
    bw_label_show_problems(self->problem, left);
}

static void
show_heading(BwInspector *self, const BwElement *selection)
{
    BwNodeType type = bw_catalog_type_of(bw_draft_get_unit(self->draft), selection);
    gboolean on_canvas = bw_element_tree(selection) != NULL;

    adw_bin_set_child(self->icon, on_canvas ? bw_glyph_tile_new(&type) : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->icon), on_canvas);
    gtk_widget_set_visible(GTK_WIDGET(self->menu), !bw_element_is_in_graph(selection) &&
                                                       bw_element_get(selection, "name") &&
                                                       !g_str_equal(selection->name, "test"));
    gtk_label_set_text(self->title, self->form->title);
    bw_label_show(self->help, self->form->help);
}

static void
show_pager(BwInspector *self)
{
    const guint count = self->form ? self->form->members->len : 0;
    const guint first = self->form ? self->form->first : 0, end = MIN(first + BW_FORM_PAGE, count);
    /* Translators: which ports and variables are shown, as in "41–80 of 300". */
    g_autofree char *range = g_strdup_printf(_("%u–%u of %u"), first + 1, end, count);

    gtk_label_set_text(self->range, range);
    gtk_widget_set_visible(self->pager, count > BW_FORM_PAGE);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "inspector.previous-page", first > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "inspector.next-page", end < count);
}

static void
show_form(BwInspector *self, guint position)
{
    const BwElement *selection = bw_draft_get_selection(self->draft);
    G_GNUC_UNUSED g_autoptr(BwForm) old = self->form;
    gboolean had_focus = bw_widget_holds_focus(self->fields);

    self->form =
        selection ? bw_form_new_at(bw_draft_get_unit(self->draft), selection, position) : NULL;
    gtk_widget_set_visible(self->page, selection != NULL);
    update_rows(self, selection);
    show_pager(self);
    if (!selection)
        return;
    show_heading(self, selection);
    show_problems(self, selection);
    if (had_focus && !bw_widget_holds_focus(self->fields))
        gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void
refresh(BwInspector *self)
{
    const BwAddress address = bw_address_of(bw_draft_get_selection(self->draft));
    const gboolean is_same = self->form && bw_address_equal(&address, &self->address);

    self->address = address;
    show_form(self, is_same ? self->form->first : 0);
}

/* ---- The object ---- */

void
bw_inspector_edit(BwInspector *self)
{
    if (self->form)
        bw_widget_focus_in_view(self->rows->pdata[0]);
}

void
bw_inspector_turn_to(BwInspector *self, const BwElement *element)
{
    if (self->form && self->form->members->len > BW_FORM_PAGE &&
        g_ptr_array_find(self->form->members, element, NULL))
        go_to(self, element);
}

void
bw_inspector_bind(BwInspector *self, BwDraft *draft)
{
    self->draft = g_object_ref(draft);
    g_signal_connect_object(draft, "selection-changed", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    refresh(self);
    bw_blackboard_bind(self->blackboard, draft);
}

static void
bw_inspector_dispose(GObject *object)
{
    BwInspector *self = BW_INSPECTOR(object);

    if (self->known)
        drop_rows(self->known);
    g_clear_pointer(&self->known, g_hash_table_unref);
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->form, bw_form_free);
    g_clear_object(&self->draft);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_INSPECTOR);
    G_OBJECT_CLASS(bw_inspector_parent_class)->dispose(object);
}

static void
bw_inspector_class_init(BwInspectorClass *class)
{
    static const char *const actions[] = { "inspector.move-up", "inspector.move-down",
                                           "inspector.remove" };
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_inspector_dispose;
    g_type_ensure(BW_TYPE_BLACKBOARD);
    gtk_widget_class_set_template_from_resource(widget_class, "/brickwork/editor/bw-inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, BwInspector, page);
    gtk_widget_class_bind_template_child(widget_class, BwInspector, pager);
    gtk_widget_class_bind_template_child(widget_class, BwInspector, finder);
    gtk_widget_class_bind_template_child(widget_class, BwInspector, range);
    gtk_widget_class_bind_template_child(widget_class, BwInspector, scroller);
    gtk_widget_class_bind_template_child(widget_class, BwInspector, icon);
    gtk_widget_class_bind_template_child(widget_class, BwInspector, menu);
    gtk_widget_class_bind_template_child(widget_class, BwInspector, title);
    gtk_widget_class_bind_template_child(widget_class, BwInspector, help);
    gtk_widget_class_bind_template_child(widget_class, BwInspector, problem);
    gtk_widget_class_bind_template_child(widget_class, BwInspector, fields);
    gtk_widget_class_bind_template_child(widget_class, BwInspector, blackboard);
    gtk_widget_class_bind_template_callback(widget_class, on_key_pressed);
    gtk_widget_class_bind_template_callback(widget_class, reveal);
    gtk_widget_class_bind_template_callback(widget_class, on_name_given);
    gtk_widget_class_bind_template_callback(widget_class, on_name_changed);
    gtk_widget_class_install_action(widget_class, "inspector.previous-page", NULL, activate_turn);
    gtk_widget_class_install_action(widget_class, "inspector.next-page", NULL, activate_turn);
    gtk_widget_class_install_action(widget_class, "inspector.add", "s", activate_add);
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_class_install_action(widget_class, actions[i], "u", activate_on_element);
}

static void
bw_inspector_init(BwInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_ptr_array_new();
    self->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    adw_bin_set_child(self->menu, bw_menu_button_new("view-more-symbolic", _("Declaration Menu"),
                                                     fill_menu, self));
}
