/* Random edits of a running program. Every action that starts gets one finish or one halt, and
   agents on a branch that no edit touches do exactly what they do in a world that is left alone.
   Whatever a migration reports has been forecast. */
#include "compare/forecast/forecast.h"
#include "fixture.h"
#include "run/mocks.h"

#include <brickwork/save.h>

enum {
    AGENTS = 8, /* The odd ones are on the untouched branch. */
    EDITS = 12
};

typedef struct {
    const char *open, *close; /* `open` lacks its ">". */
    guint least, most;
    const char *each_open, *each_close, *tail;
} Kind;

static const Kind kinds[] = {
    { "<Work", "</Work>", 0, 0, NULL, NULL, NULL },
    { "<Work", "</Work>", 0, 0, NULL, NULL, NULL },
    { "<Wait seconds='2'", "</Wait>", 0, 0, NULL, NULL, NULL },
    { "<Check test='chance(0.7)'", "</Check>", 0, 0, NULL, NULL, NULL },
    { "<Sequence", "</Sequence>", 1, 4, NULL, NULL, NULL },
    { "<Selector", "</Selector>", 1, 4, NULL, NULL, NULL },
    { "<ReactiveSequence", "</ReactiveSequence>", 1, 3, NULL, NULL, NULL },
    { "<MemorySequence", "</MemorySequence>", 1, 4, NULL, NULL, NULL },
    { "<RandomSequence", "</RandomSequence>", 1, 4, NULL, NULL, NULL },
    { "<Parallel", "</Parallel>", 1, 3, NULL, NULL, NULL },
    { "<ParallelAll", "</ParallelAll>", 1, 3, NULL, NULL, NULL },
    { "<Utility", "</Utility>", 1, 3, "<Option _id='o%u' score='{random() + 0.1}'>", "</Option>",
      NULL },
    { "<StateMachine", "</StateMachine>", 1, 3, "<State _id='o%1$u' name='s%1$u'>",
      "<Transition after='success' end='success'/><Transition after='failure' "
      "end='failure'/></State>",
      NULL },
    { "<Both", "</Both>", 1, 2, NULL, NULL, NULL },
    { "<Invert", "</Invert>", 1, 1, NULL, NULL, NULL },
    { "<If test='chance(0.9)' abort='self'", "</If>", 1, 1, NULL, NULL, NULL },
    { "<Timeout seconds='4'", "</Timeout>", 1, 1, NULL, NULL, NULL },
    { "<Repeat count='2'", "</Repeat>", 1, 1, NULL, NULL, NULL },
    { "<Finally", "</Finally>", 1, 1, NULL, NULL, "<Succeed/>" },
    { "<Turns", "</Turns>", 1, 3, NULL, NULL, NULL },
};

#define MOOD(enum_attributes, name, attributes)                                                    \
    "<enum name='Mood' " enum_attributes "/><var name='" name "' scope='world' " attributes "/>"
#define ASIDE(attributes) "<tree " attributes "><Wait _id='aside' seconds='99'/></tree>"

static const char *const variants[] = {
    MOOD("values='calm sad'", "mood", "type='Mood' value='sad'") ASIDE("name='Aside'"),
    MOOD("values='glad calm'", "mood", "type='Mood'") ASIDE("name='Aside'"),
    MOOD("values='calm low' was='sad=low'", "temper", "type='Mood' was='mood'")
        ASIDE("name='Beside' was='Aside'"),
    MOOD("values='calm'", "mood", "type='int'") ASIDE("name='Beside'"),
};

typedef struct {
    const Kind *kind;
    guint id;
    GPtrArray *children;
} Node;

typedef struct {
    GRand *random;
    GPtrArray *nodes; /* All that were ever made. */
    Node *edited, *untouched;
    guint variant; /* Of the declarations. */
} Source;

typedef struct {
    bw_world *world;
    bw_program *program;
    BwMocks *mocks;
    GByteArray *open; /* By ticket: whether its action runs. */
    GString *trace;   /* Of the odd agents. */
    GPtrArray *omens; /* Of the edit under way. */
    guint counts[BW_CHANGE_DROPPED + 1];
} Game;

static void
free_node(gpointer node)
{
    g_ptr_array_unref(((Node *)node)->children);
    g_free(node);
}

static guint
below(const Source *source, gsize count)
{
    return (guint)g_rand_int_range(source->random, 0, (int)count);
}

static Node *
new_node(Source *source, int depth)
{
    Node *node = g_new(Node, 1);

    *node = (Node){ &kinds[below(source, depth > 0 ? G_N_ELEMENTS(kinds) : 4)], source->nodes->len,
                    g_ptr_array_new() };
    g_ptr_array_add(source->nodes, node);
    for (guint i = node->kind->least + below(source, node->kind->most - node->kind->least + 1);
         i > 0; i--)
        g_ptr_array_add(node->children, new_node(source, depth - 1));
    return node;
}

