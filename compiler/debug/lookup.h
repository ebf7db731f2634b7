/* Finds the nodes of a world as people name them. */
#pragma once

#include <brickwork/debug.h>
#include <glib.h>

/* bw_node_info, by file and line: those with that _id; or else label or State name; or else
   FILE:LINE; or else tag. */
GPtrArray *bw_world_find_nodes(const bw_world *world, const char *name);
/* bw_agent_id, by slot. */
GArray *bw_world_list_agents(const bw_world *world);
/* Whether the agent runs that tree or has it as an event tree, or one of those calls or starts it
   by its name. */
gboolean bw_agent_reaches_tree(const bw_world *world, bw_agent_id agent, const char *tree);
