/* Stands in for this folder in a library without the debugger, so that a game needs no #if. */
#include "core/world/world.h"

#include <brickwork/remote.h>

bw_result
bw_remote_create(bw_world *world, const bw_remote_def *def, bw_remote **out)
{
    (void)def;
    *out = NULL;
    return bw_fail(&world->error, BW_ERROR_NOT_FOUND, "This build has no debugger");
}

void
bw_remote_destroy(bw_remote *remote)
{
    (void)remote;
}

bw_result
bw_remote_listen(bw_remote *remote, const char *address, uint16_t port)
{
    (void)remote, (void)address, (void)port;
    return BW_ERROR_ARGUMENT;
}

uint16_t
bw_remote_get_port(const bw_remote *remote)
{
    (void)remote;
    return 0;
}

bw_result
bw_remote_accept(bw_remote *remote, const bw_remote_stream *stream)
{
    (void)remote, (void)stream;
    return BW_ERROR_ARGUMENT;
}

bool
bw_remote_poll(bw_remote *remote)
{
    (void)remote;
    return false;
}

void
bw_remote_wait(bw_remote *remote)
{
    (void)remote;
}

bool
bw_remote_is_attached(const bw_remote *remote)
{
    (void)remote;
    return false;
}
