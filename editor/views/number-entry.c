#include "views/number-entry.h"

#include "model/literals.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

typedef struct {
    double held; /* What the text stands for. The adjustment differs only after a step. */
    double fallback;
} Number;

static void
on_changed(GtkSpinButton *spin, Number *number)
{
    GtkAdjustment *adjustment = gtk_spin_button_get_adjustment(spin);
    double value = number->fallback;

    bw_parse_number(gtk_editable_get_text(GTK_EDITABLE(spin)), &value);
    number->held = CLAMP(value, gtk_adjustment_get_lower(adjustment), G_MAXFLOAT);
    gtk_adjustment_set_value(adjustment, number->held);
}

static int
on_input(G_GNUC_UNUSED GtkSpinButton *spin, double *value, const Number *number)
{
    *value = number->held;
    return TRUE;
}

static gboolean
on_output(GtkSpinButton *spin, const Number *number)
{
    double value = gtk_spin_button_get_value(spin);
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    if (value != number->held)
        bw_editable_show(spin, g_ascii_formatd(text, sizeof text, "%.12g", value));
    return TRUE;
}

void
bw_spin_button_ignore_scrolling(GtkWidget *spin)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(spin);

    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller),
                                                       GTK_PHASE_NONE);
    }
}

GtkWidget *
bw_number_entry_new(const char *placeholder, gboolean non_negative, gboolean buttons)
{
    GtkAdjustment *range =
        gtk_adjustment_new(0, non_negative ? 0 : -G_MAXFLOAT, G_MAXFLOAT, 1, 10, 0);
    GtkWidget *spin = gtk_spin_button_new(range, 0, 0);
    Number *number = g_new0(Number, 1);

    bw_parse_number(placeholder, &number->fallback);
    g_object_set_data_full(G_OBJECT(spin), "number", number, g_free);
    g_object_set(spin, "width-chars", 2, "max-width-chars", 2, "enable-undo", FALSE, NULL);
    g_object_set(gtk_editable_get_delegate(GTK_EDITABLE(spin)), "placeholder-text", placeholder,
                 NULL);
    gtk_widget_add_css_class(spin, "code");
    g_signal_connect(spin, "changed", G_CALLBACK(on_changed), number);
    g_signal_connect(spin, "input", G_CALLBACK(on_input), number);
    g_signal_connect(spin, "output", G_CALLBACK(on_output), number);
    gtk_editable_set_text(GTK_EDITABLE(spin), "");
    bw_spin_button_ignore_scrolling(spin);
    for (GtkWidget *child = gtk_widget_get_first_child(spin); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (!GTK_IS_BUTTON(child))
            continue;
        bw_widget_set_name(child, gtk_widget_has_css_class(child, "up") ? _("More") : _("Less"));
        gtk_widget_set_visible(child, buttons);
    }
    return spin;
}
