/* Ticks by chart. Most need no runner, so the first step that does makes it ready. */
#pragma once

#include "core/chart/chart.h"
#include "core/run/tick.h"

/* One agent's tick. */
typedef struct {
    bw_host_call *call;
    const bw_chart *chart;
    bw_word *block;
    bw_status result; /* Of an action that is handed over. */
    /* These are 0 as it begins: */
    uint32_t spent; /* Of the step budget. */
    uint32_t live;  /* The latest region whose code may not be skipped. */
    bool has_runner;
} bw_course;

/* A region that has something to do, or an agent's whole tick. */
typedef struct {
    uint16_t step;
    uint8_t place;  /* The agent's. */
    uint8_t region; /* Its place in the agent's ROUND plus 1, or 0. */
} bw_errand;

/* Agents of one breed in one word of the world's bit sets, each at a place. A tick follows its
   errands only while nothing unusual happens, and so need not look at the regions that rest, nor at
   the steps between the others. The last errand is the chart's FINISH. */
typedef struct {
    bw_agent_id agents[64 + 1];
    bw_word *blocks[64 + 1];
    size_t count;
    bw_errand errands[64 * BW_MOST_REGIONS + 1];
} bw_party;

static BW_INLINE void
bw_make_stores(const bw_chart_step *step, bw_word *block)
{
    const bw_store *store = (const bw_store *)(step + 1);

    _Static_assert(BW_STORES_AT_ONCE == 4, "as many as below");
    for (const bw_store *end = store + step->count; store != end; store += BW_STORES_AT_ONCE) {
        block[store[0].offset] = store[0].value;
        block[store[1].offset] = store[1].value;
        block[store[2].offset] = store[2].value;
        block[store[3].offset] = store[3].value;
    }
}

static inline int64_t
bw_chart_alarm(const bw_chart *chart, const bw_word *block)
{
    return (int64_t)bw_words_wide(block + chart->own + BW_CHART_ALARM);
}

/* charted.c. False if the world is disturbed: it has then stopped after the agent that the call
   names. */
bool bw_run_errands(bw_host_call *call, const bw_breed *breed, const bw_party *party);

/* course.c. These give the step's way, or BW_NONE if they have ended the tick. */
uint32_t bw_take_long_step(bw_course *self, const bw_chart_step *step);
uint32_t bw_settle_action(bw_course *self, bw_status result);
uint32_t bw_settle_call(bw_course *self, const bw_chart_step *step, bw_status result);
/* After the host has disturbed the world, or code has run. Either may have written variables. */
void bw_catch_up(bw_course *self);
/* Ends a tick in which the world was disturbed. */
void bw_end_course(bw_course *self, bw_status status);
