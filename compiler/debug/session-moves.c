/* Turns what the user asks for into a goal, a search or a command to the game. */
#include "debug/session-private.h"

gboolean
bw_debug_session_get_span(BwDebugSession *self, guint32 *first, guint32 *last)
{
    *first = self->first;
    *last = self->last;
    return self->has_span;
}

gint64
bw_debug_session_get_time(BwDebugSession *self, guint32 frame)
{
    return self->has_span ? bw_replay_get_time(self->replay, CLAMP(frame, self->first, self->last))
                          : 0;
}

static gboolean
is_replayed(BwDebugSession *self, guint32 frame)
{
    return frame <= self->first ||
           (self->is_fed && frame > self->fed_from && frame <= self->fed_to);
}

static guint
count_steps(BwDebugSession *self, guint32 frame)
{
    return self->history ? bw_agent_history_count_steps(self->history, frame) : 0;
}

BwMoment
bw_debug_session_get_cursor(BwDebugSession *self)
{
    const BwMoment moment = self->cursor.moment;

    return (BwMoment){ moment.frame, MIN(moment.steps, count_steps(self, moment.frame)) };
}

gboolean
bw_debug_session_is_following(BwDebugSession *self)
{
    return self->following;
}

/* Moves that are asked for in quick succession add up. */
static BwStop
get_origin(BwDebugSession *self)
{
    return self->task == BW_TASK_GO && !self->following ? self->goal : self->cursor;
}

void
bw_debug_session_seek(BwDebugSession *self, BwMoment moment)
{
    if (!self->has_span)
        return;
    self->following = FALSE;
    bw_session_go(self, (BwStop){ .moment = moment });
    bw_session_tell_state(self);
}

void
bw_debug_session_follow(BwDebugSession *self)
{
    self->following = self->state == BW_DEBUG_RUNNING || self->state == BW_DEBUG_OPENING;
    bw_session_go(self, (BwStop){ .moment = BW_END_OF(self->last) });
    bw_session_tell_state(self);
}

void
bw_debug_session_pause(BwDebugSession *self)
{
    if (self->task == BW_TASK_SEARCH)
        bw_session_go(self, self->cursor);
    if (self->state == BW_DEBUG_RUNNING) {
        bw_client_ask(self->client, BW_ASK_PAUSE);
        self->awaited = BW_AWAIT_END;
    }
    bw_session_tell_state(self);
}

void
bw_debug_session_continue(BwDebugSession *self)
{
    if (self->awaited != BW_AWAIT_NOTHING) {
        self->awaited = BW_AWAIT_NOTHING;
        self->following = TRUE;
        bw_session_let_go(self, BW_ASK_CONTINUE);
    } else if (!self->following && self->task != BW_TASK_SEARCH) {
        bw_session_search(self, (BwSearch){ .from = get_origin(self), .lets_go = TRUE });
    }
    bw_session_tell_state(self);
}

void
bw_debug_session_continue_back(BwDebugSession *self)
{
    if (!self->has_cursor)
        return;

    const BwStop from = get_origin(self);
    self->following = FALSE;
    bw_session_search(self, (BwSearch){ .from = from, .backward = TRUE });
    bw_session_tell_state(self);
}

/* ---- Steps ---- */

/* Otherwise it pauses, if that is what a step means now. */
static gboolean
may_step(BwDebugSession *self)
{
    if (self->awaited != BW_AWAIT_NOTHING || self->task == BW_TASK_SEARCH)
        return FALSE;
    if (self->following)
        bw_debug_session_pause(self);
    else
        return self->has_cursor;
    return FALSE;
}

static void
enter_frame_after(BwDebugSession *self, guint32 frame, guint steps)
{
    if (frame < self->last) {
        bw_debug_session_seek(self, (BwMoment){ frame + 1, steps });
    } else if (self->state == BW_DEBUG_HELD) {
        self->awaited = steps == BW_ALL_STEPS ? BW_AWAIT_END : BW_AWAIT_STEP;
        bw_session_let_go(self, BW_ASK_STEP);
        bw_session_tell_state(self);
    }
}

static gboolean
is_at_end(BwDebugSession *self, BwMoment moment)
{
    return moment.steps == BW_ALL_STEPS ||
           (is_replayed(self, moment.frame) && moment.steps >= count_steps(self, moment.frame));
}

void
bw_debug_session_step(BwDebugSession *self)
{
    const BwMoment from = get_origin(self).moment;

    if (!may_step(self))
        return;
    if (is_at_end(self, from))
        enter_frame_after(self, from.frame, 1);
    else
        bw_debug_session_seek(self, (BwMoment){ from.frame, from.steps + 1 });
}

void
bw_debug_session_step_frame(BwDebugSession *self)
{
    const BwMoment from = get_origin(self).moment;

    if (may_step(self))
        enter_frame_after(self, from.frame, BW_ALL_STEPS);
}

void
bw_debug_session_step_back(BwDebugSession *self)
{
    BwMoment from = get_origin(self).moment;

    if (!may_step(self))
        return;
    if (is_replayed(self, from.frame))
        from.steps = MIN(from.steps, count_steps(self, from.frame));
    if (from.steps <= 1)
        bw_debug_session_step_frame_back(self);
    else if (from.steps != BW_ALL_STEPS)
        bw_debug_session_seek(self, (BwMoment){ from.frame, from.steps - 1 });
}

void
bw_debug_session_step_frame_back(BwDebugSession *self)
{
    const guint32 frame = get_origin(self).moment.frame;

    if (may_step(self) && frame > self->first)
        bw_debug_session_seek(self, BW_END_OF(frame - 1));
}

/* ---- Whose steps ---- */

static void
replay_again(BwDebugSession *self, bw_agent_id agent, BwStop goal)
{
    bw_session_start_over(self, agent);
    if (self->has_cursor && self->task != BW_TASK_SEARCH)
        bw_session_go(self, goal);
}

void
bw_debug_session_choose(BwDebugSession *self, bw_agent_id agent)
{
    if (bw_same_entity(agent, self->chosen))
        return;

    g_autoptr(BwDebugSession) kept = g_object_ref(self);
    const BwStop goal = { .moment = BW_END_OF(get_origin(self).moment.frame) };
    replay_again(self, agent, goal);
    bw_session_emit(self, BW_SIGNAL_CHOSEN);
    bw_session_tell_state(kept);
}

bw_agent_id
bw_debug_session_get_chosen(BwDebugSession *self)
{
    return self->chosen;
}

BwAgentHistory *
bw_debug_session_get_history(BwDebugSession *self)
{
    return self->history;
}

BwHeat *
bw_debug_session_get_heat(BwDebugSession *self, guint32 *first, guint32 *last)
{
    const gboolean any = self->is_fed && self->fed_to > self->fed_from;

    if (first)
        *first = any ? self->fed_from + 1 : 0;
    if (last)
        *last = any ? self->fed_to : 0;
    return self->heat;
}

void
bw_debug_session_set_heat_of_all(BwDebugSession *self, gboolean all)
{
    if (!all == !self->heat_of_all)
        return;
    self->heat_of_all = all;
    replay_again(self, self->chosen, get_origin(self));
    bw_session_tell_state(self);
}
