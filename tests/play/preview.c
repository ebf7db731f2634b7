/* The parts of the preview that need no window. */
#include "suite.h"
#include "views/level/preview/camera.h"
#include "views/level/preview/thumbnail.h"

#define SIDE 32

/* As 0xAARRGGBB. */
static guint32
pixel_of(GdkTexture *texture, int x, int y)
{
    guint32 pixels[SIDE * SIDE];

    g_assert_cmpint(gdk_texture_get_width(texture), ==, SIDE);
    gdk_texture_download(texture, (guchar *)pixels, SIDE * sizeof *pixels);
    return pixels[y * SIDE + x];
}

static void
test_thumbnails(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GError) error = NULL;

    /* A small red floor over a large blue one, which is drawn after it. */
    bw_scratch_write(scratch, "a.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
    const char *mesh = bw_scratch_write(
        scratch, "a.obj",
        "mtllib a.mtl\nusemtl red\nv -1 0.1 1\nv 1 0.1 1\nv 1 0.1 -1\nv -1 0.1 -1\nf 1 2 3 4\n"
        "usemtl blue\nv -4 0 4\nv 4 0 4\nv 4 0 -4\nv -4 0 -4\nf 5 6 7 8\n");
    g_autoptr(GdkTexture) picture = bw_thumbnail_new(mesh, SIDE, &error);
    g_assert_no_error(error);
    g_assert_cmphex(pixel_of(picture, 16, 16) & 0xff80ffff, ==, 0xff800000);
    g_assert_cmphex(pixel_of(picture, 23, 16) & 0xffffff80, ==, 0xff000080);
    g_assert_cmphex(pixel_of(picture, 0, 0), ==, 0);

    g_autoptr(GdkTexture) lost =
        bw_thumbnail_new(bw_scratch_path(scratch, "lost.png"), SIDE, &error);
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
    g_assert_cmphex(pixel_of(lost, 2, 2), ==, 0xffff00ff);
}

static void
test_picks_what_is_drawn_there(void)
{
    g_autoptr(Game) game = game_new(BRICK(
        YARD "<entity id='crate' type='Mesh' position='7 -3 0' rotation='30'/>"
             "<block id='roof' vertices='-20 -10, 20 -10, 20 10, -20 10' bottom='3' top='4'/>"));
    g_autoptr(BwScenery) scenery = bw_scenery_new(bw_stage_get_unit(game->stage));
    const float lid[4] = { 7, -3, 1, 1 };
    BwCamera camera = BW_CAMERA_DEFAULT;
    float matrix[16], clip[4] = { 0 };
    bw_vec3 least, most, at;

    bw_scenery_bounds(scenery, &least, &most);
    bw_camera_fit(&camera, 1.5F, least, most);
    bw_camera_turn(&camera, 5, 10, TRUE);
    bw_camera_matrix(&camera, 1.5F, matrix);
    for (int i = 0; i < 16; i++)
        clip[i % 4] += matrix[i] * lid[i / 4];

    const bw_vec3 ray = bw_camera_ray(&camera, 1.5F, clip[0] / clip[3], clip[1] / clip[3]);
    g_assert_cmpstr(bw_scenery_pick(scenery, 9, bw_camera_eye(&camera), ray, &at)->id, ==, "roof");
    g_assert_cmpstr(bw_scenery_pick(scenery, 2, bw_camera_eye(&camera), ray, &at)->id, ==, "crate");
    g_assert_cmpfloat_with_epsilon(at.x, 7, 0.01);
    g_assert_cmpfloat_with_epsilon(at.y, -3, 0.01);
}

void
add_preview_tests(void)
{
    g_test_add_func("/preview/thumbnails", test_thumbnails);
    g_test_add_func("/preview/picks-what-is-drawn-there", test_picks_what_is_drawn_there);
}
