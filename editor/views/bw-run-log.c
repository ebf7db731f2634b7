#include "views/bw-run-log.h"

#include <glib/gi18n-lib.h>

#define MAX_LINES 1000
/* A Log inside a Repeat can speak many thousand times in one tick. */
#define MAX_LINES_A_TICK 100

struct _BwRunLog {
    AdwBin parent_instance;

    guint lines_in_tick;

    GtkTextView *view;
};

G_DEFINE_FINAL_TYPE(BwRunLog, bw_run_log, ADW_TYPE_BIN)

static void
append(BwRunLog *self, double seconds, const char *text, const char *tag)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *time = g_strdup_printf(
        "%s%6.1f s  ", gtk_text_buffer_get_char_count(buffer) > 0 ? "\n" : "", seconds);
    GtkTextIter end;

    gtk_text_buffer_get_end_iter(buffer, &end);
    gtk_text_buffer_insert_with_tags_by_name(buffer, &end, time, -1, "quiet", NULL);
    gtk_text_buffer_insert_with_tags_by_name(buffer, &end, valid, -1, tag, NULL);
}

void
bw_run_log_add(BwRunLog *self, double seconds, const char *text, gboolean is_fault)
{
    if (is_fault)
        append(self, seconds, text, "fault");
    else if (++self->lines_in_tick <= MAX_LINES_A_TICK)
        append(self, seconds, text, NULL);
    else if (self->lines_in_tick == MAX_LINES_A_TICK + 1)
        append(self, seconds, _("Further lines of this tick are left out"), "quiet");
}

static void
on_message(BwRunLog *self, const char *text, gboolean is_fault, BwTrial *trial)
{
    bw_run_log_add(self, bw_trial_get_ticks(trial) * (BW_TRIAL_TICK_MS / 1000.0), text, is_fault);
}

void
bw_run_log_end_tick(BwRunLog *self)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    int excess = gtk_text_buffer_get_line_count(buffer) - MAX_LINES;
    double page = gtk_adjustment_get_page_size(scroll);

    self->lines_in_tick = 0;
    if (excess > 0) {
        GtkTextIter start;
        GtkTextIter end;

        gtk_text_buffer_get_start_iter(buffer, &start);
        gtk_text_buffer_get_iter_at_line(buffer, &end, excess);
        gtk_text_buffer_delete(buffer, &start, &end);
    }
    /* Follows the end, unless the user has scrolled back to read. */
    if (gtk_adjustment_get_value(scroll) + 1.5 * page >= gtk_adjustment_get_upper(scroll))
        gtk_text_view_scroll_mark_onscreen(self->view, gtk_text_buffer_get_mark(buffer, "end"));
}

void
bw_run_log_set_name(BwRunLog *self, const char *name)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
}

void
bw_run_log_clear(BwRunLog *self)
{
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->view), "", 0);
}

static void
prepare_buffer(BwRunLog *self)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
    GtkTextIter end;

    gtk_text_buffer_set_enable_undo(buffer, FALSE);
    gtk_text_buffer_get_end_iter(buffer, &end);
    gtk_text_buffer_create_mark(buffer, "end", &end, FALSE);
    gtk_text_buffer_create_tag(buffer, "quiet", "foreground", "#80858e", NULL);
    /* A tint under the theme's own text color reads well in light and dark. */
    gtk_text_buffer_create_tag(buffer, "fault", "background", "rgba(237, 51, 59, 0.25)", "weight",
                               PANGO_WEIGHT_BOLD, NULL);
}

void
bw_run_log_bind(BwRunLog *self, BwTrial *trial)
{
    g_signal_connect_object(trial, "message", G_CALLBACK(on_message), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(trial, "ticked", G_CALLBACK(bw_run_log_end_tick), self,
                            G_CONNECT_SWAPPED);
}

static void
bw_run_log_dispose(GObject *object)
{
    BwRunLog *self = BW_RUN_LOG(object);

    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_RUN_LOG);
    G_OBJECT_CLASS(bw_run_log_parent_class)->dispose(object);
}

static void
bw_run_log_class_init(BwRunLogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_run_log_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/brickwork/editor/bw-run-log.ui");
    gtk_widget_class_bind_template_child(widget_class, BwRunLog, view);
}

static void
bw_run_log_init(BwRunLog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    prepare_buffer(self);
}
