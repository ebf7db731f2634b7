#include "game.h"

#include <brickwork/record.h>
#include <brickwork/schedule.h>
#include <core/program/program.h>
#include <math.h>

#define ITEMS 3
#define MOST_STOPPED_TICKS 4

void
bw_fuzz_hear(BwFuzzGame *game, const char *text)
{
    game->heard += text ? strlen(text) : 0;
}

static bw_agent_id
pick_agent(BwFuzzGame *game)
{
    return game->agents[game->turn++ % MAX(game->agent_count, 1)];
}

static bw_tree_id
pick_tree(BwFuzzGame *game)
{
    const bw_tree_info *tree =
        bw_program_tree(game->program, game->turn++ % (game->program->tree_count + 1));

    return tree ? bw_world_find_tree(game->world, tree->name) : (bw_tree_id){ 0 };
}

/* `items` holds those of a list. Lists inside it are empty. */
static bw_value
make_value(BwFuzzGame *game, const bw_type *type, bw_value *items)
{
    static const gint32 integers[] = { 1, 0, 3, -1, 40, G_MAXINT32, G_MININT32 };
    static const float numbers[] = { 1, 0, 0.5F, 30, -2, 3e38F, NAN };
    const guint turn = game->turn++ / 3;
    bw_value value;

    memset(&value, 0, sizeof value);
    switch (bw_type_get_kind(type)) {
    case BW_VALUE_BOOL:
        value.boolean = turn % 2;
        break;
    case BW_VALUE_INT:
        value.integer = integers[turn % G_N_ELEMENTS(integers)];
        break;
    case BW_VALUE_ENUM:
        value.integer = (gint32)(turn % 3);
        break;
    case BW_VALUE_FLOAT:
        value.number = numbers[turn % G_N_ELEMENTS(numbers)];
        break;
    case BW_VALUE_VEC3:
        value.vec3 = (bw_vec3){ numbers[turn % G_N_ELEMENTS(numbers)], 2, 0 };
        break;
    case BW_VALUE_STRING:
        value.string = (bw_string){ "key 12", turn % 7 };
        break;
    case BW_VALUE_ENTITY:
        value.entity = pick_agent(game);
        break;
    case BW_VALUE_TREE:
        value.tree = pick_tree(game);
        break;
    case BW_VALUE_HANDLE:
        value.handle = turn % 3;
        break;
    case BW_VALUE_LIST:
        value.list = (bw_list){ .items = items, .count = items ? turn % (ITEMS + 1) : 0 };
        for (guint i = 0; items && i < value.list.count; i++)
            items[i] = make_value(game, bw_type_get_element(type), NULL);
    }
    return value;
}

/* ---- Callbacks ---- */

static bw_status
tick(bw_call *call, void *user)
{
    static const bw_status answers[] = { BW_SUCCESS, BW_RUNNING, BW_SUCCESS, BW_FAILURE, BW_RUNNING,
                                         BW_WAITING, BW_SUCCESS, BW_RUNNING, BW_SKIPPED };
    BwFuzzGame *game = user;
    const guint turn = game->turn++;
    const bw_status answer = answers[turn % G_N_ELEMENTS(answers)];
    const bw_host_kind kind = bw_call_get_host(call)->kind;
    bw_value items[ITEMS];
    bw_member port;
    char text[64];

    bw_call_describe(call, text, sizeof text);
    for (uint32_t i = 0; (port = bw_call_get_port(call, i)).type; i++) {
        if (port.use == BW_MEMBER_RETURN && turn % 7 != 0)
            return bw_call_return(call, make_value(game, port.type, items));
        if (port.use != BW_MEMBER_IN && (turn + i) % 2 == 0)
            bw_call_set(call, i, make_value(game, port.type, items));
    }
    if (call->child_count > 0 && turn % 5 == 0)
        bw_call_halt_child(call, turn % call->child_count);
    if (call->child_count > 0 && turn % 4 != 0)
        return bw_call_tick_child(call, turn % call->child_count);
    if (turn % 61 == 60)
        bw_agent_swap(call->world, call->agent, pick_tree(game));
    if (kind != BW_HOST_ACTION && kind != BW_HOST_CONTROL && turn % 7 != 0)
        return answer == BW_FAILURE ? BW_FAILURE : BW_SUCCESS;
    if (answer == BW_WAITING)
        game->token = bw_call_token(call);
    return answer;
}

