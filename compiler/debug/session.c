/* A session's source, its state, and what it asks of the game. */
#include "debug/session-private.h"
#include "language/vm-text.h"

#include <glib/gi18n-lib.h>

#define LIVE_MEMORY_LIMIT ((gsize)128 << 20)
#define FILE_MEMORY_LIMIT ((gsize)1 << 30)
#define LONGEST_NAME 300 /* So that all breakpoints fit in a message. */

G_STATIC_ASSERT((int)BW_BREAK_START == (int)BW_STOP_ON_START &&
                (int)BW_BREAK_SET == (int)BW_STOP_ON_SET);

G_DEFINE_FINAL_TYPE(BwDebugSession, bw_debug_session, G_TYPE_OBJECT)

static guint signals[BW_SIGNAL_COUNT];

static void
free_breakpoint(gpointer data)
{
    BwBreakpoint *breakpoint = data;

    g_free((char *)breakpoint->tree);
    g_free((char *)breakpoint->node);
    g_free((char *)breakpoint->variable);
    g_free(breakpoint);
}

static void
bw_debug_session_init(BwDebugSession *self)
{
    self->following = self->heat_of_all = TRUE;
    self->heat = bw_heat_new((bw_agent_id){ 0 });
    self->agents = g_array_new(FALSE, FALSE, sizeof(BwDebugAgent));
    self->agent_names = g_string_chunk_new(4096);
    self->programs = g_ptr_array_new_with_free_func(bw_debug_program_free);
    self->linked = g_ptr_array_new();
    self->breakpoints = g_ptr_array_new_with_free_func(free_breakpoint);
    self->matchers = g_array_new(FALSE, FALSE, sizeof(bw_breakpoint));
}

static void
finalize(GObject *object)
{
    BwDebugSession *self = BW_DEBUG_SESSION(object);

    g_clear_handle_id(&self->worker, g_source_remove);
    g_clear_pointer(&self->client, bw_client_close);
    g_clear_pointer(&self->history, bw_agent_history_free);
    bw_heat_free(self->heat);
    g_clear_pointer(&self->replay, bw_replay_destroy);
    g_free(self->error);
    g_free(self->replay_error);
    g_free(self->told_error);
    g_array_unref(self->agents);
    g_string_chunk_free(self->agent_names);
    g_ptr_array_unref(self->programs);
    g_ptr_array_unref(self->linked);
    g_ptr_array_unref(self->breakpoints);
    g_array_unref(self->matchers);
    G_OBJECT_CLASS(bw_debug_session_parent_class)->finalize(object);
}

