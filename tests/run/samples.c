#include "suites.h"

/* samples/moba needs Lua, and samples/stealth navigation. */
#if defined(BW_HAVE_LUA) && defined(BW_HAVE_NAVIGATION)
#define SAMPLES "samples"
#else
#define SAMPLES "samples/guard"
#endif

static void
test_guard(void)
{
    g_autoptr(BwOutcome) tests = bw_test_command(NULL, "test", SAMPLES, NULL);
    g_autoptr(BwOutcome) plain = bw_test_command(NULL, "test", "-O0", SAMPLES, NULL);
    g_autoptr(BwOutcome) night = bw_test_command(NULL, "run", "samples/guard/guard.xml", NULL);

    bw_assert_status(tests, 0);
    bw_assert_status(plain, 0);
    g_assert_cmpstr(tests->err, ==, "");
    bw_assert_status(night, 0);
    bw_assert_contains(night->out, "All quiet at (8, 0, 5).");
    bw_assert_contains(night->out, "Back on my feet.");
}

/* The cases for each node and for the language, which expect each fault that they meet. */
static void
test_cases(gconstpointer option)
{
    g_autoptr(BwOutcome) outcome =
        bw_test_command(NULL, "test", "tests/nodes", "tests/language", option, NULL);

    g_assert_cmpstr(outcome->err, ==, "");
    bw_assert_status(outcome, 0);
}

static void
test_embed(void)
{
    g_autofree char *embed = bw_test_build_path("samples/embed/embed");
    g_autofree char *courier = bw_test_build_path("samples/embed/courier.bwc");
    const char *const good[] = { embed, courier, NULL };
    const char *const bad[] = { embed, "samples/embed/courier.xml", NULL };
    g_autoptr(BwOutcome) delivered = bw_test_spawn(NULL, good);
    g_autoptr(BwOutcome) refused = bw_test_spawn(NULL, bad);

    bw_assert_status(delivered, 0);
    g_assert_cmpstr(delivered->out, ==,
                    "At 1 m.\nAt 2 m.\nTaking shelter.\nAt 3 m.\nAt 4 m.\nParcel delivered.\n");
    bw_assert_status(refused, 1);
    bw_assert_contains(refused->err, "courier.xml: ");
}

void
add_sample_tests(void)
{
    g_test_add_func("/samples/guard", test_guard);
    g_test_add_data_func("/cases/optimized", NULL, test_cases);
    g_test_add_data_func("/cases/traced", "--coverage", test_cases);
    g_test_add_func("/samples/embed", test_embed);
}
