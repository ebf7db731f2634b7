/* Intervals, the budget and who is behind. They are written as a module's part would be, and only
   if there are any. */
#include "core/schedule/turns.h"
#include "core/save/loading.h"

#define ROW_WORDS 7

void
bw_save_turns(bw_saver *saver)
{
    const bw_world *world = saver->world;
    const bw_turns *turns = world->turns;
    uint32_t rows = 0;

    for (uint32_t word = 0; turns && word < bw_bit_words(world->slot_count); word++)
        rows += bw_count_bits(turns->words[word].lagging);
    if (!turns || (rows == 0 && turns->budget == 0))
        return;
    bw_save_text(saver, BW_TURNS_PART);
    bw_put_word(saver, (2 + rows * ROW_WORDS) * (uint32_t)sizeof(bw_word));
    bw_put_word(saver, turns->budget);
    bw_put_word(saver, turns->cursor);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const bw_pace *pace = bw_pace_of(world, slot);

        if (!pace)
            continue;
        bw_put_word(saver, slot);
        bw_put_word(saver, pace->interval);
        bw_put_word(saver, (turns->words[slot / 64].owed & bw_slot_bit(slot)) != 0);
        bw_save_wide(saver, (uint64_t)pace->last);
        bw_save_wide(saver, (uint64_t)pace->step);
    }
}

static void
read_row(const bw_loading *loading, bw_save_reader *part, bw_turns *turns)
{
    const uint32_t slot = bw_take_below(part, loading->entities.slot_count);
    const uint32_t interval = bw_take_below(part, BW_LONGEST_INTERVAL + 1);
    const bool owed = bw_take_below(part, 2);
    const uint64_t last = bw_load_wide(part), step = bw_load_wide(part), bit = bw_slot_bit(slot);

    if (part->problem ||
        !bw_load_require(part, loading->entities.agents[slot].generation & 1,
                         "an agent does not exist") ||
        !bw_load_require(part, last <= (uint64_t)loading->now && step <= BW_LONGEST_TIME,
                         "a time is out of range") ||
        !turns)
        return;

    bw_turn_word *bits = &turns->words[slot / 64];
    turns->paces[slot] = (bw_pace){ interval ? bw_next_turn(slot, interval, (int64_t)last) : 0,
                                    (int64_t)last, (int64_t)step, interval };
    bits->lagging |= bit;
    bits->paced = (bits->paced & ~bit) | (interval ? bit : 0);
    bits->owed |= owed ? bit : 0;
}

bw_result
bw_load_turns(void *user, bw_save_reader *part, bool apply, bw_error *error)
{
    const bw_loading *loading = user;
    bw_world *world = loading->world;
    const uint32_t budget = part ? bw_take_word(part) : 0, cursor = part ? bw_take_word(part) : 0;

    (void)error;
    if (part && !bw_turns_require(world))
        return BW_ERROR_MEMORY;

    bw_turns *turns = apply ? world->turns : NULL;
    if (turns) {
        turns->budget = budget;
        turns->cursor = budget ? cursor : 0;
        for (uint32_t word = 0; word < turns->word_capacity; word++)
            turns->words[word] = (bw_turn_word){ .seated = turns->words[word].seated };
    }
    while (part && part->at < part->end && !part->problem)
        read_row(loading, part, turns);
    return BW_OK;
}
