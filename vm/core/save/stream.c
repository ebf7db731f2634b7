#include "core/save/stream.h"

#include "core/migrate/migrate.h"

#include <math.h>

/* ---- Writing ---- */

bool
bw_saver_grow(bw_saver *saver, size_t bytes)
{
    bw_world *world = saver->world;
    const size_t used = saver->at ? (size_t)(saver->at - (uint8_t *)world->save) : 0;

    saver->failed =
        saver->failed || !bw_reserve(&world->def.allocator, &world->save, &world->save_capacity,
                                     (used + bytes) / 4 + 256, sizeof *world->save);
    if (saver->failed)
        return false;
    saver->at = (uint8_t *)world->save + used;
    saver->end = (uint8_t *)(world->save + world->save_capacity);
    return true;
}

void
bw_save_bytes(bw_saver *saver, const void *bytes, size_t size)
{
    const size_t padded = (size + 3) / 4 * 4;

    if (size == 0 || ((size_t)(saver->end - saver->at) < padded && !bw_saver_grow(saver, padded)))
        return;
    memset(saver->at + padded - 4, 0, 4);
    memcpy(saver->at, bytes, size);
    saver->at += padded;
}

void
bw_save_word(bw_saver *saver, uint32_t word)
{
    bw_put_word(saver, word);
}

void
bw_save_wide(bw_saver *saver, uint64_t wide)
{
    bw_put_word(saver, (uint32_t)wide);
    bw_put_word(saver, (uint32_t)(wide >> 32));
}

void
bw_save_float(bw_saver *saver, float number)
{
    bw_put_word(saver, bw_float_word(number));
}

void
bw_save_vec3(bw_saver *saver, bw_vec3 vector)
{
    bw_save_float(saver, vector.x);
    bw_save_float(saver, vector.y);
    bw_save_float(saver, vector.z);
}

void
bw_save_entity(bw_saver *saver, bw_entity_id entity)
{
    bw_put_word(saver, entity.slot);
    bw_put_word(saver, entity.generation);
}

void
bw_save_text(bw_saver *saver, const char *text)
{
    const size_t length = text ? strlen(text) : 0;

    bw_put_word(saver, (uint32_t)length);
    bw_save_bytes(saver, text ? text : "", length + 1);
}

void
bw_save_refuse(bw_saver *saver)
{
    saver->refused = true;
}

/* ---- Reading ---- */

bool
bw_load_require(bw_save_reader *reader, bool holds, const char *problem)
{
    if (!holds && !reader->problem) {
        reader->problem = problem;
        reader->at = reader->end;
    }
    return !reader->problem;
}

const uint8_t *
bw_load_bytes(bw_save_reader *reader, size_t size)
{
    const uint8_t *bytes = reader->at;

    if (!bw_load_require(reader, size <= (size_t)(reader->end - bytes), "it ends too early"))
        return NULL;
    reader->at += (size + 3) / 4 * 4;
    return bytes;
}

uint32_t
bw_load_word(bw_save_reader *reader)
{
    return bw_take_word(reader);
}

uint32_t
bw_load_below(bw_save_reader *reader, uint32_t limit)
{
    return bw_take_below(reader, limit);
}

uint32_t
bw_load_count(bw_save_reader *reader)
{
    const uint32_t count = bw_take_word(reader);

    return bw_load_require(reader, count <= (size_t)(reader->end - reader->at) / 4,
                           "a count is too large")
               ? count
               : 0;
}

uint64_t
bw_load_wide(bw_save_reader *reader)
{
    const uint64_t low = bw_take_word(reader);

    return low | (uint64_t)bw_take_word(reader) << 32;
}

float
bw_load_float(bw_save_reader *reader)
{
    const float number = bw_word_float(bw_take_word(reader));

    return bw_load_require(reader, isfinite(number), "a number is not finite") ? number : 0;
}

bw_vec3
bw_load_vec3(bw_save_reader *reader)
{
    bw_vec3 vector;

    vector.x = bw_load_float(reader);
    vector.y = bw_load_float(reader);
    vector.z = bw_load_float(reader);
    return vector;
}

bw_entity_id
bw_load_entity(bw_save_reader *reader)
{
    const uint32_t slot = bw_take_word(reader);

    return (bw_entity_id){ slot, bw_take_word(reader) };
}

const char *
bw_load_text(bw_save_reader *reader)
{
    const size_t length = bw_take_below(reader, UINT32_MAX);
    const char *text = (const char *)bw_load_bytes(reader, length + 1);

    return text && bw_load_require(reader, text[length] == '\0' && bw_text_is_utf8(text, length),
                                   "a text is not UTF-8")
               ? text
               : "";
}

bool
bw_load_has_entity(const bw_save_reader *reader, bw_entity_id entity)
{
    return entity.slot < reader->entities->slot_count && (entity.generation & 1) &&
           reader->entities->agents[entity.slot].generation == entity.generation;
}

bool
bw_load_is_patched(const bw_save_reader *reader)
{
    return reader->patched;
}

void
bw_load_drop(const bw_save_reader *reader, bw_entity_id entity, const char *name)
{
    if (reader->changing)
        bw_migration_note(reader->changing, BW_CHANGE_DROPPED, entity, NULL, name);
}

/* ---- One part, out and in again ---- */

static bw_result
read_back(bw_world *world, const bw_world_observer *module, const uint8_t *end, bool apply,
          bw_error *error)
{
    const bw_saved_entities entities = { world->agents, world->slot_count };
    bw_save_reader reader = { .at = (const uint8_t *)world->save,
                              .end = end,
                              .entities = &entities,
                              .changing = apply ? world : NULL };
    const bw_result result = module->load(module->user, &reader, apply, error);

    if (reader.problem)
        return bw_fail(error, BW_ERROR_FORMAT, "New tuning cannot be taken: %s", reader.problem);
    return result;
}

bw_result
bw_world_pass_part(bw_world *world, const bw_world_observer *module, bw_error *error)
{
    bw_word *latest = world->save;
    const uint32_t capacity = world->save_capacity;
    bw_saver saver = { .world = world };

    world->save = NULL;
    world->save_capacity = 0;
    module->save(module->user, &saver);

    bw_result result = bw_fail(error, BW_ERROR_MEMORY, "Out of memory");
    if (!saver.failed && (result = read_back(world, module, saver.at, false, error)) == BW_OK)
        result = read_back(world, module, saver.at, true, error);
    bw_release(&world->def.allocator, world->save, world->save_capacity, sizeof *world->save);
    world->save = latest;
    world->save_capacity = capacity;
    return result;
}
