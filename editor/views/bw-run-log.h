/* The Log lines and faults of the latest run. */
#pragma once

#include "model/bw-trial.h"

#include <adwaita.h>

#define BW_TYPE_RUN_LOG (bw_run_log_get_type())
G_DECLARE_FINAL_TYPE(BwRunLog, bw_run_log, BW, RUN_LOG, AdwBin)

/* Once, before it is shown. */
void bw_run_log_bind(BwRunLog *self, BwTrial *trial);
void bw_run_log_clear(BwRunLog *self);
/* For a run that is no trial. The name is for screen readers. */
void bw_run_log_set_name(BwRunLog *self, const char *name);
void bw_run_log_add(BwRunLog *self, double seconds, const char *text, gboolean is_fault);
void bw_run_log_end_tick(BwRunLog *self);
