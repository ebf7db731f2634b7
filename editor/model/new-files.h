/* Files that the editor makes for the user. None ever replaces another. */
#pragma once

#include "bricks/composition.h"

/* Makes a source file from a name that the user typed, and returns its path. "wolf" gets a tree
   called Wolf; "wolf.test" gets an import of wolf.xml instead, if there is one. */
char *bw_source_create(const char *folder, const char *name, GError **error);

/* The samples are resources of the program, so nobody can save over them. This returns the folder
   of the user's own copy, which it makes if there is none yet. */
char *bw_sample_copy(const char *name, GError **error);
/* The same for a brick, whose name gets ".brick.xml". `uses` is NULL, or has paths and ends with
 * NULL. */
char *bw_brick_create(const char *folder, const char *name, BwLayer layer, const char *const *uses,
                      GError **error);
/* A location of that name, and a mission that uses it. Returns the path of the mission. */
char *bw_level_create(const char *folder, const char *name, GError **error);
