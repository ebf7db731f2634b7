/* Writes a layer or an object of the map as entities and blocks. */
#include "document/edit.h"
#include "import/tiled/private.h"

#include <core/values/number.h>
#include <math.h>

#define ELLIPSE_SIDES 12

/* In metres, with y up: the object's anchor in its layer, and its box from there. */
typedef struct {
    double x, y, rotation;
    double left, bottom, width, height;
} Frame;

/* ---- Text ---- */

char *
tmx_new_id(TmxImport *import, const char *wish)
{
    g_autofree char *plain = g_str_to_ascii(wish, "C");
    g_autoptr(GString) stem = g_string_new(NULL);

    for (const char *at = plain; *at; at++) {
        if (g_ascii_isalnum(*at))
            g_string_append_c(stem, g_ascii_tolower(*at));
        else if (stem->len > 0 && stem->str[stem->len - 1] != '_')
            g_string_append_c(stem, '_');
    }
    if (stem->len > 0 && stem->str[stem->len - 1] == '_')
        g_string_truncate(stem, stem->len - 1);
    if (!g_ascii_isalpha(stem->str[0]) || bw_is_listed("none self", stem->str))
        g_string_prepend(stem, stem->len > 0 ? "object_" : "object");

    /* The table counts the uses of a stem, so that a thousand alike take no million tries. */
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(import->ids, stem->str));
    char *id = g_strdup(stem->str);
    while (g_hash_table_contains(import->ids, id)) {
        g_free(id);
        id = g_strdup_printf("%s_%u", stem->str, ++count);
    }
    g_hash_table_insert(import->ids, g_strdup(id), GUINT_TO_POINTER(1));
    g_hash_table_insert(import->ids, g_strdup(stem->str), GUINT_TO_POINTER(MAX(count, 1)));
    return id;
}

void
tmx_open(TmxImport *import, const char *tag, guint depth, const BwElement *origin)
{
    g_string_append_printf(import->text, "%*s<%s", (int)depth * 2, "", tag);
    g_ptr_array_add(import->origins, (gpointer)origin);
}

void
tmx_set(TmxImport *import, const char *name, const char *value)
{
    if (value)
        bw_xml_append_attribute(import->text, name, value);
}

static void
append_numbers(GString *text, const double *numbers, guint count)
{
    for (guint i = 0; i < count; i++) {
        char buffer[G_ASCII_DTOSTR_BUF_SIZE];

        g_ascii_formatd(buffer, sizeof buffer, "%.12g",
                        round(numbers[i] * TMX_GRID) / TMX_GRID + 0.0);
        g_string_append_printf(text, i > 0 ? " %s" : "%s", buffer);
    }
}

static void
set_numbers(TmxImport *import, const char *name, const double *numbers, guint count)
{
    g_string_append_printf(import->text, " %s=\"", name);
    append_numbers(import->text, numbers, count);
    g_string_append_c(import->text, '"');
}

/* Leaves the tag open. */
static void
open_item(TmxImport *import, const char *tag, const TmxItem *item, const double at[3],
          double rotation)
{
    const char *name = tmx_get(tmx_holder(item, "name"), "name");

    tmx_open(import, tag, 1, item->element);
    tmx_set(import, "id", item->id);
    tmx_set(import, "type", item->class);
    tmx_set(import, "name", name && *name && !g_str_equal(name, item->id) ? name : NULL);
    tmx_set(import, "parent", item->layer ? item->layer->id : NULL);
    if (at[0] != 0 || at[1] != 0 || at[2] != 0)
        set_numbers(import, "position", at, 3);
    if (rotation != 0)
        set_numbers(import, "rotation", &rotation, 1);
}

static void
drop_property(TmxImport *import, const BwElement *property, const char *type)
{
    tmx_report(import, BW_SEVERITY_WARNING, property, "name",
               _("The property “%s” is left out: %s has none like it"), tmx_property_name(property),
               type);
}

/* ---- Places ---- */

gboolean
tmx_is_placing(const char *property)
{
    return bw_is_listed("bottom top", property);
}

static double
read_height(TmxImport *import, const TmxItem *item, const char *name, gboolean inherited,
            double otherwise)
{
    const BwElement *property = tmx_find_property(item, name, inherited);

    return property ? tmx_number(import, property, "value") : otherwise;
}

static double
read_length(TmxImport *import, const TmxItem *item, const char *name)
{
    return tmx_number(import, tmx_holder(item, name), name) / import->scale;
}

