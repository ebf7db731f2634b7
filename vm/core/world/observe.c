/* What modules need of a world: to hear of links and destroys, and to wrap or drop bindings. */
#include "core/service.h"
#include "core/world/world.h"

/* The list has the latest first. */
void
bw_world_list_links(const bw_world *world,
                    void (*linked)(void *user, bw_program *program, bool behind), void *user)
{
    for (const bw_link *told = NULL; told != world->links;) {
        const bw_link *link = world->links;

        while (link->next != told)
            link = link->next;
        linked(user, link->program, link->behind);
        told = link;
    }
}

bw_result
bw_world_observe(bw_world *world, const bw_world_observer *observer)
{
    bw_world_observer ours = { 0 };

    if (world->busy)
        return bw_world_refuse_busy(world);
    if (!bw_adopt_definition(&ours, sizeof ours, observer, offsetof(bw_world_observer, user)) ||
        !ours.save != !ours.load || (ours.save && !ours.name))
        return bw_fail(&world->error, BW_ERROR_ARGUMENT,
                       "An observer needs its size, and to be saved a name, `save` and `load`");
    if (!bw_reserve(&world->def.allocator, &world->observers, &world->observer_capacity,
                    world->observer_count + 1U, sizeof ours))
        return bw_world_out_of_memory(world);
    world->observers[world->observer_count++] = ours;
    if (ours.linked)
        bw_world_list_links(world, ours.linked, ours.user);
    return BW_OK;
}

void
bw_world_forget(bw_world *world, const void *user)
{
    bw_world_host *host;
    uint32_t kept = 0;

    if (world->sealed)
        return;
    for (uint32_t i = 0; i < world->observer_count; i++) {
        if (world->observers[i].user != user)
            world->observers[kept++] = world->observers[i];
    }
    world->observer_count = kept;
    for (uint32_t i = 1; (host = bw_symbols_at(&world->tables[BW_HOSTS], i)); i++) {
        if (host->bound.user == user)
            bw_host_bind(world, host, (bw_binding){ 0 });
    }
}

bool
bw_world_find_binding(const bw_world *world, const char *name, bw_binding *out)
{
    const bw_world_host *host = bw_symbols_find(&world->tables[BW_HOSTS], bw_named(name));

    if (!host || !host->bound.tick)
        return false;
    *out = host->bound;
    out->name = host->symbol.key.name;
    return true;
}

bool
bw_world_is_busy(const bw_world *world)
{
    return world->busy;
}

bool
bw_world_expect(bw_world *world, uint32_t entities)
{
    return !world->sealed && entities <= UINT32_MAX - world->slot_count &&
           bw_world_reserve_slots(world, world->slot_count + entities);
}
