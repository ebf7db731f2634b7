#pragma once

#include <brickwork/compiler.h>

struct soldier {
    float health;
};

extern void *game;
extern bw_program *program;
extern bw_call *call;
extern bw_vec3 target;
extern bw_agent_id *ids;
extern bw_variable_id health;
extern struct soldier *soldiers;
extern const char *text;
extern size_t count, length;
void stop_animation(bw_call *call, void *user);
void request_path(bw_vec3 target, bw_token token);
