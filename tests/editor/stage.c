/* The edits of a level, and their work scopes. */
#include "model/level/kinds.h"
#include "stage-fixture.h"

#define FILES(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define MAIN "main.brick.xml"
#define TOWN "town.brick.xml"

static const bw_vec3 zero = { 0, 0, 0 };

static guint
count_issues(Site *site)
{
    guint count = 0;

    BW_EACH(BwIssue, issue, bw_stage_get_scene(site->stage)->issues)
        count += !g_str_equal(issue->code, "missing-texture");
    return count;
}

static guint
count_live_wires(Site *site)
{
    guint count = 0;

    BW_EACH(BwBrick, brick, bw_stage_get_scene(site->stage)->bricks) {
        BW_EACH(BwWire, wire, brick->wires)
            count += wire->live != 0;
    }
    return count;
}

static void
test_overrides_and_deletes_leave_the_location(void)
{
    g_autoptr(Site) site = site_new(NULL);

    g_assert_true(bw_stage_set(site->stage, site_list(site, "lamp desk/lamp"), "range", "9"));
    g_assert_true(bw_stage_delete(site->stage, site_list(site, "crate")));
    g_assert_true(
        bw_stage_move(site->stage, site_list(site, "lamp"), zero, 0, (bw_vec3){ 1, 0, 0 }));
    bw_assert_contains(site_text(site, MAIN),
                       "  <override entity=\"lamp\" property=\"range\" value=\"9\"/>\n"
                       "  <override entity=\"desk/lamp\" property=\"range\" value=\"9\"/>\n"
                       "  <delete entity=\"crate\"/>\n"
                       "  <override entity=\"lamp\" property=\"position\" value=\"1 -1 2\"/>\n");
    assert_modified(site, MAIN);
    g_assert_true(bw_stage_revert(site->stage, site_list(site, "lamp desk/lamp"), "range"));
    g_assert_true(bw_stage_revert(site->stage, site_list(site, "lamp"), "position"));
    g_assert_true(bw_stage_undelete(site->stage, site_list(site, "crate")));
    assert_modified(site, "");
    assert_refused(site, bw_stage_revert(site->stage, site_list(site, "lamp"), "range"),
                   "set in town");
}

static void
test_enforces_work_scopes(void)
{
    g_autoptr(Site) site = site_new(NULL);
    BwStage *stage = site->stage;
    const BwEntity *far = site_find(site, "far"), *slab = site_find(site, "slab");
    const char *const out = "does not use directly", *const used = "Make that the active brick";

    assert_refused(site, bw_stage_set(stage, site_list(site, "lamp far"), "on", "false"), out);
    assert_refused(site, bw_stage_set(stage, site_list(site, "guard"), "watches", "far"), out);
    assert_refused(site, bw_stage_delete(stage, site_list(site, "guard far")), out);
    assert_refused(site, bw_stage_duplicate(stage, site_list(site, "far"), zero), out);
    assert_refused(site, bw_stage_move(stage, site_list(site, "far"), zero, 90, zero), out);
    assert_refused(site, bw_stage_reparent(stage, site_list(site, "guard"), far), out);
    assert_refused(site, bw_stage_connect(stage, site_find(site, "mat"), "Left", far, "Toggle"),
                   out);
    assert_refused(site,
                   bw_stage_place_template(stage, far->brick, far->brick->templates->pdata[0],
                                           (bw_pose){ zero, 0 }),
                   out);
    assert_refused(site, bw_stage_rename(stage, slab, "Slab"), used);
    assert_refused(site, bw_stage_reshape(stage, slab, slab->block), used);
    assert_refused(site, bw_stage_group(stage, site_list(site, "guard crate"), zero), used);
    assert_refused(site, bw_stage_ungroup(stage, site_list(site, "hall")), used);
    assert_refused(
        site, bw_stage_move_to_brick(stage, site_list(site, "crate"), site_brick(site, "main")),
        used);
    assert_refused(site, bw_stage_change_id(stage, slab, "stone"), used);
    site_activate(site, "town");
    assert_refused(site, bw_stage_delete(stage, site_list(site, "guard")), out);
    assert_refused(site, bw_stage_rename(stage, site_find(site, "desk/lamp"), "Lamp"), "template");
    assert_modified(site, "");
}

