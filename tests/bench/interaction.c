/* Plans among 500 objects, and updates of 200 actors. Paths are straight lines here, so that
   routing takes no time; rays meet 8 walls. For a profiler, "plans" or "updates" runs just that. */
#include "interaction/home.h"

#include <interaction/actor/actor.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SIDE 50.0
#define ACTORS 200
#define PLANS 1000
#define COMPARED 20
#define ROUNDS 5
#define FRAMES 3600
#define DT (1.0 / 30)

typedef struct {
    bw_entity_id entity;
    const char *interaction;
} Offer;

typedef struct {
    Home *home;
    GRand *random;
    GArray *offers;
    bw_entity_id actors[ACTORS];
    guint objects, started;
} Town;

static const char hasty[] =
    "<type name='Hasty' extends='Person'><actor think='2' pause='3'/><need name='thirst' "
    "seconds='90'/>"
    "<need name='hunger' seconds='200'/><need name='fun' seconds='120'/>"
    "<need name='energy' seconds='600'/><need name='company' seconds='150'/></type>";

static double
microseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static bw_pose
anywhere(Town *town)
{
    const float x = (float)g_rand_double_range(town->random, 0, SIDE);
    const float y = (float)g_rand_double_range(town->random, 0, SIDE);

    return (bw_pose){ { x, y, 0 }, (float)g_rand_double_range(town->random, 0, 360) };
}

static void
add(Town *town, const char *type, const char *interaction, bw_pose pose)
{
    Offer offer = { .interaction = interaction };

    assert_ok(home_try_add(town->home, type, NULL, NULL, pose, &offer.entity));
    if (interaction)
        g_array_append_val(town->offers, offer);
    town->objects++;
}

static void
count_start(void *user, const bw_happening *happening)
{
    ((Town *)user)->started += happening->kind == BW_HAPPENING_STARTED;
}

static void
furnish(Town *town)
{
    for (int i = 0; i < 100; i++) {
        bw_pose pose = anywhere(town);

        add(town, "Table", NULL, pose);
        add(town, "Chair", "Sit", (bw_pose){ { pose.position.x + 0.9F, pose.position.y, 0 }, 0 });
        pose.position.z = 0.75F;
        add(town, "Cup", "Drink", pose);
        if (i < 70)
            add(town, i < 40 ? "Book" : "Plate", i < 40 ? "Read" : "Eat", pose);
    }
    for (int i = 0; i < 130; i++) {
        const int sort = i < 50 ? 0 : i < 75 ? 1 : i < 95 ? 2 : i < 110 ? 3 : i < 120 ? 4 : 5;

        add(town, (const char *[]){ "Chair", "Sofa", "TV", "Bed", "Sink", "Plant" }[sort],
            (const char *[]){ "Sit", "Sit", "Watch", "Sleep", "Rinse", "Tend" }[sort],
            anywhere(town));
    }
}

static Town
town_new(bw_program *program, guint actors)
{
    Town town = { .home = home_empty(1, 0),
                  .random = g_rand_new_with_seed(1),
                  .offers = g_array_new(FALSE, FALSE, sizeof(Offer)) };

    g_assert_true(home_start(town.home, program));
    town.home->dt = DT;
    bw_interactions_listen(town.home->module, NULL, NULL);
    for (int i = 0; i < MOST_WALLS; i++) {
        const bw_vec3 at = anywhere(&town).position;
        home_wall(town.home, at.x, at.y, at.x + (float)(i % 2 * 8),
                  at.y + (float)((i + 1) % 2 * 8));
    }
    town.home->module->space.find_path = NULL;
    furnish(&town);
    for (guint i = 0; i < actors; i++) {
        assert_ok(home_try_add(town.home, "Hasty", NULL, NULL, anywhere(&town), &town.actors[i]));
        bw_interactions_set_autonomy(town.home->module, town.actors[i], true);
    }
    return town;
}

static void
town_free(Town *town)
{
    home_free(town->home);
    g_rand_free(town->random);
    g_array_unref(town->offers);
}

static const Offer *
draw_offer(Town *town)
{
    return &g_array_index(town->offers, Offer,
                          g_rand_int_range(town->random, 0, (int)town->offers->len));
}

