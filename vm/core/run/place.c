/* Reads and writes that take more than an offset: ports and shared variables. */
#include "core/run/trace.h"

/* Follows a port out to the caller that holds its value. False after a fault on the way. */
static bool
follow_ports(bw_runner *runner, bw_word **frame, bw_place *place)
{
    const bw_program *program = runner->link->program;

    while (place->space == BW_SPACE_PORT) {
        const bw_tree *tree = &program->trees[place->field->owner];

        if (!tree->called || **frame == 0) {
            *place = (bw_place){ BW_SPACE_FRAME, place->field->offset, place->field };
            break;
        }

        const bw_node *call = &program->nodes[**frame - 1];
        const bw_argument *argument =
            &program->sites[call->site].arguments[place->at - tree->first_port];
        *frame -= call->frame;
        *place = argument->place;
        if (argument->entry != BW_NONE &&
            bw_run_entry(runner, *frame, argument->entry) != BW_SUCCESS)
            return false;
    }
    return true;
}

static bw_word *
direct(const bw_runner *runner, bw_word *frame, bw_place place)
{
    return (place.space == BW_SPACE_FRAME ? frame : runner->spaces[place.space]) + place.at;
}

static uint32_t
own_group(const bw_runner *runner)
{
    return bw_agent_group(runner->world, bw_runner_agent(runner).slot);
}

const bw_word *
bw_place_read(bw_runner *runner, bw_word *frame, bw_place place)
{
    if (!follow_ports(runner, &frame, &place))
        return NULL;
    if (place.space != BW_SPACE_SHARED)
        return direct(runner, frame, place);

    bw_global *global = runner->link->globals[place.at];
    bw_readers_add(&global->readers, bw_runner_agent(runner).slot);
    return bw_global_value(global, own_group(runner));
}

void
bw_place_write(bw_runner *runner, bw_word *frame, uint32_t node, bw_place place,
               const bw_word *value)
{
    const bw_word *const writer = frame;
    bw_world *world = runner->world;
    bool changed;

    if (!follow_ports(runner, &frame, &place) || !place.field ||
        place.field->use == BW_FIELD_CONSTANT)
        return;

    const bw_field *field = place.field;
    if (place.space == BW_SPACE_SHARED) {
        bw_global *global = runner->link->globals[place.at];

        changed = bw_global_write(world, global, own_group(runner), value);
        /* If another agent changes it, repeating this write would no longer be idle. */
        bw_readers_add(&global->readers, bw_runner_agent(runner).slot);
    } else {
        changed = bw_value_change(world, runner->link->types[field->type],
                                  direct(runner, frame, place), value);
    }
    if (place.space == BW_SPACE_AGENT && runner->instance && bw_instance_original(runner, field))
        bw_value_assign(world, runner->link->types[field->type],
                        bw_instance_original(runner, field), value);
    if (!changed || field->use == BW_FIELD_TEMPORARY || field->use == BW_FIELD_STATE)
        return;
    bw_runner_note_change(runner, true);
    if (world->tracer)
        bw_report_write(&(bw_trace_source){ .runner = runner,
                                            .frame = writer,
                                            .node = node,
                                            .field = field,
                                            .home = frame,
                                            .type = runner->link->types[field->type],
                                            .value = value });
}
