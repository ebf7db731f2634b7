/* Copies the code of a breed's trees, and joins the copies. */
#include "core/chart/chart.h"
#include "core/run/memo.h"
#include "core/tailor/tailor.h"
#include "core/world/decision.h"

#define MOST_INSTRUCTIONS 16384
#define MOST_SITES 4096
#define FOLDING_FUEL 100000

typedef struct {
    const bw_instruction *first, *end;
} extent;

static extent
extent_of(const bw_program *program, const bw_tree *tree)
{
    const uint32_t index = (uint32_t)(tree - program->trees);
    const bw_code *code = &program->fast;
    extent found = { code->trees[index], code->trees[index] };

    while (found.first > code->instructions && program->nodes[found.first[-1].node].tree == index)
        found.first--;
    while (found.end < code->trees[program->tree_count] &&
           program->nodes[found.end->node].tree == index)
        found.end++;
    return found;
}

/* The outermost child of a fork that holds the node and can last, or BW_NONE. */
static uint32_t
memo_strand(const bw_program *program, const bw_fitting *fitting, uint32_t node)
{
    const bw_node *nodes = program->nodes;
    uint32_t found = BW_NONE;

    if (fitting->in_strand)
        return BW_NONE;
    for (uint32_t top = nodes[node].top; nodes[top].parent != BW_NONE;
         top = nodes[nodes[top].parent].top) {
        if (nodes[nodes[top].parent].role == BW_ROLE_FORK && nodes[top].lasts)
            found = top;
    }
    return found;
}

static bw_fitting
fit_call(const bw_program *program, const bw_fitting *caller, const bw_instruction *call)
{
    return (bw_fitting){ .caller = caller,
                         .call = &program->nodes[call->node],
                         .tree = &program->trees[call->d],
                         .frame = caller->frame + call->a,
                         .in_strand = caller->in_strand ||
                                      memo_strand(program, caller, call->node) != BW_NONE };
}

/* ---- Whether it pays, and the room that it takes ---- */

static uint32_t
count_hooks(const bw_program *program, const bw_fitting *fitting, bw_instruction in)
{
    const uint32_t from = memo_strand(program, fitting, in.node);
    const bw_instruction **ways[3];
    uint32_t hooks = 0;

    for (int i = bw_instruction_ways(&in, ways); i-- > 0;) {
        const uint32_t to = memo_strand(program, fitting, (*ways[i])->node);

        hooks += to == from ? 0 : (from != BW_NONE) + (to != BW_NONE);
    }
    return hooks;
}

/* False if there can be no copy. */
static bool
measure(bw_tailor *tailor, const bw_fitting *fitting, bool *pays)
{
    const bw_program *program = tailor->program;
    const extent code = extent_of(program, fitting->tree);

    tailor->site_count += fitting->tree->site_end - fitting->tree->first_site;
    for (const bw_instruction *in = code.first; in < code.end; in++) {
        /* A slot's child runs in another tree's code, which a copy could not find. */
        if (in->operation == BW_DO_SLOT || in->operation == BW_DO_FILLED ||
            tailor->count > MOST_INSTRUCTIONS || tailor->site_count > MOST_SITES)
            return false;

        const uint32_t hooks = count_hooks(program, fitting, *in);
        const bool skips = in->operation == BW_DO_CALL || in->operation == BW_DO_RUN;
        tailor->count += 1 + hooks + (skips ? 2 : 0);
        *pays |= hooks > 0 || in->operation == BW_DO_CALL ||
                 (in->operation == BW_DO_RETURN && !fitting->caller);
        if (in->operation == BW_DO_CALL) {
            const bw_fitting callee = fit_call(program, fitting, in);

            if (!measure(tailor, &callee, pays))
                return false;
        }
    }
    return true;
}

/* ---- Memos ---- */

static uint32_t
memo_of(bw_tailor *tailor, const bw_fitting *fitting, uint32_t top)
{
    bw_breed *breed = tailor->breed;

    for (uint32_t i = (uint32_t)(fitting->code - tailor->code) + fitting->count; i < tailor->count;
         i++) {
        if (tailor->code[i].node == top)
            return tailor->code[i].a;
    }
    if (!breed->stamp)
        breed->stamp = ++breed->words;
    breed->words += BW_MEMO_WORDS;
    return breed->words - BW_MEMO_WORDS;
}

static const bw_instruction *
add_hook(bw_tailor *tailor, const bw_fitting *fitting, bw_operation operation, uint32_t top,
         const bw_instruction *next)
{
    const uint32_t memo = memo_of(tailor, fitting, top);

    tailor->code[tailor->count] = (bw_instruction){ .operation = operation,
                                                    .node = top,
                                                    .a = memo,
                                                    .b = tailor->program->nodes[top].strand,
                                                    .next = next };
    return &tailor->code[tailor->count++];
}

/* The way from `in` to `target`, through the hooks of the strands that it leaves and enters. */
static const bw_instruction *
cross(bw_tailor *tailor, const bw_fitting *fitting, const bw_instruction *in,
      const bw_instruction *target)
{
    const uint32_t from = memo_strand(tailor->program, fitting, in->node);
    const uint32_t to = memo_strand(tailor->program, fitting, target->node);

    if (to != from && to != BW_NONE)
        target = add_hook(tailor, fitting, BW_DO_ENTER_STRAND, to, target);
    if (to != from && from != BW_NONE)
        target = add_hook(tailor, fitting, BW_DO_LEAVE_STRAND, from, target);
    return target;
}

