/* Reads and verifies the tuning of one type. After the first problem, all counts are 0. */
#include "core/program/reader.h"
#include "interaction/tuning/tuning.h"

const char bw_tuning_no_memory[] = "out of memory";

typedef struct {
    bw_reader in;
    bw_tuning *tuning;
    bw_repertoire *repertoire;
    const bw_world *world;
} reading;

static uint32_t
read_count(reading *r, uint32_t most)
{
    const uint32_t count = bw_read_count(&r->in);

    return bw_require(&r->in, count <= most, "a count is too large") ? count : 0;
}

static void *
read_array(reading *r, uint32_t *count, uint32_t most, size_t size)
{
    *count = read_count(r, most);

    void *items = *count ? bw_arena_allocate(&r->tuning->arena, *count, size) : NULL;
    if (*count && !bw_require(&r->in, items != NULL, bw_tuning_no_memory))
        *count = 0;
    return items;
}

static void *
intern(reading *r, bw_symbols *table, const char *name, size_t size)
{
    void *item = bw_symbols_intern(table, &r->repertoire->allocator, bw_named(name), size);

    bw_require(&r->in, item != NULL, bw_tuning_no_memory);
    return item;
}

static const char *
read_name(reading *r)
{
    const bw_symbol *name = intern(r, &r->repertoire->names, bw_read_text(&r->in), sizeof *name);

    return name ? name->key.name : "";
}

/* NULL for "". */
static const bw_kind *
read_kind(reading *r)
{
    const char *name = bw_read_text(&r->in);

    return *name ? intern(r, &r->repertoire->kinds, name, sizeof(bw_kind)) : NULL;
}

static float
read_from(reading *r, float least)
{
    const float number = bw_read_float(&r->in);

    return bw_require(&r->in, number >= least && number <= BW_MAX_TUNED_NUMBER,
                      "a number is out of range")
               ? number
               : 1;
}

static float
read_signed(reading *r)
{
    return read_from(r, -BW_MAX_TUNED_NUMBER);
}

static bw_vec3
read_vector(reading *r)
{
    const float x = read_signed(r), y = read_signed(r), z = read_signed(r);

    return (bw_vec3){ x, y, z };
}

static bw_pose
read_pose(reading *r)
{
    const bw_vec3 position = read_vector(r);

    return (bw_pose){ position, read_signed(r) };
}

static bw_tree_use
read_tree(reading *r)
{
    bw_tree_use use = { .name = bw_read_text(&r->in) };

    if (*use.name && r->world) {
        use.id = bw_world_find_tree(r->world, use.name);
        bw_require(&r->in, use.id.index != 0, "a tree is missing");
    }
    return use;
}

static bw_postures
posture_bit(reading *r, const char *name)
{
    bw_symbols *names = &r->repertoire->postures;
    const bw_symbol *known = bw_symbols_find(names, bw_named(name));

    if (!known &&
        bw_require(&r->in, names->count < BW_MAX_POSTURE_NAMES, "there are over 32 postures"))
        known = intern(r, names, name, sizeof *known);
    return known ? 1U << (known->index - 1) : 0;
}

static bw_postures
read_postures(reading *r)
{
    bw_postures postures = 0;

    for (uint32_t count = bw_read_count(&r->in); count > 0; count--)
        postures |= posture_bit(r, bw_read_text(&r->in));
    return postures;
}

static uint32_t
read_slot_names(reading *r)
{
    uint32_t mask = 0;

    for (uint32_t count = bw_read_count(&r->in); count > 0; count--) {
        const char *name = bw_read_text(&r->in);

        for (uint32_t i = 0; i < r->tuning->slot_count; i++)
            mask |= (uint32_t)(!*name || strcmp(name, r->tuning->slots[i].name) == 0) << i;
    }
    return mask;
}

static void
read_outline(reading *r, bw_shape_rule *shape)
{
    bw_point outline[BW_OUTLINE_CORNERS];
    const uint32_t count = read_count(r, BW_OUTLINE_CORNERS);
    bw_point *triangles = bw_arena_allocate(&r->tuning->arena, count, 3 * sizeof *triangles);

    for (uint32_t i = 0; i < count; i++) {
        outline[i].x = read_signed(r);
        outline[i].y = read_signed(r);
    }
    if (bw_require(&r->in, triangles != NULL, bw_tuning_no_memory)) {
        shape->triangles = triangles;
        shape->triangle_count = bw_outline_triangles(outline, count, triangles);
    }
}

