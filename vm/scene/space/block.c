#include "scene/space/block.h"

#include "core/memory.h"

#include <math.h>

/* Both in metres, and wide enough for numbers that were rounded to millimetres in a file. */
#define OUTLINE_TOLERANCE 0.002
#define TOP_TOLERANCE 0.005
#define SHORTEST_EDGE 0.0001

static const bw_block_vertex *
vertex_at(const bw_block *block, uint32_t index)
{
    return &block->vertices[index % block->vertex_count];
}

static double
distance(const bw_block_vertex *a, const bw_block_vertex *b)
{
    const double x = (double)b->x - a->x, y = (double)b->y - a->y;

    return sqrt(x * x + y * y);
}

/* Twice the area of the triangle; positive if it turns left. */
static double
turn(const bw_block_vertex *a, const bw_block_vertex *b, const bw_block_vertex *c)
{
    return ((double)b->x - a->x) * ((double)c->y - a->y) -
           ((double)b->y - a->y) * ((double)c->x - a->x);
}

/* How far the point lies to the left of the side's line. */
static double
inset(const bw_block *block, uint32_t side, const bw_block_vertex *point)
{
    const bw_block_vertex *a = vertex_at(block, side), *b = vertex_at(block, side + 1);

    return turn(a, b, point) / distance(a, b);
}

static double
signed_area(const bw_block *block)
{
    double sum = 0;

    for (uint32_t i = 2; i < block->vertex_count; i++)
        sum += turn(&block->vertices[0], &block->vertices[i - 1], &block->vertices[i]);
    return sum / 2;
}

static bw_block_flaw
find_bad_number(const bw_block *block)
{
    bool finite = isfinite(block->bottom) && isfinite(block->top);
    float farthest = fmaxf(fabsf(block->bottom), fabsf(block->top));

    for (uint32_t i = 0; i < block->vertex_count; i++) {
        const bw_block_vertex *at = &block->vertices[i];
        finite = finite && isfinite(at->x) && isfinite(at->y) && isfinite(at->rise);
        farthest = fmaxf(fmaxf(farthest, fabsf(at->rise)), fmaxf(fabsf(at->x), fabsf(at->y)));
    }
    for (uint32_t i = 0; i < BW_SURFACE_SIDES + block->vertex_count; i++) {
        const bw_surface *surface = &block->surfaces[i];
        finite = finite && isfinite(surface->offset_u) && isfinite(surface->offset_v) &&
                 isfinite(surface->scale) && isfinite(surface->angle);
    }
    if (!finite)
        return BW_BLOCK_NOT_FINITE;
    return farthest > BW_BLOCK_REACH ? BW_BLOCK_TOO_FAR : BW_BLOCK_SOUND;
}

static bool
straddles(const bw_block *block, uint32_t line, uint32_t side)
{
    const bw_block_vertex *a = vertex_at(block, line), *b = vertex_at(block, line + 1);

    return turn(a, b, vertex_at(block, side)) * turn(a, b, vertex_at(block, side + 1)) < 0;
}

/* Why an outline is not convex. */
static bw_block_flaw
explain_dent(const bw_block *block, double sense, uint32_t *vertex)
{
    const uint32_t count = block->vertex_count;
    double deepest = 0;

    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + 2; j < count; j++) {
            if (straddles(block, i, j) && straddles(block, j, i)) {
                *vertex = i;
                return BW_BLOCK_BOW_TIE;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const double depth = sense * inset(block, i, vertex_at(block, i + 2));
        if (depth < deepest) {
            deepest = depth;
            *vertex = (i + 1) % count;
        }
    }
    return BW_BLOCK_CONCAVE;
}

static bw_block_flaw
find_bad_outline(const bw_block *block, uint32_t *vertex)
{
    const uint32_t count = block->vertex_count;
    double perimeter = 0;

    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            if (fabsf(block->vertices[i].x - block->vertices[j].x) < SHORTEST_EDGE &&
                fabsf(block->vertices[i].y - block->vertices[j].y) < SHORTEST_EDGE) {
                *vertex = i;
                return BW_BLOCK_REPEATED_VERTEX;
            }
        }
    }

    const double area = signed_area(block), sense = area < 0 ? -1 : 1;
    for (uint32_t i = 0; i < count; i++) {
        const bw_block_vertex *a = &block->vertices[i], *b = vertex_at(block, i + 1);
        const double length = distance(a, b);

        perimeter += length;
        for (uint32_t j = 0; j < count; j++) {
            if (sense * turn(a, b, &block->vertices[j]) < -OUTLINE_TOLERANCE * length)
                return explain_dent(block, sense, vertex);
        }
    }
    return 2 * fabs(area) < SHORTEST_EDGE * perimeter ? BW_BLOCK_NO_AREA : BW_BLOCK_SOUND;
}

