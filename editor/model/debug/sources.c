/* Finds what a program was made of among the project's files, and sends it anew once saved. */
#include "emit/compile.h"
#include "model/debug/private.h"

#define COMPARE_DELAY_MS 150
#define MOST_NAMES 3

/* ---- Finding ---- */

static char *
find_root(BwDebugger *self, const BwDebugProgram *program)
{
    const char *folder = bw_project_get_folder(self->project);
    char *root = folder ? bw_debug_program_find_root(program, folder) : NULL;

    BW_EACH(BwDraft, draft, bw_project_get_drafts(self->project)) {
        const char *path = bw_draft_get_path(draft);
        g_autofree char *name = path && !root ? g_path_get_basename(path) : NULL;

        if (g_strcmp0(name, program->root) == 0)
            root = bw_debug_program_find_root(program, path);
    }
    return root;
}

static char *
path_of(const char *root, const char *file)
{
    g_autofree char *folder = g_path_get_dirname(root);
    g_autofree char *path = g_canonicalize_filename(file, folder);

    return bw_real_path(path);
}

static const BwDeclaration *
own_tree(BwDraft *draft, const char *name)
{
    const BwDeclaration *tree = draft ? bw_unit_find_node(bw_draft_get_unit(draft), name) : NULL;

    return tree && tree->kind == BW_DECLARED_TREE &&
                   tree->element->document == bw_draft_get_document(draft)
               ? tree
               : NULL;
}

/* In the file that the program names, or else in any. `root` may be NULL. */
static const BwDeclaration *
find_tree(BwDebugger *self, const char *root, const char *file, const char *name, BwDraft **draft)
{
    g_autofree char *path = root ? path_of(root, file) : NULL;

    *draft = path && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                 ? bw_project_open(self->project, path, NULL)
                 : NULL;
    if (own_tree(*draft, name))
        return own_tree(*draft, name);
    BW_EACH(BwDraft, other, bw_project_get_drafts(self->project)) {
        if (own_tree(other, name))
            return own_tree(*draft = other, name);
    }
    return NULL;
}

const BwElement *
bw_debugger_locate(BwDebugger *self, const char *tree, const char *id, BwDraft **draft)
{
    g_autofree char *root = NULL;
    const char *file = NULL;

    if (self->session) {
        BW_EACH(BwDebugProgram, program, bw_debug_session_get_programs(self->session)) {
            for (guint i = 0; program->trees[i]; i++) {
                if (!g_str_equal(program->trees[i], tree))
                    continue;
                g_free(root);
                root = find_root(self, program);
                file = program->tree_files[i];
            }
        }
    }

    const BwDeclaration *found = find_tree(self, root, file, tree, draft);
    if (!found)
        return NULL;
    BW_EACH(BwNode, node, found->nodes) {
        if (g_strcmp0(node->id, id) == 0)
            return node->element;
    }
    return found->element;
}

/* ---- Comparing ---- */

static char *
join_names(const GPtrArray *names)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < MIN(names->len, MOST_NAMES); i++) {
        g_string_append(text, i > 0 ? ", " : "");
        g_string_append_printf(text, _("“%s”"), (const char *)names->pdata[i]);
    }
    return g_string_free(g_string_append(text, names->len > MOST_NAMES ? ", …" : ""), FALSE);
}

static char *
describe_mismatch(BwDebugger *self, const BwDebugProgram *program)
{
    g_autofree char *root = find_root(self, program);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    BwDraft *draft;

    if (!root)
        return g_strdup_printf(
            _("The sources of “%s” are not all in this project. Open the project "
              "that has them to see its trees."),
            program->root);
    for (guint i = 0; program->trees[i]; i++) {
        g_autofree char *path = path_of(root, program->tree_files[i]);

        /* A module's trees have no file. */
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;

        const BwDeclaration *tree =
            find_tree(self, root, program->tree_files[i], program->trees[i], &draft);
        if (!tree || !bw_debug_program_runs(program, i, tree))
            g_ptr_array_add(others, program->trees[i]);
    }
    if (others->len == 0)
        return NULL;

    g_autofree char *names = join_names(others);
    const gboolean can_send = bw_debug_session_is_live(self->session);
    return g_strdup_printf(
        can_send ? _("The game runs another version of %s at this moment. Save to send yours.")
                 : _("Another version of %s ran at this moment, so statuses may not fit yours."),
        names);
}

static gboolean
compare(gpointer data)
{
    BwDebugger *self = data;
    g_autofree char *before = g_steal_pointer(&self->mismatch);

    BW_EACH(BwDebugProgram, program, bw_debug_session_get_programs(self->session)) {
        if (!self->mismatch)
            self->mismatch = describe_mismatch(self, program);
    }
    self->compare_timer = 0;
    if (g_strcmp0(before, self->mismatch) != 0)
        bw_debugger_touch(self);
    return G_SOURCE_REMOVE;
}

void
bw_debugger_compare_soon(BwDebugger *self)
{
    if (self->session && !self->compare_timer)
        self->compare_timer = g_timeout_add(COMPARE_DELAY_MS, compare, self);
}

