/* The TCP transport, on ports of the loopback address that these tests open. */
#include "debug/remote/private.h"
#include "game.h"

#include <fcntl.h>
#include <gio/gnetworking.h>

static Game *
listening_game(void)
{
    const bw_remote_def def = BW_REMOTE_DEF(.token = TOKEN);
    Game *game = game_new(&def);

    assert_ok(bw_remote_listen(game->remote, NULL, 0));
    return game;
}

static GSocket *
dial(const Game *game, const GByteArray *said)
{
    g_autoptr(GSocketAddress) address =
        g_inet_socket_address_new_from_string("127.0.0.1", bw_remote_get_port(game->remote));
    GSocket *socket = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);

    g_assert_true(g_socket_connect(socket, address, NULL, NULL));
    if (said)
        g_assert_cmpint(g_socket_send(socket, (const char *)said->data, said->len, NULL, NULL), ==,
                        said->len);
    return socket;
}

static BwDebugSession *
attach(const Game *game, const char *token)
{
    g_autofree char *port = g_strdup_printf("%u", bw_remote_get_port(game->remote));

    return bw_debug_session_new_for_address(port, token);
}

static BwDebugState
poll_for(Game *game, BwDebugSession *session)
{
    bw_remote_poll(game->remote);
    return bw_debug_session_get_state(session);
}

static void
test_listen(void)
{
    const bw_remote_def def = BW_REMOTE_DEF(.token = TOKEN);
    g_autoptr(Game) game = listening_game();
    g_autoptr(Game) other = game_new(&def);
    const uint16_t port = bw_remote_get_port(game->remote);
    g_autofree char *in_use = g_strdup_printf("Port %u of 127.0.0.1 is in use", port);

    assert_result(bw_remote_listen(game->remote, NULL, 0), BW_ERROR_ARGUMENT);
    assert_result(bw_remote_listen(other->remote, NULL, port), BW_ERROR_BUSY);
    g_assert_cmpstr(bw_world_error(other->fixture->world), ==, in_use);
    assert_result(bw_remote_listen(other->remote, "not numeric", 0), BW_ERROR_ARGUMENT);
    g_assert_cmpuint(bw_remote_get_port(other->remote), ==, 0);
#if defined(__linux__)
    /* The default has taken the port on one address, and not on all. */
    g_autoptr(Game) beside = game_new(&def);
    assert_ok(bw_remote_listen(beside->remote, "127.0.0.2", port));
#endif
    g_clear_pointer(&game->remote, bw_remote_destroy);
    assert_ok(bw_remote_listen(other->remote, "127.0.0.1", port));
}

static void
test_strangers(void)
{
    g_autoptr(Game) game = listening_game();
    g_autoptr(GPtrArray) strangers = g_ptr_array_new_with_free_func(g_object_unref);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int i = 0; i < 30; i++) {
        g_autoptr(GByteArray) garbage = g_byte_array_new();

        put_garbage(garbage, random, 500);
        g_ptr_array_add(strangers, dial(game, i % 3 ? NULL : garbage));
    }
    game_run(game, 10);

    g_autoptr(BwDebugSession) wrong = attach(game, "a guess");
    WAIT_UNTIL(poll_for(game, wrong) != BW_DEBUG_OPENING);
    g_assert_cmpint(bw_debug_session_get_state(wrong), ==, BW_DEBUG_FAILED);
    bw_assert_contains(bw_debug_session_get_message(wrong), "token");

    g_autoptr(BwDebugSession) right = attach(game, TOKEN);
    WAIT_UNTIL(poll_for(game, right) != BW_DEBUG_OPENING);
    g_assert_cmpint(bw_debug_session_get_state(right), ==, BW_DEBUG_RUNNING);
    game_run(game, 10);
    game_assert_undisturbed(game);

    /* What the game did last still arrives. */
    g_clear_pointer(&game->remote, bw_remote_destroy);
    WAIT_UNTIL(bw_debug_session_get_state(right) == BW_DEBUG_RECORDED);
    g_assert_null(bw_debug_session_get_error(right));
    assert_cursor(right, "10: running root");
}

