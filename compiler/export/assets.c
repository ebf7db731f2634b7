#include "export/assets.h"

#include "document/document.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define MOST_SIDE 16384
#define MOST_SIDE_SHOWN 1024

/* ---- Images ---- */

static void
clear_image(gpointer data)
{
    BwImage *image = data;

    g_bytes_unref(image->encoded);
    g_object_unref(image->pixels);
}

BwImage *
bw_image_ref(BwImage *image)
{
    return g_atomic_rc_box_acquire(image);
}

void
bw_image_unref(BwImage *image)
{
    g_atomic_rc_box_release_full(image, clear_image);
}

static void
survey(BwImage *image)
{
    const int width = gdk_pixbuf_get_width(image->pixels);
    const int height = gdk_pixbuf_get_height(image->pixels);
    const gsize stride = (gsize)gdk_pixbuf_get_rowstride(image->pixels);
    const guint8 *pixels = gdk_pixbuf_read_pixels(image->pixels);
    const float full = 255.0f * (float)(width * height);
    guint sums[3] = { 0 };

    for (int y = 0; y < height; y++) {
        const guint8 *pixel = pixels + (gsize)y * stride;

        for (int x = 0; x < width; x++, pixel += 4) {
            for (int i = 0; i < 3; i++)
                sums[i] += pixel[i];
            image->has_holes |= pixel[3] < 128;
        }
    }
    image->average =
        (BwColor){ (float)sums[0] / full, (float)sums[1] / full, (float)sums[2] / full };
}

/* Without `encoded`, it becomes a PNG. */
static BwImage *
new_image(GdkPixbuf *whole, GBytes *encoded, const char *media_type, GError **error)
{
    const int width = gdk_pixbuf_get_width(whole), height = gdk_pixbuf_get_height(whole);
    char *png = NULL;
    gsize size = 0;

    if (!encoded && !gdk_pixbuf_save_to_buffer(whole, &png, &size, "png", error, NULL))
        return NULL;

    g_autoptr(GdkPixbuf) small = gdk_pixbuf_scale_simple(
        whole, MIN(width, MOST_SIDE_SHOWN), MIN(height, MOST_SIDE_SHOWN), GDK_INTERP_BILINEAR);
    BwImage *image = g_atomic_rc_box_new0(BwImage);
    image->encoded = encoded ? g_bytes_ref(encoded) : g_bytes_new_take(png, size);
    image->media_type = encoded ? media_type : "image/png";
    image->pixels = gdk_pixbuf_add_alpha(small, FALSE, 0, 0, 0);
    survey(image);
    return image;
}

static void
refuse_huge(GdkPixbufLoader *loader, int width, int height, gpointer is_huge)
{
    if (MAX(width, height) <= MOST_SIDE)
        return;
    *(gboolean *)is_huge = TRUE;
    gdk_pixbuf_loader_set_size(loader, 0, 0);
}

/* The loaders take a file that is cut short for one that is still arriving. */
static gboolean
is_whole(GBytes *bytes, const char *format)
{
    gsize size;
    const void *data = g_bytes_get_data(bytes, &size);

    if (g_str_equal(format, "png"))
        return memmem(data, size, "IEND", 4) != NULL;
    return !g_str_equal(format, "jpeg") || memmem(data, size, "\xff\xd9", 2) != NULL;
}

BwImage *
bw_image_from_bytes(GBytes *bytes, GError **error)
{
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    gboolean is_huge = FALSE;

    g_signal_connect(loader, "size-prepared", G_CALLBACK(refuse_huge), &is_huge);

    gboolean sound =
        g_bytes_get_size(bytes) > 0 && gdk_pixbuf_loader_write_bytes(loader, bytes, NULL);
    sound &= gdk_pixbuf_loader_close(loader, NULL);

    GdkPixbuf *whole = sound && !is_huge ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    g_autofree char *format =
        whole ? gdk_pixbuf_format_get_name(gdk_pixbuf_loader_get_format(loader)) : NULL;
    if (is_huge) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("It has over %d pixels on a side"),
                    MOST_SIDE);
        return NULL;
    }
    if (!whole || !is_whole(bytes, format)) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                            _("It is damaged, or is no picture such as a PNG or a JPEG"));
        return NULL;
    }

    const char *media_type = g_str_equal(format, "png")    ? "image/png"
                             : g_str_equal(format, "jpeg") ? "image/jpeg"
                                                           : NULL;
    return new_image(whole, media_type ? bytes : NULL, media_type, error);
}