void
bw_debugger_forget_sources(BwDebugger *self)
{
    g_clear_handle_id(&self->compare_timer, g_source_remove);
    g_clear_pointer(&self->mismatch, g_free);
    g_clear_pointer(&self->report, g_free);
    self->sent = BW_SENT_NOTHING;
}

void
bw_debugger_on_programs_changed(BwDebugger *self)
{
    if (self->sent == BW_SENT_TAKEN) {
        self->sent = BW_SENT_SHOWN;
        g_clear_pointer(&self->mismatch, g_free);
    }
    bw_debugger_compare_soon(self);
}

/* ---- Sending ---- */

/* Takes the text. */
static void
report(BwDebugger *self, BwSent sent, char *text)
{
    g_free(self->report);
    self->report = g_strchomp(text);
    self->sent = sent;
    bw_debugger_touch(self);
}

void
bw_debugger_on_replaced(BwDebugger *self, gboolean taken, const char *text)
{
    if (!taken)
        report(
            self, BW_SENT_REFUSED,
            g_strdup_printf(_("The game refused the edit, and keeps its old program: %s"), text));
    else if (*text)
        report(self, BW_SENT_TAKEN, g_strdup_printf(_("The game has your edit.\n%s"), text));
    else
        report(self, BW_SENT_TAKEN, g_strdup(_("The game has your edit. Nothing had to restart.")));
}

static char *
describe_error(const BwDiagnostics *diagnostics)
{
    for (guint i = 0; i < bw_diagnostics_count(diagnostics); i++) {
        const BwDiagnostic *problem = bw_diagnostics_get(diagnostics, i);

        if (problem->severity != BW_SEVERITY_ERROR)
            continue;

        g_autofree char *name = g_filename_display_basename(problem->path);
        return g_strdup_printf(_("Not sent, so the game keeps its old program. %s:%u: %s"), name,
                               problem->line, problem->message);
    }
    return g_strdup(_("Not sent, so the game keeps its old program."));
}

/* From the disk, and with the dynamic bricks that the program had. */
static BwUnit *
load(const BwDebugProgram *program, const char *root, BwDiagnostics *diagnostics)
{
    g_autoptr(BwDiagnostics) unheard = bw_diagnostics_new();
    g_autoptr(GStrvBuilder) bricks = g_strv_builder_new();

    if (!g_str_has_suffix(root, ".brick.xml"))
        return bw_unit_load(root, diagnostics);

    g_autoptr(BwUnit) alone = bw_unit_load(root, unheard);
    for (GStrv file = program->files; *file; file++) {
        g_autofree char *path = path_of(root, *file);

        if (g_str_has_suffix(path, ".brick.xml") &&
            !g_ptr_array_find_with_equal_func((GPtrArray *)bw_unit_paths(alone), path, g_str_equal,
                                              NULL))
            g_strv_builder_add(bricks, path);
    }

    g_auto(GStrv) with = g_strv_builder_end(bricks);
    g_autoptr(BwDocument) document = bw_document_load(root, diagnostics);
    return bw_unit_new_with_bricks(document, (const char *const *)with, (BwLoader){ 0 },
                                   diagnostics);
}

static gboolean
reads_any(const BwUnit *unit, const GPtrArray *paths)
{
    BW_EACH(char, read, bw_unit_paths(unit)) {
        g_autofree char *real = bw_real_path(read);

        if (g_ptr_array_find_with_equal_func((GPtrArray *)paths, real, g_str_equal, NULL))
            return TRUE;
    }
    return FALSE;
}

void
bw_debugger_send_saved(BwDebugger *self, const GPtrArray *paths)
{
    if (self->debuggee != BW_DEBUGGEE_GAME || !bw_debug_session_is_live(self->session))
        return;

    BW_EACH(BwDebugProgram, program, bw_debug_session_get_programs(self->session)) {
        g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
        g_autofree char *root = find_root(self, program);
        g_autoptr(BwUnit) unit = root ? load(program, root, diagnostics) : NULL;

        if (!unit || !reads_any(unit, paths))
            continue;

        g_autoptr(GBytes) bytecode = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);
        if (!bytecode) {
            report(self, BW_SENT_REFUSED, describe_error(diagnostics));
            return;
        }
        report(self, BW_SENT_WAITING, g_strdup(_("Sending your edit to the game…")));
        bw_debug_session_send_program(self->session, program->root, bytecode);
    }
}

const char *
bw_debugger_get_notice(BwDebugger *self, gboolean *is_warning)
{
    const char *error = self->session ? bw_debug_session_get_error(self->session) : NULL;
    const gboolean is_news = self->sent != BW_SENT_NOTHING && self->sent != BW_SENT_SHOWN;

    *is_warning = error || (is_news ? self->sent == BW_SENT_REFUSED : self->mismatch != NULL);
    if (error)
        return error;
    if (self->mismatch && !is_news)
        return self->mismatch;
    return self->report ? self->report : "";
}
