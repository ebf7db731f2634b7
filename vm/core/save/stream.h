/* A save is 32-bit words, lowest byte first. docs/saves.md has their order. */
#pragma once

#include "core/run/runner.h"

#include <brickwork/save.h>

#define BW_SAVE_MAGIC "\211BWS"
#define BW_SAVE_VERSION 1
#define BW_SAVE_HEADER_SIZE 16

/* A string or list is empty, follows here, or is the one of that number less BW_SAVED_EARLIER. */
enum {
    BW_SAVED_EMPTY,
    BW_SAVED_HERE,
    BW_SAVED_EARLIER
};

/* What an entity's row has besides its generation. */
enum {
    BW_SAVED_GROUP = 1,
    BW_SAVED_DATA = 2,
    BW_SAVED_STREAM = 4,
    BW_SAVED_AGENT = 8,
    BW_SAVED_STARTED = 16,
    BW_SAVED_STATUS_SHIFT = 5
};

struct bw_saver {
    bw_world *world;
    uint8_t *at, *end;
    bool bare;
    bool failed, refused;
    bw_save_hooks hooks;
    uint32_t *numbers; /* By pool handle: its number among those written, from 1. */
    uint32_t object_count;
    uint32_t *breeds; /* By the world's breed: its number in the save, from 1. */
};

/* What a save will put in the world's place. */
typedef struct {
    bw_agent *agents;
    uint32_t slot_count;
} bw_saved_entities;

struct bw_save_reader {
    const uint8_t *at, *end;
    const char *problem;
    const bw_saved_entities *entities;
    /* Of a module's part: */
    bool patched;
    const bw_world *changing; /* NULL while it is only checked. */
};

static inline void
bw_store_word(uint8_t *at, uint32_t word)
{
    at[0] = (uint8_t)word;
    at[1] = (uint8_t)(word >> 8);
    at[2] = (uint8_t)(word >> 16);
    at[3] = (uint8_t)(word >> 24);
}

/* As bw_world_save(), but without the modules' parts and the programs' code. It loads only where
   the same programs are linked. */
bw_result bw_world_save_bare(bw_world *world, const void **bytes, size_t *size);
/* Loads such a save where `edited` is linked in the place of `recorded`. A variable that has its
   old default takes the new one, as if the game had been started with the edit. */
bw_result bw_world_load_edited(bw_world *world, const void *bytes, size_t size,
                               bw_program *recorded, const bw_program *edited);

/* turns.c: the core's own part among those of the modules. Loading has the bw_loading as `user`. */
#define BW_TURNS_PART "(turns)"
void bw_save_turns(bw_saver *saver);
bw_result bw_load_turns(void *user, bw_save_reader *part, bool apply, bw_error *error);

/* For a module that takes new tuning as it would take an old save: writes its part, checks that,
   and loads it again. The world's latest save stays. */
bw_result bw_world_pass_part(bw_world *world, const bw_world_observer *module, bw_error *error);

bool bw_saver_grow(bw_saver *saver, size_t bytes);
/* With zeros up to the next word. */
void bw_save_bytes(bw_saver *saver, const void *bytes, size_t size);
/* NULL after a problem. */
const uint8_t *bw_load_bytes(bw_save_reader *reader, size_t size);

static inline void
bw_put_word(bw_saver *saver, uint32_t word)
{
    if (BW_UNLIKELY(saver->at == saver->end) && !bw_saver_grow(saver, 4))
        return;

    uint8_t *at = saver->at;
    saver->at = at + 4;
    bw_store_word(at, word);
}

static inline uint32_t
bw_take_word(bw_save_reader *reader)
{
    if (BW_UNLIKELY(reader->at == reader->end))
        return bw_load_require(reader, false, "it ends too early");
    reader->at += 4;
    return bw_fetch_word(reader->at - 4);
}

static inline uint32_t
bw_take_below(bw_save_reader *reader, uint32_t limit)
{
    const uint32_t word = bw_take_word(reader);

    return BW_LIKELY(word < limit) ? word
                                   : bw_load_require(reader, false, "a number is out of range");
}
