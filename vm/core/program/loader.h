/* The stages of loading. Each may assume that the ones before it found no problem. */
#pragma once

#include "core/program/reader.h"

typedef struct {
    bw_program *program; /* Not to be changed for traced code: other threads may have it by then. */
    bw_arena *arena;
    bw_reader reader;
    bool out_of_memory;
    uint32_t test_count;
    uint64_t spelled; /* Bytes of names that get a copy for each use. */
} bw_loader;

/* NULL once there is a problem. */
void *bw_loader_allocate(bw_loader *loader, size_t count, size_t size);
/* The same but not zeroed, for the large tables that are written from end to end. */
void *bw_loader_take(bw_loader *loader, size_t count, size_t size);

/* Zeros follow a program's copy of its file, so the rows of large tables can be read without a
   check for each byte: one at the end of the row will do. No row has more than 16 numbers. */
#define BW_PADDING (16 * 5)

/* Before a loop whose length is known once the opcode is. */
#if defined(__GNUC__)
#define BW_FOR_EACH_OPERAND _Pragma("GCC unroll 6")
#else
#define BW_FOR_EACH_OPERAND
#endif

static BW_INLINE uint32_t
bw_scan_number(const uint8_t **from)
{
    const uint8_t *at = *from;
    uint32_t number = *at++;

    if (number >= 0x80) {
        number += ((uint32_t)*at << 7) - 0x80;
        if (*at++ >= 0x80) {
            number += ((uint32_t)*at << 14) - (0x80 << 7);
            if (BW_UNLIKELY(*at++ >= 0x80)) {
                number += ((uint32_t)*at << 21) - (0x80 << 14);
                if (*at++ >= 0x80)
                    number += ((uint32_t)*at++ << 28) - (0x80 << 21);
            }
        }
    }
    *from = at;
    return number;
}

/* tables.c and nodes.c: one for each section, in the file's order. */
void bw_load_strings(bw_loader *loader);
void bw_load_types(bw_loader *loader);
void bw_load_registers(bw_loader *loader);
void bw_load_declarations(bw_loader *loader);
void bw_load_trees(bw_loader *loader);
void bw_load_nodes(bw_loader *loader);
void bw_load_sites(bw_loader *loader);

/* layout.c */
void bw_lay_out(bw_loader *loader);

/* verify.c */
void bw_verify_sites(bw_loader *loader);

/* watch.c: notes each place that a tree's code tests against a constant, or uses otherwise. */
void bw_watch_begin(bw_loader *loader);
void bw_watch_test(bw_loader *loader, bw_watch *watch, bw_instruction *test);

static inline bw_watch *
bw_watch_of(const bw_tree *tree, bw_place place)
{
    /* An event tree runs afresh each time, so it has nothing to miss. */
    return place.field && tree->event == BW_NONE ? place.field->watch : NULL;
}

static inline void
bw_watch_use(const bw_tree *tree, bw_place place)
{
    bw_watch *watch = bw_watch_of(tree, place);

    if (watch)
        watch->always = BW_WATCH_ALWAYS;
}

/* confine.c: completes what the code has said of each tree's `reaches_out`. */
void bw_confine_trees(bw_loader *loader);

/* An input may be a caller's shared variable. */
static inline bool
bw_may_be_shared(bw_place place)
{
    return place.space == BW_SPACE_SHARED ||
           (place.space == BW_SPACE_PORT && place.field->use == BW_FIELD_IN);
}

/* code.c */
void bw_load_code(bw_loader *loader, bw_code *code);
