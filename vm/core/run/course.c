/* The steps of a chart that need the runner, and what a tick by chart seldom has to do. */
#include "core/run/course.h"

#define IDLE_TICKS 8 /* For each that is left to code. */

static bw_agent *
agent_of(const bw_course *self)
{
    return &self->call->call.world->agents[self->call->call.agent.slot];
}

static bw_runner *
runner_of(bw_course *self)
{
    bw_runner *runner = self->call->runner;

    if (!self->has_runner)
        bw_tick_take_over(runner, self->call->call.agent.slot);
    self->has_runner = true;
    runner->steps = (int64_t)runner->world->def.step_budget - self->spent;
    return runner;
}

void
bw_catch_up(bw_course *self)
{
    bw_runner *runner = self->call->runner;
    bw_agent *agent = agent_of(self);

    if ((self->has_runner && runner->changed) || (agent->flags & BW_AGENT_STIRRED)) {
        /* Nothing that a callback may do moves a cursor, so the poses need not be found again. */
        agent->flags &= (uint8_t)~BW_AGENT_STIRRED;
        bw_chart_retest(self->chart, self->block);
    }
    runner->changed = false;
}

static void
refresh(bw_course *self)
{
    bw_chart_refresh(self->chart, self->block, self->call->call.world->now);
}

static uint32_t
finish_by_code(bw_course *self, const bw_instruction *in, uint32_t frame, bw_status result)
{
    bw_runner *runner = runner_of(self);

    bw_tick_conclude(runner, bw_interpret(runner, in, self->block + frame, result));
    return BW_NONE;
}

static uint32_t
hand_over(bw_course *self, const bw_chart_step *step)
{
    const bw_status result = self->result;

    bw_make_stores(step, self->block);
    if (!step->small)
        return finish_by_code(self, step->code, step->a, BW_IDLE);
    if (result == BW_WAITING || self->call->call.world->open_token.serial)
        agent_of(self)->flags |= BW_AGENT_WAITS;
    return finish_by_code(self, step->code, step->a, bw_as_called(result));
}

static uint32_t
do_code(bw_course *self, const bw_chart_step *step)
{
    bw_runner *runner = runner_of(self);

    runner->unsettled = runner->effect = false;

    const bw_status status = bw_interpret(runner, step->code, self->block + step->a, BW_IDLE);
    if (status < BW_DO_RETURNS) {
        bw_tick_conclude(runner, status);
        return BW_NONE;
    }

    const uint32_t way = status - BW_DO_RETURNS;
    if (runner->stopped)
        return finish_by_code(self, step->code[step->b + way].other, step->a, BW_IDLE);
    if (runner->unsettled || runner->effect)
        self->live = step->c;
    if (step->small)
        refresh(self);
    return way;
}

/* Halt code may have started a tree, which the end of the tick has to see to. */
static void
after_halt_code(bw_course *self)
{
    self->call->call.world->disturbed |= (agent_of(self)->flags & BW_AGENT_CROWDED) != 0;
    refresh(self);
}

static void
halt_region(bw_course *self, uint32_t index)
{
    const bw_chart *chart = self->chart;
    const bw_region *region = &chart->regions[index];
    bw_runner *runner = runner_of(self);

    bw_halt_nodes(runner, self->block + region->frame, region->top,
                  runner->link->program->nodes[region->top].end);
    self->block[bw_region_offset(chart->own, index) + BW_REGION_ENTRY] = region->fresh;
    after_halt_code(self);
}

static uint32_t
end_idly(bw_course *self, const bw_chart_step *step)
{
    bw_make_stores(step, self->block);
    if (++self->block[step->b] % IDLE_TICKS == 0)
        self->block[step->a + BW_REGION_PLAN] = step->ways[1];
    agent_of(self)->status = step->small;
    bw_end_course(self, (bw_status)step->small);
    return BW_NONE;
}

uint32_t
bw_take_long_step(bw_course *self, const bw_chart_step *step)
{
    uint32_t way = 0;

    switch ((bw_take)step->kind) {
    case BW_TAKE_PERFORM:
        return bw_settle_action(
            self, bw_call_host(runner_of(self), self->block + step->a, step->site, step->small));
    case BW_TAKE_DO:
        way = do_code(self, step);
        break;
    case BW_TAKE_HALT:
        bw_call_halt(runner_of(self), self->block + step->a, step->site);
        break;
    case BW_TAKE_CLEAN_UP:
        bw_clean_up(runner_of(self), self->block + step->a, step->b);
        after_halt_code(self);
        break;
    case BW_TAKE_HALT_REGION:
        halt_region(self, step->b);
        break;
    case BW_TAKE_IDLE:
        return end_idly(self, step);
    case BW_TAKE_BY_CODE:
        bw_tick_from_root(self->call);
        return BW_NONE;
    default:
        return hand_over(self, step);
    }
    if (way != BW_NONE)
        bw_catch_up(self);
    return way;
}

uint32_t
bw_settle_action(bw_course *self, bw_status result)
{
    self->result = result;
    if (result < BW_SUCCESS || result > BW_RUNNING || self->call->call.world->open_token.serial ||
        (self->has_runner && self->call->runner->stopped))
        return BW_WAY_UNKNOWN;
    bw_catch_up(self);
    return result - BW_SUCCESS;
}

uint32_t
bw_settle_call(bw_course *self, const bw_chart_step *step, bw_status result)
{
    if (result != BW_SUCCESS && (result != BW_FAILURE || step->small))
        bw_refuse_result(runner_of(self), self->block + step->a, step->site, result);
    bw_catch_up(self);
    return result == BW_SUCCESS ? BW_WAY_SUCCESS : BW_WAY_FAILURE;
}

void
bw_end_course(bw_course *self, bw_status status)
{
    if (agent_of(self)->flags & BW_AGENT_CROWDED)
        bw_tick_conclude(runner_of(self), status);
}
