#include "workout.h"

#include <string.h>

const char workout_source[] =
    "<enum name='Mood' values='calm angry'/><handle name='Prop'/>"
    "<var name='names' type='string[]' value='[\"a\", \"b\"]'/><var name='foe' type='entity'/>"
    "<var name='motto' type='string' scope='group' value='onward'/>"
    "<var name='grid' type='int[][]' scope='world' value='[[1], [2, 3]]'/>"
    "<var name='mood' type='Mood'/><var name='prop' type='Prop'/><var name='next' type='tree'/>"
    "<action name='Go'><in name='to' type='vec3'/><in name='why' type='string' default='duty'/>"
    "  <inout name='trail' type='string[]' default='[]'/>"
    "  <state name='note' type='string' value='new'/></action>"
    "<condition name='Near'><in name='who' type='entity'/></condition>"
    "<function name='Label' returns='string'><in name='n' type='float'/></function>"
    "<control name='Turns'/>"
    "<event name='Told'><in name='what' type='string'/></event>"
    "<tree name='Visit'><in name='place' type='string'/><out name='count' type='int'/>"
    "  <Sequence><Go to='{vec3(count, 0, 1) * 2}' why='to {place}' trail='{names}'/>"
    "    <Script code='count += 1; grid[1][count % 2] = len(place)'/></Sequence></tree>"
    "<tree name='Main'><var name='name' type='string'/><var name='n' type='int'/>"
    "  <Parallel><Selector>"
    "    <If test='n > 2 and Near(foe)' abort='both'><Cooldown seconds='2'>"
    "      <Timeout seconds='1'><Visit place='{Label(random())}' count='{n}'/></Timeout>"
    "    </Cooldown></If>"
    "    <ForEach in='{names}' as='{name}'><Visit place='{name + motto}' count='{n}'/></ForEach>"
    "  </Selector>"
    "  <Loop><ReactiveSequence><Check test='prop == none or next != Main'/><Switch on='mood'>"
    "    <Case is='calm'><After halt='motto += \"!\"'><Wait seconds='2'/></After></Case>"
    "    <Default><Turns><Once><Log text='{grid} {now()} {next} {mood}'/></Once>"
    "      <Repeat count='2'><Go to='1 2 3'/></Repeat></Turns></Default>"
    "  </Switch></ReactiveSequence></Loop></Parallel></tree>"
    "<tree name='Hear' on='Told'>"
    "  <Script code='names = append(names, what); mood = angry; foe = self'/></tree>"
    "<tree name='Twice'><Repeat count='2'><Slot/></Repeat></tree>"
    "<tree name='Errand'><in name='why' type='string' default='none'/>"
    "  <Finally><Go to='0 0 0' why='{why}'/><Script code='motto = why'/></Finally></tree>"
    "<tree name='Level'><var name='heard' type='string'/><var name='job' type='tree' "
    "value='Errand'/>"
    "  <StateMachine><Transition event='Told' test='len(what) == 3' to='Busy' what='{heard}'/>"
    "    <State name='Opening'><Sequence><Start tree='Errand' why='{motto}!'/>"
    "      <Raise event='Told' to='group' what='{motto}?'/><WaitFor event='Told' what='{heard}'/>"
    "      </Sequence><Transition after='finish' to='Busy'/></State>"
    "    <State name='Busy'><State name='Inner'><Twice><Run tree='{job}'/></Twice>"
    "      <Transition after='finish' to='Closing'/></State></State>"
    "    <State name='Closing'><Random><Stop tree='Errand'/><Disable tree='Hear'/></Random>"
    "      <Transition after='finish' to='Opening'/></State>"
    "  </StateMachine></tree>";

enum {
    MAX_AGENTS = 12
};

typedef struct {
    gboolean fine;
    guint calls;
    int running; /* Actions that have neither finished nor been halted. */
} Game;

static void
note(Game *game, bw_result result)
{
    if (result != BW_OK)
        game->fine = FALSE;
}

static bw_status
act(bw_call *call, void *user)
{
    Game *game = user;
    const gboolean finishes = ++game->calls % 3 == 0;
    char text[64];

    bw_call_describe(call, text, sizeof text);
    game->running += call->first - finishes;
    return finishes ? BW_SUCCESS : BW_RUNNING;
}

static void
halt(bw_call *call G_GNUC_UNUSED, void *user)
{
    ((Game *)user)->running--;
}

