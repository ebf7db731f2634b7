/* Both ends of the debugger's link, over memory. After a .bwc file, any bytes are what a tool sends
   to that game. Otherwise they are what a game sends to the debugger's session. */
#include "../game.h"
#include "../mutators/mutators.h"
#include "../recordings.h"
#include "../sources.h"
#include "debug/client-private.h"
#include "debug/session-private.h"

#define TOKEN "fuzz"
#define POLLS 14
#define MOST_TURNS 200

/* ---- The game's end ---- */

typedef struct {
    BwFuzzGame *game;
    const guint8 *unread;
    gsize left;
    gsize portion; /* What has come for this poll. */
    GByteArray *written;
    guint writes;
    gboolean closed;
} Link;

static ptrdiff_t
read_link(void *user, void *bytes, size_t size)
{
    Link *link = user;

    g_assert_false(link->closed);
    size = MIN(size, MIN(link->left, link->portion));
    memcpy(bytes, link->unread, size);
    link->unread += size;
    link->left -= size;
    link->portion -= size;
    return (ptrdiff_t)size;
}

/* It takes only a part now and then, or nothing. */
static ptrdiff_t
write_link(void *user, const void *bytes, size_t size)
{
    Link *link = user;

    g_assert_false(link->closed);
    link->writes++;
    size = link->writes % 7 == 0 ? 0 : link->writes % 3 == 0 ? size / 2 : size;
    g_byte_array_append(link->written, bytes, (guint)size);
    return (ptrdiff_t)size;
}

static void
close_link(void *user)
{
    Link *link = user;

    g_assert_false(link->closed);
    link->closed = TRUE;
}

static bw_result
replace(void *user, G_GNUC_UNUSED bw_program *old, bw_program *program, bw_error *error)
{
    BwFuzzGame *game = user;
    const bw_result result = bw_fuzz_game_replace(game, program);

    g_strlcpy(error->text, bw_world_error(game->world), sizeof error->text);
    return result;
}

/* Gives whether the tool is still attached at the end. What the game says goes to `written`. */
static gboolean
serve(GBytes *input, GByteArray *written)
{
    gsize at = 0, size;
    const guint8 *data = g_bytes_get_data(input, &size);
    bw_program *program = bw_fuzz_take_program(input, &at);
    g_autoptr(BwFuzzGame) game = program ? bw_fuzz_game_new(program) : NULL;
    Link link = { game, data + at, size - at, .written = written };
    bw_remote *remote;

    bw_program_release(program);
    if (!game)
        return FALSE;

    const bw_remote_def def = BW_REMOTE_DEF(.token = TOKEN, .replace = replace, .user = game);
    g_assert_cmpint(bw_remote_create(game->world, &def, &remote), ==, BW_OK);
    bw_fuzz_game_start(game);
    bw_remote_accept(remote,
                     &(bw_remote_stream)BW_REMOTE_STREAM(.read = read_link, .write = write_link,
                                                         .close = close_link, .user = &link));
    for (int i = 0; i < POLLS && !link.closed; i++) {
        /* The greeting in two halves, then about a message for each poll, and then the rest. */
        link.portion = i < 2 ? BW_HELLO_SIZE / 2 : i < POLLS - 4 ? 8 : link.left;
        if (i >= 2 && link.left >= 8)
            link.portion += bw_fetch_word(link.unread + 4);
        if (!bw_remote_poll(remote))
            bw_fuzz_game_play(game, i % 4 == 3 ? 2 : 1, 0.25);
    }

    const gboolean attached = bw_remote_is_attached(remote);
    bw_remote_destroy(remote);
    g_assert_true(link.closed);
    return attached;
}

/* ---- The tool's end ---- */

static void
settle(void)
{
    for (int i = 0; i < MOST_TURNS && g_main_context_iteration(NULL, FALSE); i++)
        continue;
}

