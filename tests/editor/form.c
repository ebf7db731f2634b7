#include "fixture.h"

#include "model/declare.h"
#include "model/form.h"
#include "model/refactoring.h"

#define SOURCE                                                                                     \
    "<brickwork format='1'><enum name='Mood' values='calm wary'/>"                                 \
    "<var name='hp' type='int'/><var name='left arm' type='float'/><var name='on' type='bool'/>"   \
    "<action name='Act'><in name='speed' type='float' default='2'/><in name='mood' type='Mood'/>"  \
    "<in name='say' type='string'/><out name='gone' type='float'/><state name='s' type='int'/>"    \
    "</action><function name='Far' returns='float'/><action name='Wait'/>"                         \
    "<tree name='Main'><in name='limit' type='float' default='1'/>"                                \
    "<If test='on' abort='self'><Act mood='clam' say='x' sped='1'/></If></tree></brickwork>"

#define SCRIPT                                                                                     \
    "<brickwork format='1'><event name='Hit'><in name='amount' type='int'/></event>"               \
    "<event name='Moved'><in name='to' type='vec3'/><in name='event' type='bool'/></event>"        \
    "<var name='amount' type='string'/><var name='total' type='int' scope='world'/>"               \
    "<var name='own' type='int'/><var name='spot' type='vec3'/>"                                   \
    "<tree name='Wave'><in name='size' type='int'/><out name='won' type='bool'/><Fail/></tree>"    \
    "<tree name='Hurt' on='Hit' concurrent='true'><Raise event='Hit' amount='1'/></tree>"          \
    "<tree name='Main'><Sequence><WaitFor event='Hit'/><Start tree='Wave'/><Enable/>"              \
    "<StateMachine><State name='A'><State name='B'><Transition event='Hit'/></State></State>"      \
    "<State name='C'><StateMachine><State name='Inner'/></StateMachine></State></StateMachine>"    \
    "</Sequence></tree></brickwork>"

static BwForm *
form_of(const Fixture *f, const char *name)
{
    return bw_form_new(fixture_unit(f), fixture_find(f, name));
}

static const BwField *
field_of(const BwForm *form, const char *attribute)
{
    BW_EACH(BwField, field, form->fields) {
        if (g_strcmp0(field->attribute, attribute) == 0)
            return field;
    }
    g_error("There is no field “%s”", attribute);
}

/* Each field with its control, then "|" before each choice and "=" before each variable. */
static void
assert_fields(const Fixture *f, const char *name, const char *wanted)
{
    static const char *const controls[] = { "", ":switch", ":number", ":vector", ":choice" };
    g_autoptr(BwForm) form = form_of(f, name);
    g_autoptr(GString) text = g_string_new(NULL);

    BW_EACH(BwField, field, form->fields) {
        g_autoptr(GPtrArray) variables = bw_field_variables(field);
        const BwInput *input = field->input;

        if (g_strcmp0(field->attribute, "_label") == 0)
            break;
        g_string_append_printf(text, "%s%s%s%s", text->len ? " " : "", input->label,
                               controls[input->control], input->is_list ? "[]" : "");
        for (guint i = 0; i < input->choices->len && bw_input_find_choice(input, "vec3") < 0; i++)
            g_string_append_printf(text, "|%s", (char *)input->choices->pdata[i]);
        BW_EACH(BwVariable, variable, variables)
            g_string_append_printf(text, "=%s", variable->name);
    }
    g_assert_cmpstr(text->str, ==, wanted);
}

static void
edit(const Fixture *f, const char *name, const char *attribute, const char *text)
{
    g_autoptr(BwForm) form = form_of(f, name);

    fixture_apply(f, bw_field_edit(field_of(form, attribute), text));
}

