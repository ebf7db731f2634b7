/* The hot loop. The loader has verified everything, so nothing is checked here. */
#include "core/run/memo.h"
#include "core/run/trace.h"

#define MAX_ENTRY_DEPTH (BW_MAX_RUN_DEPTH + 8)

#define VALUE(packed) (spaces[(packed)&3] + ((packed) >> 2))
#define INT(packed) ((int32_t)*VALUE(packed))
#define FLOAT(packed) bw_word_float(*VALUE(packed))
/* A real branch: with a conditional move, each test would wait for the one before. */
#define BRANCH(condition)                                                                          \
    do {                                                                                           \
        if (condition)                                                                             \
            GO(in->jump);                                                                          \
        GO(in->next);                                                                              \
    } while (0)

/* A jump of its own after each operation predicts better than one for all. */
#if defined(__GNUC__)
#define AT(name) BW_DO_##name : do_##name
#define GO(next) goto *labels[(in = (next))->operation]
#else
#define AT(name) BW_DO_##name
#define GO(next)                                                                                   \
    do {                                                                                           \
        in = (next);                                                                               \
        goto dispatch;                                                                             \
    } while (0)
#endif

static inline bw_status
call_site(bw_runner *runner, bw_word *frame, const bw_linked_site *site, bool first)
{
    if (!site->ports)
        return bw_call_host(runner, frame, site, first);
    runner->prompt.call.first = first;
    runner->prompt.frame = frame;
    runner->effect = true;
    return bw_call_constant(&runner->prompt, site);
}

/* An action that ran earlier in this tick is now one of several, and needs the walk. */
static inline void
rest(bw_runner *runner)
{
    runner->unsettled |= runner->resume != NULL;
    runner->resume = NULL;
}

static inline void
suspend(bw_runner *runner, bw_word *frame, uint32_t strand, uint32_t cursor)
{
    if (BW_UNLIKELY(frame[strand] != cursor && frame[strand] != 0))
        bw_suspend(runner, frame, cursor - 1);
    frame[strand] = cursor;
}

static inline void
finish(bw_runner *runner, bw_word *frame, uint32_t strand, uint32_t cursor)
{
    if (frame[strand] == cursor) {
        frame[strand] = frame[strand + 1] = 0;
        runner->effect = true;
    }
}

/* What is rare after an action's call: a token, a wait, or a result that it may not give. */
static BW_NOINLINE const bw_instruction *
settle_action(bw_runner *runner, const bw_instruction *in, bw_word *frame, bw_status status)
{
    bw_world *world = runner->world;
    const bw_linked_site *site = &runner->sites[in->a];

    if (status == BW_WAITING) {
        /* The token stays open meanwhile, since a displaced action's halt may use it. */
        suspend(runner, frame, in->b, in->c);
        frame[in->b + 1] = world->open_token.serial ? world->open_wait : BW_WAIT_PENDING;
        world->open_token.serial = 0;
        rest(runner);
        return in->other;
    }
    world->open_token.serial = 0;
    if (status == BW_RUNNING) {
        suspend(runner, frame, in->b, in->c);
        runner->unsettled = true;
        return in->other;
    }
    if (status != BW_SUCCESS && status != BW_FAILURE)
        bw_refuse_result(runner, frame, site, status == BW_RETURNED_IDLE ? BW_IDLE : status);
    finish(runner, frame, in->b, in->c);
    return status == BW_SUCCESS ? in->next : in->jump;
}

static BW_NOINLINE bool
values_equal(bw_runner *runner, const bw_instruction *in, const bw_word *one, const bw_word *other)
{
    const bw_type *type = runner->link->types[in->d];
    const bool equal = bw_value_equal(runner->world, type, one, other, &runner->work);

    if (bw_type_holds_entities(type))
        bw_readers_add(&runner->world->entity_readers, bw_runner_agent(runner).slot);
    if (runner->work < 0)
        bw_report_spent(runner, in->node);
    return equal;
}

static BW_NOINLINE void
log_line(bw_runner *runner, const bw_instruction *in, bw_word line)
{
    bw_world *world = runner->world;

    runner->effect = true;
    /* Held, because the callback may write the variable that the line came from. */
    bw_pool_retain(&world->pool, line);
    bw_world_tell_log(world, bw_runner_agent(runner), &runner->link->program->nodes[in->node].info,
                      bw_pool_text(&world->pool, line));
    bw_pool_release(&world->pool, line);
}

static BW_NOINLINE void
trace_entry(bw_runner *runner, const bw_instruction *in, const bw_word *frame)
{
    const bw_program *program = runner->link->program;
    const bool runs =
        program->nodes[in->node].lasts && bw_node_contains(program, in->node, frame[in->b] - 1);

    bw_report_node(runner, frame, runs ? BW_TRACE_RESUME : BW_TRACE_START, in->node, BW_IDLE);
}