static void
look_at(BwDebugSession *session)
{
    const GArray *agents = bw_debug_session_get_agents(session);
    const GPtrArray *programs = bw_debug_session_get_programs(session);

    g_assert_true(g_utf8_validate(bw_debug_session_get_message(session), -1, NULL));
    for (guint i = 0; i < agents->len; i++)
        g_assert_true(g_utf8_validate(g_array_index(agents, BwDebugAgent, i).name, -1, NULL));
    BW_EACH(BwDebugProgram, program, programs)
        g_assert_cmpuint(g_strv_length(program->trees), ==, g_strv_length(program->tree_files));
    g_array_unref(bw_heat_list(bw_debug_session_get_heat(session, NULL, NULL)));
    bw_fuzz_question(bw_debug_session_get_history(session));
}

static void
steer(BwDebugSession *session, guint turn)
{
    static void (*const moves[])(BwDebugSession *) = {
        bw_debug_session_step_back,  bw_debug_session_continue_back,
        bw_debug_session_step,       bw_debug_session_continue,
        bw_debug_session_pause,      bw_debug_session_step_frame_back,
        bw_debug_session_step_frame, bw_debug_session_follow,
    };
    const GArray *agents = bw_debug_session_get_agents(session);

    if (turn % 3 == 0 && agents->len > 0)
        bw_debug_session_choose(session,
                                g_array_index(agents, BwDebugAgent, turn % agents->len).id);
    moves[turn % G_N_ELEMENTS(moves)](session);
    settle();
}

/* A session whose client has no source, and gets its bytes from us. */
static BwDebugSession *
open_session(void)
{
    bw_world *world;

    g_assert_cmpint(bw_world_create(NULL, &world), ==, BW_OK);

    BwDebugSession *session = bw_debug_session_new_for_world(world, NULL);
    g_clear_pointer(&session->client->remote, bw_remote_destroy);
    session->client->remote_hung_up = FALSE;
    g_byte_array_set_size(session->client->in, 0);
    bw_world_destroy(world);
    return session;
}

static gboolean
listen_to(GBytes *input)
{
    g_autoptr(BwDebugSession) session = open_session();
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 1);
    gsize size;
    const guint8 *data = g_bytes_get_data(input, &size);
    guint turn = bw_crc32(data, size);

    bw_debug_session_add_breakpoint(session,
                                    &(BwBreakpoint){ .on = BW_BREAK_WRITE, .variable = "count" });
    for (gsize at = 0, length; at < size && session->client; at += length) {
        g_autoptr(BwClient) client = g_rc_box_acquire(session->client);

        length = MIN(size - at, at == 0 ? 21 : size / 3 + 1);
        g_byte_array_append(client->in, data + at, (guint)length);
        bw_client_take_messages(client);
        if (at == 0)
            bw_debug_session_send_program(session, NULL, nothing);
        settle();
        if (turn++ % 4 == 0)
            steer(session, turn / 4);
    }

    const gboolean accepted = !bw_debug_session_get_error(session);
    steer(session, turn);
    look_at(session);
    bw_debug_session_close(session);
    steer(session, turn / 8);
    return accepted;
}

static gboolean
run(const guint8 *data, gsize size)
{
    g_autoptr(GBytes) input = bw_fuzz_seal(data, size);
    g_autoptr(GByteArray) written = g_byte_array_new();

    if (bw_fuzz_envelope_size(data, size, 'C') > 0)
        return serve(input, written);
    return !bw_fuzz_asks_too_much(data, size) && listen_to(input);
}

/* ---- Seeds ---- */

/* What the real client says in a session with that game. */
static GBytes *
write_commands(GBytes *bytecode)
{
    bw_program *program = bw_fuzz_take_program(bytecode, &(gsize){ 0 });
    const bw_node_info *root = &program->nodes[program->trees[program->tree_count - 1].root].info;
    const char *variable = program->variables.count ? program->variables.items[0].name : "";
    const bw_breakpoint breakpoints[] = {
        { BW_STOP_ON_START | BW_STOP_ON_HALT, { 0, 1 }, root->tree, root->id, "" },
        { BW_STOP_ON_WRITE | BW_STOP_ON_SET, { 0 }, "", "", variable },
    };
    BwClient *client = bw_client_new(NULL, NULL);

    client->program_limit = G_MAXINT32;
    bw_client_greet(client, TOKEN);
    bw_client_set_breakpoints(client, breakpoints, G_N_ELEMENTS(breakpoints));
    bw_client_ask(client, BW_ASK_PAUSE);
    bw_client_ask(client, BW_ASK_STEP);
    bw_client_ask(client, BW_ASK_CONTINUE);
    bw_client_send_program(client, "", bytecode);
    bw_client_set_breakpoints(client, breakpoints + 1, 1);
    bw_client_ask(client, BW_ASK_CONTINUE);
    bw_client_ask(client, BW_ASK_CONTINUE);

    GBytes *commands = g_bytes_new(client->out->data, client->out->len);
    bw_client_close(client);
    bw_program_release(program);
    return commands;
}

