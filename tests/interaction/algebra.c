/* Laws of the constraint algebra, on seeded random constraints among random walls. An oracle that
   shares no code with it says which places and bodies each one allows. */
#include "home.h"

#include <interaction/actor/actor.h>

#define ROUNDS (g_test_thorough() ? 5000U : 150U)
#define SHAPES 3
#define SIDE 18.0 /* Of the square that all regions lie in. */
#define GRID 60
/* In m². Clipping in another order rounds differently. */
#define ORDER_TOLERANCE 1e-6
/* In m. Arcs become chords, and a shadow's edge is found by halving. */
#define EDGE_TOLERANCE 0.08

typedef struct {
    bw_rule rule;
    bw_subject subject;
    bw_alternative alternatives[2];
    bw_shape_rule shapes[2][SHAPES];
    bw_point outlines[2][SHAPES][7], triangles[2][SHAPES][15];
} Written;

typedef struct {
    Home *home;
    GRand *random;
    bw_subject items[4]; /* Nothing, two cups and a book. */
    Written written[3];
    bw_geometry geometry;
    bw_constraint of[3], left, right, inner, other;
} Trial;

typedef struct {
    bw_pose pose;
    bw_postures posture;
    const bw_subject *hands[2];
} Figure;

static float
between(Trial *t, double low, double high)
{
    return (float)g_rand_double_range(t->random, low, high);
}

static void
write_shape(Trial *t, bw_shape_rule *shape, bw_point *outline, bw_point *triangles)
{
    static const bw_shape_kind kinds[] = { BW_SHAPE_SECTOR, BW_SHAPE_SECTOR, BW_SHAPE_OUTLINE,
                                           BW_SHAPE_SIGHT, BW_SHAPE_FACING };

    *shape = (bw_shape_rule){ .kind = kinds[g_rand_int_range(t->random, 0, G_N_ELEMENTS(kinds))],
                              .angle = 180 };
    shape->pose.position.x = between(t, -1, 1);
    shape->pose.heading = between(t, 0, 360);
    shape->outer = between(t, 2, 6);
    if (shape->kind == BW_SHAPE_SECTOR && g_rand_boolean(t->random))
        shape->inner = between(t, 0, 1.5);
    if (shape->kind == BW_SHAPE_FACING ||
        (shape->kind == BW_SHAPE_SECTOR && g_rand_boolean(t->random)))
        shape->angle = between(t, 30, 180);
    for (int i = 0; i < 7; i++) {
        const double radius = between(t, 1, 6);
        outline[i] = (bw_point){ radius * cos(-i * 2 * G_PI / 7), radius * sin(-i * 2 * G_PI / 7) };
    }
    shape->triangles = triangles;
    shape->triangle_count = bw_outline_triangles(outline, 7, triangles);
}

static bw_wish
write_wish(Trial *t)
{
    static const bw_wish_mode modes[] = { BW_WISH_NOTHING, BW_WISH_TARGET, BW_WISH_TYPE };
    const int drawn = g_rand_int_range(t->random, 0, 12);

    if (drawn >= 3)
        return (bw_wish){ 0 };
    return (bw_wish){ modes[drawn],
                      drawn < 2
                          ? NULL
                          : bw_repertoire_find(&t->home->module->repertoire,
                                               g_rand_boolean(t->random) ? "Cup" : "_Carryable") };
}

static void
write_rule(Trial *t, Written *made)
{
    made->rule = (bw_rule){ made->alternatives, (uint32_t)g_rand_int_range(t->random, 1, 3) };
    made->subject = t->items[g_rand_int_range(t->random, 1, 4)];
    made->subject.pose.position.x = between(t, -1.4, 1.4);
    made->subject.pose.position.y = between(t, -1.4, 1.4);
    made->subject.pose.heading = between(t, 0, 360);
    for (guint i = 0; i < made->rule.count; i++) {
        bw_alternative *each = &made->alternatives[i];

        *each = (bw_alternative){ .shapes = made->shapes[i] };
        each->postures =
            g_rand_boolean(t->random) ? 7 : (bw_postures)g_rand_int_range(t->random, 1, 8);
        each->shape_count = (uint32_t)g_rand_int_range(t->random, 1, SHAPES);
        each->left = write_wish(t);
        each->grip = each->left.mode ? (bw_grip)g_rand_int_range(t->random, 0, BW_GRIP_COUNT)
                                     : BW_GRIP_AS_GIVEN;
        each->right = each->grip == BW_GRIP_AS_GIVEN ? write_wish(t) : (bw_wish){ 0 };
        for (guint k = 0; k < each->shape_count; k++)
            write_shape(t, &made->shapes[i][k], made->outlines[i][k], made->triangles[i][k]);
    }
}

