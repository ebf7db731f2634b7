/* What the host may do while concurrent agents tick. All input crosses one boundary, so this is
   the one place that decides. An input that it does not know is refused. */
#include "core/schedule/crew.h"

static bool
is_acting(const bw_lane *lane, bw_agent_id agent)
{
    return agent.slot == bw_lane_acting(lane);
}

static bool
is_own_variable(const bw_lane *lane, uint32_t id)
{
    const bw_breed *breed = lane->view.breeds[lane->view.agents[bw_lane_acting(lane)].breed];

    return id < breed->variable_count && breed->variables[id].offset;
}

/* What the input would do that it must not, or NULL. */
static const char *
objection_to(const bw_lane *lane, const bw_input *input)
{
    switch (input->kind) {
    case BW_INPUT_SET_AGENT:
        if (!is_acting(lane, input->agent))
            return "write another agent's variable";
        return is_own_variable(lane, input->id) ? NULL : "write a variable that is not its agent's";
    case BW_INPUT_DRAW:
        return is_acting(lane, input->agent) ? NULL : "draw from another agent's stream";
    case BW_INPUT_SET_GROUP:
    case BW_INPUT_SET_WORLD:
        return "write a variable that agents share";
    case BW_INPUT_CREATE:
    case BW_INPUT_SPAWN:
        return "make an agent or entity";
    case BW_INPUT_SWAP:
    case BW_INPUT_STOP:
    case BW_INPUT_DESTROY:
    case BW_INPUT_SET_INTERVAL:
    case BW_INPUT_SEND_AGENT:
    case BW_INPUT_SEND_GROUP:
    case BW_INPUT_SEND_WORLD:
    case BW_INPUT_WAKE:
    case BW_INPUT_COMPLETE:
    case BW_INPUT_SET_PORT:
    case BW_INPUT_TAKE_TOKEN:
    case BW_INPUT_HALT_CHILD:
    case BW_INPUT_FAULT:
    case BW_INPUT_LOG:
    case BW_INPUT_EXPLAIN:
        return NULL;
    default:
        return "change the world in this way";
    }
}

/* As the public functions leave it on failure. */
static void
clear_result(const bw_input *input)
{
    if (!input->out)
        return;
    if (input->kind == BW_INPUT_CREATE || input->kind == BW_INPUT_SPAWN)
        *(bw_entity_id *)input->out = (bw_entity_id){ 0 };
    else if (input->kind == BW_INPUT_START_INSTANCE)
        *(bw_instance_id *)input->out = (bw_instance_id){ 0 };
    else if (input->kind == BW_INPUT_EVALUATE)
        *(bw_status *)input->out = BW_IDLE;
    else if (input->kind == BW_INPUT_DRAW)
        *(uint64_t *)input->out = 0;
}

bw_result
bw_gate_feed(bw_world *world, const bw_input *input)
{
    const char *objection = world->lane ? objection_to(world->lane, input) : NULL;

    /* The world itself cannot even keep a message, since any thread may be here. */
    if (objection || !world->lane) {
        clear_result(input);
        return bw_fail(objection ? &world->error : NULL, BW_ERROR_BUSY,
                       "A node of a concurrent tree cannot %s", objection ? objection : "");
    }
    if (world->tap)
        return world->tap->feed(world->tap, input);

    world->tapping = false;

    const bw_result result = bw_input_apply(world, input);
    world->tapping = true;
    return result;
}

/* Once they cover all slots, no draw makes them move. */
static bool
reserve_streams(bw_lane *lane)
{
    bw_crew *crew = lane->crew;
    bw_world *view = &lane->view;
    const bw_breed *breed = view->breeds[view->agents[bw_lane_acting(lane)].breed];

    if (breed->link->program->random_offset != BW_NONE || view->stream_capacity >= view->slot_count)
        return true;
    bw_commons_lock(&crew->commons);

    const bool reserved =
        bw_reserve(&crew->world->def.allocator, &crew->streams, &crew->stream_capacity,
                   view->slot_room, sizeof *crew->streams);
    view->streams = crew->streams;
    view->stream_capacity = crew->stream_capacity;
    bw_commons_unlock(&crew->commons);
    return reserved;
}

static bw_result
put_off(bw_lane *lane, const bw_input *input)
{
    bw_world *view = &lane->view;
    const bool of_token = input->kind == BW_INPUT_WAKE || input->kind == BW_INPUT_COMPLETE;
    const bw_world_tree *tree = bw_symbols_at(&view->tables[BW_TREES], input->id);

    if (!bw_world_entity(view, of_token ? input->token.agent : input->agent))
        return bw_fail(&view->error, BW_ERROR_STALE, "The agent is destroyed");
    if (input->kind == BW_INPUT_SWAP && !(tree && tree->link))
        return bw_fail(&view->error, BW_ERROR_NOT_FOUND, "No linked program has that tree");
    if (input->kind == BW_INPUT_COMPLETE && input->number != BW_SUCCESS &&
        input->number != BW_FAILURE)
        return BW_ERROR_ARGUMENT;
    return bw_journal_input(lane, input);
}

bool
bw_gate_divert(bw_lane *lane, const bw_input *input, bw_result *result)
{
    switch (input->kind) {
    case BW_INPUT_DRAW:
        if (!is_acting(lane, input->agent) || reserve_streams(lane))
            return false;
        clear_result(input);
        *result = BW_ERROR_MEMORY;
        return true;
    case BW_INPUT_WAKE:
    case BW_INPUT_COMPLETE:
        if (is_acting(lane, input->token.agent))
            return false;
        break;
    case BW_INPUT_SWAP:
    case BW_INPUT_STOP:
    case BW_INPUT_DESTROY:
    case BW_INPUT_SET_INTERVAL:
        break;
    default:
        return false;
    }
    *result = put_off(lane, input);
    return true;
}

bool
bw_world_hides(const bw_world *world, const bw_agent_id *agent)
{
    if (!world->lane)
        return !world->tracer;
    return agent && !is_acting(world->lane, *agent) &&
           (world->concurrent[agent->slot / 64] & bw_slot_bit(agent->slot));
}
