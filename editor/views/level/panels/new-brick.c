/* The form that creates a brick. */
#include "views/level/panels/panel.h"

typedef struct {
    BwStage *stage;
    GtkWidget *popover, *name, *layers[BW_LAYER_MISSION + 1], *dynamic, *create;
    GtkLabel *problem;
} Form;

static void
on_refused(Form *form, const char *reason)
{
    bw_label_show(form->problem, reason);
}

static void
on_create(Form *form)
{
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(form->name))));
    BwLayer layer = BW_LAYER_LIBRARY;

    if (!*name)
        return;
    while (layer < BW_LAYER_MISSION &&
           !gtk_check_button_get_active(GTK_CHECK_BUTTON(form->layers[layer])))
        layer++;

    const gulong listener =
        g_signal_connect_swapped(form->stage, "refused", G_CALLBACK(on_refused), form);
    if (bw_stage_create_brick(form->stage, name, layer,
                              gtk_check_button_get_active(GTK_CHECK_BUTTON(form->dynamic))))
        gtk_popover_popdown(GTK_POPOVER(form->popover));
    g_signal_handler_disconnect(form->stage, listener);
}

static void
on_name_changed(Form *form)
{
    gtk_widget_set_sensitive(form->create, *gtk_editable_get_text(GTK_EDITABLE(form->name)));
    bw_label_show(form->problem, NULL);
}

static GtkWidget *
check_new(const char *name, const char *meaning)
{
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", words, NULL);

    gtk_widget_set_margin_start(words, 6);
    bw_pack(words, bw_line_new(name, NULL));
    gtk_label_set_max_width_chars(bw_pack(words, bw_paragraph_new(meaning, "detail")), 40);
    bw_widget_set_name(check, name);
    bw_widget_describe(check, meaning);
    return check;
}

static void
build(Form *form, GtkMenuButton *button)
{
    static const char *const meanings[] = {
        N_("Templates and types for other bricks."),
        N_("The place itself. A level has one."),
        N_("Life that several missions share."),
        N_("What one mission adds and changes."),
    };
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);

    form->popover = g_object_new(GTK_TYPE_POPOVER, "has-arrow", FALSE, "child", box, NULL);
    bw_pack(box, bw_line_new(_("New Brick"), "heading"));
    form->name = bw_pack(box, bw_entry_new(_("Name"), NULL));
    for (BwLayer layer = 0; layer <= BW_LAYER_MISSION; layer++) {
        form->layers[layer] = bw_pack(box, check_new(bw_layer_names[layer], _(meanings[layer])));
        if (layer > 0)
            gtk_check_button_set_group(GTK_CHECK_BUTTON(form->layers[layer]),
                                       GTK_CHECK_BUTTON(form->layers[0]));
    }
    bw_pack(box, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    form->dynamic = bw_pack(
        box,
        check_new(
            _("Dynamic"),
            _("It uses the active brick, and has a switch. Otherwise the active brick uses it.")));
    form->problem = bw_pack(box, bw_paragraph_new(NULL, "problem"));
    gtk_label_set_max_width_chars(form->problem, 40);
    form->create = bw_pack(box, gtk_button_new_with_label(_("Create")));
    gtk_widget_add_css_class(form->create, "suggested-action");
    bw_widget_set_name(form->name, _("Brick Name"));
    g_signal_connect_swapped(form->name, "changed", G_CALLBACK(on_name_changed), form);
    g_signal_connect_swapped(form->name, "activate", G_CALLBACK(on_create), form);
    g_signal_connect_swapped(form->create, "clicked", G_CALLBACK(on_create), form);
    bw_menu_button_adopt(button, form->popover);
}

static void
on_opening(GtkMenuButton *button, gpointer data)
{
    Form *form = data;
    const BwBrick *active = bw_stage_get_active(form->stage);
    const BwLayer layer = active ? active->layer : BW_LAYER_MISSION;

    if (!form->popover)
        build(form, button);
    /* A location cannot use a second one, so what comes after it is a mission on top. */
    gtk_check_button_set_active(
        GTK_CHECK_BUTTON(form->layers[layer == BW_LAYER_LOCATION ? BW_LAYER_MISSION : layer]),
        TRUE);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(form->dynamic), layer == BW_LAYER_LOCATION);
    gtk_editable_set_text(GTK_EDITABLE(form->name), "");
    on_name_changed(form);
}

GtkWidget *
bw_new_brick_button_new(BwStage *stage)
{
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", gtk_label_new(_("New…")), NULL);
    Form *form = g_new0(Form, 1);

    form->stage = stage;
    g_object_set_data_full(G_OBJECT(button), "form", form, g_free);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), on_opening, form, NULL);
    bw_widget_set_name(button, _("New Brick"));
    return button;
}