/* Shapes are clipped in the order in which they are placed, so that is part of the operation. */
static void
place_in_order(Trial *t, int first, int second, int third)
{
    const int order[] = { first, second, third };

    bw_geometry_init(&t->geometry, &t->home->space, &t->home->module->sights);
    for (int i = 0; i < 3; i++)
        bw_constraint_from_rule(&t->of[order[i]], &t->geometry, &t->written[order[i]].rule,
                                &t->written[order[i]].subject);
}

static void
for_each_trial(void (*check)(Trial *t))
{
    static const char *const types[] = { "Cup", "Cup", "Book" };
    bw_program *program = home_load("");
    g_autofree Trial *t = g_new0(Trial, 1);

    for (guint seed = 0; seed < ROUNDS; seed++) {
        g_autoptr(Home) home = t->home = home_empty(0, 0);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);

        t->random = random;
        g_assert_true(home_start(home, program));
        for (int i = 0; i < 3; i++)
            t->items[i + 1] =
                bw_find_thing(home->module, home_add(home, types[i], NULL, 0, 0, 0))->subject;
        for (int i = 0; i < 2; i++) {
            const float x = between(t, -4, 4), y = between(t, -4, 4), turn = between(t, 0, G_PI);
            home_wall(home, x, y, x + 3 * cosf(turn), y + 3 * sinf(turn));
        }
        for (int i = 0; i < 3; i++)
            write_rule(t, &t->written[i]);
        place_in_order(t, 0, 1, 2);
        check(t);
    }
    bw_program_release(program);
}

/* ---- The oracle ---- */

static gboolean
encloses(const bw_point *outline, double x, double y)
{
    gboolean inside = FALSE;

    for (int i = 0; i < 7; i++) {
        const bw_point a = outline[i], b = outline[(i + 1) % 7];

        inside ^= (a.y > y) != (b.y > y) && x < a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    }
    return inside;
}

static double
degrees_apart(double one, double other)
{
    return fabs(remainder(one - other, 360));
}

static gboolean
oracle_places(const Trial *t, const Written *written, guint alternative, bw_pose pose,
              gboolean faces)
{
    const bw_pose frame = written->subject.pose;

    for (guint i = 0; i < written->alternatives[alternative].shape_count; i++) {
        const bw_shape_rule *shape = &written->shapes[alternative][i];
        const double turn = frame.heading * G_PI / 180, offset = shape->pose.position.x;
        const bw_vec3 centre = { (float)(frame.position.x + offset * cos(turn)),
                                 (float)(frame.position.y + offset * sin(turn)), 0 };
        const double distance = floor_distance(centre, pose.position);
        const double bearing =
            atan2f(pose.position.y - centre.y, pose.position.x - centre.x) * 180 / G_PI;
        const double local = bearing - frame.heading - shape->pose.heading;

        if (shape->kind == BW_SHAPE_FACING
                ? faces && degrees_apart(bearing + 180, pose.heading) > shape->angle
            : shape->kind == BW_SHAPE_OUTLINE
                ? !encloses(written->outlines[alternative][i], distance * cos(local * G_PI / 180),
                            distance * sin(local * G_PI / 180))
            : shape->kind == BW_SHAPE_SIGHT
                ? distance > shape->outer || !home_is_clear(t->home, centre, pose.position)
                : distance > shape->outer || distance < shape->inner ||
                      degrees_apart(local, 0) > shape->angle)
            return FALSE;
    }
    return TRUE;
}

static gboolean
oracle_holds(const Written *written, bw_wish wish, const bw_subject *item)
{
    if (wish.mode == BW_WISH_TYPE)
        return item->kind && (item->kind == wish.kind || wish.kind->symbol.key.name[0] == '_');
    return wish.mode == BW_WISH_ANY ||
           bw_same_entity(item->entity,
                          wish.mode == BW_WISH_TARGET ? written->subject.entity : NOBODY);
}

static gboolean
oracle_allows(const Trial *t, const Written *written, const Figure *body)
{
    for (guint i = 0; i < written->rule.count; i++) {
        const bw_alternative *each = &written->alternatives[i];
        const bw_wish other =
            each->grip == BW_GRIP_BOTH ? (bw_wish){ .mode = BW_WISH_NOTHING } : each->right;
        gboolean hands = FALSE;

        for (int swap = 0; swap <= (each->grip != BW_GRIP_AS_GIVEN); swap++)
            hands |= oracle_holds(written, each->left, body->hands[swap]) &&
                     oracle_holds(written, other, body->hands[!swap]);
        if (hands && (each->postures & body->posture) &&
            oracle_places(t, written, i, body->pose, TRUE))
            return TRUE;
    }
    return FALSE;
}

