/* The numbers of a sense profile, to turn while the level plays. */
#include "model/level/play/senses.h"
#include "views/level/play/private.h"
#include "views/number-entry.h"

#define BW_TYPE_SENSES_PANEL (bw_senses_panel_get_type())
G_DECLARE_FINAL_TYPE(BwSensesPanel, bw_senses_panel, BW, SENSES_PANEL, AdwBin)

struct _BwSensesPanel {
    AdwBin parent_instance;

    BwPlay *play;
    char *profile;
    char *names_shape, *dials_shape;
    GPtrArray *fields; /* GtkSpinButton: one for each number, in order. */
    gboolean showing;  /* Widgets are being set from the model. */

    GtkDropDown *profiles;
    GtkWidget *copy;
    GtkBox *rows;
};

G_DEFINE_FINAL_TYPE(BwSensesPanel, bw_senses_panel, ADW_TYPE_BIN)

/* The first that fits. An element of NULL fits any. */
static const struct {
    const char *element, *attribute, *label;
    double step;
} captions[] = {
    { NULL, "angle", N_("Half angle (°)"), 5 },
    { NULL, "direction", N_("Direction (°)"), 15 },
    { NULL, "range", N_("Range (m)"), 1 },
    { NULL, "time", N_("Seconds, near and far"), 0.1 },
    { NULL, "widths", N_("Distance and half-width (m)"), 1 },
    { "light", "below", N_("Below this light"), 0.05 },
    { "hearing", "scale", N_("Radius ×"), 0.1 },
    { NULL, "scale", N_("Time ×"), 0.1 },
    { "senses", "eye", N_("Eye height (m)"), 0.1 },
    { "senses", "investigate", N_("Notices at"), 0.05 },
    { "senses", "decay", N_("Decay a second"), 0.05 },
    { "senses", "hold", N_("Holds for (s)"), 0.5 },
    { "senses", "memory", N_("Memory (s)"), 5 },
    { "senses", "priority", N_("Priority"), 1 },
};

static GArray *
list_dials(BwSensesPanel *self)
{
    return bw_senses_list_dials(bw_play_get_stage(self->play), self->profile);
}

static void show(BwSensesPanel *self);

static void
on_turned(BwSensesPanel *self, GtkSpinButton *field)
{
    if (self->showing || !self->play)
        return;

    g_autoptr(GArray) dials = list_dials(self);
    const guint dial = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(field), "dial"));
    const guint index = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(field), "index"));
    const BwDial *turned = dial < dials->len ? &g_array_index(dials, BwDial, dial) : NULL;
    const double value = gtk_spin_button_get_value(field);

    /* Leaving a field reads its rounded text back, which is no edit. */
    if (turned && fabs(value - turned->numbers[index]) <= 1e-5 * fabs(value))
        return;
    if (!turned || !bw_senses_turn(bw_play_get_stage(self->play), turned, index, value))
        show(self);
}

static gboolean
on_output(GtkSpinButton *field)
{
    g_autofree char *text = g_strdup_printf("%.6g", gtk_spin_button_get_value(field));

    bw_editable_show(field, text);
    return TRUE;
}

static const char *
profile_of(const BwElement *element)
{
    return bw_element_get(g_str_equal(element->name, "senses") ? element : element->parent, "name");
}

static const char *
noun_of(const BwElement *element)
{
    static const char *const nouns[][2] = {
        { "senses", N_("Meter") },    { "cone", N_("Cone") },
        { "coffin", N_("Coffin") },   { "light", N_("Light") },
        { "stance", N_("Stance") },   { "alertness", N_("Alertness") },
        { "hearing", N_("Hearing") }, { "partners", N_("Partners") },
        { "bodies", N_("Bodies") },   { "tactics", N_("Tactics") },
        { "vantage", N_("Vantage") },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(nouns); i++) {
        if (g_str_equal(element->name, nouns[i][0]))
            return _(nouns[i][1]);
    }
    return element->name;
}

static char *
title_of(BwSensesPanel *self, const BwElement *element)
{
    const char *name = bw_element_get(element, "name"), *profile = profile_of(element);
    g_autofree char *title = name && !g_str_equal(element->name, "senses")
                                 ? g_strdup_printf(_("%s “%s”"), noun_of(element), name)
                                 : g_strdup(noun_of(element));

    return g_strcmp0(profile, self->profile) == 0
               ? g_steal_pointer(&title)
               : g_strdup_printf(_("%s, from %s"), title, profile);
}