static void
test_fields(void)
{
    g_autoptr(Fixture) f = fixture_new(SOURCE);

    assert_fields(f, "Act",
                  "speed:number=limit=hp=left arm mood:choice|calm|wary say "
                  "gone:choice|{`left arm`}=left arm sped");
    assert_fields(f, "hp",
                  "Name Type:choice Value:number Used by the Game:switch "
                  "Scope:choice|agent|group|world Description");
    assert_fields(f, "Main",
                  "Name On Event:choice Concurrent:switch Description "
                  "Input Name Type:choice Default:number Help");
    assert_fields(f, "Mood", "Name Values[] Description");
    assert_fields(f, "Far", "Name Returns:choice Concurrent:switch Description");
}

static void
test_subjects(void)
{
    g_autoptr(Fixture) f = fixture_new(SCRIPT);

    /* The event's own field hides the string of that name. */
    assert_fields(f, "Raise",
                  "event:choice|Hit|Moved to:choice|self|group|world "
                  "amount:number=amount=own=total");
    assert_fields(f, "WaitFor",
                  "event:choice|Hit|Moved test amount:choice|{own}|{total}=own=total");
    assert_fields(f, "Start", "tree:choice|Wave|Main size:number=own=total");
    assert_fields(f, "Enable", "tree:choice|Hurt");
    assert_fields(f, "Transition",
                  "event:choice|Hit|Moved test after:choice|none|success|failure|finish "
                  "to:choice|A|B|C end:choice|none|success|failure "
                  "amount:choice|{own}|{total}=own=total");

    edit(f, "Raise", "amount", "");
    edit(f, "Raise", "event", "Moved");
    assert_fields(
        f, "Raise",
        "_event:choice|Hit|Moved _to:choice|self|group|world to:vector=spot event:switch");
    edit(f, "Raise", "_to", "group");
    edit(f, "Raise", "to", "1 2 3");
    edit(f, "Raise", "event", "true");

    const BwNode *raise = bw_unit_node_for_element(fixture_unit(f), fixture_find(f, "Raise"));
    g_assert_cmpstr(raise->subject->name, ==, "Moved");
    BW_EACH(BwDiagnostic, problem, bw_draft_get_problems(f->draft))
        g_assert_false(problem->element == raise->element &&
                       problem->severity == BW_SEVERITY_ERROR);
}

static void
test_worked_out_types(void)
{
    g_autoptr(Fixture) f = fixture_new(
        "<brickwork format='1'><enum name='Mood' values='calm wary'/><var name='m' type='Mood'/>"
        "<var name='stops' type='vec3[]'/><var name='ids' type='int[]'/><var name='at' "
        "type='vec3'/>"
        "<tree name='Main'><Switch on='m'><Case><ForEach in='{stops}' as='{at}'>"
        "<Random><Fail/></Random></ForEach></Case></Switch></tree></brickwork>");

    assert_fields(f, "Case", "is:choice|calm|wary=m");
    assert_fields(f, "ForEach",
                  "in:vector[]=stops=ids as:choice|{at}=at until:choice|end|failure|success");
    assert_fields(f, "Random", "weights:number[]");
}

static void
test_emptying(void)
{
    g_autoptr(Fixture) f = fixture_new(SOURCE);

    edit(f, "Act", "sped", "");
    edit(f, "Act", "say", "");
    edit(f, "If", "abort", "none");
    bw_assert_contains(fixture_text(f), "<If test='on'><Act mood='clam' say=''/></If>");
}

/* Each field that has an error, with the text that is marked. */
static void
assert_errors(const Fixture *f, const char *name, const char *wanted)
{
    g_autoptr(BwForm) form = form_of(f, name);
    g_autoptr(GString) wrong = g_string_new(NULL);

    BW_EACH(BwField, field, form->fields) {
        BW_EACH(BwDiagnostic, problem, bw_draft_get_problems(f->draft)) {
            guint start, end;

            if (problem->severity != BW_SEVERITY_ERROR || !bw_field_has_problem(field, problem))
                continue;
            bw_field_locate_problem(field, problem, &start, &end);
            g_string_append_printf(wrong, "%s(%.*s)", field->input->label, (int)(end - start),
                                   bw_field_value(field) + start);
        }
    }
    g_assert_cmpstr(wrong->str, ==, wanted);
}

