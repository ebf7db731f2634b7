/* What an edit does to a running agent. Each case is played twice: as a reload, and as a save that
   is loaded into a world with the edited program. */
#include "fixture.h"

#include <brickwork/save.h>

#include <brickwork/module.h>

#define HOSTS                                                                                      \
    "<action name='A'/><action name='B'/><action name='C'/><action name='I' instant='true'/>"
#define TREE(nodes) HOSTS "<tree name='T'>" nodes "</tree>"
#define A "<A _id='a'/>"
#define B "<B _id='b'/>"
#define C "<C _id='c'/>"
#define I "<I _id='i'/>"
#define SAY(text) "<Log _id='say-" text "' text='" text "'/>"
#define NODE(tag, id, children) "<" tag " _id='" id "'>" children "</" tag ">"
#define WITH(tag, id, ports, children) "<" tag " _id='" id "' " ports ">" children "</" tag ">"
#define SEQUENCE(children) NODE("Sequence", "s", children)
#define PARALLEL(children) NODE("Parallel", "p", children)
#define STATE(name, children) WITH("State", name, "name='" name "'", children)
#define GO(to) "<Transition _id='to-" to "' to='" to "' after='success'/>"

typedef struct {
    const char *name, *before, *after;
    int updates;         /* Before the edit. */
    const char *told;    /* What the edit itself brings about. */
    const char *updated; /* The updates that follow, with bars between them. */
} Edit;

