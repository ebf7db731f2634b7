#include "language/language.h"

#include <glib/gi18n-lib.h>

static gboolean
has_catalogue(const char *folder)
{
    for (const char *const *name = g_get_language_names(); *name; name++) {
        g_autofree char *path =
            g_build_filename(folder, *name, "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);

        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return TRUE;
    }
    return FALSE;
}

static char *
find_catalogues(void)
{
    static const char *const beside[] = { "../po", "../share/locale" };
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *home = program ? g_path_get_dirname(program) : NULL;

    for (gsize i = 0; home && i < G_N_ELEMENTS(beside); i++) {
        g_autofree char *folder = g_canonicalize_filename(beside[i], home);

        if (has_catalogue(folder))
            return g_steal_pointer(&folder);
    }
    return g_strdup(BW_LOCALEDIR);
}

void
bw_language_set_up(void)
{
    g_autofree char *folder = find_catalogues();

    bindtextdomain(GETTEXT_PACKAGE, folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    /* GLib decides at its first message whether to translate at all, which must not be an English
       one of bw_english_begin(). */
    const char *volatile header = g_dgettext(GETTEXT_PACKAGE, "");
    (void)header;
}

const char *
bw_translate_doc(BwDoc doc)
{
    return doc.text && doc.built_in ? g_dpgettext2(GETTEXT_PACKAGE, "doc", doc.text) : doc.text;
}

BwEnglish
bw_english_begin(void)
{
    locale_t english = newlocale(LC_ALL_MASK, "C", (locale_t)0);

    return english ? uselocale(english) : english;
}

void
bw_english_end(BwEnglish before)
{
    freelocale(uselocale(before));
}

void
bw_english_from_now_on(void)
{
    setlocale(LC_MESSAGES, "C");
}
