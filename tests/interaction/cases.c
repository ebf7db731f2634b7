/* The nine cases that the rules of interactions are stated by. */
#include "home.h"
#include "support/support.h"

#include <interaction/state.h>

typedef struct {
    Home *home;
    bw_entity_id ada, chair, table, tv, cup, book;
} Lounge;

/* Ada sits and watches, with a cup and a book on the table beside her. */
static Lounge
lounge_new(void)
{
    Home *home = home_new("");
    const Lounge made = { home,
                          home_add(home, "Person", "Ada", 2, 2, 0),
                          home_add(home, "Chair", NULL, 4, 0, 180),
                          home_add(home, "Table", NULL, 4, 1, 0),
                          home_add(home, "TV", NULL, 0, 0, 0),
                          home_lay(home, "Cup", NULL, 4.1F, 1.1F),
                          home_lay(home, "Book", NULL, 3.9F, 0.9F) };

    home_order(home, made.ada, "Sit", made.chair);
    home_order(home, made.ada, "Watch", made.tv);
    home_run_until(home, "Ada starts \"Watch TV\"");
    return made;
}

static void
test_only_drink_is_cancelled(void)
{
    const Lounge in = lounge_new();
    g_autoptr(Home) home = in.home;

    assert_ok(bw_interactions_set_need(home->module, in.ada, "thirst", 0.3F));
    assert_ok(bw_interactions_set_autonomy(home->module, in.ada, true));
    home_run_until(home, "Ada starts \"Drink\"");
    assert_activities(home, in.ada, "Sit:idle Watch Drink");
    g_assert_cmpstr(home_explain(home, in.ada, "Read", in.book).text, ==,
                    "Ada can start \"Read\" (Book), which ends \"Drink\" (Cup)");
    g_string_truncate(home->log, 0);

    home_order(home, in.ada, "Read", in.book);
    for (int i = 0; i < 100 && !strstr(home->log->str, "starts"); i++) {
        home_run(home, home->dt);
        g_assert_cmpstr(home_actor(home, in.ada).posture, ==, "sit");
    }
    g_assert_cmpfloat(home_pose(home, in.cup).position.z, ==, 0.75F);
    g_assert_cmpfloat(floor_distance(home_pose(home, in.cup).position, (bw_vec3){ 4, 1, 0 }), <,
                      0.3);
    assert_story(home, "Ada stops \"Drink\" (Cup) for \"Read\"\n"
                       "Ada puts Cup on Table\n"
                       "Ada picks up Book\n"
                       "Ada starts \"Read\" (Book)\n");
    assert_activities(home, in.ada, "Sit:idle Watch Read");
}

static void
test_read_waits_behind_an_order(void)
{
    const Lounge in = lounge_new();
    g_autoptr(Home) home = in.home;
    const bw_activity_id drink = home_order(home, in.ada, "Drink", in.cup);
    bw_activity_id refused;

    home_run_until(home, "Ada starts \"Drink\"");

    const bw_explanation why = home_explain(home, in.ada, "Read", in.book);
    g_assert_true(why.waits);
    assert_result(why.reason, BW_REASON_INCOMPATIBLE);
    assert_result(why.field, BW_CONSTRAINT_HANDS);
    g_assert_cmpuint(why.against.serial, ==, drink.serial);
    g_assert_cmpstr(why.text, ==,
                    "Ada must wait to start \"Read\" (Book): the hands cannot serve both it and "
                    "\"Drink\" (Cup)");
    home_order(home, in.ada, "Read", in.book);
    home_run(home, 59.9);
    assert_activities(home, in.ada, "Sit:idle Watch Drink Read:queued");

    for (int i = 2; i <= 8; i++)
        home_order(home, in.ada, "Read", in.book);
    assert_result(
        bw_interactions_push(home->module, in.ada, "Sit", in.chair, BW_PRIORITY_HIGH, &refused),
        BW_ERROR_BUSY);
    g_assert_cmpuint(refused.serial, ==, 0);
    assert_result(home_explain(home, in.ada, "Sit", in.chair).reason, BW_REASON_QUEUE_FULL);

    g_string_truncate(home->log, 0);
    home_run(home, 0.1);
    bw_assert_contains(home->log->str, "Ada lingers over \"Drink\" (Cup)\n"
                                       "Ada stops \"Drink\" (Cup) for \"Read\"\n");
    home_run_until(home, "Ada starts \"Read\"");
}

