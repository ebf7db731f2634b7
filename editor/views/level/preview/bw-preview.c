#include "views/level/preview/private.h"

#include <math.h>

#define MOST_OUTLINES 2000
#define GRID_LINES 20 /* To each side of the camera's focus. */
#define MOST_POINTS 128

static const BwColor selected_color = { 1, 0.6F, 0.1F }, trigger_color = { 0.2F, 0.75F, 0.7F };
static const BwColor marker_color = { 0.6F, 0.45F, 0.9F };
static const BwColor calm_color = { 0.38F, 0.63F, 0.92F }, wary_color = { 0.96F, 0.72F, 0.18F };
static const BwColor alarm_color = { 1, 0.3F, 0.3F };

G_DEFINE_FINAL_TYPE(BwPreview, bw_preview, ADW_TYPE_BIN)

/* ---- Following the level ---- */

static void
redraw(BwPreview *self)
{
    gtk_gl_area_queue_render(self->area);
}

static void
forget_scenery(BwPreview *self)
{
    g_clear_pointer(&self->scenery, bw_scenery_free);
    self->follows = bw_play_get_state(self->play) != BW_TRIAL_STOPPED;
    self->is_stale = TRUE;
    redraw(self);
}

static void
on_play_changed(BwPreview *self)
{
    if (self->follows != (bw_play_get_state(self->play) != BW_TRIAL_STOPPED))
        forget_scenery(self);
}

static void
on_ceiling_changed(BwPreview *self, G_GNUC_UNUSED GParamSpec *pspec, BwPlan *plan)
{
    double ceiling;

    g_object_get(plan, "ceiling", &ceiling, NULL);
    self->ceiling = (float)ceiling;
    self->is_stale = TRUE;
    redraw(self);
}

BwScenery *
bw_preview_get_scenery(BwPreview *self)
{
    const BwUnit *unit = bw_stage_get_unit(self->stage);

    if (!self->scenery && bw_unit_composition(unit)) {
        self->scenery = bw_scenery_new(unit);
        if (self->follows)
            bw_scenery_follow(self->scenery, bw_play_get_scene(self->play));
    }
    if (self->scenery)
        self->is_stale |= bw_scenery_update(self->scenery);
    return self->scenery;
}

/* BwProp: the selection with its descendants, or in play the chosen one. */
static GPtrArray *
list_selected(BwPreview *self)
{
    const bw_entity_id chosen =
        self->follows ? bw_play_get_chosen(self->play) : (bw_entity_id){ 0 };
    GPtrArray *props = g_ptr_array_new();

    BW_EACH(BwProp, prop, bw_scenery_props(self->scenery)) {
        const BwEntity *entity =
            self->follows || bw_stage_get_selection(self->stage)->len == 0 ? NULL : prop->entity;

        while (entity && !bw_stage_is_selected(self->stage, entity))
            entity = entity->parent.entity;
        if ((entity || (bw_is_entity(chosen) && bw_same_entity(prop->live, chosen))) &&
            bw_prop_is_shown(prop, INFINITY))
            g_ptr_array_add(props, prop);
    }
    return props;
}

/* ---- The camera ---- */

float
bw_preview_get_aspect(BwPreview *self)
{
    GtkWidget *area = GTK_WIDGET(self->area);

    return (float)MAX(gtk_widget_get_width(area), 1) / (float)MAX(gtk_widget_get_height(area), 1);
}

static void
fit_all(BwPreview *self)
{
    bw_vec3 least, most;

    if (!bw_scenery_bounds(self->scenery, &least, &most))
        return;
    self->fitted_aspect = bw_preview_get_aspect(self);
    bw_camera_fit(&self->camera, self->fitted_aspect, least, most);
}