static int
compare(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

static void
print_times(const char *what, double *times, guint count, double target)
{
    double sum = 0;
    guint within = 0;

    qsort(times, count, sizeof *times, compare);
    for (guint i = 0; i < count; i++) {
        sum += times[i];
        within += times[i] <= target;
    }
    printf("%s: mean %.1f us, median %.1f, 99th percentile %.1f, worst %.1f; %.1f%% within %.0f\n",
           what, sum / count, times[count / 2], times[count * 99 / 100], times[count - 1],
           100.0 * within / count, target);
}

/* Into the intersection with all of the actor's active set that fits and has a place. Gives the
   time, or a negative one if there is no plan. */
static double
time_plan(bw_interactions *module, bw_entity_id entity, const Offer *offer, bw_plan *plan)
{
    const bw_actor *actor = bw_find_actor(module, entity);
    const bw_thing *target = bw_find_thing(module, offer->entity);
    const uint32_t active = bw_load_active_set(module, actor), own = BW_PART(BW_NEWCOMER);
    bw_workspace *work = &module->work;
    double time = INFINITY;

    bw_load_offer(module, BW_NEWCOMER, actor,
                  bw_tuning_offer(bw_thing_tuning(target), offer->interaction), target, NULL);
    bw_fit(module, actor, bw_keep_fitting(module, actor, own, active));
    if (bw_make_plan(module, actor, &work->whole, &work->geometry, false, plan))
        bw_fit(module, actor, own);
    for (int round = 0; round < ROUNDS; round++) {
        const double start = microseconds();

        if (bw_make_plan(module, actor, &work->whole, &work->geometry, false, plan))
            return -1;
        time = fmin(time, microseconds() - start);
    }
    return time;
}

static double
time_question(Home *home, bw_entity_id actor, const Offer *offer)
{
    double time = INFINITY;

    for (int round = 0; round < ROUNDS; round++) {
        const double start = microseconds();

        home_explain(home, actor, offer->interaction, offer->entity);
        time = fmin(time, microseconds() - start);
    }
    return time;
}

/* An order for any object in the level, to an actor who sits, holds or stands as it has come to. */
static void
time_plans(bw_program *program, gboolean compares)
{
    Town town = town_new(program, 20);
    bw_interactions *module = town.home->module;
    double plans[PLANS], questions[PLANS], metres = 0;
    guint64 ours = 0, dijkstras = 0, routes = 0;

    home_run(town.home, 100);
    for (guint made = 0; made < PLANS;) {
        const bw_entity_id actor = town.actors[g_rand_int_range(town.random, 0, 20)];
        const Offer *offer = draw_offer(&town);
        bw_plan plan;

        questions[made] = time_question(town.home, actor, offer);
        if ((plans[made] = time_plan(module, actor, offer, &plan)) < 0)
            continue;
        routes += module->search.routed;
        metres += plan.cost;
        if (compares && made % (PLANS / COMPARED) == 0) {
            ours += module->search.backward + module->search.forward;
            g_assert_cmpfloat_with_epsilon(plain_dijkstra(module, &dijkstras), plan.cost,
                                           1e-4 * plan.cost + 1e-6);
        }
        if (++made % 10 == 0)
            home_run(town.home, 1);
    }
    printf("%u objects, %u plans, each of %.0f m and with %.1f routes\n", town.objects, PLANS,
           metres / PLANS, (double)routes / PLANS);
    print_times("A plan", plans, PLANS, 100);
    print_times("A question, with its algebra and all its plans", questions, PLANS, 100);
    if (compares)
        printf("Nodes visited in %d plans: %.1f, and by plain Dijkstra %.1f: %.1f times fewer\n",
               COMPARED, (double)ours / COMPARED, (double)dijkstras / COMPARED,
               (double)dijkstras / (double)ours);
    town_free(&town);
}

/* Besides their own ideas, each gets an order every 20 seconds. Every round is the same. */
static void
time_updates(bw_program *program)
{
    static double times[FRAMES];
    guint started = 0;

    for (int round = 0; round < ROUNDS; round++) {
        Town town = town_new(program, ACTORS);

        home_run(town.home, 30);
        bw_interactions_listen(town.home->module, count_start, &town);
        for (int frame = 0; frame < FRAMES; frame++) {
            if (frame % 3 == 0) {
                const bw_entity_id actor = town.actors[frame / 3 % ACTORS];
                const Offer *offer = draw_offer(&town);

                if (frame / 3 / ACTORS % 2)
                    bw_interactions_cancel(town.home->module, actor, (bw_activity_id){ 0 });
                home_order(town.home, actor, offer->interaction, offer->entity);
            }
            home_walk(town.home);

            const double start = microseconds();
            assert_ok(bw_interactions_update(town.home->module, DT));
            assert_ok(bw_world_update(town.home->world, DT));
            times[frame] = fmin(round ? times[frame] : INFINITY, microseconds() - start);
        }
        started = town.started;
        town_free(&town);
    }
    printf("%d actors, %d updates, %u interactions started\n", ACTORS, FRAMES, started);
    print_times("An update", times, FRAMES, 1000);
}

int
main(int argc, char **argv)
{
    g_setenv("BW_SOURCE_DIR", SOURCE_FOLDER, TRUE);

    bw_program *program = home_load(hasty);
    if (argc < 2 || g_str_equal(argv[1], "plans"))
        time_plans(program, argc < 2);
    if (argc < 2 || g_str_equal(argv[1], "updates"))
        time_updates(program);
    bw_program_release(program);
    return 0;
}
