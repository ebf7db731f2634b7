/* What is at hand while code runs for one agent. */
#pragma once

#include "core/program/instruction.h"
#include "core/values/value.h"

/* Calls, port expressions and comparisons of lists can multiply without any loop. This bounds
   them. It is apart from the step budget, which must not depend on what a tick can skip. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define BW_WORK_LIMIT ((int64_t)1 << 15) /* Or endless loops would take all of a fuzzer's time. */
#else
#define BW_WORK_LIMIT ((int64_t)1 << 25)
#endif

/* Walks, run trees, calls of the host and entries each nest to a limit, but an entry can begin them
   all anew. So each counts a level, and none but the compiler's nests get near this many. */
#define BW_MAX_LEVELS (6 * BW_MAX_RUN_DEPTH)
#define BW_HOST_CALL_LEVELS 16 /* It keeps all its ports there. */

/* A strand's second word: a token's serial, shifted left, plus one of these. */
enum {
    BW_WAIT_NONE,
    BW_WAIT_PENDING,
    BW_WAIT_SUCCEEDED,
    BW_WAIT_FAILED,
    BW_WAIT_MASK = 3,
    /* A migration has halted the node that the cursor names, which is to start when next ticked. */
    BW_WAIT_RESTART = 4
};

#define BW_TOKEN_SERIALS (UINT32_MAX >> 2)

typedef struct bw_runner bw_runner;

typedef struct {
    bw_call call; /* First, so that the host's pointer is ours. */
    const bw_linked_site *site;
    bw_word *frame; /* NULL for the frame that the agent resumes in. */
    bw_runner *runner;
    /* Unless the site is constant: */
    bw_value *values;
    bw_word *held;    /* References that keep those alive. */
    bw_word instance; /* That holds the frame, or 0. */
    bool halting;
    uint32_t next_child;
} bw_host_call;

/* Where a budget ran out. */
typedef struct {
    const bw_link *link;
    const bw_word *frame;
    uint32_t node;
    bw_word instance; /* That holds the frame, or 0. */
} bw_stop;

/* A tree that runs in a frame from the pool: one that the agent has started, or that a Run node
   holds. One of another program than the agent's has its own copy of the agent variables before
   its frame, laid out as its code expects them. */
typedef struct {
    uint32_t owner; /* The agent's slot plus 1; 0 once it has ended. */
    uint32_t breed;
    uint32_t frame; /* Its offset in `words`. */
    bw_word next;
    uint32_t held; /* Its place among the world's held ones plus 1, or 0. */
    bool foreign, stopped;
    bool pinned;    /* Its code is under way, while code outside it runs. */
    uint8_t status; /* What a started one has ended with. */
    bw_word words[];
} bw_instance;

/* What the runner goes back to when it leaves an instance. */
typedef struct bw_visit {
    struct bw_visit *outer;
    bw_word instance;
    const bw_link *link;
    const bw_code *code;
    const bw_linked_site *sites;
    bw_word *spaces[BW_DIRECT_SPACES];
    bw_word *frame; /* That of the Run node, or NULL for a started instance. */
    uint32_t node;
    uint32_t depth; /* Of the trees that are run so far. */
} bw_visit;

struct bw_runner {
    bw_world *world;
    const bw_code *code;
    bw_visit *visit;             /* NULL in the agent's own block. */
    bw_word instance;            /* Or 0. */
    const bw_world_event *event; /* That running nodes are being told of, with its fields. */
    const bw_word *fields;
    const bw_link *link;
    const bw_linked_site *sites; /* The link's, or those of a breed's own code. */
    /* Where the direct spaces start. The interpreter keeps the frame's up to date. */
    bw_word *spaces[BW_DIRECT_SPACES];
    int64_t steps, work;
    uint32_t depth;    /* Of entries within entries. */
    uint32_t levels;   /* All that stands on the C stack: see BW_MAX_LEVELS. */
    uint32_t cleaning; /* How many clean-ups are under way, each with a budget of its own. */
    uint32_t bank;     /* Which of a link's registers it uses. */

    /* What the tick has learnt about the next one: */
    bool effect;    /* Since the latest PASS, something happened that a repeat would do again. */
    bool unsettled; /* It must start at the root. */
    bool changed;   /* Something that any guard may read, by its own doing. */
    bool stopped;
    bw_stop stop;
    const bw_linked_site *resume;
    bw_word *resume_frame;
    int64_t alarm;
    uint32_t watched;

    /* For memos: */
    uint32_t stamp;   /* The agent's count of ticks. */
    uint32_t trusted; /* The tests that would come out as in the tick before. */
    const bw_instruction *start;
    struct {
        bool effect, unsettled;
        uint32_t watched;
        int64_t alarm;
    } outside;

    /* For constant and plain sites, whose calls cannot nest. It also says which agent this is. */
    bw_host_call prompt;
    bw_value plain_ports[BW_MOST_PLAIN_PORTS];
    bool mending;   /* The agent has nodes to start again, which only traced code can. */
    bool explained; /* The host function that was called last has reported its own fault. */
};

