/* Autonomy, checks and invitations. */
#include "home.h"
#include "support/support.h"

static const char source[] =
    "<type name='Steady' extends='Person'><actor whim='0' think='1' pause='1' "
    "reluctance='0.2'/></type>"
    "<type name='Spring'><interaction name='Sip' seconds='10' check='Flows'>"
    "<constraint posture='stand'><circle radius='1'/></constraint><satisfies need='thirst' "
    "gain='0.5'/>"
    "<subaction name='Gulp' tree='Gulp' check='IsWarm'/></interaction></type>"
    "<type name='Mirage'><interaction name='Gaze' seconds='1'>"
    "<satisfies need='thirst' gain='0' advertised='1'/></interaction></type>"
    "<type name='Tap'><interaction name='Turn' autonomous='false'><satisfies need='thirst' "
    "gain='1'/></interaction>"
    "<interaction name='Lap' for='Cat'><satisfies need='thirst' gain='1'/></interaction></type>"
    "<type name='Cat' extends='Actor'><posture name='prowl'/><need name='thirst' seconds='99' "
    "start='0'/>"
    "<interaction name='Groom' for='self'/></type>"
    "<var name='dry' type='entity' scope='world'/><var name='warm' type='bool' scope='world'/>"
    "<tree name='Flows'><in name='target' type='entity'/><Check test='target != dry'/></tree>"
    "<tree name='IsWarm'><Check test='warm'/></tree>"
    "<tree name='Gulp'><Sequence><Log text='gulp'/><Wait seconds='3'/><Log "
    "text='ah'/></Sequence></tree>";

static bw_entity_id
add_thirsty(Home *home, float thirst)
{
    const bw_entity_id ada = home_add(home, "Steady", "Ada", 0, 0, 0);

    assert_ok(bw_interactions_set_need(home->module, ada, "thirst", thirst));
    assert_ok(bw_interactions_set_autonomy(home->module, ada, true));
    return ada;
}

static void
test_needs_fall_and_rise(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 1, 0);

    home->dt = 10;
    home_run(home, 1800);
    g_assert_cmpfloat_with_epsilon(home_need(home, ada, "thirst"), 0.5, 1e-5);
    g_assert_cmpfloat_with_epsilon(home_need(home, ada, "fun"), 0.75, 1e-5);

    /* Sleep would last four hours, but ends once she is rested. */
    assert_ok(bw_interactions_set_need(home->module, ada, "energy", 0.9F));
    home_order(home, ada, "Sleep", home_add(home, "Bed", NULL, 0, 0, 0));
    home_run(home, 2000);
    assert_activities(home, ada, "Sleep");
    home_run(home, 100);
    assert_activities(home, ada, "");
    g_assert_cmpfloat(home_need(home, ada, "energy"), >, 0.99);
    g_assert_cmpfloat(home_need(home, ada, "thirst"), ==, 0);
}

static void
test_the_lowest_need_leads(gconstpointer need)
{
    g_autoptr(Home) home = home_new(source);
    const bw_entity_id ada = add_thirsty(home, 0.6F);

    home_add(home, "Spring", NULL, 5, 0, 0);
    home_add(home, "Plant", NULL, -5, 0, 0);
    assert_ok(bw_interactions_set_need(home->module, ada, "fun", 0.6F));
    assert_ok(bw_interactions_set_need(home->module, ada, need, 0.1F));
    home_run(home, 0.1);
    assert_activities(home, ada, g_str_equal(need, "fun") ? "Tend:starting" : "Sip:starting");
}

static void
test_travel_counts(void)
{
    g_autoptr(Home) home = home_new(source);
    const bw_entity_id ada = add_thirsty(home, 0.6F);

    /* A benefit of 0.16, less 0.005 a metre, is above the threshold of 0.05 up to 22 m. */
    home_add(home, "Spring", "Remote", 24, 0, 0);
    home_run(home, 2);
    assert_activities(home, ada, "");
    home_wall(home, -2, -9, -2, 9);
    home_add(home, "Spring", "Behind", -4, 0, 0);
    home_add(home, "Spring", "Open", 10, 0, 0);
    home_run_until(home, "Ada starts");
    bw_assert_contains(home->log->str, "(Open)");
}

static void
test_what_it_would_cancel_counts(void)
{
    g_autoptr(Home) home = home_new(source);
    const bw_entity_id ada = add_thirsty(home, 0.6F);

    home_order(home, ada, "Sit", home_add(home, "Chair", NULL, -0.75F, 0, 0));
    home_add(home, "Spring", NULL, 3, 0, 0);
    home_run(home, 20);
    assert_activities(home, ada, "Sit:idle");
    assert_ok(bw_interactions_set_need(home->module, ada, "thirst", 0.2F));
    home_run_until(home, "Ada stops \"Sit\" (Chair) for \"Sip\"");
}

