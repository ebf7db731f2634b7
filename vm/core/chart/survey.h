/* The making of a chart. A survey runs a breed's code on what is known in advance, and makes a step
   wherever that is not enough. It gives up on a tree that is too large, or that a chart would not
   serve well. */
#pragma once

#include "core/chart/chart.h"

#define BW_MOST_FACTS 48
#define BW_MOST_DUTIES 8
#define BW_MOST_NESTED_PORTS 3

/* ---- The words of a block ---- */

typedef enum {
    BW_WORD_PLAIN, /* A variable, or whatever else no pose holds. */
    BW_WORD_CURSOR,
    BW_WORD_OWN /* A node's own slot, of one word. */
} bw_word_kind;

typedef struct {
    bw_word_kind kind;
    uint32_t region;      /* Of a cursor, or that writes an own slot. BW_NONE until one does. */
    uint32_t frame, node; /* The latter is an own slot's owner. */
    uint32_t call;        /* At the start of a called tree's frame: the call's node plus 1. */
} bw_word_role;

/* ---- What is known at a point of a tick ---- */

typedef enum {
    BW_FACT_STORED,   /* The spot really holds `stored`. */
    BW_FACT_UNSTORED, /* It holds anything. */
    BW_FACT_COPY      /* The same, and `value` is the offset of a variable to copy. */
} bw_fact_kind;

/* Stores are put off, since many cancel out. A cursor without a fact is 0. */
typedef struct {
    bw_spot spot;
    bw_fact_kind kind;
    bw_word value, stored;
} bw_known;

/* What an instruction has halted, and is yet to be dealt with. */
typedef struct {
    bw_take kind;
    uint32_t frame, subject; /* A node or a region. */
} bw_halt_duty;

enum {
    BW_POINT_CALLING = 1, /* The action has displaced what it has to. */
    BW_POINT_OPAQUE = 2,  /* The LOAD is left to the interpreter. */
    BW_POINT_MOVED = 4,   /* The region may have left its pose. */
    BW_POINT_BUSY = 8,    /* The region's tick has done what the next one cannot skip. */
    BW_POINT_TOILED = 16, /* It has not, but has taken steps that it might: see BW_TAKE_SETTLE. */
    BW_POINT_POSE = 32,   /* It stands for a pose, and has no step of its own. */
    BW_POINT_LISTENING = 64, /* It is in no tick: see events.c. */
    BW_POINT_WROTE = 128,  /* It is not busy, but has stored or run code, and cannot begin again. */
    BW_POINT_IDLING = 256, /* It is the root's, and busy only with the ticks of other regions. */
    BW_POINT_FUSSED =
        512 /* It idles, and has taken steps that keep a chart from letting it sleep. */
};

/* Points are compared by their bytes up to the last fact, so what is unused is 0. */
typedef struct {
    const bw_instruction *in;
    /* The LOADs of ports whose expressions it is in. */
    struct {
        const bw_instruction *load;
        uint32_t frame;
        bw_spot result;
    } ports[BW_MOST_NESTED_PORTS];
    uint32_t frame, region, flags;
    uint32_t port_count, duty_count, fact_count;
    bw_halt_duty duties[BW_MOST_DUTIES];
    bw_known facts[BW_MOST_FACTS]; /* By spot. */
} bw_tick_point;

/* A branch on one word that is not known. */
typedef struct {
    bw_spot spot;
    uint32_t low, span; /* As for a TEST. */
    bool timer;         /* It is a deadline instead, which is within once it has come. */
    const bw_instruction *within, *outside;
} bw_question;

/* ---- The survey ---- */

/* A growing array. */
#define BW_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }
/* Gives the first of `more` new items, which are 0; or NULL, and the survey has failed. */
#define BW_LIST_ADD(survey, list, more)                                                            \
    (bw_survey_reserve(survey, &(list).items, &(list).capacity, (list).count + (size_t)(more),     \
                       sizeof *(list).items)                                                       \
         ? (list).items + (((list).count += (more)) - (more))                                      \
         : NULL)

/* Its ways are indexes of drafts, and what it points to is an index as well. */
typedef struct {
    bw_chart_step step;
    uint32_t follower; /* Its first store or way. */
    uint32_t index;    /* Of its choice, or of its copy of code. */
    uint32_t distance; /* Once it is packed. */
} bw_step_draft;

typedef struct {
    uint32_t offset; /* Of its bytes, in units. */
    uint32_t draft;
} bw_visited;

typedef struct {
    bw_region region;
    const bw_instruction *start;
    const bw_instruction *exits[BW_STEP_WAYS];
    uint32_t exit_count;
    uint32_t running_exit; /* Plus 1, once it is known. */
} bw_region_draft;

