/* Runs the <test> elements of a source file. */
#pragma once

#include "run/coverage.h"

typedef struct {
    /* The test runs in a world of each seed, until it fails. */
    guint64 first_seed, seed_count;
    BwCoverage *coverage; /* Or NULL. The unit must be the one that was added last. */
} BwTestOptions;

/* `program` is `unit` compiled with BW_COMPILE_TESTS. The test stops at the first step that fails,
   which becomes an error in `diagnostics`. Faults that it does not expect become warnings. */
gboolean bw_run_test(BwUnit *unit, bw_program *program, const BwTest *test,
                     const BwTestOptions *options, BwDiagnostics *diagnostics);
/* recorded-test.c: what that does for a test with a recording. */
gboolean bw_run_recorded_test(const BwUnit *unit, bw_program *program, const BwTest *test,
                              BwDiagnostics *diagnostics);
