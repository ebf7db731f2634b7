#include "document/transcode.h"

#include <string.h>

/* A character in UTF-8, at the end of `bytes`. */
typedef struct {
    char bytes[4];
    guint length; /* 0 for a byte that stands for nothing. */
} Spelling;

/* Windows' Hebrew and Vietnamese are left out: iconv joins their letters and accents. */
static gboolean
is_single_byte(const char *charset)
{
    return g_regex_match_simple("^(ISO-8859-\\d+|LATIN\\d+|KOI8-[RU]|(WINDOWS-|CP)125[0-467])$",
                                charset, 0, 0);
}

static void
learn_spellings(const char *charset, Spelling spellings[256])
{
    GIConv converter = g_iconv_open("UTF-8", charset);

    /* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how it fails. */
    if (converter == (GIConv)-1)
        return;
    for (guint i = 1; i < 256; i++) {
        Spelling *spelling = &spellings[i];
        char byte = (char)i, text[sizeof spelling->bytes], *in = &byte, *out = text;
        gsize left = 1, room = sizeof text;

        if (g_iconv(converter, &in, &left, &out, &room) == 0) {
            spelling->length = (guint)(out - text);
            memcpy(spelling->bytes + room, text, spelling->length);
        }
    }
    g_iconv_close(converter);
}

gboolean
bw_widen_in_place(char **bytes, gsize *size, const char *charset)
{
    Spelling spellings[256] = { 0 };
    gsize left = *size, length = 0;

    if (!is_single_byte(charset))
        return FALSE;
    learn_spellings(charset, spellings);
    for (gsize i = 0; i < left; i++) {
        const guint own = spellings[(guchar)(*bytes)[i]].length;

        if (own == 0)
            return FALSE;
        length += own;
    }

    char *text = *bytes = g_realloc(*bytes, length + 1);
    *size = length;
    text[length] = '\0';
    /* From the end. A copy of fixed size is the fastest, where it covers nothing unread. */
    while (left > 0) {
        const Spelling *spelling = &spellings[(guchar)text[--left]];
        const gsize whole = sizeof spelling->bytes, own = spelling->length;

        if (length >= left + whole)
            memcpy(text + length - whole, spelling->bytes, whole);
        else if (own == 1)
            text[length - 1] = spelling->bytes[whole - 1];
        else
            memcpy(text + length - own, spelling->bytes + whole - own, own);
        length -= own;
    }
    return TRUE;
}

char *
bw_utf16_to_utf8(const char *bytes, gsize size, const char *charset, gsize *length)
{
    const gboolean is_little = g_str_equal(charset, "UTF-16LE");

    if ((!is_little && !g_str_equal(charset, "UTF-16BE")) || size % 2 != 0)
        return NULL;

    const guchar *high = (const guchar *)bytes + is_little;
    const guchar *low = (const guchar *)bytes + !is_little;
    g_autofree char *text = g_malloc(size / 2 * 3 + 1);
    char *out = text;

    for (gsize i = 0; i < size; i += 2) {
        const gunichar unit = (gunichar)high[i] << 8 | low[i];

        if (unit == 0)
            return NULL;
        if (unit < 0x80) {
            *out++ = (char)unit;
        } else if (unit < 0x800) {
            *out++ = (char)(0xc0 | unit >> 6);
            *out++ = (char)(0x80 | (unit & 0x3f));
        } else if (unit < 0xd800 || unit > 0xdfff) {
            *out++ = (char)(0xe0 | unit >> 12);
            *out++ = (char)(0x80 | (unit >> 6 & 0x3f));
            *out++ = (char)(0x80 | (unit & 0x3f));
        } else {
            i += 2;
            if (unit > 0xdbff || i == size || (high[i] & 0xfc) != 0xdc)
                return NULL;
            out += g_unichar_to_utf8(
                0x10000 + ((unit & 0x3ff) << 10 | (high[i] & 3U) << 8 | low[i]), out);
        }
    }
    *out = '\0';
    *length = (gsize)(out - text);
    return g_realloc(g_steal_pointer(&text), *length + 1);
}
