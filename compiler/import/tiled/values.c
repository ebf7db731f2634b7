/* Reads the numbers, shapes and properties of a map. */
#include "import/tiled/private.h"

#include <math.h>

/* In metres. It keeps products of grid points within 64 bits. */
#define FARTHEST 100000

BwDiagnostic *
tmx_report(TmxImport *import, BwSeverity severity, const BwElement *element, const char *attribute,
           const char *format, ...)
{
    const BwAttribute *found = attribute ? bw_element_attribute(element, attribute) : NULL;
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return bw_diagnose(import->diagnostics, severity,
                       severity == BW_SEVERITY_ERROR ? "bad-map" : "not-imported", element,
                       found ? bw_attribute_place(element, found, 0) : bw_element_place(element),
                       "%s", message);
}

const char *
tmx_get(const BwElement *element, const char *attribute)
{
    const char *text = bw_element_get(element, attribute);

    if (!text || !*text || !(g_ascii_isspace(*text) || g_ascii_isspace(text[strlen(text) - 1])))
        return text;

    /* Tiled writes no such value, so there are few to keep. */
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    return g_intern_string(trimmed);
}

const BwElement *
tmx_child(const BwElement *element, const char *tag)
{
    for (guint i = 0; element && i < element->child_count; i++) {
        if (g_str_equal(element->children[i]->name, tag))
            return element->children[i];
    }
    return NULL;
}

const BwElement *
tmx_holder(const TmxItem *item, const char *attribute)
{
    return item->model && !tmx_get(item->element, attribute) ? item->model : item->element;
}

double
tmx_number(TmxImport *import, const BwElement *element, const char *attribute)
{
    const char *text = tmx_get(element, attribute);
    char *end = NULL;
    const double number = text ? g_ascii_strtod(text, &end) : 0;

    if (!text)
        return 0;
    if (end > text && *end == ',' && g_ascii_isdigit(end[1]))
        tmx_report(import, BW_SEVERITY_ERROR, element, attribute,
                   _("“%s” has a comma, which could mark decimals or thousands"), text);
    else if (end == text || *end != '\0' || !isfinite(number))
        tmx_report(import, BW_SEVERITY_ERROR, element, attribute, _("“%s” is not a number"), text);
    else if (fabs(number) > FARTHEST * MAX(import->scale, 1))
        tmx_report(import, BW_SEVERITY_ERROR, element, attribute, _("%s is too large"), text);
    else
        return number;
    return 0;
}

const BwElement *
tmx_shape(const TmxItem *item)
{
    const BwElement *const holders[] = { item->element, item->model };

    for (gsize k = 0; k < G_N_ELEMENTS(holders); k++) {
        for (guint i = 0; holders[k] && i < holders[k]->child_count; i++) {
            if (!g_str_equal(holders[k]->children[i]->name, "properties"))
                return holders[k]->children[i];
        }
    }
    return NULL;
}

gboolean
tmx_has_shape(const TmxItem *item, const char *tag)
{
    const BwElement *shape = tmx_shape(item);

    return shape && g_str_equal(shape->name, tag);
}

static gboolean
read_point(const TmxImport *import, const char **text, BwGridPoint *point)
{
    char *comma, *end;
    const double x = g_ascii_strtod(*text, &comma) / import->scale;

    if (comma == *text || *comma != ',')
        return FALSE;

    const double y = g_ascii_strtod(comma + 1, &end) / import->scale;
    if (end == comma + 1 || !(fabs(x) <= FARTHEST && fabs(y) <= FARTHEST))
        return FALSE;
    *point = (BwGridPoint){ llround(x * TMX_GRID), llround(-y * TMX_GRID) };
    *text = end;
    return TRUE;
}

GArray *
tmx_points(TmxImport *import, const BwElement *shape)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(BwGridPoint));
    const char *text = tmx_get(shape, "points");

    while (text && *(text += strspn(text, " "))) {
        BwGridPoint point;

        if (points->len == BW_MOST_SPLIT_VERTICES) {
            tmx_report(import, BW_SEVERITY_ERROR, shape, "points",
                       _("An outline has at most %d points"), BW_MOST_SPLIT_VERTICES);
            return NULL;
        }
        if (!read_point(import, &text, &point)) {
            tmx_report(import, BW_SEVERITY_ERROR, shape, "points",
                       _("Point %u is not two numbers with a comma, within %d m"), points->len + 1,
                       FARTHEST);
            return NULL;
        }
        g_array_append_val(points, point);
    }
    if (points->len > 0)
        return g_steal_pointer(&points);
    tmx_report(import, BW_SEVERITY_ERROR, shape, "points", _("The outline has no points"));
    return NULL;
}

/* ---- Properties ---- */

const char *
tmx_property_name(const BwElement *property)
{
    const char *name = tmx_get(property, "name");

    return name ? name : "";
}