/* ---- What a result amounts to ---- */

static Figure
draw_body(Trial *t)
{
    const int left = g_rand_int_range(t->random, 0, 4), right = g_rand_int_range(t->random, 0, 4);
    Figure body = { .posture = 1U << g_rand_int_range(t->random, 0, 3),
                    .hands = { &t->items[left], &t->items[right == left ? 0 : right] } };

    body.pose.position.x = between(t, -4, 4);
    body.pose.position.y = between(t, -4, 4);
    body.pose.heading = between(t, 0, 360);
    return body;
}

static gboolean
allows(const Trial *t, const bw_constraint *constraint, const Figure *body)
{
    for (const bw_term *term = constraint->terms; term < constraint->terms + constraint->count;
         term++) {
        bw_stance stance = { .pose = body->pose };

        if ((term->postures & body->posture) &&
            bw_want_accepts(&term->hands[0], body->hands[0]->entity, body->hands[0]->kind) &&
            bw_want_accepts(&term->hands[1], body->hands[1]->entity, body->hands[1]->kind) &&
            bw_term_admits(term, &t->geometry, &stance))
            return TRUE;
    }
    return FALSE;
}

static bool
add_area(void *user, const bw_polygon *piece)
{
    *(double *)user += bw_polygon_area(piece);
    return true;
}

typedef struct {
    double area; /* Of all its terms. */
    guint terms, final_terms;
    gboolean allowed[200];
} Measure;

static guint nonempty_measures;

static Measure
measure(Trial *t, bw_constraint *constraint)
{
    g_autoptr(GRand) bodies = g_rand_new_with_seed(1);
    GRand *own = t->random;
    Measure made = { .terms = constraint->count };
    float height;

    t->random = bodies;
    for (gsize i = 0; i < G_N_ELEMENTS(made.allowed); i++) {
        const Figure body = draw_body(t);
        made.allowed[i] = allows(t, constraint, &body);
    }
    t->random = own;
    for (guint i = 0; i < constraint->count; i++)
        bw_term_visit_region(&constraint->terms[i], &t->geometry, &height, add_area, &made.area);
    bw_constraint_settle(constraint, &t->geometry);
    made.final_terms = constraint->count;
    nonempty_measures += made.area > BW_LEAST_AREA;
    return made;
}

static void
assert_alike(const Measure *one, const Measure *other)
{
    g_assert_cmpfloat_with_epsilon(one->area, other->area, ORDER_TOLERANCE);
    g_assert_cmpuint(one->terms, ==, other->terms);
    g_assert_cmpuint(one->final_terms, ==, other->final_terms);
    g_assert_cmpmem(one->allowed, sizeof one->allowed, other->allowed, sizeof other->allowed);
}

/* ---- The laws ---- */

static void
check_commutes(Trial *t)
{
    bw_constraint_intersect(&t->of[0], &t->of[1], &t->left);

    const Measure left = measure(t, &t->left);
    place_in_order(t, 1, 0, 2);
    bw_constraint_intersect(&t->of[1], &t->of[0], &t->right);

    const Measure right = measure(t, &t->right);
    assert_alike(&left, &right);
}

static void
check_associates(Trial *t)
{
    bw_constraint_intersect(&t->of[0], &t->of[1], &t->inner);
    bw_constraint_intersect(&t->inner, &t->of[2], &t->left);

    const Measure left = measure(t, &t->left);
    place_in_order(t, 1, 2, 0);
    bw_constraint_intersect(&t->of[1], &t->of[2], &t->inner);
    bw_constraint_intersect(&t->of[0], &t->inner, &t->right);

    const Measure right = measure(t, &t->right);
    assert_alike(&left, &right);
}

static void
check_distributes(Trial *t)
{
    bw_constraint_copy(&t->inner, &t->of[1]);
    bw_constraint_unite(&t->inner, &t->of[2]);
    bw_constraint_intersect(&t->of[0], &t->inner, &t->left);

    const Measure left = measure(t, &t->left);
    place_in_order(t, 2, 0, 1);
    bw_constraint_intersect(&t->of[0], &t->of[1], &t->right);
    bw_constraint_intersect(&t->of[0], &t->of[2], &t->other);
    bw_constraint_unite(&t->right, &t->other);

    const Measure right = measure(t, &t->right);
    assert_alike(&left, &right);
}

static void
test_law(gconstpointer law)
{
    nonempty_measures = 0;
    for_each_trial(law == GINT_TO_POINTER(0)   ? check_commutes
                   : law == GINT_TO_POINTER(1) ? check_associates
                                               : check_distributes);
    g_assert_cmpuint(nonempty_measures, >, ROUNDS / 2);
}

/* ---- Sampling ---- */

