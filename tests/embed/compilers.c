/* What C and C++ compilers make of the public headers and of generated ones. */
#include "support/support.h"

#include <string.h>

#define STRICT "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wundef -Werror "

/* `command` is split at spaces. NULL, and the test is skipped, if there is no such compiler. */
static BwOutcome *
compile(BwScratch *scratch, const char *command, const char *file)
{
    g_autofree char *vm = bw_test_source_path("vm/include");
    g_autofree char *tools = bw_test_source_path("compiler/api/include");
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    g_autofree char *program = g_find_program_in_path(words[0]);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    if (!program) {
        g_test_skip_printf("There is no %s", words[0]);
        return NULL;
    }
    g_strv_builder_addv(builder, (const char **)words);
    g_strv_builder_add_many(builder, "-fsyntax-only", "-I", vm, "-I", tools, file, NULL);

    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return bw_test_spawn(scratch, (const char *const *)argv);
}

static void
assert_compiles(BwScratch *scratch, const char *command, const char *text)
{
    g_autoptr(BwOutcome) outcome =
        compile(scratch, command, bw_scratch_write(scratch, "use", text));

    if (outcome)
        bw_assert_status(outcome, 0);
}

static void
generate(BwScratch *scratch, const char *source, const char *header)
{
    g_autoptr(BwOutcome) outcome =
        bw_test_command(scratch, "compile", source, "-o", "a.bwc", "--header", header, NULL);

    bw_assert_status(outcome, 0);
}

static GString *
read_source(const char *relative)
{
    g_autofree char *path = bw_test_source_path(relative);
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return g_string_new(text);
}

/* ---- What must compile ---- */

/* Uses each macro of the header that starts a definition. */
static void
append_definitions(GString *use, const char *header)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("#define (\\w+)(\\(...\\))?[ \\\\\n]+BW_DEF\\((\\w+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    bw_assert_lacks(header, ".size = sizeof(bw_");
    for (g_regex_match(pattern, header, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);

        g_string_append_printf(use, "%s a_%s = %s%s;\n", parts[3], parts[3], parts[1],
                               *parts[2] ? "()" : "");
    }
}

static void
test_public_headers(gconstpointer command)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autofree char *folder = bw_test_source_path("vm/include");
    g_autoptr(GPtrArray) paths = bw_test_list_files(folder, ".h");
    g_autoptr(GString) all = g_string_new(NULL);

    g_ptr_array_add(paths, bw_test_source_path("compiler/api/include/brickwork/compiler.h"));
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        g_autofree char *header = NULL;
        g_autoptr(GString) alone = g_string_new(NULL);

        g_assert_true(g_file_get_contents(paths->pdata[i], &header, NULL, NULL));
        bw_assert_contains(header, "extern \"C\" {");
        g_string_printf(alone, "#include <brickwork/%s>\n", name);
        append_definitions(alone, header);
        assert_compiles(scratch, command, alone->str);
        g_string_append(all, alone->str);
    }
    bw_assert_contains(all->str, " = BW_WORLD_DEF_DEFAULT;");
    bw_assert_contains(all->str, " = BW_BINDING();");
    g_string_append(all,
                    "bw_remote_def remote = BW_REMOTE_DEF(.token = \"t\", .memory_limit = 1);\n");
    assert_compiles(scratch, command, all->str);
}

static void
test_any_name(gconstpointer command)
{
    static const char *const headers[] = { "names.h", "1 odd.h",  "bw.h",      "bw_world.h",
                                           "size.h",  "static.h", "names.2.h", "守.h" };
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autofree char *source = bw_test_source_path("tests/embed/names.xml");
    g_autoptr(GString) use =
        g_string_new("#include <assert.h>\n#include <errno.h>\n#include <inttypes.h>\n"
                     "#include <stdio.h>\n#ifndef __cplusplus\n#include <complex.h>\n#endif\n"
                     "#define linux 1\n");

    for (gsize i = 0; i < G_N_ELEMENTS(headers); i++) {
        generate(scratch, source, headers[i]);
        g_string_append_printf(use, "#include \"%s\"\n", headers[i]);
    }

    /* Another header of a name that is there already. */
    generate(scratch,
             bw_scratch_write(scratch, "more/a.xml",
                              "<brickwork format='1'><tree name='More'><Fail/></tree></brickwork>"),
             "more/names.h");
    g_string_append(use,
                    "#include \"more/names.h\"\n"
                    "#include \"names.h\"\n"
                    "bw_tree_id (*find)(const bw_world *) = names_tree_More;\n"
                    "trees_1_odd_Mood mood = trees_1_odd_Mood_u9759;\n"
                    "float sum(const names_Mood_2 *event, const names_Mood_3 *node) {\n"
                    "    return node->call_ && node->EOF_ && node->gru00F6u00DFe && node->_3d\n"
                    "        ? event->class_ : node->delta_t;\n"
                    "}\n");
    assert_compiles(scratch, command, use->str);
}

