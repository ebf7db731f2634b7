#include "model/refactoring.h"

#include "model/reach.h"
#include "refactor/refactor.h"

#include <glib/gi18n-lib.h>

/* Drafts that have no file may share a path, and then the one in hand goes first. */
static GPtrArray *
list_documents(BwProject *project, const BwElement *in_hand)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *documents = g_ptr_array_new();

    g_hash_table_add(paths, (gpointer)bw_document_path(in_hand->document));
    BW_EACH(BwDraft, draft, bw_project_get_drafts(project)) {
        BwDocument *document = bw_draft_get_document(draft);

        if (g_hash_table_add(paths, (gpointer)bw_document_path(document)) ||
            document == in_hand->document)
            g_ptr_array_add(documents, document);
    }
    return documents;
}

const char *
bw_subject_name(const BwSubject *subject)
{
    const char *name = bw_element_get(subject->declaration, "name");

    return subject->value ? subject->value : name ? name : "";
}

static void
clear_subject(gpointer subject)
{
    g_free(((BwSubject *)subject)->value);
}

static void
add_subject(GArray *subjects, BwProject *project, const BwUse *use)
{
    const BwElement *declaration = use->declaration;

    if (bw_document_is_module(declaration->document))
        return;
    /* An import from outside the project's folder joins it, so that it can be changed. */
    if (!bw_project_find_owner(project, declaration)) {
        BwDraft *draft = bw_project_open(project, bw_document_path(declaration->document), NULL);
        BwAddress address = bw_address_of(declaration);

        declaration = draft && bw_draft_get_path(draft)
                          ? bw_address_find(&address, bw_draft_get_document(draft))
                          : NULL;
    }
    for (guint i = 0; declaration && i < subjects->len; i++) {
        const BwSubject *known = &g_array_index(subjects, BwSubject, i);

        if (known->declaration == declaration && g_strcmp0(known->value, use->value) == 0)
            return;
    }
    if (declaration)
        g_array_append_val(subjects, ((BwSubject){ declaration, g_strdup(use->value) }));
}

/* The ports of a declaration count as its own, but the nodes below a node do not. */
static gboolean
belongs_to(const BwElement *user, const BwElement *element)
{
    return user == element || (user->parent == element && !bw_element_is_in_graph(user));
}

GArray *
bw_project_list_subjects(BwProject *project, const BwElement *element)
{
    g_autoptr(GPtrArray) documents = list_documents(project, element);
    g_autoptr(BwDiagnostics) ignored = bw_diagnostics_new();
    g_autoptr(BwUnit) unit = bw_unit_index(element->document, documents, ignored);
    const GArray *uses = bw_unit_uses(unit);
    GArray *subjects = g_array_new(FALSE, FALSE, sizeof(BwSubject));

    g_array_set_clear_func(subjects, clear_subject);
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < uses->len; i++) {
            const BwUse *use = &g_array_index(uses, BwUse, i);
            gboolean is_own = use->element == element && !use->value &&
                              (use->kind == BW_USE_DECLARES || use->spelling == BW_SPELLED_TAG);

            if (pass == 0 ? is_own : belongs_to(use->element, element))
                add_subject(subjects, project, use);
        }
    }
    return subjects;
}

GPtrArray *
bw_project_find_uses(BwProject *project, BwDraft *current, const BwSubject *subject)
{
    g_autoptr(GPtrArray) documents = list_documents(project, subject->declaration);
    g_autoptr(GArray) uses = bw_refactor_find_uses(documents, subject->declaration, subject->value);
    const char *name = bw_subject_name(subject);
    const char *const variables[] = { "var", "in", "out", "inout", "state", NULL };
    gboolean is_variable = g_strv_contains(variables, subject->declaration->name);
    GPtrArray *findings = bw_findings_new();

    for (guint i = 0; i < uses->len; i++) {
        const BwUse *use = &g_array_index(uses, BwUse, i);
        BwDraft *draft = bw_project_find_owner(project, use->element);
        BwFindingKind kind = BW_FINDING_READ;
        g_autofree char *message = NULL;

        if (use->kind == BW_USE_DECLARES) {
            kind = BW_FINDING_DECLARATION;
            message = g_strdup_printf(_("Declares “%s”"), name);
        } else if (use->kind == BW_USE_WRITES) {
            kind = BW_FINDING_WRITE;
            message = g_strdup_printf(_("Writes “%s”"), name);
        } else {
            message = g_strdup_printf(is_variable ? _("Reads “%s”") : _("Uses “%s”"), name);
        }

        g_autofree char *line = use->attribute && !g_str_equal(use->attribute->value, name)
                                    ? g_strconcat(message, ": ", use->attribute->value, NULL)
                                    : NULL;
        if (draft)
            bw_findings_add(findings, project, current, draft, use->element, kind,
                            line ? line : message);
    }
    return findings;
}

static void
add_command(GPtrArray *commands, BwDraft *draft, BwDocument *after)
{
    BwCommand *command = g_new0(BwCommand, 1);

    command->before = bw_document_ref(bw_draft_get_document(draft));
    command->after = bw_document_ref(after);
    command->focus = bw_address_of(bw_draft_get_selection(draft));
    g_ptr_array_add(commands, command);
}

static GPtrArray *
commands_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)bw_command_free);
}

gboolean
bw_project_rename(BwProject *project, const BwSubject *subject, const char *name, GError **error)
{
    if (!bw_project_reach(project, bw_subject_name(subject), error))
        return FALSE;

    g_autoptr(GPtrArray) documents = list_documents(project, subject->declaration);
    g_autoptr(GPtrArray) changed =
        bw_refactor_rename(documents, subject->declaration, subject->value, name, error);
    g_autoptr(GPtrArray) commands = commands_new();

    if (!changed)
        return FALSE;
    BW_EACH(BwDocument, after, changed) {
        BW_EACH(BwDocument, before, documents) {
            if (g_str_equal(bw_document_path(before), bw_document_path(after)))
                add_command(commands, bw_project_find_owner(project, bw_document_root(before)),
                            after);
        }
    }
    bw_project_apply(project, commands);
    return TRUE;
}

/* Takes `after`, which may be NULL. */
static gboolean
apply_one(BwProject *project, const BwElement *node, BwDocument *after)
{
    g_autoptr(GPtrArray) commands = commands_new();
    g_autoptr(BwDocument) owned = after;

    if (!owned)
        return FALSE;
    add_command(commands, bw_project_find_owner(project, node), owned);
    bw_project_apply(project, commands);
    return TRUE;
}

gboolean
bw_project_extract(BwProject *project, const BwElement *node, const char *name, GError **error)
{
    g_autoptr(GPtrArray) documents = list_documents(project, node);

    return apply_one(project, node, bw_refactor_extract(documents, node, name, error));
}

gboolean
bw_project_inline(BwProject *project, const BwElement *call, GError **error)
{
    g_autoptr(GPtrArray) documents = list_documents(project, call);

    return apply_one(project, call, bw_refactor_inline(documents, call, error));
}
