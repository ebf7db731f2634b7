/* A game's tool, which sees nothing of the compiler but <brickwork/compiler.h>. */
#include "support/support.h"

#include <brickwork/compiler.h>
#include <string.h>

#define THREADS 4
#define FILE_WITH(declarations) "<brickwork format='1'>\n" declarations "</brickwork>\n"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(bw_compilation, bw_compilation_destroy)

static const char main_text[] =
    FILE_WITH("<import href='lib/nodes.xml'/>\n<tree name='Main'><Rest/></tree>\n");
static const char nodes_text[] = FILE_WITH("<tree name='Rest'><Wait seconds='1.5'/></tree>\n");

static bw_source
source(const char *path, const char *text)
{
    return (bw_source){ path, text, strlen(text) };
}

static bw_compilation *
compile(bw_result expected, bw_compile_def def)
{
    bw_compilation *compilation = NULL;

    def.size = sizeof def;
    g_assert_cmpint(bw_compile(&def, &compilation), ==, expected);
    return compilation;
}

static void
assert_bytecode(const bw_compilation *compilation, const void *expected, gsize expected_size)
{
    size_t size = 0;
    const void *bytes = bw_compilation_bytecode(compilation, &size);

    g_assert_cmpmem(bytes, size, expected, expected_size);
}

static void
assert_file(const bw_compilation *compilation, uint32_t index, const char *ending)
{
    const char *path = bw_compilation_file(compilation, index);

    g_assert_nonnull(path);
    g_assert_true(g_path_is_absolute(path));
    g_assert_true(g_str_has_suffix(path, ending));
}

static void
assert_as_command(bw_compile_def def, const char *option, const char *value)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(BwOutcome) outcome =
        bw_test_command(scratch, "compile", def.path, "-o", "a.bwc", option, value, NULL);
    g_autoptr(bw_compilation) compilation = compile(BW_OK, def);
    gsize size = 0;
    const char *bytes = bw_scratch_read(scratch, "a.bwc", &size);

    bw_assert_status(outcome, 0);
    assert_bytecode(compilation, bytes, size);
    g_assert_null(bw_compilation_diagnostic(compilation, 0));
}

static void
test_as_command(void)
{
    g_autofree char *guard = bw_test_source_path("samples/guard/guard.xml");
    g_autofree char *heist = bw_test_source_path("samples/mansion/heist.brick.xml");
    g_autofree char *winter = bw_test_source_path("samples/mansion/winter.brick.xml");
    g_autofree char *mansion = bw_test_source_path("samples/mansion/mansion.brick.xml");
    const char *const with[] = { winter, NULL }, *const base[] = { mansion, NULL };

    assert_as_command((bw_compile_def){ .path = guard, .with = with + 1 }, NULL, NULL);
    assert_as_command((bw_compile_def){ .path = guard, .no_optimize = true }, "-O0", NULL);
    assert_as_command((bw_compile_def){ .path = heist, .with = with }, "--with", winter);
    assert_as_command((bw_compile_def){ .path = heist, .base = base }, "--base", mansion);
}

static void
test_from_memory(void)
{
    const bw_source sources[] = { source("nowhere/lib/nodes.xml", "replaced by the last"),
                                  source("nowhere/main.xml", main_text),
                                  source("./nowhere/lib/../lib/nodes.xml", nodes_text) };
    g_autoptr(bw_compilation) compilation = compile(
        BW_OK,
        (bw_compile_def){ .path = "nowhere/main.xml", .sources = sources, .source_count = 3 });
    size_t size = 0;
    const void *bytes = bw_compilation_bytecode(compilation, &size);
    bw_program *program;
    bw_world *world;
    bw_agent_id agent;

    assert_file(compilation, 0, "/nowhere/main.xml");
    assert_file(compilation, 1, "/nowhere/lib/nodes.xml");
    g_assert_null(bw_compilation_file(compilation, 2));

    g_assert_cmpint(bw_program_load(bytes, size, NULL, &program, NULL), ==, BW_OK);
    g_assert_cmpint(bw_world_create(NULL, &world), ==, BW_OK);
    g_assert_cmpint(bw_world_link(world, program), ==, BW_OK);
    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(world, "Main"));
    g_assert_cmpint(bw_agent_spawn(world, &def, &agent), ==, BW_OK);
    for (int second = 0; second <= 2; second++) {
        bw_world_update(world, 1);
        g_assert_cmpint(bw_agent_status(world, agent), ==, second < 2 ? BW_RUNNING : BW_SUCCESS);
    }
    bw_world_destroy(world);
    bw_program_release(program);
}

