#include "views/bw-run-panel.h"

#include "model/testing.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

#define CONTROL_WIDTH 144

/* One of `variable` and `host` is set. */
typedef struct {
    BwRunPanel *panel;
    const BwVariable *variable;
    const BwDeclaration *host;
    const GPtrArray *choices; /* Of a variable that has few values. */
    GtkWidget *editor;
    GtkWidget *problem;
} Row;

struct _BwRunPanel {
    AdwBin parent_instance;

    BwTrial *trial;
    GPtrArray *rows;
    gboolean has_run; /* The rows are those of a run. */
    gboolean showing; /* Widgets are being set from the model. */

    GtkLabel *title, *status;
    GtkBox *controls;
};

G_DEFINE_FINAL_TYPE(BwRunPanel, bw_run_panel, ADW_TYPE_BIN)

static void
set_text(Row *row, const char *text)
{
    BwTrial *trial = row->panel->trial;
    g_autoptr(GError) error = NULL;

    if (row->variable)
        bw_trial_set_value(trial, row->variable, text, &error);
    else
        bw_trial_set_result(trial, row->host, text, &error);
    bw_label_show(GTK_LABEL(row->problem), error ? error->message : NULL);
    if (!error && GTK_IS_ENTRY(row->editor))
        gtk_widget_activate_action(row->editor, "win.focus-canvas", NULL);
}

static void
on_edited(Row *row)
{
    BwTrial *trial = row->panel->trial;

    if (row->panel->showing)
        return;
    if (GTK_IS_ENTRY(row->editor)) {
        g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(row->editor)));
        set_text(row, text);
    } else if (GTK_IS_SWITCH(row->editor)) {
        gboolean on = gtk_switch_get_active(GTK_SWITCH(row->editor));

        if (row->variable)
            set_text(row, on ? "true" : "false");
        else
            bw_trial_set_plan(trial, row->host, on ? BW_MOCK_SUCCEEDS : BW_MOCK_FAILS);
    } else {
        guint index = gtk_drop_down_get_selected(GTK_DROP_DOWN(row->editor));

        if (row->variable)
            set_text(row, row->choices->pdata[index]);
        else
            bw_trial_set_plan(trial, row->host, index);
    }
}

static GtkWidget *
entry_new(void)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4,
                                    "tooltip-text", _("Press Enter to set it"), NULL);

    gtk_widget_add_css_class(entry, "code");
    return entry;
}

static GtkWidget *
variable_editor_new(const BwVariable *variable, const GPtrArray *choices)
{
    if (variable->type->kind == BW_TYPE_BOOL)
        return gtk_switch_new();
    if (!choices)
        return entry_new();

    GtkStringList *values = gtk_string_list_new(NULL);
    BW_EACH(char, value, choices)
        gtk_string_list_append(values, value);

    GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(values), NULL);
    bw_drop_down_ellipsize(choice);
    return choice;
}

static GtkWidget *
host_editor_new(BwRunPanel *self, const BwDeclaration *host)
{
    BwMockPlan plan = bw_trial_get_plan(self->trial, host);
    const char *plans[] = { [BW_MOCK_SUCCEEDS] = _("Succeeds"),
                            [BW_MOCK_FAILS] = _("Fails"),
                            [BW_MOCK_RUNS] = _("Never ends"),
                            [BW_MOCK_TAKES_A_SECOND] = _("Takes 1 s"),
                            NULL };

    if (host->host == BW_HOST_FUNCTION) {
        GtkWidget *entry = entry_new();

        gtk_entry_set_placeholder_text(GTK_ENTRY(entry), host->type->name);
        return entry;
    }
    if (host->host == BW_HOST_CONDITION)
        return g_object_new(GTK_TYPE_SWITCH, "active", plan == BW_MOCK_SUCCEEDS, NULL);
    if (host->host == BW_HOST_INSTANT_ACTION)
        plans[BW_MOCK_RUNS] = NULL;

    GtkWidget *choice = gtk_drop_down_new_from_strings(plans);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(choice), plan);
    return choice;
}