static guint sampled, allowed_samples, disagreements;

static void
check_bodies(Trial *t)
{
    bw_constraint_intersect(&t->of[0], &t->of[1], &t->left);
    bw_constraint_unite(&t->left, &t->of[2]);
    for (int i = 0; i < 400; i++, sampled++) {
        const Figure body = draw_body(t);
        const gboolean expected =
            (oracle_allows(t, &t->written[0], &body) && oracle_allows(t, &t->written[1], &body)) ||
            oracle_allows(t, &t->written[2], &body);

        allowed_samples += (guint)expected;
        disagreements += expected != allows(t, &t->left, &body);
    }
}

/* The module forgives a millimetre and a tenth of a degree, which a few samples fall into. */
static void
test_bodies_agree_with_sampling(void)
{
    for_each_trial(check_bodies);
    g_test_message("%u of %u allowed, %u disagree", allowed_samples, sampled, disagreements);
    g_assert_cmpuint(allowed_samples, >, sampled / 10);
    g_assert_cmpuint(disagreements, <, sampled / 2000);
}

static bw_vec3
grid_point(int column, int row)
{
    return (bw_vec3){ (float)((column + 0.5) * SIDE / GRID - SIDE / 2),
                      (float)((row + 0.5) * SIDE / GRID - SIDE / 2), 0 };
}

static bool
mark_piece(void *user, const bw_polygon *piece)
{
    int(*covered)[GRID] = user;

    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            const bw_point point = bw_point_of(grid_point(column, row));
            guint i = 0;

            while (i < piece->count &&
                   bw_point_side(piece->corners[i], piece->corners[(i + 1) % piece->count],
                                 point) >= -1e-12)
                i++;
            covered[row][column] += i == piece->count;
        }
    }
    return true;
}

static gboolean
oracle_covers(const Trial *t, bw_vec3 at)
{
    return oracle_places(t, &t->written[0], 0, (bw_pose){ at, 0 }, FALSE) &&
           oracle_places(t, &t->written[1], 0, (bw_pose){ at, 0 }, FALSE);
}

static gboolean
is_near_edge(const Trial *t, bw_vec3 at)
{
    for (int i = 0; i < 64; i++) {
        const double reach = EDGE_TOLERANCE * (1 + i % 4) / 4;
        const bw_vec3 beside = { at.x + (float)(reach * cos(i * G_PI / 32)),
                                 at.y + (float)(reach * sin(i * G_PI / 32)), 0 };

        if (oracle_covers(t, beside) != oracle_covers(t, at))
            return TRUE;
    }
    return FALSE;
}

static void
check_polygons(Trial *t)
{
    int covered[GRID][GRID] = { 0 };
    float height;

    bw_geometry_init(&t->geometry, &t->home->space, &t->home->module->sights);
    for (int i = 0; i < 2; i++) {
        const bw_alternative shapes_alone = { .postures = 1,
                                              .shapes = t->written[i].shapes[0],
                                              .shape_count =
                                                  t->written[i].alternatives[0].shape_count };

        bw_constraint_from_rule(&t->of[i], &t->geometry, &(bw_rule){ &shapes_alone, 1 },
                                &t->written[i].subject);
    }
    bw_constraint_intersect(&t->of[0], &t->of[1], &t->left);
    if (!bw_term_visit_region(&t->left.terms[0], &t->geometry, &height, mark_piece, covered))
        return;
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            const bw_vec3 at = grid_point(column, row);
            const gboolean expected = oracle_covers(t, at);

            allowed_samples += (guint)expected;
            g_assert_cmpint(covered[row][column], <=, 1);
            disagreements += covered[row][column] != expected && !is_near_edge(t, at);
        }
    }
}

/* Rays can miss a wall that is seen almost end on, and with it a sliver of shadow. */
static void
test_polygons_agree_with_sampling(void)
{
    allowed_samples = disagreements = 0;
    for_each_trial(check_polygons);
    g_test_message("%u points inside, %u disagree", allowed_samples, disagreements);
    g_assert_cmpuint(allowed_samples, >, 50 * ROUNDS);
    g_assert_cmpuint(disagreements, <, allowed_samples / 1000);
}

void
add_algebra_tests(void)
{
    g_test_add_data_func("/algebra/commutative", GINT_TO_POINTER(0), test_law);
    g_test_add_data_func("/algebra/associative", GINT_TO_POINTER(1), test_law);
    g_test_add_data_func("/algebra/distributes-over-union", GINT_TO_POINTER(2), test_law);
    g_test_add_func("/algebra/bodies-agree-with-sampling", test_bodies_agree_with_sampling);
    g_test_add_func("/algebra/polygons-agree-with-sampling", test_polygons_agree_with_sampling);
}
