#include "bricks/edits.h"

struct BwBrickEdits {
    GPtrArray *documents, *edits;
    GHashTable *links;
};

BwBrickEdits *
bw_brick_edits_new(void)
{
    BwBrickEdits *edits = g_new(BwBrickEdits, 1);

    *edits = (BwBrickEdits){ g_ptr_array_new(),
                             g_ptr_array_new_with_free_func((GDestroyNotify)bw_edit_free),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    return edits;
}

void
bw_brick_edits_free(BwBrickEdits *edits)
{
    g_ptr_array_unref(edits->documents);
    g_ptr_array_unref(edits->edits);
    g_hash_table_unref(edits->links);
    g_free(edits);
}

BwEdit *
bw_brick_edits_of(BwBrickEdits *edits, BwDocument *document)
{
    guint at = edits->edits->len;

    if (!g_ptr_array_find(edits->documents, document, &at)) {
        g_ptr_array_add(edits->documents, document);
        g_ptr_array_add(edits->edits, bw_edit_new(document));
    }
    return edits->edits->pdata[at];
}

void
bw_brick_edits_link(BwBrickEdits *edits, BwDocument *brick, const char *tag,
                    const BwDocument *other)
{
    const BwElement *root = bw_document_root(brick);
    g_autofree char *href =
        bw_document_is_module(other)
            ? g_strdup(bw_document_path(other))
            : bw_relative_path(bw_document_path(brick), bw_document_path(other));
    g_autoptr(GString) xml = g_string_new("<");
    guint at = 0;

    if (!g_hash_table_add(edits->links, g_strdup_printf("%p %p", (void *)brick, (void *)other)))
        return;
    for (guint i = 0; i < root->child_count; i++) {
        if (g_str_equal(root->children[i]->name, "uses") ||
            g_str_equal(root->children[i]->name, tag))
            at = i + 1;
    }
    bw_xml_append_attribute(g_string_append(xml, tag), "href", href);
    bw_edit_insert(bw_brick_edits_of(edits, brick), root, at, g_string_append(xml, "/>")->str);
}

GPtrArray *
bw_brick_edits_apply(const BwBrickEdits *edits, GError **error)
{
    g_autoptr(GPtrArray) documents =
        g_ptr_array_new_with_free_func((GDestroyNotify)bw_document_unref);

    BW_EACH(BwEdit, edit, edits->edits) {
        BwDocument *edited = bw_edit_apply(edit, error);

        if (!edited)
            return NULL;
        g_ptr_array_add(documents, edited);
    }
    return g_steal_pointer(&documents);
}