static gpointer
make_placeholder(gpointer data G_GNUC_UNUSED)
{
    const int square = 16, squares = 4;
    g_autoptr(GdkPixbuf) pixels =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, square * squares, square * squares);

    for (int i = 0; i < squares * squares; i++) {
        const int x = i % squares, y = i / squares;
        g_autoptr(GdkPixbuf) part =
            gdk_pixbuf_new_subpixbuf(pixels, x * square, y * square, square, square);

        gdk_pixbuf_fill(part, (x + y) % 2 ? 0x202020ff : 0xff00ffff);
    }
    return new_image(pixels, NULL, NULL, NULL);
}

BwImage *
bw_image_placeholder(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, make_placeholder, NULL);
}

/* ---- The cache ---- */

typedef struct {
    GPtrArray *sources; /* The paths of the files that it was read from. */
    char *stamp;
    BwImage *image;
    BwShape *model;
    GError *error;
} Entry;

/* A model loads its textures, and Assimp keeps its latest error in a global. */
static GRecMutex lock;
static GHashTable *images, *models;

static void
free_entry(gpointer data)
{
    Entry *entry = data;

    g_ptr_array_unref(entry->sources);
    g_free(entry->stamp);
    g_clear_pointer(&entry->image, bw_image_unref);
    g_clear_pointer(&entry->model, bw_shape_unref);
    g_clear_error(&entry->error);
    g_free(entry);
}

static char *
stamp_files(const GPtrArray *paths)
{
    GString *stamp = g_string_new(NULL);

    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GFile) file = g_file_new_for_path(paths->pdata[i]);
        g_autoptr(GFileInfo) info = g_file_query_info(file, "etag::value,standard::size,unix::mode",
                                                      G_FILE_QUERY_INFO_NONE, NULL, NULL);

        if (info)
            g_string_append_printf(stamp, "%s %" G_GOFFSET_FORMAT " %u", g_file_info_get_etag(info),
                                   g_file_info_get_size(info),
                                   g_file_info_get_attribute_uint32(info, "unix::mode"));
        g_string_append_c(stamp, ';');
    }
    return g_string_free(stamp, FALSE);
}

/* Opening a pipe could wait for ever. */
static gboolean
is_readable(const char *path, GError **error)
{
    GStatBuf status;

    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0)
        g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(errno), g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("It is not a file"));
    else if ((gsize)status.st_size > BW_MAX_FILE_BYTES)
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("The file is too large"));
    else
        return TRUE;
    return FALSE;
}

static BwImage *
read_image(const char *path, GError **error)
{
    char *data;
    gsize size;

    if (!g_file_get_contents(path, &data, &size, error))
        return NULL;

    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    return bw_image_from_bytes(bytes, error);
}

static const Entry *
look_up(GHashTable **table, const char *path, GError **error)
{
    g_autofree char *full = g_canonicalize_filename(path, NULL);

    if (!*table)
        *table = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_entry);

    Entry *entry = g_hash_table_lookup(*table, full);
    g_autofree char *stamp = entry ? stamp_files(entry->sources) : NULL;
    if (!entry || !g_str_equal(stamp, entry->stamp)) {
        entry = g_new0(Entry, 1);
        entry->sources = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(entry->sources, g_strdup(full));
        if (is_readable(full, &entry->error)) {
            if (table == &models)
                entry->model = bw_model_read(full, entry->sources, &entry->error);
            else
                entry->image = read_image(full, &entry->error);
        }
        entry->stamp = stamp_files(entry->sources);
        g_hash_table_replace(*table, entry->sources->pdata[0], entry);
    }
    if (entry->error)
        g_propagate_error(error, g_error_copy(entry->error));
    return entry;
}

BwImage *
bw_image_load(const char *path, GError **error)
{
    g_rec_mutex_lock(&lock);

    BwImage *image = look_up(&images, path, error)->image;
    image = image ? bw_image_ref(image) : NULL;
    g_rec_mutex_unlock(&lock);
    return image;
}

BwShape *
bw_model_load(const char *path, GError **error)
{
    g_rec_mutex_lock(&lock);

    BwShape *model = look_up(&models, path, error)->model;
    model = model ? bw_shape_ref(model) : NULL;
    g_rec_mutex_unlock(&lock);
    return model;
}
