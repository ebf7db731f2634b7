/* Ticks by the steps of a chart. */
#include "core/program/compare.h"
#include "core/run/course.h"

static BW_INLINE bw_status
call_host(bw_host_call *call, const bw_chart_step *step, bool first)
{
    call->call.first = first;
    return bw_call_constant(call, step->site);
}

static inline bw_word
read_spot(const bw_course *self, bw_spot spot)
{
    return (BW_SPOT_IS_REGISTER(spot) ? self->call->runner->spaces[BW_SPACE_REGISTER]
                                      : self->block)[BW_SPOT_OFFSET(spot)];
}

static inline void
set_deadline(const bw_course *self, const bw_chart_step *step, int64_t now)
{
    const int64_t deadline = now + (int64_t)step->duration;
    const int64_t alarm = bw_chart_alarm(self->chart, self->block);

    bw_wide_words(self->block + step->a, (uint64_t)deadline);
    bw_wide_words(self->block + self->chart->own + BW_CHART_ALARM,
                  (uint64_t)(deadline < alarm ? deadline : alarm));
    self->block[step->b] &= ~step->c;
}

/* The step that ticks the errand's region, or 0. The root's plan is still as it was listed. */
static inline uint32_t
strand_of(const bw_course *self, bw_errand errand)
{
    const bw_chart *chart = self->chart;
    const bw_word round = self->block[bw_region_offset(chart->own, 0) + BW_REGION_PLAN];

    return errand.region
               ? ((const bw_store *)(bw_step_at(chart->steps, round) + 1))[errand.region - 1].value
               : 0;
}

/* As in the interpreter, each step has a jump of its own, and a choice of two is a real branch. */
#if defined(__GNUC__)
#define AT(kind) BW_TAKE_##kind : step_##kind
#define GO_TO(distance) goto *labels[(step = bw_step_at(steps, distance))->kind]
#else
#define AT(kind) BW_TAKE_##kind
#define GO_TO(distance)                                                                            \
    do {                                                                                           \
        step = bw_step_at(steps, distance);                                                        \
        goto dispatch;                                                                             \
    } while (0)
#endif
#define GO(way) GO_TO(step->ways[way])

/* The rest of this agent's tick takes every step, and not its errands. */
#define LEAVE_LIST() (strand = strand ? strand : strand_of(&self, *at))

#define GO_TO_ERRAND(next)                                                                         \
    do {                                                                                           \
        at = (next);                                                                               \
        call->call.agent = party->agents[at->place];                                               \
        self.block = party->blocks[at->place];                                                     \
        GO_TO(at->step);                                                                           \
    } while (0)

/* After a region has left by its first exit. */
#define GO_ONWARD()                                                                                \
    do {                                                                                           \
        if (BW_LIKELY(!strand))                                                                    \
            GO_TO_ERRAND(at + 1);                                                                  \
        GO_TO(bw_step_at(steps, strand)->ways[0]);                                                 \
    } while (0)

