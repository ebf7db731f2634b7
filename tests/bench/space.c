/* The index of solids: adding, switching and rays, at one density and several sizes. */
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
    return 0;
}
