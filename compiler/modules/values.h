/* Reads the numbers and children of a module's own elements. These report what is wrong, and then
   give something that will do. */
#pragma once

#include "modules/module.h"

typedef struct {
    float least, most;
    gboolean whole;
} BwLimits;

/* Numbers with spaces, or ", ", between them. Returns how many, or 0 if the attribute is absent or
   has an error. */
guint bw_tuning_numbers(const BwSpot *spot, const char *attribute, BwLimits limits, guint least,
                        guint most, float *out);
float bw_tuning_number(const BwSpot *spot, const char *attribute, BwLimits limits, float initial);
float bw_tuning_required(const BwSpot *spot, const char *attribute, BwLimits limits);
/* BwSpot: the enabled children. Those whose tags are not in `tags`, a list with spaces, are
   errors. */
GArray *bw_tuning_children(const BwSpot *spot, const char *tags);
/* Checks an element that holds no others. */
void bw_tuning_leaf(const BwSpot *spot, const char *attributes);
