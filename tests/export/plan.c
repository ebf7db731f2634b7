#include "suite.h"

/* A red crate in the north-west corner of a floor of 10 x 6 m, and a roof over all. */
#define HOUSE                                                                                      \
    BRICK("<block id=\"floor\" vertices=\"0 0, 10 0, 10 6, 0 6\" bottom=\"-1\" top=\"0\"/>"        \
          "<block id=\"roof\" vertices=\"0 0, 10 0, 10 6, 0 6\" bottom=\"3\" top=\"3.2\"/>"        \
          "<entity id=\"crate\" type=\"Mesh\" name=\"&lt;b&gt; &amp; co\" position=\"1 5 0\">"     \
          "<property name=\"texture\" value=\"red.png\"/></entity>")

static void
test_svg(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();

    bw_scratch_write(scratch, "a.brick.xml", HOUSE);

    g_autoptr(BwOutcome) outcome =
        bw_test_command(scratch, "export", "a.brick.xml", "--cut", "2.5", "-o", "a.svg", NULL);
    const char *svg = bw_scratch_read(scratch, "a.svg", NULL);
    g_autoptr(BwDocument) document = bw_document_from_text("a.svg", svg, diagnostics);
    bw_assert_status(outcome, 0);
    g_assert_nonnull(document);
    bw_assert_contains(svg, "points=\"0,0 1000,0 1000,-600 0,-600\"");
    bw_assert_contains(svg, ">&lt;b&gt; &amp; co</text>");
    bw_assert_lacks(svg, "roof");
}

static void
test_png(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    write_picture(scratch, "red.png", 0xff0000ff);
    bw_scratch_write(scratch, "a.brick.xml", HOUSE);

    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "export", "a.brick.xml",
                                                   "--pixels-per-metre", "20", "-o", "a.png", NULL);
    bw_assert_status(outcome, 0);

    /* The margin is 1.5 m. */
    g_autoptr(GdkPixbuf) picture =
        gdk_pixbuf_new_from_file(bw_scratch_path(scratch, "a.png"), NULL);
    g_autoptr(GdkPixbuf) crate = gdk_pixbuf_new_subpixbuf(picture, 50, 50, 1, 1);
    g_assert_cmpint(gdk_pixbuf_get_width(picture), ==, 260);
    g_assert_cmpint(gdk_pixbuf_get_height(picture), ==, 180);
    g_assert_cmpmem(gdk_pixbuf_read_pixels(crate), 3, "\xff\0\0", 3);

    g_autoptr(BwOutcome) huge = bw_test_command(scratch, "export", "a.brick.xml",
                                                "--pixels-per-metre", "9000", "-o", "a.png", NULL);
    bw_assert_status(huge, 1);
    bw_assert_contains(huge->err, "117000 pixels on a side");
}

void
add_plan_tests(void)
{
    g_test_add_func("/plan/svg", test_svg);
    g_test_add_func("/plan/png", test_png);
}
