/* The language of messages. See docs/translating.md. */
#pragma once

#include <glib.h>
#include <locale.h>

/* Finds the catalogues: in the build folder or the installation that the program runs from, or
   else where it was meant to be installed. Call it after setlocale(). */
void bw_language_set_up(void);

/* The `doc` of a declaration. */
typedef struct {
    const char *text; /* Or NULL. */
    gboolean built_in;
} BwDoc;

/* One of the standard library or of a module in the user's language, and any other as it is. */
const char *bw_translate_doc(BwDoc doc);

/* For what goes into files or to other programs. It concerns only this thread. */
#define BW_ENGLISH_IN_THIS_SCOPE G_GNUC_UNUSED g_auto(BwEnglish) english_ = bw_english_begin()

typedef locale_t BwEnglish;
BwEnglish bw_english_begin(void);
void bw_english_end(BwEnglish before);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(BwEnglish, bw_english_end, (locale_t)0)

/* The same until the program ends. */
void bw_english_from_now_on(void);