static void
read_shape(reading *r, bw_shape_rule *shape)
{
    shape->kind = (bw_shape_kind)bw_read_below(&r->in, BW_SHAPE_KIND_COUNT);
    if (shape->kind == BW_SHAPE_SLOTS) {
        shape->mask = read_slot_names(r);
        return;
    }
    shape->pose = read_pose(r);
    shape->inner = read_from(r, 0);
    shape->outer = read_from(r, shape->inner);
    shape->angle = read_from(r, 0);
    shape->weight = read_from(r, 0);
    bw_require(&r->in, shape->angle <= 180, "an angle is out of range");
    if (shape->kind == BW_SHAPE_OUTLINE)
        read_outline(r, shape);
    if (shape->kind == BW_SHAPE_POSTURE)
        shape->mask = read_postures(r);
}

static bw_wish
read_wish(reading *r)
{
    bw_wish wish = { .mode = (bw_wish_mode)bw_read_below(&r->in, BW_WISH_COUNT) };

    if (wish.mode == BW_WISH_TYPE) {
        wish.kind = read_kind(r);
        bw_require(&r->in, wish.kind != NULL, "a type has no name");
    }
    return wish;
}

static bw_rule
read_rule(reading *r)
{
    bw_rule rule;
    bw_alternative *each = read_array(r, &rule.count, BW_MAX_ALTERNATIVES, sizeof *each);
    uint32_t room = BW_MAX_RULE_SHAPES;

    rule.alternatives = each;
    for (uint32_t i = 0; i < rule.count; i++, each++) {
        each->postures = read_postures(r);
        if (!each->postures)
            each->postures = BW_ALL_POSTURES;
        each->grip = (bw_grip)bw_read_below(&r->in, BW_GRIP_COUNT);
        each->left = read_wish(r);
        each->right = read_wish(r);
        each->surface = read_wish(r);
        each->lays_target = bw_read_below(&r->in, 2);
        bw_require(&r->in,
                   each->left.mode != BW_WISH_SOMETHING && each->right.mode != BW_WISH_SOMETHING,
                   "a hand does not say what it holds");

        bw_shape_rule *shapes = read_array(r, &each->shape_count, room, sizeof *shapes);
        each->shapes = shapes;
        room -= each->shape_count;
        for (uint32_t k = 0; k < each->shape_count; k++)
            read_shape(r, &shapes[k]);
    }
    return rule;
}

static void
read_subaction(reading *r, bw_subaction *subaction)
{
    subaction->name = read_name(r);
    subaction->tree = read_tree(r);
    subaction->check = read_tree(r);
    subaction->weight = read_from(r, 0);
    subaction->seconds = read_from(r, 0);
    subaction->rule = read_rule(r);
}

static void
summarize(bw_offer *offer)
{
    bool always_in_slot = true;

    offer->range = 1;
    for (uint32_t i = 0; i < offer->rule.count; i++) {
        const bw_alternative *each = &offer->rule.alternatives[i];
        uint32_t slots = 0;

        for (uint32_t k = 0; k < each->shape_count; k++) {
            if (each->shapes[k].kind == BW_SHAPE_SECTOR)
                offer->range = fmaxf(offer->range, each->shapes[k].outer);
            slots |= each->shapes[k].kind == BW_SHAPE_SLOTS ? each->shapes[k].mask : 0;
        }
        offer->takes_target |= each->lays_target || each->left.mode == BW_WISH_TARGET ||
                               each->right.mode == BW_WISH_TARGET;
        offer->has_shapes |= each->shape_count > 0;
        offer->slots |= slots;
        always_in_slot &= slots != 0;
    }
    offer->slots = always_in_slot ? offer->slots : 0;
}

