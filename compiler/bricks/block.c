#include "bricks/block.h"

#include <math.h>
#include <scene/space/block.h>

#define SPACES " \t\r\n"

static char *
describe_count(guint count)
{
    return g_strdup_printf(_("A block has 3 to %d vertices, not %u"), BW_BLOCK_MAX_VERTICES, count);
}

char *
bw_block_describe_flaw(const bw_block *block)
{
    uint32_t vertex;

    switch (bw_block_find_flaw(block, &vertex)) {
    case BW_BLOCK_SOUND:
        break;
    case BW_BLOCK_VERTEX_COUNT:
        return describe_count(block->vertex_count);
    case BW_BLOCK_NOT_FINITE:
        return g_strdup(_("A number of the block is not finite"));
    case BW_BLOCK_TOO_FAR:
        return g_strdup_printf(_("The block reaches over %d m from its origin"), BW_BLOCK_REACH);
    case BW_BLOCK_REPEATED_VERTEX:
        return g_strdup_printf(_("Vertex %u of the block repeats an earlier one"), vertex + 1);
    case BW_BLOCK_NO_AREA:
        return g_strdup(_("The vertices of the block lie on one line"));
    case BW_BLOCK_BOW_TIE:
        return g_strdup_printf(_("The outline of the block crosses itself, at side %u"),
                               vertex + 1);
    case BW_BLOCK_CONCAVE:
        return g_strdup_printf(_("The outline of the block is concave at vertex %u"), vertex + 1);
    case BW_BLOCK_TOP_BELOW_BOTTOM:
        return g_strdup_printf(_("The top of the block is below its bottom at vertex %u"),
                               vertex + 1);
    case BW_BLOCK_NO_HEIGHT:
        return g_strdup(_("The block has no height"));
    case BW_BLOCK_TOP_NOT_PLANAR:
        return g_strdup(_("The top of the block is not planar"));
    }
    return NULL;
}

static gboolean
read_word(const BwSpot *spot, gsize start, gsize length, float *out)
{
    const char *word = spot->attribute->value + start;
    char *end;
    double number = g_ascii_strtod(word, &end);

    /* A scene has a million of these, so only an odd one is copied for the careful reader. */
    if ((end != word + length || strspn(word, "+-.0123456789eE") < length) &&
        !bw_read_decimal(spot, bw_unit_copy(spot->unit, word, length), (gssize)start, &number))
        return FALSE;
    if (fabs(number) > BW_BLOCK_REACH) {
        bw_error_at(spot, (gssize)start, "bad-block",
                    _("The numbers of a block lie between -%d and %d"), BW_BLOCK_REACH,
                    BW_BLOCK_REACH);
        return FALSE;
    }
    *out = (float)number;
    return TRUE;
}

/* Reads the numbers in a stretch of the attribute, and keeps the first `capacity`. Returns how many
   there are, or -1 after an error. */
static gint
read_numbers(const BwSpot *spot, gsize start, gsize end, float *numbers, gint capacity)
{
    const char *text = spot->attribute->value;
    gint count = 0;
    float extra;

    for (gsize at = start; (at += strspn(text + at, SPACES)) < end; count++) {
        const gsize length = MIN(strcspn(text + at, SPACES), end - at);
        if (!read_word(spot, at, length, count < capacity ? &numbers[count] : &extra))
            return -1;
        at += length;
    }
    return count;
}

/* Leaves `numbers` alone if the attribute is absent. */
static gboolean
read_exactly(const BwSpot *whole, const char *name, float *numbers, gint wanted)
{
    const BwSpot spot = bw_spot_at(whole, whole->element, name);

    if (!spot.attribute)
        return TRUE;

    const gint count = read_numbers(&spot, 0, strlen(spot.attribute->value), numbers, wanted);
    if (count >= 0 && count != wanted)
        bw_error_at(&spot, 0, "bad-block",
                    g_dngettext(GETTEXT_PACKAGE, "“%s” needs %d number, not %d",
                                "“%s” needs %d numbers, not %d", (gulong)wanted),
                    name, wanted, count);
    return count == wanted;
}

/* `starts` gets the place of each vertex in the attribute. */
static gboolean
read_outline(const BwSpot *whole, bw_block *block, gsize *starts)
{
    const BwSpot spot = bw_spot_at(whole, whole->element, "vertices");
    guint count = 0;

    if (!bw_require_attribute(whole, "vertices"))
        return FALSE;

    const char *text = spot.attribute->value;
    for (gsize at = 0; text[at += strspn(text + at, SPACES)]; count++) {
        const gsize end = at + strcspn(text + at, ",");
        float pair[2] = { 0, 0 };
        const gint found = read_numbers(&spot, at, end, pair, 2);

        if (found >= 0 && found != 2)
            bw_diagnostic_hint(bw_error_at(&spot, (gssize)at, "bad-block",
                                           _("Vertex %u needs two numbers, x and y"), count + 1),
                               _("Write commas between vertices, and decimals with a point: "
                                 "0 0, 4.5 0, 4.5 2"));
        if (found != 2)
            return FALSE;
        if (count < BW_BLOCK_MAX_VERTICES) {
            block->vertices[count] = (bw_block_vertex){ pair[0], pair[1], 0 };
            starts[count] = at;
        }
        at = end + (text[end] == ',');
    }
    if (count < 3 || count > BW_BLOCK_MAX_VERTICES) {
        g_autofree char *message = describe_count(count);
        bw_error_at(&spot, 0, "bad-block", "%s", message);
        return FALSE;
    }
    block->vertex_count = count;
    return TRUE;
}

