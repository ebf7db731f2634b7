/* An activity from the queue to its end: bodies, exits, pauses, nodes, and new tuning. */
#include "core/service.h"
#include "home.h"
#include "support/support.h"

#include <brickwork/module.h>

static const char source[] =
    "<type name='Throne' extends='Chair'>"
    "<interaction name='Reign' body='Reign' exit='Bow'><constraint posture='sit' "
    "slot='any'/></interaction>"
    "<interaction name='Slip' body='Slip' exit='Bow'/>"
    "<interaction name='Pose' body='Pose' linger='5'/>"
    "<interaction name='Quit' body='Quit'/></type>"
    "<var name='done' type='bool' scope='world'/>"
    "<tree name='Reign'><in name='target' type='entity'/><Finally>"
    "<Sequence><Log text='on it: {Seat(self) == target}'/><WaitUntil test='done'/></Sequence>"
    "<Log text='body over'/></Finally></tree>"
    "<tree name='Bow'><in name='target' type='entity'/>"
    "<Sequence><Log text='bow to it: {target != none}'/><Wait seconds='2'/></Sequence></tree>"
    "<tree name='Slip'><Fail/></tree>"
    "<tree name='Pose'><Sequence><Wait seconds='1'/><Finish interaction='Pose'/><Wait seconds='2'/>"
    "<Log text='still posing'/></Sequence></tree>"
    "<tree name='Quit'><Sequence><Cancel/><Wait seconds='9'/></Sequence></tree>";

static void
test_an_exit_keeps_the_reservations(void)
{
    g_autoptr(Home) home = home_new(source);
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0.75F, 0, 0);
    const bw_entity_id ben = home_add(home, "Person", "Ben", 3, 0, 0);
    const bw_entity_id throne = home_add(home, "Throne", NULL, 0, 0, 0);
    const bw_entity_id bed = home_add(home, "Bed", NULL, 0, 5, 0);

    home_suggest(home, ada, "Reign", throne);
    home_run(home, 5);
    assert_story(home,
                 "Ada changes to sit at Throne\nAda starts \"Reign\" (Throne)\nlog: on it: true\n");
    home_order(home, ada, "Sleep", bed);
    home_run(home, 2);
    assert_story(home, "log: body over\nlog: bow to it: true\n");
    assert_activities(home, ada, "Reign:exiting Sleep:starting");
    assert_same(home_actor(home, ada).seat, throne);
    g_assert_cmpuint(home_reservations(home, throne, BW_RESERVED_USE), ==, 1);
    assert_result(home_explain(home, ben, "Reign", throne).reason, BW_REASON_RESERVED);
    home_run(home, 0.2);
    assert_story(home,
                 "Ada stops \"Reign\" (Throne) for \"Sleep\"\nAda changes to stand at Throne\n");
    home_run(home, 1);
    assert_result(home_explain(home, ben, "Reign", throne).reason, BW_REASON_NONE);
}

static void
test_how_bodies_end(void)
{
    g_autoptr(Home) home = home_new(source);
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0.75F, 0, 0);
    const bw_entity_id throne = home_add(home, "Throne", NULL, 0, 0, 0);

    home_order(home, ada, "Slip", throne);
    home_run(home, 3);
    assert_story(home, "Ada starts \"Slip\" (Throne)\nlog: bow to it: true\n"
                       "Ada stops \"Slip\" (Throne): its body has failed\n");
    home_order(home, ada, "Pose", throne);
    home_run(home, 7);
    assert_story(home, "Ada starts \"Pose\" (Throne)\nAda lingers over \"Pose\" (Throne)\n"
                       "log: still posing\nAda finishes \"Pose\" (Throne)\n");
    home_order(home, ada, "Quit", throne);
    home_run(home, 1);
    assert_story(home,
                 "Ada starts \"Quit\" (Throne)\nAda stops \"Quit\" (Throne): it is cancelled\n");

    home_order(home, ada, "Reign", throne);
    home_run(home, 3);
    g_string_truncate(home->log, 0);
    assert_ok(bw_entity_destroy(home->world, throne));
    home_run(home, 3);
    assert_story(home,
                 "log: body over\nlog: bow to it: false\n"
                 "Ada stops \"Reign\" (something that is gone): something that it needs is gone\n");
    g_assert_cmpstr(home_actor(home, ada).posture, ==, "stand");
    g_assert_cmpfloat(home_pose(home, ada).position.x, ==, 0.75F);
}

