/* Draws and reshapes blocks. */
#include "bricks/block.h"
#include "model/level/work.h"

#include <scene/space/block.h>

static void
append_number(GString *text, const char *separator, float number)
{
    g_autofree char *own = bw_format_float(number);

    g_string_append(g_string_append(text, text->len ? separator : ""), own);
}

static char *
format_vertices(const bw_block *block)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < block->vertex_count; i++) {
        append_number(text, ", ", block->vertices[i].x);
        append_number(text, " ", block->vertices[i].y);
    }
    return g_string_free(text, FALSE);
}

/* NULL for a flat top. */
static char *
format_rises(const bw_block *block)
{
    GString *text = g_string_new(NULL);
    gboolean flat = TRUE;

    for (guint i = 0; i < block->vertex_count; i++) {
        append_number(text, " ", block->vertices[i].rise);
        flat = flat && block->vertices[i].rise == 0;
    }
    return g_string_free(text, flat);
}

/* Takes `value`, which may be NULL. */
static void
append_taken(GString *xml, const char *name, char *value)
{
    if (value)
        bw_xml_append_attribute(xml, name, value);
    g_free(value);
}

static const char *
texture_of(const bw_surface *surface)
{
    return surface->texture ? surface->texture : "";
}

/* The one that most surfaces have, which the block's own attribute gives. */
static const char *
main_texture(const bw_block *block)
{
    const guint count = BW_SURFACE_SIDES + block->vertex_count;
    const char *best = "";
    guint most = 0;

    for (guint i = 0; i < count; i++) {
        guint same = 0;

        for (guint k = 0; k < count; k++)
            same += g_str_equal(texture_of(&block->surfaces[i]), texture_of(&block->surfaces[k]));
        if (same > most)
            best = texture_of(&block->surfaces[i]);
        most = MAX(most, same);
    }
    return best;
}

static void
write_surfaces(BwWork *work, const bw_block *block, const BwDocument *from, GString *children)
{
    const char *usual = main_texture(block);

    for (guint i = 0; i < BW_SURFACE_SIDES + block->vertex_count; i++) {
        const bw_surface *surface = &block->surfaces[i];
        g_autoptr(GString) own = g_string_new(NULL);
        g_autoptr(GString) offset = g_string_new(NULL);

        append_number(offset, " ", surface->offset_u);
        append_number(offset, " ", surface->offset_v);
        if (!g_str_equal(texture_of(surface), usual))
            append_taken(own, "texture", bw_work_rebase(work, from, texture_of(surface)));
        if (surface->offset_u != 0 || surface->offset_v != 0)
            bw_xml_append_attribute(own, "offset", offset->str);
        if (surface->scale != 0 && surface->scale != 1)
            append_taken(own, "scale", bw_format_float(surface->scale));
        if (surface->angle != 0)
            append_taken(own, "angle", bw_format_float(surface->angle));
        if (own->len > 0 && i < BW_SURFACE_SIDES)
            g_string_append_printf(children, "\n<surface side=\"%s\"%s/>",
                                   i == BW_SURFACE_TOP ? "top" : "bottom", own->str);
        else if (own->len > 0)
            g_string_append_printf(children, "\n<surface side=\"%u\"%s/>", i - BW_SURFACE_SIDES + 1,
                                   own->str);
    }
}

void
bw_work_write_block(BwWork *work, const bw_block *block, const BwDocument *from, GString *tag,
                    GString *children)
{
    append_taken(tag, "vertices", format_vertices(block));
    append_taken(tag, "bottom", block->bottom != 0 ? bw_format_float(block->bottom) : NULL);
    append_taken(tag, "top", bw_format_float(block->top));
    append_taken(tag, "rises", format_rises(block));
    if (*main_texture(block))
        append_taken(tag, "texture", bw_work_rebase(work, from, main_texture(block)));
    write_surfaces(work, block, from, children);
}

static gboolean
normalize(BwWork *work, bw_block *block)
{
    g_autofree char *flaw = bw_block_describe_flaw(block);

    return flaw ? bw_work_refuse(work, "%s", flaw) : bw_block_normalize(block, NULL) == BW_OK;
}

/* ---- New blocks ---- */