/* The import on the disk is sound. Its unsaved text is not. */
static void
test_unsaved_mistakes(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    const char *nodes = bw_scratch_write(scratch, "lib/nodes.xml", nodes_text);
    bw_source unsaved =
        source(nodes, FILE_WITH("<tree name='Rest'>\n  <Wiat _id='w' seconds='1'/></tree>\n"));
    const bw_compile_def def = { .path = bw_scratch_write(scratch, "main.xml", main_text),
                                 .sources = &unsaved,
                                 .source_count = 1 };
    g_autoptr(bw_compilation) misspelt = compile(BW_ERROR_FORMAT, def);
    const bw_diagnostic *diagnostic = bw_compilation_diagnostic(misspelt, 0);

    assert_bytecode(misspelt, NULL, 0);
    g_assert_cmpint(diagnostic->severity, ==, BW_DIAGNOSTIC_ERROR);
    g_assert_cmpstr(diagnostic->file, ==, nodes);
    g_assert_cmpuint(diagnostic->line, ==, 3);
    g_assert_cmpuint(diagnostic->column, ==, 3);
    g_assert_cmpstr(diagnostic->code, ==, "unknown-node");
    g_assert_cmpstr(diagnostic->message, ==, "No node is named “Wiat”");
    g_assert_cmpstr(diagnostic->hint, ==, "Did you mean “Wait”?");
    g_assert_cmpstr(diagnostic->node, ==, "w");
    g_assert_null(bw_compilation_diagnostic(misspelt, 1));

    unsaved = (bw_source){ nodes, NULL, 0 };
    g_autoptr(bw_compilation) empty = compile(BW_ERROR_FORMAT, def);
    g_assert_cmpstr(bw_compilation_diagnostic(empty, 0)->file, ==, nodes);
    assert_file(empty, 1, "/lib/nodes.xml");
}

static void
test_missing_files(void)
{
    const bw_source only = source("main.xml", main_text);
    g_autoptr(bw_compilation) no_import =
        compile(BW_ERROR_FORMAT,
                (bw_compile_def){ .path = "main.xml", .sources = &only, .source_count = 1 });
    g_autoptr(bw_compilation) no_file =
        compile(BW_ERROR_FORMAT, (bw_compile_def){ .path = "absent.xml" });

    g_assert_cmpstr(bw_compilation_diagnostic(no_import, 0)->code, ==, "missing-import");
    assert_file(no_import, 1, "/lib/nodes.xml");
    g_assert_cmpstr(bw_compilation_diagnostic(no_file, 0)->code, ==, "no-file");
    g_assert_cmpuint(bw_compilation_diagnostic(no_file, 0)->line, ==, 0);
    assert_file(no_file, 0, "/absent.xml");
}

static void
test_warning(void)
{
    const bw_source foreign =
        source("a.xml", "<root BTCPP_format='4' colour='red'><BehaviorTree ID='A'>"
                        "<AlwaysSuccess/></BehaviorTree></root>");
    g_autoptr(bw_compilation) compilation =
        compile(BW_OK, (bw_compile_def){ .path = "a.xml", .sources = &foreign, .source_count = 1 });

    g_assert_cmpint(bw_compilation_diagnostic(compilation, 0)->severity, ==, BW_DIAGNOSTIC_WARNING);
}

static void
test_wrong_arguments(void)
{
    const bw_source wrong[] = { { NULL, "", 0 }, { "a.xml", NULL, 1 } };
    const bw_source *lists[] = { &wrong[0], &wrong[1], NULL };
    bw_compilation *compilation;

    g_assert_cmpint(bw_compile(NULL, &compilation), ==, BW_ERROR_ARGUMENT);
    g_assert_cmpint(bw_compile(&(bw_compile_def){ .path = "a.xml" }, &compilation), ==,
                    BW_ERROR_ARGUMENT);
    g_assert_null(compile(BW_ERROR_ARGUMENT, (bw_compile_def){ .path = NULL }));
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_assert_null(
            compile(BW_ERROR_ARGUMENT,
                    (bw_compile_def){ .path = "a.xml", .sources = lists[i], .source_count = 1 }));
    assert_bytecode(NULL, NULL, 0);
    g_assert_null(bw_compilation_diagnostic(NULL, 0));
    g_assert_null(bw_compilation_file(NULL, 0));
}

