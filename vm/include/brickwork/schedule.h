/* When agents tick, and on which thread. A world that uses none of this pays nothing for it. */
#ifndef BRICKWORK_SCHEDULE_H
#define BRICKWORK_SCHEDULE_H

#include <brickwork/brickwork.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Turns ----

   An agent ticks when it has a turn, which by default is in every update. Events reach its event
   trees at once all the same. All else that happens to it is kept for its next turn. */

/* Gives the agent a turn every so many seconds, at most 3600, from the next update on; with 0, in
   every update. Agents with the same interval are spread over it. It stays through swaps. */
BW_API bw_result bw_agent_set_interval(bw_world *world, bw_agent_id agent, double seconds);
/* 0 for a stale id. */
BW_API double bw_agent_get_interval(const bw_world *world, bw_agent_id agent);
/* The seconds between the agent's latest turn and the one before: what dt() gives its trees, and
   what an action should move it by. */
BW_API double bw_agent_dt(const bw_world *world, bw_agent_id agent);

/* Gives at most so many agents a turn in each update, from the next one on; 0 for no limit. Those
   that are passed over go first next time. An agent that sleeps through its turn counts too. */
BW_API bw_result bw_world_set_budget(bw_world *world, uint32_t turns);

/* ---- Threads ----

   Agents on concurrent trees tick after the others, and on any thread. The results are the same
   with any job system or none, since these rules hold for their host nodes either way:

   - `call->world` is the thread's own view of the world. Use it, and do not keep it. A pointer of
     your own to the world refuses changes, agents' own variables, statuses and bw_list_item().
   - At once: all bw_call functions; reading whatever no concurrent agent can change; and the
     calling agent's own variables, random stream and tokens.
   - When all have ticked, in the order of the callers' slots: sends, destroys, swaps, stops,
     intervals, other agents' tokens, and the world's `on_log` and `on_fault`.
   - The rest gives BW_ERROR_BUSY, or what a stale id would. bw_world_error() says why. */

#define BW_MAX_WORKERS 64

/* Does the items from `first` up to `end`. `worker` is less than the job system's `workers`, and
   differs between any two calls that overlap. */
typedef void bw_task(uint32_t first, uint32_t end, uint32_t worker, void *context);

typedef struct {
    size_t size;      /* Set by the default: lets the struct grow. */
    uint32_t workers; /* From 1 to BW_MAX_WORKERS. */
    /* Has `task` called for ranges that cover each of `count` items once, in any order. An item
       is up to 64 agents. Returns what `finish` needs, or NULL if all is done already. */
    void *(*enqueue)(bw_task *task, uint32_t count, void *context, void *user);
    /* Returns when all is done. Both are called on the thread of the update. */
    void (*finish)(void *job, void *user);
    void *user;
} bw_jobs;

#define BW_JOBS(...) BW_DEF(bw_jobs, __VA_ARGS__)

/* NULL takes it away. Workers may call the world's allocator, one at a time. Not from a callback.
 */
BW_API bw_result bw_world_set_jobs(bw_world *world, const bw_jobs *jobs);
/* BW_OK if updates hand work to the job system. If not, bw_world_error() says why: there is none,
   the world is traced or recorded, or a node is not bound as `concurrent`. Not from a callback. */
BW_API bw_result bw_world_check_jobs(bw_world *world);

#ifdef __cplusplus
}
#endif

#endif
