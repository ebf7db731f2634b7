/* The link to a tool, over a stream in memory. */
#include "trial.h"

#include <brickwork/remote.h>
#include <debug/remote/protocol.h>

#define TOKEN "open sesame"

typedef struct {
    bw_program *program;
    GByteArray *orders;
} Session;

typedef struct {
    const GByteArray *orders;
    guint at;
    gboolean closed;
} Stream;

static ptrdiff_t
read_orders(void *user, void *bytes, size_t size)
{
    Stream *stream = user;
    const guint count = (guint)MIN(size, stream->orders->len - stream->at);

    memcpy(bytes, stream->orders->data + stream->at, count);
    stream->at += count;
    return count;
}

static ptrdiff_t
discard(void *user G_GNUC_UNUSED, const void *bytes G_GNUC_UNUSED, size_t size)
{
    return (ptrdiff_t)size;
}

static void
close_stream(void *stream)
{
    ((Stream *)stream)->closed = TRUE;
}

static bw_status
march(bw_call *call G_GNUC_UNUSED, void *status)
{
    return *(const bw_status *)status;
}

/* The tool sends the program that runs already, so whatever becomes of it, the game is the same. */
static void
serve_tool(Trial *trial, gconstpointer data)
{
    const Session *session = data;
    Stream stream = { .orders = session->orders };
    bw_remote *remote;

    trial_open(trial);
    WHOLE(trial,
          bw_world_bind(trial->world, &(bw_binding)BW_BINDING(.name = "March", .tick = march,
                                                              .user = &(bw_status){ BW_RUNNING },
                                                              .user_size = sizeof(bw_status))));
    WHOLE(trial, bw_world_link(trial->world, session->program));

    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(trial->world, NULL));
    WHOLE(trial, bw_agent_spawn(trial->world, &def, NULL));
    WHOLE(trial,
          bw_remote_create(trial->world, &(bw_remote_def)BW_REMOTE_DEF(.token = TOKEN), &remote));
    WHOLE(trial, bw_remote_accept(remote, &(bw_remote_stream)BW_REMOTE_STREAM(
                                              read_orders, discard, close_stream, &stream)));
    for (int i = 0; i < 5; i++) {
        WHOLE(trial, bw_remote_poll(remote) ? BW_ERROR_BUSY : BW_OK);
        PLAY(trial, bw_world_update(trial->world, 0.5));
    }
    g_assert_true(stream.closed ? trial->failing > 0 : stream.at == session->orders->len);
    bw_remote_destroy(remote);
    g_assert_true(stream.closed);
    trial_close(trial);
}

static void
put_word(GByteArray *bytes, gsize word)
{
    const guint32 little = GUINT32_TO_LE((guint32)word);

    g_byte_array_append(bytes, (const guint8 *)&little, sizeof little);
}

static void
put_text(GByteArray *bytes, const char *text)
{
    g_byte_array_append(bytes, (const guint8 *)text, (guint)strlen(text) + 1);
}

static void
put_message(GByteArray *bytes, bw_command_kind kind, GByteArray *body)
{
    put_word(bytes, kind);
    put_word(bytes, body->len);
    g_byte_array_append(bytes, body->data, body->len);
    g_byte_array_set_size(body, 0);
}

static void
test_link(void)
{
    static const guint8 token[BW_REMOTE_LONGEST_TOKEN] = TOKEN;
    g_autoptr(GBytes) bytecode = compile_case("sentry.xml", NULL);
    g_autoptr(GByteArray) orders = g_byte_array_new(), body = g_byte_array_new();
    const Session session = { load_case("sentry.xml", NULL), orders };

    g_byte_array_append(orders, (const guint8 *)BW_REMOTE_MAGIC, 4);
    put_word(orders, BW_REMOTE_VERSION);
    g_byte_array_append(orders, token, sizeof token);

    put_word(body, 1);
    put_word(body, BW_STOP_ON_START);
    put_word(body, 0);
    put_word(body, 0);
    put_text(body, "Sentry");
    put_text(body, "absent");
    put_text(body, "");
    put_message(orders, BW_ASK_BREAKPOINTS, body);

    put_text(body, "");
    g_byte_array_append(body, g_bytes_get_data(bytecode, NULL), (guint)g_bytes_get_size(bytecode));
    put_message(orders, BW_ASK_REPLACE, body);

    fail_each_allocation(serve_tool, &session);
    bw_program_release(session.program);
}

void
add_link_tests(void)
{
    g_test_add_func("/link/tool", test_link);
}