void
bw_work_add_block(BwWork *work, const BwEntityType *type, const char *stem, bw_block block)
{
    const bw_vec3 origin = { bw_tidy(block.vertices[0].x), bw_tidy(block.vertices[0].y), 0 };
    g_autoptr(GString) children = g_string_new(NULL);

    if (!normalize(work, &block))
        return;
    for (guint i = 0; i < block.vertex_count; i++) {
        block.vertices[i].x = bw_tidy(block.vertices[i].x - origin.x);
        block.vertices[i].y = bw_tidy(block.vertices[i].y - origin.y);
    }
    if (!normalize(work, &block))
        return;

    char *id = bw_work_new_id(work, stem);
    GString *xml = bw_work_open(work, "block", "id", id, "type",
                                type ? bw_work_need_type(work, type) : NULL, NULL);
    bw_append_transform(xml, bw_unit_folder_type(bw_stage_get_unit(work->stage)),
                        (bw_transform){ { origin, 0 }, 1 });
    bw_work_write_block(work, &block, work->brick->document, xml, children);
    bw_close_element(xml, "block", children);
    g_ptr_array_add(work->selection, id);
}

gboolean
bw_stage_add_block(BwStage *stage, const BwEntityType *type, const bw_block_vertex *outline,
                   guint count, float bottom, float top)
{
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;

    g_autoptr(GArray) pieces = bw_outline_split(outline, count, &work->refusal);
    if (type && !bw_entity_type_is(type, "_Block"))
        bw_work_refuse(work, _("The type %s does not extend Block"), type->name);
    if (type && g_str_equal(type->symbol, "_Block"))
        type = NULL;
    for (guint i = 0; pieces && i < pieces->len; i++) {
        bw_block *piece = &g_array_index(pieces, bw_block, i);

        piece->bottom = bottom;
        piece->top = top;
        bw_work_add_block(work, type, type ? type->name : "block", *piece);
    }
    return bw_work_commit(work);
}

/* ---- Reshaping ---- */

/* Takes `value`. */
static void
set_taken(BwWork *work, const BwEntity *entity, const char *name, char *value)
{
    bw_edit_set_attribute(work->edit, entity->element, name, value);
    g_free(value);
}

static char *
describe_sides(BwWork *work, const bw_block *block)
{
    bw_block level = *block;
    GString *text = g_string_new(NULL);

    level.bottom = level.top = 0;
    bw_work_write_block(work, &level, work->brick->document, text, text);
    return g_string_free(text, FALSE);
}

static void
rewrite(BwWork *work, const BwEntity *entity, const bw_block *shape)
{
    g_autofree char *before = describe_sides(work, entity->block);
    g_autofree char *after = describe_sides(work, shape);
    g_autoptr(GString) surfaces = g_string_new(NULL);

    if (shape->bottom != entity->block->bottom)
        set_taken(work, entity, "bottom", bw_format_float(shape->bottom));
    if (shape->top != entity->block->top)
        set_taken(work, entity, "top", bw_format_float(shape->top));
    if (g_str_equal(before, after))
        return;

    /* The file may count its vertices clockwise, so these go together. */
    set_taken(work, entity, "vertices", format_vertices(shape));
    set_taken(work, entity, "rises", format_rises(shape));
    set_taken(work, entity, "texture", *main_texture(shape) ? g_strdup(main_texture(shape)) : NULL);
    for (guint i = 0; i < entity->element->child_count; i++) {
        const BwElement *child = entity->element->children[i];

        if (g_str_equal(child->name, "surface") && !bw_element_is_disabled(child))
            bw_edit_remove(work->edit, child);
    }
    write_surfaces(work, shape, work->brick->document, surfaces);
    if (surfaces->len > 0)
        bw_edit_insert(work->edit, entity->element, G_MAXUINT, surfaces->str + 1);
}

static gboolean
joins(const bw_block *shape, guint side, bw_block_vertex a, bw_block_vertex b)
{
    const bw_block_vertex from = shape->vertices[side],
                          to = shape->vertices[(side + 1) % shape->vertex_count];

    return from.x == a.x && from.y == a.y && to.x == b.x && to.y == b.y;
}

