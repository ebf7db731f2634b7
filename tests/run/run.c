#include "suites.h"

#include <string.h>

static const char source[] =
    SOURCE("<action name='Walk'><in name='speed' type='float'/></action><condition name='Sees'/>\n"
           "<function name='Far' returns='float'/><function name='Foe' returns='entity'/>\n"
           "<control name='Turns'/><event name='Hit'/><var name='n' type='int'/>\n"
           "<tree name='Walker'><Sequence _label='Stroll'>\n"
           "  <Timeout seconds='0.4'><If test='Sees()'><Walk speed='{n + 1}'/></If></Timeout>\n"
           "  <Script code='n += 1'/><Log text='walk {n}'/><Wait seconds='1'/>\n"
           "</Sequence></tree>\n"
           "<tree name='Divide'><Script code='n = 1 // n'/></tree>\n"
           "<tree name='Dice'><Log text='{random()} {Far()} {Foe()}'/></tree>\n"
           "<tree name='Aside'><Turns><Skip/><Skip/></Turns></tree>\n"
           "<tree name='Chase'><Walk speed='{Far()}'/></tree>\n"
           "<tree name='Hurt' on='Hit'><Succeed/></tree>\n");

static BwScratch *
new_project(void)
{
    BwScratch *scratch = bw_scratch_new();

    bw_scratch_write(scratch, "ai/a.xml", source);
    return scratch;
}

#define run(scratch, ...) bw_test_command(scratch, "run", "ai/a.xml", __VA_ARGS__, NULL)

static void
test_sources_and_bytecode(void)
{
    static const char expected[] = "[1 s] walk 1\n[2.5 s] walk 2\n"
                                   "Walker after 6 ticks (3 s): running\n";
    g_autoptr(BwScratch) scratch = new_project();
    g_autoptr(BwOutcome) compiled =
        bw_test_command(scratch, "compile", "ai/a.xml", "-o", "a.bwc", NULL);
    const char *const files[] = { "ai/a.xml", "a.bwc" };

    bw_assert_status(compiled, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(BwOutcome) outcome =
            bw_test_command(scratch, "run", files[i], "--ticks", "6", "--dt", "0.5", "--mock",
                            "Sees=failure,success", NULL);

        bw_assert_status(outcome, 0);
        g_assert_cmpstr(outcome->out, ==, expected);
    }
}

static void
test_behavior_tree_cpp(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "ai/a.xml",
                     "<root BTCPP_format='4'><BehaviorTree ID='Door'><Sequence>"
                     "<Open/><Enter/></Sequence></BehaviorTree></root>");

    g_autoptr(BwOutcome) outcome = run(scratch, "--mock", "Enter=failure");
    bw_assert_status(outcome, 0);
    g_assert_cmpstr(outcome->out, ==, "Door after 100 ticks (10 s): failure\n");
}

static void
test_mocks_count_for_each_agent(void)
{
    g_autoptr(BwScratch) scratch = new_project();
    g_autoptr(BwOutcome) outcome =
        run(scratch, "--agents", "2", "--ticks", "2", "--mock", "Walk=running,success");

    g_assert_cmpstr(outcome->out, ==,
                    "[0.2 s, agent 0] walk 1\n[0.2 s, agent 1] walk 1\n"
                    "Walker after 2 ticks (0.2 s): 2 running\n");
}

static void
test_functions_and_controls(void)
{
    g_autoptr(BwScratch) scratch = new_project();
    g_autoptr(BwOutcome) zero = run(scratch, "--tree", "Dice", "--ticks", "1");
    g_autoptr(BwOutcome) again = run(scratch, "--tree", "Dice", "--ticks", "1", "--seed", "0");
    g_autoptr(BwOutcome) other = run(scratch, "--tree", "Dice", "--ticks", "1", "--seed", "1");
    g_autoptr(BwOutcome) mocked = run(scratch, "--tree", "Dice", "--mock", "Far=4.5,-2");
    g_autoptr(BwOutcome) aside = run(scratch, "--tree", "Aside");

    bw_assert_contains(zero->out, " 0 none\n");
    g_assert_cmpstr(zero->out, ==, again->out);
    g_assert_cmpstr(zero->out, !=, other->out);
    bw_assert_contains(mocked->out, " 4.5 none\n[0.2 s]");
    bw_assert_contains(mocked->out, " -2 none\nDice");
    bw_assert_contains(aside->out, ": skipped\n");
}

static void
test_faults(void)
{
    g_autoptr(BwScratch) scratch = new_project();
    g_autoptr(BwOutcome) outcome = run(scratch, "--tree", "Divide", "--ticks", "3");

    bw_assert_status(outcome, 0);
    bw_assert_contains(outcome->err, "ai/a.xml:9:21: fault in Script: ");
    g_assert_true(strstr(outcome->err, "fault in") == g_strrstr(outcome->err, "fault in"));
    g_assert_cmpstr(outcome->out, ==, "Divide after 3 ticks (0.3 s): failure\n3 faults\n");
}

