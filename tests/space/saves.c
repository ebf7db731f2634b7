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

void
add_save_tests(void)
{
    g_test_add_func("/saves/any-update", test_any_update);
    g_test_add_func("/saves/doors", test_doors_follow);
}
