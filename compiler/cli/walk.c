/* Finds the XML files in the folders that a command is given. */
#include "cli.h"

#include <glib/gstdio.h>

typedef struct {
    GHashTable *visited; /* Files and folders by device and inode, since links may form a loop. */
    BwCliVisit visit;
    gpointer user;
} Walk;

static gboolean
is_first_visit(const Walk *walk, const char *path)
{
    GStatBuf status;

    return g_stat(path, &status) != 0 ||
           g_hash_table_add(walk->visited, g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev,
                                                           (uintmax_t)status.st_ino));
}

static int
compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void
walk_folder(const Walk *walk, const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, &error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    if (!dir) {
        walk->visit(folder, FALSE, error, walk->user);
        return;
    }
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (name[0] != '.')
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    g_ptr_array_sort(paths, compare_paths);
    BW_EACH(char, path, paths) {
        g_autofree char *lower = g_ascii_strdown(path, -1);
        const gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        const gboolean is_source =
            g_str_has_suffix(lower, ".xml") && g_file_test(path, G_FILE_TEST_IS_REGULAR);

        if (is_folder && is_first_visit(walk, path))
            walk_folder(walk, path);
        else if (is_source && is_first_visit(walk, path))
            walk->visit(path, FALSE, NULL, walk->user);
    }
}

void
bw_cli_walk(char **paths, BwCliVisit visit, gpointer user)
{
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Walk walk = { visited, visit, user };

    for (; *paths; paths++) {
        if (!is_first_visit(&walk, *paths))
            continue;
        if (g_file_test(*paths, G_FILE_TEST_IS_DIR))
            walk_folder(&walk, *paths);
        else
            visit(*paths, TRUE, NULL, user);
    }
}
