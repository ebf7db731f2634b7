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
   strand displaces nothing. Sequels lead only to later nodes, so that a chain of them ends. */
static bw_sequel
find_sequel(const bw_linked_site *sites, const bw_instruction *action, const bw_instruction *in)
{
    for (int i = 0; i < LONGEST_SEQUEL && in->operation == BW_DO_IF_RUNS && in->a == action->b; i++)
        in = in->next;
    if (in->operation == BW_DO_END && (in->a == BW_SUCCESS || in->a == BW_FAILURE))
        return (bw_sequel){ .status = (uint16_t)in->a };
    if (in->operation == BW_DO_START_ACTION && in->b == action->b && in->node > action->node &&
        in->a < UINT16_MAX && sites[in->a].ports && same_way(in->other, action->other))
        return (bw_sequel){ .site = (uint16_t)(in->a + 1) };
    return (bw_sequel){ 0 };
}

void
bw_link_action(bw_linked_site *sites, const bw_instruction *await)
{
    const bw_instruction *action = await->other;
    bw_linked_site *site = &sites[action->a];

    site->code = await;
    site->strand = action->b;
    site->cursor = action->c;
    site->sequels[0] = find_sequel(sites, action, action->next);
    site->sequels[1] = find_sequel(sites, action, action->jump);
}

static uint16_t
constant_call(const bw_link *link, const bw_instruction *in)
{
    return in->operation == BW_DO_CALL_HOST && in->a < UINT16_MAX && link->sites[in->a].ports &&
                   !in->small
               ? (uint16_t)(in->a + 1)
               : 0;
}

uint16_t
bw_link_calls(const bw_link *link, const bw_instruction *in)
{
    const uint16_t first = constant_call(link, in);

    for (; constant_call(link, in) && !link->sites[in->a].code; in = in->next) {
        bw_linked_site *site = &link->sites[in->a];

        site->code = in;
        if (in->next->operation == BW_DO_END)
            site->sequels[0].status = (uint16_t)in->next->a;
        /* One that is linked already may be so to other code, which could lead back here. */
        else if (constant_call(link, in->next) && !link->sites[in->next->a].code)
            site->sequels[0].site = constant_call(link, in->next);
    }
    return first;
}
