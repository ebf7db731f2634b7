/* --why */
#include "support/support.h"
#include "watched.h"

#include <core/format.h>

static const char guard[] =
    "<brickwork format='1'>\n"
    "<action name='Go'/><var name='dist' type='float' value='7.5' scope='agent'/>\n"
    "<tree name='T'><Selector>\n"
    "<If test='dist &lt; 3'><Go _label='Attack' _id='hit'/></If>\n"
    "<Sequence><Once><Timeout seconds='1'>\n"
    "<Go/>\n"
    "</Timeout></Once></Sequence></Selector></tree></brickwork>\n";

static void
test_run(void)
{
    static const char *const names[] = { "hit", "Attack" };
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "guard.xml", guard);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(BwOutcome) run =
            bw_test_command(scratch, "run", "guard.xml", "--why", names[i], "--at", "20.05", NULL);

        bw_assert_status(run, 0);
        bw_assert_contains(run->out, "\nagent 0 at 20 s (update 200), guard.xml:4\n"
                                     "  Attack did not run: dist < 3 was false (dist = 7.5)\n");
    }

    g_autoptr(BwOutcome) stray = bw_test_command(scratch, "run", "guard.xml", "--at", "1", NULL);
    bw_assert_status(stray, 2);
}

static void
test_replay(void)
{
    static const struct {
        const char *arguments[5];
        int status;
        const char *text;
    } cases[] = {
        { { "ai/guard.xml:6", "--agent", "1", "--frame", "20" },
          0,
          "agent 1 at 2 s (update 20), guard.xml:6\n"
          "  Go did not run: Once (line 5) has already run its child\n"
          "The last that it did, at 1.1 s (update 11)\n"
          "  Go was halted because Timeout (line 5) ran out at 1.1 s\n" },
        { { "Go" }, 1, "\n  guard.xml:4  Go, in T (_id hit)\n  guard.xml:6  Go, in T (_id " },
        { { "hit" }, 1, "Name one of these with --agent:\n  0\n  1\n" },
        { { "hit", "--agent", "7" }, 1, "There is no agent “7” at that time, only:\n  0\n  1\n" },
        { { "rd.xml:6" }, 1, "No node has the _id, label, tag or place “rd.xml:6”" },
        { { "hit", "--frame", "101" }, 1, "has the updates 1 to 100, from 0.1 s to 10 s" },
        { { "hit", "--at", "soon" }, 2, "--at takes seconds" },
    };
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "ai/guard.xml", guard);

    g_autoptr(BwOutcome) run = bw_test_command(scratch, "run", "ai/guard.xml", "--agents", "2",
                                               "--mock", "Go=running", "--record", "r.bwr", NULL);
    bw_assert_status(run, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *const *given = cases[i].arguments;
        g_autoptr(BwOutcome) replay = bw_test_command(scratch, "replay", "r.bwr", "--why", given[0],
                                                      given[1], given[2], given[3], given[4], NULL);

        bw_assert_status(replay, cases[i].status);
        bw_assert_contains(cases[i].status == 0 ? replay->out : replay->err, cases[i].text);
    }
}

static void
test_sample(void)
{
    g_autoptr(BwOutcome) run =
        bw_test_command(NULL, "run", "samples/stealth/scenes/careless.brick.xml", "--why",
                        "KeepWatch", "--agent", "cole", "--at", "9.5", NULL);

    bw_assert_status(run, 0);
    bw_assert_contains(run->out,
                       "  KeepWatch was halted because lead != nothing was true (lead = sound)\n"
                       "    lead became sound at 9.5 s: heard \"Running\" from player\n");
}

static void
test_older_file(void)
{
    g_autoptr(BwOutcome) run = bw_test_command(NULL, "run", "tests/formats/1/walk.bwc", "--mock",
                                               "Walk=running", "--why", "Run", "--at", "3.1", NULL);

    bw_assert_status(run, 0);
    bw_assert_contains(run->out, "  Run was halted because Timeout (line 1) ran out\n");
}

static void
test_answer_comes_last(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.xml",
                     "<brickwork format='1'><tree name='T'><Finally><Wait seconds='99'/>"
                     "<Log text='farewell'/></Finally></tree></brickwork>");

    g_autoptr(BwOutcome) run = bw_test_command(scratch, "run", "a.xml", "--why", "Wait", NULL);
    bw_assert_status(run, 0);
    bw_assert_contains(run->out, "farewell");
    bw_assert_contains(strstr(run->out, "farewell"), "\n  Wait is running");
}

static void
test_candidates_in_order(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.xml",
                     "<brickwork format='1'>\n"
                     "<tree name='T'><Sequence><Fail _id='one'/><U/></Sequence></tree>\n"
                     "<tree name='U'><Fail _id='two'/></tree></brickwork>");

    g_autoptr(BwOutcome) run =
        bw_test_command(scratch, "run", "a.xml", "--tree", "T", "--why", "Fail", NULL);
    bw_assert_status(run, 1);
    bw_assert_contains(run->err, "  a.xml:2  Fail, in T (_id one)\n  a.xml:3  Fail, in U");
}

/* The loader takes ids as they come. */
static void
test_id_twice(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    gsize size;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(
        compile_source("<tree name='T'><Sequence><Fail/><Invert _id='twin1'><Once _id='twin2'>"
                       "<Succeed _id='leaf'/></Once></Invert></Sequence></tree>"),
        &size);

    for (gsize i = 0; i + sizeof "twin2" <= size; i++) {
        if (memcmp(bytes + i, "twin2", sizeof "twin2") == 0)
            memcpy(bytes + i, "twin1", sizeof "twin1");
    }

    const guint32 crc =
        GUINT32_TO_LE(bw_crc32(bytes + BW_FORMAT_HEADER_SIZE, size - BW_FORMAT_HEADER_SIZE));
    memcpy(bytes + BW_FORMAT_HEADER_SIZE - sizeof crc, &crc, sizeof crc);
    bw_scratch_write_bytes(scratch, "a.bwc", bytes, size);

    g_autoptr(BwOutcome) run = bw_test_command(scratch, "run", "a.bwc", "--why", "leaf", NULL);
    bw_assert_status(run, 0);
    bw_assert_contains(run->out, "  Succeed did not run: Fail ");
}

void
add_command_tests(void)
{
    g_test_add_func("/command/answer-comes-last", test_answer_comes_last);
    g_test_add_func("/command/candidates-in-order", test_candidates_in_order);
    g_test_add_func("/command/id-twice", test_id_twice);
    g_test_add_func("/command/run", test_run);
    g_test_add_func("/command/replay", test_replay);
    g_test_add_func("/command/sample", test_sample);
    g_test_add_func("/command/older-file", test_older_file);
}
