/* Trees that run in frames from the pool: those that Start starts, and those that Run runs. */
#include "core/run/runner.h"

/* To the pool, an instance is a list of these. */
static const bw_type instance_word = { .kind = BW_TYPE_INT, .words = 1, .name = "" };

static bw_instance *
instance_at(const bw_world *world, bw_word handle)
{
    return (bw_instance *)bw_pool_object(&world->pool, handle)->data;
}

bw_instance *
bw_instance_peek(const bw_world *world, bw_word handle)
{
    const bw_pool *pool = &world->pool;

    if (handle - 1 >= pool->count || (pool->entries[handle].next_vacant & 1) ||
        bw_pool_object(pool, handle)->item != &instance_word)
        return NULL;
    return instance_at(world, handle);
}

bw_instance *
bw_instance_find(const bw_world *world, bw_word handle, uint32_t slot)
{
    bw_instance *instance = bw_instance_peek(world, handle);

    return instance && instance->owner == slot + 1 ? instance : NULL;
}

const bw_tree *
bw_instance_tree(const bw_world *world, const bw_instance *instance)
{
    const bw_breed *breed = world->breeds[instance->breed];

    return &breed->link->program->trees[breed->tree];
}

static bw_agent *
agent_of(const bw_runner *runner)
{
    return &runner->world->agents[bw_runner_agent(runner).slot];
}

static bw_word *
block_of(const bw_runner *runner)
{
    return bw_agent_block(runner->world, agent_of(runner));
}

static const bw_breed *
home_of(const bw_runner *runner)
{
    return runner->world->breeds[agent_of(runner)->breed];
}

/* An instance is a part of a new block of its breed. Retains or releases what that holds. */
static void
count_references(bw_world *world, const bw_instance *instance, bool retain)
{
    const bw_breed *breed = world->breeds[instance->breed];
    const uint32_t first = breed->frame - instance->frame;
    const uint32_t count = instance->frame + bw_instance_tree(world, instance)->root_words;

    for (uint32_t i = 0; i < breed->pooled_count; i++) {
        const uint32_t at = breed->pooled[i] - first;

        if (at < count && retain)
            bw_pool_retain(&world->pool, instance->words[at]);
        else if (at < count)
            bw_pool_release(&world->pool, instance->words[at]);
    }
}

bw_word
bw_instance_make(bw_world *world, bw_agent_id agent, bw_breed *breed, bool foreign)
{
    const bw_program *program = breed->link->program;
    const uint32_t frame = foreign ? program->agent_words : 0;
    const uint32_t words = frame + program->trees[breed->tree].root_words;

    if (foreign && bw_link_trace(world, breed->link) != BW_OK) {
        world->pool.starved = true;
        return 0;
    }

    const bw_word handle =
        bw_pool_create(&world->pool, &instance_word, sizeof(bw_instance) / sizeof(bw_word) + words);
    if (!handle)
        return 0;

    bw_instance *instance = instance_at(world, handle);
    *instance = (bw_instance){
        .owner = agent.slot + 1, .breed = breed->index, .frame = frame, .foreign = foreign
    };
    memcpy(instance->words, breed->pattern + breed->frame - frame, words * sizeof(bw_word));
    count_references(world, instance, true);
    if (foreign && program->random_offset != BW_NONE)
        bw_wide_words(instance->words + program->random_offset,
                      bw_stream_start(world->def.seed + (uint64_t)world->now, agent));
    breed->instance_count++;
    return handle;
}

bw_result
bw_instance_create(bw_world *world, bw_agent_id agent, bw_link *link, uint32_t tree, bw_word *out)
{
    bw_breed *breed;
    const bw_result result = bw_breed_get(world, link, tree, &breed);

    *out = 0;
    world->pool.starved |= result == BW_ERROR_MEMORY;
    if (result != BW_OK)
        return result;
    *out = bw_instance_make(world, agent, breed,
                            link != world->breeds[world->agents[agent.slot].breed]->link);
    return *out ? BW_OK : bw_world_out_of_memory(world);
}

/* 0 after a fault. */
static bw_word
create(bw_runner *runner, uint32_t node, bw_link *link, uint32_t tree)
{
    bw_world *world = runner->world;
    bw_word handle;
    const bw_result result =
        bw_instance_create(world, bw_runner_agent(runner), link, tree, &handle);

    runner->effect = true;
    if (result == BW_ERROR_UNBOUND)
        bw_report_fault(runner, node, BW_FAULT_HOST, world->error.text);
    else if (!handle)
        bw_report_fault(runner, node, BW_FAULT_MEMORY, NULL);
    return handle;
}

