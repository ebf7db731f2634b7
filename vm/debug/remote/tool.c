/* The attached tool: its commands come in, and the recording goes out. */
#include "debug/record/recorder.h"
#include "debug/remote/private.h"

/* What one poll does at most, so that no tool can take the frame. */
#define COMMANDS_PER_POLL 64
#define READ_PER_POLL (1U << 20)
#define SENT_PER_POLL (8U << 20)

#define READ_AT_ONCE (64U << 10)
#define BATCH_SIZE (64U << 10)
#define MOST_UNREAD_ANSWERS 8

static void
release_buffer(const bw_remote *remote, bw_buffer *buffer)
{
    bw_release(&remote->world->def.allocator, buffer->bytes, buffer->capacity, 1);
    *buffer = (bw_buffer){ 0 };
}

static bool
make_room(bw_remote *remote, bw_buffer *buffer, size_t more)
{
    remote->tool.broken =
        remote->tool.broken || !bw_reserve(&remote->world->def.allocator, &buffer->bytes,
                                           &buffer->capacity, buffer->size + more, 1);
    return !remote->tool.broken;
}

/* ---- Out ---- */

static void
put(bw_remote *remote, const void *bytes, size_t size)
{
    bw_buffer *out = &remote->tool.out;

    if (make_room(remote, out, size)) {
        memcpy(out->bytes + out->size, bytes, size);
        out->size += (uint32_t)size;
    }
}

void
bw_tool_put_word(bw_remote *remote, uint32_t word)
{
    uint8_t bytes[4];

    bw_store_word(bytes, word);
    put(remote, bytes, sizeof bytes);
}

void
bw_tool_put_text(bw_remote *remote, const char *text)
{
    put(remote, text, strlen(text) + 1);
}

uint32_t
bw_tool_begin(bw_remote *remote, bw_news_kind kind)
{
    bw_tool_put_word(remote, kind);
    bw_tool_put_word(remote, 0);
    return remote->tool.out.size;
}

void
bw_tool_end(bw_remote *remote, uint32_t begun)
{
    const bw_buffer *out = &remote->tool.out;

    if (!remote->tool.broken)
        bw_store_word(out->bytes + begun - 4, out->size - begun);
}

static void
put_recording(bw_remote *remote, const uint8_t *bytes, size_t size)
{
    make_room(remote, &remote->tool.out,
              size + (size / BW_LONGEST_MESSAGE + 1) * BW_MESSAGE_HEADER_SIZE);
    for (size_t at = 0; at < size; at += BW_LONGEST_MESSAGE) {
        const uint32_t begun = bw_tool_begin(remote, BW_TELL_RECORDING);

        put(remote, bytes + at, size - at < BW_LONGEST_MESSAGE ? size - at : BW_LONGEST_MESSAGE);
        bw_tool_end(remote, begun);
    }
}

static void
put_state(bw_remote *remote)
{
    bw_tool *tool = &remote->tool;
    const uint32_t begun = bw_tool_begin(remote, BW_TELL_STATE);

    bw_tool_put_word(remote, tool->obeyed);
    bw_tool_put_word(remote, tool->held);
    bw_tool_put_word(remote, tool->held && tool->hit_frame <= tool->frame ? tool->hit_frame : 0);
    bw_tool_end(remote, begun);
    tool->has_news = false;
}

/* The rest waits in the recorder, whose limit thus bounds what a slow reader costs. A state comes
   after the frames that it speaks of. */
static void
fill_batch(bw_remote *remote)
{
    bw_tool *tool = &remote->tool;
    const void *bytes;
    size_t size;

    while (tool->out.size < BATCH_SIZE && !tool->broken) {
        if (!bw_recorder_read(tool->recorder, &tool->cursor, &bytes, &size)) {
            if (tool->has_news)
                put_state(remote);
            return;
        }
        put_recording(remote, bytes, size);
    }
}

/* Returns whether all has gone. */
static bool
flush(bw_remote *remote)
{
    bw_tool *tool = &remote->tool;

    while (tool->sent < tool->out.size && !tool->broken) {
        const ptrdiff_t sent =
            bw_peer_write(&tool->peer, tool->out.bytes + tool->sent, tool->out.size - tool->sent);

        if (sent <= 0) {
            tool->broken = sent < 0;
            return false;
        }
        tool->sent += (uint32_t)sent;
    }
    tool->out.size = tool->sent = tool->answers = 0;
    return !tool->broken;
}

void
bw_tool_send_news(bw_remote *remote)
{
    const bw_buffer *out = &remote->tool.out;

    for (size_t total = 0; flush(remote) && total < SENT_PER_POLL; total += out->size) {
        fill_batch(remote);
        if (out->size == 0)
            return;
    }
}

/* ---- In ---- */

static void
let_go(bw_tool *tool, uint32_t hold_frame)
{
    tool->hit_frame = bw_breakpoints_coming_hit(tool);
    tool->held = false;
    tool->hold_frame = hold_frame;
}

static bool
obey(bw_remote *remote, uint32_t kind, bw_message message)
{
    bw_tool *tool = &remote->tool;

    tool->obeyed++;
    tool->has_news = true;
    switch ((bw_command_kind)kind) {
    case BW_ASK_PAUSE:
        tool->held = true;
        tool->hold_frame = 0;
        return message.left == 0;
    case BW_ASK_CONTINUE:
        let_go(tool, 0);
        return message.left == 0;
    case BW_ASK_STEP:
        let_go(tool, (tool->hold_frame ? tool->hold_frame : tool->frame) + 1);
        return message.left == 0;
    case BW_ASK_BREAKPOINTS:
        return bw_breakpoints_set(remote, message);
    case BW_ASK_REPLACE:
        return ++tool->answers <= MOST_UNREAD_ANSWERS && bw_remote_replace(remote, message);
    }
    return false;
}