static const Edit edits[] = {
    { "siblings-change", TREE(SEQUENCE(I A B)), TREE(SEQUENCE(C A)), 1, "", "A" },
    { "action-goes", TREE(SEQUENCE(I A)), TREE(SEQUENCE(I B)), 1, "[halted a] ~A [restarted s]",
      "I B|B" },
    { "root-goes", TREE(A), TREE(B), 1, "[halted a] ~A", "B" },
    { "same-id-other-node", TREE(SEQUENCE(A)), TREE(SEQUENCE("<B _id='a'/>")), 1,
      "[halted a] ~A [restarted s]", "B" },
    { "nearest-ancestor", TREE(NODE("Sequence", "o", SAY("outer") SEQUENCE(SAY("inner") A) C)),
      TREE(NODE("Sequence", "o", SAY("outer") SEQUENCE(SAY("inner") B) C)), 1,
      "[halted a] ~A [restarted s]", "inner B|B" },
    { "ancestor-no-longer-lasts", TREE(NODE("Sequence", "o", SAY("outer") SEQUENCE(A) C)),
      TREE(NODE("Sequence", "o", SAY("outer") SEQUENCE(I) C)), 1, "[halted a] ~A [restarted o]",
      "outer I C|C" },
    { "wrapped-plainly", TREE(SEQUENCE(I A)),
      TREE(SEQUENCE(I NODE("Selector", "w", B NODE("Invert", "v", A)))), 1, "", "A" },
    { "wrapped-in-a-guard", TREE(SEQUENCE(I A)),
      TREE(SEQUENCE(I WITH("If", "w", "test='false' abort='self'", A))), 1, "", "~A" },
    { "wrapped-in-a-timer", TREE(SEQUENCE(I A)),
      TREE(SEQUENCE(I WITH("Timeout", "w", "seconds='2'", A))), 1, "[halted a] ~A [restarted s]",
      "I A|A|~A" },
    { "unwrapped", TREE(SEQUENCE(I NODE("Finally", "f", A SAY("done")))), TREE(SEQUENCE(I A)), 1,
      "[halted f] done", "A" },
    { "clean-up-runs-once", TREE(NODE("Finally", "f", A SAY("old"))),
      TREE(NODE("Finally", "f", B SAY("new"))), 1, "[halted a] ~A old [restarted f]", "B|B" },
    { "halted-before-its-restart",
      "<var name='stop' type='bool'/>" TREE(
          WITH("If", "g", "test='not stop' abort='self'", NODE("Finally", "f", A SAY("old")))),
      "<var name='go' type='bool'/>" TREE(
          WITH("If", "g", "test='go' abort='self'", NODE("Finally", "f", B SAY("new")))),
      1, "[halted a] ~A old [restarted f] [dropped stop]", "|" },
    { "timer-runs-on", TREE(SEQUENCE("<Wait _id='w' seconds='3'/>" A)),
      TREE(SEQUENCE(I "<Wait _id='w' seconds='9'/>" B)), 2, "", "|B" },
    { "once-remembers", TREE(SEQUENCE(NODE("Once", "o", I) SAY("x"))),
      TREE(SEQUENCE(NODE("Once", "o", I) SAY("y"))), 1, "", "y" },
    { "branch-goes", TREE(PARALLEL(A B)), TREE(PARALLEL(C A)), 1, "[halted b] ~B", "C A" },
    { "branches-meet", TREE(PARALLEL(A B)), TREE(PARALLEL(SEQUENCE(A B))), 1, "[halted b] ~B",
      "A" },
    { "finished-branch-stays", TREE(PARALLEL(I A)), TREE(PARALLEL(B A I)), 1, "", "B A" },
    { "finished-branch-goes", TREE(PARALLEL(I A)), TREE(PARALLEL(A B)), 1,
      "[halted p] ~A [restarted p]", "A B|A B" },
    { "only-finished-are-left", TREE(SEQUENCE(PARALLEL(I A) B)), TREE(SEQUENCE(PARALLEL(I) B)), 1,
      "[halted p] ~A [restarted s]", "I B" },
    { "callee-changes", TREE(SEQUENCE(SAY("in") "<U _id='u'/>")) "<tree name='U'>" A "</tree>",
      TREE(SEQUENCE(SAY("in") "<U _id='u'/>")) "<tree name='U'>" B "</tree>", 1, "[halted a] ~A",
      "B" },
    { "filling-changes-place",
      TREE(NODE("U", "u", A I)) "<tree name='U'>" SEQUENCE(
          "<Slot _id='1'/><Slot _id='2'/>") "</tree>",
      TREE(NODE("U", "u", I A)) "<tree name='U'>" SEQUENCE(
          "<Slot _id='1'/><Slot _id='2'/>") "</tree>",
      1, "[halted 1] ~A [restarted 1]", "I A" },
    { "place-follows-its-child", TREE(NODE("MemorySequence", "m", SAY("x") I "<Fail _id='f'/>")),
      TREE(NODE("MemorySequence", "m", SAY("x") SAY("y") I "<Fail _id='f'/>")), 1, "", "|" },
    { "state-follows-its-id", TREE(NODE("StateMachine", "m", STATE("x", I GO("y")) STATE("y", A))),
      TREE(NODE("StateMachine", "m",
                STATE("w", B) STATE("x", I GO("y"))
                    STATE("y", A "<Transition to='w' test='now() > 4'/>"))),
      3, "", "A|~A B" },
    { "state-goes", TREE(NODE("StateMachine", "m", STATE("x", I GO("y")) STATE("y", A))),
      TREE(NODE("StateMachine", "m", STATE("w", B))), 3, "[halted a] ~A [restarted m]", "B" },
    { "body-goes", TREE(NODE("StateMachine", "m", STATE("x", I GO("y")) STATE("y", A))),
      TREE(NODE("StateMachine", "m", STATE("x", I GO("y")) STATE("y", B))), 3,
      "[halted a] ~A [restarted y]", "B" },
    { "tree-goes", TREE(A), HOSTS "<tree name='U'>" A "</tree>", 1, "[stopped T] ~A", "" },
    { "tree-is-renamed", TREE(SEQUENCE(I A)),
      HOSTS "<tree name='U' was='S, T'>" SEQUENCE(I A) "</tree>", 1, "", "A" },
    { "started-tree",
      TREE(SEQUENCE("<Start _id='go' tree='U'/>" A)) "<tree name='U'>" NODE("Sequence", "t",
                                                                            I B) "</tree>",
      TREE(SEQUENCE("<Start _id='go' tree='U'/>" A)) "<tree name='U'>" NODE("Sequence", "t",
                                                                            I C) "</tree>",
      2, "[halted b] ~B [restarted t]", "A I C|A C" },
    { "started-tree-goes",
      TREE(SEQUENCE("<Start _id='go' tree='U'/>" A)) "<tree name='U'>" B "</tree>",
      TREE(SEQUENCE(A)), 2, "[stopped U] ~B", "A" },
    { "run-tree-is-renamed",
      "<var name='job' type='tree' value='U'/>" TREE(
          "<Run _id='r' tree='{job}'/>") "<tree name='U'>" SEQUENCE(I "<Wait _id='w' "
                                                                      "seconds='1'/>") "</"
                                                                                       "tre"
                                                                                       "e>",
      "<var name='job' type='tree'/>" TREE(
          "<Run _id='r' tree='{job}'/>") "<tree name='V' was='U'>" SEQUENCE(I "<Wait "
                                                                              "_id='w' "
                                                                              "seconds='1'/"
                                                                              ">") "</"
                                                                                   "tree>",
      1, "", "|I" },
    { "variables",
      "<var name='kept' type='int'/><var name='old' type='string' scope='world'/><var "
      "name='wider' type='int[]' scope='group'/>"
      "<var name='other' type='int'/>" TREE(
          "<var name='own' type='vec3'/><Script _id='x' code=\"kept = 1; old = 'a'; wider "
          "= [2]; other = 3; own = vec3(4, 0, 0)\"/>"),
      "<var name='fresh' type='int' value='9'/><var name='kept' type='int' value='5'/><var "
      "name='new' was='old' type='string' scope='world'/>"
      "<var name='wider' type='float[]' scope='group'/><var name='other' type='string' "
      "value='-'/>" TREE("<var name='mine' was='own' type='vec3'/><Log _id='x' "
                         "text='{fresh} {kept} {new} {wider[0] / 4} {other} {mine.x}'/>"),
      1, "[dropped other]", "9 1 a 0.5 - 4" },
    { "enums",
      "<enum name='E' values='p q r s'/><var name='one' type='E' value='q'/><var "
      "name='two' type='E' value='r' scope='world'/>"
      "<var name='lost' type='E' value='s'/><var name='all' type='E[]' value='p s "
      "r'/>" TREE(I),
      "<enum name='E' values='z t q p' was='r=t'/><var name='one' type='E'/><var "
      "name='two' type='E' scope='world'/>"
      "<var name='lost' type='E' value='p'/><var name='all' type='E[]'/>" TREE(
          "<Log text='{one} {two} {lost} {all}'/>"),
      1, "[reset lost]", "q t p [p, t]" },
    { "event-tree",
      "<event name='E'/>" TREE(
          SEQUENCE("<Raise _id='r' event='E'/>" A)) "<tree name='H' on='E'><var name='n' "
                                                    "type='int'/><Script code='n += 1'/></tree>",
      "<event name='E'/>" TREE("<Raise _id='r' event='E'/>") "<tree name='H' on='E'><var name='n' "
                                                             "type='int'/><Log text='{n}'/></tree>",
      1, "[halted a] ~A", "1" },
};

