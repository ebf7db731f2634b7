/* The household through the command line. Its own tests run with those of the other samples. */
#include "home.h"
#include "support/support.h"

#define HOUSEHOLD "samples/household/household.brick.xml"

static void
test_a_run_tells_a_story(void)
{
    static const char *const verbs[] = { "Sit",  "Watch TV", "Drink", "Read",
                                         "Cook", "Eat",      "Sleep", "Chat" };
    g_autoptr(BwOutcome) run =
        bw_test_command(NULL, "run", HOUSEHOLD, "--ticks", "2400", "--dt", "0.5", NULL);

    bw_assert_status(run, 0);
    g_assert_cmpstr(run->err, ==, "");
    for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++) {
        g_autofree char *start = g_strdup_printf(" starts \"%s\" (", verbs[i]);
        bw_assert_contains(run->out, start);
    }
    bw_assert_contains(run->out, " s] Ben finishes \"Eat\" (Meal)\n");
    bw_assert_lacks(run->out, "no way leads there");
}

static void
test_an_order_from_the_command_line(void)
{
    g_autoptr(BwOutcome) run =
        bw_test_command(NULL, "run", HOUSEHOLD, "--ticks", "200", "--trace", "--raise",
                        "1:Order who=ada what=Sleep with=bed_1", NULL);

    bw_assert_status(run, 0);
    bw_assert_contains(run->out, "Ada is told to do \"Sleep\" (Bed 1)");
    bw_assert_contains(run->out, "Ada changes to lie at Bed 1");
}

static void
test_a_brick_adds_an_object(void)
{
    g_autoptr(BwOutcome) run =
        bw_test_command(NULL, "run", HOUSEHOLD, "--with", "samples/household/music.brick.xml",
                        "--ticks", "2400", "--dt", "0.5", NULL);

    bw_assert_status(run, 0);
    bw_assert_contains(run->out, " starts \"Listen\" (Radio)");
    bw_assert_contains(run->out, " starts \"Dance\" (Radio)");
}

void
add_sample_tests(void)
{
    g_test_add_func("/sample/a-run-tells-a-story", test_a_run_tells_a_story);
    g_test_add_func("/sample/an-order-from-the-command-line", test_an_order_from_the_command_line);
    g_test_add_func("/sample/a-brick-adds-an-object", test_a_brick_adds_an_object);
}
