#include "stage-fixture.h"

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_stage_tests();
    add_stage_block_tests();
    add_stage_random_tests();
    return g_test_run();
}
