/* The kinds of node that a file can use, and how to say in a few words what a node does. Unlike
   the checker, this also answers for nodes that are parked, disabled or unknown. */
#pragma once

#include "check/unit.h"

/* What it points to belongs to the unit or its document. */
typedef struct {
    const char *name; /* As a file must spell it: "_Wait" where a declaration hides Wait. */
    const char *help; /* Translated; or NULL. */
    BwFamily family;
    guint max_children;
    /* One of these two is set, or neither if the name is unknown. */
    const BwNodeKind *kind;
    const BwDeclaration *declaration;
} BwNodeType;

BwNodeType bw_catalog_find(const BwUnit *unit, const char *name);
/* A <tree> counts as a node with room for one child. */
BwNodeType bw_catalog_type_of(const BwUnit *unit, const BwElement *element);
/* BwNodeType: all that can be added, by family. */
GArray *bw_catalog_list(const BwUnit *unit);
/* A built-in's tag, with "_" in front if a declaration hides it. */
const char *bw_catalog_spelling(const BwUnit *unit, const char *tag);

/* What the node calls, or else the tree or event that it names; or NULL. */
const BwDeclaration *bw_node_declaration(const BwUnit *unit, const BwNodeType *type,
                                         const BwElement *element);

/* Its tag or _node, or the name of a tree. */
const char *bw_node_name(const BwElement *element);
/* Its label, or else its name, which for a state is its own. */
const char *bw_element_title(const BwElement *element);
/* One line on what it does. May be empty. */
char *bw_node_summary(const BwUnit *unit, const BwNodeType *type, const BwElement *element);
/* For a guard that is tested again while other nodes run, a few words on what it may abort.
   NULL for any other node. */
const char *bw_node_watch(const BwUnit *unit, const BwNodeType *type, const BwElement *element);
