/* Colors as designers write them: sRGB, each part from 0 to 1. */
#pragma once

#include <glib.h>

typedef struct {
    float red, green, blue;
} BwColor;

#define BW_WHITE ((BwColor){ 1, 1, 1 })

/* Reads a name of CSS, "#c00", "#cc0000" or "0.8 0 0". FALSE leaves `color` alone. */
gboolean bw_color_parse(const char *text, BwColor *color);
BwColor bw_color_multiply(BwColor a, BwColor b);
/* 0xRRGGBB */
guint bw_color_pack(BwColor color);
/* glTF holds colors in linear light. */
float bw_srgb_to_linear(float part);
float bw_linear_to_srgb(float part);
