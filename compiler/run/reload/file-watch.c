#include "run/reload/file-watch.h"

#include <glib/gstdio.h>

enum {
    INTERVAL_MS = 10,
    /* Very many files are looked at less often, so as to leave the processor alone. */
    FILES_PER_MS = 25,
    /* Stamps come from a clock that ticks this seldom, and so can be early. */
    STAMP_LAG_US = 10 * 1000,
    /* A file that is missing or empty is most likely in the middle of a save. */
    PATIENCE_US = 300 * 1000
};

/* All zero for a file that does not exist. */
typedef struct {
    gint64 inode, size, written, touched;
} Stamp;

struct BwFileWatch {
    void (*changed)(gpointer user);
    gpointer user;
    GHashTable *stamps; /* By path. */
    gint64 due;         /* When to tell of the changes so far, or 0. */
    guint timer;
};

static gint64
microseconds(struct timespec time)
{
    return (gint64)time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

static Stamp
read_stamp(const char *path)
{
    GStatBuf status;

    if (g_stat(path, &status) != 0)
        return (Stamp){ 0 };
    return (Stamp){ (gint64)status.st_ino, status.st_size, microseconds(status.st_mtim),
                    microseconds(status.st_ctim) };
}

/* Returns whether any has changed since the last look. */
static gboolean
look(BwFileWatch *watch, gint64 now)
{
    gboolean changed = FALSE, unfinished = FALSE;
    GHashTableIter iter;

    g_hash_table_iter_init(&iter, watch->stamps);
    for (gpointer path, known; g_hash_table_iter_next(&iter, &path, &known);) {
        const Stamp stamp = read_stamp(path);

        if (memcmp(&stamp, known, sizeof stamp) == 0)
            continue;
        *(Stamp *)known = stamp;
        changed = TRUE;
        unfinished |= stamp.size == 0;
    }
    if (changed)
        watch->due = now + (unfinished ? PATIENCE_US : 0);
    return changed;
}

static gboolean
on_timer(gpointer data)
{
    BwFileWatch *watch = data;
    const gint64 now = g_get_monotonic_time();
    const gboolean settled = !look(watch, now) && watch->due != 0 && now >= watch->due;
    const guint fair_ms = g_hash_table_size(watch->stamps) / FILES_PER_MS;

    watch->timer = g_timeout_add(MAX(INTERVAL_MS, fair_ms), on_timer, watch);
    if (settled) {
        watch->due = 0;
        watch->changed(watch->user);
    }
    return G_SOURCE_REMOVE;
}

static GHashTable *
new_stamps(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

BwFileWatch *
bw_file_watch_new(void (*changed)(gpointer user), gpointer user)
{
    BwFileWatch *watch = g_new(BwFileWatch, 1);

    *watch = (BwFileWatch){ .changed = changed, .user = user, .stamps = new_stamps() };
    watch->timer = g_timeout_add(INTERVAL_MS, on_timer, watch);
    return watch;
}

void
bw_file_watch_free(BwFileWatch *watch)
{
    if (!watch)
        return;
    g_source_remove(watch->timer);
    g_hash_table_unref(watch->stamps);
    g_free(watch);
}

void
bw_file_watch_set_paths(BwFileWatch *watch, const GPtrArray *paths, gint64 read_at)
{
    g_autoptr(GHashTable) old = watch->stamps;

    watch->stamps = new_stamps();
    for (guint i = 0; i < paths->len; i++) {
        const Stamp *known = g_hash_table_lookup(old, paths->pdata[i]);
        const Stamp stamp = known ? *known : read_stamp(paths->pdata[i]);

        /* A time to come is that of a file server whose clock is ahead. */
        if (!known && stamp.touched > read_at - STAMP_LAG_US && stamp.touched <= g_get_real_time())
            watch->due = g_get_monotonic_time();
        g_hash_table_insert(watch->stamps, g_strdup(paths->pdata[i]),
                            g_memdup2(&stamp, sizeof stamp));
    }
}
