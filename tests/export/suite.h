#pragma once

#include "export/export.h"
#include "support/support.h"

#define BRICK(content) "<brick format=\"1\" layer=\"mission\">\n" content "</brick>\n"

/* One triangle with Y up, whose tip is 2 high and 1 toward the viewer. */
#define TRIANGLE_OBJ "v 0 0 0\nv 1 0 0\nv 0 2 1\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"

/* Of one color, as 0xRRGGBBAA. The name's ending gives the format. */
void write_picture(BwScratch *scratch, const char *name, guint32 color);
/* It must have no errors. */
BwUnit *load_level(const char *path);

void add_asset_tests(void);
void add_gltf_tests(void);
void add_plan_tests(void);
void add_tiled_tests(void);
