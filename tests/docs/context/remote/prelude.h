#pragma once

extern bool playing;
void update_the_game(void);
void draw(void);
