/* Chooses random nodes, which make-*.c fill in. */
#include "generator.h"

enum {
    MAX_NESTING = 6
};

Attribute *
add(Node *node, const char *name)
{
    Attribute *attribute = &node->attributes[node->attribute_count++];

    attribute->name = name;
    return attribute;
}

void
add_word(Node *node, const char *name, const char *word)
{
    if (word)
        add(node, name)->word = word;
}

Node *
new_node(Generator *g, NodeKind kind)
{
    Node *node = ARENA_NEW(Node, 1);

    node->kind = kind;
    node->id = arena_printf("n%d", ++g->node_count);
    return node;
}

bool
add_children(Generator *g, Node *node, int depth, int least, int most)
{
    const int count = least + roll(&g->dice, most - least + 1);

    while (node->child_count < count) {
        Node *child = generate_node(g, (Place){ node, depth + 1 });

        node->children[node->child_count++] = child;
    }
    node->has_disabled_child = chance(&g->dice, 3);
    return true;
}

bool
add_child(Generator *g, Node *node, Place place)
{
    return add_children(g, node, place.depth, 1, 1);
}

bool
add_child_within(Generator *g, Node *node, Place place, Limits limits)
{
    const Limits outer = g->limits;

    g->limits = limits;
    add_children(g, node, place.depth, node->child_count + 1, node->child_count + 1);
    g->limits = outer;
    return true;
}

void
add_arguments(Generator *g, Node *node, const Ports *ports)
{
    const int start = roll(&g->dice, MAX(ports->count, 1));

    /* Not in the order of the declaration, which is the order of evaluation. */
    for (int i = 0; i < ports->count; i++) {
        const Variable *port = &ports->at[(start + i) % ports->count];
        const bool optional = port->has_initial || port->role == R_OUT;

        if (port->role == R_STATE || (optional && chance(&g->dice, 30)))
            continue;
        if (node->tree && port->role == R_IN && g->program->tuned && chance(&g->dice, 60)) {
            add(node, port->name)->port = literal_expr(pick_constant(g, port->type));
            continue;
        }
        if (node->tree && port->role == R_IN && chance(&g->dice, 25)) {
            add(node, port->name)->port = variable_expr(pick_variable(g, port->type, false));
            continue;
        }
        add(node, port->name)->port = port->role == R_IN
                                          ? generate_port(g, port->type)
                                          : variable_expr(pick_variable(g, port->type, true));
    }
}

/* ---- Choosing ---- */

static bool
is_main(const Generator *g)
{
    return g->tree == &g->program->trees[g->program->plain_tree_count - 1];
}

static NodeKind
pick_kind(Generator *g, Place place)
{
    const NodeKind parent = place.parent ? place.parent->kind : N_TREE;
    const bool is_first = place.parent && place.parent->child_count == 0;
    const bool is_leaf = g->room <= 0 || place.depth >= MAX_NESTING ||
                         chance(&g->dice, place.depth == 0 ? 4 : 15 + 10 * place.depth);
    const int first = is_leaf ? FIRST_LEAF : 0;
    const int end = is_leaf ? NODE_KIND_COUNT : FIRST_LEAF;
    int total = 0;

    /* Guards where designers put them. */
    if (parent == N_SELECTOR && g->room > 0 && chance(&g->dice, 45))
        return N_IF;
    if (place.parent && parent == N_TREE && chance(&g->dice, 15))
        return N_SLOT;
    if (g->program->steady && is_main(g) && !g->forked && place.depth < 3 && !is_leaf &&
        chance(&g->dice, 60)) {
        g->forked = true;
        return chance(&g->dice, 80) ? N_PARALLEL : N_PARALLEL_ALL;
    }
    if (is_first && chance(&g->dice, 40) &&
        (parent == N_REACTIVE_SEQUENCE || parent == N_REACTIVE_SELECTOR ||
         parent == N_REACTIVE_IF_ELSE))
        return N_CHECK;

    for (int kind = first; kind < end; kind++)
        total += g->weights[kind];

    int kind = first;
    for (int left = roll(&g->dice, total); left >= g->weights[kind]; kind++)
        left -= g->weights[kind];
    return (NodeKind)kind;
}

Node *
generate_node(Generator *g, Place place)
{
    static bool (*const makers[NODE_KIND_COUNT])(Generator *, Node *, Place) = {
#define X(id, name, tag) make_##name,
        NODES(X)
#undef X
    };
    Node *node;

    /* So that the first child does not take it all. */
    if (g->program->steady && is_main(g) && place.depth <= 3 && place.parent &&
        (place.parent->kind == N_PARALLEL || place.parent->kind == N_PARALLEL_ALL))
        g->room = MAX(g->room, 8);
    g->room--;
    g->tree->size++;
    do
        node = new_node(g, pick_kind(g, place));
    while (!makers[node->kind](g, node, place));
    return node;
}

Node *
generate_root(Generator *g)
{
    return generate_node(g, (Place){ 0 });
}
