#include "bricks/split.h"
#include "scene/space/block.h"
#include "suite.h"

#include <math.h>

#define MAP(content)                                                                               \
    "<map orientation=\"orthogonal\" tilewidth=\"32\" tileheight=\"32\">\n" content "</map>\n"
#define OBJECTS(content) MAP("<objectgroup name=\"Things\">\n" content "</objectgroup>")

typedef struct {
    BwScratch *scratch;
    BwOutcome *outcome;
    BwUnit *unit;
    BwScenery *scenery;
} Imported;

static void
clear_imported(Imported *imported)
{
    bw_scenery_free(imported->scenery);
    bw_unit_free(imported->unit);
    bw_outcome_free(imported->outcome);
    bw_scratch_free(imported->scratch);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Imported, clear_imported)

/* `option` may be NULL. */
static Imported
import(BwScratch *scratch, const char *map, const char *option)
{
    Imported imported = { .scratch = scratch };

    bw_scratch_write(scratch, "maps/a.tmx", map);
    imported.outcome =
        bw_test_command(scratch, "import", "maps/a.tmx", "-o", "a.brick.xml", option, NULL);
    bw_assert_status(imported.outcome, 0);
    imported.unit = load_level(bw_scratch_path(scratch, "a.brick.xml"));
    imported.scenery = bw_scenery_new(imported.unit);
    return imported;
}

static void
assert_covers(const Imported *imported, const char *id, const char *wanted)
{
    bw_vec3 corners[8];
    double least[2] = { INFINITY, INFINITY }, most[2] = { -INFINITY, -INFINITY };

    bw_prop_corners(bw_scenery_find(imported->scenery, id), corners);
    for (int i = 0; i < 16; i++) {
        const double part =
            round((i % 2 ? corners[i / 2].y : corners[i / 2].x) * 1000.0) / 1000 + 0.0;

        least[i % 2] = MIN(least[i % 2], part);
        most[i % 2] = MAX(most[i % 2], part);
    }

    g_autofree char *got =
        g_strdup_printf("x %g..%g, y %g..%g", least[0], most[0], least[1], most[1]);
    g_assert_cmpstr(got, ==, wanted);
}

#define RECTANGLE "x=\"64\" y=\"32\" width=\"96\" height=\"32\""

static void
test_places(void)
{
    /* clang-format off */
    g_auto(Imported) imported = import(bw_scratch_new(), MAP(
        "<objectgroup>"
        "<object name=\"plain\" " RECTANGLE "/>"
        "<object name=\"turned\" " RECTANGLE " rotation=\"90\"/>"
        "<object name=\"tile\" gid=\"1\" " RECTANGLE "/>"
        "<object name=\"round\" " RECTANGLE "><ellipse/></object>"
        "<object name=\"room\" class=\"Trigger\" " RECTANGLE " rotation=\"90\"/>"
        "</objectgroup>"
        "<group name=\"Outer\" offsetx=\"320\"><objectgroup offsety=\"-64\">"
        "<object name=\"moved\" " RECTANGLE "/>"
        "</objectgroup></group>"), NULL);
    /* clang-format on */

    g_assert_cmpstr(imported.outcome->err, ==, "");
    assert_covers(&imported, "plain", "x 2..5, y -2..-1");
    assert_covers(&imported, "turned", "x 1..2, y -4..-1");
    assert_covers(&imported, "tile", "x 2..5, y -1..0");
    assert_covers(&imported, "round", "x 2..5, y -2..-1");
    assert_covers(&imported, "room", "x 1..2, y -4..-1");
    assert_covers(&imported, "moved", "x 12..15, y 0..1");
    g_assert_cmpuint(bw_scenery_find(imported.scenery, "round")->entity->block->vertex_count, ==,
                     12);

    g_auto(Imported) finer = import(bw_scratch_new(), OBJECTS("<object name=\"a\" " RECTANGLE "/>"),
                                    "--pixels-per-metre=64");
    assert_covers(&finer, "a", "x 1..2.5, y -1..-0.5");
}

