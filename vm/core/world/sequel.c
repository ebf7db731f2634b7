/* Finds what follows a host's call where that is simple, so that it takes no interpreter. */
#include "core/program/instruction.h"
#include "core/world/world.h"

#define LONGEST_SEQUEL 16

static bool
same_way(const bw_instruction *one, const bw_instruction *other)
{
    return one == other || (one->operation == other->operation && one->a == other->a &&
                            (one->operation == BW_DO_END || one->operation == BW_DO_RETURN));
}

/* The action has run since an earlier tick, and so all that is above it runs too: another in its
   strand displaces nothing. */
static bw_sequel
find_sequel(const bw_program *program, const bw_instruction *action, const bw_instruction *in)
{
    for (int i = 0; i < LONGEST_SEQUEL && in->operation == BW_DO_IF_RUNS && in->a == action->b; i++)
        in = in->next;
    if (in->operation == BW_DO_END && (in->a == BW_SUCCESS || in->a == BW_FAILURE))
        return (bw_sequel){ .status = (uint16_t)in->a };
    if (in->operation == BW_DO_START_ACTION && in->b == action->b && in->a < UINT16_MAX &&
        program->sites[in->a].constant && same_way(in->other, action->other))
        return (bw_sequel){ .site = (uint16_t)(in->a + 1) };
    return (bw_sequel){ 0 };
}

void
bw_link_action(const bw_program *program, bw_linked_site *linked)
{
    const bw_node *node = &program->nodes[linked->site->node];
    const bw_instruction *await = program->fast.nodes[linked->site->node];

    if (node->role != BW_ROLE_ACTION || linked->site != &program->sites[node->site] || !await)
        return;
    linked->call = await->other;
    linked->strand = node->strand;
    linked->cursor = linked->site->node + 1;
    linked->sequels[0] = find_sequel(program, await->other, await->other->next);
    linked->sequels[1] = find_sequel(program, await->other, await->other->jump);
}

static uint16_t
constant_call(const bw_link *link, const bw_instruction *in)
{
    return in->operation == BW_DO_CALL_HOST && in->a < UINT16_MAX && link->sites[in->a].prompt
               ? (uint16_t)(in->a + 1)
               : 0;
}

uint16_t
bw_link_calls(const bw_link *link, const bw_instruction *in)
{
    const uint16_t first = constant_call(link, in);

    for (; constant_call(link, in) && !link->sites[in->a].call; in = in->next) {
        bw_linked_site *site = &link->sites[in->a];

        site->call = in;
        if (in->next->operation == BW_DO_END)
            site->sequels[0].status = (uint16_t)in->next->a;
        /* One that is linked already may be so to other code, which could lead back here. */
        else if (constant_call(link, in->next) && !link->sites[in->next->a].call)
            site->sequels[0].site = constant_call(link, in->next);
    }
    return first;
}