static void
list_nodes(Node *node, GPtrArray *parents)
{
    if (node->children->len > 0)
        g_ptr_array_add(parents, node);
    for (guint i = 0; i < node->children->len; i++)
        list_nodes(node->children->pdata[i], parents);
}

static Node *
pick_parent(const Source *source)
{
    g_autoptr(GPtrArray) parents = g_ptr_array_new();

    list_nodes(source->edited, parents);
    return parents->pdata[below(source, parents->len)];
}

static void
insert(const Source *source, Node *parent, Node *node)
{
    if (parent->children->len < parent->kind->most)
        g_ptr_array_insert(parent->children, (gint)below(source, parent->children->len + 1), node);
}

static void
edit(Source *source)
{
    Node *parent = pick_parent(source);
    const guint at = below(source, parent->children->len), choice = below(source, 6);
    Node *child = parent->children->pdata[at], *fresh = new_node(source, 1);

    source->variant = below(source, G_N_ELEMENTS(variants));
    if (choice == 0) {
        insert(source, parent, fresh);
    } else if (choice == 1 && fresh->children->len > 0) {
        fresh->children->pdata[0] = child;
        parent->children->pdata[at] = fresh;
    } else if (choice == 2 && child->children->len > 0) {
        parent->children->pdata[at] = child->children->pdata[below(source, child->children->len)];
    } else if (choice >= 3 && parent->children->len > 1) {
        g_ptr_array_remove_index(parent->children, at);
        if (choice > 3)
            insert(source, choice == 4 ? parent : pick_parent(source), child);
    } else {
        parent->children->pdata[at] = fresh;
    }
}

static void
print_node(GString *xml, const Node *node)
{
    const Kind *kind = node->kind;

    g_string_append_printf(xml, "%s _id='n%u'>", kind->open, node->id);
    for (guint i = 0; i < node->children->len; i++) {
        const Node *child = node->children->pdata[i];

        if (kind->each_open)
            g_string_append_printf(xml, kind->each_open, child->id);
        print_node(xml, child);
        g_string_append(xml, kind->each_close ? kind->each_close : "");
    }
    g_string_append(g_string_append(xml, kind->tail ? kind->tail : ""), kind->close);
}

static bw_program *
compile(const Source *source)
{
    g_autoptr(GString) xml = g_string_new(
        "<action name='Work'><state name='ticket' type='int'/></action><var name='odd' type='int'/>"
        "<control name='Turns'/>"
        "<tree name='Both'><Parallel _id='both'><Slot _id='1'/><Slot _id='2' "
        "optional='true'/></Parallel></tree>"
        "<tree name='T'><Switch _id='w' on='odd'><Case _id='x' is='0'>");

    print_node(xml, source->edited);
    g_string_append(xml, "</Case><Default _id='y'>");
    print_node(xml, source->untouched);
    g_string_append(xml, "</Default></Switch></tree>");
    return load_source(g_string_append(xml, variants[source->variant])->str);
}

/* ---- The game ---- */

static void
close_ticket(Game *game, const bw_call *call, const char *how)
{
    g_assert_true(game->open->data[call->ports[0].integer]);
    game->open->data[call->ports[0].integer] = FALSE;
    if (call->agent.slot % 2)
        g_string_append_printf(game->trace, "%u%s%s ", call->agent.slot, how,
                               bw_call_node(call)->id);
}

static bw_status
work(bw_call *call, void *user)
{
    Game *game = user;
    uint64_t bits;

    if (call->first) {
        bw_call_set(call, 0, (bw_value){ .integer = (int32_t)game->open->len });
        g_byte_array_append(game->open, (guint8[]){ TRUE }, 1);
    }
    g_assert_true(game->open->data[call->ports[0].integer]);
    assert_ok(bw_agent_random(call->world, call->agent, &bits));
    if (bits % 4 != 0)
        return BW_RUNNING;
    close_ticket(game, call, "=");
    return bits % 20 == 0 ? BW_FAILURE : BW_SUCCESS;
}

static void
halt(bw_call *call, void *user)
{
    close_ticket(user, call, "~");
}

static GPtrArray *
forecast(bw_program *old, bw_program *program)
{
    return bw_forecast(&(BwVersion){ old, NULL, "old" }, &(BwVersion){ program, NULL, "new" },
                       NULL);
}

static gboolean
was_forecast(const Game *game, const bw_change_report *change)
{
    BW_EACH(BwOmen, omen, game->omens) {
        if (omen->kind == (BwOmenKind)change->kind && g_str_equal(omen->name, change->name) &&
            (!change->node || g_str_equal(omen->node->id, change->node->id)))
            return TRUE;
    }
    return FALSE;
}

