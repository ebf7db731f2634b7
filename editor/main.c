/* brickwork-editor [FILE|FOLDER|RECORDING…] */
#include "language/language.h"
#include "model/settings.h"
#include "views/bw-window.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <signal.h>

/* Keys that a text entry also needs, such as Delete, are bound to the canvas instead. */
static const struct {
    const char *action;
    const char *keys[4];
} shortcuts[] = {
    { "app.new-window", { "<Control><Shift>n" } },
    { "win.new-file", { "<Control>n" } },
    { "win.new-level", { "<Control><Shift>l" } },
    { "app.quit", { "<Control>q" } },
    { "window.close", { "<Control><Shift>w" } },
    { "win.close-tab", { "<Control>w" } },
    { "win.next-tab", { "<Control>Page_Down" } },
    { "win.previous-tab", { "<Control>Page_Up" } },
    { "win.open-project", { "<Control><Shift>o" } },
    { "win.save-all", { "<Control><Alt>s" } },
    { "win.find-file", { "<Control>p" } },
    { "win.show-problems", { "F8" } },
    { "win.open", { "<Control>o" } },
    { "win.save", { "<Control>s" } },
    { "win.save-as", { "<Control><Shift>s" } },
    { "win.undo", { "<Control>z" } },
    { "win.redo", { "<Control><Shift>z", "<Control>y" } },
    { "win.declare::tree", { "<Control>t" } },
    { "win.find-node", { "<Control>f" } },
    { "win.rename", { "F2" } },
    { "win.find-uses", { "<Shift>F12" } },
    { "win.extract-tree", { "<Control><Alt>m" } },
    { "win.inline-tree", { "<Control><Alt>n" } },
    { "win.run-tests", { "<Control><Shift>r" } },
    { "win.run-test", { "<Shift>F9" } },
    { "win.new-test", { "<Control><Shift>t" } },
    { "win.zoom-in", { "<Control>plus", "<Control>equal", "<Control>KP_Add" } },
    { "win.zoom-out", { "<Control>minus", "<Control>KP_Subtract" } },
    { "win.zoom-reset", { "<Control>0" } },
    { "win.zoom-fit", { "<Control>9" } },
    { "win.run", { "F5", "<Control>r" } },
    { "win.pause", { "F6" } },
    { "win.step", { "F7" } },
    { "win.stop", { "<Shift>F5" } },
    { "win.attach", { "<Control><Shift>d" } },
    { "win.pick-agent", { "<Control>j" } },
    { "debug.previous-frame", { "<Shift>F7" } },
    { "debug.step", { "F11" } },
    { "debug.step-back", { "<Shift>F11" } },
    { "debug.continue-back", { "<Shift>F6" } },
    { "debug.previous-turn", { "<Control>bracketleft" } },
    { "debug.next-turn", { "<Control>bracketright" } },
    { "debug.heat", { "<Control>h" } },
};

static gboolean starts_empty;

static void
on_activate(GtkApplication *application)
{
    BwWindow *window = bw_window_new(application);

    if (starts_empty)
        gtk_widget_activate_action(GTK_WIDGET(window), "win.new-file", NULL);
    gtk_window_present(GTK_WINDOW(window));
    bw_window_offer_recovery(window);
}

/* As in a text editor, a name that no file has yet starts one. */
static void
on_open(GtkApplication *application, GFile **files, int count)
{
    BwWindow *window = bw_window_new(application);

    for (int i = 0; i < count; i++) {
        const char *path = g_file_peek_path(files[i]);
        g_autofree char *uri = g_file_get_uri(files[i]);

        if (path && !g_file_test(path, G_FILE_TEST_EXISTS) && !g_str_has_suffix(path, ".bwr"))
            bw_window_start_file(window, path);
        else
            bw_window_open(window, path ? path : uri);
    }
    gtk_window_present(GTK_WINDOW(window));
    bw_window_offer_recovery(window);
}

static void
activate_new_window(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter,
                    gpointer application)
{
    gtk_window_present(GTK_WINDOW(bw_window_new(application)));
}

static void
show_theme(gpointer action, const char *theme)
{
    AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;

    if (g_str_equal(theme, "light"))
        scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
    else if (g_str_equal(theme, "dark"))
        scheme = ADW_COLOR_SCHEME_FORCE_DARK;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
    g_simple_action_set_state(action, g_variant_new_string(theme));
}

static void
set_theme(GSimpleAction *action, GVariant *theme, G_GNUC_UNUSED gpointer application)
{
    show_theme(action, g_variant_get_string(theme, NULL));
    bw_settings_set_theme(g_variant_get_string(theme, NULL));
}

/* Each window has its say about unsaved work. */
static void
activate_quit(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter,
              gpointer application)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));

    for (GList *at = windows; at; at = at->next)
        gtk_window_close(at->data);
}

static void
activate_about(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter,
               gpointer application)
{
    adw_show_about_window(gtk_application_get_active_window(application), "application-name",
                          "Brickwork", "application-icon", "brickwork", "version", BW_VERSION,
                          "comments", _("Draw behavior trees, and watch them run."), "license-type",
                          GTK_LICENSE_MIT_X11, NULL);
}

static void
on_startup(GtkApplication *application)
{
    static const GActionEntry actions[] = {
        { .name = "new-window", .activate = activate_new_window },
        { .name = "theme", .parameter_type = "s", .state = "'system'", .change_state = set_theme },
        { .name = "quit", .activate = activate_quit },
        { .name = "about", .activate = activate_about },
    };

    /* GTK has just set the user's locale. Numbers are shown as files spell them. */
    setlocale(LC_NUMERIC, "C");
    gtk_window_set_default_icon_name("brickwork");
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    g_autofree char *theme = bw_settings_dup_theme();
    show_theme(g_action_map_lookup_action(G_ACTION_MAP(application), "theme"), theme);
    for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        gtk_application_set_accels_for_action(application, shortcuts[i].action, shortcuts[i].keys);
}

static int
on_local_options(G_GNUC_UNUSED GApplication *application, GVariantDict *options)
{
    starts_empty = g_variant_dict_contains(options, "new");
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("brickwork-editor %s\n", BW_VERSION);
    return EXIT_SUCCESS;
}

int
main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    bw_language_set_up();
    g_set_application_name("Brickwork");
    /* The GL renderer snaps each glyph and border of a zoomed canvas to its own pixel, which makes
       small text hard to read. */
    g_setenv("GSK_RENDERER", "cairo", FALSE);
    /* Past a limit on the size of files, a write must fail rather than end the editor. */
    (void)signal(SIGXFSZ, SIG_IGN);

    g_autoptr(GApplication) application = g_object_new(
        ADW_TYPE_APPLICATION, "flags", G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
    g_application_set_resource_base_path(application, "/brickwork/editor");
    g_application_set_option_context_parameter_string(application, _("[FILE|FOLDER|RECORDING…]"));
    g_application_set_option_context_summary(application,
                                             _("Draw behavior trees, and watch them run."));
    g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Show the version"), NULL);
    g_application_add_main_option(application, "new", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Start with an empty file instead of the welcome page"), NULL);
    g_signal_connect(application, "handle-local-options", G_CALLBACK(on_local_options), NULL);
    g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
    g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
    return g_application_run(application, argc, argv);
}