static void
add_seeds(GPtrArray *seeds)
{
    g_autoptr(GPtrArray) games = bw_fuzz_compile_games();

    BW_EACH(GBytes, bytecode, games) {
        g_autoptr(GBytes) commands = write_commands(bytecode);
        GBytes *asked = bw_fuzz_join(bytecode, commands);
        GByteArray *told = g_byte_array_new();

        g_assert_true(serve(asked, told));
        g_ptr_array_add(seeds, asked);
        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(told));
    }
}

/* ---- Mutation ---- */

static gsize
message_size(const guint8 *data, gsize size)
{
    return size >= BW_MESSAGE_HEADER_SIZE &&
                   bw_fetch_word(data + 4) <= size - BW_MESSAGE_HEADER_SIZE
               ? BW_MESSAGE_HEADER_SIZE + bw_fetch_word(data + 4)
               : 0;
}

static gsize
pick_message(const guint8 *data, gsize size, gsize first, GRand *random)
{
    gsize chosen = size, count = 0;

    for (gsize at = first, length; (length = message_size(data + at, size - at)); at += length)
        chosen = bw_fuzz_below(random, ++count) == 0 ? at : chosen;
    return chosen;
}

/* Changes the body of a message, which has `room` bytes to grow in. */
static gsize
mutate_body(guint8 *body, gsize size, gsize room, GRand *random)
{
    const guint8 *inner = memmem(body, MIN(size, 64), BW_FORMAT_MAGIC, 3);

    if (inner && bw_fuzz_below(random, 8) > 0)
        return (inner - body) + bw_fuzz_mutate_envelopes(body + (inner - body),
                                                         size - (inner - body),
                                                         room - (inner - body), random);
    if (g_rand_boolean(random) && room > 0)
        return LLVMFuzzerMutate(body, size, room);
    bw_fuzz_mutate_words(body, size, random);
    return size;
}

static gsize
mutate(guint8 *data, gsize size, gsize capacity, GRand *random)
{
    const gsize program = bw_fuzz_envelope_size(data, size, 'C');
    const gsize first = program > 0 ? MIN(program + BW_HELLO_SIZE, size) : 0;
    const gsize at = pick_message(data, size, first, random), choice = bw_fuzz_below(random, 16);
    const gsize length = message_size(data + at, size - at);

    if (length == 0 || choice == 0)
        return program + LLVMFuzzerMutate(data + program, size - program, capacity - program);
    if (choice == 1) {
        bw_fuzz_mutate_words(data + (program > 0 && g_rand_boolean(random) ? program : at),
                             BW_MESSAGE_HEADER_SIZE, random);
        return size;
    }

    /* In its place comes nothing, another message before it, or itself with another body. */
    const gsize from = choice < 5 ? pick_message(data, size, first, random) : at;
    const gsize dropped = choice == 3 || choice == 4 ? 0 : length;
    gsize added = choice == 2 ? 0 : message_size(data + from, size - from);
    g_autofree guint8 *message = memcpy(g_malloc(added + 64), data + from, added);

    if (choice >= 5) {
        added = BW_MESSAGE_HEADER_SIZE + mutate_body(message + BW_MESSAGE_HEADER_SIZE,
                                                     added - BW_MESSAGE_HEADER_SIZE,
                                                     added + 64 - BW_MESSAGE_HEADER_SIZE, random);
        bw_store_word(message + 4, (guint32)(added - BW_MESSAGE_HEADER_SIZE));
    }
    if (size - dropped + added > capacity)
        return size;
    memmove(data + at + added, data + at + dropped, size - at - dropped);
    memcpy(data + at, message, added);
    return size - dropped + added;
}

const BwFuzzTarget bw_fuzz_protocol = { "protocol", 49152, add_seeds, mutate, run };
