/* A recorded world, and the history and heat that a replay of it gives. */
#pragma once

#include "../vm/fixture.h"
#include "debug/heat.h"
#include "debug/recording.h"
#include "debug/why.h"

typedef struct {
    Fixture *fixture;
    bw_agent_id agent; /* On the tree T. */
    gsize limit;       /* The history's. */
    /* After watched_replay(): */
    bw_replay *replay;
    BwAgentHistory *history;
    BwHeat *heat, *own_heat;
} Watched;

Watched *watched_new(const char *declarations);
void watched_free(Watched *watched);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watched, watched_free)

/* Each is a second long. */
void watched_update(Watched *watched, guint count);
/* `cause` may be NULL. */
void watched_set(Watched *watched, const char *name, const char *type, bw_value value,
                 const char *cause);
/* The entities that are not agents are called "crate" and their slot. */
void watched_replay(Watched *watched);
/* For a node of T. */
char *watched_why(Watched *watched, BwMoment moment, const char *id);

#define assert_why(watched, frame, id, expected)                                                   \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *why_ = watched_why(watched, BW_END_OF(frame), id);                        \
        g_assert_cmpstr(why_, ==, expected);                                                       \
    }                                                                                              \
    G_STMT_END

void add_command_tests(void);
void add_fact_tests(void);
void add_history_tests(void);
void add_sentence_tests(void);
