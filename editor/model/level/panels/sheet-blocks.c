/* Between the cells of a block and its shape. */
#include "model/level/edits.h"
#include "model/level/panels/sheet.h"
#include "model/level/panels/slope.h"

static char *
join(const float *numbers, guint count)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < count; i++) {
        g_autofree char *number = bw_format_float(numbers[i]);

        g_string_append_printf(text, i ? " %s" : "%s", number);
    }
    return g_string_free(text, FALSE);
}

char *
bw_sheet_read_block(BwStage *stage, const BwEntity *entity, BwCellKind kind, guint index)
{
    const bw_block *block = entity->block;
    const bw_surface *surface = &block->surfaces[index];
    double slope[2];

    switch (kind) {
    case BW_CELL_BOTTOM:
        return bw_format_float(block->bottom);
    case BW_CELL_TOP:
        return bw_format_float(block->top);
    case BW_CELL_SLOPE:
        bw_block_get_slope(block, slope);
        return join((float[]){ bw_tidy(slope[0]), bw_tidy(slope[1]) }, 2);
    case BW_CELL_CORNER:
        return join((float[]){ block->vertices[index].x, block->vertices[index].y,
                               block->vertices[index].rise },
                    3);
    case BW_CELL_TEXTURE:
        return bw_sheet_rebase(stage, entity->element, surface->texture);
    case BW_CELL_OFFSET:
        return join((float[]){ surface->offset_u, surface->offset_v }, 2);
    case BW_CELL_SCALE:
        return bw_format_float(surface->scale != 0 ? surface->scale : 1);
    default:
        return bw_format_float(surface->angle);
    }
}

static void
write_surface(bw_surface *surface, BwCellKind kind, gint part, const char *value)
{
    const float number = (float)g_ascii_strtod(value, NULL);

    if (kind == BW_CELL_TEXTURE)
        surface->texture = value;
    else if (kind == BW_CELL_OFFSET)
        *(part == 0 ? &surface->offset_u : &surface->offset_v) = number;
    else
        *(kind == BW_CELL_SCALE ? &surface->scale : &surface->angle) = number;
}

void
bw_sheet_write_block(bw_block *block, const BwCell *cell, gint part, const char *value)
{
    const float number = (float)g_ascii_strtod(value, NULL);
    double slope[2];

    g_assert(cell->number_count < 2 || part != BW_ALL_PARTS);
    if (cell->kind == BW_CELL_BOTTOM) {
        block->bottom = number;
    } else if (cell->kind == BW_CELL_TOP) {
        block->top = number;
    } else if (cell->kind == BW_CELL_SLOPE) {
        bw_block_get_slope(block, slope);
        slope[part] = number;
        bw_block_set_slope(block, slope);
    } else if (cell->kind == BW_CELL_CORNER && part == 2) {
        bw_block_raise_corner(block, (guint)cell->index, number);
    } else if (cell->kind == BW_CELL_CORNER) {
        const bw_block_vertex old = block->vertices[cell->index];

        bw_block_move_corner(block, (guint)cell->index, part == 0 ? number : old.x,
                             part == 1 ? number : old.y);
    } else {
        for (gint i = 0; i < BW_SURFACE_SIDES + (gint)block->vertex_count; i++) {
            if (cell->index == BW_ALL_SURFACES || cell->index == i)
                write_surface(&block->surfaces[i], cell->kind, part, value);
        }
    }
}
