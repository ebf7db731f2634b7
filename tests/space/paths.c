/* Paths over the mesh. Random levels are judged with plain geometry, and no ray or cell of ours. */
#include "level.h"

static bw_vec3 points[512];

static bw_path_status
find(const Level *level, bw_vec3 from, bw_vec3 to, bw_path *path)
{
    *path = (bw_path){ .points = points, .capacity = G_N_ELEMENTS(points) };

    const bw_path_status status = level->space->find_path(level->space->user, from, to, path);
    g_assert_cmpuint(path->count, <=, path->capacity);
    return status;
}

static void
test_doors(void)
{
    g_autoptr(Level) level = level_new(DIVIDED WALL("pillar", -6, -1, -4, 1));
    bw_path path;

    level_navigate(level, 1);
    g_assert_cmpint(bw_navigation_finish(level->navigation), ==, BW_OK);
    g_assert_cmpint(find(level, AT(-19, -18, 0), AT(3, -3, 0), &path), ==, BW_PATH_FOUND);
    g_assert_cmpuint(path.count, ==, 2);
    g_assert_cmpint(find(level, AT(0, 0, 0), AT(10, 0, 0), &path), ==, BW_PATH_FOUND);
    assert_near(path.length, 10, 0.01);

    level_send(level, "near", "Lock");
    g_assert_cmpuint(bw_navigation_pending(level->navigation), ==, 0);
    g_assert_cmpint(find(level, AT(0, 0, 0), AT(10, 0, 0), &path), ==, BW_PATH_FOUND);
    assert_near(path.length, 22.2, 0.5);
    assert_at(points[path.count - 1], 10, 0, 0);

    /* From right at the door, and to right behind it. */
    level_send(level, "far", "Lock");
    g_assert_cmpint(find(level, AT(4.9f, 0, 0), AT(5.1f, 0, 0), &path), ==, BW_PATH_LOCKED);
    g_assert_cmpint(find(level, AT(4.9f, 0, 0), AT(0, 0, 0), &path), ==, BW_PATH_FOUND);
    g_assert_cmpint(find(level, AT(0, 0, 0), AT(4.88f, 5, 0), &path), ==, BW_PATH_FOUND);
    g_assert_cmpint(find(level, AT(0, 0, 0), AT(10, 0, 0), &path), ==, BW_PATH_LOCKED);
    g_assert_cmpint(find(level, AT(0, 0, 0), AT(-5, 0, 0), &path), ==, BW_PATH_UNREACHABLE);
    g_assert_cmpint(find(level, AT(0, 0, 0), AT(-5, 0, 3), &path), ==, BW_PATH_UNREACHABLE);
    g_assert_cmpint(find(level, AT(0, 0, 0), AT(-20.1f, 0, 0), &path), ==, BW_PATH_UNREACHABLE);
    g_assert_cmpint(find(level, AT(0, 0, 0), AT(NAN, 0, 0), &path), ==, BW_PATH_UNREACHABLE);
    g_assert_cmpint(find(level, AT(-25, 0, 0), AT(0, 0, 0), &path), ==, BW_PATH_OFF_FLOOR);
    level_send(level, "near", "Unlock");
    g_assert_cmpint(find(level, AT(0, 0, 0), AT(10, 0, 0), &path), ==, BW_PATH_FOUND);
}

static void
test_double_door(void)
{
    g_autoptr(Level) level = level_new(FLOOR WALL("w1", -20, -0.1, -1, 0.1) WALL(
        "w2", 1, -0.1, 20, 0.1) "<entity id='left' type='Door' position='-0.5 0 0'/><entity "
                                "id='right' type='Door' position='0.5 0 0'/>");
    bw_path path;

    level_navigate(level, 0);
    for (int side = -1; side <= 1; side += 2) {
        level_send(level, side < 0 ? "left" : "right", "Lock");
        level_send(level, side < 0 ? "right" : "left", "Unlock");
        g_assert_cmpint(find(level, AT((float)side, -2, 0), AT((float)side, 2, 0), &path), ==,
                        BW_PATH_FOUND);
        g_assert_cmpuint(path.count, >, 2);
        for (uint32_t i = 1; i + 1 < path.count; i++)
            g_assert_cmpfloat(points[i].x * (float)side, <, -0.2);
    }
}

