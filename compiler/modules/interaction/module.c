/* brickwork:interaction: gathers what each entity type has, and writes the "acts" section. */
#include "modules/interaction/parts.h"

#include <string.h>

static const struct {
    const char *tag;
    BwPartReader read;
    guint most;
} kinds[BW_PART_KIND_COUNT] = {
    [BW_PART_POSTURE] = { "posture", bw_read_posture, BW_MAX_POSTURES },
    [BW_PART_NEED] = { "need", bw_read_need, BW_MAX_NEEDS },
    [BW_PART_SLOT] = { "slot", bw_read_slot, BW_MAX_SLOTS },
    [BW_PART_SURFACE] = { "surface", bw_read_tabletop, BW_MAX_SURFACES },
    [BW_PART_INTERACTION] = { "interaction", bw_read_interaction, G_MAXINT },
};

/* BwSpot: the type's own enabled elements with that tag. */
static GArray *
own_elements(BwUnit *unit, const BwEntityType *type, const char *tag)
{
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(BwSpot));

    for (guint i = 0; i < type->element->child_count; i++) {
        const BwSpot spot = { .unit = unit,
                              .file = type->file,
                              .element = type->element->children[i] };

        if (g_str_equal(spot.element->name, tag) && !bw_element_is_disabled(spot.element))
            g_array_append_val(spots, spot);
    }
    return spots;
}

static void
add_name(GPtrArray *names, const char *name)
{
    if (*name && !bw_has_name(names, name))
        g_ptr_array_add(names, (gpointer)name);
}

static void
gather_names(BwCast *cast, const BwEntityType *type)
{
    g_autoptr(GArray) postures = own_elements(cast->unit, type, "posture");
    g_autoptr(GArray) needs = own_elements(cast->unit, type, "need");

    for (guint i = 0; i < postures->len; i++) {
        const BwSpot *spot = &g_array_index(postures, BwSpot, i);
        const guint before = cast->postures->len;

        add_name(cast->postures, bw_read_word(spot, "name"));
        if (!*bw_read_word(spot, "from"))
            add_name(cast->walking_postures, bw_read_word(spot, "name"));
        if (before == BW_MAX_POSTURE_NAMES && cast->postures->len > before)
            bw_error_at(spot, 0, "too-many", _("All types together may have at most %d postures"),
                        BW_MAX_POSTURE_NAMES);
    }
    for (guint i = 0; i < needs->len; i++)
        add_name(cast->needs, bw_read_word(&g_array_index(needs, BwSpot, i), "name"));
}

/* The one element of that tag, if there is one. */
static gboolean
find_single(BwUnit *unit, const BwEntityType *type, const char *tag, BwSpot *out)
{
    g_autoptr(GArray) spots = own_elements(unit, type, tag);

    if (spots->len > 1)
        bw_error_at(&g_array_index(spots, BwSpot, 1), 0, "too-many",
                    _("There may be at most %d <%s> here"), 1, tag);
    if (spots->len > 0)
        *out = g_array_index(spots, BwSpot, 0);
    return spots->len > 0;
}

/* What others may refer to before its parts are read. */
static void
begin_role(BwCast *cast, const BwEntityType *type)
{
    const BwRole *base = type->base ? g_hash_table_lookup(cast->by_type, type->base) : NULL;
    BwRole *role = bw_unit_new0(cast->unit, BwRole, 1);
    BwSpot spot;

    if (base)
        *role = *base;
    role->type = type;
    if (find_single(cast->unit, type, "actor", &spot))
        bw_read_actor(&spot, &role->actor);
    if (find_single(cast->unit, type, "carryable", &spot)) {
        bw_tuning_leaf(&spot, "doc hands");
        role->hands = (guint)bw_tuning_number(&spot, "hands", (BwLimits){ 1, 2, TRUE }, 1);
    }
    g_hash_table_insert(cast->by_type, (gpointer)type, role);
}

static const char *
read_part_name(const BwSpot *spot, BwPartKind kind)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "name");
    const char *name =
        kind == BW_PART_SURFACE ? bw_read_word(spot, "name") : bw_require_attribute(spot, "name");

    if (name && kind < BW_PART_SURFACE && strpbrk(name, " \t\r\n"))
        bw_error_at(&own, 0, "bad-name", _("The name of a <%s> cannot have spaces"),
                    kinds[kind].tag);
    return name;
}

static void
add_part(const BwCast *cast, BwRole *role, BwPartKind kind, const BwSpot *spot)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    GPtrArray *parts = role->parts[kind];
    BwPart *part = bw_unit_new0(cast->unit, BwPart, 1);
    guint at = 0;

    kinds[kind].read(cast, role, spot, out);
    *part =
        (BwPart){ read_part_name(spot, kind), *spot,
                  memcpy(bw_unit_allocate(cast->unit, out->len), out->data, out->len), out->len };
    if (!part->name)
        return;
    while (at < parts->len &&
           (!*part->name || !g_str_equal(((BwPart *)parts->pdata[at])->name, part->name)))
        at++;
    if (at == parts->len)
        g_ptr_array_add(parts, part);
    else if (((BwPart *)parts->pdata[at])->spot.element->parent == role->type->element)
        bw_report_duplicate(spot, part->name, ((BwPart *)parts->pdata[at])->spot.element);
    else
        parts->pdata[at] = part;
    if (kind <= BW_PART_NEED && !role->actor.queue)
        bw_diagnostic_hint(
            bw_error_at(spot, 0, "misplaced", _("Only an actor can have a <%s>"), kinds[kind].tag),
            _("Have “%s” extend “Actor”"), role->type->name);
}

