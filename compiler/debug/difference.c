#include "debug/difference.h"

#include "language/vm-text.h"
#include "run/story.h"

#include <core/values/value.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>

/* Values are compared as text. Lists that share their items can be vast, so only so much counts. */
#define LONGEST_VALUE (1U << 20)
#define SHOWN_BYTES 200

typedef struct {
    bw_agent_id agent;
    const bw_node_info *node;
    const char *name, *ports;
    gboolean halting, first;
} Call;

typedef struct {
    bw_agent_id agent; /* None for a write that the host makes to what is shared. */
    const bw_node_info *node;
    const char *name;
} Write;

/* One of the two runs, and what it has done in the latest frame. */
typedef struct {
    bw_replay *replay;
    GArray *calls, *writes;
    GStringChunk *texts;
    const bw_node_info *node; /* The latest to start or go on. */
} Side;

/* ---- The two runs ---- */

static void
on_call(void *user, const bw_call *call, bool halting)
{
    Side *side = user;
    const size_t size = bw_call_describe(call, NULL, 0) + 1;
    g_autofree char *ports = g_malloc(size);

    bw_call_describe(call, ports, size);
    g_array_append_val(side->calls,
                       ((Call){ call->agent, bw_call_node(call), bw_call_get_host(call)->name,
                                g_string_chunk_insert(side->texts, ports), halting,
                                call->first && bw_call_get_host(call)->kind == BW_HOST_ACTION }));
}

static void
on_trace(void *user, const bw_trace *trace)
{
    Side *side = user;

    if (trace->kind == BW_TRACE_START || trace->kind == BW_TRACE_RESUME)
        side->node = trace->node;
    if (trace->kind == BW_TRACE_WRITE)
        g_array_append_val(side->writes, ((Write){ trace->agent, side->node, trace->variable }));
}

static gboolean
side_open(Side *side, GBytes *recording, bw_program *edited, char **flaw, GError **error)
{
    const bw_replay_def def = { .edited = edited, .on_call = on_call, .user = side };

    side->calls = g_array_new(FALSE, FALSE, sizeof(Call));
    side->writes = g_array_new(FALSE, FALSE, sizeof(Write));
    side->texts = g_string_chunk_new(4096);
    side->replay = bw_recording_open(recording, &def, flaw, error);
    if (side->replay)
        bw_replay_set_tracer(side->replay, on_trace, side);
    return side->replay != NULL;
}

