#include "model/new-files.h"

#include "document/edit.h"
#include "model/folder.h"
#include "starter/starter.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define TEST_SUFFIX ".test.xml"
#define BRICK_SUFFIX ".brick.xml"

/* "night_watch.xml" gives "NightWatch". */
static char *
tree_name_for(const char *file)
{
    GString *name = g_string_new(NULL);
    gboolean starts_word = TRUE;

    for (const char *at = file; *at && *at != '.'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        gboolean fits = name->len ? g_unichar_isalnum(letter) : g_unichar_isalpha(letter);

        if (fits)
            g_string_append_unichar(name, starts_word ? g_unichar_toupper(letter) : letter);
        starts_word = !fits;
    }
    return g_string_free(name->len ? name : g_string_append(name, "Main"), FALSE);
}

static char *
first_text(const char *folder, const char *file)
{
    GString *text = g_string_new("<brickwork format=\"1\">\n");
    int stem = g_str_has_suffix(file, TEST_SUFFIX) ? (int)(strlen(file) - strlen(TEST_SUFFIX)) : 0;
    g_autofree char *subject = g_strdup_printf("%.*s.xml", stem, file);
    g_autofree char *subject_path = g_build_filename(folder, subject, NULL);
    g_autofree char *tree = tree_name_for(file);

    if (stem > 0 && g_file_test(subject_path, G_FILE_TEST_IS_REGULAR))
        bw_xml_append_attribute(g_string_append(text, "  <import"), "href", subject);
    else
        bw_xml_append_attribute(g_string_append(text, "  <tree"), "name", tree);
    return g_string_free(g_string_append(text, "/>\n</brickwork>\n"), FALSE);
}

static gboolean
check_name(const char *name, GError **error)
{
    if (!*name || name[0] == '.' || name[0] == '/' || strstr(name, "/.") ||
        g_str_has_suffix(name, "/")) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                            _("Give a name such as “wolf”, with no dot or slash at its start."));
        return FALSE;
    }
    return TRUE;
}

char *
bw_brick_create(const char *folder, const char *name, BwLayer layer, const char *const *uses,
                GError **error)
{
    if (!check_name(name, error))
        return NULL;

    g_autofree char *path = g_strconcat(folder, "/", name,
                                        g_str_has_suffix(name, BRICK_SUFFIX) ? ""
                                        : g_str_has_suffix(name, ".brick")   ? ".xml"
                                                                             : BRICK_SUFFIX,
                                        NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *file = g_path_get_basename(path);
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, "<brick format=\"1\" layer=\"%s\">\n", bw_layer_names[layer]);
    for (; uses && *uses; uses++) {
        g_autofree char *href = bw_relative_path(path, *uses);

        bw_xml_append_attribute(g_string_append(text, "  <uses"), "href", href);
        g_string_append(text, "/>\n");
    }
    g_string_append(text, "</brick>\n");
    return bw_create_files(parent, &(BwNewFile){ file, text->str }, 1, error)
               ? g_steal_pointer(&path)
               : NULL;
}

char *
bw_source_create(const char *folder, const char *name, GError **error)
{
    if (g_str_has_suffix(name, BRICK_SUFFIX) || g_str_has_suffix(name, ".brick"))
        return bw_brick_create(folder, name, BW_LAYER_MISSION, NULL, error);
    if (!check_name(name, error))
        return NULL;

    g_autofree char *path =
        g_strconcat(folder, "/", name, bw_is_source_name(name) ? "" : ".xml", NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *text = first_text(parent, file);
    return bw_create_files(parent, &(BwNewFile){ file, text }, 1, error) ? g_steal_pointer(&path)
                                                                         : NULL;
}

char *
bw_level_create(const char *folder, const char *name, GError **error)
{
    g_autofree char *location = bw_brick_create(folder, name, BW_LAYER_LOCATION, NULL, error);

    if (!location)
        return NULL;

    g_autofree char *parent = g_path_get_dirname(location);
    g_autofree char *file = g_path_get_basename(location);
    g_autofree char *stem =
        g_strdup_printf("%.*s-mission", (int)(strlen(file) - strlen(BRICK_SUFFIX)), file);
    char *mission = bw_brick_create(parent, stem, BW_LAYER_MISSION,
                                    (const char *const[]){ location, NULL }, error);
    if (!mission)
        g_unlink(location);
    return mission;
}

/* `source` ends with a slash, as do the names of the folders in it. */
static gboolean
copy_missing(const char *source, const char *folder, GError **error)
{
    g_auto(GStrv) files = g_resources_enumerate_children(source, 0, error);

    if (!files || !bw_create_files(folder, NULL, 0, error))
        return FALSE;
    for (guint i = 0; files[i]; i++) {
        g_autofree char *resource = g_strconcat(source, files[i], NULL);
        g_autofree char *path = g_build_filename(folder, files[i], NULL);
        g_autoptr(GBytes) bytes = g_resources_lookup_data(resource, 0, NULL);

        if (bytes ? !g_file_test(path, G_FILE_TEST_EXISTS) && !bw_replace_file(path, bytes, error)
                  : !copy_missing(resource, path, error))
            return FALSE;
    }
    return TRUE;
}

char *
bw_sample_copy(const char *name, GError **error)
{
    const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
    g_autofree char *folder =
        g_build_filename(documents ? documents : g_get_home_dir(), "Brickwork Samples", name, NULL);
    g_autofree char *source = g_strconcat("/brickwork/samples/", name, "/", NULL);

    return copy_missing(source, folder, error) ? g_steal_pointer(&folder) : NULL;
}