static void
test_storeys(void)
{
    g_autoptr(GString) body = g_string_new(
        FLOOR "<block id='upper' vertices='6 -4, 14 -4, 14 4, 6 4' bottom='2.8' top='3'/>"
              "<block id='ramp' vertices='0 -1, 6 -1, 6 1, 0 1' top='0' rises='0 3 3 0'/>"
              "<block id='cliff' vertices='-8 -1, -6 -1, -6 1, -8 1' top='0' rises='3 0 0 3'/>"
              "<block id='ledge' vertices='-12 -2, -8 -2, -8 2, -12 2' top='3'/>"
              "<block id='landing' vertices='-2 13, 2 13, 2 16, -2 16' top='2'/><entity id='ann' "
              "position='10 0 0'/>");
    bw_path path;

    for (int i = 0; i < 10; i++)
        g_string_append_printf(body,
                               "<block id='s%d' position='0 %de-1 0' vertices='-1 0, 1 0, 1 0.3, "
                               "-1 0.3' top='%de-1'/>",
                               i, 100 + 3 * i, 2 + 2 * i);

    g_autoptr(Level) level = level_new(body->str);
    level_navigate(level, 0);
    g_assert_cmpint(find(level, AT(0, 0, 0), AT(-10, 0, 3), &path), ==, BW_PATH_UNREACHABLE);
    g_assert_cmpint(find(level, AT(0, 8, 0), AT(0, 15, 2.3f), &path), ==, BW_PATH_FOUND);
    assert_at(points[path.count - 1], 0, 15, 2);

    /* To the point straight above, which is round by the ramp. */
    const bw_entity_id ann = level_find(level, "ann");
    guint on_ramp = 0;
    bw_scene_walk(level->scene, ann, AT(10, 0, 3), 2, 0);
    while (bw_scene_walk_status(level->scene, ann, NULL) == BW_WALK_UNDER_WAY) {
        const bw_vec3 at = level_pose(level, "ann").position;
        if (at.x > 1 && at.x < 5.8 && fabsf(at.y) < 0.8) {
            assert_near(at.z, at.x / 2, 0.05);
            on_ramp++;
        }
        level_run(level, 1);
    }
    g_assert_cmpuint(on_ramp, >, 30);
    assert_at(level_pose(level, "ann").position, 10, 0, 3);
}

static void
test_within(void)
{
    g_autoptr(Level) level = level_new(
        DIVIDED "<entity id='safe' type='Mesh' position='-5 0 0'/>"
                "<entity id='ann' type='Mesh'><property name='size' value='2 2 2'/></entity>");
    const bw_entity_id ann = level_find(level, "ann");

    level_navigate(level, 0);
    bw_scene_walk(level->scene, ann, AT(-5, 0, 1), 10, 1.2f);
    level_run(level, 40);
    g_assert_cmpint(bw_scene_walk_status(level->scene, ann, NULL), ==, BW_WALK_ARRIVED);
    assert_near(
        hypotf(level_pose(level, "ann").position.x + 5, level_pose(level, "ann").position.y), 1.15,
        0.051);

    /* Near enough, but behind a wall. */
    level_send(level, "near", "Lock");
    level_send(level, "far", "Lock");
    bw_scene_walk(level->scene, ann, AT(5.3f, 5, 0), 10, 2);
    g_assert_cmpint(bw_scene_walk_status(level->scene, ann, NULL), ==, BW_WALK_LOCKED);
    bw_scene_walk(level->scene, ann, AT(5, 0, 0), 10, 1);
    level_run(level, 40);
    g_assert_cmpint(bw_scene_walk_status(level->scene, ann, NULL), ==, BW_WALK_ARRIVED);
}

