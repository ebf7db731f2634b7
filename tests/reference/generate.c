/* Random declarations. */
#include "generator.h"

#include <string.h>

const Type *
pick_type(Generator *g)
{
    if (g->program->tuned && chance(&g->dice, 70))
        return TYPE(INT);

    /* The first three are in every program, and get enough use. */
    const int first = g->palette_count > 3 && chance(&g->dice, 30) ? 3 : 0;

    return g->palette[first + roll(&g->dice, g->palette_count - first)];
}

bool
is_concurrent(const Generator *g)
{
    return g->program->concurrent && !g->tree->event;
}

const Variable *
pick_variable(Generator *g, const Type *type, bool writable)
{
    const Variable *chosen = NULL;
    int total = 0;

    for (int i = 0; i < g->scope_count; i++) {
        const Variable *variable = g->scope[i];
        const int weight = variable->role >= R_IN ? 8 : 1;
        const bool shared = variable->role == R_GROUP || variable->role == R_WORLD;

        if ((type && variable->type != type) ||
            (writable && (variable->role == R_IN || (shared && is_concurrent(g)))))
            continue;
        total += weight;
        if (roll(&g->dice, total) < weight)
            chosen = variable;
    }
    return chosen;
}

const Host *
pick_host(Generator *g, HostKind kind, const Type *returns)
{
    const Host *chosen = NULL;
    int seen = 0;

    for (int i = 0; i < g->program->host_count; i++) {
        const Host *host = &g->program->hosts[i];

        if (host->kind == kind && host->returns == returns && roll(&g->dice, ++seen) == 0)
            chosen = host;
    }
    return chosen;
}

Value
pick_constant(Generator *g, const Type *type)
{
    const Referents referents = { .tree_count = g->program->plain_tree_count };

    return value_random(&g->dice, type, &referents);
}

static void
add_type(Generator *g, const Type *type)
{
    for (int i = 0; i < g->palette_count; i++) {
        if (g->palette[i] == type)
            return;
    }
    g->palette[g->palette_count++] = type;
    if (type->element)
        add_type(g, type->element);
}

static Variable
make_variable(Generator *g, const char *name, const Type *type, Role role)
{
    Variable variable = { .name = name, .type = type, .role = role };

    variable.has_initial = role != R_OUT && chance(&g->dice, role >= R_IN ? 35 : 75);
    variable.initial = variable.has_initial ? pick_constant(g, type) : value_zero(type);
    variable.keep = role == R_STATE && chance(&g->dice, 40);
    return variable;
}

static void
add_port(Generator *g, Ports *ports, Role role)
{
    static const char *const names[MAX_PORTS] = { "p0", "p1", "p2", "p3", "p4", "p5" };

    ports->at[ports->count] = make_variable(g, names[ports->count], pick_type(g), role);
    ports->count++;
}

static void
add_ports(Generator *g, Ports *ports, int most, bool only_in)
{
    static const Role roles[] = { R_IN, R_IN, R_IN, R_OUT, R_INOUT };

    for (int left = roll(&g->dice, most + 1); left > 0; left--)
        add_port(g, ports, only_in ? R_IN : PICK(&g->dice, roles));
}

static void
add_globals(Generator *g)
{
    static const Role scopes[] = { R_AGENT, R_AGENT, R_GROUP, R_WORLD };
    Program *program = g->program;

    /* One of each type, so that there is always one to read or write, and then a few more. */
    program->global_count = g->palette_count + 1 + roll(&g->dice, 3);
    for (int i = 0; i < program->global_count; i++) {
        const Type *type = i < g->palette_count ? g->palette[i] : pick_type(g);

        program->globals[i] =
            make_variable(g, arena_printf("g%d", i), type, PICK(&g->dice, scopes));
        if (program->steady && chance(&g->dice, 70))
            program->globals[i].role = R_AGENT;
        if (program->concurrent)
            program->globals[i].role = i < g->palette_count ? R_AGENT : scopes[2 + i % 2];
    }
}

