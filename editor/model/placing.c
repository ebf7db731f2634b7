/* Finding a place for nodes, and putting them there. */
#include "model/placing-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

GPtrArray *
bw_nodes_of_one(const BwElement *node)
{
    GPtrArray *nodes = g_ptr_array_new();

    g_ptr_array_add(nodes, (gpointer)node);
    return nodes;
}

gboolean
bw_nodes_are_siblings(const GPtrArray *nodes)
{
    BW_EACH(BwElement, node, nodes) {
        if (node->parent != ((const BwElement *)nodes->pdata[0])->parent)
            return FALSE;
    }
    return TRUE;
}

const BwElement *
bw_node_sibling(const BwElement *node, int direction)
{
    const BwElement *parent = node->parent;

    for (int i = (int)bw_element_index(node) + direction; i >= 0 && i < (int)parent->child_count;
         i += direction) {
        if (bw_element_is_in_graph(parent->children[i]))
            return parent->children[i];
    }
    return NULL;
}

/* ---- Putting ---- */

static void
append_loose(GString *xml, double x, double y, const char *nodes)
{
    g_string_append_printf(xml, "<loose x=\"%ld\" y=\"%ld\">\n%s\n</loose>\n", lround(x), lround(y),
                           nodes);
}

/* Returns the address of the first node. */
static BwAddress
insert_loose(BwSteps *steps, const BwAddress *tree, double x, double y, const char *nodes)
{
    g_autoptr(GString) xml = g_string_new(NULL);

    append_loose(xml, x, y, nodes);

    BwAddress place = bw_steps_insert(steps, tree, BW_LAST, xml->str, 1);
    place.steps[place.depth++] = 0;
    return place;
}

static void
park_displaced(BwSteps *steps)
{
    if (steps->command->refusal || steps->displaced.depth == 0)
        return;

    const BwElement *displaced = bw_address_find(&steps->displaced, steps->command->after);
    g_autofree char *xml = bw_element_to_xml(displaced);
    BwAddress tree = bw_address_of(bw_element_tree(displaced));

    g_array_append_val(steps->leaving, steps->displaced);
    /* The layout moves it aside from there. */
    insert_loose(steps, &tree, 0, 0, xml);
    bw_steps_take_out(steps);
}

/* Why the nodes cannot go under `parent`; or NULL, and then which child must make way. */
static char *
check_room(const BwUnit *unit, const BwElement *parent, const GPtrArray *nodes, gboolean moving,
           const BwElement **displaced)
{
    g_autoptr(GHashTable) leaving = g_hash_table_new(NULL, NULL);
    const BwElement *first = NULL;
    const char *title = bw_element_title(parent);
    guint count = 0;

    BW_EACH(BwElement, node, nodes) {
        if (moving)
            g_hash_table_add(leaving, node);
        if (bw_tag_is(node->name, "Transition") && bw_is_part_of(unit, node->name, parent->name))
            continue;
        first = first ? first : node;
        count++;
    }
    if (!first || (moving && first->parent == parent && bw_nodes_are_siblings(nodes)))
        return NULL;

    BwRoom room = bw_room_under(unit, parent, first->name, leaving);
    if (room.taken + count <= room.most)
        return NULL;
    if (room.most == 1 && count == 1) {
        *displaced = room.last;
        return NULL;
    }
    if (room.most == 0 && bw_element_is_state(parent))
        return g_strdup_printf(_("“%s” can have a body or states of its own, but not both"), title);
    if (room.most == 0)
        return g_strdup_printf(_("“%s” cannot have children"), title);
    return g_strdup_printf(count == 1 ? _("“%s” has no room for another child")
                                      : _("“%s” has no room for so many children"),
                           title);
}

