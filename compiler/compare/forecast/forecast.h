/* What would not stay as it was if saves of one program were loaded into another. It asks the
   mapping by which the VM migrates, for every node that a save might find running. */
#pragma once

#include "check/unit.h"

typedef struct {
    bw_program *program;
    const BwUnit *unit; /* NULL for a .bwc file. */
    const char *path;
} BwVersion;

typedef enum {
    BW_OMEN_HALTED = BW_CHANGE_HALTED,
    BW_OMEN_RESTARTED = BW_CHANGE_RESTARTED,
    BW_OMEN_STOPPED = BW_CHANGE_STOPPED,
    BW_OMEN_RESET = BW_CHANGE_RESET,
    BW_OMEN_DROPPED = BW_CHANGE_DROPPED,
    BW_OMEN_MISTAKEN, /* A node without an _id would go on as another that has taken its place. */
    BW_OMEN_REFUSED,  /* The save would not load at all. */
} BwOmenKind;

typedef struct {
    BwOmenKind kind;
    const bw_node_info *node; /* As in a bw_change_report. */
    char *name;
    char *path;
    guint line; /* 0 if it is not known. */
    char *subject;
    char *hint;       /* Or NULL. */
    gboolean implied; /* It lies inside a node that has an omen of its own. */
} BwOmen;

/* BwOmen, which point into both programs. NULL with `error` if either cannot be put in a world. */
GPtrArray *bw_forecast(const BwVersion *old, const BwVersion *new, GError **error);
/* Untranslated, and marked for translation: "halted". */
const char *bw_omen_verb(BwOmenKind kind);
