#include "document/private.h"
#include "document/scanner.h"
#include "document/transcode.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BLOCK 256

typedef struct {
    const char *path;
    BwDiagnostics *diagnostics;
    char *bytes; /* NULL once a document has taken them. */
    gsize size;
} Input;

static gboolean
starts_with(const Input *input, const char *mark, gsize length)
{
    return input->size >= length && memcmp(input->bytes, mark, length) == 0;
}

/* Removes a byte order mark. Without one, the zeros around a first ASCII character tell. */
static BwEncoding
detect_unicode(Input *input)
{
    static const struct {
        const char *charset, *mark;
        gsize length;
    } marks[] = {
        { NULL, "\xef\xbb\xbf", 3 },       { "UTF-32LE", "\xff\xfe\0\0", 4 },
        { "UTF-32BE", "\0\0\xfe\xff", 4 }, { "UTF-16LE", "\xff\xfe", 2 },
        { "UTF-16BE", "\xfe\xff", 2 },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (starts_with(input, marks[i].mark, marks[i].length)) {
            input->size -= marks[i].length;
            memmove(input->bytes, input->bytes + marks[i].length, input->size + 1);
            return (BwEncoding){ .charset = marks[i].charset, .has_bom = TRUE };
        }
    }
    for (const char *first = "< \t\r\n"; *first; first++) {
        const char padded[] = { 0, 0, 0, *first, 0, 0, 0 };
        if (starts_with(input, padded + 3, 4))
            return (BwEncoding){ .charset = "UTF-32LE" };
        if (starts_with(input, padded, 4))
            return (BwEncoding){ .charset = "UTF-32BE" };
        if (starts_with(input, padded + 3, 2))
            return (BwEncoding){ .charset = "UTF-16LE" };
        if (starts_with(input, padded + 2, 2))
            return (BwEncoding){ .charset = "UTF-16BE" };
    }
    return (BwEncoding){ 0 };
}

/* The encoding that the XML declaration names, in capitals, or NULL. */
static char *
declared_charset(const Input *input)
{
    g_autofree char *head = g_strndup(input->bytes, MIN(input->size, 8192));
    g_autofree char *text = g_utf8_make_valid(head, -1);
    BwToken token = bw_scan_token(text);
    BwRawAttribute attribute;

    while (token.kind == BW_TOKEN_SPACE || token.kind == BW_TOKEN_COMMENT)
        token = bw_scan_token(token.end);
    if (token.kind != BW_TOKEN_INSTRUCTION || g_ascii_strncasecmp(token.start, "<?xml", 5) != 0)
        return NULL;

    for (const char *at = token.start + 5; bw_scan_attribute(&at, &attribute) && at < token.end;) {
        if (strncmp(attribute.name, "encoding", 8) == 0) {
            g_autofree char *name =
                g_ascii_strup(attribute.value, attribute.value_end - attribute.value);
            /* iconv would take some other characters for options. */
            g_strcanon(g_strstrip(name), G_CSET_A_2_Z G_CSET_DIGITS "-.", '_');
            return *name ? g_steal_pointer(&name) : NULL;
        }
    }
    return NULL;
}

/* Whether the bytes are UTF-8 in spite of this label. The declaration could be read a byte at a
   time, so a wider encoding is a false claim, and a common one. */
static gboolean
means_utf8(const char *charset)
{
    return !charset || (g_str_has_prefix(charset, "UTF") && !strchr(charset, '7')) ||
           g_str_has_prefix(charset, "UCS") || g_str_equal(charset, "UNICODE") ||
           g_str_has_suffix(charset, "ASCII");
}

static gboolean
is_western(const char *charset)
{
    static const char *const names[] = { "ISO-8859-1",   "LATIN1", "LATIN-1",
                                         "WINDOWS-1252", "CP1252", NULL };
    return g_strv_contains(names, charset);
}

static gboolean
has_byte_between(const Input *input, guchar least, guchar most)
{
    const guchar span = most - least;
    guchar found = 0;
    gsize i = 0;

    /* In blocks of one size, which a compiler makes into vector instructions. */
    for (; !found && i + BLOCK <= input->size; i += BLOCK) {
        for (gsize k = 0; k < BLOCK; k++)
            found |= (guchar)(input->bytes[i + k] - least) <= span;
    }
    for (; !found && i < input->size; i++)
        found = (guchar)(input->bytes[i] - least) <= span;
    return found;
}

