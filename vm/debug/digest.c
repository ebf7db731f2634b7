#include "core/hash.h"
#include "core/schedule/turns.h"
#include "debug/format.h"

static uint64_t
mix(uint64_t hash, uint64_t more)
{
    hash = (hash ^ more) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

/* Lists that share their items can be vast, so only so many count. */
static uint64_t
mix_value(const bw_world *world, uint64_t hash, const bw_type *type, const bw_word *words,
          uint32_t *items_left)
{
    const bw_pool *pool = &world->pool;

    if (type->kind == BW_TYPE_STRING)
        return mix(hash, bw_crc32((const uint8_t *)bw_pool_text(pool, *words),
                                  bw_pool_length(pool, *words)));
    if (type->kind == BW_TYPE_TREE) {
        const bw_symbol *tree = bw_symbols_at(&world->tables[BW_TREES], *words);

        return mix(hash, tree ? bw_hash_text(tree->key.name) : 0);
    }
    if (type->kind == BW_TYPE_LIST) {
        for (uint32_t i = 0; i < bw_pool_length(pool, *words) && *items_left > 0; i++) {
            --*items_left;
            hash = mix_value(world, hash, type->element, bw_pool_item(pool, *words, i), items_left);
        }
        return mix(hash, bw_pool_length(pool, *words));
    }
    if (type->kind == BW_TYPE_ENTITY &&
        !bw_world_entity(world, (bw_entity_id){ words[0], words[1] }))
        return mix(mix(hash, 0), 0);
    for (uint32_t i = 0; i < type->words; i++)
        hash = mix(hash, words[i]);
    return hash;
}

static uint64_t
mix_variable(const bw_world *world, uint64_t hash, const bw_type *type, const bw_word *words)
{
    uint32_t items_left = 1024;

    return mix_value(world, hash, type, words, &items_left);
}

/* A node's own slots are left out: the optimizer may drop a write that nothing reads. */
static uint64_t
mix_agent(const bw_world *world, uint64_t hash, const bw_agent *agent)
{
    const bw_breed *breed = world->breeds[agent->breed];
    const bw_program *program = breed->link->program;
    const bw_fields *tables[] = { &program->variables, &program->trees[breed->tree].slots };

    for (int table = 0; table < 2; table++) {
        for (uint32_t i = 0; i < tables[table]->count; i++) {
            const bw_field *field = &tables[table]->items[i];

            if (field->use == BW_FIELD_AGENT || field->use == BW_FIELD_VARIABLE)
                hash = mix_variable(world, hash, breed->link->types[field->type],
                                    bw_agent_block(world, agent) + (table ? breed->frame : 0) +
                                        field->offset);
        }
    }
    for (uint32_t i = 0; i < breed->part_count; i++) {
        const bw_frame_part *part = &breed->parts[i];

        if (part->kind == BW_HOLDS_STRAND || part->kind == BW_HOLDS_STREAM)
            hash = mix(hash, bw_words_wide(bw_agent_block(world, agent) + part->offset));
    }
    return mix(hash, agent->status);
}

/* Summed, since the order of groups depends on how the world came about. */
static uint64_t
sum_shared(const bw_world *world, const bw_link *link)
{
    uint64_t sum = 0;

    for (uint32_t i = 0; i < link->program->variables.count; i++) {
        const bw_global *global = link->globals[i];

        for (uint32_t group = 0; group < bw_global_copies(world, global); group++) {
            const bw_symbol *members = bw_symbols_at(&world->tables[BW_GROUPS], group + 1);
            const bw_word *words = bw_global_value(global, group);
            const uint64_t place = mix(i + 1, members->key.number);

            /* A group that only has its defaults is as good as none. */
            sum += mix_variable(world, place, global->type, words) -
                   mix_variable(world, place, global->type, global->initial);
        }
    }
    return sum;
}

uint64_t
bw_world_digest(const bw_world *world)
{
    uint64_t hash = mix(1, (uint64_t)world->now);

    for (const bw_link *link = world->links; link; link = link->next)
        hash = mix(hash, sum_shared(world, link));
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const bw_pace *pace = bw_pace_of(world, slot);

        hash = mix(hash, world->agents[slot].generation);
        if (pace)
            hash = mix(mix(hash, pace->interval), (uint64_t)pace->last);
        if (world->agents[slot].block)
            hash = mix_agent(world, hash, &world->agents[slot]);
    }
    return hash;
}
