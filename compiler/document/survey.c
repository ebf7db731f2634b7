#include "document/survey.h"
#include "document/scanner.h"

#include <glib/gi18n-lib.h>

typedef struct {
    BwDocument *document;
    BwDiagnostics *diagnostics;
    BwSurvey *totals;
    guint depth;
    gboolean has_doctype;
} Surveyor;

#define refuse(self, at, code, ...)                                                                \
    bw_diagnose_at((self)->diagnostics, (self)->document, (gsize)((at) - (self)->document->text),  \
                   (code), __VA_ARGS__)

/* The length of the "&name;" at `at`, or 0. */
static int
entity_length(const char *at)
{
    int length = 1;

    while (length < 64 && (g_ascii_isalpha(at[length]) || at[length] == '_' ||
                           (length > 1 && (g_ascii_isdigit(at[length]) || at[length] == '-' ||
                                           at[length] == '.'))))
        length++;
    return length > 1 && at[length] == ';' ? length + 1 : 0;
}

static gboolean
check_ampersand(Surveyor *self, const char *at, gboolean in_attribute)
{
    gunichar character = 0;

    if (bw_scan_reference(at, &character) > 0) {
        if (!bw_is_xml_character(character))
            refuse(self, at, "bad-character", _("This stands for a character that XML forbids"));
        return bw_is_xml_character(character);
    }

    /* "a &&b; c = 1" is code, and text between tags only describes. */
    const int length = entity_length(at);
    if (length == 0 || at[-1] == '&' || !(in_attribute || self->has_doctype))
        return TRUE;

    BwDiagnostic *diagnostic =
        refuse(self, at, "unknown-entity", _("The entity “%.*s” is unknown"), length, at);
    bw_diagnostic_hint(diagnostic, "%s",
                       self->has_doctype ? _("A DOCTYPE is never expanded. Write the text itself.")
                                         : _("Write the character itself, or “&” as &amp;."));
    return FALSE;
}

#define BLOCK 32

/* A compiler makes this into vector instructions. */
static gboolean
is_plain_block(const char *block)
{
    guchar odd = 0;

    for (int i = 0; i < BLOCK; i++)
        odd |= ((guchar)block[i] < ' ') | (block[i] == '&') | ((guchar)block[i] == 0xef);
    return !odd;
}

static gboolean
check_characters(Surveyor *self, const BwToken *token)
{
    const char *at = token->start;

    while (token->end - at >= BLOCK && is_plain_block(at))
        at += BLOCK;
    for (; at < token->end; at++) {
        const guchar byte = (guchar)*at;

        if (G_LIKELY(byte > '&' && byte != 0xef))
            continue;
        if (byte == '&' && token->kind != BW_TOKEN_CDATA &&
            !check_ampersand(self, at, token->kind != BW_TOKEN_TEXT))
            return FALSE;
        if ((byte < ' ' || byte == 0xef) && !bw_is_xml_character(g_utf8_get_char(at))) {
            refuse(self, at, "bad-character", _("XML forbids the character U+%04X"),
                   g_utf8_get_char(at));
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean
count_element(Surveyor *self, const BwToken *tag)
{
    if (self->depth == 0 && self->totals->elements > 0) {
        BwDiagnostic *diagnostic = refuse(self, tag->start, "second-root",
                                          _("“%.*s” stands after the end of the root element"),
                                          (int)(tag->name_end - tag->name), tag->name);
        bw_diagnostic_hint(diagnostic, _("A file has one root element, which holds all others."));
    } else if (self->depth == BW_MAX_DEPTH) {
        refuse(self, tag->start, "too-deep", _("Elements are nested deeper than the limit of %d"),
               BW_MAX_DEPTH);
    } else if (self->totals->elements == BW_MAX_ELEMENTS) {
        refuse(self, tag->start, "too-many-elements",
               _("The file has more elements than the limit of %d"), BW_MAX_ELEMENTS);
    } else if (tag->attribute_count > BW_MAX_ATTRIBUTES) {
        refuse(self, tag->start, "too-many-attributes",
               _("This element has more attributes than the limit of %d"), BW_MAX_ATTRIBUTES);
    } else {
        self->totals->elements++;
        self->totals->attributes += tag->attribute_count;
        self->depth += tag->kind == BW_TOKEN_OPEN;
        return TRUE;
    }
    return FALSE;
}

static gboolean
check_token(Surveyor *self, const BwToken *token)
{
    BwDiagnostic *diagnostic;

    switch (token->kind) {
    case BW_TOKEN_BROKEN:
        diagnostic = refuse(self, token->start, "bad-xml", "%s", _(token->problem));
        if (token->hint)
            bw_diagnostic_hint(diagnostic, "%s", _(token->hint));
        return FALSE;
    case BW_TOKEN_OPEN:
    case BW_TOKEN_EMPTY:
        return count_element(self, token) && check_characters(self, token);
    case BW_TOKEN_CLOSE:
        if (self->depth == 0) {
            refuse(self, token->start, "bad-xml", _("This end tag has no element to close"));
            return FALSE;
        }
        self->depth--;
        return TRUE;
    case BW_TOKEN_TEXT:
    case BW_TOKEN_CDATA:
        if (self->depth > 0)
            return check_characters(self, token);
        refuse(self, bw_skip_space(token->start), "bad-xml", "%s",
               self->totals->elements > 0 ? _("Text stands after the end of the root element")
                                          : _("The file is not XML: expected “<” here"));
        return FALSE;
    case BW_TOKEN_DOCTYPE:
        self->has_doctype = TRUE;
        return TRUE;
    default:
        return TRUE;
    }
}

gboolean
bw_document_survey(BwDocument *document, BwSurvey *survey, BwDiagnostics *diagnostics)
{
    Surveyor self = { .document = document, .diagnostics = diagnostics, .totals = survey };

    *survey = (BwSurvey){ 0 };
    for (BwToken token = bw_scan_token(document->text); token.kind != BW_TOKEN_END;
         token = bw_scan_token(token.end)) {
        if (!check_token(&self, &token))
            return FALSE;
    }
    if (survey->elements == 0)
        refuse(&self, document->text, "empty-file", "%s",
               *bw_skip_space(document->text) ? _("The file holds no element")
                                              : _("The file is empty"));
    return survey->elements > 0;
}
