/* A compiled brick may hold anything. It is refused, or else it is safe to use. */
#include "fixture.h"

#include <core/format.h>

static void
use_all(Stage *stage)
{
    static const char *const keys[][2] = { { "n", "int" },
                                           { "color", "Color" },
                                           { "label", "string" },
                                           { "route", "entity[]" },
                                           { "_tree", "tree" } };
    bw_scene *scene = stage->scene;
    bw_value value;
    bw_block block;

    bw_scene_switch(scene, "loc", true);
    bw_scene_switch(scene, NULL, true);
    for (bw_entity_id at = { 0 };
         (at = bw_scene_next(scene, (bw_entity_type_id){ 0 }, at)).generation;) {
        for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
            const bw_property_id property = bw_scene_find_property(scene, keys[i][0], keys[i][1]);

            if (bw_scene_get(scene, at, property, &value) == BW_OK)
                bw_scene_set(scene, at, property, value, at);
        }
        bw_scene_is(scene, at, bw_scene_find_type(scene, "Thing"));
        bw_scene_get_block(scene, at, &block);
        bw_scene_fire(scene, at, "Used", at);
    }
    g_free(update(stage));
    bw_scene_switch(scene, NULL, false);
    bw_scene_switch(scene, "loc", false);
}

static void
test_mutations(void)
{
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    guint accepted = 0, refused = 0;
    gsize size;

    write_brick(
        stage, "loc", "location", "",
        "<entity id='a' type='Actor' scale='2'><property name='route' value='a b'/></entity>"
        "<entity id='b' type='Thing' parent='a'><property name='label' value='x'/></entity>"
        "<block id='c' parent='b' vertices='0 0, 1 0, 1 1' top='1'/>"
        "<connect from='b' event='Used' to='a' input='Toggle'/>");
    write_brick(stage, "main", "mission", "loc",
                "<entity id='d' parent='c'/><delete entity='b'/>"
                "<override entity='a' property='tree' value='Greet'/>");

    g_autoptr(GBytes) sound = compile_brick(stage, "main", NULL);
    const guint8 *bytes = g_bytes_get_data(sound, &size);
    const guint8 *types = memmem(bytes, size, "trac", 4);
    types += 8 + (types[4] | types[5] << 8);
    g_assert_cmpmem(types, 4, BW_TYPES_SECTION, 4);

    const guint8 *bricks = types + 8 + (types[4] | types[5] << 8);
    for (int round = 0; round < (g_test_thorough() ? 100000 : 3000); round++) {
        g_autofree guint8 *copy = g_memdup2(bytes, size);
        const guint8 *from = round % 3 ? bricks : types;

        for (int i = g_rand_int_range(random, 1, 4); i > 0; i--)
            copy[g_rand_int_range(random, (int)(from - bytes) + 8, (int)size)] =
                (guint8)g_rand_int_range(random, 0, g_rand_boolean(random) ? 8 : 256);

        const guint32 sum =
            GUINT32_TO_LE(bw_crc32(copy + BW_FORMAT_HEADER_SIZE, size - BW_FORMAT_HEADER_SIZE));
        memcpy(copy + 12, &sum, 4);
        g_assert_cmpint(open_world(stage), ==, BW_OK);
        if (add_bytes(stage, copy, size) == BW_OK) {
            accepted++;
        } else {
            refused++;
            assert_ok(stage, add_bytes(stage, bytes, size));
        }
        use_all(stage);
        close_world(stage);
    }
    g_assert_cmpuint(accepted, >, 100);
    g_assert_cmpuint(refused, >, 100);
}

static void
test_not_utf8(void)
{
    g_autoptr(Stage) stage = stage_new();
    gsize size;

    write_brick(stage, "loc", "location", "", "<entity id='crate' type='Thing'/>");

    g_autofree guint8 *bytes = g_bytes_unref_to_data(compile_brick(stage, "loc", NULL), &size);
    guint8 *id = memmem(bytes, size, "crate", 6);
    id[4] = 0xf0;

    const guint32 sum =
        GUINT32_TO_LE(bw_crc32(bytes + BW_FORMAT_HEADER_SIZE, size - BW_FORMAT_HEADER_SIZE));
    memcpy(bytes + 12, &sum, 4);
    g_assert_cmpint(open_world(stage), ==, BW_OK);
    g_assert_cmpint(add_bytes(stage, bytes, size), ==, BW_ERROR_FORMAT);
    g_assert_cmpstr(bw_scene_error(stage->scene), ==,
                    "The compiled brick is not valid: a text is not UTF-8");
}

/* A file must not be able to make up a host's pointer. */
static void
test_property_named_as_a_handle(void)
{
    g_autoptr(Stage) stage = stage_new();
    gsize size;

    write_brick(stage, "house", "location", "",
                "<enum name='Gum' values='no some'/><handle name='Gun'/>"
                "<type name='Box'><property name='h' type='Gum' default='some'/></type>"
                "<tree name='Look'><var name='g' type='Gun'/><Log text='{g == none}'/></tree>"
                "<entity id='box' type='Box' tree='Look'/>");

    g_autofree guint8 *bytes = g_bytes_unref_to_data(compile_brick(stage, "house", NULL), &size);
    guint8 *property = memmem(bytes, size, "h\0Gum", sizeof "h\0Gum");
    g_assert_nonnull(property);
    memcpy(property, "g\0Gun", sizeof "g\0Gun");

    const guint32 sum =
        GUINT32_TO_LE(bw_crc32(bytes + BW_FORMAT_HEADER_SIZE, size - BW_FORMAT_HEADER_SIZE));
    memcpy(bytes + BW_FORMAT_HEADER_SIZE - sizeof sum, &sum, sizeof sum);
    assert_ok(stage, open_world(stage));
    assert_ok(stage, add_bytes(stage, bytes, size));
    assert_ok(stage, bw_scene_switch(stage->scene, NULL, true));
    assert_text(update(stage), "true");
}

void
add_damage_tests(void)
{
    g_test_add_func("/damage/property-named-as-a-handle", test_property_named_as_a_handle);
    g_test_add_func("/damage/not-utf8", test_not_utf8);
    g_test_add_func("/damage/mutations", test_mutations);
}
