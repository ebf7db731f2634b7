/* State machines. The states around the running body are active, so that a halt finds it. */
#include "coverage.h"
#include "interpreter.h"

typedef bool (*Trigger)(Run *machine, Run *transition, const Message *message);

static Run *
first_child(const Run *parent, bool is_state)
{
    for (int i = 0; i < parent->child_count; i++) {
        const NodeKind kind = parent->children[i]->node->kind;

        if (kind != N_TRANSITION && (kind == N_STATE) == is_state)
            return parent->children[i];
    }
    return NULL;
}

static Run *
find_state(const Run *parent, const char *name)
{
    for (int i = 0; name && i < parent->child_count; i++) {
        Run *state = parent->children[i];

        if (state->node->kind != N_STATE)
            continue;

        Run *found = node_says(state->node, "name", name) ? state : find_state(state, name);
        if (found)
            return found;
    }
    return NULL;
}

static Run *
target_of(const Run *machine, const Run *transition)
{
    return find_state(machine, node_attribute(transition->node, "to")->word);
}

static bool
is_in(const Run *machine, const Run *state)
{
    const Run *around = machine->current;

    while (around != machine && around != state)
        around = around->parent;
    return around == state;
}

static void
enter(Run *machine, Run *state)
{
    while (first_child(state, true))
        state = first_child(state, true);
    machine->current = state;
    machine->moved = true;
    machine->body_result = IDLE;
}

/* ---- Transitions ---- */

static bool
test_holds(Run *transition)
{
    bool holds = true;

    if (node_attribute(transition->node, "test")->bare)
        evaluate_test(transition, &holds);
    return holds;
}

static bool
fires_on_event(Run *machine G_GNUC_UNUSED, Run *transition, const Message *message)
{
    return accepts(transition, message);
}

static bool
fires_on_test(Run *machine, Run *transition, const Message *message G_GNUC_UNUSED)
{
    const char *after = node_attribute(transition->node, "after")->word;

    return !transition->node->event && (!after || g_str_equal(after, "none")) &&
           !is_in(machine, target_of(machine, transition)) && test_holds(transition);
}

static bool
fires_after_body(Run *machine, Run *transition, const Message *message G_GNUC_UNUSED)
{
    const char *result = machine->body_result == FAILURE ? "failure" : "success";

    return (node_says(transition->node, "after", result) ||
            node_says(transition->node, "after", "finish")) &&
           test_holds(transition);
}

static bool
fire_among_children(Run *machine, const Run *parent, Trigger fires, const Message *message)
{
    for (int i = 0; i < parent->child_count; i++) {
        Run *transition = parent->children[i];

        if (transition->node->kind != N_TRANSITION || !fires(machine, transition, message))
            continue;
        transition->node->ticked = true;
        machine->grounds.fired = transition;
        note_firing(transition);
        if (parent != machine->current)
            cover(OUTER_TRANSITION);
        if (target_of(machine, transition))
            enter(machine, target_of(machine, transition));
        else
            machine->outcome = node_says(transition->node, "end", "success") ? SUCCESS : FAILURE;
        return true;
    }
    return false;
}

static bool
fire_inner_first(Run *machine, const Run *state, Trigger fires, const Message *message)
{
    return fire_among_children(machine, state, fires, message) ||
           (state != machine && fire_inner_first(machine, state->parent, fires, message));
}

static bool
fire_outer_first(Run *machine, const Run *state, Trigger fires)
{
    return (state != machine && fire_outer_first(machine, state->parent, fires)) ||
           fire_among_children(machine, state, fires, NULL);
}

void
state_machine_hears(Run *machine, const Message *message)
{
    if (machine->outcome == IDLE &&
        fire_inner_first(machine, machine->current, fires_on_event, message))
        cover(EVENT_TRANSITION);
}

/* ---- Ticks ---- */

static Status
tick_toward_body(Run *machine, Run *parent)
{
    Run *state = machine->current;

    while (state->parent != parent)
        state = state->parent;
    refuse(parent, G_STATE_, state);
    return tick(state);
}

Status
tick_state(Run *run)
{
    Run *machine = run->parent;
    Run *body = first_child(run, false);

    while (machine->node->kind != N_STATE_MACHINE)
        machine = machine->parent;
    if (run != machine->current)
        return tick_toward_body(machine, run);
    refuse(run, G_FINISHED_, body);
    if (!body || machine->body_result != IDLE) {
        conclude(run, G_IDLE_, NULL);
    } else {
        const Status status = tick(body);

        machine->body_result = status == RUNNING ? IDLE : status;
    }
    return RUNNING;
}

Status
tick_state_machine(Run *run)
{
    if (run->fresh) {
        run->outcome = IDLE;
        run->grounds.fired = NULL;
        enter(run, run);
    }
    if (run->outcome == IDLE) {
        if (fire_outer_first(run, run->current, fires_on_test))
            cover(TEST_TRANSITION);
        else if (run->body_result != IDLE &&
                 fire_inner_first(run, run->current, fires_after_body, NULL))
            cover(AFTER_TRANSITION);
    }
    if (run->grounds.fired)
        choose(run, G_TRANSITION_, run->grounds.fired);
    if (run->outcome != IDLE) {
        conclude(run, G_TRANSITION_, run->grounds.fired);
        cover(MACHINE_ENDED);
        return run->outcome;
    }
    if (run->moved)
        halt_children(run, -1);
    run->moved = false;
    return tick_toward_body(run, run);
}