static void
add_hosts(Generator *g)
{
    static const char *const names[HOST_KIND_COUNT] = { "Act", "Do", "Is", "Get", "Steer" };
    static const HostKind kinds[] = { H_ACTION,    H_ACTION,   H_INSTANT,  H_INSTANT,
                                      H_CONDITION, H_FUNCTION, H_FUNCTION, H_CONTROL };

    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        Host *host = &g->program->hosts[g->program->host_count++];

        host->kind = kinds[i];
        host->name = arena_printf("%s%zu", names[host->kind], i);
        host->returns = host->kind == H_FUNCTION ? pick_type(g) : NULL;

        const bool simple = g->program->steady && chance(&g->dice, 70);
        add_ports(g, &host->ports, simple ? 1 : 3,
                  simple || host->kind == H_CONDITION || host->kind == H_FUNCTION);
        if (simple || (host->kind != H_ACTION && host->kind != H_CONTROL))
            continue;
        for (int left = roll(&g->dice, 3); left > 0; left--)
            add_port(g, &host->ports, R_STATE);
    }
}

static void
add_events(Generator *g)
{
    g->program->event_count =
        g->program->scripted ? 1 + roll(&g->dice, MAX_EVENTS) : roll(&g->dice, MAX_EVENTS + 1);
    g->program->event_tree_count = g->program->event_count ? 1 + roll(&g->dice, 3) : 0;
    for (int i = 0; i < g->program->event_count; i++) {
        Event *event = &g->program->events[i];

        event->name = arena_printf("Event%d", i);
        add_ports(g, &event->fields, 3, true);
    }
}

static void
fill_tree(Generator *g, Tree *tree, int room)
{
    const Program *program = g->program;

    g->tree = tree;
    g->room = room;
    g->limits = (Limits){ .instant = tree->instant, .no_skip = tree->instant && !tree->event };
    g->scope_count = 0;
    for (int i = 0; i < program->global_count; i++)
        g->scope[g->scope_count++] = &program->globals[i];
    for (int i = 0; i < tree->ports.count; i++)
        g->scope[g->scope_count++] = &tree->ports.at[i];

    tree->local_count = roll(&g->dice, MAX_LOCALS);
    for (int i = 0; i < tree->local_count; i++) {
        const Variable *hidden = &program->globals[i];

        if (chance(&g->dice, 5))
            tree->locals[i] = make_variable(g, hidden->name, hidden->type, R_LOCAL);
        else
            tree->locals[i] = make_variable(g, arena_printf("v%d", i), pick_type(g), R_LOCAL);
        g->scope[g->scope_count++] = &tree->locals[i];
    }
    tree->root = generate_root(g);
}

static void
add_trees(Generator *g)
{
    Program *program = g->program;

    for (int i = 0; i < program->plain_tree_count; i++) {
        Tree *tree = &program->trees[i];
        const bool last = i + 1 == program->plain_tree_count;

        tree->name = arena_printf("T%d", i + 1);
        tree->instant = !last && chance(&g->dice, 25);
        add_ports(g, &tree->ports, last ? 2 : 4, false);
        if (!last)
            add_port(g, &tree->ports, R_IN + roll(&g->dice, 3));
        fill_tree(g, tree, last ? 6 + roll(&g->dice, 25) : 3 + roll(&g->dice, 8));
        program->tree_count++;
    }
    for (int left = program->event_tree_count; left > 0; left--) {
        Tree *tree = &program->trees[program->tree_count];

        tree->name = arena_printf("On%d", program->tree_count);
        tree->event = &program->events[roll(&g->dice, program->event_count)];
        tree->ports = tree->event->fields;
        tree->instant = true;
        tree->disabled = chance(&g->dice, 15);
        fill_tree(g, tree, 1 + roll(&g->dice, 7));
        program->tree_count++;
    }
}

/* Nodes whose rules meet in halts and in sleep, so that some programs hold little else. */
static void
favour_a_theme(Generator *g)
{
    static const NodeKind themes[][6] = {
        { N_REACTIVE_SELECTOR, N_REACTIVE_SEQUENCE, N_PARALLEL, N_RUN, N_SLOT, N_HOST },
        { N_FINALLY, N_REPEAT, N_AFTER, N_RUN, N_SLOT, N_TREE },
        { N_FINALLY, N_SEQUENCE, N_START, N_STOP, N_WAIT_FOR, N_HOST },
        { N_STATE_MACHINE, N_PARALLEL, N_WAIT_FOR, N_RAISE, N_WAIT, N_SLOT },
        { N_UTILITY, N_EVERY, N_TIMEOUT, N_WAIT, N_WAIT_UNTIL, N_SCRIPT },
        { N_CONTROL, N_FINALLY, N_RANDOM_SEQUENCE, N_RUN, N_SLOT, N_SKIP },
    };
    const NodeKind *theme = PICK(&g->dice, themes);

    for (size_t i = 0; i < G_N_ELEMENTS(themes[0]); i++)
        g->weights[theme[i]] += 20 + roll(&g->dice, 40);
}

