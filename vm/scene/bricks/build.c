/* Bricks that a game makes: the checks, over the writer that the compiler also uses. */
#include "scene/bricks/format.h"

struct bw_brick {
    bw_scene *scene;
    bw_arena arena;
    const char *name;
    bw_layer layer;
    bw_brick_writer writer;
    bw_indexes uses;
    bw_indexes types; /* By the writer's id: the type plus 1 of an entity of its own, or else 0. */
    bw_bytes file;
};

bw_result
bw_brick_create(bw_scene *scene, const char *name, bw_layer layer, bw_brick **out)
{
    bw_arena arena = { .allocator = scene->allocator };

    if (out)
        *out = NULL;
    if (!out || !name || !*name || (unsigned)layer > BW_BRICK_MISSION)
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT, "A brick needs a name and a layer");

    bw_brick *brick = bw_arena_allocate(&arena, 1, sizeof *brick);
    const char *copy = bw_arena_copy(&arena, name);
    if (!brick || !copy) {
        bw_arena_release(&arena);
        return bw_scene_out_of_memory(scene);
    }
    *brick = (bw_brick){ .scene = scene,
                         .arena = arena,
                         .name = copy,
                         .layer = layer,
                         .file.allocator = &scene->allocator };
    bw_writer_init(&brick->writer, &scene->allocator);
    *out = brick;
    return BW_OK;
}

void
bw_brick_destroy(bw_brick *brick)
{
    if (!brick)
        return;
    bw_writer_release(&brick->writer);
    bw_bytes_release(&brick->file);
    bw_indexes_release(&brick->scene->allocator, &brick->uses);
    bw_indexes_release(&brick->scene->allocator, &brick->types);
    bw_arena_release(&brick->arena);
}

static bw_result
written(const bw_brick *brick)
{
    return bw_writer_failed(&brick->writer) ? bw_scene_out_of_memory(brick->scene) : BW_OK;
}

bw_result
bw_brick_use(bw_brick *brick, const char *other)
{
    bw_scene *scene = brick->scene;
    const uint32_t index = bw_find_brick(scene, other);

    if (!index)
        return bw_fail(&scene->error, BW_ERROR_NOT_FOUND, "No added program has the brick \"%s\"",
                       other ? other : "");
    if (bw_brick_at(scene, index)->layer > brick->layer || strcmp(other, brick->name) == 0)
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT,
                       "\"%s\" cannot use \"%s\", which is itself or of a higher layer",
                       brick->name, other);
    if (!bw_indexes_add(&scene->allocator, &brick->uses, index))
        return bw_scene_out_of_memory(scene);
    bw_writer_use(&brick->writer, other);
    return written(brick);
}

/* The type of an entity that the brick can reach, or NULL. */
static const bw_type_body *
find_entity(const bw_brick *brick, const char *id)
{
    const bw_scene *scene = brick->scene;
    const uint32_t own = id ? bw_texts_find(&brick->writer.ids, id) : 0;

    if (own < brick->types.capacity && brick->types.items[own])
        return bw_type_body_of(scene, brick->types.items[own] - 1);
    for (const bw_definition *definition = scene->records[bw_find_record(scene, id)].definitions;
         definition; definition = definition->next) {
        for (uint32_t i = 0; i < brick->uses.count; i++) {
            if (bw_brick_at(scene, brick->uses.items[i]) == definition->brick)
                return bw_type_body_of(scene, definition->type);
        }
    }
    return NULL;
}

static bw_result
refuse_entity(const bw_brick *brick, const char *id)
{
    return bw_fail(&brick->scene->error, BW_ERROR_NOT_FOUND,
                   "Neither \"%s\" nor a brick that it uses has the entity \"%s\"", brick->name,
                   id ? id : "");
}

