/* Values of any type, as words in the VM and as bw_value for the host. Types are the world's. */
#pragma once

#include "core/values/text.h"
#include "core/world/world.h"

/* Bools, ints and floats are most of what crosses to and from the host, and take a short way. */
static inline bool
bw_kind_is_simple(bw_type_kind kind)
{
    return kind <= BW_TYPE_FLOAT;
}

static inline bw_word
bw_simple_word(bw_type_kind kind, const bw_value *value)
{
    if (kind == BW_TYPE_INT)
        return (bw_word)value->integer;
    return kind == BW_TYPE_FLOAT ? bw_float_word(value->number) : value->boolean;
}

/* The caller owns the result. */
bw_result bw_value_import(bw_world *world, const bw_type *type, bw_value value, bw_word *out);
/* Borrowed from the pool. A destroyed entity becomes none. */
bw_value bw_value_export(const bw_world *world, const bw_type *type, const bw_word *words);

static inline void
bw_value_release(bw_world *world, const bw_type *type, const bw_word *words)
{
    if (type->pooled)
        bw_pool_release(&world->pool, *words);
}

/* Over words that own nothing. */
static inline void
bw_value_copy(bw_world *world, const bw_type *type, bw_word *to, const bw_word *from)
{
    if (type->pooled)
        bw_pool_retain(&world->pool, *from);
    for (uint32_t i = 0; i < type->words; i++)
        to[i] = from[i];
}

static inline void
bw_value_assign(bw_world *world, const bw_type *type, bw_word *to, const bw_word *from)
{
    const bw_word old = *to;

    bw_value_copy(world, type, to, from);
    bw_value_release(world, type, &old);
}

/* Assigns, and returns whether any reader could tell. */
bool bw_value_change(bw_world *world, const bw_type *type, bw_word *to, const bw_word *from);
/* As `==` compares. Lists that share their items can be vast, so each item costs some `work`. */
bool bw_value_equal(const bw_world *world, const bw_type *type, const bw_word *one,
                    const bw_word *other, int64_t *work);
bool bw_type_holds_entities(const bw_type *type);

/* Stops soon after the text is longer than `limit`. */
void bw_value_write(bw_text *text, const bw_world *world, const bw_type *type, bw_value value,
                    bool quoted, size_t limit);
