/* Cuts off ears to get triangles, and then joins neighbours for as long as they stay convex. */
#include "bricks/split.h"

#include <brickwork/block.h>
#include <glib/gi18n-lib.h>

#define AT(ring, i) g_array_index(ring, BwGridPoint, (i) % (ring)->len)

/* 1 for a left turn, and -1 for a right one. */
static int
turn(BwGridPoint a, BwGridPoint b, BwGridPoint c)
{
    const gint64 left = (b.x - a.x) * (c.y - a.y), right = (b.y - a.y) * (c.x - a.x);

    return (left > right) - (left < right);
}

static int
turn_at(const GArray *ring, guint i)
{
    return turn(AT(ring, i + ring->len - 1), AT(ring, i), AT(ring, i + 1));
}

static gboolean
same(BwGridPoint a, BwGridPoint b)
{
    return a.x == b.x && a.y == b.y;
}

static GArray *
new_ring(void)
{
    return g_array_new(FALSE, FALSE, sizeof(BwGridPoint));
}

/* Drops repeats, spikes, and vertices in the middle of a side. */
static void
simplify(GArray *ring)
{
    for (guint i = 0, kept = 0; ring->len >= 3 && kept < ring->len;) {
        i %= ring->len;
        if (turn_at(ring, i) == 0) {
            g_array_remove_index(ring, i);
            kept = 0;
        } else {
            i++;
            kept++;
        }
    }
}

static gboolean
meet(BwGridPoint a, BwGridPoint b, BwGridPoint c, BwGridPoint d)
{
    return MAX(a.x, b.x) >= MIN(c.x, d.x) && MAX(c.x, d.x) >= MIN(a.x, b.x) &&
           MAX(a.y, b.y) >= MIN(c.y, d.y) && MAX(c.y, d.y) >= MIN(a.y, b.y) &&
           turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
}

static gboolean
crosses_itself(const GArray *ring)
{
    for (guint i = 0; i < ring->len; i++) {
        for (guint k = i + 2; k < ring->len - (i == 0); k++) {
            if (meet(AT(ring, i), AT(ring, i + 1), AT(ring, k), AT(ring, k + 1)))
                return TRUE;
        }
    }
    return FALSE;
}

/* The lowest of the leftmost vertices is always convex. */
static void
wind(GArray *ring)
{
    guint corner = 0;

    for (guint i = 1; i < ring->len; i++) {
        const BwGridPoint at = AT(ring, i), best = AT(ring, corner);

        corner = at.x < best.x || (at.x == best.x && at.y < best.y) ? i : corner;
    }
    if (turn_at(ring, corner) > 0)
        return;
    for (guint i = 0, k = ring->len - 1; i < k; i++, k--) {
        const BwGridPoint kept = AT(ring, i);

        AT(ring, i) = AT(ring, k);
        AT(ring, k) = kept;
    }
}

static gboolean
is_convex(const GArray *ring)
{
    for (guint i = 0; i < ring->len; i++) {
        if (turn_at(ring, i) < 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean
is_ear(const GArray *ring, guint tip)
{
    const BwGridPoint a = AT(ring, tip + ring->len - 1), b = AT(ring, tip), c = AT(ring, tip + 1);

    if (turn(a, b, c) <= 0)
        return FALSE;
    for (guint i = 2; i + 1 < ring->len; i++) {
        const BwGridPoint other = AT(ring, tip + i);

        if (turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0)
            return FALSE;
    }
    return TRUE;
}

/* The ear with the shortest cut, which avoids slivers. -1 if there is none. */
static gint
find_ear(const GArray *ring)
{
    double shortest = G_MAXDOUBLE;
    gint best = -1;

    for (guint i = 0; i < ring->len; i++) {
        const BwGridPoint a = AT(ring, i + ring->len - 1), c = AT(ring, i + 1);
        const double dx = (double)(a.x - c.x), dy = (double)(a.y - c.y);

        if (dx * dx + dy * dy < shortest && is_ear(ring, i)) {
            shortest = dx * dx + dy * dy;
            best = (gint)i;
        }
    }
    return best;
}

/* NULL unless they share a side and make one block. */
static GArray *
join(const GArray *first, const GArray *second)
{
    for (guint i = 0; first->len + second->len - 2 <= BW_BLOCK_MAX_VERTICES && i < first->len;
         i++) {
        for (guint k = 0; k < second->len; k++) {
            if (!same(AT(first, i), AT(second, k + 1)) || !same(AT(first, i + 1), AT(second, k)))
                continue;

            g_autoptr(GArray) joined = new_ring();
            for (guint n = 1; n < first->len; n++)
                g_array_append_val(joined, AT(first, i + n));
            for (guint n = 1; n < second->len; n++)
                g_array_append_val(joined, AT(second, k + n));
            return is_convex(joined) ? g_steal_pointer(&joined) : NULL;
        }
    }
    return NULL;
}

static void
join_all(GPtrArray *parts)
{
    for (guint i = 0; i < parts->len; i++) {
        for (guint k = i + 1; k < parts->len; k++) {
            GArray *joined = join(parts->pdata[i], parts->pdata[k]);

            if (!joined)
                continue;
            g_array_unref(parts->pdata[i]);
            parts->pdata[i] = joined;
            g_ptr_array_remove_index(parts, k);
            k = i;
        }
    }
}

const char *
bw_split_outline(const GArray *outline, GPtrArray *pieces)
{
    g_autoptr(GArray) ring = g_array_copy((GArray *)outline);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    simplify(ring);
    if (ring->len < 3)
        return _("The outline has no area");
    if (crosses_itself(ring))
        return _("The outline crosses or touches itself");
    wind(ring);
    if (ring->len <= BW_BLOCK_MAX_VERTICES && is_convex(ring)) {
        g_ptr_array_add(pieces, g_steal_pointer(&ring));
        return NULL;
    }
    while (ring->len >= 3) {
        const gint tip = find_ear(ring);

        if (tip < 0)
            return _("The outline crosses or touches itself");

        GArray *ear = new_ring();
        for (guint i = 0; i < 3; i++)
            g_array_append_val(ear, AT(ring, (guint)tip + ring->len - 1 + i));
        g_ptr_array_add(parts, ear);
        g_array_remove_index(ring, (guint)tip);
    }
    join_all(parts);
    for (guint i = 0; i < parts->len; i++) {
        simplify(parts->pdata[i]);
        g_ptr_array_add(pieces, g_array_ref(parts->pdata[i]));
    }
    return NULL;
}
