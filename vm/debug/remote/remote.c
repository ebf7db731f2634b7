/* Who may come in, and the poll of each frame. */
#include "debug/remote/private.h"

/* Looking for peers takes a system call, which would show in a short frame. */
#define POLLS_PER_LOOK 16
#define LARGEST_PROGRAM (1U << 30)
#define MILLISECONDS_PER_NAP 5

bw_result
bw_remote_create(bw_world *world, const bw_remote_def *def, bw_remote **out)
{
    bw_remote_def ours = BW_REMOTE_DEF(.token = NULL);

    *out = NULL;
    if (!def ||
        !bw_adopt_definition(&ours, sizeof ours, def, BW_SIZE_THROUGH(bw_remote_def, user)) ||
        !ours.token || !*ours.token || strlen(ours.token) > BW_REMOTE_LONGEST_TOKEN)
        return bw_fail(&world->error, BW_ERROR_ARGUMENT,
                       "The debugger needs a token of 1 to %d bytes", BW_REMOTE_LONGEST_TOKEN);

    bw_remote *remote = bw_allocate(&world->def.allocator, 1, sizeof *remote);
    if (!remote)
        return bw_world_out_of_memory(world);
    memcpy(remote->token, ours.token, strlen(ours.token));
    ours.token = NULL;
    if (ours.program_limit == 0)
        ours.program_limit = 64U << 20;
    if (ours.memory_limit == 0)
        ours.memory_limit = 32U << 20;
    if (ours.program_limit > LARGEST_PROGRAM)
        ours.program_limit = LARGEST_PROGRAM;
    remote->world = world;
    remote->def = ours;
    remote->listener = BW_NO_SOCKET;
    *out = remote;
    return BW_OK;
}

void
bw_remote_destroy(bw_remote *remote)
{
    if (!remote)
        return;
    /* The tool gets the last update too, if the stream takes it. */
    if (remote->tool.attached)
        bw_tool_send_news(remote);
    bw_tool_drop(remote);
    for (uint32_t i = 0; i < remote->stranger_count; i++)
        bw_peer_close(&remote->strangers[i].peer);
    if (remote->listener != BW_NO_SOCKET)
        bw_socket_close_listener(remote->listener);
    bw_release(&remote->world->def.allocator, remote, 1, sizeof *remote);
}

/* ---- Peers ---- */

ptrdiff_t
bw_peer_read(const bw_peer *peer, void *bytes, size_t size)
{
    return peer->stream.read ? peer->stream.read(peer->stream.user, bytes, size)
                             : bw_socket_read(peer->socket, bytes, size);
}

ptrdiff_t
bw_peer_write(const bw_peer *peer, const void *bytes, size_t size)
{
    return peer->stream.read ? peer->stream.write(peer->stream.user, bytes, size)
                             : bw_socket_write(peer->socket, bytes, size);
}

void
bw_peer_close(const bw_peer *peer)
{
    if (!peer->stream.read)
        bw_socket_close(peer->socket);
    else if (peer->stream.close)
        peer->stream.close(peer->stream.user);
}

static bw_peer
take_stranger(bw_remote *remote, uint32_t index)
{
    const bw_peer peer = remote->strangers[index].peer;

    memmove(remote->strangers + index, remote->strangers + index + 1,
            (--remote->stranger_count - index) * sizeof *remote->strangers);
    return peer;
}

/* The oldest makes room, so silent ones lock nobody out. */
static void
add_stranger(bw_remote *remote, bw_peer peer)
{
    if (remote->stranger_count == BW_MOST_STRANGERS) {
        const bw_peer oldest = take_stranger(remote, 0);
        bw_peer_close(&oldest);
    }
    remote->strangers[remote->stranger_count++] = (bw_stranger){ .peer = peer };
}

/* It takes as long wherever the difference lies. */
static bool
has_token(const bw_remote *remote, const uint8_t *token)
{
    volatile uint8_t difference = 0;

    for (size_t i = 0; i < BW_REMOTE_LONGEST_TOKEN; i++)
        difference = difference | (token[i] ^ remote->token[i]);
    return difference == 0;
}

