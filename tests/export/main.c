#include "suite.h"

void
write_picture(BwScratch *scratch, const char *name, guint32 color)
{
    g_autoptr(GdkPixbuf) pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 8, 8);
    g_autofree char *data = NULL;
    gsize size;

    gdk_pixbuf_fill(pixels, color);
    g_assert_true(
        gdk_pixbuf_save_to_buffer(pixels, &data, &size, strrchr(name, '.') + 1, NULL, NULL));
    bw_scratch_write_bytes(scratch, name, data, size);
}

BwUnit *
load_level(const char *path)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    BwUnit *unit = bw_unit_load(path, diagnostics);

    if (bw_unit_has_errors(unit))
        bw_diagnostics_print(diagnostics, stderr);
    g_assert_false(bw_unit_has_errors(unit));
    return unit;
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_asset_tests();
    add_gltf_tests();
    add_plan_tests();
    add_tiled_tests();
    return g_test_run();
}
