/* Reads and verifies entity types and bricks. Only names are entered in the scene: add.c makes the
   rest count. */
#include "scene/bricks/format.h"

/* A text of a brick's table of words, and what it was last used as. */
typedef struct {
    const char *text;
    uint32_t type;
    const bw_scene_key *key;
} word;

typedef struct {
    bw_scene_reader *in;
    bw_known_brick *brick;
    uint32_t *records; /* By id, from 1. */
    word *words;       /* The same. */
    uint32_t id_count, word_count;
    bw_value *items; /* Room for the items of lists. */
    uint32_t items_left, referrer_room;
    const bw_setting *setting;
} brick_reader;

static bool
require_memory(bw_scene_reader *in, bool got)
{
    in->out_of_memory |= !got && !in->reader.problem;
    return bw_require(&in->reader, got, "out of memory");
}

/* After a problem, `count` is 0. */
static void *
allocate(bw_scene_reader *in, bw_arena *arena, uint32_t *count, size_t extra, size_t size)
{
    void *items = in->reader.problem ? NULL : bw_arena_allocate(arena, *count + extra, size);

    if (!require_memory(in, items != NULL))
        *count = 0;
    return items;
}

static void *
read_table(bw_scene_reader *in, uint32_t *count, size_t size)
{
    *count = bw_read_count(&in->reader);
    return *count > 0 ? allocate(in, in->arena, count, 0, size) : NULL;
}

/* ---- Values ---- */

static uint32_t
read_record(brick_reader *in, bool required)
{
    const uint32_t id = bw_read_below(&in->in->reader, in->id_count + 1);

    bw_require(&in->in->reader, id > 0 || !required, "an entity is missing");
    return id > 0 ? in->records[id] : 0;
}

static uint32_t
read_reference(brick_reader *in)
{
    bw_known_brick *brick = in->brick;
    const uint32_t record = read_record(in, false);

    /* A type's default has no brick, and no ids to name. */
    if (brick && record &&
        bw_require(&in->in->reader, brick->referrer_count < in->referrer_room,
                   "there are too many references"))
        brick->referrers[brick->referrer_count++] = (bw_referrer){ NULL, in->setting, record };
    return record;
}

static bw_value
read_item(brick_reader *in, bw_value_kind kind)
{
    bw_reader *reader = &in->in->reader;
    bw_value value;

    memset(&value, 0, sizeof value);
    switch (kind) {
    case BW_VALUE_BOOL:
        value.boolean = bw_read_below(reader, 2);
        break;
    case BW_VALUE_FLOAT:
        value.number = bw_read_float(reader);
        break;
    case BW_VALUE_VEC3:
        value.vec3.x = bw_read_float(reader);
        value.vec3.y = bw_read_float(reader);
        value.vec3.z = bw_read_float(reader);
        break;
    case BW_VALUE_STRING:
    case BW_VALUE_TREE:
        value.string.text = bw_read_text(reader);
        value.string.length = (uint32_t)strlen(value.string.text);
        break;
    case BW_VALUE_ENTITY:
        value.integer = (int32_t)read_reference(in);
        break;
    default:
        value.integer = (int32_t)bw_read_number(reader);
    }
    return value;
}

static bw_value
read_value(brick_reader *in, const bw_scene_key *key)
{
    if (!key->is_list) {
        const bw_value value = read_item(in, key->kind);

        bw_require(&in->in->reader, key->symbol.index != BW_KEY_SCALE || value.number > 0,
                   "a scale is not above 0");
        return value;
    }

    uint32_t count;
    bw_value *items = in->items;
    if (in->brick) {
        count = bw_read_below(&in->in->reader, in->items_left + 1);
        in->items_left -= count;
        in->items = count > 0 ? items + count : items;
    } else {
        items = read_table(in->in, &count, sizeof *items);
    }
    for (uint32_t i = 0; i < count; i++)
        items[i] = read_item(in, key->kind);
    return (bw_value){ .list = { items, count, 0 } };
}

/* ---- Types ---- */

static uint32_t *
read_signals(bw_scene_reader *in, uint32_t *count)
{
    uint32_t *signals = read_table(in, count, sizeof *signals);

    for (uint32_t i = 0; i < *count && !in->reader.problem; i++)
        require_memory(in, (signals[i] = bw_intern_signal(in->scene, bw_read_text(&in->reader))));
    return signals;
}

static void
read_property(bw_scene_reader *in, bw_type_property *property, uint32_t position)
{
    const char *name = bw_read_text(&in->reader);
    const bw_scene_key *key = bw_intern_key(in->scene, name, bw_read_text(&in->reader));

    if (!require_memory(in, key != NULL))
        return;
    bw_require(&in->reader,
               position < BW_KEY_GROUP ? key->symbol.index == position + 1
                                       : key->symbol.index > BW_KEY_GROUP,
               "a type lacks what all entities have");
    property->key = key;
    property->mirrored = bw_read_below(&in->reader, 2);
    property->values = read_table(in, &property->value_count, sizeof *property->values);
    for (uint32_t i = 0; i < property->value_count; i++)
        property->values[i] = bw_read_text(&in->reader);
    property->initial = read_value(&(brick_reader){ .in = in }, key);
}

