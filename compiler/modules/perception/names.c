#include "modules/perception/tuning.h"

const char *const bw_tuning_tags[BW_TUNING_KIND_COUNT] = { BW_TUNING_TAGS };

const BwTuned *
bw_tuning_require(const BwTuning *tuning, const BwSpot *spot, bw_tuning_kind kind, const char *name)
{
    const BwTuned *found = g_hash_table_lookup(tuning->names[kind], name);

    if (found)
        return found;

    BwDiagnostic *error = bw_error_at(spot, 0, "unknown-tuning", _("No <%s> is named “%s”"),
                                      bw_tuning_tags[kind], name);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    if (bw_wants_suggestions(spot->unit)) {
        BW_EACH(BwTuned, each, tuning->lists[kind])
            g_ptr_array_add(names, (gpointer)each->name);
        g_ptr_array_add(names, NULL);
        bw_suggest_among(error, name, (const char *const *)names->pdata);
    }
    return NULL;
}

const BwTuned *
bw_tuning_reference(const BwTuning *tuning, const BwSpot *spot, const char *attribute,
                    bw_tuning_kind kind)
{
    const BwSpot own = bw_spot_at(spot, spot->element, attribute);
    const char *name = own.attribute ? bw_trim(spot->unit, own.attribute->value, NULL) : "";

    return *name ? bw_tuning_require(tuning, &own, kind, name) : NULL;
}
