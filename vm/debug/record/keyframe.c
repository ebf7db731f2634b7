/* A keyframe: all that a replay needs to begin here. */
#include "core/migrate/migrate.h"
#include "debug/record/recorder.h"

static const uint8_t *
next_section(const uint8_t *section)
{
    return section + 8 + bw_fetch_word(section + 4);
}

/* Bricks can be far larger than the code, and a replay has no scene. */
void
bw_record_program(bw_log *log, const bw_program *program)
{
    const uint8_t *bricks = program->sections, *end = program->bytes_end;

    while (bricks < end && memcmp(bricks, BW_BRICKS_SECTION, 4) != 0)
        bricks = next_section(bricks);

    const uint8_t *rest = bricks < end ? next_section(bricks) : end;
    bw_log_bytes(log, bw_program_identity(program), BW_IDENTITY_SIZE);
    bw_log_number(log, (uint32_t)((bricks - program->sections) + (end - rest)));
    bw_log_bytes(log, program->sections, (size_t)(bricks - program->sections));
    bw_log_bytes(log, rest, (size_t)(end - rest));
}

void
bw_record_name(bw_recorder *recorder, bw_entity_id entity)
{
    const char *name = bw_entity_get_name(recorder->world, entity);

    if (name) {
        bw_log_number(&recorder->log, BW_RECORD_NAME);
        bw_log_number(&recorder->log, entity.slot);
        bw_log_text(&recorder->log, name);
    }
}

/* The oldest first, each with the names of trees that it holds against the others. */
static void
put_links(bw_log *log, const bw_world *world)
{
    uint32_t count = 0;

    for (const bw_link *link = world->links; link; link = link->next)
        count++;
    bw_log_number(log, count);
    for (const bw_link *done = NULL; done != world->links;) {
        const bw_link *link = world->links;

        while (link->next != done)
            link = link->next;
        bw_record_program(log, link->program);
        bw_log_number(log, link->behind);
        for (uint32_t i = 0; i < link->program->tree_count; i++)
            bw_log_number(log, link->trees[i]->link == link && link->trees[i]->tree == i);
        done = link;
    }
}

/* Where programs disagree, which default holds depends on the order of earlier reloads. */
static void
put_defaults(bw_recorder *recorder, const bw_link *link)
{
    const bw_fields *variables = &link->program->variables;

    for (uint32_t i = 0; i < variables->count; i++) {
        const bw_global *global = link->globals[i];

        if (global->scope == BW_FIELD_AGENT ||
            bw_link_is_default(recorder->world, link, &variables->items[i], global->initial))
            continue;
        bw_log_number(&recorder->log, BW_RECORD_DEFAULT);
        bw_log_text(&recorder->log, variables->items[i].name);
        bw_record_value(recorder, global->type, global->initial);
    }
}

static void
exchange_saves(bw_recorder *recorder)
{
    bw_world *world = recorder->world;
    bw_word *const save = world->save;
    const uint32_t capacity = world->save_capacity;

    world->save = recorder->save;
    world->save_capacity = recorder->save_capacity;
    recorder->save = save;
    recorder->save_capacity = capacity;
}

static void
put_snapshot(bw_recorder *recorder)
{
    const bw_error error = recorder->world->error;
    const void *bytes;
    size_t size;

    exchange_saves(recorder);
    recorder->log.failed |= bw_world_save_bare(recorder->world, &bytes, &size) != BW_OK;
    exchange_saves(recorder);
    recorder->world->error = error;
    bw_log_number(&recorder->log, (uint32_t)size);
    bw_log_bytes(&recorder->log, bytes, size);
}

void
bw_record_keyframe(bw_recorder *recorder, bw_piece_kind kind)
{
    const bw_world *world = recorder->world;
    bw_log *log = &recorder->log;

    kind = log->failed ? BW_PIECE_START : kind;
    bw_log_begin_segment(log);
    bw_log_wide(log, bw_world_digest(world));
    bw_log_number(log, world->def.step_budget);
    bw_log_number(log, world->def.cascade_limit);
    bw_log_wide(log, world->pool.limit);
    put_links(log, world);
    put_snapshot(recorder);
    for (const bw_link *link = world->links; link; link = link->next)
        put_defaults(recorder, link);
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        bw_record_name(recorder, (bw_entity_id){ slot, world->agents[slot].generation });
    bw_log_close_piece(log, kind, recorder->frame, world->now);

    recorder->keyframe_time = world->now;
    recorder->keyframe_size = log->size;
    recorder->epoch++;
    recorder->last_slot = recorder->unnamed_count = 0;
    recorder->relinked = recorder->explained = false;
}
