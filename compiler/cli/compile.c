#include "cli.h"
#include "emit/header.h"

typedef enum {
    OUTPUT_BYTECODE,
    OUTPUT_HEADER,
    OUTPUT_DEPFILE,
    OUTPUT_COUNT,
} Output;

typedef struct {
    char *paths[OUTPUT_COUNT]; /* NULL for one that is not wanted. */
    GStrv with, base;
    gboolean plain, frames;
} Options;

static void
clear_options(Options *options)
{
    for (int i = 0; i < OUTPUT_COUNT; i++)
        g_free(options->paths[i]);
    g_strfreev(options->with);
    g_strfreev(options->base);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

/* As Make and Ninja both read it. */
static void
append_make_path(GString *rule, const char *path)
{
    for (const char *at = path; *at; at++) {
        if (*at == '$')
            g_string_append_c(rule, '$');
        else if (strchr(" #:", *at))
            g_string_append_c(rule, '\\');
        g_string_append_c(rule, *at);
    }
}

static char *
dependency_rule(const char *target, const GPtrArray *inputs)
{
    GString *rule = g_string_new(NULL);

    append_make_path(rule, target);
    g_string_append_c(rule, ':');
    for (guint i = 0; i < inputs->len; i++)
        append_make_path(g_string_append_c(rule, ' '), inputs->pdata[i]);
    g_string_append_c(rule, '\n');

    /* With a rule of its own, an import that is deleted later does not stop Make. */
    for (guint i = 1; i < inputs->len; i++) {
        append_make_path(rule, inputs->pdata[i]);
        g_string_append(rule, ":\n");
    }
    return g_string_free(rule, FALSE);
}

static GBytes *
contents(Output output, const Options *options, const BwLoaded *loaded)
{
    if (output == OUTPUT_BYTECODE)
        return g_bytes_ref(loaded->bytecode);

    char *text =
        output == OUTPUT_HEADER
            ? bw_unit_header(loaded->unit, options->paths[OUTPUT_HEADER])
            : dependency_rule(options->paths[OUTPUT_BYTECODE], bw_unit_paths(loaded->unit));
    return g_bytes_new_take(text, strlen(text));
}

/* No file is replaced until all are ready, so that a header always fits its bytecode. */
static BwExit
write_outputs(const Options *options, const BwLoaded *loaded)
{
    g_autoptr(GPtrArray) staged =
        g_ptr_array_new_with_free_func((GDestroyNotify)bw_staged_file_free);
    g_autoptr(GBytes) printed = NULL;
    g_autoptr(GError) error = NULL;

    for (Output output = 0; output < OUTPUT_COUNT && !error; output++) {
        const char *path = options->paths[output];
        if (!path)
            continue;
        if (!bw_cli_spares_inputs(path, bw_unit_paths(loaded->unit)))
            return BW_EXIT_FAILED;

        g_autoptr(GBytes) bytes = contents(output, options, loaded);
        if (g_str_equal(path, "-"))
            printed = g_bytes_ref(bytes);
        else
            g_ptr_array_add(staged, bw_staged_file_new(path, bytes, &error));
    }
    for (guint i = 0; i < staged->len && !error; i++)
        bw_staged_file_commit(staged->pdata[i], &error);

    if (error)
        return bw_cli_fail("%s", error->message);
    return !printed || bw_cli_write("-", printed) ? BW_EXIT_OK : BW_EXIT_FAILED;
}

/* A path that two outputs share, or NULL. */
static const char *
shared_path(const Options *options)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (int i = 0; i < OUTPUT_COUNT; i++) {
        const char *path = options->paths[i];
        if (path && !g_hash_table_add(seen, g_canonicalize_filename(path, NULL)))
            return path;
    }
    return NULL;
}

static void
report_frames(const bw_program *program, FILE *stream)
{
    const bw_tree_info *tree;

    for (guint32 i = 0; (tree = bw_program_tree(program, i)); i++)
        fprintf(stream,
                g_dngettext(GETTEXT_PACKAGE, "%s: a frame of %u byte\n",
                            "%s: a frame of %u bytes\n", tree->frame_size),
                tree->name, tree->frame_size);
}

BwExit
bw_cli_compile(char **argv)
{
    g_auto(Options) options = { 0 };
    const GOptionEntry entries[] = {
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.paths[OUTPUT_BYTECODE],
          N_("Write the bytecode here"), N_("OUT.bwc") },
        BW_CLI_OPTION_PLAIN(&options.plain),
        { "header", 0, 0, G_OPTION_ARG_FILENAME, &options.paths[OUTPUT_HEADER],
          N_("Also write typed C bindings, whose names start with this file’s"), N_("FILE") },
        { "depfile", 0, 0, G_OPTION_ARG_FILENAME, &options.paths[OUTPUT_DEPFILE],
          N_("Also list the files read, for Make or Ninja"), N_("FILE") },
        BW_CLI_OPTION_WITH(&options.with),
        { "base", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.base,
          N_("Leave out this brick and those that it uses, as the game has them"), N_("BRICK") },
        { "frames", 0, 0, G_OPTION_ARG_NONE, &options.frames,
          N_("Report the size of each tree’s frame"), NULL },
        { "verbose", 'v', 0, G_OPTION_ARG_NONE, &options.frames, N_("The same as --frames"), NULL },
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, 1);
    if (!paths)
        return BW_EXIT_USAGE;
    if (!options.paths[OUTPUT_BYTECODE])
        return bw_cli_usage(_("Name the output with -o"));
    if (shared_path(&options))
        return bw_cli_usage(_("Two outputs go to “%s”"), shared_path(&options));

    g_autoptr(BwLoaded) loaded =
        bw_cli_load_level(paths[0], options.with, options.base,
                          options.plain ? BW_COMPILE_PLAIN : BW_COMPILE_DEFAULT, TRUE);
    if (!loaded)
        return BW_EXIT_FAILED;
    if (options.frames)
        report_frames(loaded->program,
                      g_str_equal(options.paths[OUTPUT_BYTECODE], "-") ? stderr : stdout);
    return write_outputs(&options, loaded);
}
