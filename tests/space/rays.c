/* The index clips rays against planes. The brute force here meets them with triangles instead. */
#include "suite.h"

#include <scene/space/solids.h>

static uint32_t
add(bw_solids *solids, bw_block block, uint32_t slot)
{
    const bw_prism prism = bw_prism_of_block(&block, (bw_pose){ 0 }, 1);
    uint32_t number;

    g_assert_cmpint(
        bw_solids_add(solids, &prism, (bw_entity_id){ slot, 1 }, BW_SOLID_OPAQUE, &number), ==,
        BW_OK);
    return number;
}

static bw_hit
cast(bw_solids *solids, float x0, float y0, float z0, float x1, float y1, float z1)
{
    bw_hit hit;

    bw_solids_cast(solids, &(bw_ray){ .from = { x0, y0, z0 }, .to = { x1, y1, z1 } }, 1, &hit);
    return hit;
}

static void
test_thickness(void)
{
    bw_solids solids = bw_solids_make(NULL);

    add(&solids, box_block(5, -20, 5.3f, 20, 0, 3), 7);

    const bw_hit head_on = cast(&solids, 0, 0, 1, 10, 0, 1);
    assert_near(head_on.thickness, 0.300, 0.0005);
    assert_near(head_on.distance, 5, 1e-6);
    g_assert_cmpfloat(head_on.normal.x, ==, -1);
    g_assert_cmpuint(head_on.entity.slot, ==, 7);
    assert_near(cast(&solids, 0, 0, 1, 10, 10, 1).thickness, 0.424, 0.0005);

    const bw_hit from_inside = cast(&solids, 5.1f, 0, 1, 10, 0, 1);
    g_assert_true(from_inside.blocked);
    g_assert_cmpfloat(from_inside.distance, ==, 0);
    assert_near(from_inside.thickness, 0.2, 1e-5);
    bw_solids_release(&solids);
}

static void
test_edges(void)
{
    bw_solids solids = bw_solids_make(NULL);
    bw_ray ray = { { 0, 1, 0.5f }, { 10, 1, 0.5f }, { { 0, 0 }, { 2, 1 } } };
    bw_hit hit;

    g_assert_false(cast(&solids, 0, 0, 0, 1, 1, 1).blocked);
    add(&solids, box_block(-50, -50, 50, 50, -1, 0), 0);
    add(&solids, box_block(5, -4, 6, 0, 0, 1), 1);
    add(&solids, box_block(5, 0, 6, 4, 0, 1), 2);
    add(&solids, box_block(5, -4, 6, 4, 1, 2), 3);

    g_assert_false(cast(&solids, 0, 0, 0, 4, 0, 0).blocked);       /* Along the floor, */
    g_assert_false(cast(&solids, 0, 0, 2, 4, 0, 0).blocked);       /* down to it, */
    g_assert_false(cast(&solids, 5, 1, 0.5f, 0, 0, 1).blocked);    /* and away from a wall. */
    g_assert_true(cast(&solids, 0, 0, 0.5f, 10, 0, 0.5f).blocked); /* Both seams. */
    g_assert_true(cast(&solids, 0, 1, 1, 10, 1, 1).blocked);
    g_assert_cmpfloat(cast(&solids, 1, 1, 3, 1, 1, -3).normal.z, ==, 1);
    g_assert_true(cast(&solids, -1e7f, 1, 0.5f, 1e7f, 1, 0.5f).blocked);
    g_assert_false(cast(&solids, 0, 0, 1, NAN, 0, 1).blocked);
    g_assert_false(cast(&solids, -INFINITY, 0, 1, 0, 0, 1).blocked);
    g_assert_false(cast(&solids, 3e38f, 0, 1, 3e38f, 1, 1).blocked);

    bw_solids_cast(&solids, &ray, 1, &hit);
    g_assert_false(hit.blocked);
    ray.ignored[1].generation = 3;
    bw_solids_cast(&solids, &ray, 1, &hit);
    g_assert_true(hit.blocked);
    bw_solids_release(&solids);
}

typedef struct {
    double x, y, z;
} Point;

