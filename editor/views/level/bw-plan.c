/* The top-down view as an object, and how it follows the stage. */
#include "views/level/plan/pen.h"

#include <adwaita.h>

static const struct {
    const char *name;
    double least, most, usual;
} numbers[BW_PLAN_NUMBER_COUNT] = {
    [BW_PLAN_GRID] = { "grid", 0, 100, 0.5 },
    [BW_PLAN_BOTTOM] = { "bottom", -1e5, 1e5, 0 },
    [BW_PLAN_TOP] = { "top", -1e5, 1e5, 3 },
    [BW_PLAN_THICKNESS] = { "thickness", 0.01, 100, 0.3 },
    [BW_PLAN_CEILING] = { "ceiling", -1e5, 1e6, 1e6 },
};
static guint state_signal;

G_DEFINE_FINAL_TYPE(BwPlan, bw_plan, GTK_TYPE_WIDGET)

void
bw_plan_touch(BwPlan *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, state_signal, 0);
}

void
bw_plan_forget_backdrop(BwPlan *self)
{
    g_clear_pointer(&self->backdrop, cairo_surface_destroy);
}

static void
redraw_all(BwPlan *self)
{
    bw_plan_forget_backdrop(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

gboolean
bw_plan_locate(BwPlan *self, const BwFigure *figure, bw_pose *pose)
{
    *pose = figure->entity->pose;
    if (figure->low > self->numbers[BW_PLAN_CEILING])
        return FALSE;
    return !self->guest ||
           (figure->entity->state == BW_ENTITY_PRESENT &&
            (!self->guest->locate || self->guest->locate(figure->entity, pose, self->guest_data)));
}

void
bw_plan_set_guest(BwPlan *self, const BwPlanGuest *guest, gpointer data)
{
    self->guest = guest;
    self->guest_data = data;
    if (!self->stage)
        return;
    self->gesture.kind = BW_GESTURE_NONE;
    redraw_all(self);
    bw_plan_set_tool(self, BW_TOOL_SELECT, NULL);
}

/* ---- Following the stage ---- */

static void
on_stage_changed(BwPlan *self)
{
    g_clear_pointer(&self->sketch, bw_sketch_free);
    g_ptr_array_set_size(self->chosen, 0);
    self->sketch = bw_sketch_new(bw_stage_get_scene(self->stage));
    self->gesture = (BwGesture){ 0 };
    self->hovered = NULL;
    self->wire = NULL;
    redraw_all(self);
}

static void
on_selection_changed(BwPlan *self)
{
    const GPtrArray *selection = bw_stage_get_selection(self->stage);

    /* A new composition has emptied it, and then the same block is still selected. */
    if (self->chosen->len > 0 || selection->len != 1)
        self->handle.kind = BW_HANDLE_NONE;
    if (selection->len > 0)
        self->wire = NULL;
    g_ptr_array_unref(self->chosen);
    self->chosen = bw_sketch_list_within(self->sketch, selection);
    if (!bw_plan_shaped(self) ||
        self->handle.index >= bw_figure_shape(bw_plan_shaped(self)).vertex_count)
        self->handle.kind = BW_HANDLE_NONE;
    if (!bw_sketch_measure(self->sketch, self->chosen, &self->chosen_extent))
        self->chosen_extent = (BwExtent){ 0 };
    bw_plan_touch(self);
}

static void
on_reveal(BwPlan *self)
{
    const BwExtent box = self->chosen_extent, seen = bw_plan_seen(self, 0);

    if (box.right < seen.left || box.left > seen.right || box.top < seen.bottom ||
        box.bottom > seen.top || self->zoom < 6)
        bw_plan_fit(self, bw_stage_get_selection(self->stage));
}

void
bw_plan_bind(BwPlan *self, BwStage *stage)
{
    self->stage = g_object_ref(stage);
    g_signal_connect_object(stage, "changed", G_CALLBACK(on_stage_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(stage, "selection-changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(stage, "reveal", G_CALLBACK(on_reveal), self, G_CONNECT_SWAPPED);
    on_stage_changed(self);
    on_selection_changed(self);
}

/* ---- The widget ---- */

static void
bw_plan_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    BwPlan *self = BW_PLAN(widget);

    if (!self->sketch || self->width <= 0 || self->height <= 0)
        return;
    bw_plan_draw_backdrop(self, snapshot);

    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)self->width, (float)self->height));
    const BwPen pen = { self, cr, bw_plan_colors(), bw_plan_seen(self, 2 * BW_MARKER_RADIUS) };
    bw_draw_labels(&pen);
    bw_draw_legend(&pen);
    cairo_new_path(cr);
    cairo_set_dash(cr, NULL, 0, 0);
    if (!self->guest)
        bw_draw_feedback(&pen);
    else if (self->guest->draw_over)
        self->guest->draw_over(self, cr, self->guest_data);
    cairo_destroy(cr);
}

static void
bw_plan_size_allocate(GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline)
{
    BwPlan *self = BW_PLAN(widget);
    const int right = width / 2 - self->width / 2, down = height / 2 - self->height / 2;

    self->width = width;
    self->height = height;
    if (self->wants_fit && self->sketch)
        bw_plan_fit(self, NULL);
    else
        bw_plan_pan(self, right, down);
    gtk_popover_present(GTK_POPOVER(self->menu));
}

static void
bw_plan_get_property(GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *pspec)
{
    g_value_set_double(value, BW_PLAN(object)->numbers[id - 1]);
}

static void
bw_plan_set_property(GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
    BwPlan *self = BW_PLAN(object);

    if (self->numbers[id - 1] == g_value_get_double(value))
        return;
    self->numbers[id - 1] = g_value_get_double(value);
    redraw_all(self);
    g_object_notify_by_pspec(object, pspec);
}

static void
bw_plan_dispose(GObject *object)
{
    BwPlan *self = BW_PLAN(object);

    self->guest = NULL;
    if (self->stage)
        g_signal_handlers_disconnect_by_data(self->stage, self);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    g_clear_pointer(&self->sketch, bw_sketch_free);
    g_clear_object(&self->stage);
    G_OBJECT_CLASS(bw_plan_parent_class)->dispose(object);
}

static void
bw_plan_finalize(GObject *object)
{
    BwPlan *self = BW_PLAN(object);

    bw_plan_forget_backdrop(self);
    g_ptr_array_unref(self->chosen);
    g_array_unref(self->points);
    g_free(self->kind);
    g_free(self->source);
    G_OBJECT_CLASS(bw_plan_parent_class)->finalize(object);
}

static void
bw_plan_class_init(BwPlanClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    object_class->get_property = bw_plan_get_property;
    object_class->set_property = bw_plan_set_property;
    object_class->dispose = bw_plan_dispose;
    object_class->finalize = bw_plan_finalize;
    widget_class->snapshot = bw_plan_snapshot;
    widget_class->size_allocate = bw_plan_size_allocate;
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_object_class_install_property(
            object_class, i + 1,
            g_param_spec_double(
                numbers[i].name, NULL, NULL, numbers[i].least, numbers[i].most, numbers[i].usual,
                G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));
    state_signal = g_signal_new("state-changed", BW_TYPE_PLAN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_css_name(widget_class, "plan");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
bw_plan_init(BwPlan *self)
{
    self->zoom = BW_PLAN_ACTUAL_SIZE;
    self->wants_fit = TRUE;
    self->chosen = g_ptr_array_new();
    self->points = g_array_new(FALSE, FALSE, sizeof(bw_vec3));
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        self->numbers[i] = numbers[i].usual;
    self->menu =
        g_object_new(GTK_TYPE_POPOVER_MENU, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Level Plan"), -1);
    bw_plan_watch_pointer(self);
    bw_plan_watch_keys(self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(redraw_all),
                            self, G_CONNECT_SWAPPED);
}
