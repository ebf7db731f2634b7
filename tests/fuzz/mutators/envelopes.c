#include "mutators.h"

#include <debug/format.h>

#define HEADER_SIZE BW_FORMAT_HEADER_SIZE
#define SECTION_HEADER_SIZE 8

gsize
bw_fuzz_envelope_size(const guint8 *data, gsize size, char letter)
{
    if (size < HEADER_SIZE || memcmp(data, BW_FORMAT_MAGIC, 3) != 0 || data[3] != (guint8)letter)
        return 0;

    const gsize stated = bw_fetch_word(data + 8);
    return stated >= HEADER_SIZE && stated <= size ? stated : 0;
}

static gsize
any_envelope_size(const guint8 *data, gsize size)
{
    return size > 3 && data[3] != 'D' ? bw_fuzz_envelope_size(data, size, (char)data[3]) : 0;
}

/* The inner ones first. */
static void
seal(guint8 *data, gsize size)
{
    for (guint8 *at = data + size; (at = memrchr(data, *BW_FORMAT_MAGIC, at - data));) {
        const gsize length = any_envelope_size(at, size - (at - data));

        if (length > 0)
            bw_store_word(at + 12, bw_crc32(at + HEADER_SIZE, length - HEADER_SIZE));
    }
}

GBytes *
bw_fuzz_seal(const guint8 *data, gsize size)
{
    guint8 *copy = size > 0 ? g_memdup2(data, size) : g_malloc(1);

    seal(copy, size);
    return g_bytes_new_take(copy, size);
}

GBytes *
bw_fuzz_take(GBytes *input, gsize *at, char letter)
{
    gsize size;
    const guint8 *data = (const guint8 *)g_bytes_get_data(input, &size) + *at;
    const gsize length = bw_fuzz_envelope_size(data, size - *at, letter);

    *at += length;
    return length > 0 ? g_bytes_new(data, length) : NULL;
}

bw_program *
bw_fuzz_take_program(GBytes *input, gsize *at)
{
    g_autoptr(GBytes) file = bw_fuzz_take(input, at, 'C');
    bw_program *program = NULL;

    if (file)
        bw_program_load(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, &program, NULL);
    return program;
}

GBytes *
bw_fuzz_join(GBytes *first, GBytes *second)
{
    GByteArray *both = g_bytes_unref_to_array(g_bytes_ref(first));

    g_byte_array_append(both, g_bytes_get_data(second, NULL), (guint)g_bytes_get_size(second));
    return g_byte_array_free_to_bytes(both);
}

/* ---- In place ---- */

/* Among them: the largest floats, infinity, a NaN, the least float, 1e20, 1e6, 1000, -1 and 0.001.
 */
static const guint32 edge_words[] = { 0x7f7fffff, 0xff7fffff, 0x7f800000, 0x7fc00000, 0x00000001,
                                      0x60ad78ec, 0x49742400, 0x447a0000, 0xbf800000, 0x3a83126f,
                                      0x7fffffff, 0x80000000, 0xffffffff, 0xfffffffe, 0 };

void
bw_fuzz_mutate_numbers(guint8 *data, gsize size, GRand *random)
{
    /* An operand's index lies above two bits. */
    static const gint8 steps[] = { 1, -1, 2, -2, 3, -3, 4, -4, 8, -8 };
    const gsize at = bw_fuzz_below(random, size), from = bw_fuzz_below(random, size);
    const gsize wanted = 1 + bw_fuzz_below(random, 8), length = MIN(wanted, size - MAX(at, from));

    if (size == 0)
        return;
    switch (bw_fuzz_below(random, 10)) {
    case 0:
        data[at] = (guint8)bw_fuzz_below(random, BW_OP_COUNT);
        break;
    case 1:
        data[at] = (guint8)bw_fuzz_below(random, 6);
        break;
    case 2:
        data[at] = data[from];
        break;
    case 3:
        memmove(data + at, data + from, length);
        break;
    case 4:
        if (size - at >= 4)
            bw_store_word(data + at, BW_FUZZ_PICK(random, edge_words));
        break;
    case 5:
        LLVMFuzzerMutate(data + at, length, length);
        break;
    default:
        data[at] += BW_FUZZ_PICK(random, steps);
    }
}

void
bw_fuzz_mutate_words(guint8 *data, gsize size, GRand *random)
{
    const gsize at = 4 * bw_fuzz_below(random, size / 4),
                from = 4 * bw_fuzz_below(random, size / 4);
    const gsize wanted = 4 + 4 * bw_fuzz_below(random, 3);

    if (size < 4)
        return;
    switch (bw_fuzz_below(random, 7)) {
    case 0:
        bw_store_word(data + at, BW_FUZZ_PICK(random, edge_words));
        break;
    case 1:
        memmove(data + at, data + from, MIN(wanted, size - MAX(at, from)));
        break;
    case 2:
        bw_store_word(data + at, bw_fetch_word(data + at) + g_rand_int_range(random, -2, 3));
        break;
    case 3:
        data[at] ^= 1U << bw_fuzz_below(random, 8);
        break;
    case 4:
        LLVMFuzzerMutate(data + at, 4, 4);
        break;
    default:
        bw_store_word(data + at, (guint32)bw_fuzz_below(random, bw_fuzz_below(random, 40) + 2));
    }
}

/* ---- By kind ---- */

typedef struct {
    guint8 *data;
    gsize size, capacity;
    GRand *random;
} Input;

