/* Takes in a program's entity types and bricks. */
#include "core/service.h"
#include "scene/bricks/format.h"

void
bw_enter_brick(bw_scene *scene, bw_known_brick *brick)
{
    bw_record *records = scene->records;

    for (uint32_t i = 0; i < brick->definition_count; i++) {
        bw_definition *definition = &brick->definitions[i];

        definition->next = records[definition->record].definitions;
        records[definition->record].definitions = definition;
    }
    for (uint32_t i = 0; i < brick->setting_count; i++) {
        bw_setting *setting = &brick->settings[i];

        setting->next = records[setting->record].settings;
        records[setting->record].settings = setting;
    }
    for (uint32_t i = 0; i < brick->referrer_count; i++) {
        bw_referrer *referrer = &brick->referrers[i];

        referrer->next = records[referrer->target].referrers;
        records[referrer->target].referrers = referrer;
    }
    for (uint32_t i = 0; i < brick->wiring_count; i++)
        bw_add_wiring(scene, &brick->wirings[i]);
}

static bool
open_section(bw_scene_reader *in, const bw_program *program, const char *tag)
{
    size_t size;
    const uint8_t *bytes = bw_program_section(program, tag, &size);

    bw_require(&in->reader, in->reader.at == in->reader.end, "a section has bytes left over");
    if (!bytes || in->reader.problem)
        return false;
    in->reader = (bw_reader){ .at = bytes, .end = bytes + size };
    return true;
}

/* Their ids lie in a program that the scene is not going to keep. */
static void
drop_records_from(bw_scene *scene, uint32_t first)
{
    memset(&scene->records[first], 0, (scene->record_count - first) * sizeof *scene->records);
    memset(scene->ids.slots, 0, scene->ids.capacity * sizeof *scene->ids.slots);
    scene->record_count = first;
    scene->ids.count = 0;
    for (uint32_t i = 1; i < first; i++) {
        if (scene->records[i].id)
            bw_hash_insert(&scene->ids, bw_hash_text(scene->records[i].id), i);
    }
}

/* So that a switch need not move the world's arrays, which would cost a frame. It is only a head
   start: if memory runs out here, the switch will say so. */
static void
expect_entities(bw_scene *scene)
{
    uint32_t waiting = 0;

    for (uint32_t i = 1; i <= scene->bricks.count; i++) {
        const bw_known_brick *brick = bw_brick_at(scene, i);

        waiting += brick && brick->rank == 0 ? brick->definition_count : 0;
    }
    if (bw_world_expect(scene->world, waiting + waiting / 16))
        bw_reserve(&scene->allocator, &scene->by_slot, &scene->slot_capacity,
                   scene->record_count + (size_t)waiting / 16, sizeof *scene->by_slot);
}

void
bw_drop_arrivals(bw_scene *scene, bw_arrival_set *set)
{
    drop_records_from(scene, set->known_records);
    bw_arena_release(&set->arena);
}

bw_result
bw_read_arrivals(bw_scene *scene, const bw_program *program, const bw_pack *replaced,
                 bw_arrival_set *set)
{
    bw_scene_reader in = { .scene = scene, .arena = &set->arena, .replaced = replaced };
    const bw_arrivals *bricks = &set->bricks;
    size_t wirings = 0;

    *set = (bw_arrival_set){ .arena.allocator = scene->allocator,
                             .main = scene->main_brick,
                             .known_records = scene->record_count };
    if (open_section(&in, program, BW_TYPES_SECTION))
        set->types = bw_read_types(&in);
    if (open_section(&in, program, BW_BRICKS_SECTION))
        set->bricks = bw_read_bricks(&in, &set->main);
    bw_require(&in.reader, in.reader.at == in.reader.end, "a section has bytes left over");
    for (uint32_t i = 0; !in.reader.problem && i < bricks->count; i++)
        wirings += bricks->items[i].brick ? bricks->items[i].brick->wiring_count : 0;
    if (!in.reader.problem && bw_reserve_wires(scene, wirings) &&
        (set->pack = bw_arena_allocate(&scene->arena, 1, sizeof *set->pack)))
        return BW_OK;
    bw_drop_arrivals(scene, set);
    if (in.out_of_memory || !in.reader.problem)
        return bw_scene_out_of_memory(scene);
    return bw_fail(&scene->error, BW_ERROR_FORMAT, "The compiled brick is not valid: %s",
                   in.reader.problem);
}

void
bw_enter_arrivals(bw_scene *scene, const bw_arrival_set *set, bw_program *program)
{
    for (uint32_t i = 0; i < set->types.count; i++) {
        bw_scene_type *type = bw_symbols_at(&scene->types, set->types.items[i].name);
        bw_type_body *body = set->types.items[i].type;

        if (type->body)
            continue;
        /* After a reload, its base may be another program's type that still extends it. */
        if (bw_type_extends(scene, body->base, type->symbol.index))
            body->base = 0;
        type->body = body;
        type->pack = set->pack;
    }
    for (uint32_t i = 0; i < set->bricks.count; i++) {
        bw_brick_name *name = bw_symbols_at(&scene->bricks, set->bricks.items[i].name);

        if (!name->brick) {
            name->pack = set->pack;
            bw_enter_brick(scene, name->brick = set->bricks.items[i].brick);
        }
    }
    bw_program_retain(program);
    *set->pack = (bw_pack){ scene->packs, program, set->arena, NULL };
    scene->packs = set->pack;
    scene->main_brick = set->main;
}

bw_result
bw_scene_add(bw_scene *scene, bw_program *program)
{
    bw_arrival_set set;

    if (!program)
        return bw_fail(&scene->error, BW_ERROR_ARGUMENT, "The program is missing");
    if (bw_scene_require_rest(scene) != BW_OK)
        return BW_ERROR_BUSY;

    bw_result result = bw_read_arrivals(scene, program, NULL, &set);
    if (result != BW_OK)
        return result;
    scene->switching = true; /* Keeps the world's observers from adding or switching. */
    result = bw_world_link_behind(scene->world, program);
    scene->switching = false;
    if (result != BW_OK) {
        bw_drop_arrivals(scene, &set);
        return bw_fail(&scene->error, result, "%s", bw_world_error(scene->world));
    }
    bw_enter_arrivals(scene, &set, program);
    expect_entities(scene);
    return BW_OK;
}
