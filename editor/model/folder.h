/* Looks through a project's folder. */
#pragma once

#include <glib.h>

typedef struct {
    GPtrArray *sources; /* char *: the real paths of files that may hold trees, sorted. */
    GPtrArray *folders; /* char *: all that were looked into. */
    gboolean partial;   /* There was too much to look at. */
} BwListing;

/* Passes over hidden names, build folders, and links to folders. */
BwListing *bw_listing_new(const char *folder, guint max_names, guint max_folders);
void bw_listing_free(BwListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwListing, bw_listing_free)

gboolean bw_is_source_name(const char *name);

typedef enum {
    BW_FILE_OTHER,
    BW_FILE_BRICKWORK,
    BW_FILE_FOREIGN,
} BwFileKind;

/* Then ASCII in UTF-16 reads as in UTF-8. `text` has room for a zero at its end, and is returned.
 */
char *bw_drop_zero_bytes(char *text, gsize size);
/* By its first few kilobytes, so that a game's other XML is never parsed. */
BwFileKind bw_guess_file_kind(const char *path);
/* Text that changes when the file does. */
char *bw_file_stamp(const char *path);
