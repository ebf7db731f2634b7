/* The object layers of a Tiled map (.tmx), as a brick. */
#pragma once

#include "document/diagnostics.h"

typedef struct {
    double pixels_per_metre;  /* 0: the map's property of that name, or else its tile width. */
    const char *const *types; /* Paths of source files that declare entity types. Or NULL. */
} BwTiledOptions;

gboolean bw_is_tiled_path(const char *path);

/* The brick that is to be saved at `path`, or NULL after an error. Its elements know their places
   in the map, so checking it reports there. */
BwDocument *bw_tiled_convert(BwDocument *map, const char *path, BwTiledOptions options,
                             BwDiagnostics *diagnostics);
