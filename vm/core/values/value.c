#include "core/values/value.h"

#include <stdio.h>

static bw_result
import_list(bw_world *world, const bw_type *type, bw_list list, bw_word *out)
{
    bw_pool *pool = &world->pool;

    if (list.count == 0)
        return BW_OK;
    if (!list.items) {
        /* One of ours, handed back. */
        if (list.pooled - 1 >= pool->count || (pool->entries[list.pooled].next_vacant & 1) ||
            bw_pool_object(pool, list.pooled)->item != type->element ||
            bw_pool_length(pool, list.pooled) != list.count)
            return BW_ERROR_ARGUMENT;
        *out = bw_pool_retain(pool, list.pooled);
        return BW_OK;
    }

    const bw_word made = bw_pool_create(pool, type->element, list.count);
    if (!made)
        return BW_ERROR_MEMORY;
    for (uint32_t i = 0; i < list.count; i++) {
        const bw_result result =
            bw_value_import(world, type->element, list.items[i], bw_pool_item(pool, made, i));
        if (result != BW_OK) {
            bw_pool_release(pool, made);
            return result;
        }
    }
    *out = made;
    return BW_OK;
}

bw_result
bw_value_import(bw_world *world, const bw_type *type, bw_value value, bw_word *out)
{
    *out = 0;
    switch (type->kind) {
    case BW_TYPE_BOOL:
        *out = value.boolean;
        break;
    case BW_TYPE_ENUM:
    case BW_TYPE_INT:
        *out = (bw_word)value.integer;
        return type->kind == BW_TYPE_INT || *out < type->value_count ? BW_OK : BW_ERROR_ARGUMENT;
    case BW_TYPE_FLOAT:
        *out = bw_float_word(value.number);
        break;
    case BW_TYPE_VEC3:
        out[0] = bw_float_word(value.vec3.x);
        out[1] = bw_float_word(value.vec3.y);
        out[2] = bw_float_word(value.vec3.z);
        break;
    case BW_TYPE_ENTITY:
        /* An id from the future must not come to life. */
        if (!bw_world_entity(world, value.entity))
            value.entity = (bw_entity_id){ 0 };
        out[0] = value.entity.slot;
        out[1] = value.entity.generation;
        break;
    case BW_TYPE_TREE:
        *out = value.tree.index;
        return *out <= world->tables[BW_TREES].count ? BW_OK : BW_ERROR_ARGUMENT;
    case BW_TYPE_STRING:
        if (value.string.length > 0 &&
            (!value.string.text || !bw_text_is_utf8(value.string.text, value.string.length)))
            return BW_ERROR_ARGUMENT;
        return bw_pool_string(&world->pool, value.string.text, value.string.length, out)
                   ? BW_OK
                   : BW_ERROR_MEMORY;
    case BW_TYPE_LIST:
        return import_list(world, type, value.list, out);
    default:
        bw_wide_words(out, value.handle);
    }
    return BW_OK;
}

bw_value
bw_value_export(const bw_world *world, const bw_type *type, const bw_word *words)
{
    bw_value value;

    memset(&value, 0, sizeof value);
    switch (type->kind) {
    case BW_TYPE_BOOL:
        value.boolean = *words != 0;
        break;
    case BW_TYPE_INT:
    case BW_TYPE_ENUM:
        value.integer = (int32_t)*words;
        break;
    case BW_TYPE_FLOAT:
        value.number = bw_word_float(*words);
        break;
    case BW_TYPE_VEC3:
        value.vec3.x = bw_word_float(words[0]);
        value.vec3.y = bw_word_float(words[1]);
        value.vec3.z = bw_word_float(words[2]);
        break;
    case BW_TYPE_ENTITY:
        if (bw_world_entity(world, (bw_entity_id){ words[0], words[1] }))
            value.entity = (bw_entity_id){ words[0], words[1] };
        break;
    case BW_TYPE_TREE:
        value.tree.index = *words;
        break;
    case BW_TYPE_STRING:
        value.string.text = bw_pool_text(&world->pool, *words);
        value.string.length = bw_pool_length(&world->pool, *words);
        break;
    case BW_TYPE_LIST:
        value.list.count = bw_pool_length(&world->pool, *words);
        value.list.pooled = *words;
        break;
    default:
        value.handle = bw_words_wide(words);
    }
    return value;
}

bw_value
bw_list_item(const bw_world *world, bw_list list, uint32_t index)
{
    if (index < list.count && list.items)
        return list.items[index];
    if (index >= list.count || !list.pooled || (world->sealed && bw_world_hides(world, NULL)))
        return (bw_value){ .list = { 0 } };
    return bw_value_export(world, bw_pool_object(&world->pool, list.pooled)->item,
                           bw_pool_item(&world->pool, list.pooled, index));
}

static bool
same_text(const bw_pool *pool, bw_word one, bw_word other)
{
    const uint32_t length = bw_pool_length(pool, one);

    return one == other ||
           (length == bw_pool_length(pool, other) &&
            memcmp(bw_pool_text(pool, one), bw_pool_text(pool, other), length) == 0);
}

