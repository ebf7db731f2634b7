#include "model/catalog.h"

#include "language/language.h"
#include "model/address.h"
#include "model/parts.h"
#include "modules/modules.h"

#include <glib/gi18n-lib.h>

/* A layout asks this for every node, and gettext is slow. */
static const char *
help_of(const BwNodeKind *kind)
{
    static GHashTable *translations;

    if (!translations)
        translations = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(translations, kind))
        g_hash_table_insert(translations, (gpointer)kind, (gpointer)_(kind->help));
    return g_hash_table_lookup(translations, kind);
}

static BwNodeType
type_of_kind(const BwNodeKind *kind, const char *name)
{
    return (BwNodeType){ .name = name,
                         .help = help_of(kind),
                         .family = kind->family,
                         .max_children = kind->max_children,
                         .kind = kind };
}

static BwNodeType
type_of_declaration(const BwDeclaration *declaration)
{
    BwNodeType type = { .name = declaration->name,
                        .help = bw_translate_doc(declaration->doc),
                        .family = BW_FAMILY_ACTION,
                        .declaration = declaration };

    if (declaration->kind == BW_DECLARED_TREE) {
        type.family = BW_FAMILY_TREE;
        type.max_children = declaration->slots ? declaration->slots->len : 0;
    } else if (declaration->host == BW_HOST_CONDITION) {
        type.family = BW_FAMILY_CONDITION;
    } else if (declaration->host == BW_HOST_CONTROL) {
        type.family = BW_FAMILY_COMPOSITE;
        type.max_children = BW_MANY;
    }
    return type;
}

BwNodeType
bw_catalog_find(const BwUnit *unit, const char *name)
{
    const BwDeclaration *declaration = bw_unit_find_node(unit, name);
    const BwNodeKind *kind = bw_node_kind_find(name);

    if (declaration && !(kind && name[0] == '_'))
        return type_of_declaration(declaration);
    if (kind)
        return type_of_kind(kind, name);
    return (BwNodeType){ .name = name, .family = BW_FAMILY_ACTION };
}

BwNodeType
bw_catalog_type_of(const BwUnit *unit, const BwElement *element)
{
    const char *name = bw_node_name(element);

    if (bw_element_is_tree(element))
        return (BwNodeType){ .name = name, .family = BW_FAMILY_TREE, .max_children = 1 };

    BwNodeType type = bw_catalog_find(unit, name);
    if (!type.kind && !type.declaration && element->child_count > 0) {
        type.family = BW_FAMILY_COMPOSITE;
        type.max_children = BW_MANY;
    }
    return type;
}

const char *
bw_catalog_spelling(const BwUnit *unit, const char *tag)
{
    g_autofree char *ours = g_strconcat("_", tag, NULL);

    return bw_unit_find_node(unit, tag) ? g_intern_string(ours) : tag;
}

static int
compare_families(gconstpointer a, gconstpointer b)
{
    return (int)((const BwNodeType *)a)->family - (int)((const BwNodeType *)b)->family;
}

GArray *
bw_catalog_list(const BwUnit *unit)
{
    GArray *types = g_array_new(FALSE, FALSE, sizeof(BwNodeType));

    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        gboolean is_node =
            (declaration->kind == BW_DECLARED_TREE && !declaration->event) ||
            (declaration->kind == BW_DECLARED_HOST && declaration->host != BW_HOST_FUNCTION);

        if (is_node && bw_unit_find_node(unit, declaration->name) == declaration) {
            BwNodeType type = type_of_declaration(declaration);
            g_array_append_val(types, type);
        }
    }
    for (guint i = 0; bw_node_kind_at(i); i++) {
        const BwNodeKind *kind = bw_node_kind_at(i);
        BwNodeType type = type_of_kind(kind, bw_catalog_spelling(unit, kind->tag));

        g_array_append_val(types, type);
    }
    g_array_sort(types, compare_families);
    return types;
}

const BwDeclaration *
bw_node_declaration(const BwUnit *unit, const BwNodeType *type, const BwElement *element)
{
    const BwParam *first = type->kind ? bw_node_kind_params(type->kind) : NULL;
    const char *port = first ? first->name : NULL;

    if (bw_element_is_tree(element))
        port = "on";
    else if (!port || !(g_str_equal(port, "tree") || g_str_equal(port, "event")))
        return type->declaration;

    BwDeclarationKind wanted = g_str_equal(port, "tree") ? BW_DECLARED_TREE : BW_DECLARED_EVENT;
    g_autofree char *ours = g_strconcat("_", port, NULL);
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        if (declaration->kind == wanted &&
            bw_element_says(element, bw_element_get(element, ours) ? ours : port,
                            declaration->name))
            return declaration;
    }
    return NULL;
}