typedef struct {
    bw_world *world;
    const bw_breed *breed;
    const bw_program *program;
    const bw_instruction *code, *code_end; /* That has the hooks. */
    bool failed, out_of_memory;
    bool settles;
    bool asks; /* The host is asked in front of a node that runs. */
    uint32_t fuel;

    bw_word_role *roles;
    bw_region_draft regions[BW_MOST_REGIONS];
    uint32_t region_count;
    bw_question truths[BW_TRUTH_WORDS * 32];
    uint32_t truth_count;

    BW_LIST(bw_step_unit) points;
    BW_LIST(bw_visited) visited;
    bw_hash visited_index;
    BW_LIST(bw_step_draft) drafts;
    BW_LIST(bw_store) stores;
    BW_LIST(uint16_t) paths;
    BW_LIST(bw_step_choice) choices;
    BW_LIST(bw_instruction) copies; /* Their ways are set when they have their place. */
    BW_LIST(bw_chart_pose) poses;
    BW_LIST(bw_store) posed;
} bw_survey;

/* Returns false, for a caller that has to stop. */
static inline bool
bw_survey_give_up(bw_survey *self)
{
    self->failed = true;
    return false;
}

static inline bool
bw_survey_spend(bw_survey *self)
{
    return self->fuel > 0 ? self->fuel-- > 0 && !self->failed : bw_survey_give_up(self);
}

static inline const bw_node *
bw_survey_node(const bw_survey *self, uint32_t index)
{
    return &self->program->nodes[index];
}

static inline uint32_t
bw_survey_region(const bw_survey *self, uint32_t index)
{
    return bw_region_offset(self->breed->words, index);
}

/* Its truth word, once there is room for all regions. */
static inline uint32_t
bw_survey_truth_offset(const bw_survey *self, uint32_t truth)
{
    return bw_survey_region(self, self->region_count) + truth / 32;
}

static inline void
bw_point_occupy(bw_tick_point *at)
{
    at->flags = (at->flags | BW_POINT_BUSY) &
                ~(uint32_t)(BW_POINT_TOILED | BW_POINT_WROTE | BW_POINT_IDLING | BW_POINT_FUSSED);
}

static inline void
bw_point_move(bw_tick_point *at)
{
    bw_point_occupy(at);
    at->flags |= BW_POINT_MOVED;
}

static inline void
bw_point_toil(bw_tick_point *at)
{
    at->flags |= at->flags & BW_POINT_BUSY ? 0 : BW_POINT_TOILED;
    at->flags |= at->flags & BW_POINT_IDLING ? BW_POINT_FUSSED : 0;
}

static inline void
bw_point_write(bw_tick_point *at)
{
    at->flags |= at->flags & BW_POINT_BUSY ? 0 : BW_POINT_WROTE;
}

static inline void
bw_point_go(bw_tick_point *at, const bw_instruction *in)
{
    at->in = in;
    at->flags &= ~(uint32_t)(BW_POINT_CALLING | BW_POINT_OPAQUE);
}

static inline bool
bw_point_is_at_end(const bw_tick_point *at)
{
    return at->duty_count == 0 && at->port_count == 0 &&
           (at->in->operation == BW_DO_END || at->in->operation == BW_DO_LEAVE_STRAND);
}

static inline bool
bw_known_is_pending(const bw_known *fact)
{
    return fact->kind != BW_FACT_STORED || fact->value != fact->stored;
}

/* make.c */
bool bw_survey_reserve(bw_survey *self, void *items, uint32_t *capacity, size_t needed,
                       size_t size);

/* words.c */
/* Gives each word its role, and finds the regions. */
void bw_survey_words(bw_survey *self);
bw_spot bw_spot_of(uint32_t frame, bw_place_space space, uint32_t at);
bw_spot bw_spot_of_packed(uint32_t frame, uint32_t packed);
bool bw_spot_is_variable(const bw_survey *self, bw_spot spot);
/* Whether the owner of a slot is that node, or lies below it. */
bool bw_owner_is_within(const bw_survey *self, const bw_word_role *role, uint32_t frame,
                        uint32_t node);

/* facts.c */
size_t bw_point_size(const bw_tick_point *at);
void bw_point_copy(bw_tick_point *to, const bw_tick_point *from);
bw_known *bw_fact_find(const bw_tick_point *at, bw_spot spot);
/* Whether its value is known. */
bool bw_recall(const bw_survey *self, const bw_tick_point *at, bw_spot spot, bw_word *out);
/* False if a pose cannot hold it. */
bool bw_learn(bw_survey *self, bw_tick_point *at, bw_spot spot, bw_word value);
void bw_learn_copy(bw_survey *self, bw_tick_point *at, bw_spot spot, uint32_t variable);
/* The interpreter or the host writes it. */
void bw_forget(bw_survey *self, bw_tick_point *at, bw_spot spot);
void bw_forget_registers(bw_tick_point *at);
/* All that is stored, and that the pose of `goal` would not keep. */
void bw_forget_passing(const bw_survey *self, bw_tick_point *at, const bw_tick_point *goal);
/* The block has been given that value, which need not be the one that code has come to. */
void bw_note_stored(bw_survey *self, bw_tick_point *at, bw_store store);
bool bw_point_runs(const bw_survey *self, const bw_tick_point *at, uint32_t frame, uint32_t index);
/* Whether a pose keeps the fact: a node's own slots matter while it runs. */
bool bw_fact_lasts(const bw_survey *self, const bw_tick_point *at, const bw_known *fact);

