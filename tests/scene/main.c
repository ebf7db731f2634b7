#include "fixture.h"

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_case_tests();
    add_error_tests();
    add_template_tests();
    add_mending_tests();
    add_runtime_tests();
    add_switching_tests();
    add_reload_tests();
    add_builder_tests();
    add_damage_tests();
    add_command_tests();
    return g_test_run();
}
