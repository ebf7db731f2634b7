/* A composed scene as `brickwork scene` shows it. */
#pragma once

#include "bricks/composition.h"

/* `scene` may be NULL, for a brick that could not be read. The issues are all of `diagnostics`. */
char *bw_composition_to_json(const BwComposition *scene, const BwDiagnostics *diagnostics);
/* The hierarchy, with the values that bricks set and where they come from. */
char *bw_composition_to_text(const BwComposition *scene);

/* The value of a property as a brick would spell it. Without a `setting`, its default. */
char *bw_setting_to_text(const BwProperty *property, const BwSetting *setting);
