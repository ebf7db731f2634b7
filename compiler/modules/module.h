/* The compiler's side of a VM module. A file opts in with <import href="brickwork:NAME"/>, which
   reads the declarations in schema/modules/NAME.xml. A new module is a row in modules.def. */
#pragma once

#include "bricks/composition.h"
#include "check/checker.h"

/* Each function is optional, and is called only for a unit that imports the module. */
typedef struct {
    const char *tags;      /* The elements that it reads at the top of a file, with spaces. */
    const char *type_tags; /* The same for those inside a <type>. */
    /* Reads them, once trees and entity types are checked. The result is the `data` below, and
       belongs to the unit: see bw_unit_allocate(). */
    gpointer (*check)(BwUnit *unit);
    /* For a brick: looks at the composed scene, if that has no errors. */
    void (*check_scene)(BwUnit *unit, gpointer data, const BwComposition *scene);
    const char *section; /* Its tag in a .bwc file: four lower-case letters. */
    void (*emit)(BwUnit *unit, gpointer data, GByteArray *section);
} BwModule;

#define BW_MODULE(name) extern const BwModule bw_module_##name;
#include "modules/modules.def"
#undef BW_MODULE

/* What the module's `check` returned, or NULL if the unit does not import it. */
gpointer bw_unit_module_data(const BwUnit *unit, const BwModule *module);
/* BwSpot: each enabled element with that tag at the top of the unit's files, imports first. */
GArray *bw_unit_top_elements(BwUnit *unit, const char *tag);

typedef struct {
    BwUnit *unit;
    const BwNode *node; /* The call, or the node in whose expression it stands. */
    const BwDeclaration *host;
    BwExpr *const *arguments; /* One for each port; NULL where absent. */
} BwHostCall;

typedef void (*BwHostCallVisitor)(const BwHostCall *call, gpointer user);
/* Goes through the uses of the host nodes that the module of that href declares. */
void bw_visit_host_calls(BwUnit *unit, const char *href, BwHostCallVisitor visitor, gpointer user);

/* For sections, as core/program/reader.h reads them back. */
void bw_put(GByteArray *bytes, guint32 number);
void bw_put_float(GByteArray *bytes, float number);
void bw_put_text(GByteArray *bytes, const char *text);
