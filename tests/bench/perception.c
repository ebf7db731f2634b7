/* Crowds of guards around a few targets, with the rays of the built-in space. The level is made of
   equal compounds, so that a larger one has the same density. */
#include "emit/compile.h"

#include <perception/module.h>
#include <scene/space/solids.h>
#include <stdlib.h>
#include <time.h>

enum {
    /* Of a compound. */
    SIDE = 100,
    GUARDS = 250,
    TARGETS = 4,
    BLOCKS = 500,
    LEAST_PAIRS = 500,
    RAY_BUDGET = 768,
    ROOMS_ACROSS = 10,

    HZ = 60,
    WARM_UP = 120,
    TIMED = 30,
    ROUNDS = 15
};

static const char source[] =
    "<brickwork format='1'><import href='brickwork:perception'/>"
    "<tree name='Guard'><WaitUntil test='alertness == fighting and awareness == unaware"
    "  and threat != none and threat_visible and suspicion > 0 and lead == body"
    "  and last_known == lead_position and last_known_time > 0'/></tree></brickwork>";

typedef struct {
    bw_entity_id entity;
    bw_pose home, pose;
    float phase;
} Actor;

typedef struct {
    uint32_t compounds, frame;
    bw_world *world;
    bw_perception *perception;
    bw_space space;
    bw_solids solids;
    /* Without the index: each block's bounds, and the block by itself for the exact test. */
    bw_box *boxes;
    bw_solids *singles;
    Actor *actors; /* By slot. */
    double best;   /* Milliseconds an update. */
    uint32_t least_pairs, checksum;
    float longest_wait;
    guint64 rays, blocked;
} Level;

static double
now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void
require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "bench-perception: %s\n", what);
        exit(1);
    }
}

static float
draw(GRand *random, double low, double high)
{
    return (float)g_rand_double_range(random, low, high);
}

/* ---- The space ---- */

static bool
locate(void *user, bw_entity_id entity, bw_pose *pose)
{
    *pose = ((Level *)user)->actors[entity.slot].pose;
    return true;
}

static void
cast_indexed(void *user, const bw_ray *rays, uint32_t count, bw_hit *hits)
{
    bw_solids_cast(&((Level *)user)->solids, rays, count, hits);
}

static void
cast_at_all(void *user, const bw_ray *rays, uint32_t count, bw_hit *hits)
{
    const Level *level = user;

    for (uint32_t i = 0; i < count; i++) {
        const bw_vec3 from = rays[i].from, to = rays[i].to;
        const float low_x = fminf(from.x, to.x), high_x = fmaxf(from.x, to.x);
        const float low_y = fminf(from.y, to.y), high_y = fmaxf(from.y, to.y);

        hits[i] = (bw_hit){ 0 };
        for (uint32_t block = 0; block < level->compounds * BLOCKS; block++) {
            const bw_box *box = &level->boxes[block];
            bw_hit hit;

            if (box->low.x > high_x || box->high.x < low_x || box->low.y > high_y ||
                box->high.y < low_y)
                continue;
            bw_solids_cast(&level->singles[block], &rays[i], 1, &hit);
            if (hit.blocked && (!hits[i].blocked || hit.distance < hits[i].distance))
                hits[i] = hit;
        }
    }
}

/* ---- The level ---- */

static bw_vec3
centre_of(const Level *level, uint32_t compound)
{
    const uint32_t row = (uint32_t)ceil(sqrt(level->compounds));
    const uint32_t x = compound % row * SIDE, y = compound / row * SIDE;

    return (bw_vec3){ (float)x, (float)y, 0 };
}

/* Crates, and a wall for every two, half of them turned. */
static void
add_block(Level *level, GRand *random, bw_vec3 centre, uint32_t index)
{
    const bw_vec3 size = index % 3 ? (bw_vec3){ 1, 1, 1 } : (bw_vec3){ 3, 0.3F, 3 };
    const float x = draw(random, -SIDE / 2.0, SIDE / 2.0),
                y = draw(random, -SIDE / 2.0, SIDE / 2.0);
    const bw_pose pose = { { centre.x + x, centre.y + y, 0 },
                           index % 2 ? draw(random, 0, 360) : 0 };
    const bw_prism prism = bw_prism_of_size(size, pose, 1);
    bw_solids *solids = level->singles ? &level->singles[index] : &level->solids;
    uint32_t number;

    if (level->singles) {
        *solids = bw_solids_make(NULL);
        level->boxes[index] = bw_prism_bounds(&prism);
    }
    require(bw_solids_add(solids, &prism, (bw_entity_id){ 1000000 + index, 1 }, BW_SOLID_OPAQUE,
                          &number) == BW_OK,
            "a block was refused");
}

