#include "export/color.h"

#include <math.h>
#include <pango/pango.h>
#include <string.h>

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
    PangoColor named;
    float parts[3];

    if (text[0] == '#')
        return parse_digits(text + 1, color);
    if (pango_color_parse(&named, text)) {
        *color = unpack((guint)(named.red >> 8 << 16 | named.green >> 8 << 8 | named.blue >> 8));
        return TRUE;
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