void
bw_preview_fit(BwPreview *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !bw_preview_get_scenery(self))
        return;

    g_autoptr(GPtrArray) props = list_selected(self);
    bw_vec3 least = { INFINITY, INFINITY, INFINITY }, most = { -INFINITY, -INFINITY, -INFINITY };
    BW_EACH(BwProp, prop, props) {
        bw_vec3 corners[8];

        bw_prop_corners(prop, corners);
        for (const bw_vec3 *at = corners; at < corners + 8; at++) {
            least = (bw_vec3){ fminf(least.x, at->x - 1), fminf(least.y, at->y - 1),
                               fminf(least.z, at->z) };
            most = (bw_vec3){ fmaxf(most.x, at->x + 1), fmaxf(most.y, at->y + 1),
                              fmaxf(most.z, at->z) };
        }
    }
    self->wants_fit = !isfinite(least.x + least.y + least.z + most.x + most.y + most.z);
    if (self->wants_fit)
        fit_all(self);
    else
        bw_camera_fit(&self->camera, bw_preview_get_aspect(self), least, most);
    redraw(self);
}

/* ---- Lines ---- */

/* Just under the level, so that it cuts through no floor. */
static void
add_grid(BwPreview *self, GArray *lines, float height, BwColor color)
{
    const float step = powf(10, floorf(log10f(MAX(self->camera.distance / 2.5F, 1))));
    const float x = roundf(self->camera.focus.x / step) * step,
                y = roundf(self->camera.focus.y / step) * step, reach = GRID_LINES * step;

    for (int i = -GRID_LINES; i <= GRID_LINES; i++) {
        const float offset = (float)i * step;

        bw_lines_add(lines, (bw_vec3){ x + offset, y - reach, height },
                     (bw_vec3){ x + offset, y + reach, height }, color);
        bw_lines_add(lines, (bw_vec3){ x - reach, y + offset, height },
                     (bw_vec3){ x + reach, y + offset, height }, color);
    }
}

/* Only the chosen guard's, since all of them would be a tangle. */
static void
add_vision(BwPreview *self, GArray *lines)
{
    const bw_perception *perception = bw_level_perception(bw_play_get_level(self->play));
    const bw_entity_id guard = bw_play_get_chosen(self->play);
    bw_vec3 points[MOST_POINTS];
    bw_path outline = { points, MOST_POINTS, 0, 0 };
    bw_guard_info info;

    if (!bw_perception_get_guard(perception, guard, &info))
        return;
    for (guint shape = 0; bw_perception_get_shape(perception, guard, shape, &outline); shape++) {
        const guint count = MIN(outline.count, MOST_POINTS);

        for (guint i = 0; i < count; i++)
            bw_lines_add(lines, points[i], points[i + 1 < count ? i + 1 : 0],
                         info.alertness == BW_ALERTNESS_CALM       ? calm_color
                         : info.alertness == BW_ALERTNESS_FIGHTING ? alarm_color
                                                                   : wary_color);
    }
}

static void
add_helpers(BwPreview *self, GArray *lines)
{
    guint count = 0;

    BW_EACH(BwProp, prop, bw_scenery_props(self->scenery)) {
        const gboolean is_trigger =
            prop->kind == BW_PROP_VOLUME && bw_entity_type_is(prop->type, "_Trigger");

        if ((is_trigger || (prop->kind == BW_PROP_MARKER && !self->follows)) &&
            bw_prop_is_shown(prop, self->ceiling) && count++ < MOST_OUTLINES)
            bw_lines_add_outline(lines, prop, is_trigger ? trigger_color : marker_color);
    }
}

/* ---- OpenGL ---- */

static gboolean
on_render(BwPreview *self)
{
    if (!self->renderer || !self->stage || !bw_preview_get_scenery(self))
        return TRUE;

    const gboolean is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(BwPaintedVertex));
    g_autoptr(GArray) outlines = g_array_new(FALSE, FALSE, sizeof(BwPaintedVertex));
    g_autoptr(GPtrArray) selected = list_selected(self);
    bw_vec3 least, most;
    if (self->is_stale) {
        bw_scenery_bounds(self->scenery, &least, &most);
        self->ground = MIN(least.z, 0) - 0.02F;
    }
    if (self->wants_fit && self->fitted_aspect != bw_preview_get_aspect(self))
        fit_all(self);
    add_grid(self, lines, self->ground,
             is_dark ? (BwColor){ 0.2F, 0.21F, 0.24F } : (BwColor){ 0.8F, 0.82F, 0.86F });
    add_helpers(self, lines);
    if (self->follows)
        add_vision(self, lines);
    for (guint i = 0; i < MIN(selected->len, MOST_OUTLINES); i++)
        bw_lines_add_outline(outlines, selected->pdata[i], selected_color);

    const BwFrame frame = { .scenery = self->scenery,
                            .camera = self->camera,
                            .aspect = bw_preview_get_aspect(self),
                            .ceiling = self->ceiling,
                            .has_lamps = gtk_toggle_button_get_active(self->lamps),
                            .sky = is_dark ? (BwColor){ 0.11F, 0.12F, 0.14F }
                                           : (BwColor){ 0.9F, 0.92F, 0.95F },
                            .lines = lines,
                            .outlines = outlines };
    bw_renderer_draw(self->renderer, &frame, self->is_stale);
    self->is_stale = FALSE;
    return TRUE;
}

