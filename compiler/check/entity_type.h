/* The <type> declarations of a unit: what entities can be. */
#pragma once

#include "check/expression.h"

/* What an editor should offer for a value, beyond what its type says. */
typedef enum {
    BW_LOOK_PLAIN,
    BW_LOOK_COLOR,   /* A string as in CSS, or a vec3 of red, green and blue from 0 to 1. */
    BW_LOOK_MESH,    /* A string: a file, relative to the brick that sets it. */
    BW_LOOK_TEXTURE, /* The same. */
} BwLook;

typedef struct {
    const char *name;
    BwDoc doc;
    const BwElement *element;
    const BwType *type; /* NULL if it had an error. */
    BwExpr *initial;    /* Its default in this entity type: a constant. */
    BwLook look;
    double least, most; /* Of a number. Infinite where it has no limit. */
    gboolean built_in;  /* A module declares it. */
} BwProperty;

/* The properties that every entity has. Their names start with "_". */
typedef enum {
    BW_OWN_POSITION,
    BW_OWN_ROTATION,
    BW_OWN_SCALE,
    BW_OWN_TREE,
    BW_OWN_GROUP,
    BW_OWN_COUNT,
} BwOwnProperty;

typedef struct BwEntityType BwEntityType;
struct BwEntityType {
    const char *name;
    const char *symbol; /* What the VM calls it: with "_" in front, if a module declares it. */
    BwDoc doc;
    const BwElement *element;
    BwFile *file;
    const BwEntityType *base; /* What it extends, or NULL. */
    /* These have the base's first. */
    GPtrArray *properties;      /* BwProperty. It starts with those of BwOwnProperty. */
    GPtrArray *events, *inputs; /* const char * */
};

/* BwEntityType, each after its base. */
const GPtrArray *bw_unit_entity_types(const BwUnit *unit);
/* The type of an entity that has none: it has only the properties of BwOwnProperty. */
const BwEntityType *bw_unit_folder_type(const BwUnit *unit);
/* The position in `properties`, or -1. "position" finds "_position" unless the type has its own. */
gint bw_entity_type_find(const BwEntityType *type, const char *property);
/* Whether it is the type with that symbol, such as "_Door", or extends it. */
gboolean bw_entity_type_is(const BwEntityType *type, const char *symbol);
/* Whether it is an entity or a list of them. */
gboolean bw_property_holds_entities(const BwProperty *property);
