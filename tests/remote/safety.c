/* Whatever a peer does on a stream, the game takes the course that it would have taken alone. */
#include "debug/replay/replay.h"
#include "game.h"

#include <brickwork/record.h>

static const bw_remote_def usual = BW_REMOTE_DEF(.token = TOKEN);

static Wire *
attach(Game *game)
{
    Wire *wire = wire_new(game);

    put_hello(wire->to_game, 1, TOKEN);
    g_assert_false(bw_remote_poll(game->remote));
    g_assert_true(bw_remote_is_attached(game->remote));
    return wire;
}

static void
run_to_hold(Game *game, guint frame)
{
    while (!bw_remote_poll(game->remote) && game->frame <= frame)
        game_update(game);
    g_assert_cmpuint(game->frame, ==, frame);
}

/* The bodies of the game's messages of one kind, joined. */
static GByteArray *
gather(const Wire *wire, guint32 kind)
{
    GByteArray *bodies = g_byte_array_new();
    const guint8 *bytes = wire->from_game->data;

    for (guint at = 0; at < wire->from_game->len; at += 8 + bw_fetch_word(bytes + at + 4)) {
        if (bw_fetch_word(bytes + at) == kind)
            g_byte_array_append(bodies, bytes + at + 8, bw_fetch_word(bytes + at + 4));
    }
    return bodies;
}

static void
assert_is_alone(Game *game, const Wire *wire)
{
    game_run(game, 12);
    g_assert_true(wire->closed);
    g_assert_false(bw_remote_is_attached(game->remote));
    g_assert_null(bw_world_get_recorder(game->fixture->world));
    game_assert_undisturbed(game);
}

static void
test_definitions(void)
{
    g_autoptr(Game) game = game_new(NULL);
    g_autofree char *too_long = g_strnfill(BW_REMOTE_LONGEST_TOKEN + 1, 'x');
    const char *const tokens[] = { NULL, "", too_long };
    bw_world *world = game->fixture->world;

    assert_result(bw_remote_create(world, NULL, &game->remote), BW_ERROR_ARGUMENT);
    for (gsize i = 0; i < G_N_ELEMENTS(tokens); i++) {
        const bw_remote_def def = BW_REMOTE_DEF(.token = tokens[i]);

        assert_result(bw_remote_create(world, &def, &game->remote), BW_ERROR_ARGUMENT);
        g_assert_null(game->remote);
        bw_assert_contains(bw_world_error(world), "token");
    }

    const bw_remote_def longest = BW_REMOTE_DEF(.token = too_long + 1);
    assert_ok(bw_remote_create(world, &longest, &game->remote));
    g_assert_cmpuint(bw_remote_get_port(game->remote), ==, 0);
}

static void
test_wrong_token(void)
{
    static const char *const tokens[] = { "", "open sesam", "open sesame!", "Open sesame" };

    for (gsize i = 0; i < G_N_ELEMENTS(tokens); i++) {
        g_autoptr(Game) game = game_new(&usual);
        g_autoptr(Wire) wire = wire_new(game);

        /* Not even its version is told. */
        put_hello(wire->to_game, 1 + i % 2, tokens[i]);
        put_message(wire->to_game, BW_ASK_PAUSE, NULL, 0);
        assert_is_alone(game, wire);
        g_assert_cmpuint(wire->from_game->len, ==, 0);
    }
}

static void
test_newer_version(void)
{
    g_autoptr(Game) game = game_new(&usual);
    g_autoptr(Wire) wire = wire_new(game);

    put_hello(wire->to_game, 2, TOKEN);
    put_message(wire->to_game, BW_ASK_PAUSE, NULL, 0);
    assert_is_alone(game, wire);
    g_assert_cmpmem(wire->from_game->data, wire->from_game->len, "\1\0\0\0\4\0\0\0\1\0\0\0", 12);
}