/* ---- Random levels: rooms in a grid that is turned, with walls, doors and gaps between them ----
 */

enum {
    ROOMS = 5,
    ROOM_SIZE = 4
};

typedef enum {
    GAP,
    DOOR,
    LOCKED_DOOR,
    SOLID
} Border;

typedef struct {
    Border borders[2][ROOMS][ROOMS]; /* Toward +x and +y. */
    double angle;
    Level *level;
} Maze;

static bw_vec3
into_level(const Maze *maze, double x, double y)
{
    return AT((float)(x * cos(maze->angle) - y * sin(maze->angle)),
              (float)(x * sin(maze->angle) + y * cos(maze->angle)), 0);
}

static void
set_lock(Maze *maze, int axis, int x, int y, gboolean locked)
{
    g_autofree char *id = g_strdup_printf("d%d%d%d", axis, x, y);

    maze->borders[axis][x][y] = locked ? LOCKED_DOOR : DOOR;
    level_send(maze->level, id, locked ? "Lock" : "Unlock");
}

static void
add_border(GString *body, GRand *random, Border border, int axis, int x, int y)
{
    static const int thicknesses[] = { 1, 50, 150 }; /* Half of it, in millimetres. */
    const int half = thicknesses[g_rand_int_range(random, 0, 3)];
    g_autofree char *place = g_strdup_printf("parent='maze' position='%d %d 0' rotation='%d'",
                                             x * ROOM_SIZE + (axis ? 2 : 4),
                                             y * ROOM_SIZE + (axis ? 4 : 2), axis ? 0 : 90);

    for (int side = -1; side <= 1; side += 2) {
        const int inner = border == SOLID ? 0 : 5 * side;
        g_string_append_printf(body,
                               "<block id='w%d%d%d%d' %s top='3' vertices='%de-1 -%de-3, %d "
                               "-%de-3, %d %de-3, %de-1 %de-3'/>",
                               axis, x, y, side + 1, place, inner, half, 2 * side, half, 2 * side,
                               half, inner, half);
    }
    if (border == DOOR || border == LOCKED_DOOR)
        g_string_append_printf(
            body,
            "<entity id='d%d%d%d' type='Door' %s><property name='locked' value='%s'/></entity>",
            axis, x, y, place, border == DOOR ? "false" : "true");
}

static void
build_maze(Maze *maze, GRand *random)
{
    const int degrees = g_rand_boolean(random) ? 0 : g_rand_int_range(random, 0, 360);
    g_autoptr(GString) body = g_string_new(NULL);

    maze->angle = degrees * G_PI / 180;
    g_string_append_printf(
        body,
        "<entity id='maze' rotation='%d'/><entity id='ann'/>"
        "<block id='floor' parent='maze' vertices='0 0, 20 0, 20 20, 0 20' bottom='-1' top='0'/>",
        degrees);
    for (int i = 0; i < 2 * ROOMS * ROOMS; i++) {
        const int axis = i % 2, x = i / 2 % ROOMS, y = i / 2 / ROOMS;
        const Border border =
            (axis ? y : x) == ROOMS - 1 ? SOLID : (Border)g_rand_int_range(random, 0, 4);

        maze->borders[axis][x][y] = border;
        add_border(body, random, border, axis, x, y);
    }
    maze->level = level_new(body->str);
}

static void
flood(const Maze *maze, int x, int y, Border hardest, gboolean reached[ROOMS][ROOMS])
{
    if (reached[x][y])
        return;
    reached[x][y] = TRUE;
    if (maze->borders[0][x][y] <= hardest)
        flood(maze, x + 1, y, hardest, reached);
    if (maze->borders[1][x][y] <= hardest)
        flood(maze, x, y + 1, hardest, reached);
    if (x > 0 && maze->borders[0][x - 1][y] <= hardest)
        flood(maze, x - 1, y, hardest, reached);
    if (y > 0 && maze->borders[1][x][y - 1] <= hardest)
        flood(maze, x, y - 1, hardest, reached);
}

