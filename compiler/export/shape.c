#include "export/shape.h"

#include "export/assets.h"

#include <math.h>

/* Beyond this, sums of coordinates could overflow. */
#define FARTHEST 1e15f

static void
free_part(gpointer data)
{
    BwShapePart *part = data;

    g_clear_pointer(&part->image, bw_image_unref);
    g_array_unref(part->vertices);
    g_free(part);
}

static void
clear_shape(gpointer data)
{
    BwShape *shape = data;

    g_ptr_array_unref(shape->parts);
    g_free(shape->flaw);
}

BwShape *
bw_shape_new(void)
{
    BwShape *shape = g_atomic_rc_box_new0(BwShape);

    shape->parts = g_ptr_array_new_with_free_func(free_part);
    return shape;
}

BwShape *
bw_shape_ref(BwShape *shape)
{
    return g_atomic_rc_box_acquire(shape);
}

void
bw_shape_unref(BwShape *shape)
{
    g_atomic_rc_box_release_full(shape, clear_shape);
}

static BwShapePart *
part_for(BwShape *shape, BwImage *image, BwColor color)
{
    for (guint i = shape->parts->len; i-- > 0;) {
        BwShapePart *part = shape->parts->pdata[i];

        if (part->image == image && part->color.red == color.red &&
            part->color.green == color.green && part->color.blue == color.blue)
            return part;
    }

    BwShapePart *part = g_new(BwShapePart, 1);
    *part = (BwShapePart){ image ? bw_image_ref(image) : NULL, color,
                           g_array_new(FALSE, FALSE, sizeof(BwVertex)) };
    g_ptr_array_add(shape->parts, part);
    return part;
}

static gboolean
normalize(double x, double y, double z, bw_vec3 *unit)
{
    const double length = sqrt(x * x + y * y + z * z);

    if (!(length > 1e-14 && isfinite(length)))
        return FALSE;
    *unit = (bw_vec3){ (float)(x / length), (float)(y / length), (float)(z / length) };
    return TRUE;
}

static gboolean
find_normal(const BwVertex corners[3], bw_vec3 *normal)
{
    const bw_vec3 a = corners[0].position, b = corners[1].position, c = corners[2].position;
    const double ux = b.x - a.x, uy = b.y - a.y, uz = b.z - a.z;
    const double vx = c.x - a.x, vy = c.y - a.y, vz = c.z - a.z;

    return normalize(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx, normal);
}

static gboolean
is_sound(const BwVertex *vertex)
{
    const bw_vec3 at = vertex->position;

    return fabsf(at.x) + fabsf(at.y) + fabsf(at.z) < FARTHEST && isfinite(vertex->uv.u) &&
           isfinite(vertex->uv.v);
}

void
bw_shape_add(BwShape *shape, BwImage *image, BwColor color, const BwVertex corners[3])
{
    bw_vec3 flat;

    if (!is_sound(&corners[0]) || !is_sound(&corners[1]) || !is_sound(&corners[2]) ||
        !find_normal(corners, &flat))
        return;
    if (shape->parts->len == 0)
        shape->least = shape->most = corners[0].position;

    GArray *vertices = part_for(shape, image, color)->vertices;
    for (int i = 0; i < 3; i++) {
        BwVertex vertex = corners[i];
        const bw_vec3 at = vertex.position, least = shape->least, most = shape->most;

        if (!normalize(vertex.normal.x, vertex.normal.y, vertex.normal.z, &vertex.normal))
            vertex.normal = flat;
        shape->least = (bw_vec3){ MIN(least.x, at.x), MIN(least.y, at.y), MIN(least.z, at.z) };
        shape->most = (bw_vec3){ MAX(most.x, at.x), MAX(most.y, at.y), MAX(most.z, at.z) };
        g_array_append_val(vertices, vertex);
    }
}