static void
test_an_actor_goes(void)
{
    g_autoptr(Home) home = home_new(source);
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0.75F, 0, 0);
    const bw_entity_id cup = home_lay(home, "Cup", NULL, 1, 0);
    const bw_entity_id throne = home_add(home, "Throne", NULL, 0, 0, 0);

    home_order(home, ada, "Drink", cup);
    home_order(home, ada, "Reign", throne);
    home_order(home, ada, "Reign", throne);
    home_run(home, 5);
    g_string_truncate(home->log, 0);
    assert_ok(bw_entity_destroy(home->world, ada));
    g_assert_cmpuint(count_all_reservations(home->module), ==, 0);
    home_run(home, 0.1);
    assert_story(home,
                 "log: body over\nAda stops \"Drink\" (Cup): something that it needs is gone\n"
                 "Ada stops \"Reign\" (Throne): something that it needs is gone\n"
                 "Ada gives up \"Reign\" (Throne): something that it needs is gone\n");
    g_assert_cmpfloat(home_pose(home, cup).position.z, ==, 0);
}

static void
test_an_errand_pauses(void)
{
    g_autoptr(Home) home = home_new(source);
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0.75F, 0, 0);
    const bw_entity_id throne = home_add(home, "Throne", NULL, 0, 0, 0);

    home_order(home, ada, "Reign", throne);
    home_run(home, 3);
    g_string_truncate(home->log, 0);
    home_order(home, ada, "Drink", home_lay(home, "Cup", NULL, 6, 0));
    home_run(home, 4);
    assert_activities(home, ada, "Reign:paused Drink:starting");
    g_assert_cmpuint(home_reservations(home, throne, BW_RESERVED_SLOT), ==, 1);
    home_run(home, 10);
    assert_story(home, "Ada changes to stand at Throne\nAda walks\nlog: body over\n"
                       "Ada breaks off \"Reign\" (Throne)\nAda picks up Cup\nAda walks to Throne\n"
                       "Ada changes to sit at Throne\nAda goes on with \"Reign\" (Throne)\n"
                       "Ada starts \"Drink\" (Cup)\nlog: on it: true\n");
}

/* To leave a slot on foot is no change of place at first. */
static void
test_leaving_a_slot_pauses_at_once(void)
{
    g_autoptr(Home) home =
        home_new("<type name='Post' extends='Sink'><interaction name='Guard' seconds='99'>"
                 "<constraint slot='front'/></interaction></type>");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 1, 0, 0);

    home_order(home, ada, "Guard", home_add(home, "Post", NULL, 0, 0, 0));
    home_run(home, 2);
    home_order(home, ada, "Drink", home_lay(home, "Cup", NULL, 6, 0));
    home_run(home, 0.1);
    assert_activities(home, ada, "Guard:paused Drink:starting");
}

static void
test_the_game_moves_things(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 3, 0, 0);
    const bw_entity_id chair = home_add(home, "Chair", NULL, 4, 0, 180);
    const bw_entity_id tv = home_add(home, "TV", NULL, 0, 0, 0);

    home_order(home, ada, "Sit", chair);
    home_order(home, ada, "Watch", tv);
    home_run(home, 5);
    home_move(home, chair, 5, 1, 180);
    home_run(home, 0.1);
    g_assert_cmpfloat(floor_distance(home_pose(home, ada).position, (bw_vec3){ 5, 1, 0 }), ==, 0);
    assert_activities(home, ada, "Sit:idle Watch");

    home_move(home, ada, -5, 0, 0);
    home_run(home, 0.1);
    assert_activities(home, ada, "Watch:paused");
    home_run(home, 15);
    assert_activities(home, ada, "Watch");
    assert_same(home_actor(home, ada).seat, chair);

    home_order(home, ada, "Sit", chair);
    home_run(home, 1);
    g_string_truncate(home->log, 0);
    home_move(home, tv, 0, 0, 180);
    home_run(home, 0.1);
    bw_assert_contains(home->log->str, "Ada stops \"Sit\" (Chair): it no longer fits");
    home_run(home, 15);
    assert_activities(home, ada, "Watch");
    g_assert_cmpfloat(home_pose(home, ada).position.x, <, 0);
}

