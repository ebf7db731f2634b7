/* <interaction>, with what it satisfies and its sub-actions. */
#include "modules/interaction/parts.h"

static void
check_ports(const BwSpot *spot, const BwDeclaration *tree)
{
    BW_EACH(BwVariable, port, tree->ports) {
        const gboolean is_target = g_str_equal(port->name, "target");

        if (is_target && port->type && port->type->kind != BW_TYPE_ENTITY)
            bw_error_at(spot, 0, "wrong-type", _("The port “target” of “%s” must be an entity"),
                        tree->name);
        else if (!is_target && port->storage != BW_STORAGE_OUT && !port->initial)
            bw_diagnostic_hint(bw_error_at(spot, 0, "missing-port",
                                           _("Nothing gives the port “%s” of “%s” a value"),
                                           port->name, tree->name),
                               _("An interaction sets only “target”. Give the port a default"));
    }
}

static void
put_tree(const BwSpot *spot, const char *attribute, GByteArray *out)
{
    const BwSpot own = bw_spot_at(spot, spot->element, attribute);
    const char *name = bw_read_word(spot, attribute);
    const BwExpr *value =
        *name ? bw_read_literal(&own, name, 0, bw_unit_type(spot->unit, BW_TYPE_TREE)) : NULL;
    const BwDeclaration *tree =
        value && *value->text ? bw_find_declared(spot, BW_NAMES_NODES, name) : NULL;

    bw_put_text(out, tree ? value->text : "");
    if (tree)
        check_ports(&own, tree);
    if (tree && tree->root && tree->root->lasts && g_str_equal(attribute, "check"))
        bw_error_at(&own, 0, "lasts", _("A check must answer at once, but “%s” can last"),
                    tree->name);
}

/* Of the children that have that tag. */
static void
put_count(const GArray *children, const char *tag, guint most, GByteArray *out)
{
    guint count = 0;

    for (guint i = 0; i < children->len; i++) {
        const BwSpot *child = &g_array_index(children, BwSpot, i);

        if (g_str_equal(child->element->name, tag) && ++count == most + 1)
            bw_error_at(child, 0, "too-many", _("There may be at most %d <%s> here"), (int)most,
                        tag);
    }
    bw_put(out, count);
}

static void
read_gain(const BwCast *cast, const BwSpot *spot, GByteArray *out)
{
    const GPtrArray *names = bw_read_names(spot, "need", cast->needs, "need");
    const BwSpot own = bw_spot_at(spot, spot->element, "need");
    const float gain = bw_tuning_required(spot, "gain", BW_ANY_NUMBER);

    bw_tuning_leaf(spot, "doc need gain advertised");
    if (bw_require_attribute(spot, "need") && names->len > 1)
        bw_error_at(&own, 0, "bad-name", _("Each <satisfies> names one need"));
    bw_put_text(out, bw_read_word(spot, "need"));
    bw_put_float(out, gain);
    bw_put_float(out, bw_tuning_number(spot, "advertised", BW_ANY_NUMBER, gain));
}

static void
read_subaction(const BwCast *cast, const BwRole *role, const BwSpot *spot, GByteArray *out)
{
    g_autoptr(GArray) children = bw_tuning_children(spot, "constraint");

    bw_check_attributes(spot, "name doc tree check weight seconds");
    bw_require_attribute(spot, "name");
    bw_put_text(out, bw_read_word(spot, "name"));
    put_tree(spot, "tree", out);
    put_tree(spot, "check", out);
    bw_put_float(out, bw_tuning_number(spot, "weight", BW_FROM(0), 1));
    bw_put_float(out, bw_tuning_number(spot, "seconds", BW_FROM(0), 0));
    bw_read_rule(cast, role, children, out);
}

/* Writes the type that it is for, and returns whether it is for its own actor instead. */
static gboolean
put_audience(const BwCast *cast, const BwSpot *spot, GByteArray *out)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "for");
    const gboolean is_self = g_str_equal(bw_read_word(spot, "for"), "self");
    const BwEntityType *type = own.attribute && !is_self ? bw_require_entity_type(&own) : NULL;
    const BwRole *role = type ? g_hash_table_lookup(cast->by_type, type) : NULL;

    if (role && !role->actor.queue)
        bw_error_at(&own, 0, "never-runs", _("“%s” is not an actor"), type->name);
    bw_put_text(out, type ? type->symbol : "");
    return is_self;
}

static guint32
read_flags(const BwRole *role, const BwSpot *spot, gboolean for_self)
{
    static const char *const ends[] = { "time", "full", NULL };
    const BwSpot until = bw_spot_at(spot, spot->element, "until");
    const gboolean social = bw_read_flag(spot, "social"),
                   until_full = bw_read_choice(&until, ends) == 1;

    if ((social || for_self) && !role->actor.queue)
        bw_error_at(spot, 0, "never-runs",
                    _("Only an actor can offer a social, or something to itself, and “%s” is none"),
                    role->type->name);
    if (social && for_self)
        bw_error_at(spot, 0, "never-runs", _("A social takes another actor"));
    if (until_full && !bw_element_get(spot->element, "seconds"))
        bw_error_at(&until, 0, "missing-attribute",
                    _("This needs “seconds”, which says how fast the needs fill"));
    return (social ? BW_OFFER_SOCIAL : 0) | (for_self ? BW_OFFER_SELF : 0) |
           (until_full ? BW_OFFER_UNTIL_FULL : 0) |
           (bw_read_flag_or(spot, "autonomous", TRUE) ? BW_OFFER_AUTONOMOUS : 0);
}

void
bw_read_interaction(const BwCast *cast, const BwRole *role, const BwSpot *spot, GByteArray *out)
{
    g_autoptr(GArray) children = bw_tuning_children(spot, "constraint satisfies subaction");
    const char *name = bw_read_word(spot, "name"), *label = bw_read_word(spot, "label");
    const gboolean for_ever = g_ascii_strcasecmp(bw_read_word(spot, "linger"), "forever") == 0;

    bw_check_attributes(spot, "name doc label body exit check for social autonomous users seconds "
                              "until linger weight");
    bw_put_text(out, name);
    bw_put_text(out, *label ? label : name);
    put_tree(spot, "body", out);
    put_tree(spot, "exit", out);
    put_tree(spot, "check", out);

    const gboolean for_self = put_audience(cast, spot, out);
    bw_put(out, read_flags(role, spot, for_self));
    bw_put(out,
           (guint32)bw_tuning_number(spot, "users", (BwLimits){ 1, BW_MAX_TUNED_NUMBER, TRUE }, 0));
    bw_put_float(out, bw_tuning_number(spot, "seconds", BW_FROM(0), 0));
    bw_put_float(out, for_ever ? BW_FOREVER : bw_tuning_number(spot, "linger", BW_FROM(0), 0));
    bw_put_float(out, bw_tuning_number(spot, "weight", BW_FROM(0), 1));
    bw_read_rule(cast, role, children, out);
    put_count(children, "satisfies", BW_MAX_NEEDS, out);
    for (guint i = 0; i < children->len; i++) {
        if (g_str_equal(g_array_index(children, BwSpot, i).element->name, "satisfies"))
            read_gain(cast, &g_array_index(children, BwSpot, i), out);
    }
    put_count(children, "subaction", BW_MAX_SUBACTIONS, out);
    for (guint i = 0; i < children->len; i++) {
        if (g_str_equal(g_array_index(children, BwSpot, i).element->name, "subaction"))
            read_subaction(cast, role, &g_array_index(children, BwSpot, i), out);
    }
}
