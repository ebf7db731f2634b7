/* The embedding API, as a game uses it. */
#include "fixture.h"

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_forgery_tests();
    add_host_tests();
    add_agent_tests();
    add_reflection_tests();
    add_variable_tests();
    add_event_tests();
    add_shortcut_tests();
    add_chart_tests();
    add_reload_tests();
    add_edit_tests();
    add_save_tests();
    add_script_tests();
    add_instance_tests();
    add_concurrent_tests();
    add_turn_tests();
    add_link_tests();
    add_library_tests();
    add_limit_tests();
    add_bytecode_tests();
    return g_test_run();
}
