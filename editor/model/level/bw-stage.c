#include "check/checker.h"
#include "model/level/stage-private.h"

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
    BwSelections *selections = data;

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

void
bw_stage_set_selected_ids(BwStage *self, GPtrArray *ids)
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
    if (self->followed != bw_stage_get_unit(self))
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
    bw_stage_set_selected_ids(self, ids);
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
