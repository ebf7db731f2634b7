/* The automatic fixes of a scene's issues. */
#include "bricks/edits.h"
#include "bricks/mend.h"

#include <glib/gi18n-lib.h>

char *
bw_describe_fix(const BwIssue *issue)
{
    switch (issue->fix) {
    case BW_FIX_DROP:
        return g_strdup_printf(_("Remove the <%s>"), issue->element->name);
    case BW_FIX_CLEAR:
        return g_strdup_printf(_("Clear the reference to “%s”"), issue->reference->id);
    case BW_FIX_USE:
        return g_strdup_printf(_("Have %s use %s"), issue->brick->path, issue->other->path);
    default:
        return NULL;
    }
}

/* `added` has the issues whose uses are already part of this fix. */
static gboolean
would_depend(const BwBrick *brick, const BwBrick *other, const GPtrArray *added, GHashTable *seen)
{
    if (bw_brick_depends_on(brick, other))
        return TRUE;
    BW_EACH(BwIssue, use, added) {
        if (bw_brick_depends_on(brick, use->brick) && g_hash_table_add(seen, use->other) &&
            would_depend(use->other, other, added, seen))
            return TRUE;
    }
    return FALSE;
}

static gboolean
add_use(BwBrickEdits *edits, BwIssue *issue, GPtrArray *added)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    BW_EACH(BwIssue, use, added) {
        if (use->brick->file == issue->brick->file && use->other == issue->other)
            return TRUE;
    }
    if (would_depend(issue->other, issue->brick, added, seen))
        return FALSE;
    g_ptr_array_add(added, issue);
    bw_brick_edits_link(edits, issue->brick->document, "uses", issue->other->document);
    return TRUE;
}

/* All the ids that leave one attribute go in one edit. */
static void
clear_references(BwBrickEdits *edits, const GPtrArray *references)
{
    const BwReference *first = references->pdata[0];
    const gboolean is_parent = g_str_equal(first->attribute->name, "parent");
    g_auto(GStrv) ids = bw_split_ids(first->attribute->value);
    g_autoptr(GString) kept = g_string_new(NULL);
    g_autoptr(GHashTable) cleared = g_hash_table_new(g_str_hash, g_str_equal);

    BW_EACH(BwReference, reference, references)
        g_hash_table_add(cleared, (gpointer)reference->id);
    for (char **id = ids; *id; id++) {
        if (!g_hash_table_contains(cleared, *id))
            g_string_append_printf(kept, kept->len ? " %s" : "%s", *id);
    }
    bw_edit_set_attribute(bw_brick_edits_of(edits, first->element->document), first->element,
                          first->attribute->name,
                          is_parent   ? NULL
                          : kept->len ? kept->str
                                      : "none");
}

GPtrArray *
bw_fix_issues(const GPtrArray *issues, GPtrArray *refused, GError **error)
{
    g_autoptr(BwBrickEdits) edits = bw_brick_edits_new();
    g_autoptr(GHashTable) dropped = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_attribute = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) cleared =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) added = g_ptr_array_new();

    BW_EACH(BwIssue, issue, issues) {
        if (issue->fix == BW_FIX_DROP && g_hash_table_add(dropped, (gpointer)issue->element))
            bw_edit_remove(bw_brick_edits_of(edits, issue->element->document), issue->element);
    }
    BW_EACH(BwIssue, issue, issues) {
        if (g_hash_table_contains(dropped, issue->element))
            continue;
        if (issue->fix == BW_FIX_CLEAR) {
            GPtrArray *together = g_hash_table_lookup(by_attribute, issue->reference->attribute);

            if (!together) {
                g_ptr_array_add(cleared, together = g_ptr_array_new());
                g_hash_table_insert(by_attribute, (gpointer)issue->reference->attribute, together);
            }
            g_ptr_array_add(together, (gpointer)issue->reference);
        } else if ((issue->fix == BW_FIX_REFUSED ||
                    (issue->fix == BW_FIX_USE && !add_use(edits, issue, added))) &&
                   refused) {
            g_ptr_array_add(refused, issue);
        }
    }
    BW_EACH(GPtrArray, together, cleared)
        clear_references(edits, together);
    return bw_brick_edits_apply(edits, error);
}
