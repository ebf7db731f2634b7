/* Levels to and from other programs: import from Tiled, and export. */
#include "export/export.h"
#include "import/tiled/tiled.h"
#include "views/window-private.h"

#include <glib/gi18n-lib.h>

#define MOST_TOLD 8

static char *
stem_of(const char *path)
{
    char *name = g_path_get_basename(path);
    char *dot =
        g_str_has_suffix(name, ".brick.xml") ? g_strrstr(name, ".brick.xml") : strrchr(name, '.');

    if (dot)
        *dot = '\0';
    return name;
}

/* ---- Import ---- */

static void
tell_diagnostics(BwWindow *self, const char *heading, BwDiagnostics *diagnostics)
{
    const gboolean has_errors = bw_diagnostics_error_count(diagnostics) > 0;
    g_autoptr(GString) body = g_string_new(NULL);
    guint count = 0;

    bw_diagnostics_sort(diagnostics);
    for (guint i = 0; i < bw_diagnostics_count(diagnostics); i++) {
        const BwDiagnostic *diagnostic = bw_diagnostics_get(diagnostics, i);
        g_autofree char *name = g_filename_display_basename(diagnostic->path);

        if ((has_errors && diagnostic->severity != BW_SEVERITY_ERROR) || count++ >= MOST_TOLD)
            continue;
        g_string_append_printf(body, count > 1 ? "\n%s" : "%s", name);
        if (diagnostic->line > 0)
            g_string_append_printf(body, ":%u", diagnostic->line);
        g_string_append_printf(body, ": %s", diagnostic->message);
    }
    if (count > MOST_TOLD)
        g_string_append_printf(
            g_string_append_c(body, '\n'),
            g_dngettext(GETTEXT_PACKAGE, "And %u more", "And %u more", count - MOST_TOLD),
            count - MOST_TOLD);
    bw_window_tell(self, heading, body->str);
}

static void
gather_classes(const BwElement *element, GHashTable *classes)
{
    const char *class = bw_element_get(element, "class") ? bw_element_get(element, "class")
                                                         : bw_element_get(element, "type");

    if (class)
        g_hash_table_add(classes, (gpointer) class);
    for (guint i = 0; i < element->child_count; i++)
        gather_classes(element->children[i], classes);
}

/* The paths of the project's source files that declare a type which the map names. */
static GPtrArray *
find_type_files(BwWindow *self, const BwDocument *map)
{
    g_autoptr(GHashTable) classes = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *paths = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    gather_classes(bw_document_root(map), classes);
    BW_EACH(BwProjectFile, file, bw_project_get_files(self->project)) {
        const BwDocument *document = file->draft ? bw_draft_get_document(file->draft) : NULL;
        const BwElement *root =
            document && !bw_document_is_brick(document) ? bw_document_root(document) : NULL;
        gboolean is_needed = FALSE;

        for (guint i = 0; root && i < root->child_count; i++) {
            const char *name = bw_element_get(root->children[i], "name");

            is_needed |= name && g_str_equal(root->children[i]->name, "type") &&
                         g_hash_table_remove(classes, name);
        }
        if (is_needed)
            g_ptr_array_add(paths, file->path);
    }
    return paths;
}

/* In the project if there is one, and otherwise beside the map. */
static char *
find_free_path(BwWindow *self, const char *map)
{
    const char *project = bw_project_get_folder(self->project);
    g_autofree char *folder = project ? g_strdup(project) : g_path_get_dirname(map);
    g_autofree char *stem = stem_of(map);

    for (guint number = 1;; number++) {
        g_autofree char *name = g_strdup_printf(
            number > 1 ? "%s/%s-%u.brick.xml" : "%s/%s.brick.xml", folder, stem, number);
        g_autofree char *path = bw_real_path(name);

        if (!g_file_test(path, G_FILE_TEST_EXISTS) && !bw_project_find(self->project, path))
            return g_steal_pointer(&path);
    }
}

