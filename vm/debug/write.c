#include "debug/write.h"

#include "core/run/trace.h"

/* Where a write goes, or NULL if it is to a group that does not exist yet, or to nothing. */
static const bw_word *
locate(const bw_world *world, const bw_input *input, bw_trace *trace)
{
    const bw_world_variable *variable = bw_symbols_at(&world->tables[BW_VARIABLES], input->id);
    const bw_agent *agent = bw_world_entity(world, input->agent);
    const bw_breed *breed = agent ? world->breeds[agent->breed] : NULL;

    if (breed && input->id < breed->variable_count && breed->variables[input->id].offset) {
        trace->agent = input->agent;
        return bw_agent_block(world, agent) + breed->variables[input->id].offset - 1;
    }
    if (!variable->shared)
        return NULL;

    const bw_symbol *group = agent ? bw_symbols_at(&world->tables[BW_GROUPS],
                                                   bw_agent_group(world, input->agent.slot) + 1)
                                   : (const bw_symbol *)bw_world_find_group(world, input->number);
    trace->group = group ? group->key.number : input->number;
    return group ? bw_global_value(variable->shared, group->index - 1) : variable->shared->initial;
}

bw_result
bw_write_and_tell(bw_world *world, const bw_input *input, bw_trace trace, bw_tracer tracer,
                  void *user)
{
    const bw_world_variable *variable = bw_symbols_at(&world->tables[BW_VARIABLES], input->id);
    const bw_word *place = variable ? locate(world, input, &trace) : NULL;
    bw_word before[BW_MAX_VALUE_WORDS] = { 0 };

    if (!place)
        return bw_input_apply(world, input);
    bw_value_copy(world, variable->type, before, place);

    const bw_result result = bw_input_apply(world, input);
    if (result == BW_OK && (place = locate(world, input, &trace)) &&
        bw_value_change(world, variable->type, before, place)) {
        char buffer[160] = "";
        bw_text text = { .buffer = buffer, .size = sizeof buffer };

        bw_value_write(&text, world, variable->type, bw_value_export(world, variable->type, place),
                       true, sizeof buffer);
        bw_text_mark_cut(&text);
        trace.kind = BW_TRACE_SET;
        trace.variable = variable->symbol.key.name;
        trace.value = buffer;
        trace.source = &(bw_trace_source){
            .runner = world->runner, .node = BW_NONE, .type = variable->type, .value = place
        };
        tracer(user, &trace);
    }
    bw_value_release(world, variable->type, before);
    return result;
}
