/* `brickwork run --record`, `replay`, and tests of recordings. */
#include "game.h"

#include <unistd.h>

/* It loses 10 of its health each second. */
#define GUARD(threshold, flee, more)                                                               \
    "<brickwork format='1'>\n"                                                                     \
    "<action name='Flee'><in name='speed' type='int'/></action><action name='Stand'/>\n"           \
    "<condition name='Armed'/><var name='health' type='int' value='100' scope='agent'/>\n"         \
    "<tree name='Guard'><Parallel _id='p'>\n"                                                      \
    "<Loop _id='l'><Script _id='s' code='health -= 10'/></Loop>\n"                                 \
    "<ReactiveSelector _id='r'>\n"                                                                 \
    "<If _id='i' test='health &lt; " threshold "'>\n"                                              \
    "<Sequence _id='q'><Log _id='g' text='Help'/><Flee _id='f' speed='" flee                       \
    "'/></Sequence></If>\n" more "<Stand _id='t'/>\n"                                              \
    "</ReactiveSelector></Parallel></tree></brickwork>\n"

static BwScratch *
record_guard(void)
{
    BwScratch *scratch = bw_scratch_new();

    bw_scratch_write(scratch, "guard.xml", GUARD("25", "4", ""));

    g_autoptr(BwOutcome) run = bw_test_command(
        scratch, "run", "guard.xml", "--dt", "1", "--ticks", "9", "--agents", "2", "--mock",
        "Flee=running", "--mock", "Stand=running", "--record", "run.bwr", NULL);
    bw_assert_status(run, 0);
    return scratch;
}

static void
test_repeats_the_run(void)
{
    g_autoptr(BwScratch) scratch = record_guard();

    /* It needs no source. */
    bw_scratch_write(scratch, "guard.xml", "");

    g_autoptr(BwOutcome) all = bw_test_command(scratch, "replay", "run.bwr", NULL);
    bw_assert_status(all, 0);
    g_assert_cmpstr(all->out, ==,
                    "[8 s, agent 0] Help\n[8 s, agent 1] Help\n"
                    "Replayed 9 updates, from 0 s to 9 s\n");

    g_autoptr(BwOutcome) part = bw_test_command(scratch, "replay", "run.bwr", "--trace", "--agent",
                                                "1", "--from", "7", "--until", "8", NULL);
    bw_assert_status(part, 0);
    g_assert_true(g_str_has_prefix(part->out, "Tick 8, at 8 s\n  agent 1\n"));
    bw_assert_contains(part->out, "Flee (speed=4) starts running");
    bw_assert_lacks(part->out, "agent 0");
    bw_assert_contains(part->out, "Replayed 1 update, from 7 s to 8 s\n");

    g_autoptr(BwOutcome) nobody =
        bw_test_command(scratch, "replay", "run.bwr", "--agent", "x", NULL);
    bw_assert_status(nobody, 1);
    bw_assert_contains(nobody->err, "has no agent “x”");
}

static void
assert_against(BwScratch *scratch, const char *source, int status, const char *expected)
{
    bw_scratch_write(scratch, "edited.xml", source);

    g_autoptr(BwOutcome) outcome =
        bw_test_command(scratch, "replay", "run.bwr", "--against", "edited.xml", NULL);
    g_autofree char *all = g_strconcat(outcome->out, outcome->err, NULL);
    bw_assert_status(outcome, status);
    bw_assert_contains(all, expected);
}

