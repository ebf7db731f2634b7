/* What the level's panels show and do, without their widgets. */
#include "model/level/edits.h"
#include "model/level/panels/choices.h"
#include "model/level/panels/hierarchy.h"
#include "model/level/panels/sheet.h"
#include "model/level/panels/wheel.h"
#include "scene/space/block.h"
#include "support/support.h"

#include <math.h>

static const char *const files[] = {
    "far.brick.xml",
    "<brick format='1' layer='library'><entity id='moon' type='Light'/></brick>",
    "town/town.brick.xml",
    "<brick format='1' layer='location'><uses href='../far.brick.xml'/>"
    "<enum name='Mood' values='calm wary'/>"
    "<type name='Cat'><property name='lives' type='int' default='9' min='0' max='9'/>"
    "<property name='mood' type='Mood'/><property name='route' type='entity[]'/>"
    "<property name='fur' type='vec3' look='color'/></type>"
    "<entity id='hall' name='Great Hall'/>"
    "<entity id='lamp' type='Light' parent='hall' position='1 2 3'>"
    "<property name='color' value='red'/></entity>"
    "<entity id='torch' type='Light' parent='hall' position='4 2 5'/>"
    "<entity id='shed'/><entity id='rake' type='Mesh' parent='shed'>"
    "<property name='texture' value='art/rust.png'/></entity>"
    "<entity id='gate' type='Door'/>"
    "<entity id='tom' type='Cat'><property name='route' value='rake lamp'/></entity>"
    "<block id='ramp' vertices='0 0, 4 0, 4 2, 0 2' top='1'/>"
    "<block id='step' vertices='0 0, 1 0, 0 1' top='2'/></brick>",
    "town/art/rust.png",
    "",
    "main.brick.xml",
    "<brick format='1'><uses href='town/town.brick.xml'/>"
    "<override entity='lamp' property='color' value='green'/><delete entity='shed'/>"
    "<entity id='spy' type='Cat'/></brick>",
    "other.brick.xml",
    "<brick format='1'><uses href='town/town.brick.xml'/></brick>",
};

typedef struct {
    BwScratch *scratch;
    BwProject *project;
    BwStage *stage;
    BwSheet *sheet;
    char *text;
} Level;

static void
open_level(Level *level, G_GNUC_UNUSED gconstpointer data)
{
    level->scratch = bw_scratch_new();
    for (guint i = 0; i < G_N_ELEMENTS(files); i += 2)
        bw_scratch_write(level->scratch, files[i], files[i + 1]);
    level->project = bw_project_new();
    bw_project_set_folder(level->project, bw_scratch_path(level->scratch, "."));
    bw_project_refresh(level->project);
    level->stage = bw_stage_new(
        level->project,
        bw_project_open(level->project, bw_scratch_path(level->scratch, "main.brick.xml"), NULL));
}

static void
close_level(Level *level, G_GNUC_UNUSED gconstpointer data)
{
    g_clear_pointer(&level->sheet, bw_sheet_free);
    g_free(level->text);
    g_object_unref(level->stage);
    g_object_unref(level->project);
    bw_scratch_free(level->scratch);
}

static void
select_ids(Level *level, const char *ids)
{
    g_auto(GStrv) words = bw_split_words(ids);
    g_autoptr(GPtrArray) entities = g_ptr_array_new();

    for (char **id = words; *id; id++)
        g_ptr_array_add(entities, bw_stage_find(level->stage, *id));
    bw_stage_select(level->stage, entities);
}

static void
edit_in_town(Level *level)
{
    bw_stage_set_active(level->stage, bw_stage_find(level->stage, "hall")->brick);
}

/* From a new sheet. NULL if it has none with that label. */
static const BwCell *
cell_on(Level *level, const char *label, gint surface)
{
    g_clear_pointer(&level->sheet, bw_sheet_free);
    level->sheet = bw_sheet_new(level->stage, surface);
    BW_EACH(BwCell, each, level->sheet->cells) {
        if (g_str_equal(each->input->label, label))
            return each;
    }
    return NULL;
}

static const BwCell *
cell(Level *level, const char *label)
{
    return cell_on(level, label, BW_ALL_SURFACES);
}

/* Takes the text, which then lasts until the next call. */
static const char *
keep(Level *level, char *text)
{
    g_free(level->text);
    return level->text = text;
}

static const char *
enter(Level *level, const char *label, gint part, const char *value)
{
    return keep(level, bw_cell_set(level->stage, cell(level, label), part, value));
}

