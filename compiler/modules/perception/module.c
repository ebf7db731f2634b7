/* The compiler's side of perception, and the readers of its small elements. */
#include "modules/perception/tuning.h"

#include <brickwork/perception.h>

static void
read_stance(BwTuning *tuning, BwTuned *tuned, GByteArray *out)
{
    const BwSpot *spot = &tuned->spot;
    float up[BW_MAX_BONES] = { 0 }, ahead[BW_MAX_BONES] = { 0 }, left[BW_MAX_BONES] = { 0 };
    const guint given = bw_require_attribute(spot, "bones")
                            ? bw_tuning_numbers(spot, "bones", BW_SIGNED, 1, BW_MAX_BONES, up)
                            : 0;
    const BwTuned *footstep = bw_tuning_reference(tuning, spot, "footstep", BW_TUNING_SOUND);

    bw_tuning_leaf(spot, "name doc bones ahead left needs scale footstep stride");
    tuned->count = given ? given : BW_MAX_BONES;
    bw_tuning_numbers(spot, "ahead", BW_SIGNED, given, tuned->count, ahead);
    bw_tuning_numbers(spot, "left", BW_SIGNED, given, tuned->count, left);
    bw_put(out, tuned->count);
    for (guint i = 0; i < tuned->count; i++) {
        bw_put_float(out, ahead[i]);
        bw_put_float(out, left[i]);
        bw_put_float(out, up[i]);
    }
    bw_put(out, (guint32)bw_tuning_required(spot, "needs", BW_WHOLE(1, tuned->count)));
    bw_put_float(out, bw_tuning_number(spot, "scale", BW_POSITIVE, 1));
    bw_put_text(out, footstep ? footstep->name : "");
    bw_put_float(out, bw_tuning_number(spot, "stride", BW_POSITIVE, 1));
}

static void
put_priority(const BwSpot *spot, GByteArray *out)
{
    bw_put_float(out, bw_tuning_number(spot, "priority", BW_WHOLE(0, BW_TUNING_MOST), 1));
}

static void
read_sound(BwTuning *tuning G_GNUC_UNUSED, BwTuned *tuned, GByteArray *out)
{
    bw_tuning_leaf(&tuned->spot, "name doc radius priority fair");
    bw_put_float(out, bw_tuning_required(&tuned->spot, "radius", BW_AMOUNT));
    put_priority(&tuned->spot, out);
    bw_put(out, (guint32)bw_read_flag(&tuned->spot, "fair"));
}

static void
check_bool_property(const BwSpot *spot, const BwEntityType *type, const char *name)
{
    const BwSpot own = bw_spot_at(spot, spot->element, "property");
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    BW_EACH(BwProperty, property, type->properties) {
        if (!property->type || property->type->kind == BW_TYPE_BOOL)
            g_ptr_array_add(names, (gpointer)property->name);
    }
    g_ptr_array_add(names, NULL);
    if (!g_strv_contains((const char *const *)names->pdata, name))
        bw_suggest_among(bw_error_at(&own, 0, "unknown-property",
                                     _("“%s” has no property “%s” of the type bool"), type->name,
                                     name),
                         name, (const char *const *)names->pdata);
}

static void
read_change(BwTuning *tuning G_GNUC_UNUSED, BwTuned *tuned, GByteArray *out)
{
    static const char *const values[] = { "any", "false", "true", NULL };
    const BwSpot *spot = &tuned->spot;
    const BwSpot type_spot = bw_spot_at(spot, spot->element, "type");
    const BwSpot to = bw_spot_at(spot, spot->element, "to");
    const gboolean in_scenes =
        type_spot.attribute || to.attribute || bw_element_get(spot->element, "property");
    const BwEntityType *type =
        in_scenes && bw_require_attribute(spot, "type") ? bw_require_entity_type(&type_spot) : NULL;
    const char *property = in_scenes ? bw_require_attribute(spot, "property") : NULL;
    const gint value = bw_read_choice(&to, values);

    bw_tuning_leaf(spot, "name doc lifetime priority height type property to");
    if (type && property)
        check_bool_property(spot, type, property);
    bw_put_float(out, bw_tuning_number(spot, "lifetime", BW_POSITIVE, 30));
    put_priority(spot, out);
    bw_put_float(out, bw_tuning_number(spot, "height", BW_SIGNED, 1));
    bw_put_text(out, type ? type->symbol : "");
    bw_put_text(out, property ? property : "");
    bw_put(out, value ? (guint32)value : 3);
}

static void
read_role(BwTuning *tuning G_GNUC_UNUSED, BwTuned *tuned, GByteArray *out)
{
    bw_tuning_leaf(&tuned->spot, "name doc count");
    bw_put(out, (guint32)bw_tuning_number(&tuned->spot, "count", BW_WHOLE(0, BW_TUNING_MOST), 1));
}

