/* What a patch has changed since the save, once the world is at rest. */
#include "perception/save/save.h"

static const bw_tuning_data nothing;
const bw_tuned bw_lost_tuning = { .symbol.key.name = "", .data = &nothing };

/* The scene has had its chance to name other senses and stances. */
static void
drop_lost(bw_perception *perception)
{
    BW_EACH_LIVE(bw_chat, chat, perception->chats) {
        if (chat->conversation == &bw_lost_tuning)
            bw_chat_end(perception, chat);
    }
    BW_EACH_LIVE(bw_clue, clue, perception->clues) {
        if (clue->change == &bw_lost_tuning)
            bw_clue_withdraw(perception, clue);
    }
    BW_EACH_LIVE(bw_bid, bid, perception->bids) {
        if (bid->role == &bw_lost_tuning) {
            bw_token_complete(perception->world, bid->token, BW_FAILURE);
            bid->entity = (bw_entity_id){ 0 };
        }
    }
    BW_EACH_LIVE(const bw_guard, guard, perception->guards) {
        if (guard->senses == &bw_lost_tuning)
            bw_sense_leave(perception, guard->entity, BW_PART_GUARD);
    }
    BW_EACH_LIVE(const bw_target, target, perception->targets) {
        if (target->stance == &bw_lost_tuning)
            bw_sense_leave(perception, target->entity, BW_PART_TARGET);
    }
}

bw_result
bw_sense_loaded(void *user)
{
    bw_perception *perception = user;

    if (perception->bridge)
        perception->bridge->loaded(perception->bridge, perception->patched);
    if (!perception->patched)
        return BW_OK;
    perception->patched = false;
    drop_lost(perception);
    BW_EACH_LIVE(const bw_guard, guard, perception->guards)
        bw_publish_all(perception, guard);
    return BW_OK;
}