static void
add_row(BwRunPanel *self, const char *name, Row model)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *label = bw_line_new(name, NULL);
    Row *row = g_memdup2(&model, sizeof model);
    const char *signal = "notify::active";

    row->panel = self;
    row->problem = bw_paragraph_new("", "problem");
    g_ptr_array_add(self->rows, row);
    if (!GTK_IS_SWITCH(row->editor)) {
        gtk_widget_set_size_request(row->editor, CONTROL_WIDTH, -1);
        signal = GTK_IS_ENTRY(row->editor) ? "activate" : "notify::selected";
    }
    g_signal_connect_swapped(row->editor, signal, G_CALLBACK(on_edited), row);
    bw_widget_set_name(row->editor, name);
    gtk_widget_set_valign(row->editor, GTK_ALIGN_CENTER);
    gtk_widget_set_hexpand(label, TRUE);
    gtk_widget_set_tooltip_text(label, name);
    gtk_widget_set_size_request(line, -1, 34);
    gtk_widget_set_visible(row->problem, FALSE);
    gtk_box_append(GTK_BOX(line), label);
    gtk_box_append(GTK_BOX(line), row->editor);
    gtk_box_append(self->controls, line);
    gtk_box_append(self->controls, row->problem);
}

static void
on_raise_clicked(BwRunPanel *self, GtkWidget *button)
{
    GtkWidget *card = gtk_widget_get_parent(button);
    const BwDeclaration *event = g_object_get_data(G_OBJECT(button), "event");
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    GtkWidget *line = gtk_widget_get_first_child(card);

    for (; line != button; line = gtk_widget_get_next_sibling(line))
        g_ptr_array_add(
            texts, (gpointer)gtk_editable_get_text(GTK_EDITABLE(gtk_widget_get_last_child(line))));
    bw_trial_raise(self->trial, event, (const char *const *)texts->pdata, &error);
    bw_label_show(GTK_LABEL(gtk_widget_get_last_child(card)), error ? error->message : NULL);
}

/* A line for each field, then the button, then the label for a problem. */
static void
add_event(BwRunPanel *self, gconstpointer item)
{
    const BwDeclaration *event = item;
    GtkBox *card = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    g_autofree char *verb = g_strdup_printf(_("Raise %s"), event->name);
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", verb, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, NULL);
    GtkWidget *problem = bw_paragraph_new("", "problem");

    BW_EACH(BwVariable, field, event->ports) {
        GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
        GtkWidget *name = bw_line_new(field->name, NULL);
        GtkWidget *entry = entry_new();
        g_autofree char *spoken = g_strdup_printf(_("%s of %s"), field->name, event->name);

        gtk_editable_set_text(GTK_EDITABLE(entry), bw_variable_first_value(field));
        gtk_widget_set_tooltip_text(
            entry, field->type->kind == BW_TYPE_ENTITY ? "none, self, someone" : field->type->name);
        gtk_widget_set_size_request(entry, CONTROL_WIDTH, -1);
        gtk_widget_set_hexpand(name, TRUE);
        bw_widget_set_name(entry, spoken);
        g_signal_connect_swapped(entry, "activate", G_CALLBACK(gtk_widget_activate), button);
        gtk_box_append(GTK_BOX(line), name);
        gtk_box_append(GTK_BOX(line), entry);
        gtk_box_append(card, line);
    }
    bw_widget_set_name(button, verb);
    g_object_set_data(G_OBJECT(button), "event", (gpointer)event);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_raise_clicked), self);
    gtk_widget_set_visible(problem, FALSE);
    gtk_widget_set_margin_bottom(GTK_WIDGET(card), 6);
    gtk_box_append(card, button);
    gtk_box_append(card, problem);
    gtk_box_append(self->controls, GTK_WIDGET(card));
}

static void
add_variable(BwRunPanel *self, gconstpointer item)
{
    const BwVariable *variable = item;
    const GPtrArray *choices = bw_trial_get_choices(self->trial, variable->type);

    add_row(self, variable->name,
            (Row){ .variable = variable,
                   .choices = choices,
                   .editor = variable_editor_new(variable, choices) });
}

static void
add_host(BwRunPanel *self, gconstpointer item)
{
    const BwDeclaration *host = item;

    add_row(self, host->name, (Row){ .host = host, .editor = host_editor_new(self, host) });
}

