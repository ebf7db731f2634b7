#include "compare/diff.h"

#include <glib/gi18n-lib.h>

static void
free_difference(gpointer data)
{
    BwDifference *difference = data;

    g_ptr_array_unref(difference->details);
    g_free(difference);
}

static const BwElement *
partner_of(const BwDiff *diff, const BwElement *element)
{
    return g_hash_table_lookup(diff->partners, element);
}

/* Takes `detail`, which may be NULL. */
static void
note(BwDiff *diff, const BwElement *before, const BwElement *after, BwDifferenceKind kind,
     char *detail)
{
    BwDifference *difference = g_hash_table_lookup(diff->by_element, after ? after : before);

    if (!difference) {
        difference = g_new(BwDifference, 1);
        *difference = (BwDifference){ 0, before, after, g_ptr_array_new_with_free_func(g_free) };
        g_ptr_array_add(diff->differences, difference);
        if (before)
            g_hash_table_insert(diff->by_element, (gpointer)before, difference);
        if (after)
            g_hash_table_insert(diff->by_element, (gpointer)after, difference);
    }
    difference->kinds |= kind;
    if (detail)
        g_ptr_array_add(difference->details, detail);
}

static void
compare_value(BwDiff *diff, const BwElement *before, const BwElement *after, const char *name,
              const char *old, const char *now)
{
    if (g_strcmp0(old, now) == 0 || g_str_equal(name, "_id"))
        return;
    note(diff, before, after, BW_CHANGED,
         !old   ? g_strdup_printf(_("%s: now “%s”"), name, now)
         : !now ? g_strdup_printf(_("%s: no longer “%s”"), name, old)
                : g_strdup_printf(_("%s: “%s” → “%s”"), name, old, now));
}

static void
compare_own(BwDiff *diff, const BwElement *before, const BwElement *after)
{
    compare_value(diff, before, after, _("kind"), before->name, after->name);
    for (guint i = 0; i < after->attribute_count; i++) {
        const BwAttribute *attribute = &after->attributes[i];
        compare_value(diff, before, after, attribute->name, bw_element_get(before, attribute->name),
                      attribute->value);
    }
    for (guint i = 0; i < before->attribute_count; i++) {
        const BwAttribute *attribute = &before->attributes[i];
        if (!bw_element_attribute(after, attribute->name))
            compare_value(diff, before, after, attribute->name, attribute->value, NULL);
    }
    compare_value(diff, before, after, _("text"), before->text, after->text);
}

/* For each child, whether it has kept its order among those that had this parent before. */
static gboolean *
find_unmoved(const BwDiff *diff, const BwElement *parent)
{
    g_autofree guint *starts = g_new(guint, parent->child_count + 1);
    g_autofree guint *positions = g_new(guint, parent->child_count + 1);
    gboolean *unmoved = g_new0(gboolean, parent->child_count + 1);
    guint count = 0;

    for (guint i = 0; i < parent->child_count; i++) {
        const BwElement *old = partner_of(diff, parent->children[i]);

        if (!old || old->parent != partner_of(diff, parent))
            continue;
        unmoved[i] = TRUE;
        if (bw_order_matters(old)) {
            positions[count] = i;
            starts[count++] = (guint)old->start;
        }
    }

    g_autofree gboolean *rising = bw_mark_rising(starts, count);
    for (guint i = 0; i < count; i++)
        unmoved[positions[i]] = rising[i];
    return unmoved;
}

static void
note_move(BwDiff *diff, const BwElement *before, const BwElement *after, guint position)
{
    g_autofree char *from = bw_describe_element(before->parent);
    g_autofree char *to = bw_describe_element(after->parent);

    note(diff, before, after, BW_MOVED,
         before->parent == partner_of(diff, after->parent)
             ? g_strdup_printf(_("to place %u among its siblings"), position + 1)
             : g_strdup_printf(_("from %s to %s"), from, to));
}

static void
compare_children(BwDiff *diff, const BwElement *parent)
{
    g_autofree gboolean *unmoved = find_unmoved(diff, parent);

    for (guint i = 0; i < parent->child_count; i++) {
        const BwElement *child = parent->children[i], *old = partner_of(diff, child);

        if (!old)
            note(diff, NULL, child, BW_ADDED, NULL);
        if (old && !unmoved[i])
            note_move(diff, old, child, i);
        if (old)
            compare_own(diff, old, child);
        if (child->child_count > 0)
            compare_children(diff, child);
    }
}

static void
find_removed(BwDiff *diff, const BwElement *element)
{
    if (!partner_of(diff, element))
        note(diff, element, NULL, BW_REMOVED, NULL);
    for (guint i = 0; i < element->child_count; i++)
        find_removed(diff, element->children[i]);
}

BwDiff *
bw_diff_new(const BwDocument *before, const BwDocument *after)
{
    BwDiff *diff = g_new(BwDiff, 1);

    *diff = (BwDiff){ g_ptr_array_new_with_free_func(free_difference), bw_match(before, after),
                      g_hash_table_new(NULL, NULL) };
    compare_own(diff, bw_document_root(before), bw_document_root(after));
    compare_children(diff, bw_document_root(after));
    find_removed(diff, bw_document_root(before));
    return diff;
}

void
bw_diff_free(BwDiff *diff)
{
    if (!diff)
        return;
    g_ptr_array_unref(diff->differences);
    g_hash_table_unref(diff->partners);
    g_hash_table_unref(diff->by_element);
    g_free(diff);
}

gboolean
bw_difference_is_implied(const BwDiff *diff, const BwDifference *difference)
{
    const BwElement *element = difference->after ? difference->after : difference->before;
    const BwDifference *outer = g_hash_table_lookup(diff->by_element, element->parent);

    return outer && (outer->kinds & difference->kinds & (BW_ADDED | BW_REMOVED));
}

const char *
bw_difference_verb(const BwDifference *difference)
{
    if (difference->kinds & (BW_ADDED | BW_REMOVED))
        return difference->kinds & BW_ADDED ? _("added") : _("removed");
    if (difference->kinds == (BW_MOVED | BW_CHANGED))
        return _("moved and changed");
    return difference->kinds & BW_MOVED ? _("moved") : _("changed");
}
