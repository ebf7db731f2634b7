/* What any of our graphs needs of Graphviz. */
#pragma once

#include "document/document.h"
#include <graphviz/gvc.h>

/* Gives the objects of a kind (AGRAPH, AGNODE or AGEDGE) an attribute, with its default. */
void bw_graph_declare(Agraph_t *graph, int kind, const char *name, const char *value);
/* Sets one that has been declared. */
void bw_graph_set(void *object, const char *name, const char *value);

/* Adds a user's text to a label as lines of its own, wrapped, and cut short if very long. */
void bw_graph_add_to_label(GString *label, const char *text);

/* A graph that lays trees out one below another, with children in their order. */
Agraph_t *bw_graph_new_forest(void);
Agnode_t *bw_graph_add_box(Agraph_t *graph, const GString *label);
/* Its tag, label and ports. */
GString *bw_graph_label_of(const BwElement *element);

/* One for the whole process: Graphviz's text plugin keeps a pointer into the first. */
GVC_t *bw_graph_context(void);
GBytes *bw_graph_render(Agraph_t *graph, const char *format, GError **error);
