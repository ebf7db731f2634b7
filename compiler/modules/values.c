#include "modules/values.h"

#include <math.h>
#include <string.h>

static gboolean
check_limits(const BwSpot *spot, gssize at, double number, BwLimits limits)
{
    const char *name = spot->attribute->name;
    char limit[G_ASCII_DTOSTR_BUF_SIZE];

    if (number < 0 && limits.least >= 0)
        bw_error_at(spot, at, "out-of-range", _("“%s” cannot be negative"), name);
    else if ((float)number < limits.least)
        bw_error_at(spot, at, "out-of-range", _("“%s” must be at least %s"), name,
                    g_ascii_formatd(limit, sizeof limit, "%g", limits.least));
    else if (number > limits.most)
        bw_error_at(spot, at, "out-of-range", _("“%s” must be at most %s"), name,
                    g_ascii_formatd(limit, sizeof limit, "%g", limits.most));
    else if (limits.whole && number != floor(number))
        bw_error_at(spot, at, "bad-literal", _("“%s” must be a whole number"), name);
    else
        return TRUE;
    return FALSE;
}

/* A comma between digits stays in its word, where it gets the message about decimals. */
static gboolean
is_separator(const char *at)
{
    return g_unichar_isspace(g_utf8_get_char(at)) || (*at == ',' && !g_ascii_isdigit(at[1]));
}

static void
report_count(const BwSpot *spot, guint count, guint least, guint most)
{
    const char *name = spot->attribute->name;

    if (least == most)
        bw_error_at(spot, 0, "bad-literal",
                    g_dngettext(GETTEXT_PACKAGE, "“%s” takes %u number, not %u",
                                "“%s” takes %u numbers, not %u", least),
                    name, least, count);
    else
        bw_error_at(spot, 0, "bad-literal", _("“%s” takes %u to %u numbers, not %u"), name, least,
                    most, count);
}

guint
bw_tuning_numbers(const BwSpot *spot, const char *attribute, BwLimits limits, guint least,
                  guint most, float *out)
{
    const BwSpot own = bw_spot_at(spot, spot->element, attribute);
    guint count = 0;

    if (!own.attribute)
        return 0;
    for (const char *text = own.attribute->value, *at = text; *at;) {
        const char *start = at;
        double number;

        while (*at && !is_separator(at))
            at = g_utf8_next_char(at);
        if (at == start) {
            at = g_utf8_next_char(at);
            continue;
        }

        g_autofree char *word = g_strndup(start, (gsize)(at - start));
        if (!bw_read_decimal(&own, word, start - text, &number) ||
            !check_limits(&own, start - text, number, limits))
            return 0;
        if (count < most)
            out[count] = (float)number;
        count++;
    }
    if (count >= least && count <= most)
        return count;
    report_count(&own, count, least, most);
    return 0;
}

float
bw_tuning_number(const BwSpot *spot, const char *attribute, BwLimits limits, float initial)
{
    float number;

    return bw_tuning_numbers(spot, attribute, limits, 1, 1, &number) ? number : initial;
}

float
bw_tuning_required(const BwSpot *spot, const char *attribute, BwLimits limits)
{
    return bw_require_attribute(spot, attribute)
               ? bw_tuning_number(spot, attribute, limits, limits.least)
               : limits.least;
}

GArray *
bw_tuning_children(const BwSpot *spot, const char *tags)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(BwSpot));

    for (guint i = 0; i < spot->element->child_count; i++) {
        const BwSpot child = bw_spot_at(spot, spot->element->children[i], NULL);

        if (bw_element_is_disabled(child.element))
            continue;
        if (bw_is_listed(tags, child.element->name)) {
            g_array_append_val(children, child);
        } else {
            g_auto(GStrv) names = g_strsplit(tags, " ", -1);
            bw_suggest_among(bw_error_at(&child, 0, "misplaced", _("<%s> cannot hold <%s>"),
                                         spot->element->name, child.element->name),
                             child.element->name, (const char *const *)names);
        }
    }
    return children;
}

void
bw_tuning_leaf(const BwSpot *spot, const char *attributes)
{
    bw_check_attributes(spot, attributes);
    bw_check_no_children(spot);
}
