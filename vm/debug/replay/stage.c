/* Makes the world of a keyframe. */
#include "core/service.h"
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

/* The row of a keyframe's program. */
typedef struct {
    bw_program *program;
    bool behind;
    const uint8_t *held; /* By tree: whether it holds the name against the other programs. */
} link_row;

static bool
read_row(bw_replay *replay, link_row *row)
{
    row->program = bw_replay_read_program(replay);
    row->behind = bw_read_below(&replay->reader, 2);
    row->held = row->program ? bw_read_bytes(&replay->reader, row->program->tree_count) : NULL;
    return row->held != NULL;
}

/* Looks ahead for the program that has most of the edit's trees. Its place, or BW_NONE. */
static uint32_t
find_edited_row(bw_replay *replay, uint32_t count)
{
    const uint8_t *start = replay->reader.at;
    uint32_t found = BW_NONE, most = 0;
    link_row row;

    for (uint32_t i = 0; i < count && read_row(replay, &row); i++) {
        const uint32_t shared = bw_count_edited_trees(row.program, row.held, replay->def.edited);

        found = shared > 0 && shared >= most ? i : found;
        most = shared > most ? shared : most;
    }
    if (bw_replay_is_well(replay))
        replay->reader.at = start;
    return found;
}

/* Only one that is in front may append to an enum. */
static bool
link_as(bw_replay *replay, bw_program *program, bool behind)
{
    return check(replay, (behind ? bw_world_link_behind : bw_world_link)(replay->world, program));
}

static void
link_recorded(bw_replay *replay, const link_row *row)
{
    if (!link_as(replay, row->program, row->behind))
        return;

    bw_link *link = replay->world->links;
    for (uint32_t i = 0; i < link->program->tree_count && link->program == row->program; i++) {
        if (row->held[i] && link->program->trees[i].event == BW_NONE) {
            link->trees[i]->link = link;
            link->trees[i]->tree = i;
        }
    }
}

static void
link_edited(bw_replay *replay, const link_row *row)
{
    bw_program *edited = replay->def.edited;

    replay->edited = bind_nodes(replay, edited) && link_as(replay, edited, row->behind) &&
                     has_memory(replay, bw_mapping_make(&replay->mapping, row->program, edited,
                                                        NULL, &replay->mapping_arena));
}

/* Gives the program whose place the edit has taken, or NULL. */
static bw_program *
read_links(bw_replay *replay)
{
    const uint32_t count = bw_read_count(&replay->reader);
    const uint32_t edited = replay->def.edited ? find_edited_row(replay, count) : BW_NONE;
    bw_program *recorded = NULL;
    link_row row;

    for (uint32_t i = 0; i < count && bw_replay_is_well(replay) && read_row(replay, &row); i++) {
        (i == edited ? link_edited : link_recorded)(replay, &row);
        recorded = i == edited ? row.program : recorded;
    }
    return recorded;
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
    bw_arena_release(&replay->mapping_arena);
    replay->mapping_arena = (bw_arena){ .allocator = replay->allocator };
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
    def.allocator = replay->allocator;
    def.step_budget = bw_read_number(reader);
    def.cascade_limit = bw_read_number(reader);

    const uint64_t pool_limit = bw_read_wide(reader);
    def.pool_limit = pool_limit < SIZE_MAX ? (size_t)pool_limit : SIZE_MAX;
    if (!has_memory(replay, bw_world_create(&def, &replay->world) == BW_OK) ||
        !check(replay, bw_world_observe(replay->world, &observer)))
        return;

    bw_program *recorded = read_links(replay);
    const uint32_t size = bw_read_count(reader);
    const uint8_t *save = bw_read_bytes(reader, size);
    if (!bw_replay_is_well(replay) ||
        !check(replay, bw_world_load_edited(replay->world, save, size, recorded,
                                            recorded ? replay->def.edited : NULL)))
        return;
    while (bw_replay_is_well(replay) && reader->at < reader->end) {
        const uint32_t record = bw_read_number(reader);

        if (record == BW_RECORD_DEFAULT)
            bw_replay_read_default(replay);
        else if (bw_require(reader, record == BW_RECORD_NAME, "a record is out of place"))
            bw_replay_read_name(replay);
    }
}