/* A base comes earlier in the table, so no type can extend itself. */
bw_arrivals
bw_read_types(bw_scene_reader *in)
{
    bw_arrivals types;

    types.items = read_table(in, &types.count, sizeof *types.items);

    bw_type_body *bodies = allocate(in, in->arena, &types.count, 0, sizeof *bodies);
    for (uint32_t i = 0; i < types.count && !in->reader.problem; i++) {
        const uint32_t name = bw_intern_type(in->scene, bw_read_text(&in->reader));
        const uint32_t base = bw_read_below(&in->reader, i + 1);
        bw_type_body *body = &bodies[i];

        require_memory(in, name != 0);
        types.items[i] = (bw_arrival){ .name = name, .type = body };
        body->base = base > 0 ? types.items[base - 1].name : 0;
        body->properties = read_table(in, &body->property_count, sizeof *body->properties);
        bw_require(&in->reader, body->property_count >= BW_KEY_GROUP,
                   "a type lacks what all entities have");
        for (uint32_t k = 0; k < body->property_count && !in->reader.problem; k++)
            read_property(in, &body->properties[k], k);
        body->events = read_signals(in, &body->event_count);
        body->inputs = read_signals(in, &body->input_count);
    }
    return types;
}

/* ---- Bricks ---- */

void
bw_read_block_row(bw_reader *reader, bw_block *block)
{
    const char *texture = "";

    block->vertex_count = bw_read_below(reader, BW_BLOCK_MAX_VERTICES + 1);
    block->bottom = bw_read_float(reader);
    block->top = bw_read_float(reader);
    for (uint32_t i = 0; i < block->vertex_count; i++) {
        block->vertices[i].x = bw_read_float(reader);
        block->vertices[i].y = bw_read_float(reader);
        block->vertices[i].rise = bw_read_float(reader);
    }
    for (uint32_t i = 0; i < BW_SURFACE_SIDES + block->vertex_count; i++) {
        const uint32_t has = bw_read_below(reader, 2 * BW_SURFACE_HAS_MAPPING);
        bw_surface *surface = &block->surfaces[i];

        texture = has & BW_SURFACE_HAS_TEXTURE ? bw_read_text(reader) : texture;
        *surface = (bw_surface){ .texture = texture, .scale = 1 };
        if (has & BW_SURFACE_HAS_MAPPING) {
            surface->offset_u = bw_read_float(reader);
            surface->offset_v = bw_read_float(reader);
            surface->scale = bw_read_float(reader);
            surface->angle = bw_read_float(reader);
        }
    }
}

/* Word 0 has no text. */
static word *
read_word(brick_reader *in, bool required)
{
    const uint32_t index = bw_read_below(&in->in->reader, in->word_count + 1);

    bw_require(&in->in->reader, index > 0 || !required, "a name is missing");
    return &in->words[index];
}

static void
read_definition(brick_reader *in, bw_definition *definition)
{
    bw_reader *reader = &in->in->reader;

    definition->brick = in->brick;
    definition->record = read_record(in, true);

    word *type = read_word(in, false);
    if (type->text && !type->type)
        require_memory(in->in, (type->type = bw_intern_type(in->in->scene, type->text)));
    definition->type = type->type;
    definition->parent = read_record(in, false);
    definition->name = bw_read_text(reader);
    if (bw_read_below(reader, 2)) {
        bw_block block;

        definition->block = reader->at;
        bw_read_block_row(reader, &block);
        bw_require(reader, !reader->problem && bw_block_normalize(&block, NULL) == BW_OK,
                   "a block has no sound shape");
    }
}

static void
read_setting(brick_reader *in, bw_setting *setting)
{
    setting->brick = in->brick;
    setting->record = read_record(in, true);

    word *name = read_word(in, true);
    const word *type = read_word(in, true);
    if (!name->text || !type->text)
        return;
    if (!name->key || strcmp(name->key->symbol.key.detail, type->text) != 0)
        name->key = bw_intern_key(in->in->scene, name->text, type->text);
    if (!require_memory(in->in, name->key != NULL))
        return;
    in->setting = setting;
    setting->key = name->key->symbol.index;
    setting->value = read_value(in, name->key);
}

static uint32_t
read_signal(brick_reader *in)
{
    const word *name = read_word(in, true);
    const uint32_t signal = name->text ? bw_intern_signal(in->in->scene, name->text) : 0;

    require_memory(in->in, signal != 0);
    return signal;
}

static void
read_wiring(brick_reader *in, bw_wiring *wiring)
{
    wiring->brick = in->brick;
    wiring->cuts = bw_read_below(&in->in->reader, 2);
    wiring->from = read_record(in, true);
    wiring->event = read_signal(in);
    wiring->to = read_record(in, true);
    wiring->input = read_signal(in);
}

