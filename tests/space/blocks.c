#include "scene/space/block.h"
#include "suite.h"

#include <math.h>

static bw_block
regular(uint32_t count, double sense)
{
    bw_block block = { .vertex_count = count, .top = 1 };

    for (uint32_t i = 0; i < MIN(count, BW_BLOCK_MAX_VERTICES); i++) {
        const double angle = sense * 2 * G_PI * i / count;
        block.vertices[i] = (bw_block_vertex){ (float)cos(angle), (float)sin(angle), 0 };
    }
    return block;
}

/* Checks that the triangles face outward, and that they enclose the block's volume. */
static void
check_faces(const bw_block *block, uint32_t surfaces, uint32_t wanted)
{
    bw_triangle triangles[BW_BLOCK_MAX_TRIANGLES];
    const uint32_t count = bw_block_triangles(block, triangles);
    uint32_t seen = 0;
    double volume = 0;

    g_assert_cmpuint(count, ==, wanted);
    for (uint32_t i = 0; i < count; i++) {
        const bw_vec3 *at = triangles[i].corners, normal = triangles[i].normal;
        const bw_vec3 a = { at[1].x - at[0].x, at[1].y - at[0].y, at[1].z - at[0].z };
        const bw_vec3 b = { at[2].x - at[0].x, at[2].y - at[0].y, at[2].z - at[0].z };
        const bw_vec3 wound = { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z,
                                a.x * b.y - a.y * b.x };
        const float size = sqrtf(wound.x * wound.x + wound.y * wound.y + wound.z * wound.z);

        assert_near((wound.x * normal.x + wound.y * normal.y + wound.z * normal.z) / size, 1, 1e-3);
        volume += (wound.x * at[0].x + wound.y * at[0].y + wound.z * at[0].z) / 6;
        seen |= 1U << triangles[i].surface;
    }
    g_assert_cmphex(seen, ==, (1U << surfaces) - 1);
    g_assert_cmpfloat(volume, >, 0);
    assert_near(volume, bw_block_volume(block), volume * 1e-4);
}

static void
test_faces(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int sense = -1; sense <= 1; sense += 2) {
        bw_block least = regular(3, sense), most = regular(14, sense);
        g_assert_cmpint(bw_block_normalize(&least, NULL), ==, BW_OK);
        g_assert_cmpint(bw_block_normalize(&most, NULL), ==, BW_OK);
        check_faces(&least, 5, 8);
        check_faces(&most, 16, 52);
    }
    for (int i = 0; i < 200; i++) {
        const bw_block block = random_block(random, 3);
        check_faces(&block, block.vertex_count + 2, 4 * block.vertex_count - 4);
    }
}

static void
check_refused(bw_block block, const char *reason)
{
    bw_error error;

    g_assert_cmpint(bw_block_normalize(&block, &error), ==, BW_ERROR_ARGUMENT);
    bw_assert_contains(error.text, reason);
}

#define OUTLINE(count, ...)                                                                        \
    ((bw_block){ .vertex_count = count, .vertices = { __VA_ARGS__ }, .top = 1 })

static void
test_refusals(void)
{
    bw_block star = regular(5, 2);

    check_refused(regular(2, 1), "3 to 14 vertices, not 2");
    check_refused(regular(15, 1), "not 15");
    check_refused(OUTLINE(4, { 0, 0, 0 }, { 2, 2, 0 }, { 2, 0, 0 }, { 0, 2, 0 }), "crosses itself");
    check_refused(star, "crosses itself");
    check_refused(OUTLINE(4, { 0, 0, 0 }, { 4, 0, 0 }, { 1, 1, 0 }, { 0, 4, 0 }),
                  "concave at vertex 3");
    check_refused(OUTLINE(4, { 0, 4, 0 }, { 1, 1, 0 }, { 4, 0, 0 }, { 0, 0, 0 }),
                  "concave at vertex 2");
    check_refused(OUTLINE(3, { 0, 0, 0 }, { 1, 1, 0 }, { 2, 2, 0 }), "one line");
    check_refused(OUTLINE(4, { 0, 0, 0 }, { 1, 0, 0 }, { 1, 1, 0 }, { 0, 0, 0 }), "Vertex 4");
    check_refused(OUTLINE(4, { 0, 0, 0 }, { 1, 0, 0 }, { 1, 1, 0.1f }, { 0, 1, 0 }), "not planar");
    check_refused(OUTLINE(3, { 0, 0, 0 }, { 1, 0, -2 }, { 1, 1, 0 }),
                  "below its bottom at vertex 2");
    check_refused(OUTLINE(3, { 0, 0, 0 }, { NAN, 0, 0 }, { 1, 1, 0 }), "not finite");
    check_refused(box_block(0, 0, 1, 1, 0, INFINITY), "not finite");
    check_refused(box_block(0, 0, 1e6f, 1, 0, 1), "100000 m");
    check_refused(box_block(0, 0, 1, 1, 1, 1), "no height");

    /* A vertex on a straight edge divides a wall between two textures, and a wedge is a ramp. */
    bw_block divided = OUTLINE(4, { 0, 0, 0 }, { 1, 0, 0 }, { 2, 0, 0 }, { 0, 2, 0 });
    bw_block wedge = OUTLINE(3, { 0, 0, -1 }, { 1, 0, -1 }, { 1, 1, 0 });
    g_assert_cmpint(bw_block_normalize(&divided, NULL), ==, BW_OK);
    g_assert_cmpint(bw_block_normalize(&wedge, NULL), ==, BW_OK);
}