static void
test_orders_go_first(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
    const bw_entity_id chair = home_add(home, "Chair", NULL, 9, 0, 180);
    const bw_entity_id plant = home_add(home, "Plant", NULL, -3, 0, 0);

    home_suggest(home, ada, "Sit", chair);
    home_run(home, 1);

    const bw_activity_id tend = home_order(home, ada, "Tend", plant);
    home_run(home, 0.1);
    assert_activities(home, ada, "Tend:starting Sit:queued");
    g_assert_cmpuint(home_reservations(home, chair, BW_RESERVED_SLOT), ==, 0);
    assert_result(bw_interactions_finish(home->module, ada, tend), BW_ERROR_ARGUMENT);
    home_run(home, 10);
    g_assert_cmpstr(home_actor(home, ada).posture, ==, "kneel");
    g_assert_cmpstr(
        home_explain(home, home_add(home, "Person", "Ben", 0, 3, 0), "Tend", plant).text, ==,
        "Ben cannot start \"Tend\" (Plant): Ada has what it needs");
    assert_ok(bw_interactions_finish(home->module, ada, tend));
    home_run_until(home, "Ada starts \"Sit\"");
    assert_result(bw_interactions_cancel(home->module, ada, tend), BW_ERROR_STALE);
}

/* The constraints agree, but no seat faces the TV. */
static void
test_no_place_for_both(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 3, 0, 0);
    const bw_entity_id tv = home_add(home, "TV", NULL, 0, 0, 0);
    const bw_entity_id book = home_lay(home, "Book", NULL, 3, 1);
    bw_explanation why = { .size = sizeof why };

    home_add(home, "Chair", NULL, -4, 0, 0);
    home_suggest(home, ada, "Watch", tv);
    home_run(home, 3);
    assert_ok(bw_interactions_explain(home->module, ada, "Read", book, BW_PRIORITY_LOW, &why));
    g_assert_cmpstr(why.text, ==,
                    "Ada must wait to start \"Read\" (Book): there is no place for it during "
                    "\"Watch TV\" (TV)");
    home_order(home, ada, "Read", book);
    home_run_until(home, "Ada starts \"Read\"");
    assert_activities(home, ada, "Read");
}

static void
test_each_field_is_named(void)
{
    static const struct {
        const char *interaction;
        bw_constraint_field field;
    } rows[] = { { "Lie", BW_CONSTRAINT_POSTURE },    { "Bare", BW_CONSTRAINT_SURFACE },
                 { "Far", BW_CONSTRAINT_REGION },     { "Away", BW_CONSTRAINT_FACING },
                 { "Work", BW_CONSTRAINT_ATTENTION }, { "Aside", BW_CONSTRAINT_NONE } };
    g_autoptr(Home) home = home_new(
        "<type name='Desk' extends='Table'><interaction name='Work' seconds='99'>"
        "<constraint posture='stand' surface='target'><polygon vertices='0 -1, 2 -1, 2 1, 1 0.5, 0 "
        "1'/>"
        "<face position='-50 0' angle='30'/></constraint></interaction>"
        "<interaction name='Lie'><constraint posture='lie'/></interaction>"
        "<interaction name='Bare'><constraint surface='none'/></interaction>"
        "<interaction name='Far'><constraint><circle radius='5 6'/></constraint></interaction>"
        "<interaction name='Away'><constraint><face position='50 0'/></constraint></interaction>"
        "<interaction name='Aside' seconds='9'><constraint><face position='0 50' "
        "angle='70'/></constraint></interaction>"
        "</type>");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 3, 0, 0);
    const bw_entity_id desk = home_add(home, "Desk", NULL, 0, 0, 0);

    home_order(home, ada, "Work", desk);
    home_run(home, 5);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_result(home_explain(home, ada, rows[i].interaction, desk).field, rows[i].field);
    home_order(home, ada, "Aside", desk);
    home_run(home, 1);
    assert_activities(home, ada, "Work Aside");
    g_assert_cmpfloat_with_epsilon(home_pose(home, ada).heading, 156, 2);
}

