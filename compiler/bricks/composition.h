/* The scene that a brick composes with all that it uses, with the origin of everything in it. It
   exists even where there are errors, and lives as long as its unit. */
#pragma once

#include "check/entity_type.h"

#include <brickwork/scene.h>

typedef struct BwBrick BwBrick;
typedef struct BwEntity BwEntity;

typedef enum {
    BW_LAYER_LIBRARY,
    BW_LAYER_LOCATION,
    BW_LAYER_AMBIENT,
    BW_LAYER_MISSION,
} BwLayer;

/* As files spell them, and ending with NULL. */
extern const char *const bw_layer_names[];

/* An entity's id where it is written. */
typedef struct {
    const char *id; /* In full, also inside a template. NULL for none. */
    const BwElement *element;
    const BwAttribute *attribute;
    BwEntity *entity; /* NULL if there is no such entity, or the brick cannot reach it. */
} BwReference;

/* One origin of a value: an attribute or <property> of the entity or its template, or an
   <override>. */
typedef struct BwSetting {
    BwBrick *brick;
    const BwElement *element;
    const BwAttribute *attribute; /* Holds the value. */
    BwEntity *entity;
    guint property;          /* Its position in the type. */
    BwExpr *value;           /* A constant. NULL for an entity or a list of them, */
    BwReference *references; /* which have these instead. */
    guint reference_count;
    const struct BwSetting *beaten; /* The origin before it. NULL if that is the default. */
} BwSetting;

typedef struct {
    BwBrick *brick;
    BwReference target;
} BwDelete;

/* A <connect> or a <disconnect>. */
typedef struct BwWire {
    BwBrick *brick;
    const BwElement *element;
    BwReference from, to;
    const char *event, *input;
    gboolean cuts; /* It is a <disconnect>. */
    gboolean live; /* It connects, is not cut or repeated, and both ends are there. */
} BwWire;

typedef enum {
    BW_ENTITY_PRESENT,
    BW_ENTITY_DELETED, /* A <delete> names it. */
    BW_ENTITY_IMPLIED, /* One names an ancestor. */
} BwEntityState;

struct BwEntity {
    const char *id;
    const char *name;         /* Or NULL. */
    const BwElement *element; /* Its <entity> or <block>; for a part, that in the template. */
    BwBrick *brick;
    const BwEntityType *type; /* The unit's folder type if it has none. Never NULL. */
    BwEntity *instance;       /* For a part of a template, the entity that instances it. */
    BwReference parent;
    BwEntity *first_child, *next_sibling; /* In load order. */
    const BwSetting **settings; /* The winner for each property of its type; NULL: the default. */
    const bw_block *block;      /* NULL unless it is a block. */
    gboolean mistyped;          /* Its type or template had an error. */
    BwEntityState state;
    const BwDelete *deleted_by;
    bw_pose pose; /* In the level. */
    float scale;
};

struct BwBrick {
    const char *name; /* What the VM calls it: the file's name, less ".brick.xml". */
    const char *path; /* From the folder of the unit's main file. */
    BwDocument *document;
    BwFile *file;
    BwLayer layer;
    guint rank;           /* Its place in the load order. */
    gboolean dynamic;     /* It is there only for a brick that was added with --with. */
    gboolean left_out;    /* Of the compiled file. */
    GPtrArray *uses;      /* BwBrick, as listed. */
    GPtrArray *entities;  /* BwEntity, with the parts of templates. */
    GPtrArray *overrides; /* BwSetting: its <override>s, also those of instances. */
    GPtrArray *deletes;   /* BwDelete */
    GPtrArray *wires;     /* BwWire */
    GPtrArray *templates; /* BwElement */
};

typedef enum {
    BW_FIX_NONE,
    BW_FIX_DROP,    /* Removes the element. */
    BW_FIX_CLEAR,   /* Takes the id out of the reference. */
    BW_FIX_USE,     /* Adds a <uses> of `other`. */
    BW_FIX_REFUSED, /* As BW_FIX_USE, but that would make a cycle or use a higher layer. */
} BwFix;

typedef struct {
    BwSeverity severity;
    const char *code, *message; /* As in its diagnostic. */
    BwBrick *brick;
    const BwElement *element;
    BwPlace place;
    const BwEntity *entity; /* The one to show for it, or NULL. */
    BwFix fix;
    const BwReference *reference; /* What BW_FIX_CLEAR clears. */
    BwBrick *other;
} BwIssue;

typedef struct BwComposition {
    BwBrick *main;
    GPtrArray *bricks;   /* BwBrick, in load order. */
    GPtrArray *entities; /* BwEntity, in load order, also the deleted ones. */
    GPtrArray *issues;   /* BwIssue. Each is also a diagnostic. */
    GHashTable *by_id;
} BwComposition;

/* NULL unless the unit's main file is a brick. */
const BwComposition *bw_unit_composition(const BwUnit *unit);
/* Also finds a deleted one. */
BwEntity *bw_composition_find(const BwComposition *scene, const char *id);

/* NULL unless that file is in the scene. */
BwBrick *bw_composition_find_brick(const BwComposition *scene, const char *path);
/* The ids in an attribute's value, without "none". */
GStrv bw_split_ids(const char *text);

/* Whether `brick` may refer to the entities of `other`: it is that brick, or uses it directly. */
gboolean bw_brick_reaches(const BwBrick *brick, const BwBrick *other);
/* The same for a use through any number of others. */
gboolean bw_brick_depends_on(const BwBrick *brick, const BwBrick *other);

/* The constant that wins. NULL if there is no such property, or it holds entities. */
const BwExpr *bw_entity_value(const BwEntity *entity, const char *property);
/* BwEntity: those that the property refers to and that are present. */
GPtrArray *bw_entity_targets(const BwEntity *entity, const char *property);
