/* The kinds of attribute that several elements have. */
#include "modules/interaction/parts.h"

#include <string.h>

gboolean
bw_has_name(const GPtrArray *names, const char *name)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)names, name, g_str_equal, NULL);
}

static void
report_unknown(const BwSpot *spot, gssize at, const char *name, const GPtrArray *known,
               const char *tag)
{
    g_autoptr(GPtrArray) choices = g_ptr_array_new();

    g_ptr_array_extend(choices, (GPtrArray *)known, NULL, NULL);
    g_ptr_array_add(choices, NULL);
    bw_suggest_among(bw_error_at(spot, at, "unknown-tuning", _("No <%s> is named “%s”"), tag, name),
                     name, (const char *const *)choices->pdata);
}

GPtrArray *
bw_read_names(const BwSpot *spot, const char *attribute, const GPtrArray *known, const char *tag)
{
    static const char spaces[] = " \t\r\n";
    const BwSpot own = bw_spot_at(spot, spot->element, attribute);
    const char *text = own.attribute ? own.attribute->value : "";
    GPtrArray *names = bw_unit_array(spot->unit);

    for (const char *at = text; *(at += strspn(at, spaces)); at += strcspn(at, spaces)) {
        const char *name = bw_unit_copy(spot->unit, at, strcspn(at, spaces));

        if (known && !bw_has_name(known, name) && !spot->unit->main->is_library)
            report_unknown(&own, at - text, name, known, tag);
        g_ptr_array_add(names, (gpointer)name);
    }
    return names;
}

void
bw_put_names(GByteArray *out, const GPtrArray *names)
{
    bw_put(out, names->len);
    BW_EACH(const char, name, names)
        bw_put_text(out, name);
}

bw_vec3
bw_read_offset(const BwSpot *spot, const char *attribute, bw_vec3 initial)
{
    float numbers[3] = { 0, 0, initial.z };

    if (!bw_tuning_numbers(spot, attribute, BW_ANY_NUMBER, 2, 3, numbers))
        return initial;
    return (bw_vec3){ numbers[0], numbers[1], numbers[2] };
}

void
bw_put_offset(GByteArray *out, bw_vec3 offset)
{
    bw_put_float(out, offset.x);
    bw_put_float(out, offset.y);
    bw_put_float(out, offset.z);
}

gboolean
bw_read_flag_or(const BwSpot *spot, const char *attribute, gboolean initial)
{
    return bw_element_attribute(spot->element, attribute) ? bw_read_flag(spot, attribute) : initial;
}

const char *
bw_read_word(const BwSpot *spot, const char *attribute)
{
    const char *value = bw_element_get(spot->element, attribute);

    return value ? bw_trim(spot->unit, value, NULL) : "";
}