static void
bw_debug_session_class_init(BwDebugSessionClass *class)
{
    static const char *const plain[] = {
        [BW_SIGNAL_STATE] = "state-changed",
        [BW_SIGNAL_SPAN] = "span-changed",
        [BW_SIGNAL_MOVED] = "moved",
        [BW_SIGNAL_CHOSEN] = "chosen",
        [BW_SIGNAL_HIT] = "hit",
        [BW_SIGNAL_BREAKPOINTS] = "breakpoints-changed",
        [BW_SIGNAL_PROGRAMS] = "programs-changed",
    };

    G_OBJECT_CLASS(class)->finalize = finalize;
    for (gsize i = 0; i < G_N_ELEMENTS(plain); i++)
        signals[i] = g_signal_new(plain[i], BW_TYPE_DEBUG_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    signals[BW_SIGNAL_REPLACED] =
        g_signal_new("replaced", BW_TYPE_DEBUG_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 2, G_TYPE_BOOLEAN, G_TYPE_STRING);
}

void
bw_session_emit(BwDebugSession *self, BwSessionSignal signal)
{
    g_signal_emit(self, signals[signal], 0);
}

/* ---- State ---- */

BwDebugState
bw_debug_session_get_state(BwDebugSession *self)
{
    return self->state;
}

gboolean
bw_debug_session_is_live(BwDebugSession *self)
{
    return self->state == BW_DEBUG_RUNNING || self->state == BW_DEBUG_HELD;
}

const char *
bw_debug_session_get_error(BwDebugSession *self)
{
    return self->replay_error ? self->replay_error : self->error;
}

const char *
bw_debug_session_get_message(BwDebugSession *self)
{
    if (bw_debug_session_get_error(self))
        return bw_debug_session_get_error(self);
    if (self->state == BW_DEBUG_OPENING)
        return self->is_file ? _("Reading the recording…") : _("Waiting for the game…");
    if (self->state == BW_DEBUG_RUNNING)
        return _("The game is running");
    if (self->state == BW_DEBUG_HELD)
        return _("The game is paused");
    return self->is_file ? _("This is a recording")
                         : _("The game has gone, and this is its recording");
}

/* Keeping up with a game does not count, or the state would change twice a frame. */
gboolean
bw_debug_session_is_busy(BwDebugSession *self)
{
    return self->awaited != BW_AWAIT_NOTHING || (self->task != BW_TASK_NONE && !self->following);
}

void
bw_session_tell_state(BwDebugSession *self)
{
    const guint state =
        self->state << 2 | (self->following ? 0 : 2) | (guint)bw_debug_session_is_busy(self);
    const char *error = bw_debug_session_get_error(self);

    if (state == self->told_state && g_strcmp0(error, self->told_error) == 0)
        return;
    self->told_state = state;
    g_free(self->told_error);
    self->told_error = g_strdup(error);
    bw_session_emit(self, BW_SIGNAL_STATE);
}

void
bw_session_let_go(BwDebugSession *self, bw_command_kind command)
{
    bw_client_ask(self->client, command);
    self->state = BW_DEBUG_RUNNING;
}

/* ---- What the source tells. A signal's handler may drop the session. ---- */

static void
send_breakpoints(BwDebugSession *self)
{
    if (self->client && !self->is_file)
        bw_client_set_breakpoints(self->client, (bw_breakpoint *)(gpointer)self->matchers->data,
                                  self->matchers->len);
}

static void
on_welcomed(gpointer user)
{
    BwDebugSession *self = user;

    self->state = BW_DEBUG_RUNNING;
    bw_session_tell_state(self);
}

static void
on_replaced(gpointer user, gboolean taken, const char *text)
{
    g_signal_emit(user, signals[BW_SIGNAL_REPLACED], 0, taken, taken ? text : bw_vm_error(text));
}

static void
on_ended(gpointer user, const char *error)
{
    g_autoptr(BwDebugSession) self = g_object_ref(user);
    guint unanswered = bw_client_count_unanswered(self->client);

    if (!error && !self->has_span)
        error = self->is_file ? _("The file holds no recording")
                              : _("The game has gone before its first frame");
    else if (!error && self->is_file && bw_replay_is_cut_short(self->replay))
        error = _("The recording is cut short");
    self->error = error ? g_utf8_make_valid(error, -1) : NULL;
    g_clear_pointer(&self->client, bw_client_close);
    self->state = self->has_span ? BW_DEBUG_RECORDED : BW_DEBUG_FAILED;
    if (self->following || self->awaited != BW_AWAIT_NOTHING) {
        self->following = FALSE;
        self->awaited = BW_AWAIT_NOTHING;
        bw_session_go(self, (BwStop){ .moment = BW_END_OF(self->last) });
    }
    bw_session_wake(self);
    bw_session_tell_state(self);
    while (unanswered-- > 0)
        on_replaced(self, FALSE, _("The game has gone without an answer"));
}

static void
on_recorded(gpointer user, const guint8 *bytes, gsize size)
{
    g_autoptr(BwDebugSession) self = g_object_ref(user);
    const bw_result result = bw_replay_feed(self->replay, bytes, size);
    guint32 first = 0, last = 0;
    const gboolean has_span = bw_replay_get_span(self->replay, &first, &last);
    const gboolean changed =
        has_span != self->has_span || first != self->first || last != self->last;

    /* The frames that have gone may have been the replay's way on. */
    if (first != self->first && bw_replay_get_frame(self->replay) <= first)
        self->has_world = FALSE;
    self->has_span = has_span;
    self->first = first;
    self->last = last;
    bw_session_wake(self);
    if (result != BW_OK)
        on_ended(self, bw_vm_error(bw_replay_error(self->replay)));
    if (changed)
        bw_session_emit(self, BW_SIGNAL_SPAN);
}

static void
on_state_told(gpointer user, gboolean held, guint32 hit_frame)
{
    BwDebugSession *self = user;
    const BwAwaited awaited = self->awaited;

    if (!held || self->state == BW_DEBUG_HELD)
        return;
    self->state = BW_DEBUG_HELD;
    self->awaited = BW_AWAIT_NOTHING;
    self->following = FALSE;
    if (awaited == BW_AWAIT_STEP)
        bw_session_go(self, (BwStop){ .moment = { self->last, 1 } });
    else if (awaited == BW_AWAIT_NOTHING && hit_frame > 0)
        bw_session_search(self, (BwSearch){ .from.moment.frame = hit_frame });
    else
        bw_session_go(self, (BwStop){ .moment = BW_END_OF(self->last) });
    bw_session_tell_state(self);
}

/* ---- Sources ---- */

static BwDebugSession *
new_session(gboolean is_file)
{
    static const BwClientListener listener = { on_welcomed, on_recorded, on_state_told, on_replaced,
                                               on_ended };
    BwDebugSession *self = g_object_new(BW_TYPE_DEBUG_SESSION, NULL);

    self->is_file = is_file;
    self->client = bw_client_new(&listener, self);
    self->replay = bw_replay_create(
        &(bw_replay_def){ .memory_limit = is_file ? FILE_MEMORY_LIMIT : LIVE_MEMORY_LIMIT });
    if (!self->replay)
        g_error("Out of memory");
    return self;
}

BwDebugSession *
bw_debug_session_new_for_file(const char *path)
{
    BwDebugSession *self = new_session(TRUE);

    bw_client_read_file(self->client, path);
    return self;
}

BwDebugSession *
bw_debug_session_new_for_address(const char *address, const char *token)
{
    BwDebugSession *self = new_session(FALSE);

    bw_client_connect(self->client, address, token);
    return self;
}

BwDebugSession *
bw_debug_session_new_for_world(bw_world *world, const bw_remote_def *def)
{
    BwDebugSession *self = new_session(FALSE);

    bw_client_join(self->client, world, def);
    return self;
}

gboolean
bw_debug_session_poll(BwDebugSession *self)
{
    return self->client && bw_client_poll(self->client);
}

void
bw_debug_session_close(BwDebugSession *self)
{
    if (self->client)
        on_ended(self, self->has_span ? NULL : _("The debugger was closed"));
}

GBytes *
bw_debug_session_dup_recording(BwDebugSession *self)
{
    GByteArray *file = g_byte_array_new();
    const void *piece;
    size_t size;

    for (guint32 i = 0; (piece = bw_replay_get_piece(self->replay, i, &size)); i++)
        g_byte_array_append(file, piece, (guint)size);
    return g_byte_array_free_to_bytes(file);
}

void
bw_debug_session_send_program(BwDebugSession *self, const char *root, GBytes *bytecode)
{
    const char *problem = bw_debug_session_is_live(self)
                              ? bw_client_send_program(self->client, root ? root : "", bytecode)
                              : _("No game is attached");

    if (problem)
        on_replaced(self, FALSE, problem);
}

/* ---- Breakpoints ---- */

static const char *
or_empty(const char *name)
{
    return name ? name : "";
}

guint
bw_debug_session_add_breakpoint(BwDebugSession *self, const BwBreakpoint *breakpoint)
{
    if (self->breakpoints->len == BW_MOST_BREAKPOINTS ||
        strlen(or_empty(breakpoint->tree)) > LONGEST_NAME ||
        strlen(or_empty(breakpoint->node)) > LONGEST_NAME ||
        strlen(or_empty(breakpoint->variable)) > LONGEST_NAME)
        return 0;

    const guint id = ++self->latest_breakpoint;
    BwBreakpoint *copy = g_memdup2(breakpoint, sizeof *breakpoint);
    copy->id = id;
    copy->tree = g_strdup(breakpoint->tree);
    copy->node = g_strdup(breakpoint->node);
    copy->variable = g_strdup(breakpoint->variable);

    const bw_breakpoint matcher = { copy->on, copy->agent, or_empty(copy->tree),
                                    or_empty(copy->node), or_empty(copy->variable) };
    g_ptr_array_add(self->breakpoints, copy);
    g_array_append_val(self->matchers, matcher);
    send_breakpoints(self);
    bw_session_emit(self, BW_SIGNAL_BREAKPOINTS);
    return id;
}

static gboolean
has_id(gconstpointer breakpoint, gconstpointer id)
{
    return ((const BwBreakpoint *)breakpoint)->id == *(const guint *)id;
}

void
bw_debug_session_remove_breakpoint(BwDebugSession *self, guint id)
{
    guint index;

    if (!g_ptr_array_find_with_equal_func(self->breakpoints, &id, has_id, &index))
        return;
    g_array_remove_index(self->matchers, index);
    g_ptr_array_remove_index(self->breakpoints, index);
    send_breakpoints(self);
    bw_session_emit(self, BW_SIGNAL_BREAKPOINTS);
}

const GPtrArray *
bw_debug_session_get_breakpoints(BwDebugSession *self)
{
    return self->breakpoints;
}

const BwBreakpoint *
bw_debug_session_get_hit(BwDebugSession *self)
{
    guint index;

    return g_ptr_array_find_with_equal_func(self->breakpoints, &self->cursor.breakpoint, has_id,
                                            &index)
               ? self->breakpoints->pdata[index]
               : NULL;
}
