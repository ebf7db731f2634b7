#include "fixture.h"
#include "model/refactoring.h"

static BwProject *
project_new(BwScratch *scratch)
{
    BwProject *project = bw_project_new();

    bw_scratch_write(scratch, "lib.xml",
                     "<brickwork format='1'><var name='hp' type='int'/>"
                     "<tree name='Hurt'><Script code='hp = 1'/></tree></brickwork>");
    bw_scratch_write(scratch, "main.xml",
                     "<brickwork format='1'><import href='lib.xml'/>"
                     "<tree name='Main'><Check test='hp > 0'/></tree></brickwork>");
    bw_project_set_folder(project, bw_scratch_path(scratch, "."));
    bw_project_refresh(project);
    return project;
}

static guint
count_problems(BwProject *project)
{
    guint total;

    bw_project_settle(project);
    g_ptr_array_unref(bw_project_list_problems(project, NULL, 10, &total));
    return total;
}

static BwCommand *
set_first(BwDraft *draft, const char *attribute, const char *value)
{
    return bw_command_new_set(bw_document_root(bw_draft_get_document(draft))->children[0],
                              attribute, value);
}

static void
test_checks_against_unsaved_text(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(BwProject) project = project_new(scratch);
    BwDraft *lib = bw_project_find(project, bw_scratch_path(scratch, "lib.xml"));

    /* Alone, lib.xml would be warned that nothing reads hp. */
    g_assert_cmpuint(count_problems(project), ==, 0);
    bw_draft_apply(lib, set_first(lib, "name", "life"));
    g_assert_cmpuint(count_problems(project), ==, 2);
    bw_project_release(project, lib);
    g_assert_cmpuint(count_problems(project), ==, 0);
}

static void
test_undoes_across_files_in_order(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(BwProject) project = project_new(scratch);
    g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func((GDestroyNotify)bw_command_free);
    BwDraft *lib = bw_project_find(project, bw_scratch_path(scratch, "lib.xml"));
    BwDraft *top = bw_project_find(project, bw_scratch_path(scratch, "main.xml"));

    g_ptr_array_add(commands, set_first(lib, "doc", "a"));
    g_ptr_array_add(commands, set_first(top, "href", "./lib.xml"));
    bw_project_apply(project, commands);
    bw_draft_apply(lib, set_first(lib, "doc", "b"));
    g_assert_false(bw_project_undo(project, top, NULL));
    g_assert_true(bw_project_undo(project, lib, NULL) && bw_project_undo(project, top, NULL));
    g_assert_false(bw_draft_is_modified(lib) || bw_draft_is_modified(top));
    g_assert_true(bw_project_redo(project, lib, NULL) && bw_draft_is_modified(top));
}

static void
test_keeps_a_step_of_bricks_whole(void)
{
    static const char brick[] = "<brick format='1' layer='mission'><entity id='e'/></brick>";
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(BwProject) project = bw_project_new();
    g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func((GDestroyNotify)bw_command_free);
    g_autoptr(GPtrArray) saved = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    BwDraft *town =
        bw_project_open(project, bw_scratch_write(scratch, "town.brick.xml", brick), NULL);
    BwDraft *raid =
        bw_project_open(project, bw_scratch_write(scratch, "raid.brick.xml", brick), NULL);

    bw_project_hold(project, town);
    bw_project_hold(project, raid);
    g_ptr_array_add(commands, set_first(town, "name", "a"));
    g_ptr_array_add(commands, set_first(raid, "name", "b"));
    bw_project_apply(project, commands);
    g_ptr_array_add(saved, town);
    bw_project_add_partners(project, saved);
    g_assert_true(saved->len == 2 && saved->pdata[1] == raid);

    bw_project_release(project, town);
    g_assert_false(bw_project_undo(project, raid, &error));
    g_assert_cmpstr(error->message, ==, "This step also changed a file that has been closed since");
    g_assert_true(bw_draft_is_modified(raid));
}

/* The first declaration of that file becomes "life". Returns why not, or NULL. */
static char *
rename_first(BwProject *project, const char *path)
{
    const BwElement *root = bw_document_root(bw_draft_get_document(bw_project_find(project, path)));
    g_autoptr(GError) error = NULL;

    return bw_project_rename(project, &(BwSubject){ root->children[0], NULL }, "life", &error)
               ? NULL
               : g_strdup(error->message);
}

