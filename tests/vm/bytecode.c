/* Damaged bytecode is refused with a reason, or else is safe to run. */
#include "emit/encoding.h"
#include "workout.h"

#include <core/program/loader.h>
#include <string.h>

enum {
    CRC_OFFSET = 12,
    HEADER_SIZE = 16,
    RANDOM_MUTATIONS = 5000
};

static void
repair_crc(guint8 *bytes, gsize size)
{
    static guint32 table[256];
    guint32 crc = UINT32_MAX;

    for (guint32 i = table[1] ? 256 : 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320U : 0);
    }
    for (gsize i = HEADER_SIZE; i < size; i++)
        crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 0xff];
    crc = GUINT32_TO_LE(~crc);
    memcpy(bytes + CRC_OFFSET, &crc, sizeof crc);
}

/* Runs it if it loads, and returns whether it did. */
static gboolean
loads(const guint8 *bytes, gsize size)
{
    /* A block of the exact size, so that the sanitizer sees any read past its end. */
    guint8 *copy = g_memdup2(bytes, size);
    Heap heap = { 0 };
    const bw_allocator allocator = heap_allocator(&heap);
    bw_program *program;
    bw_error error = { "" };
    const bw_result result = bw_program_load(copy, size, &allocator, &program, &error);

    g_free(copy);
    if (result == BW_OK) {
        workout(program, NULL, &heap);
        bw_program_release(program);
    } else {
        g_assert_true(result == BW_ERROR_FORMAT || result == BW_ERROR_VERSION);
        g_assert_null(program);
        g_assert_cmpstr(error.text, !=, "");
    }
    g_assert_cmpuint(heap.bytes, ==, 0);
    return result == BW_OK;
}

static guint8 *
good_bytes(gsize *size)
{
    guint8 *bytes = g_bytes_unref_to_data(compile_source(workout_source), size);

    repair_crc(bytes, *size);
    g_assert_true(loads(bytes, *size));
    return bytes;
}

static void
test_truncated(void)
{
    gsize size;
    g_autofree guint8 *bytes = good_bytes(&size);

    for (gsize length = 0; length < size; length++)
        g_assert_false(loads(bytes, length));
    for (gsize length = HEADER_SIZE; length < size; length++) {
        repair_crc(bytes, length);
        g_assert_false(loads(bytes, length));
    }
}

static void
test_altered(void)
{
    gsize size;
    g_autofree guint8 *bytes = good_bytes(&size);

    for (gsize i = 0; i < size; i++) {
        bytes[i] ^= 1 << i % 8;
        g_assert_false(loads(bytes, size));
        bytes[i] ^= 1 << i % 8;
    }
}

static void
test_each_byte_altered_behind_the_crc(void)
{
    gsize size;
    g_autofree guint8 *bytes = good_bytes(&size);
    guint loaded = 0;

    for (gsize i = HEADER_SIZE; i < size; i++) {
        const guint8 original = bytes[i];
        const guint8 others[] = { original + 1, original ? original - 1 : 0xff };

        for (size_t k = 0; k < G_N_ELEMENTS(others); k++) {
            bytes[i] = others[k];
            repair_crc(bytes, size);
            loaded += loads(bytes, size);
        }
        bytes[i] = original;
    }
    g_test_message("%u of %zu still load", loaded, 2 * (size - HEADER_SIZE));
    g_assert_cmpuint(loaded, >, 0);
}

static void
test_random_alterations_behind_the_crc(void)
{
    gsize size;
    g_autofree guint8 *good = good_bytes(&size);
    g_autofree guint8 *bytes = g_malloc(size);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    const int count = g_test_thorough() ? 50 * RANDOM_MUTATIONS : RANDOM_MUTATIONS;
    guint loaded = 0;

    for (int i = 0; i < count; i++) {
        memcpy(bytes, good, size);
        for (int left = g_rand_int_range(dice, 1, 3); left > 0; left--) {
            const gint32 at = g_rand_int_range(dice, HEADER_SIZE, (gint32)size - 4);
            const gint32 from = g_rand_int_range(dice, HEADER_SIZE, (gint32)size - 4);

            /* Bytes from elsewhere in the file are likelier to pass the verifier. */
            if (g_rand_boolean(dice))
                bytes[at] = good[from - from % 4 + at % 4];
            else
                bytes[at] = (guint8)g_rand_int_range(dice, 0, g_rand_boolean(dice) ? 64 : 256);
        }
        repair_crc(bytes, size);
        loaded += loads(bytes, size);
    }
    g_test_message("%u of %d still load", loaded, count);
    g_assert_cmpuint(loaded, >, 0);
}

