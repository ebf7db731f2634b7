#pragma once

#include "arena.h"

#include <brickwork/record.h>
#include <brickwork/remote.h>
#include <stdio.h>

/* Zeroed at first. Each part is there only if the rules ask for it. */
typedef struct {
    bw_remote *remote;
    bw_recorder *recorder;
    FILE *file;
    uint64_t cursor;
} Tools;

/* On failure these two print why. */
bool tools_start(Tools *tools, Arena *arena, const Rules *rules);
bool tools_finish(Tools *tools, const Rules *rules);
/* With a debugger's port it keeps to real time, and stays for as long as the game is held. */
void tools_pause_between_frames(Tools *tools, const Rules *rules);