static void
add_dial(BwSensesPanel *self, const BwDial *dial, guint number, const char *title)
{
    const char *label = dial->attribute;
    double step = dial->numbers[0] == floor(dial->numbers[0]) && dial->numbers[0] > 1 ? 1 : 0.1;
    GtkWidget *grid =
        g_object_new(GTK_TYPE_GRID, "column-spacing", 6, "row-spacing", 2, "column-homogeneous",
                     TRUE, "sensitive", !bw_dial_is_built_in(dial), NULL);

    for (gsize i = G_N_ELEMENTS(captions); i-- > 0;) {
        if (g_str_equal(captions[i].attribute, dial->attribute) &&
            (!captions[i].element || g_str_equal(captions[i].element, dial->element->name))) {
            label = _(captions[i].label);
            step = captions[i].step;
        }
    }
    gtk_grid_attach(GTK_GRID(grid), bw_line_new(label, "detail"), 0, 0, dial->count > 1 ? 2 : 1, 1);
    for (guint i = 0; i < dial->count; i++) {
        GtkWidget *field =
            gtk_spin_button_new(gtk_adjustment_new(0, -1e6, 1e6, step, 5 * step, 0), 0, 4);
        g_autofree char *name =
            g_strdup_printf(dial->count > 1 ? "%s: %s %u" : "%s: %s", title, label, i + 1);
        const int place = (int)i + (dial->count > 1 ? 2 : 1);

        gtk_editable_set_width_chars(GTK_EDITABLE(field), 3);
        gtk_editable_set_max_width_chars(GTK_EDITABLE(field), 3);
        gtk_editable_set_enable_undo(GTK_EDITABLE(field), FALSE);
        gtk_spin_button_set_update_policy(GTK_SPIN_BUTTON(field), GTK_UPDATE_IF_VALID);
        bw_spin_button_ignore_scrolling(field);
        bw_widget_set_name(field, name);
        g_object_set_data(G_OBJECT(field), "dial", GUINT_TO_POINTER(number));
        g_object_set_data(G_OBJECT(field), "index", GUINT_TO_POINTER(i));
        g_signal_connect(field, "output", G_CALLBACK(on_output), NULL);
        g_signal_connect_swapped(field, "value-changed", G_CALLBACK(on_turned), self);
        gtk_grid_attach(GTK_GRID(grid), field, place % 2, place / 2, 1, 1);
        g_ptr_array_add(self->fields, field);
    }
    gtk_box_append(self->rows, grid);
}

static void
make_rows(BwSensesPanel *self, const GArray *dials)
{
    g_autofree char *last_title = NULL;

    g_ptr_array_set_size(self->fields, 0);
    bw_container_clear(self->rows);
    for (guint i = 0; i < dials->len; i++) {
        const BwDial *dial = &g_array_index(dials, BwDial, i);
        char *title = title_of(self, dial->element);

        if (g_strcmp0(title, last_title) != 0) {
            GtkWidget *heading = bw_line_new(title, "heading");

            gtk_widget_set_margin_top(heading, 8);
            gtk_box_append(self->rows, heading);
        }
        add_dial(self, dial, i, title);
        g_free(last_title);
        last_title = title;
    }
}

static void
show_profiles(BwSensesPanel *self)
{
    g_autoptr(GPtrArray) names = bw_senses_list(bw_play_get_stage(self->play));
    g_autoptr(GString) shape = g_string_new(NULL);
    guint index = 0;

    if (names->len > 0 && !(self->profile && g_ptr_array_find_with_equal_func(
                                                 names, self->profile, g_str_equal, &index))) {
        g_free(self->profile);
        self->profile = g_strdup(names->pdata[0]);
    }
    BW_EACH(char, name, names)
        g_string_append_printf(shape, "%s\n", name);
    if (bw_shape_update(&self->names_shape, shape)) {
        g_ptr_array_add(names, NULL);

        g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const *)names->pdata);
        gtk_drop_down_set_model(self->profiles, G_LIST_MODEL(list));
    }
    gtk_drop_down_set_selected(self->profiles, index);
}

