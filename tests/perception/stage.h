/* A game with perception and no scene: it has its own places, rays, paths and light. */
#pragma once

#include "vm/fixture.h"

#include <brickwork/perception.h>

/* A thin wall that stands on the floor, along y. */
typedef struct {
    float x, low_y, high_y, height;
    bw_entity_id entity;
} Wall;

typedef struct Stage {
    Heap heap;
    bw_world *world;
    bw_perception *perception;
    bw_space space;
    double dt;
    guint ticks;
    GArray *poses; /* bw_pose, by slot. */
    GArray *walls;
    float light;
    bw_path_status high_ground; /* What a path to a point above 1 m gives. */
    guint rays, casts, walks_up;
    GString *log;    /* What trees log, each as "slot:text ". */
    GString *speech; /* "slot:text " */
    GString *tiers;
    void (*answer)(struct Stage *stage, const bw_speech *speech); /* From on_speech. Optional. */
} Stage;

/* The profile "Case" and the stances "standing" and "cover" of the cases. */
extern const char case_tuning[];

/* `hz` is GINT_TO_POINTER(updates a second). Trees may use <Walk to/>, at 4 m a second. */
Stage *stage_new(gconstpointer hz, const char *declarations);
/* The same in steps, and with no program. */
Stage *stage_without_module(gconstpointer hz);
bw_result stage_add_module(Stage *stage);
/* Checks that all memory has come back. */
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

/* With the module's import and `case_tuning`. */
char *stage_source(const char *declarations);
void stage_link(Stage *stage, const char *declarations);

/* `tree` may be NULL. Each faces +x. */
bw_entity_id stage_entity(Stage *stage, const char *tree, float x, float y);
bw_entity_id stage_guard(Stage *stage, const char *senses, const char *tree, float x, float y);
bw_entity_id stage_target(Stage *stage, const char *stance, float x, float y);
bw_entity_id stage_area(Stage *stage, float low_x, float low_y, float high_x, float high_y,
                        uint32_t capacity);
bw_entity_id stage_choke(Stage *stage, float x, float y, bw_entity_id one, bw_entity_id other);
bw_entity_id stage_wall(Stage *stage, float x, float low_y, float high_y, float height);
bw_pose *stage_pose(Stage *stage, bw_entity_id entity);
void stage_sound(Stage *stage, const char *sound, float x, float y);

void stage_tick(Stage *stage);
void stage_run(Stage *stage, double seconds);
double stage_time(const Stage *stage);
/* How long from now until the guard is that aware, or -1 after 20 s. */
double stage_time_to(Stage *stage, bw_entity_id guard, bw_awareness awareness);

bw_guard_info stage_info(const Stage *stage, bw_entity_id guard);
/* The guard's first; all zero if it has none. */
bw_sighting stage_sighting(const Stage *stage, bw_entity_id guard);
bw_value stage_get(const Stage *stage, bw_entity_id agent, const char *name, const char *type);

#define NOBODY ((bw_entity_id){ 0 })
#define assert_same(one, other)                                                                    \
    g_assert_true((one).slot == (other).slot && (one).generation == (other).generation)
#define assert_near(value, expected) g_assert_cmpfloat_with_epsilon(value, expected, 1e-3)
#define assert_within_a_tick(stage, seconds, expected)                                             \
    g_assert_cmpfloat_with_epsilon(seconds, expected, (stage)->dt + 1e-6)
/* Compares what a GString has gathered since the last time. */
#define assert_gathered(text, expected)                                                            \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_assert_cmpstr((text)->str, ==, expected);                                                \
        g_string_truncate(text, 0);                                                                \
    }                                                                                              \
    G_STMT_END

/* Adds the test at 20 and at 60 updates a second. */
void add_at_both_rates(const char *name, GTestDataFunc test);

void add_hearing_tests(void);
void add_robustness_tests(void);
void add_save_tests_without_scene(void);
void add_scene_tests(void);
void add_sight_tests(void);
void add_social_tests(void);
void add_tactics_tests(void);
