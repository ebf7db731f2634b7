/* Parallel, which decides after each child, and ParallelAll, which waits for them all. */
#include "nodes/class.h"

typedef struct {
    BwOperand successes, failures;
    BwOperand skips;     /* In this tick; none if no child can be skipped. */
    BwOperand *finished; /* For each child; none if the node cannot last. */
    /* If a single such result ends the node, all children share the code for it, and no later tick
       asks whether they have finished. */
    gboolean success_ends, failure_ends;
    BwLabel last_success, last_failure;
} Tally;

static gboolean
any_child_skips(const BwNode *node)
{
    BW_EACH(BwNode, child, node->children) {
        if (child->skips)
            return TRUE;
    }
    return FALSE;
}

static BwOperand
new_counter(BwEmitter *emitter, const char *name)
{
    const BwOperand counter = bw_slot(emitter, name, BW_TYPE_INT);

    BW_EMIT(emitter, MOVE, counter, bw_int(emitter, 0));
    return counter;
}

/* Ends the code that starts the node, and begins the code of each tick. */
static Tally
emit_tally(BwEmitter *emitter, BwNode *node, const BwFlow *flow, BwOperand *finished)
{
    Tally tally = { .finished = finished };

    bw_plan(emitter, node)->role = BW_ROLE_FORK;
    tally.successes = new_counter(emitter, "successes");
    tally.failures = new_counter(emitter, "failures");
    for (guint i = 0; node->lasts && i < node->children->len; i++) {
        bw_emit_for(emitter, bw_child(node, i));
        finished[i] = bw_slot(emitter, "finished", BW_TYPE_BOOL);
        bw_emit_for(emitter, node);
        BW_EMIT(emitter, MOVE, finished[i], bw_bool(emitter, FALSE));
    }
    bw_bind(emitter, flow->resume);
    if (any_child_skips(node))
        tally.skips = new_counter(emitter, "skips");
    return tally;
}

static void
emit_count(BwEmitter *emitter, BwLabel from, BwOperand counter, BwOperand finished, BwLabel to)
{
    bw_bind(emitter, from);
    bw_emit_add(emitter, counter, 1);
    if (finished)
        BW_EMIT(emitter, MOVE, finished, bw_bool(emitter, TRUE));
    BW_EMIT(emitter, JUMP, to);
}

/* Falls through once the child is ticked and counted. One that has finished goes to `passed`, and
   so does one that runs, if `running_passes`. */
static void
emit_child(BwEmitter *emitter, BwNode *node, const Tally *tally, guint i, BwLabel passed,
           gboolean running_passes)
{
    const BwLabel counted = bw_label(emitter);
    BwExits exits = bw_new_exits(emitter);

    exits.running = running_passes ? passed : counted;
    exits.success = tally->success_ends ? tally->last_success : exits.success;
    exits.failure = tally->failure_ends ? tally->last_failure : exits.failure;
    if (tally->finished[i])
        bw_emit_if(emitter, tally->finished[i], TRUE, passed);
    bw_emit_enter(emitter, bw_child(node, i));
    bw_emit_node(emitter, bw_child(node, i), exits);
    if (!tally->success_ends)
        emit_count(emitter, exits.success, tally->successes, tally->finished[i], counted);
    if (!tally->failure_ends)
        emit_count(emitter, exits.failure, tally->failures, tally->finished[i], counted);
    bw_bind(emitter, exits.skipped);
    if (tally->skips) {
        bw_emit_add(emitter, tally->skips, 1);
        BW_EMIT(emitter, PASS, 0);
    }
    bw_bind(emitter, counted);
}

static BwOperand
emit_sum(BwEmitter *emitter, BwOperand sum, BwOperand one, BwOperand other)
{
    if (!other)
        return one;
    bw_emit_apply(emitter, BW_FUNCTION_ADD_INT, sum, one, other);
    return sum;
}

static BwOperand
emit_threshold(BwEmitter *emitter, BwExpr *given, const char *name, guint usual, BwLabel fault)
{
    return given ? bw_emit_kept(emitter, given, name, fault) : bw_int(emitter, (gint)usual);
}

/* `wanted` is none for a ParallelAll. */
static void
emit_counts(BwEmitter *emitter, const Tally *tally, BwOperand wanted, BwOperand allowed)
{
    bw_emit_fact(emitter, "successes", tally->successes);
    bw_emit_fact(emitter, "failures", tally->failures);
    bw_emit_fact(emitter, "failure", allowed);
    if (wanted)
        bw_emit_fact(emitter, "success", wanted);
}

static gboolean
is_between(const BwExpr *given, gint least, gint most)
{
    return !given || (given->kind == BW_EXPR_CONSTANT && (gint32)given->words[0] >= least &&
                      (gint32)given->words[0] <= most);
}

/* With constant thresholds: as many as are allowed, or as put success out of reach. */
static gint
fatal_failures(const BwNode *node)
{
    const BwExpr *wanted = node->arguments[0], *allowed = node->arguments[1];
    const gint spare = wanted ? (gint)(node->children->len - wanted->words[0]) : 0;

    return MIN(allowed ? (gint)allowed->words[0] : 1, spare + 1);
}