static void
assert_updates(Fixture *f, const char *updates)
{
    g_auto(GStrv) each = g_strsplit(updates, "|", -1);

    for (guint i = 0; i == 0 || (each[0] && each[i]); i++)
        assert_update(f, each[0] ? each[i] : "");
}

static void
load_into(Fixture *f, Fixture *from)
{
    const void *bytes;
    size_t size;

    assert_ok(bw_world_save(from->world, NULL, &bytes, &size));
    assert_ok(bw_world_load(f->world, bytes, size, NULL));
}

static void
test_edit(gconstpointer data)
{
    const Edit *edit = data;
    g_autoptr(Fixture) f = fixture_new(edit->before, NULL);
    g_autoptr(Fixture) patched = fixture_new(edit->after, NULL);
    g_autoptr(Fixture) later = fixture_new(edit->after, NULL);

    fixture_spawn(f, "T", 0);
    for (int i = 0; i < edit->updates; i++)
        assert_ok(bw_world_update(f->world, 1));
    g_string_truncate(f->log, 0);

    load_into(patched, f);
    assert_log(patched, edit->told);
    assert_ok(fixture_replace(f, edit->after));
    assert_log(f, edit->told);
    /* A node that waits to start again does so after a save, and after a second reload. */
    load_into(later, f);
    assert_ok(fixture_replace(f, edit->after));
    assert_updates(f, edit->updated);
    assert_updates(patched, edit->updated);
    assert_updates(later, edit->updated);
}

