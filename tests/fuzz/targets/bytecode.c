/* Any bytes as a .bwc file, and perhaps a second one that replaces it. What the loader accepts must
   be safe to list, play, trace, save and migrate. */
#include "../game.h"
#include "../mutators/mutators.h"
#include "../sources.h"

#include <core/format.h>

#define CAPACITY 32768

static void
add_seeds(GPtrArray *seeds)
{
    const GPtrArray *documents = bw_fuzz_documents();

    BW_EACH(BwDocument, document, documents) {
        g_autoptr(GBytes) fast = bw_fuzz_compile_document(document, BW_COMPILE_DEFAULT);

        if (!fast || g_bytes_get_size(fast) > CAPACITY)
            continue;
        g_ptr_array_add(seeds, g_bytes_ref(fast));
        if (g_bytes_get_size(fast) > CAPACITY / 2)
            continue;

        g_autoptr(GBytes) plain = bw_fuzz_compile_document(document, BW_COMPILE_PLAIN);
        g_ptr_array_add(seeds,
                        seeds->len % 4 == 1 ? bw_fuzz_join(plain, fast) : bw_fuzz_join(fast, fast));
    }
}

static gboolean
run(const guint8 *data, gsize size)
{
    g_autoptr(GBytes) input = bw_fuzz_seal(data, size);
    const gboolean is_pair = bw_fuzz_envelope_size(data, size, 'C') % MAX(size, 1) > 0;
    bw_program *program = NULL, *edited = NULL;
    gsize at = 0;
    bw_error error;

    if (!is_pair)
        bw_program_load(g_bytes_get_data(input, NULL), size, NULL, &program, &error);
    else if ((program = bw_fuzz_take_program(input, &at)))
        edited = bw_fuzz_take_program(input, &at);

    const gboolean accepted = program && (edited || !is_pair);
    if (accepted)
        bw_fuzz_exercise(program, edited);
    if (accepted && !is_pair && bw_crc32(data, size) % 8 == 0)
        g_free(bw_disassemble(input, &error));
    bw_program_release(program);
    bw_program_release(edited);
    return accepted;
}

const BwFuzzTarget bw_fuzz_bytecode = { "bytecode", CAPACITY, add_seeds, bw_fuzz_mutate_envelopes,
                                        run };
