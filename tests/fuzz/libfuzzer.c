/* Has libFuzzer drive the target that BW_FUZZ_TARGET names. If BW_FUZZ_CORPUS names a folder, the
   target's seeds are put there first. */
#include "check/unit.h"
#include "target.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

static const BwFuzzTarget *target;

static void
write_seeds(const char *folder)
{
    g_autoptr(GPtrArray) seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GError) error = NULL;

    target->add_seeds(seeds);
    BW_EACH(GBytes, seed, seeds) {
        g_autofree char *name = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, seed);
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (g_bytes_get_size(seed) <= target->capacity)
            g_file_set_contents(path, g_bytes_get_data(seed, NULL), (gssize)g_bytes_get_size(seed),
                                &error);
        g_assert_no_error(error);
    }
}

/* libFuzzer reads its options after this, so the target's capacity can go in front of them. */
static void
limit_length(int *argc, char ***argv)
{
    static char **arguments;

    arguments = g_new(char *, *argc + 2);
    arguments[0] = **argv;
    arguments[1] = g_strdup_printf("-max_len=%" G_GSIZE_FORMAT, target->capacity);
    memcpy(arguments + 2, *argv + 1, (*argc)++ * sizeof(char *));
    *argv = arguments;
}

int
LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static const BwFuzzTarget *const targets[] = { BW_FUZZ_TARGETS };
    const char *name = g_getenv("BW_FUZZ_TARGET"), *corpus = g_getenv("BW_FUZZ_CORPUS");

    for (gsize i = 0; i < G_N_ELEMENTS(targets); i++)
        target = g_strcmp0(name, targets[i]->name) == 0 ? targets[i] : target;
    if (!target) {
        g_printerr("BW_FUZZ_TARGET must name a file of tests/fuzz/targets, without its .c\n");
        exit(2);
    }
    if (corpus)
        write_seeds(corpus);
    limit_length(argc, argv);
    return 0;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target->run(data, size);
    return 0;
}

size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);

    return target->mutate(data, size, capacity, random);
}
