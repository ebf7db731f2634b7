/* Textured triangles in the space of one entity. Units are metres, and Z is up. */
#pragma once

#include "export/color.h"

#include <brickwork/block.h>

typedef struct BwImage BwImage;

typedef struct {
    bw_vec3 position;
    bw_vec3 normal; /* Of length 1. */
    bw_uv uv;
} BwVertex;

/* The triangles that have one look. */
typedef struct {
    BwImage *image; /* Or NULL. */
    BwColor color;
    GArray *vertices; /* BwVertex: three for each, counter-clockwise from outside. Never empty. */
} BwShapePart;

typedef struct {
    GPtrArray *parts; /* BwShapePart */
    bw_vec3 least, most;
    char *flaw; /* Of a model that shows a placeholder somewhere: why. Or NULL. */
} BwShape;

BwShape *bw_shape_new(void);
BwShape *bw_shape_ref(BwShape *shape);
void bw_shape_unref(BwShape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwShape, bw_shape_unref)

/* Drops a triangle with no area or with a number that is not finite. A normal that is zero becomes
   the triangle's. */
void bw_shape_add(BwShape *shape, BwImage *image, BwColor color, const BwVertex corners[3]);
/* `images` has one for each surface, or is NULL. Those without get the color. */
void bw_shape_add_block(BwShape *shape, const bw_block *block, BwImage *const *images,
                        BwColor color);

/* Centred on x and y, standing on z, and with a texture once across each face. */
BwShape *bw_shape_new_box(bw_vec3 size);
/* The same box, swung by a quarter turn about one end of its longer side. */
BwShape *bw_shape_new_open_door(bw_vec3 size);
/* A person 1.8 m high who faces +x. */
BwShape *bw_shape_new_figure(void);
