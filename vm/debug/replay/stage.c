/* Makes the world of a keyframe. */
#include "debug/replay/state.h"

static bool
has_memory(bw_replay *replay, bool has)
{
    if (!has)
        bw_replay_fail(replay, BW_ERROR_MEMORY, "Out of memory");
    return has;
}

static bool
check(bw_replay *replay, bw_result result)
{
    if (result != BW_OK)
        bw_replay_fail(replay, result, bw_world_error(replay->world));
    return result == BW_OK;
}

/* ---- Programs ---- */

static bool
is_linked(const bw_world *world, const bw_program *program)
{
    for (const bw_link *link = world->links; link; link = link->next) {
        if (link->program == program)
            return true;
    }
    return false;
}

static bw_program *
load_program(bw_replay *replay, const uint8_t *identity, const uint8_t *sections, uint32_t size)
{
    bw_program *program = NULL;
    bw_error error;

    if (!has_memory(replay,
                    bw_reserve(&replay->allocator, &replay->programs, &replay->program_capacity,
                               replay->program_count + 1U, sizeof(bw_program *))))
        return NULL;

    const bw_result result =
        bw_program_load_sections(identity, sections, size, &replay->allocator, &program, &error);
    if (result == BW_OK)
        replay->programs[replay->program_count++] = program;
    else
        bw_replay_fail(replay, result, error.text);
    return program;
}

static bool
bind_nodes(bw_replay *replay, const bw_program *program)
{
    for (uint32_t i = 0; i < program->host_count; i++) {
        const bw_binding binding =
            BW_BINDING(.name = program->hosts[i].info.name, .tick = bw_replay_tick,
                       .halt = bw_replay_halt, .user = replay);

        if (!check(replay, bw_world_bind(replay->world, &binding)))
            return false;
    }
    return true;
}

bw_program *
bw_replay_read_program(bw_replay *replay)
{
    const uint8_t *identity = bw_read_bytes(&replay->reader, BW_IDENTITY_SIZE);
    const uint32_t size = bw_read_count(&replay->reader);
    const uint8_t *sections = bw_read_bytes(&replay->reader, size);
    bw_program *program = NULL;

    if (!identity || !sections)
        return NULL;
    for (uint32_t i = 0; i < replay->program_count && !program; i++) {
        if (memcmp(bw_program_identity(replay->programs[i]), identity, BW_IDENTITY_SIZE) == 0 &&
            !is_linked(replay->world, replay->programs[i]))
            program = replay->programs[i];
    }
    program = program ? program : load_program(replay, identity, sections, size);
    return program && bind_nodes(replay, program) ? program : NULL;
}

static void
read_links(bw_replay *replay)
{
    bw_reader *reader = &replay->reader;

    for (uint32_t count = bw_read_count(reader); count > 0; count--) {
        bw_program *program = bw_replay_read_program(replay);
        const bool behind = bw_read_below(reader, 2);

        /* Only one that is in front may append to an enum. */
        if (!program || !check(replay, behind ? bw_world_link_behind(replay->world, program)
                                              : bw_world_link(replay->world, program)))
            return;

        bw_link *link = replay->world->links;
        for (uint32_t i = 0; i < program->tree_count; i++) {
            if (bw_read_below(reader, 2) && program->trees[i].event == BW_NONE) {
                link->trees[i]->link = link;
                link->trees[i]->tree = i;
            }
        }
    }
}

static uint32_t
count_shared_trees(const bw_link *link, const bw_program *edited)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < edited->tree_count; i++) {
        for (uint32_t k = 0; k < link->program->tree_count; k++)
            count += strcmp(edited->trees[i].info.name, link->program->trees[k].info.name) == 0 &&
                     link->trees[k]->link == link;
    }
    return count;
}

static void
put_edit_in(bw_replay *replay)
{
    bw_program *edited = replay->def.edited, *old = NULL;
    uint32_t most = 0;

    for (const bw_link *link = replay->world->links; link; link = link->next) {
        const uint32_t shared = count_shared_trees(link, edited);

        old = shared > most ? link->program : old;
        most = shared > most ? shared : most;
    }
    replay->edited = old && bind_nodes(replay, edited) &&
                     check(replay, bw_world_replace(replay->world, old, edited));
}

/* ---- Names of entities ---- */

static void
forget_name(bw_replay *replay, bw_entity_name *name)
{
    if (name->text)
        bw_release(&replay->allocator, name->text, strlen(name->text) + 1, 1);
    name->text = NULL;
}

void
bw_replay_read_name(bw_replay *replay)
{
    const bw_world *world = replay->world;
    const uint32_t slot = bw_read_below(&replay->reader, world->slot_count);
    const char *text = bw_read_text(&replay->reader);
    const size_t size = strlen(text) + 1;

    if (!bw_replay_is_well(replay) ||
        !has_memory(replay, bw_reserve(&replay->allocator, &replay->names, &replay->name_capacity,
                                       world->slot_count, sizeof *replay->names)))
        return;

    bw_entity_name *name = &replay->names[slot];
    forget_name(replay, name);
    name->generation = world->agents[slot].generation;
    name->text = bw_allocate(&replay->allocator, size, 1);
    if (has_memory(replay, name->text != NULL))
        memcpy(name->text, text, size);
}

const char *
bw_replay_get_name(const bw_replay *replay, bw_entity_id entity)
{
    return entity.slot < replay->name_capacity &&
                   replay->names[entity.slot].generation == entity.generation
               ? replay->names[entity.slot].text
               : NULL;
}

/* ---- The world ---- */

void
bw_replay_unstage(bw_replay *replay)
{
    bw_world_destroy(replay->world);
    replay->world = NULL;
    replay->edited = false;
    for (uint32_t i = 0; i < replay->name_capacity; i++)
        forget_name(replay, &replay->names[i]);
}

void
bw_replay_stage(bw_replay *replay)
{
    bw_reader *reader = &replay->reader;
    bw_world_def def = BW_WORLD_DEF_DEFAULT;
    bw_world_observer observer;

    bw_replay_unstage(replay);
    bw_replay_listen(replay, &def, &observer);
    def.step_budget = bw_read_number(reader);
    def.cascade_limit = bw_read_number(reader);

    const uint64_t pool_limit = bw_read_wide(reader);
    def.pool_limit = pool_limit < SIZE_MAX ? (size_t)pool_limit : SIZE_MAX;
    if (!has_memory(replay, bw_world_create(&def, &replay->world) == BW_OK) ||
        !check(replay, bw_world_observe(replay->world, &observer)))
        return;
    read_links(replay);

    const uint32_t size = bw_read_count(reader);
    const uint8_t *save = bw_read_bytes(reader, size);
    if (!bw_replay_is_well(replay) ||
        !check(replay, bw_world_load(replay->world, save, size, NULL)))
        return;
    while (bw_replay_is_well(replay) && reader->at < reader->end &&
           bw_require(reader, bw_read_number(reader) == BW_RECORD_NAME, "a record is out of place"))
        bw_replay_read_name(replay);
    if (replay->def.edited && bw_replay_is_well(replay))
        put_edit_in(replay);
}
