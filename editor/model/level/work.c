#include "model/level/work.h"

#include "check/checker.h"

BwReach
bw_stage_get_reach(BwStage *self, const BwBrick *brick)
{
    const BwBrick *active = bw_stage_get_active(self);

    return brick == active                   ? BW_REACH_ACTIVE
           : bw_brick_reaches(active, brick) ? BW_REACH_REACHABLE
                                             : BW_REACH_UNREACHABLE;
}

gboolean
bw_stage_permits(BwStage *self, const BwEntity *entity, BwAccess access, char **reason)
{
    const BwReach reach = bw_stage_get_reach(self, entity->brick);

    if (access == BW_ACCESS_EDIT ? reach == BW_REACH_ACTIVE && !entity->instance
                                 : reach != BW_REACH_UNREACHABLE)
        return TRUE;
    if (!reason)
        return FALSE;
    if (reach == BW_REACH_UNREACHABLE)
        *reason =
            g_strdup_printf(_("“%s” is in %s, which the active brick %s does not use directly"),
                            entity->id, entity->brick->name, bw_stage_get_active(self)->name);
    else if (reach == BW_REACH_REACHABLE)
        *reason = g_strdup_printf(_("“%s” is in %s. Make that the active brick to edit it"),
                                  entity->id, entity->brick->name);
    else
        *reason = g_strdup_printf(_("“%s” is a part of “%s”, and comes from its template"),
                                  entity->id, entity->instance->id);
    return FALSE;
}

BwWork *
bw_work_begin(BwStage *stage)
{
    BwBrick *brick = bw_stage_get_active(stage);

    if (!brick) {
        bw_stage_refuse(stage, _("This file cannot be read as a brick"));
        return NULL;
    }

    BwWork *work = g_new(BwWork, 1);
    *work = (BwWork){ .stage = stage,
                      .brick = brick,
                      .root = bw_document_root(brick->document),
                      .edits = bw_brick_edits_new(),
                      .appended = g_string_new(NULL),
                      .selection = g_ptr_array_new_with_free_func(g_free),
                      .counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    work->edit = bw_brick_edits_of(work->edits, brick->document);
    return work;
}

gboolean
bw_work_commit_documents(BwWork *work, GPtrArray *documents, GError *error)
{
    if (error)
        bw_work_refuse(work, "%s", error->message);

    const gboolean done =
        work->refusal ? bw_stage_refuse(work->stage, work->refusal)
                      : bw_stage_apply(work->stage, documents, work->selection, work->merge_key);
    g_clear_error(&error);
    g_clear_pointer(&documents, g_ptr_array_unref);
    g_clear_pointer(&work->overrides, g_hash_table_unref);
    bw_brick_edits_free(work->edits);
    g_string_free(work->appended, TRUE);
    g_ptr_array_unref(work->selection);
    g_hash_table_unref(work->counts);
    g_free(work->merge_key);
    g_free(work->refusal);
    g_free(work);
    return done;
}

/* Tests stay at the end of a brick. */
static guint
end_of_contents(const BwElement *root)
{
    guint end = root->child_count;

    while (end > 0 && g_str_equal(root->children[end - 1]->name, "test"))
        end--;
    return end;
}

gboolean
bw_work_commit(BwWork *work)
{
    GError *error = NULL;

    if (work->appended->len > 0)
        bw_edit_insert(work->edit, work->root, end_of_contents(work->root), work->appended->str);

    GPtrArray *documents = work->refusal ? NULL : bw_brick_edits_apply(work->edits, &error);
    return bw_work_commit_documents(work, documents, error);
}

gboolean
bw_work_refuse(BwWork *work, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!work->refusal)
        work->refusal = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return FALSE;
}

gboolean
bw_work_claim(BwWork *work, const BwEntity *entity, BwAccess access)
{
    return !work->refusal && bw_stage_permits(work->stage, entity, access, &work->refusal);
}

