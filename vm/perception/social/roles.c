/* A group has so many of each role. Those who ask within one update compete by distance, so that
   the order in which agents tick favours none. */
#include "perception/module.h"

bw_result
bw_role_ask(bw_perception *perception, bw_bid bid)
{
    if (!BW_TABLE_RESERVE(perception, perception->bids, perception->bids.count + 1U))
        return bw_sense_starved(perception);
    perception->bids.items[perception->bids.count++] = bid;
    return BW_OK;
}

static uint32_t
holders(const bw_perception *perception, const bw_tuned *role, uint32_t group)
{
    uint32_t count = 0;

    BW_EACH_LIVE(const bw_guard, guard, perception->guards)
        count +=
            guard->role == role && bw_agent_get_group(perception->world, guard->entity) == group;
    return count;
}

/* Gives the role to the nearest who ask for it in that group, while there is room. */
static void
settle(bw_perception *perception, const bw_tuned *role, uint32_t group)
{
    for (uint32_t held = holders(perception, role, group);;) {
        bw_bid *best = NULL;
        bw_guard *winner = NULL;

        BW_EACH_LIVE(bw_bid, bid, perception->bids) {
            if (bid->role != role || bw_agent_get_group(perception->world, bid->entity) != group)
                continue;

            bw_guard *guard = bw_sense_guard(perception, bid->entity);
            if (!guard || guard->role == role || held >= role->data->role_count) {
                bw_token_complete(perception->world, bid->token,
                                  guard && guard->role == role ? BW_SUCCESS : BW_FAILURE);
                bid->entity = (bw_entity_id){ 0 };
            } else if (!best || bw_between(guard->view.position, bid->near) <
                                    bw_between(winner->view.position, best->near)) {
                best = bid;
                winner = guard;
            }
        }
        if (!best)
            return;
        best->entity = (bw_entity_id){ 0 };
        /* The token is stale if the node that asked has been halted. */
        if (bw_token_complete(perception->world, best->token, BW_SUCCESS) == BW_OK) {
            winner->role = role;
            bw_publish_role(perception, winner);
            held++;
        }
    }
}

void
bw_roles_hand_out(bw_perception *perception)
{
    BW_EACH_LIVE(const bw_bid, bid, perception->bids)
        settle(perception, bid->role, bw_agent_get_group(perception->world, bid->entity));
    perception->bids.count = 0;
}
