#include "core/world/world.h"

const bw_host_info *
bw_host_declaration(const bw_world *world, const bw_world_host *host, const bw_link *ignored)
{
    for (const bw_link *link = world->links; link; link = link->next) {
        for (uint32_t i = 0; link != ignored && !link->retired && i < link->program->host_count;
             i++) {
            if (link->hosts[i] == host)
                return &link->program->hosts[i].info;
        }
    }
    return NULL;
}

void
bw_host_bind(const bw_world *world, bw_world_host *host, bw_binding binding)
{
    const bw_tap *tap = world->tap;

    host->bound = host->binding = binding;
    if (tap && binding.tick)
        host->binding = (bw_binding){ .tick = tap->tick, .halt = tap->halt, .user = host };
}

void
bw_host_release(const bw_world *world, bw_world_host *host)
{
    const bw_allocator *allocator = &world->def.allocator;

    if (host->expected)
        bw_release(allocator, host->expected, strlen(host->expected) + 1, 1);
    for (bw_user_copy *copy; (copy = host->copies);) {
        host->copies = copy->next;
        bw_release(allocator, copy, sizeof *copy + copy->size, 1);
    }
}

/* Binding the same again takes no more memory. NULL if there is none. */
static void *
copy_user(const bw_allocator *allocator, bw_world_host *host, const void *user, size_t size)
{
    bw_user_copy *copy;

    for (copy = host->copies; copy; copy = copy->next) {
        if (copy->size == size && memcmp(copy->bytes, user, size) == 0)
            return copy->bytes;
    }
    if (size > SIZE_MAX - sizeof *copy || !(copy = bw_allocate(allocator, sizeof *copy + size, 1)))
        return NULL;
    copy->next = host->copies;
    copy->size = size;
    host->copies = copy;
    return memcpy(copy->bytes, user, size);
}

bw_result
bw_world_bind(bw_world *world, const bw_binding *binding)
{
    const bw_allocator *allocator = &world->def.allocator;
    bw_binding ours = { 0 };

    if (world->busy)
        return bw_world_refuse_busy(world);
    if (!bw_adopt_definition(&ours, sizeof ours, binding, offsetof(bw_binding, user)) ||
        !ours.name || !ours.tick)
        return bw_fail(&world->error, BW_ERROR_ARGUMENT,
                       "A binding needs its size, a name and a tick function");
    if (ours.user_size > 0 && !ours.user)
        return bw_fail(&world->error, BW_ERROR_ARGUMENT, "A binding has a user_size, but no user");

    bw_world_host *host =
        bw_symbols_intern(&world->tables[BW_HOSTS], allocator, bw_named(ours.name), sizeof *host);
    if (!host)
        return bw_world_out_of_memory(world);
    if (ours.user_size > 0 && !(ours.user = copy_user(allocator, host, ours.user, ours.user_size)))
        return bw_world_out_of_memory(world);
    ours.user_size = 0;

    char *expected = NULL;
    if (ours.signature) {
        const bw_host_info *declared = bw_host_declaration(world, host, NULL);
        const size_t size = strlen(ours.signature) + 1;

        if (declared && !bw_signatures_match(ours.signature, declared->signature))
            return bw_fail(&world->error, BW_ERROR_TYPE,
                           "\"%s\" is bound with the ports (%s), but the program declares (%s)",
                           ours.name, ours.signature, declared->signature);
        if (!(expected = bw_allocate(allocator, size, 1)))
            return bw_world_out_of_memory(world);
        memcpy(expected, ours.signature, size);
    }
    if (host->expected)
        bw_release(allocator, host->expected, strlen(host->expected) + 1, 1);
    host->expected = expected;
    ours.name = ours.signature = NULL;
    bw_host_bind(world, host, ours);
    return BW_OK;
}
