/* A recording against edits of names, types and defaults. */
#include "debug/difference.h"
#include "game.h"

static const char source[] =
    "<enum name='Mood' values='calm cross'/><var name='mood' type='Mood' scope='agent'/>"
    "<var name='hp' type='int' scope='agent'/><var name='hits' type='int' scope='agent'/>"
    "<var name='pace' type='int' scope='agent' value='11'/>"
    "<var name='range' type='int' scope='world' value='12'/>"
    "<var name='squad' type='int' scope='group' value='13'/>"
    "<var name='marks' type='int[]' scope='agent'/><var name='copy' type='int[]' scope='agent'/>"
    "<event name='Hit'><in name='force' type='int'/></event>"
    "<action name='Say' instant='true'><in name='text' type='string'/></action>"
    "<tree name='Spare'><Fail/></tree>"
    "<tree name='Ouch' on='Hit'><Script _id='o' code='hits += force'/></tree>"
    "<tree name='Main'><var name='own' type='int' value='14'/><Sequence _id='s'>"
    "<Script _id='c' code='copy = marks'/>"
    "<Say _id='y' text='{hp > 0} {mood == calm} {pace} {range} {squad} {own}'/></Sequence></tree>";

/* One agent is there from the start, and one comes later. */
static GBytes *
record(void)
{
    g_autoptr(Fixture) game = fixture_new(source, NULL);
    bw_world *world = game->world;
    const bw_agent_id agent = fixture_spawn(game, "Main", 0);
    bw_recorder *recorder = game_record(game, NULL);
    bw_value marks[600];

    for (int32_t i = 0; i < 600; i++)
        marks[i].integer = i;
    fixture_set_int(game, agent, "hp", 3);
    assert_ok(bw_agent_set(world, agent, bw_world_find_variable(world, "mood", "Mood"),
                           (bw_value){ .integer = 1 }));
    assert_ok(bw_agent_set(world, agent, bw_world_find_variable(world, "marks", "int[]"),
                           (bw_value){ .list = { .items = marks, .count = 600 } }));
    assert_ok(bw_agent_send(world, agent, bw_world_find_event(world, "Hit", NULL),
                            &(bw_value){ .integer = 5 }));
    assert_ok(bw_world_update(world, 1));
    fixture_spawn(game, "Main", 2);
    assert_ok(bw_world_update(world, 1));
    return bw_recording_take(recorder);
}

/* `expected` is a part of the difference or error, or NULL if there is to be neither. */
static void
assert_edit(GBytes *recording, const char *expected, const char *const *pairs)
{
    g_autoptr(GString) text = g_string_new(source);
    g_autoptr(GError) error = NULL;

    for (; *pairs; pairs += 2)
        g_assert_cmpuint(g_string_replace(text, pairs[0], pairs[1], 0), >, 0);

    bw_program *edited = load_source(text->str);
    g_autoptr(BwDifference) found = bw_difference_find(recording, edited, G_MAXINT64, NULL, &error);
    g_autofree char *told = !found           ? g_strdup(error->message)
                            : found->differs ? bw_difference_describe(found)
                                             : NULL;
    if (expected)
        bw_assert_contains(told ? told : "", expected);
    else
        g_assert_cmpstr(told, ==, NULL);
    bw_program_release(edited);
}

#define EDIT(expected, ...)                                                                        \
    assert_edit(recording, expected, (const char *const[]){ __VA_ARGS__, NULL })

static void
test_defaults(void)
{
    g_autoptr(GBytes) recording = record();

    EDIT("agent 0 calls Say (text=\"true false 21 12 13 14\")", "'11'", "'21'");
    EDIT("agent 0 calls Say (text=\"true false 11 22 13 14\")", "'12'", "'22'");
    EDIT("agent 0 calls Say (text=\"true false 11 12 23 14\")", "'13'", "'23'");
    EDIT("agent 0 calls Say (text=\"true false 11 12 13 24\")", "'14'", "'24'");
}

static void
test_renames_and_types(void)
{
    g_autoptr(GBytes) recording = record();

    EDIT(NULL, "hp", "life", "name='life'", "name='life' was='hp'");
    EDIT(NULL, "'hp' type='int'", "'hp' type='float'");
    EDIT(NULL, "values='calm cross'", "values='calm sly angry' was='cross=angry'");
    EDIT(NULL, "name='Main'", "name='Head' was='Main'", "name='Spare'", "name='Extra' was='Spare'");
    EDIT(NULL, "<in name='force'", "<in name='side' type='int'/><in name='force'");
    EDIT(NULL, "force", "might", "name='might'", "name='might' was='force'");
    EDIT("Edited: agent 0 has blows = 10", "hits", "blows", "name='blows'",
         "name='blows' was='hits'", "+= force", "+= 2 * force");
    EDIT("the tree \"Main\", which the edit lacks", "name='Main'", "name='Head'");
}

static void
test_long_values(void)
{
    g_autoptr(GBytes) recording = record();

    EDIT("598, 599, 7]", "copy = marks", "copy = marks + [7]");
}

void
add_recorded_edit_tests(void)
{
    g_test_add_func("/edits/defaults", test_defaults);
    g_test_add_func("/edits/renames-and-types", test_renames_and_types);
    g_test_add_func("/edits/long-values", test_long_values);
}