static void
test_checks_values_and_runs_as_one_step(void)
{
    g_autoptr(Site) site = site_new(NULL);
    BwStage *stage = site->stage;

    assert_refused(site, bw_stage_set(stage, site_list(site, "guard"), "health", "-1"), "least");
    assert_refused(site, bw_stage_set(stage, site_list(site, "guard"), "health", "much"), "much");
    assert_refused(site, bw_stage_set(stage, site_list(site, "guard"), "watches", "lamp mat"),
                   "only one");
    assert_refused(site, bw_stage_set(stage, site_list(site, "guard"), "watches", "nobody"),
                   "nobody");
    bw_stage_set(stage, site_list(site, "guard"), "health", "8");
    bw_stage_set(stage, site_list(site, "guard"), "health", "80");
    bw_stage_cancel(stage);
    g_assert_false(bw_stage_can_undo(stage) || bw_stage_can_redo(stage));
    bw_stage_set(stage, site_list(site, "guard"), "health", "8");
    bw_stage_set(stage, site_list(site, "guard"), "health", "80");
    bw_assert_contains(site_text(site, MAIN), "\n    <property name=\"health\" value=\"80\"/>\n");
    bw_stage_revert(stage, site_list(site, "guard"), "health");
    assert_modified(site, "");
    g_assert_true(bw_stage_undo(stage) && bw_stage_undo(stage));
    g_assert_false(bw_stage_can_undo(stage));
}

static void
test_undoes_across_bricks_in_order(void)
{
    g_autoptr(Site) site = site_new(NULL);
    BwStage *stage = site->stage;

    bw_stage_select(stage, site_list(site, "guard"));
    bw_stage_delete(stage, bw_stage_get_selection(stage));
    site_activate(site, "town");
    bw_stage_delete(stage, site_list(site, "crate"));
    bw_stage_undo(stage);
    assert_modified(site, MAIN);
    bw_stage_undo(stage);
    g_assert_true(bw_stage_is_selected(stage, site_find(site, "guard")));
    bw_stage_redo(stage);
    assert_modified(site, MAIN);
    /* A new edit ends what could be redone, also in another brick. */
    site_activate(site, "main");
    bw_stage_delete(stage, site_list(site, "lamp"));
    g_assert_false(bw_stage_can_redo(stage));
}

/* Case 6 of blocks. */
static void
test_group_turns_and_moves_its_member(void)
{
    g_autoptr(Site) site = site_new(NULL);
    const bw_vec3 origin = { 1, 0, 0 };

    g_assert_true(bw_stage_group(site->stage, site_list(site, "guard"), origin));
    assert_at(site_find(site, "guard"), 3, 0);
    g_assert_true(bw_stage_move(site->stage, site_list(site, "group1"), origin, 90, zero));
    g_assert_true(bw_stage_move(site->stage, site_list(site, "group1 guard"), zero, 0,
                                (bw_vec3){ 10, 0, 0 }));
    assert_at(site_find(site, "guard"), 11, 2);

    /* Groups nest and clone together, and leave their members where they are. */
    g_assert_true(bw_stage_group(site->stage, site_list(site, "group1"), zero));
    g_assert_true(bw_stage_duplicate(site->stage, site_list(site, "group2"), (bw_vec3){ 0, 5, 0 }));
    assert_at(site_find(site, "guard1"), 11, 7);
    g_assert_true(bw_stage_ungroup(site->stage, site_list(site, "group1")));
    g_assert_true(
        bw_stage_reparent(site->stage, site_list(site, "guard1"), site_find(site, "hall")));
    assert_at(site_find(site, "guard"), 11, 2);
    assert_at(site_find(site, "guard1"), 11, 7);
    g_assert_cmpfloat(site_find(site, "guard")->pose.heading, ==, 90);
    assert_refused(
        site, bw_stage_reparent(site->stage, site_list(site, "group2"), site_find(site, "guard")),
        "under itself");
}

