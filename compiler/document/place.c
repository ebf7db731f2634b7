#include "document/private.h"
#include "document/scanner.h"

#include <string.h>

/* Line and column are noted once in this many bytes, so that finding a place costs the same
   whatever the lines are like. */
#define STRIDE 256

BwPlace
bw_element_place(const BwElement *element)
{
    if (element->origin.document)
        return element->origin;
    return (BwPlace){ element->document, element->start };
}

BwPlace
bw_attribute_place(const BwElement *element, const BwAttribute *attribute, gssize index)
{
    if (element->origin.document || !attribute)
        return bw_element_place(element);
    if (index < 0)
        return (BwPlace){ element->document, attribute->start };

    const char *text = element->document->text;
    gsize offset = attribute->value_start;
    while (offset < attribute->value_end) {
        gunichar character = g_utf8_get_char(text + offset);
        gsize written = character == '&' ? bw_scan_reference(text + offset, &character) : 0;
        const int meant = g_unichar_to_utf8(character, NULL);

        if (written == 0)
            written = character == '\r' && text[offset + 1] == '\n' ? 2 : (gsize)meant;
        index -= meant;
        if (index < 0)
            break;
        offset += written;
    }
    return (BwPlace){ element->document, offset };
}

#define BLOCK 32

/* Of a block without a line end, or else -1. A compiler makes this into vector instructions. */
static int
count_characters(const char *block)
{
    guchar count = 0, ends = 0;

    for (int i = 0; i < BLOCK; i++) {
        count += ((guchar)block[i] & 0xc0) != 0x80;
        ends |= (block[i] == '\n') | (block[i] == '\r');
    }
    return ends ? -1 : count;
}

static BwPosition
advance(BwPosition position, const char *at, const char *end)
{
    /* Most text has no lone CR, and then only what follows its last LF needs a closer look. */
    for (const char *next; (next = memchr(at, '\n', (gsize)(end - at))) &&
                           !memchr(at, '\r', (gsize)MAX(next - at - 1, 0));
         at = next + 1)
        position = (BwPosition){ position.line + 1, 1 };
    for (int count; end - at >= BLOCK && (count = count_characters(at)) >= 0; at += BLOCK)
        position.column += (guint)count;
    for (; at < end; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
            position = (BwPosition){ position.line + 1, 1 };
        else if (*at != '\r' && ((guchar)*at & 0xc0) != 0x80)
            position.column++;
    }
    return position;
}

static const BwPosition *
milestones(BwDocument *document)
{
    if (g_once_init_enter(&document->milestones)) {
        const gsize count = document->length / STRIDE + 1;
        BwPosition *positions = g_new(BwPosition, count);

        positions[0] = (BwPosition){ 1, 1 };
        for (gsize i = 1; i < count; i++) {
            const char *end = document->text + i * STRIDE;
            positions[i] = advance(positions[i - 1], end - STRIDE, end);
        }
        g_once_init_leave(&document->milestones, positions);
    }
    return document->milestones;
}

void
bw_place_locate(BwPlace place, guint *line, guint *column)
{
    BwPosition position = { 0, 0 };

    if (place.document) {
        const gsize offset = MIN(place.offset, place.document->length);
        const char *at = place.document->text + offset;
        position = advance(milestones(place.document)[offset / STRIDE], at - offset % STRIDE, at);
    }
    if (line)
        *line = position.line;
    if (column)
        *column = position.column;
}