static void
test_problems_find_their_place(void)
{
    g_autoptr(Fixture) f = fixture_new(SOURCE);

    assert_errors(f, "Act", "mood(clam)sped()");
    edit(f, "Act", "mood", "");
    assert_errors(f, "Act", "mood()sped()");
    edit(f, "If", "test", "'é' < 'ü' && hp < größe && on");
    assert_errors(f, "If", "test(größe)");
    edit(f, "If", "test", "hp <");
    assert_errors(f, "If", "test(<)");
}

static void
new_variable(const Fixture *f, const char *name, const char *attribute, gboolean in_tree)
{
    g_autoptr(BwForm) form = form_of(f, name);

    fixture_apply(f, bw_field_new_variable(field_of(form, attribute), in_tree));
    g_assert_true(bw_draft_get_selection(f->draft) == fixture_find(f, name));
}

static void
test_new_variable(void)
{
    g_autoptr(Fixture) f = fixture_new(SOURCE);

    new_variable(f, "Act", "speed", TRUE);
    bw_assert_contains(fixture_text(f), "<var name=\"speed\" type=\"float\" value=\"2\"/>");
    bw_assert_contains(fixture_text(f), "{speed}");
    bw_draft_undo(f->draft);
    g_assert_false(bw_draft_is_modified(f->draft));

    edit(f, "Act", "mood", "{temper}");
    new_variable(f, "Act", "mood", FALSE);
    g_assert_true(fixture_find(f, "temper")->parent->parent == NULL);
    bw_assert_contains(fixture_text(f), "<var name=\"temper\" type=\"Mood\"/>");
    new_variable(f, "Act", "gone", TRUE);
    new_variable(f, "Act", "gone", TRUE);
    bw_assert_contains(fixture_text(f), "{gone2}");
    assert_errors(f, "Act", "sped()");
}

static void
test_every_declaration_starts_sound(void)
{
    static const char *const tags[] = { "var",   "action", "condition", "function",
                                        "event", "enum",   "control",   "handle" };
    g_autoptr(Fixture) f = fixture_new_tree("<Fail/>");

    for (guint i = 0; i < G_N_ELEMENTS(tags); i++) {
        const BwElement *root = bw_document_root(bw_draft_get_document(f->draft));

        fixture_apply(f, bw_command_new_declare(fixture_unit(f), root, tags[i]));

        g_autoptr(BwForm) form = bw_form_new(fixture_unit(f), bw_draft_get_selection(f->draft));
        for (const char *const *part = form->parts; *part; part++) {
            BwAddress added;

            fixture_apply(f, bw_command_new_member(
                                 fixture_unit(f), bw_draft_get_selection(f->draft), *part, &added));
            g_assert_cmpstr(bw_address_find(&added, bw_draft_get_document(f->draft))->name, ==,
                            *part);
        }
        g_assert_cmpstr(bw_draft_get_selection(f->draft)->name, ==, tags[i]);
        g_assert_false(bw_unit_has_errors(fixture_unit(f)));
    }
    fixture_apply(f, bw_command_new_shift_member(fixture_find(f, "Action")->children[0], 1));
    g_assert_cmpstr(fixture_find(f, "Action")->children[1]->name, ==, "in");
}

static void
test_import(void)
{
    g_autoptr(Fixture) f = fixture_new_tree("<Fail/>");
    const BwElement *root = bw_document_root(bw_draft_get_document(f->draft));
    g_autofree char *folder = g_path_get_dirname(f->path);
    g_autofree char *path = g_build_filename(folder, "far.xml", NULL);

    g_assert_true(g_file_set_contents(
        path, "<brickwork format='1'><var name='far' type='int'/></brickwork>", -1, NULL));
    fixture_apply(f, bw_command_new_declare(fixture_unit(f), root, "import"));

    g_autoptr(BwForm) form = form_of(f, "import");
    const GPtrArray *offered = field_of(form, "href")->words;
    g_assert_cmpstr(offered->pdata[1], ==, "brickwork:scene");
    edit(f, "import", "href", offered->pdata[0]);

    BwScope scope = bw_scope_of(fixture_unit(f), NULL);
    g_assert_nonnull(bw_scope_find_variable(&scope, "far"));
}