/* Case 7 of bricks, with its issues in two files. */
static void
test_bulk_fix_is_one_step(void)
{
    g_autoptr(Site) site = site_new(FILES(
        "staff.brick.xml",
        "<brick format='1' layer='ambient'><uses href='town.brick.xml'/><delete "
        "entity='gone'/></brick>",
        MAIN,
        "<brick format='1'><uses href='staff.brick.xml'/><import href='types.xml'/>"
        "<entity id='a' type='Walker'><property name='watches' value='lamp'/></entity>"
        "<entity id='b' type='Walker'><property name='watches' value='nobody'/></entity></brick>"));

    g_assert_cmpuint(count_issues(site), ==, 3);
    g_assert_true(bw_stage_fix(site->stage, bw_stage_get_scene(site->stage)->issues));
    g_assert_cmpuint(count_issues(site), ==, 0);
    bw_assert_lacks(site_text(site, "staff.brick.xml"), "<delete");
    bw_assert_contains(site_text(site, MAIN), "<uses href=\"town.brick.xml\"/>");
    bw_assert_contains(site_text(site, MAIN), "value='none'");
    g_assert_true(bw_stage_undo(site->stage));
    g_assert_cmpuint(count_issues(site), ==, 3);
    assert_modified(site, "");
    g_assert_false(bw_stage_can_undo(site->stage));
}

static void
test_refuses_cycles(void)
{
    g_autoptr(Site) site =
        site_new(FILES(TOWN, "<brick format='1'><entity id='x' parent='guard'/></brick>"));

    assert_refused(site, bw_stage_fix(site->stage, bw_stage_get_scene(site->stage)->issues),
                   "cycle");
    site_activate(site, "town");
    assert_refused(site, bw_stage_add_use(site->stage, bw_scratch_path(site->scratch, MAIN)),
                   "cycle");
    assert_refused(site, bw_stage_add_use(site->stage, bw_scratch_path(site->scratch, "types.xml")),
                   "not a brick");
    assert_modified(site, "");
}

static void
test_duplicate_keeps_inner_references(void)
{
    g_autoptr(Site) site = site_new(NULL);
    BwStage *stage = site->stage;

    bw_stage_set(stage, site_list(site, "guard"), "route", "lamp crate");
    g_assert_true(bw_stage_duplicate(stage, site_list(site, "hall guard"), (bw_vec3){ 0, 1, 0 }));
    bw_assert_contains(site_text(site, MAIN), "name=\"route\" value=\"lamp1 crate\"");
    bw_assert_contains(site_text(site, MAIN),
                       "<connect from=\"mat1\" event=\"Entered\" to=\"lamp1\"");
    assert_at(site_find(site, "lamp1"), 10, 2);
    g_assert_cmpfloat(bw_entity_float(site_find(site, "lamp1"), "range", 0), ==, 5);

    site_activate(site, "town");
    bw_stage_set(stage, site_list(site, "desk/lamp"), "range", "2");
    g_assert_true(bw_stage_duplicate(stage, site_list(site, "desk"), zero));
    g_assert_cmpfloat(bw_entity_float(site_find(site, "desk1/lamp"), "range", 0), ==, 2);
    g_assert_cmpuint(count_live_wires(site), ==, 4);
    g_assert_cmpuint(count_issues(site), ==, 0);
}