/* Returns the level's compilation, after some that fail in the ways that libxml2 could print. */
static gpointer
compile_several(gpointer level)
{
    static const char *const broken[] = {
        "<brickwork><a></b>",
        "<?xml version='1.0' encoding='no-such'?><a/>",
        "<?xml version='1.0' encoding='GB2312'?><a>\xFF\xFF</a>",
        "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&d;</a>",
        FILE_WITH("<tree name='A'><MoveTo target='{sqr(1)}'/></tree>"),
    };

    for (gsize i = 0; i < G_N_ELEMENTS(broken); i++) {
        const bw_source text = source("a.xml", broken[i]);

        bw_compilation_destroy(
            compile(BW_ERROR_FORMAT,
                    (bw_compile_def){ .path = "a.xml", .sources = &text, .source_count = 1 }));
    }
    return compile(BW_OK, (bw_compile_def){ .path = level });
}

/* In a process of its own, so that the threads also race for the first use of everything. */
static void
test_threads_in_silence(void)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
        g_test_trap_assert_passed();
        g_test_trap_assert_stdout("");
        g_test_trap_assert_stderr("");
        return;
    }

    g_autofree char *level = bw_test_source_path("samples/stealth/heist.brick.xml");
    GThread *threads[THREADS];
    bw_compilation *results[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = g_thread_new(NULL, compile_several, level);
    for (int i = 0; i < THREADS; i++)
        results[i] = g_thread_join(threads[i]);

    g_autoptr(bw_compilation) alone = compile_several(level);
    size_t size = 0;
    const void *bytes = bw_compilation_bytecode(alone, &size);
    for (int i = 0; i < THREADS; i++) {
        assert_bytecode(results[i], bytes, size);
        bw_compilation_destroy(results[i]);
    }
}

static char *
inspect(const char *program, const char *option, const char *library)
{
    const char *argv[] = { program, "--dynamic", option, library, NULL };
    g_autoptr(BwOutcome) outcome = bw_test_spawn(NULL, argv);

    bw_assert_status(outcome, 0);
    return g_steal_pointer(&outcome->out);
}

static void
test_library(gconstpointer library)
{
    g_autofree char *readelf = g_find_program_in_path("readelf");
    if (!readelf) {
        g_test_skip("There is no readelf");
        return;
    }

    g_autofree char *symbols = inspect("nm", "--defined-only", library);
    g_auto(GStrv) words = g_strsplit_set(g_strchomp(symbols), " \n", -1);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 2; i < g_strv_length(words); i += 3) {
        /* Those of the linker and of sanitizers start so. */
        if (words[i][0] != '_')
            g_string_append_printf(names, "%s ", words[i]);
    }
    g_assert_cmpstr(names->str, ==,
                    "bw_compilation_bytecode bw_compilation_destroy bw_compilation_diagnostic "
                    "bw_compilation_file bw_compile ");

    g_autofree char *needed = inspect("readelf", "--wide", library);
    bw_assert_contains(needed, "[libxml2");
    for (const char *const *heavy =
             (const char *const[]){ "[libassimp", "[libgvc", "[libcgraph", "[libpango", "[libgdk",
                                    "[libRecast", "[liblua", NULL };
         *heavy; heavy++)
        bw_assert_lacks(needed, *heavy);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *library = bw_test_build_path("compiler/api/libbrickwork-compiler.so");

    g_test_add_func("/compile/as-command", test_as_command);
    g_test_add_func("/compile/from-memory", test_from_memory);
    g_test_add_func("/compile/unsaved-mistakes", test_unsaved_mistakes);
    g_test_add_func("/compile/missing-files", test_missing_files);
    g_test_add_func("/compile/warning", test_warning);
    g_test_add_func("/compile/wrong-arguments", test_wrong_arguments);
    g_test_add_func("/compile/threads-in-silence", test_threads_in_silence);
    g_test_add_data_func("/compile/library", library, test_library);
    return g_test_run();
}