static bw_word
create_by_value(bw_runner *runner, uint32_t node, bw_word id)
{
    const bw_world_tree *tree = bw_symbols_at(&runner->world->tables[BW_TREES], id);

    if (tree && !tree->link)
        bw_report_fault(runner, node, BW_FAULT_RANGE, "No linked program has that tree any more");
    return tree && tree->link ? create(runner, node, tree->link, tree->tree) : 0;
}

void
bw_instance_end(bw_world *world, bw_word *handle)
{
    if (!*handle || instance_at(world, *handle)->pinned)
        return;

    bw_instance *instance = instance_at(world, *handle);
    if (world->breeds[instance->breed]->has_runs)
        bw_end_held_runs(world, bw_holding_of_instance(world, *handle));
    count_references(world, instance, false);
    world->breeds[instance->breed]->instance_count--;
    if (instance->held) {
        world->held[instance->held - 1].handle = 0;
        world->held[instance->held - 1].status = (bw_status)instance->status;
    }
    instance->owner = 0;
    bw_pool_release(&world->pool, *handle);
    *handle = 0;
}

void
bw_end_held_runs(bw_world *world, bw_holding holding)
{
    for (uint32_t i = 0; i < holding.count; i++) {
        if (holding.parts[i].kind == BW_HOLDS_RUN)
            bw_instance_end(world, bw_holding_words(&holding, i));
    }
}

static bool
is_abroad(const bw_runner *runner)
{
    return runner->instance && instance_at(runner->world, runner->instance)->foreign;
}

static bool
are_alike(const bw_type *one, const bw_type *other)
{
    return one->kind == other->kind && one->value_count == other->value_count &&
           (!one->element || are_alike(one->element, other->element));
}

/* In the programs of a save, a type's name may stand for another type than it does in the world. */
static bool
has_variable(const bw_link *link, uint32_t offset, const bw_type *type)
{
    const bw_fields *variables = &link->program->variables;

    for (const bw_field *at = variables->items; at < variables->items + variables->count; at++) {
        if (at->use == BW_FIELD_AGENT && at->offset == offset)
            return are_alike(link->types[at->type], type);
    }
    return false;
}

bw_word *
bw_instance_original(const bw_runner *runner, const bw_field *field)
{
    const bw_breed *home = home_of(runner);
    const uint32_t id = runner->link->variable_ids[field - runner->link->program->variables.items];

    if (!is_abroad(runner) || id >= home->variable_count || !home->agent_offsets[id])
        return NULL;
    if ((home->link->shadow || runner->link->shadow) &&
        !has_variable(home->link, home->agent_offsets[id] - 1, runner->link->types[field->type]))
        return NULL;
    return block_of(runner) + home->agent_offsets[id] - 1;
}

bw_word *
bw_runner_stream(const bw_runner *runner)
{
    const uint32_t own = home_of(runner)->link->program->random_offset;

    return own != BW_NONE ? block_of(runner) + own
                          : runner->spaces[BW_SPACE_AGENT] + runner->link->program->random_offset;
}

/* Brings a foreign instance's copies up to date. Its writes go to both. */
static void
refresh_copies(bw_runner *runner)
{
    const bw_fields *variables = &runner->link->program->variables;

    if (!is_abroad(runner))
        return;
    runner->watched |= BW_WATCH_EVERY;
    for (uint32_t i = 0; i < variables->count; i++) {
        const bw_field *field = &variables->items[i];
        const bw_word *original =
            field->use == BW_FIELD_AGENT ? bw_instance_original(runner, field) : NULL;

        if (original)
            bw_value_assign(runner->world, runner->link->types[field->type],
                            runner->spaces[BW_SPACE_AGENT] + field->offset, original);
    }
}

