/* Panning and zooming. */
#include "views/level/plan/private.h"

#define LEAST_ZOOM 0.02
#define MOST_ZOOM 640.0
#define MARGIN 28.0
#define FARTHEST 4e6 /* Pixels. Beyond twice this, cairo's coordinates overflow. */

graphene_point_t
bw_plan_to_pixel(BwPlan *self, bw_vec3 point)
{
    const double x = self->origin_x + point.x * self->zoom,
                 y = self->origin_y - point.y * self->zoom;

    return (graphene_point_t){ (float)CLAMP(x, -FARTHEST, FARTHEST),
                               (float)CLAMP(y, -FARTHEST, FARTHEST) };
}

bw_vec3
bw_plan_to_level(BwPlan *self, double x, double y)
{
    return (bw_vec3){ (float)((x - self->origin_x) / self->zoom),
                      (float)((self->origin_y - y) / self->zoom), 0 };
}

BwExtent
bw_plan_seen(BwPlan *self, double margin)
{
    const bw_vec3 low = bw_plan_to_level(self, -margin, self->height + margin);
    const bw_vec3 high = bw_plan_to_level(self, self->width + margin, -margin);

    return (BwExtent){ low.x, low.y, high.x, high.y };
}

double
bw_plan_get_zoom(BwPlan *self)
{
    return self->zoom;
}

void
bw_plan_describe_view(BwPlan *self)
{
    const BwExtent seen = bw_plan_seen(self, 0);
    g_autofree char *text = g_strdup_printf(_("Shows x from %.2f to %.2f, and y from %.2f to %.2f"),
                                            seen.left, seen.right, seen.bottom, seen.top);

    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
}

void
bw_plan_pan(BwPlan *self, double right, double down)
{
    self->origin_x = round(self->origin_x + right);
    self->origin_y = round(self->origin_y + down);
    bw_plan_describe_view(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Puts the point of the level at that pixel. */
static void
look(BwPlan *self, double zoom, bw_vec3 point, double x, double y)
{
    self->zoom = CLAMP(zoom, LEAST_ZOOM, MOST_ZOOM);
    self->origin_x = x - point.x * self->zoom;
    self->origin_y = y + point.y * self->zoom;
    bw_plan_forget_backdrop(self);
    bw_plan_pan(self, 0, 0);
}

void
bw_plan_zoom_at(BwPlan *self, double zoom, double x, double y)
{
    look(self, zoom, bw_plan_to_level(self, x, y), x, y);
}

void
bw_plan_zoom(BwPlan *self, double factor)
{
    bw_plan_zoom_at(self, self->zoom * factor, self->width / 2.0, self->height / 2.0);
}

void
bw_plan_fit(BwPlan *self, const GPtrArray *entities)
{
    g_autoptr(GPtrArray) figures = entities ? bw_sketch_list_within(self->sketch, entities) : NULL;
    BwExtent box;

    self->wants_fit = self->width <= 2 * MARGIN || self->height <= 2 * MARGIN;
    if (self->wants_fit)
        return;
    if (!bw_sketch_measure(self->sketch, figures, &box))
        box = (BwExtent){ 0, 0, 16, 10 };

    const double zoom = MIN((self->width - MARGIN) / MAX(box.right - box.left, 0.1),
                            (self->height - 1.5 * MARGIN) / MAX(box.top - box.bottom, 0.1));
    look(self, MIN(zoom, 1.5 * BW_PLAN_ACTUAL_SIZE),
         (bw_vec3){ (box.left + box.right) / 2, (box.bottom + box.top) / 2, 0 }, self->width / 2.0,
         self->height / 2.0 - MARGIN / 3);
}

void
bw_plan_keep_in_view(BwPlan *self, bw_vec3 point)
{
    const double x = self->origin_x + point.x * self->zoom,
                 y = self->origin_y - point.y * self->zoom;
    const double right = CLAMP(x, MARGIN, self->width - MARGIN) - x,
                 down = CLAMP(y, MARGIN, self->height - MARGIN) - y;

    if (!self->wants_fit && (right != 0 || down != 0))
        bw_plan_pan(self, right, down);
}