/* Guards stand around the targets, and face roughly toward them. */
static void
add_actor(Level *level, GRand *random, bw_vec3 centre, bool is_guard)
{
    const bw_agent_def agent = BW_AGENT_DEF(.tree = bw_world_find_tree(level->world, NULL));
    const bw_guard_def guard = BW_GUARD_DEF(.senses = "Default", .team = 1);
    const bw_target_def target = BW_TARGET_DEF(.stance = "standing");
    const float distance = is_guard ? draw(random, 4, 26) : draw(random, 0, 4);
    const float bearing = draw(random, 0, 2 * G_PI), astray = draw(random, -33, 33);
    const bw_pose pose = { { centre.x - distance * cosf(bearing),
                             centre.y - distance * sinf(bearing), 0 },
                           bearing * 180 / (float)G_PI + astray };
    bw_entity_id entity;

    require(bw_agent_spawn(level->world, &agent, &entity) == BW_OK, "an agent was refused");
    level->actors[entity.slot] = (Actor){ entity, pose, pose, draw(random, 0, 7) };
    require((is_guard ? bw_perception_set_guard(level->perception, entity, &guard)
                      : bw_perception_set_target(level->perception, entity, &target)) == BW_OK,
            bw_perception_error(level->perception));
}

/* Square rooms, each with a choke to the east and one to the north. */
static void
add_rooms(Level *level, bw_vec3 centre)
{
    const float side = (float)SIDE / ROOMS_ACROSS;

    for (int i = 0; i < ROOMS_ACROSS * ROOMS_ACROSS; i++) {
        const int column = i % ROOMS_ACROSS, row = i / ROOMS_ACROSS;
        const float x = centre.x + side * ((float)column + 0.5F) - SIDE / 2.0F;
        const float y = centre.y + side * ((float)row + 0.5F) - SIDE / 2.0F;
        const bw_area_def area =
            BW_AREA_DEF(.pose = { { x, y, 0 }, 0 }, .extent = { side, side, 3 });
        const bw_choke_def east = BW_CHOKE_DEF(.position = { x + side / 2, y, 0 }, .reach = 1);
        const bw_choke_def north = BW_CHOKE_DEF(.position = { x, y + side / 2, 0 }, .reach = 1);
        bw_entity_id one, other;

        require(bw_entity_create(level->world, NULL, &one) == BW_OK &&
                    bw_entity_create(level->world, NULL, &other) == BW_OK &&
                    bw_perception_set_area(level->perception, one, &area) == BW_OK &&
                    bw_perception_set_choke(level->perception, one, &east) == BW_OK &&
                    bw_perception_set_choke(level->perception, other, &north) == BW_OK,
                "a room was refused");
    }
}

static void
build(Level *level, bw_program *program, uint32_t compounds, bool plain)
{
    bw_perception_def def = BW_PERCEPTION_DEF_DEFAULT;

    *level = (Level){
        .compounds = compounds,
        .space =
            BW_SPACE(.cast = plain ? cast_at_all : cast_indexed, .locate = locate, .user = level),
        .solids = bw_solids_make(NULL),
        .boxes = plain ? g_new(bw_box, compounds * BLOCKS) : NULL,
        .singles = plain ? g_new(bw_solids, compounds * BLOCKS) : NULL,
        .actors = g_new0(Actor, compounds * (GUARDS + TARGETS)),
        .best = INFINITY,
        .least_pairs = UINT32_MAX,
    };
    def.space = &level->space;
    def.ray_budget = compounds * RAY_BUDGET;
    require(bw_world_create(NULL, &level->world) == BW_OK &&
                bw_world_link(level->world, program) == BW_OK &&
                bw_perception_create(level->world, &def, &level->perception) == BW_OK,
            "the world could not be made");
    level->perception->plain = plain;

    for (uint32_t i = 0; i < compounds; i++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(i % 4);
        const bw_vec3 centre = centre_of(level, i);

        for (uint32_t block = 0; block < BLOCKS; block++)
            add_block(level, random, centre, i * BLOCKS + block);
        for (uint32_t actor = 0; actor < GUARDS + TARGETS; actor++)
            add_actor(level, random, centre, actor < GUARDS);
    }
}

static void
demolish(Level *level)
{
    bw_world_destroy(level->world);
    bw_perception_destroy(level->perception);
    bw_solids_release(&level->solids);
    for (uint32_t i = 0; level->singles && i < level->compounds * BLOCKS; i++)
        bw_solids_release(&level->singles[i]);
    g_free(level->singles);
    g_free(level->boxes);
    g_free(level->actors);
}

