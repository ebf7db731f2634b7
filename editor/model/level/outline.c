#include "model/level/outline.h"

#include "bricks/split.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <scene/space/block.h>

static BwGridPoint
point_of(bw_block_vertex vertex)
{
    return (BwGridPoint){ llround(vertex.x * BW_SPLIT_GRID), llround(vertex.y * BW_SPLIT_GRID) };
}

/* A split makes no new points, so each keeps its exact place and its rise. */
static bw_block
block_of(const GArray *piece, const GArray *points, const bw_block_vertex *outline)
{
    bw_block block = { .vertex_count = piece->len };

    for (guint i = 0; i < piece->len; i++) {
        const BwGridPoint wanted = g_array_index(piece, BwGridPoint, i);
        const BwGridPoint *first = &g_array_index(points, BwGridPoint, 0), *at = first;

        while (at->x != wanted.x || at->y != wanted.y)
            at++;
        block.vertices[i] = outline[at - first];
    }
    return block;
}

GArray *
bw_outline_split(const bw_block_vertex *outline, guint count, char **reason)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(BwGridPoint));
    g_autoptr(GPtrArray) pieces = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    if (count < 3 || count > BW_OUTLINE_MAX_VERTICES) {
        *reason = g_strdup_printf(_("An outline has 3 to %d vertices, not %u"),
                                  BW_OUTLINE_MAX_VERTICES, count);
        return NULL;
    }
    for (guint i = 0; i < count; i++) {
        const bw_block_vertex from_first = { outline[i].x - outline->x, outline[i].y - outline->y,
                                             0 };

        if (!(fabsf(from_first.x) <= BW_BLOCK_REACH && fabsf(from_first.y) <= BW_BLOCK_REACH)) {
            *reason =
                g_strdup_printf(_("The block reaches over %d m from its origin"), BW_BLOCK_REACH);
            return NULL;
        }

        const BwGridPoint point = point_of(from_first);
        g_array_append_val(points, point);
    }

    const char *flaw = bw_split_outline(points, pieces);
    if (flaw) {
        *reason = g_strdup(flaw);
        return NULL;
    }

    GArray *blocks = g_array_new(FALSE, FALSE, sizeof(bw_block));
    for (guint i = 0; i < pieces->len; i++) {
        const bw_block block = block_of(pieces->pdata[i], points, outline);

        g_array_append_val(blocks, block);
    }
    return blocks;
}
