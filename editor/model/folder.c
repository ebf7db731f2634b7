#include "model/folder.h"

#include "check/unit.h"

#include <glib/gstdio.h>

#define HEAD_BYTES 16384

gboolean
bw_is_source_name(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);

    return name[0] != '.' && g_str_has_suffix(lower, ".xml");
}

static gboolean
is_worth_entering(const char *path)
{
    g_autofree char *meson = g_build_filename(path, "meson-info", NULL);
    g_autofree char *cmake = g_build_filename(path, "CMakeCache.txt", NULL);

    return g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
           !g_file_test(meson, G_FILE_TEST_EXISTS) && !g_file_test(cmake, G_FILE_TEST_EXISTS);
}

static int
compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

BwListing *
bw_listing_new(const char *folder, guint max_names, guint max_folders)
{
    BwListing *listing = g_new0(BwListing, 1);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint names = 0;

    listing->sources = g_ptr_array_new_with_free_func(g_free);
    listing->folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(listing->folders, g_strdup(folder));
    for (guint i = 0; i < listing->folders->len && names <= max_names; i++) {
        g_autoptr(GDir) dir = g_dir_open(listing->folders->pdata[i], 0, NULL);

        for (const char *name; dir && (name = g_dir_read_name(dir)) && ++names <= max_names;) {
            g_autofree char *path = g_build_filename(listing->folders->pdata[i], name, NULL);

            if (bw_is_source_name(name) && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
                if (g_hash_table_add(seen, bw_real_path(path)))
                    g_ptr_array_add(listing->sources, bw_real_path(path));
            } else if (name[0] != '.' && is_worth_entering(path)) {
                if (listing->folders->len < max_folders)
                    g_ptr_array_add(listing->folders, g_steal_pointer(&path));
                else
                    listing->partial = TRUE;
            }
        }
    }
    listing->partial |= names > max_names;
    g_ptr_array_sort(listing->sources, compare_paths);
    return listing;
}

void
bw_listing_free(BwListing *listing)
{
    g_ptr_array_unref(listing->sources);
    g_ptr_array_unref(listing->folders);
    g_free(listing);
}

char *
bw_drop_zero_bytes(char *text, gsize size)
{
    gsize kept = 0;

    for (gsize i = 0; i < size; i++) {
        if (text[i])
            text[kept++] = text[i];
    }
    text[kept] = '\0';
    return text;
}

BwFileKind
bw_guess_file_kind(const char *path)
{
    FILE *file = g_fopen(path, "rb");
    char head[HEAD_BYTES];

    if (!file)
        return BW_FILE_OTHER;

    gsize size = fread(head, 1, sizeof head - 1, file);
    fclose(file);
    bw_drop_zero_bytes(head, size);
    if (strstr(head, "<brickwork") || g_regex_match_simple("<brick[\\s/>]", head, G_REGEX_RAW, 0))
        return BW_FILE_BRICKWORK;
    return strstr(head, "<BehaviorTree") || strstr(head, "BTCPP_format") ? BW_FILE_FOREIGN
                                                                         : BW_FILE_OTHER;
}

char *
bw_file_stamp(const char *path)
{
    GStatBuf status;

    if (g_stat(path, &status) != 0)
        return g_strdup("");
    return g_strdup_printf("%ju %jd %jd.%ld", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                           (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}