static bw_status
answer(bw_call *call G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    return BW_SUCCESS;
}

static bw_status
give_text(bw_call *call, void *user G_GNUC_UNUSED)
{
    return bw_call_return(call, text_value("a label"));
}

static bw_status
give_zero(bw_call *call, void *user G_GNUC_UNUSED)
{
    bw_value zero;

    memset(&zero, 0, sizeof zero);
    return bw_call_return(call, zero);
}

static bw_status
take_turns(bw_call *call, void *user G_GNUC_UNUSED)
{
    const uint32_t next = (uint32_t)(call->child + 1);

    return next < call->child_count ? bw_call_tick_child(call, next) : BW_RUNNING;
}

static void
on_fault(void *user, const bw_fault *fault)
{
    g_assert_cmpuint(strlen(fault->message), >, 0);
    ((Game *)user)->fine = FALSE;
}

static void
on_trace(void *user G_GNUC_UNUSED, const bw_trace *trace)
{
    if (trace->kind != BW_TRACE_END && trace->kind != BW_TRACE_CUT)
        g_assert_nonnull(trace->node ? trace->node->name : trace->value);
}

static void
bind_all(Game *game, bw_world *world, const bw_program *program)
{
    const bw_host_info *host;

    for (uint32_t i = 0; (host = bw_program_host(program, i)); i++) {
        bw_binding binding = BW_BINDING(.name = host->name, .signature = host->signature,
                                        .tick = answer, .user = game);

        if (host->kind == BW_HOST_ACTION) {
            binding.tick = act;
            binding.halt = halt;
        } else if (host->kind == BW_HOST_CONTROL) {
            binding.tick = take_turns;
        } else if (host->kind == BW_HOST_FUNCTION) {
            binding.tick =
                g_str_has_suffix(host->signature, "return string") ? give_text : give_zero;
        }
        note(game, bw_world_bind(world, &binding));
    }
}

static void
play(Game *game, bw_world *world, const bw_agent_id *agents, uint32_t count)
{
    const bw_event_id told = bw_world_find_event(world, "Told", "string what");
    const bw_variable_id motto = bw_world_find_variable(world, "motto", "string");
    const bw_value text = text_value("news from afar");

    for (uint32_t round = 0; round < 8; round++) {
        const bw_agent_id agent = agents[round % count];

        note(game, bw_world_update(world, 0.5));
        note(game, bw_agent_send(world, agent, told, &text));
        note(game, bw_group_set(world, round, motto, text));
        if (round == 3)
            note(game, bw_agent_deliver(world, agent, told, &text));
        if (round == 4)
            note(game, bw_agent_swap(world, agent, bw_world_find_tree(world, NULL)));
        if (round == 5)
            note(game, bw_world_set_tracer(world, on_trace, NULL));
    }
}

gboolean
workout(bw_program *program, bw_program *successor, Heap *heap)
{
    Game game = { .fine = TRUE };
    bw_world_def def = BW_WORLD_DEF_DEFAULT;
    bw_agent_id agents[MAX_AGENTS] = { 0 };
    const bw_tree_info *tree;
    uint32_t count = 0;
    bw_world *world;

    def.agent_hint = 1;
    def.step_budget = 200;
    def.pool_limit = 1 << 20;
    def.allocator = heap_allocator(heap);
    def.on_fault = on_fault;
    def.user = &game;
    if (bw_world_create(&def, &world) != BW_OK) {
        g_assert_null(world);
        return FALSE;
    }
    bind_all(&game, world, program);
    note(&game, bw_world_link(world, program));
    for (uint32_t i = 0; (tree = bw_program_tree(program, i)); i++) {
        for (uint32_t group = 0; group < 2 && !tree->event && count < MAX_AGENTS; group++) {
            const bw_agent_def agent =
                BW_AGENT_DEF(.tree = bw_world_find_tree(world, tree->name), .group = group);

            note(&game, bw_agent_spawn(world, &agent, &agents[count++]));
        }
    }
    play(&game, world, agents, MAX(count, 1));
    if (successor) {
        note(&game, bw_world_replace(world, program, successor));
        note(&game, bw_world_update(world, 1));
    }
    note(&game, bw_entity_destroy(world, agents[0]));
    bw_world_destroy(world);
    /* Altered bytecode may break the rules of nodes, as long as it is safe. */
    if (successor)
        g_assert_cmpint(game.running, ==, 0);
    return game.fine;
}
