/* Encodes bricks, for the compiler and for a game that makes its own. */
#include "scene/bricks/format.h"

bw_value_kind
bw_kind_named(const char *type, bool *is_list)
{
    static const char *const names[] = {
        [BW_VALUE_BOOL] = "bool",     [BW_VALUE_INT] = "int",   [BW_VALUE_FLOAT] = "float",
        [BW_VALUE_STRING] = "string", [BW_VALUE_VEC3] = "vec3", [BW_VALUE_ENTITY] = "entity",
        [BW_VALUE_TREE] = "tree",
    };
    const size_t length = strcspn(type, "[");

    *is_list = type[length] != '\0';
    for (int kind = 0; kind <= BW_VALUE_TREE; kind++) {
        if (strncmp(type, names[kind], length) == 0 && names[kind][length] == '\0')
            return (bw_value_kind)kind;
    }
    return BW_VALUE_ENUM;
}

/* ---- Bytes ---- */

void
bw_write_bytes(bw_bytes *bytes, const void *data, size_t size)
{
    const size_t needed = bytes->size + size;

    bytes->failed = bytes->failed || !bw_reserve(bytes->allocator, &bytes->data, &bytes->capacity,
                                                 needed < 256 ? 256 : needed, 1);
    if (bytes->failed || size == 0)
        return;
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += (uint32_t)size;
}

void
bw_write_number(bw_bytes *bytes, uint32_t number)
{
    uint8_t encoded[5];
    size_t length = 0;

    for (; number >= 0x80; number >>= 7)
        encoded[length++] = (uint8_t)(number | 0x80);
    encoded[length++] = (uint8_t)number;
    bw_write_bytes(bytes, encoded, length);
}

