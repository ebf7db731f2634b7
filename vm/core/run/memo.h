/* What a child of a fork did in its agent's latest tick.

   An agent with a Parallel has no one action to resume at, but each child may have. A child that
   would do the same again has its action called, if it has one, and is not walked. Memos are in the
   block, but in no save: a tick without them does the same. */
#pragma once

#include "core/run/runner.h"

enum {
    BW_MEMO_STAMP, /* The tick that it is of. A host's control can pass over a fork. */
    BW_MEMO_WATCHED,
    BW_MEMO_ALARM,                    /* Two words. 0 makes the memo void. */
    BW_MEMO_EXIT = BW_MEMO_ALARM + 2, /* The distance from the breed's start. */
    BW_MEMO_SITE,                     /* Plus 1, or 0. */
    BW_MEMO_FRAME,
    BW_MEMO_WORDS
};

static inline int64_t
bw_memo_alarm(const bw_word *memo)
{
    return (int64_t)bw_words_wide(memo + BW_MEMO_ALARM);
}

static inline bool
bw_memo_holds(const bw_runner *runner, const bw_word *memo)
{
    return memo[BW_MEMO_STAMP] + 1 == runner->stamp &&
           !(memo[BW_MEMO_WATCHED] & ~runner->trusted) &&
           bw_memo_alarm(memo) > runner->world->now && !runner->changed &&
           !runner->world->disturbed;
}

/* The tick learns what a walk would have told it. */
static inline void
bw_memo_apply(bw_runner *runner, const bw_word *memo)
{
    runner->watched |= memo[BW_MEMO_WATCHED];
    runner->alarm = bw_memo_alarm(memo) < runner->alarm ? bw_memo_alarm(memo) : runner->alarm;
}

/* Puts aside what the tick has learnt, in order to learn about the child alone. */
static inline void
bw_memo_open(bw_runner *runner)
{
    runner->outside.unsettled = runner->unsettled || runner->resume;
    runner->outside.effect = runner->effect;
    runner->outside.watched = runner->watched;
    runner->outside.alarm = runner->alarm;
    runner->unsettled = runner->effect = false;
    runner->resume = NULL;
    runner->watched = BW_WATCH_ALWAYS;
    runner->alarm = BW_NEVER;
}

static inline void
bw_memo_close(bw_runner *runner, bw_word *memo, const bw_instruction *exit)
{
    const bool resumes = runner->resume && !runner->unsettled;

    memo[BW_MEMO_STAMP] = runner->stamp;
    memo[BW_MEMO_WATCHED] = runner->watched;
    bw_wide_words(memo + BW_MEMO_ALARM, runner->unsettled ? 0 : (uint64_t)runner->alarm);
    memo[BW_MEMO_EXIT] = (bw_word)(exit - runner->start);
    memo[BW_MEMO_SITE] = resumes ? (bw_word)(runner->resume - runner->sites) + 1 : 0;
    memo[BW_MEMO_FRAME] =
        resumes ? (bw_word)(runner->resume_frame - runner->spaces[BW_SPACE_AGENT]) : 0;

    runner->unsettled |= resumes || runner->outside.unsettled;
    runner->resume = NULL;
    runner->effect |= runner->outside.effect;
    runner->watched |= runner->outside.watched;
    runner->alarm = runner->outside.alarm < runner->alarm ? runner->outside.alarm : runner->alarm;
}
