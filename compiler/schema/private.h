#pragma once

#include "schema/schema.h"

typedef struct {
    GString *out;
    GPtrArray *declarations; /* BwDeclaration, of all units. Those of an import come repeatedly. */
    GString *types;          /* The simple types that attributes have asked for. */
    GHashTable *type_names;  /* From the definition of each to its name. */
} BwXsd;

#define BW_XSD_ANNOTATION "<xs:annotation><xs:documentation>%s</xs:documentation></xs:annotation>"

/* Appends `format`, with its arguments escaped for XML. */
void bw_xsd_put(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Ends a start tag with "/>", or with the annotation and its end tag if there is a `doc`. */
void bw_xsd_close(GString *out, const char *tag, const char *doc);

/* ---- What attributes may hold (values.c). Each returns the name of a simple type. ---- */

#define BW_XSD_ANYTHING "xs:string"

const char *bw_xsd_port_type(BwXsd *self, const BwVariable *port);
const char *bw_xsd_param_type(BwXsd *self, const BwParam *param);
/* Whether the stock schema's simple type of that name stands for names in the project. If so,
   writes it anew. */
gboolean bw_xsd_put_names(BwXsd *self, const char *type);

/* ---- nodes.c ---- */

/* The group "nodes". */
void bw_xsd_put_nodes(BwXsd *xsd);