static void
tell_version(const bw_peer *peer)
{
    uint8_t welcome[BW_MESSAGE_HEADER_SIZE + 4];

    bw_store_word(welcome, BW_TELL_WELCOME);
    bw_store_word(welcome + 4, 4);
    bw_store_word(welcome + 8, BW_REMOTE_VERSION);
    bw_peer_write(peer, welcome, sizeof welcome);
}

/* Returns whether it is still a stranger. */
static bool
hear_stranger(bw_remote *remote, uint32_t index)
{
    bw_stranger *stranger = &remote->strangers[index];
    const ptrdiff_t got = bw_peer_read(&stranger->peer, stranger->hello + stranger->size,
                                       BW_HELLO_SIZE - stranger->size);

    stranger->size += got > 0 ? (uint32_t)got : 0;

    const bool plausible = got >= 0 && memcmp(stranger->hello, BW_REMOTE_MAGIC,
                                              stranger->size < 4 ? stranger->size : 4) == 0;
    if (plausible && stranger->size < BW_HELLO_SIZE)
        return true;

    const bool trusted = plausible && has_token(remote, stranger->hello + 8);
    const uint32_t version = bw_fetch_word(stranger->hello + 4);
    const bw_peer peer = take_stranger(remote, index);
    if (trusted && version == BW_REMOTE_VERSION) {
        bw_tool_attach(remote, peer);
        return false;
    }
    if (trusted)
        tell_version(&peer);
    bw_peer_close(&peer);
    return false;
}

static void
hear_strangers(bw_remote *remote, bool on_sockets)
{
    for (uint32_t i = 0; i < remote->stranger_count;) {
        if ((!on_sockets && !remote->strangers[i].peer.stream.read) || hear_stranger(remote, i))
            i++;
    }
}

/* Half of the places at a time, so that each is heard twice before it has to make room. */
static void
accept_strangers(bw_remote *remote)
{
    for (int i = 0; remote->listener != BW_NO_SOCKET && i < BW_MOST_STRANGERS / 2; i++) {
        const bw_socket socket = bw_socket_accept(remote->listener);

        if (socket == BW_NO_SOCKET)
            return;
        add_stranger(remote, (bw_peer){ .socket = socket });
    }
}

bw_result
bw_remote_listen(bw_remote *remote, const char *address, uint16_t port)
{
    if (!remote)
        return BW_ERROR_ARGUMENT;
    if (remote->listener != BW_NO_SOCKET)
        return bw_fail(&remote->world->error, BW_ERROR_ARGUMENT, "The debugger already listens");

    const bw_result result = bw_socket_listen(address ? address : "127.0.0.1", &port,
                                              &remote->listener, &remote->world->error);
    if (result == BW_OK)
        remote->port = port;
    return result;
}

uint16_t
bw_remote_get_port(const bw_remote *remote)
{
    return remote ? remote->port : 0;
}

bw_result
bw_remote_accept(bw_remote *remote, const bw_remote_stream *stream)
{
    bw_remote_stream ours = { 0 };

    if (!remote ||
        !bw_adopt_definition(&ours, sizeof ours, stream, BW_SIZE_THROUGH(bw_remote_stream, user)) ||
        !ours.read || !ours.write)
        return BW_ERROR_ARGUMENT;
    add_stranger(remote, (bw_peer){ BW_NO_SOCKET, ours });
    return BW_OK;
}

/* ---- Each frame ---- */

bool
bw_remote_poll(bw_remote *remote)
{
    if (!remote || remote->world->busy)
        return false;

    const bool looks = remote->polls_to_look == 0 || remote->tool.held;
    if (looks) {
        remote->polls_to_look = POLLS_PER_LOOK;
        accept_strangers(remote);
    }
    remote->polls_to_look--;
    hear_strangers(remote, looks);
    if (remote->tool.attached)
        bw_tool_serve(remote);
    return remote->tool.held;
}

void
bw_remote_wait(bw_remote *remote)
{
    while (bw_remote_poll(remote))
        bw_socket_wait(remote->tool.peer.socket, remote->tool.out.size > 0, MILLISECONDS_PER_NAP);
}

bool
bw_remote_is_attached(const bw_remote *remote)
{
    return remote && remote->tool.attached;
}