bw_word *
bw_instance_enter(bw_runner *runner, bw_word handle, bw_visit *visit, bw_word *frame, uint32_t node)
{
    bw_instance *instance = instance_at(runner->world, handle);
    const bw_link *link = runner->world->breeds[instance->breed]->link;

    *visit = (bw_visit){ .outer = runner->visit,
                         .instance = runner->instance,
                         .link = runner->link,
                         .code = runner->code,
                         .sites = runner->sites,
                         .frame = frame,
                         .node = node,
                         .depth = (runner->visit ? runner->visit->depth : 0) +
                                  bw_instance_tree(runner->world, instance)->depth };
    memcpy(visit->spaces, runner->spaces, sizeof visit->spaces);
    runner->visit = visit;
    runner->instance = handle;
    runner->link = link;
    runner->sites = link->sites;
    /* Traced code makes every write the long way, which reaches the agent's own variable. */
    runner->code = instance->foreign || runner->mending ? link->traced : link->code;
    runner->spaces[BW_SPACE_AGENT] = instance->foreign ? instance->words : block_of(runner);
    runner->spaces[BW_SPACE_REGISTER] = link->banks[runner->bank];
    refresh_copies(runner);
    return instance->words + instance->frame;
}

void
bw_instance_leave(bw_runner *runner)
{
    const bw_visit *visit = runner->visit;

    /* An agent can resume only in its own block. */
    runner->unsettled |= runner->resume != NULL;
    runner->visit = visit->outer;
    runner->instance = visit->instance;
    runner->link = visit->link;
    runner->sites = visit->sites;
    runner->code = visit->code;
    memcpy(runner->spaces, visit->spaces, sizeof visit->spaces);
    refresh_copies(runner);
}

static bw_status
tick_here(bw_runner *runner, bw_word *frame)
{
    const bw_breed *breed =
        runner->world->breeds[instance_at(runner->world, runner->instance)->breed];

    return bw_interpret(runner, runner->code->trees[breed->tree], frame, BW_IDLE);
}

bw_status
bw_run_tree(bw_runner *runner, bw_word *frame, uint32_t node, bw_word tree)
{
    bw_word *handle = frame + runner->link->program->nodes[node].frame;
    bw_status status = BW_FAILURE;
    bw_visit visit;

    if (--runner->work < 0) {
        bw_report_spent(runner, node);
        return BW_FAILURE;
    }
    if (!*handle && !(*handle = create_by_value(runner, node, tree)))
        return BW_FAILURE;

    bw_word *inner = bw_instance_enter(runner, *handle, &visit, frame, node);
    runner->levels++;
    if (visit.depth <= BW_MAX_RUN_DEPTH)
        status = tick_here(runner, inner);
    runner->levels--;
    bw_instance_leave(runner);
    if (visit.depth > BW_MAX_RUN_DEPTH)
        bw_report_fault(runner, node, BW_FAULT_RANGE, "Trees run each other too deeply");
    if (status != BW_RUNNING && !runner->stopped)
        bw_instance_end(runner->world, handle);
    return status;
}

static bw_started *
started_of(const bw_runner *runner)
{
    return &runner->world->started[bw_runner_agent(runner).slot];
}

static bw_word
first_started(const bw_runner *runner)
{
    return bw_first_started(runner->world, bw_runner_agent(runner).slot);
}

static void
copy_arguments(bw_runner *runner, bw_word *frame, const bw_site *site, bw_instance *instance)
{
    const bw_fields *ports = bw_site_ports(runner->link->program, site);

    for (uint32_t i = 0; i < ports->count; i++) {
        if (site->arguments[i].place.field)
            bw_value_assign(runner->world, runner->link->types[ports->items[i].type],
                            instance->words + instance->frame + ports->items[i].offset,
                            bw_place_read(runner, frame, site->arguments[i].place));
    }
}

void
bw_instance_enlist(bw_world *world, uint32_t slot, bw_word handle)
{
    bw_agent *agent = &world->agents[slot];
    bw_started *started = &world->started[slot];

    *(agent->flags & BW_AGENT_CROWDED ? &instance_at(world, started->last)->next
                                      : &started->first) = handle;
    started->last = handle;
    agent->flags |= BW_AGENT_CROWDED;
    world->distrust |= world->breeds[agent->breed]->concurrent;
}

bool
bw_start_tree(bw_runner *runner, bw_word *frame, uint32_t node, const bw_site *site, bw_word tree)
{
    bw_world *world = runner->world;

    if (!bw_reserve(&world->def.allocator, &world->started, &world->started_capacity,
                    world->slot_room, sizeof *world->started)) {
        world->pool.starved = true;
        bw_report_fault(runner, node, BW_FAULT_MEMORY, NULL);
        return false;
    }

    const bw_word handle =
        site ? create(runner, node, runner->link->sites[site - runner->link->program->sites].link,
                      site->target)
             : create_by_value(runner, node, tree);
    if (!handle)
        return false;
    if (site)
        copy_arguments(runner, frame, site, instance_at(world, handle));
    bw_instance_enlist(world, bw_runner_agent(runner).slot, handle);
    bw_runner_note_change(runner, true);
    return true;
}