/* halts.c: as their namesakes in run/halt.c and run/interpret.c, on what is known. */
void bw_point_owe(bw_survey *self, bw_tick_point *at, bw_halt_duty duty);
void bw_point_halt_nodes(bw_survey *self, bw_tick_point *at, uint32_t frame, uint32_t first,
                         uint32_t end);
void bw_point_suspend(bw_survey *self, bw_tick_point *at, uint32_t node);
void bw_point_finish(bw_survey *self, bw_tick_point *at, uint32_t node);
void bw_point_preempt(bw_survey *self, bw_tick_point *at, uint32_t frame, uint32_t node);

/* follow.c */
/* Goes on until it comes to what needs a step. */
void bw_advance(bw_survey *self, bw_tick_point *at);
/* Whether that is a question. */
bool bw_find_question(const bw_survey *self, const bw_tick_point *at, bw_question *out);
/* Whether the tick has toiled, and has come to where the next could begin instead. */
bool bw_may_settle(const bw_survey *self, const bw_tick_point *at);
/* The region that the instruction is the way into, or 0. */
uint32_t bw_region_entered(const bw_survey *self, const bw_tick_point *at);

/* walk.c */
uint16_t bw_draft_add(bw_survey *self, bw_step_draft draft);
/* The step that a tick goes on with from there. It changes the point. */
uint16_t bw_step_for(bw_survey *self, bw_tick_point *at);
/* The same from another instruction, with the point left as it is. */
uint16_t bw_step_from(bw_survey *self, const bw_tick_point *at, const bw_instruction *in);
/* The first step of the pose that the point leaves its region in. */
uint16_t bw_entry_for(bw_survey *self, const bw_tick_point *at);
void bw_survey_walk(bw_survey *self);

/* events.c */
void bw_survey_events(bw_survey *self, const bw_tick_point *pose);

/* steps.c */
bw_step_draft bw_draft_step(bw_survey *self, bw_tick_point *at);

/* stores.c */
/* Gives the draft the stores that the block is owed at `goal`, as far as they can be made now. */
void bw_add_stores(bw_survey *self, bw_step_draft *draft, bw_tick_point *at,
                   const bw_tick_point *goal);
bw_step_draft bw_draft_storing(bw_survey *self, bw_tick_point *at, bw_chart_step step);
bool bw_knows_registers(const bw_tick_point *at, bool only_copies);
/* What has to come before a step that needs the block to be true, or with `registers`, those too.
   False if nothing does. */
bool bw_draft_catching_up(bw_survey *self, bw_tick_point *at, bool registers, bw_step_draft *out);
bw_step_draft bw_draft_hand_over(bw_survey *self, const bw_tick_point *at, bool called);

/* calls.c */
bw_step_draft bw_draft_action(bw_survey *self, bw_tick_point *at);
bw_step_draft bw_draft_call(bw_survey *self, bw_tick_point *at);
bw_step_draft bw_draft_duty(bw_survey *self, bw_tick_point *at);

/* regions.c */
/* Whether the chart can tick the region from there. It opens one that is new. */
bool bw_may_enter(bw_survey *self, const bw_tick_point *at, uint32_t index);
bw_step_draft bw_draft_strand(bw_survey *self, bw_tick_point *at, uint32_t index);
bw_step_draft bw_draft_end(bw_survey *self, bw_tick_point *at);
bw_step_draft bw_draft_settle(bw_survey *self, bw_tick_point *at);

/* choices.c */
uint32_t bw_truth_of(bw_survey *self, const bw_question *question);
bw_step_draft bw_draft_choice(bw_survey *self, const bw_tick_point *at, const bw_question *first);

/* opaque.c */
/* BW_NONE if the instruction writes no word that code can name. */
bw_spot bw_spot_written(uint32_t frame, const bw_instruction *in);
/* A DO, which first fills the registers. With `runs`, it goes on with the point's code. */
bw_step_draft bw_draft_code(bw_survey *self, bw_tick_point *at, bool runs);
/* Links the `count` instructions of a DO and its two ENDs, now that they lie there. */
void bw_link_copy(bw_instruction *copy, uint32_t count);
void bw_forget_outputs(bw_survey *self, bw_tick_point *at, const bw_site *site);

/* shortcuts.c */
void bw_survey_shorten(bw_survey *self);

/* pack.c. NULL if it is too large, or memory runs out. */
const bw_chart *bw_survey_pack(bw_survey *self);
