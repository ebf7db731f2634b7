/* The host's job system, and whether it can be used. */
#include "core/schedule/crew.h"

bw_crew *
bw_crew_get(bw_world *world)
{
    if (!world->crew && (world->crew = bw_allocate(&world->def.allocator, 1, sizeof(bw_crew))))
        world->crew->world = world;
    return world->crew;
}

bw_result
bw_world_set_jobs(bw_world *world, const bw_jobs *jobs)
{
    bw_jobs ours = { 0 };

    if (world->busy)
        return bw_world_refuse_busy(world);
    if (jobs && (!bw_adopt_definition(&ours, sizeof ours, jobs, offsetof(bw_jobs, user)) ||
                 !ours.enqueue || !ours.finish || ours.workers - 1 >= BW_MAX_WORKERS))
        return bw_fail(&world->error, BW_ERROR_ARGUMENT,
                       "A job system needs its size, both functions, and 1 to %d workers",
                       BW_MAX_WORKERS);
    if (jobs && !bw_crew_get(world))
        return bw_world_out_of_memory(world);
    if (world->crew)
        world->crew->jobs = ours;
    return BW_OK;
}

bw_result
bw_crew_check_jobs(const bw_world *world, bw_error *error)
{
    if (!world->crew || !world->crew->jobs.enqueue)
        return bw_fail(error, BW_ERROR_NOT_FOUND, "The world has no job system");
    if (world->tracer || world->tap)
        return bw_fail(error, BW_ERROR_BUSY, "The world is being traced or recorded");

    /* A file may call any node concurrent. Only the host knows whether its code is. */
    for (const bw_link *link = world->links; link; link = link->next) {
        const bw_program *program = link->program;

        for (uint32_t i = 0; program->concurrent && i < program->host_count; i++) {
            const bw_binding *bound = &link->hosts[i]->bound;

            if (program->hosts[i].concurrent && bound->tick && !bound->concurrent)
                return bw_fail(error, BW_ERROR_UNBOUND,
                               "\"%s\" is declared concurrent, but is not bound as such",
                               program->hosts[i].info.name);
        }
    }
    return BW_OK;
}

bw_result
bw_world_check_jobs(bw_world *world)
{
    return world->busy ? bw_world_refuse_busy(world) : bw_crew_check_jobs(world, &world->error);
}