static void
test_trace(void)
{
    g_autoptr(BwScratch) scratch = new_project();
    g_autoptr(BwOutcome) outcome = run(scratch, "--trace", "--ticks", "12", "--mock",
                                       "Walk=running,running,running,running,success");

    g_assert_cmpstr(outcome->out, ==,
                    "Tick 1, at 0.1 s\n"
                    "  Sequence “Stroll” starts\n"
                    "    Timeout (seconds=\"0.4\") starts\n"
                    "      If (test=\"Sees()\") starts\n"
                    "        asks Sees(): yes\n"
                    "        Walk (speed=1) starts running\n"
                    "Tick 2, at 0.2 s\n"
                    "  Sequence “Stroll” goes on\n"
                    "    Timeout (seconds=\"0.4\") goes on\n"
                    "      If (test=\"Sees()\") goes on\n"
                    "        Walk (speed=1) is still running\n"
                    "Ticks 3 to 4, until 0.4 s: the same again\n"
                    "Tick 5, at 0.5 s\n"
                    "  Sequence “Stroll” goes on\n"
                    "    Timeout (seconds=\"0.4\") goes on\n"
                    "      Walk (speed=\"{n + 1}\") is halted\n"
                    "      If (test=\"Sees()\") is halted\n"
                    "    Timeout fails\n"
                    "  Sequence “Stroll” fails\n"
                    "Tick 6, at 0.6 s\n"
                    "  Sequence “Stroll” starts\n"
                    "    Timeout (seconds=\"0.4\") starts\n"
                    "      If (test=\"Sees()\") starts\n"
                    "        asks Sees(): yes\n"
                    "        Walk (speed=1) succeeds\n"
                    "      If succeeds\n"
                    "    Timeout succeeds\n"
                    "    Script (code=\"n += 1\") starts\n"
                    "      n becomes 1\n"
                    "    Script succeeds\n"
                    "    Log (text=\"walk 1\") succeeds\n"
                    "    Wait (seconds=\"1\") starts running\n"
                    "Ticks 7 to 12, until 1.2 s: nothing changes\n"
                    "Walker after 12 ticks (1.2 s): running\n");
}

static void
test_trace_of_ports_that_call_the_host(void)
{
    g_autoptr(BwScratch) scratch = new_project();
    g_autoptr(BwOutcome) outcome = run(scratch, "--trace", "--ticks", "1", "--tree", "Chase",
                                       "--mock", "Walk=running", "--mock", "Far=3");

    bw_assert_contains(outcome->out, "    calls Far()\n  Walk (speed=3) starts running\n");
}

static void
test_refusals(void)
{
    static const struct {
        const char *option, *value;
        int status;
        const char *message;
    } cases[] = {
        { "--ticks", "-1", 2, "--ticks takes a whole number" },
        { "--agents", "0", 2, "from 1 to 1000000" },
        { "--seed", "x", 2, "--seed takes" },
        { "--dt", "0,1", 2, "such as 0.1" },
        { "--dt", "nan", 2, "--dt takes" },
        { "--dt", "1e300", 2, "more than the clock can hold" },
        { "--mock", "Walk", 2, "NAME=running,success" },
        { "--mock", "Wlak=success", 2, "no host node named “Wlak”" },
        { "--mock", "Sees=running", 2, "its results are: success, failure" },
        { "--mock", "Far=near", 2, "cannot return “near”" },
        { "--mock", "Foe=none", 2, "only a <mock> in a test" },
        { "--tree", "Walkr", 1, "Did you mean “Walker”?" },
        { "--tree", "Hurt", 1, "handles the event “Hit”" },
    };
    g_autoptr(BwScratch) scratch = new_project();

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BwOutcome) outcome = run(scratch, cases[i].option, cases[i].value);

        bw_assert_status(outcome, cases[i].status);
        bw_assert_contains(outcome->err, cases[i].message);
        g_assert_cmpstr(outcome->out, ==, "");
    }

    bw_scratch_write(scratch, "ai/a.xml", SOURCE(""));
    g_autoptr(BwOutcome) empty = run(scratch, "--trace");
    bw_assert_status(empty, 1);
    bw_assert_contains(empty->err, "no tree to run");
}

#define LEVEL                                                                                      \
    SOURCE("<enum name='Mood' values='calm angry'/><event name='Ping'/><event name='Noise'>"       \
           "<in name='where' type='vec3'/><in name='mood' type='Mood' default='calm'/>"            \
           "<in name='who' type='entity' default='none'/></event>"                                 \
           "<tree name='Level'><StateMachine>"                                                     \
           "<State name='Calm'><Start tree='Job'/><Transition event='Noise' to='Wary'/></State>"   \
           "<State name='Wary'><Raise event='Ping'/></State></StateMachine></tree>"                \
           "<tree name='Job'><Finally><Wait seconds='9'/><Log text='over'/></Finally></tree>"      \
           "<tree name='Hears' on='Noise'><Log text='{mood} at {where}'/></tree>"                  \
           "<tree name='Stops' on='Ping'><Stop tree='Job'/></tree>")

