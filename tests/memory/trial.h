/* Plays a scenario once for each of its allocations, with that one failing.

   Whichever it is, all memory comes back, each action that started gets one finish or one halt, a
   recording replays to the world as it is, and the game ends as it does with enough memory unless a
   call or a fault has told of a loss. */
#pragma once

#include "support/support.h"

#include <brickwork/module.h>
#include <brickwork/record.h>

/* What a call's header says of its failure. */
typedef enum {
    CHANGES_NOTHING,
    IS_MENDED_BY_A_RETRY,
    MAY_LOSE, /* An update: the game goes on without what found no room. */
} Promise;

typedef struct Trial Trial;

struct Trial {
    bw_allocator allocator;
    bw_world *world;      /* Once trial_open() has made it. */
    GString *story;       /* What the host has heard. */
    gboolean lost;        /* A loss was told of, and the game may have taken another course. */
    gboolean may_give_up; /* The next step may tell of a loss through `on_change`. */
    /* Optional. Describes the world, where a call that changes nothing may change its save. */
    void (*describe)(Trial *trial, GString *text);
    /* Optional. For trial_load_and_limp(). Gives the highest of their results. */
    bw_result (*update_modules)(Trial *trial, double dt);
    gpointer data; /* The scenario's. */

    /* The rest is trial.c's. */
    gsize bytes;
    guint allocations, failing;
    gboolean famine, starving, spared, failed;
    guint step;
    GPtrArray *states; /* Before each step of the run in which nothing fails. */
    GArray *tickets;   /* Of the actions that run. */
    gint32 last_ticket;
};

/* Makes a call that gives a bw_result, and again if it has failed for memory. */
#define STEP(trial, promise, call)                                                                 \
    do {                                                                                           \
        trial_begin_step(trial);                                                                   \
    } while (trial_judge((trial), (promise), (call), G_STRLOC))
#define WHOLE(trial, call) STEP(trial, CHANGES_NOTHING, call)
#define RETRY(trial, call) STEP(trial, IS_MENDED_BY_A_RETRY, call)
#define PLAY(trial, call) STEP(trial, MAY_LOSE, call)

void trial_begin_step(Trial *trial);
gboolean trial_judge(Trial *trial, Promise promise, bw_result result, const char *where);

/* Makes the world, and binds the action Work, which takes three ticks. Its last state is an int. */
void trial_open(Trial *trial);
/* Checks the world, and destroys it. */
void trial_close(Trial *trial);
/* A copy that outlasts the next save. The run in which nothing fails leaves another in *kept. */
GBytes *trial_save(Trial *trial, GBytes **kept);
bw_result trial_load(Trial *trial, GBytes *save);
/* If memory runs out, the game plays a few frames on what it has got, as the header allows. */
bw_result trial_load_and_limp(Trial *trial, GBytes *save);

typedef void (*Scenario)(Trial *trial, gconstpointer data);
void fail_each_allocation(Scenario scenario, gconstpointer data);

/* A file of this folder, after the replacements, which are pairs up to a NULL. */
GBytes *compile_case(const char *name, const char *const *replacements);
bw_program *load_case(const char *name, const char *const *replacements);
bw_value text_value(const char *text);

void add_core_tests(void);
void add_level_tests(void);
void add_link_tests(void);
