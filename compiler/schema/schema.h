/* A project's own XSD, for completion in text editors. */
#pragma once

#include "check/unit.h"

/* One file that stands alone: schema/brickwork.xsd, with the nodes and names of these units
   (BwUnit), which have no errors, where that takes any. */
char *bw_project_schema(const GPtrArray *units);
