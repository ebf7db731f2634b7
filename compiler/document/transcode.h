/* Decodes the common encodings several times faster than iconv, so that a huge file in one of them
   is refused as soon as one in UTF-8. */
#pragma once

#include <glib.h>

/* Makes `size` bytes without a NUL into UTF-8 that ends with one, in their own memory. FALSE, with
   nothing changed, unless the charset has a byte for each character and knows all of these. */
gboolean bw_widen_in_place(char **bytes, gsize *size, const char *charset);

/* NULL unless the charset is UTF-16LE or UTF-16BE, and the bytes are valid and stand for no NUL. */
char *bw_utf16_to_utf8(const char *bytes, gsize size, const char *charset, gsize *length);
