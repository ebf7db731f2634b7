#include "document/transcode.h"
#include "suite.h"

typedef struct {
    const char *name;
    const char *charset; /* Of the bytes. */
    const char *head;    /* A byte order mark, a declaration or both. */
    const char *value;
} Sample;

#define DECLARE(encoding) "<?xml version=\"1.0\" encoding=\"" encoding "\"?>\r\n"

static const Sample samples[] = {
    { "utf-8", "UTF-8", "", "Wächter 🐉" },
    { "utf-8-bom", "UTF-8", "\ufeff", "Wächter" },
    { "bom-beats-label", "UTF-8", "\ufeff" DECLARE("ISO-8859-1"), "Wächter" },
    { "utf-8-labelled-utf-16", "UTF-8", DECLARE("utf-16"), "Wächter" },
    { "utf-16le", "UTF-16LE", "\ufeff" DECLARE("UTF-16"), "守卫 🐉" },
    { "utf-16be", "UTF-16BE", "\ufeff", "守卫 🐉" },
    { "utf-16le-bare", "UTF-16LE", "\n", "守卫" },
    { "utf-16be-bare", "UTF-16BE", "", "守卫" },
    { "utf-16-labelled-utf-8", "UTF-16LE", "\ufeff" DECLARE("UTF-8"), "守卫" },
    { "utf-32", "UTF-32LE", "\ufeff", "守卫 🐉" },
    { "latin-1", "ISO-8859-1", DECLARE("iso-8859-1"), "Wächter" },
    { "windows-labelled-latin-1", "CP1252", DECLARE("ISO-8859-1"), "5 € “ja”" },
    { "cyrillic", "CP1251", " " DECLARE("windows-1251"), "Страж" },
    { "gb2312", "GB2312", DECLARE("GB2312"), "守卫" },
    { "gbk-labelled-gb2312", "GBK", DECLARE("GB2312"), "守衛" },
    { "shift-jis", "CP932", DECLARE("Shift_JIS"), "表\\n~" },
    { "korean", "EUC-KR", DECLARE("EUC-KR"), "경비" },
};

static GBytes *
encode(const char *text, const char *charset)
{
    gsize size = 0;
    char *bytes = g_convert(text, -1, charset, "UTF-8", NULL, &size, NULL);

    g_assert_nonnull(bytes);
    return g_bytes_new_take(bytes, size);
}

static BwDocument *
read_bytes(GBytes *bytes)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    BwDocument *document = bw_document_from_bytes("a.xml", bytes, diagnostics);
    g_autofree char *printed = print_diagnostics(diagnostics);

    g_assert_cmpstr(printed, ==, "");
    return document;
}

static GBytes *
save_with_attribute(BwDocument *document, const char *name, const char *value, GError **error)
{
    g_autoptr(BwEdit) edit = bw_edit_new(document);

    bw_edit_set_attribute(edit, bw_document_root(document), name, value);
    g_autoptr(BwDocument) edited = bw_edit_apply(edit, NULL);
    return bw_document_to_bytes(edited, error);
}

static void
test_round_trip(gconstpointer data)
{
    const Sample *sample = data;
    g_autofree char *text = g_strdup_printf("%s<a x='%s'/>\r\n", sample->head, sample->value);
    g_autoptr(GBytes) bytes = encode(text, sample->charset);
    g_autoptr(BwDocument) document = read_bytes(bytes);
    g_autoptr(GBytes) saved = bw_document_to_bytes(document, NULL);

    g_assert_cmpstr(bw_element_get(bw_document_root(document), "x"), ==, sample->value);
    g_assert_true(g_bytes_equal(bytes, saved));

    g_autoptr(GBytes) edited = save_with_attribute(document, "y", "ñ ¥ ก 🙂", NULL);
    g_autoptr(BwDocument) reread = read_bytes(edited);
    g_assert_cmpstr(bw_element_get(bw_document_root(reread), "x"), ==, sample->value);
    g_assert_cmpstr(bw_element_get(bw_document_root(reread), "y"), ==, "ñ ¥ ก 🙂");
}

static void
test_name_beyond_the_encoding(void)
{
    g_autoptr(GBytes) bytes = encode(DECLARE("ISO-8859-1") "<a/>", "ISO-8859-1");
    g_autoptr(BwDocument) document = read_bytes(bytes);
    g_autoptr(GError) error = NULL;

    g_assert_null(save_with_attribute(document, "守", "1", &error));
    bw_assert_contains(error->message, "ISO-8859-1, cannot hold “守”");
}