static void
test_entity_type(void)
{
    g_autoptr(Fixture) f =
        fixture_new("<brickwork format='1'><import href='brickwork:scene'/></brickwork>");
    const char *const members[] = { "property", "event", "input" };

    fixture_apply(f, bw_command_new_declare(fixture_unit(f),
                                            bw_document_root(bw_draft_get_document(f->draft)),
                                            "type"));
    for (guint i = 0; i < G_N_ELEMENTS(members); i++)
        fixture_apply(
            f, bw_command_new_declare(fixture_unit(f), fixture_find(f, "Thing"), members[i]));

    g_autoptr(BwForm) form = form_of(f, "Thing");
    g_assert_true(g_ptr_array_find_with_equal_func(field_of(form, "extends")->input->choices,
                                                   "Door", g_str_equal, NULL));
    edit(f, "Thing", "extends", "Door");
    edit(f, "Thing", "max", "9");
    bw_assert_contains(fixture_text(f), "<property name=\"property\" type=\"float\" max=\"9\"/>");
    g_assert_false(bw_unit_has_errors(fixture_unit(f)));
}

static void
test_module_is_offered_but_not_renamed(void)
{
    g_autoptr(Fixture) f =
        fixture_new("<brickwork format='1'><import href='brickwork:scene'/><tree name='Main'><Fire "
                    "event='Used'/></tree></brickwork>");
    g_autoptr(BwProject) project = bw_project_new();
    g_autoptr(GArray) types = bw_catalog_list(fixture_unit(f));
    guint offered = 0;

    for (guint i = 0; i < types->len; i++)
        offered += g_str_equal(g_array_index(types, BwNodeType, i).name, "Spawn");
    g_assert_cmpuint(offered, ==, 1);
    bw_project_hold(project, f->draft);

    g_autoptr(GArray) subjects = bw_project_list_subjects(project, fixture_find(f, "Fire"));
    g_assert_cmpuint(subjects->len, ==, 0);
    g_assert_cmpuint(bw_project_get_drafts(project)->len, ==, 1);
}

/* Replaces the first item, as its control would. NULL if there would be no such control. */
static char *
edit_list(const char *type, const char *value, const char *literal)
{
    g_autofree char *text =
        g_markup_printf_escaped("<brickwork format='1'><enum name='E' values='a b not'/>"
                                "<var name='v' type='%s' value='%s'/></brickwork>",
                                type, value);
    g_autoptr(Fixture) f = fixture_new(text);
    g_autoptr(BwForm) form = form_of(f, "v");
    const BwInput *input = field_of(form, "value")->input;

    if (!bw_input_shows(input, value))
        return NULL;

    g_autoptr(GPtrArray) items = bw_list_split(input, value);
    g_free(items->pdata[0]);
    items->pdata[0] = bw_literal_to_item(input, literal);

    char *result = bw_list_join(input, items, value);
    edit(f, "v", "value", result);
    g_assert_false(bw_unit_has_errors(fixture_unit(f)));
    return result;
}

static void
test_lists_keep_their_spelling(void)
{
    static const char *const cases[][4] = {
        { "int[]", "1 0x10 1e3", "7", "7 0x10 1e3" },
        { "float[]", "[1, 2.50]", "", "[0, 2.50]" },
        { "vec3[]", "[vec3(0,0,0), vec3(1.0,2,3)]", "4 2 0", "[vec3(4, 2, 0), vec3(1.0,2,3)]" },
        { "string[]", "['a', \"b, ]\"]", "it's \\", "['it\\'s \\\\', \"b, ]\"]" },
        { "E[]", "a b", "not", "[`not`, b]" },
        { "bool[]", "[True, False]", "false", "[false, False]" },
        { "int[]", "[1 + 1]", "", NULL },
        { "int[]", "[1] + [2]", "", NULL },
        { "int[]", "{[1]}", "", NULL },
        { "string[]", "['a\\n']", "", NULL },
        { "string[]", "['a", "", NULL },
        { "int[][]", "[[1]]", "", NULL },
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *result = edit_list(cases[i][0], cases[i][1], cases[i][2]);
        g_assert_cmpstr(result, ==, cases[i][3]);
    }
}

