/* Shared by mocks.c and mock-text.c. */
#pragma once

#include "run/mocks.h"

typedef struct {
    BwMocks *owner;
    const char *symbol;
    bw_host_info named; /* As the source names it. */
    const bw_host_info *host;
    GArray *results; /* bw_status; empty if it is not mocked. */
    GArray *values;  /* bw_value, for a function. */
    GArray *writes;  /* BwMockWrite */
    guint writing_calls;
    GArray *used;          /* guint: calls so far, by the agent's slot. */
    bw_binding code;       /* What runs if it is not mocked; its tick may be NULL. */
    gboolean has_own_code; /* It was set, rather than found in the world. */
    gboolean bound;
} BwMock;

struct BwMocks {
    GPtrArray *mocks;
    GHashTable *by_name;
    GHashTable *all_skipped; /* Controls in mid-tick that have only seen skipped children. */
    GStringChunk *texts;
    BwMockObserver observer;
    gpointer user;
    gpointer owned;
    GDestroyNotify free_owned;
};
