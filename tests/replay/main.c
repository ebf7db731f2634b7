/* Recording and replay. tests/reference also replays random programs. */
#include "game.h"

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_recorder_tests();
    add_damage_tests();
    add_command_tests();
    add_recorded_reload_tests();
    add_recorded_edit_tests();
    return g_test_run();
}
