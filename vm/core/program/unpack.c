/* Unpacks the traced code, which every load must copy and check the sum of, and few ever read. */
#include "core/program/loader.h"

void
bw_unpack(bw_reader *reader, uint8_t *bytes, size_t size)
{
    static const char damaged[] = "traced code does not unpack";
    size_t length = 0, distance = 0;

    while (reader->at < reader->end) {
        const size_t fresh = *reader->at / BW_PACKED_RUN, repeated = *reader->at % BW_PACKED_RUN;

        if (!bw_require(reader,
                        fresh < (size_t)(reader->end - reader->at) &&
                            fresh + repeated <= size - length,
                        damaged))
            return;
        memcpy(bytes + length, reader->at + 1, fresh);
        reader->at += 1 + fresh;
        length += fresh;
        if (repeated == 0)
            continue;

        const uint32_t stated = bw_read_number(reader);
        distance = stated ? stated : distance;
        if (!bw_require(reader, distance > 0 && distance <= length, damaged))
            return;
        /* One by one, since it may repeat what it has just written. */
        for (const size_t end = length + repeated; length < end; length++)
            bytes[length] = bytes[length - distance];
    }
    bw_require(reader, length == size, damaged);
}