static void
halt(bw_call *call, void *user)
{
    char text[64];

    bw_call_describe(call, text, sizeof text);
    bw_fuzz_hear(user, text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    BwFuzzGame *game = user;

    game->stopped += fault->kind == BW_FAULT_BUDGET;
    bw_fuzz_hear(game, fault->message);
    bw_fuzz_hear(game, fault->node ? fault->node->file : NULL);
}

static void
on_log(void *user, G_GNUC_UNUSED bw_agent_id agent, const bw_node_info *node, const char *text)
{
    bw_fuzz_hear(user, node ? node->id : NULL);
    bw_fuzz_hear(user, text);
}

static void
on_change(void *user, const bw_change_report *change)
{
    bw_fuzz_hear(user, change->node ? change->node->label : NULL);
    bw_fuzz_hear(user, change->name);
}

static void
on_trace(void *user, const bw_trace *trace)
{
    bw_fuzz_hear(user, trace->node ? trace->node->summary : NULL);
    bw_fuzz_hear(user, trace->variable);
    bw_fuzz_hear(user, trace->value);
    bw_fuzz_hear(user, trace->event);
}

/* Takes the way of several threads, on one. */
static void *
enqueue(bw_task *task, uint32_t count, void *context, G_GNUC_UNUSED void *user)
{
    for (uint32_t i = count; i-- > 0;)
        task(i, i + 1, i % 2, context);
    return NULL;
}

static void
finish(G_GNUC_UNUSED void *job, G_GNUC_UNUSED void *user)
{
}

/* ---- Its life ---- */

static void
bind_nodes(BwFuzzGame *game, const bw_program *program)
{
    const bw_host_info *host;

    for (uint32_t i = 0; (host = bw_program_host(program, i)); i++) {
        /* The others are the modules' own. */
        if (!game->level || *host->name != '_')
            bw_world_bind(game->world,
                          &(bw_binding)BW_BINDING(.name = host->name, .tick = tick, .halt = halt,
                                                  .user = game, .concurrent = true));
    }
}

BwFuzzGame *
bw_fuzz_game_new(bw_program *program)
{
    g_autoptr(BwFuzzGame) game = g_new0(BwFuzzGame, 1);
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.agent_hint = 2;
    def.step_budget = BW_FUZZ_STEP_BUDGET;
    def.cascade_limit = BW_FUZZ_CASCADE_LIMIT;
    def.pool_limit = BW_FUZZ_POOL_LIMIT;
    def.on_fault = on_fault;
    def.on_log = on_log;
    def.on_change = on_change;
    def.user = game;
    g_assert_cmpint(bw_world_create(&def, &game->world), ==, BW_OK);
    bw_world_set_jobs(game->world,
                      &(bw_jobs)BW_JOBS(.workers = 2, .enqueue = enqueue, .finish = finish));
    game->program = program;
    game->level = bw_program_is_level(program) ? bw_level_new(game->world) : NULL;
    bind_nodes(game, program);
    if ((game->level ? bw_scene_add(bw_level_scene(game->level), program)
                     : bw_world_link(game->world, program)) != BW_OK)
        return NULL;
    return g_steal_pointer(&game);
}

void
bw_fuzz_game_free(BwFuzzGame *game)
{
    bw_world_destroy(game->world);
    bw_level_free(game->level);
    g_free(game);
}

void
bw_fuzz_game_start(BwFuzzGame *game)
{
    if (game->level) {
        bw_level_switch(game->level, NULL, TRUE);
        return;
    }
    /* From the last, since a tree comes after those that it calls. */
    for (uint32_t i = game->program->tree_count;
         i-- > 0 && game->agent_count < G_N_ELEMENTS(game->agents);) {
        const char *name = bw_program_tree(game->program, i)->name;
        const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(game->world, name),
                                              .group = i % 2, .interval = i % 5 == 4 ? 0.75 : 0);

        game->agent_count +=
            bw_agent_spawn(game->world, &def, &game->agents[game->agent_count]) == BW_OK;
    }
}

/* ---- Input ---- */

static void
send_event(BwFuzzGame *game, const char *name)
{
    const bw_event_id event = bw_world_find_event(game->world, name, NULL);
    bw_value fields[BW_MAX_HOST_PORTS], items[BW_MAX_HOST_PORTS][ITEMS];
    bw_member field;

    for (uint32_t i = 0; (field = bw_event_get_field(game->world, event, i)).type; i++)
        fields[i] = make_value(game, field.type, items[i]);
    if (game->turn % 4 == 0)
        bw_agent_deliver(game->world, pick_agent(game), event, fields);
    else if (game->turn % 4 == 1)
        bw_group_send(game->world, 1, event, fields);
    else
        bw_world_send(game->world, event, fields);
}

