/* The floor plan: SVG in centimetres with y down, and PNG as gdk-pixbuf renders that. */
#include "document/edit.h"
#include "export/export.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MARGIN 1.5 /* Metres. */
#define USUAL_PIXELS 1600
#define MOST_PIXELS 16384
/* More would cover each other. */
#define MOST_LABELS 400
#define INK "#2b2b33"

typedef struct {
    GString *svg;
    double pixel; /* In centimetres. */
} Plan;

/* To a millimetre, and with a point in any locale. */
static void
append_length(GString *svg, double centimetres)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    g_string_append(
        svg, g_ascii_formatd(text, sizeof text, "%.10g", round(centimetres * 10) / 10 + 0.0));
}

static void
set_length(GString *svg, const char *name, double centimetres)
{
    g_string_append_printf(svg, " %s=\"", name);
    append_length(svg, centimetres);
    g_string_append_c(svg, '"');
}

static void
append_text(GString *svg, const char *text)
{
    g_autofree char *plain = g_strdup(text);

    for (char *at = plain; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;

    g_autofree char *escaped = g_markup_escape_text(plain, -1);
    g_string_append(svg, escaped);
}

static void
open_polygon(const Plan *plan, const char *tag, const bw_vec3 *points, guint count)
{
    g_string_append_printf(plan->svg, "<%s points=\"", tag);
    for (guint i = 0; i < count; i++) {
        append_length(plan->svg, points[i].x * 100.0);
        g_string_append_c(plan->svg, ',');
        append_length(plan->svg, -points[i].y * 100.0);
        g_string_append_c(plan->svg, i + 1 < count ? ' ' : '"');
    }
}

static void
open_circle(const Plan *plan, bw_vec3 at, double radius)
{
    g_string_append(plan->svg, "<circle");
    set_length(plan->svg, "cx", at.x * 100.0);
    set_length(plan->svg, "cy", -at.y * 100.0);
    set_length(plan->svg, "r", radius * 100);
}

static void
open_footprint(const Plan *plan, const BwProp *prop)
{
    bw_vec3 points[BW_BLOCK_MAX_VERTICES];
    const bw_block *block = prop->entity->block;

    if (!block) {
        bw_prop_corners(prop, points);
        open_polygon(plan, "polygon", (bw_vec3[]){ points[0], points[1], points[3], points[2] }, 4);
        return;
    }
    for (guint i = 0; i < block->vertex_count; i++)
        points[i] = bw_prop_place(prop, (bw_vec3){ block->vertices[i].x, block->vertices[i].y, 0 });
    open_polygon(plan, "polygon", points, block->vertex_count);
}

static float
height_of(const BwProp *prop, gboolean of_top)
{
    if (!prop->shape)
        return prop->pose.position.z;
    return prop->pose.position.z +
           (of_top ? prop->shape->most.z : prop->shape->least.z) * prop->scale;
}

/* A block's first part has its top. */
static guint
fill_of(const BwProp *prop)
{
    const BwShapePart *part = prop->shape->parts->pdata[0];
    const BwImage *image = prop->image ? prop->image : part->image;
    BwColor color = bw_color_multiply(part->color, prop->color);
    const float thickness = height_of(prop, TRUE) - height_of(prop, FALSE);

    color = image ? bw_color_multiply(color, image->average) : color;
    if (prop->kind != BW_PROP_BLOCK || image == bw_image_placeholder())
        return bw_color_pack(color);
    /* Floors are pale and walls dark, as on an architect's plan. */
    if (thickness > 1.5f && height_of(prop, TRUE) > 0.5f)
        return bw_color_pack(bw_color_multiply(color, (BwColor){ 0.4f, 0.4f, 0.45f }));

    const float paler = height_of(prop, TRUE) > 0.5f ? 0 : 0.55f;
    return bw_color_pack((BwColor){ color.red + (1 - color.red) * paler,
                                    color.green + (1 - color.green) * paler,
                                    color.blue + (1 - color.blue) * paler });
}

static void
draw_routes(const Plan *plan, const BwProp *prop)
{
    BW_EACH(BwProperty, property, prop->type->properties) {
        g_autoptr(GPtrArray) stops = bw_property_holds_entities(property)
                                         ? bw_entity_targets(prop->entity, property->name)
                                         : NULL;
        if (!stops || stops->len < 2 ||
            !bw_entity_type_is(((BwEntity *)stops->pdata[0])->type, "_Waypoint"))
            continue;

        g_autofree bw_vec3 *points = g_new(bw_vec3, stops->len);
        for (guint i = 0; i < stops->len; i++)
            points[i] = ((BwEntity *)stops->pdata[i])->pose.position;
        open_polygon(plan, "polygon", points, stops->len);
        g_string_append_printf(plan->svg,
                               " fill=\"none\" stroke=\"#%06x\" stroke-dasharray=\"5 10\"/>",
                               bw_color_pack(prop->color));
    }
}

static void
draw_prop(const Plan *plan, const BwProp *prop)
{
    GString *svg = plan->svg;
    const bw_vec3 at = prop->pose.position;

    g_string_append(svg, "<g");
    bw_xml_append_attribute(svg, "data-id", prop->id);
    bw_xml_append_attribute(svg, "class", prop->type->name);
    g_string_append(svg, "><title>");
    append_text(svg, prop->entity->name ? prop->entity->name : prop->id);
    g_string_append(svg, "</title>");
    draw_routes(plan, prop);
    if (prop->kind == BW_PROP_VOLUME) {
        open_footprint(plan, prop);
        g_string_append_printf(svg, " fill=\"none\" stroke=\"%s\" stroke-dasharray=\"20 12\"/>",
                               bw_entity_type_is(prop->type, "_Area") ? "#2190a4" : "#9141ac");
    } else if (prop->kind == BW_PROP_LIGHT) {
        open_circle(plan, at, 0.45);
        g_string_append_printf(svg, " stroke=\"none\" fill=\"#f6d32d\" fill-opacity=\"%s\"/>",
                               prop->intensity > 0 ? "0.4" : "0");
        open_circle(plan, at, 0.15);
        g_string_append_printf(svg, " fill=\"#%06x\"/>",
                               prop->intensity > 0 ? bw_color_pack(prop->color) : 0x777777);
    } else if (prop->kind == BW_PROP_FIGURE) {
        open_polygon(plan, "polygon",
                     (bw_vec3[]){ bw_prop_place(prop, (bw_vec3){ 0.15f, 0.25f, 0 }),
                                  bw_prop_place(prop, (bw_vec3){ 0.55f, 0, 0 }),
                                  bw_prop_place(prop, (bw_vec3){ 0.15f, -0.25f, 0 }) },
                     3);
        g_string_append(svg, " fill=\"" INK "\"/>");
        open_circle(plan, at, 0.3 * prop->scale);
        g_string_append_printf(svg, " fill=\"#%06x\"/>", bw_color_pack(prop->color));
    } else if (prop->shape) {
        open_footprint(plan, prop);
        g_string_append_printf(svg, " fill=\"#%06x\"/>", fill_of(prop));
    } else {
        open_circle(plan, at, 0.09);
        g_string_append(svg, " fill=\"#fff\"/>");
    }
    g_string_append(svg, "</g>\n");
}

/* Twice, since not every viewer can paint a halo under the letters. */
static void
draw_label(const Plan *plan, double x, double y, const char *anchor, const char *text)
{
    for (int pass = 0; pass < 2; pass++) {
        g_string_append_printf(plan->svg, "<text text-anchor=\"%s\"", anchor);
        set_length(plan->svg, "x", x);
        set_length(plan->svg, "y", y);
        if (pass == 0)
            set_length(plan->svg, "stroke-width", 3 * plan->pixel);
        g_string_append(plan->svg, pass == 0 ? " stroke=\"#fff\" aria-hidden=\"true\">" : ">");
        append_text(plan->svg, text);
        g_string_append(plan->svg, "</text>\n");
    }
}

static void
draw_labels(const Plan *plan, const GPtrArray *props)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new();

    BW_EACH(BwProp, prop, props) {
        if (prop->kind == BW_PROP_FIGURE || bw_entity_type_is(prop->type, "_Area") ||
            (prop->entity->name && (prop->kind == BW_PROP_VOLUME || prop->kind == BW_PROP_OBJECT)))
            g_ptr_array_add(named, prop);
    }
    for (guint i = 0; named->len <= MOST_LABELS && i < named->len; i++) {
        const BwProp *prop = named->pdata[i];
        const char *name = prop->entity->name ? prop->entity->name : prop->id;
        const gboolean inside = prop->kind == BW_PROP_VOLUME;
        bw_vec3 corners[8];

        bw_prop_corners(prop, corners);

        const double top = MAX(MAX(corners[0].y, corners[1].y), MAX(corners[2].y, corners[3].y));
        const double bottom = MIN(MIN(corners[0].y, corners[1].y), MIN(corners[2].y, corners[3].y));
        draw_label(plan, prop->pose.position.x * 100.0,
                   (inside ? 20 - top * 100 : 8 - bottom * 100) + 12 * plan->pixel, "middle", name);
    }
}

