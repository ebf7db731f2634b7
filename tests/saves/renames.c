/* What the game has written into a scene follows `was`, in a load and in a reload alike. */
#include "game.h"

#define LEVEL(moods, life, life_was, job, job_was)                                                 \
    "<brick format='1' layer='mission'><import href='brickwork:scene'/>"                           \
    "<enum name='Mood' " moods "/><type name='Cat' tree='Nap'>"                                    \
    "<property name='mood' type='Mood' default='wary'/>"                                           \
    "<property name='" life "' type='int' default='9'/></type>"                                    \
    "<var name='" life "' type='int' " life_was "/>"                                               \
    "<tree name='Nap'><Wait seconds='99'/></tree>"                                                 \
    "<tree name='" job "' " job_was "><Sequence><Script code='" life " -= 2'/>"                    \
    "<Wait seconds='1'/><Log text='has {" life "}'/><Wait seconds='99'/>"                          \
    "</Sequence></tree><entity id='tom' type='Cat'/><entity id='kit' type='Cat'/></brick>"

static GBytes *
compile_level(const char *source)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    return compile_file(bw_scratch_write(scratch, "cats.brick.xml", source));
}

static void
set(const Game *game, const char *id, const char *name, const char *type, bw_value value)
{
    assert_ok(bw_scene_set(game->scene, bw_scene_find(game->scene, id),
                           bw_scene_find_property(game->scene, name, type), value,
                           (bw_entity_id){ 0 }));
}

static int32_t
mood_of(const Game *game, const char *id)
{
    bw_value value;

    assert_ok(bw_scene_get(game->scene, bw_scene_find(game->scene, id),
                           bw_scene_find_property(game->scene, "mood", "Mood"), &value));
    return value.integer;
}

static void
test_renames(gconstpointer reloads)
{
    g_autoptr(GBytes) old =
        compile_level(LEVEL("values='calm wary cross sad'", "lives", "", "Hunt", ""));
    g_autoptr(GBytes) edited = compile_level(LEVEL("values='calm wary angry' was='cross=angry'",
                                                   "luck", "was='lives'", "Prowl", "was='Hunt'"));
    g_autoptr(Game) before = game_new(old, 1), fresh = game_new(edited, 1);
    Game *game = reloads ? before : fresh;

    game_start(before);
    set(before, "tom", "mood", "Mood", (bw_value){ .integer = 2 });
    set(before, "kit", "mood", "Mood", (bw_value){ .integer = 3 });
    set(before, "tom", "_tree", "tree",
        (bw_value){ .tree = bw_world_find_tree(before->world, "Hunt") });
    game_run(before, 5);

    g_autoptr(GBytes) save = save_world(before->world, NULL);
    if (reloads)
        assert_ok(bw_scene_replace(game->scene, game->program, fresh->program));
    else
        load_world(game->world, save, NULL);
    g_assert_cmpint(mood_of(game, "tom"), ==, 2);
    /* Its value is gone, so it has the default. */
    g_assert_cmpint(mood_of(game, "kit"), ==, 1);
    game_run(game, 7);
    bw_assert_contains(game->story->str, "logs has 7");
}

void
add_rename_tests(void)
{
    g_test_add_data_func("/renames/load", NULL, test_renames);
    g_test_add_data_func("/renames/reload", "reload", test_renames);
}
