/* `brickwork run`, `brickwork test` and the samples, as their users meet them. */
#include "suites.h"

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_expectation_tests();
    add_forecast_tests();
    add_report_tests();
    add_run_tests();
    add_test_tests();
    add_watch_tests();
    add_sample_tests();
    return g_test_run();
}
