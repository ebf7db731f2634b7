/* A slider over the recorded frames, with a tick for each of the agent's turns. */
#include "views/debug/debug.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SNAP_PIXELS 3
#define TICK_HEIGHT 8

struct _BwTimeline {
    AdwBin parent_instance;

    BwDebugger *debugger;

    GtkRange *slider;
    GtkDrawingArea *ticks;
};

G_DEFINE_FINAL_TYPE(BwTimeline, bw_timeline, ADW_TYPE_BIN)

/* The trough in the timeline's own space. */
static GdkRectangle
measure_trough(BwTimeline *self)
{
    GdkRectangle trough;
    double x = 0, y = 0;

    gtk_range_get_range_rect(self->slider, &trough);
    gtk_widget_translate_coordinates(GTK_WIDGET(self->slider), GTK_WIDGET(self), trough.x, trough.y,
                                     &x, &y);
    return (GdkRectangle){ (int)x, (int)y, MAX(trough.width, 1), trough.height };
}

static double
frames_a_pixel(BwTimeline *self)
{
    GtkAdjustment *span = gtk_range_get_adjustment(self->slider);

    return MAX(gtk_adjustment_get_upper(span) - gtk_adjustment_get_lower(span), 1) /
           measure_trough(self).width;
}

static double
first_frame(BwTimeline *self)
{
    return gtk_adjustment_get_lower(gtk_range_get_adjustment(self->slider));
}

/* The nearest within a few pixels of that frame, or NULL. */
static const BwTurn *
find_turn(BwTimeline *self, double frame)
{
    const GArray *turns = bw_debugger_get_turns(self->debugger);
    double reach = SNAP_PIXELS * frames_a_pixel(self);
    const BwTurn *nearest = NULL;

    for (guint i = 0; i < turns->len; i++) {
        const BwTurn *turn = &g_array_index(turns, BwTurn, i);

        if (fabs(turn->frame - frame) <= reach) {
            reach = fabs(turn->frame - frame);
            nearest = turn;
        }
    }
    return nearest;
}

static void
draw_ticks(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, G_GNUC_UNUSED int width,
           G_GNUC_UNUSED int height, gpointer data)
{
    BwTimeline *self = data;
    const GArray *turns = bw_debugger_get_turns(self->debugger);
    const GdkRectangle trough = measure_trough(self);
    const double scale = 1 / frames_a_pixel(self), first = first_frame(self);
    double drawn = -1;

    cairo_set_source_rgb(cr, 0.9, 0.62, 0.02);
    for (guint i = 0; i < turns->len; i++) {
        const double x = round(trough.x + (g_array_index(turns, BwTurn, i).frame - first) * scale);

        if (x > drawn)
            cairo_rectangle(cr, x - 1, trough.y - TICK_HEIGHT - 3, 2, TICK_HEIGHT);
        drawn = x;
    }
    cairo_fill(cr);
}

static gboolean
on_query_tooltip(BwTimeline *self, int x, G_GNUC_UNUSED int y, G_GNUC_UNUSED gboolean by_keyboard,
                 GtkTooltip *tooltip)
{
    if (!bw_debugger_get_session(self->debugger))
        return FALSE;

    const BwTurn *turn =
        find_turn(self, first_frame(self) + (x - measure_trough(self).x) * frames_a_pixel(self));
    g_autofree char *time = turn ? bw_debugger_dup_time(self->debugger, turn->frame) : NULL;
    g_autofree char *text = turn ? g_strdup_printf(_("%s: %s"), time, turn->doing) : NULL;
    gtk_tooltip_set_text(
        tooltip,
        text ? text : _("Drag to look back. A tick marks where the agent changed course."));
    return TRUE;
}

static gboolean
on_change_value(BwTimeline *self, GtkScrollType scroll, double frame)
{
    BwDebugSession *session = bw_debugger_get_session(self->debugger);
    const BwTurn *turn = scroll == GTK_SCROLL_JUMP ? find_turn(self, frame) : NULL;

    if (!session)
        return TRUE;
    if (scroll == GTK_SCROLL_PAGE_BACKWARD || scroll == GTK_SCROLL_PAGE_FORWARD) {
        bw_debugger_go_to_turn(self->debugger, scroll == GTK_SCROLL_PAGE_FORWARD);
        return TRUE;
    }
    /* The slider runs ahead of the cursor, which may have much to replay. */
    gtk_range_set_value(self->slider, turn ? turn->frame : round(frame));
    bw_debug_session_seek(session, BW_END_OF((guint32)gtk_range_get_value(self->slider)));
    return TRUE;
}

static void
update(BwTimeline *self)
{
    BwDebugSession *session = bw_debugger_get_session(self->debugger);
    guint32 first = 0, last = 0;
    const gboolean has_frames = session && bw_debug_session_get_span(session, &first, &last);

    gtk_widget_set_sensitive(GTK_WIDGET(self), has_frames);
    gtk_range_set_range(self->slider, first, last);
    if (has_frames &&
        (!bw_debug_session_is_busy(session) || bw_debug_session_is_following(session)))
        gtk_range_set_value(self->slider, bw_debug_session_get_cursor(session).frame);
    gtk_widget_queue_draw(GTK_WIDGET(self->ticks));
}

void
bw_timeline_bind(BwTimeline *self, BwDebugger *debugger)
{
    self->debugger = g_object_ref(debugger);
    gtk_drawing_area_set_draw_func(self->ticks, draw_ticks, self, NULL);
    g_signal_connect_object(debugger, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
}

static void
bw_timeline_dispose(GObject *object)
{
    BwTimeline *self = BW_TIMELINE(object);

    g_clear_object(&self->debugger);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_TIMELINE);
    G_OBJECT_CLASS(bw_timeline_parent_class)->dispose(object);
}

static void
bw_timeline_class_init(BwTimelineClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_timeline_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/debug/bw-timeline.ui");
    gtk_widget_class_bind_template_child(widget_class, BwTimeline, slider);
    gtk_widget_class_bind_template_child(widget_class, BwTimeline, ticks);
    gtk_widget_class_bind_template_callback(widget_class, on_change_value);
    gtk_widget_class_bind_template_callback(widget_class, on_query_tooltip);
}

static void
bw_timeline_init(BwTimeline *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_range_set_increments(self->slider, 1, 10);
}