BwCommand *
bw_place_nodes(const BwUnit *unit, BwSpot spot, const GPtrArray *nodes, gboolean moving)
{
    const BwElement *displaced = NULL;
    char *refusal = spot.loose ? NULL : check_room(unit, spot.parent, nodes, moving, &displaced);

    if (refusal)
        return bw_command_new_refusal(spot.parent, refusal);

    g_auto(BwStarter) starter = bw_starter_new(unit, spot.parent);
    g_autoptr(GString) xml = g_string_new(NULL);
    BW_EACH(BwElement, node, nodes) {
        const char *part = bw_part_between(unit, spot.parent->name, node->name);
        g_autofree char *own = bw_element_to_xml(node);
        g_autofree char *whole = part ? bw_starter_node(&starter, part, own) : NULL;

        g_string_append_printf(xml, "%s%s", xml->len > 0 ? "\n" : "", whole ? whole : own);
    }

    BwSteps steps = bw_steps_begin(spot.parent, moving ? nodes : NULL);
    BwAddress parent = bw_address_of(spot.parent);
    steps.displaced = bw_address_of(displaced);

    BwAddress place = spot.loose
                          ? insert_loose(&steps, &parent, spot.x, spot.y, xml->str)
                          : bw_steps_insert(&steps, &parent, spot.index, xml->str, nodes->len);
    for (guint i = 0; i < nodes->len && !steps.command->refusal; i++) {
        BwAddress own = place;

        own.steps[own.depth - 1] += i;
        if (bw_part_between(unit, spot.parent->name, ((const BwElement *)nodes->pdata[i])->name))
            own.steps[own.depth++] = 0;
        bw_command_add_to_group(steps.command, &own);
    }
    bw_steps_take_out(&steps);
    park_displaced(&steps);
    return bw_steps_end(&steps);
}

static BwCommand *
place_new(const BwUnit *unit, BwSpot spot, const char *xml)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) made = bw_document_from_text("new", xml, diagnostics);

    if (!made)
        return bw_command_new_refusal(spot.parent,
                                      g_strdup(bw_diagnostics_get(diagnostics, 0)->message));

    g_autoptr(GPtrArray) nodes = bw_nodes_of_one(bw_document_root(made));
    return bw_place_nodes(unit, spot, nodes, FALSE);
}

BwCommand *
bw_command_new_add(const BwUnit *unit, BwSpot spot, const char *name)
{
    g_auto(BwStarter) starter = bw_starter_new(unit, spot.parent);
    g_autofree char *xml = bw_starter_node(&starter, name, NULL);

    return place_new(unit, spot, xml);
}

BwCommand *
bw_command_new_link(const BwUnit *unit, const BwElement *from, const BwElement *target)
{
    if (!bw_element_is_state(target) || bw_element_machine(target) != bw_element_machine(from))
        return bw_command_new_refusal(
            from, g_strdup(_("A transition can only lead to a state of its own machine")));
    if (!bw_element_get(target, "name"))
        return bw_command_new_refusal(from, g_strdup(_("That state needs a name first")));
    if (!bw_element_is_transition(from)) {
        g_auto(BwStarter) starter = bw_starter_new(unit, from);
        g_autofree char *xml = bw_starter_transition(&starter, target);

        return place_new(unit, (BwSpot){ .parent = from, .index = BW_LAST }, xml);
    }

    BwCommand *command = bw_command_new(from);
    g_autoptr(BwEdit) edit = bw_edit_new(from->document);
    bw_edit_set_attribute(edit, from, bw_element_get(from, "_end") ? "_end" : "end", NULL);
    bw_edit_set_attribute(edit, from, bw_transition_port(unit, from),
                          bw_element_get(target, "name"));
    bw_command_commit(command, edit);
    return command;
}

/* ---- Moving ---- */

static gboolean
is_parked_alone(const BwElement *node)
{
    return bw_element_is_loose(node->parent) && node->parent->child_count == 1;
}

BwCommand *
bw_command_new_park(const GPtrArray *nodes, const BwSpot *spots)
{
    const BwElement *tree = spots[0].parent;
    g_autoptr(BwEdit) edit = bw_edit_new(tree->document);
    g_autoptr(GString) xml = g_string_new(NULL);
    BwSteps steps = bw_steps_begin(tree, NULL);

    for (guint i = 0; i < nodes->len; i++) {
        const BwElement *node = nodes->pdata[i];
        BwAddress place = bw_address_of(node);

        if (is_parked_alone(node) && node->parent->parent == tree) {
            g_autofree char *x = g_strdup_printf("%ld", lround(spots[i].x));
            g_autofree char *y = g_strdup_printf("%ld", lround(spots[i].y));

            bw_edit_set_attribute(edit, node->parent, "x", x);
            bw_edit_set_attribute(edit, node->parent, "y", y);
        } else {
            g_autofree char *own = bw_element_to_xml(node);

            append_loose(xml, spots[i].x, spots[i].y, own);
            g_array_append_val(steps.leaving, place);
            place = bw_address_of(tree);
            place.steps[place.depth++] = tree->child_count + steps.leaving->len - 1;
            place.steps[place.depth++] = 0;
        }
        bw_command_add_to_group(steps.command, &place);
    }
    if (xml->len > 0)
        bw_edit_insert(edit, tree, tree->child_count, xml->str);
    bw_command_commit(steps.command, edit);
    bw_steps_take_out(&steps);
    return bw_steps_end(&steps);
}

