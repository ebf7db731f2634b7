/* Brings the stage's level into the running world: at the start, and after each edit or save. */
#include "language/vm-text.h"
#include "model/level/play/private.h"
#include "modules/modules.h"
#include "run/reload/recompiler.h"
#include "run/scripts.h"

#include <brickwork/module.h>

/* The unit is the stage's. */
typedef struct {
    GBytes *bytecode;
    bw_program *program;
} Compiled;

static void
compiled_clear(Compiled *compiled)
{
    g_bytes_unref(compiled->bytecode);
    bw_program_release(compiled->program);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compiled, compiled_clear)

static gboolean
fail(GError **error, const char *message)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
    return FALSE;
}

static gboolean
compile(BwUnit *unit, Compiled *out, GError **error)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    bw_error reason;

    if (bw_unit_composition(unit))
        out->bytecode = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);
    if (!out->bytecode)
        return fail(error, bw_diagnostics_count(diagnostics) > 0
                               ? bw_diagnostics_get(diagnostics, 0)->message
                               : _("The level has errors. Fix them first"));
    return bw_program_load(g_bytes_get_data(out->bytecode, NULL), g_bytes_get_size(out->bytecode),
                           NULL, &out->program, &reason) == BW_OK ||
           fail(error, bw_vm_error(reason.text));
}

/* ---- Dynamic bricks ---- */

/* const char *: the names of those that the stage has on. */
static GPtrArray *
list_wanted(BwPlay *self)
{
    GPtrArray *wanted = g_ptr_array_new();

    BW_EACH(BwDynamicBrick, dynamic, bw_stage_get_dynamic_bricks(self->stage)) {
        const BwBrick *brick =
            dynamic->on ? bw_composition_find_brick(bw_stage_get_scene(self->stage), dynamic->path)
                        : NULL;

        if (brick && brick->dynamic)
            g_ptr_array_add(wanted, (gpointer)brick->name);
    }
    return wanted;
}

static gboolean
switch_off_others(BwPlay *self, GPtrArray *wanted, GError **error)
{
    BwRun *run = self->run;
    GHashTableIter iter;

    g_hash_table_iter_init(&iter, run->switched);
    for (gpointer name; g_hash_table_iter_next(&iter, &name, NULL);) {
        if (g_ptr_array_find_with_equal_func(wanted, name, g_str_equal, NULL))
            continue;
        if (!bw_level_switch(run->level, name, FALSE))
            return fail(error, bw_level_error(run->level));
        bw_play_log(self, _("The brick %s is switched off"), (char *)name);
        g_hash_table_iter_remove(&iter);
    }
    return TRUE;
}

static gboolean
switch_on(BwPlay *self, const GPtrArray *wanted, GError **error)
{
    BwRun *run = self->run;

    BW_EACH(char, name, wanted) {
        if (g_hash_table_contains(run->switched, name))
            continue;
        if (!bw_level_switch(run->level, name, TRUE))
            return fail(error, bw_level_error(run->level));
        bw_play_log(self, _("The brick %s is switched on"), name);
        g_hash_table_add(run->switched, g_strdup(name));
    }
    return TRUE;
}

/* ---- Reloading ---- */

static gboolean
has_other_tuning(const BwRun *run, const bw_program *program)
{
    const bw_program *latest = bw_reloader_get_program(run->reloader);

    for (guint i = 0; bw_module_at(i); i++) {
        const char *tag = bw_module_at(i)->section;
        size_t size = 0, old_size = 0;
        const void *section = tag ? bw_program_section(program, tag, &size) : NULL;
        const void *old = section ? bw_program_section(latest, tag, &old_size) : NULL;

        if (section && (!old || size != old_size || memcmp(section, old, size) != 0))
            return TRUE;
    }
    return FALSE;
}

static void
tell_of_reload(BwPlay *self, GStrv changes, gboolean is_saved)
{
    const guint count = g_strv_length(changes);
    const BwDocument *level = bw_unit_document(bw_stage_get_unit(self->stage));
    g_autofree char *folder = g_path_get_dirname(bw_document_path(level));
    g_autofree char *prefix = g_strconcat(folder, G_DIR_SEPARATOR_S, NULL);

    if (count > 0 || is_saved)
        bw_play_log(self, _("Reloaded"));
    for (guint i = 0; i < count; i++)
        bw_play_log(self, "%s",
                    changes[i] + (g_str_has_prefix(changes[i], prefix) ? strlen(prefix) : 0));
    if (count > 0)
        bw_play_notify(self, _("Reloaded. The Log says what could not go on"));
    else if (is_saved)
        bw_play_notify(self, _("Reloaded. Everything goes on"));
}

