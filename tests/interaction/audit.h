/* What must hold after every update, in any game. */
#pragma once

#include "home.h"

typedef struct {
    bw_world *world;
    bw_interactions *module;
    guint seed;
    double now;
    double longest_step; /* That an activity may spend on its way, paused, or in its exit. */
    double longest_rest; /* That an actor may go without starting anything. */
    GArray *records;     /* By slot. */
    guint queued, started, ended, reasons[BW_REASON_NOT_OFFERED + 1];
    guint most_active;
} Audit;

/* Takes the module's listener. */
void audit_begin(Audit *audit);
void audit_update(Audit *audit, double dt);
/* Has everyone stop. After some more updates, audit_end() expects that nothing is left. */
void audit_wind_down(Audit *audit);
void audit_end(Audit *audit);
/* One at random of the actors, or of all; none if there is none. */
bw_entity_id draw_entity(const bw_interactions *module, GRand *random, gboolean actors_only);
/* Orders or cancels something at random. */
void meddle(bw_interactions *module, GRand *random);