static gpointer
close_socket(gpointer socket)
{
    g_socket_close(socket, NULL);
    return NULL;
}

/* Closing with unread bytes resets the connection, as the death of a process does. */
static void
test_killed_while_held(void)
{
    g_autoptr(Game) game = listening_game();
    g_autoptr(GByteArray) said = g_byte_array_new();

    put_hello(said, 1, TOKEN);
    put_breakpoint(said, BW_STOP_ON_START, "flee", "");
    put_word(said, BW_ASK_REPLACE);

    g_autoptr(GSocket) tool = dial(game, said);
    WAIT_UNTIL(!bw_remote_poll(game->remote) && bw_remote_is_attached(game->remote));
    game_run(game, 4);
    g_assert_true(bw_remote_poll(game->remote));

    GThread *killer = g_thread_new("killer", close_socket, tool);
    bw_remote_wait(game->remote);
    g_thread_join(killer);
    g_assert_false(bw_remote_is_attached(game->remote));
    game_run(game, 20);
    game_assert_undisturbed(game);
}

static int
get_option(int socket, int level, int option)
{
    int value = 0;

    g_assert_cmpint(getsockopt(socket, level, option, &value, &(socklen_t){ sizeof value }), ==, 0);
    return value;
}

/* Neither a child process nor a machine that has gone keeps the link open. */
static void
test_options(void)
{
    g_autoptr(Game) game = listening_game();
    g_autoptr(BwDebugSession) session = attach(game, TOKEN);

    WAIT_UNTIL(poll_for(game, session) == BW_DEBUG_RUNNING);

    const int peer = (int)game->remote->tool.peer.socket;
    g_assert_cmpint(fcntl(peer, F_GETFD), ==, FD_CLOEXEC);
    g_assert_cmpint(fcntl((int)game->remote->listener, F_GETFD), ==, FD_CLOEXEC);
    g_assert_true(get_option(peer, SOL_SOCKET, SO_KEEPALIVE));
#if defined(__linux__)
    g_assert_cmpint(get_option(peer, IPPROTO_TCP, TCP_KEEPIDLE) +
                        get_option(peer, IPPROTO_TCP, TCP_KEEPINTVL) *
                            get_option(peer, IPPROTO_TCP, TCP_KEEPCNT),
                    ==, 30);
#endif
}

/* Far more is recorded than the system's buffers take. */
static void
test_never_read(void)
{
    g_autoptr(Game) game = listening_game();
    g_autoptr(GByteArray) said = g_byte_array_new();
    g_autofree char *cause = g_strnfill(200000, 'x');

    put_hello(said, 1, TOKEN);

    g_autoptr(GSocket) tool = dial(game, said);
    WAIT_UNTIL(!bw_remote_poll(game->remote) && bw_remote_is_attached(game->remote));
    for (int i = 0; i < 80; i++) {
        bw_world_explain(game->fixture->world, cause);
        game_run(game, 1);
    }
    g_assert_true(bw_remote_is_attached(game->remote));
    g_assert_cmpuint(game->fixture->heap.bytes, >, 80 * 200000);
    g_socket_close(tool, NULL);
    WAIT_UNTIL(!bw_remote_poll(game->remote) && !bw_remote_is_attached(game->remote));
    g_assert_cmpuint(game->fixture->heap.bytes, <, 1 << 20);
    game_assert_undisturbed(game);
}

void
add_socket_tests(void)
{
    g_test_add_func("/sockets/listen", test_listen);
    g_test_add_func("/sockets/strangers", test_strangers);
    g_test_add_func("/sockets/killed-while-held", test_killed_while_held);
    g_test_add_func("/sockets/options", test_options);
    g_test_add_func("/sockets/never-read", test_never_read);
}
