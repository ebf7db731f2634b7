#include "cli.h"
#include "language/vm-text.h"
#include "run/junit.h"
#include "run/tester.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct {
    BwCompileFlags flags;
    BwTestOptions options;
    BwJunit *junit;
    GPtrArray *inputs; /* The path of every file that the tests were read from. */
    guint passed, failed;
} Session;

static guint
count_tests(const BwDocument *document)
{
    const BwElement *root = bw_document_root(document);
    guint count = 0;

    if (!g_str_equal(root->name, "brickwork") && !bw_document_is_brick(document))
        return 0;
    for (guint i = 0; i < root->child_count; i++)
        count += g_str_equal(root->children[i]->name, "test");
    return count;
}

/* For a file that is not well-formed: tests must not drop out unseen over a typing error. */
static gboolean
may_hold_tests(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);

    if (!file || g_str_has_suffix(path, ".test.xml"))
        return TRUE;

    static const char narrow[] = "<test";
    static const char wide[] = "<\0t\0e\0s\0t";
    const char *bytes = g_mapped_file_get_contents(file);
    const gsize size = MIN(g_mapped_file_get_length(file), BW_MAX_FILE_BYTES);
    return bytes && (memmem(bytes, size, narrow, sizeof narrow - 1) ||
                     memmem(bytes, size, wide, sizeof wide - 1));
}

/* Takes the errors of a file or folder that keep `count` tests from running. */
static void
fail_all(Session *session, const char *path, guint count, BwDiagnostics *diagnostics)
{
    session->failed += MAX(count, 1);
    bw_junit_begin_file(session->junit, path);
    bw_junit_add_error(session->junit, diagnostics);
}

static void
fail_with_message(Session *session, const char *path, guint count, const char *message)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();

    bw_diagnose_file(diagnostics, "unreadable", path, "%s", message);
    bw_cli_report(diagnostics);
    fail_all(session, path, count, diagnostics);
}

static void
run_tests(Session *session, const char *path, BwUnit *unit, bw_program *program)
{
    if (session->options.coverage)
        bw_coverage_add_unit(session->options.coverage, unit);
    bw_junit_begin_file(session->junit, path);
    BW_EACH(BwTest, test, bw_unit_tests(unit)) {
        g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
        const gint64 start = g_get_monotonic_time();

        if (bw_run_test(unit, program, test, &session->options, diagnostics))
            session->passed++;
        else
            session->failed++;
        bw_junit_add_test(session->junit, test->name, g_get_monotonic_time() - start, diagnostics);
        bw_diagnostics_print(diagnostics, stderr);
    }
}

static void
test_file(Session *session, const char *path, gboolean named)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_load(path, diagnostics);
    const guint count = document ? count_tests(document) : 0;

    if (!named && (document ? count == 0 : !may_hold_tests(path)))
        return;

    g_autoptr(BwUnit) unit = document ? bw_unit_new(document, diagnostics) : NULL;
    g_autoptr(GBytes) bytecode = unit ? bw_unit_compile(unit, session->flags, diagnostics) : NULL;
    g_ptr_array_add(session->inputs, g_strdup(path));
    for (guint i = 0; unit && i < bw_unit_paths(unit)->len; i++)
        g_ptr_array_add(session->inputs, g_strdup(bw_unit_paths(unit)->pdata[i]));
    if (!bw_cli_report(diagnostics) || !bytecode) {
        fail_all(session, path, count, diagnostics);
        return;
    }

    bw_program *program;
    bw_error error;
    if (bw_program_load(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode), NULL,
                        &program, &error) != BW_OK) {
        fail_with_message(session, path, count, bw_vm_error(error.text));
        return;
    }
    run_tests(session, path, unit, program);
    bw_program_release(program);
}

static void
visit_file(const char *path, gboolean named, const GError *error, gpointer session)
{
    if (error)
        fail_with_message(session, path, 1, error->message);
    else
        test_file(session, path, named);
}

/* `--junit *.xml` would otherwise take the first source for the report. */
static gboolean
may_hold_report(const char *path)
{
    g_autoptr(BwDiagnostics) ignored = bw_diagnostics_new();
    g_autoptr(BwDocument) document =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? bw_document_load(path, ignored) : NULL;
    const char *root = document ? bw_document_root(document)->name : "";

    if (g_str_equal(path, "-"))
        bw_cli_usage(_("--junit takes a file, since the results go to standard output"));
    else if (g_str_equal(root, "brickwork") || g_str_equal(root, "root") ||
             g_str_equal(root, "brick") || g_str_has_suffix(path, ".test.xml"))
        bw_cli_usage(_("--junit would overwrite the source file “%s”"), path);
    else
        return TRUE;
    return FALSE;
}

static gboolean
write_report(const Session *session, const char *path)
{
    g_autoptr(GBytes) report = bw_junit_to_xml(session->junit);

    return bw_cli_spares_inputs(path, session->inputs) && bw_cli_write(path, report);
}

BwExit
bw_cli_test(char **argv)
{
    gboolean plain = FALSE, covers = FALSE;
    g_autofree char *seed = NULL;
    g_autofree char *seeds = NULL;
    g_autofree char *report = NULL;
    const GOptionEntry entries[] = {
        { "coverage", 0, 0, G_OPTION_ARG_NONE, &covers, N_("List the nodes that no test reaches"),
          NULL },
        { "seed", 0, 0, G_OPTION_ARG_STRING, &seed, N_("The seed of random numbers (0)"), "N" },
        { "seeds", 0, 0, G_OPTION_ARG_STRING, &seeds,
          N_("Run each test with this many seeds, counting up from --seed (1)"), "N" },
        { "junit", 0, 0, G_OPTION_ARG_FILENAME, &report, N_("Write a report in JUnit’s format"),
          N_("FILE") },
        BW_CLI_OPTION_PLAIN(&plain),
        G_OPTION_ENTRY_NULL,
    };
    BwTestOptions options = { .seed_count = 1 };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, BW_CLI_ANY_NUMBER);

    if (!paths || !bw_cli_parse_count("--seed", seed, 0, G_MAXUINT64, &options.first_seed) ||
        !bw_cli_parse_count("--seeds", seeds, 1, G_MAXUINT32, &options.seed_count) ||
        (report && !may_hold_report(report)))
        return BW_EXIT_USAGE;

    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(BwCoverage) coverage = covers ? bw_coverage_new() : NULL;
    g_autoptr(BwJunit) junit = bw_junit_new();
    options.coverage = coverage;

    Session session = {
        .flags = BW_COMPILE_TESTS | (plain ? BW_COMPILE_PLAIN : BW_COMPILE_DEFAULT),
        .options = options,
        .junit = junit,
        .inputs = inputs,
    };
    bw_cli_walk(paths, visit_file, &session);
    if (session.passed + session.failed == 0)
        fprintf(stderr, "brickwork: warning: %s\n", _("There is no <test> to run"));

    const gboolean reported = !report || write_report(&session, report);
    if (coverage)
        bw_coverage_print(coverage, stdout);
    /* Scripts read this line, so it is not translated. */
    printf("%u passed, %u failed\n", session.passed, session.failed);
    return session.failed || !reported ? BW_EXIT_FAILED : BW_EXIT_OK;
}