/* Together, two circles leave under 2 m², which is enough only with a seat in it. */
static void
test_only_the_final_region_counts(void)
{
    g_autoptr(Home) home =
        home_new("<type name='Fire'><interaction name='Bask' seconds='99'>"
                 "<constraint><circle radius='2'/></constraint></interaction></type>");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
    const bw_activity_id sit =
        home_order(home, ada, "Sit", home_add(home, "Chair", NULL, 1.5F, 0, 0));

    home_order(home, ada, "Bask", home_add(home, "Fire", "West", 0, 0, 0));
    home_order(home, ada, "Bask", home_add(home, "Fire", "East", 3, 0, 0));
    home_run(home, 5);
    assert_activities(home, ada, "Sit:idle Bask Bask");
    assert_ok(bw_interactions_cancel(home->module, ada, sit));
    home_run(home, 0.1);
    bw_assert_contains(home->log->str, "Ada stops \"Bask\" (West): it no longer fits");
    assert_activities(home, ada, "Bask");
}

static void
test_eight_at_most(void)
{
    g_autoptr(Home) home =
        home_new("<type name='Bell'><interaction name='Hear' seconds='99'/></type>");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);

    for (int i = 0; i < 8; i++)
        home_suggest(home, ada, "Hear", home_add(home, "Bell", i ? NULL : "First", 0, 0, 0));
    home_run(home, 0.1);
    home_suggest(home, ada, "Hear", home_add(home, "Bell", NULL, 0, 0, 0));
    home_run(home, 0.1);
    assert_activities(home, ada, "Hear Hear Hear Hear Hear Hear Hear Hear Hear:queued");
    home_order(home, ada, "Hear", home_add(home, "Bell", NULL, 0, 0, 0));
    home_run_until(home, "Ada stops \"Hear\" (First) for \"Hear\"");
}

static void
test_nodes_and_events(void)
{
    g_autoptr(Home) home = home_new(
        "<var name='cup' type='entity' scope='world'/><var name='book' type='entity' "
        "scope='world'/>"
        "<tree name='Script'><Sequence>"
        "<Log text='{CanStart(self, \"Read\", book)} {WhyNot(self, \"Read\", book)}'/>"
        "<Invert><Do interaction='Read' target='{book}'/></Invert>"
        "<Invert><Push interaction='Fly' target='{book}'/></Invert>"
        "<ChangeNeed need='thirst' by='-0.9'/><Do interaction='Drink' target='{cup}'/>"
        "<Log text='{fixed(Need(self, \"thirst\"), 1)} {Posture(self)} {Held(self) == [cup]} "
        "{IsDoing(self, \"Drink\")}'/>"
        "<Push interaction='Read' target='{book}'/><Log text='{IsQueued(self)} "
        "{len(Company(self))}'/>"
        "<Cancel interaction='Read'/>"
        "<Invert><Timeout seconds='5'><Do interaction='Drink' target='{cup}'/></Timeout></Invert>"
        "<Invert><ChangeNeed need='fame' by='1'/></Invert><Wait seconds='1e6'/></Sequence></tree>"
        "<tree name='Began' on='InteractionStarted'><Log text='+{interaction} {target == "
        "cup}'/></tree>"
        "<tree name='Over' on='InteractionEnded'><Log text='-{interaction} {reason}'/></tree>");
    const bw_value cup = { .entity = home_lay(home, "Cup", NULL, 0.5F, 0) };
    const bw_value book = { .entity = home_lay(home, "Book", NULL, 0, 0.5F) };
    bw_entity_id ada;

    assert_ok(bw_world_set(home->world, bw_world_find_variable(home->world, "cup", "entity"), cup));
    assert_ok(
        bw_world_set(home->world, bw_world_find_variable(home->world, "book", "entity"), book));
    assert_ok(home_try_add(home, "Person", "Ada", "Script", (bw_pose){ 0 }, &ada));
    bw_interactions_listen(home->module, NULL, NULL);
    home_run(home, 70);
    assert_story(home,
                 "log: false Ada cannot start \"Read\" (Book): there is no place for it\n"
                 "log: -Read no_place\nlog: +Drink true\nlog: 0.7 stand true true\nlog: true 0\n"
                 "log: -Read cancelled\nlog: -Drink displaced\nlog: +Drink true\n"
                 "fault: Ada has no need \"fame\"\nlog: -Drink cancelled\n");
}