static const BwDial *
find_built_in(const GArray *dials)
{
    for (guint i = 0; i < dials->len; i++) {
        if (bw_dial_is_built_in(&g_array_index(dials, BwDial, i)))
            return &g_array_index(dials, BwDial, i);
    }
    return NULL;
}

static void
show(BwSensesPanel *self)
{
    if (!self->play || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    self->showing = TRUE;
    show_profiles(self);

    g_autoptr(GArray) dials = list_dials(self);
    g_autoptr(GString) shape = g_string_new(self->profile);
    for (guint i = 0; i < dials->len; i++) {
        const BwDial *dial = &g_array_index(dials, BwDial, i);
        g_autofree char *title = title_of(self, dial->element);

        g_string_append_printf(shape, "\n%s %s %u %d", title, dial->attribute, dial->count,
                               bw_dial_is_built_in(dial));
    }
    if (bw_shape_update(&self->dials_shape, shape))
        make_rows(self, dials);
    for (guint i = 0, field = 0; i < dials->len; i++) {
        for (guint k = 0; k < g_array_index(dials, BwDial, i).count; k++)
            gtk_spin_button_set_value(self->fields->pdata[field++],
                                      g_array_index(dials, BwDial, i).numbers[k]);
    }
    gtk_widget_set_visible(self->copy, find_built_in(dials) != NULL);
    self->showing = FALSE;
}

static void
show_profile(BwSensesPanel *self, const char *name)
{
    char *copy = g_strdup(name);

    g_free(self->profile);
    self->profile = copy;
    show(self);
}

static void
on_profile_picked(BwSensesPanel *self)
{
    GtkStringObject *name = gtk_drop_down_get_selected_item(self->profiles);

    if (!self->showing && name)
        show_profile(self, gtk_string_object_get_string(name));
}

static void
on_copy_clicked(BwSensesPanel *self)
{
    g_autoptr(GArray) dials = list_dials(self);

    if (find_built_in(dials))
        bw_senses_copy(bw_play_get_stage(self->play), find_built_in(dials));
}

/* To the profile of the chosen guard, or at the start to the first guard's. */
static void
follow_guard(BwSensesPanel *self)
{
    if (bw_play_get_state(self->play) == BW_TRIAL_STOPPED)
        return;

    const bw_perception *perception = bw_level_perception(bw_play_get_level(self->play));
    bw_guard_info guard;
    if (bw_perception_get_guard(perception, bw_play_get_chosen(self->play), &guard) ||
        (!self->profile &&
         bw_perception_get_guard(perception,
                                 bw_perception_next(perception, BW_PART_GUARD, (bw_entity_id){ 0 }),
                                 &guard)))
        show_profile(self, guard.senses);
}

GtkWidget *
bw_senses_panel_new(BwPlay *play)
{
    BwSensesPanel *self = g_object_new(BW_TYPE_SENSES_PANEL, NULL);

    self->play = g_object_ref(play);
    g_signal_connect_object(bw_play_get_stage(play), "changed", G_CALLBACK(show), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(play, "chosen", G_CALLBACK(follow_guard), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(play, "state-changed", G_CALLBACK(follow_guard), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(show), NULL);
    return GTK_WIDGET(self);
}

static void
bw_senses_panel_dispose(GObject *object)
{
    BwSensesPanel *self = BW_SENSES_PANEL(object);

    self->showing = TRUE;
    g_clear_object(&self->play);
    g_clear_pointer(&self->profile, g_free);
    g_clear_pointer(&self->names_shape, g_free);
    g_clear_pointer(&self->dials_shape, g_free);
    g_clear_pointer(&self->fields, g_ptr_array_unref);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_SENSES_PANEL);
    G_OBJECT_CLASS(bw_senses_panel_parent_class)->dispose(object);
}

static void
bw_senses_panel_class_init(BwSensesPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_senses_panel_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/level/play/bw-senses-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, BwSensesPanel, profiles);
    gtk_widget_class_bind_template_child(widget_class, BwSensesPanel, copy);
    gtk_widget_class_bind_template_child(widget_class, BwSensesPanel, rows);
    gtk_widget_class_bind_template_callback(widget_class, on_profile_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_copy_clicked);
}

static void
bw_senses_panel_init(BwSensesPanel *self)
{
    self->fields = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    bw_drop_down_ellipsize(self->profiles);
}
