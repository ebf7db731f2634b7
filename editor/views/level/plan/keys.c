#include "views/level/plan/private.h"

static gboolean
tell_guest(BwPlan *self, guint keyval, gboolean pressed, GdkModifierType state)
{
    return self->guest && self->guest->key &&
           self->guest->key(keyval, pressed, state, self->guest_data);
}

static gboolean
on_pressed(BwPlan *self, guint keyval, G_GNUC_UNUSED guint keycode, GdkModifierType state)
{
    return tell_guest(self, keyval, TRUE, state);
}

static void
on_released(BwPlan *self, guint keyval, G_GNUC_UNUSED guint keycode, GdkModifierType state)
{
    tell_guest(self, keyval, FALSE, state);
}

static void
on_focus_left(BwPlan *self)
{
    tell_guest(self, GDK_KEY_VoidSymbol, FALSE, 0);
}

void
bw_plan_watch_keys(BwPlan *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_released), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_left), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
}