static void
write_variable(BwFuzzGame *game, const char *name)
{
    const bw_agent_id agent = pick_agent(game);
    const bw_type *type;
    const bw_variable_id variable = bw_agent_find_variable(game->world, agent, name, &type);
    bw_value value, items[ITEMS];

    if (bw_agent_get(game->world, agent, variable, &value) != BW_OK)
        return;
    bw_world_explain(game->world, "a whim");
    bw_agent_set(game->world, agent, variable, make_value(game, type, items));
}

static void
steer_agent(BwFuzzGame *game)
{
    const bw_agent_id agent = pick_agent(game);
    const bw_tree_id tree = pick_tree(game);
    bw_status status;

    switch (game->turn % 13) {
    case 0:
    case 1:
        bw_instance_stop(game->world, game->instance);
        bw_instance_start(game->world, agent, tree, NULL, 0, &game->instance);
        break;
    case 2:
        bw_agent_evaluate(game->world, agent, tree, NULL, 0, &status);
        break;
    case 3:
        bw_agent_swap(game->world, agent, tree);
        break;
    case 4:
        bw_agent_set_group(game->world, agent, 7);
        break;
    case 5:
        if (game->agent_count > 2)
            bw_entity_destroy(game->world, agent);
        break;
    case 6:
    case 7:
        bw_token_wake(game->world, game->token);
        break;
    default:
        bw_token_complete(game->world, game->token, BW_SUCCESS);
    }
}

static void
give_input(BwFuzzGame *game)
{
    const bw_program *program = game->program;

    if (game->level)
        bw_fuzz_visit_level(game);
    if (program->event_count > 0)
        send_event(game, program->events[game->turn++ % program->event_count].name);
    if (program->variables.count > 0)
        write_variable(game, program->variables.items[game->turn % program->variables.count].name);
    steer_agent(game);
}

/* An endless loop takes the whole limit on work, in every tick. */
void
bw_fuzz_game_play(BwFuzzGame *game, guint updates, double dt)
{
    game->stopped = 0;
    for (guint i = 0; i < updates && game->stopped < MOST_STOPPED_TICKS; i++) {
        if (i % 2 == 1)
            give_input(game);
        if (!game->level || !bw_level_update(game->level, dt))
            bw_world_update(game->world, dt);
    }
}

void
bw_fuzz_game_trace(BwFuzzGame *game, gboolean on)
{
    bw_world_set_tracer(game->world, on ? on_trace : NULL, game);
}

bw_result
bw_fuzz_game_replace(BwFuzzGame *game, bw_program *program)
{
    bind_nodes(game, program);

    const bw_result result =
        game->level ? bw_scene_replace(bw_level_scene(game->level), game->program, program)
                    : bw_world_replace(game->world, game->program, program);
    if (result == BW_OK)
        game->program = program;
    return result;
}

GBytes *
bw_fuzz_game_save(BwFuzzGame *game)
{
    const void *bytes;
    size_t size;

    return bw_world_save(game->world, NULL, &bytes, &size) == BW_OK ? g_bytes_new(bytes, size)
                                                                    : NULL;
}

bw_result
bw_fuzz_game_load(BwFuzzGame *game, GBytes *save)
{
    return save ? bw_world_load(game->world, g_bytes_get_data(save, NULL), g_bytes_get_size(save),
                                NULL)
                : BW_ERROR_ARGUMENT;
}

void
bw_fuzz_exercise(bw_program *program, bw_program *edited)
{
    g_autoptr(BwFuzzGame) game = bw_fuzz_game_new(program);

    if (!game)
        return;
    bw_fuzz_game_start(game);
    bw_fuzz_game_play(game, 5, 0.5);

    g_autoptr(GBytes) save = bw_fuzz_game_save(game);
    bw_fuzz_game_trace(game, TRUE);
    bw_fuzz_game_play(game, 2, 0.5);
    bw_fuzz_game_trace(game, FALSE);
    bw_fuzz_game_play(game, 1, 0.5);
    if (edited && bw_fuzz_game_replace(game, edited) == BW_OK)
        bw_fuzz_game_play(game, 2, 0.5);
    bw_fuzz_game_load(game, save);
    bw_fuzz_game_play(game, 2, 2);
    if (game->level)
        bw_level_switch(game->level, NULL, FALSE);
}
