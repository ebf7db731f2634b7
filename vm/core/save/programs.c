/* The programs of a save. */
#include "core/save/loading.h"

static bw_link *
find_linked(const bw_loading *loading, uint32_t taken, const uint8_t *identity)
{
    for (bw_link *link = loading->world->links; link; link = link->next) {
        bool same = memcmp(bw_program_identity(link->program), identity, BW_IDENTITY_SIZE) == 0;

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
    bw_program *program = loading->recorded;
    const bool given =
        program && memcmp(bw_program_identity(program), identity, BW_IDENTITY_SIZE) == 0;
    bw_link *link = NULL;

    if (given)
        bw_program_retain(program);
    if (given || bw_loading_check(loading, bw_program_load_sections(identity, sections, size,
                                                                    &world->def.allocator, &program,
                                                                    &world->error)))
        bw_loading_check(loading,
                         bw_link_prepare(world, &loading->draft, program, NULL, true, &link));
    bw_program_release(program);
    return link;
}

void
bw_read_programs(bw_loading *loading)
{
    bw_save_reader *reader = &loading->reader;
    uint32_t count = bw_load_count(reader), linked = 0;

    for (const bw_link *link = loading->world->links; link; link = link->next)
        linked++;
    /* The save may be of older programs, or have nodes that are yet to start again. */
    if (!bw_loading_check(loading, bw_world_trace_links(loading->world)))
        return;
    loading->links = bw_loading_allocate(loading, &count, sizeof(bw_link *));
    while (loading->link_count < count) {
        const uint8_t *identity = bw_load_bytes(reader, BW_IDENTITY_SIZE);
        const uint32_t size = bw_take_word(reader);
        const uint8_t *sections = bw_load_bytes(reader, size);

        if (!identity || !sections)
            return;

        bw_link *link = find_linked(loading, loading->link_count, identity);
        if (link || (link = link_shadow(loading, identity, sections, size)))
            loading->links[loading->link_count++] = link;
        if (!link || reader->problem)
            return;
        loading->patched |= link->shadow;
    }
    loading->patched |= linked != count;
}
