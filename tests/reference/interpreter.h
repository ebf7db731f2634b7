/* A plain interpreter, written from language.md, nodes.md and level-scripts.md. It walks every
   agent's tree from the root in every update, finds variables by name, and shares no code with the
   product. */
#pragma once

#include "game.h"
#include "reasons.h"

#include <setjmp.h>

/* Its `user` is a Notebook, or NULL. */
extern const Engine interpreter;

typedef struct World World;

/* A variable, or a port that stands for its caller's expression. */
typedef struct {
    const Variable *variable;
    Value value;
    Expr *live;
} Cell;

/* One call site of a tree. */
typedef struct Frame {
    Cell cells[2 * MAX_PORTS + MAX_LOCALS]; /* Ports first. */
    int count;
    struct Frame *caller;
    const Node *call;
    const Tree *tree;
    Run *runner; /* The Run node that holds it, or NULL. */
} Frame;

/* One node of one agent, at one call site. */
struct Run {
    Node *node;
    Agent *agent;
    Frame *frame;
    struct Run *parent;
    struct Run *children[MAX_CHILDREN];
    int child_count;
    bool active; /* It has started, and has neither finished nor been halted. */
    bool spent;  /* It has run out of a budget of its own. */
    bool fresh;  /* It started in this tick. */

    int at;       /* A child, an item or a round. */
    int limit[2]; /* Counts, as they were on entry. */
    Status results[MAX_CHILDREN];
    bool any_ran;     /* A child was not skipped. */
    bool latest_test; /* Of an If, */
    bool tested;      /* which its Selector has just found to be true. */
    int64_t duration, deadline;
    Value list;
    Status outcome; /* That an event has settled for a WaitFor or a StateMachine, or IDLE. */

    struct Run *current; /* A StateMachine's innermost state, */
    bool moved;          /* whose body has yet to start, */
    Status body_result;  /* or has ended so. */

    Value state[MAX_PORTS];
    bool owes_halt; /* It has returned running. */
    Status token;   /* WAITING, what the token was used for, or IDLE. */
    int token_serial;

    Grounds grounds;
};

typedef struct Instance {
    int tree; /* Its number. */
    Run *root;
    bool stopped;
    bool due; /* It was started before the agent's tick. */
    struct Instance *next;
} Instance;

typedef struct {
    Audience to;
    const Event *event;
    Value fields[MAX_PORTS];
    int link; /* Its place in its chain, from 1; 0 if it is delivered at once. */
} Message;

struct Agent {
    World *world;
    Entity id;
    bool alive;
    int group;
    Status status;
    uint64_t random;
    Value globals[MAX_GLOBALS];
    Run *root;                /* NULL for a plain entity. */
    Run *handlers[MAX_TREES]; /* By the event tree's place in the program. */
    bool disabled[MAX_TREES];
    Instance *instances; /* Oldest first. */
    int64_t interval, last_turn, step;
    bool has_turn, passed_over;
};

enum {
    MAX_SLOTS = 40
};

struct World {
    Game *game;
    const Program *program;
    Settings settings;
    int64_t now, dt;
    int budget; /* Of turns. */
    uint32_t cursor;
    Agent *slots[MAX_SLOTS];
    uint32_t slot_count;
    Value globals[MAX_GLOBALS];
    Value groups[GROUP_COUNT][MAX_GLOBALS];
    GQueue events, doomed, destroyed;
    int link;     /* Of the event that is being delivered, or 0. */
    int workload; /* Events and new trees in this update. */
    bool ticking; /* Nodes are running, so what the game destroys has to wait. */
    bool ending;  /* For coverage: an agent is being destroyed or swapped. */
    int steps;
    int unwinding; /* For coverage: a spent budget is halting nodes. */
    jmp_buf *stop;
    Notebook *notebook;
};

/* ---- interpret-world.c ---- */

bool entity_exists(const World *world, Entity entity);
uint64_t draw_bits(Agent *agent);
float draw_random(Agent *agent);
/* After an agent's tick or event: destroys those that had to wait. */
void end_turn(World *world);
/* Counts an event or a new tree. Where they multiply, the game is given up and this is false. */
bool can_afford(World *world);

/* ---- interpret-turns.c ---- */

/* Once the clock has moved. */
void hand_out_turns(World *world);

/* ---- interpret-events.c ---- */

void deliver(World *world, const Message *message);
void deliver_queue(World *world);
/* Whether the node waits for this event and its test holds. It has then stored the fields. */
bool accepts(Run *run, const Message *message);

/* ---- tick-instances.c ---- */

void tick_instances(Agent *agent);
void halt_stopped_instances(Agent *agent);
void halt_all_instances(Agent *agent);
bool is_started(const Agent *agent, int tree);

/* ---- interpret-expressions.c: each returns false after it has reported a fault ---- */

bool fault(Run *run, Fault kind);
bool evaluate(Run *run, Expr *expr, Value *out);
bool assign(Run *run, Expr *target, Value value);
bool execute(Run *run, Assignment *code);
/* With `none` for each entity that is destroyed. */
Value as_of_now(const World *world, Value value);
/* Where a variable that is no live port is kept. */
Value *find_storage(Agent *agent, Frame *frame, const char *name);

/* ---- interpret-nodes.c ---- */

Run *instantiate(Agent *agent, const Tree *tree);
Status tick(Run *run);
/* With a budget of its own. Once that is spent, the node is halted and fails. */
Status tick_within_budget(Run *run);
void halt(Run *run);
void halt_children(Run *run, int except);
/* Counts a step, and leaves the tick if there is none to spare. */
void take_step(Run *run);
/* Halts what the reactive ancestors ran before, since a lasting action is about to start. */
void make_way(Run *run);
/* Each takes the node's attribute of that name. */
bool evaluate_test(Run *run, bool *out);
/* For a value that the node decides by. */
bool evaluate_noted(Run *run, const char *name, Expr *expr, Value *out);
bool evaluate_count(Run *run, const char *name, int absent, int *out);
bool evaluate_seconds(Run *run);

/* ---- tick-*.c ---- */

/* A list of declarations may repeat itself, as NODES does where nodes share a function. */
#define X(id, name, tag) Status tick_##name(Run *run);
NODES(X) /* NOLINT(readability-redundant-declaration) */
#undef X

/* What a node does when it is halted, after its children are. */
void halt_memory_sequence(Run *run);
void halt_cooldown(Run *run);
void halt_after(Run *run);
void halt_host(Run *run);
void halt_finally(Run *run);
void state_machine_hears(Run *machine, const Message *message);
/* The test of an If with abort="lower", while a later sibling runs. */
bool if_turns_true(Run *run, Ground *ground);
