/* The files that a level shows: textures and meshes. A file is read once, and again when it has
   changed. What these hand out never changes, and any thread may ask. */
#pragma once

#include "export/shape.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

struct BwImage {
    GBytes *encoded; /* At its full size, as PNG or JPEG. */
    const char *media_type;
    GdkPixbuf *pixels; /* RGBA, with at most 1024 on a side. */
    BwColor average;
    gboolean has_holes; /* Some of it is transparent. */
};

/* Errors are a reason, with a capital and no full stop, that does not repeat the path. */
BwImage *bw_image_load(const char *path, GError **error);
BwImage *bw_image_from_bytes(GBytes *bytes, GError **error);
/* Checks of magenta and black, for what cannot be read. It is not the caller's to release. */
BwImage *bw_image_placeholder(void);
BwImage *bw_image_ref(BwImage *image);
void bw_image_unref(BwImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwImage, bw_image_unref)

gboolean bw_is_model_path(const char *path);
/* Reads glTF 2.0 or OBJ, whose Y is up, into a shape whose Z is. */
BwShape *bw_model_load(const char *path, GError **error);

/* model.c: the same without the cache. `sources` gets the paths of other files that it needs. */
BwShape *bw_model_read(const char *path, GPtrArray *sources, GError **error);
