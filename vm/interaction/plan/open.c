/* The heap of what the search has yet to look at, by its bound. */
#include "interaction/state.h"

void
bw_open_push(bw_search *search, bw_graph *graph, bw_open entry)
{
    if (!(entry.bound < INFINITY))
        return;
    if (search->open_count == search->open_capacity &&
        !bw_reserve(&graph->module->allocator, &search->open, &search->open_capacity,
                    search->open_count + 1U, sizeof entry)) {
        graph->out_of_memory = true;
        return;
    }

    uint32_t at = search->open_count++;
    for (; at > 0 && search->open[(at - 1) / 2].bound > entry.bound; at = (at - 1) / 2)
        search->open[at] = search->open[(at - 1) / 2];
    search->open[at] = entry;
}

bw_open
bw_open_pop(bw_search *search)
{
    bw_open *open = search->open;
    const bw_open first = open[0], last = open[--search->open_count];
    uint32_t at = 0;

    for (uint32_t child; (child = 2 * at + 1) < search->open_count; at = child) {
        child += child + 1 < search->open_count && open[child + 1].bound < open[child].bound;
        if (open[child].bound >= last.bound)
            break;
        open[at] = open[child];
    }
    open[at] = last;
    return first;
}
