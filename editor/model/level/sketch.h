/* A level as it is seen from above: a figure for each entity, and the lines between them. It lasts
   as long as its composition. */
#pragma once

#include "bricks/composition.h"

#include <scene/transform.h>

/* In the order of their drawing. */
typedef enum {
    BW_FIGURE_FLOOR,
    BW_FIGURE_AREA,
    BW_FIGURE_BLOCK,
    BW_FIGURE_ROOF, /* A block that one can walk under. */
    BW_FIGURE_TRIGGER,
    BW_FIGURE_MESH, /* And any other type that has a size. */
    BW_FIGURE_DOOR,
    BW_FIGURE_CHOKE, /* These and the rest are markers, whose size does not follow the zoom. */
    BW_FIGURE_WAYPOINT,
    BW_FIGURE_LIGHT,
    BW_FIGURE_SPAWN,
    BW_FIGURE_THING,
    BW_FIGURE_ACTOR,
    BW_FIGURE_GUARD,
    BW_FIGURE_PLAYER,
    BW_FIGURE_GROUP, /* Shown only while it is selected or empty. */
    BW_FIGURE_KIND_COUNT,
} BwFigureKind;

typedef struct {
    float left, bottom, right, top;
} BwExtent;

typedef struct {
    const BwEntity *entity;
    BwFigureKind kind;
    BwExtent extent;
    float low, high; /* Its heights in the level. */
    bw_vec3 size;    /* Of a box, before its scale. */
    gboolean has_error, has_warning;
} BwFigure;

typedef enum {
    BW_LINK_REFERENCE,
    BW_LINK_ROUTE,
    BW_LINK_WIRE,
} BwLinkKind;

typedef struct {
    BwLinkKind kind;
    const BwFigure *from, *to;
    const BwFigure *owner; /* Whose value it is; for a wire, `from`. */
    const BwWire *wire;
} BwLink;

typedef struct {
    BwFigure *figures; /* The lowest first. */
    guint count;
    GArray *links;
    GHashTable *by_entity;
} BwSketch;

BwSketch *bw_sketch_new(const BwComposition *scene);
void bw_sketch_free(BwSketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwSketch, bw_sketch_free)

const BwFigure *bw_sketch_find(const BwSketch *sketch, const BwEntity *entity);
/* The figure that a click there means, or NULL. `reach` is a marker's radius. What starts above
   `ceiling` is left out. */
const BwFigure *bw_sketch_pick(const BwSketch *sketch, bw_vec3 at, float reach, float ceiling);
/* The height at which to put something: that of a floor, step or table near `storey`. */
float bw_sketch_ground(const BwSketch *sketch, bw_vec3 at, float storey);
/* BwFigure: those of the BwEntitys and of their descendants. */
GPtrArray *bw_sketch_list_within(const BwSketch *sketch, const GPtrArray *entities);
/* Around the BwFigures, or with NULL around all. FALSE if there are none. */
gboolean bw_sketch_measure(const BwSketch *sketch, const GPtrArray *figures, BwExtent *extent);

BwFigureKind bw_figure_kind_of(const BwEntityType *type);
gboolean bw_figure_is_marker(const BwFigure *figure);
/* Its corners in the level if it stood at `pose`, counter-clockwise. A marker has none. */
guint bw_figure_outline(const BwFigure *figure, bw_pose pose,
                        bw_vec3 corners[BW_BLOCK_MAX_VERTICES]);
gboolean bw_figure_holds(const BwFigure *figure, bw_vec3 at, float margin);
/* From a point to the nearest one between `a` and `b`, on the floor plan. */
float bw_distance_to_side(bw_vec3 at, bw_vec3 a, bw_vec3 b);

/* These give `otherwise` if it has no such property of that type. */
float bw_entity_float(const BwEntity *entity, const char *property, float otherwise);
gboolean bw_entity_flag(const BwEntity *entity, const char *property, gboolean otherwise);
/* Its name, or else its id. */
const char *bw_entity_title(const BwEntity *entity);
