/* How bytes reach a client: from a file, over TCP, or from a world in this process. */
#include "debug/client-private.h"
#include "debug/recording.h"

#include <glib/gi18n-lib.h>

/* Below drawing, so that a game that floods us freezes no window. */
#define PRIORITY G_PRIORITY_DEFAULT_IDLE
#define READ_AT_ONCE (1U << 20)
#define MOST_UNREAD (4U << 20)

/* ---- The main loop's turn, for a world and for what fails at once ---- */

static gboolean
on_idle(gpointer data)
{
    g_autoptr(BwClient) self = g_rc_box_acquire(data);

    self->idle = 0;
    if (self->failure) {
        bw_client_end(self, self->failure);
        return G_SOURCE_REMOVE;
    }
    bw_remote_poll(self->remote);
    if (self->in->len > 0 || self->out->len > 0)
        bw_client_flush(self);
    bw_client_take_messages(self);
    if (self->remote_hung_up)
        bw_client_hang_up(self);
    return G_SOURCE_REMOVE;
}

static void
take_a_turn(BwClient *self)
{
    if (!self->idle && self->listener)
        self->idle = g_idle_add_full(PRIORITY, on_idle, self, NULL);
}

static void
fail_later(BwClient *self, const char *failure)
{
    self->failure = g_utf8_make_valid(failure, -1);
    take_a_turn(self);
}

/* ---- GIO ---- */

static void
fail(BwClient *self, const GError *error)
{
    g_autofree char *text =
        self->is_file
            ? g_strdup_printf(_("Cannot read “%s”: %s"), self->name, error->message)
            : g_strdup_printf(_("Cannot reach a game at %s: %s"), self->name, error->message);

    bw_client_end(self, text);
}

static void read_on(BwClient *self);

static void
on_read(GObject *stream, GAsyncResult *result, gpointer data)
{
    g_autoptr(BwClient) self = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) got =
        g_input_stream_read_bytes_finish(G_INPUT_STREAM(stream), result, &error);
    gsize size = 0;
    const guint8 *bytes = got ? g_bytes_get_data(got, &size) : NULL;

    if (!self->listener)
        return;
    if (error && self->is_file) {
        fail(self, error);
    } else if (size == 0) {
        bw_client_hang_up(self);
    } else if (self->is_file) {
        self->listener->recorded(self->user, bytes, size);
    } else {
        g_byte_array_append(self->in, bytes, (guint)size);
        bw_client_take_messages(self);
    }
    read_on(self);
}

static void
read_on(BwClient *self)
{
    if (self->listener)
        g_input_stream_read_bytes_async(self->input, READ_AT_ONCE, PRIORITY, self->cancellable,
                                        on_read, g_rc_box_acquire(self));
}

/* After a failure, reading comes to an end too, and first gets what the game had sent. */
static void
on_written(GObject *stream, GAsyncResult *result, gpointer data)
{
    g_autoptr(BwClient) self = data;

    g_clear_pointer(&self->writing, g_bytes_unref);
    if (g_output_stream_write_all_finish(G_OUTPUT_STREAM(stream), result, NULL, NULL))
        bw_client_flush(self);
}

void
bw_client_flush(BwClient *self)
{
    if (self->remote)
        take_a_turn(self);
    if (!self->listener || !self->connection || self->writing || self->out->len == 0)
        return;
    self->writing = g_byte_array_free_to_bytes(self->out);
    self->out = g_byte_array_new();
    g_output_stream_write_all_async(g_io_stream_get_output_stream(G_IO_STREAM(self->connection)),
                                    g_bytes_get_data(self->writing, NULL),
                                    g_bytes_get_size(self->writing), G_PRIORITY_DEFAULT,
                                    self->cancellable, on_written, g_rc_box_acquire(self));
}

static void
on_opened(GObject *file, GAsyncResult *result, gpointer data)
{
    g_autoptr(BwClient) self = data;
    g_autoptr(GError) error = NULL;

    self->input = G_INPUT_STREAM(g_file_read_finish(G_FILE(file), result, &error));
    if (self->input)
        read_on(self);
    else
        fail(self, error);
}

