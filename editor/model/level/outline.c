/* Cuts ears off the outline, and then joins the triangles for as long as they stay convex. */
#include "model/level/outline.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FLAT 1e-7 /* Square metres. */

typedef bw_block_vertex Vertex;

/* Twice the area of the triangle; positive if it turns left. */
static double
turn(Vertex a, Vertex b, Vertex c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static gboolean
same_place(Vertex a, Vertex b)
{
    return a.x == b.x && a.y == b.y;
}

static gboolean
lies_on(Vertex point, Vertex a, Vertex b)
{
    return fabs(turn(a, b, point)) <= FLAT &&
           (point.x - a.x) * (point.x - b.x) + (point.y - a.y) * (point.y - b.y) <= 0;
}

static gboolean
sides_meet(Vertex a, Vertex b, Vertex c, Vertex d)
{
    return (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) ||
           lies_on(a, c, d) || lies_on(b, c, d) || lies_on(c, a, b) || lies_on(d, a, b);
}

static Vertex
at(const GArray *ring, guint index)
{
    return g_array_index(ring, Vertex, index % ring->len);
}

/* Without repeats, and without vertices that lie on a straight side. */
static GArray *
ring_of(const Vertex *outline, guint count)
{
    GArray *ring = g_array_new(FALSE, FALSE, sizeof(Vertex));

    g_array_append_vals(ring, outline, count);
    for (guint i = 0; ring->len >= 3 && i < ring->len; i++) {
        if (lies_on(at(ring, i), at(ring, i + ring->len - 1), at(ring, i + 1))) {
            g_array_remove_index(ring, i);
            i = G_MAXUINT;
        }
    }
    return ring;
}

static char *
describe_flaw(const GArray *ring, double area)
{
    for (guint i = 0; i < ring->len; i++) {
        for (guint k = i + 2; k < ring->len - (i == 0); k++) {
            if (sides_meet(at(ring, i), at(ring, i + 1), at(ring, k), at(ring, k + 1)))
                return g_strdup_printf(_("The outline crosses itself, at sides %u and %u"), i + 1,
                                       k + 1);
        }
    }
    return fabs(area) > FLAT ? NULL : g_strdup(_("The outline encloses nothing"));
}

static gboolean
is_ear(const GArray *ring, guint index)
{
    const Vertex a = at(ring, index), b = at(ring, index + 1), c = at(ring, index + 2);

    for (guint i = 3; i < ring->len; i++) {
        const Vertex other = at(ring, index + i);

        if (turn(a, b, other) >= -FLAT && turn(b, c, other) >= -FLAT && turn(c, a, other) >= -FLAT)
            return FALSE;
    }
    return turn(a, b, c) > FLAT;
}

/* The ear with the shortest cut, which avoids slivers. -1 if there is none. */
static gint
find_ear(const GArray *ring)
{
    double shortest = INFINITY;
    gint found = -1;

    for (guint i = 0; i < ring->len; i++) {
        const Vertex a = at(ring, i), c = at(ring, i + 2);
        const double cut = hypotf(a.x - c.x, a.y - c.y);

        if (cut < shortest && is_ear(ring, i)) {
            shortest = cut;
            found = (gint)i;
        }
    }
    return found;
}

static gboolean
is_convex(const Vertex *vertices, guint count)
{
    for (guint i = 0; i < count; i++) {
        if (turn(vertices[i], vertices[(i + 1) % count], vertices[(i + 2) % count]) < -FLAT)
            return FALSE;
    }
    return count <= BW_BLOCK_MAX_VERTICES;
}

static gboolean
join(bw_block *a, const bw_block *b)
{
    const guint n = a->vertex_count, m = b->vertex_count;

    for (guint i = 0; i < n && n + m - 2 <= BW_BLOCK_MAX_VERTICES; i++) {
        for (guint k = 0; k < m; k++) {
            bw_block joined = { 0 };

            if (!same_place(a->vertices[i], b->vertices[(k + 1) % m]) ||
                !same_place(a->vertices[(i + 1) % n], b->vertices[k]))
                continue;
            for (guint step = 1; step < n; step++)
                joined.vertices[joined.vertex_count++] = a->vertices[(i + step) % n];
            for (guint step = 1; step < m; step++)
                joined.vertices[joined.vertex_count++] = b->vertices[(k + step) % m];
            if (!is_convex(joined.vertices, joined.vertex_count))
                return FALSE;
            *a = joined;
            return TRUE;
        }
    }
    return FALSE;
}

static void
join_all(GArray *pieces)
{
    for (guint i = 0; i < pieces->len; i++) {
        for (guint k = i + 1; k < pieces->len; k++) {
            if (join(&g_array_index(pieces, bw_block, i), &g_array_index(pieces, bw_block, k))) {
                g_array_remove_index(pieces, k);
                k = i;
            }
        }
    }
}

static void
reverse(GArray *ring)
{
    Vertex *vertices = (Vertex *)(gpointer)ring->data;

    for (guint i = 1, k = ring->len - 1; i < k; i++, k--) {
        const Vertex kept = vertices[i];

        vertices[i] = vertices[k];
        vertices[k] = kept;
    }
}

GArray *
bw_outline_split(const bw_block_vertex *outline, guint count, char **reason)
{
    if (count < 3 || count > BW_OUTLINE_MAX_VERTICES) {
        *reason = g_strdup_printf(_("An outline has 3 to %d vertices, not %u"),
                                  BW_OUTLINE_MAX_VERTICES, count);
        return NULL;
    }

    g_autoptr(GArray) ring = ring_of(outline, count);
    g_autoptr(GArray) pieces = g_array_new(FALSE, TRUE, sizeof(bw_block));
    double area = 0;

    for (guint i = 2; i < ring->len; i++)
        area += turn(at(ring, 0), at(ring, i - 1), at(ring, i));
    if ((*reason = describe_flaw(ring, area)))
        return NULL;
    if (area < 0)
        reverse(ring);
    while (!is_convex((Vertex *)(gpointer)ring->data, ring->len)) {
        const gint ear = find_ear(ring);

        if (ear < 0) {
            *reason = g_strdup(_("The outline is too thin to be split into blocks"));
            return NULL;
        }

        const guint first = (guint)ear;
        const bw_block triangle = { .vertex_count = 3,
                                    .vertices = { at(ring, first), at(ring, first + 1),
                                                  at(ring, first + 2) } };
        g_array_append_val(pieces, triangle);
        g_array_remove_index(ring, (first + 1) % ring->len);
    }

    bw_block rest = { .vertex_count = ring->len };
    memcpy(rest.vertices, ring->data, ring->len * sizeof(Vertex));
    g_array_prepend_val(pieces, rest);
    join_all(pieces);
    return g_steal_pointer(&pieces);
}