static void
add_section(BwRunPanel *self, const char *title, const GPtrArray *items,
            void (*add)(BwRunPanel *self, gconstpointer item))
{
    if (items->len > 0)
        gtk_box_append(self->controls, bw_line_new(title, "section"));
    for (guint i = 0; i < MIN(items->len, BW_MOST_ROWS); i++)
        add(self, items->pdata[i]);
    if (items->len > BW_MOST_ROWS)
        gtk_box_append(self->controls, bw_rest_line_new(items->len));
}

static void
add_rows(BwRunPanel *self)
{
    add_section(self, _("Variables"), bw_trial_get_variables(self->trial), add_variable);
    add_section(self, _("What the Game Answers"), bw_trial_get_hosts(self->trial), add_host);
    add_section(self, _("Events"), bw_trial_get_events(self->trial), add_event);
    gtk_box_append(self->controls,
                   g_object_new(GTK_TYPE_BUTTON, "label", _("Record as a Test"), "action-name",
                                "win.record-test", "margin-top", 10, NULL));
}

static void
show_value(const Row *row)
{
    g_autofree char *value = bw_trial_dup_value(row->panel->trial, row->variable);
    guint index;

    if (GTK_IS_SWITCH(row->editor)) {
        gtk_switch_set_active(GTK_SWITCH(row->editor), g_str_equal(value, "true"));
    } else if (GTK_IS_DROP_DOWN(row->editor)) {
        if (g_ptr_array_find_with_equal_func((GPtrArray *)row->choices, value, g_str_equal, &index))
            gtk_drop_down_set_selected(GTK_DROP_DOWN(row->editor), index);
    } else if (!gtk_widget_get_focus_child(row->editor) &&
               !g_str_equal(gtk_editable_get_text(GTK_EDITABLE(row->editor)), value)) {
        gtk_editable_set_text(GTK_EDITABLE(row->editor), value);
        bw_label_show(GTK_LABEL(row->problem), NULL);
    }
}

static void
show_run(BwRunPanel *self)
{
    const BwDeclaration *tree = bw_trial_get_tree(self->trial);
    guint ticks = bw_trial_get_ticks(self->trial);
    gboolean playing = bw_trial_get_state(self->trial) == BW_TRIAL_PLAYING;
    g_autofree char *status =
        g_strdup_printf(playing ? _("Tick %u, %.1f s") : _("Paused at tick %u, %.1f s"), ticks,
                        ticks * (BW_TRIAL_TICK_MS / 1000.0));

    gtk_label_set_text(self->title, tree->name);
    gtk_label_set_text(self->status, status);
    BW_EACH(Row, row, self->rows) {
        if (row->variable)
            show_value(row);
    }
}

static void
refresh(BwRunPanel *self)
{
    gboolean has_run = bw_trial_get_state(self->trial) != BW_TRIAL_STOPPED;

    self->showing = TRUE;
    if (has_run != self->has_run) {
        self->has_run = has_run;
        bw_container_clear(self->controls);
        g_ptr_array_set_size(self->rows, 0);
        if (has_run)
            add_rows(self);
    }
    if (has_run) {
        show_run(self);
    } else {
        gtk_label_set_text(self->title, _("Not Running"));
        gtk_label_set_text(self->status, _("Press Run to try the tree on one agent. You can then "
                                           "change its variables, and answer for the game."));
    }
    self->showing = FALSE;
}

void
bw_run_panel_bind(BwRunPanel *self, BwTrial *trial)
{
    self->trial = g_object_ref(trial);
    g_signal_connect_object(trial, "state-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(trial, "ticked", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    refresh(self);
}

static void
bw_run_panel_dispose(GObject *object)
{
    BwRunPanel *self = BW_RUN_PANEL(object);

    self->showing = TRUE;
    if (self->controls)
        bw_container_clear(self->controls);
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_object(&self->trial);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_RUN_PANEL);
    G_OBJECT_CLASS(bw_run_panel_parent_class)->dispose(object);
}

static void
bw_run_panel_class_init(BwRunPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_run_panel_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/brickwork/editor/bw-run-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, BwRunPanel, title);
    gtk_widget_class_bind_template_child(widget_class, BwRunPanel, status);
    gtk_widget_class_bind_template_child(widget_class, BwRunPanel, controls);
}

static void
bw_run_panel_init(BwRunPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_ptr_array_new_with_free_func(g_free);
}