static void
test_adverts_and_audiences(void)
{
    g_autoptr(Home) home = home_new(source);
    const bw_entity_id ada = add_thirsty(home, 0.5F);
    const bw_entity_id tap = home_add(home, "Tap", NULL, 1, 0, 0);
    const bw_entity_id cat = home_add(home, "Cat", NULL, 2, 0, 0);

    assert_ok(bw_interactions_set_autonomy(home->module, cat, true));
    home_run(home, 5);
    assert_story(home, "Cat starts \"Lap\" (Tap)\nCat finishes \"Lap\" (Tap)\n");
    g_assert_cmpstr(home_actor(home, cat).posture, ==, "prowl");
    assert_result(home_explain(home, ada, "Lap", tap).reason, BW_REASON_NOT_OFFERED);
    assert_result(home_explain(home, ada, "Groom", cat).reason, BW_REASON_NOT_OFFERED);
    assert_result(home_explain(home, ada, "Chat", ada).reason, BW_REASON_NOT_OFFERED);
    g_assert_cmpstr(home_explain(home, cat, "Groom", cat).text, ==, "Cat can start \"Groom\"");
    g_assert_cmpstr(home_explain(home, cat, "Chat", ada).text, ==,
                    "Cat cannot start \"Chat\" (Ada): no posture suits it");

    home_add(home, "Mirage", NULL, 0, 1, 0);
    home_run_until(home, "Ada finishes \"Gaze\"");
    g_assert_cmpfloat(home_need(home, ada, "thirst"), <, 0.5);
}

static void
test_checks(void)
{
    g_autoptr(Home) home = home_new(source);
    const bw_entity_id ada = add_thirsty(home, 0.1F);
    const bw_value dry = { .entity = home_add(home, "Spring", "Dry", 0, 0, 0) };

    assert_ok(bw_world_set(home->world, bw_world_find_variable(home->world, "dry", "entity"), dry));
    home_add(home, "Spring", "Wet", 5, 0, 0);
    assert_result(home_explain(home, ada, "Sip", dry.entity).reason, BW_REASON_CHECK);
    home_run(home, 6);
    assert_story(home, "Ada walks\nAda starts \"Sip\" (Wet)\n");

    assert_ok(bw_world_set(home->world, bw_world_find_variable(home->world, "warm", "bool"),
                           (bw_value){ .boolean = true }));
    home_run_until(home, "gulp");
    g_assert_cmpstr(home_actor(home, ada).subaction, ==, "Gulp");

    /* Steps wait for the sub-action that is under way. */
    home_order(home, ada, "Drink", home_lay(home, "Cup", NULL, 4.5F, 0));
    home_run_until(home, "picks up");
    assert_story(home, "log: gulp\nlog: ah\nAda picks up Cup\n");
}

static void
test_many_that_fail_hide_none(void)
{
    g_autoptr(Home) home = home_new(source);

    add_thirsty(home, 0.1F);
    for (int i = 0; i < 40; i++)
        home_add(home, "Sink", NULL, (float)i / 20, 1, 0);
    home_add(home, "Spring", NULL, 95, 0, 0);
    home_run_until(home, "Ada starts \"Sip\"");
}

static void
test_invitations(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
    const bw_entity_id ben = home_add(home, "Person", "Ben", 9, 1, 0);
    const bw_activity_id sleep =
        home_suggest(home, ben, "Sleep", home_add(home, "Bed", NULL, 9, 0, 0));

    assert_ok(bw_interactions_set_need(home->module, ben, "energy", 0));
    home_run(home, 5);
    g_assert_cmpstr(home_explain(home, ada, "Chat", ben).text, ==,
                    "Ada cannot start \"Chat\" (Ben): Ben declines");
    assert_ok(bw_interactions_cancel(home->module, ben, sleep));
    home_run(home, 10);

    /* He waits for her, and they finish together. */
    home_order(home, ada, "Chat", ben);
    home_run(home, 2);
    assert_activities(home, ben, "Chat:paused");
    home_run_until(home, "starts \"Chat\"");
    g_string_truncate(home->log, 0);
    home_run(home, 121);
    assert_story(home, "Ada finishes \"Chat\" (Ben)\nBen finishes \"Chat\" (Ada)\n");

    const bw_activity_id chat = home_order(home, ada, "Chat", ben);
    home_run(home, 5);
    assert_ok(bw_interactions_cancel(home->module, ada, chat));
    home_run(home, 0.1);
    bw_assert_contains(home->log->str, "Ben stops \"Chat\" (Ada): the others have left");
    g_assert_cmpuint(home_actor(home, ben).group_size, ==, 0);
}

void
add_mind_tests(void)
{
    g_test_add_func("/mind/needs-fall-and-rise", test_needs_fall_and_rise);
    g_test_add_data_func("/mind/thirst-leads", "thirst", test_the_lowest_need_leads);
    g_test_add_data_func("/mind/boredom-leads", "fun", test_the_lowest_need_leads);
    g_test_add_func("/mind/travel-counts", test_travel_counts);
    g_test_add_func("/mind/what-it-would-cancel-counts", test_what_it_would_cancel_counts);
    g_test_add_func("/mind/adverts-and-audiences", test_adverts_and_audiences);
    g_test_add_func("/mind/checks", test_checks);
    g_test_add_func("/mind/many-that-fail-hide-none", test_many_that_fail_hide_none);
    g_test_add_func("/mind/invitations", test_invitations);
}