/* Each line between rooms that the step crosses, it crosses in a doorway that is not locked. */
static void
check_step(const Maze *maze, bw_vec3 from, bw_vec3 to)
{
    const double sine = sin(maze->angle), cosine = cos(maze->angle);
    const double a[2] = { from.x * cosine + from.y * sine, from.y * cosine - from.x * sine };
    const double b[2] = { to.x * cosine + to.y * sine, to.y * cosine - to.x * sine };

    g_assert_cmpfloat(to.z, ==, 0);
    for (int axis = 0; axis < 2; axis++) {
        g_assert_true(b[axis] > 0 && b[axis] < ROOMS * ROOM_SIZE);
        for (int line = 1; line < ROOMS; line++) {
            if ((a[axis] < line * ROOM_SIZE) == (b[axis] < line * ROOM_SIZE))
                continue;

            const double along = a[!axis] + (b[!axis] - a[!axis]) * (line * ROOM_SIZE - a[axis]) /
                                                (b[axis] - a[axis]);
            const int room = (int)(along / ROOM_SIZE);
            g_assert_cmpint(axis ? maze->borders[1][room][line - 1]
                                 : maze->borders[0][line - 1][room],
                            <=, DOOR);
            assert_near(along, room * ROOM_SIZE + 2, 0.5);
        }
    }
}

/* Anywhere in a room, and often hard by a wall. */
static bw_vec3
random_spot(const Maze *maze, GRand *random, int room[2])
{
    double at[2];

    for (int axis = 0; axis < 2; axis++) {
        const double inside = g_rand_double_range(random, -0.5, 4.5);
        room[axis] = g_rand_int_range(random, 0, ROOMS);
        at[axis] = room[axis] * ROOM_SIZE + CLAMP(inside, 0.16, 3.84);
    }
    return into_level(maze, at[0], at[1]);
}

static void
toggle_lock(Maze *maze, GRand *random)
{
    const int axis = g_rand_int_range(random, 0, 2), x = g_rand_int_range(random, 0, ROOMS),
              y = g_rand_int_range(random, 0, ROOMS);
    const Border border = maze->borders[axis][x][y];

    if (border == DOOR || border == LOCKED_DOOR)
        set_lock(maze, axis, x, y, border == DOOR);
}

static guint
count_seeds(guint usual)
{
    return g_test_thorough() ? 40 * usual : usual;
}

static void
test_mazes(void)
{
    guint seen[BW_PATH_PENDING + 1] = { 0 };

    /* The first has a line along an edge of the mesh that leads straight at a wall. */
    for (guint seed = 309; seed < 309 + count_seeds(16); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Maze maze;

        build_maze(&maze, random);
        level_navigate(maze.level, seed % 2);
        if (seed % 2)
            g_assert_cmpint(bw_navigation_finish(maze.level->navigation), ==, BW_OK);
        for (int round = 0; round < 200; round++) {
            gboolean open[ROOMS][ROOMS] = { 0 }, with_keys[ROOMS][ROOMS] = { 0 };
            int start[2], goal[2];
            const bw_vec3 from = random_spot(&maze, random, start),
                          to = random_spot(&maze, random, goal);
            bw_path path;

            toggle_lock(&maze, random);
            flood(&maze, start[0], start[1], DOOR, open);
            flood(&maze, start[0], start[1], LOCKED_DOOR, with_keys);

            const bw_path_status status = find(maze.level, from, to, &path);
            const bw_path_status wanted = open[goal[0]][goal[1]]        ? BW_PATH_FOUND
                                          : with_keys[goal[0]][goal[1]] ? BW_PATH_LOCKED
                                                                        : BW_PATH_UNREACHABLE;
            if (status != wanted)
                g_error("Seed %u, from %g %g to %g %g: status %d, not %d", seed, from.x, from.y,
                        to.x, to.y, status, wanted);
            seen[status]++;
            for (uint32_t i = 1; i < path.count; i++)
                check_step(&maze, points[i - 1], points[i]);
            if (status == BW_PATH_FOUND)
                assert_at(points[path.count - 1], to.x, to.y, 0);
        }
        level_free(maze.level);
    }
    for (bw_path_status status = BW_PATH_FOUND; status <= BW_PATH_LOCKED; status++)
        g_assert_cmpuint(seen[status], >, 100);
}

