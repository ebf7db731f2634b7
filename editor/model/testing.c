#include "model/testing.h"

#include "document/edit.h"
#include "emit/compile.h"
#include "run/tester.h"

#include <glib/gi18n-lib.h>

gboolean
bw_element_is_test(const BwElement *element)
{
    return element && element->parent && !element->parent->parent &&
           g_str_equal(element->name, "test");
}

/* ---- What a step can name ---- */

const BwDeclaration *
bw_unit_find_event(const BwUnit *unit, const char *name)
{
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        if (declaration->kind == BW_DECLARED_EVENT && g_strcmp0(declaration->name, name) == 0)
            return declaration;
    }
    return NULL;
}

static void
offer(GPtrArray *names, const char *name)
{
    if (name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, (gpointer)name);
}

static gboolean
fits(const BwDeclaration *declaration, const char *attribute)
{
    static const char *const attributes[] = {
        [BW_DECLARED_TYPE] = "",     [BW_DECLARED_VARIABLE] = "var",
        [BW_DECLARED_HOST] = "node", [BW_DECLARED_EVENT] = "event",
        [BW_DECLARED_TREE] = "tree", [BW_DECLARED_ENTITY_TYPE] = "",
    };

    return g_str_equal(attributes[declaration->kind], attribute) && !declaration->event;
}

GPtrArray *
bw_test_list_choices(const BwUnit *unit, const BwElement *test, const char *attribute)
{
    static const char *const statuses[] = { "success", "failure", "running", "skipped" };
    const char *tree_name = test ? bw_element_get(test, "tree") : NULL;
    const BwDeclaration *tree =
        tree_name ? bw_unit_find_node(unit, tree_name) : bw_unit_main_tree(unit);
    GPtrArray *names = g_ptr_array_new();

    for (guint i = 0; g_str_equal(attribute, "status") && i < G_N_ELEMENTS(statuses); i++)
        offer(names, statuses[i]);
    if (g_str_equal(attribute, "var") && tree && tree->kind == BW_DECLARED_TREE) {
        BW_EACH(BwVariable, port, tree->ports)
            offer(names, port->name);
        BW_EACH(BwVariable, variable, tree->variables)
            offer(names, variable->name);
    }
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        if (fits(declaration, attribute))
            offer(names, declaration->name);
    }
    return names;
}

static const char *
first_choice(const BwUnit *unit, const BwElement *test, const char *attribute)
{
    g_autoptr(GPtrArray) names = bw_test_list_choices(unit, test, attribute);

    return names->len ? names->pdata[0] : "";
}

const char *
bw_variable_first_value(const BwVariable *variable)
{
    const char *given = bw_element_get(variable->element, "default");

    if (given || !variable->type)
        return given ? given : "";
    switch (variable->type->kind) {
    case BW_TYPE_BOOL:
        return "false";
    case BW_TYPE_INT:
    case BW_TYPE_FLOAT:
        return "0";
    case BW_TYPE_VEC3:
        return "0 0 0";
    case BW_TYPE_STRING:
        return "";
    case BW_TYPE_LIST:
        return "[]";
    case BW_TYPE_ENUM:
        return variable->type->values->len ? variable->type->values->pdata[0] : "";
    default:
        return "none";
    }
}

/* ---- Commands ---- */

static BwCommand *
finish(BwEdit *edit, const BwElement *focus)
{
    BwCommand *command = g_new0(BwCommand, 1);
    g_autoptr(GError) error = NULL;

    command->before = bw_document_ref(focus->document);
    command->focus = bw_address_of(focus);
    command->after = bw_edit_apply(edit, &error);
    if (!command->after) {
        command->after = bw_document_ref(focus->document);
        command->refusal = g_strdup(error->message);
    }
    return command;
}

static char *
free_test_name(const BwElement *root)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < root->child_count; i++) {
        if (bw_element_get(root->children[i], "name"))
            g_hash_table_add(taken, (gpointer)bw_element_get(root->children[i], "name"));
    }
    for (guint number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("test %u", number);

        if (!g_hash_table_contains(taken, name))
            return g_steal_pointer(&name);
    }
}

BwCommand *
bw_command_new_test(const BwUnit *unit, const char *tree, const char *steps)
{
    const BwElement *root = bw_document_root(bw_unit_document(unit));
    const BwDeclaration *wanted = tree ? bw_unit_find_node(unit, tree) : NULL;
    g_autoptr(BwEdit) edit = bw_edit_new(root->document);
    g_autoptr(GString) xml = g_string_new("<test");
    g_autofree char *name = free_test_name(root);

    bw_xml_append_attribute(xml, "name", name);
    bw_xml_append_attribute(xml, "tree",
                            wanted && !wanted->event ? tree : first_choice(unit, NULL, "tree"));
    g_string_append_printf(xml, ">\n%s</test>", steps ? steps : "  <tick/>\n");
    bw_edit_insert(edit, root, root->child_count, xml->str);

    BwCommand *command = finish(edit, root);
    command->focus = (BwAddress){ .depth = 1, .steps = { root->child_count } };
    return command;
}