static void
test_postures_fit_in_pairs(void)
{
    static const char *const names[] = { "A", "B", "C" };

    for (int first = 0; first < 3; first++) {
        g_autoptr(Home) home = home_new(
            "<type name='Radio'>"
            "<interaction name='A' seconds='99'><constraint posture='stand sit'/></interaction>"
            "<interaction name='B' seconds='99'><constraint posture='sit lie'/></interaction>"
            "<interaction name='C' seconds='99'><constraint posture='lie stand'/></interaction>"
            "</type>");
        const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
        const bw_entity_id radio = home_add(home, "Radio", NULL, 5, 5, 0);
        g_autofree char *pair = g_strdup_printf("%s %s", names[first], names[(first + 1) % 3]);

        home_add(home, "Bed", NULL, 2, 0, 0);
        home_order(home, ada, names[first], radio);
        home_order(home, ada, names[(first + 1) % 3], radio);
        home_run(home, 15);
        assert_activities(home, ada, pair);

        const bw_explanation why = home_explain(home, ada, names[(first + 2) % 3], radio);
        assert_result(why.reason, BW_REASON_INCOMPATIBLE);
        assert_result(why.field, BW_CONSTRAINT_POSTURE);
    }
}

static double
region_area(Home *home, bw_entity_id target, const char *interaction, guint *polygons)
{
    bw_region_corner corners[512];
    const uint32_t count =
        bw_interactions_get_region(home->module, target, interaction, corners, 512);
    double twice = 0;

    g_assert_cmpuint(count, <=, 512);
    for (uint32_t i = 0, first = 0; i < count; i++) {
        const gboolean closes = i + 1 == count || corners[i + 1].polygon != corners[i].polygon;
        const bw_vec3 from = corners[i].at, to = corners[closes ? first : i + 1].at;

        twice += (double)from.x * to.y - (double)to.x * from.y;
        first = closes ? i + 1 : first;
    }
    *polygons = count ? corners[count - 1].polygon + 1 : 0;
    return twice / 2;
}

static bool
add_area(void *user, const bw_polygon *piece)
{
    *(double *)user += bw_polygon_area(piece);
    return true;
}

static void
test_two_circles(void)
{
    g_autoptr(Home) home =
        home_new("<type name='Fire'><interaction name='Bask' seconds='99'>"
                 "<constraint><circle radius='2'/></constraint></interaction></type>");
    const bw_entity_id ada = home_add(home, "Person", "Ada", -1, 0, 0);
    const bw_entity_id fire = home_add(home, "Fire", NULL, 0, 0, 0);
    const bw_entity_id near = home_add(home, "Fire", NULL, 2.5F, 0, 0);
    const bw_entity_id far = home_add(home, "Fire", NULL, 0, 3, 0);
    bw_workspace *work = &home->module->work;
    double area = 0;
    guint polygons;
    float height;

    home_order(home, ada, "Bask", fire);
    home_run(home, 1);
    assert_result(home_explain(home, ada, "Bask", far).field, BW_CONSTRAINT_REGION);
    bw_constraint_intersect(&work->parts[0], &work->parts[BW_NEWCOMER], &work->whole);
    bw_term_visit_region(&work->whole.terms[0], &work->geometry, &height, add_area, &area);
    g_assert_cmpfloat_with_epsilon(area, 1.81, 0.005);

    home_order(home, ada, "Bask", near);
    home_run(home, 5);
    assert_activities(home, ada, "Bask Bask");
    g_assert_cmpfloat_with_epsilon(region_area(home, ada, NULL, &polygons), 3.26, 0.005);
    g_assert_cmpfloat(floor_distance(home_pose(home, ada).position, home_pose(home, near).position),
                      <=, 2);
}

