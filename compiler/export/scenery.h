/* What a composed scene looks like: the one description that the preview and the exports share. */
#pragma once

#include "bricks/composition.h"
#include "export/assets.h"

typedef enum {
    BW_PROP_FOLDER,
    BW_PROP_MARKER, /* A place with nothing to see, such as a waypoint. */
    BW_PROP_BLOCK,
    BW_PROP_OBJECT, /* A model, or a box for want of one. */
    BW_PROP_DOOR,
    BW_PROP_FIGURE, /* A guard, a player or an actor. */
    BW_PROP_LIGHT,
    BW_PROP_AMBIENT,
    BW_PROP_VOLUME, /* A trigger or an area. */
} BwPropKind;

/* One entity. */
typedef struct {
    const char *id;
    const BwEntity *entity; /* NULL for one that was spawned in play. */
    const BwEntityType *type;
    bw_entity_id live; /* Its id in the scene that is followed, or none. */
    BwPropKind kind;
    bw_pose pose; /* In the level. */
    float scale;
    BwShape *shape; /* Or NULL. Props that look alike share one. */
    BwImage *image; /* Takes the place of the shape's textures. Or NULL. */
    BwColor color;  /* Of a light, or by which to multiply the shape's. */
    bw_vec3 size;
    float intensity, range; /* Of a light. The intensity is 0 while it is off. */
    gboolean gone;          /* It is not in the scene that is followed. */
    gboolean restless;      /* Play has changed it, so a renderer should expect more. */
} BwProp;

typedef struct BwScenery BwScenery;

/* The unit must have a composition, and outlive the result. */
BwScenery *bw_scenery_new(const BwUnit *unit);
void bw_scenery_free(BwScenery *scenery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwScenery, bw_scenery_free)

/* BwProp: the entities that are present, in load order. */
const GPtrArray *bw_scenery_props(const BwScenery *scenery);
const BwProp *bw_scenery_find(const BwScenery *scenery, const char *id);
/* The light that reaches everywhere, from 0 to 1, as the scene's space reckons it. */
float bw_scenery_ambient(const BwScenery *scenery);
/* The box around all that is not a folder. FALSE if there is nothing. */
gboolean bw_scenery_bounds(const BwScenery *scenery, bw_vec3 *least, bw_vec3 *most);

/* From now on the props are as their entities are in that running scene. Free the scenery before
   the scene. */
void bw_scenery_follow(BwScenery *scenery, bw_scene *scene);
/* Catches up with it. Returns whether a prop has become restless. */
gboolean bw_scenery_update(BwScenery *scenery);

/* From the prop's space to the level's. */
bw_vec3 bw_prop_place(const BwProp *prop, bw_vec3 point);
/* The eight corners of its box in the level. Bits 0 to 2 of an index choose x, y and z. */
void bw_prop_corners(const BwProp *prop, bw_vec3 corners[8]);

/* ---- Files (issues.c) ---- */

/* What the property holds. Those of a Mesh are known by their names. */
BwLook bw_property_look(const BwEntityType *type, const BwProperty *property);
/* The file that `element` means by `name`: it starts at the folder of the element's document. */
char *bw_asset_path(const BwElement *element, const char *name);
/* The paths (char *) of the meshes and textures that the scene names. */
GPtrArray *bw_list_assets(const BwComposition *scene);
/* Warns of each mesh and texture of the scene that cannot be read, where it is named. */
void bw_check_assets(BwUnit *unit, const BwComposition *scene);
