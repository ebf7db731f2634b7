/* The brick graph. */
#include "suite.h"

#include "graph/bricks.h"

#include <libxml/parser.h>
#include <math.h>

#define BRICK(layer, body) "<brick format='1' layer='" layer "'>" body "</brick>"
#define USES(name) "<uses href='" name ".brick.xml'/>"
#define DIM(id) "<override entity='" id "' property='range' value='2'/>"

static BwScratch *
new_project(void)
{
    BwScratch *scratch = bw_scratch_new();

    bw_scratch_write(scratch, "kit.brick.xml",
                     BRICK("library", "<template name='Desk'><entity id='top'/></template>"));
    bw_scratch_write(scratch, "house.brick.xml",
                     BRICK("location", USES("kit") "<entity id='a' type='Light'/><entity id='b' "
                                                   "type='Light'/><entity id='c'/>"));
    bw_scratch_write(scratch, "night.brick.xml",
                     BRICK("ambient", USES("house") DIM("a") DIM("b") "<delete entity='c'/>"));
    bw_scratch_write(scratch, "heist.brick.xml",
                     BRICK("mission", USES("night") "<entity id='loot'/>"));
    bw_scratch_write(scratch, "broken.brick.xml",
                     BRICK("mission",
                           USES("heist")
                               DIM("a") "<delete entity='loot'/><block id='x' vertices='0 0'/>"));
    return scratch;
}

static void
test_command(void)
{
    g_autoptr(BwScratch) scratch = new_project();
    g_autoptr(BwOutcome) sound =
        bw_test_command(scratch, "graph", "heist.brick.xml", "-o", "-", NULL);
    g_autoptr(BwOutcome) broken = bw_test_command(scratch, "graph", "heist.brick.xml", "--with",
                                                  "broken.brick.xml", "-o", "a.svg", NULL);

    bw_assert_status(sound, 0);
    bw_assert_contains(sound->out, "2 overrides\\n1 delete");
    bw_assert_contains(sound->out, "house\\n3 entities");
    bw_assert_lacks(sound->out, "error");

    bw_assert_status(broken, 1);
    bw_assert_contains(broken->err, "broken.brick.xml:1:");
    bw_assert_contains(bw_scratch_read(scratch, "a.svg", NULL), ">2 errors<");
    bw_assert_contains(bw_scratch_read(scratch, "a.svg", NULL), ">dynamic<");
    bw_assert_contains(bw_scratch_read(scratch, "a.svg", NULL), ">no &lt;uses&gt;<");
}

static void
test_text_stays_text(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    const char *path =
        bw_scratch_write(scratch, "<b>\"\\N &lt; 守\x01.brick.xml", BRICK("mission", ""));
    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "graph", path, "-o", "a.svg", NULL);
    gsize size = 0;

    bw_assert_status(outcome, 0);

    const char *svg = bw_scratch_read(scratch, "a.svg", &size);
    xmlDoc *parsed = xmlReadMemory(svg, (int)size, "a.svg", NULL, XML_PARSE_NONET);
    g_assert_nonnull(parsed);
    xmlChar *text = xmlNodeGetContent(xmlDocGetRootElement(parsed));
    bw_assert_contains((char *)text, "\n<b>\"\\N &lt; 守");
    xmlFree(text);
    xmlFreeDoc(parsed);
}

static gboolean
is_at_edge(const BwBrickLayout *layout, const BwBrick *brick, BwGraphPoint point)
{
    for (guint i = 0; i < layout->boxes->len; i++) {
        const BwBrickBox *box = &g_array_index(layout->boxes, BwBrickBox, i);
        if (box->brick == brick)
            return fabs(MAX(fabs(point.x - box->middle.x) - box->width / 2,
                            fabs(point.y - box->middle.y) - box->height / 2)) < 8;
    }
    return FALSE;
}

static void
check_layout(const BwBrickLayout *layout)
{
    for (guint i = 0; i < layout->boxes->len; i++) {
        const BwBrickBox *box = &g_array_index(layout->boxes, BwBrickBox, i);

        g_assert_true(box->middle.x > 0 && box->middle.x < layout->width);
        g_assert_true(box->middle.y > 0 && box->middle.y < layout->height);
        for (guint j = 0; j < layout->rows->len; j++) {
            const BwBrickRow *row = &g_array_index(layout->rows, BwBrickRow, j);
            g_assert_cmpint(j == box->row, ==, row->middle.y == box->middle.y);
            if (row->layer != box->brick->layer)
                g_assert_cmpint(row->layer > box->brick->layer, ==, row->middle.y < box->middle.y);
        }
    }
    for (guint i = 0; i < layout->arrows->len; i++) {
        const BwBrickArrow *arrow = &g_array_index(layout->arrows, BwBrickArrow, i);

        g_assert_cmpuint(arrow->curve->len % 3, ==, 1);
        g_assert_true(
            is_at_edge(layout, arrow->from, g_array_index(arrow->curve, BwGraphPoint, 0)));
        g_assert_true(is_at_edge(layout, arrow->to, arrow->tip));
    }
}

/* With cycles, uses of higher layers, and overrides that lack their <uses>. */
static void
test_random_layouts(void)
{
    for (guint seed = 0; seed < (g_test_thorough() ? 1500U : 20U); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(BwScratch) scratch = bw_scratch_new();
        const int count = g_rand_int_range(random, 2, 14);
        const char *path = NULL;

        for (int i = 0; i < count; i++) {
            g_autofree char *name = g_strdup_printf("%d.brick.xml", i);
            g_autoptr(GString) text = g_string_new(NULL);

            g_string_printf(
                text, "<brick format='1' layer='%s'><entity id='e%d' type='Light'/>",
                bw_layer_names[seed % 2 ? g_rand_int_range(random, 0, 4) : i * 4 / count], i);
            for (int j = 0; j < count; j++) {
                const gboolean uses =
                    j == i - 1 || (j != i && g_rand_int_range(random, 0, j < i ? 4 : 30) == 0);
                if (uses)
                    g_string_append_printf(text, USES("%d"), j);
                if (g_rand_int_range(random, 0, uses ? 2 : 30) == 0)
                    g_string_append_printf(text, DIM("e%d"), j);
            }
            path = bw_scratch_write(scratch, name, g_string_append(text, "</brick>")->str);
        }

        g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
        g_autoptr(BwUnit) unit = bw_unit_load(path, diagnostics);
        g_autoptr(GError) error = NULL;
        g_autoptr(BwBrickLayout) layout =
            bw_brick_layout_new(bw_unit_composition(unit), diagnostics, &error);
        g_assert_no_error(error);
        g_assert_cmpuint(layout->boxes->len, ==, count);
        g_assert_cmpuint(layout->arrows->len, >=, count - 1);
        check_layout(layout);
    }
}

void
add_graph_tests(void)
{
    g_test_add_func("/graph/command", test_command);
    g_test_add_func("/graph/text-stays-text", test_text_stays_text);
    g_test_add_func("/graph/random-layouts", test_random_layouts);
}