static inline bw_place
place_of(const bw_instruction *in)
{
    return (bw_place){ (bw_place_space)in->small, in->a, in->field };
}

/* NOLINTBEGIN(readability-function-cognitive-complexity): one flat dispatch. */
bw_status
bw_interpret(bw_runner *runner, const bw_instruction *in, bw_word *frame, bw_status result)
{
#if defined(__GNUC__)
    static const void *const labels[] = {
#define BW_DO(name) &&do_##name,
#include "core/program/operations.def"
#undef BW_DO
    };
#endif
    bw_word **const spaces = runner->spaces;
    const bw_linked_site *site;

    spaces[BW_SPACE_FRAME] = frame;
    if (result != BW_IDLE) {
        site = &runner->sites[in->a];
        goto action_called;
    }
#if defined(__GNUC__)
    GO(in);
#else
dispatch:
#endif
    switch ((bw_operation)in->operation) {
    case AT(TEST):
        runner->watched |= in->d;
        BRANCH(*(const bw_word *)((const char *)spaces[in->small] + in->a) - in->b <= in->c);
    case AT(IF_RUNS):
        BRANCH(frame[in->a] - in->b <= in->c);
    case AT(IF_WORD_EQ):
        BRANCH(INT(in->a) == INT(in->b));
    case AT(IF_INT_LT):
        BRANCH(INT(in->a) < INT(in->b));
    case AT(IF_INT_LE):
        BRANCH(INT(in->a) <= INT(in->b));
    case AT(IF_FLOAT_LT):
        BRANCH(FLOAT(in->a) < FLOAT(in->b));
    case AT(IF_FLOAT_LE):
        BRANCH(FLOAT(in->a) <= FLOAT(in->b));
    case AT(IF_VALUE_EQ):
        BRANCH(values_equal(runner, in, VALUE(in->a), VALUE(in->b)));
    case AT(IF_STRING_LT):
        BRANCH(strcmp(bw_pool_text(&runner->world->pool, *VALUE(in->a)),
                      bw_pool_text(&runner->world->pool, *VALUE(in->b))) < in->small);
    case AT(IF_DUE): {
        const int64_t deadline = (int64_t)bw_words_wide(VALUE(in->a));
        const bool due = deadline <= runner->world->now;

        if (!due && deadline < runner->alarm)
            runner->alarm = deadline;
        BRANCH(due);
    }
    case AT(AGAIN):
        runner->effect = true;
        if (--runner->steps < 0 || runner->stopped)
            goto spent;
        GO(in->jump);
    case AT(NEXT):
        if (--runner->work < 0)
            goto spent;
        GO(in->jump);
    case AT(JUMP):
        GO(in->jump);

    case AT(MOVE_WORD):
        *VALUE(in->a) = *VALUE(in->b);
        GO(in->next);
    case AT(MOVE):
        bw_value_assign(runner->world, runner->link->types[in->d], VALUE(in->a), VALUE(in->b));
        GO(in->next);
    case AT(LOAD): {
        const bw_word *value = bw_place_read(runner, frame, place_of(in));

        if (value)
            bw_value_assign(runner->world, runner->link->types[in->field->type], VALUE(in->b),
                            value);
        else if (runner->stopped)
            return BW_FAILURE;
        BRANCH(!value);
    }
    case AT(STORE_WORD):
        bw_runner_note_change(runner, *VALUE(in->a) != *VALUE(in->b));
        *VALUE(in->a) = *VALUE(in->b);
        GO(in->next);
    case AT(STORE):
        bw_place_write(runner, frame, in->node, place_of(in), VALUE(in->b));
        GO(in->next);
    case AT(ADD_INT):
        *VALUE(in->d) = *VALUE(in->a) + *VALUE(in->b);
        GO(in->next);
    case AT(SUBTRACT_INT):
        *VALUE(in->d) = *VALUE(in->a) - *VALUE(in->b);
        GO(in->next);
    case AT(COMPUTE):
        if (BW_LIKELY(!bw_compute((bw_function)in->small, VALUE(in->d), VALUE(in->a), VALUE(in->b),
                                  VALUE(in->c))))
            GO(in->next);
        /* Again, for the report. */
        goto apply;
    case AT(APPLY):
    apply : {
        const bw_fault_kind fault =
            bw_apply(runner, in, VALUE(in->d), VALUE(in->a), VALUE(in->b), VALUE(in->c));

        if (BW_UNLIKELY(fault == BW_FAULT_BUDGET))
            goto spent;
        BRANCH(fault);
    }
    case AT(LOG):
        log_line(runner, in, *VALUE(in->a));
        GO(in->next);

    case AT(RAISE):
        BRANCH(!bw_raise(runner, frame, runner->sites[in->a].site, (bw_type_kind)in->small,
                         VALUE(in->b)));
    case AT(CATCH):
        BRANCH(!bw_catch(runner, in->a));
    case AT(START):
        BRANCH(!bw_start_tree(runner, frame, in->node, runner->sites[in->a].site, 0));
    case AT(START_ANY):
        BRANCH(!bw_start_tree(runner, frame, in->node, NULL, *VALUE(in->a)));
    case AT(STOP):
        bw_find_started(runner, *VALUE(in->a), true);
        GO(in->next);
    case AT(ENABLE):
        BRANCH(!bw_enable(runner, *VALUE(in->a), *VALUE(in->b) != 0));

    case AT(CALL_HOST):
        site = &runner->sites[in->a];
        if (site->result) {
            spaces[BW_SPACE_REGISTER][site->result - 1] = 0;
            runner->explained = false;
        }
        result = call_site(runner, frame, site, true);
        if (result != BW_SUCCESS)
            GO(bw_after_failed_call(runner, in, frame, result));
        GO(in->next);
    case AT(PREEMPT):
        bw_preempt(runner, frame, in->node);
        GO(in->next);
    case AT(RESUME_ACTION):
        if (BW_UNLIKELY(frame[in->b + 1] != BW_WAIT_NONE))
            goto await;
        in = in->other;
        goto action;
    case AT(AWAIT):
    await : {
        const bw_word wait = frame[in->b + 1] & BW_WAIT_MASK;

        if (BW_LIKELY(wait == BW_WAIT_NONE)) {
            GO(in->next);
        } else if (wait == BW_WAIT_PENDING) {
            rest(runner);
            GO(in->other->other);
        } else {
            finish(runner, frame, in->b, in->c);
            GO(wait == BW_WAIT_SUCCEEDED ? in->other->next : in->other->jump);
        }
    }
    case AT(START_ACTION):
        if (!in->small || frame[in->b] != 0 || runner->visit)
            bw_preempt(runner, frame, in->node);
        goto action;
    case AT(ACTION):
    action:
        site = &runner->sites[in->a];
        result = call_site(runner, frame, site, frame[in->b] != in->c);
    action_called:
        if (BW_UNLIKELY(result > BW_RUNNING || result == BW_IDLE ||
                        runner->world->open_token.serial)) {
            GO(settle_action(runner, in, frame, result));
        } else if (result == BW_RUNNING) {
            suspend(runner, frame, in->b, in->c);
            runner->resume = site;
            runner->resume_frame = frame;
            if (in->other->operation == BW_DO_END)
                return (bw_status)in->other->a;
            GO(in->other);
        } else {
            finish(runner, frame, in->b, in->c);
            BRANCH(result == BW_FAILURE);
        }
    case AT(CONTROL):
        result = bw_call_control(runner, frame, in->node, VALUE(in->a), (bw_status)INT(in->d));
        *VALUE(in->d) = result;
        GO(in->next);

    case AT(CALL):
        if (--runner->work < 0)
            goto spent;
        spaces[BW_SPACE_FRAME] = frame += in->a;
        GO(runner->code->trees[in->d]);
    case AT(RETURN):
        result = (bw_status)in->a;
        if (frame[0] == 0 || !(in = runner->code->nodes[frame[0] - 1]))
            return result;
        spaces[BW_SPACE_FRAME] = frame -= in->a;
    returned:
        if (result == BW_RUNNING) {
            suspend(runner, frame, in->b, in->node + 1);
            GO(in->other);
        }
        if (in->b != BW_NONE)
            finish(runner, frame, in->b, in->node + 1);
        GO(result == BW_SUCCESS ? in->next : result == BW_FAILURE ? in->jump : bw_call_skipped(in));
    case AT(SLOT): {
        const bw_node *call = bw_slot_call(runner->link->program, frame, in->node);
        const bw_node *nodes = runner->link->program->nodes;

        if (!call)
            GO(bw_call_skipped(in));
        if (--runner->work < 0)
            goto spent;
        spaces[BW_SPACE_FRAME] = frame -= call->frame;
        GO(runner->code->entries[nodes[call->children[nodes[in->node].position]].fill_entry]);
    }
    case AT(FILLED): {
        const bw_node *nodes = runner->link->program->nodes, *child = &nodes[in->node];

        if (--runner->work < 0)
            goto spent;
        result = (bw_status)in->a;
        if (!(in = runner->code->nodes[child->filled]))
            return result;
        spaces[BW_SPACE_FRAME] = frame += nodes[child->parent].frame;
        goto returned;
    }
    case AT(RUN):
        result = bw_run_tree(runner, frame, in->node, *VALUE(in->a));
        if (runner->stopped)
            return BW_FAILURE;
        rest(runner);
        goto returned;
    case AT(CLEAN_UP):
        bw_clean_up(runner, frame, in->node);
        GO(in->next);
    case AT(END):
        return (bw_status)in->a;

    case AT(SUSPEND):
        suspend(runner, frame, in->b, in->c);
        rest(runner);
        GO(in->next);
    case AT(FINISH):
        finish(runner, frame, in->b, in->c);
        GO(in->next);
    case AT(HALT):
        bw_halt_nodes(runner, frame, in->a, in->d);
        GO(in->next);
    case AT(PASS):
        runner->unsettled |= runner->effect;
        runner->effect = false;
        GO(in->next);
    case AT(UNSETTLE):
        runner->unsettled = true;
        GO(in->next);

    case AT(SET_WORD):
        *VALUE(in->a) = in->b;
        GO(in->next);
    case AT(SWITCH):
        if (frame[in->a] - in->d < in->small)
            GO(in + in->table[frame[in->a] - in->d]);
        BRANCH(frame[in->a] - in->b <= in->c);
    case AT(DESCEND):
        if (--runner->work < 0)
            goto spent;
        spaces[BW_SPACE_FRAME] = frame += in->a;
        GO(in->next);
    case AT(BACK):
        spaces[BW_SPACE_FRAME] = frame -= in->a;
        if (in->b != BW_NONE)
            finish(runner, frame, in->b, in->c);
        GO(in->next);
    case AT(BACK_RUNNING):
        spaces[BW_SPACE_FRAME] = frame -= in->a;
        suspend(runner, frame, in->b, in->c);
        GO(in->next);
    case AT(ENTER_STRAND): {
        bw_word *memo = spaces[BW_SPACE_AGENT] + in->a;

        if (BW_UNLIKELY(frame[in->b] == 0 || !bw_memo_holds(runner, memo))) {
            bw_memo_open(runner);
            GO(in->next);
        }
        if (memo[BW_MEMO_SITE]) {
            bw_word *inner = spaces[BW_SPACE_AGENT] + memo[BW_MEMO_FRAME];

            site = &runner->sites[memo[BW_MEMO_SITE] - 1];
            result = site->ports ? call_site(runner, inner, site, false) : BW_IDLE;
            if (BW_UNLIKELY(result != BW_RUNNING || runner->world->disturbed)) {
                bw_memo_open(runner);
                bw_memo_apply(runner, memo);
                runner->effect = true;
                spaces[BW_SPACE_FRAME] = frame = inner;
                if (!site->ports)
                    GO(site->code);
                in = site->code->other;
                goto action_called;
            }
            runner->unsettled = true;
        }
        memo[BW_MEMO_STAMP] = runner->stamp;
        bw_memo_apply(runner, memo);
        GO(runner->start + (int32_t)memo[BW_MEMO_EXIT]);
    }
    case AT(LEAVE_STRAND):
        bw_memo_close(runner, spaces[BW_SPACE_AGENT] + in->a, in->next);
        GO(in->next);

    case AT(ENTER):
        if (BW_UNLIKELY(runner->mending) && in->b != BW_NONE && frame[in->b] == in->c &&
            frame[in->b + 1] == BW_WAIT_RESTART) {
            frame[in->b] = frame[in->b + 1] = 0;
            GO(runner->code->starts[in->node]);
        }
        trace_entry(runner, in, frame);
        GO(in->next);
    case AT(LEAVE):
        bw_report_node(runner, frame, BW_TRACE_RESULT, in->node, (bw_status)in->a);
        GO(in->next);
    case AT(SAY):
        if (runner->world->tracer)
            bw_report_fact(runner, in, frame, VALUE(in->b));
        GO(in->next);
    }

spent:
    bw_report_spent(runner, in->node);
    return BW_FAILURE;
}
/* NOLINTEND(readability-function-cognitive-complexity) */

bw_status
bw_run_entry(bw_runner *runner, bw_word *frame, uint32_t entry)
{
    const bw_instruction *start = runner->code->entries[entry];
    bw_word *const outer = runner->spaces[BW_SPACE_FRAME];
    const bw_linked_site *const sites = runner->sites, *const resume = runner->resume;

    if (--runner->work < 0 || runner->depth >= MAX_ENTRY_DEPTH || runner->levels >= BW_MAX_LEVELS) {
        /* The stop is noted with the frame of its node. */
        runner->spaces[BW_SPACE_FRAME] = frame;
        bw_report_spent(runner, start->node);
        runner->spaces[BW_SPACE_FRAME] = outer;
        return BW_FAILURE;
    }
    runner->depth++;
    runner->levels++;
    runner->sites = runner->link->sites;

    const bw_status status = bw_interpret(runner, start, frame, BW_IDLE);
    /* Our compiler leaves no action running here, and none can be resumed. */
    runner->unsettled |= runner->resume != resume;
    runner->sites = sites;
    runner->depth--;
    runner->levels--;
    runner->spaces[BW_SPACE_FRAME] = outer;
    return status;
}
