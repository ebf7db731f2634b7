/* Small pictures of the files that a level shows. They need no OpenGL. */
#pragma once

#include <gdk/gdk.h>

/* A square of `size` pixels: a mesh (.gltf, .glb or .obj) seen from above and in front on a clear
   ground, or any other file as a texture. Never NULL: a file that cannot be read gives the
   placeholder, and sets `error`, which may be NULL. Any thread may call it. */
GdkTexture *bw_thumbnail_new(const char *path, int size, GError **error);
