#include "model/findings.h"

#include "model/catalog.h"

static void
finding_free(gpointer data)
{
    BwFinding *finding = data;

    g_free(finding->message);
    g_free(finding->hint);
    g_free(finding->where);
    g_free(finding->id);
    g_free(finding->path);
    g_clear_object(&finding->draft);
    g_free(finding);
}

GPtrArray *
bw_findings_new(void)
{
    return g_ptr_array_new_with_free_func(finding_free);
}

static BwFinding *
add(GPtrArray *findings, BwFindingKind kind, const char *message)
{
    BwFinding *finding = g_new0(BwFinding, 1);

    finding->kind = kind;
    finding->message = g_strdup(message);
    g_ptr_array_add(findings, finding);
    return finding;
}

static void
append_part(GString *where, const char *part)
{
    if (part && *part)
        g_string_append_printf(where, "%s%s", where->len ? " › " : "", part);
}

/* Lines mean little to someone who never sees the XML. */
BwFinding *
bw_findings_add(GPtrArray *findings, BwProject *project, BwDraft *current, BwDraft *draft,
                const BwElement *element, BwFindingKind kind, const char *message)
{
    BwFinding *finding = add(findings, kind, message);
    g_autofree char *file = draft == current ? NULL : bw_project_dup_name(project, draft);
    GString *where = g_string_new(file);
    const BwElement *top = element;

    while (top->parent && top->parent->parent)
        top = top->parent;
    append_part(where, bw_element_get(top, "name"));
    if (bw_element_is_in_graph(element))
        append_part(where, bw_element_title(element));
    finding->where = g_string_free(where, FALSE);
    finding->draft = g_object_ref(draft);
    finding->address = bw_address_of(element);
    finding->id = g_strdup(bw_element_get(element, "_id"));
    return finding;
}

static const BwElement *
find_id(const BwElement *element, const char *id)
{
    const BwElement *found = NULL;

    if (g_strcmp0(bw_element_get(element, "_id"), id) == 0)
        return element;

    for (guint i = 0; !found && i < element->child_count; i++)
        found = find_id(element->children[i], id);
    return found;
}

const BwElement *
bw_finding_locate(const BwFinding *finding)
{
    BwDocument *document = bw_draft_get_document(finding->draft);
    const BwElement *element = bw_address_find(&finding->address, document);

    if (!finding->id || (element && g_strcmp0(bw_element_get(element, "_id"), finding->id) == 0))
        return element;
    return find_id(bw_document_root(document), finding->id);
}

typedef struct {
    BwProject *project;
    BwDraft *current;
    GPtrArray *findings;
    GHashTable *seen;
    guint most, total;
} Gathering;

static void
gather_problem(Gathering *all, BwDraft *finder, const BwDiagnostic *problem)
{
    BwDraft *owner = bw_project_find_owner(all->project, problem->element);
    BwFindingKind kind =
        problem->severity == BW_SEVERITY_ERROR ? BW_FINDING_ERROR : BW_FINDING_WARNING;
    gboolean is_converted = bw_draft_get_converted_from(finder) != NULL;

    /* It is of an earlier text of another draft, and `finder` is about to be checked again. */
    if (!owner && !is_converted && problem->element && !problem->element->origin.document &&
        bw_project_find(all->project, problem->path))
        return;
    if (!g_hash_table_add(all->seen,
                          g_strdup_printf("%p %s:%u:%u %s", (void *)owner,
                                          problem->path && !owner ? problem->path : "",
                                          problem->line, problem->column, problem->message)) ||
        ++all->total > all->most)
        return;

    BwFinding *finding;
    if (owner) {
        finding = bw_findings_add(all->findings, all->project, all->current, owner,
                                  problem->element, kind, problem->message);
    } else {
        g_autofree char *file = g_filename_display_basename(problem->path ? problem->path : "");

        finding = add(all->findings, kind, problem->message);
        finding->where =
            problem->line ? g_strdup_printf("%s:%u", file, problem->line) : g_strdup(file);
        finding->path =
            problem->element && !is_converted && !bw_document_is_module(problem->element->document)
                ? g_strdup(problem->path)
                : NULL;
    }
    finding->hint = g_strdup(problem->hint);
}

static void
gather_draft(Gathering *all, BwDraft *draft)
{
    BW_EACH(BwDiagnostic, problem, bw_draft_get_problems(draft))
        gather_problem(all, draft, problem);
}

GPtrArray *
bw_project_list_problems(BwProject *project, BwDraft *current, guint most, guint *total)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Gathering all = { project, current, bw_findings_new(), seen, most, 0 };

    if (current)
        gather_draft(&all, current);
    BW_EACH(BwDraft, draft, bw_project_get_drafts(project)) {
        if (draft != current)
            gather_draft(&all, draft);
    }
    BW_EACH(BwProjectFile, file, bw_project_get_files(project)) {
        if (file->failure && ++all.total <= most)
            add(all.findings, BW_FINDING_ERROR, file->failure)->where =
                g_filename_display_basename(file->path);
    }
    *total = all.total;
    return all.findings;
}