static void
count_trace(void *user, const bw_trace *trace G_GNUC_UNUSED)
{
    ++*(guint *)user;
}

/* Its first instruction has an opcode that does not exist. */
static bw_program *
load_with_bad_traced_code(const char *source)
{
    gsize size;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(compile_source(source), &size);
    guint8 *section = (guint8 *)memmem(bytes, size, "trac", 4) + 8;
    bw_program *program;

    /* Its size, a step's first byte, and the two counts of instructions come before. */
    g_assert_cmpuint(section[0], <, 0x80);
    g_assert_cmpuint(section[4], ==, BW_OP_ENTER);
    section[4] = 0x7F;
    repair_crc(bytes, size);
    assert_ok(bw_program_load(bytes, size, NULL, &program, NULL));
    return program;
}

static void
test_bad_traced_code(void)
{
    g_autoptr(Fixture) f = fixture_new(
        "<action name='Walk'/><var name='next' type='tree'/>"
        "<tree name='Main'><Selector><Run tree='{next}' _id='run'/><Walk/></Selector></tree>",
        NULL);
    bw_program *bad = load_with_bad_traced_code("<tree name='Late'><Log text='late'/></tree>");
    guint traces = 0;

    assert_result(bw_world_replace(f->world, f->program, bad), BW_ERROR_FORMAT);
    assert_ok(bw_world_link(f->world, bad));
    assert_result(bw_world_set_tracer(f->world, count_trace, &traces), BW_ERROR_FORMAT);
    g_assert_cmpstr(bw_world_error(f->world), ==,
                    "The bytecode is not valid: an index is out of range");

    /* Its own agents need only the fast code, but another program's cannot run it. */
    fixture_spawn(f, "Late", 0);
    assert_ok(bw_agent_set(f->world, fixture_spawn(f, "Main", 0),
                           bw_world_find_variable(f->world, "next", "tree"),
                           (bw_value){ .tree = bw_world_find_tree(f->world, "Late") }));
    assert_update(f, "late !run Walk");
    g_assert_cmpuint(traces, ==, 0);
    bw_program_release(bad);
}

/* Jumps over more instructions, and more registers, than two bytes can count. */
static void
test_wide_instructions(void)
{
    g_autoptr(GString) source = g_string_new("<var name='n' type='int'/><tree name='T'><Selector>"
                                             "<If test='n == 0'><Sequence>");
    const int count = 17000;
    guint traces = 0;

    for (int i = 1; i <= count; i++)
        g_string_append_printf(source, "%sn += %d; n -= 1%s", i % 50 == 1 ? "<Script code='" : "",
                               i, i % 50 == 0 ? "'/>" : "; ");
    g_string_append(source, "</Sequence></If><Log text='{n}'/></Selector></tree>");

    g_autoptr(Fixture) f = fixture_new(source->str, NULL);
    g_autofree char *sum = g_strdup_printf("%d", count * (count - 1) / 2);
    fixture_spawn(f, "T", 0);
    assert_update(f, "");
    assert_update(f, sum);
    assert_ok(bw_world_set_tracer(f->world, count_trace, &traces));
    assert_update(f, sum);
    assert_ok(bw_world_set_tracer(f->world, NULL, NULL));
    g_assert_cmpuint(traces, >, 0);
}

/* Returns what is wrong, or NULL if it gives `expected`. */
static const char *
unpack(const guint8 *packed, gsize size, const void *expected, gsize expected_size)
{
    g_autofree guint8 *exact = g_memdup2(packed, size), *bytes = g_malloc(MAX(expected_size, 1));
    bw_reader reader = { .at = exact, .end = exact + size };

    bw_unpack(&reader, bytes, expected_size);
    if (!reader.problem)
        g_assert_cmpmem(bytes, expected_size, expected, expected_size);
    return reader.problem;
}

static void
test_packing(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    guint8 bytes[600];

    for (guint size = 0; size <= sizeof bytes; size++) {
        g_autoptr(GByteArray) packed = g_byte_array_new();
        const guint period = 1 + size % 41, noise = size % 5 * 25;

        for (guint i = 0; i < size; i++)
            bytes[i] = i < period || (guint)g_rand_int_range(dice, 0, 100) < noise
                           ? (guint8)g_rand_int(dice)
                           : bytes[i - period];
        bw_put_packed(packed, bytes, size);

        bw_reader reader = { .at = packed->data, .end = packed->data + packed->len };
        g_assert_cmpuint(bw_read_number(&reader), ==, size);
        g_assert_null(unpack(reader.at, reader.end - reader.at, bytes, size));
        g_assert_cmpuint(size / BW_PACKED_RATIO, <=, reader.end - reader.at);
        if (noise == 0 && size > 300)
            g_assert_cmpuint(packed->len, <, size / 3);
    }
}

