/* Which of a profile's shapes holds a point, and the time that it gives. */
#pragma once

#include "perception/sight/tiles.h"
#include "perception/tuning/tuning.h"

typedef struct {
    bw_vec3 position;
    float cosine, sine; /* Of the heading. */
} bw_viewpoint;

typedef struct {
    float seconds[BW_LANES];
    uint32_t shapes[BW_LANES];
} bw_shape_times;

/* Tests BW_LANES points, and returns a bit for each that is in a shape. Those have their entries
   in `out`. The two give the same bits: they make the same operations in the same order. */
unsigned bw_shapes_test(const bw_senses *senses, const bw_viewpoint *view, const float *x,
                        const float *y, const float *z, bw_shape_times *out);
unsigned bw_shapes_test_plainly(const bw_senses *senses, const bw_viewpoint *view, const float *x,
                                const float *y, const float *z, bw_shape_times *out);

void bw_shape_outline(const bw_shape *shape, const bw_viewpoint *view, bw_path *outline);