static void
draw_ruler(const Plan *plan, bw_vec3 least, double width)
{
    const double power = pow(10, floor(log10(MAX(width / 4, 1))));
    const double metres = width / 4 >= 5 * power ? 5 * power : power;
    const float y = least.y - 0.9f, end = least.x + (float)metres;
    g_autofree char *text = g_strdup_printf("%.0f m", metres);

    open_polygon(
        plan, "polyline",
        (bw_vec3[]){
            { least.x, y + 0.15f, 0 }, { least.x, y, 0 }, { end, y, 0 }, { end, y + 0.15f, 0 } },
        4);
    g_string_append(plan->svg, " fill=\"none\" stroke=\"" INK "\"/>\n");
    draw_label(plan, end * 100.0 + 6 * plan->pixel, -y * 100.0, "start", text);
}

/* Blocks go under all else, so that a lintel hides no door. */
static gint
compare_layers(gconstpointer a, gconstpointer b)
{
    static const int layers[] = {
        [BW_PROP_VOLUME] = 1, [BW_PROP_OBJECT] = 2, [BW_PROP_DOOR] = 2,  [BW_PROP_MARKER] = 3,
        [BW_PROP_LIGHT] = 4,  [BW_PROP_FIGURE] = 5, [BW_PROP_BLOCK] = 0, [BW_PROP_AMBIENT] = 0
    };
    const BwProp *first = *(BwProp *const *)a, *second = *(BwProp *const *)b;
    const float lower = height_of(first, TRUE), upper = height_of(second, TRUE);

    if (layers[first->kind] != layers[second->kind])
        return layers[first->kind] - layers[second->kind];
    return (lower > upper) - (lower < upper);
}