static void
read_difficulty(BwTuning *tuning, BwTuned *tuned, GByteArray *out)
{
    const BwSpot *spot = &tuned->spot;
    const BwSpot own = bw_spot_at(spot, spot->element, "default");
    const gboolean preferred = bw_read_flag(spot, "default");

    bw_tuning_leaf(spot, "name doc sight hearing decay default");
    if (preferred && tuning->default_difficulty)
        bw_error_at(&own, 0, "duplicate-default", _("“%s” is the default difficulty already"),
                    tuning->default_difficulty->name);
    else if (preferred)
        tuning->default_difficulty = tuned;
    bw_put_float(out, bw_tuning_number(spot, "sight", BW_POSITIVE, 1));
    bw_put_float(out, bw_tuning_number(spot, "hearing", BW_AMOUNT, 1));
    bw_put_float(out, bw_tuning_number(spot, "decay", BW_AMOUNT, 1));
    bw_put(out, (guint32)preferred);
}

/* In the order of reading: profiles need to know the stances' bones. */
static const struct {
    bw_tuning_kind kind;
    BwTuningReader read;
} readers[BW_TUNING_KIND_COUNT] = {
    { BW_TUNING_STANCE, read_stance },  { BW_TUNING_SENSES, bw_read_senses },
    { BW_TUNING_SOUND, read_sound },    { BW_TUNING_CHANGE, read_change },
    { BW_TUNING_BARKS, bw_read_barks }, { BW_TUNING_CONVERSATION, bw_read_conversation },
    { BW_TUNING_ROLE, read_role },      { BW_TUNING_DIFFICULTY, read_difficulty },
};

/* A file's own takes the place of the module's. */
static void
declare(BwTuning *tuning, bw_tuning_kind kind, const BwSpot *spot)
{
    const char *name = bw_require_attribute(spot, "name");
    BwTuned *tuned = name ? g_hash_table_lookup(tuning->names[kind], name) : NULL;

    if (!name)
        return;
    if (tuned && !tuned->spot.file->is_module) {
        if (!spot->file->is_module)
            bw_report_duplicate(spot, name, tuned->spot.element);
        return;
    }
    if (!tuned) {
        tuned = bw_unit_new0(spot->unit, BwTuned, 1);
        g_hash_table_insert(tuning->names[kind], (gpointer)name, tuned);
        g_ptr_array_add(tuning->lists[kind], tuned);
    }
    *tuned = (BwTuned){ .name = name, .spot = *spot };
}

static gpointer
check(BwUnit *unit)
{
    BwTuning *tuning = bw_unit_new0(unit, BwTuning, 1);

    tuning->bark_events = bw_unit_table(unit, TRUE);
    for (bw_tuning_kind kind = 0; kind < BW_TUNING_KIND_COUNT; kind++) {
        g_autoptr(GArray) spots = bw_unit_top_elements(unit, bw_tuning_tags[kind]);

        tuning->names[kind] = bw_unit_table(unit, TRUE);
        tuning->lists[kind] = bw_unit_array(unit);
        for (guint i = 0; i < spots->len; i++)
            declare(tuning, kind, &g_array_index(spots, BwSpot, i));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++) {
        BW_EACH(BwTuned, tuned, tuning->lists[readers[i].kind]) {
            g_autoptr(GByteArray) record = g_byte_array_new();

            bw_put_text(record, tuned->name);
            readers[i].read(tuning, tuned, record);
            tuned->record = memcpy(bw_unit_allocate(unit, record->len), record->data, record->len);
            tuned->size = record->len;
        }
    }
    bw_check_tuning_uses(unit, tuning);
    return tuning;
}

static void
emit(BwUnit *unit G_GNUC_UNUSED, gpointer data, GByteArray *section)
{
    const BwTuning *tuning = data;
    guint count = 0;

    for (bw_tuning_kind kind = 0; kind < BW_TUNING_KIND_COUNT; kind++)
        count += tuning->lists[kind]->len;
    bw_put(section, count);
    for (bw_tuning_kind kind = 0; kind < BW_TUNING_KIND_COUNT; kind++) {
        BW_EACH(BwTuned, tuned, tuning->lists[kind]) {
            bw_put(section, kind);
            bw_put(section, tuned->size);
            g_byte_array_append(section, tuned->record, tuned->size);
        }
    }
}

const BwModule bw_module_perception = {
    .tags = "senses stance sound change barks conversation role difficulty",
    .check = check,
    .check_scene = bw_check_perception_scene,
    .section = BW_PERCEPTION_SECTION,
    .emit = emit,
};
