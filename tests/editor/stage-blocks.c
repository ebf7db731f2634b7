/* Drawing and reshaping blocks, and what the plan sees of a level. */
#include "model/level/kinds.h"
#include "model/level/shaping.h"
#include "scene/space/block.h"
#include "stage-fixture.h"

static Site *
empty_site(void)
{
    return site_new((const char *const[]){ "main.brick.xml", "<brick format='1'/>", NULL });
}

static void
assert_blocks(Site *site, guint wanted_count, double wanted_volume)
{
    double volume = 0;
    guint count = 0;

    BW_EACH(BwEntity, entity, bw_stage_get_active(site->stage)->entities) {
        count += entity->block != NULL;
        volume += entity->block ? bw_block_volume(entity->block) : 0;
    }
    g_assert_false(bw_unit_has_errors(bw_stage_get_unit(site->stage)));
    g_assert_cmpuint(count, ==, wanted_count);
    g_assert_cmpfloat_with_epsilon(volume, wanted_volume, 1e-3);
}

static void
test_splits_or_refuses_outlines(void)
{
    g_autoptr(Site) site = empty_site();
    const bw_block_vertex ell[] = { { 0, 0, 0 }, { 0, 3, 0 }, { 1, 3, 0 },
                                    { 1, 1, 0 }, { 3, 1, 0 }, { 3, 0, 0 } };
    const bw_block_vertex tie[] = { { 0, 0, 0 }, { 2, 2, 0 }, { 2, 0, 0 }, { 0, 2, 0 } };
    const bw_block_vertex line[] = { { 0, 0, 0 }, { 1, 0, 0 }, { 2, 0, 0 } };
    const bw_block_vertex vast[] = { { 0, 0, 0 }, { 1e30F, 0, 0 }, { 0, 1e30F, 0 } };

    assert_refused(site, bw_stage_add_block(site->stage, NULL, tie, 4, 0, 1), "crosses or touches");
    assert_refused(site, bw_stage_add_block(site->stage, NULL, line, 3, 0, 1), "has no area");
    assert_refused(site, bw_stage_add_block(site->stage, NULL, vast, 3, 0, 1), "reaches over");
    assert_refused(site, bw_stage_add_block(site->stage, NULL, ell, 2, 0, 1), "not 2");
    assert_refused(site, bw_stage_add_block(site->stage, NULL, ell, 6, 1, 1), "no height");
    g_assert_true(bw_stage_add_block(site->stage, NULL, ell, 6, 0, 2));
    assert_blocks(site, 2, 10);
}

/* Stars on a grid, which have straight and touching stretches. */
static void
test_pieces_cover_their_outline(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    guint split = 0;

    for (guint round = 0; round < 300; round++) {
        const guint count = (guint)g_rand_int_range(random, 3, 40);
        bw_block_vertex star[40];
        g_autofree char *reason = NULL;
        double area = 0, covered = 0;

        for (guint i = 0; i < count; i++) {
            const double radius = g_rand_double_range(random, round % 3 ? 8 : 19.9, 20),
                         angle = 2 * G_PI * i / count;

            star[i] = (bw_block_vertex){ (float)(int)(radius * cos(angle) * 2) / 2,
                                         (float)(int)(radius * sin(angle) * 2) / 2, 0 };
        }
        for (guint i = 0; i < count; i++)
            area +=
                (star[i].x * star[(i + 1) % count].y - star[i].y * star[(i + 1) % count].x) / 2.0;

        g_autoptr(GArray) pieces = bw_outline_split(star, count, &reason);
        g_assert_cmpstr(reason, ==, NULL);
        for (guint i = 0; i < pieces->len; i++) {
            bw_block *piece = &g_array_index(pieces, bw_block, i);

            piece->top = 1;
            g_assert_cmpint(bw_block_normalize(piece, NULL), ==, BW_OK);
            covered += bw_block_volume(piece);
        }
        g_assert_cmpfloat_with_epsilon(covered, area, 0.01);
        split += pieces->len > 1;
    }
    g_assert_cmpuint(split, >, 200);
}

