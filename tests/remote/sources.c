/* Files and games that are not what they should be. The games are sockets of these tests. */
#include "game.h"

#include <unistd.h>

static void
assert_ends(BwDebugSession *session, BwDebugState state, const char *error)
{
    WAIT_UNTIL(bw_debug_session_get_state(session) >= BW_DEBUG_RECORDED);
    settle(session);
    g_assert_cmpint(bw_debug_session_get_state(session), ==, state);
    bw_assert_contains(bw_debug_session_get_message(session), error);
}

static void
test_files(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GBytes) whole = game_record(8);
    g_autoptr(BwDebugSession) absent =
        bw_debug_session_new_for_file(bw_scratch_path(scratch, "absent.bwr"));
    g_autoptr(BwDebugSession) empty =
        bw_debug_session_new_for_file(bw_scratch_write(scratch, "empty.bwr", ""));
    g_autoptr(BwDebugSession) text =
        bw_debug_session_new_for_file(bw_scratch_write(scratch, "text.bwr", "<brickwork/>"));
    g_autoptr(BwDebugSession) cut = bw_debug_session_new_for_file(bw_scratch_write_bytes(
        scratch, "cut.bwr", g_bytes_get_data(whole, NULL), g_bytes_get_size(whole) - 3));

    assert_ends(absent, BW_DEBUG_FAILED, "Cannot read “absent.bwr”");
    assert_ends(empty, BW_DEBUG_FAILED, "holds no recording");
    assert_ends(text, BW_DEBUG_FAILED, "not a Brickwork recording");
    assert_ends(cut, BW_DEBUG_RECORDED, "cut short");
    assert_cursor(cut, "7: running root");

    const char *path = bw_scratch_write_bytes(scratch, "huge.bwr", g_bytes_get_data(whole, NULL),
                                              g_bytes_get_size(whole));
    g_assert_cmpint(truncate(path, (1 << 30) + 1), ==, 0);

    g_autoptr(BwDebugSession) huge = bw_debug_session_new_for_file(path);
    assert_ends(huge, BW_DEBUG_FAILED, "larger than the limit of 1 GiB");
}

/* A socket that has a port, and does not listen yet. */
static GSocket *
take_port(char **address)
{
    g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    GSocket *socket = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);

    g_assert_true(g_socket_bind(socket, any_port, FALSE, NULL));

    g_autoptr(GSocketAddress) taken = g_socket_get_local_address(socket, NULL);
    *address = g_strdup_printf(" 127.0.0.1:%u ",
                               g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(taken)));
    return socket;
}

static void
test_addresses(void)
{
    static const char *const wrong[] = { "", "0", "70000", "127.0.0.1", "127.0.0.1:", "[::1" };
    g_autofree char *address = NULL;
    g_autoptr(GSocket) deaf = take_port(&address);
    g_autoptr(BwDebugSession) refused = bw_debug_session_new_for_address(address, TOKEN);
    g_autoptr(BwDebugSession) tokenless = bw_debug_session_new_for_address(address, "");

    assert_ends(refused, BW_DEBUG_FAILED, "Cannot reach a game at 127.0.0.1:");
    assert_ends(tokenless, BW_DEBUG_FAILED, "token");
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
        g_autoptr(BwDebugSession) session = bw_debug_session_new_for_address(wrong[i], TOKEN);

        assert_ends(session, BW_DEBUG_FAILED, "is not an address");
    }
    g_assert_false(g_socket_is_closed(deaf));
}

/* The game that it attaches to says `said`, and no more. */
static BwDebugSession *
hear_fake(const GByteArray *said, GSocket **game)
{
    g_autofree char *address = NULL;
    g_autoptr(GSocket) listener = take_port(&address);

    g_assert_true(g_socket_listen(listener, NULL));

    BwDebugSession *session = bw_debug_session_new_for_address(address, TOKEN);
    WAIT_UNTIL(g_socket_condition_check(listener, G_IO_IN));
    *game = g_socket_accept(listener, NULL, NULL);
    g_assert_cmpint(g_socket_send(*game, (const char *)said->data, said->len, NULL, NULL), ==,
                    said->len);
    g_socket_shutdown(*game, FALSE, TRUE, NULL);
    return session;
}