static void
test_tokens_stay_good(void)
{
    g_autoptr(Fixture) f = fixture_new(TREE(SEQUENCE(A B)), NULL);

    fixture_bind(f, "A", wait_for_token);
    fixture_spawn(f, "T", 0);
    assert_update(f, "A");
    assert_ok(
        fixture_replace(f, "<var name='room' type='vec3'/>" TREE(SEQUENCE(PARALLEL(B C) A I))));
    assert_update(f, "");
    assert_ok(bw_token_complete(f->world, f->token, BW_SUCCESS));
    assert_result(bw_token_wake(f->world, f->token), BW_ERROR_STALE);
    assert_update(f, "I");
}

static void
test_held_instances(void)
{
    g_autoptr(Fixture) f = fixture_new(
        TREE(A) "<tree name='U'><Wait _id='w' seconds='2'/></tree><tree name='V'>" B "</tree>",
        NULL);
    const bw_agent_id agent = fixture_spawn(f, "T", 0);
    bw_instance_id kept, lost;

    assert_ok(
        bw_instance_start(f->world, agent, bw_world_find_tree(f->world, "U"), NULL, 0, &kept));
    assert_ok(
        bw_instance_start(f->world, agent, bw_world_find_tree(f->world, "V"), NULL, 0, &lost));
    assert_update(f, "A B");
    assert_ok(fixture_replace(
        f, TREE(A) "<tree name='U'>" SEQUENCE("<Wait _id='w' seconds='2'/><Fail/>") "</tree>"));
    assert_update(f, "[stopped V] ~B A");
    load_into(f, f);
    g_assert_cmpint(bw_instance_status(f->world, kept), ==, BW_RUNNING);
    g_assert_cmpint(bw_instance_status(f->world, lost), ==, BW_IDLE);
    assert_update(f, "~A A");
    load_into(f, f);
    g_assert_cmpint(bw_instance_status(f->world, kept), ==, BW_FAILURE);
}

#define TOLD(values, fields, text)                                                                 \
    "<enum name='Mood' values='" values "'/><event name='Told'>" fields                            \
    "</event>" TREE(A) "<tree name='H' on='Told'><Log text='" text "'/></tree>"
#define MOOD "<in name='mood' type='Mood'/>"

static void
test_queued_events(void)
{
    g_autoptr(Fixture) f = fixture_new(TOLD("calm wary", MOOD, "{mood}"), NULL);
    const bw_agent_id agent = fixture_spawn(f, "T", 0);
    const bw_event_id told = bw_world_find_event(f->world, "Told", NULL);

    assert_ok(bw_agent_send(f->world, agent, told, &(bw_value){ .integer = 1 }));
    assert_ok(fixture_replace(f, TOLD("angry calm wary", MOOD, "{mood}!")));
    assert_ok(bw_agent_send(f->world, agent, told, &(bw_value){ .integer = 0 }));
    assert_update(f, "wary! angry! A");

    assert_ok(bw_agent_send(f->world, agent, told, &(bw_value){ .integer = 1 }));
    assert_ok(fixture_replace(
        f, TOLD("calm", "<in name='n' type='int'/><in name='temper' was='mood' type='Mood'/>",
                "{n} {temper}")));
    /* The old id must not have its one field read as two. */
    assert_ok(bw_agent_send(f->world, agent, told, &(bw_value){ .integer = 1 }));
    assert_update(f, "0 calm A");
}

