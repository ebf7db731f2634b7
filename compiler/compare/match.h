/* Which element of one version of a file is which of another. */
#pragma once

#include "document/document.h"

/* Maps each element that has a partner to it, both ways. Nodes go by _id, wherever they have
   moved; declarations by name; the rest by content, and then by place. */
GHashTable *bw_match(const BwDocument *one, const BwDocument *other);

/* What an element is known by among its siblings: a declaration's name, an entity's id, or what an
   override, delete or wire names. Else NULL. */
char *bw_declared_name(const BwElement *element);
/* At the top of a file, only the order of a brick's uses means anything. Not for the root. */
gboolean bw_order_matters(const BwElement *element);
/* Equal for elements with the same tag, attributes, text and children. */
guint64 bw_fingerprint(const BwElement *element);
/* For people: `Wait “Rest” (k3x9) in tree Guard`. */
char *bw_describe_element(const BwElement *element);
/* Marks the longest run of `count` numbers that rises, which need not be next to each other. */
gboolean *bw_mark_rising(const guint *numbers, guint count);