static void
test_raise(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.xml", LEVEL);

    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "run", "a.xml", "--agents=2", "--raise",
                                                   "5:Noise mood=angry where='4 5 6'", "--raise",
                                                   "1:Noise where='1 2 3'", "--ticks=5", NULL);
    bw_assert_status(outcome, 0);
    bw_assert_contains(outcome->out, "[0.1 s, agent 0] calm at (1, 2, 3)\n"
                                     "[0.1 s, agent 1] calm at (1, 2, 3)\n"
                                     "[0.5 s, agent 0] angry at (4, 5, 6)\n"
                                     "[0.5 s, agent 1] angry at (4, 5, 6)\n");
}

static void
test_bad_raises(void)
{
    static const char *const cases[][2] = {
        { "Ping", "is not of the form" },
        { "0:Ping", "is not of the form" },
        { "1:", "is not of the form" },
        { "1:Noise where='1", "is not of the form" },
        { "101:Ping", "after the last tick" },
        { "1:Pign", "Did you mean “Ping”?" },
        { "1:Noise", "needs its field “where”" },
        { "1:Noise where=1 2 3", "“1”" },
        { "1:Noise mood=sad", "“sad”" },
        { "1:Noise who=self", "“who” must be a constant" },
        { "1:Ping loud=1", "has no field “loud”" },
        { "1:Ping loud", "FIELD=VALUE" },
    };
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.xml", LEVEL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BwOutcome) outcome =
            bw_test_command(scratch, "run", "a.xml", "--raise", cases[i][0], NULL);

        bw_assert_status(outcome, 2);
        bw_assert_contains(outcome->err, cases[i][1]);
    }

    g_autoptr(BwOutcome) compiled =
        bw_test_command(scratch, "compile", "a.xml", "-o", "a.bwc", NULL);
    g_autoptr(BwOutcome) bytecode =
        bw_test_command(scratch, "run", "a.bwc", "--raise=1:Ping", NULL);
    bw_assert_status(compiled, 0);
    bw_assert_status(bytecode, 2);
    bw_assert_contains(bytecode->err, "only when a source file is run");
}

static void
test_trace_of_events(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.xml", LEVEL);

    g_autoptr(BwOutcome) outcome =
        bw_test_command(scratch, "run", "a.xml", "--trace", "--raise=5:Noise where='1 2 3'", NULL);
    bw_assert_status(outcome, 0);
    bw_assert_contains(outcome->out,
                       "  The started tree Job\n"
                       "    Finally starts\n"
                       "      Wait (seconds=\"9\") starts running\n"
                       "Ticks 3 to 4, until 0.4 s: nothing changes\n"
                       "Tick 5, at 0.5 s\n"
                       "  The event Noise (where=(1, 2, 3) mood=calm who=none) arrives\n"
                       "    Hears: Log (text=\"calm at (1, 2, 3)\") succeeds\n"
                       "    Transition (event=\"Noise\" to=\"Wary\") fires\n"
                       "  StateMachine goes on\n");
    bw_assert_contains(outcome->out, "        raises Ping\n");
    bw_assert_contains(outcome->out, "  The event Ping arrives\n"
                                     "    Stops: Stop (tree=\"Job\") succeeds\n"
                                     "    The started tree Job is stopped\n"
                                     "      Wait (seconds=\"9\") is halted\n"
                                     "      Log (text=\"over\") succeeds\n"
                                     "      Finally is halted\n"
                                     "Ticks 6 to 100");
}

static void
test_trace_of_a_concurrent_tree(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "ai/a.xml",
                     SOURCE("<var name='n' type='int'/><tree name='T' concurrent='true'><Sequence>"
                            "<Log text='n is {n}'/><Script code='n = 1 // n'/></Sequence></tree>"));

    g_autoptr(BwOutcome) outcome = run(scratch, "--trace", "--ticks", "1");
    g_assert_nonnull(strstr(outcome->out, "      fault: Division by zero\n"
                                          "    Script fails\n"
                                          "  Sequence fails\n"
                                          "  logs “n is 0”\n"));
}

void
add_run_tests(void)
{
    g_test_add_func("/run/raise", test_raise);
    g_test_add_func("/run/bad-raises", test_bad_raises);
    g_test_add_func("/run/trace-of-events", test_trace_of_events);
    g_test_add_func("/run/sources-and-bytecode", test_sources_and_bytecode);
    g_test_add_func("/run/behavior-tree-cpp", test_behavior_tree_cpp);
    g_test_add_func("/run/mocks-count-for-each-agent", test_mocks_count_for_each_agent);
    g_test_add_func("/run/functions-and-controls", test_functions_and_controls);
    g_test_add_func("/run/faults", test_faults);
    g_test_add_func("/run/trace", test_trace);
    g_test_add_func("/run/trace-of-ports-that-call-the-host",
                    test_trace_of_ports_that_call_the_host);
    g_test_add_func("/run/trace-of-a-concurrent-tree", test_trace_of_a_concurrent_tree);
    g_test_add_func("/run/refusals", test_refusals);
}