static void
test_refusals(void)
{
    g_autoptr(Fixture) f = fixture_new(TOLD("calm wary", MOOD, "{mood}"), NULL);
    const bw_agent_id agent = fixture_spawn(f, "T", 0);
    const bw_event_id told = bw_world_find_event(f->world, "Told", NULL);
    bw_program *unbound = load_source("<enum name='Mood' values='wary'/><event name='Told'>" MOOD
                                      "</event><action name='X'/><tree name='T'><X/></tree>");
    bw_program *other =
        load_source("<enum name='Mood' values='calm wary'/><var name='m' type='Mood'/>");

    assert_ok(bw_agent_send(f->world, agent, told, &(bw_value){ .integer = 1 }));
    assert_result(bw_world_replace(f->world, f->program, unbound), BW_ERROR_UNBOUND);
    assert_ok(bw_world_link(f->world, other));
    assert_result(fixture_replace(f, TOLD("wary calm", MOOD, "{mood}")), BW_ERROR_TYPE);
    assert_ok(bw_agent_send(f->world, agent, told, &(bw_value){ .integer = 0 }));
    assert_update(f, "wary calm A");
    bw_program_release(unbound);
    bw_program_release(other);
}

#define MOODS(values) "<enum name='Mood' values='" values "'/>"
#define SHARED "<var name='mood' type='Mood' scope='world'/>"
#define BASE(values, mood)                                                                         \
    MOODS(values) SHARED "<tree name='T'><Script code='mood = " mood "'/></tree>"
#define SEASON MOODS("calm wary") SHARED "<tree name='S'><Log text='{mood} {mood == wary}'/></tree>"

static void
test_shared_enums_grow(void)
{
    g_autoptr(Fixture) f = fixture_new(BASE("calm wary", "wary"), NULL);
    bw_program *season = load_source(SEASON);
    bw_program *unbound =
        load_source(MOODS("calm wary odd") SHARED "<action name='X'/><tree name='T'><X/></tree>");
    const void *bytes;
    size_t size;

    assert_ok(bw_world_link(f->world, season));
    fixture_spawn(f, "T", 0);
    fixture_spawn(f, "S", 0);
    assert_update(f, "wary true");
    assert_ok(bw_world_save(f->world, NULL, &bytes, &size));

    g_autoptr(GBytes) before = g_bytes_new(bytes, size);
    /* A patch that fails leaves no value behind. */
    assert_result(bw_world_replace(f->world, f->program, unbound), BW_ERROR_UNBOUND);
    assert_ok(fixture_replace(f, BASE("calm wary angry", "angry")));
    assert_update(f, "angry false");
    assert_result(fixture_replace(f, BASE("calm wary", "wary")), BW_ERROR_TYPE);
    assert_result(fixture_replace(f, BASE("calm wary sad", "sad")), BW_ERROR_TYPE);
    assert_ok(bw_world_save(f->world, NULL, &bytes, &size));

    /* A game that starts patched takes the old season, and saves from before and after. */
    g_autoptr(Fixture) later = fixture_new(BASE("calm wary angry sad", "mood"), NULL);
    assert_ok(bw_world_link(later->world, season));
    assert_ok(bw_world_load(later->world, g_bytes_get_data(before, NULL), g_bytes_get_size(before),
                            NULL));
    assert_update(later, "wary true");
    assert_ok(bw_world_load(later->world, bytes, size, NULL));
    assert_update(later, "angry false");
    bw_program_release(unbound);
    bw_program_release(season);
}

void
add_reload_tests(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autofree char *path = g_strconcat("/reload/", edits[i].name, NULL);

        g_test_add_data_func(path, &edits[i], test_edit);
    }
    g_test_add_func("/reload/tokens-stay-good", test_tokens_stay_good);
    g_test_add_func("/reload/held-instances", test_held_instances);
    g_test_add_func("/reload/queued-events", test_queued_events);
    g_test_add_func("/reload/refusals", test_refusals);
    g_test_add_func("/reload/shared-enums-grow", test_shared_enums_grow);
}
