/* What each node costs, summed over all calls of its tree. It counts and never times, so a replay
   gives the same figures each time. */
#pragma once

#include <brickwork/debug.h>
#include <glib.h>

typedef struct BwHeat BwHeat;

typedef struct {
    guint64 ticks;
    guint64 host_calls; /* Also those in its expressions. */
    /* One for each tick, halt, clause, value read, write and event, and BW_HEAT_HOST_CALL for each
       host call. */
    guint64 work;
    guint64 total_work; /* With all that ran below it, also in called trees. */
} BwCost;

#define BW_HEAT_HOST_CALL 4

typedef struct {
    const bw_node_info *node; /* As the latest program that has it says. */
    BwCost cost;
} BwNodeCost;

/* With none for `agent`, it counts all agents. */
BwHeat *bw_heat_new(bw_agent_id agent);
void bw_heat_free(BwHeat *heat);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwHeat, bw_heat_free)

/* Takes the traces of all agents, of every kind. */
void bw_heat_hear(BwHeat *heat, const bw_trace *trace);
void bw_heat_clear(BwHeat *heat);

/* Zero for a node that has not run. */
BwCost bw_heat_get(const BwHeat *heat, const char *tree, const char *id);
/* The greatest of each figure among a tree's nodes, or with NULL among all. */
BwCost bw_heat_get_peak(const BwHeat *heat, const char *tree);
/* BwNodeCost: the nodes that have run, by their own work, the most first. The nodes last as long
   as `heat`. */
GArray *bw_heat_list(const BwHeat *heat);
