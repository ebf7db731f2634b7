/* Runs the nodes that a source declares with lua="FILE", where a mock would stand otherwise. */
#pragma once

#include "check/unit.h"
#include "run/mocks.h"

/* Loads each such file into `world`, before bw_mocks_bind(). A node's mock still goes before its
   script. Running nodes keep their state if it is called again. `unit` may be NULL. Returns NULL,
   or why it failed as a sentence to free. */
char *bw_scripts_load(BwMocks *mocks, const BwUnit *unit, bw_world *world);
/* Adds the paths of those files, for `paths` to free. */
void bw_scripts_list(const BwUnit *unit, GPtrArray *paths);
