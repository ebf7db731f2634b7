/* Copies an agent that has been pruned into a block, and instances, of the new program. */
#include "core/migrate/migrate.h"

typedef struct {
    bw_migration *migration;
    const bw_passage *passage;
    bw_agent_id agent;
} carrier;

/* ---- Slots that speak of other nodes ---- */

/* The place of the heir of an old child among the children of `parent`, or BW_NONE. */
static uint32_t
new_position(const bw_mapping *mapping, uint32_t old_parent, uint32_t position, uint32_t parent)
{
    const bw_node *old_nodes = mapping->from->nodes, *nodes = mapping->to->nodes;
    uint32_t old = old_parent + 1;

    for (; position > 0 && old < old_nodes[old_parent].end; position--)
        old = old_nodes[old].end;

    const uint32_t heir = old < old_nodes[old_parent].end ? mapping->fates[old].heir : BW_NONE;
    for (uint32_t child = parent + 1; heir != BW_NONE && child < nodes[parent].end;
         child = nodes[child].end) {
        if (bw_node_contains(mapping->to, child, heir))
            return position;
        position++;
    }
    return BW_NONE;
}

/* A child that is new has not had its turn. One past the end of the weights has none. */
static void
carry_weights(const carrier *self, const bw_field *old, bw_word weights, const bw_field *field,
              bw_word *to)
{
    const bw_mapping *mapping = &self->passage->mapping;
    const bw_type *type = self->passage->to->types[field->type];
    const uint32_t count = mapping->to->nodes[field->owner].child_count;
    bw_pool *pool = &self->migration->world->pool;
    const bw_word made = weights && count ? bw_pool_create(pool, type->element, count) : 0;

    if (weights && count && !made)
        bw_migration_note(self->migration->world, BW_CHANGE_RESET, self->agent, NULL, field->name);
    for (uint32_t i = 0; made && i < count; i++)
        *bw_pool_item(pool, made, i) = bw_float_word(1);
    for (uint32_t i = 0; made && i < mapping->from->nodes[old->owner].child_count; i++) {
        const uint32_t position = new_position(mapping, old->owner, i, field->owner);

        if (position != BW_NONE)
            *bw_pool_item(pool, made, position) =
                i < bw_pool_length(pool, weights) ? *bw_pool_item(pool, weights, i) : 0;
    }
    bw_pool_release(pool, *to);
    *to = made;
}

static bw_word
new_distance(const bw_mapping *mapping, uint32_t old_owner, bw_word distance, uint32_t owner)
{
    if ((int32_t)distance < 0 || distance >= mapping->from->nodes[old_owner].end - old_owner)
        return distance;
    return mapping->fates[old_owner + distance].heir - owner;
}

/* ---- Frames ---- */

static void
carry_field(const carrier *self, const bw_field *old, const bw_word *from, const bw_field *field,
            bw_word *to)
{
    const bw_passage *passage = self->passage;
    const bw_mapping *mapping = &passage->mapping;

    from += old->offset;
    to += field->offset;
    switch (bw_meaning_of_slot(mapping->to, field)) {
    case BW_SLOT_CHILD:
        *to = new_position(mapping, old->owner, *from, field->owner);
        *to = *to == BW_NONE ? 0 : *to;
        break;
    case BW_SLOT_CHILD_FROM_1:
        *to = *from ? new_position(mapping, old->owner, *from - 1, field->owner) + 1 : 0;
        break;
    case BW_SLOT_DESCENDANT:
        *to = new_distance(mapping, old->owner, *from, field->owner);
        break;
    case BW_SLOT_EACH_CHILD:
        carry_weights(self, old, *from, field, to);
        break;
    default:
        if (!bw_is_renewed(self->migration, passage, old, from) &&
            !bw_convert(self->migration, passage, passage->from->types[old->type], from,
                        passage->to->types[field->type], to))
            bw_migration_note(self->migration->world, BW_CHANGE_RESET, self->agent, NULL,
                              field->name);
    }
}