static const char *
read_texture(const BwSpot *spot, const char *otherwise)
{
    const char *name = bw_element_get(spot->element, "texture");

    return name ? bw_trim(spot->unit, name, NULL) : otherwise;
}

/* The position among the block's surfaces, or -1 after an error. */
static gint
read_side(const BwSpot *whole, guint sides)
{
    const BwSpot spot = bw_spot_at(whole, whole->element, "side");
    const char *side = bw_require_attribute(whole, "side");
    guint64 number;

    if (!side)
        return -1;
    if (g_ascii_strcasecmp(side, "top") == 0)
        return BW_SURFACE_TOP;
    if (g_ascii_strcasecmp(side, "bottom") == 0)
        return BW_SURFACE_BOTTOM;
    if (g_ascii_string_to_unsigned(side, 10, 1, sides, &number, NULL))
        return BW_SURFACE_SIDES + (gint)number - 1;
    bw_diagnostic_hint(bw_error_at(&spot, 0, "bad-block", _("The block has no side “%s”"), side),
                       _("Write top, bottom, or a number from 1 to %u"), sides);
    return -1;
}

static gboolean
read_surface(const BwSpot *spot, bw_block *block, const BwElement **written)
{
    const gint index = read_side(spot, block->vertex_count);
    bw_surface surface = { .scale = 1 };
    float offset[2] = { 0, 0 };

    bw_check_attributes(spot, "side texture offset scale angle");
    bw_check_no_children(spot);

    gboolean sound = read_exactly(spot, "offset", offset, 2);
    sound &= read_exactly(spot, "scale", &surface.scale, 1);
    sound &= read_exactly(spot, "angle", &surface.angle, 1);
    if (surface.scale == 0) {
        const BwSpot scale = bw_spot_at(spot, spot->element, "scale");
        bw_error_at(&scale, 0, "bad-block", _("The scale of a texture cannot be 0"));
        sound = FALSE;
    }
    if (index < 0)
        return FALSE;
    if (written[index]) {
        const BwSpot side = bw_spot_at(spot, spot->element, "side");
        g_autofree char *first = bw_describe_place(written[index]);
        bw_diagnostic_hint(bw_error_at(&side, 0, "bad-block", _("This side has a surface already")),
                           _("The first is at %s"), first);
        return FALSE;
    }
    written[index] = spot->element;
    surface.offset_u = offset[0];
    surface.offset_v = offset[1];
    surface.texture = read_texture(spot, block->surfaces[index].texture);
    block->surfaces[index] = surface;
    return sound;
}

static gboolean
read_surfaces(const BwSpot *spot, bw_block *block)
{
    const BwElement *written[G_N_ELEMENTS(block->surfaces)] = { NULL };
    const char *texture = read_texture(spot, NULL);
    gboolean sound = TRUE;

    for (guint i = 0; i < BW_SURFACE_SIDES + block->vertex_count; i++)
        block->surfaces[i] = (bw_surface){ .texture = texture, .scale = 1 };
    for (guint i = 0; i < spot->element->child_count; i++) {
        const BwSpot child = bw_spot_at(spot, spot->element->children[i], NULL);
        if (g_str_equal(child.element->name, "surface") && !bw_element_is_disabled(child.element))
            sound &= read_surface(&child, block, written);
    }
    return sound;
}

static void
report_flaw(const BwSpot *whole, const bw_block *block, const gsize *starts)
{
    uint32_t vertex;
    const bw_block_flaw flaw = bw_block_find_flaw(block, &vertex);
    const gboolean of_top = flaw >= BW_BLOCK_TOP_BELOW_BOTTOM;
    const char *height = bw_element_get(whole->element, "rises") ? "rises"
                         : bw_element_get(whole->element, "top") ? "top"
                                                                 : "bottom";
    const BwSpot spot = bw_spot_at(whole, whole->element, of_top ? height : "vertices");
    g_autofree char *message = bw_block_describe_flaw(block);
    BwDiagnostic *error =
        bw_error_at(&spot, of_top ? 0 : (gssize)starts[vertex], "bad-block", "%s", message);

    if (flaw == BW_BLOCK_CONCAVE)
        bw_diagnostic_hint(error, _("Split it into convex blocks at that vertex"));
    else if (flaw == BW_BLOCK_BOW_TIE)
        bw_diagnostic_hint(error, _("List the vertices in their order around the outline"));
    else if (flaw == BW_BLOCK_TOP_NOT_PLANAR)
        bw_diagnostic_hint(error, _("Split it into triangles, whose tops are always planar"));
}

gboolean
bw_read_block(const BwSpot *spot, bw_block *block)
{
    gsize starts[BW_BLOCK_MAX_VERTICES] = { 0 };
    float rises[BW_BLOCK_MAX_VERTICES] = { 0 };

    *block = (bw_block){ .top = 1 };

    gboolean sound = read_exactly(spot, "bottom", &block->bottom, 1);
    sound &= read_exactly(spot, "top", &block->top, 1);
    if (!read_outline(spot, block, starts))
        return FALSE;
    sound &= read_exactly(spot, "rises", rises, (gint)block->vertex_count);
    for (guint i = 0; i < block->vertex_count; i++)
        block->vertices[i].rise = rises[i];

    const gboolean has_surfaces = read_surfaces(spot, block);
    if (sound && bw_block_normalize(block, NULL) != BW_OK) {
        report_flaw(spot, block, starts);
        return FALSE;
    }
    return sound && has_surfaces;
}
