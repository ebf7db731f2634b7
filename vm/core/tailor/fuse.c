/* Shortens a breed's code once its calls and ports are resolved. */
#include "core/tailor/tailor.h"

#define WIDEST_SWITCH 128
#define SHORTEST_CHAIN 3
#define LONGEST_CHAIN 64

static const bw_instruction *
past_jumps(const bw_instruction *in)
{
    while (in->operation == BW_DO_JUMP)
        in = in->jump;
    return in;
}

static void
fuse_action(bw_instruction *in)
{
    if (in->operation == BW_DO_AWAIT && in->next == in->other) {
        in->operation = BW_DO_RESUME_ACTION;
    } else if (in->operation == BW_DO_PREEMPT && in->next->operation == BW_DO_ACTION &&
               in->next->node == in->node) {
        *in = *in->next;
        in->operation = BW_DO_START_ACTION;
    }
}

void
bw_tailor_fuse(bw_tailor *tailor)
{
    bw_instruction *const end = tailor->code + tailor->count;

    for (bw_instruction *in = end; in-- > tailor->code;) {
        const bw_instruction **ways[3];

        for (int i = bw_instruction_ways(in, ways); i-- > 0;)
            *ways[i] = past_jumps(*ways[i]);
    }
    for (bw_instruction *in = tailor->code; in < end; in++)
        fuse_action(in);
    for (const bw_instruction *in = tailor->code; in < end; in++) {
        if (in->operation == BW_DO_AWAIT || in->operation == BW_DO_RESUME_ACTION)
            bw_link_action(tailor->sites, in);
    }
}

/* The word of the frame that it tests against a range, if no write is watched for that. */
static uint32_t
tested_word(const bw_instruction *in)
{
    if (in->operation == BW_DO_TEST && in->small == BW_SPACE_FRAME && in->d == 0)
        return in->a / (uint32_t)sizeof(bw_word);
    return in->operation == BW_DO_IF_RUNS || in->operation == BW_DO_SWITCH ? in->a : BW_NONE;
}

/* Where the tests of one word lead for that value. */
static const bw_instruction *
follow_chain(const bw_instruction *in, bw_word value, uint32_t *longest)
{
    const uint32_t word = tested_word(in);
    uint32_t length = 0;

    for (; tested_word(in) == word && length < LONGEST_CHAIN; length++)
        in = value - in->b <= in->c ? in->jump : in->next;
    *longest = length > *longest ? length : *longest;
    return in;
}

/* Cursors are nodes of the tree, and a machine's state is the distance between two. */
static void
make_switch(bw_tailor *tailor, bw_instruction *in)
{
    const bw_tree *tree = &tailor->program->trees[tailor->program->nodes[in->node].tree];
    const uint32_t nodes = tree->node_end - tree->root;
    const uint32_t width = nodes < WIDEST_SWITCH ? nodes : WIDEST_SWITCH;
    const bw_word first = in->operation == BW_DO_IF_RUNS ? in->node + 1 : 0;
    int16_t distances[WIDEST_SWITCH];
    uint32_t longest = 0;

    for (uint32_t i = 0; i < width; i++)
        distances[i] = (int16_t)(follow_chain(in, first + i, &longest) - in);
    if (longest < SHORTEST_CHAIN)
        return;

    int16_t *table = bw_arena_allocate(&tailor->breed->link->arena, width, sizeof *table);
    tailor->out_of_memory |= !table;
    if (!table)
        return;
    in->a = tested_word(in);
    in->operation = BW_DO_SWITCH;
    in->small = (uint16_t)width;
    in->d = first;
    in->table = memcpy(table, distances, width * sizeof *table);
}

void
bw_tailor_switches(bw_tailor *tailor)
{
    for (bw_instruction *in = tailor->code; in < tailor->code + tailor->count; in++) {
        const uint32_t word = tested_word(in);

        if (word != BW_NONE && (tested_word(in->next) == word || tested_word(in->jump) == word))
            make_switch(tailor, in);
    }
}