static void
test_classes_and_properties(void)
{
    BwScratch *scratch = bw_scratch_new();

    write_picture(scratch, "maps/stone.png", 0x808080ff);
    bw_scratch_write(scratch, "types.xml",
                     "<brickwork format=\"1\" library=\"true\"><type name=\"Sentry\">"
                     "<property name=\"route\" type=\"entity[]\"/></type></brickwork>");
    bw_scratch_write(scratch, "maps/lamp.tx",
                     "<template><object type=\"Light\"><properties>"
                     "<property name=\"range\" type=\"float\" value=\"5\"/>"
                     "<property name=\"on\" type=\"bool\" value=\"false\"/>"
                     "</properties><point/></object></template>");
    /* clang-format off */
    g_auto(Imported) imported = import(scratch, MAP(
        "<layer name=\"Tiles\"/>\n"
        "<objectgroup name=\"Walls\"><properties><property name=\"top\" type=\"float\" value=\"3\"/>"
        "<property name=\"texture\" type=\"file\" value=\"stone.png\"/></properties>\n"
        "<object id=\"1\" name=\"Süd &amp; &lt;wall&gt;\" x=\"0\" y=\"0\">"
        "<polygon points=\"0,0 64,0 64,32 32,32 32,64 0,64\"/></object>\n"
        "<object id=\"2\" name=\"round\" x=\"32\" y=\"0\"><polyline points=\"0,0 32,0 32,32\"/></object>\n"
        "<object id=\"3\" name=\"g\" type=\"Sentry\"><properties>"
        "<property name=\"route\" type=\"object\" value=\"2\"/>\n"
        "<property name=\"mood\" value=\"sour\"/></properties><point/></object>\n"
        "<object id=\"4\" name=\"g\" type=\"Chest\"><properties>"
        "<property name=\"gold\" type=\"int\" value=\"7\"/>"
        "<property name=\"tint\" type=\"color\" value=\"#ffff0000\"/>"
        "<property name=\"owner\" type=\"object\" value=\"3\"/></properties><point/></object>\n"
        "<object id=\"5\" template=\"lamp.tx\"><properties>"
        "<property name=\"on\" type=\"bool\" value=\"true\"/></properties></object>\n"
        "</objectgroup>"), "--types=types.xml");
    /* clang-format on */
    const BwComposition *scene = bw_unit_composition(imported.unit);
    const BwEntity *wall = bw_composition_find(scene, "sud_wall"),
                   *chest = bw_composition_find(scene, "g_2");
    const BwProp *lamp = bw_scenery_find(imported.scenery, "light_5");
    g_autoptr(GPtrArray) route = bw_entity_targets(bw_composition_find(scene, "g"), "route");
    g_autoptr(GPtrArray) owner = bw_entity_targets(chest, "owner");
    float volume = 0;

    bw_assert_contains(imported.outcome->err, "maps/a.tmx:2:1: warning: This layer is left out");
    bw_assert_contains(imported.outcome->err,
                       "maps/a.tmx:7:17: warning: The property “mood” is left out");
    g_assert_cmpuint(scene->issues->len, ==, 0);
    g_assert_cmpstr(wall->name, ==, "Süd & <wall>");
    for (const BwEntity *piece = wall->first_child; piece; piece = piece->next_sibling) {
        volume += bw_block_volume(piece->block);
        g_assert_cmpstr(piece->block->surfaces[0].texture, ==, "maps/stone.png");
    }
    g_assert_cmpfloat_with_epsilon(volume, 9, 1e-4);
    g_assert_cmpuint(route->len, ==, 3);
    g_assert_cmpfloat(((BwEntity *)route->pdata[2])->pose.position.x, ==, 2);
    g_assert_cmpfloat(((BwEntity *)route->pdata[2])->pose.position.y, ==, -1);
    g_assert_cmpuint(bw_entity_value(chest, "gold")->words[0], ==, 7);
    g_assert_cmpstr(((BwEntity *)owner->pdata[0])->id, ==, "g");
    bw_assert_contains(bw_scratch_read(scratch, "a.brick.xml", NULL),
                       "name=\"tint\" value=\"1 0 0\"");
    g_assert_true(lamp->range == 5 && lamp->intensity == 1);
}

