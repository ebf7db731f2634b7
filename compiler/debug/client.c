/* The tool's side of the protocol. Nothing that a game sends is trusted. */
#include "debug/client-private.h"
#include "language/vm-text.h"
#include "run/reload/changes.h"

#include <glib/gi18n-lib.h>

#define MOST_UNANSWERED 4

BwClient *
bw_client_new(const BwClientListener *listener, gpointer user)
{
    BwClient *self = g_rc_box_new0(BwClient);

    self->listener = listener;
    self->user = user;
    self->in = g_byte_array_new();
    self->out = g_byte_array_new();
    self->cancellable = g_cancellable_new();
    return self;
}

static void
clear(gpointer data)
{
    BwClient *self = data;

    g_free(self->name);
    g_free(self->failure);
    g_byte_array_unref(self->in);
    g_byte_array_unref(self->out);
    g_object_unref(self->cancellable);
    g_clear_object(&self->input);
    g_clear_object(&self->connection);
}

void
bw_client_unref(BwClient *self)
{
    g_rc_box_release_full(self, clear);
}

void
bw_client_close(BwClient *self)
{
    self->listener = NULL;
    bw_client_close_streams(self);
    bw_client_unref(self);
}

void
bw_client_end(BwClient *self, const char *error)
{
    const BwClientListener *listener = g_steal_pointer(&self->listener);

    bw_client_close_streams(self);
    if (listener)
        listener->ended(self->user, error);
}

/* A game says nothing to a wrong token. */
void
bw_client_hang_up(BwClient *self)
{
    bw_client_end(self, self->welcomed || self->is_file
                            ? NULL
                            : _("The game has closed the connection. Is the token right?"));
}

/* ---- Commands ---- */

static void
put_word(GByteArray *out, guint32 word)
{
    guint8 bytes[4];

    bw_store_word(bytes, word);
    g_byte_array_append(out, bytes, sizeof bytes);
}

static void
put_text(GByteArray *out, const char *text)
{
    g_byte_array_append(out, (const guint8 *)text, (guint)strlen(text) + 1);
}

static guint
begin(BwClient *self, bw_command_kind command)
{
    self->commands++;
    put_word(self->out, command);
    put_word(self->out, 0);
    return self->out->len;
}

static void
send_off(BwClient *self, guint begun)
{
    bw_store_word(self->out->data + begun - 4, self->out->len - begun);
    bw_client_flush(self);
}

void
bw_client_greet(BwClient *self, const char *token)
{
    guint8 hello[BW_HELLO_SIZE] = BW_REMOTE_MAGIC;

    bw_store_word(hello + 4, BW_REMOTE_VERSION);
    for (gsize i = 0; i < BW_REMOTE_LONGEST_TOKEN && token[i]; i++)
        hello[8 + i] = (guint8)token[i];
    g_byte_array_append(self->out, hello, sizeof hello);
}

void
bw_client_ask(BwClient *self, bw_command_kind command)
{
    send_off(self, begin(self, command));
}

void
bw_client_set_breakpoints(BwClient *self, const bw_breakpoint *breakpoints, guint count)
{
    const guint begun = begin(self, BW_ASK_BREAKPOINTS);

    put_word(self->out, count);
    for (const bw_breakpoint *each = breakpoints; count-- > 0; each++) {
        put_word(self->out, each->on);
        put_word(self->out, each->agent.slot);
        put_word(self->out, each->agent.generation);
        put_text(self->out, each->tree);
        put_text(self->out, each->node);
        put_text(self->out, each->variable);
    }
    send_off(self, begun);
}

const char *
bw_client_send_program(BwClient *self, const char *root, GBytes *bytecode)
{
    gsize size;
    const guint8 *bytes = g_bytes_get_data(bytecode, &size);

    if (size + strlen(root) + 1 > MIN(self->program_limit, G_MAXINT / MOST_UNANSWERED))
        return _("The program is larger than the game accepts");
    if (self->unanswered >= MOST_UNANSWERED)
        return _("The game has not answered the programs before this one");

    const guint begun = begin(self, BW_ASK_REPLACE);
    self->unanswered++;
    put_text(self->out, root);
    g_byte_array_append(self->out, bytes, (guint)size);
    send_off(self, begun);
    return NULL;
}

guint
bw_client_count_unanswered(const BwClient *self)
{
    return self->unanswered;
}

/* ---- News. Each gives FALSE for a damaged message. ---- */

