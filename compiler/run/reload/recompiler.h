/* Compiles a file again whenever it is saved, or anything that it imports, uses or runs in Lua. */
#pragma once

#include "run/loaded.h"

typedef struct BwRecompiler BwRecompiler;

/* Takes `loaded`, which has no program if the edit is broken. */
typedef void (*BwRecompiled)(BwLoaded *loaded, BwDiagnostics *diagnostics, gpointer user);

/* Works from the main loop. `first` is what `request` has given so far. What the request points to
   must outlive the result. */
BwRecompiler *bw_recompiler_new(const BwLoadRequest *request, const BwLoaded *first,
                                BwRecompiled done, gpointer user);
void bw_recompiler_free(BwRecompiler *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwRecompiler, bw_recompiler_free)

/* char *: the files that went into a unit, with its Lua scripts. */
GPtrArray *bw_unit_list_inputs(const BwUnit *unit);
