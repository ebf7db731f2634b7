/* Walking and its nodes, in straight lines. paths.c has them with navigation. */
#include "core/service.h"
#include "level.h"

#include <brickwork/module.h>

/* The agent "ann" runs the nodes once, and logs how they end. */
#define ANN(nodes)                                                                                 \
    "<tree name='Main'><var name='why' type='WalkResult'/><var name='go' type='bool' "             \
    "value='true'/><Sequence>"                                                                     \
    "<IfElse><Sequence>" nodes                                                                     \
    "</Sequence><Log text='done:{why}'/><Log text='failed:{why}'/></IfElse>"                       \
    "<Wait seconds='1000'/></Sequence></tree><entity id='ann' tree='Main'/>"

static bw_binding wrapped;
static guint calls;

static bw_status
count_call(bw_call *call, void *user)
{
    calls++;
    return wrapped.tick(call, user);
}

static void
test_move_to(void)
{
    g_autoptr(Level) level =
        level_new(DIVIDED ANN("<MoveTo target='8 0 0' speed='2' reason='{why}'/>"));
    bw_vec3 points[2];
    bw_path rest = { .points = points, .capacity = 2 };

    g_assert_true(bw_world_find_binding(level->world, "_MoveTo", &wrapped));
    bw_binding counting = wrapped;
    counting.tick = count_call;
    g_assert_cmpint(bw_world_bind(level->world, &counting), ==, BW_OK);

    level_run(level, 21);
    assert_at(level_pose(level, "ann").position, 2, 0, 0);
    g_assert_cmpint(bw_scene_walk_status(level->scene, level_find(level, "ann"), &rest), ==,
                    BW_WALK_UNDER_WAY);
    assert_near(rest.length, 6, 0.002);
    assert_at(points[1], 8, 0, 0);

    const guint allocations = level->ledger.made;
    level_run(level, 10);
    g_assert_cmpuint(level->ledger.made, ==, allocations);
    level_run(level, 49);
    assert_story(level, "near.Opened(ann) ");
    level_run(level, 1);
    assert_story(level, "done:arrived ");
    assert_at(level_pose(level, "ann").position, 8, 0, 0);
    g_assert_cmpuint(calls, ==, 2);
}

static void
test_reasons(void)
{
    g_autoptr(Level) walled =
        level_new(DIVIDED ANN("<Retry count='3'><MoveTo target='8 5 0' reason='{why}'/></Retry>"));
    g_autoptr(Level) level = level_new(DIVIDED ANN("<MoveTo target='8 0 0' reason='{why}'/>"));
    g_autoptr(Level) stopped = level_new(ANN("<MoveTo target='8 0 0' reason='{why}'/>"));
    g_autoptr(Level) still = level_new(ANN("<MoveTo target='8 0 0' speed='0'/>"));

    level_run(walled, 1);
    assert_story(walled, "No way leads there (unreachable) failed:unreachable ");

    level_run(level, 20);
    level_send(level, "near", "Lock");
    level_run(level, 1);
    assert_story(level, "Every way leads through a locked door (locked) failed:locked ");

    level_run(stopped, 5);
    bw_scene_walk(stopped->scene, level_find(stopped, "ann"), AT(0, 1, 0), 1, 0);
    level_run(stopped, 40);
    bw_assert_contains(stopped->story->str, "failed:interrupted ");
    assert_at(level_pose(stopped, "ann").position, 0, 1, 0);

    level_run(still, 1);
    bw_assert_contains(still->story->str, "fault: A walk needs");
}

static void
test_halt(void)
{
    g_autoptr(Level) level =
        level_new(ANN("<Timeout seconds='1'><MoveTo target='0 8 0' speed='1'/></Timeout>"));

    level_run(level, 40);
    assert_at(level_pose(level, "ann").position, 0, 1, 0);
    g_assert_cmpfloat(level_pose(level, "ann").heading, ==, 90);
    g_assert_cmpint(bw_scene_walk_status(level->scene, level_find(level, "ann"), NULL), ==,
                    BW_WALK_NONE);
}

static void
test_within(void)
{
    g_autoptr(Level) level = level_new("<entity id='safe' type='Mesh' position='4 0 0'/>" ANN(
        "<MoveTo target='4 0 0' within='1'/><Log text='{round(Position(self).x * 100)}'/>"
        "<MoveTo target='4 0 0' within='1'/><MoveTo target='4 0 0' within='0.2' reason='{why}'/>"));

    level_run(level, 60);
    assert_story(level, "300 No way leads there (unreachable) failed:unreachable ");
}

static void
test_follow(void)
{
    g_autoptr(Level) level = level_new("<entity id='bob' position='3 0 0'/>" ANN(
        "<Follow target=\"{Find('bob')}\" speed='2' reason='{why}'/><Log text='caught'/><Wait "
        "seconds='1'/>"
        "<Follow target=\"{Find('bob')}\" speed='0.1' reason='{why}'/>"));
    guint updates = 0;

    bw_scene_walk(level->scene, level_find(level, "bob"), AT(3, 100, 0), 1, 0);
    for (; level->story->len == 0 && updates < 100; updates++)
        level_run(level, 1);
    assert_story(level, "caught ");

    const bw_vec3 ann = level_pose(level, "ann").position, bob = level_pose(level, "bob").position;
    assert_near(hypotf(ann.x - bob.x, ann.y - bob.y), 1, 0.06);
    level_run(level, 30);
    bw_entity_destroy(level->world, level_find(level, "bob"));
    level_run(level, 1);
    bw_assert_contains(level->story->str, "failed:no_target ");
}