/* How much the command that is coming in still lacks, as far as is known. */
static size_t
count_missing(bw_remote *remote)
{
    const bw_buffer *in = &remote->tool.in;

    if (in->size < BW_MESSAGE_HEADER_SIZE)
        return BW_MESSAGE_HEADER_SIZE - in->size;

    const uint32_t kind = bw_fetch_word(in->bytes), size = bw_fetch_word(in->bytes + 4);
    remote->tool.broken |=
        kind < BW_ASK_PAUSE || kind > BW_ASK_REPLACE ||
        size > (kind == BW_ASK_REPLACE ? remote->def.program_limit : BW_LONGEST_MESSAGE);
    return size - (in->size - BW_MESSAGE_HEADER_SIZE);
}

/* The buffer grows with what has come, and not with what a header promises. */
static bool
read_command(bw_remote *remote, size_t *budget)
{
    bw_tool *tool = &remote->tool;

    for (size_t missing; (missing = count_missing(remote)) > 0;) {
        size_t size = missing < READ_AT_ONCE ? missing : READ_AT_ONCE;

        size = size < *budget ? size : *budget;
        if (size == 0 || !make_room(remote, &tool->in, size))
            return false;

        const ptrdiff_t got = bw_peer_read(&tool->peer, tool->in.bytes + tool->in.size, size);
        if (got <= 0) {
            tool->broken = got < 0;
            return false;
        }
        tool->in.size += (uint32_t)got;
        *budget -= (size_t)got;
    }
    return !tool->broken;
}

static void
take_commands(bw_remote *remote)
{
    bw_tool *tool = &remote->tool;
    size_t budget = READ_PER_POLL;

    for (int i = 0; i < COMMANDS_PER_POLL && read_command(remote, &budget); i++) {
        const uint32_t kind = bw_fetch_word(tool->in.bytes);
        const bw_message body = { .at = tool->in.bytes + BW_MESSAGE_HEADER_SIZE,
                                  .left = tool->in.size - BW_MESSAGE_HEADER_SIZE };

        if (!obey(remote, kind, body))
            tool->broken = true;
        tool->in.size = 0;
        if (kind == BW_ASK_REPLACE) {
            release_buffer(remote, &tool->in);
            return;
        }
    }
}

/* ---- Its life ---- */

/* Gives why the tool cannot have one, or NULL. */
static const char *
find_recorder(bw_remote *remote)
{
    bw_recorder *recorder = bw_world_get_recorder(remote->world);

    if (recorder && recorder->for_link)
        return "Another debugger is attached to this world";
    if (!recorder) {
        if (bw_recorder_create(remote->world, NULL, &recorder) != BW_OK)
            return bw_world_error(remote->world);
        recorder->for_host = false;
    }
    recorder->for_link = true;
    remote->tool.recorder = recorder;
    return NULL;
}

/* Also once the host has given its own recorder up, whose limit may have been any. */
static void
limit_recorder(const bw_remote *remote)
{
    bw_recorder *recorder = remote->tool.recorder;

    if (!recorder->for_host) {
        recorder->def = (bw_recorder_def)BW_RECORDER_DEF_DEFAULT;
        recorder->log.limit = recorder->def.memory_limit = remote->def.memory_limit;
    }
}

static void
leave_recorder(bw_remote *remote)
{
    bw_recorder *recorder = remote->tool.recorder;

    bw_breakpoints_clear(remote);
    recorder->for_link = false;
    if (!recorder->for_host)
        bw_recorder_destroy(recorder);
}

void
bw_tool_attach(bw_remote *remote, bw_peer peer)
{
    bw_tool_drop(remote);
    remote->tool = (bw_tool){ .attached = true, .peer = peer, .has_news = true };

    uint32_t begun = bw_tool_begin(remote, BW_TELL_WELCOME);
    bw_tool_put_word(remote, BW_REMOTE_VERSION);
    bw_tool_put_word(remote, (uint32_t)remote->def.program_limit);
    bw_tool_end(remote, begun);

    const char *refusal = find_recorder(remote);
    if (!refusal)
        return;
    begun = bw_tool_begin(remote, BW_TELL_REFUSAL);
    bw_tool_put_text(remote, refusal);
    bw_tool_end(remote, begun);
    flush(remote);
    bw_tool_drop(remote);
}

void
bw_tool_drop(bw_remote *remote)
{
    bw_tool *tool = &remote->tool;

    if (!tool->attached)
        return;
    if (tool->recorder)
        leave_recorder(remote);
    release_buffer(remote, &tool->in);
    release_buffer(remote, &tool->out);
    bw_peer_close(&tool->peer);
    *tool = (bw_tool){ 0 };
}

static void
hold_if_due(bw_tool *tool)
{
    if (!tool->held && ((tool->hit_frame && tool->hit_frame <= tool->frame) ||
                        (tool->hold_frame && tool->hold_frame <= tool->frame))) {
        tool->held = tool->has_news = true;
        tool->hold_frame = 0;
    }
}

void
bw_tool_serve(bw_remote *remote)
{
    bw_tool *tool = &remote->tool;

    tool->frame = bw_recorder_get_frame(tool->recorder);
    limit_recorder(remote);
    if (!tool->broken) {
        hold_if_due(tool);
        take_commands(remote);
        bw_breakpoints_arm(remote);
        bw_tool_send_news(remote);
    }
    if (tool->broken)
        bw_tool_drop(remote);
}
