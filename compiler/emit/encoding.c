#include "emit/encoding.h"

#include "modules/module.h"

/* ---- Instructions ---- */

/* What an operand counts from, once the cursor has the instruction's own node. */
static guint32
origin_of(const BwCodeCursor *cursor, char letter)
{
    switch (letter) {
    case 't':
    case 'b':
        return cursor->at + 1;
    case 'n':
        return cursor->node;
    case 's':
        return cursor->first_site;
    default:
        return 0;
    }
}

static guint8 *
store(guint8 *to, guint32 number, guint size)
{
    for (guint i = 0; i < size; i++)
        *to++ = (guint8)(number >> 8 * i);
    return to;
}

void
bw_put_instruction(GByteArray *bytes, BwCodeCursor *cursor, const bw_plain *plain)
{
    const bw_opcode_info *info = bw_opcode_describe(plain->opcode);
    const guint32 step = plain->node - cursor->node;
    guint32 numbers[1 + BW_MAX_OPERANDS];
    guint count = 0;
    gboolean wide = step + 0x80 > 0xFF;

    cursor->node = plain->node;
    if (info->falls) {
        numbers[count] = plain->next - origin_of(cursor, 't');
        wide |= numbers[count++] > 0xFFFF;
    }
    for (guint i = 0; i < info->operand_count; i++) {
        numbers[count] = plain->operands[i] - origin_of(cursor, info->operands[i]);
        wide |= numbers[count++] + (bw_operand_is_signed(info->operands[i]) ? 0x8000 : 0) > 0xFFFF;
    }
    cursor->at++;

    guint8 encoded[1 + sizeof step + sizeof numbers];
    guint8 *to = store(encoded, plain->opcode | (wide ? BW_OPCODE_WIDE : 0), 1);
    to = store(to, step, wide ? 4 : 1);
    for (guint i = 0; i < count; i++)
        to = store(to, numbers[i], wide ? 4 : 2);
    g_byte_array_append(bytes, encoded, (guint)(to - encoded));
}

static guint32
fetch(bw_reader *reader, guint size, gboolean is_signed)
{
    const guint32 sign = is_signed ? 1U << (8 * size - 1) : 0;
    guint32 number = 0;

    for (guint i = 0; i < size; i++)
        number |= (guint32)*reader->at++ << 8 * i;
    return (number ^ sign) - sign;
}

void
bw_read_instruction(bw_reader *reader, BwCodeCursor *cursor, bw_plain *plain)
{
    const guint32 first = fetch(reader, 1, FALSE);
    const gboolean wide = (first & BW_OPCODE_WIDE) != 0;
    const guint size = wide ? 4 : 2;

    cursor->node += fetch(reader, wide ? 4 : 1, TRUE);
    *plain = (bw_plain){ .opcode = (bw_opcode)(first % BW_OPCODE_WIDE), .node = cursor->node };

    const bw_opcode_info *info = bw_opcode_describe(plain->opcode);
    if (info->falls)
        plain->next = origin_of(cursor, 't') + fetch(reader, size, FALSE);
    for (guint i = 0; i < info->operand_count; i++)
        plain->operands[i] = origin_of(cursor, info->operands[i]) +
                             fetch(reader, size, bw_operand_is_signed(info->operands[i]));
    cursor->at++;
}

/* ---- Packing ---- */

enum {
    HASH_BITS = 12,
    HASHED_BYTES = 8,
    MOST_FRESH = 0xFF / BW_PACKED_RUN,
    MOST_REPEATED = BW_PACKED_RUN - 1,
    WORTH_REPEATING = 3, /* At the distance of the step before, which takes a byte to state. */
    NEW_DISTANCE_COST = 2
};

static guint
hash_at(const guint8 *at)
{
    const guint64 word = bw_fetch_word(at) | (guint64)bw_fetch_word(at + 4) << 32;

    return (guint)(word * G_GUINT64_CONSTANT(0x9E3779B97F4A7C15) >> (64 - HASH_BITS));
}

static guint
repeats(const guint8 *at, guint distance, guint left)
{
    const guint8 *earlier = at - distance;
    const guint most = distance > 0 ? MIN(left, MOST_REPEATED) : 0;
    guint length = 0;

    while (length < most && at[length] == earlier[length])
        length++;
    return length;
}

/* Without its distance. As many steps as the fresh bytes need. */
static void
put_step(GByteArray *out, const guint8 *fresh, guint count, guint repeated)
{
    do {
        const guint taken = MIN(count, MOST_FRESH);
        guint8 step[1 + MOST_FRESH];

        count -= taken;
        step[0] = (guint8)(taken * BW_PACKED_RUN + (count == 0 ? repeated : 0));
        memcpy(step + 1, fresh, taken);
        g_byte_array_append(out, step, 1 + taken);
        fresh += taken;
    } while (count > 0);
}

/* Nodes of a kind have the same code but for an operand here and there, after which it mostly goes
   on at the same distance. */
void
bw_put_packed(GByteArray *out, const guint8 *bytes, guint size)
{
    g_autofree guint *latest = g_new0(guint, 1 << HASH_BITS);
    guint written = 0, distance = 0;

    bw_put(out, size);
    for (guint at = 0; at + HASHED_BYTES <= size;) {
        guint *seen = &latest[hash_at(bytes + at)];
        const guint other = at - *seen;
        const guint same = repeats(bytes + at, distance, size - at);
        const guint found = repeats(bytes + at, other, size - at);
        const gboolean moves = found > MAX(same, WORTH_REPEATING) + NEW_DISTANCE_COST;

        *seen = at;
        if (!moves && same < WORTH_REPEATING) {
            at++;
            continue;
        }
        put_step(out, bytes + written, at - written, moves ? found : same);
        bw_put(out, moves ? other : 0);
        distance = moves ? other : distance;
        written = at += moves ? found : same;
    }
    put_step(out, bytes + written, size - written, 0);
}