/* ---- What must not ---- */

/* An edit of bindings.xml, or else of bindings.c. Each pair is old text and new. */
typedef struct {
    const char *name;
    const char *blamed; /* Is in what the compiler says. */
    const char *xml[5], *code[3];
} Mismatch;

#define RETYPE(name, from, to) "\"" name "\" type=\"" from "\"", "\"" name "\" type=\"" to "\""

static const Mismatch mismatches[] = {
    { "port-renamed", "text", .xml = { "\"text\"", "\"words\"", " text=", " words=" } },
    { "port-removed", "door",
      .xml = { "<in name=\"door\" type=\"Door\"/>", "", "door=\"{exit}\"", "" } },
    { "port-retyped", "text", .xml = { RETYPE("text", "string", "int"), "hello", "1" } },
    { "port-of-other-handle", "node->door",
      .xml = { RETYPE("door", "Door", "Lamp"), "{exit}", "{none}" } },
    { "port-of-other-list", "node->steps",
      .xml = { RETYPE("steps", "float[]", "int[]"), "{route}", "{[1]}" } },
    { "out-port-removed", "set_next",
      .xml = { "<out name=\"next\" type=\"Mood\"/>", "", "next=\"{mood}\"", "" } },
    { "state-retyped", "calls", .xml = { RETYPE("calls", "int", "vec3") } },
    { "node-removed", "bindings_Awake",
      .xml = { "<condition name=\"Awake\" concurrent=\"true\"/>", "", "<Awake/>", "" } },
    { "node-lasts", "bind_Awake", .xml = { "<condition name", "<action name" } },
    { "node-not-concurrent", "bind_Awake", .xml = { " concurrent=\"true\"", "" } },
    { "result-retyped", "Twice_return",
      .xml = { "returns=\"int\"", "returns=\"string\"", "= Twice(alarm)", "= 1" } },
    { "value-removed", "Mood_calm", .xml = { "calm ", "" } },
    { "float-set-as-int", "set_pace", .xml = { RETYPE("pace", "float", "int") } },
    { "float-set-as-bool", "set_pace", .xml = { RETYPE("pace", "float", "bool") } },
    { "float-set-as-enum", "set_pace", .xml = { RETYPE("pace", "float", "Side") } },
    { "int-read-as-float", "get_Main_answer", .xml = { RETYPE("answer", "int", "float") } },
    { "variable-removed", "pace", .xml = { "<var name=\"pace\" type=\"float\"/>", "" } },
    { "scope-changed", "set_rally", .xml = { "scope=\"group\"", "scope=\"agent\"" } },
    { "field-renamed", "amount", .xml = { "amount", "damage" } },
    { "field-retyped", "amount",
      .xml = { RETYPE("amount", "float", "string"), "? amount", "? 1" } },
    { "field-added", "deliver_Healed",
      .xml = { "\"Healed\"/>", "\"Healed\"><in name='by' type='int'/></event>" } },
    { "tree-renamed", "tree_Main", .xml = { "\"Main\"", "\"Chief\"" } },
    { "tick-of-other-node", "bind_Twice", .code = { "world, twice,", "world, awake," } },
    { "halt-is-tick", "bind_Ponder", .code = { "ponder, stop_pondering", "ponder, ponder" } },
    { "tick-of-other-result", "bind_Awake", .code = { "bw_status\nawake", "bool\nawake" } },
    { "setter-of-other-node", "Twice_return", .code = { "Ponder_set_calls", "Twice_return" } },
    { "handle-of-other-variable", "set_pace", .code = { "variable_pace", "variable_hurt" } },
    { "handle-of-other-event", "deliver_Healed", .code = { "event_Healed", "event_Damaged" } },
    { "other-enum", "set_mood",
      .code = { "const bindings_Mood wary", "const bindings_Side wary" } },
    { "other-items", "list_pack", .code = { "const float steps", "const int steps" } },
};