static void
test_errors(void)
{
    static const char *const cases[][2] = {
        { "<tileset/>", "a.tmx:1:1: error: This is not a Tiled map" },
        { "<map orientation=\"isometric\"/>", "a.tmx:1:19: error: Only an orthogonal map" },
        { "<map tilewidth=\"0\"/>", "a.tmx:1:17: error: The map does not say how many pixels" },
        { MAP(""), "a.tmx:1:1: error: The map has no object layer" },
        { OBJECTS("<object x=\"1,5\"/>"), "a.tmx:3:12: error: “1,5” has a comma" },
        { OBJECTS("<object x=\"1e300\"/>"), "a.tmx:3:12: error: 1e300 is too large" },
        { OBJECTS("<object width=\"5\"/>"), "a.tmx:3:1: error: The outline has no area" },
        { OBJECTS("<object template=\"gone.tx\"/>"), "a.tmx:3:19: error: The template “gone.tx”" },
        { OBJECTS("<object>\n<polygon points=\"0,0 9,9 9,0 0,9\"/></object>"),
          "a.tmx:4:18: error: The outline crosses" },
        { OBJECTS("<object>\n<polygon points=\"0,0 9 9,0\"/></object>"),
          "a.tmx:4:18: error: Point 2 is not two" },
        { OBJECTS("<object type=\"Light\"><properties>\n<property name=\"range\" "
                  "value=\"far\"/></properties></object>"),
          "a.tmx:4:1: error:" },
        { OBJECTS("<object type=\"A\"><properties>\n<property name=\"b\" type=\"object\" "
                  "value=\"9\"/></properties></object>"),
          "a.tmx:4:41: error: No object has the id 9" },
        { OBJECTS("<object type=\"A\"><properties>\n<property name=\"\"/></properties></object>"),
          "a.tmx:4:1: error: <property> needs a value for “name”" },
    };
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        bw_scratch_write(scratch, "a.tmx", cases[i][0]);

        g_autoptr(BwOutcome) outcome =
            bw_test_command(scratch, "import", "a.tmx", "-o", "a.brick.xml", NULL);
        bw_assert_status(outcome, 1);
        bw_assert_contains(outcome->err, cases[i][1]);
        g_assert_null(bw_scratch_read(scratch, "a.brick.xml", NULL));
    }
}

static gint64
double_area(const GArray *ring)
{
    gint64 sum = 0;

    for (guint i = 0; i < ring->len; i++) {
        const BwGridPoint a = g_array_index(ring, BwGridPoint, i),
                          b = g_array_index(ring, BwGridPoint, (i + 1) % ring->len);

        sum += a.x * b.y - a.y * b.x;
    }
    return sum;
}

/* Stars on a coarse grid, which gives many vertices in a line. */
static void
test_split_keeps_the_area(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);

    for (int round = 0; round < 500; round++) {
        g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(BwGridPoint));
        g_autoptr(GPtrArray) pieces = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        const int count = g_rand_int_range(random, 4, 40);
        gint64 area = 0;

        for (int i = 0; i < count; i++) {
            const double angle = (round % 2 ? 2 : -2) * G_PI * i / count;
            const double radius = round % 10 == 0 ? 1000 : g_rand_int_range(random, 12, 20);
            const BwGridPoint point = { lround(radius * cos(angle)), lround(radius * sin(angle)) };

            g_array_append_val(outline, point);
        }
        g_assert_null(bw_split_outline(outline, pieces));
        BW_EACH(GArray, piece, pieces) {
            bw_block block = { .vertex_count = piece->len, .top = 1 };

            g_assert_cmpuint(piece->len, <=, BW_BLOCK_MAX_VERTICES);
            for (guint i = 0; i < piece->len; i++)
                block.vertices[i] =
                    (bw_block_vertex){ (float)g_array_index(piece, BwGridPoint, i).x,
                                       (float)g_array_index(piece, BwGridPoint, i).y, 0 };
            g_assert_cmpint(bw_block_normalize(&block, NULL), ==, BW_OK);
            g_assert_cmpint(double_area(piece), >, 0);
            area += double_area(piece);
        }
        g_assert_cmpint(area, ==, ABS(double_area(outline)));
    }
}

void
add_tiled_tests(void)
{
    g_test_add_func("/tiled/places", test_places);
    g_test_add_func("/tiled/classes-and-properties", test_classes_and_properties);
    g_test_add_func("/tiled/errors", test_errors);
    g_test_add_func("/tiled/split-keeps-the-area", test_split_keeps_the_area);
}
