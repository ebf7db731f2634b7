#include "document/diagnostics.h"
#include "nodes/kinds.h"
#include "suite.h"

#include <libxml/xmlschemas.h>

#define SCHEMA "schema/brickwork.xsd"

/* The first element at any depth with that tag, and that name if one is given. */
static const BwElement *
find(const BwElement *parent, const char *tag, const char *name)
{
    for (guint i = 0; i < parent->child_count; i++) {
        const BwElement *child = parent->children[i];
        if (g_str_equal(child->name, tag) &&
            (!name || g_strcmp0(bw_element_get(child, "name"), name) == 0))
            return child;
        if ((child = find(child, tag, name)))
            return child;
    }
    return NULL;
}

static guint
count(const BwElement *element, const char *tag)
{
    guint total = g_str_equal(element->name, tag);

    for (guint i = 0; i < element->child_count; i++)
        total += count(element->children[i], tag);
    return total;
}

static void
assert_choices(const BwElement *attribute, const char *const *choices)
{
    const BwElement *restriction = find(attribute, "xs:restriction", NULL);

    g_assert_nonnull(restriction);
    g_assert_cmpuint(restriction->child_count, ==, g_strv_length((char **)choices));
    for (guint i = 0; choices[i]; i++)
        g_assert_cmpstr(bw_element_get(restriction->children[i], "value"), ==, choices[i]);
}

static void
assert_describes(const BwElement *element, const BwNodeKind *kind)
{
    guint params = 0;

    g_assert_nonnull(element);
    g_assert_cmpstr(find(element, "xs:documentation", NULL)->text, ==, kind->help);
    for (const BwParam *param = bw_node_kind_params(kind); param->name; param++, params++) {
        const BwElement *attribute = find(element, "xs:attribute", param->name);
        g_assert_nonnull(attribute);
        if (param->kind == BW_PARAM_CHOICE)
            assert_choices(attribute, param->choices);
    }
    g_assert_cmpuint(count(element, "xs:attribute"), ==, params);
}

static void
test_lists_every_node(void)
{
    g_autofree char *path = bw_test_source_path(SCHEMA);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_load(path, diagnostics);
    const BwElement *root = bw_document_root(document);
    const BwNodeKind *kind;

    for (guint i = 0; (kind = bw_node_kind_at(i)); i++) {
        g_test_message("%s", kind->tag);
        assert_describes(find(root, "xs:element", kind->tag), kind);
    }
    for (guint i = 0; i < root->child_count; i++) {
        const char *name = bw_element_get(root->children[i], "name");
        if (g_str_equal(root->children[i]->name, "xs:element") && g_ascii_isupper(name[0]))
            g_assert_nonnull(bw_node_kind_find(name));
    }
}

static void
note_problem(void *problems, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(problems, format, arguments);
    va_end(arguments);
}

/* What the schema has against the files (char *), or "". */
static char *
validate(const GPtrArray *paths)
{
    g_autofree char *path = bw_test_source_path(SCHEMA);
    xmlSchemaParserCtxt *parser = xmlSchemaNewParserCtxt(path);
    xmlSchema *schema = xmlSchemaParse(parser);
    GString *problems = g_string_new(NULL);

    g_assert_nonnull(schema);
    g_assert_cmpuint(paths->len, >, 0);
    for (guint i = 0; i < paths->len; i++) {
        xmlSchemaValidCtxt *validator = xmlSchemaNewValidCtxt(schema);
        xmlSchemaSetValidErrors(validator, note_problem, note_problem, problems);
        if (xmlSchemaValidateFile(validator, paths->pdata[i], 0) != 0)
            g_string_append_printf(problems, "in %s\n", (const char *)paths->pdata[i]);
        xmlSchemaFreeValidCtxt(validator);
    }
    xmlSchemaFree(schema);
    xmlSchemaFreeParserCtxt(parser);
    return g_string_free(problems, FALSE);
}

static void
assert_folder_is_valid(const char *folder, const char *suffix)
{
    g_autoptr(GPtrArray) paths = bw_test_list_files(folder, suffix);
    g_autofree char *problems = validate(paths);

    g_assert_cmpstr(problems, ==, "");
}

static void
test_project_files(void)
{
    const char *folders[] = { "samples", "tests/embed", "tests/nodes" };

    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = bw_test_source_path(folders[i]);
        assert_folder_is_valid(folder, ".xml");
    }
}

static void
test_shared_cases(void)
{
    g_autofree char *folder = bw_test_shared_path("cases");

    if (folder)
        assert_folder_is_valid(folder, ".test.xml");
}

static void
assert_verdict(const char *text, const char *problem)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GPtrArray) paths = g_ptr_array_new();

    g_ptr_array_add(paths, (gpointer)bw_scratch_write(scratch, "a.xml", text));
    g_autofree char *problems = validate(paths);
    if (problem)
        bw_assert_contains(problems, problem);
    else
        g_assert_cmpstr(problems, ==, "");
}

static void
test_verdicts(void)
{
    assert_verdict(SOURCE("<control name='Wait'><in name='until' type='int'/></control>"
                          "<tree name='A'><Wait until='1'><Fail/></Wait></tree>"),
                   NULL);
    assert_verdict(SOURCE("<tree><Fail/></tree>"), "'name' is required");
    assert_verdict(SOURCE("<var name='a' type='int' scope='global'/>"), "'global'");
    assert_verdict(SOURCE("<condition name='C'><out name='a' type='int'/></condition>"), "'out'");
    assert_verdict(SOURCE("<tree name='A'><Host><If abort='often'><Fail/></If></Host></tree>"),
                   "'often'");
    assert_verdict(SOURCE("<test name='t' tree='A'><tick status='fine'/></test>"), "'fine'");
}

void
add_schema_tests(void)
{
    g_test_add_func("/schema/lists-every-node", test_lists_every_node);
    g_test_add_func("/schema/project-files", test_project_files);
    g_test_add_func("/schema/shared-cases", test_shared_cases);
    g_test_add_func("/schema/verdicts", test_verdicts);
}