static void
emit_parallel(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const guint count = node->children->len;
    const BwExits ends = bw_new_exits(emitter);
    const BwLabel succeeded = bw_label(emitter), failed = bw_label(emitter);
    const BwOperand scratch = bw_register(emitter, bw_emit_type(emitter, BW_TYPE_INT));
    g_autofree BwOperand *finished = g_new0(BwOperand, count);

    bw_bind(emitter, flow->start);

    const BwOperand wanted =
        emit_threshold(emitter, node->arguments[0], "success", count, flow->to.failure);
    const BwOperand allowed =
        emit_threshold(emitter, node->arguments[1], "failure", 1, flow->to.failure);
    Tally tally = emit_tally(emitter, node, flow, finished);
    const BwOperand excused = node->arguments[0] ? 0 : tally.skips;
    /* Then a child that runs cannot bring the end. */
    const gboolean only_counts_decide = is_between(node->arguments[0], 1, (gint)count) &&
                                        is_between(node->arguments[1], 1, G_MAXINT32);

    tally.success_ends = node->arguments[0] && is_between(node->arguments[0], 1, 1);
    tally.failure_ends = only_counts_decide && fatal_failures(node) == 1;
    tally.last_success = bw_label(emitter);
    tally.last_failure = bw_label(emitter);
    for (guint i = 0; i < count; i++) {
        const BwLabel passed = bw_label(emitter);

        emit_child(emitter, node, &tally, i, passed, only_counts_decide);
        BW_EMIT(emitter, IF_LE, wanted, emit_sum(emitter, scratch, tally.successes, excused),
                succeeded);
        if (only_counts_decide) {
            BW_EMIT(emitter, IF_LE, bw_int(emitter, fatal_failures(node)), tally.failures, failed);
        } else {
            BW_EMIT(emitter, IF_LE, allowed, tally.failures, failed);
            bw_emit_apply(emitter, BW_FUNCTION_SUBTRACT_INT, scratch, bw_int(emitter, (gint)count),
                          tally.failures);
            BW_EMIT(emitter, IF_LT, scratch, wanted, failed);
        }
        bw_bind(emitter, passed);
    }
    if (node->skips)
        BW_EMIT(emitter, IF_EQ, tally.skips, bw_int(emitter, (gint)count), ends.skipped);
    emit_counts(emitter, &tally, wanted, allowed);
    BW_EMIT(emitter, JUMP, ends.running);
    if (tally.failure_ends) {
        /* After a reload, there may be enough successes already. */
        bw_bind(emitter, tally.last_failure);
        bw_emit_add(emitter, tally.failures, 1);
        BW_EMIT(emitter, IF_LE, wanted, emit_sum(emitter, scratch, tally.successes, excused),
                succeeded);
        BW_EMIT(emitter, JUMP, failed);
    }
    if (tally.success_ends)
        emit_count(emitter, tally.last_success, tally.successes, 0, succeeded);
    bw_bind(emitter, succeeded);
    emit_counts(emitter, &tally, wanted, allowed);
    BW_EMIT(emitter, JUMP, ends.success);
    bw_bind(emitter, failed);
    emit_counts(emitter, &tally, wanted, allowed);
    BW_EMIT(emitter, JUMP, ends.failure);
    bw_emit_endings(emitter, node, ends, flow);
}

static void
emit_parallel_all(BwEmitter *emitter, BwNode *node, const BwFlow *flow)
{
    const guint count = node->children->len;
    const BwExits ends = bw_new_exits(emitter);
    const BwOperand scratch = bw_register(emitter, bw_emit_type(emitter, BW_TYPE_INT));
    g_autofree BwOperand *finished = g_new0(BwOperand, count);

    bw_bind(emitter, flow->start);

    const BwOperand allowed =
        emit_threshold(emitter, node->arguments[0], "failure", 1, flow->to.failure);
    const Tally tally = emit_tally(emitter, node, flow, finished);
    for (guint i = 0; i < count; i++) {
        const BwLabel passed = bw_label(emitter);

        emit_child(emitter, node, &tally, i, passed, TRUE);
        bw_bind(emitter, passed);
    }
    if (node->skips)
        BW_EMIT(emitter, IF_EQ, tally.skips, bw_int(emitter, (gint)count), ends.skipped);
    emit_counts(emitter, &tally, 0, allowed);
    emit_sum(emitter, scratch, emit_sum(emitter, scratch, tally.successes, tally.failures),
             tally.skips);
    BW_EMIT(emitter, IF_LT, scratch, bw_int(emitter, (gint)count), ends.running);
    BW_EMIT(emitter, IF_LE, allowed, tally.failures, ends.failure);
    BW_EMIT(emitter, JUMP, ends.success);
    bw_emit_endings(emitter, node, ends, flow);
}

static void
check(const BwSpot *spot, BwNode *node)
{
    const BwExpr *wanted = node->arguments[0];
    const BwSpot own = bw_spot_at(spot, node->element, "success");

    if (wanted && wanted->kind == BW_EXPR_CONSTANT && node->children->len > 0 &&
        (gint32)wanted->words[0] > (gint32)node->children->len)
        bw_warning_at(&own, 0, "out-of-reach",
                      _("This can never succeed: it needs more successes than it has children"));
}

static void
describe_parallel(BwNode *node)
{
    /* A skipped child leaves a count undecided. */
    node->lasts |= node->skips && node->arguments[0];
    node->skips &= node->arguments[0] != NULL;
    bw_skip_only_if_all_do(node);
}

const BwNodeClass bw_node_parallel = {
    .params = { { "success", BW_PARAM_COUNT, FALSE, NULL,
                  N_("How many children must succeed. All, if left out.") },
                { "failure", BW_PARAM_COUNT, FALSE, NULL,
                  N_("How many failures make it fail. One, if left out.") } },
    .check = check,
    .describe = describe_parallel,
    .emit = emit_parallel,
};

const BwNodeClass bw_node_parallel_all = {
    .params = { { "failure", BW_PARAM_COUNT, FALSE, NULL,
                  N_("How many failures make it fail. One, if left out.") } },
    .describe = bw_skip_only_if_all_do,
    .emit = emit_parallel_all,
};