void
bw_write_word(bw_bytes *bytes, uint32_t word)
{
    const uint8_t encoded[] = { (uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                                (uint8_t)(word >> 24) };

    bw_write_bytes(bytes, encoded, sizeof encoded);
}

static void
write_float(bw_bytes *bytes, float number)
{
    uint32_t word;

    memcpy(&word, &number, sizeof word);
    bw_write_word(bytes, word);
}

void
bw_write_text(bw_bytes *bytes, const char *text)
{
    bw_write_bytes(bytes, text ? text : "", text ? strlen(text) + 1 : 1);
}

void
bw_bytes_release(bw_bytes *bytes)
{
    bw_release(bytes->allocator, bytes->data, bytes->capacity, 1);
    *bytes = (bw_bytes){ .allocator = bytes->allocator };
}

/* ---- Tables of texts ---- */

uint32_t
bw_texts_find(const bw_texts *texts, const char *text)
{
    const uint32_t hash = bw_hash_text(text);
    uint32_t probe = 0, item;

    while ((item = bw_hash_next(&texts->index, hash, &probe)) &&
           strcmp((const char *)texts->bytes.data + texts->starts.items[item - 1], text) != 0)
        continue;
    return item;
}

/* From 1, and 0 for no text. */
static uint32_t
intern(bw_texts *texts, const char *text)
{
    const bw_allocator *allocator = texts->bytes.allocator;
    const uint32_t start = texts->bytes.size;
    const uint32_t known = text && *text ? bw_texts_find(texts, text) : 0;

    if (known || !text || !*text)
        return known;
    bw_write_text(&texts->bytes, text);
    texts->bytes.failed = texts->bytes.failed || !bw_hash_reserve(&texts->index, allocator, 1) ||
                          !bw_indexes_add(allocator, &texts->starts, start);
    if (!texts->bytes.failed)
        bw_hash_insert(&texts->index, bw_hash_text(text), texts->starts.count);
    return texts->starts.count;
}

static void
release_texts(bw_texts *texts)
{
    bw_indexes_release(texts->bytes.allocator, &texts->starts);
    bw_hash_release(&texts->index, texts->bytes.allocator);
    bw_bytes_release(&texts->bytes);
}

/* ---- Bricks ---- */

void
bw_writer_init(bw_brick_writer *writer, const bw_allocator *allocator)
{
    const bw_texts texts = { .bytes.allocator = allocator };
    const bw_rows rows = { .bytes.allocator = allocator };

    *writer = (bw_brick_writer){ texts, texts, rows, rows, rows, rows, rows, 0, 0 };
}

void
bw_writer_release(bw_brick_writer *writer)
{
    release_texts(&writer->ids);
    release_texts(&writer->words);
    bw_bytes_release(&writer->uses.bytes);
    bw_bytes_release(&writer->entities.bytes);
    bw_bytes_release(&writer->settings.bytes);
    bw_bytes_release(&writer->deletes.bytes);
    bw_bytes_release(&writer->wires.bytes);
}

bool
bw_writer_failed(const bw_brick_writer *writer)
{
    return writer->ids.bytes.failed || writer->words.bytes.failed || writer->uses.bytes.failed ||
           writer->entities.bytes.failed || writer->settings.bytes.failed ||
           writer->deletes.bytes.failed || writer->wires.bytes.failed;
}

static bw_bytes *
add_row(bw_rows *rows)
{
    rows->count++;
    return &rows->bytes;
}

void
bw_writer_mention(bw_brick_writer *writer, const char *id)
{
    intern(&writer->ids, id);
}

void
bw_writer_use(bw_brick_writer *writer, const char *brick)
{
    bw_write_text(add_row(&writer->uses), brick);
}

static bool
is_plain(const bw_surface *surface)
{
    return surface->offset_u == 0 && surface->offset_v == 0 && surface->angle == 0 &&
           (surface->scale == 0 || surface->scale == 1);
}

static bool
same_texture(const bw_surface *one, const bw_surface *other)
{
    return strcmp(one->texture ? one->texture : "", other->texture ? other->texture : "") == 0;
}

static void
write_block(bw_bytes *row, const bw_block *block)
{
    bw_write_number(row, block->vertex_count);
    write_float(row, block->bottom);
    write_float(row, block->top);
    for (uint32_t i = 0; i < block->vertex_count; i++) {
        write_float(row, block->vertices[i].x);
        write_float(row, block->vertices[i].y);
        write_float(row, block->vertices[i].rise);
    }
    for (uint32_t i = 0; i < BW_SURFACE_SIDES + block->vertex_count; i++) {
        const bw_surface *surface = &block->surfaces[i];
        const bool textured = i == 0 || !same_texture(surface, surface - 1);

        bw_write_number(row, (textured ? BW_SURFACE_HAS_TEXTURE : 0) |
                                 (is_plain(surface) ? 0 : BW_SURFACE_HAS_MAPPING));
        if (textured)
            bw_write_text(row, surface->texture);
        if (is_plain(surface))
            continue;
        write_float(row, surface->offset_u);
        write_float(row, surface->offset_v);
        write_float(row, surface->scale);
        write_float(row, surface->angle);
    }
}

void
bw_writer_entity(bw_brick_writer *writer, const char *id, const char *type, const char *name,
                 const char *parent, const bw_block *block)
{
    bw_bytes *row = add_row(&writer->entities);

    bw_write_number(row, intern(&writer->ids, id));
    bw_write_number(row, intern(&writer->words, type));
    bw_write_number(row, intern(&writer->ids, parent));
    bw_write_text(row, name);
    bw_write_number(row, block != NULL);
    if (block)
        write_block(row, block);
}

/* `writer` is NULL for a default. */
static void
write_item(bw_brick_writer *writer, bw_bytes *row, bw_value_kind kind, bw_value value)
{
    switch (kind) {
    case BW_VALUE_BOOL:
        bw_write_number(row, value.boolean);
        break;
    case BW_VALUE_FLOAT:
        write_float(row, value.number);
        break;
    case BW_VALUE_VEC3:
        write_float(row, value.vec3.x);
        write_float(row, value.vec3.y);
        write_float(row, value.vec3.z);
        break;
    case BW_VALUE_STRING:
    case BW_VALUE_TREE:
        bw_write_text(row, value.string.text);
        break;
    case BW_VALUE_ENTITY: {
        const uint32_t id = writer ? intern(&writer->ids, value.string.text) : 0;

        bw_write_number(row, id);
        if (id)
            writer->reference_count++;
        break;
    }
    default:
        bw_write_number(row, (uint32_t)value.integer);
    }
}

static void
write_value(bw_brick_writer *writer, bw_bytes *row, const char *type, bw_value value)
{
    bool is_list;
    const bw_value_kind kind = bw_kind_named(type, &is_list);

    if (!is_list) {
        write_item(writer, row, kind, value);
        return;
    }
    bw_write_number(row, value.list.count);
    for (uint32_t i = 0; i < value.list.count; i++)
        write_item(writer, row, kind, value.list.items[i]);
    if (writer)
        writer->item_count += value.list.count;
}

void
bw_write_default(bw_bytes *bytes, const char *type, bw_value value)
{
    write_value(NULL, bytes, type, value);
}

void
bw_writer_set(bw_brick_writer *writer, const char *id, const char *property, const char *type,
              bw_value value)
{
    bw_bytes *row = add_row(&writer->settings);

    bw_write_number(row, intern(&writer->ids, id));
    bw_write_number(row, intern(&writer->words, property));
    bw_write_number(row, intern(&writer->words, type));
    write_value(writer, row, type, value);
}

void
bw_writer_delete(bw_brick_writer *writer, const char *id)
{
    bw_write_number(add_row(&writer->deletes), intern(&writer->ids, id));
}

void
bw_writer_wire(bw_brick_writer *writer, bool cuts, const char *from, const char *event,
               const char *to, const char *input)
{
    bw_bytes *row = add_row(&writer->wires);

    bw_write_number(row, cuts);
    bw_write_number(row, intern(&writer->ids, from));
    bw_write_number(row, intern(&writer->words, event));
    bw_write_number(row, intern(&writer->ids, to));
    bw_write_number(row, intern(&writer->words, input));
}

static void
write_table(bw_bytes *body, uint32_t count, const bw_bytes *rows)
{
    bw_write_number(body, count);
    bw_write_bytes(body, rows->data, rows->size);
}

void
bw_writer_finish(const bw_brick_writer *writer, const char *name, bw_layer layer, bw_bytes *section)
{
    bw_bytes body = { .allocator = section->allocator };

    bw_write_number(&body, layer);
    write_table(&body, writer->uses.count, &writer->uses.bytes);
    write_table(&body, writer->ids.starts.count, &writer->ids.bytes);
    write_table(&body, writer->words.starts.count, &writer->words.bytes);
    write_table(&body, writer->entities.count, &writer->entities.bytes);
    bw_write_number(&body, writer->item_count);
    bw_write_number(&body, writer->reference_count);
    write_table(&body, writer->settings.count, &writer->settings.bytes);
    write_table(&body, writer->deletes.count, &writer->deletes.bytes);
    write_table(&body, writer->wires.count, &writer->wires.bytes);

    bw_write_text(section, name);
    bw_write_number(section, writer->ids.starts.count);
    write_table(section, body.size, &body);
    section->failed |= body.failed || bw_writer_failed(writer);
    bw_bytes_release(&body);
}