static void
side_clear(Side *side)
{
    bw_replay_destroy(side->replay);
    g_clear_pointer(&side->calls, g_array_unref);
    g_clear_pointer(&side->writes, g_array_unref);
    g_clear_pointer(&side->texts, g_string_chunk_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

static bw_result
side_step(Side *side)
{
    g_array_set_size(side->calls, 0);
    g_array_set_size(side->writes, 0);
    g_string_chunk_clear(side->texts);
    return bw_replay_step(side->replay);
}

/* ---- Comparing a frame ---- */

/* Takes `text`. */
static BwDeed
deed(const bw_node_info *node, char *text)
{
    return node ? (BwDeed){ text,
                            g_strdup(node->tree),
                            g_strdup(node->id),
                            g_strdup(node->file),
                            node->line,
                            node->column }
                : (BwDeed){ .text = text };
}

static BwDeed
deed_of_call(const Call *call, const char *agent)
{
    if (!call)
        return deed(NULL, g_strdup_printf(_("%s calls nothing more in this update"), agent));

    /* The modules' nodes are known without their underscore. */
    const char *name = call->name + (call->name[0] == '_');
    g_autofree char *what =
        *call->ports ? g_strdup_printf("%s (%s)", name, call->ports) : g_strdup(name);
    /* Translators: an agent, and a host node. */
    const char *format = call->halting ? _("%s halts %s")
                         : call->first ? _("%s starts %s")
                                       : _("%s calls %s");
    return deed(call->node, g_strdup_printf(format, agent, what));
}

static const Call *
call_at(const Side *side, guint index)
{
    return index < side->calls->len ? &g_array_index(side->calls, Call, index) : NULL;
}

static gboolean
is_same_call(const Call *one, const Call *other)
{
    return one && other && bw_same_entity(one->agent, other->agent) &&
           one->halting == other->halting && one->first == other->first &&
           g_str_equal(one->name, other->name) && g_str_equal(one->ports, other->ports);
}

static gboolean
calls_differ(const Side *recorded, const Side *edited, BwDifference *out)
{
    guint at = 0;

    while (is_same_call(call_at(recorded, at), call_at(edited, at)))
        at++;

    const Call *one = call_at(recorded, at), *other = call_at(edited, at);
    if (!one && !other)
        return FALSE;

    /* Where one run has gone on to another agent, the difference is the first agent's. */
    const Call *before = at > 0 ? call_at(recorded, at - 1) : NULL;
    if (!one || !other)
        out->agent = (one ? one : other)->agent;
    else if (before && (bw_same_entity(before->agent, one->agent) ||
                        bw_same_entity(before->agent, other->agent)))
        out->agent = before->agent;
    else
        out->agent = (one->agent.slot <= other->agent.slot ? one : other)->agent;

    g_autofree char *agent = bw_recording_name_agent(recorded->replay, out->agent);
    out->recorded = deed_of_call(one && bw_same_entity(one->agent, out->agent) ? one : NULL, agent);
    out->edited =
        deed_of_call(other && bw_same_entity(other->agent, out->agent) ? other : NULL, agent);
    return TRUE;
}

/* NULL if the game could not read such a variable. */
static char *
value_of(const Side *side, const Write *write)
{
    const bw_world *world = bw_replay_get_world(side->replay);
    const bw_type *type;
    const bw_variable_id id = bw_agent_find_variable(world, write->agent, write->name, &type);
    bw_value value;

    if (!id.index || bw_agent_get(world, write->agent, id, &value) != BW_OK)
        return NULL;
    for (gsize size = 256;; size *= 16) {
        bw_text text = { .buffer = g_malloc0(size), .size = size };

        bw_value_write(&text, world, type, value, true, size);
        if (text.length < size || size >= LONGEST_VALUE) {
            bw_text_mark_cut(&text);
            return text.buffer;
        }
        g_free(text.buffer);
    }
}

/* The part of a value around the place where it first differs from `other`. */
static char *
excerpt(const char *value, const char *other)
{
    gsize same = 0;

    while (value[same] && value[same] == other[same])
        same++;

    const char *start =
        same > SHOWN_BYTES / 2 ? g_utf8_prev_char(value + same - SHOWN_BYTES / 4) : value;
    const char *end =
        strlen(start) > SHOWN_BYTES ? g_utf8_prev_char(start + SHOWN_BYTES) : strchr(start, '\0');
    return g_strdup_printf("%s%.*s%s", start > value ? "…" : "", (int)(end - start), start,
                           *end ? "…" : "");
}

static BwDeed
deed_of_value(const Side *side, const Write *write, const char *agent, const char *value,
              const char *other)
{
    g_autofree char *shown = excerpt(value, other);
    const bw_node_info *writer = NULL;

    for (guint i = 0; i < side->writes->len; i++) {
        const Write *each = &g_array_index(side->writes, Write, i);

        if (bw_same_entity(each->agent, write->agent) && g_str_equal(each->name, write->name))
            writer = each->node;
    }
    /* Translators: an agent, a variable and its value. */
    return deed(writer, g_strdup_printf(_("%s has %s = %s"), agent, write->name, shown));
}

static gboolean
variables_differ(const Side *recorded, const Side *edited, const Side *writer, BwDifference *out)
{
    for (guint i = 0; i < writer->writes->len; i++) {
        const Write *write = &g_array_index(writer->writes, Write, i);
        Write old = *write, heir = *write;

        (writer == edited ? &old : &heir)->name =
            bw_replay_rename(edited->replay, write->name, writer == edited);

        g_autofree char *one = value_of(recorded, &old);
        g_autofree char *other = value_of(edited, &heir);

        if (!one || !other || g_str_equal(one, other))
            continue;

        g_autofree char *agent = bw_recording_name_agent(recorded->replay, write->agent);
        out->agent = write->agent;
        out->recorded = deed_of_value(recorded, &old, agent, one, other);
        out->edited = deed_of_value(edited, &heir, agent, other, one);
        return TRUE;
    }
    return FALSE;
}

static gboolean
statuses_differ(const Side *recorded, const Side *edited, BwDifference *out)
{
    const bw_world *world = bw_replay_get_world(recorded->replay);

    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const bw_agent_id id = { slot, world->agents[slot].generation };
        const bw_status one = bw_agent_status(world, id);
        const bw_status other = bw_agent_status(bw_replay_get_world(edited->replay), id);

        if (one == other)
            continue;

        g_autofree char *agent = bw_recording_name_agent(recorded->replay, id);
        const char *format = _("%s has the status “%s”");
        out->agent = id;
        out->recorded = deed(NULL, g_strdup_printf(format, agent, bw_status_name(one)));
        out->edited = deed(NULL, g_strdup_printf(format, agent, bw_status_name(other)));
        return TRUE;
    }
    return FALSE;
}

/* ---- The whole ---- */

static BwDifference *
refuse(GError **error, const char *message)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
    return NULL;
}

