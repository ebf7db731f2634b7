/* A fuzz target, as libfuzzer.c and seeded.c drive it. docs/fuzzing.md describes each. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    const char *name;
    gsize capacity; /* The longest input. */
    /* Adds valid inputs (GBytes), made from the samples and tests. */
    void (*add_seeds)(GPtrArray *seeds);
    /* Changes `data`, which has room for `capacity` bytes, and returns its new size. */
    gsize (*mutate)(guint8 *data, gsize size, gsize capacity, GRand *random);
    /* Gives whether the input was accepted, and so has been used. */
    gboolean (*run)(const guint8 *data, gsize size);
} BwFuzzTarget;

extern const BwFuzzTarget bw_fuzz_source, bw_fuzz_expression, bw_fuzz_import, bw_fuzz_bytecode,
    bw_fuzz_save, bw_fuzz_recording, bw_fuzz_protocol;

#define BW_FUZZ_TARGETS                                                                            \
    &bw_fuzz_source, &bw_fuzz_expression, &bw_fuzz_import, &bw_fuzz_bytecode, &bw_fuzz_save,       \
        &bw_fuzz_recording, &bw_fuzz_protocol

/* From the driver: a mutation that knows no format. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

/* From 0 up to `count`, without that. 0 if there is no choice. */
static inline gsize
bw_fuzz_below(GRand *random, gsize count)
{
    return count > 0 ? g_rand_int(random) % count : 0;
}

#define BW_FUZZ_PICK(random, array) ((array)[bw_fuzz_below(random, G_N_ELEMENTS(array))])
