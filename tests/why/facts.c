/* The instructions that tell a tracer what nodes decide by. */
#include "emit/encoding.h"
#include "watched.h"

#include <core/program/instruction.h>

static const char source[] =
    "<condition name='Armed'/><var name='n' type='int' scope='agent'/>"
    "<var name='f' type='float' scope='agent'/>"
    "<tree name='T'><If test='n > 0 and Armed()'><Wait seconds='1'/></If></tree>";

static const guint8 *
find_code(GBytes *file)
{
    return (const guint8 *)memmem(g_bytes_get_data(file, NULL), g_bytes_get_size(file), "CODE", 4) +
           8;
}

/* Where the first such instruction of the only tree lies in the file, or -1. */
static gssize
find_opcode(GBytes *file, bw_opcode opcode)
{
    const guint8 *bytes = g_bytes_get_data(file, NULL);
    bw_reader reader = { .at = find_code(file), .end = bytes + g_bytes_get_size(file) };
    BwCodeCursor cursor = { 0 };

    bw_read_number(&reader);
    for (guint32 left = bw_read_number(&reader); left > 0; left--) {
        const uint8_t *start = reader.at;
        bw_plain plain;

        bw_read_instruction(&reader, &cursor, &plain);
        if (plain.opcode == opcode)
            return start - bytes;
    }
    return -1;
}

static gboolean
says(const bw_code *code, bw_opcode opcode)
{
    for (const bw_instruction *in = code->instructions; in < code->trees[1]; in++) {
        if (in->operation == BW_DO_SAY && in->c == opcode)
            return TRUE;
    }
    return FALSE;
}

static void
test_only_traced(void)
{
    bw_program *program = load_source(source);
    const bw_code *traced;

    assert_ok(bw_program_load_traced(program, &program->arena, &traced, NULL));
    for (bw_opcode opcode = BW_OP_SAY_READ; opcode <= BW_OP_SAY_CALL; opcode++) {
        g_assert_false(says(&program->fast, opcode));
        g_assert_true(says(traced, opcode));
    }
    bw_program_release(program);
}

static void
test_bad_operands(void)
{
    static const struct {
        bw_opcode opcode;
        guint operand;
        guint16 value;
    } damages[] = {
        { BW_OP_SAY_READ, 0, 1000 },
        { BW_OP_SAY_READ, 1, BW_OPERAND(BW_TABLE_VARIABLE, 1) },
        { BW_OP_SAY_READ, 2, BW_OPERAND(BW_TABLE_VARIABLE, 9) },
        { BW_OP_SAY_ANSWER, 0, 1000 },
        { BW_OP_SAY_ANSWER, 1, BW_SKIPPED },
        { BW_OP_SAY_CLAUSE, 1, BW_SKIPPED },
        { BW_OP_SAY_VERDICT, 1, BW_RUNNING },
        { BW_OP_SAY_VALUE, 0, 1000 },
        { BW_OP_SAY_VALUE, 1, 0 },
    };
    g_autoptr(GBytes) good = compile_with(source, BW_COMPILE_PLAIN);
    const gsize size = g_bytes_get_size(good);

    for (gsize i = 0; i < G_N_ELEMENTS(damages); i++) {
        g_autofree guint8 *file = g_memdup2(g_bytes_get_data(good, NULL), size);
        const gssize at = find_opcode(good, damages[i].opcode);
        const guint16 value = GUINT16_TO_LE(damages[i].value);
        bw_program *damaged;
        bw_error error;

        g_assert_cmpint(at, >, 0);
        memcpy(file + at + 4 + damages[i].operand * sizeof value, &value, sizeof value);

        const guint32 sum =
            GUINT32_TO_LE(bw_crc32(file + BW_FORMAT_HEADER_SIZE, size - BW_FORMAT_HEADER_SIZE));
        memcpy(file + BW_FORMAT_HEADER_SIZE - sizeof sum, &sum, sizeof sum);
        assert_result(bw_program_load(file, size, NULL, &damaged, &error), BW_ERROR_FORMAT);
        g_assert_nonnull(strstr(error.text, "operand"));
    }
}

void
add_fact_tests(void)
{
    g_test_add_func("/facts/only-traced", test_only_traced);
    g_test_add_func("/facts/bad-operands", test_bad_operands);
}
