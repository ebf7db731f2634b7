#include "export/color.h"

#include <math.h>
#include <string.h>

/* With the values that CSS gives them. */
static const struct {
    const char *name;
    guint rgb;
} names[] = {
    { "beige", 0xf5f5dc },  { "black", 0x000000 },  { "blue", 0x0000ff },  { "brown", 0xa52a2a },
    { "cyan", 0x00ffff },   { "gold", 0xffd700 },   { "gray", 0x808080 },  { "green", 0x008000 },
    { "grey", 0x808080 },   { "ivory", 0xfffff0 },  { "lime", 0x00ff00 },  { "magenta", 0xff00ff },
    { "maroon", 0x800000 }, { "navy", 0x000080 },   { "olive", 0x808000 }, { "orange", 0xffa500 },
    { "pink", 0xffc0cb },   { "purple", 0x800080 }, { "red", 0xff0000 },   { "silver", 0xc0c0c0 },
    { "tan", 0xd2b48c },    { "teal", 0x008080 },   { "white", 0xffffff }, { "yellow", 0xffff00 },
};

static BwColor
unpack(guint rgb)
{
    return (BwColor){ (float)(rgb >> 16) / 255, (float)((rgb >> 8) & 255) / 255,
                      (float)(rgb & 255) / 255 };
}

static gboolean
parse_digits(const char *digits, BwColor *color)
{
    const gsize length = strlen(digits);
    guint rgb = 0;

    if ((length != 3 && length != 6) || strspn(digits, "0123456789abcdefABCDEF") != length)
        return FALSE;
    for (gsize i = 0; i < 6; i++)
        rgb = rgb << 4 | (guint)g_ascii_xdigit_value(digits[length == 3 ? i / 2 : i]);
    *color = unpack(rgb);
    return TRUE;
}

gboolean
bw_color_parse(const char *text, BwColor *color)
{
    float parts[3];

    if (text[0] == '#')
        return parse_digits(text + 1, color);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_ascii_strcasecmp(text, names[i].name) == 0) {
            *color = unpack(names[i].rgb);
            return TRUE;
        }
    }
    for (int i = 0; i < 3; i++) {
        char *end;

        parts[i] = (float)g_ascii_strtod(text, &end);
        if (end == text || !(parts[i] >= 0 && parts[i] <= 1))
            return FALSE;
        text = end;
    }
    *color = (BwColor){ parts[0], parts[1], parts[2] };
    return TRUE;
}

BwColor
bw_color_multiply(BwColor a, BwColor b)
{
    return (BwColor){ a.red * b.red, a.green * b.green, a.blue * b.blue };
}

static float
limit(float part)
{
    return part > 0 ? MIN(part, 1) : 0;
}

guint
bw_color_pack(BwColor color)
{
    return (guint)lroundf(limit(color.red) * 255) << 16 |
           (guint)lroundf(limit(color.green) * 255) << 8 | (guint)lroundf(limit(color.blue) * 255);
}

float
bw_srgb_to_linear(float part)
{
    part = limit(part);
    return part <= 0.04045f ? part / 12.92f : limit(powf((part + 0.055f) / 1.055f, 2.4f));
}

float
bw_linear_to_srgb(float part)
{
    part = limit(part);
    return part <= 0.0031308f ? part * 12.92f : limit(1.055f * powf(part, 1 / 2.4f) - 0.055f);
}