BwDifference *
bw_difference_find(GBytes *recording, bw_program *edited, gint64 until, char **flaw, GError **error)
{
    g_auto(Side) one = { 0 };
    g_auto(Side) other = { 0 };
    g_autofree char *same_flaw = NULL;

    if (!side_open(&one, recording, NULL, flaw, error) ||
        !side_open(&other, recording, edited, &same_flaw, error))
        return NULL;

    g_autoptr(BwDifference) found = g_new0(BwDifference, 1);
    const guint32 end = bw_recording_find_frame(one.replay, until);
    gboolean was_edited = bw_replay_is_edited(other.replay);

    found->first = found->last = bw_replay_get_frame(one.replay);
    while (found->last < end && !found->differs) {
        if (side_step(&one) != BW_OK)
            return refuse(error, bw_vm_error(bw_replay_error(one.replay)));

        const bw_result result = side_step(&other);
        found->last++;
        was_edited |= bw_replay_is_edited(other.replay);
        if (result != BW_OK && (result != BW_ERROR_STALE || !calls_differ(&one, &other, found)))
            return refuse(error, bw_vm_error(bw_replay_error(other.replay)));
        found->differs = result != BW_OK || calls_differ(&one, &other, found) ||
                         variables_differ(&one, &other, &one, found) ||
                         variables_differ(&one, &other, &other, found) ||
                         statuses_differ(&one, &other, found);
    }
    if (!was_edited)
        return refuse(error, _("The recording has none of the edited program’s trees"));
    found->time = bw_replay_get_time(one.replay, found->last);
    if (found->differs)
        found->reasons = bw_difference_explain(recording, edited, found);
    return g_steal_pointer(&found);
}

static void
deed_clear(BwDeed *done)
{
    g_free(done->text);
    g_free(done->tree);
    g_free(done->id);
    g_free(done->file);
}

void
bw_difference_free(BwDifference *difference)
{
    if (!difference)
        return;
    deed_clear(&difference->recorded);
    deed_clear(&difference->edited);
    g_free(difference->reasons);
    g_free(difference);
}

static void
add_deed(GString *text, const char *heading, const BwDeed *done)
{
    g_string_append_printf(text, "\n  %s %s", heading, done->text);
    if (done->file)
        g_string_append_printf(text, " (%s:%u)", done->file, done->line);
}

char *
bw_difference_describe(const BwDifference *difference)
{
    g_autofree char *seconds = bw_format_seconds(difference->time);
    GString *text = g_string_new(NULL);

    g_string_printf(text, _("The first decision that differs is at %s s, in frame %u"), seconds,
                    difference->last);
    add_deed(text, _("Recorded:"), &difference->recorded);
    add_deed(text, _("Edited:"), &difference->edited);
    if (difference->reasons)
        g_string_append_printf(text, "\n%s", difference->reasons);
    return g_string_free(text, FALSE);
}
