/* The colour and icon of each kind of node. Icons are drawn, so they are sharp at any zoom. */
#pragma once

#include "model/icons.h"

#include <gtk/gtk.h>

#define BW_GLYPH_SIZE 16

/* The same in light and dark, and dark enough to carry a white icon. */
GdkRGBA bw_family_color(BwFamily family);
/* Translated, in the plural. */
const char *bw_family_name(BwFamily family);

/* From pale yellow at 0 to deep red at 1. */
GdkRGBA bw_heat_color(double heat);

void bw_glyph_paint(GtkSnapshot *snapshot, const char *glyph, float x, float y,
                    const GdkRGBA *color);

/* The icon on a tile of its family's colour, for lists. */
GtkWidget *bw_glyph_tile_new(const BwNodeType *type);
