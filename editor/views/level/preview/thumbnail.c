#include "views/level/preview/thumbnail.h"

#include "export/assets.h"

#include <math.h>

/* A mesh is drawn this much larger, and scaled down to smooth its edges. */
#define OVERSAMPLING 2

typedef struct {
    int side;
    guint8 *pixels;
    gsize stride;
    float *nearness;
    bw_vec3 centre; /* Of the turned shape. */
    float zoom;
} Film;

/* To x right, y down, and z toward a viewer who looks from the front right, 30 degrees up. */
static bw_vec3
turn(bw_vec3 at)
{
    const float right = 0.8f * at.x + 0.6f * at.y, toward = 0.6f * at.x - 0.8f * at.y;

    return (bw_vec3){ right, 0.5f * toward - 0.866f * at.z, 0.866f * toward + 0.5f * at.z };
}

static void
aim(Film *film, const BwShape *shape)
{
    float left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY;

    for (guint i = 0; i < shape->parts->len; i++) {
        const GArray *vertices = ((BwShapePart *)shape->parts->pdata[i])->vertices;

        for (guint k = 0; k < vertices->len; k++) {
            const bw_vec3 at = turn(g_array_index(vertices, BwVertex, k).position);

            left = MIN(left, at.x);
            right = MAX(right, at.x);
            top = MIN(top, at.y);
            bottom = MAX(bottom, at.y);
        }
    }
    film->centre = (bw_vec3){ (left + right) / 2, (top + bottom) / 2, 0 };
    film->zoom = 0.92f * (float)film->side / MAX(MAX(right - left, bottom - top), 1e-9f);
}

static BwColor
sample(const BwImage *image, float u, float v)
{
    const int width = gdk_pixbuf_get_width(image->pixels),
              height = gdk_pixbuf_get_height(image->pixels);
    const int x = isfinite(u) ? (int)((u - floorf(u)) * (float)width) : 0;
    const int y = isfinite(v) ? (int)((v - floorf(v)) * (float)height) : 0;
    const guint8 *pixel =
        gdk_pixbuf_read_pixels(image->pixels) +
        (gsize)MIN(y, height - 1) * (gsize)gdk_pixbuf_get_rowstride(image->pixels) +
        (gsize)MIN(x, width - 1) * 4;

    return (BwColor){ (float)pixel[0] / 255, (float)pixel[1] / 255, (float)pixel[2] / 255 };
}

static void
shade(guint8 *pixel, const BwShapePart *part, const BwVertex *corners, const float weights[3])
{
    float u = 0, v = 0, light = 0;

    for (int i = 0; i < 3; i++) {
        const bw_vec3 normal = corners[i].normal;

        u += weights[i] * corners[i].uv.u;
        v += weights[i] * corners[i].uv.v;
        light += weights[i] *
                 (0.45f + 0.55f * fabsf(0.2f * normal.x - 0.55f * normal.y + 0.8f * normal.z));
    }

    const BwColor color =
        part->image ? bw_color_multiply(part->color, sample(part->image, u, v)) : part->color;
    const guint rgb = bw_color_pack(bw_color_multiply(color, (BwColor){ light, light, light }));
    memcpy(pixel, (guint8[]){ (guint8)(rgb >> 16), (guint8)(rgb >> 8), (guint8)rgb, 255 }, 4);
}

static float
span(bw_vec3 a, bw_vec3 b, float x, float y)
{
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static void
draw_triangle(const Film *film, const BwShapePart *part, const BwVertex *corners)
{
    const float half = (float)film->side / 2;
    bw_vec3 at[3];

    for (int i = 0; i < 3; i++) {
        at[i] = turn(corners[i].position);
        at[i].x = (at[i].x - film->centre.x) * film->zoom + half;
        at[i].y = (at[i].y - film->centre.y) * film->zoom + half;
    }

    const float area = span(at[0], at[1], at[2].x, at[2].y);
    const int left = MAX((int)MIN(MIN(at[0].x, at[1].x), at[2].x), 0);
    const int top = MAX((int)MIN(MIN(at[0].y, at[1].y), at[2].y), 0);
    const int right = MIN((int)MAX(MAX(at[0].x, at[1].x), at[2].x), film->side - 1);
    const int bottom = MIN((int)MAX(MAX(at[0].y, at[1].y), at[2].y), film->side - 1);
    for (int y = top; area != 0 && y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            float weights[3], nearness = 0, *nearest = &film->nearness[y * film->side + x];

            for (int i = 0; i < 3; i++) {
                weights[i] =
                    span(at[(i + 1) % 3], at[(i + 2) % 3], (float)x + 0.5f, (float)y + 0.5f) / area;
                nearness += weights[i] * at[i].z;
            }
            if (weights[0] < 0 || weights[1] < 0 || weights[2] < 0 || nearness <= *nearest)
                continue;
            *nearest = nearness;
            shade(film->pixels + (gsize)y * film->stride + (gsize)x * 4, part, corners, weights);
        }
    }
}

static GdkPixbuf *
draw_shape(const BwShape *shape, int side)
{
    GdkPixbuf *picture = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, side, side);
    g_autofree float *nearness = g_new(float, (gsize)side *(gsize)side);
    Film film = { side, gdk_pixbuf_get_pixels(picture), (gsize)gdk_pixbuf_get_rowstride(picture),
                  .nearness = nearness };

    gdk_pixbuf_fill(picture, 0);
    for (int i = 0; i < side * side; i++)
        nearness[i] = -INFINITY;
    aim(&film, shape);
    for (guint i = 0; i < shape->parts->len; i++) {
        const BwShapePart *part = shape->parts->pdata[i];

        for (guint k = 0; k < part->vertices->len; k += 3)
            draw_triangle(&film, part, &g_array_index(part->vertices, BwVertex, k));
    }
    return picture;
}

GdkTexture *
bw_thumbnail_new(const char *path, int size, GError **error)
{
    const gboolean is_model = bw_is_model_path(path);
    g_autoptr(BwShape) shape = is_model ? bw_model_load(path, error) : NULL;
    g_autoptr(BwImage) image = is_model ? NULL : bw_image_load(path, error);

    size = CLAMP(size, 1, 1024);

    g_autoptr(GdkPixbuf) large =
        shape ? draw_shape(shape, size * OVERSAMPLING)
              : g_object_ref((image ? image : bw_image_placeholder())->pixels);
    g_autoptr(GdkPixbuf) small = gdk_pixbuf_scale_simple(large, size, size, GDK_INTERP_BILINEAR);
    return gdk_texture_new_for_pixbuf(small);
}
