/* Counts what the interpreter did, so that the test can tell that the programs left nothing out. */
#pragma once

#include "model.h"

/* What can happen in a run, beside nodes being ticked and expressions evaluated. */
#define HAPPENINGS(X)                                                                              \
    X(DIVISION_FAULT)                                                                              \
    X(RANGE_FAULT)                                                                                 \
    X(HOST_FAULT)                                                                                  \
    X(BUDGET_FAULT)                                                                                \
    X(EARLY_HALT)                                                                                  \
    X(LOWER_ABORT)                                                                                 \
    X(SELF_ABORT)                                                                                  \
    X(TIMED_OUT)                                                                                   \
    X(COOLING_DOWN)                                                                                \
    X(CODE_AFTER_HALT)                                                                             \
    X(ACTION_HALTED)                                                                               \
    X(CONTROL_HALTED)                                                                              \
    X(TOKEN_WAKES)                                                                                 \
    X(TOKEN_COMPLETES)                                                                             \
    X(TOKEN_IS_STALE)                                                                              \
    X(LIVE_PORT_READ)                                                                              \
    X(PORT_READ_THROUGH_TWO_TREES)                                                                 \
    X(PORT_WRITTEN_THROUGH_TWO_TREES)                                                              \
    X(PORT_EVALUATED_ONCE)                                                                         \
    X(DESTROYED_ENTITY_READ)                                                                       \
    X(DESTROY_DEFERRED)                                                                            \
    X(TURN_AFTER_INTERVAL)                                                                         \
    X(PASSED_OVER_TWICE)                                                                           \
    X(SWAPPED)                                                                                     \
    X(CASCADE_FAULT)                                                                               \
    X(HOST_SENDS_TO_AGENT)                                                                         \
    X(HOST_SENDS_TO_GROUP)                                                                         \
    X(HOST_SENDS_TO_WORLD)                                                                         \
    X(RAISE_TO_ANOTHER_AGENT)                                                                      \
    X(RAISE_TO_GROUP_BY_NUMBER)                                                                    \
    X(RAISE_TO_NONE)                                                                               \
    X(EVENT_TREE_PASSED_OVER)                                                                      \
    X(EVENT_TREE_ENABLED_AGAIN)                                                                    \
    X(EVENT_AWAITED)                                                                               \
    X(EVENT_HEARD_BY_INSTANCE)                                                                     \
    X(EVENT_FIELD_STORED)                                                                          \
    X(STARTED_WITH_PORTS)                                                                          \
    X(STARTED_BY_VALUE)                                                                            \
    X(INSTANCE_FINISHED)                                                                           \
    X(INSTANCE_STOPPED)                                                                            \
    X(INSTANCE_HALTED_WITH_AGENT)                                                                  \
    X(RUN_INSIDE_RUN)                                                                              \
    X(EARLY_HALT_ACROSS_RUN)                                                                       \
    X(TOKEN_IN_INSTANCE)                                                                           \
    X(TOKEN_UNDER_RUN)                                                                             \
    X(NOTHING_TO_DRAW)                                                                             \
    X(MARGIN_DECIDES)                                                                              \
    X(OPTION_REPLACED)                                                                             \
    X(EVENT_TRANSITION)                                                                            \
    X(TEST_TRANSITION)                                                                             \
    X(AFTER_TRANSITION)                                                                            \
    X(OUTER_TRANSITION)                                                                            \
    X(MACHINE_ENDED)                                                                               \
    X(SERVICE_REPEATED)                                                                            \
    X(CLEAN_UP_AFTER_HALT)                                                                         \
    X(CLEAN_UP_WITH_AGENT)                                                                         \
    X(CLEAN_UP_AFTER_SPENT_BUDGET)                                                                 \
    X(LIMIT_REACHED)                                                                               \
    X(SLOT_UNFILLED)                                                                               \
    X(SLOT_PASSED_ON)                                                                              \
    X(SLOT_IN_EVENT_TREE)                                                                          \
    X(EVENT_DELIVERED_AT_ONCE)                                                                     \
    X(EVENT_TREE_TICKED)                                                                           \
    X(TREE_WRITES_AGENT_VARIABLE)                                                                  \
    X(TREE_WRITES_GROUP_VARIABLE)                                                                  \
    X(TREE_WRITES_WORLD_VARIABLE)                                                                  \
    X(HOST_WRITES_AGENT_VARIABLE)                                                                  \
    X(HOST_WRITES_GROUP_VARIABLE)                                                                  \
    X(HOST_WRITES_WORLD_VARIABLE)

typedef enum {
#define X(name) name,
    HAPPENINGS(X)
#undef X
    HAPPENING_COUNT
} Happening;

void cover(Happening happening);
/* Call it after the program's runs. */
void cover_program(const Program *program);
/* A line for each feature that fewer than `least` programs used; empty if there is none. The nodes
   and their options are those of the compiler's own table. */
char *coverage_gaps(int least);
