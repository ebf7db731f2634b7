/* The programs of a save. */
#include "core/save/loading.h"

#define IDENTITY_SIZE (BW_FORMAT_HEADER_SIZE - 4)

static bw_link *
find_linked(const bw_loading *loading, uint32_t taken, const uint8_t *identity)
{
    for (bw_link *link = loading->world->links; link; link = link->next) {
        bool same = memcmp(link->program->sections - IDENTITY_SIZE, identity, IDENTITY_SIZE) == 0;

        for (uint32_t i = 0; same && i < taken; i++)
            same = loading->links[i] != link;
        if (same)
            return link;
    }
    return NULL;
}

static bw_link *
link_shadow(bw_loading *loading, const uint8_t *identity, const uint8_t *sections, uint32_t size)
{
    bw_world *world = loading->world;
    const size_t whole = BW_FORMAT_HEADER_SIZE + (size_t)size;
    uint8_t *file = bw_arena_allocate(&loading->arena, whole, 1);
    bw_program *program;
    bw_link *link = NULL;

    if (!file) {
        bw_loading_has_memory(loading, false);
        return NULL;
    }
    bw_store_word(file, bw_fetch_word((const uint8_t *)BW_FORMAT_MAGIC));
    bw_store_word(file + 4, bw_fetch_word(identity));
    bw_store_word(file + 8, (uint32_t)whole);
    bw_store_word(file + 12, bw_crc32(sections, size));
    memcpy(file + BW_FORMAT_HEADER_SIZE, sections, size);
    if (bw_loading_check(
            loading, bw_program_load(file, whole, &world->def.allocator, &program, &world->error)))
        bw_loading_check(loading,
                         bw_link_prepare(world, &loading->draft, program, NULL, true, &link));
    bw_program_release(program);
    return link;
}

void
bw_read_programs(bw_loading *loading)
{
    bw_save_reader *reader = &loading->reader;
    uint32_t count = bw_load_count(reader);

    loading->links = bw_loading_allocate(loading, &count, sizeof(bw_link *));
    while (loading->link_count < count) {
        const uint8_t *identity = bw_load_bytes(reader, IDENTITY_SIZE);
        const uint32_t size = bw_take_word(reader);
        const uint8_t *sections = bw_load_bytes(reader, size);

        if (!identity || !sections)
            return;

        bw_link *link = find_linked(loading, loading->link_count, identity);
        if (link || (link = link_shadow(loading, identity, sections, size)))
            loading->links[loading->link_count++] = link;
        if (reader->problem)
            return;
    }
}
