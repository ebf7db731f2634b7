/* Gives one agent one event: first to its event trees, then to the running nodes that listen. */
#include "core/run/runner.h"
#include "core/world/decision.h"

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

/* Where an event tree's code has to go on. Unless `result` is a success, `in` is a call that has
   just given it. */
typedef struct {
    const bw_instruction *in; /* NULL if the tree has ended. */
    bw_status result;
} remains;

/* Most event trees make a few tests and call the host, which needs no interpreter. Of the runner,
   it uses only the call. */
static BW_INLINE remains
take_shortcut(bw_host_call *call, const bw_route *route, const bw_word *block)
{
    const bw_decision *decision = route->decision;

    if (!decision)
        return (remains){ route->start, BW_SUCCESS };

    uint32_t ruled_out = bw_decision_test(decision->of_registers, route->link->registers);
    if (decision->of_block.first != decision->of_block.end)
        ruled_out |= bw_decision_test(decision->of_block, block);

    const bw_outcome outcome = bw_decision_outcome(decision->rows, ruled_out);
    if (!outcome.site)
        return (remains){ route->start + outcome.onward, BW_SUCCESS };

    call->call.first = true;
    for (size_t next = outcome.site;;) {
        const bw_linked_site *site = &route->link->sites[next - 1];
        const bw_status result = bw_call_constant(call, site);

        if (BW_UNLIKELY(result != BW_SUCCESS))
            return (remains){ site->code, result };
        next = site->sequels[0].site;
        if (!next)
            return (remains){ site->sequels[0].status ? NULL : site->code->next, BW_SUCCESS };
    }
}

static void
run_remains(bw_runner *runner, const bw_route *route, remains left)
{
    bw_word *frame = runner->spaces[BW_SPACE_AGENT] + route->frame;

    if (left.result != BW_SUCCESS)
        left.in = bw_after_failed_call(runner, left.in, frame, left.result);
    bw_interpret(runner, left.in, frame, BW_IDLE);
    if (BW_UNLIKELY(runner->stopped))
        bw_halt_stopped(runner, frame, route->tree);
}

static void
run_handlers(bw_runner *runner, const bw_breed *breed, bw_world_event *event, const bw_word *fields)
{
    const uint32_t first =
        event->symbol.index < breed->event_count ? breed->first_handler[event->symbol.index] : 0;

    for (uint32_t next = first; next != 0; next = breed->handlers[next - 1].next) {
        const bw_handler *handler = &breed->handlers[next - 1];
        bw_word *frame = runner->spaces[BW_SPACE_AGENT] + handler->frame;

        if (frame[-1])
            continue;

        const bw_link *link = breed->link;
        const bw_route route = { .breed = breed->index,
                                 .frame = handler->frame,
                                 .tree = handler->tree,
                                 .link = link,
                                 .start = runner->code->trees[handler->tree],
                                 .decision = link->sleeps ? link->decisions[handler->tree] : NULL,
                                 .fields = fill_registers(
                                     runner, link->program->trees[handler->tree].event, fields) };
        if (next == first && !handler->next && event->simple && !event->caught &&
            !runner->world->tracer)
            event->route = route;

        const remains left = take_shortcut(&runner->prompt, &route, runner->spaces[BW_SPACE_AGENT]);
        bw_runner_refuel(runner);
        if (left.in)
            run_remains(runner, &route, left);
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

static BW_NOINLINE void
finish_delivery(bw_world *world, uint32_t slot, const bw_route *route, remains left)
{
    bw_runner_begin(world->runner, slot, &world->agents[slot], route->link);
    run_remains(world->runner, route, left);
    conclude(world->runner, slot);
}

bw_result
bw_agent_deliver(bw_world *world, bw_agent_id agent, bw_event_id event, const bw_value *fields)
{
    bw_world_event *known = bw_symbols_at(&world->tables[BW_EVENTS], event.index);
    const bw_agent *found = bw_world_entity(world, agent);

    if (BW_UNLIKELY(world->busy || world->tapping || !known || !found ||
                    found->breed != known->route.breed || (!fields && known->field_count > 0)))
        return deliver_now(world, agent, known, fields);

    /* The way is known, so the event tree's first tests need not wait for the agent's memory. */
    const bw_route *route = &known->route;
    const bw_word *block = bw_agent_block(world, found);
    if (BW_UNLIKELY(block[route->frame - 1]))
        return deliver_now(world, agent, known, fields);

    bw_host_call *call = &world->runner->prompt;
    call->call.agent = agent;
    world->busy = true;
    for (uint32_t i = known->field_count; i-- > 0;)
        route->fields[i] = bw_simple_word(known->types[i]->kind, &fields[i]);

    const remains left = take_shortcut(call, route, block);
    if (left.in)
        finish_delivery(world, agent.slot, route, left);
    bw_world_rest(world);
    return BW_OK;
}