/* Whether they already stand together at `spot`. */
static gboolean
stay_put(const GPtrArray *nodes, BwSpot spot)
{
    const BwElement *first = nodes->pdata[0];
    const BwElement *last = nodes->pdata[nodes->len - 1];

    if (first->parent != spot.parent || !bw_nodes_are_siblings(nodes))
        return FALSE;

    guint from = bw_element_index(first);
    guint to = MIN(spot.index, spot.parent->child_count);
    return bw_element_index(last) + 1 == from + nodes->len &&
           (to >= from || !bw_node_sibling(first, -1)) &&
           (to <= from + nodes->len || !bw_node_sibling(last, 1));
}

BwCommand *
bw_command_new_move_all(const BwUnit *unit, const GPtrArray *nodes, BwSpot spot)
{
    BW_EACH(BwElement, node, nodes) {
        if (bw_element_is_within(spot.parent, node))
            return bw_command_new_refusal(node,
                                          g_strdup(_("A node cannot go inside its own branch")));
    }
    if (spot.loose && nodes->len == 1)
        return bw_command_new_park(nodes, &spot);
    if (!spot.loose && stay_put(nodes, spot))
        return bw_command_new(nodes->pdata[0]);
    return bw_place_nodes(unit, spot, nodes, TRUE);
}

BwCommand *
bw_command_new_move(const BwUnit *unit, const BwElement *node, BwSpot spot)
{
    g_autoptr(GPtrArray) nodes = bw_nodes_of_one(node);

    return bw_command_new_move_all(unit, nodes, spot);
}

/* ---- Where a node is expected ---- */

static gboolean
has_room(const BwUnit *unit, const BwElement *parent, const char *name, guint count)
{
    BwRoom room = bw_room_under(unit, parent, name, NULL);

    return room.taken + count <= room.most;
}

BwSpot
bw_spot_after(const BwUnit *unit, const BwElement *near, const char *name, guint count)
{
    if (!bw_element_is_tree(near) && has_room(unit, near->parent, name, count))
        return (BwSpot){ .parent = near->parent, .index = bw_element_index(near) + 1 };
    return (BwSpot){ .parent = bw_element_tree(near), .loose = TRUE };
}

/* In the nearest holder of such parts. A state goes beside a state, and not into it. */
static gboolean
find_spot_for_part(const BwUnit *unit, const BwElement *near, const char *name, BwSpot *spot)
{
    const BwElement *inner = NULL;

    for (const BwElement *at = near; at->parent; inner = at, at = at->parent) {
        gboolean is_peer = bw_tag_is(name, "State") && bw_tag_is(at->name, "State") &&
                           !(inner && bw_tag_is(inner->name, "State"));

        if (bw_is_part_of(unit, name, at->name) && !is_peer) {
            *spot =
                (BwSpot){ .parent = at, .index = inner ? bw_element_index(inner) + 1 : BW_LAST };
            return TRUE;
        }
    }
    return FALSE;
}

BwSpot
bw_spot_near(const BwUnit *unit, const BwElement *near, const char *name, guint count,
             gboolean descend)
{
    BwSpot spot;

    if (find_spot_for_part(unit, near, name, &spot))
        return spot;
    /* An empty part comes before a new one. */
    for (guint i = 0; bw_part_between(unit, near->name, name) && i < near->child_count; i++) {
        if (has_room(unit, near->children[i], name, count))
            return (BwSpot){ .parent = near->children[i], .index = BW_LAST };
    }
    if (has_room(unit, near, name, count))
        return (BwSpot){ .parent = near, .index = BW_LAST };

    const BwElement *child = bw_room_under(unit, near, name, NULL).last;
    spot = bw_spot_after(unit, near, name, count);
    return spot.loose && descend && child ? bw_spot_near(unit, child, name, count, TRUE) : spot;
}

BwCommand *
bw_command_new_add_near(const BwUnit *unit, const BwElement *near, const char *name)
{
    gboolean can_wrap = bw_catalog_find(unit, name).max_children > 0;
    BwSpot spot = bw_spot_near(unit, near, name, 1, !can_wrap);

    g_assert(spot.parent);
    if (!spot.loose || !can_wrap)
        return bw_command_new_add(unit, spot, name);

    const BwElement *child = bw_room_under(unit, near, name, NULL).last;
    return bw_command_new_wrap(unit, child ? child : near, name);
}