bool
bw_find_started(bw_runner *runner, bw_word tree, bool stop)
{
    const bw_world *world = runner->world;
    bool found = false;

    for (bw_word at = first_started(runner); at && (stop || !found);
         at = instance_at(world, at)->next) {
        bw_instance *instance = instance_at(world, at);
        const bw_breed *breed = world->breeds[instance->breed];

        if (!instance->stopped && breed->link->trees[breed->tree]->symbol.index == tree) {
            found = true;
            instance->stopped = stop;
        }
    }
    bw_runner_note_change(runner, found && stop);
    return found;
}

void
bw_tick_instance(bw_runner *runner, bw_word handle)
{
    bw_instance *instance = instance_at(runner->world, handle);
    bw_visit visit;
    bw_word *frame = bw_instance_enter(runner, handle, &visit, NULL, 0);

    if (runner->world->tracer)
        bw_report_node(runner, frame, BW_TRACE_INSTANCE,
                       bw_instance_tree(runner->world, instance)->root, BW_RUNNING);
    bw_runner_refuel(runner);

    const bw_status status = tick_here(runner, frame);
    if (status != BW_RUNNING || runner->stopped) {
        instance->status = (uint8_t)(runner->stopped ? BW_FAILURE : status);
        instance->stopped = true;
        runner->unsettled = true;
    }
    if (runner->stopped)
        bw_halt_stopped(runner, frame, runner->world->breeds[instance->breed]->tree);
    bw_instance_leave(runner);
    if (runner->world->tracer)
        bw_report_end(runner->world, bw_runner_agent(runner));
}

void
bw_tick_started(bw_runner *runner, bw_word last)
{
    bw_word at = last ? first_started(runner) : 0;

    for (; at; at = at == last ? 0 : instance_at(runner->world, at)->next) {
        if (!instance_at(runner->world, at)->stopped)
            bw_tick_instance(runner, at);
    }
}

void
bw_tell_started(bw_runner *runner)
{
    for (bw_word at = first_started(runner); at; at = instance_at(runner->world, at)->next) {
        const bw_instance *instance = instance_at(runner->world, at);
        bw_visit visit;

        if (!instance->stopped) {
            bw_word *frame = bw_instance_enter(runner, at, &visit, NULL, 0);

            bw_tell_listeners(runner, frame, bw_instance_tree(runner->world, instance)->root);
            bw_instance_leave(runner);
        }
    }
}

/* One pass from the oldest on. Returns whether it halted any. */
static bool
reap_once(bw_runner *runner, bool all)
{
    bw_world *world = runner->world;
    bool halted = false;

    for (bw_word before = 0, at = first_started(runner), next; at; at = next) {
        bw_instance *instance = instance_at(world, at);
        const bw_tree *tree = bw_instance_tree(world, instance);
        bw_visit visit;

        if (!instance->stopped && !all) {
            before = at;
            next = instance->next;
            continue;
        }
        instance->stopped = true;

        bw_word *frame = bw_instance_enter(runner, at, &visit, NULL, 0);
        const bw_node *root = &runner->link->program->nodes[tree->root];
        const bool traced = world->tracer && root->lasts && frame[root->strand] != 0;
        if (traced)
            bw_report_node(runner, frame, BW_TRACE_INSTANCE, tree->root, BW_IDLE);
        bw_runner_refuel(runner);
        bw_halt_nodes(runner, frame, tree->root, tree->node_end);
        bw_instance_leave(runner);
        if (traced)
            bw_report_end(world, bw_runner_agent(runner));

        next = instance->next;
        *(before ? &instance_at(world, before)->next : &started_of(runner)->first) = next;
        if (!next)
            started_of(runner)->last = before;
        if (!next && !before)
            agent_of(runner)->flags &= (uint8_t)~BW_AGENT_CROWDED;
        bw_instance_end(world, &at);
        halted = true;
    }
    return halted;
}

void
bw_reap_started(bw_runner *runner, bool all)
{
    /* One's clean-up may stop an older one. */
    while (reap_once(runner, all))
        continue;
}
