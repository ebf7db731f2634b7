/* Nodes emit their code without regard for each other, with many jumps to jumps. This follows
   every way to where it really leads, and writes out what can be reached. */
#include "emit/encoding.h"
#include "emit/private.h"

typedef struct {
    guint lands;       /* Where coming here leads: the first instruction that does something. */
    guint lands_quiet; /* The same for a way on which nothing has had an effect. */
    guint position;    /* In the output. */
    gboolean reached, after_effect;
} Step;

typedef struct {
    bw_plain *code;
    Step *steps;
    guint count;
    gboolean traced;
} Pass;

static gboolean
is_target(char letter)
{
    return letter == 't' || letter == 'b';
}

static gboolean
has_effect(bw_opcode opcode)
{
    switch (opcode) {
    case BW_OP_AGAIN:
    case BW_OP_LOG:
    case BW_OP_CALL_HOST:
    case BW_OP_PREEMPT:
    case BW_OP_AWAIT:
    case BW_OP_ACTION:
    case BW_OP_CONTROL:
    case BW_OP_CALL:
    case BW_OP_SUSPEND:
    case BW_OP_FINISH:
    case BW_OP_HALT:
    case BW_OP_RAISE:
    case BW_OP_CLEAN_UP:
    case BW_OP_SLOT:
    case BW_OP_RUN:
    case BW_OP_START:
    case BW_OP_START_ANY:
        return TRUE;
    default:
        return FALSE;
    }
}

/* Backward, as jumps go forward. */
static void
find_landings(const Pass *pass)
{
    Step *steps = pass->steps;

    steps[pass->count].lands = steps[pass->count].lands_quiet = pass->count;
    for (guint i = pass->count; i-- > 0;) {
        const bw_plain *in = &pass->code[i];
        const gboolean idle = !pass->traced && bw_opcode_is_mark(in->opcode);
        guint onward = i;

        if (in->opcode == BW_OP_JUMP && in->operands[0] > i)
            onward = in->operands[0];
        else if (idle || (in->opcode == BW_OP_IF_IDLE &&
                          steps[in->operands[2]].lands == steps[i + 1].lands))
            onward = i + 1;
        steps[i].lands = onward == i ? i : steps[onward].lands;
        if (in->opcode == BW_OP_PASS)
            onward = i + 1;
        steps[i].lands_quiet = onward == i ? i : steps[onward].lands_quiet;
    }
}

static guint
follow(const Pass *pass, guint target, gboolean after_effect)
{
    const guint landing =
        after_effect ? pass->steps[target].lands : pass->steps[target].lands_quiet;

    pass->steps[landing].reached = TRUE;
    pass->steps[landing].after_effect |= after_effect;
    return landing;
}

/* One pass forward is enough, because the ways back are entered beforehand. */
static void
find_reachable(const Pass *pass)
{
    for (guint i = 0; i < pass->count; i++) {
        bw_plain *in = &pass->code[i];

        if (in->opcode == BW_OP_AGAIN || in->opcode == BW_OP_NEXT)
            in->operands[0] = follow(pass, in->operands[0], TRUE);
        else if (in->opcode == BW_OP_AWAIT)
            follow(pass, i, TRUE);
    }
    for (guint i = 0; i < pass->count; i++) {
        bw_plain *in = &pass->code[i];
        const bw_opcode_info *info = bw_opcode_describe(in->opcode);
        const gboolean after_effect =
            has_effect(in->opcode) || (pass->steps[i].after_effect && in->opcode != BW_OP_PASS);

        if (!pass->steps[i].reached)
            continue;
        for (guint k = 0; info->operands[k]; k++) {
            if (info->operands[k] == 't')
                in->operands[k] = follow(pass, in->operands[k], after_effect);
        }
        if (info->falls)
            in->next = follow(pass, i + 1, after_effect);
    }
}

static guint
next_reached(const Pass *pass, guint from)
{
    while (from < pass->count && !pass->steps[from].reached)
        from++;
    return from;
}

static void
put_instruction(const Pass *pass, GByteArray *bytes, BwCodeCursor *cursor, bw_plain in)
{
    const char *letters = bw_opcode_describe(in.opcode)->operands;

    for (guint k = 0; letters[k]; k++) {
        if (is_target(letters[k]))
            in.operands[k] = pass->steps[in.operands[k]].position;
    }
    in.next = pass->steps[in.next].position;
    bw_put_instruction(bytes, cursor, &in);
}

static void
put_code(const BwEmitter *emitter, const Pass *pass, guint start, BwCodeRows *out)
{
    const gboolean starts_late = start != next_reached(pass, 0);
    BwCodeCursor cursor = { out->count, emitter->nodes.count, emitter->first_site };

    out->count += (guint)starts_late;
    for (guint i = next_reached(pass, 0); i < pass->count; i = next_reached(pass, i + 1))
        pass->steps[i].position = out->count++;
    bw_put(out->bytes, out->count - cursor.at);

    if (starts_late)
        put_instruction(
            pass, out->bytes, &cursor,
            (bw_plain){ .opcode = BW_OP_JUMP, .node = pass->code[0].node, .operands = { start } });
    for (guint i = next_reached(pass, 0); i < pass->count; i = next_reached(pass, i + 1))
        put_instruction(pass, out->bytes, &cursor, pass->code[i]);
}

static guint
bound_at(const BwEmitter *emitter, BwLabel label)
{
    return MIN(g_array_index(emitter->labels, guint, label), emitter->code->len);
}

void
bw_finish_code(const BwEmitter *emitter, gboolean traced, BwCodeRows *out)
{
    const guint count = emitter->code->len;
    const GArray *entries = emitter->entry_labels;
    g_autofree bw_plain *code = g_memdup2(emitter->code->data, count * sizeof(bw_plain));
    g_autofree Step *steps = g_new0(Step, count + 1);
    const Pass pass = { code, steps, count, traced };

    for (guint i = 0; i < count; i++) {
        const char *letters = bw_opcode_describe(code[i].opcode)->operands;

        for (guint k = 0; letters[k]; k++) {
            if (is_target(letters[k]))
                code[i].operands[k] = bound_at(emitter, code[i].operands[k]);
        }
    }
    find_landings(&pass);

    const guint start = follow(&pass, 0, FALSE);
    for (guint i = 0; i < entries->len; i++)
        follow(&pass, bound_at(emitter, g_array_index(entries, BwLabel, i)), TRUE);
    find_reachable(&pass);
    g_assert(!steps[count].reached);

    put_code(emitter, &pass, start, out);
    for (guint i = 0; i < entries->len; i++) {
        const guint entry = steps[bound_at(emitter, g_array_index(entries, BwLabel, i))].lands;
        g_array_append_val(out->entries, steps[entry].position);
    }
}