/* NOLINTBEGIN(readability-function-cognitive-complexity): one flat dispatch. */
static bool
run(bw_host_call *call, const bw_chart *chart, const bw_party *party)
{
#if defined(__GNUC__)
    static const void *const labels[] = {
#define BW_TAKE(kind) &&step_##kind,
#include "core/chart/steps.def"
#undef BW_TAKE
    };
#endif
    const bw_world *const world = call->call.world;
    const bw_step_unit *const steps = chart->steps;
    bw_course self = { .call = call, .chart = chart };
    const bw_chart_step *step;
    const bw_errand *at;
    uint32_t strand = 0; /* The latest, unless the tick follows the list. */
    uint32_t way;
    bw_status result;

    GO_TO_ERRAND(party->errands);
#if !defined(__GNUC__)
dispatch:
#endif
    switch ((bw_take)step->kind) {
    case AT(FINISH):
        return true;
    case AT(CHOOSE):
        GO_TO(bw_step_choose(step, self.block));
    case AT(STRAND):
    case AT(ROUND):
        strand = (uint32_t)((const bw_step_unit *)step - steps);
        GO_TO(self.block[step->a + BW_REGION_PLAN]);

    case AT(GO_ON):
        result = call_host(call, step, false);
        if (BW_LIKELY(result == BW_RUNNING && !world->disturbed))
            GO_ONWARD();
        if (BW_LIKELY(result == BW_SUCCESS && !world->disturbed))
            GO(BW_WAY_SUCCESS);
        goto acted;
    case AT(START):
        bw_make_stores(step, self.block);
        result = call_host(call, step, step->small);
        if (BW_UNLIKELY(result != BW_RUNNING || world->disturbed))
            goto acted;
        bw_region_plan(self.chart, self.block, self.block + step->a, step->b);
        GO_ONWARD();
    case AT(ACT):
        bw_make_stores(step, self.block);
        result = call_host(call, step, step->small);
        if (BW_LIKELY(result == BW_RUNNING && !world->disturbed))
            GO(BW_WAY_RUNNING);
    acted:
        if (BW_LIKELY((uint32_t)result - BW_SUCCESS <= BW_WAY_FAILURE && !world->disturbed))
            GO(result - BW_SUCCESS);
        LEAVE_LIST();
        GO(bw_settle_action(&self, result));

    case AT(ASK):
        result = call_host(call, step, true);
        if (BW_LIKELY(!world->disturbed)) {
            if (result == BW_SUCCESS)
                GO(BW_WAY_SUCCESS);
            if (BW_LIKELY(result == BW_FAILURE && !step->small))
                GO(BW_WAY_FAILURE);
        }
        LEAVE_LIST();
        GO(bw_settle_call(&self, step, result));
    case AT(MEASURE): {
        bw_word *answer = &call->runner->spaces[BW_SPACE_REGISTER][step->site->result - 1];

        *answer = 0;
        call->runner->explained = false;
        result = call_host(call, step, true);
        if (BW_UNLIKELY(result != BW_SUCCESS || world->disturbed)) {
            LEAVE_LIST();
            if (bw_settle_call(&self, step, result) == BW_WAY_FAILURE)
                GO(BW_WAY_FAILURE);
        }
        if (*answer - step->b <= step->c)
            GO(BW_WAY_SUCCESS);
        GO(BW_WAY_OUTSIDE);
    }
    case AT(TEST):
        if (read_spot(&self, step->a) - step->b <= step->c)
            GO(0);
        GO(1);
    case AT(COMPARE):
        if (bw_compare_words((bw_operation)step->small, read_spot(&self, step->a),
                             read_spot(&self, step->b)))
            GO(0);
        GO(1);

    case AT(SET):
        bw_make_stores(step, self.block);
        GO(0);
    case AT(TIME):
        set_deadline(&self, step, world->now);
        GO(0);
    case AT(SETTLE):
        if (self.live != step->a)
            self.block[step->a + BW_REGION_PLAN] = step->ways[0];
        GO(0);
    case AT(AGAIN):
        LEAVE_LIST();
        if (self.spent == world->def.step_budget)
            GO(1);
        self.spent++;
        GO(0);
    case AT(BARE_HALT):
        bw_call_bare_halt(call, step->site);
        if (BW_UNLIKELY(world->disturbed)) {
            LEAVE_LIST();
            bw_catch_up(&self);
        }
        GO(0);
    case AT(PERFORM):
    case AT(DO):
    case AT(HALT):
    case AT(CLEAN_UP):
    case AT(HALT_REGION):
    case AT(HAND_OVER):
    case AT(IDLE):
    case AT(BY_CODE):
        LEAVE_LIST();
        if ((way = bw_take_long_step(&self, step)) != BW_NONE)
            GO(way);
        break;

    case AT(LEAVE):
        bw_make_stores(step, self.block);
        bw_region_plan(self.chart, self.block, self.block + step->a, step->ways[0]);
        if (BW_LIKELY(step->small == 0))
            GO_ONWARD();
        GO_TO(bw_step_at(steps, LEAVE_LIST())->ways[step->small]);
    case AT(REST):
        GO_ONWARD();
    case AT(END):
        bw_make_stores(step, self.block);
        bw_region_plan(self.chart, self.block, self.block + step->a, step->ways[0]);
        goto ended;
    case AT(STAY):
    ended:
        world->agents[call->call.agent.slot].status = step->small;
        if (BW_UNLIKELY(world->disturbed))
            bw_end_course(&self, (bw_status)step->small);
        break;
    }

    if (BW_UNLIKELY(world->disturbed))
        return false;
    while (strand && at[1].place == at->place)
        at++;
    strand = self.spent = self.live = 0;
    self.has_runner = false;
    GO_TO_ERRAND(at + 1);
}
/* NOLINTEND(readability-function-cognitive-complexity) */

bool
bw_run_errands(bw_host_call *call, const bw_breed *breed, const bw_party *party)
{
    /* For a function's result. */
    call->runner->link = breed->link;
    call->runner->spaces[BW_SPACE_REGISTER] = breed->link->banks[call->runner->bank];

    const bool calm = run(call, breed->chart, party);
    call->call.first = false;
    return calm;
}