static void
test_undeclared_in_comments(void)
{
    g_autoptr(GBytes) bytes = encode("<!-- 守卫 --><a/>", "GBK");
    g_autoptr(GBytes) expected = encode("<!-- 守卫 --><a x=\"&#xE4;\"/>", "GBK");
    g_autoptr(BwDocument) document = read_bytes(bytes);
    g_autoptr(GBytes) saved = save_with_attribute(document, "x", "ä", NULL);

    g_assert_true(g_bytes_equal(saved, expected));
}

static void
assert_message(const char *data, gsize size, gboolean reads, const char *message)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(BwDocument) document = bw_document_from_bytes("a.xml", bytes, diagnostics);
    g_autofree char *printed = print_diagnostics(diagnostics);

    g_assert_cmpint(document != NULL, ==, reads);
    bw_assert_contains(printed, message);
    g_assert_true(g_utf8_validate(printed, -1, NULL));
}

#define assert_bytes(literal, reads, message)                                                      \
    assert_message((literal), sizeof(literal) - 1, (reads), (message))

static void
test_messages(void)
{
    assert_bytes("<a>\n<b x='W\xe4r'/></a>", FALSE,
                 "a.xml:2:8: error: The file is not valid UTF-8, and declares no other");
    assert_bytes(DECLARE("klingon") "<a/>", FALSE, "The encoding “KLINGON” is unknown");
    assert_bytes(DECLARE("EUC-JP") "<a x='\xff'/>", FALSE,
                 "2:7: error: The file is not valid EUC-JP");
    assert_bytes("\xff\xfe<\0a\0/", FALSE, "1:3: error: The file is not valid UTF-16LE");
    assert_bytes("\xff\xfe<\0\0\0", FALSE, "The file is not valid UTF-16LE");
    assert_bytes("PK\3\4\0\0", FALSE, "a.xml: error: The file holds binary data");
    assert_bytes("\xef\xbb\xbf", FALSE, "The file is empty");
    assert_bytes("", FALSE, "The file is empty");
    assert_bytes(DECLARE("ISO-8859-1") "<a x='ä'/>", TRUE,
                 "warning: The file declares ISO-8859-1 but is UTF-8");
}

/* Ours may decline only what iconv refuses, or what stands for a NUL. */
static void
assert_decodes_as_iconv(const char *bytes, gsize size, const char *charset)
{
    gsize good = 0, length = size, wanted_length = 0;
    g_autofree char *wanted =
        g_convert(bytes, (gssize)size, "UTF-8", charset, &good, &wanted_length, NULL);
    g_autofree char *copy = g_memdup2(bytes, size);
    g_autofree char *text = bw_widen_in_place(&copy, &length, charset)
                                ? g_steal_pointer(&copy)
                                : bw_utf16_to_utf8(bytes, size, charset, &length);

    if (wanted && good == size && strlen(wanted) == wanted_length) {
        g_assert_cmpstr(text, ==, wanted);
        g_assert_cmpuint(length, ==, wanted_length);
    } else {
        g_assert_null(text);
        g_assert_cmpmem(copy, size, bytes, size);
    }
}

static void
test_fast_decoders(void)
{
    static const char *const charsets[] = { "ISO-8859-1", "ISO-8859-7", "CP1252",  "WINDOWS-1251",
                                            "KOI8-R",     "UTF-16LE",   "UTF-16BE" };
    static const char edges[] = "\0\x07\x08\x7f\x80\x81\xd7\xd8\xdb\xdc\xdf\xe0\xff";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    char bytes[12];

    for (guint round = 0; round < 2100; round++) {
        const gsize size = (gsize)g_rand_int_range(random, 1, sizeof bytes + 1);

        for (gsize i = 0; i < size; i++)
            bytes[i] =
                (char)(g_rand_boolean(random) ? edges[g_rand_int_range(random, 0, sizeof edges - 1)]
                                              : g_rand_int_range(random, 1, 256));
        assert_decodes_as_iconv(bytes, size, charsets[round % G_N_ELEMENTS(charsets)]);
    }
}

void
add_encoding_tests(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *path = g_strconcat("/encoding/", samples[i].name, NULL);
        g_test_add_data_func(path, &samples[i], test_round_trip);
    }
    g_test_add_func("/encoding/name-beyond-the-encoding", test_name_beyond_the_encoding);
    g_test_add_func("/encoding/undeclared-in-comments", test_undeclared_in_comments);
    g_test_add_func("/encoding/fast-decoders", test_fast_decoders);
    g_test_add_func("/encoding/messages", test_messages);
}
