/* A level that is saved at any update goes on, in another world, as if it had not been. */
#include "level.h"

#include <brickwork/save.h>

#define UPDATES 240

static const char body[] = DIVIDED
    "<tree name='Round'><Sequence><MoveTo target='8 0 0' speed='4'/><Log text='there'/><Wait "
    "seconds='0.3'/>"
    "<MoveTo target='0 0 0' speed='5'/><Log text='back'/></Sequence></tree>"
    "<tree name='Leave'><Sequence><MoveTo target='3 0.5 0' speed='1'/><Destroy "
    "entity='{self}'/></Sequence></tree>"
    "<tree name='Stay'><Sequence><Wait seconds='5'/><MoveTo target='7 10 0' speed='3'/><Wait "
    "seconds='100'/></Sequence></tree>"
    "<entity id='bob' tree='Leave' position='0 0.5 0'/><entity id='ann' tree='Round'/>"
    "<entity id='cat' tree='Stay' position='0 10 0'/><entity id='hat' type='Mesh' parent='ann'/>"
    "<entity id='hall' type='Trigger' position='3 0 0'><property name='size' value='2 2 "
    "2'/></entity>"
    "<entity id='trap' type='Trigger' position='7 0 0'><property name='once' "
    "value='true'/></entity>";

static GBytes *
save(Level *level)
{
    const void *bytes;
    size_t size;

    g_assert_cmpint(bw_world_save(level->world, NULL, &bytes, &size), ==, BW_OK);
    return g_bytes_new(bytes, size);
}

static void
resume(Level *level, GBytes *saved)
{
    if (bw_world_load(level->world, g_bytes_get_data(saved, NULL), g_bytes_get_size(saved), NULL) !=
        BW_OK)
        g_error("%s", bw_world_error(level->world));
    g_string_truncate(level->story, 0);
}

static void
test_any_update(void)
{
    g_autoptr(Level) unbroken = level_new(body);
    g_autoptr(Level) other = level_new(body);
    g_autoptr(GPtrArray) saves = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    gsize told[UPDATES];

    for (guint i = 0; i < UPDATES; i++) {
        g_ptr_array_add(saves, save(unbroken));
        told[i] = unbroken->story->len;
        level_run(unbroken, 1);
    }
    g_assert_nonnull(strstr(unbroken->story->str, "trap.Entered(ann) "));
    g_assert_nonnull(strstr(unbroken->story->str, "far.Opened(cat) "));
    g_assert_nonnull(strstr(unbroken->story->str, "hall.Left(bob) "));

    g_autoptr(GBytes) end = save(unbroken);
    for (guint i = 0; i < UPDATES; i++) {
        resume(other, saves->pdata[i]);
        level_run(other, UPDATES - i);
        g_assert_cmpstr(other->story->str, ==, unbroken->story->str + told[i]);

        g_autoptr(GBytes) reached = save(other);
        g_assert_true(g_bytes_equal(reached, end));
    }
}

static void
test_doors_follow(void)
{
    g_autoptr(Level) level = level_new(DIVIDED);
    g_autoptr(GBytes) shut = save(level);

    level_send(level, "near", "Open");

    g_autoptr(GBytes) open = save(level);
    resume(level, shut);
    g_assert_true(level_is_blocked(level, AT(0, 0, 1), AT(9, 0, 1)));
    resume(level, open);
    g_assert_false(level_is_blocked(level, AT(0, 0, 1), AT(9, 0, 1)));
}

#ifdef BW_HAVE_NAVIGATION
static bw_vec3
draw_point(GRand *random)
{
    return AT((float)g_rand_int_range(random, -18, 19), (float)g_rand_int_range(random, -18, 19),
              0);
}

static void
assert_same_path(const Level *one, const Level *other, bw_vec3 from, bw_vec3 to)
{
    bw_vec3 points[2][64];
    bw_path first = { .points = points[0], .capacity = 64 },
            second = { .points = points[1], .capacity = 64 };

    g_assert_cmpint(one->space->find_path(one->space->user, from, to, &first), ==,
                    other->space->find_path(other->space->user, from, to, &second));
    g_assert_cmpmem(points[0], first.count * sizeof(bw_vec3), points[1],
                    second.count * sizeof(bw_vec3));
}

/* The mesh is not in a save, so no path may depend on the order in which its tiles were built.
   Along the line between two tiles, the ways through either are equally long. */
static void
test_same_paths(gconstpointer budget)
{
    g_autoptr(GString) pillars = g_string_new(DIVIDED);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);

    for (int i = 0; i < 25; i++)
        g_string_append_printf(
            pillars,
            "<block id='p%d' position='%d %d 0' top='3' vertices='-1 -1, 1 -1, 1 1, -1 1'/>", i,
            i % 5 * 8 - 16, i / 5 * 8 - 16);

    g_autoptr(Level) unbroken = level_new(pillars->str), other = level_new(pillars->str);
    level_navigate(unbroken, GPOINTER_TO_UINT(budget));
    level_navigate(other, GPOINTER_TO_UINT(budget));
    for (int round = 0; round < (g_test_thorough() ? 40 : 1); round++) {
        for (int i = 0; i < 130; i++) {
            g_autofree char *id = g_strdup_printf("p%d", g_rand_int_range(random, 0, 25));

            level_place(unbroken, id, draw_point(random));
            if (i >= 120)
                g_assert_cmpint(bw_navigation_finish(unbroken->navigation), ==, BW_OK);
        }

        g_autoptr(GBytes) saved = save(unbroken);
        resume(other, saved);
        if (budget)
            g_assert_cmpint(bw_navigation_finish(other->navigation), ==, BW_OK);
        for (int y = -16; y <= 16; y += 8) {
            for (int x = 10; x < 20; x += 4) {
                assert_same_path(unbroken, other, AT((float)x, (float)y, 0), AT(-6, (float)y, 0));
                assert_same_path(unbroken, other, AT((float)-x, (float)y, 0), AT(14, (float)y, 0));
            }
        }
    }
}
#endif

void
add_save_tests(void)
{
    g_test_add_func("/saves/any-update", test_any_update);
    g_test_add_func("/saves/doors", test_doors_follow);
#ifdef BW_HAVE_NAVIGATION
    g_test_add_data_func("/saves/paths/on-demand", NULL, test_same_paths);
    g_test_add_data_func("/saves/paths/under-a-budget", GUINT_TO_POINTER(2), test_same_paths);
#endif
}
