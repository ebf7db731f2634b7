/* Changes by node rather than by line: diff, merge and the refactorings. */
#include "suite.h"

const char guard_source[] = "<brickwork format=\"1\">\n"
                            "  <action name=\"Go\"/>\n"
                            "  <var name=\"hp\" type=\"int\"/>\n"
                            "\n"
                            "  <tree name=\"Guard\">\n"
                            "    <Selector _id=\"top\">\n"
                            "      <Sequence _id=\"fight\">\n"
                            "        <Check test='hp &gt; 1' _id=\"able\"/>\n"
                            "      </Sequence>\n"
                            "      <!-- Between fights. -->\n"
                            "      <Sequence _label=\"Rest\" _id=\"rest\">\n"
                            "        <Go _id=\"go\"/>\n"
                            "        <Wait seconds=\"2\" _id=\"nap\"/>\n"
                            "      </Sequence>\n"
                            "    </Selector>\n"
                            "  </tree>\n"
                            "</brickwork>\n";

char *
with(const char *text, const char *old, const char *replacement)
{
    GString *changed = g_string_new(text);

    g_assert_cmpuint(g_string_replace(changed, old, replacement, 0), ==, 1);
    return g_string_free(changed, FALSE);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_diff_tests();
    add_merge_tests();
    add_brick_tests();
    add_refactor_tests();
    return g_test_run();
}
