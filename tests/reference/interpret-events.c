/* Raising events, delivering them, and waiting for them. */
#include "coverage.h"
#include "interpreter.h"

/* False after a fault, or for an entity that is none. */
static bool
evaluate_audience(Run *run, Audience *to)
{
    Expr *expr = node_attribute(run->node, "to")->port;
    Value value;

    *to = (Audience){ TO_AGENT, run->agent->id, group_numbers[run->agent->group] };
    if (node_says(run->node, "to", "group"))
        to->kind = TO_GROUP;
    if (node_says(run->node, "to", "world"))
        to->kind = TO_WORLD;
    if (!expr)
        return true;
    if (!evaluate(run, expr, &value))
        return false;
    if (value.type->kind == T_INT) {
        cover(RAISE_TO_GROUP_BY_NUMBER);
        *to = (Audience){ .kind = TO_GROUP, .group_number = value.integer };
        return true;
    }
    if (value.entity.generation == 0) {
        cover(RAISE_TO_NONE);
        decide(run, G_NO_TARGET_);
    } else if (value.entity.slot != run->agent->id.slot) {
        cover(RAISE_TO_ANOTHER_AGENT);
    }
    to->agent = value.entity;
    return value.entity.generation != 0;
}

Status
tick_raise(Run *run)
{
    World *world = run->agent->world;
    const Ports *fields = &run->node->event->fields;
    Message *message = ARENA_NEW(Message, 1);

    message->event = run->node->event;
    message->link = world->link + 1;
    for (int i = 0; i < fields->count; i++) {
        Expr *argument = node_attribute(run->node, fields->at[i].name)->port;

        message->fields[i] = fields->at[i].initial;
        if (argument && !evaluate(run, argument, &message->fields[i]))
            return FAILURE;
    }
    if (!evaluate_audience(run, &message->to) || !can_afford(world))
        return FAILURE;
    if (message->link > world->settings.cascade_limit) {
        fault(run, F_CASCADE);
        return FAILURE;
    }
    g_queue_push_tail(&world->events, message);
    return SUCCESS;
}

Status
tick_enable(Run *run)
{
    bool *disabled = &run->agent->disabled[run->node->index];

    if (*disabled && run->node->kind == N_ENABLE)
        cover(EVENT_TREE_ENABLED_AGAIN);
    *disabled = run->node->kind == N_DISABLE;
    return SUCCESS;
}

/* ---- Waiting ---- */

static int
frame_number(const Run *run)
{
    return run->agent->world->notebook ? run->agent->world->notebook->frame : 0;
}

static bool
test_holds_for(Run *run, const Message *message)
{
    const Ports *fields = &message->event->fields;
    Frame *const frame = run->frame;
    Frame with_fields = {
        .caller = frame->caller, .call = frame->call, .tree = frame->tree, .runner = frame->runner
    };
    bool holds;

    for (int i = 0; i < fields->count; i++)
        with_fields.cells[with_fields.count++] = (Cell){ &fields->at[i], message->fields[i], NULL };
    for (int i = 0; i < frame->count; i++)
        with_fields.cells[with_fields.count++] = frame->cells[i];
    run->frame = &with_fields;
    run->grounds.heard = evaluate_test(run, &holds) ? run->grounds.test : NULL;
    run->grounds.heard_in = frame_number(run);
    run->frame = frame;
    return holds;
}

bool
accepts(Run *run, const Message *message)
{
    const Ports *fields = &message->event->fields;

    if (run->node->event != message->event ||
        (node_attribute(run->node, "test")->bare && !test_holds_for(run, message)))
        return false;
    for (int i = 0; i < fields->count; i++) {
        Expr *target = node_attribute(run->node, fields->at[i].name)->port;

        if (!target)
            continue;
        cover(EVENT_FIELD_STORED);
        assign(run, target, message->fields[i]);
    }
    return true;
}

Status
tick_wait_for(Run *run)
{
    if (run->fresh)
        run->outcome = IDLE;
    if (run->fresh || run->grounds.heard_in != frame_number(run))
        run->grounds.heard = NULL;
    run->grounds.test = run->grounds.heard;
    decide_by_test(run, G_EVENT_);
    return run->outcome == SUCCESS ? SUCCESS : RUNNING;
}

static void
hear(Run *run, const Message *message, Happening happening)
{
    if (!run->active)
        return;
    for (int i = 0; i < run->child_count; i++)
        hear(run->children[i], message, happening);
    if (run->node->kind == N_STATE_MACHINE)
        state_machine_hears(run, message);
    if (run->node->kind == N_WAIT_FOR && run->outcome == IDLE && accepts(run, message)) {
        cover(happening);
        run->outcome = SUCCESS;
    }
}

/* ---- Delivery ---- */

static void
deliver_to(Agent *agent, const Message *message)
{
    const Program *program = agent->world->program;

    agent->world->ticking = true;
    note_event(agent, message->event);
    for (int i = 0; i < program->tree_count; i++) {
        if (program->trees[i].event != message->event)
            continue;
        cover(agent->disabled[i] ? EVENT_TREE_PASSED_OVER : EVENT_TREE_TICKED);
        if (agent->disabled[i])
            continue;
        for (int field = 0; field < message->event->fields.count; field++)
            agent->handlers[i]->frame->cells[field].value = message->fields[field];
        tick_within_budget(agent->handlers[i]);
    }
    hear(agent->root, message, EVENT_AWAITED);
    for (const Instance *instance = agent->instances; instance; instance = instance->next) {
        if (!instance->stopped)
            hear(instance->root, message, EVENT_HEARD_BY_INSTANCE);
    }
    halt_stopped_instances(agent);
    end_turn(agent->world);
}

static bool
is_among(const Agent *agent, Audience to)
{
    if (to.kind == TO_AGENT)
        return agent->id.slot == to.agent.slot && agent->id.generation == to.agent.generation;
    return to.kind == TO_WORLD || group_numbers[agent->group] == to.group_number;
}

void
deliver(World *world, const Message *message)
{
    world->link = message->link;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        Agent *agent = world->slots[slot];

        if (agent->alive && agent->root && is_among(agent, message->to))
            deliver_to(agent, message);
    }
    world->link = 0;
}

void
deliver_queue(World *world)
{
    for (const Message *message; (message = g_queue_pop_head(&world->events));)
        deliver(world, message);
}