static void
append_event(GString *xml, const BwUnit *unit, const char *name)
{
    const BwDeclaration *event = bw_unit_find_event(unit, name);

    bw_xml_append_attribute(xml, "event", name);
    for (guint i = 0; event && i < event->ports->len; i++) {
        const BwVariable *field = event->ports->pdata[i];

        if (!field->initial)
            bw_xml_append_attribute(xml, field->name, bw_variable_first_value(field));
    }
}

BwCommand *
bw_command_new_step(const BwUnit *unit, const BwElement *test, const char *tag)
{
    g_autoptr(BwEdit) edit = bw_edit_new(test->document);
    g_autoptr(GString) xml = g_string_append(g_string_new("<"), tag);

    if (g_str_equal(tag, "mock")) {
        bw_xml_append_attribute(xml, "node", first_choice(unit, test, "node"));
        bw_xml_append_attribute(xml, "returns", "success");
    } else if (g_str_equal(tag, "set")) {
        bw_xml_append_attribute(xml, "var", first_choice(unit, test, "var"));
        bw_xml_append_attribute(xml, "to", "");
    } else if (g_str_equal(tag, "raise")) {
        append_event(xml, unit, first_choice(unit, test, "event"));
    } else if (g_str_equal(tag, "expect")) {
        bw_xml_append_attribute(xml, "test", "");
    }
    bw_edit_insert(edit, test, test->child_count, g_string_append(xml, "/>")->str);
    return finish(edit, test);
}

BwCommand *
bw_command_new_shift_step(const BwElement *step, int direction)
{
    g_autoptr(BwEdit) edit = bw_edit_new(step->document);
    guint index = bw_element_index(step) + (guint)direction;

    if (direction == 0) {
        bw_edit_remove(edit, step);
    } else if (index < step->parent->child_count) {
        const BwElement *other = step->parent->children[index];
        g_autofree char *own_xml = bw_element_to_xml(step);
        g_autofree char *other_xml = bw_element_to_xml(other);

        bw_edit_replace(edit, step, other_xml);
        bw_edit_replace(edit, other, own_xml);
    }
    return finish(edit, step->parent);
}

BwCommand *
bw_command_new_choose_event(const BwUnit *unit, const BwElement *step, const char *event)
{
    g_autoptr(BwEdit) edit = bw_edit_new(step->document);
    g_autoptr(GString) xml = g_string_new("<raise");

    append_event(xml, unit, event);
    bw_edit_replace(edit, step, g_string_append(xml, "/>")->str);
    return finish(edit, step->parent);
}

/* ---- Running ---- */

struct BwTestRunner {
    BwUnit *unit;
    bw_program *program; /* NULL if the file has errors. */
};

void
bw_verdict_free(BwVerdict *verdict)
{
    if (!verdict)
        return;
    g_free(verdict->message);
    g_free(verdict->hint);
    g_free(verdict);
}

BwTestRunner *
bw_test_runner_new(BwUnit *unit)
{
    BwTestRunner *runner = g_new0(BwTestRunner, 1);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GBytes) bytecode = bw_unit_compile(unit, BW_COMPILE_TESTS, diagnostics);
    bw_error reason;

    runner->unit = unit;
    if (bytecode && bw_program_load(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode),
                                    NULL, &runner->program, &reason) != BW_OK)
        runner->program = NULL;
    return runner;
}

void
bw_test_runner_free(BwTestRunner *runner)
{
    bw_program_release(runner->program);
    g_free(runner);
}

BwVerdict *
bw_test_runner_run(BwTestRunner *runner, const BwElement *test)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    BwVerdict *verdict = g_new0(BwVerdict, 1);

    verdict->step = G_MAXUINT;
    BW_EACH(BwTest, each, bw_unit_tests(runner->unit)) {
        if (runner->program && each->element == test)
            verdict->passed = bw_run_test(runner->unit, runner->program, each,
                                          &(BwTestOptions){ .seed_count = 1 }, diagnostics);
    }

    /* A failure comes last, after any faults. */
    guint count = bw_diagnostics_count(diagnostics);
    if (count > 0) {
        const BwDiagnostic *last = bw_diagnostics_get(diagnostics, count - 1);

        verdict->message = g_strdup(last->message);
        verdict->hint = g_strdup(last->hint);
        if (last->element && last->element->parent == test)
            verdict->step = bw_element_index(last->element);
    } else if (!verdict->passed) {
        verdict->message = g_strdup(_("It cannot run until its file is free of errors"));
    }
    return verdict;
}
