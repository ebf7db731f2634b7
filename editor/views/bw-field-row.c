#include "views/bw-field-row.h"

#include "views/bw-code-entry.h"
#include "views/bw-list-control.h"
#include "views/bw-value-control.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

/* Completion finds the rest. */
#define MOST_IN_MENU 15
/* The list of problems has the rest. */
#define MOST_PROBLEMS 8

struct _BwFieldRow {
    GtkBox parent_instance;

    BwDraft *draft;
    const BwField *field;
    BwInput *input; /* What the control was made for. */
    char *value;    /* What the control stands for. It is left alone while that is the field's. */

    GtkBox *line;
    GtkWidget *control, *before_control;
    GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE(BwFieldRow, bw_field_row, GTK_TYPE_BOX)

static void
hold(BwFieldRow *self, const char *value)
{
    g_free(self->value);
    self->value = g_strdup(value);
}

static gboolean
takes_expression(const BwField *field)
{
    return field->kind == BW_FIELD_PORT || field->kind == BW_FIELD_INITIAL;
}

static gboolean
has_control(const BwField *field)
{
    return field->input->control != BW_CONTROL_TEXT || field->input->is_list;
}

static gboolean
control_shows(const BwField *field)
{
    const char *value = bw_field_value(field);

    if (field->input->control == BW_CONTROL_CHOICE && !takes_expression(field))
        return TRUE;
    return bw_input_shows(field->input, value);
}

/* ---- From widgets to the model ---- */

static void
apply_step(BwFieldRow *self, BwCommand *command)
{
    bw_draft_seal(self->draft);
    bw_draft_apply(self->draft, command);
    bw_draft_seal(self->draft);
}

static void
on_edited(GtkWidget *control, const char *value, gboolean typing, BwFieldRow *self)
{
    if (!self->field || control != self->control)
        return;

    BwCommand *command = bw_field_edit(self->field, value);
    hold(self, value);
    if (typing)
        bw_draft_apply(self->draft, command);
    else
        apply_step(self, command);
}

static void
on_activate(BwFieldRow *self)
{
    bw_draft_seal(self->draft);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void
make_control(BwFieldRow *self, gboolean as_text)
{
    const BwField *field = self->field;
    GtkWidget *old = self->control;

    hold(self, bw_field_value(field));
    g_clear_pointer(&self->input, bw_input_unref);
    self->input = bw_input_ref(field->input);
    if (as_text)
        self->control = bw_code_entry_new(field);
    else if (field->input->is_list)
        self->control = bw_list_control_new(field->input, self->value);
    else
        self->control = bw_value_control_new(field->input, field->input->label, self->value);
    g_signal_connect_object(self->control, "edited", G_CALLBACK(on_edited), self, 0);
    g_signal_connect_object(self->control, "activate", G_CALLBACK(on_activate), self,
                            G_CONNECT_SWAPPED);
    gtk_box_insert_child_after(self->line, self->control, self->before_control);
    if (!old)
        return;
    if (BW_IS_CODE_ENTRY(old))
        bw_code_entry_set_field(BW_CODE_ENTRY(old), NULL);
    if (bw_widget_holds_focus(old))
        gtk_widget_grab_focus(self->control);
    bw_widget_retire(old);
}

static void
start_expression(BwFieldRow *self, const char *expression)
{
    make_control(self, TRUE);
    bw_code_entry_start_expression(BW_CODE_ENTRY(self->control), expression);
}

static gboolean
on_key_pressed(BwFieldRow *self, guint keyval)
{
    if (keyval != GDK_KEY_braceleft || !self->field || !takes_expression(self->field) ||
        BW_IS_CODE_ENTRY(self->control) || self->input->control == BW_CONTROL_TEXT)
        return FALSE;
    start_expression(self, "");
    return TRUE;
}

static void
use_fixed_value(BwFieldRow *self)
{
    const BwField *field = self->field;
    const char *zero = field->input->is_list ? "[]" : bw_input_zero(field->input);

    if (!control_shows(field) || (field->required && !*bw_field_value(field)))
        apply_step(self, bw_field_edit(field, field->input->fallback ? "" : zero));
    if (self->field)
        make_control(self, !control_shows(self->field));
}

static void
activate_source(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autoptr(BwFieldRow) self = g_object_ref(BW_FIELD_ROW(widget));
    const BwField *field = self->field;

    if (!field)
        return;
    if (g_str_equal(action, "field.expression")) {
        g_autofree char *expression = bw_input_to_expression(field->input, bw_field_value(field));
        start_expression(self, expression);
        return;
    }
    if (g_str_equal(action, "field.fixed"))
        use_fixed_value(self);
    else if (g_str_equal(action, "field.set"))
        apply_step(self, bw_field_edit(field, g_variant_get_string(parameter, NULL)));
    else if (g_str_equal(action, "field.clear"))
        apply_step(self, bw_field_clear(field));
    else
        apply_step(self, bw_field_new_variable(field, g_str_equal(action, "field.new-in-tree")));
    if (self->field)
        gtk_widget_grab_focus(self->control);
}

/* ---- The menu ---- */

static void
offer_value(GMenu *section, const char *text, const char *value)
{
    g_autofree char *label = bw_escape_mnemonics(text);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);

    g_menu_item_set_action_and_target(item, "field.set", "s", value);
    if (g_menu_model_get_n_items(G_MENU_MODEL(section)) < MOST_IN_MENU)
        g_menu_append_item(section, item);
}

static void
offer_new_variable(GMenu *section, const BwField *field)
{
    g_autofree char *name = bw_field_new_variable_name(field);

    if (!name)
        return;

    g_autofree char *escaped = bw_escape_mnemonics(name);
    g_autofree char *in_tree = g_strdup_printf(_("New _Tree Variable “%s”"), escaped);
    g_autofree char *in_agent = g_strdup_printf(_("New _Agent Variable “%s”"), escaped);
    g_menu_append(section, in_tree, "field.new-in-tree");
    g_menu_append(section, in_agent, "field.new-in-agent");
}

static void
fill_menu(GtkMenuButton *button, gpointer data)
{
    const BwField *field = BW_FIELD_ROW(data)->field;

    if (!field)
        return;

    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GPtrArray) variables = bw_field_variables(field);
    GMenu *values = bw_menu_add_section(menu);
    GMenu *ways = bw_menu_add_section(menu);

