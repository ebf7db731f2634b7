#pragma once

#include "support/support.h"

#include <brickwork/block.h>

void add_block_tests(void);
void add_ray_tests(void);
void add_graph_tests(void);
void add_fixture_tests(void);
void add_trigger_tests(void);
void add_walk_tests(void);
void add_save_tests(void);
void add_path_tests(void);
void add_tile_tests(void);

/* From (left, near) to (right, far), counter-clockwise. */
bw_block box_block(float left, float near, float right, float far, float bottom, float top);
/* Convex, around its origin, and one in three with a slope. */
bw_block random_block(GRand *random, float radius);

/* Counts what is held, and refuses the allocation numbered `failing`, from 1. */
typedef struct {
    gsize held;
    guint made, failing;
} Ledger;

bw_allocator ledger_allocator(Ledger *ledger);

#define assert_near(value, wanted, margin) g_assert_cmpfloat_with_epsilon(value, wanted, margin)