static bw_block_flaw
find_bad_top(const bw_block *block, uint32_t *vertex)
{
    const bw_slope slope = bw_block_slope(block);
    double tallest = 0, worst = 0;

    for (uint32_t i = 0; i < block->vertex_count; i++) {
        const bw_block_vertex *at = &block->vertices[i];
        const double top = (double)block->top + at->rise;
        const double off = fabs(slope.height + slope.dx * at->x + slope.dy * at->y - top);

        if (top < block->bottom - SHORTEST_EDGE) {
            *vertex = i;
            return BW_BLOCK_TOP_BELOW_BOTTOM;
        }
        tallest = fmax(tallest, top - block->bottom);
        if (off > worst) {
            worst = off;
            *vertex = i;
        }
    }
    if (tallest < SHORTEST_EDGE)
        return BW_BLOCK_NO_HEIGHT;
    return worst > TOP_TOLERANCE ? BW_BLOCK_TOP_NOT_PLANAR : BW_BLOCK_SOUND;
}

bw_block_flaw
bw_block_find_flaw(const bw_block *block, uint32_t *vertex)
{
    *vertex = 0;
    if (block->vertex_count < 3 || block->vertex_count > BW_BLOCK_MAX_VERTICES)
        return BW_BLOCK_VERTEX_COUNT;

    bw_block_flaw flaw = find_bad_number(block);
    if (flaw == BW_BLOCK_SOUND)
        flaw = find_bad_outline(block, vertex);
    if (flaw == BW_BLOCK_SOUND)
        flaw = find_bad_top(block, vertex);
    return flaw;
}

static bw_result
refuse(const bw_block *block, bw_block_flaw flaw, unsigned vertex, bw_error *error)
{
    const bw_result bad = BW_ERROR_ARGUMENT;

    switch (flaw) {
    case BW_BLOCK_SOUND:
        break;
    case BW_BLOCK_VERTEX_COUNT:
        return bw_fail(error, bad, "A block has 3 to %d vertices, not %u", BW_BLOCK_MAX_VERTICES,
                       (unsigned)block->vertex_count);
    case BW_BLOCK_NOT_FINITE:
        return bw_fail(error, bad, "A number of the block is not finite");
    case BW_BLOCK_TOO_FAR:
        return bw_fail(error, bad, "The block reaches over %d m from its origin", BW_BLOCK_REACH);
    case BW_BLOCK_REPEATED_VERTEX:
        return bw_fail(error, bad, "Vertex %u of the block repeats an earlier one", vertex);
    case BW_BLOCK_NO_AREA:
        return bw_fail(error, bad, "The vertices of the block lie on one line");
    case BW_BLOCK_BOW_TIE:
        return bw_fail(error, bad, "The outline of the block crosses itself, at side %u", vertex);
    case BW_BLOCK_CONCAVE:
        return bw_fail(error, bad, "The outline of the block is concave at vertex %u", vertex);
    case BW_BLOCK_TOP_BELOW_BOTTOM:
        return bw_fail(error, bad, "The top of the block is below its bottom at vertex %u", vertex);
    case BW_BLOCK_NO_HEIGHT:
        return bw_fail(error, bad, "The block has no height");
    case BW_BLOCK_TOP_NOT_PLANAR:
        return bw_fail(error, bad, "The top of the block is not planar");
    }
    return BW_OK;
}

bw_result
bw_block_normalize(bw_block *block, bw_error *error)
{
    uint32_t vertex;

    if (!block)
        return bw_fail(error, BW_ERROR_ARGUMENT, "There is no block");

    const bw_block_flaw flaw = bw_block_find_flaw(block, &vertex);
    if (flaw != BW_BLOCK_SOUND)
        return refuse(block, flaw, vertex + 1, error);

    if (signed_area(block) < 0) {
        const bw_block written = *block;
        const uint32_t count = block->vertex_count;

        for (uint32_t i = 0; i < count; i++) {
            block->vertices[i] = *vertex_at(&written, count - i);
            block->surfaces[BW_SURFACE_SIDES + i] =
                written.surfaces[BW_SURFACE_SIDES + count - 1 - i];
        }
    }
    return BW_OK;
}

float
bw_block_volume(const bw_block *block)
{
    const bw_block_vertex *a = &block->vertices[0];
    double sum = 0;

    for (uint32_t i = 2; i < block->vertex_count; i++) {
        const bw_block_vertex *b = &block->vertices[i - 1], *c = &block->vertices[i];
        const double rise = ((double)a->rise + b->rise + c->rise) / 3;
        sum += turn(a, b, c) / 2 * (rise + block->top - block->bottom);
    }
    return (float)sum;
}

bool
bw_block_height(const bw_block *block, float x, float y, float *height)
{
    const bw_block_vertex point = { x, y, 0 };

    for (uint32_t i = 0; i < block->vertex_count; i++) {
        if (!(inset(block, i, &point) >= -SHORTEST_EDGE))
            return false;
    }

    const bw_slope slope = bw_block_slope(block);
    *height = (float)(slope.height + slope.dx * x + slope.dy * y);
    return true;
}