static gboolean
take_welcome(BwClient *self, bw_message *message)
{
    const guint32 version = bw_message_word(message);

    if (!message->damaged && version != BW_REMOTE_VERSION) {
        g_autofree char *error =
            g_strdup_printf(_("The game speaks version %u of the debugger’s protocol, and this "
                              "program speaks version %u"),
                            version, BW_REMOTE_VERSION);
        bw_client_end(self, error);
        return TRUE;
    }
    self->program_limit = bw_message_word(message);
    if (message->damaged)
        return FALSE;
    self->welcomed = TRUE;
    self->listener->welcomed(self->user);
    return TRUE;
}

static gboolean
take_refusal(BwClient *self, bw_message *message)
{
    g_autofree char *reason = g_utf8_make_valid(bw_message_text(message), -1);
    g_autofree char *error =
        g_strdup_printf(_("The game cannot be debugged: %s"), bw_vm_error(reason));

    if (!message->damaged)
        bw_client_end(self, error);
    return !message->damaged;
}

static gboolean
take_state(BwClient *self, bw_message *message)
{
    const guint32 obeyed = bw_message_word(message);
    const gboolean held = bw_message_word(message) != 0;
    const guint32 hit_frame = bw_message_word(message);

    if (!message->damaged && obeyed == self->commands)
        self->listener->state_told(self->user, held, hit_frame);
    return !message->damaged;
}

static void
describe_change(GString *text, bw_message *message)
{
    const guint32 kind = bw_message_word(message), agents = bw_message_word(message);
    const char *name = bw_message_text(message);
    bw_node_info node = { 0 };

    node.tree = bw_message_text(message);
    node.id = bw_message_text(message);
    node.name = bw_message_text(message);
    node.label = bw_message_text(message);
    node.file = bw_message_text(message);
    node.line = bw_message_word(message);
    if ((message->damaged |= kind < BW_CHANGE_HALTED || kind > BW_CHANGE_DROPPED))
        return;

    g_autofree char *place = *node.name ? g_strdup_printf("%s:%u", node.file, node.line) : NULL;
    g_autofree char *subject = place ? bw_node_info_title(&node) : g_strdup_printf(_("“%s”"), name);
    g_autofree char *line = bw_change_describe(kind, place, subject, agents);
    g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", line);
}

static gboolean
take_answer(BwClient *self, bw_message *message)
{
    const gboolean taken = bw_message_word(message) == BW_OK;
    g_autoptr(GString) text = g_string_new(bw_message_text(message));
    const guint32 left_out = bw_message_word(message);

    for (guint32 count = bw_message_word(message); count > 0 && !message->damaged; count--)
        describe_change(text, message);
    if (message->damaged || self->unanswered == 0)
        return FALSE;
    if (left_out > 0)
        g_string_append_printf(text, "\n%s", _("There were more changes than these"));

    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    self->unanswered--;
    self->listener->replaced(self->user, taken, valid);
    return TRUE;
}

static gboolean
take(BwClient *self, bw_news_kind kind, bw_message message)
{
    switch (kind) {
    case BW_TELL_WELCOME:
        return take_welcome(self, &message);
    case BW_TELL_REFUSAL:
        return take_refusal(self, &message);
    case BW_TELL_RECORDING:
        self->listener->recorded(self->user, message.at, message.left);
        return TRUE;
    case BW_TELL_STATE:
        return take_state(self, &message);
    case BW_TELL_REPLACED:
        return take_answer(self, &message);
    }
    return FALSE;
}

void
bw_client_take_messages(BwClient *self)
{
    /* A listener may poll the game, which adds to `in`. */
    g_autoptr(GByteArray) in = g_steal_pointer(&self->in);
    gboolean sound = TRUE;
    guint at = 0;

    self->in = g_byte_array_new();
    while (sound && self->listener && in->len - at >= BW_MESSAGE_HEADER_SIZE) {
        const guint32 kind = bw_fetch_word(in->data + at), size = bw_fetch_word(in->data + at + 4);

        sound = size <= BW_LONGEST_MESSAGE && (kind == BW_TELL_WELCOME) != self->welcomed;
        if (!sound || in->len - at - BW_MESSAGE_HEADER_SIZE < size)
            break;
        at += BW_MESSAGE_HEADER_SIZE + size;
        sound = take(self, kind, (bw_message){ .at = in->data + at - size, .left = size });
    }
    if (!sound)
        bw_client_end(self, self->welcomed ? _("The game has sent a damaged message")
                                           : _("What answers there is not a Brickwork game"));
    else if (at < in->len)
        g_byte_array_prepend(self->in, in->data + at, in->len - at);
}
