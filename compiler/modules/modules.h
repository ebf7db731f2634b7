/* How the checker and the emitter reach the modules. */
#pragma once

#include "modules/module.h"

#define BW_MODULE_PREFIX "brickwork:"

/* NULL past the last. */
const BwModule *bw_module_at(guint index);

/* The declarations that `href` names, or NULL. The unit has the module from then on. */
BwDocument *bw_module_open(BwUnit *unit, const char *href);
void bw_suggest_module(BwDiagnostic *diagnostic, const char *href);
/* The name of a module that has such a declaration, or NULL. */
const char *bw_module_declaring(BwNames names, const char *name);

/* Whether a module that the spot's file imports reads its element. */
gboolean bw_module_takes(const BwSpot *spot, gboolean in_type);
/* Hints at the import, if a module would read an element with that tag. */
gboolean bw_hint_module(BwDiagnostic *diagnostic, const char *tag, gboolean in_type);

void bw_check_modules(BwUnit *unit);
void bw_check_modules_scene(BwUnit *unit, const BwComposition *scene);
