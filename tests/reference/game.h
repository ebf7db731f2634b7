/* A seeded game that plays one program on an engine, and writes down all that it sees. The
   interpreter and the VM are each an engine, and must leave the same transcript. */
#pragma once

#include "model.h"

enum {
    GROUP_COUNT = 3
};

/* What trees and the VM know a group by. */
extern const int group_numbers[GROUP_COUNT];

typedef enum {
    IDLE,
    SUCCESS,
    FAILURE,
    RUNNING,
    SKIPPED,
    WAITING,
    TICK_CHILD
} Status;

typedef enum {
    F_DIVISION,
    F_RANGE,
    F_MEMORY,
    F_HOST,
    F_BUDGET,
    F_CASCADE
} Fault;

typedef struct {
    const Host *host;
    Entity agent;
    const char *node; /* Its id. */
    bool first;
    Value ports[MAX_PORTS];
    int child_count, child;
    Status child_status;
    void *inner; /* The engine's own. */
    /* The game's answers: */
    int next_child;
    Value result;
} Call;

/* A variable as an agent sees it or, if `agent` is NULL, of a group or the world. */
typedef struct {
    const Variable *variable;
    const Entity *agent;
    int group;
} Address;

typedef struct {
    enum {
        TO_AGENT,
        TO_GROUP,
        TO_WORLD
    } kind;
    Entity agent;
    int group_number;
} Audience;

typedef struct Game Game;

typedef struct {
    uint64_t seed;
    int step_budget, cascade_limit;
} Settings;

/* Those that return a bool return false for a stale agent or token, or a chain of events that is
 * too long. */
typedef struct {
    void *(*open)(Game *game, const Program *program, Settings settings, void *user);
    void (*close)(void *world);
    Entity (*spawn)(void *world, const Tree *tree, int group); /* With no tree, a plain entity. */
    bool (*destroy)(void *world, Entity entity);
    bool (*swap)(void *world, Entity agent, const Tree *tree); /* Between updates. */
    void (*update)(void *world, double dt);
    bool (*set_interval)(void *world, Entity agent, int milliseconds);
    void (*set_budget)(void *world, int turns);
    Status (*status)(void *world, Entity agent);
    bool (*set)(void *world, Address address, Value value);
    bool (*get)(void *world, Address address, Value *out);
    bool (*send)(void *world, Audience to, const Event *event, const Value *fields, bool now);
    bool (*use_token)(void *world, void *token, Status status); /* RUNNING wakes it. */
    void (*set_port)(void *world, Call *call, int port, Value value);
    void *(*take_token)(void *world, Call *call);
    bool (*child_running)(void *world, Call *call, int child);
    void (*halt_child)(void *world, Call *call, int child);
} Engine;

/* A round is some input from the game and one update. Returns the number of rounds played to their
   end, which is less than `rounds` if the engine gave up. */
int game_play(const Engine *engine, void *user, const Program *program, uint64_t seed, int rounds,
              GString *transcript);

/* For engines. */
Status game_tick(Game *game, Call *call);
void game_halt(Game *game, Call *call);
void game_log(Game *game, Entity agent, const char *node, const char *text);
void game_fault(Game *game, Entity agent, const char *node, Fault fault);
/* While concurrent agents tick, logs and faults are kept for afterwards. */
void game_hold_notices(Game *game);
void game_release_notices(Game *game);
void game_give_up(Game *game);
