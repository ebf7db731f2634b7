/* Interactions. With `-m thorough`, the random tests run far longer. */
#include "home.h"

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_case_tests();
    add_plan_tests();
    add_algebra_tests();
    add_life_tests();
    add_mind_tests();
    add_bound_tests();
    add_soak_tests();
#ifdef BW_HAVE_NAVIGATION
    add_sample_tests();
#endif
    return g_test_run();
}