    BW_EACH(char, word, field->words)
        offer_value(values, word, word);
    BW_EACH(BwVariable, variable, variables) {
        g_autofree char *value = bw_field_spell_variable(field, variable->name);
        offer_value(values, value, value);
    }
    if (takes_expression(field) && has_control(field))
        g_menu_append(ways, _("_Fixed Value"), "field.fixed");
    if (takes_expression(field) && (has_control(field) || !field->type || field->type->element))
        g_menu_append(ways, _("_Expression"), "field.expression");
    g_menu_append(ways, field->input->fallback ? _("_Reset to Default") : _("Clea_r"),
                  "field.clear");
    offer_new_variable(bw_menu_add_section(menu), field);
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* ---- From the model to widgets ---- */

void
bw_field_row_set_field(BwFieldRow *self, const BwField *field)
{
    gboolean is_text = BW_IS_CODE_ENTRY(self->control);

    self->field = field;
    if (is_text)
        bw_code_entry_set_field(BW_CODE_ENTRY(self->control), field);
    if (!field)
        return;

    const char *value = bw_field_value(field);
    gboolean same_input = bw_input_equal(self->input, field->input);
    if (same_input && g_str_equal(self->value, value))
        return;
    if (!same_input || is_text == control_shows(field))
        make_control(self, !control_shows(field));
    else if (is_text)
        bw_code_entry_set(BW_CODE_ENTRY(self->control), value);
    else if (field->input->is_list)
        bw_list_control_set(BW_LIST_CONTROL(self->control), value);
    else
        bw_value_control_set(BW_VALUE_CONTROL(self->control), value);
    hold(self, value);
}

static const char *
severity_style(const GPtrArray *problems)
{
    BW_EACH(BwDiagnostic, problem, problems) {
        if (problem->severity == BW_SEVERITY_ERROR)
            return "error";
    }
    return problems->len > 0 ? "warning" : NULL;
}

void
bw_label_show_problems(GtkLabel *label, const GPtrArray *problems)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < MIN(problems->len, MOST_PROBLEMS); i++) {
        const BwDiagnostic *problem = problems->pdata[i];

        g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", problem->message);
        if (problem->hint)
            g_string_append_printf(text, "\n%s", problem->hint);
    }
    if (problems->len > MOST_PROBLEMS) {
        const guint rest = problems->len - MOST_PROBLEMS;

        g_string_append_printf(g_string_append_c(text, '\n'),
                               g_dngettext(GETTEXT_PACKAGE, "%u more", "%u more", rest), rest);
    }
    bw_label_show(label, text->str);
    gtk_widget_set_css_classes(GTK_WIDGET(label),
                               (const char *[]){ "problem", severity_style(problems), NULL });
}