/* ---- Running ---- */

/* Everyone walks and turns in every frame. Returns the time that perception took. */
static double
step(Level *level)
{
    const float time = (float)level->frame++ / HZ;

    for (uint32_t i = 0; i < level->compounds * (GUARDS + TARGETS); i++) {
        Actor *actor = &level->actors[i];
        const float sine = sinf(time + actor->phase), cosine = cosf(time + actor->phase);

        actor->pose.position.x = actor->home.position.x + sine;
        actor->pose.position.y = actor->home.position.y + cosine;
        actor->pose.heading = actor->home.heading + 10 * sine;
    }

    const double start = now();
    const bw_result result = bw_perception_update(level->perception, 1.0 / HZ);
    const double taken = now() - start;
    const bw_perception_stats stats = bw_perception_get_stats(level->perception);

    require(result == BW_OK && bw_world_update(level->world, 1.0 / HZ) == BW_OK,
            "an update failed");
    level->least_pairs = MIN(level->least_pairs, stats.pairs);
    level->longest_wait = MAX(level->longest_wait, stats.longest_wait);
    return taken;
}

static void
mix(Level *level, float number)
{
    uint32_t bits;

    memcpy(&bits, &number, sizeof bits);
    level->checksum = (level->checksum ^ bits) * 16777619U;
}

static void
sum_results(Level *level)
{
    bw_sighting sighting;

    for (uint32_t i = 0; i < level->compounds * (GUARDS + TARGETS); i++) {
        for (uint32_t index = 0; bw_perception_get_sighting(
                 level->perception, level->actors[i].entity, index, &sighting);
             index++) {
            mix(level, sighting.meter);
            mix(level, sighting.seconds);
            mix(level, sighting.last_known.x);
            for (uint32_t ray = 0; ray < sighting.ray_count; ray++)
                mix(level, sighting.rays[ray].distance);
            level->rays += sighting.ray_count;
            level->blocked += sighting.ray_count - (sighting.ray_count ? sighting.bones_clear : 0);
        }
    }
}

static void
run_round(Level *level)
{
    double total = 0;

    while (level->frame < WARM_UP)
        step(level);
    for (int i = 0; i < TIMED; i++)
        total += step(level);
    level->best = fmin(level->best, total / TIMED);
    sum_results(level);
}

static void
report(const Level *level, const char *name, const Level *base)
{
    /* A pair that has waited that long is served in the next update. */
    const double interval = 1e3 * (level->longest_wait + 1.0 / HZ);

    printf("%-12s %7u %8u %7u %7u %9.0f%% %12.0f %11.3f %7.1f\n", name, level->compounds * GUARDS,
           level->compounds * TARGETS, level->compounds * BLOCKS, level->least_pairs,
           100.0 * (double)level->blocked / (double)level->rays, interval, level->best,
           level->best / base->best);
    require(level->least_pairs >= level->compounds * LEAST_PAIRS, "too few pairs are in shapes");
    require(interval < 100.1, "a pair waited more than 100 ms");
}

static bw_program *
compile(void)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_from_text("bench.xml", source, diagnostics);
    g_autoptr(BwUnit) unit = bw_unit_new(document, diagnostics);
    g_autoptr(GBytes) bytes = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);
    bw_program *program = NULL;

    require(bytes && bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                                     &program, NULL) == BW_OK,
            "the tree does not compile");
    return program;
}

int
main(void)
{
    bw_program *program = compile();
    Level base, plain, large, rooms;

    build(&base, program, 4, false);
    build(&plain, program, 4, true);
    build(&large, program, 40, false);
    build(&rooms, program, 4, false);
    for (uint32_t i = 0; i < rooms.compounds; i++)
        add_rooms(&rooms, centre_of(&rooms, i));
    for (int round = 0; round < ROUNDS; round++) {
        run_round(&base);
        run_round(&rooms);
        run_round(&large);
        run_round(&plain);
    }
    printf("%-12s %7s %8s %7s %7s %10s %12s %11s %7s\n", "level", "guards", "targets", "blocks",
           "pairs", "blocked", "refresh, ms", "update, ms", "ratio");
    report(&base, "indexed", &base);
    report(&plain, "no index", &base);
    report(&large, "ten times", &base);
    report(&rooms, "400 areas", &base);
    require(base.checksum == plain.checksum, "the results differ without the index");
    printf("The results with and without the index are the same: %08x\n", base.checksum);

    demolish(&base);
    demolish(&plain);
    demolish(&large);
    demolish(&rooms);
    bw_program_release(program);
    return 0;
}
