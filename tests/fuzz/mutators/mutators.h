/* Mutations that know a format. Blind ones would mostly end at its first check. */
#pragma once

#include "../target.h"

#include <brickwork/brickwork.h>

/* ---- elements.c ---- */

/* Changes an element or attribute. A new one may come from another document of its kind. */
gsize bw_fuzz_mutate_xml(guint8 *data, gsize size, gsize capacity, GRand *random);

/* ---- envelopes.c: a program, a save and a piece of a recording all begin with four letters, a
   format, their size and a checksum. ---- */

/* The size of the one that begins at `data` and has that last letter, or 0. */
gsize bw_fuzz_envelope_size(const guint8 *data, gsize size, char letter);
/* A copy in which all checksums are right, also those of envelopes inside others. */
GBytes *bw_fuzz_seal(const guint8 *data, gsize size);
/* Takes the envelope at *at out of `input`, into memory of its own. NULL if there is none. */
GBytes *bw_fuzz_take(GBytes *input, gsize *at, char letter);
/* The same for a program, which is loaded. */
bw_program *bw_fuzz_take_program(GBytes *input, gsize *at);
GBytes *bw_fuzz_join(GBytes *first, GBytes *second);

/* Each keeps the size. The first is for numbers in LEB128, and the second for 32-bit words. */
void bw_fuzz_mutate_numbers(guint8 *data, gsize size, GRand *random);
void bw_fuzz_mutate_words(guint8 *data, gsize size, GRand *random);
/* Changes one of a series of envelopes, by its kind. */
gsize bw_fuzz_mutate_envelopes(guint8 *data, gsize size, gsize capacity, GRand *random);