void
bw_field_row_take_problems(BwFieldRow *self, GPtrArray *problems)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();

    for (guint i = 0; i < problems->len;) {
        if (bw_field_has_problem(self->field, problems->pdata[i]))
            g_ptr_array_add(own, g_ptr_array_steal_index(problems, i));
        else
            i++;
    }
    bw_label_show_problems(self->problem, own);
    if (g_strcmp0(severity_style(own), "error") == 0)
        gtk_widget_add_css_class(GTK_WIDGET(self), "wrong");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self), "wrong");
    if (BW_IS_CODE_ENTRY(self->control))
        bw_code_entry_mark(BW_CODE_ENTRY(self->control), own);
}

/* ---- The object ---- */

static void
add_name(BwFieldRow *self, const BwField *field, gboolean compact)
{
    GtkWidget *name = bw_line_new(field->input->label, compact ? "detail" : "field-name");
    gboolean is_flag =
        field->kind == BW_FIELD_SETTING && field->input->control == BW_CONTROL_SWITCH;

    if (is_flag || (compact && !field->input->is_list)) {
        g_object_set(name, "width-chars", 7, "hexpand", is_flag, NULL);
        gtk_box_append(self->line, name);
        self->before_control = name;
        return;
    }

    GtkBox *heading = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(heading, name);
    if (field->type && !compact) {
        g_autofree char *type = g_strdup_printf(
            field->kind == BW_FIELD_TARGET ? _("writes %s") : "%s", field->type->name);
        gtk_box_append(heading, bw_line_new(type, "detail"));
    }
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(heading));
}

GtkWidget *
bw_field_row_new(BwDraft *draft, const BwField *field, gboolean compact)
{
    BwFieldRow *self = g_object_new(BW_TYPE_FIELD_ROW, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 4, NULL);
    GtkEventController *keys = gtk_event_controller_key_new();

    self->draft = g_object_ref(draft);
    self->field = field;
    self->line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    self->problem = GTK_LABEL(bw_paragraph_new("", "problem"));
    gtk_widget_add_css_class(GTK_WIDGET(self), compact ? "part" : "field");
    add_name(self, field, compact);
    make_control(self, !control_shows(field));
    if (takes_expression(field) || field->kind == BW_FIELD_TARGET ||
        field->kind == BW_FIELD_EXPRESSION || field->words->len > 0) {
        g_autofree char *name = g_strdup_printf(_("Suggestions for %s"), field->input->label);
        GtkWidget *button = bw_menu_button_new("view-more-symbolic", name, fill_menu, self);

        /* Tab goes by the middles of widgets, so the button alone would come before a list. */
        GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
        gtk_box_append(column, button);
        gtk_box_append(self->line, GTK_WIDGET(column));
    }
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->line));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->problem));
    if (compact)
        gtk_widget_set_tooltip_text(GTK_WIDGET(self), field->help);
    else if (field->help)
        gtk_box_append(GTK_BOX(self), bw_paragraph_new(field->help, "detail"));

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    return GTK_WIDGET(self);
}

static gboolean
bw_field_row_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(BW_FIELD_ROW(widget)->control);
}

static void
bw_field_row_finalize(GObject *object)
{
    BwFieldRow *self = BW_FIELD_ROW(object);

    g_object_unref(self->draft);
    bw_input_unref(self->input);
    g_free(self->value);
    G_OBJECT_CLASS(bw_field_row_parent_class)->finalize(object);
}

static void
bw_field_row_class_init(BwFieldRowClass *class)
{
    static const char *const actions[] = { "field.fixed", "field.expression", "field.clear",
                                           "field.new-in-tree", "field.new-in-agent" };
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = bw_field_row_finalize;
    widget_class->grab_focus = bw_field_row_grab_focus;
    gtk_widget_class_install_action(widget_class, "field.set", "s", activate_source);
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_class_install_action(widget_class, actions[i], NULL, activate_source);
}

static void
bw_field_row_init(G_GNUC_UNUSED BwFieldRow *self)
{
}