void
bw_client_read_file(BwClient *self, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;

    self->is_file = TRUE;
    self->name = g_filename_display_basename(path);
    if (bw_recording_check_file(path, &error))
        g_file_read_async(file, PRIORITY, self->cancellable, on_opened, g_rc_box_acquire(self));
    else
        fail_later(self, error->message);
}

static void
on_connected(GObject *client, GAsyncResult *result, gpointer data)
{
    g_autoptr(BwClient) self = data;
    g_autoptr(GError) error = NULL;

    self->connection = g_socket_client_connect_finish(G_SOCKET_CLIENT(client), result, &error);
    if (!self->connection) {
        fail(self, error);
        return;
    }
    self->input = g_object_ref(g_io_stream_get_input_stream(G_IO_STREAM(self->connection)));
    bw_client_flush(self);
    read_on(self);
}

static GSocketConnectable *
parse_address(const char *address)
{
    g_autofree char *whole = address[strspn(address, "0123456789")] == '\0'
                                 ? g_strconcat("127.0.0.1:", address, NULL)
                                 : g_strdup(address);
    g_autoptr(GSocketConnectable) place = g_network_address_parse(whole, 0, NULL);

    return place && g_network_address_get_port(G_NETWORK_ADDRESS(place)) != 0
               ? g_steal_pointer(&place)
               : NULL;
}

void
bw_client_connect(BwClient *self, const char *address, const char *token)
{
    self->name = g_strstrip(g_utf8_make_valid(address, -1));

    g_autoptr(GSocketConnectable) place = parse_address(self->name);
    if (!place) {
        g_autofree char *text = g_strdup_printf(
            _("“%s” is not an address. Give a port, or a host and port such as localhost:7777."),
            self->name);
        fail_later(self, text);
        return;
    }
    if (!token || !*token || strlen(token) > BW_REMOTE_LONGEST_TOKEN) {
        fail_later(self, _("A token has 1 to 64 bytes"));
        return;
    }

    g_autoptr(GSocketClient) client = g_socket_client_new();
    /* A proxy would see the token. */
    g_socket_client_set_enable_proxy(client, FALSE);
    bw_client_greet(self, token);
    g_socket_client_connect_async(client, place, self->cancellable, on_connected,
                                  g_rc_box_acquire(self));
}

/* ---- A world in this process ---- */

static ptrdiff_t
give_to_world(void *user, void *bytes, size_t size)
{
    BwClient *self = user;

    size = MIN(size, self->out->len);
    if (size > 0) {
        memcpy(bytes, self->out->data, size);
        g_byte_array_remove_range(self->out, 0, (guint)size);
    }
    return (ptrdiff_t)size;
}

static ptrdiff_t
take_from_world(void *user, const void *bytes, size_t size)
{
    BwClient *self = user;

    size = MIN(size, MOST_UNREAD - self->in->len);
    g_byte_array_append(self->in, bytes, (guint)size);
    return (ptrdiff_t)size;
}

static void
on_world_hung_up(void *user)
{
    BwClient *self = user;

    self->remote_hung_up = TRUE;
}

void
bw_client_join(BwClient *self, bw_world *world, const bw_remote_def *def)
{
    const bw_remote_def ours =
        BW_REMOTE_DEF(.token = "in this process", .replace = def ? def->replace : NULL,
                      .user = def ? def->user : NULL);
    const bw_remote_stream stream =
        BW_REMOTE_STREAM(.read = give_to_world, .write = take_from_world, .close = on_world_hung_up,
                         .user = self);

    if (bw_remote_create(world, &ours, &self->remote) != BW_OK) {
        fail_later(self, bw_world_error(world));
        return;
    }
    bw_client_greet(self, ours.token);
    bw_remote_accept(self->remote, &stream);
    bw_client_poll(self);
}

/* The turn also fetches the update that follows this call. */
gboolean
bw_client_poll(BwClient *self)
{
    if (!self->remote)
        return FALSE;
    take_a_turn(self);
    return bw_remote_poll(self->remote);
}

void
bw_client_close_streams(BwClient *self)
{
    g_clear_handle_id(&self->idle, g_source_remove);
    g_clear_pointer(&self->remote, bw_remote_destroy);
    g_cancellable_cancel(self->cancellable);
    /* The game goes on at once, also if the main loop never runs again. */
    if (self->connection)
        g_socket_shutdown(g_socket_connection_get_socket(self->connection), TRUE, TRUE, NULL);
}
