/* Stands in for libFuzzer: feeds each target its seeds with a few seeded changes, and all that has
   ever broken it. */
#include "check/unit.h"
#include "support/support.h"
#include "target.h"

#define SEEDS 20
#define ROUNDS 12

size_t
LLVMFuzzerMutate(uint8_t *data, size_t size, G_GNUC_UNUSED size_t capacity)
{
    if (size > 0)
        data[g_random_int() % size] ^= 1U << g_random_int_range(0, 8);
    return size;
}

static gboolean
run_mutated(const BwFuzzTarget *target, GBytes *seed, GRand *random)
{
    gsize size = g_bytes_get_size(seed);
    const gsize capacity = 2 * size + 256;
    g_autofree guint8 *bytes = g_malloc(capacity);

    memcpy(bytes, g_bytes_get_data(seed, NULL), size);
    size = target->mutate(bytes, size, capacity, random);
    return target->run(bytes, size);
}

/* A target that accepts no mutation fuzzes only a checksum. */
static void
test_mutations(gconstpointer data)
{
    const BwFuzzTarget *target = data;
    g_autoptr(GPtrArray) seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint accepted = 0;

    g_random_set_seed(1);
    target->add_seeds(seeds);
    g_assert_cmpuint(seeds->len, >, 0);
    for (guint i = 0; i < SEEDS * ROUNDS; i++)
        accepted += run_mutated(target, seeds->pdata[i / ROUNDS * seeds->len / SEEDS], random);
    g_test_message("%s accepts %u of %d", target->name, accepted, SEEDS * ROUNDS);
    g_assert_cmpuint(accepted, >=, SEEDS * ROUNDS / 20);
    g_assert_cmpuint(accepted, <, (guint)(SEEDS * ROUNDS));
}

static void
test_finding(gconstpointer path)
{
    static const BwFuzzTarget *const targets[] = { BW_FUZZ_TARGETS };
    g_autofree char *name = g_path_get_basename(path), *bytes = NULL;
    gsize size, at = 0;

    while (!g_str_has_prefix(name, targets[at]->name))
        g_assert_cmpuint(++at, <, G_N_ELEMENTS(targets));
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    targets[at]->run((guint8 *)bytes, size);
}

int
main(int argc, char **argv)
{
    static const BwFuzzTarget *const targets[] = { BW_FUZZ_TARGETS };

    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(targets); i++) {
        g_autofree char *name = g_strconcat("/mutations/", targets[i]->name, NULL);

        g_test_add_data_func(name, targets[i], test_mutations);
    }

    g_autofree char *folder = bw_test_source_path("tests/fuzz");
    g_autoptr(GPtrArray) findings = bw_test_list_files(folder, ".finding");
    BW_EACH(char, path, findings)
        g_test_add_data_func(path + strlen(folder), path, test_finding);
    return g_test_run();
}
