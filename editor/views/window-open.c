/* Opening and making files and projects. */
#include "import/tiled/tiled.h"
#include "model/new-files.h"
#include "model/settings.h"
#include "starter/starter.h"
#include "views/window-private.h"

#include <glib/gi18n-lib.h>

static void
adopt_folder(BwWindow *self, const char *folder)
{
    bw_project_set_folder(self->project, folder);
    bw_settings_add_recent(bw_project_get_folder(self->project));
}

void
bw_window_adopt_folder_of(BwWindow *self, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);

    if (!bw_project_get_folder(self->project))
        adopt_folder(self, folder);
}

char *
bw_window_dup_start_folder(BwWindow *self, BwDraft *draft)
{
    const char *folder = bw_project_get_folder(self->project);

    if (draft && bw_draft_get_source(draft))
        return g_path_get_dirname(bw_draft_get_source(draft));
    return folder ? g_strdup(folder) : g_get_current_dir();
}

static gboolean
is_untouched(BwDraft *draft)
{
    return draft && !bw_draft_get_source(draft) && !bw_draft_can_undo(draft) &&
           !bw_draft_can_redo(draft);
}

static void
show_in_place_of_untouched(BwWindow *self, BwDraft *draft)
{
    BwDraft *before = self->draft;

    bw_window_show_draft(self, draft);
    if (is_untouched(before))
        bw_window_remove_tab(self, before);
}

static void
open_file(BwWindow *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    BwDraft *draft = bw_project_open(self->project, path, &error);

    if (draft) {
        bw_window_adopt_folder_of(self, bw_draft_get_source(draft));
        show_in_place_of_untouched(self, draft);
        return;
    }

    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *heading = g_strdup_printf(_("Could Not Open “%s”"), name);
    gtk_window_present(GTK_WINDOW(self));
    bw_window_tell(self, heading, error->message);
}

/* Of the bricks nearest the top of the folder, the first of those that have the most in them. */
static BwDraft *
pick_level(BwProject *project)
{
    BwDraft *found = NULL;
    guint nearest = G_MAXUINT, most = 0;

    BW_EACH(BwProjectFile, file, bw_project_get_files(project)) {
        const BwComposition *scene =
            file->draft ? bw_unit_composition(bw_draft_get_unit(file->draft)) : NULL;
        guint depth = 0;

        for (const char *at = file->path; *at; at++)
            depth += *at == '/';
        if (scene && (depth < nearest || (depth == nearest && scene->bricks->len > most))) {
            found = file->draft;
            nearest = depth;
            most = scene->bricks->len;
        }
    }
    return found;
}

/* A level, or else the first file that names its main tree, or else the first that has a tree. */
static BwDraft *
pick_first_file(BwProject *project)
{
    BwDraft *found = pick_level(project);

    if (found)
        return found;
    BW_EACH(BwProjectFile, file, bw_project_get_files(project)) {
        if (!file->draft || !bw_draft_get_tree(file->draft))
            continue;
        if (bw_element_get(bw_draft_get_tree(file->draft)->parent, "main"))
            return file->draft;
        found = found ? found : file->draft;
    }
    return found;
}

static void
open_folder(BwWindow *from, const char *path)
{
    GtkApplication *application = gtk_window_get_application(GTK_WINDOW(from));
    g_autofree char *real = bw_real_path(path);

    for (GList *at = gtk_application_get_windows(application); at; at = at->next) {
        if (BW_IS_WINDOW(at->data) &&
            g_strcmp0(bw_project_get_folder(BW_WINDOW(at->data)->project), real) == 0) {
            gtk_window_present(at->data);
            return;
        }
    }

    BwWindow *self = bw_project_get_folder(from->project) ? bw_window_new(application) : from;
    adopt_folder(self, real);
    bw_project_refresh(self->project);

    BwDraft *first = pick_first_file(self->project);
    if (first)
        show_in_place_of_untouched(self, first);
    gtk_stack_set_visible_child(self->left_pages, GTK_WIDGET(self->browser));
    gtk_window_present(GTK_WINDOW(self));
}

/* Also a BwPathFunc. */
void
bw_window_open(BwWindow *self, const char *path)
{
    if (path && g_file_test(path, G_FILE_TEST_IS_DIR))
        open_folder(self, path);
    else if (path && bw_is_tiled_path(path))
        bw_window_import_map(self, path);
    else if (path && g_str_has_suffix(path, ".bwr"))
        bw_window_open_recording(self, path);
    else if (path)
        open_file(self, path);
}

