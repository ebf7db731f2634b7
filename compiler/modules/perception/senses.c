/* <senses>: a guard's profile. One that extends another is read as the layers of both. */
#include "modules/perception/tuning.h"

#include <brickwork/perception.h>
#include <math.h>

#define PARTS "cone coffin light stance alertness hearing partners bodies tactics vantage"

static const struct {
    const char *element, *attribute;
    float initial;
    BwLimits limits;
} numbers[] = {
#define BW_NUMBER(field, element, attribute, initial, least, most, whole)                          \
    { element, attribute, initial, { least, most, whole } },
#include <perception/tuning/senses.def>
#undef BW_NUMBER
};

enum {
#define BW_NUMBER(field, ...) NUMBER_##field,
#include <perception/tuning/senses.def>
#undef BW_NUMBER
    NUMBER_COUNT
};

/* Parts that a later layer replaces by their key. */
typedef struct {
    GPtrArray *keys, *records;
} Parts;

typedef struct {
    BwTuning *tuning;
    float numbers[NUMBER_COUNT];
    gboolean has_partners;
    guint32 allies;
    const BwTuned *barks;
    Parts shapes, lights, stances;
} Profile;

static GByteArray *
add_part(Parts *parts, const char *key)
{
    guint at;

    if (g_ptr_array_find_with_equal_func(parts->keys, key, g_str_equal, &at))
        return g_byte_array_set_size(parts->records->pdata[at], 0);
    g_ptr_array_add(parts->keys, g_strdup(key));
    g_ptr_array_add(parts->records, g_byte_array_new());
    return parts->records->pdata[parts->records->len - 1];
}

static Parts
parts_new(void)
{
    return (Parts){ g_ptr_array_new_with_free_func(g_free),
                    g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref) };
}

static void
parts_finish(Parts parts, GByteArray *out)
{
    bw_put(out, parts.records->len);
    BW_EACH(GByteArray, record, parts.records)
        g_byte_array_append(out, record->data, record->len);
    g_ptr_array_unref(parts.keys);
    g_ptr_array_unref(parts.records);
}

static void
read_numbers(Profile *profile, const BwSpot *spot, const char *other_attributes)
{
    g_autoptr(GString) known = g_string_new(other_attributes);

    for (gsize i = 0; i < NUMBER_COUNT; i++) {
        if (!g_str_equal(numbers[i].element, spot->element->name))
            continue;
        profile->numbers[i] =
            bw_tuning_number(spot, numbers[i].attribute, numbers[i].limits, profile->numbers[i]);
        g_string_append_printf(known, " %s", numbers[i].attribute);
    }
    bw_check_attributes(spot, known->str);
}

/* Pairs of a distance ahead and a half-width. Returns how many. */
static guint
read_widths(const BwSpot *spot, float *widths)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "widths");
    const guint count =
        bw_require_attribute(spot, "widths")
            ? bw_tuning_numbers(spot, "widths", BW_SIGNED, 4, 2 * BW_MAX_STATIONS, widths)
            : 0;
    const char *problem =
        count % 2 ? _("“widths” takes pairs of a distance and a half-width") : NULL;
    float widest = 0;

    for (guint i = 0; !problem && i < count; i += 2) {
        if (widths[i + 1] < 0)
            problem = _("A half-width cannot be negative");
        else if (i > 0 && widths[i] - widths[i - 2] < BW_TUNING_LEAST)
            problem = _("The distances in “widths” must rise");
        widest = fmaxf(widest, widths[i + 1]);
    }
    if (!problem && count > 0 && widest == 0)
        problem = _("A coffin with no width holds nothing");
    if (!problem)
        return count / 2;
    bw_diagnostic_hint(bw_error_at(&own, 0, "bad-shape", "%s", problem),
                       _("“0 1, 10 6” is 1 m to each side at the guard, and 6 m at 10 m ahead"));
    return 0;
}

