#pragma once

extern bw_perception *perception;
extern bw_space space;
extern bw_entity_id guard, player;
void show_subtitle(void *user, const bw_speech *speech);
