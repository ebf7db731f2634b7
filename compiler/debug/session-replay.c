/* Brings the replay to the goal, or to the next hit, one update at a time from the main loop. */
#include "debug/session-private.h"
#include "language/vm-text.h"

#define SLICE_MICROSECONDS 8000
/* How many ticks of agents are traced before a goal, so that its history has a past. A count gives
   the same history on every machine, which a time would not. */
#define TICKS_OF_HISTORY 200000
#define TICKS_PER_FRAME 20 /* What a frame costs by itself. */

/* One traced update. */
typedef struct {
    BwDebugSession *session;
    guint32 frame;
    BwAgentHistory *history; /* Or NULL. */
    gboolean feeds_heat, searches;
    guint traces, steps;
} Pass;

/* ---- Replaying ---- */

static const char *
name_entity(gpointer replay, bw_entity_id entity)
{
    return bw_replay_get_name(replay, entity);
}

static BwAgentHistory *
new_history(BwDebugSession *self)
{
    BwAgentHistory *history =
        self->chosen.generation ? bw_agent_history_new(self->chosen, 0) : NULL;

    if (history)
        bw_agent_history_set_namer(history, name_entity, self->replay);
    return history;
}

void
bw_session_start_over(BwDebugSession *self, bw_agent_id agent)
{
    if (agent.slot != self->chosen.slot || agent.generation != self->chosen.generation) {
        self->chosen = agent;
        g_clear_pointer(&self->history, bw_agent_history_free);
        self->history = new_history(self);
    }
    bw_heat_free(self->heat);
    self->heat = bw_heat_new(self->heat_of_all ? (bw_agent_id){ 0 } : agent);
    self->is_fed = self->planned = FALSE;
}

static gboolean
check(BwDebugSession *self, bw_result result)
{
    bw_world_stats stats = { .size = sizeof stats };

    self->has_world = result == BW_OK;
    if (self->has_world) {
        bw_world_get_stats(bw_replay_get_world(self->replay), &stats);
        self->most_agents = MAX(self->most_agents, stats.agents);
        return TRUE;
    }
    g_free(self->replay_error);
    self->replay_error = g_utf8_make_valid(bw_vm_error(bw_replay_error(self->replay)), -1);
    /* The game does not depend on its replay, and must not stay held for it. */
    if (self->task == BW_TASK_SEARCH && self->search.lets_go && self->state == BW_DEBUG_HELD)
        bw_session_let_go(self, BW_ASK_CONTINUE);
    self->task = BW_TASK_NONE;
    self->following = self->is_fed = FALSE;
    return FALSE;
}

/* Returns whether the world is there already. If not, it comes one seek or update closer. */
static gboolean
reach(BwDebugSession *self, guint32 frame)
{
    const guint32 at = bw_replay_get_frame(self->replay);
    const guint32 keyframe = bw_replay_get_keyframe(self->replay, frame);

    if (self->has_world && at == frame)
        return TRUE;
    check(self, !self->has_world || at > frame || at < keyframe
                    ? bw_replay_seek(self->replay, keyframe)
                    : bw_replay_step(self->replay));
    return FALSE;
}

/* Whether the trace that has just been heard lies on the side that is searched. */
static gboolean
lies_ahead(const BwSearch *search, const Pass *pass, gboolean is_step)
{
    const BwStop *from = &search->from;

    if (pass->frame != from->moment.frame)
        return TRUE;
    if (from->trace)
        return search->backward ? pass->traces < from->trace : pass->traces > from->trace;
    return search->backward ? pass->steps < from->moment.steps
                            : pass->steps - (is_step ? 1 : 0) >= from->moment.steps;
}

static void
look_for_hit(const Pass *pass, const bw_trace *trace, gboolean is_step)
{
    BwDebugSession *self = pass->session;
    BwSearch *search = &self->search;

    if ((search->found.trace && !search->backward) || !lies_ahead(search, pass, is_step))
        return;
    for (guint i = 0; i < self->matchers->len; i++) {
        const BwBreakpoint *breakpoint = self->breakpoints->pdata[i];

        if (bw_breakpoint_matches(&g_array_index(self->matchers, bw_breakpoint, i),
                                  bw_replay_get_world(self->replay), trace)) {
            search->found = (BwStop){ BW_END_OF(pass->frame), pass->traces, breakpoint->id };
            search->agent = trace->agent.generation ? trace->agent : breakpoint->agent;
            return;
        }
    }
}

