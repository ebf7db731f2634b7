/* Reads and verifies the "perc" section. */
#include "core/program/reader.h"
#include "core/values/elementary.h"
#include "perception/tuning/tuning.h"

#include <brickwork/module.h>

typedef struct {
    bw_reader in;
    bw_tuning *tuning;
    bw_arena arena;
    bool starved;
} reading;

typedef struct {
    bw_tuned *name; /* NULL for a kind that a newer compiler knows. */
    bw_tuning_data data;
} record;

static void *
got(reading *r, void *block)
{
    r->starved |= !block;
    bw_require(&r->in, block != NULL, "memory ran out");
    return block;
}

/* On failure the count is 0. */
static void *
read_table(reading *r, uint32_t *count, size_t size)
{
    *count = bw_read_count(&r->in);

    void *items = got(r, bw_arena_allocate(&r->arena, *count, size));
    if (!items)
        *count = 0;
    return items;
}

static float
read_between(reading *r, float least, float most)
{
    const float number = bw_read_float(&r->in);

    return bw_require(&r->in, number >= least && number <= most, "a number is out of range")
               ? number
               : least;
}

static float
read_amount(reading *r)
{
    return read_between(r, 0, BW_TUNING_MOST);
}

static float
read_positive(reading *r)
{
    return read_between(r, BW_TUNING_LEAST, BW_TUNING_MOST);
}

static float
read_signed(reading *r)
{
    return read_between(r, -BW_TUNING_MOST, BW_TUNING_MOST);
}

/* NULL for an empty name. */
static bw_tuned *
read_name(reading *r, uint32_t kind)
{
    const bw_key key = { bw_read_text(&r->in), "", kind };

    if (!*key.name)
        return NULL;
    return got(r, bw_symbols_intern(&r->tuning->names, &r->arena.allocator, key, sizeof(bw_tuned)));
}

/* Returns how far the coffin reaches. */
static float
read_stations(reading *r, bw_shape *shape)
{
    float reach = 0;

    shape->stations = read_table(r, &shape->station_count, sizeof(bw_station));
    bw_require(&r->in, shape->station_count >= 2 && shape->station_count <= BW_MAX_STATIONS,
               "a coffin has too few or too many widths");
    for (uint32_t i = 0; i < shape->station_count; i++) {
        bw_station *station = &shape->stations[i];

        station->x = read_signed(r);
        station->half_width = read_amount(r);
        if (i > 0 && bw_require(&r->in, station->x - station[-1].x >= BW_TUNING_LEAST / 2,
                                "a coffin's widths are out of order"))
            station[-1].slope =
                (station->half_width - station[-1].half_width) / (station->x - station[-1].x);
        reach = fmaxf(reach,
                      sqrtf(station->x * station->x + station->half_width * station->half_width));
    }
    return reach;
}

/* Returns how far the shape reaches. */
static float
read_shape(reading *r, bw_shape *shape)
{
    double sine, cosine;

    shape->name = bw_read_text(&r->in);
    shape->kind = (bw_shape_kind)bw_read_below(&r->in, BW_SHAPE_KIND_COUNT);
    shape->direction = read_between(r, -360, 360);
    bw_sine_cosine(shape->direction, &sine, &cosine);
    shape->sine = (float)sine;
    shape->cosine = (float)cosine;
    shape->nearest = read_amount(r);
    shape->farthest = read_between(r, shape->nearest, BW_TUNING_MOST);
    shape->per_metre = 1 / fmaxf(shape->farthest - shape->nearest, BW_TUNING_LEAST);
    shape->soonest = read_amount(r);
    shape->latest = read_amount(r);
    shape->below = read_amount(r);
    shape->above = read_amount(r);
    if (shape->kind == BW_SHAPE_COFFIN)
        return read_stations(r, shape);

    shape->angle = read_between(r, 0, 180);
    bw_sine_cosine(shape->angle, &sine, &cosine);
    /* With -1, rounding would leave a gap straight behind a full circle. */
    shape->least_cosine = shape->angle < 180 ? (float)cosine : -2;
    return shape->farthest;
}

