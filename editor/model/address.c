#include "model/address.h"

#include "check/unit.h"

guint
bw_element_index(const BwElement *element)
{
    guint index = 0;

    while (element->parent->children[index] != element)
        index++;
    return index;
}

BwAddress
bw_address_of(const BwElement *element)
{
    BwAddress address = { 0 };

    for (const BwElement *at = element; at && at->parent; at = at->parent)
        address.depth++;
    guint level = address.depth;
    for (const BwElement *at = element; at && at->parent; at = at->parent)
        address.steps[--level] = bw_element_index(at);
    return address;
}

const BwElement *
bw_address_find(const BwAddress *address, const BwDocument *document)
{
    const BwElement *element = bw_document_root(document);

    for (guint level = 0; level < address->depth; level++) {
        if (address->steps[level] >= element->child_count)
            return NULL;
        element = element->children[address->steps[level]];
    }
    return element;
}

static gboolean
share_steps(const BwAddress *a, const BwAddress *b, guint count)
{
    return memcmp(a->steps, b->steps, count * sizeof a->steps[0]) == 0;
}

gboolean
bw_address_equal(const BwAddress *a, const BwAddress *b)
{
    return a->depth == b->depth && share_steps(a, b, a->depth);
}

/* The step of `address` that counts the siblings of `other`, if it has one. */
static guint *
step_beside(BwAddress *address, const BwAddress *other)
{
    if (other->depth == 0 || address->depth < other->depth ||
        !share_steps(address, other, other->depth - 1))
        return NULL;
    return &address->steps[other->depth - 1];
}

void
bw_address_follow_insert(BwAddress *address, const BwAddress *other)
{
    guint *step = step_beside(address, other);

    if (step && *step >= other->steps[other->depth - 1])
        ++*step;
}

void
bw_address_follow_remove(BwAddress *address, const BwAddress *other)
{
    guint *step = step_beside(address, other);

    if (step && *step == other->steps[other->depth - 1])
        address->depth = 0;
    else if (step && *step > other->steps[other->depth - 1])
        --*step;
}

gboolean
bw_element_is_within(const BwElement *element, const BwElement *ancestor)
{
    while (element && element != ancestor)
        element = element->parent;
    return element != NULL;
}

gboolean
bw_element_is_tree(const BwElement *element)
{
    return element->parent && !element->parent->parent && g_str_equal(element->name, "tree");
}

gboolean
bw_element_is_loose(const BwElement *element)
{
    return element->parent && bw_element_is_tree(element->parent) &&
           g_str_equal(element->name, "loose");
}

const BwElement *
bw_element_tree(const BwElement *element)
{
    while (element && !bw_element_is_tree(element))
        element = element->parent;
    return element;
}

gboolean
bw_element_is_in_graph(const BwElement *element)
{
    const BwElement *tree = bw_element_tree(element);

    if (!tree || element == tree || bw_element_is_loose(element))
        return FALSE;
    while (element->parent != tree)
        element = element->parent;
    return bw_element_is_loose(element) || bw_element_is_node(element);
}

gboolean
bw_element_is_of_level(const BwElement *element)
{
    static const char *const tags[] = { "entity", "block",   "uses",       "template", "override",
                                        "delete", "connect", "disconnect", NULL };

    return element->parent && !element->parent->parent && bw_document_is_brick(element->document) &&
           g_strv_contains(tags, element->name);
}
