#include "suite.h"

BwScratch *
new_project(void)
{
    BwScratch *scratch = bw_scratch_new();

    bw_scratch_write(scratch, "lib/my nodes.xml",
                     SOURCE("<action name='MoveTo'><in name='speed' type='float'/></action>\n"
                            "<tree name='Rest'><Wait seconds='2'/></tree>\n"));
    bw_scratch_write(scratch, "guard.xml",
                     SOURCE("<import href='lib/my nodes.xml'/>\n"
                            "<var name='health' type='float' value='99.5'/>\n"
                            "<tree name='Guard'><Selector>\n"
                            "<If test='health < 25' abort='both'><MoveTo speed='{1 + 2}'/></If>\n"
                            "<Rest/>\n"
                            "</Selector></tree>\n"));
    return scratch;
}

gboolean
have_same_bytes(BwScratch *scratch, const char *first, const char *second)
{
    gsize first_size = 0, second_size = 0;
    const char *a = bw_scratch_read(scratch, first, &first_size);
    const char *b = bw_scratch_read(scratch, second, &second_size);

    g_assert_true(a && b);
    return first_size == second_size && memcmp(a, b, first_size) == 0;
}

guint
count_files(BwScratch *scratch)
{
    g_autoptr(GPtrArray) paths = bw_test_list_files(bw_scratch_path(scratch, "."), "");

    return paths->len;
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_usage_tests();
    add_new_tests();
    add_check_tests();
    add_compile_tests();
    add_fmt_tests();
    add_graph_tests();
    add_bad_input_tests();
    add_schema_tests();
    return g_test_run();
}
