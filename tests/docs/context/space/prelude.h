#pragma once

extern void *physics;
void cast_with_physics(void *user, const bw_ray *rays, uint32_t count, bw_hit *hits);