#define WELCOME "\1\0\0\0\10\0\0\0\1\0\0\0\0\0\1\0"
#define SAYING(bytes, error)                                                                       \
    {                                                                                              \
        bytes, sizeof(bytes) - 1, error                                                            \
    }

static void
test_wrong_games(void)
{
    static const struct {
        const char *bytes;
        guint size;
        const char *error;
    } cases[] = {
        SAYING("HTTP/1.1 400 Bad Request\r\n", "not a Brickwork game"),
        SAYING("\1\0\0\0\4\0\0\0\7\0\0\0", "version 7"),
        SAYING(WELCOME, "before its first frame"),
        SAYING(WELCOME WELCOME, "damaged message"),
        SAYING(WELCOME "\3\0\0\0\377\377\377\377", "damaged message"),
        SAYING(WELCOME "\77\0\0\0\0\0\0\0", "damaged message"),
        SAYING(WELCOME "\3\0\0\0\4\0\0\0junk", "not a Brickwork recording"),
        SAYING(WELCOME "\2\0\0\0\4\0\0\0No\377\0", "cannot be debugged: No\uFFFD"),
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) said = g_byte_array_new();
        g_autoptr(GSocket) game = NULL;
        g_autoptr(BwDebugSession) session = hear_fake(
            g_byte_array_append(said, (const guint8 *)cases[i].bytes, cases[i].size), &game);

        assert_ends(session, BW_DEBUG_FAILED, cases[i].error);
    }
}

static void
put_news(GByteArray *said, GRand *random)
{
    const guint32 kind = (guint32)g_rand_int_range(random, BW_TELL_RECORDING, BW_TELL_REPLACED + 1);
    g_autoptr(GByteArray) body = g_byte_array_new();

    for (int i = 0; i < 3; i++)
        put_word(body, g_rand_boolean(random) ? (guint32)g_rand_int_range(random, 0, 4)
                                              : g_rand_int(random));
    put_garbage(body, random, (guint)g_rand_int_range(random, 0, 40));
    put_message(said, kind, body->data, body->len);
}

/* The user keeps pressing buttons meanwhile. */
static void
test_garbage(void)
{
    static void (*const buttons[])(BwDebugSession *) = {
        bw_debug_session_pause,      bw_debug_session_continue,  bw_debug_session_continue_back,
        bw_debug_session_step,       bw_debug_session_step_back, bw_debug_session_follow,
        bw_debug_session_step_frame,
    };
    g_autoptr(GBytes) recording = game_record(12);
    guint usable = 0;

    for (guint32 seed = 0; seed < 100; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GByteArray) said = g_byte_array_new();
        g_autoptr(GSocket) game = NULL;

        g_byte_array_append(said, (const guint8 *)WELCOME, sizeof WELCOME - 1);
        put_message(said, BW_TELL_RECORDING, g_bytes_get_data(recording, NULL),
                    g_bytes_get_size(recording));
        for (int i = 0; i < 4; i++)
            put_news(said, random);
        if (seed % 2)
            said->data[g_rand_int_range(random, 0, (gint)said->len)] ^= 0x10;

        g_autoptr(BwDebugSession) session = hear_fake(said, &game);
        bw_debug_session_add_breakpoint(
            session, &(BwBreakpoint){ .on = BW_BREAK_START, .tree = "Guard", .node = "flee" });
        for (int i = 0; i < 20; i++) {
            g_main_context_iteration(NULL, FALSE);
            buttons[g_rand_int_range(random, 0, G_N_ELEMENTS(buttons))](session);
        }
        WAIT_UNTIL(bw_debug_session_get_state(session) >= BW_DEBUG_RECORDED);
        settle(session);
        g_assert_true(g_utf8_validate(bw_debug_session_get_message(session), -1, NULL));
        usable += bw_debug_session_get_agents(session)->len == GUARDS;
    }
    g_assert_cmpuint(usable, >=, 50);
}

void
add_source_tests(void)
{
    g_test_add_func("/sources/files", test_files);
    g_test_add_func("/sources/addresses", test_addresses);
    g_test_add_func("/sources/wrong-games", test_wrong_games);
    g_test_add_func("/sources/garbage", test_garbage);
}