static Point
minus(Point a, Point b)
{
    return (Point){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static double
triple(Point a, Point b, Point c)
{
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
           a.z * (b.x * c.y - b.y * c.x);
}

typedef struct {
    uint32_t number; /* 0 while it is out of the index. */
    uint32_t count;
    Point corners[BW_BLOCK_MAX_TRIANGLES][3], normals[BW_BLOCK_MAX_TRIANGLES];
} Body;

static Point
transform(bw_vec3 at, bw_pose pose, double scale)
{
    const double sine = sin(pose.heading * G_PI / 180), cosine = cos(pose.heading * G_PI / 180);

    return (Point){ pose.position.x + scale * (at.x * cosine - at.y * sine),
                    pose.position.y + scale * (at.x * sine + at.y * cosine),
                    pose.position.z + scale * at.z };
}

static bw_vec3
random_point(GRand *random, bw_vec3 middle, double reach)
{
    return (bw_vec3){ middle.x + (float)g_rand_double_range(random, -reach, reach),
                      middle.y + (float)g_rand_double_range(random, -reach, reach),
                      (float)g_rand_double_range(random, -2, 10) };
}

static void
add_random(bw_solids *solids, GRand *random, Body *body, uint32_t slot, bw_vec3 middle)
{
    const bw_block block =
        random_block(random, slot % 40 ? (float)g_rand_double_range(random, 0.3, 4) : 30);
    const bw_pose pose = { random_point(random, middle, 50),
                           (float)g_rand_int_range(random, 0, 24) * 15 };
    const float scale = (float)g_rand_double_range(random, 0.5, 1.5);
    const bw_prism prism = bw_prism_of_block(&block, pose, scale);
    bw_triangle triangles[BW_BLOCK_MAX_TRIANGLES];

    body->count = bw_block_triangles(&block, triangles);
    for (uint32_t i = 0; i < body->count; i++) {
        for (int j = 0; j < 3; j++)
            body->corners[i][j] = transform(triangles[i].corners[j], pose, scale);
        body->normals[i] = transform(triangles[i].normal, (bw_pose){ .heading = pose.heading }, 1);
    }
    g_assert_cmpint(
        bw_solids_add(solids, &prism, (bw_entity_id){ slot, 1 }, BW_SOLID_OPAQUE, &body->number),
        ==, BW_OK);
}

/* Where the ray's line goes into the body and comes out, in metres and cut to the ray. */
static gboolean
pierce(const Body *body, const bw_ray *ray, double *in, double *out, Point *normal)
{
    const Point from = { ray->from.x, ray->from.y, ray->from.z };
    const Point along = minus((Point){ ray->to.x, ray->to.y, ray->to.z }, from);
    const double length = sqrt(along.x * along.x + along.y * along.y + along.z * along.z);

    *in = INFINITY;
    *out = -INFINITY;
    for (uint32_t i = 0; i < body->count; i++) {
        const Point a = minus(body->corners[i][0], from), b = minus(body->corners[i][1], from),
                    c = minus(body->corners[i][2], from);
        const double u = triple(along, a, b), v = triple(along, b, c);

        if (u * v <= 0 || u * triple(along, c, a) <= 0)
            continue;

        const double at = length * triple(a, b, c) / (u + v + triple(along, c, a));
        if (at < *in) {
            *in = at;
            *normal = body->normals[i];
        }
        *out = MAX(*out, at);
    }
    *in = MAX(*in, 0);
    *out = MIN(*out, length);
    return *in < *out;
}

enum {
    BODIES = 160
};

/* Returns whether the ray is blocked. Rounding decides one that only nicks a body. */
static gboolean
compare(bw_solids *solids, const Body *bodies, const bw_ray *ray)
{
    const double margin = 0.02;
    double nearest = INFINITY, in, out;
    Point normal = { 0, 0, 0 };
    bw_hit hit;

    for (uint32_t i = 0; i < BODIES; i++) {
        if (bodies[i].number && pierce(&bodies[i], ray, &in, &out, &normal) && out - in > margin)
            nearest = MIN(nearest, in);
    }
    bw_solids_cast(solids, ray, 1, &hit);
    g_assert_cmpfloat(hit.blocked ? hit.distance : INFINITY, <=, nearest + margin);
    if (!hit.blocked || hit.thickness < margin)
        return hit.blocked;

    g_assert_cmpuint(bodies[hit.entity.slot].number, !=, 0);
    g_assert_true(pierce(&bodies[hit.entity.slot], ray, &in, &out, &normal));
    assert_near(hit.distance, in, margin);
    assert_near(hit.thickness, out - in, margin);
    if (in > 0)
        assert_near(hit.normal.x * normal.x + hit.normal.y * normal.y + hit.normal.z * normal.z, 1,
                    1e-3);
    return TRUE;
}

static void
test_brute_force(void)
{
    guint rays = 0, blocked = 0;

    for (guint seed = 0; seed < 6; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree Body *bodies = g_new0(Body, BODIES);
        const bw_vec3 middle = random_point(random, (bw_vec3){ 0, 0, 0 }, 1 + seed * 40);
        bw_solids solids = bw_solids_make(NULL);

        for (guint round = 0; round < 4; round++) {
            for (uint32_t i = 0; i < BODIES; i++) {
                if (!bodies[i].number) {
                    add_random(&solids, random, &bodies[i], i, middle);
                } else if (g_rand_boolean(random)) {
                    bw_solids_remove(&solids, bodies[i].number);
                    bodies[i].number = 0;
                }
            }
            for (guint i = 0; i < 400; i++, rays++) {
                bw_ray ray = { .from = random_point(random, middle, 70) };
                ray.to = random_point(random, i % 2 ? middle : ray.from, i % 2 ? 70 : 15);
                ray.to.x = i % 5 ? ray.to.x : ray.from.x;
                ray.to.y = i % 7 ? ray.to.y : ray.from.y;
                ray.to.z = i % 3 || i % 35 == 0 ? ray.to.z : ray.from.z;
                blocked += compare(&solids, bodies, &ray);
            }
        }
        bw_solids_release(&solids);
    }
    g_assert_cmpuint(blocked, >, rays / 5);
    g_assert_cmpuint(blocked, <, rays * 4 / 5);
}

static void
count_visit(void *user, uint32_t item)
{
    ((guint *)user)[item]++;
}

static void
test_boxes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    const bw_allocator allocator = bw_solids_make(NULL).allocator;
    bw_grid grid = { 0 };
    bw_box boxes[300];

    for (guint i = 0; i < G_N_ELEMENTS(boxes); i++) {
        const bw_vec3 corner = random_point(random, (bw_vec3){ 0, 0, 0 }, 100);
        boxes[i] = bw_box_between(corner, random_point(random, corner, 1 << i % 20));
        boxes[i] = *bw_grid_box(&grid, bw_grid_add(&grid, &allocator, boxes[i], i));
    }
    for (guint round = 0; round < 300; round++) {
        const bw_vec3 corner = random_point(random, (bw_vec3){ 0, 0, 0 }, 100);
        const bw_box query = bw_box_between(corner, random_point(random, corner, 1 << round % 25));
        guint visits[G_N_ELEMENTS(boxes)] = { 0 };

        bw_grid_visit(&grid, query, count_visit, visits);
        for (guint i = 0; i < G_N_ELEMENTS(boxes); i++)
            g_assert_cmpuint(visits[i], ==, bw_boxes_meet(&boxes[i], &query));
    }
    bw_grid_release(&grid, &allocator);
}

static void
test_no_memory(void)
{
    for (guint failing = 1, refused = 1; refused > 0; failing++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(4);
        Ledger ledger = { .failing = failing };
        const bw_allocator allocator = ledger_allocator(&ledger);
        bw_solids solids = bw_solids_make(&allocator);

        refused = 0;
        for (uint32_t i = 0, number; i < 300; i++) {
            const bw_block block = random_block(random, 2);
            const float x = (float)i * 10;
            const bw_prism prism = bw_prism_of_block(&block, (bw_pose){ { x, 0, 0 }, 0 }, 1);
            const bw_result result =
                bw_solids_add(&solids, &prism, (bw_entity_id){ i, 1 }, BW_SOLID_OPAQUE, &number);

            refused += result == BW_ERROR_MEMORY;
            g_assert_cmpint(cast(&solids, x, -5, 0.2f, x, 5, 0.2f).blocked, ==, result == BW_OK);
        }
        g_assert_cmpuint(refused, ==, ledger.made >= failing);
        bw_solids_release(&solids);
        g_assert_cmpuint(ledger.held, ==, 0);
    }
}

void
add_ray_tests(void)
{
    g_test_add_func("/rays/thickness", test_thickness);
    g_test_add_func("/rays/edges", test_edges);
    g_test_add_func("/rays/brute-force", test_brute_force);
    g_test_add_func("/rays/boxes", test_boxes);
    g_test_add_func("/rays/no-memory", test_no_memory);
}