/* A forecast of everything would hold as well. */
static void
assert_spares(const GPtrArray *omens, const Node *untouched)
{
    g_autofree char *id = g_strdup_printf("n%u", untouched->id);

    BW_EACH(BwOmen, omen, omens)
        g_assert_cmpstr(omen->node ? omen->node->id : "", !=, id);
    for (guint i = 0; i < untouched->children->len; i++)
        assert_spares(omens, untouched->children->pdata[i]);
}

static void
on_change(void *user, const bw_change_report *change)
{
    Game *game = user;

    g_assert_cmpuint(change->agent.slot % 2, ==, 0);
    g_assert_true(was_forecast(game, change));
    game->counts[change->kind]++;
}

static void
open_game(Game *game, const Source *source)
{
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.on_change = on_change;
    def.user = game;
    game->program = compile(source);
    game->open = g_byte_array_append(g_byte_array_new(), (guint8[]){ FALSE }, 1);
    game->trace = g_string_new(NULL);
    assert_ok(bw_world_create(&def, &game->world));
    assert_ok(bw_world_link(game->world, game->program));
    assert_ok(bw_world_bind(game->world, &(bw_binding)BW_BINDING(.name = "Work", .tick = work,
                                                                 .halt = halt, .user = game)));
    /* For the control, which a mock ticks as a Sequence. */
    game->mocks = bw_mocks_new(game->program);
    assert_ok(bw_mocks_bind(game->mocks, game->world));
    for (int i = 0; i < AGENTS; i++) {
        bw_agent_id agent;

        assert_ok(bw_agent_spawn(
            game->world, &(bw_agent_def)BW_AGENT_DEF(.tree = bw_world_find_tree(game->world, "T")),
            &agent));
        assert_ok(bw_agent_set(game->world, agent,
                               bw_world_find_variable(game->world, "odd", "int"),
                               (bw_value){ .integer = i % 2 }));
    }
    assert_ok(bw_agent_spawn(
        game->world, &(bw_agent_def)BW_AGENT_DEF(.tree = bw_world_find_tree(game->world, "Aside")),
        &(bw_agent_id){ 0 }));
}

static char *
close_game(Game *game)
{
    bw_world_destroy(game->world);
    bw_mocks_free(game->mocks);
    bw_program_release(game->program);
    for (guint i = 0; i < game->open->len; i++)
        g_assert_false(game->open->data[i]);
    g_byte_array_unref(game->open);
    return g_string_free(game->trace, FALSE);
}

static void
test_random_edits(void)
{
    const guint32 seeds = g_test_thorough() ? 20000 : 200;
    Game game = { 0 }, control = { 0 };

    for (guint32 seed = 1; seed <= seeds; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(free_node);
        Source source = { .random = random, .nodes = nodes };

        g_test_message("Seed %u", seed);
        source.untouched = new_node(&source, 3);
        do
            source.edited = new_node(&source, 4);
        while (source.edited->children->len < 2);
        /* So that every version has a stream for the host to draw from. */
        g_ptr_array_add(
            source.nodes,
            g_memdup2(&(Node){ &kinds[15], nodes->len, g_ptr_array_new() }, sizeof(Node)));
        g_ptr_array_add(((Node *)nodes->pdata[nodes->len - 1])->children, source.untouched);
        source.untouched = nodes->pdata[nodes->len - 1];
        open_game(&game, &source);
        open_game(&control, &source);
        for (int i = 0; i < EDITS; i++) {
            for (guint k = below(&source, 4); k > 0; k--) {
                assert_ok(bw_world_update(game.world, 1));
                assert_ok(bw_world_update(control.world, 1));
            }
            edit(&source);

            bw_program *program = compile(&source);
            g_autoptr(GPtrArray) omens = game.omens = forecast(game.program, program);
            g_autoptr(GPtrArray) none = forecast(program, program);
            g_assert_cmpuint(none->len, ==, 0);
            assert_spares(omens, source.untouched);
            assert_ok(bw_world_replace(game.world, game.program, program));
            bw_program_release(game.program);
            game.program = program;
        }

        g_autofree char *edited = close_game(&game), *left_alone = close_game(&control);
        g_assert_cmpstr(edited, ==, left_alone);
    }
    for (bw_change_kind kind = BW_CHANGE_HALTED; kind <= BW_CHANGE_DROPPED; kind++)
        g_assert_cmpuint(game.counts[kind], >, seeds / 2);
}

void
add_edit_tests(void)
{
    g_test_add_func("/reload/random-edits", test_random_edits);
}
