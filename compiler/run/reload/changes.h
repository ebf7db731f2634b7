/* What a reload or a load could not leave as it was, as people read it. */
#pragma once

#include "check/unit.h"

typedef struct BwChanges BwChanges;

/* `source` is the path of the file that is compiled, or of the .bwc file. */
BwChanges *bw_changes_new(const char *source);
void bw_changes_free(BwChanges *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwChanges, bw_changes_free)

/* For the world's `on_change`. */
void bw_changes_hear(BwChanges *changes, const bw_change_report *report);
void bw_changes_drop_entity(BwChanges *changes, const char *id);

/* Gives a line for each thing heard of since the last call, however many agents it concerned:
   "guard.xml:12: halted: Walk in Guard (3 agents)". `unit` is that of the program which now runs,
   or NULL. The next call knows from it where those things stood that are gone by then. */
GStrv bw_changes_take(BwChanges *changes, const BwUnit *unit);

/* Untranslated: "halted". */
const char *bw_change_verb(bw_change_kind kind);
/* A line as bw_changes_take() gives it. `place` may be NULL. */
char *bw_change_describe(bw_change_kind kind, const char *place, const char *subject, guint agents);
/* "Sequence “Flee” in Guard" */
char *bw_node_info_title(const bw_node_info *node);
/* The file of a node in the program that was compiled from `source`, which may be NULL. */
char *bw_node_info_path(const bw_node_info *node, const char *source);
