/* Two people's edits of one brick. */
#include "suite.h"

#define BRICK(body) "<brick format='1'>" body "</brick>"
#define GUARD(values) "<entity id='g' type='Guard'>" values "</entity>"
#define VALUE(name, value) "<property name='" name "' value='" value "'/>"
#define OVERRIDE(id, value) "<override entity='" id "' property='color' value='" value "'/>"
#define WIRE(to) "<connect from='s' event='Used' to='" to "' input='Toggle'/>"
#define USES(a, b, c) "<uses href='" a "'/><uses href='" b "'/><uses href='" c "'/>"

typedef struct {
    const char *name, *base, *ours, *theirs;
    const char *merged;   /* Or NULL, */
    const char *conflict; /* and then this is told. */
} Merge;

static const Merge merges[] = {
    { "same-names", BRICK("<entity id='a' name='Lamp'/><entity id='b' name='Lamp'/>"),
      BRICK("<entity id='b' name='Lamp'/>"),
      BRICK("<entity id='a' name='Lamp'/><entity id='b' name='Lamp' scale='2'/>"),
      BRICK("<entity id='b' name='Lamp' scale='2'/>"), NULL },
    { "reordered-and-edited", BRICK("<entity id='a'/><entity id='b'/>"),
      BRICK("<entity id='b' scale='2'/><entity id='a' scale='3'/>"),
      BRICK("<entity id='a' group='1'/><entity id='b'/>"),
      BRICK("<entity id='b' scale='2'/><entity id='a' scale='3' group='1'/>"), NULL },
    { "new-id", BRICK("<entity id='a' type='T'/>"), BRICK("<entity id='z' type='T'/>"),
      BRICK("<entity id='a' type='T' scale='2'/>"), BRICK("<entity id='z' type='T' scale='2'/>"),
      NULL },
    { "alike-additions", BRICK(""), BRICK("<entity id='a'/><var name='x' type='int'/>"),
      BRICK("<entity id='b'/><var name='y' type='int'/>"),
      BRICK("<entity id='a'/><var name='x' type='int'/><entity id='b'/><var name='y' type='int'/>"),
      NULL },
    { "properties", BRICK(GUARD(VALUE("a", "1") VALUE("b", "1"))), BRICK(GUARD(VALUE("b", "2"))),
      BRICK(GUARD(VALUE("a", "1") VALUE("b", "1") VALUE("c", "3"))),
      BRICK(GUARD(VALUE("b", "2") VALUE("c", "3"))), NULL },
    { "replaced-statements", BRICK(WIRE("a") "<delete entity='a'/>"),
      BRICK(WIRE("b") "<delete entity='b'/>"), BRICK(WIRE("c") "<delete entity='b'/>"),
      BRICK(WIRE("b") WIRE("c") "<delete entity='b'/>"), NULL },
    { "their-order-of-uses", BRICK(USES("a", "b", "c") "<entity id='x'/><entity id='y'/>"),
      BRICK(USES("a", "b", "c") "<entity id='y'/><entity id='x'/>"),
      BRICK(USES("b", "a", "c") "<entity id='x'/><entity id='y'/>"),
      BRICK(USES("b", "a", "c") "<entity id='x'/><entity id='y'/>"), NULL },
    { "two-orders-of-uses", BRICK(USES("a", "b", "c")), BRICK(USES("a", "c", "b")),
      BRICK(USES("b", "a", "c")), NULL, "both sides changed the order" },
    { "one-override-twice", BRICK("<entity id='a'/>"),
      BRICK(OVERRIDE("l", "red") "<entity id='a'/>"),
      BRICK("<entity id='a'/>" OVERRIDE("l", "blue")), NULL,
      "override l.color: value is “red” in ours and “blue” in theirs" },
    { "one-property-twice", BRICK("<template name='T'>" GUARD("") "</template>"),
      BRICK("<template name='T'>" GUARD(VALUE("a", "1")) "</template>"),
      BRICK("<template name='T'>" GUARD(VALUE("a", "2")) "</template>"), NULL,
      "property a in entity g in template T: value is “1” in ours" },
};

static void
test_merge(gconstpointer data)
{
    const Merge *merge = data;
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "base.xml", merge->base);
    bw_scratch_write(scratch, "ours.xml", merge->ours);
    bw_scratch_write(scratch, "theirs.xml", merge->theirs);

    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "merge", "base.xml", "ours.xml",
                                                   "theirs.xml", "-o", "out.xml", NULL);
    bw_assert_status(outcome, merge->merged ? 0 : 1);
    if (merge->merged)
        g_assert_cmpstr(bw_scratch_read(scratch, "out.xml", NULL), ==, merge->merged);
    else
        bw_assert_contains(outcome->err, merge->conflict);
}

static void
test_diff(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "old.xml",
                     BRICK(USES("a", "b", "c") OVERRIDE("k", "red") OVERRIDE("l", "red") WIRE("k")
                               GUARD(VALUE("a", "1") VALUE("b", "1"))));
    bw_scratch_write(scratch, "new.xml",
                     BRICK(USES("b", "c", "a") GUARD(VALUE("b", "2")) OVERRIDE("l", "blue")
                               OVERRIDE("k", "red") WIRE("l")));

    g_autoptr(BwOutcome) outcome = bw_test_command(scratch, "diff", "old.xml", "new.xml", NULL);
    g_assert_cmpstr(outcome->out, ==,
                    "new.xml:1: moved: uses a\n"
                    "    to place 3 among its siblings\n"
                    "new.xml:1: changed: property b in entity g\n"
                    "    value: “1” → “2”\n"
                    "new.xml:1: changed: override l.color\n"
                    "    value: “red” → “blue”\n"
                    "new.xml:1: added: connect s.Used → l.Toggle\n"
                    "old.xml:1: removed: connect s.Used → k.Toggle\n"
                    "old.xml:1: removed: property a in entity g\n");
}

void
add_brick_tests(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(merges); i++) {
        g_autofree char *path = g_strconcat("/merge/bricks/", merges[i].name, NULL);

        g_test_add_data_func(path, &merges[i], test_merge);
    }
    g_test_add_func("/diff/bricks", test_diff);
}
