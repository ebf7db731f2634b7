/* Damaged bytecode is refused with a reason, or else is safe to run. */
#include "workout.h"

#include <core/format.h>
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

    g_assert_cmpuint(section[0], <, 0x80);
    section[2] = 0x7F;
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

static bw_status
run_once_then_succeed(bw_call *call, void *calls)
{
    (void)call;
    g_assert_cmpuint(++*(guint *)calls, <, 100);
    return *(guint *)calls == 1 ? BW_RUNNING : BW_SUCCESS;
}

/* Its jumps all lead forward, so going from action to action without them must end too. */
static void
test_action_that_follows_itself(void)
{
    static const guint8 second[] = { BW_OP_AWAIT,   2, 10,           BW_OP_JUMP, 2, 10,
                                     BW_OP_PREEMPT, 2, BW_OP_ACTION, 2 };
    static const guint8 first_again[] = { BW_OP_JUMP,    2, 10,           BW_OP_JUMP, 2, 10,
                                          BW_OP_PREEMPT, 1, BW_OP_ACTION, 1 };
    g_autoptr(Fixture) f = fixture_new("<tree name='Main'><Succeed/></tree>", NULL);
    gsize size, at = 0;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(
        compile_source("<action name='Go'/><tree name='T'><Sequence><Go/><Go/></Sequence></tree>"),
        &size);
    bw_program *program;
    guint calls = 0;

    while (memcmp(bytes + at, second, sizeof second) != 0)
        g_assert_cmpuint(++at + sizeof second, <=, size);
    memcpy(bytes + at, first_again, sizeof first_again);
    repair_crc(bytes, size);
    assert_ok(bw_program_load(bytes, size, NULL, &program, NULL));
    assert_ok(bw_world_link(f->world, program));
    assert_ok(
        bw_world_bind(f->world, &(bw_binding)BW_BINDING(.name = "Go", .tick = run_once_then_succeed,
                                                        .user = &calls)));
    fixture_spawn(f, "T", 0);
    assert_update(f, "");
    assert_update(f, "");
    g_assert_cmpuint(calls, ==, 3);
    bw_program_release(program);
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
            g_autofree guint8 *exact = g_memdup2(content, size);
            guint32 expected;

            repair_crc(bytes, HEADER_SIZE + size);
            memcpy(&expected, bytes + CRC_OFFSET, sizeof expected);
            g_assert_cmphex(bw_crc32(exact, size), ==, GUINT32_FROM_LE(expected));
        }
    }
}

void
add_bytecode_tests(void)
{
    g_test_add_func("/bytecode/checksum", test_checksum);
    g_test_add_func("/vm/bytecode/bad-traced-code", test_bad_traced_code);
    g_test_add_func("/vm/bytecode/tracer-without-memory", test_tracer_without_memory);
    g_test_add_func("/vm/bytecode/action-that-follows-itself", test_action_that_follows_itself);
    g_test_add_func("/vm/bytecode/truncated", test_truncated);
    g_test_add_func("/vm/bytecode/altered", test_altered);
    g_test_add_func("/vm/bytecode/each-byte-altered-behind-the-crc",
                    test_each_byte_altered_behind_the_crc);
    g_test_add_func("/vm/bytecode/random-alterations-behind-the-crc",
                    test_random_alterations_behind_the_crc);
}
