#pragma once

extern bw_tree_id tree;
extern bool near_player;
bw_status can_see(bw_call *call, void *user);
