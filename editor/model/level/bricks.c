/* Edits of whole bricks, and of how they use each other. */
#include "bricks/mend.h"
#include "check/checker.h"
#include "model/level/work.h"
#include "model/new-files.h"

gboolean
bw_stage_move_to_brick(BwStage *stage, const GPtrArray *entities, const BwBrick *to)
{
    g_autoptr(GPtrArray) tops = bw_entities_tops(entities);
    BwWork *work = bw_work_begin(stage);
    GError *error = NULL;

    if (!work)
        return FALSE;
    BW_EACH(BwEntity, entity, tops)
        bw_work_claim(work, entity, BW_ACCESS_EDIT);

    GPtrArray *documents =
        work->refusal ? NULL : bw_move_entities(bw_stage_get_unit(stage), tops, to, &error);
    return bw_work_commit_documents(work, documents, error);
}

gboolean
bw_stage_fix(BwStage *stage, const GPtrArray *issues)
{
    g_autoptr(GPtrArray) refused = g_ptr_array_new();
    BwWork *work = bw_work_begin(stage);
    GError *error = NULL;

    if (!work)
        return FALSE;

    GPtrArray *documents = bw_fix_issues(issues, refused, &error);
    const BwIssue *first = refused->len ? refused->pdata[0] : NULL;
    const gboolean fixes_any = documents && documents->len > 0;
    g_autofree char *reason =
        first
            ? g_strdup_printf(_("%s cannot use %s: that would make a cycle, or use a higher layer"),
                              first->brick->name, first->other->name)
            : NULL;

    if (!bw_work_commit_documents(work, documents, error))
        return FALSE;
    if (reason)
        bw_stage_refuse(stage, reason);
    return fixes_any || !reason;
}

static const BwBrick *
find_location(const BwComposition *scene)
{
    BW_EACH(BwBrick, brick, scene->bricks) {
        if (brick->layer == BW_LAYER_LOCATION)
            return brick;
    }
    return NULL;
}

/* `other` is the scene of the brick that would be used. */
static void
check_use(BwWork *work, const BwComposition *other)
{
    const BwComposition *scene = bw_stage_get_scene(work->stage);
    const BwBrick *own = bw_composition_find_brick(other, bw_document_path(work->brick->document));
    const BwBrick *known =
        bw_composition_find_brick(scene, bw_document_path(other->main->document));
    const BwBrick *location = find_location(other);

    if (own && bw_brick_depends_on(other->main, own))
        bw_work_refuse(work, _("%s cannot use %s: that would make a cycle"), work->brick->name,
                       other->main->name);
    else if (other->main->layer > work->brick->layer)
        bw_work_refuse(work, _("%s cannot use %s, which is in the higher layer %s"),
                       work->brick->name, other->main->name, bw_layer_names[other->main->layer]);
    else if (known && bw_brick_reaches(work->brick, known))
        bw_work_refuse(work, _("%s uses %s already"), work->brick->name, known->name);
    else if (location && find_location(scene) &&
             !bw_composition_find_brick(scene, bw_document_path(location->document)))
        bw_work_refuse(work, _("A level has only one location, and this one has %s"),
                       find_location(scene)->name);
}

gboolean
bw_stage_add_use(BwStage *stage, const char *path)
{
    g_autoptr(GError) error = NULL;
    BwProject *project = bw_stage_get_project(stage);
    BwDraft *draft = bw_project_open(project, path, &error);

    bw_project_settle(project);

    const BwComposition *other = draft ? bw_unit_composition(bw_draft_get_unit(draft)) : NULL;
    if (!other)
        return bw_stage_refuse(stage, error ? error->message : _("That file is not a brick"));

    BwWork *work = bw_work_begin(stage);
    if (!work)
        return FALSE;
    check_use(work, other);
    bw_brick_edits_link(work->edits, work->brick->document, "uses", other->main->document);
    return bw_work_commit(work);
}

gboolean
bw_stage_drop_use(BwStage *stage, const BwBrick *used)
{
    BwWork *work = bw_work_begin(stage);

    if (!work)
        return FALSE;
    if (bw_stage_get_reach(stage, used) != BW_REACH_REACHABLE)
        bw_work_refuse(work, _("%s does not use %s directly"), work->brick->name, used->name);
    for (guint i = 0; i < work->root->child_count; i++) {
        const BwElement *child = work->root->children[i];

        if (g_str_equal(child->name, "uses") &&
            bw_linked_file(bw_stage_get_unit(stage), child) == used->file)
            bw_edit_remove(work->edit, child);
    }
    return bw_work_commit(work);
}

gboolean
bw_stage_create_brick(BwStage *stage, const char *name, BwLayer layer, gboolean dynamic)
{
    const BwBrick *active = bw_stage_get_active(stage);
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    g_autoptr(GError) error = NULL;

    if (!active)
        return bw_stage_refuse(stage, _("This file cannot be read as a brick"));
    if (!dynamic && layer > active->layer)
        return bw_stage_refuse(stage,
                               _("A brick cannot use one in a higher layer. Make it dynamic"));
    if (layer == BW_LAYER_LOCATION && find_location(bw_stage_get_scene(stage)))
        return bw_stage_refuse(stage, _("This level has a location already"));
    for (guint i = 0; dynamic && i <= active->uses->len; i++) {
        const BwBrick *used = i < active->uses->len ? active->uses->pdata[i] : active;

        if (used->layer <= layer)
            g_ptr_array_add(uses, (gpointer)bw_document_path(used->document));
    }
    g_ptr_array_add(uses, NULL);

    g_autofree char *folder = g_path_get_dirname(bw_document_path(active->document));
    g_autofree char *path =
        bw_brick_create(folder, name, layer, (const char *const *)uses->pdata, &error);
    if (!path)
        return bw_stage_refuse(stage, error->message);
    if (!(dynamic ? bw_stage_switch_brick(stage, path, TRUE) : bw_stage_add_use(stage, path)))
        return FALSE;
    bw_stage_set_active(stage, bw_composition_find_brick(bw_stage_get_scene(stage), path));
    return TRUE;
}