static void
test_new_tuning(void)
{
    g_autoptr(Home) home = home_empty(0, 0);
    bw_program *first =
        home_load("<type name='Cat' extends='Person'/>"
                  "<type name='Lamp'><interaction name='Stare' seconds='99'/></type>");
    bw_program *second =
        home_load("<type name='Cat' extends='Person'><need name='mice' seconds='9'/></type>"
                  "<type name='Lamp'><slot name='top' posture='sit'/>"
                  "<interaction name='Perch'><constraint slot='top'/></interaction></type>");
    bw_program *third = home_load("<type name='Lamp'><interaction name='Break'/></type>");

    g_assert_true(home_start(home, first));

    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0),
                       cat = home_add(home, "Cat", NULL, 3, 0, 0);
    const bw_entity_id lamp = home_add(home, "Lamp", NULL, 1, 1, 0);
    home_order(home, ada, "Drink", home_lay(home, "Cup", NULL, 0.5F, 0));
    home_order(home, ada, "Stare", lamp);
    home_order(home, cat, "Sit", home_add(home, "Chair", NULL, 3, 1, 0));
    home_run(home, 5);
    assert_ok(bw_interactions_set_need(home->module, cat, "fun", 0.25F));

    assert_ok(bw_world_replace(home->world, first, second));
    assert_activities(home, ada, "Drink");
    assert_activities(home, cat, "Sit:idle");
    g_assert_cmpfloat(home_need(home, cat, "fun"), ==, 0.25F);
    g_assert_cmpfloat(home_need(home, cat, "mice"), ==, 1);
    g_assert_false(home_actor(home, cat).autonomous);

    assert_ok(bw_world_link_behind(home->world, third));
    assert_result(home_explain(home, cat, "Break", lamp).reason, BW_REASON_NOT_OFFERED);
    home_order(home, cat, "Perch", lamp);
    home_run_until(home, "Cat starts \"Perch\" (Lamp)");
    bw_program_release(first);
    bw_program_release(second);
    bw_program_release(third);
}

void
add_life_tests(void)
{
    g_test_add_func("/life/an-exit-keeps-the-reservations", test_an_exit_keeps_the_reservations);
    g_test_add_func("/life/how-bodies-end", test_how_bodies_end);
    g_test_add_func("/life/an-actor-goes", test_an_actor_goes);
    g_test_add_func("/life/an-errand-pauses", test_an_errand_pauses);
    g_test_add_func("/life/leaving-a-slot-pauses-at-once", test_leaving_a_slot_pauses_at_once);
    g_test_add_func("/life/the-game-moves-things", test_the_game_moves_things);
    g_test_add_func("/life/orders-go-first", test_orders_go_first);
    g_test_add_func("/life/no-place-for-both", test_no_place_for_both);
    g_test_add_func("/life/each-field-is-named", test_each_field_is_named);
    g_test_add_func("/life/only-the-final-region-counts", test_only_the_final_region_counts);
    g_test_add_func("/life/eight-at-most", test_eight_at_most);
    g_test_add_func("/life/nodes-and-events", test_nodes_and_events);
    g_test_add_func("/life/new-tuning", test_new_tuning);
}
