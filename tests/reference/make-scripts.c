/* The leaves of level scripts: events and instances. */
#include "generator.h"

static void
add_event(Generator *g, Node *node)
{
    node->event = &g->program->events[roll(&g->dice, g->program->event_count)];
    add_word(node, "event", node->event->name);
}

bool
make_raise(Generator *g, Node *node, Place place G_GNUC_UNUSED)
{
    static const char *const audiences[] = { NULL, NULL, "self", "group", "world" };

    if (g->program->event_count == 0)
        return false;
    add_event(g, node);
    if (chance(&g->dice, 35))
        add(node, "to")->port = generate_receiver(g);
    else
        add_word(node, "to", PICK(&g->dice, audiences));
    add_arguments(g, node, &node->event->fields);
    return true;
}

void
add_awaited_event(Generator *g, Node *node)
{
    add_event(g, node);
    if (chance(&g->dice, 50))
        add(node, "test")->bare = generate_event_test(g, node->event);
    for (int i = node->event->fields.count - 1; i >= 0; i--) {
        const Variable *field = &node->event->fields.at[i];

        if (chance(&g->dice, 50))
            add(node, field->name)->port = variable_expr(pick_variable(g, field->type, true));
    }
}

bool
make_wait_for(Generator *g, Node *node, Place place G_GNUC_UNUSED)
{
    if (g->limits.instant || g->program->event_count == 0)
        return false;
    add_awaited_event(g, node);
    return true;
}

bool
make_enable(Generator *g, Node *node, Place place G_GNUC_UNUSED)
{
    if (g->program->event_tree_count == 0)
        return false;
    node->index = g->program->plain_tree_count + roll(&g->dice, g->program->event_tree_count);
    add_word(node, "tree", arena_printf("On%d", node->index));
    return true;
}

/* Trees that start or run themselves soon outgrow the game, so they are kept rare. */
static bool
add_tree_name(Generator *g, Node *node, int chance_of_own)
{
    const Program *program = g->program;
    const int count =
        MIN(program->tree_count + chance(&g->dice, chance_of_own), program->plain_tree_count);

    if (count == 0)
        return false;
    node->index = roll(&g->dice, count);
    add_word(node, "tree", program->trees[node->index].name);
    return true;
}

static bool
add_tree_value(Generator *g, Node *node)
{
    add(node, "tree")->port = generate_tree_value(g);
    return true;
}

bool
make_start(Generator *g, Node *node, Place place G_GNUC_UNUSED)
{
    if (!is_concurrent(g) && chance(&g->dice, 12))
        return add_tree_value(g, node);
    if (!add_tree_name(g, node, 5))
        return false;

    const Ports *ports = &g->program->trees[node->index].ports;
    for (int i = ports->count - 1; i >= 0; i--) {
        const Variable *port = &ports->at[i];

        if (port->role != R_OUT && (!port->has_initial || chance(&g->dice, 70)))
            add(node, port->name)->port = generate_port(g, port->type);
    }
    return true;
}

bool
make_stop(Generator *g, Node *node, Place place G_GNUC_UNUSED)
{
    return chance(&g->dice, 20) ? add_tree_value(g, node) : add_tree_name(g, node, 70);
}

bool
make_run(Generator *g, Node *node, Place place G_GNUC_UNUSED)
{
    if (g->limits.instant || is_concurrent(g))
        return false;
    return chance(&g->dice, 12) ? add_tree_value(g, node) : add_tree_name(g, node, 2);
}