static void
hear(void *user, const bw_trace *trace)
{
    Pass *pass = user;
    BwDebugSession *self = pass->session;
    const gboolean is_step = pass->history && bw_agent_history_hear(pass->history, trace);

    pass->traces++;
    pass->steps += is_step ? 1 : 0;
    if (pass->feeds_heat)
        bw_heat_hear(self->heat, trace);
    if (pass->searches)
        look_for_hit(pass, trace, is_step);
    else if (pass->traces == self->goal.trace && pass->frame == self->goal.moment.frame)
        self->goal.moment.steps = pass->steps;
}

static gboolean
play(BwDebugSession *self, Pass pass)
{
    pass.session = self;
    if (pass.history)
        bw_agent_history_begin_frame(pass.history, pass.frame,
                                     bw_replay_get_time(self->replay, pass.frame),
                                     bw_replay_get_world(self->replay));
    bw_replay_set_tracer(self->replay, hear, &pass);

    const bw_result result = bw_replay_step(self->replay);
    bw_replay_set_tracer(self->replay, NULL, NULL);
    return check(self, result);
}

/* ---- Going ---- */

static void
move_cursor(BwDebugSession *self, BwStop stop)
{
    self->cursor = stop;
    self->has_cursor = self->agents_stale = TRUE;
    g_clear_pointer(&self->replay_error, g_free);
    if (bw_session_list_programs(self))
        bw_session_emit(self, BW_SIGNAL_PROGRAMS);
    bw_session_emit(self, BW_SIGNAL_MOVED);
}

static void
arrive(BwDebugSession *self)
{
    const gboolean announces = self->announces;

    self->task = BW_TASK_NONE;
    self->announces = FALSE;
    move_cursor(self, self->goal);
    if (announces)
        bw_session_emit(self, BW_SIGNAL_HIT);
}

static guint32
go_back(BwDebugSession *self, guint32 frame, guint32 frames)
{
    return frame - MIN(frames, frame - self->first);
}

static gboolean
has_forgotten(BwDebugSession *self, guint32 frame)
{
    guint32 oldest, latest;

    return frame > self->first && bw_agent_history_get_span(self->history, &oldest, &latest) &&
           frame < oldest;
}

/* Keeps the history if it has, or soon gets, the goal and a past for it. */
static void
plan(BwDebugSession *self)
{
    const guint32 goal = self->goal.moment.frame;
    const guint32 past = MAX(TICKS_OF_HISTORY / (self->most_agents + TICKS_PER_FRAME), 2);

    self->planned = TRUE;
    if (self->is_fed && self->fed_to >= go_back(self, goal, past) && !has_forgotten(self, goal) &&
        self->fed_from <= go_back(self, goal, self->following ? 1 : past / 2))
        return;
    /* One that has fallen behind a game only catches up by skipping. */
    self->fed_from = self->fed_to = go_back(self, goal, self->following && self->is_fed ? 1 : past);
    self->is_fed = TRUE;
    bw_heat_clear(self->heat);
}

static void
choose_first_agent(BwDebugSession *self)
{
    const bw_agent_id agent = bw_session_first_agent(self);

    if (!agent.generation) {
        arrive(self);
        return;
    }
    bw_session_start_over(self, agent);
    bw_session_emit(self, BW_SIGNAL_CHOSEN);
}

static void
go_on(BwDebugSession *self)
{
    BwStop *goal = &self->goal;

    /* The oldest frames can go at any time. */
    if (goal->moment.frame < self->first || goal->moment.frame > self->last ||
        (goal->moment.frame == self->first && goal->trace)) {
        *goal = (BwStop){ .moment = BW_END_OF(self->following || goal->moment.frame > self->last
                                                  ? self->last
                                                  : self->first) };
        self->planned = self->announces = FALSE;
    }

    const guint32 frame = goal->moment.frame;
    if (!self->history) {
        if (reach(self, frame))
            choose_first_agent(self);
    } else if (!self->planned || self->fed_to < self->first) {
        plan(self);
    } else if (self->fed_to < frame) {
        if (reach(self, self->fed_to))
            play(self,
                 (Pass){ .frame = ++self->fed_to, .history = self->history, .feeds_heat = TRUE });
    } else if (goal->trace && goal->moment.steps == BW_ALL_STEPS) {
        /* The history has the hit, but not which of its steps that is. */
        g_autoptr(BwAgentHistory) counter = new_history(self);

        if (reach(self, frame - 1) && play(self, (Pass){ .frame = frame, .history = counter }) &&
            goal->moment.steps == BW_ALL_STEPS)
            goal->trace = 0;
    } else if (reach(self, frame)) {
        arrive(self);
    }
}

