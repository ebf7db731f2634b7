#include "game.h"

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_safety_tests();
    add_socket_tests();
    add_recording_tests();
    add_live_tests();
    add_sharing_tests();
    add_source_tests();
#if defined(HAVE_MOBA)
    add_moba_tests();
#endif
    return g_test_run();
}