bw_result
bw_brick_add(bw_brick *brick, const bw_brick_entity *entity)
{
    bw_scene *scene = brick->scene;
    bw_brick_entity ours = { 0 };
    bw_block block;

    if (!bw_adopt_definition(&ours, sizeof ours, entity, offsetof(bw_brick_entity, block)) ||
        !ours.id || !*ours.id || !bw_pose_is_finite(ours.pose))
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT,
                       "An entity needs its size, an id and a finite pose");
    if (find_entity(brick, ours.id))
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT, "The id \"%s\" is taken", ours.id);
    if (ours.parent && !find_entity(brick, ours.parent))
        return refuse_entity(brick, ours.parent);

    const char *type_name = ours.block ? "_Block" : ours.type;
    const bw_symbol *type =
        bw_symbols_at(&scene->types, type_name ? bw_known_type(scene, type_name) : 0);
    if (type_name && !type)
        return bw_fail(&scene->error, BW_ERROR_NOT_FOUND, "No added program has the type \"%s\"",
                       type_name);
    if (ours.block) {
        block = *ours.block;
        if (bw_block_normalize(&block, &scene->error) != BW_OK)
            return BW_ERROR_ARGUMENT;
    }
    if (!bw_reserve(&scene->allocator, &brick->types.items, &brick->types.capacity,
                    brick->writer.ids.starts.count + 2U, sizeof *brick->types.items))
        return bw_scene_out_of_memory(scene);
    bw_writer_entity(&brick->writer, ours.id, type ? type->key.name : NULL, ours.name, ours.parent,
                     ours.block ? &block : NULL);
    bw_writer_set(&brick->writer, ours.id, "_position", "vec3",
                  (bw_value){ .vec3 = ours.pose.position });
    bw_writer_set(&brick->writer, ours.id, "_rotation", "float",
                  (bw_value){ .number = ours.pose.heading });
    if (written(brick) != BW_OK)
        return BW_ERROR_MEMORY;
    brick->types.items[bw_texts_find(&brick->writer.ids, ours.id)] = (type ? type->index : 0) + 1;
    return BW_OK;
}

/* Checks one item, and gives its text an end in `passing`. */
static bw_result
prepare_item(const bw_brick *brick, const bw_scene_key *key, bw_value *item, bw_arena *passing)
{
    bw_scene *scene = brick->scene;
    const bw_value_kind kind = key->kind;

    if ((kind == BW_VALUE_FLOAT && !isfinite(item->number)) ||
        (kind == BW_VALUE_VEC3 && !bw_pose_is_finite((bw_pose){ item->vec3, 0 })) ||
        (key->symbol.index == BW_KEY_SCALE && item->number <= 0))
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT, "The value does not fit the property");
    if (kind != BW_VALUE_STRING && kind != BW_VALUE_ENTITY && kind != BW_VALUE_TREE)
        return BW_OK;

    char *text = bw_arena_allocate(passing, item->string.length + 1U, 1);
    if (!text)
        return bw_scene_out_of_memory(scene);
    if (item->string.length > 0 && item->string.text)
        memcpy(text, item->string.text, item->string.length);
    item->string.text = text;
    if (*text && kind == BW_VALUE_ENTITY && !find_entity(brick, text))
        return refuse_entity(brick, text);
    if (*text && kind == BW_VALUE_TREE && !bw_world_find_tree(scene->world, text).index)
        return bw_fail(&scene->error, BW_ERROR_NOT_FOUND, "No linked program has the tree \"%s\"",
                       text);
    return BW_OK;
}

bw_result
bw_brick_set(bw_brick *brick, const char *entity, bw_property_id id, bw_value value)
{
    bw_scene *scene = brick->scene;
    const bw_type_body *type = find_entity(brick, entity);
    const bw_type_property *property = type ? bw_type_find_key(type, id.index) : NULL;

    if (!type)
        return refuse_entity(brick, entity);
    if (!property)
        return bw_fail(&scene->error, BW_ERROR_NOT_FOUND, "The entity \"%s\" has no such property",
                       entity);
    if (!bw_property_accepts(scene->world, property, value))
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT, "The value does not fit the property");

    const bw_scene_key *key = property->key;
    const uint32_t count = key->is_list ? value.list.count : 1;
    bw_arena passing = { .allocator = scene->allocator };
    bw_value *items = bw_arena_allocate(&passing, count, sizeof *items);
    bw_result result = BW_OK;
    if (!items)
        return bw_scene_out_of_memory(scene);
    for (uint32_t i = 0; result == BW_OK && i < count; i++) {
        items[i] = key->is_list ? bw_list_item(scene->world, value.list, i) : value;
        result = prepare_item(brick, key, &items[i], &passing);
    }
    if (result == BW_OK)
        bw_writer_set(&brick->writer, entity, key->symbol.key.name, key->symbol.key.detail,
                      key->is_list ? (bw_value){ .list = { items, count, 0 } } : items[0]);
    bw_arena_release(&passing);
    return result == BW_OK ? written(brick) : result;
}