void
bw_work_merge(BwWork *work, const GPtrArray *entities, const char *what)
{
    GString *key = g_string_new(what);

    BW_EACH(BwEntity, entity, entities)
        g_string_append(g_string_append_c(key, ' '), entity->id);
    work->merge_key = g_string_free(key, FALSE);
}

GString *
bw_work_open(BwWork *work, const char *tag, ...)
{
    va_list arguments;

    g_string_append_printf(work->appended, work->appended->len ? "\n<%s" : "<%s", tag);
    va_start(arguments, tag);
    for (const char *name; (name = va_arg(arguments, const char *));) {
        const char *value = va_arg(arguments, const char *);

        if (value)
            bw_xml_append_attribute(work->appended, name, value);
    }
    va_end(arguments);
    return work->appended;
}

void
bw_close_element(GString *xml, const char *tag, const GString *children)
{
    if (children->len > 0)
        g_string_append_printf(xml, ">%s\n</%s>", children->str, tag);
    else
        g_string_append(xml, "/>");
}

/* A brick that is not loaded here may share another scene with the active one. */
gboolean
bw_work_has_id(BwWork *work, const char *id)
{
    BW_EACH(BwDraft, draft, bw_project_get_drafts(bw_stage_get_project(work->stage))) {
        const BwComposition *scene = bw_unit_composition(bw_draft_get_unit(draft));
        const BwEntity *other = scene ? bw_composition_find(scene, id) : NULL;

        /* What another level knows of the active brick may be out of date. */
        if (other && !g_str_equal(bw_document_path(other->brick->document),
                                  bw_document_path(work->brick->document)))
            return TRUE;
    }
    return bw_stage_find(work->stage, id) != NULL;
}

char *
bw_work_new_id(BwWork *work, const char *like)
{
    char *stem = g_strdelimit(g_utf8_strdown(like, -1), "/", '_');

    for (gsize end = strlen(stem); end > 0 && g_ascii_isdigit(stem[end - 1]);)
        stem[--end] = '\0';
    for (guint number = GPOINTER_TO_UINT(g_hash_table_lookup(work->counts, stem)) + 1;; number++) {
        g_autofree char *id = g_strdup_printf("%s%u", stem, number);

        if (!bw_work_has_id(work, id)) {
            g_hash_table_insert(work->counts, stem, GUINT_TO_POINTER(number));
            return g_steal_pointer(&id);
        }
    }
}

void
bw_work_select(BwWork *work, const char *id)
{
    g_ptr_array_add(work->selection, g_strdup(id));
}

static gboolean
sees_file(const BwBrick *brick, const BwDocument *document)
{
    GHashTableIter files;
    gpointer file;

    g_hash_table_iter_init(&files, brick->file->sees);
    while (g_hash_table_iter_next(&files, &file, NULL)) {
        if (g_str_equal(bw_document_path(((BwFile *)file)->document), bw_document_path(document)))
            return TRUE;
    }
    return FALSE;
}

gboolean
bw_work_need_file(BwWork *work, const BwFile *file)
{
    if (sees_file(work->brick, file->document))
        return TRUE;
    if (!file->is_brick)
        bw_brick_edits_link(work->edits, work->brick->document, "import", file->document);
    return !file->is_brick;
}

const char *
bw_work_need_type(BwWork *work, const BwEntityType *type)
{
    if (!bw_work_need_file(work, type->file))
        bw_work_refuse(work, _("The type %s is declared in a brick that %s does not use"),
                       type->name, work->brick->name);
    BW_EACH(BwEntityType, other, bw_unit_entity_types(bw_stage_get_unit(work->stage))) {
        if (g_str_equal(other->symbol, type->name))
            return type->symbol;
    }
    return type->name;
}

char *
bw_work_rebase(BwWork *work, const BwDocument *from, const char *path)
{
    if (from == work->brick->document || !*path || g_path_is_absolute(path))
        return g_strdup(path);

    g_autofree char *folder = g_path_get_dirname(bw_document_path(from));
    g_autofree char *file = g_build_filename(folder, path, NULL);
    return bw_relative_path(bw_document_path(work->brick->document), file);
}
