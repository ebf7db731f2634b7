#pragma once

#include "core/migrate/mapping.h"

/* Fills in the fates of a mapping whose nodes and fields are matched. False if memory runs out. */
bool bw_judge_survival(bw_mapping *mapping, bw_arena *arena);