static void
test_pastes_what_was_cut(void)
{
    g_autoptr(Site) site = site_new(NULL);
    BwStage *stage = site->stage;
    const bw_vec3 at = { 0, 5, 9 };

    assert_refused(site, bw_stage_copy(stage, site_list(site, "far"), zero), "does not use");
    site_activate(site, "town");

    g_autoptr(BwClip) clip = bw_stage_copy(stage, site_list(site, "hall desk slab"), zero);
    const guint wires = count_live_wires(site);
    assert_modified(site, "");
    g_assert_true(bw_stage_delete(stage, site_list(site, "hall desk slab")));

    g_autofree char *cut = g_strdup(site_text(site, "town.brick.xml"));
    g_assert_true(bw_stage_paste(stage, clip, &at));
    g_assert_cmpuint(bw_stage_get_selection(stage)->len, ==, 3);
    g_assert_cmpuint(count_live_wires(site), ==, wires);
    assert_at(site_find(site, "lamp1"), 10, 6);
    g_assert_cmpfloat(site_find(site, "lamp1")->pose.position.z, ==, 2);
    g_assert_cmpfloat(bw_entity_float(site_find(site, "lamp1"), "range", 0), ==, 5);
    g_assert_true(bw_stage_paste(stage, clip, NULL));
    assert_at(site_find(site, "desk2/lamp"), 5, 5);
    g_assert_cmpuint(count_issues(site), ==, 0);
    g_assert_true(bw_stage_undo(stage) && bw_stage_undo(stage));
    g_assert_cmpstr(site_text(site, "town.brick.xml"), ==, cut);
}

static void
test_paste_finds_its_parent_as_it_is_now(void)
{
    g_autoptr(Site) site = site_new(NULL);
    BwStage *stage = site->stage;
    g_autoptr(BwClip) clip = bw_stage_copy(stage, site_list(site, "lamp"), zero);

    bw_stage_move(stage, site_list(site, "hall"), zero, 30, (bw_vec3){ 1, 1, 0 });
    g_assert_true(bw_stage_paste(stage, clip, NULL));
    g_assert_true(site_find(site, "lamp1")->parent.entity == site_find(site, "hall"));
    assert_at(site_find(site, "lamp1"), 10, 1);
    bw_stage_delete(stage, site_list(site, "hall"));
    g_assert_true(bw_stage_paste(stage, clip, NULL));
    g_assert_null(site_find(site, "lamp2")->parent.entity);
    assert_at(site_find(site, "lamp2"), 10, 1);
}

static void
test_pastes_into_another_level(void)
{
    g_autoptr(Site) site = site_new(
        FILES(MAIN,
              "<brick format='1'><uses href='town.brick.xml'/><import href='types.xml'/>"
              "<import href='idle.xml'/><entity id='guard' type='Walker' tree='Idle'>"
              "<property name='route' value='crate slab'/></entity></brick>",
              "idle.xml", "<brickwork format='1'><tree name='Idle'><Succeed/></tree></brickwork>",
              "away/cave.brick.xml", "<brick format='1'><entity id='crate'/></brick>"));
    g_autoptr(BwClip) clip = bw_stage_copy(site->stage, site_list(site, "guard slab"), zero);

    site_activate(site, "town");

    g_autoptr(BwClip) desk = bw_stage_copy(site->stage, site_list(site, "desk"), zero);
    site_open(site, "away/cave.brick.xml");
    assert_refused(site, bw_stage_paste(site->stage, desk, NULL), "no template “Desk”");
    g_assert_true(bw_stage_paste(site->stage, clip, NULL));
    g_assert_false(bw_unit_has_errors(bw_stage_get_unit(site->stage)));

    const char *text = site_text(site, "away/cave.brick.xml");
    bw_assert_contains(text, "href=\"../idle.xml\"");
    bw_assert_contains(text, "texture=\"../a.png\"");
    bw_assert_contains(text, "name=\"route\" value=\"slab1\"");
    assert_modified(site, "cave.brick.xml");
}

static void
test_delete_takes_what_is_said_of_it(void)
{
    g_autoptr(Site) site = site_new(NULL);
    const bw_vec3 stops[] = { { 0, 0, 0 }, { 4, 0, 0 }, { 4, 4, 0 } };

    g_assert_true(bw_stage_add_route(site->stage, site_find(site, "guard"), stops, 3));
    g_assert_true(bw_stage_delete(site->stage, site_list(site, "waypoint2")));
    bw_assert_contains(site_text(site, MAIN), "value=\"waypoint1 waypoint3\"");
    site_activate(site, "town");
    g_assert_true(bw_stage_delete(site->stage, site_list(site, "hall")));
    bw_assert_lacks(site_text(site, TOWN), "lamp");
    g_assert_cmpuint(count_issues(site), ==, 0);
}

