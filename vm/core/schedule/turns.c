/* Hands out an update's turns. */
#include "core/schedule/turns.h"

/* An agent is due at fixed times, so that it never drifts, and no change of interval can put it
   off for good. Multiples of the golden ratio spread any run of slots, and every nth of them. */
int64_t
bw_next_turn(uint32_t slot, uint32_t interval, int64_t last)
{
    const uint32_t fraction = slot * 0x9E3779B9U;
    const int64_t phase = (int64_t)((uint64_t)fraction * interval >> 32);

    return last + interval - (last + interval - phase) % interval;
}

static uint64_t
find_due(const bw_turns *turns, uint32_t word, int64_t now)
{
    const bw_turn_word *bits = &turns->words[word];
    const bw_pace *paces = turns->paces + (size_t)word * 64;
    uint64_t due = ~bits->paced;

    for (uint64_t left = bits->paced; left; left &= left - 1) {
        const uint32_t i = bw_lowest_bit(left);

        due |= (uint64_t)(paces[i].due <= now) << i;
    }
    return (due | bits->owed) & bits->seated;
}

/* Goes once round from the cursor, and takes from those that want a turn, and are `owed` one or are
   not. Takes it away from the rest of them. Returns what is left of the budget. */
static uint32_t
grant(bw_turns *turns, uint32_t words, bool owed, uint32_t left)
{
    const uint32_t start = turns->cursor / 64 < words ? turns->cursor : 0;
    const uint64_t before = bw_slot_bit(start) - 1;

    for (uint32_t i = 0; i <= words; i++) {
        const uint32_t word = (start / 64 + i) % words;
        bw_turn_word *bits = &turns->words[word];
        uint64_t wanting = bits->turn & (owed ? bits->owed : ~bits->owed);

        wanting &= i == 0 ? ~before : i == words ? before : UINT64_MAX;
        for (; wanting && left > 0; wanting &= wanting - 1, left--)
            turns->cursor = word * 64 + bw_lowest_bit(wanting) + 1;
        bits->turn &= ~wanting;
        turns->excused[word] |= wanting;
    }
    return left;
}

/* `passed` are those that wanted a turn and have none. */
static void
keep_time(const bw_world *world, uint32_t word, uint64_t passed, int64_t dt)
{
    bw_turn_word *bits = &world->turns->words[word];
    bw_pace *paces = world->turns->paces + (size_t)word * 64;
    const int64_t now = world->now + dt;

    for (uint64_t left = passed & ~bits->lagging; left; left &= left - 1)
        paces[bw_lowest_bit(left)] = (bw_pace){ .last = world->now, .step = world->dt };
    bits->lagging |= passed;
    bits->owed = passed;

    /* The time without a tree is no part of an agent's first step. */
    for (uint64_t left = bits->lagging & (bits->turn | ~bits->seated); left; left &= left - 1) {
        const uint32_t i = bw_lowest_bit(left);
        bw_pace *pace = &paces[i];

        pace->step = now - pace->last;
        pace->last = now;
        if (pace->interval == 0 && pace->step == dt)
            bits->lagging &= ~bw_slot_bit(i);
        else if (pace->interval > 0 && pace->due <= now)
            pace->due = now - pace->due < pace->interval
                            ? pace->due + pace->interval
                            : bw_next_turn(word * 64 + i, pace->interval, now);
    }
}

void
bw_turns_plan(bw_world *world, int64_t dt)
{
    bw_turns *turns = world->turns;
    const uint32_t words = bw_bit_words(world->slot_count);

    /* At first `excused` gathers those that the budget passes over. */
    for (uint32_t word = 0; word < words; word++) {
        turns->words[word].turn = find_due(turns, word, world->now + dt);
        turns->excused[word] = 0;
    }
    if (turns->budget > 0 && words > 0)
        grant(turns, words, false, grant(turns, words, true, turns->budget));
    for (uint32_t word = 0; word < words; word++) {
        keep_time(world, word, turns->excused[word], dt);
        turns->excused[word] = ~turns->words[word].turn | world->concurrent[word];
    }
}
