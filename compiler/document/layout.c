#include "document/layout.h"
#include "document/edit.h"
#include "document/private.h"
#include "document/scanner.h"

#include <string.h>

typedef struct {
    GString *out;
    const BwLayout *layout;
    const char *text;
    guint depth;
    /* For bw_document_format(), which also breaks lines and tidies tags. */
    const BwElement *next_element;
} Writer;

const char *
bw_indentation_before(const char *text, const char *at)
{
    while (at > text && bw_is_blank(at[-1]))
        at--;
    return at == text || bw_is_newline(at[-1]) ? at : NULL;
}

const char *
bw_document_newline(const BwDocument *document)
{
    const char *at = document->text + strcspn(document->text, "\r\n");

    if (*at != '\r')
        return "\n";
    return at[1] == '\n' ? "\r\n" : "\r";
}

char *
bw_document_indent_step(const BwDocument *document)
{
    /* It is asked for each element that moves, and a generated file may indent none. */
    for (guint i = 1; i < MIN(document->element_count, 200); i++) {
        const char *child = document->text + document->elements[i].start;
        const char *parent = document->text + document->elements[i].parent->start;
        const char *inner = bw_indentation_before(document->text, child);
        const char *outer = inner ? bw_indentation_before(document->text, parent) : NULL;

        if (outer && child - inner > parent - outer)
            return g_strndup(inner + (parent - outer), (gsize)((child - inner) - (parent - outer)));
    }
    return g_strdup("  ");
}

static gboolean
ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static guint
count_lines(const char *start, const char *end)
{
    guint count = 0;

    for (const char *at = start; at < end; at++)
        count += ends_line(at);
    return count;
}

/* As it is, but for its line ends. */
static void
copy(const Writer *self, const char *start, const char *end)
{
    for (const char *at = start; at < end; at++) {
        if (ends_line(at))
            g_string_append(self->out, self->layout->newline);
        else if (*at != '\r')
            g_string_append_c(self->out, *at);
    }
}

static void
break_lines(const Writer *self, guint count)
{
    for (guint i = 0; i < count; i++)
        g_string_append(self->out, self->layout->newline);
    g_string_append(self->out, self->layout->indent);
    for (guint i = 0; i < self->depth; i++)
        g_string_append(self->out, self->layout->step);
}

/* A tag's further lines move along with its first. */
static void
write_gap_in_tag(const Writer *self, const BwToken *tag, const char *start, const char *end)
{
    const guint lines = count_lines(start, end);

    if (lines == 0) {
        if (!self->next_element)
            copy(self, start, end);
        else if (*end != '/' && *end != '>')
            g_string_append_c(self->out, ' ');
        return;
    }

    const char *tag_line = bw_indentation_before(self->text, tag->start);
    const char *line = bw_indentation_before(self->text, end);
    break_lines(self, lines);
    if (tag_line && line && end - line >= tag->start - tag_line)
        copy(self, line + (tag->start - tag_line), end);
    else
        g_string_append(self->out, "    ");
}

static void
write_start_tag(const Writer *self, const BwToken *tag)
{
    const char *done = tag->name_end;
    BwRawAttribute attribute;

    copy(self, tag->start, done);
    for (const char *at = done; bw_scan_attribute(&at, &attribute); done = at) {
        write_gap_in_tag(self, tag, done, attribute.name);
        if (self->next_element) {
            copy(self, attribute.name, attribute.name_end);
            g_string_append_c(self->out, '=');
            copy(self, attribute.value - 1, at);
        } else {
            copy(self, attribute.name, at);
        }
    }
    write_gap_in_tag(self, tag, done, bw_skip_space(done));
    copy(self, bw_skip_space(done), tag->end);
}

/* The white space from `start` up to `token`, which follows one of the kind `previous`. */
static void
write_gap(const Writer *self, const char *start, BwTokenKind previous, const BwToken *token)
{
    const guint lines = count_lines(start, token->start);

    if (lines > 0)
        break_lines(self, lines);
    else if (!self->next_element)
        copy(self, start, token->start);
    else if (token->kind == BW_TOKEN_COMMENT)
        g_string_append_c(self->out, ' ');
    else if (previous != BW_TOKEN_OPEN || token->kind != BW_TOKEN_CLOSE)
        break_lines(self, 1);
}

/* White space may matter in an element that holds text, so `tag` grows to span all of it, and
   passes for a piece that is copied as it is. */
static void
take_element(Writer *self, BwToken *tag)
{
    const BwElement *element = self->next_element++;

    if (!element->text || !element->parent)
        return;

    const BwElement *last = element;
    while (last->child_count > 0)
        last = last->children[last->child_count - 1];
    self->next_element = last + 1;
    tag->kind = BW_TOKEN_INSTRUCTION;
    tag->end = self->text + element->end;
}

static gboolean
is_text(BwTokenKind kind)
{
    return kind == BW_TOKEN_TEXT || kind == BW_TOKEN_CDATA;
}

static gboolean
write_all(Writer *self, const char *start, const char *end)
{
    BwTokenKind previous = BW_TOKEN_END;
    const char *done = start;

    for (BwToken token = bw_scan_token(start); token.start < end;
         token = bw_scan_token(token.end)) {
        if (token.kind == BW_TOKEN_SPACE)
            continue;
        if (token.kind == BW_TOKEN_BROKEN || (token.kind == BW_TOKEN_CLOSE && self->depth-- == 0))
            return FALSE;

        if (is_text(previous) || is_text(token.kind))
            copy(self, done, token.start);
        else if (previous != BW_TOKEN_END)
            write_gap(self, done, previous, &token);

        if (bw_token_starts_element(&token) && self->next_element)
            take_element(self, &token);
        /* A tag after text has not moved, so its further lines must not. */
        if (bw_token_starts_element(&token) && !is_text(previous))
            write_start_tag(self, &token);
        else
            copy(self, token.start, token.end);
        self->depth += token.kind == BW_TOKEN_OPEN;
        previous = token.kind;
        done = token.end;
    }
    return self->depth == 0;
}

gboolean
bw_layout_append(GString *out, const BwLayout *layout, const char *text, const char *start,
                 const char *end)
{
    Writer self = { .out = out, .layout = layout, .text = text };

    return write_all(&self, start, end);
}

char *
bw_element_to_xml(const BwElement *element)
{
    const char *text = element->document->text;
    g_autofree char *step = bw_document_indent_step(element->document);
    const BwLayout layout = { .newline = "\n", .indent = "", .step = step };
    GString *xml = g_string_new(NULL);

    bw_layout_append(xml, &layout, text, text + element->start, text + element->end);
    return g_string_free(xml, FALSE);
}

BwDocument *
bw_document_format(const BwDocument *document, GError **error)
{
    const BwLayout layout = { .newline = bw_document_newline(document),
                              .indent = "",
                              .step = "  " };
    Writer self = {
        .out = g_string_sized_new(document->length),
        .layout = &layout,
        .text = document->text,
        .next_element = document->elements,
    };

    write_all(&self, document->text, document->text + document->length);
    g_string_append(self.out, layout.newline);
    return bw_document_revise(document, self.out, error);
}