/* `fields` are a part of `all`, for which `sources` has the indexes into `old`. */
static void
carry_fields(const carrier *self, const bw_fields *old, const bw_word *from, const bw_fields *all,
             const bw_fields *fields, const uint32_t *sources, bw_word *to)
{
    for (uint32_t i = 0; i < fields->count; i++) {
        const bw_field *field = &fields->items[i];
        const uint32_t source = sources[field - all->items];

        if (source != BW_NONE && field->use != BW_FIELD_GROUP && field->use != BW_FIELD_WORLD)
            carry_field(self, &old->items[source], from, field, to);
    }
}

static void
carry_frame(const carrier *self, uint32_t old_tree, bw_word *from, bw_word *to)
{
    const bw_mapping *mapping = &self->passage->mapping;
    const bw_program *old = mapping->from, *program = mapping->to;
    const bw_tree *tree = &old->trees[old_tree];

    carry_fields(self, &old->slots, from, &program->slots,
                 &program->trees[mapping->trees[old_tree]].slots, mapping->slots, to);
    for (uint32_t i = tree->root; i < tree->node_end; i++) {
        const bw_node *node = &old->nodes[i];
        const uint32_t heir = mapping->fates[i].heir;
        const bw_word cursor = node->top == i && node->lasts ? from[node->strand] : 0;

        if (cursor && mapping->fates[cursor - 1].survives) {
            const uint32_t runs = mapping->fates[cursor - 1].heir;

            to[program->nodes[runs].strand] = runs + 1;
            to[program->nodes[runs].strand + 1] = from[node->strand + 1];
        }
        if (heir != BW_NONE && node->role == BW_ROLE_CALL) {
            carry_frame(self, old->sites[node->site].target, from + node->frame,
                        to + program->nodes[heir].frame);
        } else if (heir != BW_NONE && node->role == BW_ROLE_RUN) {
            to[program->nodes[heir].frame] = from[node->frame];
            from[node->frame] = 0;
        }
    }
}

static void
carry_root(const carrier *self, uint32_t old_tree, bw_word *from, bw_word *to)
{
    const bw_mapping *mapping = &self->passage->mapping;

    carry_frame(self, old_tree, from, to);
    carry_fields(self, &mapping->from->ports, from, &mapping->to->ports,
                 &mapping->to->trees[mapping->trees[old_tree]].ports, mapping->ports, to);
}

static void
carry_variables(const carrier *self, const bw_word *from, bw_word *to)
{
    const bw_mapping *mapping = &self->passage->mapping;
    const bw_program *old = mapping->from, *program = mapping->to;

    carry_fields(self, &old->variables, from, &program->variables, &program->variables,
                 mapping->variables, to);
    if (old->random_offset != BW_NONE && program->random_offset != BW_NONE)
        bw_wide_words(to + program->random_offset, bw_words_wide(from + old->random_offset));
}

/* ---- Instances ---- */

static void carry_runs(bw_migration *migration, bw_agent_id agent, bw_holding holding,
                       const bw_link *home);

/* Returns what takes its place, or 0 if it had to be halted, for the caller to end. `home` is the
   link that the agent is about to have. */
static bw_word
carry_instance(bw_migration *migration, bw_agent_id agent, bw_word handle, const bw_link *home)
{
    bw_world *world = migration->world;
    bw_instance *old = bw_instance_peek(world, handle);
    const bw_breed *breed = world->breeds[old->breed];
    bw_word made = handle;

    if (breed->link->retired) {
        made = breed->heir ? bw_instance_make(world, agent, breed->heir, breed->heir->link != home)
                           : 0;
        if (!made) {
            bw_halt_instance(world->runner, handle);
            return 0;
        }
    }
    /* Those inside come next, so that one that finds no room is still halted by old code. */
    carry_runs(migration, agent, bw_holding_of_instance(world, handle), home);
    if (made == handle)
        return handle;

    const carrier self = { migration, breed->passage, agent };
    bw_instance *instance = bw_instance_peek(world, made);
    if (instance->foreign)
        carry_variables(&self,
                        old->foreign ? old->words : bw_holding_of_agent(world, agent.slot).words,
                        instance->words);
    carry_root(&self, breed->tree, old->words + old->frame, instance->words + instance->frame);
    instance->next = old->next;
    instance->stopped = old->stopped;
    instance->status = old->status;
    instance->held = old->held;
    if (old->held)
        world->held[old->held - 1].handle = made;
    old->held = 0;
    bw_instance_end(world, &handle);
    return made;
}