/* Lists within lists count only if they are the same object, which keeps this linear. */
static bool
identical(const bw_pool *pool, const bw_type *type, const bw_word *one, const bw_word *other)
{
    if (type->kind == BW_TYPE_STRING)
        return same_text(pool, *one, *other);
    if (type->kind != BW_TYPE_LIST || *one == *other)
        return memcmp(one, other, type->words * sizeof *one) == 0;

    const uint32_t length = bw_pool_length(pool, *one);
    if (length != bw_pool_length(pool, *other))
        return false;
    for (uint32_t i = 0; i < length; i++) {
        const bw_word *left = bw_pool_item(pool, *one, i), *right = bw_pool_item(pool, *other, i);

        if (type->element->kind == BW_TYPE_LIST ? *left != *right
                                                : !identical(pool, type->element, left, right))
            return false;
    }
    return true;
}

bool
bw_value_change(bw_world *world, const bw_type *type, bw_word *to, const bw_word *from)
{
    if (identical(&world->pool, type, to, from))
        return false;
    bw_value_assign(world, type, to, from);
    return true;
}

bool
bw_value_equal(const bw_world *world, const bw_type *type, const bw_word *one, const bw_word *other,
               int64_t *work)
{
    const bw_pool *pool = &world->pool;

    switch (type->kind) {
    case BW_TYPE_FLOAT:
    case BW_TYPE_VEC3:
        for (uint32_t i = 0; i < type->words; i++) {
            if (bw_word_float(one[i]) != bw_word_float(other[i]))
                return false;
        }
        return true;
    case BW_TYPE_ENTITY:
        return bw_world_entity(world, (bw_entity_id){ one[0], one[1] }) ==
               bw_world_entity(world, (bw_entity_id){ other[0], other[1] });
    case BW_TYPE_LIST:
        if (bw_pool_length(pool, *one) != bw_pool_length(pool, *other))
            return false;
        for (uint32_t i = 0; i < bw_pool_length(pool, *one); i++) {
            if (--*work < 0 || !bw_value_equal(world, type->element, bw_pool_item(pool, *one, i),
                                               bw_pool_item(pool, *other, i), work))
                return false;
        }
        return true;
    default:
        return identical(pool, type, one, other);
    }
}

bool
bw_type_holds_entities(const bw_type *type)
{
    while (type->element)
        type = type->element;
    return type->kind == BW_TYPE_ENTITY;
}

static void
write_float(bw_text *text, const char *before, float number)
{
    char digits[BW_FLOAT_TEXT_SIZE];

    bw_float_to_text(number, digits);
    bw_text_add(text, before);
    bw_text_add(text, digits);
}

static void
write_whole(bw_text *text, const char *before, uint64_t number)
{
    char digits[24];

    (void)snprintf(digits, sizeof digits, "%llu", (unsigned long long)number);
    bw_text_add(text, before);
    bw_text_add(text, digits);
}

void
bw_value_write(bw_text *text, const bw_world *world, const bw_type *type, bw_value value,
               bool quoted, size_t limit)
{
    const bw_symbol *tree;

    switch (type->kind) {
    case BW_TYPE_BOOL:
        bw_text_add(text, value.boolean ? "true" : "false");
        break;
    case BW_TYPE_INT:
        write_whole(text, value.integer < 0 ? "-" : "",
                    (uint64_t)(value.integer < 0 ? -(int64_t)value.integer : value.integer));
        break;
    case BW_TYPE_ENUM:
        /* A halt during a load can be given a value that only the new program has. */
        bw_text_add(text, (uint32_t)value.integer < type->value_count ? type->values[value.integer]
                                                                      : "?");
        break;
    case BW_TYPE_FLOAT:
        write_float(text, "", value.number);
        break;
    case BW_TYPE_VEC3:
        write_float(text, "(", value.vec3.x);
        write_float(text, ", ", value.vec3.y);
        write_float(text, ", ", value.vec3.z);
        bw_text_add(text, ")");
        break;
    case BW_TYPE_STRING:
        bw_text_add(text, quoted ? "\"" : "");
        bw_text_add(text, value.string.text ? value.string.text : "");
        bw_text_add(text, quoted ? "\"" : "");
        break;
    case BW_TYPE_TREE:
        tree = bw_symbols_at(&world->tables[BW_TREES], value.tree.index);
        bw_text_add(text, tree ? tree->key.name : "none");
        break;
    case BW_TYPE_LIST:
        bw_text_add(text, "[");
        for (uint32_t i = 0; i < value.list.count && text->length <= limit; i++) {
            bw_text_add(text, i > 0 ? ", " : "");
            bw_value_write(text, world, type->element, bw_list_item(world, value.list, i), true,
                           limit);
        }
        bw_text_add(text, "]");
        break;
    default:
        if (type->kind == BW_TYPE_ENTITY ? value.entity.generation == 0 : value.handle == 0) {
            bw_text_add(text, "none");
        } else {
            bw_text_add(text, type->name);
            write_whole(text, " ", type->kind == BW_TYPE_ENTITY ? value.entity.slot : value.handle);
        }
    }
}
