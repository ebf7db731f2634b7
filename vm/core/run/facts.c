/* Tells a tracer what nodes decide by. Nothing here evaluates anything or spends any budget. */
#include "core/run/trace.h"

static void
tell(const bw_trace_source *source, bw_trace_kind kind, const char *text, bw_status status)
{
    const bw_runner *runner = source->runner;

    runner->world->tracer(runner->world->tracer_user,
                          &(bw_trace){ .kind = kind,
                                       .agent = bw_runner_agent(runner),
                                       .node = &runner->link->program->nodes[source->node].info,
                                       .status = status,
                                       .variable = text,
                                       .source = source });
}

static bool
is_named(const bw_field *field)
{
    return field && field->use != BW_FIELD_HIDDEN && field->use != BW_FIELD_CONSTANT &&
           field->use != BW_FIELD_TEMPORARY;
}

/* A register has no name, unless it holds a field of the event that the tree handles. */
static const char *
name_in(const bw_program *program, const bw_tree *tree, bw_place place)
{
    if (place.space != BW_SPACE_REGISTER)
        return is_named(place.field) ? place.field->name : NULL;
    if (tree->event == BW_NONE)
        return NULL;

    const bw_event *event = &program->events[tree->event];
    const uint32_t field =
        (uint32_t)(place.field - program->registers.items) - event->first_register;
    return field < event->fields.count ? event->fields.items[field].name : NULL;
}

/* A port that stands for its caller's variable reads that variable first. */
static void
tell_read(bw_trace_source source, const char *text, const bw_word *frame, bw_place place)
{
    const bw_program *program = source.runner->link->program;
    const bw_tree *tree = place.space == BW_SPACE_PORT ? &program->trees[place.field->owner] : NULL;

    if (tree && tree->called && frame[0] != 0) {
        const bw_node *call = &program->nodes[frame[0] - 1];
        const bw_argument *argument =
            &program->sites[call->site].arguments[place.at - tree->first_port];
        const char *name = name_in(program, &program->trees[call->tree], argument->place);

        if (argument->entry == BW_NONE && name)
            tell_read(source, name, frame - call->frame, argument->place);
    } else if (place.space != BW_SPACE_REGISTER && is_named(place.field)) {
        source.field = place.field;
        source.home = frame;
    }
    tell(&source, BW_TRACE_READ, text, BW_IDLE);
}

void
bw_report_fact(bw_runner *runner, const bw_instruction *in, const bw_word *frame,
               const bw_word *value)
{
    const bw_opcode opcode = (bw_opcode)in->c;
    const char *text = opcode == BW_OP_SAY_CALL ? NULL : runner->link->program->strings + in->d;
    bw_trace_source source = { .runner = runner, .frame = frame, .node = in->node };

    if (opcode == BW_OP_SAY_READ || opcode == BW_OP_SAY_VALUE) {
        source.type = runner->link->types[in->field->type];
        source.value = value;
    }
    source.ends_test = opcode == BW_OP_SAY_VERDICT;
    if (opcode == BW_OP_SAY_READ)
        tell_read(source, text, frame, (bw_place){ (bw_place_space)in->small, in->a, in->field });
    else if (opcode == BW_OP_SAY_VALUE)
        tell(&source, BW_TRACE_VALUE, text, BW_IDLE);
    else if (opcode == BW_OP_SAY_CALL)
        tell(&source, BW_TRACE_CALL, NULL, BW_IDLE);
    else
        tell(&source, opcode == BW_OP_SAY_ANSWER ? BW_TRACE_READ : BW_TRACE_CLAUSE, text,
             (bw_status)in->a);
}

void
bw_trace_fault(const bw_runner *runner, const bw_fault *fault)
{
    const bw_trace_source source = { .runner = runner, .node = BW_NONE, .fault = fault->kind };

    runner->world->tracer(runner->world->tracer_user, &(bw_trace){ .kind = BW_TRACE_FAULT,
                                                                   .agent = fault->agent,
                                                                   .node = fault->node,
                                                                   .value = fault->message,
                                                                   .source = &source });
}

void
bw_report_cut(const bw_world *world, uint32_t slot, bw_cut cut)
{
    if (!world->tracer || !world->agents[slot].block)
        return;

    const bw_trace_source source = { .runner = world->runner, .node = BW_NONE, .cut = cut };
    world->tracer(world->tracer_user,
                  &(bw_trace){ .kind = BW_TRACE_CUT,
                               .agent = { slot, world->agents[slot].generation },
                               .source = &source });
}