static void
carry_runs(bw_migration *migration, bw_agent_id agent, bw_holding holding, const bw_link *home)
{
    for (uint32_t i = 0; i < holding.count; i++) {
        bw_word *handle = bw_holding_words(&holding, i);

        if (holding.parts[i].kind != BW_HOLDS_RUN || !*handle)
            continue;

        const bw_word made = carry_instance(migration, agent, *handle, home);
        if (made)
            *handle = made;
        else
            bw_instance_end(migration->world, handle);
    }
}

static void
carry_started(bw_migration *migration, bw_agent_id agent, const bw_link *home)
{
    bw_world *world = migration->world;

    if (!bw_first_started(world, agent.slot))
        return;

    bw_started *started = &world->started[agent.slot];
    bw_word before = 0;
    for (bw_word *link = &started->first; *link;) {
        bw_word handle = *link;
        const bw_word made = carry_instance(migration, agent, handle, home);

        *link = made ? made : bw_instance_peek(world, handle)->next;
        if (started->last == handle)
            started->last = made ? made : before;
        if (made)
            link = &bw_instance_peek(world, before = made)->next;
        else
            bw_instance_end(world, &handle);
        if (!started->first)
            world->agents[agent.slot].flags &= (uint8_t)~BW_AGENT_CROWDED;
    }
}

/* ---- Agents ---- */

static void
carry_handlers(const carrier *self, const bw_breed *old, bw_word *from, bw_word *to)
{
    const bw_mapping *mapping = &self->passage->mapping;

    for (const bw_handler *handler = old->handlers; handler < old->handlers + old->handler_count;
         handler++) {
        for (uint32_t i = 0; i < old->heir->handler_count; i++) {
            const bw_handler *heir = &old->heir->handlers[i];

            if (heir->tree != mapping->trees[handler->tree])
                continue;
            /* One that was never switched follows the new source. */
            if (from[handler->frame - 1] != old->pattern[handler->frame - 1])
                to[heir->frame - 1] = from[handler->frame - 1];
            carry_root(self, handler->tree, from + handler->frame, to + heir->frame);
        }
    }
}

void
bw_carry_agent(bw_migration *migration, uint32_t slot)
{
    bw_world *world = migration->world;
    const bw_agent_id id = { slot, world->agents[slot].generation };
    const bw_holding old = bw_holding_of_agent(world, slot);
    bw_breed *heir = old.breed->link->retired ? old.breed->heir : old.breed;

    bw_runner_begin(world->runner, slot, &world->agents[slot], old.breed->link);
    carry_runs(migration, id, old, heir->link);
    carry_started(migration, id, heir->link);
    if (heir != old.breed) {
        const carrier self = { migration, old.breed->passage, id };
        const uint32_t left = world->agents[slot].block, taken = bw_breed_take_block(world, heir);
        bw_word *block = bw_breed_block(heir, taken);

        bw_agent_reseat(world, slot, heir, taken);
        carry_variables(&self, old.words, block);
        carry_root(&self, old.breed->tree, old.words + old.breed->frame, block + heir->frame);
        carry_handlers(&self, old.breed, old.words, block);
        bw_breed_return_block(world, old.breed, left);
    }
    if (bw_agent_find_wait(world, slot, BW_WAIT_RESTART))
        world->agents[slot].flags |= BW_AGENT_MENDING;
    bw_agent_stir(world, slot);
}
