/* A game with interactions and no scene: it has its own places, walls, paths and walking. */
#pragma once

#include "vm/fixture.h"

#include <brickwork/interaction.h>

#define MOST_WALLS 8
#define MOST_CORNERS (2 * MOST_WALLS)
#define NOBODY ((bw_entity_id){ 0 })

/* Thin, and as high as any ray. */
typedef struct {
    bw_vec3 from, to;
} Wall;

typedef struct {
    bw_pose pose;
    bw_status walk;
    float speed;
    bw_vec3 way[MOST_CORNERS + 2];
    guint next, count;
} Body;

typedef struct {
    Heap heap;
    bw_world *world;
    bw_interactions *module;
    bw_space space;
    double dt;
    GArray *bodies; /* Body, by slot. */
    Wall walls[MOST_WALLS];
    guint wall_count;
    /* Paths go by way of points just past the ends of walls. */
    bw_vec3 corners[MOST_CORNERS];
    float distances[MOST_CORNERS][MOST_CORNERS];
    guint8 hops[MOST_CORNERS][MOST_CORNERS];
    bw_path_status outage; /* What every path gives, unless it is BW_PATH_FOUND. */
    gboolean lame;         /* Walks never get anywhere. */
    GString *log;          /* A line for each happening, and for what trees log. NULL for none. */
} Home;

/* `declarations` stand beside those of home.xml. */
GBytes *home_compile(const char *declarations);
bw_program *home_load(const char *declarations);
Home *home_new(const char *declarations);
/* The same in steps. Whether it could be done: with `fail_at`, that allocation fails. */
Home *home_empty(guint64 seed, guint fail_at);
gboolean home_start(Home *home, bw_program *program);
/* Checks that all memory has come back. */
void home_free(Home *home);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Home, home_free)

/* walls.c */
bw_result home_lend_space(Home *home);
void home_wall(Home *home, float x1, float y1, float x2, float y2);
gboolean home_is_clear(const Home *home, bw_vec3 from, bw_vec3 to);
/* An actor is an agent on `tree`, or if that is NULL on none of note, and has no autonomy. */
bw_result home_try_add(Home *home, const char *type, const char *name, const char *tree,
                       bw_pose pose, bw_entity_id *out);
bw_entity_id home_add(Home *home, const char *type, const char *name, float x, float y,
                      float heading);
/* At the height of a table. */
bw_entity_id home_lay(Home *home, const char *type, const char *name, float x, float y);
bw_pose home_pose(const Home *home, bw_entity_id entity);
void home_move(Home *home, bw_entity_id entity, float x, float y, float heading);

/* Only moves those who walk. */
void home_walk(Home *home);
bw_result home_try_update(Home *home);
void home_run(Home *home, double seconds);
/* Fails after two minutes. */
void home_run_until(Home *home, const char *logged);

bw_activity_id home_order(Home *home, bw_entity_id actor, const char *interaction,
                          bw_entity_id target);
bw_activity_id home_suggest(Home *home, bw_entity_id actor, const char *interaction,
                            bw_entity_id target);
bw_explanation home_explain(Home *home, bw_entity_id actor, const char *interaction,
                            bw_entity_id target);
bw_actor_info home_actor(const Home *home, bw_entity_id actor);
float home_need(const Home *home, bw_entity_id actor, const char *need);
/* "Sit:idle Watch Read:queued". Lasts until the next call. */
const char *home_activities(const Home *home, bw_entity_id actor);
guint home_reservations(const Home *home, bw_entity_id object, bw_reservation_kind kind);
guint count_all_reservations(const bw_interactions *module);

float floor_distance(bw_vec3 one, bw_vec3 other);

#define assert_same(one, other) g_assert_true(bw_same_entity(one, other))
#define assert_activities(home, actor, expected)                                                   \
    g_assert_cmpstr(home_activities(home, actor), ==, expected)
/* Compares what was logged since the last time. */
#define assert_story(home, expected) assert_log(home, expected)

/* dijkstra.c: searches the graph of the module's latest plan with no heuristic and no pruning.
   Gives the least cost, or a negative one, and adds the nodes that it has settled to `visited`. */
double plain_dijkstra(bw_interactions *module, guint64 *visited);

void add_algebra_tests(void);
void add_case_tests(void);
void add_life_tests(void);
void add_bound_tests(void);
void add_mind_tests(void);
void add_plan_tests(void);
void add_sample_tests(void);
void add_soak_tests(void);
