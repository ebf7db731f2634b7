/* What the parts of the Tiled importer share. */
#pragma once

#include "bricks/split.h"
#include "check/checker.h"
#include "import/tiled/tiled.h"

/* Outlines are kept in tenths of a millimetre. */
#define TMX_GRID BW_SPLIT_GRID

/* An <object>, or a layer that holds some. */
typedef struct TmxItem {
    const BwElement *element;
    const BwElement *model; /* The <object> of its template, or NULL. */
    const struct TmxItem *layer;
    char *id;
    const char *class; /* NULL for a block or a layer. */
    GPtrArray *stops;  /* Of a polyline: the ids of its waypoints. */
} TmxItem;

typedef struct {
    BwDiagnostics *diagnostics;
    const char *path; /* Of the brick. */
    double scale;     /* Pixels for a metre. */
    GPtrArray *items; /* TmxItem, each after its layer. */
    GHashTable *by_number, *ids;
    GHashTable *templates; /* By path: a BwDocument, or NULL. */
    const BwUnit *unit;    /* Has the types. */
    GString *text;
    GPtrArray *origins; /* BwElement: one for each element of the text. */
} TmxImport;

/* ---- Reading (values.c) ---- */

/* At the attribute's value if the element has it, and otherwise at the element. */
BwDiagnostic *tmx_report(TmxImport *import, BwSeverity severity, const BwElement *element,
                         const char *attribute, const char *format, ...) G_GNUC_PRINTF(5, 6);
/* The attribute's value without spaces around it, or NULL. */
const char *tmx_get(const BwElement *element, const char *attribute);
/* The first with that tag, or NULL. `element` may be NULL. */
const BwElement *tmx_child(const BwElement *element, const char *tag);
/* The object's element if that has the attribute, and otherwise its template's. */
const BwElement *tmx_holder(const TmxItem *item, const char *attribute);
/* 0 if it is absent, and after an error. */
double tmx_number(TmxImport *import, const BwElement *element, const char *attribute);
/* The <ellipse>, <point>, <polygon>, <polyline> or <text> of an object. NULL for a rectangle. */
const BwElement *tmx_shape(const TmxItem *item);
gboolean tmx_has_shape(const TmxItem *item, const char *tag);
/* BwGridPoint, with y up. NULL after an error. */
GArray *tmx_points(TmxImport *import, const BwElement *shape);

/* BwElement: the item's <property>s, with those of its template that it does not repeat. */
GPtrArray *tmx_properties(const TmxItem *item);
/* Also looks in its layers, if `inherited`. */
const BwElement *tmx_find_property(const TmxItem *item, const char *name, gboolean inherited);
const char *tmx_property_name(const BwElement *property);
gboolean tmx_property_is(const BwElement *property, const char *type);
/* Our type for it, with the attributes that go with that. NULL if we have none. */
const char *tmx_property_type(const TmxImport *import, const BwElement *property,
                              const char **look);
/* As a brick spells it for `wanted`, which may be NULL. */
char *tmx_property_value(TmxImport *import, const BwElement *property, const BwProperty *wanted);

/* ---- Writing (objects.c) ---- */

/* An id like `wish` that nothing has yet. */
char *tmx_new_id(TmxImport *import, const char *wish);
/* Starts an element, whose attributes may follow. */
void tmx_open(TmxImport *import, const char *tag, guint depth, const BwElement *origin);
void tmx_set(TmxImport *import, const char *name, const char *value);
void tmx_write_item(TmxImport *import, const TmxItem *item);
/* Whether it says where or how high an object is, rather than being one of its type's. */
gboolean tmx_is_placing(const char *property);
