/* Where an element stands in a document, as child indexes from the root. An element dies with its
   document and a hand-written file has no ids, so this is what outlives an edit. */
#pragma once

#include "document/document.h"

/* All zero is the root, which also stands for "nothing". */
typedef struct {
    guint depth;
    guint steps[BW_MAX_DEPTH + 1];
} BwAddress;

/* Accepts NULL. */
BwAddress bw_address_of(const BwElement *element);
/* NULL if the document has nothing there. */
const BwElement *bw_address_find(const BwAddress *address, const BwDocument *document);
gboolean bw_address_equal(const BwAddress *a, const BwAddress *b);

/* Keep `address` on its element when another comes or goes at `other`. An address inside what
   is removed becomes "nothing". */
void bw_address_follow_insert(BwAddress *address, const BwAddress *other);
void bw_address_follow_remove(BwAddress *address, const BwAddress *other);

/* Its place among all the children of its parent. */
guint bw_element_index(const BwElement *element);
/* Whether `element` is `ancestor` or lies inside it. */
gboolean bw_element_is_within(const BwElement *element, const BwElement *ancestor);
/* The <tree> that is or holds the element, or NULL. Accepts NULL. */
const BwElement *bw_element_tree(const BwElement *element);
gboolean bw_element_is_tree(const BwElement *element);
gboolean bw_element_is_loose(const BwElement *element);
/* Whether it is a node of a tree, wired or parked. Accepts NULL. */
gboolean bw_element_is_in_graph(const BwElement *element);
/* Whether it stands at the top of a brick, and is edited in the level rather than in a form. */
gboolean bw_element_is_of_level(const BwElement *element);
