/* Writes a unit's entity types and bricks as sections of its .bwc file. */
#include "bricks/encode.h"

#include "modules/module.h"

#include <core/values/number.h>
#include <scene/bricks/format.h>

/* As the writer takes it: trees by name. `items` owns those of a list. */
static bw_value
plain_value(const BwExpr *constant, GArray *items)
{
    const bw_word *words = constant->words;

    switch (constant->type->kind) {
    case BW_TYPE_BOOL:
        return (bw_value){ .boolean = words[0] != 0 };
    case BW_TYPE_FLOAT:
        return (bw_value){ .number = bw_word_float(words[0]) };
    case BW_TYPE_VEC3:
        return (bw_value){ .vec3 = { bw_word_float(words[0]), bw_word_float(words[1]),
                                     bw_word_float(words[2]) } };
    case BW_TYPE_STRING:
    case BW_TYPE_TREE:
        return (bw_value){ .string.text = constant->text };
    case BW_TYPE_LIST:
        g_array_set_size(items, constant->count);
        for (guint i = 0; i < constant->count; i++)
            g_array_index(items, bw_value, i) = plain_value(constant->operands[i], items);
        return (bw_value){ .list = { (bw_value *)items->data, items->len, 0 } };
    default:
        return (bw_value){ .integer = (int32_t)words[0] };
    }
}

static void
finish(bw_bytes *bytes, GByteArray *section)
{
    if (bytes->failed)
        g_error("Out of memory");
    g_byte_array_append(section, bytes->data, bytes->size);
    bw_bytes_release(bytes);
}

/* ---- Types ---- */

static void
write_names(bw_bytes *bytes, const GPtrArray *names)
{
    bw_write_number(bytes, names ? names->len : 0);
    for (guint i = 0; names && i < names->len; i++)
        bw_write_text(bytes, names->pdata[i]);
}

static void
write_type(bw_bytes *bytes, const BwEntityType *type, GHashTable *positions, GArray *items)
{
    bw_write_text(bytes, type->symbol);
    bw_write_number(bytes, GPOINTER_TO_UINT(g_hash_table_lookup(positions, type->base)));
    bw_write_number(bytes, type->properties->len);
    BW_EACH(BwProperty, property, type->properties) {
        const BwType *item = property->type->element ? property->type->element : property->type;

        bw_write_text(bytes, property->name);
        bw_write_text(bytes, property->type->name);
        bw_write_number(bytes, !property->built_in);
        write_names(bytes, item->values);
        bw_write_default(bytes, property->type->name, plain_value(property->initial, items));
    }
    write_names(bytes, type->events);
    write_names(bytes, type->inputs);
    g_hash_table_insert(positions, (gpointer)type,
                        GUINT_TO_POINTER(g_hash_table_size(positions) + 1));
}

void
bw_encode_types(const BwUnit *unit, GByteArray *section)
{
    g_autoptr(GHashTable) positions = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) items = g_array_new(FALSE, TRUE, sizeof(bw_value));
    bw_allocator allocator;
    bw_bytes bytes = { .allocator = &allocator };

    if (unit->entity_types->len == 0)
        return;
    bw_allocator_adopt(&allocator, NULL);
    bw_write_number(&bytes, unit->entity_types->len);
    BW_EACH(BwEntityType, type, unit->entity_types)
        write_type(&bytes, type, positions, items);
    finish(&bytes, section);
}

/* ---- Bricks ---- */

static void
write_setting(bw_brick_writer *writer, const BwSetting *setting, GArray *items)
{
    const BwProperty *property = setting->entity->type->properties->pdata[setting->property];
    bw_value value = { .string.text = setting->reference_count ? setting->references[0].id : NULL };

    if (setting->value) {
        value = plain_value(setting->value, items);
    } else if (property->type->element) {
        g_array_set_size(items, setting->reference_count);
        for (guint i = 0; i < items->len; i++)
            g_array_index(items, bw_value, i).string.text = setting->references[i].id;
        value.list = (bw_list){ (bw_value *)items->data, items->len, 0 };
    }
    bw_writer_set(writer, setting->entity->id, property->name, property->type->name, value);
}

static void
write_entity(bw_brick_writer *writer, const BwEntity *entity, GArray *items)
{
    bw_writer_entity(writer, entity->id, entity->type->symbol, entity->name, entity->parent.id,
                     entity->block);
    for (guint i = 0; i < entity->type->properties->len; i++) {
        const BwSetting *own = entity->settings[i];

        while (own && own->brick != entity->brick)
            own = own->beaten;
        if (own)
            write_setting(writer, own, items);
    }
}

static void
write_brick(bw_bytes *bytes, const BwBrick *brick, GArray *items)
{
    bw_brick_writer writer;

    bw_writer_init(&writer, bytes->allocator);
    BW_EACH(BwBrick, used, brick->uses)
        bw_writer_use(&writer, used->name);
    BW_EACH(BwEntity, entity, brick->entities)
        bw_writer_mention(&writer, entity->id);
    BW_EACH(BwEntity, entity, brick->entities)
        write_entity(&writer, entity, items);
    BW_EACH(BwSetting, setting, brick->overrides) {
        if (setting->entity->brick != brick)
            write_setting(&writer, setting, items);
    }
    BW_EACH(BwDelete, delete, brick->deletes)
        bw_writer_delete(&writer, delete->target.id);
    BW_EACH(BwWire, wire, brick->wires)
        bw_writer_wire(&writer, wire->cuts, wire->from.id, wire->event, wire->to.id, wire->input);
    bw_writer_finish(&writer, brick->name, (bw_layer)brick->layer, bytes);
    bw_writer_release(&writer);
}

void
bw_unit_leave_out(BwUnit *unit, const BwBrick *base)
{
    BW_EACH(BwBrick, brick, unit->composition->bricks)
        brick->left_out |= brick->file != unit->main && bw_brick_depends_on(base, brick);
}

void
bw_encode_bricks(const BwUnit *unit, gboolean for_tests, GByteArray *section)
{
    const BwComposition *scene = for_tests ? unit->with_reserves : unit->composition;
    g_autoptr(GArray) items = g_array_new(FALSE, TRUE, sizeof(bw_value));
    g_autoptr(GPtrArray) bricks = g_ptr_array_new();
    bw_allocator allocator;
    bw_bytes bytes = { .allocator = &allocator };

    if (!scene)
        return;
    bw_allocator_adopt(&allocator, NULL);
    BW_EACH(BwBrick, brick, scene->bricks) {
        if (brick == scene->main)
            bw_write_number(&bytes, bricks->len);
        if (!brick->left_out)
            g_ptr_array_add(bricks, brick);
    }
    bw_write_number(&bytes, bricks->len);
    BW_EACH(BwBrick, brick, bricks)
        write_brick(&bytes, brick, items);
    finish(&bytes, section);
}