static inline bw_agent_id
bw_runner_agent(const bw_runner *runner)
{
    return runner->prompt.call.agent;
}

static inline void
bw_runner_init(bw_runner *runner, bw_world *world)
{
    *runner =
        (bw_runner){ .world = world,
                     .prompt = { .call = { .world = world, .child = -1 }, .runner = runner } };
}

static inline void
bw_runner_refuel(bw_runner *runner)
{
    runner->steps = runner->world->def.step_budget;
    runner->work = BW_WORK_LIMIT;
    runner->stopped = false;
}

static inline void
bw_runner_begin(bw_runner *runner, uint32_t slot, const bw_agent *agent, const bw_link *link)
{
    runner->link = link;
    runner->code = link->code;
    runner->sites = link->sites;
    runner->prompt.call.agent = (bw_agent_id){ slot, agent->generation };
    runner->spaces[BW_SPACE_AGENT] = bw_agent_block(runner->world, agent);
    runner->spaces[BW_SPACE_REGISTER] = link->banks[runner->bank];
    runner->effect = runner->unsettled = runner->changed = false;
    runner->resume = NULL;
    runner->alarm = BW_NEVER;
    runner->watched = BW_WATCH_ALWAYS;
    bw_runner_refuel(runner);
}

static inline void
bw_runner_note_change(bw_runner *runner, bool changed)
{
    runner->unsettled |= changed;
    runner->changed |= changed;
}

/* To the interpreter, BW_IDLE means that an action has yet to be called. */
#define BW_RETURNED_IDLE ((bw_status)(BW_TICK_CHILD + 1))

static inline bw_status
bw_as_called(bw_status result)
{
    return result == BW_IDLE ? BW_RETURNED_IDLE : result;
}

/* interpret.c. With a `result`, `in` is an ACTION that has just been called and returned it. */
bw_status bw_interpret(bw_runner *runner, const bw_instruction *in, bw_word *frame,
                       bw_status result);
/* Runs a piece of code from inside another. */
bw_status bw_run_entry(bw_runner *runner, bw_word *frame, uint32_t entry);

/* report.c */
void bw_report_fault(bw_runner *runner, uint32_t node, bw_fault_kind kind, const char *message);
void bw_report_spent(bw_runner *runner, uint32_t node);
void bw_report_end(const bw_world *world, bw_agent_id agent);
void bw_report_node(bw_runner *runner, const bw_word *frame, bw_trace_kind kind, uint32_t node,
                    bw_status status);
void bw_report_event(bw_runner *runner, uint32_t node, const bw_world_event *event,
                     const bw_word *fields);
void bw_report_write(const struct bw_trace_source *source);

/* place.c. Reading gives NULL after a fault in a port's expression. */
const bw_word *bw_place_read(bw_runner *runner, bw_word *frame, bw_place place);
void bw_place_write(bw_runner *runner, bw_word *frame, uint32_t node, bw_place place,
                    const bw_word *value);

/* apply.c. Gives 0 or the fault, which it has reported unless the work is spent. */
bw_fault_kind bw_apply(bw_runner *runner, const bw_instruction *in, bw_word *out, const bw_word *a,
                       const bw_word *b, const bw_word *c);

/* halt.c */
/* Halts whichever of the siblings from `first` up to `end` runs. */
void bw_halt_nodes(bw_runner *runner, bw_word *frame, uint32_t first, uint32_t end);
/* Makes `node` the one that runs in its strand. */
void bw_suspend(bw_runner *runner, bw_word *frame, uint32_t node);
void bw_preempt(bw_runner *runner, bw_word *frame, uint32_t node);
/* After a stopped tick, which may have left running nodes that their parents do not know of. */
void bw_halt_stopped(bw_runner *runner, bw_word *frame, uint32_t tree);
void bw_halt_agent(bw_world *world, uint32_t slot);
/* What a halt does for one node, once those below it have stopped. */
void bw_leave_halted(bw_runner *runner, bw_word *frame, uint32_t index);
/* Runs a node's halt code, with a budget of its own. */
void bw_clean_up(bw_runner *runner, bw_word *frame, uint32_t index);
/* Runs the listening code of each node that runs, from the strand's `top` down. */
void bw_tell_listeners(bw_runner *runner, bw_word *frame, uint32_t top);

/* holding.c: the parts of an agent's block, or of an instance. */
typedef struct {
    bw_breed *breed;
    bw_word *words;
    uint32_t skipped; /* The words at the start of a block that it does not have. */
    const bw_frame_part *parts;
    uint32_t count;
} bw_holding;

static inline bw_word *
bw_holding_words(const bw_holding *holding, uint32_t part)
{
    return holding->words + (holding->parts[part].offset - holding->skipped);
}

bw_holding bw_holding_of_agent(const bw_world *world, uint32_t slot);
bw_holding bw_holding_of_instance(const bw_world *world, bw_word handle);
bw_word bw_first_started(const bw_world *world, uint32_t slot);
/* The second word of a strand of the agent's that holds `wait`, or NULL. */
bw_word *bw_agent_find_wait(const bw_world *world, uint32_t slot, bw_word wait);

