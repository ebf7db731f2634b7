#include "views/bw-welcome.h"

#include "model/settings.h"
#include "views/widgets.h"

#include <glib/gi18n-lib.h>

/* Their files are listed in editor.gresource.xml. */
static const struct {
    const char *folder, *title, *about;
} samples[] = {
    { "stealth", N_("Stealth"),
      N_("A level to play: get past five guards who see, hear and talk.") },
    { "household", N_("Household"),
      N_("A level to watch: people see to their needs, and take your orders.") },
    { "mansion", N_("Mansion"), N_("One location, which missions and a season change in bricks.") },
    { "guard", N_("Guard"), N_("Walks a round, rests, and deals with intruders. Has tests.") },
    { "moba", N_("MOBA"), N_("A whole match in level scripts: waves, towers and a tutorial.") },
    { "embed", N_("Courier"), N_("The small tree of the embedding example.") },
};

struct _BwWelcome {
    AdwBin parent_instance;

    GtkListBox *samples, *recent;
};

G_DEFINE_FINAL_TYPE(BwWelcome, bw_welcome, ADW_TYPE_BIN)

static void
add_row(GtkListBox *list, const char *title, GtkWidget *detail, const char *action,
        GVariant *target)
{
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", words, "action-target", target,
                                  "action-name", action, NULL);

    gtk_box_append(GTK_BOX(words), bw_line_new(title, NULL));
    gtk_box_append(GTK_BOX(words), detail);
    bw_widget_set_name(row, title);
    gtk_list_box_append(list, row);
}

static void
bw_welcome_dispose(GObject *object)
{
    gtk_widget_dispose_template(GTK_WIDGET(object), BW_TYPE_WELCOME);
    G_OBJECT_CLASS(bw_welcome_parent_class)->dispose(object);
}

static void
bw_welcome_class_init(BwWelcomeClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_welcome_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/brickwork/editor/bw-welcome.ui");
    gtk_widget_class_bind_template_child(widget_class, BwWelcome, samples);
    gtk_widget_class_bind_template_child(widget_class, BwWelcome, recent);
}

static void
bw_welcome_init(BwWelcome *self)
{
    g_auto(GStrv) folders = bw_settings_dup_recent();

    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++)
        add_row(self->samples, _(samples[i].title), bw_paragraph_new(_(samples[i].about), "detail"),
                "win.open-sample", g_variant_new_string(samples[i].folder));
    for (guint i = 0; folders[i]; i++) {
        g_autofree char *name = g_filename_display_basename(folders[i]);
        g_autofree char *path = g_filename_display_name(folders[i]);
        GtkWidget *detail = bw_line_new(path, "detail");

        gtk_label_set_ellipsize(GTK_LABEL(detail), PANGO_ELLIPSIZE_START);
        add_row(self->recent, name, detail, "win.open-path", g_variant_new_bytestring(folders[i]));
    }
}