/* Doors are locked and unlocked all the while. */
static void
test_walkers(void)
{
    guint arrivals = 0, locked_out = 0;

    for (guint seed = 0; seed < count_seeds(6); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(100 + seed);
        Maze maze;
        int room[2];

        build_maze(&maze, random);
        level_navigate(maze.level, 0);

        const bw_entity_id ann = level_find(maze.level, "ann");
        for (int round = 0; round < 60; round++) {
            bw_vec3 at = random_spot(&maze, random, room);
            bw_walk_status status;
            guint steps = 0;

            level_place(maze.level, "ann", at);
            bw_scene_walk(maze.level->scene, ann, random_spot(&maze, random, room), 3, 0);
            for (;
                 (status = bw_scene_walk_status(maze.level->scene, ann, NULL)) == BW_WALK_UNDER_WAY;
                 steps++) {
                const bw_vec3 before = at;
                const double x = at.x * cos(maze.angle) + at.y * sin(maze.angle),
                             y = at.y * cos(maze.angle) - at.x * sin(maze.angle);

                /* One who is inside a door as it is locked may step out on either side. */
                if (fabs(remainder(x, ROOM_SIZE)) > 0.06 && fabs(remainder(y, ROOM_SIZE)) > 0.06 &&
                    steps % 4 == 0)
                    toggle_lock(&maze, random);
                level_run(maze.level, 1);
                at = level_pose(maze.level, "ann").position;
                check_step(&maze, before, at);
                g_assert_cmpuint(steps, <, 5000);
            }
            g_assert_cmpint(status, !=, BW_WALK_OFF_FLOOR);
            arrivals += status == BW_WALK_ARRIVED;
            locked_out += status == BW_WALK_LOCKED && steps > 0;
        }
        level_free(maze.level);
    }
    g_assert_cmpuint(arrivals, >, 30);
    g_assert_cmpuint(locked_out, >, 5);
}

/* ---- Random yards: boxes in the open, against the shortest way over their corners ---- */

enum {
    BOXES = 24,
    CORNERS = 4 * BOXES + 2
};

typedef struct {
    bw_vec3 middle;
    double half[2], sine, cosine;
} Box;

static gboolean
crosses_box(const Box *box, double margin, bw_vec3 from, bw_vec3 to)
{
    double enter = 0, leave = 1;

    for (int axis = 0; axis < 2; axis++) {
        const double x = axis ? -box->sine : box->cosine, y = axis ? box->cosine : box->sine;
        const double a = (from.x - box->middle.x) * x + (from.y - box->middle.y) * y;
        const double rate = (to.x - from.x) * x + (to.y - from.y) * y + 1e-12;
        const double first = (-box->half[axis] - margin - a) / rate,
                     second = (box->half[axis] + margin - a) / rate;

        enter = MAX(enter, MIN(first, second));
        leave = MIN(leave, MAX(first, second));
    }
    return enter <= leave;
}

static gboolean
crosses_any(const Box *boxes, double margin, bw_vec3 from, bw_vec3 to)
{
    for (int i = 0; i < BOXES; i++) {
        if (crosses_box(&boxes[i], margin, from, to))
            return TRUE;
    }
    return FALSE;
}

