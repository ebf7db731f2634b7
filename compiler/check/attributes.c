/* Reading plain attributes, and pointing messages at them. */
#include "check/checker.h"

#include <string.h>

#define MOST_SUGGESTIONS 200

static G_GNUC_PRINTF(5, 0) BwDiagnostic *report(const BwSpot *spot, BwSeverity severity, gssize at,
                                                const char *code, const char *format,
                                                va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    const BwPlace place = spot->attribute ? bw_attribute_place(spot->element, spot->attribute, at)
                                          : bw_element_place(spot->element);

    return bw_diagnose(spot->unit->diagnostics, severity, code, spot->element, place, "%s",
                       message);
}

BwDiagnostic *
bw_error_at(const BwSpot *spot, gssize at, const char *code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    BwDiagnostic *diagnostic = report(spot, BW_SEVERITY_ERROR, at, code, format, arguments);
    va_end(arguments);
    return diagnostic;
}

BwDiagnostic *
bw_warning_at(const BwSpot *spot, gssize at, const char *code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    BwDiagnostic *diagnostic = report(spot, BW_SEVERITY_WARNING, at, code, format, arguments);
    va_end(arguments);
    return diagnostic;
}

char *
bw_describe_place(const BwElement *element)
{
    const BwPlace place = bw_element_place(element);
    g_autofree char *name = g_filename_display_name(bw_document_path(place.document));
    guint line, column;

    bw_place_locate(place, &line, &column);
    return g_strdup_printf("%s:%u", name, line);
}

gboolean
bw_wants_suggestions(const BwUnit *unit)
{
    return bw_diagnostics_count(unit->diagnostics) < MOST_SUGGESTIONS;
}

void
bw_suggest_among(BwDiagnostic *diagnostic, const char *wrong, const char *const *names)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_autoptr(GString) listed = g_string_new(NULL);

    for (; *names; names++) {
        g_string_append_printf(listed, candidates->len ? ", %s" : "%s", *names);
        g_ptr_array_add(candidates, (gpointer)*names);
    }
    if (!bw_diagnostic_suggest(diagnostic, wrong, candidates) && candidates->len > 0 &&
        candidates->len <= 16)
        bw_diagnostic_hint(diagnostic, _("The choices are: %s"), listed->str);
}