static void
test_a_wall_hides_a_seat(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 3.5F, 2, 0);
    const bw_entity_id sofa = home_add(home, "Sofa", NULL, 4, 0, 180);
    const bw_entity_id tv = home_add(home, "TV", NULL, 0, 0, 0);
    guint seats;

    home_order(home, ada, "Sit", sofa);
    home_order(home, ada, "Watch", tv);
    home_run(home, 10);
    region_area(home, ada, NULL, &seats);
    g_assert_cmpuint(seats, ==, 3);
    g_assert_cmpstr(home_actor(home, ada).slot, ==, "right");

    home_wall(home, 2, 0.2F, 2, 3);
    region_area(home, ada, NULL, &seats);
    g_assert_cmpuint(seats, ==, 2);
    home_run(home, 10);
    assert_activities(home, ada, "Sit:idle Watch");
    g_assert_cmpstr(home_actor(home, ada).slot, ==, "middle");
}

static void
test_the_nearer_chair_wins(gconstpointer variant)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 5, 0, 0);
    const bw_entity_id ben = home_add(home, "Person", "Ben", 30, 3, 0);
    const bw_entity_id far = home_add(home, "Chair", NULL, 5, -6, 130);
    const bw_entity_id near = home_add(home, "Chair", NULL, 5, 3, 210);
    const bw_entity_id tv = home_add(home, "TV", NULL, 0, 0, 0);

    if (g_str_equal(variant, "reserved")) {
        home_order(home, ben, "Sit", near);
        home_run(home, 0.1);
    }
    if (g_str_equal(variant, "hidden"))
        home_wall(home, 2, 0.5F, 2, 4);
    home_order(home, ada, "Watch", tv);
    home_run_until(home, "Ada starts");
    assert_same(home_actor(home, ada).seat, g_str_equal(variant, "free") ? near : far);
}

static void
test_one_chair_for_two(void)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
    const bw_entity_id ben = home_add(home, "Person", "Ben", 9, 1, 0);
    const bw_entity_id chair = home_add(home, "Chair", NULL, 10, 0, 180);

    home_order(home, ada, "Sit", chair);
    home_order(home, ben, "Sit", chair);
    home_run(home, 1);
    g_assert_cmpuint(home_reservations(home, chair, BW_RESERVED_SLOT), ==, 1);
    assert_story(home, "Ada walks to Chair\n"
                       "Ben gives up \"Sit\" (Chair): someone else has what it needs\n");
    assert_same(home_explain(home, ben, "Sit", chair).other, ada);

    assert_ok(bw_entity_destroy(home->world, chair));
    home_run(home, 0.1);
    assert_story(home, "Ada gives up \"Sit\" (Chair): something that it needs is gone\n");
    g_assert_cmpuint(count_all_reservations(home->module), ==, 0);

    const bw_vec3 stopped = home_pose(home, ada).position;
    home_run(home, 1);
    g_assert_cmpfloat(floor_distance(stopped, home_pose(home, ada).position), ==, 0);
}

