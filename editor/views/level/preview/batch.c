#include "views/level/preview/batch.h"

#include "views/level/preview/camera.h"

#include <math.h>

#define BULB 0.22F /* Metres. */

static void
free_batch(gpointer data)
{
    BwBatch *batch = data;

    g_array_unref(batch->vertices);
    g_free(batch);
}

static GArray *
vertices_for(GPtrArray *batches, BwImage *image, gboolean casts_shadow)
{
    BW_EACH(BwBatch, batch, batches) {
        if (batch->image == image && batch->casts_shadow == casts_shadow)
            return batch->vertices;
    }

    const BwBatch batch = { image, casts_shadow,
                            g_array_new(FALSE, FALSE, sizeof(BwPaintedVertex)) };
    g_ptr_array_add(batches, g_memdup2(&batch, sizeof batch));
    return batch.vertices;
}

static BwPaintedVertex
paint(BwColor color, gboolean glows)
{
    const guint rgb = bw_color_pack(color);

    return (BwPaintedVertex){ .color = { (guint8)(rgb >> 16), (guint8)(rgb >> 8), (guint8)rgb,
                                         glows ? 255 : 0 } };
}

static void
add_prop(GPtrArray *batches, const BwProp *prop, const BwShape *shape)
{
    const gboolean is_lamp = prop->kind == BW_PROP_LIGHT;
    const float angle = prop->pose.heading * (float)G_PI / 180, cosine = cosf(angle),
                sine = sinf(angle);
    const bw_vec3 origin = prop->pose.position;
    const float scale = prop->scale;

    BW_EACH(BwShapePart, part, shape->parts) {
        /* Figures would have the shadows drawn again for every step. */
        GArray *vertices = vertices_for(batches, prop->image ? prop->image : part->image,
                                        !is_lamp && prop->kind != BW_PROP_FIGURE);
        BwPaintedVertex painted =
            paint(bw_color_multiply(part->color, prop->color), is_lamp && prop->intensity > 0);

        for (guint i = 0; i < part->vertices->len; i++) {
            const BwVertex *own = &g_array_index(part->vertices, BwVertex, i);
            const bw_vec3 at = own->position, normal = own->normal;

            painted.vertex = (BwVertex){
                { origin.x + (at.x * cosine - at.y * sine) * scale,
                  origin.y + (at.x * sine + at.y * cosine) * scale, origin.z + at.z * scale },
                { normal.x * cosine - normal.y * sine, normal.x * sine + normal.y * cosine,
                  normal.z },
                own->uv,
            };
            g_array_append_val(vertices, painted);
        }
    }
}

GPtrArray *
bw_batch_props(const BwScenery *scenery, gboolean restless, float ceiling)
{
    GPtrArray *batches = g_ptr_array_new_with_free_func(free_batch);
    g_autoptr(BwShape) bulb = bw_shape_new_box((bw_vec3){ BULB, BULB, BULB });

    BW_EACH(BwProp, prop, bw_scenery_props(scenery)) {
        if (prop->restless == restless && (prop->shape || prop->kind == BW_PROP_LIGHT) &&
            bw_prop_is_shown(prop, ceiling))
            add_prop(batches, prop, prop->shape ? prop->shape : bulb);
    }
    return batches;
}

void
bw_lines_add(GArray *lines, bw_vec3 from, bw_vec3 to, BwColor color)
{
    BwPaintedVertex ends[2] = { paint(color, TRUE), paint(color, TRUE) };

    ends[0].vertex = (BwVertex){ .position = from, .normal.z = 1 };
    ends[1].vertex = (BwVertex){ .position = to, .normal.z = 1 };
    g_array_append_vals(lines, ends, 2);
}

void
bw_lines_add_outline(GArray *lines, const BwProp *prop, BwColor color)
{
    const bw_block *block = prop->entity ? prop->entity->block : NULL;
    const guint count = block ? block->vertex_count : 4;
    bw_vec3 low[BW_BLOCK_MAX_VERTICES], high[BW_BLOCK_MAX_VERTICES], box[8];

    bw_prop_corners(prop, box);
    for (guint i = 0; i < count; i++) {
        const guint corner = (i ^ i >> 1) & 3;
        const bw_block_vertex at = block ? block->vertices[i] : (bw_block_vertex){ 0 };

        low[i] = block ? bw_prop_place(prop, (bw_vec3){ at.x, at.y, block->bottom }) : box[corner];
        high[i] = block ? bw_prop_place(prop, (bw_vec3){ at.x, at.y, block->top + at.rise })
                        : box[corner + 4];
    }
    for (guint i = 0; i < count; i++) {
        bw_lines_add(lines, low[i], low[(i + 1) % count], color);
        bw_lines_add(lines, high[i], high[(i + 1) % count], color);
        bw_lines_add(lines, low[i], high[i], color);
    }
}