/* Silent peers take every place, and a stranger does not unseat the tool. */
static void
test_silent_peers(void)
{
    g_autoptr(GPtrArray) wires = g_ptr_array_new_with_free_func((GDestroyNotify)wire_free);
    g_autoptr(Game) game = game_new(&usual);

    for (int i = 0; i < 20; i++)
        g_ptr_array_add(wires, wire_new(game));

    Wire *tool = attach(game);
    g_ptr_array_add(wires, tool);
    for (int i = 0; i < 20; i++) {
        Wire *stranger = wire_new(game);

        if (i % 2)
            put_hello(stranger->to_game, 1, "a guess");
        g_ptr_array_add(wires, stranger);
        game_run(game, 1);
    }
    g_assert_false(tool->closed);
    game_assert_undisturbed(game);
}

static void
test_takeover(void)
{
    g_autoptr(Game) game = game_new(&usual);
    g_autoptr(Wire) hung = attach(game);

    put_breakpoint(hung->to_game, BW_STOP_ON_START, "flee", "");
    run_to_hold(game, 4);

    g_autoptr(Wire) next = attach(game);
    g_assert_true(hung->closed);
    game_run(game, 20);
    next->gone = TRUE;
    assert_is_alone(game, next);
}

/* A conversation that arrives byte by byte, and is cut at every place. */
static void
test_killed_tool(void)
{
    g_autoptr(GByteArray) said = g_byte_array_new();
    guint held = 0;

    put_hello(said, 1, TOKEN);
    put_breakpoint(said, BW_STOP_ON_START, "rest", "");
    put_message(said, BW_ASK_CONTINUE, NULL, 0);
    put_message(said, BW_ASK_PAUSE, NULL, 0);
    put_message(said, BW_ASK_STEP, NULL, 0);
    put_message(said, BW_ASK_REPLACE, "case.xml", 8);
    for (guint cut = 0; cut < said->len; cut += cut < 70 ? 7 : 1) {
        g_autoptr(Game) game = game_new(&usual);
        g_autoptr(Wire) wire = wire_new(game);

        for (guint i = 0; i < cut; i++) {
            g_byte_array_append(wire->to_game, said->data + i, 1);
            if (!bw_remote_poll(game->remote))
                game_update(game);
        }
        g_assert_false(wire->closed);
        held += bw_remote_poll(game->remote);
        wire->gone = TRUE;
        assert_is_alone(game, wire);
    }
    g_assert_cmpuint(held, >, 10);
}

static void
put_nearly_sound(GByteArray *bytes, GRand *random)
{
    const guint start = bytes->len;

    put_breakpoint(bytes, g_rand_int(random), "flee", "danger");
    put_message(bytes, (guint32)g_rand_int_range(random, 1, 4), NULL, 0);
    bytes->data[g_rand_int_range(random, (gint)start, (gint)bytes->len)] =
        (guint8)g_rand_int_range(random, 0, 6);
}

static void
test_garbage(void)
{
    for (guint32 seed = 0; seed < 150; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Game) game = game_new(&usual);
        g_autoptr(Wire) wire = wire_new(game);

        if (seed % 5 == 1)
            g_byte_array_append(wire->to_game, (const guint8 *)BW_REMOTE_MAGIC, 4);
        if (seed % 5 >= 2)
            put_hello(wire->to_game, 1, TOKEN);
        if (seed % 5 == 3) {
            put_word(wire->to_game, (guint32)g_rand_int_range(random, 1, 6));
            put_word(wire->to_game, (guint32)g_rand_int_range(random, 0, 60));
        }
        for (int i = 0; i < 8; i++) {
            if (seed % 5 == 4)
                put_nearly_sound(wire->to_game, random);
            else
                put_garbage(wire->to_game, random, 20);
            if (!bw_remote_poll(game->remote))
                game_update(game);
        }
        if (seed % 5 < 2)
            g_assert_cmpuint(wire->from_game->len, ==, 0);
        wire->gone = seed % 5 == 4;
        assert_is_alone(game, wire);
    }
}