static void
test_against_edits(void)
{
    g_autoptr(BwScratch) scratch = record_guard();
    g_autoptr(GString) harder = g_string_new(GUARD("25", "4", ""));

    assert_against(scratch, GUARD("21", "2", "<Check _id='n' test='health > 200'/>"), 1,
                   "Edited: agent 0 starts Flee (speed=2) (edited.xml:8)");
    assert_against(scratch, GUARD("21", "{2 + 2}", "<Check _id='n' test='health > 200'/>"), 0,
                   "No decision differs in 9 updates, until 9 s\n");
    assert_against(scratch, GUARD("45", "4", ""), 1,
                   "The first decision that differs is at 6 s, in frame 6\n"
                   "  Recorded: agent 0 calls Stand (guard.xml:9)\n"
                   "  Edited: agent 0 halts Stand (edited.xml:9)\n"
                   "Stand was halted because ");
    assert_against(scratch, GUARD("45", "4", ""), 1, "health < 45 was true (health = 40)\n");
    assert_against(scratch, GUARD("25", "4", "<Armed _id='n'/>"), 1,
                   "  Recorded: agent 0 starts Stand (guard.xml:9)\n"
                   "  Edited: agent 0 calls Armed (edited.xml:9)\n");
    assert_against(scratch, GUARD("25", "4", "<Succeed _id='n'/>"), 1,
                   "  Edited: agent 0 calls nothing more in this update\n");
    g_string_replace(harder, "-= 10", "-= 11", 1);
    assert_against(scratch, harder->str, 1,
                   "  Recorded: agent 0 has health = 90 (guard.xml:5)\n"
                   "  Edited: agent 0 has health = 89 (edited.xml:5)\n");
    assert_against(scratch, "<brickwork format='1'><tree name='Cat'><Fail/></tree></brickwork>", 1,
                   "has none of the edited program’s trees");
    assert_against(scratch, GUARD("25 +", "4", ""), 1, "edited.xml:7:");
}

static void
assert_tests(BwScratch *scratch, const char *summary, const char *complaint)
{
    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "test", "tests", NULL);

    g_assert_cmpstr(outcome->out, ==, summary);
    bw_assert_contains(outcome->err, complaint);
}

static void
test_becomes_a_test(void)
{
    g_autoptr(BwScratch) scratch = record_guard();
    const char *test = "tests/a & b.test.xml";

    bw_scratch_write(scratch, "tests/readme", "");
    for (int status = 0; status < 2; status++) {
        g_autoptr(BwOutcome) made = bw_test_command(scratch, "replay", "run.bwr", "--against",
                                                    "guard.xml", "--test", test, NULL);

        /* The second time, it does not write over the first. */
        bw_assert_status(made, status);
    }
    g_assert_cmpstr(bw_scratch_read(scratch, test, NULL), ==,
                    "<brickwork format=\"1\">\n  <test name=\"decides as in run.bwr\" "
                    "recording=\"../run.bwr\" source=\"../guard.xml\"/>\n</brickwork>\n");
    assert_tests(scratch, "1 passed, 0 failed\n", "");
    bw_scratch_write(scratch, "guard.xml", GUARD("45", "4", ""));
    assert_tests(scratch, "0 passed, 1 failed\n",
                 "at 6 s, in frame 6. Recorded: agent 0 calls Stand");

    g_autoptr(BwOutcome) refused = bw_test_command(scratch, "replay", "run.bwr", "--against",
                                                   "guard.xml", "--test", "no.test.xml", NULL);
    bw_assert_status(refused, 1);
    g_assert_null(bw_scratch_read(scratch, "no.test.xml", NULL));

    bw_scratch_write(scratch, test,
                     "<brickwork format='1'><import href='../guard.xml'/>\n"
                     "<test name='early' recording='../run.bwr' until='5'/>\n"
                     "<test name='none' recording='../run.bwr' until='0'/>\n"
                     "<test name='lost' recording='lost.bwr'/>\n"
                     "<test name='bad' recording='../run.bwr' source='readme'/></brickwork>");
    assert_tests(scratch, "1 passed, 3 failed\n", "there is no update to compare");
    assert_tests(scratch, "1 passed, 3 failed\n", "b.test.xml:4:");
    assert_tests(scratch, "1 passed, 3 failed\n", "its source does not compile");
}

