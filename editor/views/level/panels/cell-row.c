#include "views/level/panels/cell-row.h"

#include "views/level/panels/bw-number-wheel.h"

#define LABEL_WIDTH 82

G_DEFINE_FINAL_TYPE(BwCellRow, bw_cell_row, GTK_TYPE_BOX)

static void
complain(BwCellRow *self, const char *reason)
{
    bw_label_show(self->problem, reason);
    bw_widget_pick_style(self->control, (const char *[]){ NULL, "wrong" }, 2, reason != NULL);
}

static void
show_value(BwCellRow *self)
{
    self->showing = TRUE;
    self->show(self);
    self->showing = FALSE;
}

/* A row that has been replaced still hears of the focus leaving it. */
static gboolean
is_listening(BwCellRow *self)
{
    return !self->showing && gtk_widget_get_visible(GTK_WIDGET(self));
}

/* Returns whether the value was taken. */
static gboolean
apply(BwCellRow *self, gint part, const char *value)
{
    g_autoptr(BwCell) cell = bw_cell_ref(self->cell);
    g_autofree char *reason = cell->look == BW_LOOK_COLOR && cell->number_count == 0 &&
                                      !bw_parse_color(value, &(GdkRGBA){ 0 })
                                  ? g_strdup(_("A color is a name such as red, or #rrggbb"))
                                  : bw_cell_set(self->stage, cell, part, value);

    complain(self, reason);
    return !reason;
}

void
bw_cell_row_commit(BwCellRow *self, const char *value)
{
    if (!is_listening(self))
        return;
    bw_stage_seal(self->stage);
    apply(self, BW_ALL_PARTS, value);
    bw_stage_seal(self->stage);
    self->has_typed = FALSE;
    show_value(self);
}

/* ---- Typing ---- */

static gint
part_of(gpointer field)
{
    return GPOINTER_TO_INT(g_object_get_data(field, "part"));
}

static void
take_back(BwCellRow *self)
{
    if (self->has_typed)
        bw_stage_cancel(self->stage);
    self->has_typed = FALSE;
}

/* Each keystroke that gives a good value is applied. One that does not takes the earlier ones
   back, or a refused 35 would leave a 3. */
static void
on_typed(BwCellRow *self, GtkWidget *field)
{
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(field)));

    if (!is_listening(self) || self->cell->kind == BW_CELL_ID)
        return;
    if (!self->has_typed)
        bw_stage_seal(self->stage);
    self->typist = field;
    if (apply(self, part_of(field), text))
        self->has_typed = TRUE;
    else
        take_back(self);
    self->typist = NULL;
}

static void
settle(BwCellRow *self)
{
    if (!is_listening(self) || self->wheel)
        return;
    if (self->cell->kind == BW_CELL_ID) {
        g_autofree char *id = bw_trimmed(gtk_editable_get_text(GTK_EDITABLE(self->parts[0])));

        if (!g_str_equal(id, self->cell->value))
            bw_cell_row_commit(self, id);
    }
    if (self->has_typed)
        bw_stage_seal(self->stage);
    self->has_typed = FALSE;
    complain(self, NULL);
    show_value(self);
}

static gboolean
on_field_key(BwCellRow *self, guint keyval, G_GNUC_UNUSED guint keycode, GdkModifierType state,
             GtkEventController *keys)
{
    const gint part = part_of(gtk_event_controller_get_widget(keys));

    if (keyval == GDK_KEY_Down && (state & GDK_ALT_MASK) && self->cell->number_count > 0) {
        bw_cell_row_open_wheel(self, part);
        return TRUE;
    }
    if (keyval == GDK_KEY_Escape) {
        take_back(self);
        complain(self, NULL);
        show_value(self);
    } else if ((keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter) &&
               !gtk_widget_get_visible(GTK_WIDGET(self->problem))) {
        settle(self);
    }
    return FALSE;
}