void
bw_window_import_map(BwWindow *self, const char *chosen)
{
    if (!chosen)
        return;

    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autofree char *real = bw_real_path(chosen);
    g_autofree char *path = find_free_path(self, real);
    g_autoptr(BwDocument) map = bw_document_load(real, diagnostics);
    g_autoptr(GPtrArray) types = map ? find_type_files(self, map) : NULL;
    g_autoptr(BwDocument) brick =
        map ? bw_tiled_convert(map, path,
                               (BwTiledOptions){ .types = (const char *const *)types->pdata },
                               diagnostics)
            : NULL;
    if (!brick) {
        tell_diagnostics(self, _("Could Not Import the Map"), diagnostics);
        return;
    }

    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = bw_document_to_bytes(brick, &error);
    g_autoptr(BwDraft) draft = bw_draft_new(path);
    if (!bytes || !bw_draft_restore(draft, bytes, "", &error)) {
        bw_window_tell(self, _("Could Not Import the Map"), error->message);
        return;
    }
    bw_window_adopt_folder_of(self, path);
    bw_window_show_draft(self, draft);
    if (bw_diagnostics_count(diagnostics) > 0)
        tell_diagnostics(self, _("Parts of the Map Were Left Out"), diagnostics);
}

/* ---- Export ---- */

static gboolean
is_source(const BwUnit *unit, const char *path)
{
    g_autoptr(GPtrArray) assets = bw_list_assets(bw_unit_composition(unit));
    g_autofree char *real = bw_real_path(path);

    BW_EACH(char, asset, assets) {
        g_autofree char *other = bw_real_path(asset);

        if (g_str_equal(real, other))
            return TRUE;
    }
    return FALSE;
}

/* NULL, after saying so, unless the level can be exported. */
static const BwUnit *
require_level(BwWindow *self)
{
    const BwUnit *unit =
        self->level ? bw_stage_get_unit(bw_level_page_get_stage(self->level)) : NULL;

    if (unit && bw_unit_composition(unit) && !bw_unit_has_errors(unit))
        return unit;
    bw_window_toast(self,
                    unit ? _("The level has errors. Fix them first") : _("Open a level first"));
    return NULL;
}

static void
export_level(BwWindow *self, const char *path)
{
    const BwUnit *unit = path ? require_level(self) : NULL;
    const char *heading = _("Could Not Export the Level");

    if (!unit)
        return;
    if (bw_export_format(path) == BW_EXPORT_NONE) {
        bw_window_tell(
            self, heading,
            _("The name must end in .glb or .gltf, or for a floor plan in .svg or .png."));
        return;
    }
    if (is_source(unit, path)) {
        bw_window_tell(self, heading, _("The level shows that file as a mesh or a texture."));
        return;
    }

    BwPlanOptions options = BW_PLAN_OPTIONS_DEFAULT;
    g_object_get(bw_level_page_get_plan(self->level), "ceiling", &options.cut, NULL);

    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = bw_export(unit, bw_export_format(path), options, &error);
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *done = g_strdup_printf(_("Exported %s"), name);
    if (bytes && bw_replace_file(path, bytes, &error))
        bw_window_toast(self, done);
    else
        bw_window_tell(self, heading, error->message);
}

static void
activate(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwWindow *self = BW_WINDOW(widget);
    g_autofree char *folder = bw_window_dup_start_folder(self, self->draft);

    if (g_str_equal(action, "win.import-map")) {
        bw_window_choose_among(self, _("Import Tiled Map"), GTK_FILE_CHOOSER_ACTION_OPEN, folder,
                               NULL, _("Tiled Maps"), (const char *const[]){ "*.tmx", NULL },
                               bw_window_import_map);
    } else if (require_level(self)) {
        g_autofree char *file = bw_draft_dup_name(self->draft);
        g_autofree char *stem = stem_of(file);
        g_autofree char *name = g_strconcat(stem, ".glb", NULL);

        bw_window_choose_among(self, _("Export Level"), GTK_FILE_CHOOSER_ACTION_SAVE, folder, name,
                               _("glTF (.glb, .gltf) or Floor Plan (.svg, .png)"),
                               (const char *const[]){ "*.glb", "*.gltf", "*.svg", "*.png", NULL },
                               export_level);
    }
}

void
bw_window_install_exchange_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "win.import-map", NULL, activate);
    gtk_widget_class_install_action(class, "win.export-level", NULL, activate);
}