static gboolean
reload(BwPlay *self, const Compiled *compiled, gboolean is_saved, GError **error)
{
    BwRun *run = self->run;
    g_auto(GStrv) changes = bw_reloader_replace(run->reloader, compiled->program,
                                                bw_stage_get_unit(self->stage), error);

    if (!changes)
        return FALSE;
    g_bytes_unref(run->bytecode);
    run->bytecode = g_bytes_ref(compiled->bytecode);
    run->told_of_edits = FALSE;
    bw_fault_log_forget_nodes(run->faults);
    bw_play_recast(self);
    tell_of_reload(self, changes, is_saved);
    g_signal_emit_by_name(self, "reloaded");
    return TRUE;
}

/* Until they are saved, edits are often half done, and would restart agents for nothing. Only new
   tuning and a brick that comes on cannot wait. */
static gboolean
catch_up(BwPlay *self, gboolean is_saved, GError **error)
{
    BwRun *run = self->run;
    g_autoptr(GPtrArray) wanted = list_wanted(self);
    const guint were_on = g_hash_table_size(run->switched);
    g_auto(Compiled) compiled = { 0 };

    if (!compile(bw_stage_get_unit(self->stage), &compiled, error) ||
        !switch_off_others(self, wanted, error))
        return FALSE;

    const gboolean differs = !g_bytes_equal(compiled.bytecode, run->bytecode);
    const gboolean switches = wanted->len != were_on || g_hash_table_size(run->switched) != were_on;
    if (is_saved || (differs && (switches || has_other_tuning(run, compiled.program))))
        return reload(self, &compiled, is_saved, error) && switch_on(self, wanted, error);
    if (differs && !run->told_of_edits)
        bw_play_notify(self, _("Save to bring the edits into the running level"));
    run->told_of_edits |= differs;
    return switch_on(self, wanted, error);
}

static void
watch_files(BwPlay *self)
{
    g_autoptr(GPtrArray) paths = bw_unit_list_inputs(bw_stage_get_unit(self->stage));

    bw_file_watch_set_paths(self->run->files, paths, G_MAXINT64);
}

/* A notice soon goes away, so the log also has a save that did not arrive. */
static void
tell_of_failure(BwPlay *self, const GError *error, gboolean is_saved)
{
    g_autofree char *text =
        g_strdup_printf(_("The running level goes on without the change: %s"), error->message);

    if (is_saved)
        g_signal_emit_by_name(self, "message", text, TRUE);
    bw_play_notify(self, "%s", text);
}

static void
follow(BwPlay *self, gboolean is_saved)
{
    BwRun *run = self->run;
    g_autoptr(GError) error = NULL;

    /* A unit with errors may have lost sight of the very file that is to mend them. */
    if (!bw_unit_has_errors(bw_stage_get_unit(self->stage)))
        watch_files(self);
    if (!catch_up(self, is_saved, &error) && (is_saved || !run->told_of_errors))
        tell_of_failure(self, error, is_saved);
    run->told_of_errors = error != NULL;
    run->missed_a_save = is_saved ? error != NULL : run->missed_a_save;
    bw_play_touch(self);
}

/* By this editor or another. */
static void
on_saved(gpointer data)
{
    g_autoptr(BwPlay) self = g_object_ref(data);

    self->run->refreshing = TRUE;
    bw_project_refresh(bw_stage_get_project(self->stage));
    /* Outside its folder, the project does not follow an import that could not be read. */
    if (bw_unit_has_errors(bw_stage_get_unit(self->stage)))
        bw_draft_check(bw_stage_get_draft(self->stage));
    if (!self->run)
        return;
    self->run->refreshing = FALSE;
    follow(self, TRUE);
}

static gboolean
is_all_saved(BwPlay *self)
{
    BW_EACH(BwDraft, draft, bw_project_get_drafts(bw_stage_get_project(self->stage))) {
        if (bw_draft_is_modified(draft))
            return FALSE;
    }
    return TRUE;
}

/* What mends a broken save may be a file that the level could not read, and so does not watch. */
void
bw_play_follow_stage(BwPlay *self)
{
    if (self->run && !self->run->refreshing)
        follow(self, self->run->missed_a_save && is_all_saved(self));
}

gboolean
bw_play_take_level(BwPlay *self, GError **error)
{
    BwRun *run = self->run;
    BwUnit *unit = bw_stage_get_unit(self->stage);
    g_autoptr(GPtrArray) wanted = list_wanted(self);
    g_auto(Compiled) compiled = { 0 };

    if (!compile(unit, &compiled, error))
        return FALSE;
    run->bytecode = g_bytes_ref(compiled.bytecode);
    run->mocks = bw_mocks_new(compiled.program);

    g_autofree char *problem = bw_scripts_load(run->mocks, unit, run->world);
    if (problem)
        return fail(error, problem);
    if (!bw_level_start(run->level, compiled.program, run->mocks,
                        bw_stage_get_scene(self->stage)->main->name))
        return fail(error, bw_level_error(run->level));
    run->reloader = bw_reloader_new(run->world, run->level, run->mocks, compiled.program, unit,
                                    bw_document_path(bw_unit_document(unit)));
    run->files = bw_file_watch_new(on_saved, self);
    watch_files(self);
    return switch_on(self, wanted, error);
}