static const char *
titles(Level *level, BwChoices *choices)
{
    GString *text = g_string_new(NULL);

    BW_EACH(BwChoice, choice, choices->items)
        g_string_append_printf(text, text->len ? "|%s" : "%s", choice->title);
    bw_choices_free(choices);
    return keep(level, g_string_free(text, FALSE));
}

#define assert_offers(level, search, wanted, offer, ...)                                           \
    G_STMT_START                                                                                   \
    {                                                                                              \
        BwChoices *choices = bw_choices_new(search);                                               \
        offer(choices, __VA_ARGS__);                                                               \
        g_assert_cmpstr(titles(level, choices), ==, wanted);                                       \
    }                                                                                              \
    G_STMT_END

/* ---- The number wheel ---- */

static void
test_wheel_turn(void)
{
    BwWheel wheel = bw_wheel_start(2, -INFINITY, INFINITY, FALSE);
    const double start = (bw_wheel_radius(&wheel, 1) + bw_wheel_radius(&wheel, 2)) / 2;

    g_assert_false(bw_wheel_press(&wheel, 0.1, 0));
    g_assert_false(bw_wheel_press(&wheel, 1.1, 0));
    g_assert_true(bw_wheel_press(&wheel, start, 0));
    g_assert_cmpfloat_with_epsilon(bw_wheel_step(&wheel, wheel.ring), 0.1, 1e-12);
    /* Clockwise, as y is down, and drifting over all the rings and beyond them. */
    for (int i = 1; i <= 36; i++) {
        const double radius = i % 2 ? 0.2 : 0.05 * i + 0.2;

        bw_wheel_move(&wheel, radius * cos(i * G_PI / 18), radius * sin(i * G_PI / 18));
    }
    bw_wheel_release(&wheel);
    bw_wheel_move(&wheel, 0, 1);
    g_assert_cmpfloat_with_epsilon(wheel.added, 0.628, 0.0005);

    g_autofree char *text = bw_wheel_format(&wheel);
    g_assert_cmpstr(text, ==, "2.63");
    g_assert_true(bw_wheel_press(&wheel, 0.99, 0));
    bw_wheel_move(&wheel, 0, -1);
    g_assert_cmpfloat_with_epsilon(bw_wheel_value(&wheel), 2.63 - 16, 1e-9);
}

static void
test_wheel_limits(void)
{
    BwWheel wheel = bw_wheel_start(5, 0, 9, TRUE);

    bw_wheel_turn(&wheel, 1.4);
    g_assert_cmpfloat(bw_wheel_value(&wheel), ==, 6);
    bw_wheel_turn(&wheel, 100);
    g_assert_cmpfloat(bw_wheel_value(&wheel), ==, 9);
    bw_wheel_turn(&wheel, -1);
    g_assert_cmpfloat(bw_wheel_value(&wheel), ==, 8);

    /* A limit is reached even if it is no multiple of the ring's grain away. */
    wheel = bw_wheel_start(0.2, 0, 1, FALSE);
    bw_wheel_pick(&wheel, 99);
    bw_wheel_turn(&wheel, -1);
    g_assert_cmpfloat(bw_wheel_value(&wheel), ==, 0);
}

/* ---- The inspector ---- */

static void
test_runs_are_steps(Level *level, G_GNUC_UNUSED gconstpointer data)
{
    select_ids(level, "lamp");
    g_assert_null(enter(level, "range", 0, "8.1"));
    g_assert_null(enter(level, "range", 0, "8.63"));
    bw_stage_cancel(level->stage);
    g_assert_cmpstr(cell(level, "range")->value, ==, "8");
    g_assert_false(bw_stage_can_undo(level->stage));

    g_assert_null(enter(level, "range", 0, "8.1"));
    g_assert_null(enter(level, "range", 0, "8.63"));
    g_assert_cmpstr(cell(level, "range")->value, ==, "8.63");
    g_assert_true(bw_stage_undo(level->stage));
    g_assert_cmpstr(cell(level, "range")->value, ==, "8");
    g_assert_false(bw_stage_can_undo(level->stage));
}

