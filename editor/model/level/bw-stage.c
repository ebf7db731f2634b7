#include "check/checker.h"
#include "model/level/work.h"

/* The ids that were selected on each side of a step. */
typedef struct {
    GPtrArray *before, *after;
} Selections;

struct _BwStage {
    GObject parent_instance;

    BwProject *project;
    BwDraft *draft;
    BwComposition nothing;
    GHashTable
        *paths; /* Of every brick that has been in the scene, and of what edits have changed. */
    GPtrArray *dynamic;
    char *active_path;
    BwBrick *active;

    GPtrArray *selected_ids, *selection;
    GHashTable *selected;
    GHashTable *selections; /* By the time of the step. */

    BwDraft *run_draft; /* These three are of the run of edits that is still one step. */
    BwDocument *run_start;
    char *run_key;
    const BwUnit *followed;
    gboolean applying;
};

enum {
    CHANGED,
    SELECTION_CHANGED,
    REFUSED,
    REVEAL,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(BwStage, bw_stage, G_TYPE_OBJECT)

static void
selections_free(gpointer data)
{
    Selections *selections = data;

    g_ptr_array_unref(selections->before);
    g_ptr_array_unref(selections->after);
    g_free(selections);
}

static void
dynamic_brick_free(gpointer brick)
{
    g_free(((BwDynamicBrick *)brick)->path);
    g_free(brick);
}

static void
bw_stage_finalize(GObject *object)
{
    BwStage *self = BW_STAGE(object);

    bw_stage_seal(self);
    if (self->dynamic->len > 0)
        bw_draft_set_dynamic_bricks(self->draft, NULL);
    g_ptr_array_unref(self->nothing.bricks);
    g_hash_table_unref(self->nothing.by_id);
    g_hash_table_unref(self->paths);
    g_hash_table_unref(self->selected);
    g_hash_table_unref(self->selections);
    g_ptr_array_unref(self->dynamic);
    g_ptr_array_unref(self->selected_ids);
    g_ptr_array_unref(self->selection);
    g_free(self->active_path);
    g_object_unref(self->draft);
    g_object_unref(self->project);
    G_OBJECT_CLASS(bw_stage_parent_class)->finalize(object);
}

static guint
add_signal(const char *name, guint strings)
{
    return g_signal_new(name, BW_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        strings, G_TYPE_STRING);
}

static void
bw_stage_class_init(BwStageClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bw_stage_finalize;
    signals[CHANGED] = add_signal("changed", 0);
    signals[SELECTION_CHANGED] = add_signal("selection-changed", 0);
    signals[REFUSED] = add_signal("refused", 1);
    signals[REVEAL] = add_signal("reveal", 1);
}

static void
bw_stage_init(BwStage *self)
{
    GPtrArray *none = g_ptr_array_new();

    self->nothing =
        (BwComposition){ NULL, none, none, none, g_hash_table_new(g_str_hash, g_str_equal) };
    self->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->dynamic = g_ptr_array_new_with_free_func(dynamic_brick_free);
    self->selected_ids = g_ptr_array_new_with_free_func(g_free);
    self->selection = g_ptr_array_new();
    self->selected = g_hash_table_new(NULL, NULL);
    self->selections = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, selections_free);
}

/* Takes `ids`, which is never changed afterwards, so that steps can share it. */
static void
set_selected_ids(BwStage *self, GPtrArray *ids)
{
    g_ptr_array_unref(self->selected_ids);
    self->selected_ids = ids;
}

static void
find_selection(BwStage *self)
{
    g_ptr_array_set_size(self->selection, 0);
    g_hash_table_remove_all(self->selected);
    BW_EACH(char, id, self->selected_ids) {
        BwEntity *entity = bw_stage_find(self, id);

        if (entity && g_hash_table_add(self->selected, entity))
            g_ptr_array_add(self->selection, entity);
    }
}

static void
follow(BwStage *self)
{
    const BwComposition *scene = bw_stage_get_scene(self);
    BwBrick *active =
        self->active_path ? bw_composition_find_brick(scene, self->active_path) : NULL;

    self->followed = bw_stage_get_unit(self);
    self->active = active ? active : scene->main;
    if (!active)
        g_clear_pointer(&self->active_path, g_free);
    BW_EACH(BwBrick, brick, scene->bricks)
        g_hash_table_add(self->paths, bw_real_path(bw_document_path(brick->document)));
    find_selection(self);
    g_signal_emit(self, signals[CHANGED], 0);
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

static void
on_draft_changed(BwStage *self)
{
    if (!self->applying && self->followed != bw_stage_get_unit(self))
        follow(self);
}

BwStage *
bw_stage_new(BwProject *project, BwDraft *draft)
{
    BwStage *self = g_object_new(BW_TYPE_STAGE, NULL);

    self->project = g_object_ref(project);
    self->draft = g_object_ref(draft);
    g_signal_connect_object(draft, "changed", G_CALLBACK(on_draft_changed), self,
                            G_CONNECT_SWAPPED);
    follow(self);
    return self;
}

BwProject *
bw_stage_get_project(BwStage *self)
{
    return self->project;
}

BwDraft *
bw_stage_get_draft(BwStage *self)
{
    return self->draft;
}

BwUnit *
bw_stage_get_unit(BwStage *self)
{
    return bw_draft_get_unit(self->draft);
}

const BwComposition *
bw_stage_get_scene(BwStage *self)
{
    const BwComposition *scene = bw_unit_composition(bw_stage_get_unit(self));

    return scene ? scene : &self->nothing;
}

BwEntity *
bw_stage_find(BwStage *self, const char *id)
{
    return bw_composition_find(bw_stage_get_scene(self), id);
}

GPtrArray *
bw_stage_list_drafts(BwStage *self)
{
    GPtrArray *drafts = g_ptr_array_new();

    BW_EACH(BwDraft, draft, bw_project_get_drafts(self->project)) {
        const char *path = bw_draft_get_path(draft);
        g_autofree char *real = path ? bw_real_path(path) : NULL;

        if (draft == self->draft || (real && g_hash_table_contains(self->paths, real)))
            g_ptr_array_add(drafts, draft);
    }
    return drafts;
}

BwBrick *
bw_stage_get_active(BwStage *self)
{
    return self->active;
}

void
bw_stage_set_active(BwStage *self, const BwBrick *brick)
{
    if (brick == self->active)
        return;
    bw_stage_seal(self);
    g_free(self->active_path);
    self->active_path = g_strdup(bw_document_path(brick->document));
    follow(self);
}

gboolean
bw_stage_refuse(BwStage *self, const char *reason)
{
    g_signal_emit(self, signals[REFUSED], 0, reason);
    return FALSE;
}

/* ---- Dynamic bricks ---- */

const GPtrArray *
bw_stage_get_dynamic_bricks(BwStage *self)
{
    return self->dynamic;
}

GStrv
bw_stage_dup_switched_on(BwStage *self)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    BW_EACH(BwDynamicBrick, brick, self->dynamic) {
        if (brick->on)
            g_strv_builder_add(paths, brick->path);
    }
    return g_strv_builder_end(paths);
}

