/* Gives one agent one event: first to its event trees, then to the running nodes that listen. */
#include "core/run/runner.h"

/* Code reads an event's fields from its program's registers. */
static bw_word *
fill_registers(bw_runner *runner, uint32_t index, const bw_word *fields)
{
    const bw_world_event *event = runner->link->events[index];
    bw_word *registers =
        runner->spaces[BW_SPACE_REGISTER] + runner->link->program->events[index].offset;

    for (uint32_t i = 0, at = 0; i < event->field_count; at += event->types[i++]->words)
        bw_value_assign(runner->world, event->types[i], registers + at, fields + at);
    return registers;
}

bool
bw_catch(bw_runner *runner, uint32_t event)
{
    if (runner->link->events[event] != runner->event)
        return false;
    fill_registers(runner, event, runner->fields);
    return true;
}

bool
bw_enable(bw_runner *runner, bw_word tree, bool enabled)
{
    const bw_agent *agent = &runner->world->agents[bw_runner_agent(runner).slot];
    const bw_breed *breed = runner->world->breeds[agent->breed];

    for (uint32_t i = 0; i < breed->handler_count; i++) {
        if (breed->link->trees[breed->handlers[i].tree]->symbol.index == tree) {
            bw_word *disabled = bw_breed_block(breed, agent->block) + breed->handlers[i].frame - 1;

            runner->unsettled |= *disabled == enabled;
            *disabled = !enabled;
            return true;
        }
    }
    return false;
}

static void
run_handlers(bw_runner *runner, const bw_breed *breed, bw_world_event *event, const bw_word *fields)
{
    const uint32_t first =
        event->symbol.index < breed->event_count ? breed->first_handler[event->symbol.index] : 0;

    for (uint32_t next = first; next != 0; next = breed->handlers[next - 1].next) {
        const bw_handler *handler = &breed->handlers[next - 1];
        const bw_instruction *start = runner->code->trees[handler->tree];
        bw_word *frame = runner->spaces[BW_SPACE_AGENT] + handler->frame;

        if (frame[-1])
            continue;

        bw_word *registers =
            fill_registers(runner, breed->link->program->trees[handler->tree].event, fields);
        if (next == first && !handler->next && event->simple && !event->caught &&
            !runner->world->tracer)
            event->route = (bw_route){ breed->index, handler->frame, handler->tree,
                                       breed->link,  start,          registers };
        bw_runner_refuel(runner);
        bw_interpret(runner, start, frame, BW_IDLE);
        if (runner->stopped)
            bw_halt_stopped(runner, frame, handler->tree);
    }
}

static inline void
conclude(bw_runner *runner, uint32_t slot)
{
    bw_world *world = runner->world;

    if (runner->unsettled) {
        bw_reap_started(runner, false);
        bw_agent_stir(world, slot);
    }
    if (world->request_count > 0)
        bw_world_serve_requests(world);
}

void
bw_deliver(bw_runner *runner, bw_agent_id to, bw_world_event *event, const bw_word *fields)
{
    bw_world *world = runner->world;
    const bw_agent *agent = bw_world_entity(world, to);

    if (!agent || !agent->block)
        return;

    const bw_breed *breed = world->breeds[agent->breed];
    bw_runner_begin(runner, to.slot, agent, breed->link);
    if (world->tracer)
        bw_report_event(runner, BW_NONE, event, fields);
    run_handlers(runner, breed, event, fields);
    if (event->caught) {
        runner->event = event;
        runner->fields = fields;
        bw_runner_refuel(runner);
        bw_tell_listeners(runner, runner->spaces[BW_SPACE_AGENT] + breed->frame,
                          breed->link->program->trees[breed->tree].root);
        bw_tell_started(runner);
        runner->event = NULL;
    }
    conclude(runner, to.slot);
    if (world->tracer)
        bw_report_end(world, to);
}

static BW_NOINLINE bw_result
deliver_now(bw_world *world, bw_agent_id agent, bw_world_event *event, const bw_value *values)
{
    bw_word fields[BW_MAX_FIELD_WORDS];

    if (world->busy)
        return bw_world_refuse_busy(world);
    if (BW_UNLIKELY(world->tapping))
        return BW_TAP(world, BW_INPUT_DELIVER, .id = event ? event->symbol.index : 0,
                      .agent = agent, .values = values);

    const bw_result result = bw_world_entity(world, agent)
                                 ? bw_import_fields(world, event, values, fields)
                                 : BW_ERROR_STALE;
    if (result != BW_OK)
        return result;
    world->busy = true;
    bw_deliver(world->runner, agent, event, fields);
    bw_release_fields(world, event, fields, event->field_count);
    bw_world_rest(world);
    return BW_OK;
}

bw_result
bw_agent_deliver(bw_world *world, bw_agent_id agent, bw_event_id event, const bw_value *fields)
{
    bw_world_event *known = bw_symbols_at(&world->tables[BW_EVENTS], event.index);
    const bw_agent *found = bw_world_entity(world, agent);

    if (BW_UNLIKELY(!known || !found || found->breed != known->route.breed || world->busy ||
                    world->tapping || (!fields && known->field_count > 0) ||
                    bw_agent_block(world, found)[known->route.frame - 1]))
        return deliver_now(world, agent, known, fields);

    /* The way is known, so the event tree's first tests need not wait for the agent's memory. */
    const bw_route *route = &known->route;
    bw_runner *runner = world->runner;
    bw_word *frame = bw_agent_block(world, found) + route->frame;
    for (uint32_t i = 0, count = known->field_count; i < count; i++)
        route->fields[i] = bw_simple_word(known->types[i]->kind, &fields[i]);
    world->busy = true;
    bw_runner_begin(runner, agent.slot, found, route->link);
    bw_interpret(runner, route->start, frame, BW_IDLE);
    if (BW_UNLIKELY(runner->stopped))
        bw_halt_stopped(runner, frame, route->tree);
    conclude(runner, agent.slot);
    bw_world_rest(world);
    return BW_OK;
}
