/* `diff --saves`. tests/vm/edits.c holds it against real migrations. */
#include "suites.h"

#define TREE(body) SOURCE("<action name='Walk'/>\n<tree name='T'>" body "</tree>\n")
#define WAIT "<Wait _id='w' seconds='1'/>"
#define BRICK(content) "<brick format='1' layer='mission'>\n" content "</brick>"

typedef struct {
    const char *name, *old, *new, *expected;
} Case;

static const Case cases[] = {
    { "harmless", TREE("<Sequence _id='s'>" WAIT "</Sequence>"),
      TREE("<Sequence _id='s'><Walk _id='n'/><Invert _id='i'>" WAIT "</Invert></Sequence>"),
      "All goes on as it was saved\n" },
    { "gone", TREE("<Sequence _id='s' _label='Day'>\n<Invert _id='i'>" WAIT "</Invert></Sequence>"),
      TREE("<Sequence _id='s' _label='Day'>\n<Walk _id='n'/></Sequence>"),
      "old/a.xml:4: halted: Invert in T\n"
      "new/a.xml:3: restarted: Sequence “Day” in T\n" },
    { "wrapped", TREE(WAIT), TREE("<Timeout _id='t' seconds='3'>" WAIT "</Timeout>"),
      "old/a.xml:3: halted: Wait in T\n"
      "    It still exists, but has moved or changed so that it cannot run on\n" },
    { "fork", TREE("<Parallel _id='p'>" WAIT "<Check _id='c' test='true'/></Parallel>"),
      TREE("<Parallel _id='p'>" WAIT "</Parallel>"),
      "new/a.xml:3: restarted: Parallel in T\n"
      "    If it has counted a child that is gone, or all that are left\n" },
    { "renames",
      SOURCE("<var name='hp' type='int'/>\n<var name='n' type='float'/>\n"
             "<tree name='T'>" WAIT "</tree>\n<event name='Hit'/>\n"),
      SOURCE("<var name='health' type='int'/>\n<var name='n' type='bool'/>\n"
             "<tree name='U'>" WAIT "</tree>\n"),
      "old/a.xml:4: stopped: tree “T”\n    If it is now “U”, give that was=\"T\"\n"
      "old/a.xml:2: dropped: variable “hp”\n    If it is now “health”, give that was=\"hp\"\n"
      "old/a.xml:3: dropped: variable “n”\n    Its type was float, and is now bool\n"
      "old/a.xml:5: dropped: queued events “Hit”\n" },
    { "enum",
      SOURCE("<enum name='E' values='a b c'/>\n<tree name='T'><var name='e' type='E'/>" WAIT
             "</tree>"),
      SOURCE("<enum name='E' values='a d' was='c=d'/>\n<tree name='T'><var name='e' type='E'/>" WAIT
             "</tree>"),
      "new/a.xml:3: reset: variable “e” in T\n"
      "    If it holds b, which “E” no longer has. For a new name, give the enum was=\"b=NEW\"\n" },
    { "entity", BRICK("<entity id='a'/>\n<entity id='b'/>"), BRICK("<entity id='a'/>"),
      "old/a.xml:3: dropped: entity “b”\n" },
};

static char *
forecast(BwScratch *scratch, const char *old, const char *new)
{
    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "diff", "--saves", old, new, NULL);

    bw_assert_status(outcome, 0);
    return g_steal_pointer(&outcome->out);
}

static void
test_case(gconstpointer data)
{
    const Case *test = data;
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "old/a.xml", test->old);
    bw_scratch_write(scratch, "new/a.xml", test->new);

    g_autofree char *text = forecast(scratch, "old/a.xml", "new/a.xml");
    g_assert_cmpstr(text, ==, test->expected);
}

/* Doing as the hint says mends it, also against the released bytecode. */
static void
test_derived_ids(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.xml", TREE("<Sequence>\n<Wait seconds='5'/></Sequence>"));
    g_autoptr(BwOutcome) compiled =
        bw_test_command(scratch, "compile", "a.xml", "-o", "a.bwc", NULL);
    bw_scratch_write(scratch, "b.xml", TREE("<Sequence><Walk/>\n\n<Wait seconds='5'/></Sequence>"));
    bw_scratch_write(scratch, "c.xml",
                     TREE("<Sequence><Wait seconds='1'/>\n\n<Wait seconds='5'/></Sequence>"));

    g_autofree char *moved = forecast(scratch, "a.bwc", "b.xml");
    g_autofree char *displaced = forecast(scratch, "a.bwc", "c.xml");
    bw_assert_status(compiled, 0);
    bw_assert_contains(moved, "a.xml:4: halted: Wait in T\n    It had no _id, and so goes by its "
                              "place. If it is now the node at b.xml:5, give that _id=\"~");
    bw_assert_contains(displaced, "a.xml:4: mistaken: Wait in T\n");

    g_autofree char *id = g_strndup(strstr(moved, "_id=\"~"), strlen("_id=\"~\"") + 16);
    for (int i = 0; i < 2; i++) {
        g_autofree char *mended =
            g_strdup_printf(TREE("<Sequence>%s<Wait %s seconds='5'/></Sequence>"),
                            i ? "<Walk/>" : "<Wait _id='new' seconds='1'/>", id);
        bw_scratch_write(scratch, "b.xml", mended);

        g_autofree char *text = forecast(scratch, "a.bwc", "b.xml");
        g_assert_cmpstr(text, ==, "All goes on as it was saved\n");
    }
}

static void
test_a_renamed_brick(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.brick.xml", BRICK(""));
    bw_scratch_write(scratch, "b.brick.xml", BRICK(""));

    g_autoptr(BwOutcome) json =
        bw_test_command(scratch, "diff", "--saves", "--json", "a.brick.xml", "b.brick.xml", NULL);
    g_autoptr(BwOutcome) missing =
        bw_test_command(scratch, "diff", "--saves", "a.brick.xml", "c.brick.xml", NULL);
    bw_assert_contains(json->out, "\"kind\" : \"refused\"");
    bw_assert_status(missing, 1);
}

static void
test_samples_keep_their_own_saves(void)
{
    static const char *const samples[] = { "samples/moba/moba.xml",
                                           "samples/stealth/heist.brick.xml",
                                           "samples/household/evening.brick.xml" };

    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *text = forecast(NULL, samples[i], samples[i]);

        g_assert_cmpstr(text, ==, "All goes on as it was saved\n");
    }
}

void
add_forecast_tests(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/forecast/", cases[i].name, NULL);

        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/forecast/derived-ids", test_derived_ids);
    g_test_add_func("/forecast/a-renamed-brick", test_a_renamed_brick);
    g_test_add_func("/forecast/samples-keep-their-own-saves", test_samples_keep_their_own_saves);
}