static Frame
read_frame(TmxImport *import, const TmxItem *item)
{
    Frame frame = { .x = read_length(import, item, "x"),
                    .y = -read_length(import, item, "y"),
                    .rotation = -tmx_number(import, tmx_holder(item, "rotation"), "rotation"),
                    .width = read_length(import, item, "width"),
                    .height = read_length(import, item, "height") };

    if (frame.width < 0 || frame.height < 0)
        tmx_report(import, BW_SEVERITY_ERROR, item->element, frame.width < 0 ? "width" : "height",
                   _("A size cannot be negative"));
    /* A tile stands on its anchor, and any other shape hangs from it. */
    frame.bottom = tmx_get(tmx_holder(item, "gid"), "gid") ? 0 : -frame.height;
    return frame;
}

static void
fit_frame(Frame *frame, const GArray *points)
{
    BwGridPoint least = g_array_index(points, BwGridPoint, 0), most = least;

    for (guint i = 1; i < points->len; i++) {
        const BwGridPoint at = g_array_index(points, BwGridPoint, i);

        least = (BwGridPoint){ MIN(least.x, at.x), MIN(least.y, at.y) };
        most = (BwGridPoint){ MAX(most.x, at.x), MAX(most.y, at.y) };
    }
    frame->left = (double)least.x / TMX_GRID;
    frame->bottom = (double)least.y / TMX_GRID;
    frame->width = (double)(most.x - least.x) / TMX_GRID;
    frame->height = (double)(most.y - least.y) / TMX_GRID;
}

/* ---- Blocks ---- */

static GArray *
read_outline(TmxImport *import, const TmxItem *item, const Frame *frame)
{
    if (tmx_has_shape(item, "polygon"))
        return tmx_points(import, tmx_shape(item));

    const gboolean is_round = tmx_has_shape(item, "ellipse");
    GArray *outline = g_array_new(FALSE, FALSE, sizeof(BwGridPoint));
    for (int i = 0; i < (is_round ? ELLIPSE_SIDES : 4); i++) {
        const double angle = 2 * G_PI * i / ELLIPSE_SIDES;
        const double x = is_round ? (1 + cos(angle)) / 2 : i == 1 || i == 2;
        const double y = is_round ? (1 + sin(angle)) / 2 : i >= 2;
        const BwGridPoint point = { llround(CLAMP(x * frame->width, -1e5, 1e5) * TMX_GRID),
                                    llround(CLAMP(frame->bottom + y * frame->height, -1e5, 1e5) *
                                            TMX_GRID) };

        g_array_append_val(outline, point);
    }
    return outline;
}

static void
finish_block(TmxImport *import, const TmxItem *item, const GArray *piece)
{
    const BwElement *texture = tmx_find_property(item, "texture", TRUE);
    g_autofree char *path = texture ? tmx_property_value(import, texture, NULL) : NULL;
    const double bottom = read_height(import, item, "bottom", TRUE, 0);
    const double top = read_height(import, item, "top", TRUE, bottom + 1);

    g_string_append(import->text, " vertices=\"");
    for (guint i = 0; i < piece->len; i++) {
        const BwGridPoint at = g_array_index(piece, BwGridPoint, i);

        append_numbers(import->text, (double[]){ (double)at.x / TMX_GRID, (double)at.y / TMX_GRID },
                       2);
        g_string_append(import->text, i + 1 < piece->len ? ", " : "\"");
    }
    if (bottom != 0)
        set_numbers(import, "bottom", &bottom, 1);
    set_numbers(import, "top", &top, 1);
    tmx_set(import, "texture", path && *path ? path : NULL);
    g_string_append(import->text, "/>\n");
}

static void
write_blocks(TmxImport *import, const TmxItem *item, const Frame *frame)
{
    g_autoptr(GArray) outline = read_outline(import, item, frame);
    g_autoptr(GPtrArray) pieces = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    const char *flaw = outline ? bw_split_outline(outline, pieces) : NULL;
    const BwElement *shape = tmx_shape(item) ? tmx_shape(item) : item->element;

    if (flaw)
        tmx_report(import, BW_SEVERITY_ERROR, shape, "points", "%s", flaw);

    open_item(import, pieces->len == 1 ? "block" : "entity", item,
              (double[]){ frame->x, frame->y, 0 }, frame->rotation);
    if (pieces->len == 1) {
        finish_block(import, item, pieces->pdata[0]);
        return;
    }
    g_string_append(import->text, "/>\n");
    BW_EACH(GArray, piece, pieces) {
        g_autofree char *id = tmx_new_id(import, item->id);

        tmx_open(import, "block", 1, item->element);
        tmx_set(import, "id", id);
        tmx_set(import, "parent", item->id);
        finish_block(import, item, piece);
    }
}

/* ---- Entities ---- */

static const BwEntityType *
find_type(const TmxImport *import, const char *name)
{
    const BwEntityType *found = NULL;

    /* A user's type comes after the module's that it hides. */
    BW_EACH(BwEntityType, type, bw_unit_entity_types(import->unit))
        found = g_str_equal(type->name, name) ? type : found;
    return found;
}