static void
read_range(const BwSpot *spot, float *range)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "range");
    float given[2];
    const guint count = bw_tuning_numbers(spot, "range", BW_AMOUNT, 1, 2, given);

    if (count == 0)
        return;
    range[0] = count == 2 ? given[0] : 0;
    range[1] = given[count - 1];
    if (range[1] <= range[0])
        bw_error_at(&own, 0, "bad-shape", _("A range must end farther away than it starts"));
}

static void
read_shape(const BwSpot *spot, const char *name, GByteArray *out)
{
    const gboolean is_cone = g_str_equal(spot->element->name, "cone");
    float widths[2 * BW_MAX_STATIONS], range[2] = { 0, 0 }, times[2] = { 0, 0 };
    const guint stations = is_cone ? 0 : read_widths(spot, widths);

    bw_check_attributes(spot, is_cone ? "name doc angle range time direction below above"
                                      : "name doc widths range time direction below above");
    if (stations > 0)
        range[1] = fmaxf(-widths[0], widths[2 * stations - 2]);
    if (!is_cone || bw_require_attribute(spot, "range"))
        read_range(spot, range);
    if (bw_require_attribute(spot, "time") &&
        bw_tuning_numbers(spot, "time", BW_AMOUNT, 1, 2, times) == 1)
        times[1] = times[0];

    bw_put_text(out, name);
    bw_put(out, is_cone ? BW_SHAPE_CONE : BW_SHAPE_COFFIN);
    bw_put_float(out, bw_tuning_number(spot, "direction", (BwLimits){ -360, 360, FALSE }, 0));
    bw_put_float(out, range[0]);
    bw_put_float(out, range[1]);
    bw_put_float(out, times[0]);
    bw_put_float(out, times[1]);
    bw_put_float(out, bw_tuning_number(spot, "below", BW_AMOUNT, BW_TUNING_MOST));
    bw_put_float(out, bw_tuning_number(spot, "above", BW_AMOUNT, BW_TUNING_MOST));
    if (is_cone)
        bw_put_float(out,
                     bw_tuning_required(spot, "angle", (BwLimits){ BW_TUNING_LEAST, 180, FALSE }));
    else
        bw_put(out, stations);
    for (guint i = 0; i < 2 * stations; i++)
        bw_put_float(out, widths[i]);
}

/* Reports a part that its layer has already. */
static void
claim(GHashTable *seen, const BwSpot *spot, const char *group, const char *key)
{
    char *full = g_strconcat(group, " ", key, NULL);
    const BwElement *first = g_hash_table_lookup(seen, full);

    if (first)
        bw_report_duplicate(spot, key, first);
    g_hash_table_insert(seen, full, (gpointer)spot->element);
}

static void
read_light(Profile *profile, const BwSpot *spot, GHashTable *seen)
{
    const float below = bw_tuning_required(spot, "below", (BwLimits){ BW_TUNING_LEAST, 1, FALSE });
    char key[G_ASCII_DTOSTR_BUF_SIZE];
    GByteArray *out = add_part(&profile->lights, g_ascii_formatd(key, sizeof key, "%g", below));

    claim(seen, spot, "light", key);
    bw_check_attributes(spot, "doc below scale");
    bw_put_float(out, below);
    bw_put_float(out, bw_tuning_required(spot, "scale", BW_POSITIVE));
}

static void
read_stance_rule(Profile *profile, const BwSpot *spot, GHashTable *seen)
{
    const BwTuned *stance =
        bw_require_attribute(spot, "name")
            ? bw_tuning_reference(profile->tuning, spot, "name", BW_TUNING_STANCE)
            : NULL;

    bw_check_attributes(spot, "name doc scale needs");
    if (!stance)
        return;

    GByteArray *out = add_part(&profile->stances, stance->name);
    claim(seen, spot, "stance", stance->name);
    bw_put_text(out, stance->name);
    bw_put_float(out, bw_tuning_number(spot, "scale", BW_POSITIVE, 1));
    bw_put(out, (guint32)bw_tuning_number(spot, "needs", BW_WHOLE(1, stance->count), 0));
}

