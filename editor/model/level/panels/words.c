/* How the level's panels speak of entities, bricks and issues. */
#include "export/scenery.h"
#include "model/level/edits.h"
#include "model/level/panels/choices.h"

#include <glib/gi18n-lib.h>

BwStanding
bw_entity_get_standing(BwStage *stage, const BwEntity *entity)
{
    if (entity->state != BW_ENTITY_PRESENT)
        return entity->state == BW_ENTITY_DELETED ? BW_STANDING_DELETED : BW_STANDING_IMPLIED;

    const BwReach reach = bw_stage_get_reach(stage, entity->brick);
    return reach == BW_REACH_ACTIVE      ? BW_STANDING_ACTIVE
           : reach == BW_REACH_REACHABLE ? BW_STANDING_REACHABLE
                                         : BW_STANDING_UNREACHABLE;
}

char *
bw_entity_describe_standing(BwStage *stage, const BwEntity *entity)
{
    const char *own = entity->brick->name, *active = bw_stage_get_active(stage)->name;

    switch (bw_entity_get_standing(stage, entity)) {
    case BW_STANDING_ACTIVE:
        return g_strdup_printf(_("In the active brick, %s."), own);
    case BW_STANDING_REACHABLE:
        return g_strdup_printf(_("In %s. It can be referred to, overridden and deleted from %s."),
                               own, active);
    case BW_STANDING_UNREACHABLE:
        return g_strdup_printf(_("Out of reach: %s does not use %s directly."), active, own);
    case BW_STANDING_DELETED:
        return g_strdup_printf(_("Deleted by %s."), entity->deleted_by->brick->name);
    default:
        return g_strdup_printf(_("Gone with “%s”, which %s deletes."),
                               entity->deleted_by->target.id, entity->deleted_by->brick->name);
    }
}

const char *
bw_entity_describe_type(const BwEntity *entity)
{
    const char *written = bw_element_get(entity->element, "template");

    if (!written && entity->mistyped)
        written = bw_element_get(entity->element, "type");
    return written ? written : entity->type->element ? entity->type->name : _("Group");
}

char *
bw_place_describe(BwPlace place)
{
    guint line, column;

    if (!place.document)
        return g_strdup("");

    g_autofree char *name = g_filename_display_basename(bw_document_path(place.document));
    bw_place_locate(place, &line, &column);
    return g_strdup_printf("%s:%u", name, line);
}

char *
bw_brick_name_from_path(const char *path)
{
    char *name = g_filename_display_basename(path);

    if (g_str_has_suffix(name, ".brick.xml"))
        name[strlen(name) - strlen(".brick.xml")] = '\0';
    return name;
}

char *
bw_issue_explain_refusal(const BwIssue *issue)
{
    const BwBrick *brick = issue->brick, *other = issue->other;

    if (bw_brick_depends_on(other, brick))
        return g_strdup_printf(
            _("No fix: %s cannot use %s, which builds on it. That would make a cycle."),
            brick->name, other->name);
    return g_strdup_printf(
        _("No fix: %s is in the layer %s, and cannot use %s in the higher layer %s."), brick->name,
        bw_layer_names[brick->layer], other->name, bw_layer_names[other->layer]);
}

static gboolean
names_brick(const BwDocument *document, const char *real)
{
    const BwElement *root = bw_document_root(document);

    for (guint i = 0; i < root->child_count; i++) {
        const BwElement *child = root->children[i];
        const char *href = g_str_equal(child->name, "uses") ? bw_element_get(child, "href") : NULL;
        g_autofree char *path =
            href && !bw_element_is_disabled(child) ? bw_asset_path(child, href) : NULL;
        g_autofree char *used = path ? bw_real_path(path) : NULL;

        if (g_strcmp0(used, real) == 0)
            return TRUE;
    }
    return FALSE;
}

GPtrArray *
bw_brick_list_users(BwStage *stage, const BwBrick *brick)
{
    const BwComposition *scene = bw_stage_get_scene(stage);
    g_autofree char *real = bw_real_path(bw_document_path(brick->document));
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    BW_EACH(BwBrick, user, scene->bricks) {
        if (user != brick && bw_brick_reaches(user, brick))
            g_ptr_array_add(paths, g_strdup(bw_document_path(user->document)));
    }
    BW_EACH(BwDraft, draft, bw_project_get_drafts(bw_stage_get_project(stage))) {
        const BwDocument *document = bw_draft_get_document(draft);

        if (bw_document_is_brick(document) &&
            !bw_composition_find_brick(scene, bw_document_path(document)) &&
            names_brick(document, real))
            g_ptr_array_add(paths, g_strdup(bw_document_path(document)));
    }
    return paths;
}

GPtrArray *
bw_entity_list_wires(BwStage *stage, const BwEntity *entity)
{
    GPtrArray *wires = g_ptr_array_new();

    BW_EACH(BwBrick, brick, bw_stage_get_scene(stage)->bricks) {
        BW_EACH(BwWire, wire, brick->wires) {
            if (wire->from.entity == entity || wire->to.entity == entity)
                g_ptr_array_add(wires, wire);
        }
    }
    return wires;
}
