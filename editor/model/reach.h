#pragma once

#include "model/bw-project.h"

/* Before a rename: gives a draft to each file under the project's folder in which `name` may stand,
   listed or not. Fails, with a sentence, if a use could still be missed. Documents stay as they
   are, but settle the project before going by its units. */
gboolean bw_project_reach(BwProject *project, const char *name, GError **error);
