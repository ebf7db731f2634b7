#pragma once

#include <brickwork/record.h>

extern bw_recorder *recorder;
extern FILE *file;