static void
test_bad_files(void)
{
    g_autoptr(BwScratch) scratch = record_guard();
    gsize size;
    const char *bytes = bw_scratch_read(scratch, "run.bwr", &size);
    const char *huge = bw_scratch_write_bytes(scratch, "huge.bwr", bytes, size);
    const struct {
        const char *path;
        int status;
        const char *message;
    } cases[] = {
        { bw_scratch_write_bytes(scratch, "cut.bwr", bytes, size - 5), 0,
          "warning: The recording is cut short" },
        { bw_scratch_write_bytes(scratch, "stump.bwr", bytes, 50), 1, "is cut short" },
        { bw_scratch_write(scratch, "empty.bwr", ""), 1, "The file is empty" },
        { "guard.xml", 1, "This is not a Brickwork recording" },
        { "missing.bwr", 1, "missing.bwr" },
        { ".", 1, "is not a file" },
        { huge, 1, "huge.bwr” is larger than the limit of 1 GiB" },
    };

    g_assert_cmpint(truncate(huge, 1 << 30), ==, 0);
    g_assert_true(bw_recording_check_file(huge, NULL));
    g_assert_cmpint(truncate(huge, (1 << 30) + 1), ==, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "replay", cases[i].path, NULL);

        bw_assert_status(outcome, cases[i].status);
        bw_assert_contains(outcome->err, cases[i].message);
    }

    g_autoptr(BwOutcome) over =
        bw_test_command(scratch, "run", "guard.xml", "--record", "guard.xml", NULL);
    bw_assert_status(over, 1);
    bw_assert_contains(over->err, "would overwrite the input");
}

/* The modules count as the host: the replay has no scene, and still repeats what the guards do. */
static void
test_levels(void)
{
    static const char *const levels[] = { "samples/stealth/heist.brick.xml",
                                          "samples/household/household.brick.xml" };
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    const char *path = bw_scratch_path(scratch, "level.bwr");

    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_autoptr(BwOutcome) run =
            bw_test_command(NULL, "run", levels[i], "--ticks", "400", "--record", path, NULL);
        g_autoptr(BwOutcome) same =
            bw_test_command(NULL, "replay", path, "--against", levels[i], NULL);

        bw_assert_status(run, 0);
        bw_assert_status(same, 0);
        bw_assert_contains(same->out, "No decision differs in 400 updates");
    }
}

static void
test_dynamic_bricks(void)
{
    const char *level = "samples/mansion/mansion.brick.xml";
    const char *added = "samples/mansion/heist.brick.xml";
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    const char *path = bw_scratch_path(scratch, "level.bwr");
    g_autoptr(BwOutcome) run =
        bw_test_command(NULL, "run", level, "--with", added, "--record", path, NULL);
    g_autoptr(BwOutcome) whole =
        bw_test_command(NULL, "replay", path, "--against", level, "--with", added, NULL);
    g_autoptr(BwOutcome) part = bw_test_command(NULL, "replay", path, "--against", level, NULL);

    bw_assert_status(run, 0);
    bw_assert_status(whole, 0);
    bw_assert_status(part, 1);
    bw_assert_contains(part->err, "which the edit lacks");
}

static void
test_perception_gives_causes(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    const char *path = bw_scratch_path(scratch, "careless.bwr");
    g_autoptr(BwOutcome) run =
        bw_test_command(NULL, "run", "samples/stealth/scenes/careless.brick.xml", "--ticks", "900",
                        "--record", path, NULL);
    g_autoptr(BwOutcome) told = bw_test_command(NULL, "replay", path, "--trace", NULL);

    bw_assert_status(run, 0);
    bw_assert_status(told, 0);
    bw_assert_contains(told->out,
                       "sets threat_visible to true: player is in the shape \"far\", with");
    bw_assert_contains(told->out, "sets threat_visible to false: sight blocked by house_front_2\n");
    bw_assert_contains(told->out, "sets awareness to detected: the meter for player is full\n");
    bw_assert_contains(told->out, "sets lead to sound: heard \"Running\" from player\n");
}

void
add_command_tests(void)
{
    g_test_add_func("/command/repeats-the-run", test_repeats_the_run);
    g_test_add_func("/command/against-edits", test_against_edits);
    g_test_add_func("/command/becomes-a-test", test_becomes_a_test);
    g_test_add_func("/command/bad-files", test_bad_files);
    g_test_add_func("/command/levels", test_levels);
    g_test_add_func("/command/dynamic-bricks", test_dynamic_bricks);
    g_test_add_func("/command/perception-gives-causes", test_perception_gives_causes);
}