static void
read_senses(reading *r, bw_senses *senses)
{
#define BW_NUMBER(field, element, attribute, initial, least, most, whole)                          \
    senses->field = read_between(r, least, most);
#include "perception/tuning/senses.def"
#undef BW_NUMBER
    senses->allies = bw_read_number(&r->in);
    senses->barks = read_name(r, BW_TUNING_BARKS);

    senses->shapes = read_table(r, &senses->shape_count, sizeof(bw_shape));
    for (uint32_t i = 0; i < senses->shape_count && !r->in.problem; i++)
        senses->reach = fmaxf(senses->reach, read_shape(r, &senses->shapes[i]));
    /* Whatever rounding lets into a shape must be within reach. */
    senses->reach *= 1.001F;

    senses->lights = read_table(r, &senses->light_count, sizeof(bw_light_step));
    for (uint32_t i = 0; i < senses->light_count; i++) {
        senses->lights[i].below = read_between(r, 0, 1);
        senses->lights[i].scale = read_positive(r);
    }
    senses->stances = read_table(r, &senses->stance_count, sizeof(bw_stance_rule));
    for (uint32_t i = 0; i < senses->stance_count; i++) {
        senses->stances[i].stance = read_name(r, BW_TUNING_STANCE);
        senses->stances[i].scale = read_positive(r);
        senses->stances[i].needs = bw_read_below(&r->in, BW_MAX_BONES + 1);
    }
}

static void
read_stance(reading *r, bw_stance *stance)
{
    stance->bone_count = bw_read_below(&r->in, BW_MAX_BONES + 1);
    for (uint32_t i = 0; i < stance->bone_count; i++) {
        stance->bones[i].x = read_signed(r);
        stance->bones[i].y = read_signed(r);
        stance->bones[i].z = read_signed(r);
    }
    stance->needs = bw_read_below(&r->in, stance->bone_count + 1);
    bw_require(&r->in, stance->needs > 0, "a stance needs no bone");
    stance->scale = read_positive(r);
    stance->footstep = read_name(r, BW_TUNING_SOUND);
    stance->stride = read_positive(r);
}

static void
read_change(reading *r, bw_change *change)
{
    change->lifetime = read_positive(r);
    change->priority = read_amount(r);
    change->height = read_signed(r);
    change->type = bw_read_text(&r->in);
    change->property = bw_read_text(&r->in);
    change->values = bw_read_below(&r->in, 4);
}

static void
read_lines(reading *r, bw_lines *lines, uint32_t ranks)
{
    lines->items = read_table(r, &lines->count, sizeof(bw_line));
    for (uint32_t i = 0; i < lines->count && !r->in.problem; i++) {
        bw_line *line = &lines->items[i];

        line->text = got(r, bw_symbols_intern(&r->tuning->texts, &r->arena.allocator,
                                              bw_named(bw_read_text(&r->in)), sizeof(bw_text_use)));
        line->seconds = read_positive(r);
        line->rank = bw_read_below(&r->in, ranks);
    }
}

static void
read_barks(reading *r, bw_barks *barks)
{
    barks->pools = read_table(r, &barks->pool_count, sizeof(bw_bark_pool));
    for (uint32_t i = 0; i < barks->pool_count && !r->in.problem; i++) {
        bw_bark_pool *pool = &barks->pools[i];

        pool->event = bw_read_text(&r->in);
        pool->states = bw_read_below(&r->in, 1U << BW_ALERTNESS_COUNT);
        pool->gap = read_amount(r);
        read_lines(r, &pool->lines, BW_MAX_TIERS);
        bw_require(&r->in, pool->lines.count > 0, "a bark has no line");
    }
}

static void
read_conversation(reading *r, bw_conversation *conversation)
{
    conversation->speakers = bw_read_below(&r->in, BW_MAX_SPEAKERS + 1);
    conversation->distance = read_positive(r);
    conversation->patience = read_positive(r);
    conversation->ends_at = read_amount(r);
    read_lines(r, &conversation->lines, conversation->speakers);
    read_lines(r, &conversation->pauses, 1);
    read_lines(r, &conversation->resumes, 1);
    bw_require(&r->in, conversation->lines.count > 0, "a conversation has no line");
}

