#include "../../../../compiler/api/include/brickwork/compiler.h"

extern struct soldier {
    float health;
} soldiers[];
extern bw_agent_id ids[];
extern bw_variable_id health;
extern bw_call *call;
extern bw_program *program;
extern bw_vec3 target;
extern const char *text;
extern size_t count, length;
extern void *game;

void stop_animation(bw_call *halted, void *user);
void request_path(bw_vec3 to, bw_token token);
