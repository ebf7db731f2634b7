/* Changes to bricks that may span files. Each gives the BwDocuments that change, as they are
   afterwards, or NULL with an error. Nothing is written. */
#pragma once

#include "bricks/composition.h"

/* Applies the fixes of those BwIssues. `refused`, which may be NULL, gets each whose fix would make
   a cycle or use a higher layer, also together with an earlier fix. */
GPtrArray *bw_fix_issues(const GPtrArray *issues, GPtrArray *refused, GError **error);
/* What the fix does, as a command: "Add a use of loc.brick.xml". NULL if there is none. */
char *bw_describe_fix(const BwIssue *issue);

/* Moves those BwEntitys, with their descendants in the same brick, and keeps their ids. It adds
   the uses and imports that this needs, and refuses a move that would leave a new error. */
GPtrArray *bw_move_entities(const BwUnit *unit, const GPtrArray *entities, const BwBrick *to,
                            GError **error);
