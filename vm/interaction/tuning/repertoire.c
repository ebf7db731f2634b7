/* The tuning of all linked programs, by type. */
#include "core/program/reader.h"
#include "interaction/tuning/tuning.h"

static void
release(bw_tuning **tuning)
{
    if (*tuning) {
        bw_arena arena = (*tuning)->arena;
        bw_arena_release(&arena);
    }
    *tuning = NULL;
}

static const char *
read_type(bw_repertoire *repertoire, bw_reader *reader, bool behind, const bw_world *world)
{
    const char *name = bw_read_text(reader);
    const uint32_t size = bw_read_count(reader);
    const uint8_t *bytes = reader->at;

    if (reader->problem)
        return reader->problem;
    reader->at += size;

    bw_kind *kind =
        bw_symbols_intern(&repertoire->kinds, &repertoire->allocator, bw_named(name), sizeof *kind);
    if (!kind)
        return bw_tuning_no_memory;
    kind->mentioned = true;
    if (behind && kind->successor)
        return NULL;
    release(&kind->successor);
    if (kind->tuning &&
        (behind || (kind->tuning->size == size && memcmp(kind->tuning->bytes, bytes, size) == 0)))
        return NULL;

    bw_arena arena = { .allocator = repertoire->allocator };
    bw_tuning *tuning = kind->successor = bw_arena_allocate(&arena, 1, sizeof *tuning);
    if (!tuning)
        return bw_tuning_no_memory;
    tuning->arena = arena;

    uint8_t *copy = bw_arena_allocate(&tuning->arena, size, 1);
    if (!copy)
        return bw_tuning_no_memory;
    tuning->bytes = memcpy(copy, bytes, size);
    tuning->size = size;
    return bw_tuning_read(tuning, repertoire, world);
}

bw_result
bw_repertoire_read(bw_repertoire *repertoire, const uint8_t *section, size_t size, bool behind,
                   const bw_world *world, bw_error *error)
{
    bw_reader reader = { section, section + size, NULL };
    const char *problem = NULL;

    while (!problem && reader.at < reader.end)
        problem = read_type(repertoire, &reader, behind, world);
    if (!problem)
        return BW_OK;
    bw_repertoire_abandon(repertoire);
    if (problem == bw_tuning_no_memory)
        return bw_fail(error, BW_ERROR_MEMORY, "Out of memory");
    return bw_fail(error, BW_ERROR_FORMAT, "The interactions of a program cannot be read: %s",
                   problem);
}

void
bw_repertoire_swap(bw_repertoire *repertoire)
{
    bw_kind *kind;

    for (uint32_t i = 1; (kind = bw_symbols_at(&repertoire->kinds, i)); i++) {
        bw_tuning *former = kind->tuning;

        if (kind->withdrawn)
            release(&kind->successor);
        if (kind->successor || kind->withdrawn) {
            kind->tuning = kind->successor;
            kind->successor = former;
            kind->withdrawn = false;
        }
    }
}

void
bw_repertoire_abandon(bw_repertoire *repertoire)
{
    bw_kind *kind;

    for (uint32_t i = 1; (kind = bw_symbols_at(&repertoire->kinds, i)); i++)
        release(&kind->successor);
}

void
bw_repertoire_destroy(bw_repertoire *repertoire)
{
    bw_kind *kind;

    bw_repertoire_abandon(repertoire);
    for (uint32_t i = 1; (kind = bw_symbols_at(&repertoire->kinds, i)); i++)
        release(&kind->tuning);
    bw_symbols_destroy(&repertoire->kinds, &repertoire->allocator);
    bw_symbols_destroy(&repertoire->names, &repertoire->allocator);
    bw_symbols_destroy(&repertoire->postures, &repertoire->allocator);
}

const bw_kind *
bw_repertoire_find(const bw_repertoire *repertoire, const char *type)
{
    const bw_kind *kind = type ? bw_symbols_find(&repertoire->kinds, bw_named(type)) : NULL;

    return kind && kind->tuning ? kind : NULL;
}

bool
bw_kind_is(const bw_kind *kind, const bw_kind *other)
{
    for (uint32_t i = 0; kind != other && kind->tuning && i < kind->tuning->ancestor_count; i++) {
        if (kind->tuning->ancestors[i] == other)
            return true;
    }
    return kind == other;
}

const bw_offer *
bw_tuning_offer(const bw_tuning *tuning, const char *name)
{
    for (uint32_t i = 0; name && i < tuning->offer_count; i++) {
        if (tuning->offers[i].name == name || strcmp(tuning->offers[i].name, name) == 0)
            return &tuning->offers[i];
    }
    return NULL;
}

int
bw_tuning_find_need(const bw_actor_tuning *actor, const char *name)
{
    for (uint32_t i = 0; name && i < actor->need_count; i++) {
        if (strcmp(actor->needs[i].name, name) == 0)
            return (int)i;
    }
    return -1;
}

bw_postures
bw_tuning_postures(const bw_actor_tuning *actor)
{
    bw_postures all = 0;

    for (uint32_t i = 0; i < actor->posture_count; i++)
        all |= actor->postures[i].bit;
    return all;
}
