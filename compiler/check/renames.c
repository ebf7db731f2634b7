/* A declaration's `was` lists the names that it has had, with commas between them, so that saves
   and reloads find it. An enum's has pairs instead: "idle=calm". */
#include "modules/module.h"

#include <core/migrate/mapping.h>

static GStrv
former_names(const BwElement *element, const char *separators)
{
    const char *text = element ? bw_element_get(element, "was") : NULL;

    return g_strsplit_set(text ? text : "", separators, -1);
}

void
bw_check_renamed_values(const BwSpot *spot, const BwType *type)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "was");
    g_auto(GStrv) pairs = former_names(spot->element, ", \t\r\n");

    for (char **pair = pairs; *pair; pair++) {
        const char *equals = strchr(*pair, '=');

        if (**pair && (!equals || equals == *pair || bw_enum_position(type, equals + 1) < 0))
            bw_diagnostic_hint(bw_error_at(&own, 0, "bad-name",
                                           _("“%s” does not lead to a value of %s"), *pair,
                                           type->name),
                               _("Write the old value and the new, as in was=\"idle=calm\""));
    }
}

static void
put_row(GByteArray *section, bw_rename_kind kind, const char *scope, const char *name,
        const char *former)
{
    bw_put(section, kind);
    bw_put_text(section, scope);
    bw_put_text(section, name);
    bw_put_text(section, former);
}

static void
put_names(GByteArray *section, bw_rename_kind kind, const char *scope, const char *name,
          const BwElement *element)
{
    g_auto(GStrv) names = former_names(element, ",");

    for (char **former = names; *former; former++) {
        if (*g_strstrip(*former))
            put_row(section, kind, scope, name, *former);
    }
}

static void
put_values(GByteArray *section, const BwDeclaration *declaration)
{
    g_auto(GStrv) pairs = former_names(declaration->element, ", \t\r\n");

    for (char **pair = pairs; *pair; pair++) {
        char *equals = strchr(*pair, '=');

        if (equals) {
            *equals = '\0';
            put_row(section, BW_RENAME_VALUE, declaration->name, equals + 1, *pair);
        }
    }
}

void
bw_encode_renames(const BwUnit *unit, GByteArray *section)
{
    BW_EACH(BwDeclaration, declaration, unit->declarations) {
        if (declaration->kind == BW_DECLARED_TYPE)
            put_values(section, declaration);
        else if (declaration->kind == BW_DECLARED_TREE || declaration->kind == BW_DECLARED_VARIABLE)
            put_names(section, declaration->variable ? BW_RENAME_VARIABLE : BW_RENAME_TREE, "",
                      declaration->name, declaration->element);
        BW_EACH(BwVariable, port, declaration->ports)
            put_names(section, BW_RENAME_MEMBER, declaration->name, port->name, port->element);
        BW_EACH(BwVariable, variable, declaration->variables)
            put_names(section, BW_RENAME_MEMBER, declaration->name, variable->name,
                      variable->element);
    }
}