static void
test_wires(void)
{
    g_autoptr(Site) site = site_new(NULL);

    assert_refused(site,
                   bw_stage_connect(site->stage, site_find(site, "mat"), "Entered",
                                    site_find(site, "lamp"), "TurnOn"),
                   "already");
    g_assert_true(
        bw_stage_disconnect(site->stage, g_ptr_array_index(site_brick(site, "town")->wires, 1)));
    g_assert_cmpuint(count_live_wires(site), ==, 1);
    assert_modified(site, MAIN);
    g_assert_true(bw_stage_connect(site->stage, site_find(site, "mat"), "Entered",
                                   site_find(site, "lamp"), "TurnOn"));
    assert_modified(site, "");
}

static void
test_new_id_reaches_every_level(void)
{
    g_autoptr(Site) site =
        site_new(FILES("night.brick.xml",
                       "<brick format='1'><uses href='town.brick.xml'/><delete entity='desk/lamp'/>"
                       "<entity id='cat' parent='desk'/></brick>"));

    bw_stage_set(site->stage, site_list(site, "guard"), "route", "crate desk");
    site_activate(site, "town");
    assert_refused(site, bw_stage_change_id(site->stage, site_find(site, "desk"), "cat"),
                   "night already has");
    bw_scratch_write(site->scratch, "dawn.brick.xml", "<brick format='1'><delete entity='desk'>");
    assert_refused(site, bw_stage_change_id(site->stage, site_find(site, "desk"), "table"),
                   "dawn.brick.xml, which cannot be read");
    bw_scratch_write(site->scratch, "dawn.brick.xml", "<brick format='1'><delete entity='mat'>");
    g_assert_true(bw_stage_change_id(site->stage, site_find(site, "desk"), "table"));
    bw_assert_contains(site_text(site, MAIN), "crate table");
    bw_assert_contains(site_text(site, "night.brick.xml"),
                       "entity='table/lamp'/><entity id='cat' parent='table'");
    g_assert_true(bw_stage_undo(site->stage));
    assert_modified(site, MAIN);
}

static void
test_bricks_come_and_go(void)
{
    g_autoptr(Site) site = site_new(NULL);
    const char *winter = bw_scratch_path(site->scratch, "winter.brick.xml");

    g_assert_true(bw_stage_create_brick(site->stage, "winter", BW_LAYER_AMBIENT, TRUE));
    g_assert_true(bw_stage_get_active(site->stage)->dynamic);
    g_assert_true(bw_stage_delete(site->stage, site_list(site, "crate")));
    g_assert_true(bw_stage_switch_brick(site->stage, winter, FALSE));
    g_assert_cmpint(site_find(site, "crate")->state, ==, BW_ENTITY_PRESENT);
    g_assert_cmpstr(bw_stage_get_active(site->stage)->name, ==, "main");
    g_assert_true(bw_stage_add_use(site->stage, winter));
    g_assert_cmpint(site_find(site, "crate")->state, ==, BW_ENTITY_DELETED);
    g_assert_true(
        bw_stage_move_to_brick(site->stage, site_list(site, "guard"), site_brick(site, "winter")));
    g_assert_true(bw_stage_drop_use(site->stage, site_brick(site, "winter")));
    g_assert_null(bw_stage_find(site->stage, "guard"));
    assert_refused(site, bw_stage_create_brick(site->stage, "city", BW_LAYER_LOCATION, FALSE),
                   "location already");
}