static BwDynamicBrick *
find_dynamic(BwStage *self, const char *path)
{
    g_autofree char *real = bw_real_path(path);

    BW_EACH(BwDynamicBrick, brick, self->dynamic) {
        if (g_str_equal(brick->path, real))
            return brick;
    }
    return NULL;
}

static void
compose_again(BwStage *self)
{
    g_auto(GStrv) paths = bw_stage_dup_switched_on(self);

    bw_draft_set_dynamic_bricks(self->draft, (const char *const *)paths);
}

gboolean
bw_stage_switch_brick(BwStage *self, const char *path, gboolean on)
{
    BwDynamicBrick *brick = find_dynamic(self, path);

    if (!brick) {
        g_autoptr(GError) error = NULL;
        BwDraft *draft = bw_project_open(self->project, path, &error);
        const BwBrick *known = bw_composition_find_brick(bw_stage_get_scene(self), path);

        if (!draft || !bw_document_is_brick(bw_draft_get_document(draft)))
            return bw_stage_refuse(self, error ? error->message : _("That file is not a brick"));
        if (known && !known->dynamic)
            return bw_stage_refuse(self, _("That brick is always in this level"));
        brick = g_new0(BwDynamicBrick, 1);
        brick->path = bw_real_path(path);
        g_ptr_array_add(self->dynamic, brick);
    }
    brick->on = on;
    compose_again(self);
    return TRUE;
}

void
bw_stage_unload_brick(BwStage *self, const char *path)
{
    if (g_ptr_array_remove(self->dynamic, find_dynamic(self, path)))
        compose_again(self);
}

/* ---- The selection ---- */

const GPtrArray *
bw_stage_get_selection(BwStage *self)
{
    return self->selection;
}

gboolean
bw_stage_is_selected(BwStage *self, const BwEntity *entity)
{
    return g_hash_table_contains(self->selected, entity);
}

void
bw_stage_select(BwStage *self, const GPtrArray *entities)
{
    const guint count = entities ? entities->len : 0;
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    gboolean same = count == self->selection->len;

    for (guint i = 0; i < count; i++) {
        same = same && entities->pdata[i] == self->selection->pdata[i];
        g_ptr_array_add(ids, g_strdup(((BwEntity *)entities->pdata[i])->id));
    }
    set_selected_ids(self, ids);
    if (same)
        return;
    bw_stage_seal(self);
    find_selection(self);
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

void
bw_stage_select_one(BwStage *self, const BwEntity *entity)
{
    bw_stage_select(self, &(GPtrArray){ (gpointer *)&entity, entity != NULL });
}

void
bw_stage_toggle(BwStage *self, const BwEntity *entity)
{
    g_autoptr(GPtrArray) entities = g_ptr_array_copy(self->selection, NULL, NULL);

    if (!g_ptr_array_remove(entities, (gpointer)entity))
        g_ptr_array_add(entities, (gpointer)entity);
    bw_stage_select(self, entities);
}

void
bw_stage_reveal(BwStage *self, const BwEntity *entity)
{
    bw_stage_select_one(self, entity);
    g_signal_emit(self, signals[REVEAL], 0, entity->id);
}

/* ---- Steps ---- */

void
bw_stage_seal(BwStage *self)
{
    if (self->run_draft)
        bw_draft_seal(self->run_draft);
    g_clear_object(&self->run_draft);
    g_clear_pointer(&self->run_start, bw_document_unref);
    g_clear_pointer(&self->run_key, g_free);
}

/* Views hear of a step once, when all its files have changed. */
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
    self->applying = FALSE;
    follow(self);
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
    const Selections selections = { g_ptr_array_ref(before), g_ptr_array_ref(self->selected_ids) };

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
        set_selected_ids(self, g_ptr_array_ref((GPtrArray *)selection));
    self->applying = TRUE;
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
        self->applying = TRUE;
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
    g_autoptr(GError) error = NULL;

    if (!draft)
        return FALSE;

    const guint64 time = bw_draft_get_step_times(draft, forward).made;
    const Selections *selections = g_hash_table_lookup(self->selections, &time);
    bw_stage_seal(self);
    self->applying = TRUE;
    if ((forward ? bw_project_redo : bw_project_undo)(self->project, draft, &error) && selections)
        set_selected_ids(self, g_ptr_array_ref(forward ? selections->after : selections->before));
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
