/* APPLY: computes a function of functions.def, and tells the tick what it has depended on. */
#include "core/run/runner.h"
#include "core/schedule/turns.h"
#include "core/values/pooled.h"

#include <stdio.h>

static float
seconds(int64_t microseconds)
{
    return (float)((double)microseconds / 1e6);
}

/* The first time after now that is a whole number of periods from `beat`, which has passed. */
static uint64_t
next_beat(uint64_t now, uint64_t beat, uint64_t period)
{
    period = period < BW_LONGEST_TIME ? period : BW_LONGEST_TIME;
    return period == 0 ? now : now + period - (now - beat) % period;
}

static void
compute_live(bw_runner *runner, bw_function function, bw_word *out, const bw_word *a,
             const bw_word *b)
{
    const int64_t now = runner->world->now;

    if (function == BW_FUNCTION_SELF) {
        out[0] = bw_runner_agent(runner).slot;
        out[1] = bw_runner_agent(runner).generation;
    } else if (function == BW_FUNCTION_DEADLINE) {
        const uint64_t duration = bw_words_wide(a);
        bw_wide_words(out,
                      (uint64_t)now + (duration < BW_LONGEST_TIME ? duration : BW_LONGEST_TIME));
    } else if (function == BW_FUNCTION_BEAT) {
        bw_wide_words(out, next_beat((uint64_t)now, bw_words_wide(a), bw_words_wide(b)));
    } else if (function == BW_FUNCTION_GROUP) {
        const uint32_t index = bw_agent_group(runner->world, bw_runner_agent(runner).slot);
        const bw_symbol *group = bw_symbols_at(&runner->world->tables[BW_GROUPS], index + 1);

        *out = group->key.number;
    } else if (function == BW_FUNCTION_STARTED) {
        *out = bw_find_started(runner, *a, false);
    } else {
        const float time = seconds(function == BW_FUNCTION_DT
                                       ? bw_agent_step(runner->world, bw_runner_agent(runner).slot)
                                       : now);

        *out = bw_float_word(function == BW_FUNCTION_SINCE ? time - bw_word_float(*a) : time);
        runner->unsettled = true;
    }
}

static bw_fault_kind
draw(bw_runner *runner, const bw_application *call)
{
    bw_word *stream = bw_runner_stream(runner);
    uint64_t state = bw_words_wide(stream);
    const bw_fault_kind fault = bw_compute_drawn(call, &state);

    bw_wide_words(stream, state);
    runner->unsettled = true;
    return fault;
}

/* Whether the result can change when an entity in the first argument is destroyed. */
static bool
looks_at_entities(const bw_application *call)
{
    switch (call->function) {
    case BW_FUNCTION_STRING_OF:
    case BW_FUNCTION_JOIN_ITEMS:
    case BW_FUNCTION_REMOVE:
    case BW_FUNCTION_CONTAINS_ITEM:
    case BW_FUNCTION_INDEX_OF:
        return bw_type_holds_entities(call->first);
    default:
        return false;
    }
}

/* Writes the call with its arguments: "sqrt(-1)". */
static void
write_call(bw_text *text, const bw_application *call)
{
    const bw_function_info *info = bw_function_describe(call->function);
    const bw_word *const arguments[] = { call->a, call->b, call->c };

    bw_text_add(text, info->name);
    for (size_t i = 0; i < 3 && info->parameters[i]; i++) {
        const bw_type_kind kind = bw_type_of_letter(info->parameters[i]);
        const bw_type plain = { .kind = kind };
        const bw_type *type = i == 0 ? call->first : &plain;

        bw_text_add(text, i == 0 ? "(" : ", ");
        if (i == 0 || kind <= BW_TYPE_VEC3)
            bw_value_write(text, call->world, type,
                           bw_value_export(call->world, type, arguments[i]), true, text->size);
    }
    bw_text_add(text, ")");
}

static void
describe_range(bw_text *text, const bw_application *call)
{
    switch (call->function) {
    case BW_FUNCTION_ITEM:
    case BW_FUNCTION_WITH_ITEM:
    case BW_FUNCTION_INSERT:
    case BW_FUNCTION_REMOVE_AT:
        (void)snprintf(text->buffer, text->size, "The index %ld is out of range for a list of %lu",
                       (long)(int32_t)*call->b,
                       (unsigned long)bw_pool_length(&call->world->pool, *call->a));
        break;
    case BW_FUNCTION_INT_OF_STRING:
    case BW_FUNCTION_FLOAT_OF_STRING:
        bw_text_add(text, "The string holds no number that fits");
        break;
    default:
        bw_text_add(text, "There is no result for ");
        write_call(text, call);
        bw_text_mark_cut(text);
    }
}

static BW_NOINLINE void
report(bw_runner *runner, uint32_t node, const bw_application *call, bw_fault_kind fault)
{
    char message[128];

    if (fault == BW_FAULT_RANGE)
        describe_range(&(bw_text){ .buffer = message, .size = sizeof message }, call);
    bw_report_fault(runner, node, fault, fault == BW_FAULT_RANGE ? message : NULL);
}

bw_fault_kind
bw_apply(bw_runner *runner, const bw_instruction *in, bw_word *out, const bw_word *a,
         const bw_word *b, const bw_word *c)
{
    const bw_function function = (bw_function)in->small;
    const bw_function_kind kind = bw_function_describe(function)->kind;
    bw_fault_kind fault = 0;

    if (kind == BW_FUNCTION_IS_PURE)
        fault = bw_compute(function, out, a, b, c);
    else if (kind == BW_FUNCTION_IS_LIVE)
        compute_live(runner, function, out, a, b);
    if (!fault && (kind == BW_FUNCTION_IS_PURE || kind == BW_FUNCTION_IS_LIVE))
        return 0;

    const bw_application call = {
        .world = runner->world,
        .function = function,
        .result = runner->link->types[in->types.result],
        .first = runner->link->types[in->types.first],
        .out = out,
        .a = a,
        .b = b,
        .c = c,
        .work = &runner->work,
    };
    if (looks_at_entities(&call))
        bw_readers_add(&runner->world->entity_readers, bw_runner_agent(runner).slot);
    if (kind == BW_FUNCTION_IS_POOLED)
        fault = bw_compute_pooled(&call);
    else if (kind == BW_FUNCTION_IS_DRAWN)
        fault = draw(runner, &call);
    if (fault && fault != BW_FAULT_BUDGET)
        report(runner, in->node, &call, fault);
    return fault;
}