static void
test_winding(void)
{
    bw_block block = OUTLINE(4, { 0, 0, 0 }, { 0, 2, 0 }, { 4, 2, 1 }, { 4, 0, 1 });

    block.surfaces[BW_SURFACE_SIDES + 1].texture = "north";
    for (int round = 0; round < 2; round++) {
        bw_triangle triangles[BW_BLOCK_MAX_TRIANGLES];

        g_assert_cmpint(bw_block_normalize(&block, NULL), ==, BW_OK);
        for (uint32_t i = 0; i < 4; i++)
            g_assert_cmpfloat(block.vertices[i].rise, ==, block.vertices[i].x / 4);
        for (uint32_t i = bw_block_triangles(&block, triangles); i-- > 0;)
            g_assert_cmpint(triangles[i].normal.y == 1, ==,
                            block.surfaces[triangles[i].surface].texture != NULL);
    }
}

static void
test_slope(void)
{
    bw_block block = box_block(0, 0, 4, 2, 0, 1);
    float height = 0;

    block.vertices[1].rise = block.vertices[2].rise = 1;
    g_assert_cmpint(bw_block_normalize(&block, NULL), ==, BW_OK);
    g_assert_cmpfloat(bw_block_volume(&block), ==, 12);
    g_assert_true(bw_block_height(&block, 2, 1, &height));
    g_assert_cmpfloat(height, ==, 1.5);
    g_assert_true(bw_block_height(&block, 4, 2, &height));
    g_assert_cmpfloat(height, ==, 2);
    g_assert_false(bw_block_height(&block, 4.01f, 1, &height));
}

static void
test_texture(void)
{
    bw_block block = box_block(0, 0, 4, 2, 0, 3);
    bw_triangle triangles[BW_BLOCK_MAX_TRIANGLES];
    guint found = 0;

    block.surfaces[BW_SURFACE_SIDES] = (bw_surface){ .offset_u = 0.25f, .scale = 2 };
    for (uint32_t i = bw_block_triangles(&block, triangles); i-- > 0;) {
        for (int j = 0; j < 3 && triangles[i].surface == BW_SURFACE_SIDES; j++) {
            if (triangles[i].corners[j].x == 4 && triangles[i].corners[j].z == 3) {
                g_assert_cmpfloat(triangles[i].uv[j].u, ==, 2.25);
                g_assert_cmpfloat(triangles[i].uv[j].v, ==, -1.5);
                found++;
            }
        }
    }
    g_assert_cmpuint(found, ==, 2);

    /* Turned first, then scaled, then shifted. */
    block.surfaces[BW_SURFACE_SIDES].angle = 90;
    const bw_uv turned = bw_block_uv(&block, BW_SURFACE_SIDES, (bw_vec3){ 4, 0, 3 });
    g_assert_cmpfloat(turned.u, ==, 1.75);
    g_assert_cmpfloat(turned.v, ==, 2);
}

void
add_block_tests(void)
{
    g_test_add_func("/blocks/faces", test_faces);
    g_test_add_func("/blocks/refusals", test_refusals);
    g_test_add_func("/blocks/winding", test_winding);
    g_test_add_func("/blocks/slope", test_slope);
    g_test_add_func("/blocks/texture", test_texture);
}