static void
test_rename_reaches_what_is_not_listed(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    for (int i = 0; i < 500; i++) {
        g_autofree char *name = g_strdup_printf("%d/note.txt", i);

        bw_scratch_write(scratch, name, "");
    }

    const char *far =
        bw_scratch_write(scratch, "0/deep/far.xml",
                         "<brickwork format='1'><import href='../../lib.xml'/>"
                         "<tree name='Far'><Check test='hp > 0'/></tree></brickwork>");
    const char *other = bw_scratch_write(scratch, "0/deep/other.xml", "<brickwork format='1'/>");
    g_autoptr(BwProject) project = project_new(scratch);

    g_assert_null(bw_project_find(project, far));
    g_assert_null(rename_first(project, bw_scratch_path(scratch, "lib.xml")));
    bw_assert_contains(bw_document_text(bw_draft_get_document(bw_project_find(project, far)), NULL),
                       "life ");
    g_assert_null(bw_project_find(project, other));
}

static void
test_rename_stops_at_what_cannot_be_read(void)
{
    static const char *const texts[] = { "<brickwork format='1'><Check test='%s'></brickwork>",
                                         "<brickwork format='2'><Check test='%s'/></brickwork>" };

    for (gsize i = 0; i < 2 * G_N_ELEMENTS(texts); i++) {
        const gboolean has_name = i % 2;
        g_autoptr(BwScratch) scratch = bw_scratch_new();
        g_autoptr(GString) text = g_string_new(texts[i / 2]);

        g_string_replace(text, "%s", has_name ? "hp" : "armor", 0);
        bw_scratch_write(scratch, "odd.xml", text->str);

        g_autoptr(BwProject) project = project_new(scratch);
        const char *lib = bw_scratch_path(scratch, "lib.xml");
        g_autofree char *refusal = rename_first(project, lib);
        g_assert_cmpint(bw_draft_is_modified(bw_project_find(project, lib)), ==, !has_name);
        if (has_name)
            bw_assert_contains(refusal, "odd.xml, which cannot be read");
    }
}

static void
test_leaves_out_what_is_past_a_limit(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(BwProject) project = bw_project_new();
    g_autoptr(GString) half = g_string_new("<brickwork format='1'><tree name='Half'>");
    guint total;

    for (int i = 0; i <= BW_MAX_ELEMENTS / 2; i++)
        g_string_append(half, "<A/>");
    g_string_append(half, "</tree></brickwork>");
    bw_scratch_write(scratch, "one.xml", half->str);
    bw_scratch_write(scratch, "two.xml", half->str);
    bw_scratch_write(scratch, "other.xml",
                     "<brickwork format='1'><enum name='Mood' values='calm'/></brickwork>");

    const char *path = bw_scratch_write(
        scratch, "all.xml",
        "<brickwork format='1'><import href='one.xml'/><import href='two.xml'/></brickwork>");
    bw_project_hold(project, bw_project_open(project, path, NULL));
    bw_project_set_folder(project, bw_scratch_path(scratch, "."));
    bw_project_refresh(project);

    g_autoptr(GPtrArray) problems = bw_project_list_problems(project, NULL, 10, &total);
    g_assert_cmpuint(total, ==, 1);
    bw_assert_contains(((BwFinding *)problems->pdata[0])->message, "more than 1000000 nodes");
    g_assert_true(bw_project_is_partial(project));
    g_assert_nonnull(bw_project_find(project, bw_scratch_path(scratch, "other.xml")));

    g_autofree char *refusal = rename_first(project, bw_scratch_path(scratch, "other.xml"));
    bw_assert_contains(refusal, "while all.xml is past the limit");
    g_assert_cmpuint(bw_project_get_drafts(project)->len, ==, 2);
}

void
add_project_tests(void)
{
    g_test_add_func("/project/rename-reaches-what-is-not-listed",
                    test_rename_reaches_what_is_not_listed);
    g_test_add_func("/project/rename-stops-at-what-cannot-be-read",
                    test_rename_stops_at_what_cannot_be_read);
    g_test_add_func("/project/keeps-a-step-of-bricks-whole", test_keeps_a_step_of_bricks_whole);
    g_test_add_func("/project/leaves-out-what-is-past-a-limit",
                    test_leaves_out_what_is_past_a_limit);
    g_test_add_func("/project/checks-against-unsaved-text", test_checks_against_unsaved_text);
    g_test_add_func("/project/undoes-across-files-in-order", test_undoes_across_files_in_order);
}