bw_result
bw_brick_delete(bw_brick *brick, const char *entity)
{
    if (!find_entity(brick, entity))
        return refuse_entity(brick, entity);
    bw_writer_delete(&brick->writer, entity);
    return written(brick);
}

static bw_result
wire(bw_brick *brick, bool cuts, const char *from, const char *event, const char *to,
     const char *input)
{
    bw_scene *scene = brick->scene;
    const bw_type_body *source = find_entity(brick, from), *target = find_entity(brick, to);

    if (!source || !target)
        return refuse_entity(brick, source ? to : from);
    if (!bw_find_signal(scene, event, source->events, source->event_count))
        return bw_fail(&scene->error, BW_ERROR_NOT_FOUND, "The entity \"%s\" has no event \"%s\"",
                       from, event ? event : "");
    if (!bw_find_signal(scene, input, target->inputs, target->input_count))
        return bw_fail(&scene->error, BW_ERROR_NOT_FOUND, "The entity \"%s\" has no input \"%s\"",
                       to, input ? input : "");
    bw_writer_wire(&brick->writer, cuts, from, event, to, input);
    return written(brick);
}

bw_result
bw_brick_connect(bw_brick *brick, const char *from, const char *event, const char *to,
                 const char *input)
{
    return wire(brick, false, from, event, to, input);
}

bw_result
bw_brick_disconnect(bw_brick *brick, const char *from, const char *event, const char *to,
                    const char *input)
{
    return wire(brick, true, from, event, to, input);
}

static void
write_section(bw_bytes *body, const char *tag, const void *data, uint32_t size)
{
    bw_write_bytes(body, tag, 4);
    bw_write_word(body, size);
    bw_write_bytes(body, data, size);
}

bw_result
bw_brick_save(bw_brick *brick, const void **bytes, size_t *size)
{
    /* A program with no trees: each of its counts and flags is a zero. */
    static const struct {
        char tag[5];
        uint32_t zeros;
    } empty[] = { { "STRS", 0 }, { "TYPE", 1 }, { "REGS", 1 }, { "DECL", 6 },
                  { "TREE", 6 }, { "NODE", 0 }, { "SITE", 1 }, { "CODE", 1 } };
    static const uint8_t zeros[6];
    bw_bytes section = { .allocator = brick->file.allocator }, body = section;

    bw_write_number(&section, 0);
    bw_write_number(&section, 1);
    bw_writer_finish(&brick->writer, brick->name, brick->layer, &section);
    for (size_t i = 0; i < sizeof empty / sizeof *empty; i++)
        write_section(&body, empty[i].tag, zeros, empty[i].zeros);
    write_section(&body, BW_BRICKS_SECTION, section.data, section.size);

    bw_bytes_release(&brick->file);
    bw_write_bytes(&brick->file, BW_FORMAT_MAGIC, 4);
    bw_write_word(&brick->file, BW_FORMAT_VERSION);
    bw_write_word(&brick->file, BW_FORMAT_HEADER_SIZE + body.size);
    bw_write_word(&brick->file, bw_crc32(body.data, body.size));
    bw_write_bytes(&brick->file, body.data, body.size);

    const bool failed = section.failed || body.failed || brick->file.failed;
    *bytes = failed ? NULL : brick->file.data;
    *size = failed ? 0 : brick->file.size;
    bw_bytes_release(&section);
    bw_bytes_release(&body);
    return failed ? bw_scene_out_of_memory(brick->scene) : BW_OK;
}