static void
choose_weights(Generator *g)
{
    static const int factors[] = { 0, 1, 1, 1, 2, 5 };
    static const int usual[NODE_KIND_COUNT] = {
        [N_SEQUENCE] = 5,
        [N_SELECTOR] = 5,
        [N_REACTIVE_SEQUENCE] = 3,
        [N_REACTIVE_SELECTOR] = 3,
        [N_PARALLEL] = 2,
        [N_IF] = 2,
        [N_TREE] = 8,
        [N_HOST] = 12,
        [N_WAIT] = 3,
        [N_CHECK] = 4,
        [N_SCRIPT] = 6,
        [N_LOG] = 2,
        [N_STATE_MACHINE] = 2,
        [N_FINALLY] = 2,
        [N_SLOT] = 3,
    };

    for (int kind = 0; kind < NODE_KIND_COUNT; kind++)
        g->weights[kind] = MAX(usual[kind], 1) * PICK(&g->dice, factors);
    g->weights[N_SEQUENCE]++;
    g->weights[N_HOST] += 3;
    g->weights[N_CONTROL]++;
    g->weights[N_TREE] += 25;
    g->effects = 25;
    if (g->program->calm) {
        g->weights[N_WAIT] += 10;
        g->weights[N_WAIT_UNTIL] += 5;
        g->effects = 4;
    }
    if (g->program->scripted) {
        static const NodeKind favoured[] = { N_RAISE, N_WAIT_FOR, N_START,   N_START,
                                             N_STOP,  N_RUN,      N_FINALLY, N_STATE_MACHINE };

        for (size_t i = 0; i < G_N_ELEMENTS(favoured); i++)
            g->weights[favoured[i]] += 4 * PICK(&g->dice, factors);
    }
    if (chance(&g->dice, 35))
        favour_a_theme(g);
    if (g->program->watchful) {
        g->weights[N_SELECTOR] += 20;
        g->weights[N_REACTIVE_SEQUENCE] += 10;
        g->weights[N_REACTIVE_SELECTOR] += 10;
        g->weights[N_HOST] += 25;
        g->effects = 2;
    }
    if (g->program->tuned) {
        g->weights[N_TREE] += 40;
        g->weights[N_SCRIPT] += 20;
        g->weights[N_PARALLEL] += 10;
        g->weights[N_SLOT] = 0;
        g->effects = 70;
    }
    if (g->program->steady) {
        g->weights[N_CONTROL] = g->weights[N_SLOT] = g->weights[N_RUN] = 0;
        g->weights[N_START] = g->weights[N_STOP] = 0;
        g->weights[N_WAIT] += 8;
        g->weights[N_LOOP] += 5;
        g->weights[N_STATE_MACHINE] += 8;
    }
}

Program *
generate_program(uint64_t seed)
{
    Generator g = { .dice = { seed * UINT64_C(0x9e3779b97f4a7c15) },
                    .program = ARENA_NEW(Program, 1) };

    g.program->concurrent = seed % CONCURRENT_EVERY == 0;
    g.program->paced = seed % 9 < 2;
    g.program->tuned = seed % 13 == 12;
    g.program->steady = seed % 17 % 5 == 1;
    g.program->calm = chance(&g.dice, 50);
    g.program->watchful = chance(&g.dice, 35) || g.program->steady;
    g.program->scripted = chance(&g.dice, 40);
    g.program->plain_tree_count = chance(&g.dice, 20) ? 1 : 2 + roll(&g.dice, 3);
    add_type(&g, TYPE(BOOL));
    add_type(&g, TYPE(INT));
    add_type(&g, TYPE(FLOAT));
    for (int left = roll(&g.dice, 5); left > 0; left--)
        add_type(&g, &types[roll(&g.dice, TYPE_COUNT)]);
    if (g.program->scripted && chance(&g.dice, 40))
        add_type(&g, TYPE(TREE));
    choose_weights(&g);
    add_globals(&g);
    add_hosts(&g);
    add_events(&g);
    add_trees(&g);
    return g.program;
}
