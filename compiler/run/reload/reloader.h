/* Keeps a tool's running world on the latest version of one program, with or without bricks. */
#pragma once

#include "check/unit.h"
#include "run/level.h"

typedef struct BwReloader BwReloader;

/* `program` runs in `world` already, and in `level` unless that is NULL, with `mocks` bound. `unit`
   is what it was compiled from, or NULL for a .bwc file; `source` is the path of either. */
BwReloader *bw_reloader_new(bw_world *world, BwLevel *level, BwMocks *mocks, bw_program *program,
                            const BwUnit *unit, const char *source);
void bw_reloader_free(BwReloader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwReloader, bw_reloader_free)

/* The world's `on_change` must lead here. */
void bw_reloader_hear(BwReloader *self, const bw_change_report *change);
bw_program *bw_reloader_get_program(const BwReloader *self);

/* Both return a line for each thing that could not stay as it was, or NULL with `error` if the old
   world goes on. The first gives new host nodes a mock, and loads the unit's Lua scripts again. The
   second takes the unit of the program that runs. */
GStrv bw_reloader_replace(BwReloader *self, bw_program *program, const BwUnit *unit,
                          GError **error);
GStrv bw_reloader_load(BwReloader *self, GBytes *save, const BwUnit *unit, GError **error);
