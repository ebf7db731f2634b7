/* Decides which elements the result has, under which parents and in what order. */
#include "check/unit.h"
#include "compare/items.h"
#include "document/private.h"

#include <glib/gi18n-lib.h>

void
bw_note_conflict(BwMerge *merge, BwItem *item, const char *format, ...)
{
    const BwElement *element = item->in[item->in[BW_OURS] ? BW_OURS : BW_THEIRS];
    g_autofree char *name = bw_describe_element(element);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    bw_diagnose(merge->diagnostics, BW_SEVERITY_ERROR, "conflict", element,
                bw_element_place(element), _("Conflict at %s: %s"), name, message);
    item->conflict = item->conflict ? g_string_append(item->conflict, "; ") : g_string_new(NULL);
    g_string_append(item->conflict, message);
}

static void
free_item(gpointer data)
{
    BwItem *item = data;

    g_ptr_array_unref(item->children);
    if (item->conflict)
        g_string_free(item->conflict, TRUE);
    g_free(item);
}

/* Two new nodes that merely stand at the same place are two nodes, and so are two with different
   names. */
static gboolean
are_one_addition(const BwMerge *merge, const BwElement *ours, const BwElement *theirs)
{
    g_autofree char *our_name = bw_declared_name(ours), *their_name = bw_declared_name(theirs);
    const char *id = bw_element_get(theirs, "_id");

    if (our_name && their_name)
        return g_str_equal(our_name, their_name) ||
               (id && g_strcmp0(id, bw_element_get(ours, "_id")) == 0);
    return id || !bw_item_of(merge, theirs->parent)->in[BW_BASE] ||
           bw_fingerprint(theirs) == bw_fingerprint(ours);
}

/* `with_ours` matches their elements with ours, to find what both have added. */
static void
add_items(BwMerge *merge, const BwElement *element, BwSide side, GHashTable *with_base,
          GHashTable *with_ours)
{
    BwItem *item = with_base ? bw_item_of(merge, g_hash_table_lookup(with_base, element)) : NULL;
    BwItem *twin =
        !item && with_ours ? bw_item_of(merge, g_hash_table_lookup(with_ours, element)) : NULL;

    if (twin && !twin->in[BW_BASE] && !twin->in[BW_THEIRS] &&
        are_one_addition(merge, twin->in[BW_OURS], element))
        item = twin;
    if (!item) {
        item = g_new0(BwItem, 1);
        item->children = g_ptr_array_new();
        g_ptr_array_add(merge->items, item);
    }
    item->in[side] = element;
    g_hash_table_insert(merge->by_element, (gpointer)element, item);
    for (guint i = 0; i < element->child_count; i++)
        add_items(merge, element->children[i], side, with_base, with_ours);
}

static BwItem *
parent_in(const BwMerge *merge, const BwItem *item, BwSide side)
{
    return item->in[side] ? bw_item_of(merge, item->in[side]->parent) : NULL;
}

static gboolean
has_same_attributes(const BwElement *one, const BwElement *other)
{
    guint count = 0;

    for (guint i = 0; i < one->attribute_count; i++) {
        const BwAttribute *attribute = &one->attributes[i];

        if (g_str_equal(attribute->name, "_id"))
            continue;
        if (g_strcmp0(attribute->value, bw_element_get(other, attribute->name)) != 0)
            return FALSE;
        count++;
    }
    return count + (bw_element_get(other, "_id") != NULL) == other->attribute_count;
}

static gboolean
was_touched(const BwMerge *merge, const BwItem *item, BwSide side)
{
    const BwElement *base = item->in[BW_BASE], *now = item->in[side];

    return !g_str_equal(base->name, now->name) || !has_same_attributes(base, now) ||
           g_strcmp0(base->text, now->text) != 0 ||
           parent_in(merge, item, BW_BASE) != parent_in(merge, item, side);
}

static void
report_deletion(BwMerge *merge, BwItem *item)
{
    bw_note_conflict(merge, item, "%s",
                     item->in[BW_OURS] ? _("they deleted it, and we changed it or what it holds")
                                       : _("we deleted it, and they changed it or what it holds"));
}

