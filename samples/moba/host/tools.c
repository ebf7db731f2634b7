/* What a game adds for Brickwork's debugger: a recording, and a port to attach to. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "tools.h"

#include <brickwork/module.h>
#include <time.h>

#define NAP_MICROSECONDS 10000

static const char *
name_unit(void *arena, bw_entity_id entity)
{
    const Unit *unit = arena_unit(arena, entity);

    return unit && unit->kind != moba_Kind_minion ? unit->name : NULL;
}

static void
nap(long microseconds)
{
    nanosleep(&(struct timespec){ .tv_nsec = microseconds * 1000 }, NULL);
}

static bool
start_debugger(Tools *tools, bw_world *world, const Rules *rules)
{
    const bw_remote_def def = BW_REMOTE_DEF(.token = rules->token);

    if (bw_remote_create(world, &def, &tools->remote) != BW_OK ||
        bw_remote_listen(tools->remote, NULL, (uint16_t)rules->port) != BW_OK)
        return false;
    printf("The debugger can attach to port %u\n", bw_remote_get_port(tools->remote));
    fflush(stdout);
    while (rules->wait && !bw_remote_poll(tools->remote) && !bw_remote_is_attached(tools->remote))
        nap(NAP_MICROSECONDS);
    return true;
}

bool
tools_start(Tools *tools, Arena *arena, const Rules *rules)
{
    const bw_world_observer namer = BW_WORLD_OBSERVER(.name_entity = name_unit, .user = arena);

    if (rules->recording && !(tools->file = fopen(rules->recording, "wb"))) {
        perror(rules->recording);
        return false;
    }
    if (bw_world_observe(arena->world, &namer) == BW_OK &&
        (!tools->file || bw_recorder_create(arena->world, NULL, &tools->recorder) == BW_OK) &&
        (!rules->debug || start_debugger(tools, arena->world, rules)))
        return true;
    fprintf(stderr, "%s\n", bw_world_error(arena->world));
    return false;
}

static void
write_recording(Tools *tools)
{
    const void *bytes;
    size_t size;

    while (tools->recorder && bw_recorder_read(tools->recorder, &tools->cursor, &bytes, &size))
        fwrite(bytes, 1, size, tools->file);
}

void
tools_pause_between_frames(Tools *tools, const Rules *rules)
{
    write_recording(tools);
    if (!tools->remote)
        return;
    fflush(stdout);
    /* Frames are long here, so the debugger is also answered during the pause. */
    for (long left = (long)((uint64_t)(FRAME_SECONDS * 1e6F) / rules->speed);
         left > 0 && !bw_remote_poll(tools->remote); left -= NAP_MICROSECONDS)
        nap(left < NAP_MICROSECONDS ? left : NAP_MICROSECONDS);
    bw_remote_wait(tools->remote);
}

bool
tools_finish(Tools *tools, const Rules *rules)
{
    write_recording(tools);
    bw_remote_destroy(tools->remote);
    bw_recorder_destroy(tools->recorder);
    if (!tools->file)
        return true;

    const bool written = !ferror(tools->file);
    if (fclose(tools->file) == 0 && written)
        return true;
    fprintf(stderr, "%s: The recording could not be written.\n", rules->recording);
    return false;
}
