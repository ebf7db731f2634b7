/* The ticks of concurrent agents.

   Each worker has a lane, which holds a view: a copy of the world's struct, over the same agents,
   with its own runner, registers, queue and lease of the pool. The usual code runs in it unchanged.
   The unit of work is a batch, the agents of one word of the world's bit sets. All that a batch
   does is the same in any lane, and a world without a job system has one lane. */
#pragma once

#include "core/run/runner.h"
#include "core/values/lease.h"

#define BW_CACHE_LINE 128

typedef struct bw_crew bw_crew;

typedef struct bw_lane {
    char before[BW_CACHE_LINE];
    bw_world view;
    bw_runner runner;
    bw_host_call call; /* The quick one, which names the agent that ticks. */
    bw_lease lease;
    bw_crew *crew;
    bool open;            /* Its view is of this update. */
    uint32_t most_tokens; /* That one of its batches has taken. */
    /* What must wait for the end: see journal.c. */
    bw_word *journal;
    uint32_t journal_count, journal_capacity;
    uint32_t muted; /* The slot plus 1 of the agent whose notices last found no room. */
    bool lost;      /* The allocator failed, and so a notice was not kept. */
    char after[BW_CACHE_LINE];
} bw_lane;

static inline uint32_t
bw_lane_acting(const bw_lane *lane)
{
    return lane->call.call.agent.slot;
}

typedef struct {
    uint64_t agents;
    uint32_t word;
    /* Once it has run: */
    uint32_t lane;
    uint32_t first_event, event_end, first_entry, entry_end;
} bw_batch;

struct bw_crew {
    bw_world *world;
    bw_jobs jobs;
    bw_lane *lanes[BW_MAX_WORKERS];
    uint32_t lane_count; /* In use in this update. */
    bw_batch *batches;
    uint32_t batch_count, batch_capacity;
    /* A bit clear for each concurrent agent that runs a tree which other threads must not. */
    uint64_t *trusted;
    uint32_t trusted_capacity;
    size_t share; /* Of the pool's room, for each concurrent agent. */

    char apart[BW_CACHE_LINE];
    /* What lanes change, under the commons' lock. The world gets it at the end. */
    bw_commons commons;
    bw_pool pool;
    bw_spare_stream *streams;
    uint32_t stream_capacity;
};

/* crew.c. BW_ERROR_MEMORY if the allocator has failed, and so some of the work is not done. */
bw_result bw_tick_concurrent(bw_world *world);
void bw_crew_destroy(bw_world *world);

/* jobs.c */
/* NULL if memory runs out. */
bw_crew *bw_crew_get(bw_world *world);
/* `error` may be NULL. */
bw_result bw_crew_check_jobs(const bw_world *world, bw_error *error);

/* lane.c */
/* Makes all that the lanes would otherwise have to. */
bool bw_lanes_reserve(bw_crew *crew);
void bw_lane_destroy(bw_lane *lane, const bw_allocator *allocator);
/* A bw_task, with the crew as its context. */
void bw_lane_work(uint32_t first, uint32_t end, uint32_t worker, void *context);

/* gate.c: what a host node may do to a sealed world. */
bw_result bw_gate_feed(bw_world *world, const bw_input *input);
/* Whether the lane has dealt with the input in its own way. */
bool bw_gate_divert(bw_lane *lane, const bw_input *input, bw_result *result);

/* journal.c */
/* `kind` is 0 for a line of the log. */
void bw_journal_notice(bw_lane *lane, bw_fault_kind kind, bw_agent_id agent,
                       const bw_node_info *node, const char *text);
bw_result bw_journal_input(bw_lane *lane, const bw_input *input);
/* Hands the world what the lanes have kept. False if the allocator has failed for some of it. */
bool bw_journal_merge(bw_crew *crew);

/* update.c */
void bw_tick_batch(bw_lane *lane, uint32_t word, uint64_t agents);
/* In the world itself: those that are awake, unless their bit in `*excused` is set. */
void bw_tick_agents(bw_runner *runner, uint64_t *const *excused, uint32_t words);