static void
read_data(reading *r, bw_tuning_kind kind, bw_tuning_data *data)
{
    switch (kind) {
    case BW_TUNING_SENSES:
        read_senses(r, &data->senses);
        break;
    case BW_TUNING_STANCE:
        read_stance(r, &data->stance);
        break;
    case BW_TUNING_SOUND:
        data->sound.radius = read_amount(r);
        data->sound.priority = read_amount(r);
        data->sound.fair = bw_read_below(&r->in, 2);
        break;
    case BW_TUNING_CHANGE:
        read_change(r, &data->change);
        break;
    case BW_TUNING_BARKS:
        read_barks(r, &data->barks);
        break;
    case BW_TUNING_CONVERSATION:
        read_conversation(r, &data->conversation);
        break;
    case BW_TUNING_ROLE:
        data->role_count = bw_read_number(&r->in);
        break;
    case BW_TUNING_DIFFICULTY:
        data->difficulty.sight = read_positive(r);
        data->difficulty.hearing = read_amount(r);
        data->difficulty.decay = read_amount(r);
        data->difficulty.preferred = bw_read_below(&r->in, 2);
        break;
    case BW_TUNING_KIND_COUNT:
        break;
    }
}

/* A record has its size in front, so that kinds and fields can be appended. */
static void
read_record(reading *r, record *out)
{
    const uint32_t kind = bw_read_number(&r->in), size = bw_read_count(&r->in);
    const uint8_t *end = r->in.end;

    r->in.end = r->in.at + size;
    if (kind < BW_TUNING_KIND_COUNT) {
        out->name = read_name(r, kind);
        bw_require(&r->in, out->name != NULL, "a name is empty");
        read_data(r, (bw_tuning_kind)kind, &out->data);
    }
    r->in.at = r->in.end;
    if (!r->in.problem)
        r->in.end = end;
}

static void
drop_store(bw_tuning_store *store)
{
    if (store && --store->users == 0)
        bw_arena_release(&store->arena);
}

static void
adopt(bw_tuning *tuning, bw_tuning_store *store, const record *new)
{
    bw_tuned *name = new->name;

    store->users++;
    drop_store(name->store);
    name->store = store;
    name->data = &new->data;
    if (name->symbol.key.number == BW_TUNING_DIFFICULTY && new->data.difficulty.preferred)
        tuning->preferred = name;
    else if (tuning->preferred == name)
        tuning->preferred = NULL;
}

bw_result
bw_tuning_add(bw_tuning *tuning, const bw_allocator *allocator, const bw_program *program,
              bool behind, bw_error *error)
{
    size_t size = 0;
    const uint8_t *bytes = bw_program_section(program, BW_PERCEPTION_SECTION, &size);
    reading r = { .tuning = tuning, .arena = { *allocator, NULL } };
    record *records = NULL;
    uint32_t count = 0;

    if (!bytes)
        return BW_OK;

    /* Texts point into a copy, as the tuning can outlast its program. */
    bw_tuning_store *store = got(&r, bw_arena_allocate(&r.arena, 1, sizeof *store));
    uint8_t *copy = got(&r, bw_arena_allocate(&r.arena, size, 1));
    if (store && copy) {
        r.in = (bw_reader){ memcpy(copy, bytes, size), copy + size, NULL };
        records = read_table(&r, &count, sizeof *records);
    }
    for (uint32_t i = 0; i < count && !r.in.problem; i++)
        read_record(&r, &records[i]);
    if (r.in.problem || !store) {
        bw_arena_release(&r.arena);
        return bw_fail(error, r.starved ? BW_ERROR_MEMORY : BW_ERROR_FORMAT,
                       "The program's perception tuning cannot be read: %s", r.in.problem);
    }

    *store = (bw_tuning_store){ r.arena, 1, program };
    for (uint32_t i = 0; i < count; i++) {
        if (records[i].name && !(behind && records[i].name->data))
            adopt(tuning, store, &records[i]);
    }
    drop_store(store);
    return BW_OK;
}

void
bw_tuning_release(bw_tuning *tuning, const bw_allocator *allocator)
{
    const bw_tuned *name;

    for (uint32_t i = 1; (name = bw_symbols_at(&tuning->names, i)); i++)
        drop_store(name->store);
    bw_symbols_destroy(&tuning->names, allocator);
    bw_symbols_destroy(&tuning->texts, allocator);
}

const bw_tuned *
bw_tuning_find(const bw_tuning *tuning, bw_tuning_kind kind, const char *name)
{
    const bw_tuned *found =
        name ? bw_symbols_find(&tuning->names, (bw_key){ name, "", kind }) : NULL;

    return found && found->data ? found : NULL;
}
