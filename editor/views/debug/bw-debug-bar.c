#include "views/debug/debug.h"
#include "views/glyphs.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

#define LEGEND_STEPS 24

struct _BwDebugBar {
    AdwBin parent_instance;

    BwDebugger *debugger;

    GtkLabel *status, *notice, *clock, *heat_span;
    GtkButton *run, *close;
    AdwButtonContent *verb;
    BwTimeline *timeline;
    GtkWidget *legend, *notice_box;
    GtkDrawingArea *scale;
};

G_DEFINE_FINAL_TYPE(BwDebugBar, bw_debug_bar, ADW_TYPE_BIN)

static void
draw_scale(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height,
           G_GNUC_UNUSED gpointer data)
{
    for (int i = 0; i < LEGEND_STEPS; i++) {
        const GdkRGBA color = bw_heat_color((double)i / (LEGEND_STEPS - 1));
        const int left = width * i / LEGEND_STEPS;

        gdk_cairo_set_source_rgba(cr, &color);
        cairo_rectangle(cr, left, 0, width - left, height);
        cairo_fill(cr);
    }
}

static void
show_run_button(BwDebugBar *self, BwDebugSession *session)
{
    const gboolean runs = bw_debug_session_get_state(session) == BW_DEBUG_RUNNING &&
                          bw_debug_session_is_following(session);
    const char *action = runs ? "debug.pause" : "debug.continue";

    if (g_strcmp0(action, gtk_actionable_get_action_name(GTK_ACTIONABLE(self->run))) == 0)
        return;
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->run), action);
    adw_button_content_set_label(self->verb, runs ? _("Pause") : _("Continue"));
    adw_button_content_set_icon_name(self->verb, runs ? "media-playback-pause-symbolic"
                                                      : "media-playback-start-symbolic");
    bw_widget_set_name(self->run, adw_button_content_get_label(self->verb));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->run),
                                runs ? _("Pause (F6)") : _("Go On to the Next Breakpoint (F5)"));
}

static void
show_legend(BwDebugBar *self, BwDebugSession *session)
{
    guint32 first = 0, last = 0;

    gtk_widget_set_visible(self->legend, bw_debugger_get_heat_view(self->debugger) != BW_HEAT_OFF);
    if (!gtk_widget_get_visible(self->legend))
        return;
    bw_debug_session_get_heat(session, &first, &last);

    g_autofree char *from = bw_debugger_dup_time(self->debugger, first);
    g_autofree char *to = bw_debugger_dup_time(self->debugger, last);
    g_autofree char *span =
        g_strdup_printf(_("of the tree’s work is in a branch, from %s to %s"), from, to);
    bw_label_show(self->heat_span, span);
}

static void
show_notice(BwDebugBar *self)
{
    gboolean is_warning;
    const char *notice = bw_debugger_get_notice(self->debugger, &is_warning);

    bw_label_show(self->notice, notice);
    gtk_widget_set_visible(self->notice_box, *notice != '\0');
    (is_warning ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->notice_box,
                                                                          "caution");
}

static void
update(BwDebugBar *self)
{
    BwDebugSession *session = bw_debugger_get_session(self->debugger);

    gtk_widget_set_visible(GTK_WIDGET(self), session != NULL);
    if (!session)
        return;

    g_autofree char *status = bw_debugger_dup_status(self->debugger);
    g_autofree char *time =
        bw_debugger_dup_time(self->debugger, bw_debug_session_get_cursor(session).frame);
    bw_label_show(self->status, status);
    bw_label_show(self->clock, time);
    show_run_button(self, session);
    show_legend(self, session);
    show_notice(self);
}

static void
on_session_changed(BwDebugBar *self)
{
    static const char *const farewells[] = {
        [BW_DEBUGGEE_NONE] = N_("Stop Debugging"),
        [BW_DEBUGGEE_GAME] = N_("Detach, and Let the Game Run On"),
        [BW_DEBUGGEE_RECORDING] = N_("Close the Recording"),
        [BW_DEBUGGEE_PLAY] = N_("Stop Debugging"),
    };
    const char *name = _(farewells[bw_debugger_get_debuggee(self->debugger)]);

    gtk_widget_set_tooltip_text(GTK_WIDGET(self->close), name);
    bw_widget_set_name(self->close, name);
}

void
bw_debug_bar_bind(BwDebugBar *self, BwDebugger *debugger)
{
    self->debugger = g_object_ref(debugger);
    bw_timeline_bind(self->timeline, debugger);
    g_signal_connect_object(debugger, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(debugger, "session-changed", G_CALLBACK(on_session_changed), self,
                            G_CONNECT_SWAPPED);
    update(self);
}

static void
bw_debug_bar_dispose(GObject *object)
{
    BwDebugBar *self = BW_DEBUG_BAR(object);

    g_clear_object(&self->debugger);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_DEBUG_BAR);
    G_OBJECT_CLASS(bw_debug_bar_parent_class)->dispose(object);
}

static void
bw_debug_bar_class_init(BwDebugBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_debug_bar_dispose;
    g_type_ensure(BW_TYPE_TIMELINE);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/debug/bw-debug-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, BwDebugBar, status);
    gtk_widget_class_bind_template_child(widget_class, BwDebugBar, notice);
    gtk_widget_class_bind_template_child(widget_class, BwDebugBar, notice_box);
    gtk_widget_class_bind_template_child(widget_class, BwDebugBar, clock);
    gtk_widget_class_bind_template_child(widget_class, BwDebugBar, heat_span);
    gtk_widget_class_bind_template_child(widget_class, BwDebugBar, run);
    gtk_widget_class_bind_template_child(widget_class, BwDebugBar, close);
    gtk_widget_class_bind_template_child(widget_class, BwDebugBar, verb);
    gtk_widget_class_bind_template_child(widget_class, BwDebugBar, timeline);
    gtk_widget_class_bind_template_child(widget_class, BwDebugBar, legend);
    gtk_widget_class_bind_template_child(widget_class, BwDebugBar, scale);
}

static void
bw_debug_bar_init(BwDebugBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->scale, draw_scale, NULL, NULL);
}