static void
on_realize(BwPreview *self)
{
    g_autoptr(GError) error = NULL;

    gtk_gl_area_make_current(self->area);
    if (gtk_gl_area_get_error(self->area))
        error = g_error_copy(gtk_gl_area_get_error(self->area));
    else
        self->renderer = bw_renderer_new(&error);
    self->is_stale = TRUE;
    gtk_widget_set_visible(GTK_WIDGET(self->failure), error != NULL);
    gtk_widget_set_visible(self->controls, !error);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->failure), error ? error->message : NULL);
}

static void
on_unrealize(BwPreview *self, GtkGLArea *area)
{
    if (self->renderer)
        gtk_gl_area_make_current(area);
    g_clear_pointer(&self->renderer, bw_renderer_free);
}

/* ---- The object ---- */

static void
follow(BwPreview *self, gpointer source, const char *signal, void (*handler)(BwPreview *))
{
    g_signal_connect_object(source, signal, G_CALLBACK(handler), self, G_CONNECT_SWAPPED);
}

GtkWidget *
bw_preview_new(BwPlay *play, BwPlan *plan)
{
    BwPreview *self = g_object_new(BW_TYPE_PREVIEW, NULL);

    self->play = g_object_ref(play);
    self->stage = bw_play_get_stage(play);
    follow(self, self->stage, "changed", forget_scenery);
    follow(self, self->stage, "selection-changed", redraw);
    follow(self, self->stage, "reveal", bw_preview_fit);
    follow(self, play, "state-changed", on_play_changed);
    follow(self, play, "ticked", redraw);
    follow(self, adw_style_manager_get_default(), "notify::dark", redraw);
    g_signal_connect_object(plan, "notify::ceiling", G_CALLBACK(on_ceiling_changed), self,
                            G_CONNECT_SWAPPED);
    on_ceiling_changed(self, NULL, plan);
    return GTK_WIDGET(self);
}

static void
bw_preview_dispose(GObject *object)
{
    BwPreview *self = BW_PREVIEW(object);

    if (self->play) {
        g_signal_handlers_disconnect_by_data(self->play, self);
        g_signal_handlers_disconnect_by_data(self->stage, self);
    }
    self->stage = NULL;
    g_clear_pointer(&self->scenery, bw_scenery_free);
    g_clear_object(&self->play);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_PREVIEW);
    G_OBJECT_CLASS(bw_preview_parent_class)->dispose(object);
}

static void
bw_preview_class_init(BwPreviewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_preview_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/level/preview/bw-preview.ui");
    gtk_widget_class_bind_template_child(widget_class, BwPreview, area);
    gtk_widget_class_bind_template_child(widget_class, BwPreview, failure);
    gtk_widget_class_bind_template_child(widget_class, BwPreview, controls);
    gtk_widget_class_bind_template_child(widget_class, BwPreview, lamps);
    gtk_widget_class_bind_template_callback(widget_class, on_render);
    gtk_widget_class_bind_template_callback(widget_class, on_realize);
    gtk_widget_class_bind_template_callback(widget_class, on_unrealize);
    gtk_widget_class_bind_template_callback(widget_class, redraw);
    gtk_widget_class_bind_template_callback(widget_class, bw_preview_fit);
}

static void
bw_preview_init(BwPreview *self)
{
    self->camera = BW_CAMERA_DEFAULT;
    self->wants_fit = TRUE;
    gtk_widget_init_template(GTK_WIDGET(self));
    bw_preview_watch_input(self);
}
