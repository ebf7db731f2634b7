#include "suite.h"

#include <json-glib/json-glib.h>
#include <math.h>

static void
export_to(BwScratch *scratch, const char *brick, const char *output)
{
    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "export", brick, "-o", output, NULL);

    bw_assert_status(outcome, 0);
}

/* Whether a triangle has that corner, on a face that looks along -y. */
static gboolean
has_corner(const BwShape *shape, bw_vec3 at, bw_uv uv)
{
    BW_EACH(BwShapePart, part, shape->parts) {
        for (guint i = 0; i < part->vertices->len; i++) {
            const BwVertex vertex = g_array_index(part->vertices, BwVertex, i);

            if (vertex.normal.y < -0.99f &&
                fabsf(vertex.position.x - at.x) + fabsf(vertex.position.y - at.y) +
                        fabsf(vertex.position.z - at.z) + fabsf(vertex.uv.u - uv.u) +
                        fabsf(vertex.uv.v - uv.v) <
                    1e-5f)
                return TRUE;
        }
    }
    return FALSE;
}

static JsonObject *
item_of(JsonObject *object, const char *array, guint index)
{
    return json_array_get_object_element(json_object_get_array_member(object, array), index);
}

static void
test_texture_coordinates(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    write_picture(scratch, "a.png", 0xff0000ff);

    g_autoptr(BwUnit) unit = load_level(bw_scratch_write(
        scratch, "a.brick.xml",
        BRICK("<block id=\"b\" vertices=\"0 0, 4 0, 4 2, 0 2\" top=\"3\" texture=\"a.png\">"
              "<surface side=\"1\" scale=\"2\" offset=\"0.25 0\"/></block>")));
    g_autoptr(BwScenery) scenery = bw_scenery_new(unit);
    g_assert_true(has_corner(bw_scenery_find(scenery, "b")->shape, (bw_vec3){ 4, 0, 3 },
                             (bw_uv){ 2.25f, -1.5f }));

    /* In the file's own numbers, where Y is up. */
    export_to(scratch, "a.brick.xml", "a.gltf");
    g_autoptr(JsonNode) root = json_from_string(bw_scratch_read(scratch, "a.gltf", NULL), NULL);
    const char *uri =
        json_object_get_string_member(item_of(json_node_get_object(root), "buffers", 0), "uri");
    const float corner[8] = { 4, 3, 0, 0, 0, 1, 2.25f, -1.5f };
    gsize size;
    g_autofree float *numbers = (float *)(void *)g_base64_decode(strchr(uri, ',') + 1, &size);
    guint found = 0;
    for (int i = 0; i < 36 * 8; i += 8) {
        int same = 0;

        for (int k = 0; k < 8; k++)
            same += numbers[i + k] == corner[k];
        found += same == 8;
    }
    g_assert_cmpuint(found, >, 0);
}

/* Assimp applies the nodes' transforms, so reading the file back checks them. */
static void
test_round_trip(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    write_picture(scratch, "a.bmp", 0x00ff00ff);
    bw_scratch_write(scratch, "a.brick.xml",
                     BRICK("<entity id=\"g\" position=\"10 20 1\" rotation=\"90\" scale=\"2\"/>"
                           "<block id=\"b\" parent=\"g\" position=\"1 0 0\" texture=\"a.bmp\" "
                           "vertices=\"0 0, 4 0, 4 2, 0 2\"/>"));
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "a.glb" : "a.gltf";

        export_to(scratch, "a.brick.xml", name);

        g_autoptr(BwShape) shape = bw_model_load(bw_scratch_path(scratch, name), NULL);
        const BwShapePart *part = shape->parts->pdata[0];
        const float got[] = { shape->least.x, shape->least.y, shape->least.z,
                              shape->most.x,  shape->most.y,  shape->most.z };
        const float wanted[] = { 6, 22, 1, 10, 30, 3 };
        for (int k = 0; k < 6; k++)
            g_assert_cmpfloat_with_epsilon(got[k], wanted[k], 1e-4);
        g_assert_cmpuint(part->vertices->len, ==, 36);
        g_assert_cmphex(bw_color_pack(part->image->average), ==, 0x00ff00);
    }
}

static void
test_dynamic_bricks_and_values(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.brick.xml",
                     BRICK("<entity id=\"lamp\" type=\"Light\" name=\"A &quot;lamp&quot; \\\"/>"
                           "<entity id=\"crate\" type=\"Mesh\"/>"));
    bw_scratch_write(scratch, "night.brick.xml",
                     BRICK("<uses href=\"a.brick.xml\"/><delete entity=\"crate\"/>"
                           "<override entity=\"lamp\" property=\"range\" value=\"3\"/>"));

    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "export", "a.brick.xml", "--with",
                                                   "night.brick.xml", "-o", "a.gltf", NULL);
    bw_assert_status(outcome, 0);

    g_autoptr(JsonNode) node = json_from_string(bw_scratch_read(scratch, "a.gltf", NULL), NULL);
    JsonObject *root = json_node_get_object(node), *lamp = item_of(root, "nodes", 0);
    JsonObject *lights = json_object_get_object_member(
        json_object_get_object_member(root, "extensions"), "KHR_lights_punctual");
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(root, "nodes")), ==, 1);
    g_assert_cmpstr(json_object_get_string_member(lamp, "name"), ==, "A \"lamp\" \\");
    g_assert_cmpstr(
        json_object_get_string_member(json_object_get_object_member(lamp, "extras"), "type"), ==,
        "Light");
    g_assert_cmpfloat(json_object_get_double_member(item_of(lights, "lights", 0), "range"), ==, 3);
}

