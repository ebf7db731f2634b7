/* The game's side: bodies, senses and damage. Whatever is a decision stands in the trees. */
#pragma once

#include "moba.h"

#define MAX_UNITS 128
#define FRAME_SECONDS 0.2F

typedef struct {
    bw_agent_id agent;
    bool alive, shielded;
    moba_Kind kind;
    moba_Team team;
    char name[16];
    bw_vec3 position;
    float life, full_life;
    /* What its tree has asked for in this frame. It happens once all have thought, so that it does
       not matter who thinks first. */
    bw_vec3 step;
    bw_entity_id victim;
    float damage;
    bw_entity_id last_attacker;
} Unit;

typedef struct {
    bw_world *world;
    struct {
        moba_team_id team;
        moba_name_id name;
        moba_here_id here;
        moba_health_id health;
        moba_foes_id foes;
        moba_friends_id friends;
        moba_Damaged_id damaged;
        moba_Killed_id killed;
        moba_Fell_id fell;
    } ids;
    Unit units[MAX_UNITS];
    int unit_count; /* Those past it have never lived. */

    bool quiet, over;
    moba_Team winner;
    char hint[128];
    unsigned faults;
    uint64_t hash; /* Of all that has happened. */
} Arena;

/* arena.c */
void arena_find_names(Arena *arena);
/* NULL for none, and for an agent with no body. */
Unit *arena_unit(const Arena *arena, bw_entity_id entity);
/* `unit` says what to make. NULL if the arena is full. */
Unit *arena_spawn(Arena *arena, Unit unit, bw_tree_id brain);
void arena_run_frame(Arena *arena);
void arena_say(Arena *arena, const char *text);
void arena_draw(const Arena *arena);
float distance_between(bw_vec3 one, bw_vec3 other);

/* nodes.c */
bool arena_bind_nodes(Arena *arena);

/* game.c */
typedef struct {
    const char *level;
    uint64_t seed;
    bool quiet, map;
    const char *recording; /* A path, or NULL. */
    bool debug, wait;
    uint64_t port, speed;
    const char *token;
} Rules;

/* Plays a level to its end, and prints the outcome. False after a fault, or with no winner. */
bool play(bw_program *program, const char *script, size_t script_size, const Rules *rules);