static void
test_origins(Level *level, G_GNUC_UNUSED gconstpointer data)
{
    select_ids(level, "lamp");
    g_assert_cmpint(cell(level, "color")->look, ==, BW_LOOK_COLOR);
    g_assert_cmpstr(cell(level, "color")->note, ==, "Overridden by main");
    g_assert_true(cell(level, "color")->can_revert);
    g_assert_false(cell(level, "position")->can_revert);
    g_assert_cmpint(cell(level, "range")->mark, ==, BW_CELL_MARK_NONE);
    assert_offers(level, "", "main: green|town: red|Default: white", bw_offer_origins, level->stage,
                  bw_stage_find(level->stage, "lamp"), "color");

    edit_in_town(level);
    g_assert_cmpstr(cell(level, "color")->value, ==, "red");
    g_assert_cmpstr(cell(level, "color")->note, ==, "main overrides it with green");
}

static void
test_scopes(Level *level, G_GNUC_UNUSED gconstpointer data)
{
    select_ids(level, "spy");
    g_assert_null(cell(level, "id")->locked);
    g_assert_null(level->sheet->scope);
    select_ids(level, "ramp");
    g_assert_null(cell(level, "rotation")->locked);
    bw_assert_contains(enter(level, "top", 0, "5"), "Make that the active brick");
    select_ids(level, "spy moon");
    bw_assert_contains(enter(level, "rotation", 0, "5"), "does not use directly");
    bw_assert_contains(level->sheet->home, "far.brick.xml");
    g_assert_false(bw_stage_can_undo(level->stage));

    select_ids(level, "rake");
    g_assert_cmpstr(cell(level, "texture")->value, ==, "town/art/rust.png");
    g_assert_cmpstr(level->sheet->scope, ==, "Gone with “shed”, which main deletes.");
    g_assert_false(level->sheet->can_restore);
}

static void
test_several(Level *level, G_GNUC_UNUSED gconstpointer data)
{
    select_ids(level, "lamp torch");
    g_assert_null(cell(level, "id"));
    g_assert_cmpuint(cell(level, "position")->mixed, ==, 1 | 4);
    g_assert_cmpuint(cell(level, "range")->mixed, ==, 0);
    g_assert_null(enter(level, "position", 2, "7"));
    g_assert_cmpstr(cell(level, "position")->value, ==, "1 2 7");
    select_ids(level, "torch");
    g_assert_cmpstr(cell(level, "position")->value, ==, "4 2 7");
    select_ids(level, "lamp gate");
    g_assert_null(cell(level, "range"));
}

static void
test_bad_values(Level *level, G_GNUC_UNUSED gconstpointer data)
{
    select_ids(level, "spy");
    bw_assert_contains(enter(level, "lives", 0, "10"), "The most");
    bw_assert_contains(enter(level, "lives", 0, "1.5"), "whole");
    bw_assert_contains(enter(level, "rotation", 0, "-"), "not a number");
    bw_assert_contains(enter(level, "rotation", 0, "1e99"), "not a number");
    bw_assert_contains(enter(level, "scale", 0, "0"), "The least");
    bw_assert_contains(enter(level, "fur", 1, "2"), "The most");
    bw_assert_contains(enter(level, "route", BW_ALL_PARTS, "moon"), "does not use directly");
    g_assert_nonnull(enter(level, "mood", BW_ALL_PARTS, "angry"));
    g_assert_false(bw_stage_can_undo(level->stage));
    g_assert_null(enter(level, "mood", BW_ALL_PARTS, "wary"));

    /* The location's list keeps what only the mission deletes. */
    edit_in_town(level);
    select_ids(level, "tom");
    g_assert_cmpstr(cell(level, "route")->value, ==, "rake lamp");
}

static void
test_blocks(Level *level, G_GNUC_UNUSED gconstpointer data)
{
    edit_in_town(level);
    select_ids(level, "ramp");
    g_assert_null(enter(level, "corner 2", 2, "1"));
    g_assert_cmpfloat_with_epsilon(bw_block_volume(bw_stage_find(level->stage, "ramp")->block), 12,
                                   1e-4);
    g_assert_cmpstr(cell(level, "slope")->value, ==, "0.25 0");
    g_assert_null(enter(level, "corner 3", 0, "6"));
    g_assert_cmpstr(cell(level, "corner 3")->value, ==, "6 2 1.5");
    g_assert_null(enter(level, "slope", 0, "-0.5"));
    g_assert_cmpstr(cell(level, "corner 1")->value, ==, "0 0 3");
    g_assert_nonnull(enter(level, "corner 4", 1, "-1"));
    g_assert_cmpstr(cell(level, "corner 4")->value, ==, "0 2 3");

    select_ids(level, "ramp step");
    g_assert_null(enter(level, "top", 0, "3"));
    g_assert_cmpuint(cell(level, "top")->mixed, ==, 0);
    g_assert_true(bw_stage_undo(level->stage));
    g_assert_cmpuint(cell(level, "top")->mixed, ==, 1);
    g_assert_null(bw_cell_set(level->stage, cell_on(level, "offset", BW_SURFACE_TOP), 1, "0.5"));
    g_assert_cmpuint(cell(level, "offset")->mixed, ==, 2);
    g_assert_cmpstr(cell_on(level, "offset", BW_SURFACE_BOTTOM)->value, ==, "0 0");
    g_assert_cmpfloat(bw_stage_find(level->stage, "step")->block->surfaces[BW_SURFACE_TOP].offset_v,
                      ==, 0.5);
}