/* Dijkstra's, for one who keeps half a metre from every box. */
static double
shortest_way(const Box *boxes, bw_vec3 from, bw_vec3 to)
{
    bw_vec3 corners[CORNERS] = { from, to };
    double lengths[CORNERS];
    gboolean done[CORNERS] = { FALSE };

    for (int i = 0; i < 4 * BOXES; i++) {
        const Box *box = &boxes[i / 4];
        const double x = (box->half[0] + 0.51) * (i & 1 ? 1 : -1),
                     y = (box->half[1] + 0.51) * (i & 2 ? 1 : -1);
        corners[i + 2] = AT((float)(box->middle.x + x * box->cosine - y * box->sine),
                            (float)(box->middle.y + x * box->sine + y * box->cosine), 0);
    }
    for (int i = 0; i < CORNERS; i++)
        lengths[i] = i ? INFINITY : 0;
    for (int at = 0; at != 1;) {
        int best = 1;

        done[at] = TRUE;
        for (int i = 0; i < CORNERS; i++) {
            const double length =
                lengths[at] + hypotf(corners[i].x - corners[at].x, corners[i].y - corners[at].y);
            if (length < lengths[i] && !crosses_any(boxes, 0.5, corners[at], corners[i]))
                lengths[i] = length;
            best = !done[i] && lengths[i] < lengths[best] ? i : best;
        }
        at = best;
    }
    return lengths[1];
}

static bw_vec3
random_place(GRand *random)
{
    const float x = (float)g_rand_int_range(random, -150, 150) / 10;

    return AT(x, (float)g_rand_int_range(random, -150, 150) / 10, 0);
}

static void
test_yards(void)
{
    double found = 0, shortest = 0, worst = 0;

    for (guint seed = 0; seed < count_seeds(4); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) body = g_string_new(
            "<block id='floor' vertices='-24 -24, 24 -24, 24 24, -24 24' bottom='-1' top='0'/>");
        Box boxes[BOXES];

        for (int i = 0; i < BOXES; i++) {
            const int degrees = g_rand_int_range(random, 0, 12) * 15,
                      length = g_rand_int_range(random, 1, 10);
            const int width = g_rand_int_range(random, 1, 20);

            boxes[i] = (Box){ random_place(random),
                              { length / 2.0, width / 20.0 },
                              sin(degrees * G_PI / 180),
                              cos(degrees * G_PI / 180) };
            g_string_append_printf(
                body,
                "<entity id='b%d' type='Mesh' position='%.0fe-1 %.0fe-1 0' rotation='%d'><property "
                "name='size' value='%d %de-1 1'/></entity>",
                i, boxes[i].middle.x * 10, boxes[i].middle.y * 10, degrees, length, width);
        }

        g_autoptr(Level) level = level_new(body->str);
        level_navigate(level, 0);
        for (int round = 0; round < 60; round++) {
            const bw_vec3 from = random_place(random), to = random_place(random);
            bw_path path;

            if (crosses_any(boxes, 0, from, from))
                continue;

            const bw_path_status status = find(level, from, to, &path);
            const double best = shortest_way(boxes, from, to);
            for (uint32_t i = 1; i < path.count; i++)
                g_assert_false(crosses_any(boxes, -0.001, points[i - 1], points[i]));
            if (isfinite(best) && best > 0) {
                g_assert_cmpint(status, ==, BW_PATH_FOUND);
                found += path.length;
                shortest += best;
                worst = MAX(worst, path.length / best);
            }
        }
    }
    g_test_message("Length over the reference: %.3f in all, %.3f at worst", found / shortest,
                   worst);
    g_assert_cmpfloat(shortest, >, 1000);
    g_assert_cmpfloat(found, <, shortest);
    g_assert_cmpfloat(worst, <, 1.15);
}

void
add_path_tests(void)
{
    g_test_add_func("/paths/doors", test_doors);
    g_test_add_func("/paths/double-door", test_double_door);
    g_test_add_func("/paths/storeys", test_storeys);
    g_test_add_func("/paths/within", test_within);
    g_test_add_func("/paths/mazes", test_mazes);
    g_test_add_func("/paths/walkers", test_walkers);
    g_test_add_func("/paths/yards", test_yards);
}