static void
choose_parent(BwMerge *merge, BwItem *item)
{
    BwItem *base = parent_in(merge, item, BW_BASE);
    BwItem *ours = parent_in(merge, item, BW_OURS), *theirs = parent_in(merge, item, BW_THEIRS);

    item->parent = !ours || (theirs && ours == base) ? theirs : ours;
    if (ours && theirs && ours != theirs && ours != base && theirs != base) {
        g_autofree char *place = bw_describe_element(item->in[BW_THEIRS]->parent);
        bw_note_conflict(merge, item, _("both sides moved it, theirs into %s"), place);
    }
}

/* Each side may have moved one of two nodes into the other. Our side then decides for the ring. */
static void
break_rings(BwMerge *merge)
{
    guint walk = 0;

    BW_EACH(BwItem, start, merge->items) {
        BwItem *item = start;

        for (walk++; item && !item->mark; item = item->parent)
            item->mark = walk;
        if (!item || item->mark != walk)
            continue;
        while (!item->in[BW_OURS] || item->parent == parent_in(merge, item, BW_OURS)) {
            item = item->parent;
            g_assert(item); /* Every item of a ring has a parent. */
        }
        bw_note_conflict(merge, item, _("they moved it into a node that we moved into it"));
        for (; item->in[BW_OURS] && item->in[BW_OURS]->parent; item = item->parent)
            item->parent = parent_in(merge, item, BW_OURS);
    }
}

/* A branch that one side deleted comes back whole if the other needs any of it. */
static void
keep_branch(BwMerge *merge, BwItem *item, BwSide side)
{
    item->kept = TRUE;
    for (guint i = 0; i < item->in[side]->child_count; i++) {
        BwItem *child = bw_item_of(merge, item->in[side]->children[i]);

        if (child->parent == item && !child->kept)
            keep_branch(merge, child, side);
    }
}

static gboolean
is_deleted(const BwItem *item)
{
    return item->in[BW_BASE] && (!item->in[BW_OURS] || !item->in[BW_THEIRS]);
}

static void
choose_kept(BwMerge *merge)
{
    BW_EACH(BwItem, item, merge->items)
        item->kept = !is_deleted(item);
    BW_EACH(BwItem, item, merge->items) {
        const BwSide side = item->in[BW_OURS] ? BW_OURS : BW_THEIRS;
        BwItem *lost = item->kept ? NULL : item;

        if (!item->in[side] || (lost && !was_touched(merge, item, side)))
            continue;
        for (BwItem *above = item->parent; above && !above->kept; above = above->parent)
            lost = above;
        if (!lost)
            continue;
        report_deletion(merge, lost);
        keep_branch(merge, lost, lost->in[BW_OURS] ? BW_OURS : BW_THEIRS);
        for (BwItem *between = item; !between->kept; between = between->parent)
            between->kept = TRUE;
    }
}

/* The children of one version that stay under this parent; with `common`, in all versions. */
static GPtrArray *
children_in(const BwMerge *merge, const BwItem *parent, BwSide side, gboolean common)
{
    GPtrArray *children = g_ptr_array_new();

    for (guint i = 0; parent->in[side] && i < parent->in[side]->child_count; i++) {
        BwItem *child = bw_item_of(merge, parent->in[side]->children[i]);
        gboolean wanted = child->kept && child->parent == parent;

        for (BwSide each = 0; common && each < BW_SIDE_COUNT; each++)
            wanted &= parent_in(merge, child, each) == parent;
        if (wanted)
            g_ptr_array_add(children, child);
    }
    return children;
}