static void
add_hooks(bw_tailor *tailor, const bw_fitting *fitting)
{
    for (bw_instruction *in = fitting->code; in < fitting->code + fitting->count; in++) {
        const bw_instruction **ways[3];

        for (int i = bw_instruction_ways(in, ways); i-- > 0;)
            *ways[i] = cross(tailor, fitting, in, *ways[i]);
        if (in->operation == BW_DO_CALL || in->operation == BW_DO_RUN)
            in->c = (uint32_t)(cross(tailor, fitting, in, bw_call_skipped(in)) - in);
    }
}

/* ---- Copying ---- */

static bool
names_a_site(const bw_instruction *in)
{
    return in->operation == BW_DO_CALL_HOST || in->operation == BW_DO_RAISE ||
           in->operation == BW_DO_START || in->operation == BW_DO_ACTION ||
           in->operation == BW_DO_START_ACTION;
}

/* Returns where the tree starts in the copy. */
static const bw_instruction *
copy_code(bw_tailor *tailor, bw_fitting *fitting)
{
    const bw_program *program = tailor->program;
    const bw_tree *tree = fitting->tree;
    const extent from = extent_of(program, tree);
    const uint32_t first_site = tailor->site_count;

    for (uint32_t i = tree->first_site; i < tree->site_end; i++) {
        tailor->sites[tailor->site_count] = tailor->breed->link->sites[i];
        tailor->sites[tailor->site_count++].frame = fitting->frame - tailor->breed->frame;
    }
    fitting->code = tailor->code + tailor->count;
    fitting->count = (uint32_t)(from.end - from.first);
    tailor->count += fitting->count;
    for (uint32_t i = 0; i < fitting->count; i++) {
        bw_instruction *in = &fitting->code[i];
        const bw_instruction **ways[3];

        *in = from.first[i];
        for (int k = bw_instruction_ways(in, ways); k-- > 0;)
            *ways[k] = fitting->code + (*ways[k] - from.first);
        if (names_a_site(in))
            in->a += first_site - tree->first_site;
    }
    return fitting->code + (program->fast.trees[tree - program->trees] - from.first);
}

static void
return_to(bw_instruction *in, const bw_instruction *call)
{
    const bw_status result = (bw_status)in->a;

    if (!call) {
        in->operation = BW_DO_END;
        return;
    }
    *in = (bw_instruction){ .operation = result == BW_RUNNING ? BW_DO_BACK_RUNNING : BW_DO_BACK,
                            .node = call->node,
                            .a = call->a,
                            .b = call->b,
                            .c = call->node + 1,
                            .next = result == BW_SUCCESS   ? call->next
                                    : result == BW_FAILURE ? call->jump
                                    : result == BW_RUNNING ? call->other
                                                           : bw_call_skipped(call) };
}

static const bw_instruction *
copy_tree(bw_tailor *tailor, bw_fitting fitting, const bw_instruction *call)
{
    const bw_instruction *start = copy_code(tailor, &fitting);

    bw_tailor_ports(tailor, &fitting);
    add_hooks(tailor, &fitting);
    for (bw_instruction *in = fitting.code; in < fitting.code + fitting.count; in++) {
        if (in->operation == BW_DO_RETURN) {
            return_to(in, call);
        } else if (in->operation == BW_DO_CALL) {
            const bw_instruction *callee =
                copy_tree(tailor, fit_call(tailor->program, &fitting, in), in);

            *in = (bw_instruction){
                .operation = BW_DO_DESCEND, .node = in->node, .a = in->a, .next = callee
            };
        }
    }
    return start;
}

bool
bw_breed_tailor(bw_world *world, bw_breed *breed)
{
    bw_link *link = breed->link;
    const bw_program *program = link->program;
    const bw_fitting root = { .tree = &program->trees[breed->tree], .frame = breed->frame };
    bw_tailor tailor = { .world = world, .breed = breed, .program = program, .fuel = FOLDING_FUEL };
    bool pays = false;

    breed->start = program->fast.trees[breed->tree];
    breed->sites = link->sites;
    if ((program->flags & BW_PROGRAM_RESTLESS) || !measure(&tailor, &root, &pays))
        return bw_breed_decide(breed);
    if (!pays) {
        const extent code = extent_of(program, root.tree);

        return bw_breed_decide(breed) &&
               bw_breed_chart(world, breed, code.first, (uint32_t)(code.end - code.first));
    }

    tailor.code = bw_arena_allocate(&link->arena, tailor.count, sizeof *tailor.code);
    tailor.sites = bw_arena_allocate(&link->arena, tailor.site_count, sizeof *tailor.sites);
    if (!tailor.code || !tailor.sites)
        return false;
    tailor.count = tailor.site_count = 0;
    breed->start = copy_tree(&tailor, root, NULL);
    breed->sites = tailor.sites;
    bw_tailor_fuse(&tailor);
    if (tailor.out_of_memory || !bw_breed_decide(breed) ||
        !bw_breed_chart(world, breed, tailor.code, tailor.count))
        return false;
    bw_tailor_switches(&tailor);
    return !tailor.out_of_memory;
}