static void
test_refusals(void)
{
    static const struct {
        const char *brick, *output, *message;
        int status;
    } cases[] = {
        { "a.brick.xml", "a.fbx", "must end in .gltf, .glb, .svg or .png", 2 },
        { "a.brick.xml", "a.png", "a.png", 1 },
        { "a.brick.xml", "no/such/folder.glb", "folder.glb", 1 },
        { "bad.brick.xml", "b.glb", "bad.brick.xml:2:", 1 },
        { "far.brick.xml", "b.glb", "“b” is too large or too far away", 1 },
    };
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.png", "The designer's only copy");
    bw_scratch_write(scratch, "a.brick.xml",
                     BRICK("<block id=\"b\" vertices=\"0 0, 4 0, 4 2\" texture=\"a.png\"/>"));
    bw_scratch_write(scratch, "bad.brick.xml", BRICK("<block id=\"b\" vertices=\"0 0\"/>"));
    bw_scratch_write(scratch, "far.brick.xml", BRICK("<entity id=\"b\" position=\"1e30 0 0\"/>"));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BwOutcome) outcome =
            bw_test_command(scratch, "export", cases[i].brick, "-o", cases[i].output, NULL);

        bw_assert_status(outcome, cases[i].status);
        bw_assert_contains(outcome->err, cases[i].message);
    }
    g_assert_cmpstr(bw_scratch_read(scratch, "a.png", NULL), ==, "The designer's only copy");
    g_assert_null(bw_scratch_read(scratch, "b.glb", NULL));
}

static void
add_exports(BwScratch *scratch, const char *brick, GPtrArray *arguments)
{
    g_autoptr(BwUnit) unit = load_level(brick);

    for (BwExportFormat format = BW_EXPORT_GLTF; format <= BW_EXPORT_GLB; format++) {
        g_autoptr(GBytes) bytes = bw_export(unit, format, BW_PLAN_OPTIONS_DEFAULT, NULL);
        g_autofree char *name =
            g_strdup_printf("%u-%s", arguments->len, bw_unit_composition(unit)->main->name);

        g_ptr_array_add(arguments,
                        (char *)bw_scratch_write_bytes(scratch, name, g_bytes_get_data(bytes, NULL),
                                                       g_bytes_get_size(bytes)));
    }
}

static void
test_validator(void)
{
    g_autofree char *package = bw_test_build_path("validator/node_modules/gltf-validator");
    g_autofree char *script = bw_test_source_path("tests/export/validate.js");
    g_autofree char *node = g_find_program_in_path("node");
    g_autofree char *samples = bw_test_source_path("samples");

    if (!node || !g_file_test(package, G_FILE_TEST_IS_DIR)) {
        g_test_skip("gltf-validator is not in the build folder; ./dev test puts it there");
        return;
    }

    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GPtrArray) bricks = bw_test_list_files(samples, ".brick.xml");
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    g_ptr_array_add(arguments, node);
    g_ptr_array_add(arguments, script);
    g_ptr_array_add(arguments, package);
    g_assert_cmpuint(bricks->len, >, 0);
    /* A sample's folders hold its tests and parts, which show nothing new. */
    BW_EACH(char, brick, bricks) {
        if (!strchr(strchr(brick + strlen(samples) + 1, '/') + 1, '/'))
            add_exports(scratch, brick, arguments);
    }

    write_picture(scratch, "a.jpeg", 0x336699ff);
    bw_scratch_write(scratch, "a.obj", TRIANGLE_OBJ "f 1 1 2\n");
    add_exports(scratch, bw_scratch_write(scratch, "empty.brick.xml", BRICK("")), arguments);
    add_exports(
        scratch,
        bw_scratch_write(scratch, "odd.brick.xml",
                         BRICK("<block id=\"wedge\" vertices=\"0 0, 4 0, 4 2, 0 2\" top=\"0\" "
                               "rises=\"0 1 1 0\" texture=\"a.jpeg\"/>"
                               "<entity id=\"flat\" type=\"Mesh\"><property name=\"size\" "
                               "value=\"0 0 0\"/></entity>"
                               "<entity id=\"lost\" type=\"Mesh\"><property name=\"mesh\" "
                               "value=\"lost.glb\"/></entity>"
                               "<entity id=\"model\" type=\"Mesh\" rotation=\"1e6\"><property "
                               "name=\"mesh\" value=\"a.obj\"/></entity>"
                               "<entity id=\"dark\" type=\"Light\"><property name=\"range\" "
                               "value=\"0\"/></entity>")),
        arguments);

    g_autoptr(BwOutcome) outcome = bw_test_spawn(scratch, (const char *const *)arguments->pdata);
    bw_assert_status(outcome, 0);
    bw_assert_contains(outcome->out, "-heist: 0 errors");

    const char *bad =
        bw_scratch_write(scratch, "bad.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 1}");
    g_autoptr(BwOutcome) refused =
        bw_test_spawn(scratch, (const char *[]){ node, script, package, bad, NULL });
    bw_assert_status(refused, 1);
}

void
add_gltf_tests(void)
{
    g_test_add_func("/gltf/texture-coordinates", test_texture_coordinates);
    g_test_add_func("/gltf/round-trip", test_round_trip);
    g_test_add_func("/gltf/dynamic-bricks-and-values", test_dynamic_bricks_and_values);
    g_test_add_func("/gltf/refusals", test_refusals);
    g_test_add_func("/gltf/validator", test_validator);
}
