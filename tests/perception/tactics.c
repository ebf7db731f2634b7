#include "stage.h"

#include <math.h>

static const char fighters[] =
    "<senses name='Fighter' extends='Case' barks='Table' decay='0'/>"
    "<barks name='Table'><bark event='Up'><tier><line text='up'/></tier></bark></barks>"
    "<tree name='Fight'><Sequence>"
    "  <WaitUntil test='awareness == detected'/><Engage/>"
    "  <Loop><If test='duty != off' else='success'>"
    "    <ForceSuccess><Walk to='{duty_spot}'/></ForceSuccess>"
    "  </If></Loop>"
    "</Sequence></tree>"
    "<tree name='A' on='Unreachable'><Bark event='Up'/></tree>"
    "<tree name='Watch'><Sequence><ClaimChoke around='40 0 0'/><Fight/></Sequence></tree>"
    "<tree name='Block'><Sequence>"
    "  <IfElse><ClaimChoke around='0 0 0'/><Log text='{duty_spot}'/><Log text='none'/></IfElse>"
    "  <WaitUntil test='false'/>"
    "</Sequence></tree>";

static void
tell_all(Stage *stage, const bw_entity_id *guards, int count, bw_entity_id target)
{
    for (int i = 0; i < count; i++)
        assert_ok(bw_perception_reveal(stage->perception, guards[i], target,
                                       stage_pose(stage, target)->position));
}

/* A room around the origin, with three ways in from outside. */
static bw_entity_id
build_room(Stage *stage, bw_entity_id *chokes)
{
    const bw_entity_id room = stage_area(stage, -5, -5, 5, 5, 2);

    chokes[0] = stage_choke(stage, -5, 0, NOBODY, NOBODY);
    chokes[1] = stage_choke(stage, 1, 5, NOBODY, NOBODY);
    chokes[2] = stage_choke(stage, 5, -2, room, NOBODY);
    return room;
}

static void
assert_deployed(Stage *stage, const bw_entity_id *guards, int count, const bw_entity_id *chokes)
{
    int inside = 0, covered = 0;

    for (int i = 0; i < count; i++) {
        const bw_guard_info info = stage_info(stage, guards[i]);

        inside += bw_perception_area_at(stage->perception, info.pose.position).generation != 0;
        for (int j = 0; j < 3; j++) {
            bw_choke_info choke;

            g_assert_true(bw_perception_get_choke(stage->perception, chokes[j], &choke));
            if (choke.guard.generation && choke.guard.slot == guards[i].slot) {
                covered++;
                g_assert_cmpint(info.duty, ==, BW_DUTY_COVER);
                assert_same(info.choke, chokes[j]);
                assert_near(hypotf(info.pose.position.x - choke.position.x,
                                   info.pose.position.y - choke.position.y),
                            1.5);
            }
        }
    }
    g_assert_cmpint(inside, ==, 2);
    g_assert_cmpint(covered, ==, MIN(count - 2, 3));
}

static void
test_capacity(gconstpointer hz)
{
    g_autoptr(Stage) stage = stage_new(hz, fighters);
    bw_entity_id guards[6], chokes[3];

    for (int i = 0; i < 5; i++)
        guards[i] = stage_guard(stage, "Fighter", "Fight", -8 - (float)i, 3);
    build_room(stage, chokes);

    const bw_entity_id target = stage_target(stage, "standing", 0, 0);
    tell_all(stage, guards, 5, target);
    stage_run(stage, 12);
    assert_deployed(stage, guards, 5, chokes);
    g_assert_cmpint(stage_info(stage, guards[0]).duty, ==, BW_DUTY_ENGAGE);
    g_assert_cmpint(stage_info(stage, guards[1]).duty, ==, BW_DUTY_ENGAGE);

    /* A sixth finds no place, until one inside falls. */
    guards[5] = stage_guard(stage, "Fighter", "Fight", -20, 3);
    tell_all(stage, guards + 5, 1, target);
    stage_run(stage, 1);
    g_assert_cmpint(stage_info(stage, guards[5]).duty, ==, BW_DUTY_RESERVE);
    assert_ok(bw_perception_set_body(stage->perception, guards[0]));
    stage_run(stage, 12);
    assert_deployed(stage, guards + 1, 5, chokes);

    /* Outside there is room for all. */
    stage_pose(stage, target)->position.x = 20;
    tell_all(stage, guards + 1, 5, target);
    stage_tick(stage);
    for (int i = 1; i < 6; i++)
        g_assert_cmpint(stage_info(stage, guards[i]).duty, ==, BW_DUTY_ENGAGE);

    assert_ok(bw_entity_destroy(stage->world, target));
    stage_tick(stage);
    for (int i = 1; i < 6; i++)
        g_assert_cmpint(stage_info(stage, guards[i]).duty, ==, BW_DUTY_OFF);
}