static void
test_palette_imports_what_it_places(void)
{
    g_autoptr(Site) site = site_new(NULL);
    const char *const keys[] = { "Walker", "_Area", "template Desk" };

    site_activate(site, "town");
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autoptr(GPtrArray) kinds = bw_stage_list_kinds(site->stage);
        const BwKind *kind = bw_kinds_find(kinds, keys[i]);
        const bw_pose pose = { { 1, 2, 0 }, 0 };

        g_assert_true(
            kind->type
                ? bw_stage_place(site->stage, kind->type, pose, i ? FILES("size", "2 3 4") : NULL)
                : bw_stage_place_template(site->stage, kind->brick, kind->template, pose));
    }
    assert_at(site_find(site, "desk1/lamp"), 1, 2);
    bw_assert_contains(site_text(site, TOWN),
                       "<import href=\"types.xml\"/>\r\n\t<import href=\"brickwork:perception\"/>");
    g_assert_false(bw_unit_has_errors(bw_stage_get_unit(site->stage)));
}

static void
test_follows_the_disk_and_saves_elsewhere(void)
{
    g_autoptr(Site) site = site_new(NULL);

    bw_scratch_write(site->scratch, TOWN,
                     "<brick format='1' layer='location'><import href='brickwork:perception'/>"
                     "<block id='new' vertices='0 0, 1 0, 0 1' texture='a.png'/></brick>");
    bw_project_refresh(site->project);
    g_assert_nonnull(bw_stage_find(site->stage, "new"));
    g_assert_true(bw_stage_undo(site->stage));
    g_assert_nonnull(bw_stage_find(site->stage, "crate"));
    g_assert_true(bw_stage_redo(site->stage));

    BwDraft *town = bw_project_find(site->project, bw_scratch_path(site->scratch, TOWN));
    g_assert_true(
        bw_draft_save(town, bw_scratch_path(site->scratch, "parts/copy.brick.xml"), NULL));
    bw_assert_contains(site_text(site, "parts/copy.brick.xml"), "href='brickwork:perception'");
    bw_assert_contains(site_text(site, "parts/copy.brick.xml"), "texture='../a.png'");
    g_assert_true(bw_draft_save(bw_stage_get_draft(site->stage),
                                bw_scratch_path(site->scratch, "parts/top.brick.xml"), NULL));
    g_assert_nonnull(bw_stage_find(site->stage, "new"));
}

void
add_stage_tests(void)
{
    g_test_add_func("/editor/stage/overrides-and-deletes-leave-the-location",
                    test_overrides_and_deletes_leave_the_location);
    g_test_add_func("/editor/stage/enforces-work-scopes", test_enforces_work_scopes);
    g_test_add_func("/editor/stage/checks-values-and-runs-as-one-step",
                    test_checks_values_and_runs_as_one_step);
    g_test_add_func("/editor/stage/undoes-across-bricks-in-order",
                    test_undoes_across_bricks_in_order);
    g_test_add_func("/editor/stage/group-turns-and-moves-its-member",
                    test_group_turns_and_moves_its_member);
    g_test_add_func("/editor/stage/bulk-fix-is-one-step", test_bulk_fix_is_one_step);
    g_test_add_func("/editor/stage/refuses-cycles", test_refuses_cycles);
    g_test_add_func("/editor/stage/pastes-what-was-cut", test_pastes_what_was_cut);
    g_test_add_func("/editor/stage/paste-finds-its-parent-as-it-is-now",
                    test_paste_finds_its_parent_as_it_is_now);
    g_test_add_func("/editor/stage/pastes-into-another-level", test_pastes_into_another_level);
    g_test_add_func("/editor/stage/duplicate-keeps-inner-references",
                    test_duplicate_keeps_inner_references);
    g_test_add_func("/editor/stage/delete-takes-what-is-said-of-it",
                    test_delete_takes_what_is_said_of_it);
    g_test_add_func("/editor/stage/wires", test_wires);
    g_test_add_func("/editor/stage/new-id-reaches-every-level", test_new_id_reaches_every_level);
    g_test_add_func("/editor/stage/bricks-come-and-go", test_bricks_come_and_go);
    g_test_add_func("/editor/stage/palette-imports-what-it-places",
                    test_palette_imports_what_it_places);
    g_test_add_func("/editor/stage/follows-the-disk-and-saves-elsewhere",
                    test_follows_the_disk_and_saves_elsewhere);
}