/* A side keeps its surface, and a cut gets the usual texture. */
static void
inherit(bw_block *piece, const bw_block *shape)
{
    piece->bottom = shape->bottom;
    piece->top = shape->top;
    memcpy(piece->surfaces, shape->surfaces, BW_SURFACE_SIDES * sizeof(bw_surface));
    for (guint i = 0; i < piece->vertex_count; i++) {
        const bw_block_vertex a = piece->vertices[i],
                              b = piece->vertices[(i + 1) % piece->vertex_count];

        piece->surfaces[BW_SURFACE_SIDES + i] = (bw_surface){ .texture = main_texture(shape) };
        for (guint k = 0; k < shape->vertex_count; k++) {
            if (joins(shape, k, a, b) || joins(shape, k, b, a))
                piece->surfaces[BW_SURFACE_SIDES + i] = shape->surfaces[BW_SURFACE_SIDES + k];
        }
    }
}

void
bw_work_break_up(BwWork *work, const BwEntity *entity, const bw_block *pieces, guint count)
{
    const BwEntity *parent = entity->parent.entity;

    rewrite(work, entity, &pieces[0]);
    for (guint i = 1; i < count; i++) {
        g_autoptr(GString) children = g_string_new(NULL);
        g_autofree char *id = bw_work_new_id(work, entity->id);
        GString *xml =
            bw_work_open(work, "block", "id", id, "type", bw_element_get(entity->element, "type"),
                         "parent", parent ? parent->id : NULL, NULL);

        bw_append_transform(
            xml, entity->type,
            bw_transform_within(bw_entity_transform(parent), bw_entity_transform(entity)));
        bw_work_write_block(work, &pieces[i], work->brick->document, xml, children);
        for (guint k = BW_OWN_COUNT; k < entity->type->properties->len; k++) {
            const BwSetting *setting = bw_stage_own_setting(work->stage, entity, k);

            if (setting)
                bw_append_property(children,
                                   ((BwProperty *)entity->type->properties->pdata[k])->name,
                                   setting->attribute->value);
        }
        bw_close_element(xml, "block", children);
    }
}

static void
split(BwWork *work, const BwEntity *entity, const bw_block *shape)
{
    g_autoptr(GArray) pieces =
        bw_outline_split(shape->vertices, shape->vertex_count, &work->refusal);

    for (guint i = 0; pieces && i < pieces->len; i++) {
        inherit(&g_array_index(pieces, bw_block, i), shape);
        normalize(work, &g_array_index(pieces, bw_block, i));
    }
    if (pieces && !work->refusal)
        bw_work_break_up(work, entity, &g_array_index(pieces, bw_block, 0), pieces->len);
}

void
bw_work_reshape(BwWork *work, const BwEntity *block, bw_block *shape)
{
    if (bw_work_claim(work, block, BW_ACCESS_EDIT) && normalize(work, shape))
        rewrite(work, block, shape);
}

gboolean
bw_stage_reshape(BwStage *stage, const BwEntity *block, const bw_block *shape)
{
    BwWork *work = bw_work_begin(stage);
    bw_block sound = *shape;
    uint32_t vertex;

    if (!work)
        return FALSE;
    bw_work_merge(work, &(GPtrArray){ (gpointer *)&block, 1 }, "<shape>");
    if (!block->block)
        bw_work_refuse(work, _("“%s” is not a block, or has an error"), block->id);
    if (!bw_work_claim(work, block, BW_ACCESS_EDIT) || !block->block)
        return bw_work_commit(work);
    if (bw_block_find_flaw(shape, &vertex) == BW_BLOCK_CONCAVE)
        split(work, block, shape);
    else if (normalize(work, &sound))
        rewrite(work, block, &sound);
    return bw_work_commit(work);
}

gboolean
bw_stage_set_surface(BwStage *stage, const BwEntity *block, gint index, const bw_surface *surface)
{
    bw_block shape = block->block ? *block->block : (bw_block){ 0 };

    for (gint i = 0; i < BW_SURFACE_SIDES + (gint)shape.vertex_count; i++) {
        if (index < 0 || i == index)
            shape.surfaces[i] = *surface;
    }
    return bw_stage_reshape(stage, block, &shape);
}
