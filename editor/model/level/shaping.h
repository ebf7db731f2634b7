/* What the handles of a block do to its shape. A sloping top stays in its plane, unless it is
   tilted. The result may be concave or unsound: bw_stage_reshape() sees to that. */
#pragma once

#include "model/level/sketch.h"

/* In its entity's space. A box becomes a block of four vertices. */
bw_block bw_figure_shape(const BwFigure *figure);

void bw_shape_move_corner(bw_block *shape, guint corner, float x, float y);
/* Moves a side outward, while its neighbors keep their directions. */
void bw_shape_push_side(bw_block *shape, guint side, float distance);
/* Outward, and of length 1. */
bw_vec3 bw_shape_normal(const bw_block *shape, guint side);
/* A new corner in the middle of the side. Both return FALSE at the limits of a block. */
gboolean bw_shape_add_corner(bw_block *shape, guint side);
gboolean bw_shape_remove_corner(bw_block *shape, guint corner);
/* Raises the top by `height` at the point, and not at all at the vertex that is farthest against
   `direction`. */
void bw_shape_tilt(bw_block *shape, bw_vec3 at, bw_vec3 direction, float height);
/* What lies at `least` or more along the direction. FALSE if that is no block. */
gboolean bw_shape_clip(bw_block *shape, bw_vec3 direction, float least);