static GBytes *
render(const GString *svg, GError **error)
{
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type("svg", error);
    char *png;
    gsize size;

    if (!loader || !gdk_pixbuf_loader_write(loader, (const guchar *)svg->str, svg->len, error) ||
        !gdk_pixbuf_loader_close(loader, error) ||
        !gdk_pixbuf_save_to_buffer(gdk_pixbuf_loader_get_pixbuf(loader), &png, &size, "png", error,
                                   NULL)) {
        g_prefix_error(error, _("The plan cannot be made a PNG, which needs librsvg: "));
        return NULL;
    }
    return g_bytes_new_take(png, size);
}

GBytes *
bw_export_plan(const BwScenery *scenery, const char *name, BwPlanOptions options, gboolean as_png,
               GError **error)
{
    g_autoptr(GPtrArray) props = g_ptr_array_new();
    g_autoptr(GString) svg = g_string_new("<svg xmlns=\"http://www.w3.org/2000/svg\"");
    bw_vec3 least, most;

    bw_scenery_bounds(scenery, &least, &most);
    BW_EACH(BwProp, prop, bw_scenery_props(scenery)) {
        if (prop->kind != BW_PROP_FOLDER && prop->kind != BW_PROP_AMBIENT &&
            height_of(prop, FALSE) < options.cut)
            g_ptr_array_add(props, prop);
    }
    g_ptr_array_sort(props, compare_layers);

    const double width = (double)most.x - least.x + 2 * MARGIN,
                 height = (double)most.y - least.y + 2 * MARGIN;
    const double scale = options.pixels_per_metre > 0 ? options.pixels_per_metre
                                                      : MIN(USUAL_PIXELS / MAX(width, height), 80);
    const double box[4] = { (least.x - MARGIN) * 100, -(most.y + MARGIN) * 100, width * 100,
                            height * 100 };
    const Plan plan = { svg, 100 / scale };
    if (as_png && MAX(width, height) * scale > MOST_PIXELS) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                    _("The picture would have %.0f pixels on a side, and the most is %d"),
                    MAX(width, height) * scale, MOST_PIXELS);
        return NULL;
    }

    set_length(svg, "width", MAX(round(width * scale), 1));
    set_length(svg, "height", MAX(round(height * scale), 1));
    g_string_append(svg, " viewBox=\"");
    for (int i = 0; i < 4; i++) {
        append_length(svg, box[i]);
        g_string_append_c(svg, i < 3 ? ' ' : '"');
    }
    g_string_append(svg, " font-family=\"sans-serif\" stroke-linejoin=\"round\" fill=\"" INK "\"");
    set_length(svg, "font-size", 13 * plan.pixel);
    set_length(svg, "stroke-width", MIN(plan.pixel * 1.2, 4));
    g_string_append(svg, ">\n<title>");
    append_text(svg, name);
    g_string_append(svg, "</title>\n<rect fill=\"#fff\"");
    for (int i = 0; i < 4; i++)
        set_length(svg, (const char *[]){ "x", "y", "width", "height" }[i], box[i]);
    g_string_append(svg, "/>\n<g stroke=\"" INK "\">\n");
    BW_EACH(BwProp, prop, props)
        draw_prop(&plan, prop);
    g_string_append(svg, "</g>\n");
    draw_labels(&plan, props);
    draw_ruler(&plan, least, width);
    g_string_append(svg, "</svg>\n");
    return as_png ? render(svg, error) : g_bytes_new(svg->str, svg->len);
}
