/* Tells the main loop when any of some files has been saved, in place or by a rename, or has come
   or gone.

   It compares the files' stamps. GFileMonitor rests for 100 ms after a burst of events in a folder,
   and misses changes through links, on network drives and in folders that do not exist yet. */
#pragma once

#include <glib.h>

typedef struct BwFileWatch BwFileWatch;

/* `changed` comes once the files have stopped changing. It may set other paths, or free the watch.
 */
BwFileWatch *bw_file_watch_new(void (*changed)(gpointer user), gpointer user);
void bw_file_watch_free(BwFileWatch *watch);

/* Watches these (const char *) from now on. One that is new to it counts as changed if it may have
   been written after `read_at`, a g_get_real_time(). */
void bw_file_watch_set_paths(BwFileWatch *watch, const GPtrArray *paths, gint64 read_at);