void
bw_cell_row_watch(BwCellRow *self, GtkWidget *field, gint part)
{
    GtkEventController *keys = gtk_event_controller_key_new(),
                       *focus = gtk_event_controller_focus_new();

    g_object_set_data(G_OBJECT(field), "part", GINT_TO_POINTER(part));
    g_signal_connect_object(field, "changed", G_CALLBACK(on_typed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(keys, "key-pressed", G_CALLBACK(on_field_key), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(focus, "leave", G_CALLBACK(settle), self, G_CONNECT_SWAPPED);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(field, keys);
    gtk_widget_add_controller(field, focus);
}

void
bw_cell_row_show_text(BwCellRow *self, GtkWidget *field, const char *text, gboolean mixed)
{
    if (field == self->typist)
        return;
    g_object_set(gtk_editable_get_delegate(GTK_EDITABLE(field)), "placeholder-text",
                 mixed ? _("Mixed") : "", NULL);
    bw_editable_show(field, mixed ? "" : text);
}

/* ---- The number wheel ---- */

char *
bw_cell_row_name_part(BwCellRow *self, gint part)
{
    const BwCell *cell = self->cell;

    return g_strjoin(" ", cell->input->label, cell->number_count > 1 ? _(cell->parts[part]) : NULL,
                     NULL);
}

static void
on_wheel_turned(BwCellRow *self, const char *value)
{
    if (is_listening(self) && apply(self, self->wheel_part, value))
        self->has_typed = TRUE;
}

static void
on_wheel_finished(BwCellRow *self, gboolean keep)
{
    self->wheel = NULL;
    if (!keep)
        take_back(self);
    settle(self);
    gtk_widget_grab_focus(self->parts[self->wheel_part]);
}

void
bw_cell_row_open_wheel(BwCellRow *self, gint part)
{
    if (self->wheel)
        return;
    settle(self);
    bw_stage_seal(self->stage);

    const BwCell *cell = self->cell;
    g_auto(GStrv) numbers = bw_split_words(cell->value);
    g_autofree char *name = bw_cell_row_name_part(self, part);
    const double value =
        (guint)part < g_strv_length(numbers) ? g_ascii_strtod(numbers[part], NULL) : 0;

    self->wheel_part = part;
    self->wheel = GTK_WIDGET(bw_number_wheel_open(
        self->control, name,
        bw_wheel_start(value, cell->least, cell->most, cell->input->kind == BW_TYPE_INT)));
    g_signal_connect_object(self->wheel, "turned", G_CALLBACK(on_wheel_turned), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->wheel, "finished", G_CALLBACK(on_wheel_finished), self,
                            G_CONNECT_SWAPPED);
}

/* ---- Origins ---- */

static void
offer_origins(BwChoices *choices, gpointer owner)
{
    BwCellRow *self = owner;

    /* Of the entity that the note speaks of. */
    BW_EACH(BwEntity, entity, bw_stage_get_selection(self->stage)) {
        const gint position = bw_entity_type_find(entity->type, self->cell->property);

        if (position >= 0 && entity->settings[position] &&
            g_str_equal(entity->settings[position]->element->name, "override")) {
            bw_offer_origins(choices, self->stage, entity, self->cell->property);
            return;
        }
    }
}

static void
pick_origin(const char *path, gpointer owner)
{
    bw_stage_activate_path(BW_CELL_ROW(owner)->stage, path);
}

static void
on_revert(BwCellRow *self)
{
    g_autoptr(BwCell) cell = bw_cell_ref(self->cell);

    if (bw_widget_holds_focus(self->revert))
        gtk_widget_child_focus(self->control, GTK_DIR_TAB_FORWARD);
    self->has_typed = FALSE;
    bw_stage_revert(self->stage, bw_stage_get_selection(self->stage), cell->property);
}

/* ---- The row ---- */

void
bw_cell_row_describe_shape(const BwCell *cell, GString *shape)
{
    const BwInput *input = cell->input;

    g_string_append_printf(shape, "\n%d %s %d %d %d %d %d", cell->kind, input->label, input->kind,
                           input->is_list, cell->look, input->placeholder != NULL,
                           input->is_list && input->kind != BW_TYPE_ENTITY &&
                               bw_input_shows(input, cell->value));
    BW_EACH(char, choice, input->choices)
        g_string_append_printf(shape, " %s", choice);
}

void
bw_cell_row_show(BwCellRow *self, BwCell *cell, gboolean is_new_subject)
{
    static const char *const marks[] = { NULL, "set", "overridden", "beaten" };
    g_autoptr(BwCell) old = self->cell;
    const gboolean differs =
        is_new_subject || old->mixed != cell->mixed || !g_str_equal(old->value, cell->value);

    self->cell = bw_cell_ref(cell);
    if (is_new_subject && self->wheel) {
        g_signal_handlers_disconnect_by_data(self->wheel, self);
        gtk_popover_popdown(GTK_POPOVER(g_steal_pointer(&self->wheel)));
    }
    if (is_new_subject)
        self->has_typed = FALSE;
    if (differs && !self->typist)
        complain(self, NULL);
    /* Pickers also show names and thumbnails, which can change while the value stays. */
    if (differs || cell->input->kind == BW_TYPE_ENTITY || !bw_widget_holds_focus(self))
        show_value(self);
    gtk_widget_set_sensitive(self->control, !cell->locked);
    gtk_widget_set_tooltip_text(self->label, cell->doc ? cell->doc : cell->input->label);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self), cell->locked);
    bw_widget_pick_style(self, marks, G_N_ELEMENTS(marks), cell->mark);
    if (!self->origins)
        return;
    gtk_widget_set_child_visible(self->revert, cell->can_revert);
    gtk_widget_set_sensitive(self->revert, cell->can_revert);
    gtk_widget_set_visible(self->origins, cell->note != NULL);
    gtk_label_set_text(self->note, cell->note ? cell->note : "");
    bw_widget_describe(self->origins, cell->note);
}

static void
add_origins(BwCellRow *self, GtkWidget *line)
{
    static const BwPickerKind kind = { offer_origins, pick_origin, N_("Nothing overrides it."),
                                       TRUE };
    g_autofree char *revert = g_strdup_printf(_("Revert %s"), self->cell->input->label);
    g_autofree char *origins = g_strdup_printf(_("Origins of %s"), self->cell->input->label);

    self->revert = bw_pack(line, bw_icon_button_new("edit-undo-symbolic", revert));
    gtk_widget_add_css_class(self->revert, "small");
    gtk_widget_add_css_class(self->revert, "revert");
    g_signal_connect_swapped(self->revert, "clicked", G_CALLBACK(on_revert), self);
    self->note = GTK_LABEL(bw_line_new(NULL, NULL));
    self->origins = bw_pack(self, bw_picker_new(&kind, self, origins, GTK_WIDGET(self->note)));
    g_object_set(self->origins, "has-frame", FALSE, "always-show-arrow", TRUE, "halign",
                 GTK_ALIGN_START, "tooltip-text", origins, NULL);
    gtk_widget_add_css_class(self->origins, "origins");
}

GtkWidget *
bw_cell_row_new(BwStage *stage, BwCell *cell)
{
    BwCellRow *self = g_object_new(BW_TYPE_CELL_ROW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    GtkWidget *line = bw_pack(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
    const gboolean is_wide = cell->number_count == 3 || cell->input->is_list;

    self->stage = g_object_ref(stage);
    self->cell = bw_cell_ref(cell);
    self->showing = TRUE;
    self->label = bw_pack(line, bw_paragraph_new(cell->input->label, "cell-name"));
    g_object_set(self->label, "width-request", LABEL_WIDTH, "max-width-chars", 1, "hexpand",
                 is_wide, NULL);
    self->control = bw_pack(is_wide ? GTK_WIDGET(self) : line,
                            g_object_new(GTK_TYPE_BOX, "spacing", 3, "hexpand", TRUE, "valign",
                                         GTK_ALIGN_CENTER, NULL));
    if (cell->input->kind == BW_TYPE_ENTITY)
        bw_cell_row_add_entities(self);
    else
        bw_cell_row_add_control(self);
    if (cell->kind == BW_CELL_PROPERTY)
        add_origins(self, line);
    self->problem = bw_pack(self, bw_paragraph_new(NULL, "problem"));
    gtk_widget_add_css_class(GTK_WIDGET(self), "cell");
    bw_cell_row_show(self, cell, TRUE);
    return GTK_WIDGET(self);
}

static void
bw_cell_row_dispose(GObject *object)
{
    BW_CELL_ROW(object)->showing = TRUE;
    G_OBJECT_CLASS(bw_cell_row_parent_class)->dispose(object);
}

static void
bw_cell_row_finalize(GObject *object)
{
    BwCellRow *self = BW_CELL_ROW(object);

    bw_cell_unref(self->cell);
    g_object_unref(self->stage);
    g_free(self->items_shape);
    G_OBJECT_CLASS(bw_cell_row_parent_class)->finalize(object);
}

static void
bw_cell_row_class_init(BwCellRowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = bw_cell_row_dispose;
    G_OBJECT_CLASS(class)->finalize = bw_cell_row_finalize;
}

static void
bw_cell_row_init(G_GNUC_UNUSED BwCellRow *self)
{
}