static void
test_ledge(gconstpointer hz)
{
    g_autoptr(Stage) stage = stage_new(hz, fighters);
    bw_entity_id guards[3];

    for (int i = 0; i < 3; i++)
        guards[i] = stage_guard(stage, "Fighter", "Fight", (float)i, 0);

    /* The wall hides the ledge from where they stand. */
    const bw_entity_id target = stage_target(stage, "standing", 10, 0);
    stage_pose(stage, target)->position.z = 3;
    stage_wall(stage, 8, -3, 3, 10);
    assert_ok(bw_perception_set_ray_budget(stage->perception, 48));
    tell_all(stage, guards, 3, target);
    while (stage_time(stage) < 25) {
        stage->rays = 0;
        stage_tick(stage);
        g_assert_cmpuint(stage->rays, <=, 48);
    }
    assert_gathered(stage->speech, "2:up ");
    g_assert_cmpuint(stage->walks_up, ==, 0);

    for (int i = 0; i < 3; i++) {
        bw_pose *pose = stage_pose(stage, guards[i]);
        const bw_vec3 next = stage_pose(stage, guards[(i + 1) % 3])->position;

        g_assert_cmpint(stage_info(stage, guards[i]).duty, ==, BW_DUTY_VANTAGE);
        g_assert_cmpfloat(hypotf(pose->position.x - next.x, pose->position.y - next.y), >=, 2);
        pose->heading = atan2f(-pose->position.y, 10 - pose->position.x) * 180 / (float)G_PI;
        stage_tick(stage);
        g_assert_true(stage_sighting(stage, guards[i]).visible);
    }

    /* Down again, it is fair game; up again, that is news. */
    stage_pose(stage, target)->position.z = 0;
    stage_run(stage, 0.2);
    g_assert_cmpint(stage_info(stage, guards[0]).duty, ==, BW_DUTY_ENGAGE);
    stage_pose(stage, target)->position.z = 3;
    stage_run(stage, 1);
    g_assert_true(g_str_has_suffix(stage->speech->str, ":up "));
}

static void
test_floor_pending(void)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), fighters);
    const bw_entity_id guard = stage_guard(stage, "Fighter", "Fight", 0, 0);
    const bw_entity_id target = stage_target(stage, "standing", 10, 0);

    stage_pose(stage, target)->position.z = 3;
    stage->high_ground = BW_PATH_PENDING;
    tell_all(stage, &guard, 1, target);
    stage_run(stage, 1);
    g_assert_cmpint(stage_info(stage, guard).duty, ==, BW_DUTY_OFF);
    stage->high_ground = BW_PATH_FOUND;
    stage_tick(stage);
    g_assert_cmpint(stage_info(stage, guard).duty, ==, BW_DUTY_ENGAGE);
    assert_gathered(stage->speech, "");
}

static void
test_claims(void)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), fighters);
    bw_entity_id chokes[3];

    for (int i = 0; i < 4; i++)
        stage_guard(stage, "Fighter", "Block", -9, 0);
    build_room(stage, chokes);
    /* A room inside a yard is covered from the yard. */
    stage_area(stage, -30, -8, 30, 40, 0);
    assert_ok(bw_entity_destroy(stage->world, chokes[2]));
    stage_tick(stage);
    assert_gathered(stage->log, "0:(-6.5, 0, 0) 1:(1, 6.5, 0) 2:none 3:none ");
}

static void
test_claim_before_fight(void)
{
    g_autoptr(Stage) stage = stage_new(GINT_TO_POINTER(20), fighters);
    const bw_entity_id guards[] = { stage_guard(stage, "Fighter", "Fight", -8, 3),
                                    stage_guard(stage, "Fighter", "Fight", -9, 3),
                                    stage_guard(stage, "Fighter", "Watch", 30, 0) };
    const bw_entity_id shed = stage_area(stage, 38, -2, 42, 2, 0);
    const bw_entity_id shed_door = stage_choke(stage, 38, 0, shed, NOBODY);
    const bw_entity_id target = stage_target(stage, "standing", 0, 0);
    bw_entity_id chokes[3];

    build_room(stage, chokes);
    tell_all(stage, guards, 2, target);
    stage_run(stage, 1);
    assert_same(stage_info(stage, guards[2]).choke, shed_door);
    tell_all(stage, guards + 2, 1, target);
    stage_run(stage, 1);
    assert_same(stage_info(stage, guards[2]).choke, chokes[2]);
}

void
add_tactics_tests(void)
{
    add_at_both_rates("case-11-capacity", test_capacity);
    add_at_both_rates("case-12-ledge", test_ledge);
    g_test_add_func("/perception/floor-pending", test_floor_pending);
    g_test_add_func("/perception/claims", test_claims);
    g_test_add_func("/perception/claim-before-fight", test_claim_before_fight);
}