static gboolean
finish_role(const BwCast *cast, BwRole *role)
{
    const BwEntityType *type = role->type;
    const BwRole *base = type->base ? g_hash_table_lookup(cast->by_type, type->base) : NULL;
    const BwSpot whole = { .unit = cast->unit, .file = type->file, .element = type->element };

    for (BwPartKind kind = 0; kind < BW_PART_KIND_COUNT; kind++) {
        g_autoptr(GArray) spots = own_elements(cast->unit, type, kinds[kind].tag);

        role->parts[kind] = bw_unit_array(cast->unit);
        BW_EACH(BwPart, part, base ? base->parts[kind] : cast->unit->nothing) {
            if (g_str_equal(part->spot.element->name, kinds[kind].tag)) /* Not an implied one. */
                g_ptr_array_add(role->parts[kind], part);
        }
        for (guint i = 0; i < spots->len && role->parts[kind]->len <= kinds[kind].most; i++)
            add_part(cast, role, kind, &g_array_index(spots, BwSpot, i));
        if (kind == BW_PART_POSTURE && role->actor.queue)
            bw_order_postures(cast, role);
        if (role->parts[kind]->len > kinds[kind].most)
            bw_error_at(&((BwPart *)role->parts[kind]->pdata[kinds[kind].most])->spot, 0,
                        "too-many", _("There may be at most %d <%s> here"), (int)kinds[kind].most,
                        kinds[kind].tag);
    }

    const int natures = (role->actor.queue > 0) + (role->hands > 0) +
                        (role->parts[BW_PART_SLOT]->len + role->parts[BW_PART_SURFACE]->len > 0);
    if (natures > 1)
        bw_error_at(&whole, 0, "bad-attributes",
                    _("“%s” can be only one of an actor, a carryable, and furniture with slots or "
                      "surfaces"),
                    type->name);
    return natures > 0 || role->parts[BW_PART_INTERACTION]->len > 0;
}

static gpointer
check(BwUnit *unit)
{
    BwCast *cast = bw_unit_new0(unit, BwCast, 1);

    *cast = (BwCast){ unit,
                      bw_unit_array(unit),
                      bw_unit_table(unit, FALSE),
                      bw_unit_array(unit),
                      bw_unit_array(unit),
                      bw_unit_array(unit) };
    add_name(cast->postures, "stand");
    add_name(cast->walking_postures, "stand");
    BW_EACH(BwEntityType, type, unit->entity_types) {
        gather_names(cast, type);
        begin_role(cast, type);
    }
    BW_EACH(BwEntityType, type, unit->entity_types) {
        BwRole *role = g_hash_table_lookup(cast->by_type, type);
        const guint errors = bw_diagnostics_error_count(unit->diagnostics);
        const BwRole *base = type->base ? g_hash_table_lookup(cast->by_type, type->base) : NULL;

        if (finish_role(cast, role))
            g_ptr_array_add(cast->roles, role);
        role->flawed |=
            bw_diagnostics_error_count(unit->diagnostics) > errors || (base && base->flawed);
    }
    bw_check_possible(cast);
    return cast;
}

static void
put_parts(GByteArray *out, const GPtrArray *parts)
{
    bw_put(out, parts->len);
    BW_EACH(BwPart, part, parts)
        g_byte_array_append(out, part->record, part->size);
}

void
bw_encode_role(const BwRole *role, GByteArray *section)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    g_autoptr(GPtrArray) ancestors = g_ptr_array_new();

    for (const BwEntityType *base = role->type->base; base; base = base->base)
        g_ptr_array_add(ancestors, (gpointer)base->symbol);
    bw_put_names(out, ancestors);
    bw_put(out, role->hands);
    bw_put(out, role->actor.queue);
    if (role->actor.queue) {
#define X(name, initial, least) bw_put_float(out, role->actor.name);
        BW_ACTOR_NUMBERS(X)
#undef X
    }
    for (BwPartKind kind = role->actor.queue ? 0 : BW_PART_SLOT; kind < BW_PART_KIND_COUNT; kind++)
        put_parts(out, role->parts[kind]);
    bw_put_text(section, role->type->symbol);
    bw_put(section, out->len);
    g_byte_array_append(section, out->data, out->len);
}

static void
emit(BwUnit *unit G_GNUC_UNUSED, gpointer data, GByteArray *section)
{
    const BwCast *cast = data;

    BW_EACH(BwRole, role, cast->roles)
        bw_encode_role(role, section);
}

const BwModule bw_module_interaction = {
    .type_tags = "actor posture need slot surface carryable interaction",
    .check = check,
    .check_scene = bw_check_cast_in_scene,
    .section = BW_INTERACTION_SECTION,
    .emit = emit,
};
