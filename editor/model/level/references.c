/* Finds and rewrites the ids that a brick names. */
#include "model/level/work.h"
#include "model/reach.h"

typedef struct {
    BwEdit *edit;
    const BwDocument *document;
    BwIdMap map;
    gpointer data;
    GHashTable *spared, *done;
} Rewriting;

gboolean
bw_element_is_in_template(const BwElement *element)
{
    while (element && !g_str_equal(element->name, "template"))
        element = element->parent;
    return element != NULL;
}

static gboolean
is_spared(const Rewriting *rewriting, const BwElement *element)
{
    while (rewriting->spared && element && !g_hash_table_contains(rewriting->spared, element))
        element = element->parent;
    return rewriting->spared && element;
}

/* The references are those of one attribute. One to a part is spelled without its instance, and so
   holds whatever becomes of that. */
static void
rewrite(Rewriting *rewriting, const BwReference *references, guint count)
{
    const BwAttribute *attribute = count ? references->attribute : NULL;

    if (!attribute || references->element->document != rewriting->document ||
        (rewriting->spared && g_hash_table_contains(rewriting->spared, attribute)) ||
        is_spared(rewriting, references->element) ||
        !g_hash_table_add(rewriting->done, (gpointer)attribute))
        return;

    g_auto(GStrv) ids = bw_split_ids(attribute->value);
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean differs = FALSE;
    for (guint i = 0; ids[i]; i++) {
        g_autofree char *mapped = i < count && g_str_equal(ids[i], references[i].id)
                                      ? rewriting->map(ids[i], rewriting->data)
                                      : NULL;
        const char *id = mapped ? mapped : ids[i];

        differs |= mapped != NULL;
        if (*id)
            g_string_append_printf(text, text->len ? " %s" : "%s", id);
    }
    if (differs)
        bw_edit_set_attribute(rewriting->edit, references->element, attribute->name,
                              text->len                                ? text->str
                              : g_str_equal(attribute->name, "parent") ? NULL
                                                                       : "none");
}

static void
rewrite_subject(Rewriting *rewriting, const BwElement *element, const char *id)
{
    const BwReference subject = { id, element, bw_element_attribute(element, "entity"), NULL };

    rewrite(rewriting, &subject, 1);
}

void
bw_rewrite_references(BwEdit *edit, const BwBrick *brick, BwIdMap map, gpointer data,
                      GHashTable *spared)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Rewriting rewriting = { edit, brick->document, map, data, spared, done };
    const BwElement *root = bw_document_root(brick->document);

    BW_EACH(BwEntity, entity, brick->entities) {
        rewrite(&rewriting, &entity->parent, 1);
        for (guint i = 0; i < entity->type->properties->len; i++) {
            for (const BwSetting *setting = entity->settings[i]; setting; setting = setting->beaten)
                rewrite(&rewriting, setting->references, setting->reference_count);
        }
    }
    BW_EACH(BwSetting, setting, brick->overrides) {
        rewrite_subject(&rewriting, setting->element, setting->entity->id);
        rewrite(&rewriting, setting->references, setting->reference_count);
    }
    BW_EACH(BwDelete, delete, brick->deletes)
        rewrite(&rewriting, &delete->target, 1);
    BW_EACH(BwWire, wire, brick->wires) {
        rewrite(&rewriting, &wire->from, 1);
        rewrite(&rewriting, &wire->to, 1);
    }
    for (guint i = 0; !spared && i < root->child_count; i++) {
        const BwElement *child = root->children[i];

        if (g_str_equal(child->name, "test") && bw_element_get(child, "entity"))
            rewrite_subject(&rewriting, child, bw_element_get(child, "entity"));
    }
}

/* ---- A new id ---- */

typedef struct {
    const BwComposition *scene;
    const char *from, *to;
} Renaming;

static char *
follow_id(const char *id, gpointer data)
{
    const Renaming *renaming = data;
    const BwEntity *entity = bw_composition_find(renaming->scene, id);

    while (entity && entity->instance)
        entity = entity->instance;
    return entity && g_str_equal(entity->id, renaming->from)
               ? g_strconcat(renaming->to, id + strlen(renaming->from), NULL)
               : NULL;
}

static void
rename_in_scene(BwWork *work, Renaming renaming, GHashTable *done)
{
    if (!renaming.scene ||
        !bw_composition_find_brick(renaming.scene, bw_document_path(work->brick->document)))
        return;

    const BwEntity *rival = bw_composition_find(renaming.scene, renaming.to);
    if (rival)
        bw_work_refuse(work, _("%s already has an entity with the id “%s”"), rival->brick->name,
                       renaming.to);
    BW_EACH(BwBrick, brick, renaming.scene->bricks) {
        if (g_hash_table_add(done, bw_real_path(bw_document_path(brick->document))))
            bw_rewrite_references(bw_brick_edits_of(work->edits, brick->document), brick, follow_id,
                                  &renaming, NULL);
    }
}

gboolean
bw_stage_change_id(BwStage *stage, const BwEntity *entity, const char *id)
{
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *old = g_strdup(entity->id);
    g_autoptr(GError) error = NULL;

    if (g_str_equal(old, id))
        return TRUE;
    if (!bw_project_reach(bw_stage_get_project(stage), old, &error))
        return bw_stage_refuse(stage, error->message);
    /* The other levels must stand as their bricks do now. This may compose ours again. */
    bw_project_settle(bw_stage_get_project(stage));
    entity = bw_stage_find(stage, old);

    BwWork *work = entity ? bw_work_begin(stage) : NULL;
    if (!work)
        return FALSE;
    if (!*id || strpbrk(id, " \t\r\n,[]/") || g_str_equal(id, "none") || g_str_equal(id, "self"))
        bw_work_refuse(
            work,
            _("An id has no spaces, commas, slashes or brackets, and is not “none” or “self”"));
    if (!bw_work_claim(work, entity, BW_ACCESS_EDIT))
        return bw_work_commit(work);
    bw_edit_set_attribute(work->edit, entity->element, "id", id);
    rename_in_scene(work, (Renaming){ bw_stage_get_scene(stage), old, id }, done);
    BW_EACH(BwDraft, draft, bw_project_get_drafts(bw_stage_get_project(stage)))
        rename_in_scene(work, (Renaming){ bw_unit_composition(bw_draft_get_unit(draft)), old, id },
                        done);
    bw_work_select(work, id);
    return bw_work_commit(work);
}