/* ---- Pickers and lists ---- */

static void
test_choices(Level *level, G_GNUC_UNUSED gconstpointer data)
{
    BwStage *stage = level->stage;

    assert_offers(level, "", "Great Hall|lamp|torch|gate|tom|ramp|step|spy", bw_offer_entities,
                  stage);
    assert_offers(level, "LIGHT to", "lamp|torch", bw_offer_entities, stage);
    select_ids(level, "hall");
    assert_offers(level, "", "None|gate|tom|ramp|step|spy", bw_offer_parents, stage);
    assert_offers(level, "", "None|rust.png", bw_offer_assets, stage, BW_LOOK_TEXTURE);
    assert_offers(level, "", "other", bw_offer_bricks, stage, BW_BRICKS_TO_LOAD);
    assert_offers(level, "", "far|other", bw_offer_bricks, stage, BW_BRICKS_TO_USE);
    assert_offers(level, "opened lamp.turn", "gate.Opened → lamp.TurnOn|gate.Opened → lamp.TurnOff",
                  bw_offer_wires, stage, bw_stage_find(stage, "lamp"));
    g_assert_true(bw_stage_connect_choice(stage, "gate\nOpened\nlamp\nTurnOn"));
    assert_offers(level, "opened lamp.turn", "gate.Opened → lamp.TurnOff", bw_offer_wires, stage,
                  bw_stage_find(stage, "lamp"));

    g_autoptr(GPtrArray) users = bw_brick_list_users(stage, bw_stage_find(stage, "hall")->brick);
    g_assert_cmpuint(users->len, ==, 2);
    bw_assert_contains(users->pdata[1], "other.brick.xml");
}

static const char *
list_lines(Level *level, BwHierarchy *hierarchy, const char *search)
{
    GString *text = g_string_new(NULL);
    const BwLine *line;

    bw_hierarchy_show(hierarchy, bw_stage_get_scene(level->stage), search);
    for (guint i = 0; (line = bw_hierarchy_get(hierarchy, i)); i++)
        g_string_append_printf(text, "%.*s%s%c ", (int)line->depth, ">", line->entity->id,
                               "*.?!~"[bw_entity_get_standing(level->stage, line->entity)]);
    return keep(level, g_strchomp(g_string_free(text, FALSE)));
}

static void
test_hierarchy(Level *level, G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(BwHierarchy) hierarchy = bw_hierarchy_new();

    g_assert_true(bw_hierarchy_uncover(hierarchy, bw_stage_find(level->stage, "rake")));
    g_assert_cmpstr(list_lines(level, hierarchy, ""), ==,
                    "moon? hall. shed! >rake~ gate. tom. ramp. step. spy*");
    g_assert_cmpstr(list_lines(level, hierarchy, "Torch"), ==, "hall. >torch.");
    g_assert_cmpint(bw_hierarchy_first_match(hierarchy), ==, 1);
    g_assert_cmpstr(list_lines(level, hierarchy, "great"), ==, "hall.");
    g_assert_cmpstr(list_lines(level, hierarchy, "cat main"), ==, "spy*");
}

int
main(int argc, char **argv)
{
    static const struct {
        const char *path;
        void (*run)(Level *level, gconstpointer data);
    } tests[] = {
        { "/panels/runs-are-steps", test_runs_are_steps },
        { "/panels/origins", test_origins },
        { "/panels/scopes", test_scopes },
        { "/panels/several", test_several },
        { "/panels/bad-values", test_bad_values },
        { "/panels/blocks", test_blocks },
        { "/panels/choices", test_choices },
        { "/panels/hierarchy", test_hierarchy },
    };

    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/panels/wheel/one-turn", test_wheel_turn);
    g_test_add_func("/panels/wheel/limits", test_wheel_limits);
    for (guint i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].path, Level, NULL, open_level, tests[i].run, close_level);
    return g_test_run();
}
