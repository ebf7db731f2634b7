#include "stage.h"

void
add_at_both_rates(const char *name, GTestDataFunc test)
{
    for (int hz = 20; hz <= 60; hz += 40) {
        g_autofree char *path = g_strdup_printf("/perception/%s/%d-hz", name, hz);

        g_test_add_data_func(path, GINT_TO_POINTER(hz), test);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_sight_tests();
    add_hearing_tests();
    add_social_tests();
    add_tactics_tests();
    add_robustness_tests();
    add_save_tests_without_scene();
    add_scene_tests();
    return g_test_run();
}