#define ROUTE                                                                                      \
    "<entity id='a' type='Waypoint' position='1 0 0' rotation='45'><property name='wait' "         \
    "value='1'/></entity>"                                                                         \
    "<entity id='b' type='Waypoint' position='1 2 0'/><entity id='c' type='Waypoint' position='0 " \
    "2 0'/>"
#define PATROL                                                                                     \
    "<Patrol route=\"{[Find('a'), Find('gone'), Find('b'), Find('c')]}\" speed='1' "               \
    "reason='{why}'/>"

static void
test_patrol(void)
{
    g_autoptr(Level) level = level_new(ROUTE ANN(PATROL));
    g_autoptr(Level) halted =
        level_new(ROUTE ANN("<Retry count='2'><Timeout seconds='3'>" PATROL "</Timeout></Retry>"));
    g_autoptr(Level) walled =
        level_new(ROUTE "<entity id='box' type='Mesh' position='1 2 0'><property name='size' "
                        "value='0.2 0.2 1'/></entity>" ANN("<Retry count='2'>" PATROL "</Retry>"));
    g_autoptr(Level) empty = level_new(ANN("<Patrol route='[]' reason='{why}'/>"));

    level_run(level, 41);
    assert_at(level_pose(level, "ann").position, 1, 0, 0);
    g_assert_cmpfloat(level_pose(level, "ann").heading, ==, 45);
    level_run(level, 20);
    assert_at(level_pose(level, "ann").position, 1, 1, 0);
    level_run(level, 40);
    assert_story(level, "done:arrived ");

    level_run(halted, 101);
    assert_story(halted, "done:arrived ");
    level_run(walled, 101);
    assert_story(walled, "No way leads there (unreachable) done:arrived ");
    assert_at(level_pose(walled, "ann").position, 0, 2, 0);
    level_run(empty, 1);
    assert_story(empty, "failed:no_target ");
}

static void
test_face(void)
{
    g_autoptr(Level) level =
        level_new(ANN("<Face target='-1 1 0'/><Face target='-1 -1 5' speed='90'/>"));

    level_run(level, 1);
    g_assert_cmpfloat(level_pose(level, "ann").heading, ==, 135);
    level_run(level, 5);
    assert_near(level_pose(level, "ann").heading, 157.5, 0.01);
    level_run(level, 14);
    assert_story(level, "");
    level_run(level, 1);
    assert_story(level, "done:arrived ");
    g_assert_cmpfloat(level_pose(level, "ann").heading, ==, -135);
}

static void
test_questions(void)
{
    g_autoptr(Level) level = level_new(
        DIVIDED
        "<entity id='bob' position='8 0 0'/><entity id='lamp' type='Light' position='0 0 1'/>" ANN(
            "<Log text=\"{CanSee(Find('bob'))} {CanSee(Find('near'))} {CanSee(Find('gone'))}\"/>"
            "<Log text='{IsClear(vec3(0, 0, 1), vec3(4, 0, 1))} {IsClear(vec3(0, 0, 1), vec3(6, 0, "
            "1))}'/>"
            "<Log text='{CanReach(vec3(8, 0, 0))} {CanReach(vec3(8, 5, 0))}'/>"
            "<Log text='{PathLength(vec3(3, 4, 0))} {PathLength(vec3(8, 5, 0))} {LightAt(vec3(4, "
            "0, 1))}'/>"));

    level_run(level, 1);
    assert_story(level, "false true false true false true false 5 -1 0.5 done:arrived ");
}

static void
test_manual(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autofree char *path = bw_test_source_path("docs/space.md");
    g_autofree char *page = NULL;

    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
    strstr(page, "</brick>")[strlen("</brick>")] = '\0';
    bw_scratch_write(scratch, "errand.brick.xml", strstr(page, "<brick "));

    g_autoptr(BwOutcome) outcome =
        bw_test_command(scratch, "run", "errand.brick.xml", "--trace", NULL);
    bw_assert_status(outcome, 0);
    g_assert_cmpstr(outcome->err, ==, "");
    bw_assert_contains(outcome->out, "logs “Every way leads through a locked door");
    bw_assert_lacks(outcome->out, "asks MoveTo");
    bw_assert_contains(outcome->out, "I cannot get there: locked");
}

void
add_walk_tests(void)
{
    g_test_add_func("/walks/move-to", test_move_to);
    g_test_add_func("/walks/reasons", test_reasons);
    g_test_add_func("/walks/halt", test_halt);
    g_test_add_func("/walks/within", test_within);
    g_test_add_func("/walks/follow", test_follow);
    g_test_add_func("/walks/patrol", test_patrol);
    g_test_add_func("/walks/face", test_face);
    g_test_add_func("/walks/manual", test_manual);
    g_test_add_func("/walks/questions", test_questions);
}
