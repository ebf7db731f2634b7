/* Shared by bw-trial.c and trial-values.c. */
#pragma once

#include "model/bw-trial.h"
#include "model/recording.h"
#include "run/faults.h"

static const char *const entity_names[] = { "none", "self", "someone" };

typedef struct {
    BwMark mark;
    guint tick;
} Record;

/* All that lasts from a start to its stop. */
typedef struct {
    BwDiagnostics *diagnostics;
    BwUnit *unit;
    BwLoader loader;
    const BwDeclaration *tree;
    bw_program *program;
    bw_world *world;
    bw_agent_id agent;
    bw_entity_id entities[G_N_ELEMENTS(entity_names)];
    BwMocks *mocks;
    BwFaultLog *faults;
    GPtrArray *variables, *hosts, *events;
    BwRecording *recording;
    GPtrArray *first_values; /* char *: of the variables, at the start. */
    GHashTable *results; /* A function's declaration → the BwUnit that holds its mock value. */
    GHashTable *records; /* See node_key() → Record. */
    guint ticks;
} Run;

struct _BwTrial {
    GObject parent_instance;

    Run *run;
    BwLoader loader;
    guint timer;
    GPtrArray *entity_choices;
    GHashTable *plans; /* Name → BwMockPlan. */
};

static inline gboolean
fail(GError **error, const char *message)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
    return FALSE;
}

static inline const char *
first_error(const BwDiagnostics *diagnostics)
{
    for (guint i = 0; i < bw_diagnostics_count(diagnostics); i++) {
        if (bw_diagnostics_get(diagnostics, i)->severity == BW_SEVERITY_ERROR)
            return bw_diagnostics_get(diagnostics, i)->message;
    }
    return "";
}

static inline bw_variable_id
variable_id(const Run *run, const BwVariable *variable)
{
    return bw_world_find_variable(run->world, variable->name, variable->type->name);
}