static void
read_names(brick_reader *in, bw_arena *passing, uint32_t promised_ids)
{
    bw_reader *reader = &in->in->reader;
    bw_known_brick *brick = in->brick;

    brick->uses = read_table(in->in, &brick->use_count, sizeof *brick->uses);
    for (uint32_t i = 0; i < brick->use_count; i++)
        brick->uses[i] = bw_read_text(reader);
    in->id_count = bw_read_below(reader, promised_ids + 1);
    in->records = allocate(in->in, passing, &in->id_count, 1, sizeof *in->records);
    for (uint32_t i = 1; i <= in->id_count && !reader->problem; i++)
        in->records[i] = bw_intern_record(in->in->scene, bw_read_text(reader));
    in->word_count = bw_read_count(reader);
    in->words = allocate(in->in, passing, &in->word_count, 1, sizeof *in->words);
    for (uint32_t i = 1; i <= in->word_count; i++)
        in->words[i].text = bw_read_text(reader);
}

static void
read_body(bw_scene_reader *source, bw_known_brick *brick, uint32_t promised_ids)
{
    bw_reader *reader = &source->reader;
    bw_arena passing = { .allocator = source->scene->allocator };
    brick_reader in = { .in = source, .brick = brick };

    brick->end = reader->end;
    brick->layer = (bw_layer)bw_read_below(reader, BW_BRICK_MISSION + 1);
    read_names(&in, &passing, promised_ids);
    brick->definitions = read_table(source, &brick->definition_count, sizeof *brick->definitions);
    for (uint32_t i = 0; i < brick->definition_count && !reader->problem; i++)
        read_definition(&in, &brick->definitions[i]);
    in.items = read_table(source, &in.items_left, sizeof *in.items);
    brick->referrers = read_table(source, &in.referrer_room, sizeof *brick->referrers);
    brick->settings = read_table(source, &brick->setting_count, sizeof *brick->settings);
    for (uint32_t i = 0; i < brick->setting_count && !reader->problem; i++)
        read_setting(&in, &brick->settings[i]);
    brick->deletes = read_table(source, &brick->delete_count, sizeof *brick->deletes);
    for (uint32_t i = 0; i < brick->delete_count && !reader->problem; i++)
        brick->deletes[i] = read_record(&in, true);
    brick->wirings = read_table(source, &brick->wiring_count, sizeof *brick->wirings);
    for (uint32_t i = 0; i < brick->wiring_count && !reader->problem; i++)
        read_wiring(&in, &brick->wirings[i]);
    bw_require(reader, reader->at == reader->end, "a brick has bytes left over");
    bw_arena_release(&passing);
}

typedef struct {
    const char *name;
    uint32_t id_count, size;
} brick_head;

static brick_head
read_head(bw_reader *reader)
{
    brick_head head = { .name = bw_read_text(reader) };

    head.id_count = bw_read_count(reader);
    head.size = bw_read_count(reader);
    bw_require(reader, head.id_count <= head.size, "a count is too large");
    return reader->problem ? (brick_head){ "", 0, 0 } : head;
}

static bool
is_news(const bw_scene_reader *in, const bw_brick_name *name)
{
    return !name || !name->brick || name->pack == in->replaced;
}

/* All at once, so that the records move at most once. */
static bool
reserve_records(const bw_scene_reader *in, uint32_t brick_count)
{
    bw_reader ahead = in->reader;
    size_t ids = 0;

    for (uint32_t i = 0; i < brick_count; i++) {
        const brick_head head = read_head(&ahead);

        ids += is_news(in, bw_symbols_find(&in->scene->bricks, bw_named(head.name))) ? head.id_count
                                                                                     : 0;
        ahead.at += head.size;
    }
    return bw_reserve_records(in->scene, ids);
}

bw_arrivals
bw_read_bricks(bw_scene_reader *in, uint32_t *main)
{
    bw_scene *scene = in->scene;
    bw_reader *reader = &in->reader;
    const uint8_t *end = reader->end;
    const uint32_t main_position = bw_read_number(reader);
    bw_arrivals bricks;

    bricks.items = read_table(in, &bricks.count, sizeof *bricks.items);
    bw_require(reader, main_position < bricks.count, "an index is out of range");
    require_memory(in, reserve_records(in, bricks.count));
    for (uint32_t i = 0; i < bricks.count && !reader->problem; i++) {
        const brick_head head = read_head(reader);
        const bw_brick_name *name =
            bw_symbols_intern(&scene->bricks, &scene->allocator, bw_named(head.name), sizeof *name);
        bw_known_brick *brick = NULL;

        if (!require_memory(in, name != NULL))
            break;
        reader->end = reader->at + head.size;
        if (is_news(in, name) &&
            (brick = allocate(in, in->arena, &(uint32_t){ 1 }, 0, sizeof *brick))) {
            brick->name = head.name;
            read_body(in, brick, head.id_count);
        }
        bricks.items[i] = (bw_arrival){ .name = name->symbol.index, .brick = brick };
        *main = i == main_position ? name->symbol.index : *main;
        reader->at = reader->problem ? end : reader->end;
        reader->end = end;
    }
    return bricks;
}
