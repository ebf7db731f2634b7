/* Lets one function both write and read a record, so that the two cannot drift apart. Each of these
   writes what its pointer points to, or reads it and refuses what is out of range. */
#pragma once

#include "core/save/stream.h"

#include <float.h>
#include <math.h>

/* One of the two is NULL. */
typedef struct {
    bw_saver *saver;
    bw_save_reader *reader;
} bw_pass;

static inline bool
bw_pass_writes(bw_pass pass)
{
    return !pass.reader;
}

/* For an enum or a narrow integer, which has no pointer of one type. */
#define BW_PASS_BELOW(pass, field, limit) ((field) = bw_pass_below(pass, field, limit))

static inline uint32_t
bw_pass_below(bw_pass pass, uint32_t number, uint32_t limit)
{
    if (pass.reader)
        return bw_take_below(pass.reader, limit);
    bw_put_word(pass.saver, number);
    return number;
}

/* Of items that each take a word or more. */
static inline uint32_t
bw_pass_count(bw_pass pass, uint32_t count)
{
    return pass.reader ? bw_load_count(pass.reader) : bw_pass_below(pass, count, UINT32_MAX);
}

static inline void
bw_pass_require(bw_pass pass, bool holds, const char *problem)
{
    if (pass.reader && BW_UNLIKELY(!holds))
        bw_load_require(pass.reader, false, problem);
}

static inline void
bw_pass_word(bw_pass pass, uint32_t *word)
{
    if (pass.reader)
        *word = bw_take_word(pass.reader);
    else
        bw_put_word(pass.saver, *word);
}

/* Up to 31 of them in one word, the first lowest: BW_PASS_FLAGS(pass, &one, &other). */
#define BW_PASS_FLAGS(pass, ...)                                                                   \
    bw_pass_flags(pass, (bool *const[]){ __VA_ARGS__ },                                            \
                  sizeof((bool *const[]){ __VA_ARGS__ }) / sizeof(bool *))

static inline void
bw_pass_flags(bw_pass pass, bool *const *flags, uint32_t count)
{
    uint32_t word = 0;

    for (uint32_t i = 0; bw_pass_writes(pass) && i < count; i++)
        word |= (uint32_t)*flags[i] << i;
    word = bw_pass_below(pass, word, 1U << count);
    for (uint32_t i = 0; pass.reader && i < count; i++)
        *flags[i] = word >> i & 1;
}

static inline void
bw_pass_wide(bw_pass pass, uint64_t *wide)
{
    uint32_t low = (uint32_t)*wide, high = (uint32_t)(*wide >> 32);

    bw_pass_word(pass, &low);
    bw_pass_word(pass, &high);
    *wide = low | (uint64_t)high << 32;
}

/* Any bits, finite or not. */
static inline void
bw_pass_any_float(bw_pass pass, float *number)
{
    uint32_t word = bw_float_word(*number);

    bw_pass_word(pass, &word);
    *number = bw_word_float(word);
}

/* What has overflowed is saved as the largest float, so that the save still loads. */
static inline void
bw_pass_float(bw_pass pass, float *number)
{
    if (bw_pass_writes(pass)) {
        bw_put_word(
            pass.saver,
            bw_float_word(BW_LIKELY(isfinite(*number)) ? *number : copysignf(FLT_MAX, *number)));
        return;
    }
    *number = bw_word_float(bw_take_word(pass.reader));
    bw_pass_require(pass, isfinite(*number), "a number is not finite");
}

/* A length, a time or a share: from 0 to `most`. */
static inline void
bw_pass_amount(bw_pass pass, double *number, double most)
{
    uint64_t wide;

    memcpy(&wide, number, sizeof wide);
    bw_pass_wide(pass, &wide);
    memcpy(number, &wide, sizeof wide);
    bw_pass_require(pass, *number >= 0 && *number <= most, "a number is out of range");
}

static inline void
bw_pass_vec3(bw_pass pass, bw_vec3 *vector)
{
    bw_pass_float(pass, &vector->x);
    bw_pass_float(pass, &vector->y);
    bw_pass_float(pass, &vector->z);
}

static inline void
bw_pass_entity(bw_pass pass, bw_entity_id *entity)
{
    bw_pass_word(pass, &entity->slot);
    bw_pass_word(pass, &entity->generation);
}

static inline void
bw_pass_token(bw_pass pass, bw_token *token)
{
    bw_pass_entity(pass, &token->agent);
    bw_pass_word(pass, &token->instance);
    bw_pass_word(pass, &token->place);
    bw_pass_word(pass, &token->serial);
}

/* What is read lies in the save. NULL is written as "", and given back so. */
static inline const char *
bw_pass_text(bw_pass pass, const char *text)
{
    if (pass.reader)
        return bw_load_text(pass.reader);
    bw_save_text(pass.saver, text);
    return text ? text : "";
}

/* Finds an entity that is listed twice, or is not in the save. `seen` has a zeroed byte for each of
   the save's slots, and `list` is a bit of it. */
static inline bool
bw_load_require_member(bw_save_reader *reader, uint8_t *seen, bw_entity_id entity, unsigned list)
{
    if (!bw_load_require(reader, bw_load_has_entity(reader, entity),
                         "an entity is not in the world") ||
        !bw_load_require(reader, !(seen[entity.slot] & list), "an entity is listed twice"))
        return false;
    seen[entity.slot] |= (uint8_t)list;
    return true;
}
