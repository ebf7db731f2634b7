/* A running program's values, for messages and tests. */
#pragma once

#include "check/unit.h"

/* Appends `value` much as an expression would spell it. A long list is cut short. */
void bw_value_describe(GString *out, const BwUnit *unit, const bw_world *world, const BwType *type,
                       bw_value value);
/* As `==` has it. */
gboolean bw_values_equal(const bw_world *world, const BwType *type, bw_value a, bw_value b);
/* The shortest text that reads back the same, whatever the locale. */
void bw_describe_float(GString *out, float number);