/* Windows writes its own larger sets under the names of the standard ones. */
static const char *
likely_charset(const Input *input, const char *declared)
{
    if (is_western(declared) && has_byte_between(input, 0x80, 0x9f))
        return "CP1252";
    if (g_str_equal(declared, "LATIN-1"))
        return "ISO-8859-1";
    /* Strict Shift JIS would turn each backslash into a yen sign. */
    if (g_str_equal(declared, "SHIFT_JIS") || g_str_equal(declared, "SHIFT-JIS") ||
        g_str_equal(declared, "SJIS"))
        return "CP932";
    return declared;
}

static const char *
larger_charset(const char *declared)
{
    if (g_str_equal(declared, "GB2312") || g_str_equal(declared, "GBK"))
        return "GB18030";
    if (g_str_equal(declared, "EUC-KR") || g_str_equal(declared, "KS_C_5601-1987"))
        return "CP949";
    return is_western(declared) ? "ISO-8859-1" : NULL;
}

/* NULL unless all converts, and then `good` counts the bytes that did. */
static char *
convert_with_iconv(const Input *input, const char *charset, gsize *good, gsize *length)
{
    g_autofree char *text =
        g_convert(input->bytes, (gssize)input->size, "UTF-8", charset, good, length, NULL);

    /* These give nothing but characters, and to make sure of it takes a third as long again. */
    const gboolean is_sound = g_regex_match_simple("^(CP9|GB|BIG5|EUC)", charset, 0, 0);
    if (!text || *good < input->size ||
        (is_sound ? strlen(text) < *length : !g_utf8_validate_len(text, *length, NULL)))
        return NULL;
    return g_steal_pointer(&text);
}

/* As above. The document may take the bytes. */
static BwDocument *
convert(Input *input, BwEncoding encoding, gsize *good)
{
    gsize length = input->size;
    char *text = bw_widen_in_place(&input->bytes, &length, encoding.charset)
                     ? g_steal_pointer(&input->bytes)
                     : bw_utf16_to_utf8(input->bytes, input->size, encoding.charset, &length);

    if (!text)
        text = convert_with_iconv(input, encoding.charset, good, &length);
    encoding.charset = g_intern_string(encoding.charset);
    return text ? bw_document_new_unparsed(input->path, text, length, encoding) : NULL;
}

static BwDocument *
take_as_utf8(Input *input, gboolean has_bom)
{
    return bw_document_new_unparsed(input->path, g_steal_pointer(&input->bytes), input->size,
                                    (BwEncoding){ .has_bom = has_bom });
}

/* Points to the first byte that does not convert, showing a little of what follows it. */
static BwDiagnostic *
refuse_bytes(const Input *input, const char *charset, gsize good, const char *message)
{
    g_autofree char *head =
        g_convert(input->bytes, (gssize)good, "UTF-8", charset, NULL, NULL, NULL);
    g_autofree char *valid = g_utf8_make_valid(head ? head : "", -1);
    g_autofree char *raw_tail = g_strndup(input->bytes + good, MIN(input->size - good, 200));
    g_autofree char *tail = g_utf8_make_valid(raw_tail, -1);
    char *text = g_strconcat(valid, tail, NULL);
    g_autoptr(BwDocument) document =
        bw_document_new_unparsed(input->path, text, strlen(text), (BwEncoding){ 0 });

    return bw_diagnose_at(input->diagnostics, document, strlen(valid), "bad-encoding", "%s",
                          message);
}

static BwDocument *
refuse_charset(const Input *input, const char *charset, gsize good)
{
    g_autofree char *message = g_strdup_printf(_("The file is not valid %s"), charset);

    bw_diagnostic_hint(refuse_bytes(input, charset, good, message), _("Save it as UTF-8."));
    return NULL;
}

/* The text need not be UTF-8: the scanner takes any other byte for a letter. */
static gboolean
only_comments_leave_ascii(const char *text)
{
    for (BwToken token = bw_scan_token(text); token.kind != BW_TOKEN_END;
         token = bw_scan_token(token.end)) {
        if (token.kind == BW_TOKEN_BROKEN)
            return FALSE;
        for (const char *at = token.start; token.kind != BW_TOKEN_COMMENT && at < token.end; at++) {
            if ((guchar)*at >= 0x80)
                return FALSE;
        }
    }
    return TRUE;
}

