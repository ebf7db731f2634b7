/* <constraint>: one alternative, with its shapes and scores. */
#include "modules/interaction/parts.h"

#define ANGLE ((BwLimits){ 0, 180, FALSE })

typedef struct {
    bw_shape_kind kind;
    float z, inner, outer, angle, weight;
} Shape;

static void
put_shape(GByteArray *out, const BwSpot *spot, Shape shape)
{
    bw_put(out, shape.kind);
    bw_put_offset(out, bw_read_offset(spot, "position", (bw_vec3){ .z = shape.z }));
    bw_put_float(out, bw_tuning_number(spot, "direction", BW_ANY_NUMBER, 0));
    bw_put_float(out, shape.inner);
    bw_put_float(out, shape.outer);
    bw_put_float(out, shape.angle);
    bw_put_float(out, shape.weight);
}

/* One number, or the least and the most. */
static Shape
read_sector(const BwSpot *spot, const char *attribute, float angle)
{
    const BwSpot own = bw_spot_at(spot, spot->element, attribute);
    float range[2] = { 0 };
    const guint count = bw_require_attribute(spot, attribute)
                            ? bw_tuning_numbers(spot, attribute, BW_FROM(0), 1, 2, range)
                            : 0;

    if (count == 2 && range[0] > range[1])
        bw_error_at(&own, 0, "out-of-range", _("The lesser number of “%s” comes first"), attribute);
    return (Shape){ .kind = BW_SHAPE_SECTOR,
                    .inner = count == 2 ? range[0] : 0,
                    .outer = range[count == 2],
                    .angle = angle };
}

static void
read_polygon(const BwSpot *spot, GByteArray *out)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "vertices");
    float numbers[2 * BW_OUTLINE_CORNERS] = { 0 };
    bw_point outline[BW_OUTLINE_CORNERS], triangles[3 * BW_OUTLINE_CORNERS];
    const guint count =
        bw_require_attribute(spot, "vertices")
            ? bw_tuning_numbers(spot, "vertices", BW_ANY_NUMBER, 6, G_N_ELEMENTS(numbers), numbers)
            : 0;

    bw_tuning_leaf(spot, "doc position direction vertices");
    put_shape(out, spot, (Shape){ .kind = BW_SHAPE_OUTLINE });
    bw_put(out, count / 2);
    for (gsize i = 0; i < count / 2; i++) {
        outline[i] = (bw_point){ numbers[2 * i], numbers[2 * i + 1] };
        bw_put_float(out, numbers[2 * i]);
        bw_put_float(out, numbers[2 * i + 1]);
    }
    if (count % 2)
        bw_error_at(&own, 0, "bad-literal", _("The last vertex lacks its y"));
    else if (count > 0 && !bw_outline_triangles(outline, count / 2, triangles))
        bw_error_at(&own, 0, "bad-polygon", _("The outline crosses itself, or has no area"));
}

static void
read_preference(const BwCast *cast, const BwSpot *spot, GByteArray *out)
{
    const gboolean near = bw_element_get(spot->element, "distance") != NULL;
    const gboolean ahead = bw_element_get(spot->element, "direction") != NULL;
    const gboolean posture = bw_element_get(spot->element, "posture") != NULL;

    bw_tuning_leaf(spot, "doc position distance direction posture weight");
    if (near + ahead + posture != 1)
        bw_error_at(spot, 0, "bad-attributes",
                    _("<prefer> takes one of “distance”, “direction” and “posture”"));
    put_shape(out, spot,
              (Shape){ .kind = posture ? BW_SHAPE_POSTURE
                               : ahead ? BW_SHAPE_AHEAD
                                       : BW_SHAPE_NEAR,
                       .outer = bw_tuning_number(spot, "distance", BW_FROM(0), 0),
                       .weight = bw_tuning_number(spot, "weight", BW_FROM(0), 1) });
    if (posture)
        bw_put_names(out, bw_read_names(spot, "posture", cast->postures, "posture"));
}

static void
read_shape(const BwCast *cast, const BwSpot *spot, GByteArray *out)
{
    const char *tag = spot->element->name;

    if (g_str_equal(tag, "circle")) {
        bw_tuning_leaf(spot, "doc position radius");
        put_shape(out, spot, read_sector(spot, "radius", 180));
    } else if (g_str_equal(tag, "cone")) {
        bw_tuning_leaf(spot, "doc position direction angle range");
        put_shape(out, spot, read_sector(spot, "range", bw_tuning_required(spot, "angle", ANGLE)));
    } else if (g_str_equal(tag, "sight")) {
        bw_tuning_leaf(spot, "doc position range");
        put_shape(out, spot,
                  (Shape){ .kind = BW_SHAPE_SIGHT,
                           .z = 1.2F,
                           .outer = bw_tuning_number(spot, "range", BW_FROM(0), 10) });
    } else if (g_str_equal(tag, "face")) {
        bw_tuning_leaf(spot, "doc position angle");
        put_shape(out, spot,
                  (Shape){ .kind = BW_SHAPE_FACING,
                           .angle = bw_tuning_number(spot, "angle", ANGLE, 45) });
    } else if (g_str_equal(tag, "polygon")) {
        read_polygon(spot, out);
    } else {
        read_preference(cast, spot, out);
    }
}

