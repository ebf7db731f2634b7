#pragma once

#include "core/migrate/crossing.h"

/* Fills in the fates of a crossing whose nodes and fields are matched. False if memory runs out. */
bool bw_judge_survival(bw_crossing *crossing, bw_arena *arena);
