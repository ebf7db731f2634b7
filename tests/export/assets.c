/* Meshes and textures: where they are looked for, and what happens when they cannot be read. */
#include "suite.h"

#include "export/color.h"

#include <sys/stat.h>

#define BLOCK(id, rest) "<block id=\"" id "\" vertices=\"0 0, 4 0, 4 2, 0 2\" " rest "\n"
#define MESH(id, property, file)                                                                   \
    "<entity id=\"" id "\" type=\"Mesh\"><property name=\"" property "\" value=\"" file            \
    "\"/></entity>\n"

static const BwShapePart *
first_part(const BwScenery *scenery, const char *id)
{
    return bw_scenery_find(scenery, id)->shape->parts->pdata[0];
}

static void
test_paths_start_at_the_brick(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    write_picture(scratch, "town/a.png", 0xff0000ff);
    write_picture(scratch, "a.png", 0x0000ffff);
    bw_scratch_write(scratch, "town/town.brick.xml",
                     BRICK(BLOCK("wall", "texture=\"a.png\"/>") MESH("kept", "texture", "a.png")
                               MESH("changed", "texture", "a.png")));

    g_autoptr(BwUnit) unit = load_level(bw_scratch_write(
        scratch, "main.brick.xml",
        BRICK("<uses href=\"town/town.brick.xml\"/>"
              "<override entity=\"changed\" property=\"texture\" value=\"a.png\"/>")));
    g_autoptr(BwScenery) scenery = bw_scenery_new(unit);
    g_assert_cmpuint(bw_unit_composition(unit)->issues->len, ==, 0);
    g_assert_cmphex(bw_color_pack(first_part(scenery, "wall")->image->average), ==, 0xff0000);
    g_assert_cmphex(bw_color_pack(bw_scenery_find(scenery, "kept")->image->average), ==, 0xff0000);
    g_assert_cmphex(bw_color_pack(bw_scenery_find(scenery, "changed")->image->average), ==,
                    0x0000ff);
}

static void
test_faults_are_issues(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    gsize size;

    write_picture(scratch, "whole.png", 0xff0000ff);
    bw_scratch_write_bytes(scratch, "cut.png", bw_scratch_read(scratch, "whole.png", &size), 50);
    bw_scratch_write(scratch, "empty.png", "");
    bw_scratch_write(scratch, "bad.gltf", "{\"asset\": 3");
    bw_scratch_write(scratch, "bare.obj", "mtllib bare.mtl\nusemtl m\n" TRIANGLE_OBJ);
    bw_scratch_write(scratch, "bare.mtl", "newmtl m\nmap_Kd lost.png\n");
    g_assert_cmpint(mkfifo(bw_scratch_path(scratch, "pipe.png"), 0600), ==, 0);

    /* clang-format off */
    const char *path = bw_scratch_write(scratch, "a.brick.xml", BRICK(
        BLOCK("a", "texture=\"gone.png\"/>")
        BLOCK("b", "><surface side=\"top\" texture=\"cut.png\"/></block>")
        MESH("c", "texture", "empty.png")
        MESH("d", "texture", "pipe.png")
        MESH("e", "mesh", "bad.gltf")
        MESH("f", "mesh", "whole.png")
        MESH("g", "mesh", "bare.obj")));
    /* clang-format on */
    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "check", "a.brick.xml", NULL);
    bw_assert_status(outcome, 0);
    bw_assert_contains(
        outcome->err,
        "a.brick.xml:2:54: warning: The texture “gone.png” cannot be read: No such file");
    bw_assert_contains(outcome->err, "“cut.png” cannot be read: It is damaged");
    bw_assert_contains(outcome->err, "“pipe.png” cannot be read: It is not a file");
    bw_assert_contains(outcome->err, "“whole.png” cannot be read: Its name does not end in");
    bw_assert_contains(outcome->err, "Its texture “lost.png” cannot be read");

    g_autoptr(BwUnit) unit = load_level(path);
    g_autoptr(BwScenery) scenery = bw_scenery_new(unit);
    g_assert_cmpuint(bw_unit_composition(unit)->issues->len, ==, 7);
    BW_EACH(BwIssue, issue, bw_unit_composition(unit)->issues) {
        const BwProp *prop = bw_scenery_find(scenery, issue->entity->id);

        g_assert_cmpstr(issue->code, ==, *prop->id < 'e' ? "missing-texture" : "missing-mesh");
        g_assert_true((prop->image ? prop->image : first_part(scenery, prop->id)->image) ==
                      bw_image_placeholder());
    }
}

static void
test_one_file_is_few_issues(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GString) text = g_string_new("<brick format=\"1\">");

    for (int i = 0; i < 50; i++)
        g_string_append_printf(text, BLOCK("b%d", "texture=\"gone.png\"/>"), i);
    g_string_append(text, "</brick>");

    g_autoptr(BwUnit) unit = load_level(bw_scratch_write(scratch, "a.brick.xml", text->str));
    g_assert_cmpuint(bw_unit_composition(unit)->issues->len, ==, 10);
}

static void
test_model_stands_up_and_follows_its_files(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    const char *path = bw_scratch_write(scratch, "a.obj", "mtllib a.mtl\nusemtl m\n" TRIANGLE_OBJ);

    bw_scratch_write(scratch, "a.mtl", "newmtl m\nKd 1 0 0\nmap_Kd a.png\n");

    g_autoptr(BwShape) first = bw_model_load(path, NULL);
    g_autoptr(BwShape) again = bw_model_load(path, NULL);
    const BwShapePart *part = first->parts->pdata[0];
    const BwVertex tip = g_array_index(part->vertices, BwVertex, 2);
    g_assert_true(first == again);
    g_assert_nonnull(first->flaw);
    g_assert_cmphex(bw_color_pack(part->color), ==, 0xff0000);
    g_assert_true(tip.position.x == 0 && tip.position.y == -1 && tip.position.z == 2);
    g_assert_cmpfloat(tip.uv.v, ==, 0);

    write_picture(scratch, "a.png", 0x00ff00ff);

    g_autoptr(BwShape) mended = bw_model_load(path, NULL);
    g_assert_null(mended->flaw);
    g_assert_cmphex(bw_color_pack(((BwShapePart *)mended->parts->pdata[0])->image->average), ==,
                    0x00ff00);
}

static void
test_color_names(void)
{
    static const struct {
        const char *text;
        guint rgb;
    } colors[] = { { "dimgray", 0x696969 },
                   { "Gray", 0x808080 },
                   { "green", 0x008000 },
                   { "#c00", 0xcc0000 },
                   { "1 0 1", 0xff00ff } };
    BwColor color;

    for (gsize i = 0; i < G_N_ELEMENTS(colors); i++) {
        g_assert_true(bw_color_parse(colors[i].text, &color));
        g_assert_cmphex(bw_color_pack(color), ==, colors[i].rgb);
    }
    g_assert_false(bw_color_parse("dim", &color));
    g_assert_false(bw_color_parse("", &color));
}

void
add_asset_tests(void)
{
    g_test_add_func("/assets/color-names", test_color_names);
    g_test_add_func("/assets/paths-start-at-the-brick", test_paths_start_at_the_brick);
    g_test_add_func("/assets/faults-are-issues", test_faults_are_issues);
    g_test_add_func("/assets/one-file-is-few-issues", test_one_file_is_few_issues);
    g_test_add_func("/assets/model", test_model_stands_up_and_follows_its_files);
}
