/* Tells the host of faults, and a tracer of all that happens. */
#include "core/run/trace.h"

static const bw_node_info *
node_info(const bw_runner *runner, uint32_t node)
{
    return &runner->link->program->nodes[node].info;
}

static const char *
usual_message(bw_fault_kind kind)
{
    if (kind == BW_FAULT_DIVISION)
        return "Division by zero";
    if (kind == BW_FAULT_RANGE)
        return "A value is out of range";
    return "There is no room for more strings, lists, events or started trees";
}

void
bw_report_fault(bw_runner *runner, uint32_t node, bw_fault_kind kind, const char *message)
{
    const bw_fault fault = { kind, message ? message : usual_message(kind), bw_runner_agent(runner),
                             node_info(runner, node) };

    /* The host must hear of it again next tick, as it would without sleep. */
    runner->effect = true;
    runner->unsettled = true;
    if (runner->world->tracer)
        bw_trace_fault(runner, &fault);
    bw_world_tell_fault(runner->world, &fault);
}

void
bw_report_spent(bw_runner *runner, uint32_t node)
{
    if (runner->stopped)
        return;
    bw_report_fault(runner, node, BW_FAULT_BUDGET,
                    "The tick has spent its budget of steps, and is stopped");
    runner->stopped = true;
    runner->stop =
        (bw_stop){ runner->link, runner->spaces[BW_SPACE_FRAME], node, runner->instance };
}

void
bw_report_node(bw_runner *runner, const bw_word *frame, bw_trace_kind kind, uint32_t node,
               bw_status status)
{
    const bw_world *world = runner->world;

    if (world->tracer)
        world->tracer(world->tracer_user,
                      &(bw_trace){ .kind = kind,
                                   .agent = bw_runner_agent(runner),
                                   .node = node_info(runner, node),
                                   .status = status,
                                   .source = &(bw_trace_source){
                                       .runner = runner, .frame = frame, .node = node } });
}

void
bw_report_end(const bw_world *world, bw_agent_id agent)
{
    world->tracer(world->tracer_user, &(bw_trace){ .kind = BW_TRACE_END, .agent = agent });
}

/* With BW_NONE for the node, the agent gets the event. */
void
bw_report_event(bw_runner *runner, uint32_t node, const bw_world_event *event,
                const bw_word *fields)
{
    const bw_world *world = runner->world;
    bw_value values[BW_MAX_HOST_PORTS];
    char buffer[256] = "";
    bw_text text = { .buffer = buffer, .size = sizeof buffer };

    for (uint32_t i = 0; i < event->field_count; fields += event->types[i++]->words) {
        values[i] = bw_value_export(world, event->types[i], fields);
        bw_text_add(&text, i > 0 ? " " : "");
        bw_text_add(&text, event->names[i]);
        bw_text_add(&text, "=");
        bw_value_write(&text, world, event->types[i], values[i], true, sizeof buffer);
    }
    bw_text_mark_cut(&text);
    world->tracer(world->tracer_user,
                  &(bw_trace){ .kind = node == BW_NONE ? BW_TRACE_EVENT : BW_TRACE_RAISE,
                               .agent = bw_runner_agent(runner),
                               .node = node == BW_NONE ? NULL : node_info(runner, node),
                               .value = buffer,
                               .event = event->symbol.key.name,
                               .fields = values,
                               .source = &(bw_trace_source){ .runner = runner, .node = node } });
}

void
bw_report_write(const bw_trace_source *source)
{
    const bw_world *world = source->runner->world;
    const bw_type *type = source->type;
    char buffer[160];
    bw_text text = { .buffer = buffer, .size = sizeof buffer };

    bw_value_write(&text, world, type, bw_value_export(world, type, source->value), true,
                   sizeof buffer);
    bw_text_mark_cut(&text);
    world->tracer(world->tracer_user, &(bw_trace){ .kind = BW_TRACE_WRITE,
                                                   .agent = bw_runner_agent(source->runner),
                                                   .variable = source->field->name,
                                                   .value = buffer,
                                                   .source = source });
}