static void
test_a_chair_goes_on_the_way(gconstpointer has_another)
{
    g_autoptr(Home) home = home_new("");
    const bw_entity_id ada = home_add(home, "Person", "Ada", 0, 0, 0);
    const bw_entity_id book = home_lay(home, "Book", NULL, 0.5F, 0);
    const bw_entity_id chair = home_add(home, "Chair", "Near", 5, 0, 180);
    const bw_entity_id other = has_another ? home_add(home, "Chair", "Far", 0, 9, 270) : NOBODY;

    home_order(home, ada, "Read", book);
    home_run_until(home, "Ada walks to Near");
    home_run(home, 1);
    g_string_truncate(home->log, 0);
    assert_ok(bw_entity_destroy(home->world, chair));
    home_run(home, 20);
    assert_same(home_actor(home, ada).seat, other);
    assert_story(home,
                 has_another
                     ? "Ada walks to Far\nAda changes to sit at Far\nAda starts \"Read\" (Book)\n"
                     : "Ada gives up \"Read\" (Book): there is no place for it\n"
                       "Ada puts Book on the floor\n");
    assert_ok(bw_interactions_cancel(home->module, ada, (bw_activity_id){ 0 }));
    home_run(home, 20);
    g_assert_cmpuint(count_all_reservations(home->module), ==, 0);
}

static void
count_draw(void *user, const bw_happening *happening)
{
    if (happening->kind == BW_HAPPENING_SUBACTION)
        ((guint *)user)[happening->detail[0] - 'a']++;
}

static void
test_subactions_are_drawn_by_weight(gconstpointer holds_cup)
{
    g_autoptr(Home) home =
        home_new("<type name='Fidget' extends='Actor'><actor pause='0'/></type>"
                 "<type name='Mug' extends='Carryable'><interaction name='Hold' linger='forever'>"
                 "<constraint hand='target'/></interaction></type>"
                 "<type name='Toy'><interaction name='First' linger='forever' "
                 "weight='3'><subaction name='a'/>"
                 "<subaction name='b'><constraint hands='free'/></subaction></interaction>"
                 "<interaction name='Second' linger='forever'><subaction name='c' "
                 "weight='50'/></interaction></type>");
    const bw_entity_id ada = home_add(home, "Fidget", "Ada", 0, 0, 0);
    const bw_entity_id toy = home_add(home, "Toy", NULL, 1, 0, 0);
    guint draws[3] = { 0 };

    if (holds_cup)
        home_order(home, ada, "Hold", home_lay(home, "Mug", NULL, 0.5F, 0));
    home_order(home, ada, "First", toy);
    home_order(home, ada, "Second", toy);
    home_run(home, 5);
    bw_interactions_listen(home->module, count_draw, draws);
    home_run(home, 1000);
    g_assert_cmpuint(draws[0] + draws[1] + draws[2], ==, 10000);
    g_assert_cmpfloat_with_epsilon(draws[0], holds_cup ? 7500.0 : 3750.0, 200);
    g_assert_cmpfloat_with_epsilon(draws[1], holds_cup ? 0.0 : 3750.0, holds_cup ? 0.5 : 200);
    g_assert_cmpfloat_with_epsilon(draws[2], 2500.0, 200);
}

static void
assert_arranged(Home *home, const bw_entity_id *people, guint count, double radius)
{
    for (guint i = 0; i < count; i++) {
        const bw_actor_info info = home_actor(home, people[i]);
        const bw_pose pose = home_pose(home, people[i]);
        const bw_vec3 centre = info.group_centre;
        const double bearing = atan2f(centre.y - pose.position.y, centre.x - pose.position.x);

        assert_activities(home, people[i], "Chat");
        g_assert_cmpuint(info.group_size, ==, count);
        g_assert_cmpfloat_with_epsilon(info.group_radius, radius, 0.005);
        g_assert_cmpfloat_with_epsilon(floor_distance(pose.position, centre), radius * 0.95,
                                       radius * 0.05);
        g_assert_cmpfloat(cos(bearing - pose.heading * G_PI / 180), >, 0.99);
        for (guint k = 0; k < i; k++) {
            g_assert_cmpfloat(floor_distance(pose.position, home_pose(home, people[k]).position), >,
                              0.9);
            g_assert_true(home_is_clear(home, pose.position, home_pose(home, people[k]).position));
        }
    }
}