void
bw_window_start_file(BwWindow *self, const char *path)
{
    g_autofree char *real = bw_real_path(path);
    BwDraft *known = bw_project_find(self->project, real);
    g_autoptr(BwDraft) draft = known ? g_object_ref(known) : bw_draft_new(real);

    bw_window_adopt_folder_of(self, real);
    bw_window_show_draft(self, draft);
}

static void
make_project(BwWindow *self, const char *folder)
{
    g_autoptr(GError) error = NULL;

    if (folder && bw_starter_create(folder, &error))
        open_folder(self, folder);
    else if (folder)
        bw_window_tell(self, _("Could Not Make the Project"), error->message);
}

static void
open_sample(BwWindow *self, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = bw_sample_copy(name, &error);

    if (folder)
        open_folder(self, folder);
    else
        bw_window_tell(self, _("Could Not Copy the Sample"), error->message);
}

static gboolean
add_file(BwWindow *self, const char *name, GError **error)
{
    g_autofree char *path = bw_source_create(bw_project_get_folder(self->project), name, error);

    if (path)
        open_file(self, path);
    return path != NULL;
}

static gboolean
add_level_in(BwWindow *self, const char *folder, const char *name, GError **error)
{
    g_autofree char *path = bw_level_create(folder, name, error);

    if (!path)
        return FALSE;
    open_file(self, path);
    /* Walls come first. */
    if (self->level) {
        BwStage *stage = bw_level_page_get_stage(self->level);

        bw_stage_set_active(stage, bw_stage_get_scene(stage)->bricks->pdata[0]);
    }
    return TRUE;
}

static gboolean
add_level(BwWindow *self, const char *name, GError **error)
{
    return add_level_in(self, bw_project_get_folder(self->project), name, error);
}

static void
make_level_project(BwWindow *self, const char *folder)
{
    g_autofree char *name = folder ? g_path_get_basename(folder) : NULL;
    g_autoptr(GError) error = NULL;

    if (folder && !add_level_in(self, folder, name, &error))
        bw_window_tell(self, _("Could Not Make the Level"), error->message);
}

static void
activate(GtkWidget *widget, const char *action, GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);
    g_autofree char *folder = bw_window_dup_start_folder(self, self->draft);

    if (g_str_equal(action, "win.open-path")) {
        g_autofree char *path = g_variant_dup_bytestring(parameter, NULL);

        bw_window_open(self, path);
    } else if (g_str_equal(action, "win.open-sample")) {
        open_sample(self, g_variant_get_string(parameter, NULL));
    } else if (g_str_equal(action, "win.open")) {
        bw_window_choose(self, _("Open"), GTK_FILE_CHOOSER_ACTION_OPEN, folder, NULL,
                         bw_window_open);
    } else if (g_str_equal(action, "win.open-project")) {
        bw_window_choose(self, _("Open Project"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, folder,
                         NULL, bw_window_open);
    } else if (g_str_equal(action, "win.new-project")) {
        bw_window_choose(self, _("New Project"), GTK_FILE_CHOOSER_ACTION_SAVE, folder,
                         _("My Project"), make_project);
    } else if (g_str_equal(action, "win.new-level") && bw_project_get_folder(self->project)) {
        bw_window_ask_name(
            self, _("New Level"),
            _("It gets two bricks: a location for the walls, and a mission for who is there."),
            _("C_reate"), "", add_level);
    } else if (g_str_equal(action, "win.new-level")) {
        bw_window_choose(self, _("New Level"), GTK_FILE_CHOOSER_ACTION_SAVE, folder, _("castle"),
                         make_level_project);
    } else if (g_str_equal(action, "win.add-file") && bw_project_get_folder(self->project)) {
        bw_window_ask_name(self, _("New File"),
                           _("It goes in the project’s folder, or in one below it: “enemies/wolf”. "
                             "A name that ends with “.brick” makes a brick."),
                           _("C_reate"), "", add_file);
    } else {
        g_autoptr(BwDraft) draft = bw_draft_new(NULL);

        bw_window_show_draft(self, draft);
    }
}

void
bw_window_install_open_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "win.new-file", NULL, activate);
    gtk_widget_class_install_action(class, "win.add-file", NULL, activate);
    gtk_widget_class_install_action(class, "win.new-project", NULL, activate);
    gtk_widget_class_install_action(class, "win.new-level", NULL, activate);
    gtk_widget_class_install_action(class, "win.open", NULL, activate);
    gtk_widget_class_install_action(class, "win.open-project", NULL, activate);
    gtk_widget_class_install_action(class, "win.open-path", "ay", activate);
    gtk_widget_class_install_action(class, "win.open-sample", "s", activate);
}
