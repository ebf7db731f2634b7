/* The grid and the level, kept as an image. A pan shifts that, and draws only what comes in. */
#include "views/level/plan/pen.h"

#define OVERHANG 28      /* Pixels that a marker or its glow reaches out. */
#define CLOSEST_LINES 10 /* Pixels. */

static void
draw_lines(const BwPen *pen, double step, float alpha)
{
    BwPlan *plan = pen->plan;
    const double first_x = floor(pen->seen.left / step), first_y = floor(pen->seen.bottom / step);

    cairo_new_path(pen->cr);
    bw_pen_use(pen, pen->colors->grid, alpha);
    for (int i = 0; i <= plan->width && (first_x + i) * step <= pen->seen.right; i++) {
        cairo_rectangle(pen->cr, plan->origin_x + round((first_x + i) * step * plan->zoom), 0, 1,
                        plan->height);
        cairo_fill(pen->cr);
    }
    for (int i = 0; i <= plan->height && (first_y + i) * step <= pen->seen.top; i++) {
        cairo_rectangle(pen->cr, 0, plan->origin_y - round((first_y + i) * step * plan->zoom),
                        plan->width, 1);
        cairo_fill(pen->cr);
    }
}

static void
draw_grid(const BwPen *pen)
{
    const double snap = pen->plan->numbers[BW_PLAN_GRID];
    double step = 1;

    while (step * pen->plan->zoom < CLOSEST_LINES)
        step *= 10;
    if (snap < step && snap * pen->plan->zoom >= CLOSEST_LINES)
        draw_lines(pen, snap, 0.05F);
    draw_lines(pen, step, 0.08F);
    draw_lines(pen, step * 10, 0.14F);
}

/* Draws the figures from `at` on that come before that kind, and returns the next. */
static const BwFigure *
draw_until(const BwPen *pen, const BwFigure *at, BwFigureKind end)
{
    BwPlan *plan = pen->plan;

    for (; at < plan->sketch->figures + plan->sketch->count && at->kind < end; at++) {
        /* A door swings out of its box. */
        const float swing = at->kind == BW_FIGURE_DOOR ? at->size.x * at->entity->scale : 0;
        bw_pose pose;

        if (!bw_plan_locate(plan, at, &pose))
            continue;

        const float x = pose.position.x - at->entity->pose.position.x,
                    y = pose.position.y - at->entity->pose.position.y;
        if (bw_pen_sees(pen,
                        (BwExtent){ at->extent.left + x - swing, at->extent.bottom + y - swing,
                                    at->extent.right + x + swing, at->extent.top + y + swing }))
            bw_draw_figure(pen, at, pose);
    }
    return at;
}

static void
draw_links(const BwPen *pen)
{
    const GArray *links = pen->plan->sketch->links;
    const double ceiling = pen->plan->numbers[BW_PLAN_CEILING];

    for (guint i = 0; i < links->len; i++) {
        const BwLink *link = &g_array_index(links, BwLink, i);
        const BwExtent a = link->from->extent, b = link->to->extent;

        if (link->kind != BW_LINK_REFERENCE && MIN(link->from->low, link->to->low) <= ceiling &&
            bw_pen_sees(pen, (BwExtent){ MIN(a.left, b.left), MIN(a.bottom, b.bottom),
                                         MAX(a.right, b.right), MAX(a.top, b.top) }))
            bw_draw_link(pen, link, FALSE);
    }
}

static void
draw_part(BwPlan *self, cairo_t *cr, double x, double y, double width, double height)
{
    const bw_vec3 low = bw_plan_to_level(self, x - OVERHANG, y + height + OVERHANG);
    const bw_vec3 high = bw_plan_to_level(self, x + width + OVERHANG, y - OVERHANG);
    const BwPen pen = { self, cr, bw_plan_colors(), { low.x, low.y, high.x, high.y } };

    if (width <= 0 || height <= 0)
        return;
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_rectangle(cr, x, y, width, height);
    cairo_clip(cr);
    cairo_set_tolerance(cr, 0.25);
    bw_pen_use(&pen, pen.colors->paper, 1);
    cairo_paint(cr);

    const BwFigure *next = draw_until(&pen, self->sketch->figures, BW_FIGURE_AREA);
    draw_grid(&pen);
    next = draw_until(&pen, next, BW_FIGURE_CHOKE);
    if (!self->guest) {
        draw_links(&pen);
    } else if (self->guest->draw_under) {
        cairo_new_path(cr);
        cairo_set_dash(cr, NULL, 0, 0);
        cairo_save(cr);
        self->guest->draw_under(self, cr, self->guest_data);
        cairo_restore(cr);
    }
    draw_until(&pen, next, BW_FIGURE_KIND_COUNT);
    cairo_restore(cr);
}

static void
renew(BwPlan *self, int scale)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, self->width * scale, self->height * scale);
    const double width = self->width, height = self->height;
    const double x =
        self->backdrop ? CLAMP(self->origin_x - self->backdrop_x, -width, width) : width;
    const double y = self->backdrop ? CLAMP(self->origin_y - self->backdrop_y, -height, height) : 0;

    cairo_surface_set_device_scale(image, scale, scale);

    cairo_t *cr = cairo_create(image);
    if (self->backdrop) {
        cairo_set_source_surface(cr, self->backdrop, x, y);
        cairo_paint(cr);
    }
    draw_part(self, cr, x > 0 ? 0 : width + x, 0, fabs(x), height);
    draw_part(self, cr, MAX(x, 0), y > 0 ? 0 : height + y, width - fabs(x), fabs(y));
    cairo_destroy(cr);
    cairo_surface_flush(image);
    bw_plan_forget_backdrop(self);
    self->backdrop = image;
    self->backdrop_x = self->origin_x;
    self->backdrop_y = self->origin_y;
}

void
bw_plan_draw_backdrop(BwPlan *self, GtkSnapshot *snapshot)
{
    const int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));

    if (self->backdrop &&
        (self->guest || cairo_image_surface_get_width(self->backdrop) != self->width * scale ||
         cairo_image_surface_get_height(self->backdrop) != self->height * scale))
        bw_plan_forget_backdrop(self);
    if (!self->backdrop || self->backdrop_x != self->origin_x || self->backdrop_y != self->origin_y)
        renew(self, scale);
    if (cairo_surface_status(self->backdrop) != CAIRO_STATUS_SUCCESS)
        return;

    const gsize stride = (gsize)cairo_image_surface_get_stride(self->backdrop);
    g_autoptr(GBytes) pixels = g_bytes_new_with_free_func(
        cairo_image_surface_get_data(self->backdrop), stride * (gsize)(self->height * scale),
        (GDestroyNotify)cairo_surface_destroy, cairo_surface_reference(self->backdrop));
    g_autoptr(GdkTexture) texture = gdk_memory_texture_new(
        self->width * scale, self->height * scale, GDK_MEMORY_DEFAULT, pixels, stride);
    gtk_snapshot_append_texture(snapshot, texture,
                                &GRAPHENE_RECT_INIT(0, 0, (float)self->width, (float)self->height));
}