static const char *
write_edited(BwScratch *scratch, const char *name, const char *const *edits)
{
    g_autofree char *path = g_build_filename("tests/embed", name, NULL);
    g_autoptr(GString) text = read_source(path);

    for (; *edits; edits += 2)
        g_assert_cmpuint(g_string_replace(text, edits[0], edits[1], 0), >, 0);
    return bw_scratch_write(scratch, name, text->str);
}

static BwOutcome *
compile_edited(const Mismatch *mismatch, const char *command)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    generate(scratch, write_edited(scratch, "bindings.xml", mismatch->xml), "bindings.h");
    return compile(scratch, command, write_edited(scratch, "bindings.c", mismatch->code));
}

static const char *
c_compiler(void)
{
    return g_getenv("BW_TEST_CC") ? g_getenv("BW_TEST_CC") : "cc";
}

static void
test_match(void)
{
    g_autofree char *command = g_strconcat(c_compiler(), " " STRICT "-std=c11", NULL);
    g_autoptr(BwOutcome) outcome = compile_edited(&(Mismatch){ .name = "" }, command);

    if (outcome)
        bw_assert_status(outcome, 0);
}

/* With no flags at all. */
static void
test_mismatch(gconstpointer data)
{
    const Mismatch *mismatch = data;
    g_autoptr(BwOutcome) outcome = compile_edited(mismatch, c_compiler());

    if (!outcome)
        return;
    bw_assert_status(outcome, 1);
    bw_assert_contains(outcome->err, mismatch->blamed);
}

/* What C converts by itself, and the flag or the code that the manual offers against it. */
typedef struct {
    Mismatch mismatch;
    const char *flags, *code[3];
} Conversion;

static const Conversion conversions[] = {
    { { "port-to-float", "float-conversion", .xml = { RETYPE("calls", "int", "float") },
        .code = { "node->calls + 1", "1" } },
      .flags = "-Werror=conversion" },
    { { "port-to-bool", "_Generic", .xml = { RETYPE("calls", "int", "bool") } },
      .flags = "-std=c11",
      .code = { "= node->calls;", "= _Generic(node->calls, int32_t: node->calls);" } },
    { { "field-left-out", "missing-field-initializers",
        .xml = { "<in name=\"feeling\" type=\"Mood\"/>",
                 "<in name='feeling' type='Mood'/><in name='by' type='int'/>" },
        .code = { ".amount = 2.5F, .feeling =", "2.5F," } },
      .flags = "-Wextra -Werror" },
};

static void
test_conversion(gconstpointer data)
{
    const Conversion *conversion = data;
    Mismatch guarded = conversion->mismatch;
    g_autofree char *command = g_strjoin(" ", c_compiler(), conversion->flags, NULL);
    g_autoptr(BwOutcome) plain = compile_edited(&guarded, c_compiler());

    if (!plain)
        return;
    bw_assert_status(plain, 0);
    if (conversion->code[0])
        memcpy(guarded.code, conversion->code, sizeof guarded.code);

    g_autoptr(BwOutcome) outcome = compile_edited(&guarded, command);
    bw_assert_status(outcome, 1);
    bw_assert_contains(outcome->err, guarded.blamed);
}

int
main(int argc, char **argv)
{
    static const char *const languages[][2] = {
        { "c11", "cc " STRICT "-std=c11 -x c" },
        { "c++17", "c++ " STRICT "-Wold-style-cast -std=c++17 -x c++" },
        { "c++20", "c++ " STRICT "-Wold-style-cast -std=c++20 -x c++" },
    };

    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(languages); i++) {
        g_autofree char *public = g_strconcat("/public-headers/", languages[i][0], NULL);
        g_autofree char *names = g_strconcat("/any-name/", languages[i][0], NULL);

        g_test_add_data_func(public, languages[i][1], test_public_headers);
        g_test_add_data_func(names, languages[i][1], test_any_name);
    }
    g_test_add_func("/match", test_match);
    for (gsize i = 0; i < G_N_ELEMENTS(mismatches); i++) {
        g_autofree char *path = g_strconcat("/mismatch/", mismatches[i].name, NULL);

        g_test_add_data_func(path, &mismatches[i], test_mismatch);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(conversions); i++) {
        g_autofree char *path = g_strconcat("/conversion/", conversions[i].mismatch.name, NULL);

        g_test_add_data_func(path, &conversions[i], test_conversion);
    }
    return g_test_run();
}
