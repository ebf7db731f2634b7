/* The instructions that tell a tracer what nodes decide by. */
#include "watched.h"

#include <core/program/loader.h>

static const char source[] =
    "<condition name='Armed'/><var name='n' type='int' scope='agent'/>"
    "<var name='f' type='float' scope='agent'/>"
    "<tree name='T'><If test='n > 0 and Armed()'><Wait seconds='1'/></If></tree>";

/* Where the first such instruction of the only tree lies in the section, or -1. */
static gssize
find_opcode(const bw_code *code, bw_opcode opcode)
{
    bw_reader reader = { .at = code->bytes, .end = code->bytes + code->size };

    bw_read_number(&reader);
    for (guint32 left = bw_read_number(&reader); left > 0; left--) {
        const uint8_t *start = reader.at;
        bw_plain plain;

        bw_read_instruction(&reader, &plain);
        if (plain.opcode == opcode)
            return start - code->bytes;
    }
    return -1;
}

static bw_result
load_traced(bw_program *program, bw_arena *arena, const bw_code **code, bw_error *error)
{
    *arena = (bw_arena){ 0 };
    bw_allocator_adopt(&arena->allocator, NULL);
    return bw_program_load_traced(program, arena, code, error);
}

static void
test_only_traced(void)
{
    bw_program *program = load_source(source);
    const bw_code *traced;
    bw_arena arena;

    assert_ok(load_traced(program, &arena, &traced, NULL));
    for (bw_opcode opcode = BW_OP_SAY_READ; opcode <= BW_OP_SAY_CALL; opcode++) {
        g_assert_cmpint(find_opcode(&program->fast, opcode), ==, -1);
        g_assert_cmpint(find_opcode(traced, opcode), >, 0);
    }
    bw_arena_release(&arena);
    bw_program_release(program);
}

static void
test_bad_operands(void)
{
    static const struct {
        bw_opcode opcode;
        guint operand;
        guint8 value;
    } damages[] = {
        { BW_OP_SAY_READ, 0, 127 },
        { BW_OP_SAY_READ, 1, BW_OPERAND(BW_TABLE_VARIABLE, 1) },
        { BW_OP_SAY_READ, 2, BW_OPERAND(BW_TABLE_VARIABLE, 9) },
        { BW_OP_SAY_ANSWER, 0, 127 },
        { BW_OP_SAY_ANSWER, 1, BW_SKIPPED },
        { BW_OP_SAY_CLAUSE, 1, BW_SKIPPED },
        { BW_OP_SAY_VERDICT, 1, BW_RUNNING },
        { BW_OP_SAY_VALUE, 0, 127 },
        { BW_OP_SAY_VALUE, 1, 0 },
    };
    g_autoptr(GBytes) bytes = compile_source(source);
    bw_program *program = load_source(source);
    const bw_code *traced;
    bw_arena arena;
    gsize size;

    assert_ok(load_traced(program, &arena, &traced, NULL));

    const guint8 *good = g_bytes_get_data(bytes, &size);
    const guint8 *section = memmem(good, size, traced->bytes, traced->size);

    for (gsize i = 0; i < G_N_ELEMENTS(damages); i++) {
        g_autofree guint8 *file = g_memdup2(good, size);
        bw_program *damaged;
        const bw_code *refused;
        bw_arena scratch;
        bw_error error;

        file[section - good + find_opcode(traced, damages[i].opcode) + 2 + damages[i].operand] =
            damages[i].value;

        const guint32 sum =
            GUINT32_TO_LE(bw_crc32(file + BW_FORMAT_HEADER_SIZE, size - BW_FORMAT_HEADER_SIZE));
        memcpy(file + BW_FORMAT_HEADER_SIZE - sizeof sum, &sum, sizeof sum);
        assert_ok(bw_program_load(file, size, NULL, &damaged, NULL));
        assert_result(load_traced(damaged, &scratch, &refused, &error), BW_ERROR_FORMAT);
        bw_arena_release(&scratch);
        bw_program_release(damaged);
        g_assert_nonnull(strstr(error.text, "operand"));
    }
    bw_arena_release(&arena);
    bw_program_release(program);
}

void
add_fact_tests(void)
{
    g_test_add_func("/facts/only-traced", test_only_traced);
    g_test_add_func("/facts/bad-operands", test_bad_operands);
}