/* Returns whether it is the target. `nothing` is the word for that here. */
static gboolean
put_wish(const BwCast *cast, const BwSpot *spot, const char *attribute, const char *nothing,
         GByteArray *out)
{
    const BwSpot own = bw_spot_at(spot, spot->element, attribute);
    const gboolean is_surface = g_str_equal(attribute, "surface");
    const char *word = bw_read_word(spot, attribute);
    const bw_wish_mode mode = !own.attribute                           ? BW_WISH_ANY
                              : g_str_equal(word, nothing)             ? BW_WISH_NOTHING
                              : g_str_equal(word, "target")            ? BW_WISH_TARGET
                              : is_surface && g_str_equal(word, "any") ? BW_WISH_SOMETHING
                                                                       : BW_WISH_TYPE;

    bw_put(out, mode);
    if (mode == BW_WISH_TYPE) {
        const BwEntityType *type = bw_require_entity_type(&own);
        const BwRole *role = type ? g_hash_table_lookup(cast->by_type, type) : NULL;

        if (role && !is_surface && role->hands == 0)
            bw_diagnostic_hint(
                bw_error_at(&own, 0, "never-runs", _("“%s” cannot be carried"), type->name),
                _("Give that type a <carryable/>"));
        bw_put_text(out, type ? type->symbol : "");
    }
    return mode == BW_WISH_TARGET;
}

/* Returns whether a hand holds the target. */
static gboolean
put_hands(const BwCast *cast, const BwSpot *spot, GByteArray *out)
{
    const gboolean either = bw_element_get(spot->element, "hand") != NULL;
    const gboolean both = bw_element_get(spot->element, "hands") != NULL;
    const gboolean sided =
        bw_element_get(spot->element, "left") || bw_element_get(spot->element, "right");

    if (either + both + sided > 1)
        bw_error_at(spot, 0, "bad-attributes",
                    _("A constraint takes “hand”, or “hands”, or “left” and “right”"));
    bw_put(out, either ? BW_GRIP_EITHER : both ? BW_GRIP_BOTH : BW_GRIP_AS_GIVEN);

    const gboolean first = put_wish(cast, spot,
                                    either ? "hand"
                                    : both ? "hands"
                                           : "left",
                                    "free", out);
    return put_wish(cast, spot, "right", "free", out) || first;
}

static void
put_slots(const BwCast *cast, const BwRole *role, const BwSpot *spot, GByteArray *out)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();

    g_ptr_array_add(known, "any");
    BW_EACH(BwPart, slot, role->parts[BW_PART_SLOT])
        g_ptr_array_add(known, (gpointer)slot->name);

    GPtrArray *names = bw_read_names(spot, "slot", known, "slot");
    if (bw_has_name(names, "any")) {
        names = bw_unit_array(cast->unit);
        g_ptr_array_add(names, "");
    }
    bw_put(out, BW_SHAPE_SLOTS);
    bw_put_names(out, names);
}

/* Returns the number of its shapes. */
static guint
read_alternative(const BwCast *cast, const BwRole *role, const BwSpot *spot, GByteArray *out)
{
    static const char *const laid[] = { "target", NULL };
    g_autoptr(GArray) shapes = bw_tuning_children(spot, "circle cone polygon sight face prefer");
    const BwSpot lay = bw_spot_at(spot, spot->element, "lay");
    const gboolean in_slot = bw_element_get(spot->element, "slot") != NULL;

    bw_check_attributes(spot, "doc posture slot hand hands left right surface lay");
    bw_put_names(out, bw_read_names(spot, "posture", cast->postures, "posture"));

    const gboolean holds_target = put_hands(cast, spot, out);
    put_wish(cast, spot, "surface", "none", out);
    bw_read_choice(&lay, laid);
    bw_put(out, lay.attribute != NULL);
    bw_put(out, shapes->len + (guint)in_slot);
    if (in_slot)
        put_slots(cast, role, spot, out);
    for (guint i = 0; i < shapes->len; i++) {
        const BwSpot *shape = &g_array_index(shapes, BwSpot, i);

        read_shape(cast, shape, out);
        if ((holds_target || lay.attribute) && !bw_element_get(shape->element, "posture"))
            bw_error_at(
                shape, 0, "misplaced",
                _("<%s> is placed about the target, which this constraint has the actor move"),
                shape->element->name);
    }
    return shapes->len + (guint)in_slot;
}

void
bw_read_rule(const BwCast *cast, const BwRole *role, const GArray *children, GByteArray *out)
{
    g_autoptr(GByteArray) records = g_byte_array_new();
    guint count = 0, shapes = 0;

    for (guint i = 0; i < children->len; i++) {
        const BwSpot *spot = &g_array_index(children, BwSpot, i);
        const guint before = shapes;

        if (!g_str_equal(spot->element->name, "constraint"))
            continue;
        shapes += read_alternative(cast, role, spot, records);
        if (++count == BW_MAX_ALTERNATIVES + 1)
            bw_error_at(spot, 0, "too-many", _("There may be at most %d <%s> here"),
                        BW_MAX_ALTERNATIVES, "constraint");
        if (before <= BW_MAX_RULE_SHAPES && shapes > BW_MAX_RULE_SHAPES)
            bw_error_at(spot, 0, "too-many",
                        _("These constraints have more than %d shapes, slots and scores together"),
                        BW_MAX_RULE_SHAPES);
    }
    bw_put(out, count);
    g_byte_array_append(out, records->data, records->len);
}
