#include "game.h"

#include <brickwork/record.h>

char *
game_source(const char *action)
{
    return g_strdup_printf(
        "<var name='danger' type='int' scope='agent'/><var name='alarm' type='bool' scope='world'/>"
        "<action name='Walk'/><action name='Flee'/><action name='Dance'/>"
        "<tree name='Guard'><var name='flights' type='int'/><Selector _id='root'>"
        "  <If _id='afraid' test='danger > 0' abort='both'><Sequence _id='run'>"
        "    <Script _id='count' code='flights += 1'/><Flee _id='flee'/>"
        "  </Sequence></If>"
        "  <Sequence _id='round'><Wait _id='rest' seconds='1'/>%s</Sequence>"
        "</Selector></tree>",
        action);
}

GBytes *
game_bytecode(const char *action)
{
    g_autofree char *source = game_source(action);

    return compile_source(source);
}

Game *
game_new(const bw_remote_def *def)
{
    g_autofree char *source = game_source("<Walk _id='walk'/>");
    Game *game = g_new0(Game, 1);

    game->fixture = fixture_new(source, NULL);
    fixture_bind(game->fixture, "Dance", keep_running);
    for (int i = 0; i < GUARDS; i++)
        game->guards[i] = fixture_spawn(game->fixture, "Guard", 0);
    if (def)
        assert_ok(bw_remote_create(game->fixture->world, def, &game->remote));
    return game;
}

void
game_free(Game *game)
{
    bw_remote_destroy(game->remote);
    fixture_free(game->fixture);
    g_free(game);
}

void
game_update(Game *game)
{
    bw_world *world = game->fixture->world;
    const guint digit = ++game->frame % 10;

    for (guint i = 0; i < GUARDS; i++)
        fixture_set_int(game->fixture, game->guards[i], "danger", digit == 4 + i || digit == 5 + i);
    assert_ok(bw_world_set(world, bw_world_find_variable(world, "alarm", "bool"),
                           (bw_value){ .boolean = game->frame >= 8 }));
    assert_ok(bw_world_update(world, 1));
    g_string_append(game->fixture->log, ";");
}

void
game_run(Game *game, guint frames)
{
    while (frames-- > 0) {
        g_assert_false(bw_remote_poll(game->remote));
        game_update(game);
    }
}

void
game_assert_undisturbed(const Game *game)
{
    g_autoptr(Game) alone = game_new(NULL);

    game_run(alone, game->frame);
    bw_assert_contains(alone->fixture->log->str, "~Flee");
    g_assert_cmpstr(game->fixture->log->str, ==, alone->fixture->log->str);
}

GBytes *
game_record(guint frames)
{
    g_autoptr(Game) game = game_new(NULL);
    GByteArray *recording = g_byte_array_new();
    bw_recorder *recorder;
    const void *bytes;
    size_t size;

    assert_ok(bw_recorder_create(game->fixture->world, NULL, &recorder));
    game_run(game, frames);
    for (uint64_t cursor = 0; bw_recorder_read(recorder, &cursor, &bytes, &size);)
        g_byte_array_append(recording, bytes, (guint)size);
    bw_recorder_destroy(recorder);
    return g_byte_array_free_to_bytes(recording);
}

/* ---- The wire ---- */

static ptrdiff_t
read_wire(void *user, void *bytes, size_t size)
{
    Wire *wire = user;

    g_assert_false(wire->closed);
    size = MIN(size, wire->to_game->len);
    if (size == 0)
        return wire->gone ? -1 : 0;
    memcpy(bytes, wire->to_game->data, size);
    g_byte_array_remove_range(wire->to_game, 0, (guint)size);
    return (ptrdiff_t)size;
}

static ptrdiff_t
write_wire(void *user, const void *bytes, size_t size)
{
    Wire *wire = user;

    g_assert_false(wire->closed);
    size = MIN(size, wire->room);
    wire->room -= size;
    g_byte_array_append(wire->from_game, bytes, (guint)size);
    return (ptrdiff_t)size;
}

static void
close_wire(void *user)
{
    Wire *wire = user;

    g_assert_false(wire->closed);
    wire->closed = TRUE;
}

Wire *
wire_new(Game *game)
{
    Wire *wire = g_new(Wire, 1);

    *wire = (Wire){ g_byte_array_new(), g_byte_array_new(), .room = G_MAXSIZE };
    assert_ok(bw_remote_accept(
        game->remote, &(bw_remote_stream)BW_REMOTE_STREAM(.read = read_wire, .write = write_wire,
                                                          .close = close_wire, .user = wire)));
    return wire;
}

void
wire_free(Wire *wire)
{
    g_assert_true(wire->closed);
    g_byte_array_unref(wire->to_game);
    g_byte_array_unref(wire->from_game);
    g_free(wire);
}