void
bw_shape_add_block(BwShape *shape, const bw_block *block, BwImage *const *images, BwColor color)
{
    bw_triangle triangles[BW_BLOCK_MAX_TRIANGLES];
    const uint32_t count = bw_block_triangles(block, triangles);

    for (const bw_triangle *triangle = triangles; triangle < triangles + count; triangle++) {
        BwImage *image = images ? images[triangle->surface] : NULL;
        BwVertex corners[3];

        for (int i = 0; i < 3; i++)
            corners[i] = (BwVertex){ triangle->corners[i], triangle->normal, triangle->uv[i] };
        bw_shape_add(shape, image, image ? BW_WHITE : color, corners);
    }
}

static void
add_box(BwShape *shape, bw_vec3 least, bw_vec3 most, BwColor color)
{
    /* Bits 0 to 2 of a corner choose x, y and z. Each face goes round from its bottom left. */
    static const int faces[6][4] = { { 0, 1, 5, 4 }, { 1, 3, 7, 5 }, { 3, 2, 6, 7 },
                                     { 2, 0, 4, 6 }, { 4, 5, 7, 6 }, { 2, 3, 1, 0 } };
    static const bw_uv uv[4] = { { 0, 1 }, { 1, 1 }, { 1, 0 }, { 0, 0 } };

    for (int i = 0; i < 6; i++) {
        BwVertex quad[4];

        for (int k = 0; k < 4; k++) {
            const int bits = faces[i][k];

            quad[k] =
                (BwVertex){ .position = { bits & 1 ? most.x : least.x, bits & 2 ? most.y : least.y,
                                          bits & 4 ? most.z : least.z },
                            .uv = uv[k] };
        }
        bw_shape_add(shape, NULL, color, quad);
        bw_shape_add(shape, NULL, color, (BwVertex[]){ quad[0], quad[2], quad[3] });
    }
}

BwShape *
bw_shape_new_box(bw_vec3 size)
{
    BwShape *shape = bw_shape_new();

    add_box(shape, (bw_vec3){ -size.x / 2, -size.y / 2, 0 },
            (bw_vec3){ size.x / 2, size.y / 2, size.z }, BW_WHITE);
    return shape;
}

BwShape *
bw_shape_new_open_door(bw_vec3 size)
{
    BwShape *shape = bw_shape_new();
    const bw_vec3 hinge = { -size.x / 2, -size.y / 2, 0 };

    add_box(shape, hinge, (bw_vec3){ hinge.x + size.y, hinge.y + size.x, size.z }, BW_WHITE);
    return shape;
}

static void
add_column(BwShape *shape, float depth, float width, float bottom, float top, BwColor color)
{
    bw_block block = { .vertex_count = 10, .bottom = bottom, .top = top };

    for (uint32_t i = 0; i < block.vertex_count; i++) {
        const float angle = 2 * (float)G_PI * (float)i / (float)block.vertex_count;

        block.vertices[i] =
            (bw_block_vertex){ depth / 2 * cosf(angle), width / 2 * sinf(angle), 0 };
    }
    bw_shape_add_block(shape, &block, NULL, color);
}

BwShape *
bw_shape_new_figure(void)
{
    const BwColor dark = { 0.35f, 0.35f, 0.35f };
    BwShape *shape = bw_shape_new();

    add_box(shape, (bw_vec3){ -0.09f, -0.19f, 0 }, (bw_vec3){ 0.09f, -0.02f, 0.85f }, dark);
    add_box(shape, (bw_vec3){ -0.09f, 0.02f, 0 }, (bw_vec3){ 0.09f, 0.19f, 0.85f }, dark);
    add_column(shape, 0.34f, 0.58f, 0.85f, 1.5f, BW_WHITE);
    add_column(shape, 0.26f, 0.26f, 1.52f, 1.8f, BW_WHITE);
    add_box(shape, (bw_vec3){ 0.05f, -0.11f, 1.63f }, (bw_vec3){ 0.2f, 0.11f, 1.71f }, dark);
    return shape;
}
