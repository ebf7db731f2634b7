/* Decides whether a breed gets a chart, and owns the survey's memory. */
#include "core/chart/survey.h"

#define MOST_WORDS 2048
#define FUEL 300000

#define RELEASE(list) bw_release(allocator, (list).items, (list).capacity, sizeof *(list).items)

bool
bw_survey_reserve(bw_survey *self, void *items, uint32_t *capacity, size_t needed, size_t size)
{
    /* In large steps, since the memory is soon given back. */
    if (!self->failed && needed > *capacity &&
        !bw_reserve(&self->world->def.allocator, items, capacity, needed * 3 + 64, size))
        self->failed = self->out_of_memory = true;
    return !self->failed;
}

static void
release(bw_survey *self)
{
    const bw_allocator *allocator = &self->world->def.allocator;

    bw_release(allocator, self->roles, self->breed->words, sizeof *self->roles);
    bw_hash_release(&self->visited_index, allocator);
    RELEASE(self->points);
    RELEASE(self->visited);
    RELEASE(self->drafts);
    RELEASE(self->stores);
    RELEASE(self->paths);
    RELEASE(self->choices);
    RELEASE(self->copies);
    RELEASE(self->poses);
    RELEASE(self->posed);
}

static bool
calls_for_answers(const bw_breed *breed, const bw_instruction *code, uint32_t count)
{
    const bw_program *program = breed->link->program;

    for (const bw_instruction *in = code; in < code + count; in++) {
        if (in->operation == BW_DO_CALL_HOST &&
            program->hosts[breed->sites[in->a].site->target].info.kind != BW_HOST_INSTANT_ACTION)
            return true;
    }
    return false;
}

/* An agent with one action and no host in its guards needs no code to call that action again. */
bool
bw_breed_chart(bw_world *world, bw_breed *breed, const bw_instruction *code, uint32_t count)
{
    const bw_program *program = breed->link->program;
    bw_survey self = { .world = world,
                       .breed = breed,
                       .program = program,
                       .code = code,
                       .code_end = code + count,
                       .fuel = FUEL };

    if (breed->words > MOST_WORDS || !program->nodes[program->trees[breed->tree].root].lasts ||
        (!breed->stamp && !calls_for_answers(breed, code, count)))
        return true;
    if (!(self.roles = bw_allocate(&world->def.allocator, breed->words, sizeof *self.roles)))
        return false;
    bw_survey_words(&self);
    if (!self.failed)
        bw_survey_walk(&self);
    if (!self.failed && (breed->stamp || self.asks)) {
        bw_survey_shorten(&self);
        breed->chart = bw_survey_pack(&self);
    }
    release(&self);
    if (breed->chart)
        breed->words = breed->chart->truth_offset + breed->chart->truth_count;
    return !self.out_of_memory;
}