void
bw_session_go(BwDebugSession *self, BwStop goal)
{
    self->task = self->has_span ? BW_TASK_GO : BW_TASK_NONE;
    self->goal = goal;
    self->planned = self->announces = FALSE;
    bw_session_wake(self);
}

/* ---- Searching ---- */

static void
stop_at_hit(BwDebugSession *self)
{
    const bw_agent_id agent = self->search.agent;

    bw_session_go(self, self->search.found);
    self->announces = TRUE;
    if (agent.generation &&
        (agent.slot != self->chosen.slot || agent.generation != self->chosen.generation)) {
        bw_session_start_over(self, agent);
        bw_session_emit(self, BW_SIGNAL_CHOSEN);
    }
}

static void
give_up(BwDebugSession *self)
{
    if (self->search.lets_go && self->state == BW_DEBUG_HELD)
        bw_session_let_go(self, BW_ASK_CONTINUE);
    self->following = self->search.lets_go && self->state == BW_DEBUG_RUNNING;
    bw_session_go(
        self, (BwStop){ .moment = BW_END_OF(self->search.backward ? self->first : self->last) });
}

/* A replay only runs forward, so a search backward takes the last hit after each keyframe. */
static void
begin_stretch(BwDebugSession *self, guint32 end)
{
    self->search.end = end;
    self->search.start = bw_replay_get_keyframe(self->replay, end - 1);
    self->search.frame = self->search.start + 1;
}

static void
search_on(BwDebugSession *self)
{
    BwSearch *search = &self->search;
    const BwStop *from = &search->from;

    search->frame = MAX(search->frame, self->first + 1);

    const gboolean through =
        search->frame > MIN(search->end, self->last) || self->matchers->len == 0;
    if (search->found.trace && (through || !search->backward)) {
        stop_at_hit(self);
    } else if (through && search->backward && search->start > self->first &&
               search->start <= self->last && self->matchers->len > 0) {
        begin_stretch(self, search->start);
    } else if (through) {
        give_up(self);
    } else if (reach(self, search->frame - 1)) {
        g_autoptr(BwAgentHistory) counter =
            search->frame == from->moment.frame && !from->trace ? new_history(self) : NULL;

        play(self, (Pass){ .frame = search->frame++, .history = counter, .searches = TRUE });
    }
}

void
bw_session_search(BwDebugSession *self, BwSearch search)
{
    const BwMoment from = search.from.moment;

    self->task = self->has_span ? BW_TASK_SEARCH : BW_TASK_NONE;
    self->search = search;
    if (search.backward) {
        self->search.start = MIN(from.frame, self->last);
    } else {
        self->search.frame =
            from.frame + (from.steps == BW_ALL_STEPS && !search.from.trace ? 1 : 0);
        self->search.end = self->last;
    }
    bw_session_wake(self);
}

/* ---- The main loop ---- */

static gboolean
has_work(BwDebugSession *self)
{
    if (!self->has_span || self->state == BW_DEBUG_OPENING)
        return FALSE;
    if (self->task == BW_TASK_NONE && self->following &&
        (!self->has_cursor || self->cursor.moment.frame != self->last)) {
        self->task = BW_TASK_GO;
        self->goal = (BwStop){ .moment = BW_END_OF(self->last) };
        self->planned = FALSE;
    }
    return self->task != BW_TASK_NONE;
}

static gboolean
work(gpointer data)
{
    g_autoptr(BwDebugSession) self = g_object_ref(data);
    const gint64 deadline = g_get_monotonic_time() + SLICE_MICROSECONDS;

    /* The world is about to leave the cursor, maybe for long. */
    if (!self->following)
        bw_session_list_agents(self);
    while (has_work(self) && g_get_monotonic_time() < deadline) {
        if (self->task == BW_TASK_GO)
            go_on(self);
        else
            search_on(self);
    }
    self->worker = 0;
    bw_session_wake(self);
    bw_session_tell_state(self);
    return G_SOURCE_REMOVE;
}

void
bw_session_wake(BwDebugSession *self)
{
    if (!self->worker && has_work(self))
        self->worker = g_idle_add(work, self);
}