static void
test_reshapes(void)
{
    g_autoptr(Site) site = site_new(NULL);

    site_activate(site, "town");

    /* The file has it clockwise, with a texture on the side at x = 0. */
    bw_block shape = *site_find(site, "slab")->block;
    bw_shape_tilt(&shape, (bw_vec3){ 4, 1, 0 }, (bw_vec3){ 1, 0, 0 }, 1);
    g_assert_true(bw_stage_reshape(site->stage, site_find(site, "slab"), &shape));
    assert_blocks(site, 1, 12);
    shape = *site_find(site, "slab")->block;
    for (guint i = 0; i < 4; i++)
        g_assert_cmpstr(shape.surfaces[BW_SURFACE_SIDES + i].texture, ==,
                        bw_shape_normal(&shape, i).x < 0 ? "a.png" : NULL);

    guint east = 0;
    while (bw_shape_normal(&shape, east).x <= 0)
        east++;
    bw_shape_push_side(&shape, east, 4);
    g_assert_true(bw_stage_reshape(site->stage, site_find(site, "slab"), &shape));
    assert_blocks(site, 1, 32);
    shape = *site_find(site, "slab")->block;
    shape.vertices[0].rise += 1;
    assert_refused(site, bw_stage_reshape(site->stage, site_find(site, "slab"), &shape),
                   "not planar");
    shape.vertices[0].rise -= 1;

    /* A notch of 3 m², under a top that is 2.75 high at its middle. */
    g_assert_true(bw_shape_add_corner(&shape, east));
    bw_shape_move_corner(&shape, east + 1, 5, 1);
    g_assert_true(bw_stage_reshape(site->stage, site_find(site, "slab"), &shape));
    assert_blocks(site, 2, 32 - 3 * 2.75);
    g_assert_true(bw_stage_set_surface(site->stage, site_find(site, "slab"), -1,
                                       &(bw_surface){ .texture = "b&.png" }));
    g_assert_true(bw_stage_set_surface(site->stage, site_find(site, "slab"), BW_SURFACE_TOP,
                                       &(bw_surface){ "b&.png", 0.25F, 0, 2, 0 }));
    bw_assert_contains(site_text(site, "town.brick.xml"), "texture='b&amp;.png'>");
    bw_assert_contains(site_text(site, "town.brick.xml"),
                       "<surface side=\"top\" offset=\"0.25 0\" scale=\"2\"/>");
}

static void
add_room(Site *site, float left, float right)
{
    const bw_block_vertex way[] = {
        { left, 0, 0 }, { right, 0, 0 }, { right, 4, 0 }, { left, 4, 0 }, { left, 0, 0 }
    };

    g_assert_true(bw_stage_add_walls(site->stage, way, 5, 0.5F, 0, 3));
}

static void
test_rooms_share_a_wall_with_a_door(void)
{
    g_autoptr(Site) site = empty_site();
    const double floor = 16 * 0.2, wall = 4 * 0.5 * 3;

    add_room(site, 0, 4);
    assert_blocks(site, 5, floor + 4 * wall);
    add_room(site, 4, 8);
    assert_blocks(site, 9, 2 * floor + 7 * wall);

    g_autoptr(GPtrArray) kinds = bw_stage_list_kinds(site->stage);
    g_assert_true(bw_stage_place_door(site->stage, bw_kinds_find(kinds, "_Door")->type,
                                      site_find(site, "wall2"), (bw_vec3){ 4.1F, 2, 0 }));
    assert_blocks(site, 11, 2 * floor + 7 * wall - 1 * 0.5 * 2);
    assert_at(site_find(site, "door1"), 4, 2);
    g_assert_cmpfloat(site_find(site, "door1")->pose.heading, ==, 90);
}

static const char *
pick(const BwSketch *sketch, float x, float y)
{
    const BwFigure *figure = bw_sketch_pick(sketch, (bw_vec3){ x, y, 0 }, 0.3F, 100);

    return figure ? figure->entity->id : NULL;
}

static void
test_picks_the_small_before_the_large(void)
{
    g_autoptr(Site) site = site_new(NULL);
    g_autoptr(BwSketch) sketch = bw_sketch_new(bw_stage_get_scene(site->stage));

    g_assert_cmpstr(pick(sketch, 3, 0.2F), ==, "guard");
    g_assert_cmpstr(pick(sketch, 2, 1.7F), ==, "crate");
    g_assert_cmpstr(pick(sketch, 1, 1), ==, "slab");
    g_assert_cmpstr(pick(sketch, 10, 0), ==, "mat");
    g_assert_null(pick(sketch, 7, 2));
    g_assert_cmpfloat(bw_sketch_ground(sketch, (bw_vec3){ 1, 1, 0 }, 0), ==, 1);
    g_assert_cmpfloat(bw_sketch_ground(sketch, (bw_vec3){ 7, 1, 0 }, 0), ==, 0);
}

void
add_stage_block_tests(void)
{
    g_test_add_func("/editor/stage/splits-or-refuses-outlines", test_splits_or_refuses_outlines);
    g_test_add_func("/editor/stage/pieces-cover-their-outline", test_pieces_cover_their_outline);
    g_test_add_func("/editor/stage/reshapes", test_reshapes);
    g_test_add_func("/editor/stage/rooms-share-a-wall-with-a-door",
                    test_rooms_share_a_wall_with_a_door);
    g_test_add_func("/editor/stage/picks-the-small-before-the-large",
                    test_picks_the_small_before_the_large);
}