/* With `mattering`, of those children alone whose order means something. */
static gboolean
have_same_order(const BwMerge *merge, const BwItem *parent, BwSide one, BwSide other,
                gboolean mattering)
{
    g_autoptr(GPtrArray) first = children_in(merge, parent, one, TRUE);
    g_autoptr(GPtrArray) second = children_in(merge, parent, other, TRUE);

    for (guint i = 0, k = 0; i < first->len; i++) {
        if (mattering && !bw_order_matters(((BwItem *)first->pdata[i])->in[BW_BASE]))
            continue;
        while (mattering && !bw_order_matters(((BwItem *)second->pdata[k])->in[BW_BASE]))
            k++;
        if (first->pdata[i] != second->pdata[k++])
            return FALSE;
    }
    return TRUE;
}

/* 2 if that side has changed an order that means something, 1 for any other, and 0 for none. */
static int
reordering(const BwMerge *merge, const BwItem *parent, BwSide side)
{
    if (have_same_order(merge, parent, BW_BASE, side, FALSE))
        return 0;
    return have_same_order(merge, parent, BW_BASE, side, TRUE) ? 1 : 2;
}

/* Adds those of `list` from `at` on that the leading side does not have. */
static void
add_newcomers(BwItem *parent, const GPtrArray *list, guint at)
{
    for (; at < list->len && !((BwItem *)list->pdata[at])->placed; at++)
        g_ptr_array_add(parent->children, list->pdata[at]);
}

/* The side that has reordered the children leads. What only the other has follows the sibling
   that it follows there, after the leader's own additions. */
static void
order_children(BwMerge *merge, BwItem *parent)
{
    const int ours = reordering(merge, parent, BW_OURS);
    const int theirs = reordering(merge, parent, BW_THEIRS);
    const BwSide leader = theirs > ours ? BW_THEIRS : BW_OURS;
    g_autoptr(GPtrArray) leading = children_in(merge, parent, leader, FALSE);
    g_autoptr(GPtrArray) following =
        children_in(merge, parent, BW_OURS + BW_THEIRS - leader, FALSE);
    guint pending = 0;

    if (ours == 2 && theirs == 2 && !have_same_order(merge, parent, BW_OURS, BW_THEIRS, TRUE))
        bw_note_conflict(merge, parent, _("both sides changed the order of its children"));
    BW_EACH(BwItem, child, leading) {
        child->placed = TRUE;
        child->mark = 0;
    }
    for (guint i = 0; i < following->len; i++)
        ((BwItem *)following->pdata[i])->mark = i + 1;
    BW_EACH(BwItem, child, leading) {
        if (child->mark > 0) {
            add_newcomers(parent, following, pending);
            pending = child->mark;
        }
        g_ptr_array_add(parent->children, child);
    }
    add_newcomers(parent, following, pending);
}

static gboolean
has_same_text(const BwDocument *one, const BwDocument *other)
{
    return g_str_equal(bw_document_text(one, NULL), bw_document_text(other, NULL));
}

BwDocument *
bw_merge(BwDocument *base, BwDocument *ours, BwDocument *theirs, BwDiagnostics *diagnostics,
         GError **error)
{
    if (has_same_text(base, theirs) || has_same_text(ours, theirs))
        return bw_document_ref(ours);
    if (has_same_text(base, ours))
        return bw_document_ref(theirs);

    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(free_item);
    g_autoptr(GHashTable) by_element = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) ours_with_base = bw_match(base, ours);
    g_autoptr(GHashTable) theirs_with_base = bw_match(base, theirs);
    g_autoptr(GHashTable) theirs_with_ours = bw_match(ours, theirs);
    BwMerge merge = { { base, ours, theirs }, diagnostics, items, by_element };

    add_items(&merge, bw_document_root(base), BW_BASE, NULL, NULL);
    add_items(&merge, bw_document_root(ours), BW_OURS, ours_with_base, NULL);
    add_items(&merge, bw_document_root(theirs), BW_THEIRS, theirs_with_base, theirs_with_ours);
    BW_EACH(BwItem, item, items)
        choose_parent(&merge, item);
    break_rings(&merge);
    choose_kept(&merge);
    BW_EACH(BwItem, item, items) {
        if (item->kept)
            order_children(&merge, item);
    }
    return bw_document_revise(ours, bw_weave(&merge), error);
}