/* With walls, the first stands in a corner, and the others come from behind it. */
static void
test_groups_grow(gconstpointer walled)
{
    g_autoptr(Home) home = home_new("");
    bw_entity_id people[9];

    if (walled) {
        home_wall(home, -0.4F, -0.5F, -0.4F, 4);
        home_wall(home, -0.5F, -0.4F, 4, -0.4F);
    }
    for (int i = 0; i < 9; i++)
        people[i] = home_add(home, "Person", NULL, -0.8F * (float)i, 0, 180);
    for (guint count = 2, joined = 1; count <= 8; count *= 2) {
        for (; joined < count; joined++)
            home_order(home, people[joined], "Chat", people[0]);
        home_run(home, 20);
        assert_arranged(home, people, count, count == 2 ? 0.70 : count == 4 ? 0.99 : 1.40);
    }
    assert_result(home_explain(home, people[8], "Chat", people[0]).reason, BW_REASON_DECLINED);

    for (int i = 0; i < 4; i++)
        assert_ok(bw_entity_destroy(home->world, people[i]));
    home_run(home, 10);
    assert_arranged(home, people + 4, 4, 0.99);
}

static void
test_a_viewer_joins_seated(gconstpointer invited)
{
    const Lounge in = lounge_new();
    g_autoptr(Home) home = in.home;
    const bw_entity_id ben = home_add(home, "Person", "Ben", 1, -2, 0);
    const bw_entity_id cleo = home_add(home, "Person", "Cleo", 2, -3, 0);

    if (invited) {
        home_order(home, ben, "Chat", in.ada);
    } else {
        home_order(home, ben, "Chat", cleo);
        home_run(home, 10);
        home_order(home, in.ada, "Chat", ben);
    }
    for (int i = 0; i < 150; i++) {
        home_run(home, home->dt);
        assert_same(home_actor(home, in.ada).seat, in.chair);
    }
    assert_activities(home, in.ada, "Sit:idle Watch Chat");
    assert_activities(home, ben, "Chat");
    g_assert_cmpuint(home_actor(home, in.ada).group_size, ==, invited ? 2 : 3);
}

void
add_case_tests(void)
{
    g_test_add_func("/case/1/only-drink-is-cancelled", test_only_drink_is_cancelled);
    g_test_add_func("/case/2/read-waits-behind-an-order", test_read_waits_behind_an_order);
    g_test_add_func("/case/3/postures-fit-in-pairs", test_postures_fit_in_pairs);
    g_test_add_func("/case/4/two-circles", test_two_circles);
    g_test_add_func("/case/4/a-wall-hides-a-seat", test_a_wall_hides_a_seat);
    g_test_add_data_func("/case/5/the-nearer-chair-wins", "free", test_the_nearer_chair_wins);
    g_test_add_data_func("/case/5/unless-it-is-reserved", "reserved", test_the_nearer_chair_wins);
    g_test_add_data_func("/case/5/or-cannot-see", "hidden", test_the_nearer_chair_wins);
    g_test_add_func("/case/6/one-chair-for-two", test_one_chair_for_two);
    g_test_add_data_func("/case/6/a-new-plan", "", test_a_chair_goes_on_the_way);
    g_test_add_data_func("/case/6/a-named-failure", NULL, test_a_chair_goes_on_the_way);
    g_test_add_data_func("/case/8/drawn-by-weight", NULL, test_subactions_are_drawn_by_weight);
    g_test_add_data_func("/case/8/not-with-a-cup", "", test_subactions_are_drawn_by_weight);
    g_test_add_data_func("/case/9/groups-grow", NULL, test_groups_grow);
    g_test_add_data_func("/case/9/nobody-behind-a-wall", "", test_groups_grow);
    g_test_add_data_func("/case/9/a-viewer-is-invited", "", test_a_viewer_joins_seated);
    g_test_add_data_func("/case/9/a-viewer-joins", NULL, test_a_viewer_joins_seated);
}
