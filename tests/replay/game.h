/* A small game that uses every kind of input. */
#pragma once

#include "../vm/fixture.h"
#include "debug/recording.h"
#include "support/support.h"

#include <brickwork/reflect.h>

Fixture *game_new(void);
/* `def` may be NULL. */
bw_recorder *game_record(Fixture *game, const bw_recorder_def *def);
/* Some input, and an update. Failures for memory are let pass. */
void game_play(Fixture *game, guint round);
/* Of a whole game of that many rounds. */
GBytes *game_recording(guint rounds);

/* Steps to the end, and gives what the trees called and logged, in the words of a fixture's log. */
char *replay_log(GBytes *recording);

void add_recorder_tests(void);
void add_damage_tests(void);
void add_command_tests(void);
void add_recorded_reload_tests(void);
void add_recorded_edit_tests(void);