static void
add_to_word(guint8 *word, gssize change)
{
    bw_store_word(word, bw_fetch_word(word) + (guint32)change);
}

/* Repeats or drops a few units of a stretch, and gives by how much that has grown. */
static gssize
resize(Input *input, guint8 *stretch, gsize size, gsize unit)
{
    guint8 *at = stretch + unit * bw_fuzz_below(input->random, size / unit);
    const gsize wanted = unit * (1 + bw_fuzz_below(input->random, 12));
    const gsize length = MIN(wanted, (gsize)(stretch + size - at));
    const gsize rest = input->size - (at - input->data);

    if (g_rand_boolean(input->random) && input->size + length <= input->capacity) {
        memmove(at + length, at, rest);
        input->size += length;
        return (gssize)length;
    }
    memmove(at, at + length, rest - length);
    input->size -= length;
    return -(gssize)length;
}

static guint
weigh_section(const guint8 *tag)
{
    static const char *const deep[] = { "CODE", "CODE", "CODE", "NODE", "SITE", "trac",
                                        "brck", "brck", "perc", "perc", "acts", "acts" };
    guint weight = 1;

    for (gsize i = 0; i < G_N_ELEMENTS(deep); i++)
        weight += memcmp(tag, deep[i], 4) == 0 ? 2 : 0;
    return weight;
}

static void
mutate_program(Input *input, guint8 *file, gsize size)
{
    guint8 *section = NULL;
    guint total = 0;

    for (guint8 *at = file + HEADER_SIZE;
         file + size - at >= SECTION_HEADER_SIZE &&
         bw_fetch_word(at + 4) <= (gsize)(file + size - at) - SECTION_HEADER_SIZE;
         at += SECTION_HEADER_SIZE + bw_fetch_word(at + 4)) {
        total += weigh_section(at);
        section = bw_fuzz_below(input->random, total) < weigh_section(at) ? at : section;
    }
    if (!section)
        return;

    guint8 *content = section + SECTION_HEADER_SIZE;
    if (bw_fuzz_below(input->random, 16) > 0) {
        bw_fuzz_mutate_numbers(content, bw_fetch_word(section + 4), input->random);
        return;
    }

    const gssize change = resize(input, content, bw_fetch_word(section + 4), 1);
    add_to_word(section + 4, change);
    add_to_word(file + 8, change);
}

/* A program that the game has linked is passed over by a load, and it is most of a save. */
static gsize
pick_saved_word(const guint8 *save, gsize size, GRand *random)
{
    const gsize clock = 48, program = clock + 4 + BW_IDENTITY_SIZE + 4;
    const gsize skipped = size >= program ? (bw_fetch_word(save + program - 4) + 3) / 4 * 4 : size;

    if (skipped >= size || program + skipped >= size || bw_fuzz_below(random, 16) == 0)
        return HEADER_SIZE;
    return program + skipped;
}

static void
mutate_save(Input *input, guint8 *save, gsize size, gboolean may_resize)
{
    const gsize first = pick_saved_word(save, size, input->random);

    if (may_resize && bw_fuzz_below(input->random, 16) == 0)
        add_to_word(save + 8, resize(input, save + first, size - first, 4));
    else if (first == HEADER_SIZE && g_rand_boolean(input->random))
        bw_fuzz_mutate_words(save + first, MIN(size - first, 40), input->random);
    else if (first == HEADER_SIZE)
        bw_fuzz_mutate_numbers(save + first, size - first, input->random);
    else
        bw_fuzz_mutate_words(save + first, size - first, input->random);
}

static void
mutate_piece(Input *input, guint8 *piece, gsize size)
{
    guint8 *save = memmem(piece, size, BW_SAVE_MAGIC, 4);
    const gsize saved = save ? bw_fuzz_envelope_size(save, piece + size - save, 'S') : 0;
    const gsize choice = bw_fuzz_below(input->random, 16);

    if (choice == 0 || size <= BW_PIECE_BODY)
        bw_fuzz_mutate_words(piece + HEADER_SIZE, MIN(size, BW_PIECE_BODY) - HEADER_SIZE,
                             input->random);
    else if (saved > 0 && choice < 8)
        mutate_save(input, save, saved, FALSE);
    else if (saved == 0 && choice < 4)
        add_to_word(piece + 8, resize(input, piece + BW_PIECE_BODY, size - BW_PIECE_BODY, 1));
    else
        bw_fuzz_mutate_numbers(piece + BW_PIECE_BODY, size - BW_PIECE_BODY, input->random);
}

gsize
bw_fuzz_mutate_envelopes(guint8 *data, gsize size, gsize capacity, GRand *random)
{
    Input input = { data, size, capacity, random };
    guint8 *chosen = NULL;
    gsize chosen_size = 0, total = 0;

    for (gsize at = 0, length; (length = any_envelope_size(data + at, size - at)); at += length) {
        const gboolean holds_save = memmem(data + at, length, BW_SAVE_MAGIC, 4) != NULL;
        const gsize weight = holds_save ? 8 : data[at + 3] == 'C' ? 4 : 1;

        total += weight;
        if (bw_fuzz_below(random, total) < weight) {
            chosen = data + at;
            chosen_size = length;
        }
    }
    if (!chosen || bw_fuzz_below(random, 32) == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    if (chosen[3] == 'C')
        mutate_program(&input, chosen, chosen_size);
    else if (chosen[3] == 'S')
        mutate_save(&input, chosen, chosen_size, TRUE);
    else
        mutate_piece(&input, chosen, chosen_size);
    return input.size;
}