static const char *
skip_spaces(const char *text)
{
    while (*text && g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

const char *
bw_trim(BwUnit *unit, const char *text, gssize *start)
{
    const char *first = skip_spaces(text), *end = first + strlen(first);

    if (start)
        *start = first - text;
    while (end > first && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    return *end ? bw_unit_copy(unit, first, (gsize)(end - first)) : first;
}

gboolean
bw_is_foreign_attribute(const char *name)
{
    return g_str_equal(name, "xmlns") || g_str_has_prefix(name, "xmlns:") ||
           g_str_has_prefix(name, "xsi:") || g_str_has_prefix(name, "xml:");
}

void
bw_check_own_attribute(const BwSpot *spot)
{
    static const char *const ours[] = { "_id", "_label", "_note", "_disabled", NULL };
    const char *name = spot->attribute->name;

    if (g_str_equal(name, "_disabled"))
        bw_read_flag(spot, name);
    else if (g_str_equal(name, "_conflict"))
        bw_diagnostic_hint(bw_error_at(spot, BW_AT_NAME, "conflict",
                                       _("A merge has left a conflict here: %s"),
                                       spot->attribute->value),
                           _("Settle it, and then remove “_conflict”"));
    else if (!g_strv_contains(ours, name) &&
             !(g_str_equal(name, "_node") && g_str_equal(spot->element->name, "_Call")))
        bw_suggest_among(bw_warning_at(spot, BW_AT_NAME, "unknown-attribute",
                                       _("The attribute “%s” means nothing here"), name),
                         name, ours);
}

void
bw_check_no_text(const BwSpot *spot)
{
    const BwSpot whole = bw_spot_at(spot, spot->element, NULL);

    if (spot->element->text)
        bw_warning_at(&whole, 0, "stray-text", _("The text inside <%s> is ignored"),
                      spot->element->name);
}

void
bw_check_no_children(const BwSpot *spot)
{
    if (spot->element->child_count > 0) {
        const BwSpot child = bw_spot_at(spot, spot->element->children[0], NULL);
        bw_error_at(&child, 0, "misplaced", _("<%s> cannot hold other elements"),
                    spot->element->name);
    }
}

gboolean
bw_is_listed(const char *list, const char *name)
{
    const gsize length = strlen(name);

    for (const char *at = list; *name && (at = strstr(at, name)); at++) {
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return TRUE;
    }
    return FALSE;
}

void
bw_check_attributes(const BwSpot *spot, const char *known)
{
    BwSpot each = *spot;

    for (guint i = 0; i < spot->element->attribute_count; i++) {
        each.attribute = &spot->element->attributes[i];

        const char *name = each.attribute->name;
        if (name[0] == '_') {
            bw_check_own_attribute(&each);
        } else if (!bw_is_listed(known, name) && !bw_is_foreign_attribute(name)) {
            g_auto(GStrv) names = g_strsplit(known, " ", -1);
            bw_suggest_among(bw_error_at(&each, BW_AT_NAME, "unknown-attribute",
                                         _("<%s> has no attribute “%s”"), spot->element->name,
                                         name),
                             name, (const char *const *)names);
        }
    }
    bw_check_no_text(spot);
}

const char *
bw_require_attribute(const BwSpot *spot, const char *name)
{
    const BwSpot own = bw_spot_at(spot, spot->element, name);
    const char *value = own.attribute ? bw_trim(spot->unit, own.attribute->value, NULL) : "";

    if (*value)
        return value;
    bw_error_at(&own, BW_AT_NAME, "missing-attribute", _("<%s> needs a value for “%s”"),
                spot->element->name, name);
    return NULL;
}

gboolean
bw_read_flag(const BwSpot *spot, const char *name)
{
    static const char *const flags[] = { "false", "true", NULL };
    const BwSpot own = bw_spot_at(spot, spot->element, name);

    return bw_read_choice(&own, flags) == 1;
}

gint
bw_find_choice(const BwSpot *spot, const char *const *choices)
{
    const char *value = bw_trim(spot->unit, spot->attribute->value, NULL);

    for (gint i = 0; choices && choices[i]; i++) {
        if (g_ascii_strcasecmp(value, choices[i]) == 0)
            return i;
    }
    return -1;
}

gint
bw_read_choice(const BwSpot *spot, const char *const *choices)
{
    const gint choice = spot->attribute ? bw_find_choice(spot, choices) : 0;

    if (choice >= 0)
        return choice;

    const char *value = bw_trim(spot->unit, spot->attribute->value, NULL);
    bw_suggest_among(
        bw_error_at(spot, 0, "bad-choice", _("“%s” cannot be “%s”"), spot->attribute->name, value),
        value, choices);
    return 0;
}

gboolean
bw_element_is_disabled(const BwElement *element)
{
    const char *value = bw_element_get(element, "_disabled");

    if (!value)
        return FALSE;
    value = skip_spaces(value);
    return g_ascii_strncasecmp(value, "true", 4) == 0 && !*skip_spaces(value + 4);
}

gboolean
bw_element_is_node(const BwElement *element)
{
    return !bw_is_listed("in out inout var loose", element->name);
}

char *
bw_element_summary(const BwElement *element)
{
    GString *summary = g_string_new(NULL);

    for (guint i = 0; i < element->attribute_count; i++) {
        const BwAttribute *attribute = &element->attributes[i];

        if (attribute->name[0] != '_')
            g_string_append_printf(summary, "%s%s=\"%s\"", summary->len ? " " : "", attribute->name,
                                   attribute->value);
    }
    return g_strdelimit(g_string_free(summary, FALSE), "\t\r\n", ' ');
}