gboolean
tmx_property_is(const BwElement *property, const char *type)
{
    return g_strcmp0(tmx_get(property, "type"), type) == 0;
}

static const BwElement *
find_in(const BwElement *holder, const char *name)
{
    const BwElement *list = tmx_child(holder, "properties");

    for (guint i = 0; list && i < list->child_count; i++) {
        if (g_str_equal(tmx_property_name(list->children[i]), name))
            return list->children[i];
    }
    return NULL;
}

const BwElement *
tmx_find_property(const TmxItem *item, const char *name, gboolean inherited)
{
    const BwElement *found = find_in(item->element, name);

    found = found ? found : find_in(item->model, name);
    return !found && inherited && item->layer ? tmx_find_property(item->layer, name, TRUE) : found;
}

GPtrArray *
tmx_properties(const TmxItem *item)
{
    const BwElement *const lists[] = { tmx_child(item->element, "properties"),
                                       tmx_child(item->model, "properties") };
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *properties = g_ptr_array_new();

    for (gsize k = 0; k < G_N_ELEMENTS(lists); k++) {
        for (guint i = 0; lists[k] && i < lists[k]->child_count; i++) {
            if (g_hash_table_add(seen, (gpointer)tmx_property_name(lists[k]->children[i])))
                g_ptr_array_add(properties, lists[k]->children[i]);
        }
    }
    return properties;
}

static const char *
raw_value(const BwElement *property)
{
    const gboolean is_text = !tmx_get(property, "type") || tmx_property_is(property, "string");
    const char *value = (is_text ? bw_element_get : tmx_get)(property, "value");

    return value ? value : property->text ? property->text : "";
}

const char *
tmx_property_type(const TmxImport *import, const BwElement *property, const char **look)
{
    const char *type = tmx_get(property, "type"), *name = tmx_property_name(property);

    *look = NULL;
    if (!type || g_str_equal(type, "file")) {
        *look = bw_is_listed("mesh texture", name) ? name : NULL;
        return "string";
    }
    if (g_str_equal(type, "color")) {
        *look = "color";
        return "vec3";
    }
    if (g_str_equal(type, "object")) {
        const TmxItem *target = g_hash_table_lookup(import->by_number, raw_value(property));

        return target && target->stops ? "entity[]" : "entity";
    }
    return bw_is_listed("string int float bool", type) ? type : NULL;
}

static char *
convert_reference(TmxImport *import, const BwElement *property, const BwProperty *wanted)
{
    const char *number = raw_value(property);
    const TmxItem *target = g_hash_table_lookup(import->by_number, number);
    const gboolean is_list = wanted && wanted->type && wanted->type->element;

    if (!target && *number && !g_str_equal(number, "0"))
        tmx_report(import, BW_SEVERITY_ERROR, property, "value", _("No object has the id %s"),
                   number);
    if (!target)
        return g_strdup(is_list ? "" : "none");
    return target->stops && is_list ? g_strjoinv(" ", (GStrv)target->stops->pdata)
                                    : g_strdup(target->id);
}

/* Tiled writes #AARRGGBB, or nothing for a color that is not set. */
static char *
convert_color(TmxImport *import, const BwElement *property, const BwProperty *wanted)
{
    const char *text = raw_value(property);
    const gsize length = strlen(text);
    guint64 rgb = 0xffffff;
    char parts[3][G_ASCII_DTOSTR_BUF_SIZE];

    if (length > 0 && ((length != 7 && length != 9) || text[0] != '#' ||
                       !g_ascii_string_to_unsigned(text + 1, 16, 0, G_MAXUINT32, &rgb, NULL)))
        tmx_report(import, BW_SEVERITY_ERROR, property, "value", _("“%s” is not a color"), text);
    if (!wanted || !wanted->type || wanted->type->kind != BW_TYPE_VEC3)
        return g_strdup_printf("#%06x", (guint)(rgb & 0xffffff));
    for (int i = 0; i < 3; i++)
        g_ascii_formatd(parts[i], sizeof parts[i], "%.3g",
                        (double)((rgb >> (16 - 8 * i)) & 255) / 255);
    return g_strjoin(" ", parts[0], parts[1], parts[2], NULL);
}

char *
tmx_property_value(TmxImport *import, const BwElement *property, const BwProperty *wanted)
{
    const char *value = raw_value(property);

    if (tmx_property_is(property, "object"))
        return convert_reference(import, property, wanted);
    if (tmx_property_is(property, "color"))
        return convert_color(import, property, wanted);
    if (!*value || g_path_is_absolute(value) ||
        !(tmx_property_is(property, "file") ||
          bw_is_listed("mesh texture", tmx_property_name(property))))
        return g_strdup(value);

    /* The path starts at the map, and must start at the brick. */
    g_autofree char *folder = g_path_get_dirname(bw_document_path(property->document));
    g_autofree char *path = g_build_filename(folder, value, NULL);
    return bw_relative_path(import->path, path);
}
