#include "model/level/play/senses.h"
#include "suite.h"

#define TUNING                                                                                     \
    "<brickwork format='1' library='true'><import href='brickwork:perception'/>\n"                 \
    "  <senses name='Base'><cone name='near' angle='30' range='0 6' time='1'/>\n"                  \
    "    <cone name='wide' angle='90' range='0 2' time='1'/></senses>\n"                           \
    "  <senses name='Keen' extends='Base'><cone name='wide' angle='80' range='0 3' "               \
    "time='1'/></senses>\n"                                                                        \
    "</brickwork>\n"
#define CAST(senses)                                                                               \
    "<entity id='g' type='Guard' name='Gus'><property name='senses' value='" senses "'/></entity>" \
    "<entity id='player' type='Target' name='Pat' position='10 0 0'/>"

/* The first with that part and attribute. */
static BwDial
find_dial(Game *game, const char *profile, const char *part, const char *attribute)
{
    g_autoptr(GArray) dials = bw_senses_list_dials(game->stage, profile);
    BwDial found = { 0 };

    for (guint i = 0; i < dials->len; i++) {
        const BwDial *dial = &g_array_index(dials, BwDial, i);

        if (g_strcmp0(bw_element_get(dial->element, "name"), part) == 0 &&
            g_str_equal(dial->attribute, attribute)) {
            g_assert_null(found.element);
            found = *dial;
        }
    }
    g_assert_nonnull(found.element);
    return found;
}

static gboolean
turn(Game *game, const char *profile, const char *part, const char *attribute, guint index,
     double number)
{
    const BwDial dial = find_dial(game, profile, part, attribute);

    return bw_senses_turn(game->stage, &dial, index, number);
}

static float
reach_of_first_shape(Game *game)
{
    bw_vec3 points[128];
    bw_path outline = { points, 128, 0, 0 };
    float reach = 0;

    bw_play_advance(game->play, BW_PLAY_TICK);
    g_assert_nonnull(bw_perception_get_shape(bw_level_perception(bw_play_get_level(game->play)),
                                             game_find(game, "g"), 0, &outline));
    for (guint i = 0; i < outline.count; i++)
        reach = MAX(reach, points[i].x);
    return reach;
}

static void
assert_summary(Game *game, const char *wanted)
{
    bw_awareness awareness;
    g_autofree char *summary = bw_play_summarize(game->play, &awareness);

    g_assert_cmpstr(summary, ==, wanted);
}

static void
test_tuning_in_play(void)
{
    BwScratch *scratch = bw_scratch_new();
    const char *tuning = bw_scratch_write(scratch, "tuning.xml", TUNING);
    g_autoptr(Game) game = game_open(
        scratch, bw_scratch_write(scratch, "main.brick.xml",
                                  BRICK("<import href='tuning.xml'/>" YARD CAST("Keen"))));

    bw_play_advance(game->play, 3);
    assert_summary(game, "Pat is unseen");
    g_assert_cmpfloat(find_dial(game, "Keen", "wide", "angle").numbers[0], ==, 80);

    g_assert_true(turn(game, "Keen", "near", "range", 1, 9));
    g_assert_true(turn(game, "Keen", "near", "range", 1, 12.5));
    g_assert_cmpfloat_with_epsilon(reach_of_first_shape(game), 12.5, 0.1);
    bw_play_advance(game->play, 1.1);
    assert_summary(game, "Gus has detected Pat");
    bw_assert_contains(game->told->str, "Gus has noticed Pat\nGus has detected Pat\n");
    g_assert_cmpfloat(bw_play_get_time(game->play), >, 4);

    BwDraft *draft = bw_project_find(game->project, tuning);
    bw_assert_contains(bw_document_text(bw_draft_get_document(draft), NULL), "range='0 12.5'");
    g_assert_false(turn(game, "Keen", "near", "range", 0, 20));
    bw_assert_contains(game->told->str, "A range must end farther away than it starts");

    g_assert_true(bw_stage_undo(game->stage));
    g_assert_cmpstr(bw_document_text(bw_draft_get_document(draft), NULL), ==, TUNING);
    g_assert_cmpfloat_with_epsilon(reach_of_first_shape(game), 6, 0.1);
}

static void
test_built_in_profile(void)
{
    g_autoptr(Game) game = game_new(BRICK(YARD CAST("Default")));
    const BwDial dial = find_dial(game, "Default", "near", "range");

    g_assert_false(bw_senses_turn(game->stage, &dial, 1, 8));
    g_assert_true(bw_senses_copy(game->stage, &dial));
    g_assert_true(turn(game, "Default", "near", "range", 1, 8));
    g_assert_true(turn(game, "Default", "Default", "eye", 0, 1.2));
    g_assert_cmpfloat_with_epsilon(reach_of_first_shape(game), 8, 0.1);
    bw_assert_lacks(game->told->str, "Save to");
}

void
add_senses_tests(void)
{
    g_test_add_func("/senses/tuning-in-play", test_tuning_in_play);
    g_test_add_func("/senses/built-in-profile", test_built_in_profile);
}
