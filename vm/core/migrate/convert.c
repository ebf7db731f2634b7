/* Values from the types of one program to those of the next. */
#include "core/migrate/migrate.h"

const bw_word *
bw_link_default(const bw_link *link, const bw_field *field)
{
    static const bw_word zero[BW_MAX_VALUE_WORDS];

    return field->initial == BW_NONE
               ? zero
               : link->registers + link->program->registers.items[field->initial].offset;
}

bool
bw_link_is_default(const bw_world *world, const bw_link *link, const bw_field *field,
                   const bw_word *value)
{
    int64_t work = INT64_MAX; /* A default is no larger than its program. */

    return bw_value_equal(world, link->types[field->type], bw_link_default(link, field), value,
                          &work);
}

static bool
holds_trees(const bw_type *type)
{
    return type->element ? holds_trees(type->element) : type->kind == BW_TYPE_TREE;
}

static bw_word
convert_tree(const bw_passage *passage, bw_word id)
{
    for (uint32_t i = 0; i < passage->from->program->tree_count; i++) {
        if (passage->from->trees[i]->symbol.index == id && passage->mapping.trees[i] != BW_NONE)
            return passage->to->trees[passage->mapping.trees[i]]->symbol.index;
    }
    return id;
}

static bool
convert_enum(const bw_passage *passage, const bw_type *from, bw_word value, const bw_type *to,
             bw_word *out)
{
    *out = value < from->value_count
               ? bw_find_heir_value(passage->to->program, to, from->values[value])
               : BW_NONE;
    return *out != BW_NONE;
}

/* An item that cannot be kept is left out, but not for want of room. The result is borrowed from
 * the migration. */
static bool
convert_list(bw_migration *migration, const bw_passage *passage, const bw_type *from, bw_word list,
             const bw_type *to, bw_word *out)
{
    bw_pool *pool = &migration->world->pool;
    const uint32_t length = bw_pool_length(pool, list);
    const uint32_t shortfalls = migration->shortfalls;
    uint32_t kept = 0;

    *out = list < migration->converted_count ? migration->converted[list] : 0;
    if (length == 0 || (*out && bw_pool_object(pool, *out)->item == to->element))
        return true;

    const bool listed = bw_reserve(&pool->allocator, &migration->converted,
                                   &migration->converted_count, list + 1U, sizeof list);
    pool->starved |= !listed;
    if (!listed || !(*out = bw_pool_create(pool, to->element, length))) {
        migration->shortfalls++;
        return false;
    }
    for (uint32_t i = 0; i < length; i++)
        kept += bw_convert(migration, passage, from->element, bw_pool_item(pool, list, i),
                           to->element, bw_pool_item(pool, *out, kept));
    bw_pool_object(pool, *out)->length = kept;
    if (kept == 0 || migration->shortfalls != shortfalls) {
        bw_pool_release(pool, *out);
        *out = 0;
        return migration->shortfalls == shortfalls;
    }
    /* The old list is held too, so that its handle is not used again meanwhile. */
    if (migration->converted[list])
        bw_pool_release(pool, migration->converted[list]);
    else
        bw_pool_retain(pool, list);
    migration->converted[list] = *out;
    return true;
}

bool
bw_is_renewed(const bw_migration *migration, const bw_passage *passage, const bw_field *old,
              const bw_word *value)
{
    return migration->renewed == passage->to->program && old->use != BW_FIELD_HIDDEN &&
           old->use != BW_FIELD_STATE &&
           bw_link_is_default(migration->world, passage->from, old, value);
}

void
bw_forget_conversions(bw_migration *migration)
{
    bw_pool *pool = &migration->world->pool;

    for (bw_word list = 0; list < migration->converted_count; list++) {
        bw_pool_release(pool, migration->converted[list] ? list : 0);
        bw_pool_release(pool, migration->converted[list]);
    }
    bw_release(&pool->allocator, migration->converted, migration->converted_count, sizeof(bw_word));
}

bool
bw_convert(bw_migration *migration, const bw_passage *passage, const bw_type *from_type,
           const bw_word *from, const bw_type *to_type, bw_word *to)
{
    bw_word converted = 0;

    if (from_type == to_type && !(passage->mapping.renames_trees && holds_trees(to_type))) {
        bw_value_assign(migration->world, to_type, to, from);
        return true;
    }
    if (to_type->kind == BW_TYPE_TREE)
        converted = convert_tree(passage, *from);
    else if (from_type->kind == BW_TYPE_INT && to_type->kind == BW_TYPE_FLOAT)
        converted = bw_float_word((float)(int32_t)*from);
    else if (to_type->kind == BW_TYPE_LIST
                 ? !convert_list(migration, passage, from_type, *from, to_type, &converted)
                 : to_type->kind != BW_TYPE_ENUM ||
                       !convert_enum(passage, from_type, *from, to_type, &converted))
        return false;
    bw_value_assign(migration->world, to_type, to, &converted);
    return true;
}
