#include "language/vm-text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MOST_GAPS 4
/* The VM's buffers are smaller. This bounds the work for a text from a file or a game. */
#define MOST_BYTES 512
#define MOST_DEPTH 10

/* What fills a gap: text that is kept, a sentence of a topic, or one of these parts. */
enum {
    KEPT,
    ERROR = BW_VM_ERROR,
    FAULT = BW_VM_FAULT,
    CAUSE = BW_VM_CAUSE,
    HAPPENING = BW_VM_HAPPENING,
    EXPLANATION = BW_VM_EXPLANATION,
    DEED = BW_VM_TOPIC_COUNT,
    ACTIVITY,
    ACTIVITIES,
    OBSTACLE,
    HINDRANCE,
    NAME, /* Kept, unless it is one of the few that the VM makes up. */
};

typedef struct {
    guint topic;
    const char *english;
    guint gaps[MOST_GAPS];
} Sentence;

static const Sentence sentences[] = {
#define BW_SENTENCE(topic, english, ...) { topic, english, { __VA_ARGS__ } },
#include "language/vm-sentences.def"
#undef BW_SENTENCE
};

/* The first `words` in `text` that are not within a quoted label or a name in brackets. */
static const char *
find_words(const char *text, const char *words, gsize length)
{
    gboolean quoted = FALSE;
    guint brackets = 0;

    for (const char *at = text; *at; at++) {
        if (at > text && (!quoted || *words == '"') && brackets == 0 &&
            strncmp(at, words, length) == 0)
            return at;
        if (*at == '"')
            quoted = !quoted;
        else if (!quoted && *at == '(')
            brackets++;
        else if (!quoted && *at == ')' && brackets > 0)
            brackets--;
    }
    return NULL;
}

/* Adds what stands in each gap of `english` to `fillings`. */
static gboolean
match(const char *english, const char *text, GPtrArray *fillings)
{
    const char *gap = strstr(english, "%s");

    if (!gap)
        return g_str_equal(english, text);
    if (strncmp(english, text, (gsize)(gap - english)) != 0)
        return FALSE;
    for (text += gap - english; gap;) {
        const char *words = gap + 2;

        gap = strstr(words, "%s");
        const gsize length = gap ? (gsize)(gap - words) : strlen(words);
        const char *end = gap                             ? find_words(text, words, length)
                          : g_str_has_suffix(text, words) ? text + strlen(text) - length
                                                          : NULL;
        if (!end)
            return FALSE;
        g_ptr_array_add(fillings, g_strndup(text, (gsize)(end - text)));
        text = end + length;
    }
    return TRUE;
}

static char *recognize(guint topic, const char *text, guint depth);

static char *
say_anew(const Sentence *sentence, const char *text, guint depth)
{
    g_autoptr(GPtrArray) fillings = g_ptr_array_new_with_free_func(g_free);

    if (!match(sentence->english, text, fillings))
        return NULL;
    for (guint i = 0; i < fillings->len; i++) {
        const guint topic = sentence->gaps[i];
        char *filling = topic == KEPT ? NULL : recognize(topic, fillings->pdata[i], depth + 1);

        if (filling) {
            g_free(fillings->pdata[i]);
            fillings->pdata[i] = filling;
        } else if (topic != KEPT && topic != NAME) {
            return NULL;
        }
    }
    g_ptr_array_set_size(fillings, MOST_GAPS);
    return g_strdup_printf(g_dpgettext2(GETTEXT_PACKAGE, "vm", sentence->english),
                           fillings->pdata[0], fillings->pdata[1], fillings->pdata[2],
                           fillings->pdata[3]);
}

static char *
recognize(guint topic, const char *text, guint depth)
{
    char *result = NULL;

    for (gsize i = 0; !result && depth < MOST_DEPTH && i < G_N_ELEMENTS(sentences); i++) {
        if (sentences[i].topic == topic)
            result = say_anew(&sentences[i], text, depth);
    }
    return result;
}

char *
bw_vm_text_translate(BwVmTopic topic, const char *text)
{
    char *result = text && strlen(text) <= MOST_BYTES ? recognize(topic, text, 0) : NULL;

    return result ? result : g_strdup(text);
}

const char *
bw_vm_error(const char *text)
{
    g_autofree char *result = bw_vm_text_translate(BW_VM_ERROR, text);

    return g_strcmp0(result, text) == 0 ? text : g_intern_string(result);
}