static void
test_palette(void)
{
    g_autoptr(Fixture) f = fixture_new(SOURCE);
    g_autoptr(GArray) types = bw_catalog_list(fixture_unit(f));
    g_autoptr(GString) names = g_string_new(" ");

    for (guint i = 0; i < types->len; i++)
        g_string_append_printf(names, "%s ", g_array_index(types, BwNodeType, i).name);
    g_assert_true(g_str_has_prefix(names->str, " Sequence "));
    bw_assert_contains(names->str, " Act Wait _Wait ");
    g_assert_true(g_str_has_suffix(names->str, " Main "));
    bw_assert_lacks(names->str, "Far");
}

static void
test_pages(void)
{
    g_autoptr(GString) source = g_string_new("<brickwork format='1'><tree name='Main'><Wide ");

    g_string_append(source, "p0='1' p89='1' wrong='1'/></tree><tree name='Wide'>");
    for (int i = 89; i >= 0; i--)
        g_string_append_printf(source, "<in name='p%d' type='int' default='0'/>", i);
    g_string_append(source, "<Fail/></tree></brickwork>");

    g_autoptr(Fixture) f = fixture_new(source->str);
    const BwElement *root = bw_document_root(bw_draft_get_document(f->draft));
    const BwElement *call = root->children[0]->children[0], *wide = root->children[1];
    g_autoptr(BwForm) ports = bw_form_new_at(fixture_unit(f), call, 79);
    g_autoptr(BwForm) last = bw_form_new_at(fixture_unit(f), wide, 1000);
    guint headings = 0;

    /* The ports of other pages are not taken for wrong attributes. Three more are every node's. */
    g_assert_cmpuint(ports->first, ==, 40);
    g_assert_cmpuint(ports->fields->len, ==, BW_FORM_PAGE + 1 + 3);
    g_assert_true(field_of(ports, "p49")->member == wide->children[40]);
    g_assert_null(field_of(ports, "wrong")->member);

    g_assert_cmpuint(last->first, ==, 80);
    g_assert_cmpuint(last->members->len, ==, 90);
    BW_EACH(BwField, field, last->fields)
        headings += field->kind == BW_FIELD_HEADING;
    g_assert_cmpuint(headings, ==, 10);
    g_assert_true(bw_form_find_member(last, "p8") == wide->children[81]);
    g_assert_true(bw_form_find_member(last, " P7") == wide->children[10]);
    g_assert_null(bw_form_find_member(last, "q"));
}

void
add_form_tests(void)
{
    g_test_add_func("/editor/form/fields", test_fields);
    g_test_add_func("/editor/form/subjects", test_subjects);
    g_test_add_func("/editor/form/worked-out-types", test_worked_out_types);
    g_test_add_func("/editor/form/emptying", test_emptying);
    g_test_add_func("/editor/form/problems-find-their-place", test_problems_find_their_place);
    g_test_add_func("/editor/form/new-variable", test_new_variable);
    g_test_add_func("/editor/form/every-declaration-starts-sound",
                    test_every_declaration_starts_sound);
    g_test_add_func("/editor/form/import", test_import);
    g_test_add_func("/editor/form/entity-type", test_entity_type);
    g_test_add_func("/editor/form/module-is-not-renamed", test_module_is_offered_but_not_renamed);
    g_test_add_func("/editor/form/lists-keep-their-spelling", test_lists_keep_their_spelling);
    g_test_add_func("/editor/form/pages", test_pages);
    g_test_add_func("/editor/form/palette", test_palette);
}
