/* What a world does for our own modules and tools, and a game has no need of. */
#pragma once

#include <brickwork/module.h>

/* As bw_world_link(), but trees whose names the world knows stay as they are: for content that
   carries copies of what it was built against. A program that is linked already is no error. */
bw_result bw_world_link_behind(bw_world *world, bw_program *program);
/* Fills in the binding of that name, to be wrapped. False if there is none. */
bool bw_world_find_binding(const bw_world *world, const char *name, bw_binding *out);
/* Makes room for that many more entities at once. False if memory runs out. */
bool bw_world_expect(bw_world *world, uint32_t entities);
