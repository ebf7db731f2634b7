/* Blocks, the built-in space and navigation. */
#include "suite.h"

#include <math.h>

bw_block
box_block(float left, float near, float right, float far, float bottom, float top)
{
    return (bw_block){
        .vertex_count = 4,
        .vertices = { { left, near, 0 }, { right, near, 0 }, { right, far, 0 }, { left, far, 0 } },
        .bottom = bottom,
        .top = top,
    };
}

bw_block
random_block(GRand *random, float radius)
{
    const double squash = g_rand_double_range(random, 0.1, 1);
    const double slope = g_rand_int_range(random, 0, 3) ? 0 : g_rand_double(random) / radius;
    bw_block block = { .vertex_count = (uint32_t)g_rand_int_range(random, 3, 15),
                       .top = (float)g_rand_double_range(random, 1.1, 4) };

    for (uint32_t i = 0; i < block.vertex_count; i++) {
        const double angle = 2 * G_PI * (i + g_rand_double(random) / 2) / block.vertex_count;
        const double x = radius * cos(angle), y = radius * squash * sin(angle);
        block.vertices[i] = (bw_block_vertex){ (float)x, (float)y, (float)(slope * (x + y) / 2) };
    }
    g_assert_cmpint(bw_block_normalize(&block, NULL), ==, BW_OK);
    return block;
}

static void *
ledger_allocate(void *user, size_t size)
{
    Ledger *ledger = user;

    if (++ledger->made == ledger->failing)
        return NULL;
    ledger->held += size;
    return g_malloc(size);
}

static void
ledger_release(void *user, void *block, size_t size)
{
    ((Ledger *)user)->held -= size;
    g_free(block);
}

bw_allocator
ledger_allocator(Ledger *ledger)
{
    return (bw_allocator){ ledger_allocate, ledger_release, ledger };
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_block_tests();
    add_ray_tests();
    add_graph_tests();
    add_fixture_tests();
    add_trigger_tests();
    add_walk_tests();
    add_save_tests();
#ifdef BW_HAVE_NAVIGATION
    add_path_tests();
    add_tile_tests();
#endif
    return g_test_run();
}
