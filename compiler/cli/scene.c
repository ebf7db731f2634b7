#include "bricks/mend.h"
#include "bricks/print.h"
#include "check/checker.h"
#include "cli.h"

/* Dropping a delete or adding a use can bring other issues to light. */
#define MOST_ROUNDS 8

typedef struct {
    const char *path;
    GStrv with, moves;
    char *to;
    gboolean json, fix;
} Options;

static void
clear_options(Options *options)
{
    g_strfreev(options->with);
    g_strfreev(options->moves);
    g_free(options->to);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

/* No file is replaced until all are ready. */
static gboolean
save(const GPtrArray *documents, GError **error)
{
    g_autoptr(GPtrArray) staged =
        g_ptr_array_new_with_free_func((GDestroyNotify)bw_staged_file_free);

    BW_EACH(BwDocument, document, documents) {
        g_autoptr(GBytes) bytes = bw_document_to_bytes(document, error);
        BwStagedFile *file =
            bytes ? bw_staged_file_new(bw_document_path(document), bytes, error) : NULL;

        if (!file)
            return FALSE;
        g_ptr_array_add(staged, file);
    }
    BW_EACH(BwStagedFile, file, staged) {
        if (!bw_staged_file_commit(file, error))
            return FALSE;
    }
    return TRUE;
}

static void
tell_fixes(const GPtrArray *issues, const GPtrArray *refused, gboolean is_last)
{
    BW_EACH(BwIssue, issue, issues) {
        g_autofree char *place =
            issue->fix != BW_FIX_NONE ? bw_describe_place(issue->element) : NULL;
        g_autofree char *fix = bw_describe_fix(issue);
        const gboolean is_refused = g_ptr_array_find((GPtrArray *)refused, issue, NULL);

        if (is_refused && is_last)
            fprintf(stderr,
                    _("%s: not fixed: %s cannot use %s, which would make a cycle or be of a "
                      "higher layer\n"),
                    place, issue->brick->path, issue->other->path);
        else if (fix && !is_refused)
            fprintf(stderr, _("%s: fixed: %s\n"), place, fix);
    }
}

static gboolean
fix(const Options *options, GError **error)
{
    for (int round = 1;; round++) {
        g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
        g_autoptr(BwUnit) unit = bw_unit_load_bricks(options->path, options->with, diagnostics);
        const BwComposition *scene = bw_unit_composition(unit);
        g_autoptr(GPtrArray) refused = g_ptr_array_new();
        g_autoptr(GPtrArray) changed = scene ? bw_fix_issues(scene->issues, refused, error) : NULL;

        if (!changed || !save(changed, error))
            return !scene;
        tell_fixes(scene->issues, refused, changed->len == 0);
        if (changed->len == 0 || round == MOST_ROUNDS)
            return TRUE;
    }
}

static BwEntity *
require_entity(const BwComposition *scene, const char *id, GError **error)
{
    BwEntity *found = bw_composition_find(scene, id);

    if (!found)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("No entity has the id “%s”"),
                    id);
    return found;
}

static gboolean
move(const Options *options, GError **error)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    /* The brick to move to may be one that the scene does not have yet. */
    if (options->with)
        g_strv_builder_addv(builder, (const char **)options->with);
    g_strv_builder_add(builder, options->to);

    g_auto(GStrv) with = g_strv_builder_end(builder);
    g_autoptr(BwUnit) unit = bw_unit_load_bricks(options->path, with, diagnostics);
    const BwComposition *scene = bw_unit_composition(unit);
    const BwBrick *to = scene ? bw_composition_find_brick(scene, options->to) : NULL;
    g_autoptr(GPtrArray) entities = g_ptr_array_new();
    if (!to) {
        bw_cli_report(diagnostics);
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _("Nothing was moved"));
        return FALSE;
    }
    for (char **id = options->moves; *id; id++) {
        BwEntity *entity = require_entity(scene, *id, error);

        if (!entity)
            return FALSE;
        g_ptr_array_add(entities, entity);
    }

    g_autoptr(GPtrArray) changed = bw_move_entities(unit, entities, to, error);
    if (!changed || !save(changed, error))
        return FALSE;
    BW_EACH(BwDocument, document, changed)
        fprintf(stderr, _("Changed %s\n"), bw_document_path(document));
    return TRUE;
}

static BwExit
show(const Options *options)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) unit = bw_unit_load_bricks(options->path, options->with, diagnostics);
    const BwComposition *scene = bw_unit_composition(unit);

    bw_diagnostics_sort(diagnostics);

    g_autofree char *text = options->json ? bw_composition_to_json(scene, diagnostics)
                            : scene       ? bw_composition_to_text(scene)
                                          : NULL;
    if (text)
        printf(options->json ? "%s\n" : "%s", text);
    return bw_cli_report(diagnostics) ? BW_EXIT_OK : BW_EXIT_FAILED;
}

BwExit
bw_cli_scene(char **argv)
{
    g_auto(Options) options = { 0 };
    const GOptionEntry entries[] = {
        BW_CLI_OPTION_WITH(&options.with),
        { "json", 0, 0, G_OPTION_ARG_NONE, &options.json,
          N_("Write the scene and its issues as JSON"), NULL },
        { "fix", 0, 0, G_OPTION_ARG_NONE, &options.fix,
          N_("First change the bricks, to mend the issues that have a fix"), NULL },
        { "move", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.moves,
          N_("First move this entity, with its descendants, to the brick of --to"), N_("ID") },
        { "to", 0, 0, G_OPTION_ARG_FILENAME, &options.to, N_("The brick for --move"), N_("BRICK") },
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, 1);
    g_autoptr(GError) error = NULL;

    if (!paths)
        return BW_EXIT_USAGE;
    if (!options.moves != !options.to)
        return bw_cli_usage(_("--move and --to go together"));
    options.path = paths[0];
    if ((options.moves && !move(&options, &error)) || (options.fix && !fix(&options, &error)))
        return error ? bw_cli_fail("%s", error->message) : BW_EXIT_FAILED;
    return show(&options);
}
