/* The controls for an entity, and for a list of them. */
#include "views/level/panels/cell-row.h"

/* A longer list still keeps its rest. */
#define MOST_ITEMS 100

static void
offer(BwChoices *choices, gpointer owner)
{
    BwCellRow *self = owner;

    if (self->cell->kind == BW_CELL_PARENT) {
        bw_offer_parents(choices, self->stage);
        return;
    }
    if (!self->cell->input->is_list)
        bw_choices_offer(choices, "none", _("None"), NULL);
    bw_offer_entities(choices, self->stage);
}

static void
pick(const char *id, gpointer owner)
{
    BwCellRow *self = owner;
    const BwCell *cell = self->cell;
    g_autofree char *value = cell->input->is_list && *cell->value && !cell->mixed
                                 ? g_strjoin(" ", cell->value, id, NULL)
                                 : g_strdup(id);

    bw_cell_row_commit(self, value);
}

static const BwPickerKind kind = { offer, pick, N_("The active brick reaches no entity."), FALSE };

static char *
describe(BwCellRow *self, const char *id)
{
    const BwEntity *entity = bw_stage_find(self->stage, id);

    if (!entity)
        return g_str_equal(id, "none") ? g_strdup(_("None"))
                                       : g_strdup_printf(_("%s (unknown)"), id);

    const char *name = entity->name ? entity->name : id;
    return entity->state == BW_ENTITY_PRESENT ? g_strdup(name)
                                              : g_strdup_printf(_("%s (deleted)"), name);
}

static void
on_go(BwCellRow *self, GtkWidget *button)
{
    const BwEntity *entity = bw_stage_find(self->stage, bw_widget_get_subject(button));

    if (entity)
        bw_stage_reveal(self->stage, entity);
}

static void
show_one(BwCellRow *self)
{
    g_autofree char *text =
        self->cell->mixed ? g_strdup(_("Mixed")) : describe(self, self->cell->value);

    gtk_label_set_text(GTK_LABEL(self->parts[1]), text);
    bw_widget_describe(self->parts[0], text);
    bw_widget_set_subject(self->extra, self->cell->value);
    gtk_widget_set_visible(self->extra,
                           !self->cell->mixed && bw_stage_find(self->stage, self->cell->value));
}

/* ---- Lists ---- */

static guint
position_of(GtkWidget *button)
{
    return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(gtk_widget_get_parent(button)), "position"));
}

static void
change_item(BwCellRow *self, guint position, gboolean remove)
{
    g_auto(GStrv) ids = bw_split_words(self->cell->value);
    g_autoptr(GString) value = g_string_new(NULL);

    for (guint i = 0; ids[i]; i++) {
        const guint from = remove ? i : i == position ? i - 1 : i + 1 == position ? position : i;

        if (!remove || i != position)
            g_string_append_printf(value, value->len ? " %s" : "%s", ids[from]);
    }
    gtk_widget_grab_focus(self->parts[0]);
    bw_cell_row_commit(self, value->len ? value->str : "none");
}

static void
on_earlier(BwCellRow *self, GtkWidget *button)
{
    change_item(self, position_of(button), FALSE);
}

static void
on_remove(BwCellRow *self, GtkWidget *button)
{
    change_item(self, position_of(button), TRUE);
}

static GtkWidget *
add_button(BwCellRow *self, GtkWidget *box, const char *icon, const char *name, GCallback action)
{
    GtkWidget *button = bw_pack(box, bw_icon_button_new(icon, name));

    gtk_widget_add_css_class(button, "small");
    g_signal_connect_object(button, "clicked", action, self, G_CONNECT_SWAPPED);
    return button;
}

static void
add_item(BwCellRow *self, guint position, const char *id)
{
    GtkWidget *line = bw_pack(self->extra, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
    g_autofree char *text = describe(self, id);
    g_autofree char *numbered = g_strdup_printf("%u. %s", position + 1, text);
    g_autofree char *select = g_strdup_printf(_("Select %s"), text);
    g_autofree char *earlier = g_strdup_printf(_("Move %s Up"), text);
    g_autofree char *remove = g_strdup_printf(_("Remove %s"), text);

    gtk_widget_add_css_class(line, "item");
    g_object_set_data(G_OBJECT(line), "position", GUINT_TO_POINTER(position));
    gtk_widget_set_hexpand(bw_pack(line, bw_line_new(numbered, NULL)), TRUE);
    if (position > 0)
        add_button(self, line, "go-up-symbolic", earlier, G_CALLBACK(on_earlier));
    bw_widget_set_subject(
        add_button(self, line, "find-location-symbolic", select, G_CALLBACK(on_go)), id);
    add_button(self, line, "list-remove-symbolic", remove, G_CALLBACK(on_remove));
}

static void
show_list(BwCellRow *self)
{
    g_auto(GStrv) ids = bw_split_words(self->cell->mixed ? "" : self->cell->value);
    g_autoptr(GString) shape = g_string_new(self->cell->mixed ? "?" : "");
    const guint count = g_strv_length(ids);

    for (guint i = 0; i < count; i++) {
        g_autofree char *text = describe(self, ids[i]);

        g_string_append_printf(shape, "\n%s %s", ids[i], text);
    }
    if (!bw_shape_update(&self->items_shape, shape))
        return;
    bw_box_retire_all(self->extra);
    for (guint i = 0; i < MIN(count, MOST_ITEMS); i++)
        add_item(self, i, ids[i]);

    g_autofree char *rest = count > MOST_ITEMS
                                ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more",
                                                              count - MOST_ITEMS),
                                                  count - MOST_ITEMS)
                                : NULL;
    if (rest || self->cell->mixed)
        bw_pack(self->extra, bw_line_new(rest ? rest : _("Mixed"), "detail"));
}

void
bw_cell_row_add_entities(BwCellRow *self)
{
    const char *label = self->cell->input->label;

    if (self->cell->input->is_list) {
        g_autofree char *name = g_strdup_printf(_("Add to %s"), label);

        gtk_orientable_set_orientation(GTK_ORIENTABLE(self->control), GTK_ORIENTATION_VERTICAL);
        self->extra = bw_pack(self->control, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
        self->parts[0] =
            bw_pack(self->control, bw_text_picker_new(&kind, self, name, _("Add Entity…")));
        self->show = show_list;
        return;
    }

    g_autofree char *name = g_strdup_printf(_("Select the Entity in %s"), label);
    self->parts[1] = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                  PANGO_ELLIPSIZE_END, NULL);
    self->parts[0] = bw_pack(self->control, bw_picker_new(&kind, self, label, self->parts[1]));
    g_object_set(self->parts[0], "hexpand", TRUE, "always-show-arrow", TRUE, NULL);
    /* Beside the control, so that it works while that is locked. */
    self->extra = add_button(self, gtk_widget_get_parent(self->control), "find-location-symbolic",
                             name, G_CALLBACK(on_go));
    self->show = show_one;
}
