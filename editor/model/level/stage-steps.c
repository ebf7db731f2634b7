/* Hands edits to the drafts of their bricks, and undoes them in their order. */
#include "check/checker.h"
#include "model/level/stage-private.h"

void
bw_stage_seal(BwStage *self)
{
    if (self->run_draft)
        bw_draft_seal(self->run_draft);
    g_clear_object(&self->run_draft);
    g_clear_pointer(&self->run_start, bw_document_unref);
    g_clear_pointer(&self->run_key, g_free);
}

/* The project would check the level again too, but only after a pause. */
static void
catch_up(BwStage *self)
{
    gboolean stale = FALSE;

    BW_EACH(BwFile, file, bw_stage_get_unit(self)->files) {
        BwDraft *draft = bw_project_find(self->project, bw_document_path(file->document));

        stale |= draft && !bw_document_same_text(bw_draft_get_document(draft), file->document);
    }
    if (stale)
        bw_draft_check(self->draft);
}

/* A brick that was read before it had a draft has the path by which it was used. */
static BwDocument *
respell(BwDocument *document, const char *path)
{
    if (g_str_equal(bw_document_path(document), path))
        return bw_document_ref(document);

    g_autoptr(BwDiagnostics) ignored = bw_diagnostics_new();
    g_autoptr(GBytes) bytes = bw_document_to_bytes(document, NULL);
    BwDocument *moved = bytes ? bw_document_from_bytes(path, bytes, ignored) : NULL;
    return moved ? moved : bw_document_ref(document);
}

/* NULL after a refusal. */
static BwCommand *
command_for(BwStage *self, BwDocument *after)
{
    const char *path = bw_document_path(after);
    const BwBrick *brick = bw_composition_find_brick(bw_stage_get_scene(self), path);
    g_autoptr(GError) error = NULL;
    BwDraft *draft = brick == bw_stage_get_scene(self)->main
                         ? self->draft
                         : bw_project_open(self->project, path, &error);

    if (!draft ||
        (brick && !bw_document_same_text(brick->document, bw_draft_get_document(draft)))) {
        bw_stage_refuse(self, error ? error->message : _("The brick has just changed. Try again"));
        return NULL;
    }

    /* It may be an import, such as the file of a sense profile. */
    g_hash_table_add(self->paths, bw_real_path(path));

    BwCommand *command = g_new0(BwCommand, 1);
    command->before = bw_document_ref(bw_draft_get_document(draft));
    command->focus = bw_address_of(bw_element_tree(bw_draft_get_selection(draft)));
    command->after = respell(after, bw_document_path(command->before));
    return command;
}

static void
remember_selections(BwStage *self, BwDraft *draft, GPtrArray *before)
{
    const guint64 time = bw_draft_get_step_times(draft, FALSE).made;
    const BwSelections selections = { g_ptr_array_ref(before),
                                      g_ptr_array_ref(self->selected_ids) };

    g_hash_table_insert(self->selections, g_memdup2(&time, sizeof time),
                        g_memdup2(&selections, sizeof selections));
}

static void
apply_in_run(BwStage *self, BwDraft *draft, BwCommand *command, const char *key)
{
    if (!key || draft != self->run_draft || g_strcmp0(key, self->run_key) != 0)
        bw_stage_seal(self);
    if (key && !self->run_key) {
        self->run_draft = g_object_ref(draft);
        self->run_start = bw_document_ref(command->before);
        self->run_key = g_strdup(key);
    }
    command->merge_key = g_strdup(key);
    bw_draft_apply(draft, command);
}

gboolean
bw_stage_apply(BwStage *self, const GPtrArray *documents, const GPtrArray *selection,
               const char *merge_key)
{
    g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func((GDestroyNotify)bw_command_free);
    g_autoptr(GPtrArray) before = g_ptr_array_ref(self->selected_ids);
    g_autoptr(GPtrArray) drafts = g_ptr_array_new();

    BW_EACH(BwDocument, after, documents) {
        g_autoptr(BwCommand) command = command_for(self, after);

        if (!command)
            return FALSE;
        if (bw_document_same_text(command->before, command->after))
            continue;
        g_ptr_array_add(drafts,
                        bw_project_find_owner(self->project, bw_document_root(command->before)));
        g_ptr_array_add(commands, g_steal_pointer(&command));
    }
    if (commands->len == 0)
        return TRUE;
    if (selection && selection->len > 0)
        bw_stage_set_selected_ids(self, g_ptr_array_ref((GPtrArray *)selection));
    if (commands->len == 1) {
        apply_in_run(self, drafts->pdata[0], g_ptr_array_steal_index(commands, 0), merge_key);
    } else {
        bw_stage_seal(self);
        bw_project_apply(self->project, commands);
    }
    BW_EACH(BwDraft, draft, drafts)
        remember_selections(self, draft, before);
    catch_up(self);
    return TRUE;
}

void
bw_stage_cancel(BwStage *self)
{
    if (self->run_draft) {
        BwCommand *command = g_new0(BwCommand, 1);

        command->before = bw_document_ref(bw_draft_get_document(self->run_draft));
        command->after = bw_document_ref(self->run_start);
        command->merge_key = g_strdup(self->run_key);
        bw_draft_apply(self->run_draft, command);
        bw_stage_seal(self);
        catch_up(self);
    }
}

/* The draft with the latest step, or with the one that was undone last and since any new one. */
static BwDraft *
find_next(BwStage *self, gboolean forward)
{
    g_autoptr(GPtrArray) drafts = bw_stage_list_drafts(self);
    BwDraft *to_undo = NULL, *to_redo = NULL;
    guint64 made = 0, undone = 0;

    BW_EACH(BwDraft, draft, drafts) {
        if (bw_draft_get_step_times(draft, FALSE).made > made) {
            made = bw_draft_get_step_times(draft, FALSE).made;
            to_undo = draft;
        }
        if (bw_draft_get_step_times(draft, TRUE).undone > undone) {
            undone = bw_draft_get_step_times(draft, TRUE).undone;
            to_redo = draft;
        }
    }
    return !forward ? to_undo : undone > made ? to_redo : NULL;
}

static gboolean
travel(BwStage *self, gboolean forward)
{
    BwDraft *draft = find_next(self, forward);
    g_autoptr(GPtrArray) kept = g_ptr_array_ref(self->selected_ids);
    g_autoptr(GError) error = NULL;

    if (!draft)
        return FALSE;

    const guint64 time = bw_draft_get_step_times(draft, forward).made;
    const BwSelections *selections = g_hash_table_lookup(self->selections, &time);
    bw_stage_seal(self);
    if (selections)
        bw_stage_set_selected_ids(
            self, g_ptr_array_ref(forward ? selections->after : selections->before));
    if (!(forward ? bw_project_redo : bw_project_undo)(self->project, draft, &error))
        bw_stage_set_selected_ids(self, g_steal_pointer(&kept));
    catch_up(self);
    return !error || bw_stage_refuse(self, error->message);
}

gboolean
bw_stage_can_undo(BwStage *self)
{
    return find_next(self, FALSE) != NULL;
}

gboolean
bw_stage_can_redo(BwStage *self)
{
    return find_next(self, TRUE) != NULL;
}

gboolean
bw_stage_undo(BwStage *self)
{
    return travel(self, FALSE);
}

gboolean
bw_stage_redo(BwStage *self)
{
    return travel(self, TRUE);
}