static void
read_offer(reading *r, bw_offer *offer)
{
    offer->name = read_name(r);
    offer->label = read_name(r);
    offer->body = read_tree(r);
    offer->exit = read_tree(r);
    offer->check = read_tree(r);
    offer->actors = read_kind(r);
    offer->flags = bw_read_number(&r->in);
    offer->users = bw_read_number(&r->in);
    offer->seconds = read_from(r, 0);
    offer->linger = read_from(r, 0);
    offer->weight = read_from(r, 0);
    offer->rule = read_rule(r);
    summarize(offer);
    offer->gains = read_array(r, &offer->gain_count, BW_MAX_NEEDS, sizeof *offer->gains);
    for (uint32_t i = 0; i < offer->gain_count; i++) {
        offer->gains[i].need = read_name(r);
        offer->gains[i].gain = read_signed(r);
        offer->gains[i].advertised = read_signed(r);
    }
    offer->subactions =
        read_array(r, &offer->subaction_count, BW_MAX_SUBACTIONS, sizeof *offer->subactions);
    for (uint32_t i = 0; i < offer->subaction_count; i++)
        read_subaction(r, &offer->subactions[i]);
}

static void
read_actor(reading *r, bw_actor_tuning *actor)
{
#define X(name, initial, least) actor->name = read_from(r, (float)(least));
    BW_ACTOR_NUMBERS(X)
#undef X
    actor->posture_count = read_count(r, BW_MAX_POSTURES);
    bw_require(&r->in, actor->posture_count > 0, "an actor has no posture");
    for (uint32_t i = 0; i < actor->posture_count; i++) {
        bw_posture *posture = &actor->postures[i];

        posture->name = read_name(r);
        posture->bit = posture_bit(r, posture->name);
        posture->from = read_postures(r);
        posture->cost = read_from(r, 0);
        posture->seconds = read_from(r, 0);
        posture->carries = bw_read_below(&r->in, 2) || i == 0;
        posture->on_floor = bw_read_below(&r->in, 2) || i == 0;
    }
    actor->need_count = read_count(r, BW_MAX_NEEDS);
    for (uint32_t i = 0; i < actor->need_count; i++) {
        bw_need *need = &actor->needs[i];

        need->name = read_name(r);
        need->seconds = read_from(r, 0.001F);
        need->start = fminf(read_from(r, 0), 1);
        need->weight = read_from(r, 0);
    }
}

static void
read_furniture(reading *r, bw_tuning *tuning)
{
    tuning->slots = read_array(r, &tuning->slot_count, BW_MAX_SLOTS, sizeof *tuning->slots);
    for (uint32_t i = 0; i < tuning->slot_count; i++) {
        bw_slot *slot = &tuning->slots[i];

        slot->name = read_name(r);
        slot->postures = read_postures(r);
        slot->pose = read_pose(r);
        slot->approach = read_vector(r);
    }
    tuning->surfaces =
        read_array(r, &tuning->surface_count, BW_MAX_SURFACES, sizeof *tuning->surfaces);
    for (uint32_t i = 0; i < tuning->surface_count; i++) {
        bw_tabletop *surface = &tuning->surfaces[i];

        surface->position = read_vector(r);
        surface->half_x = read_from(r, 0) / 2;
        surface->half_y = read_from(r, 0) / 2;
        surface->reach = read_from(r, 0);
        surface->places = bw_read_below(&r->in, BW_MAX_SURFACE_PLACES + 1);
    }
}

const char *
bw_tuning_read(bw_tuning *tuning, bw_repertoire *repertoire, const bw_world *world)
{
    reading state = {
        { tuning->bytes, tuning->bytes + tuning->size, NULL }, tuning, repertoire, world
    };
    reading *r = &state;

    tuning->ancestors = read_array(r, &tuning->ancestor_count, UINT32_MAX, sizeof(bw_kind *));
    for (uint32_t i = 0; i < tuning->ancestor_count; i++)
        tuning->ancestors[i] = read_kind(r);
    tuning->hands = bw_read_below(&r->in, 3);
    tuning->actor.queue = bw_read_below(&r->in, BW_MAX_QUEUE + 1);
    if (tuning->actor.queue)
        read_actor(r, &tuning->actor);
    read_furniture(r, tuning);
    bw_require(&r->in,
               !!tuning->hands + !!tuning->actor.queue +
                       (tuning->slot_count + tuning->surface_count > 0) <=
                   1,
               "a type is more than one of actor, carryable and furniture");
    tuning->offers = read_array(r, &tuning->offer_count, UINT32_MAX, sizeof *tuning->offers);
    for (uint32_t i = 0; i < tuning->offer_count; i++)
        read_offer(r, &tuning->offers[i]);
    return r->in.problem;
}