/* instance.c */
/* 0 if the pool has no room. */
bw_word bw_instance_make(bw_world *world, bw_agent_id agent, bw_breed *breed, bool foreign);
bw_result bw_instance_create(bw_world *world, bw_agent_id agent, bw_link *link, uint32_t tree,
                             bw_word *out);
/* Adds it to those that the agent has started. The world has room for the agent's list. */
void bw_instance_enlist(bw_world *world, uint32_t slot, bw_word handle);
/* NULL unless the handle is that of an instance. */
bw_instance *bw_instance_peek(const bw_world *world, bw_word handle);
/* NULL unless the handle is that of an instance of this agent's. */
bw_instance *bw_instance_find(const bw_world *world, bw_word handle, uint32_t slot);
const bw_tree *bw_instance_tree(const bw_world *world, const bw_instance *instance);
/* Returns the instance's frame. `frame` and `node` are those of the Run node, if any. */
bw_word *bw_instance_enter(bw_runner *runner, bw_word handle, bw_visit *visit, bw_word *frame,
                           uint32_t node);
void bw_instance_leave(bw_runner *runner);
/* It must have been halted. Accepts 0. One that is pinned stays. */
void bw_instance_end(bw_world *world, bw_word *handle);
/* Ends those that Run nodes still hold. A halt leaves none, unless a file or a save has made one
   that does not run. */
void bw_end_held_runs(bw_world *world, bw_holding holding);
/* Where the agent itself keeps a variable that a foreign instance has a copy of, or NULL. */
bw_word *bw_instance_original(const bw_runner *runner, const bw_field *field);
bw_word *bw_runner_stream(const bw_runner *runner);
bw_status bw_run_tree(bw_runner *runner, bw_word *frame, uint32_t node, bw_word tree);
/* By its `site`, or else the `tree` value. Reports a fault and gives false if it cannot. */
bool bw_start_tree(bw_runner *runner, bw_word *frame, uint32_t node, const bw_site *site,
                   bw_word tree);
/* Whether the agent has started that tree and not stopped it. With `stop`, stops it. */
bool bw_find_started(bw_runner *runner, bw_word tree, bool stop);
void bw_tick_instance(bw_runner *runner, bw_word handle);
/* Those after `last` were started in this tick, and wait for the next. */
void bw_tick_started(bw_runner *runner, bw_word last);
void bw_tell_started(bw_runner *runner);
/* Halts and ends those that are stopped, or `all`. */
void bw_reap_started(bw_runner *runner, bool all);

/* host.c */
bw_status bw_call_host(bw_runner *runner, bw_word *frame, const bw_linked_site *site, bool first);
/* Takes the child that has returned and its result. Gives the control's result, and with
   BW_TICK_CHILD, the child to tick. */
bw_status bw_call_control(bw_runner *runner, bw_word *frame, uint32_t node, bw_word *child,
                          bw_status child_status);
void bw_call_halt(bw_runner *runner, bw_word *frame, const bw_linked_site *site);
/* For a `bare` site, and the agent that `quick` names. It needs no runner. */
void bw_call_bare_halt(const bw_host_call *quick, const bw_linked_site *site);
/* Reports a result that the node may not give, or a function's failure. */
void bw_refuse_result(bw_runner *runner, bw_word *frame, const bw_linked_site *site,
                      bw_status status);

/* The site has constant ports, and the rest of the call is filled in. */
static inline bw_status
bw_call_constant(bw_host_call *call, const bw_linked_site *site)
{
    call->call.ports = site->ports;
    call->site = site;
    return site->host->binding.tick(&call->call, site->host->binding.user);
}

/* Where a CALL_HOST leads that has not succeeded. */
static inline const bw_instruction *
bw_after_failed_call(bw_runner *runner, const bw_instruction *in, bw_word *frame, bw_status result)
{
    if (BW_UNLIKELY(result != BW_FAILURE || in->small))
        bw_refuse_result(runner, frame, &runner->sites[in->a], result);
    return in->jump;
}

/* event.c. `to` is an entity, a group's number, or of no kind for all. */
bool bw_raise(bw_runner *runner, bw_word *frame, const bw_site *site, bw_type_kind kind,
              const bw_word *to);
void bw_deliver_queue(bw_runner *runner);

#define BW_MAX_FIELD_WORDS (BW_MAX_HOST_PORTS * BW_MAX_VALUE_WORDS)
bw_result bw_import_fields(bw_world *world, const bw_world_event *event, const bw_value *values,
                           bw_word *fields);
void bw_release_fields(bw_world *world, const bw_world_event *event, const bw_word *fields,
                       uint32_t count);

/* deliver.c */
void bw_deliver(bw_runner *runner, bw_agent_id to, bw_world_event *event, const bw_word *fields);
bool bw_catch(bw_runner *runner, uint32_t event);
bool bw_enable(bw_runner *runner, bw_word tree, bool enabled);