static void
test_huge_length(void)
{
    for (guint32 kind = BW_ASK_PAUSE; kind <= BW_ASK_REPLACE; kind++) {
        g_autoptr(Game) game = game_new(&usual);
        g_autoptr(Wire) wire = attach(game);

        put_word(wire->to_game, kind);
        put_word(wire->to_game, kind == BW_ASK_REPLACE ? (64U << 20) + 1 : ~0U);
        assert_is_alone(game, wire);
    }

    /* One that is allowed costs nothing until its bytes come. */
    g_autoptr(Game) game = game_new(&usual);
    g_autoptr(Wire) wire = attach(game);
    const size_t before = game->fixture->heap.bytes;
    put_word(wire->to_game, BW_ASK_REPLACE);
    put_word(wire->to_game, 64U << 20);
    game_run(game, 3);
    g_assert_false(wire->closed);
    g_assert_cmpuint(game->fixture->heap.bytes, <, before + (256 << 10));
    wire->gone = TRUE;
    assert_is_alone(game, wire);
}

static void
test_slow_reader(void)
{
    bw_remote_def def = usual;
    guint32 first, last;

    def.memory_limit = 32 << 10;

    g_autoptr(Game) game = game_new(&def);
    g_autoptr(Wire) wire = attach(game);
    const size_t before = game->fixture->heap.bytes;
    wire->room = 100;
    game_run(game, 2000);
    g_assert_cmpuint(game->fixture->heap.bytes, <, before + 2 * def.memory_limit);

    /* Once it reads again, it finds the latest frames. */
    wire->room = G_MAXSIZE;
    bw_remote_poll(game->remote);

    g_autoptr(GByteArray) recording = gather(wire, BW_TELL_RECORDING);
    bw_replay *replay = bw_replay_create(NULL);
    assert_ok(bw_replay_feed(replay, recording->data, recording->len));
    g_assert_true(bw_replay_get_span(replay, &first, &last));
    g_assert_cmpuint(first, >, 1000);
    g_assert_cmpuint(last, ==, 2000);
    assert_ok(bw_replay_seek(replay, last));
    bw_replay_destroy(replay);

    /* Answers do not pile up either. */
    wire->room = 0;
    for (int i = 0; i < 10; i++)
        put_message(wire->to_game, BW_ASK_REPLACE, "", 1);
    assert_is_alone(game, wire);
}

static void
test_bad_bytecode(void)
{
    g_autoptr(Game) game = game_new(&usual);
    g_autoptr(Wire) wire = attach(game);
    g_autoptr(GBytes) sound = game_bytecode("<Dance _id='dance'/>");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const gsize size = g_bytes_get_size(sound);

    for (guint i = 0; i < 30; i++) {
        guint8 *bytes = g_memdup2(g_bytes_get_data(sound, NULL), size);
        const gsize place = (gsize)g_rand_int_range(random, 1, (gint)size);

        bytes[place] ^= 0x40;

        g_autoptr(GBytes) damaged = g_bytes_new_take(bytes, i % 2 ? size : place);
        g_byte_array_set_size(wire->from_game, 0);
        put_program(wire->to_game, "", damaged);
        game_run(game, 1);

        g_autoptr(GByteArray) answer = gather(wire, BW_TELL_REPLACED);
        g_assert_cmpuint(bw_fetch_word(answer->data), !=, BW_OK);
        bw_assert_contains((const char *)answer->data + 4, "ytecode");
    }
    wire->gone = TRUE;
    assert_is_alone(game, wire);
}

static void
count_trace(void *count, const bw_trace *trace)
{
    g_assert_cmpint(trace->kind, !=, BW_TRACE_SET);
    *(guint *)count += trace->kind == BW_TRACE_START;
}

