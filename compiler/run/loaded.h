/* From a path to a verified program: a source, a brick or a .bwc file. */
#pragma once

#include "emit/compile.h"

typedef struct {
    const char *path;
    GStrv with; /* The paths of dynamic bricks, or NULL. */
    GStrv base; /* Those of bricks to leave out of the bytecode, or NULL. */
    BwCompileFlags flags;
    gboolean source_only;
    GHashTable *texts; /* NULL, or GBytes by bw_real_path(), which stand in for those files. */
} BwLoadRequest;

typedef struct {
    BwUnit *unit; /* NULL if the file was bytecode already. */
    GBytes *bytecode;
    bw_program *program; /* NULL if there were errors. */
    GPtrArray *paths;    /* char *: the files that it looked for, also in vain. */
    gint64 read_at;      /* g_get_real_time() before the first was read. */
} BwLoaded;

/* Never NULL. */
BwLoaded *bw_loaded_new(const BwLoadRequest *request, BwDiagnostics *diagnostics);
void bw_loaded_free(BwLoaded *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwLoaded, bw_loaded_free)

/* Checks a brick with those dynamic ones, and reports any other file to `diagnostics`. */
BwUnit *bw_unit_load_bricks(const char *path, GStrv with, BwDiagnostics *diagnostics);
