#pragma once

#include "compare/forecast/forecast.h"

#include <core/migrate/mapping.h>
#include <glib/gi18n-lib.h>

typedef struct {
    const BwVersion *old, *new;
    bw_mapping mapping;
    GPtrArray *omens;
} BwForecast;

/* Takes `subject`. It is placed at `element`, or with NULL in the version's file as a whole. */
BwOmen *bw_omen_add(BwForecast *self, BwOmenKind kind, const char *name, char *subject,
                    const BwVersion *version, const BwElement *element);
void bw_omen_place(BwOmen *omen, const BwVersion *version, const bw_node_info *node);

void bw_forecast_nodes(BwForecast *self);
void bw_forecast_values(BwForecast *self);
