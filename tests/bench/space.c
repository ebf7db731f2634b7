/* The index of solids at one density and several sizes, and then navigation. */
#include "emit/compile.h"

#include <brickwork/navigation.h>
#include <scene/space/solids.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 9,
    RAYS = 20000,
    SWITCHED = 100,
    SQUARE_METRES_EACH = 20
};

static double
now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static float
draw(uint32_t *seed, float low, float high)
{
    *seed = *seed * 1664525U + 1013904223U;
    return low + (high - low) * (float)(*seed >> 8) / (1 << 24);
}

/* Walls and crates, half of them turned. They come room by room, as in a brick, or scattered. */
static uint32_t
add(bw_solids *solids, uint32_t *seed, float side, uint32_t index, bool scattered)
{
    const bw_vec3 size = index % 3 ? (bw_vec3){ 1, 1, 1 } : (bw_vec3){ 5, 0.3f, 3 };
    const uint32_t room = index / 20, row = (uint32_t)(side / 20 + 0.5f), column = room / row;
    const float x = scattered ? draw(seed, 0, side) : (float)(room % row * 20) + draw(seed, 0, 20);
    const float y = scattered ? draw(seed, 0, side) : (float)(column * 20) + draw(seed, 0, 20);
    const bw_prism prism =
        bw_prism_of_size(size, (bw_pose){ { x, y, 0 }, index % 2 ? draw(seed, 0, 360) : 0 }, 1);
    uint32_t number;

    if (bw_solids_add(solids, &prism, (bw_entity_id){ index, 1 }, BW_SOLID_OPAQUE, &number) !=
        BW_OK)
        abort();
    return number;
}

static void
measure(uint32_t count, bool scattered)
{
    static bw_ray rays[RAYS];
    static bw_hit hits[RAYS];
    const float side = sqrtf((float)count * SQUARE_METRES_EACH);
    double adding = INFINITY, switching = INFINITY, casting = INFINITY;
    uint32_t seed = 1, blocked = 0, numbers[SWITCHED];

    /* As a guard looks at someone: eight rays from one eye. */
    for (uint32_t i = 0; i < RAYS; i += 8) {
        const float x = draw(&seed, 0, side), y = draw(&seed, 0, side);
        const float to_x = x + draw(&seed, -15, 15), to_y = y + draw(&seed, -15, 15);
        for (uint32_t bone = 0; bone < 8; bone++)
            rays[i + bone] =
                (bw_ray){ .from = { x, y, 1.6f }, .to = { to_x, to_y, 0.2f * (float)(bone + 1) } };
    }
    for (int round = 0; round < ROUNDS; round++) {
        bw_solids solids = bw_solids_make(NULL);
        double start = now();

        seed = 2;
        for (uint32_t i = 0; i < count; i++)
            add(&solids, &seed, side, i, scattered);
        adding = fmin(adding, now() - start);

        start = now();
        for (uint32_t i = 0; i < SWITCHED; i++)
            numbers[i] = add(&solids, &seed, side, i, true);
        for (uint32_t i = 0; i < SWITCHED; i++)
            bw_solids_remove(&solids, numbers[i]);
        switching = fmin(switching, now() - start);

        start = now();
        bw_solids_cast(&solids, rays, RAYS, hits);
        casting = fmin(casting, now() - start);
        bw_solids_release(&solids);
    }
    for (uint32_t i = 0; i < RAYS; i++)
        blocked += hits[i].blocked;
    printf("%-10s %8u %10.2f %20.3f %10.0f %9u%%\n", scattered ? "scattered" : "by room", count,
           adding, switching, casting * 1e6 / RAYS, blocked * 100 / RAYS);
}

#ifdef BW_HAVE_NAVIGATION
static bw_program *
compile_yard(uint32_t count, int side)
{
    g_autoptr(GString) text = g_string_new("<brick format='1' layer='location'>");
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    bw_program *program = NULL;
    uint32_t seed = 3;

    g_string_append_printf(
        text, "<block id='floor' vertices='0 0, %d 0, %d %d, 0 %d' bottom='-1' top='0'/>", side,
        side, side, side);
    for (uint32_t i = 0; i < count; i++) {
        const float x = draw(&seed, 0, (float)side), y = draw(&seed, 0, (float)side);
        g_string_append_printf(text,
                               "<entity id='m%u' type='Mesh' position='%f %f 0' "
                               "rotation='%f'><property name='size' value='%s'/></entity>",
                               i, x, y, i % 2 ? draw(&seed, 0, 360) : 0,
                               i % 3 ? "1 1 1" : "5 0.3 3");
    }

    g_autoptr(BwDocument) document = bw_document_from_text(
        "yard.brick.xml", g_string_append(text, "</brick>")->str, diagnostics);
    g_autoptr(BwUnit) unit = bw_unit_new(document, diagnostics);
    g_autoptr(GBytes) bytes = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);
    if (!bytes || bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                                  &program, NULL) != BW_OK)
        abort();
    return program;
}

static void
measure_navigation(uint32_t count)
{
    const int side = (int)sqrtf((float)count * SQUARE_METRES_EACH), searches = 2000;
    bw_program *program = compile_yard(count, side);
    bw_navigation *navigation;
    bw_world *world;
    bw_scene *scene;
    uint32_t seed = 4, found = 0;
    double metres = 0;

    if (bw_world_create(NULL, &world) != BW_OK || bw_scene_create(world, &scene) != BW_OK ||
        bw_scene_add(scene, program) != BW_OK || bw_scene_switch(scene, NULL, true) != BW_OK ||
        bw_navigation_create(scene, NULL, &navigation) != BW_OK)
        abort();

    const bw_space *space = bw_scene_space(scene);
    const uint32_t tiles = bw_navigation_pending(navigation);
    const double start = now();
    if (bw_navigation_finish(navigation) != BW_OK)
        abort();

    const double built = now();
    for (int i = 0; i < searches; i++) {
        const float x = draw(&seed, 30, (float)side - 30), y = draw(&seed, 30, (float)side - 30);
        const float to_x = x + draw(&seed, -30, 30), to_y = y + draw(&seed, -30, 30);
        bw_path path = { 0 };

        found += space->find_path(space->user, (bw_vec3){ x, y, 0 }, (bw_vec3){ to_x, to_y, 0 },
                                  &path) == BW_PATH_FOUND;
        metres += path.length;
    }
    printf("%8u %8u %10.2f %12.1f %9u%% %10.1f\n", count, tiles, (built - start) / tiles,
           (now() - built) * 1e3 / searches, found * 100 / searches, metres / found);
    bw_navigation_destroy(navigation);
    bw_world_destroy(world);
    bw_scene_destroy(scene);
    bw_program_release(program);
}
#endif

int
main(void)
{
    printf("%-10s %8s %10s %20s %10s %10s\n", "order", "solids", "add, ms", "100 in and out, ms",
           "ray, ns", "blocked");
    for (int scattered = 0; scattered < 2; scattered++) {
        measure(2000, scattered);
        measure(20000, scattered);
        measure(30000, scattered);
        measure(300000, scattered);
    }
#ifdef BW_HAVE_NAVIGATION
    printf("\n%8s %8s %10s %12s %10s %10s\n", "solids", "tiles", "tile, ms", "search, us", "found",
           "length, m");
    measure_navigation(500);
    measure_navigation(5000);
#endif
    return 0;
}