static BwDocument *
decode_utf8(Input *input, gboolean has_bom)
{
    const char *bad = NULL;
    gsize good = 0;

    if (g_utf8_validate_len(input->bytes, input->size, &bad))
        return take_as_utf8(input, has_bom);

    const BwEncoding unknown = { .charset = "ISO-8859-1", .unknown = TRUE };
    if (!has_bom && only_comments_leave_ascii(input->bytes))
        return convert(input, unknown, &good);

    BwDiagnostic *diagnostic =
        refuse_bytes(input, "UTF-8", (gsize)(bad - input->bytes),
                     _("The file is not valid UTF-8, and declares no other encoding"));
    bw_diagnostic_hint(diagnostic, _("Save it as UTF-8, or name its encoding on the first line: "
                                     "<?xml version=\"1.0\" encoding=\"windows-1252\"?>"));
    return NULL;
}

static gboolean
is_known_charset(const char *charset)
{
    g_autofree char *probe = g_convert("", 0, "UTF-8", charset, NULL, NULL, NULL);
    return probe != NULL;
}

static BwDocument *
decode_declared(Input *input, const char *declared)
{
    const char *charset = likely_charset(input, declared), *larger = larger_charset(declared);
    const gboolean is_utf8 = g_utf8_validate_len(input->bytes, input->size, NULL);
    const gboolean is_ascii = !has_byte_between(input, 0x80, 0xff);
    BwDocument *document = NULL;
    gsize good = 0, ignored = 0;

    /* Western text is never valid UTF-8 by chance: an editor has converted the file. */
    if (!is_western(declared) || !is_utf8 || is_ascii) {
        document = convert(input, (BwEncoding){ .charset = charset }, &good);
        if (!document && larger)
            document = convert(input, (BwEncoding){ .charset = larger }, &ignored);
    }
    if (document)
        return document;

    if (!is_known_charset(charset)) {
        g_autofree char *message = g_strdup_printf(_("The encoding “%s” is unknown"), declared);
        bw_diagnostic_hint(refuse_bytes(input, "UTF-8", 0, message),
                           _("Save the file as UTF-8, and declare that."));
        return NULL;
    }
    if (!is_utf8)
        return refuse_charset(input, charset, good);

    document = take_as_utf8(input, FALSE);
    bw_diagnose(input->diagnostics, BW_SEVERITY_WARNING, "wrong-encoding", NULL,
                (BwPlace){ document, 0 },
                _("The file declares %s but is UTF-8, and is read as that"), declared);
    return document;
}

gboolean
bw_is_bytecode(const void *bytes, gsize size)
{
    return size >= 4 && memcmp(bytes, "\211BWC", 4) == 0;
}

static BwDocument *
decode(Input *input)
{
    const BwEncoding unicode = detect_unicode(input);
    gsize good = 0;

    if (bw_is_bytecode(input->bytes, input->size)) {
        bw_diagnostic_hint(bw_diagnose_file(input->diagnostics, "not-a-source", input->path,
                                            _("The file is compiled bytecode, not a source")),
                           _("Use the XML file that it was compiled from."));
        return NULL;
    }
    if (unicode.charset) {
        BwDocument *document = convert(input, unicode, &good);
        return document ? document : refuse_charset(input, unicode.charset, good);
    }
    if (memchr(input->bytes, '\0', input->size)) {
        bw_diagnose_file(input->diagnostics, "not-text", input->path,
                         _("The file holds binary data, not XML"));
        return NULL;
    }

    g_autofree char *declared = unicode.has_bom ? NULL : declared_charset(input);
    return means_utf8(declared) ? decode_utf8(input, unicode.has_bom)
                                : decode_declared(input, declared);
}

BwDocument *
bw_decode(const char *path, char *bytes, gsize size, BwDiagnostics *diagnostics)
{
    Input input = { .path = path, .diagnostics = diagnostics, .size = size };

    input.bytes = bytes;
    BwDocument *document = decode(&input);
    g_free(input.bytes);
    return document;
}