static void
read_part(Profile *profile, const BwSpot *spot, GHashTable *seen)
{
    const char *tag = spot->element->name;

    bw_check_no_children(spot);
    if (bw_is_listed("cone coffin", tag)) {
        const char *name = bw_require_attribute(spot, "name");

        if (name)
            claim(seen, spot, "shape", name);
        read_shape(spot, name ? name : "", add_part(&profile->shapes, name ? name : ""));
    } else if (g_str_equal(tag, "light")) {
        read_light(profile, spot, seen);
    } else if (g_str_equal(tag, "stance")) {
        read_stance_rule(profile, spot, seen);
    } else {
        claim(seen, spot, "", tag);
        read_numbers(profile, spot, "doc");
        profile->has_partners |= g_str_equal(tag, "partners");
    }
    if (g_str_equal(tag, "vantage") &&
        profile->numbers[NUMBER_vantage_far] < profile->numbers[NUMBER_vantage_near])
        bw_error_at(spot, 0, "out-of-range", _("“far” cannot be less than “near”"));
}

static void
read_layer(Profile *profile, const BwSpot *spot)
{
    g_autoptr(GArray) parts = bw_tuning_children(spot, PARTS);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    float teams[BW_MAX_TEAMS];

    read_numbers(profile, spot, "name doc extends barks allies");
    if (bw_element_get(spot->element, "barks"))
        profile->barks = bw_tuning_reference(profile->tuning, spot, "barks", BW_TUNING_BARKS);
    if (bw_element_get(spot->element, "allies"))
        profile->allies = 0;
    for (guint i = bw_tuning_numbers(spot, "allies", BW_WHOLE(0, BW_MAX_TEAMS - 1), 0, BW_MAX_TEAMS,
                                     teams);
         i-- > 0;)
        profile->allies |= 1U << (guint)teams[i];
    for (guint i = 0; i < parts->len; i++)
        read_part(profile, &g_array_index(parts, BwSpot, i), seen);
}

/* BwTuned: the profile, and then all that it extends. */
static GPtrArray *
find_layers(const BwTuning *tuning, const BwTuned *tuned)
{
    GPtrArray *layers = g_ptr_array_new();
    const BwSpot extends = bw_spot_at(&tuned->spot, tuned->spot.element, "extends");
    const BwTuned *layer = tuned;

    for (; layer && !g_ptr_array_find(layers, layer, NULL) && layers->len <= BW_MAX_DEPTH;
         layer = bw_tuning_reference(tuning, &layer->spot, "extends", BW_TUNING_SENSES))
        g_ptr_array_add(layers, (gpointer)layer);
    if (layer == tuned)
        bw_error_at(&extends, 0, "cycle", _("“%s” extends itself"), tuned->name);
    else if (layers->len > BW_MAX_DEPTH)
        bw_error_at(&extends, 0, "too-deep", _("“%s” extends more than %d others"), tuned->name,
                    BW_MAX_DEPTH - 1);
    return layers;
}

void
bw_read_senses(BwTuning *tuning, BwTuned *tuned, GByteArray *out)
{
    Profile profile = { tuning, .shapes = parts_new(), .lights = parts_new(),
                        .stances = parts_new() };
    g_autoptr(GPtrArray) layers = find_layers(tuning, tuned);
    BwUnit *unit = tuned->spot.unit;
    BwDiagnostics *diagnostics = unit->diagnostics;
    g_autoptr(BwDiagnostics) repeats = bw_diagnostics_new();

    for (gsize i = 0; i < NUMBER_COUNT; i++)
        profile.numbers[i] = numbers[i].initial;
    for (guint i = layers->len; i-- > 0;) {
        /* A base reports its own faults, once. */
        unit->diagnostics = i > 0 ? repeats : diagnostics;
        read_layer(&profile, &((const BwTuned *)layers->pdata[i])->spot);
    }
    if (!profile.has_partners)
        profile.numbers[NUMBER_partner_distance] = 0;

    for (gsize i = 0; i < NUMBER_COUNT; i++)
        bw_put_float(out, profile.numbers[i]);
    bw_put(out, profile.allies);
    bw_put_text(out, profile.barks ? profile.barks->name : "");
    parts_finish(profile.shapes, out);
    parts_finish(profile.lights, out);
    parts_finish(profile.stances, out);
}
