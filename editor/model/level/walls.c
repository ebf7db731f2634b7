/* Walls along a way, and the floor of the room that they close. */
#include "model/level/work.h"

/* A corner sharper than this many half thicknesses is cut off square. */
#define LONGEST_MITRE 4
#define FLOOR_THICKNESS 0.2F
#define SLACK 0.01F

static bw_block_vertex
left_of(bw_block_vertex from, bw_block_vertex to)
{
    const float length = hypotf(to.x - from.x, to.y - from.y);

    return (bw_block_vertex){ (from.y - to.y) / length, (to.x - from.x) / length, 0 };
}

/* From the middle of a wall's end to its left corner, so that it meets a neighbor without a gap. */
static bw_block_vertex
mitre(bw_block_vertex own, bw_block_vertex other, float half)
{
    const float together = 1 + own.x * other.x + own.y * other.y;

    if (!(together >= 2.0F / (LONGEST_MITRE * LONGEST_MITRE)))
        return (bw_block_vertex){ own.x * half, own.y * half, 0 };
    return (bw_block_vertex){ (own.x + other.x) * half / together,
                              (own.y + other.y) * half / together, 0 };
}

/* Whether a block of the active brick, or of one beneath it, fills that point from `bottom` to
 * `top`. */
static gboolean
is_filled(const BwWork *work, bw_block_vertex at, float bottom, float top)
{
    BW_EACH(BwEntity, entity, bw_stage_get_scene(work->stage)->entities) {
        float height;

        if (!entity->block || entity->state != BW_ENTITY_PRESENT)
            continue;

        const bw_vec3 local =
            bw_transform_within(bw_entity_transform(entity),
                                (bw_transform){ { { at.x, at.y, bottom }, 0 }, 1 })
                .pose.position;
        if (bw_block_height(entity->block, local.x, local.y, &height) &&
            entity->block->bottom <= local.z + SLACK &&
            entity->pose.position.z + height * entity->scale >= top - SLACK &&
            bw_brick_depends_on(work->brick, entity->brick))
            return TRUE;
    }
    return FALSE;
}

/* It goes by the top, so that a wall with a door in it counts. */
static gboolean
is_walled(const BwWork *work, bw_block_vertex a, bw_block_vertex b, float top)
{
    const int samples = 16;

    for (int i = 0; i < samples; i++) {
        const float part = ((float)i + 0.5F) / (float)samples;

        if (!is_filled(work,
                       (bw_block_vertex){ a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part, 0 },
                       top, top))
            return FALSE;
    }
    return TRUE;
}

/* Walls may cross each other, and then close no room. */
static void
add_floor(BwWork *work, const bw_block_vertex *way, guint count, float height)
{
    g_autofree char *reason = NULL;
    g_autoptr(GArray) pieces = bw_outline_split(way, count, &reason);

    for (guint i = 0; pieces && i < pieces->len; i++) {
        bw_block piece = g_array_index(pieces, bw_block, i);
        gboolean is_there = TRUE;

        for (guint k = 0; is_there && k < piece.vertex_count; k++) {
            const bw_block_vertex a = piece.vertices[k],
                                  b = piece.vertices[(k + 1) % piece.vertex_count],
                                  c = piece.vertices[(k + 2) % piece.vertex_count];

            is_there = is_filled(
                work, (bw_block_vertex){ (a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3, 0 }, height,
                height);
        }
        piece.bottom = bw_tidy(height - FLOOR_THICKNESS);
        piece.top = height;
        if (!is_there)
            bw_work_add_block(work, NULL, "floor", piece);
    }
}

gboolean
bw_stage_add_walls(BwStage *stage, const bw_block_vertex *way, guint count, float thickness,
                   float bottom, float top)
{
    const gboolean closed =
        count > 3 && way[0].x == way[count - 1].x && way[0].y == way[count - 1].y;
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    if (closed)
        add_floor(work, way, count - 1, bottom);
    for (guint i = 0; i + 1 < count; i++) {
        const bw_block_vertex a = way[i], b = way[i + 1], own = left_of(a, b);
        const bw_block_vertex before = i > 0    ? left_of(way[i - 1], a)
                                       : closed ? left_of(way[count - 2], a)
                                                : own;
        const bw_block_vertex after = i + 2 < count ? left_of(b, way[i + 2])
                                      : closed      ? left_of(b, way[1])
                                                    : own;
        const bw_block_vertex start = mitre(own, before, thickness / 2),
                              end = mitre(own, after, thickness / 2);
        const bw_block wall = { .vertex_count = 4,
                                .vertices = { { a.x - start.x, a.y - start.y, 0 },
                                              { b.x - end.x, b.y - end.y, 0 },
                                              { b.x + end.x, b.y + end.y, 0 },
                                              { a.x + start.x, a.y + start.y, 0 } },
                                .bottom = bottom,
                                .top = top };

        if ((a.x != b.x || a.y != b.y) && !is_walled(work, a, b, top))
            bw_work_add_block(work, NULL, "wall", wall);
    }
    if (work->selection->len == 0)
        bw_work_refuse(work, "%s",
                       count < 2 ? _("A wall needs two ends") : _("There is a wall there already"));
    return bw_work_commit(work);
}