static const BwProperty *
find_property(const BwEntityType *type, const char *name)
{
    const gint position = type ? bw_entity_type_find(type, name) : -1;

    return position < 0 ? NULL : type->properties->pdata[position];
}

static void
write_property(TmxImport *import, const BwElement *origin, const char *name, const char *value)
{
    if (import->text->str[import->text->len - 1] != '\n')
        g_string_append(import->text, ">\n");
    tmx_open(import, "property", 2, origin);
    tmx_set(import, "name", name);
    tmx_set(import, "value", value);
    g_string_append(import->text, "/>\n");
}

static void
write_entity(TmxImport *import, const TmxItem *item, Frame frame)
{
    const BwEntityType *type = find_type(import, item->class);
    const BwProperty *size = find_property(type, "size");
    g_autoptr(GArray) points =
        tmx_has_shape(item, "polygon") ? tmx_points(import, tmx_shape(item)) : NULL;
    g_autoptr(GPtrArray) properties = tmx_properties(item);

    if (points)
        fit_frame(&frame, points);

    const double angle = frame.rotation * G_PI / 180,
                 bottom = read_height(import, item, "bottom", FALSE, 0);
    const double x = frame.left + frame.width / 2, y = frame.bottom + frame.height / 2;
    open_item(import, "entity", item,
              (double[]){ frame.x + x * cos(angle) - y * sin(angle),
                          frame.y + x * sin(angle) + y * cos(angle), bottom },
              frame.rotation);
    if (frame.width > 0 && frame.height > 0 && size && size->type && size->initial &&
        size->type->kind == BW_TYPE_VEC3 && !tmx_find_property(item, "size", FALSE)) {
        const double top = read_height(import, item, "top", FALSE,
                                       bottom + bw_word_float(size->initial->words[2]));
        g_autoptr(GString) value = g_string_new(NULL);

        append_numbers(value, (double[]){ frame.width, frame.height, top - bottom }, 3);
        write_property(import, item->element, "size", value->str);
    }
    BW_EACH(BwElement, property, properties) {
        const char *name = tmx_property_name(property), *look;
        const BwProperty *wanted = find_property(type, name);
        g_autofree char *value = wanted && tmx_property_type(import, property, &look)
                                     ? tmx_property_value(import, property, wanted)
                                     : NULL;

        if (value)
            write_property(import, property, name, value);
        else if (!tmx_is_placing(name))
            drop_property(import, property, item->class);
    }
    g_string_append(import->text,
                    import->text->str[import->text->len - 1] == '\n' ? "  </entity>\n" : "/>\n");
}

static void
write_route(TmxImport *import, const TmxItem *item)
{
    g_autoptr(GArray) points = tmx_points(import, tmx_shape(item));

    for (guint i = 0; points && i < points->len; i++) {
        const BwGridPoint at = g_array_index(points, BwGridPoint, i);

        tmx_open(import, "entity", 1, item->element);
        tmx_set(import, "id", item->stops->pdata[i]);
        tmx_set(import, "type", "Waypoint");
        tmx_set(import, "parent", item->id);
        set_numbers(import, "position",
                    (double[]){ (double)at.x / TMX_GRID, (double)at.y / TMX_GRID, 0 }, 3);
        g_string_append(import->text, "/>\n");
    }
}

static void
write_layer(TmxImport *import, const TmxItem *item)
{
    g_string_append_c(import->text, '\n');
    open_item(import, "entity", item,
              (double[]){ read_length(import, item, "offsetx"),
                          -read_length(import, item, "offsety"), 0 },
              0);
    g_string_append(import->text, "/>\n");
}

void
tmx_write_item(TmxImport *import, const TmxItem *item)
{
    const gboolean is_layer = !g_str_equal(item->element->name, "object");
    const Frame frame = is_layer ? (Frame){ 0 } : read_frame(import, item);
    const gboolean is_place =
        !is_layer && !tmx_has_shape(item, "polygon") && frame.width == 0 && frame.height == 0;

    if (item->class) {
        write_entity(import, item, frame);
        return;
    }
    if (is_layer) {
        write_layer(import, item);
    } else if (item->stops || is_place || tmx_has_shape(item, "point")) {
        open_item(import, "entity", item,
                  (double[]){ frame.x, frame.y, read_height(import, item, "bottom", FALSE, 0) },
                  frame.rotation);
        g_string_append(import->text, "/>\n");
        if (item->stops)
            write_route(import, item);
    } else {
        write_blocks(import, item, &frame);
    }

    g_autoptr(GPtrArray) properties = tmx_properties(item);
    BW_EACH(BwElement, property, properties) {
        if (!bw_is_listed("bottom top texture", tmx_property_name(property)))
            drop_property(import, property,
                          is_layer ? _("a layer") : _("an object without a class"));
    }
}