/* The host's tracer and recorder stay its own, also if it sets the tracer late. */
static void
test_host_tools(gconstpointer late)
{
    g_autoptr(Game) game = game_new(&usual);
    g_autoptr(Game) alone = game_new(NULL);
    bw_world *world = game->fixture->world;
    guint starts = 0, expected = 0;
    bw_recorder *recorder;

    assert_ok(bw_recorder_create(world, NULL, &recorder));
    if (!late)
        assert_ok(bw_world_set_tracer(world, count_trace, &starts));

    g_autoptr(Wire) wire = attach(game);
    put_breakpoint(wire->to_game, BW_STOP_ON_HALT | BW_STOP_ON_SET, "flee", "alarm");
    bw_remote_poll(game->remote);
    if (late)
        assert_ok(bw_world_set_tracer(world, count_trace, &starts));
    run_to_hold(game, 6);
    wire->gone = TRUE;
    game_run(game, 10);
    g_assert_true(bw_world_get_recorder(world) == recorder);

    assert_ok(bw_world_set_tracer(alone->fixture->world, count_trace, &expected));
    game_run(alone, 16);
    g_assert_cmpuint(starts, ==, expected);

    g_autoptr(Wire) next = attach(game);
    bw_recorder_destroy(recorder);
    game_run(game, 1);
    g_assert_false(next->closed);
    next->gone = TRUE;
    assert_is_alone(game, next);
    assert_ok(bw_world_set_tracer(world, NULL, NULL));
}

static void
test_traces_only_for_breakpoints(void)
{
    g_autoptr(Game) game = game_new(&usual);
    g_autoptr(Wire) wire = attach(game);
    g_autoptr(GBytes) sleepy = game_bytecode("<Wait _id='nap' seconds='100'/>");

    put_program(wire->to_game, "", sleepy);
    game_run(game, 10);
    g_assert_cmpuint(fixture_stats(game->fixture).awake, <, GUARDS);
    put_breakpoint(wire->to_game, BW_STOP_ON_START, "absent", "");
    game_run(game, 10);
    g_assert_cmpuint(fixture_stats(game->fixture).awake, ==, GUARDS);
    put_message(wire->to_game, BW_ASK_BREAKPOINTS, "\0\0\0", 4);
    game_run(game, 10);
    g_assert_cmpuint(fixture_stats(game->fixture).awake, <, GUARDS);
    g_clear_pointer(&game->remote, bw_remote_destroy);
}

/* Each allocation of a poll fails in turn. The program that is sent changes nothing. */
static void
test_out_of_memory(void)
{
    g_autoptr(GBytes) same = game_bytecode("<Walk _id='walk'/>");
    guint dropped = 0;

    for (guint failing = 1, made = 1; failing <= made; failing++) {
        g_autoptr(Game) game = game_new(&usual);
        g_autoptr(Wire) wire = wire_new(game);
        Heap *heap = &game->fixture->heap;

        put_hello(wire->to_game, 1, TOKEN);
        put_breakpoint(wire->to_game, BW_STOP_ON_START, "absent", "");
        put_program(wire->to_game, "", same);
        for (made = 0; game->frame < 7;) {
            const guint before = heap->allocations;

            heap->fail_at = failing > made ? before + failing - made : 0;
            g_assert_false(bw_remote_poll(game->remote));
            heap->fail_at = 0;
            made += heap->allocations - before;
            game_update(game);
        }
        dropped += wire->closed;
        wire->gone = TRUE;
        assert_is_alone(game, wire);
    }
    g_assert_cmpuint(dropped, >=, 8);
}

void
add_safety_tests(void)
{
    g_test_add_func("/safety/definitions", test_definitions);
    g_test_add_func("/safety/wrong-token", test_wrong_token);
    g_test_add_func("/safety/newer-version", test_newer_version);
    g_test_add_func("/safety/silent-peers", test_silent_peers);
    g_test_add_func("/safety/takeover", test_takeover);
    g_test_add_func("/safety/killed-tool", test_killed_tool);
    g_test_add_func("/safety/garbage", test_garbage);
    g_test_add_func("/safety/huge-length", test_huge_length);
    g_test_add_func("/safety/slow-reader", test_slow_reader);
    g_test_add_func("/safety/bad-bytecode", test_bad_bytecode);
    g_test_add_data_func("/safety/host-tools", NULL, test_host_tools);
    g_test_add_data_func("/safety/late-tracer", "late", test_host_tools);
    g_test_add_func("/safety/traces-only-for-breakpoints", test_traces_only_for_breakpoints);
    g_test_add_func("/safety/out-of-memory", test_out_of_memory);
}