void
put_word(GByteArray *bytes, guint32 word)
{
    const guint32 little = GUINT32_TO_LE(word);

    g_byte_array_append(bytes, (const guint8 *)&little, sizeof little);
}

static void
put_text(GByteArray *bytes, const char *text)
{
    g_byte_array_append(bytes, (const guint8 *)text, (guint)strlen(text) + 1);
}

void
put_hello(GByteArray *bytes, guint32 version, const char *token)
{
    char padded[65] = "";

    g_strlcpy(padded, token, sizeof padded);
    g_byte_array_append(bytes, (const guint8 *)"\211BWD", 4);
    put_word(bytes, version);
    g_byte_array_append(bytes, (const guint8 *)padded, 64);
}

void
put_message(GByteArray *bytes, guint32 kind, const void *body, gsize size)
{
    put_word(bytes, kind);
    put_word(bytes, (guint32)size);
    if (size > 0)
        g_byte_array_append(bytes, body, (guint)size);
}

void
put_breakpoint(GByteArray *bytes, guint32 on, const char *node, const char *variable)
{
    g_autoptr(GByteArray) body = g_byte_array_new();

    put_word(body, 1);
    put_word(body, on);
    put_word(body, 0);
    put_word(body, 0);
    put_text(body, "Guard");
    put_text(body, node);
    put_text(body, variable);
    put_message(bytes, BW_ASK_BREAKPOINTS, body->data, body->len);
}

void
put_program(GByteArray *bytes, const char *root, GBytes *bytecode)
{
    g_autoptr(GByteArray) body = g_byte_array_new();

    put_text(body, root);
    g_byte_array_append(body, g_bytes_get_data(bytecode, NULL), (guint)g_bytes_get_size(bytecode));
    put_message(bytes, BW_ASK_REPLACE, body->data, body->len);
}

void
put_garbage(GByteArray *bytes, GRand *random, guint size)
{
    while (size-- > 0)
        g_byte_array_append(bytes, &(guint8){ (guint8)g_rand_int(random) }, 1);
}

/* ---- Sessions ---- */

void
keep_waiting(gint64 since, const char *what)
{
    if (g_get_monotonic_time() - since > G_TIME_SPAN_MINUTE)
        g_error("Waited in vain at %s", what);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(200);
}

void
settle(BwDebugSession *session)
{
    WAIT_UNTIL(bw_debug_session_get_state(session) != BW_DEBUG_OPENING &&
               !bw_debug_session_is_busy(session));
}

void
assert_cursor(BwDebugSession *session, const char *expected)
{
    static const char *const kinds[] = {
        [BW_TRACE_START] = "start", [BW_TRACE_RESUME] = "resume", [BW_TRACE_HALT] = "halt",
        [BW_TRACE_WRITE] = "write", [BW_TRACE_SET] = "set",
    };

    settle(session);

    const BwMoment cursor = bw_debug_session_get_cursor(session);
    const BwHistoryStep *step =
        cursor.steps > 0 ? bw_agent_history_get_step(bw_debug_session_get_history(session),
                                                     cursor.frame, cursor.steps - 1)
                         : NULL;
    g_autofree char *found =
        step ? g_strdup_printf("%u: %s %s", cursor.frame,
                               step->kind == BW_TRACE_RESULT ? bw_status_name(step->status)
                                                             : kinds[step->kind],
                               step->name ? step->name : step->node->info->id)
             : g_strdup_printf("%u: nothing", cursor.frame);
    g_assert_cmpstr(found, ==, expected);
}

BwDebugSession *
game_join(Game *game, const bw_remote_def *def)
{
    BwDebugSession *session = bw_debug_session_new_for_world(game->fixture->world, def);

    settle(session);
    g_assert_cmpint(bw_debug_session_get_state(session), ==, BW_DEBUG_RUNNING);
    return session;
}

gboolean
game_play(Game *game, BwDebugSession *session)
{
    if (bw_debug_session_get_state(session) == BW_DEBUG_RUNNING && !bw_debug_session_poll(session))
        game_update(game);
    return bw_debug_session_get_state(session) == BW_DEBUG_HELD &&
           !bw_debug_session_is_busy(session);
}

void
game_assert_held(Game *game, BwDebugSession *session, const char *cursor)
{
    WAIT_UNTIL(game_play(game, session));
    assert_cursor(session, cursor);
    g_assert_cmpuint(game->frame, ==, bw_debug_session_get_cursor(session).frame);
}

static void
on_replaced(BwDebugSession *session G_GNUC_UNUSED, gboolean taken, const char *text,
            Answers *answers)
{
    g_assert_true(g_utf8_validate(text, -1, NULL));
    answers->count++;
    answers->taken = taken;
    g_strlcpy(answers->text, text, sizeof answers->text);
}

void
collect_answers(BwDebugSession *session, Answers *answers)
{
    *answers = (Answers){ 0 };
    g_signal_connect(session, "replaced", G_CALLBACK(on_replaced), answers);
}