static void
test_bad_packing(void)
{
    const guint8 step = 2 * BW_PACKED_RUN + 3;

    g_assert_null(unpack((const guint8[]){ step, 'a', 'b', 2, 1, 0 }, 6, "ababab", 6));
    g_assert_nonnull(unpack((const guint8[]){ step, 'a', 'b', 2 }, 4, "abab", 4));
    g_assert_nonnull(unpack((const guint8[]){ step, 'a', 'b', 2 }, 4, "ababab", 6));
    g_assert_nonnull(unpack((const guint8[]){ step, 'a', 'b', 3 }, 4, "ababa", 5));
    g_assert_nonnull(unpack((const guint8[]){ step, 'a', 'b', 0 }, 4, "ababa", 5));
    g_assert_nonnull(unpack((const guint8[]){ step, 'a', 'b' }, 3, "ababa", 5));
    g_assert_nonnull(unpack((const guint8[]){ step, 'a' }, 2, "ababa", 5));
}

static void
test_tracer_without_memory(void)
{
    g_autoptr(Fixture) f = fixture_new("<tree name='Main'><Log text='tick'/></tree>", NULL);
    guint traces = 0, failures = 0;
    bw_result result;

    fixture_spawn(f, "Main", 0);
    assert_update(f, "tick");
    for (const size_t held = f->heap.bytes;; failures++) {
        f->heap.fail_at = f->heap.allocations + failures + 1;
        result = bw_world_set_tracer(f->world, count_trace, &traces);
        f->heap.fail_at = 0;
        if (result != BW_ERROR_MEMORY)
            break;
        g_assert_cmpuint(f->heap.bytes, ==, held);
        assert_update(f, "tick");
        g_assert_cmpuint(traces, ==, 0);
    }
    assert_ok(result);
    g_assert_cmpuint(failures, >, 0);
    assert_update(f, "tick");
    g_assert_cmpuint(traces, >, 0);
    assert_ok(bw_world_set_tracer(f->world, NULL, NULL));
}

/* The two values are zlib's. The sizes lie around each one at which the method changes. */
static void
test_checksum(void)
{
    static const gsize firsts[] = { 0, 800, 14300, 21100, 60000 };
    g_autofree guint8 *bytes = g_malloc(HEADER_SIZE + 60200);
    guint8 *content = bytes + HEADER_SIZE;

    for (gsize i = 0; i < 60200; i++)
        content[i] = (guint8)(i * i + i / 7);
    g_assert_cmphex(bw_crc32(content, 2047), ==, 0xB81710C9);
    g_assert_cmphex(bw_crc32(content, 4099), ==, 0xC6D18F78);
    for (gsize k = 0; k < G_N_ELEMENTS(firsts); k++) {
        for (gsize size = firsts[k]; size < firsts[k] + 200; size++) {
            g_autofree guint8 *exact = g_memdup2(content, size), *copy = g_malloc(size);
            guint32 expected;

            repair_crc(bytes, HEADER_SIZE + size);
            memcpy(&expected, bytes + CRC_OFFSET, sizeof expected);
            g_assert_cmphex(bw_crc32(exact, size), ==, GUINT32_FROM_LE(expected));
            g_assert_cmphex(bw_crc32_copy(copy, exact, size), ==, GUINT32_FROM_LE(expected));
            g_assert_cmpmem(copy, size, exact, size);
        }
    }
}

void
add_bytecode_tests(void)
{
    g_test_add_func("/bytecode/checksum", test_checksum);
    g_test_add_func("/vm/bytecode/bad-traced-code", test_bad_traced_code);
    g_test_add_func("/vm/bytecode/tracer-without-memory", test_tracer_without_memory);
    g_test_add_func("/vm/bytecode/wide-instructions", test_wide_instructions);
    g_test_add_func("/vm/bytecode/packing", test_packing);
    g_test_add_func("/vm/bytecode/bad-packing", test_bad_packing);
    g_test_add_func("/vm/bytecode/truncated", test_truncated);
    g_test_add_func("/vm/bytecode/altered", test_altered);
    g_test_add_func("/vm/bytecode/each-byte-altered-behind-the-crc",
                    test_each_byte_altered_behind_the_crc);
    g_test_add_func("/vm/bytecode/random-alterations-behind-the-crc",
                    test_random_alterations_behind_the_crc);
}
