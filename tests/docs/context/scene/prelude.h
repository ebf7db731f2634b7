#pragma once

extern bw_binding my_node;
extern bw_program *heist;
