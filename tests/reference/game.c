#include "game.h"

enum {
    MAX_ENTITIES = 32,
    TOKEN_COUNT = 6
};

struct Game {
    const Engine *engine;
    void *world;
    const Program *program;
    Dice dice;
    GString *out;  /* NULL once nothing more is to be compared. */
    GString *held; /* Logs and faults, while they are kept back. */
    bool gave_up, updating;
    /* Destroyed ones stay, so that stale ids get used too. */
    Entity entities[MAX_ENTITIES];
    const Tree *trees[MAX_ENTITIES];
    int entity_count;
    void *tokens[TOKEN_COUNT]; /* The latest ones. */
    int token_count;
};

const int group_numbers[GROUP_COUNT] = { 0, 1, 2000 };

static const char *const status_names[] = { "idle",    "success", "failure", "running",
                                            "skipped", "waiting", "child" };

/* ---- The transcript ---- */

static void
say(Game *game, const char *word)
{
    g_string_append(g_string_append_c(game->out, ' '), word);
}

static void
say_int(Game *game, int64_t number)
{
    append_int(g_string_append_c(game->out, ' '), number);
}

static void
say_value(Game *game, const char *name, Value value)
{
    say(game, name);
    value_record(g_string_append_c(game->out, '='), value);
}

static void
begin_line(Game *game, const char *what, const Entity *who)
{
    g_string_append(g_string_append_c(game->out, '\n'), what);
    if (who)
        append_int(g_string_append(game->out, " #"), who->slot);
}

static void
tell(Game *game, const char *what, Entity agent, const char *node, const char *text)
{
    GString *out = game->out;

    game->out = game->held ? game->held : out;
    begin_line(game, what, &agent);
    say(game, node);
    say(game, text);
    game->out = out;
}

void
game_hold_notices(Game *game)
{
    game->held = g_string_new(NULL);
}

void
game_release_notices(Game *game)
{
    g_string_append(game->out, game->held->str);
    g_string_free(g_steal_pointer(&game->held), TRUE);
}

void
game_log(Game *game, Entity agent, const char *node, const char *text)
{
    tell(game, "  log", agent, node, text);
}

void
game_fault(Game *game, Entity agent, const char *node, Fault fault)
{
    static const char *const names[] = {
        "division", "range", "memory", "host", "budget", "cascade"
    };

    if (game->out)
        tell(game, "  fault", agent, node, names[fault]);
}

void
game_give_up(Game *game)
{
    game->gave_up = true;
}

/* ---- Input, between updates and from inside actions ---- */

static Value
any_value(Game *game, const Type *type)
{
    const Referents referents = { game->program->plain_tree_count, 2, game->entities,
                                  game->entity_count };

    return value_random(&game->dice, type, &referents);
}

static int
any_agent(Game *game)
{
    int index;

    do
        index = roll(&game->dice, game->entity_count);
    while (!game->trees[index]);
    return index;
}

static void
spawn(Game *game, bool is_agent)
{
    const Program *program = game->program;
    const int last = program->plain_tree_count - 1;
    const Tree *tree =
        &program->trees[chance(&game->dice, 75) ? last : roll(&game->dice, last + 1)];
    const int group = roll(&game->dice, GROUP_COUNT);
    const int index = game->entity_count;

    if (index == MAX_ENTITIES)
        return;
    game->trees[index] = is_agent ? tree : NULL;
    game->entities[index] = game->engine->spawn(game->world, game->trees[index], group);
    game->entity_count++;
    begin_line(game, "spawn", &game->entities[index]);
    say(game, is_agent ? tree->name : "entity");
    say(game, "in group");
    say_int(game, group);
}

static void
destroy(Game *game, int index)
{
    begin_line(game, "destroy", &game->entities[index]);
    if (!game->engine->destroy(game->world, game->entities[index]))
        say(game, "stale");
}

static void
destroy_any(Game *game)
{
    const int index = roll(&game->dice, game->entity_count);

    if (!game->trees[index] || chance(&game->dice, 30))
        destroy(game, index);
}

static void
swap_any(Game *game)
{
    const int agent = any_agent(game);
    const Tree *tree = &game->program->trees[roll(&game->dice, game->program->plain_tree_count)];

    begin_line(game, "swap", &game->entities[agent]);
    say(game, tree->name);
    if (!game->engine->swap(game->world, game->entities[agent], tree))
        say(game, "stale");
    /* Only now, since a clean-up may have the game write a variable of the old tree. */
    game->trees[agent] = tree;
}

static void
write_any(Game *game)
{
    const int agent = any_agent(game);
    const Tree *tree = game->trees[agent];
    const int globals = game->program->global_count;
    const int index = roll(&game->dice, globals + tree->local_count + tree->ports.count);
    Address address = { .agent = &game->entities[agent] };

    if (index < globals)
        address.variable = &game->program->globals[index];
    else if (index < globals + tree->local_count)
        address.variable = &tree->locals[index - globals];
    else
        address.variable = &tree->ports.at[index - globals - tree->local_count];

    const Role role = address.variable->role;
    if ((role == R_GROUP || role == R_WORLD) && chance(&game->dice, 60)) {
        address.agent = NULL;
        address.group = roll(&game->dice, GROUP_COUNT);
    }

    const Value value = any_value(game, address.variable->type);
    begin_line(game, "set", address.agent);
    if (!address.agent && role == R_GROUP)
        say_int(game, address.group);
    say_value(game, address.variable->name, value);
    if (!game->engine->set(game->world, address, value))
        say(game, "stale");
}

static void
send_any(Game *game, bool now)
{
    if (game->program->event_count == 0)
        return;

    const Event *event = &game->program->events[roll(&game->dice, game->program->event_count)];
    Audience to = { .kind = TO_AGENT, .agent = game->entities[any_agent(game)] };
    Value fields[MAX_PORTS];

    if (now || chance(&game->dice, 50)) {
        begin_line(game, now ? "deliver" : "send", &to.agent);
    } else if (chance(&game->dice, 50)) {
        to.kind = TO_GROUP;
        to.group_number = PICK(&game->dice, group_numbers);
        begin_line(game, "send to group", NULL);
        say_int(game, to.group_number);
    } else {
        to.kind = TO_WORLD;
        begin_line(game, "send to all", NULL);
    }
    say(game, event->name);
    for (int i = 0; i < event->fields.count; i++) {
        fields[i] = any_value(game, event->fields.at[i].type);
        say_value(game, event->fields.at[i].name, fields[i]);
    }
    if (!game->engine->send(game->world, to, event, fields, now))
        say(game, "refused");
}

static void
use_any_token(Game *game)
{
    if (game->token_count == 0)
        return;

    const int number =
        game->token_count - 1 - roll(&game->dice, MIN(game->token_count, TOKEN_COUNT));
    const Status status = (Status)(SUCCESS + roll(&game->dice, 3));

    begin_line(game, "token", NULL);
    say_int(game, number);
    say(game, status_names[status]);
    if (!game->engine->use_token(game->world, game->tokens[number % TOKEN_COUNT], status))
        say(game, "stale");
}

static void
pace_any(Game *game)
{
    static const int intervals[] = { 0, 30, 100, 150, 250, 250, 400, 1000 };

    if (chance(&game->dice, 30)) {
        const int turns = roll(&game->dice, 4);

        begin_line(game, "turns", NULL);
        say_int(game, turns);
        game->engine->set_budget(game->world, turns);
        return;
    }

    const Entity agent = game->entities[any_agent(game)];
    const int interval = PICK(&game->dice, intervals);
    begin_line(game, "interval", &agent);
    say_int(game, interval);
    if (!game->engine->set_interval(game->world, agent, interval))
        say(game, "stale");
}

static void
meddle(Game *game, bool in_tick)
{
    /* A concurrent node only sends and destroys. */
    const bool confined = in_tick && game->program->concurrent;
    const int choice = confined ? 72 + roll(&game->dice, 22) : roll(&game->dice, 100);

    if (game->program->paced && !confined && chance(&game->dice, 15))
        pace_any(game);
    if (choice < 55)
        write_any(game);
    else if (choice < 72)
        use_any_token(game);
    else if (choice < 88)
        send_any(game, !in_tick && choice < 78);
    else if (choice < 94)
        destroy_any(game);
    else if (choice < 96 && !in_tick)
        swap_any(game);
    else if (!in_tick)
        spawn(game, choice < 98);
}

/* ---- Host nodes ---- */

static void
begin_call(Game *game, const char *what, const Call *call, bool only_state)
{
    const Ports *ports = &call->host->ports;

    begin_line(game, what, &call->agent);
    say(game, call->node);
    say(game, call->host->name);
    for (int i = 0; i < ports->count; i++) {
        if (only_state ? ports->at[i].role == R_STATE : ports->at[i].role != R_OUT)
            say_value(game, ports->at[i].name, call->ports[i]);
    }
}

static void
write_ports(Game *game, Call *call)
{
    const Ports *ports = &call->host->ports;

    for (int i = 0; i < ports->count; i++) {
        if (ports->at[i].role == R_IN || chance(&game->dice, 50))
            continue;

        const Value value = any_value(game, ports->at[i].type);
        say(game, "writes");
        say_value(game, ports->at[i].name, value);
        game->engine->set_port(game->world, call, i, value);
    }
}

static Status
decide_action(Game *game, Call *call)
{
    const Program *program = game->program;
    const int waits = program->steady ? chance(&game->dice, 30) : program->calm ? 45 : 10;
    const int runs =
        program->steady ? 75 : (program->calm ? 20 : 45) + (program->watchful ? 20 : 0);
    const int choice = roll(&game->dice, 100);

    if (choice >= waits + runs)
        return chance(&game->dice, 65) ? SUCCESS : FAILURE;
    if (choice >= waits)
        return RUNNING;
    say(game, "takes token");
    say_int(game, game->token_count);
    game->tokens[game->token_count++ % TOKEN_COUNT] = game->engine->take_token(game->world, call);
    return WAITING;
}

static Status
decide_control(Game *game, Call *call)
{
    static const Status ends[] = { SUCCESS, FAILURE, RUNNING, RUNNING, RUNNING, SKIPPED };

    if (call->child >= 0) {
        say(game, "after");
        say_int(game, call->child);
        say(game, status_names[call->child_status]);
    }
    for (int i = 0; i < call->child_count; i++)
        say(game, game->engine->child_running(game->world, call, i) ? "+" : "-");
    if (chance(&game->dice, 15)) {
        const int child = roll(&game->dice, call->child_count);

        say(game, "halts");
        say_int(game, child);
        game->engine->halt_child(game->world, call, child);
    }
    if (chance(&game->dice, call->child < 0 ? 90 : 35)) {
        call->next_child = roll(&game->dice, call->child_count);
        return TICK_CHILD;
    }
    return call->child >= 0 && chance(&game->dice, 60) ? call->child_status
                                                       : PICK(&game->dice, ends);
}

static Status
decide(Game *game, Call *call)
{
    if (call->host->kind <= H_INSTANT && chance(&game->dice, call->host->kind == H_ACTION ? 8 : 4))
        meddle(game, true);
    switch (call->host->kind) {
    case H_ACTION:
        return decide_action(game, call);
    case H_CONTROL:
        return decide_control(game, call);
    case H_FUNCTION:
        if (chance(&game->dice, 3))
            return FAILURE;
        call->result = any_value(game, call->host->returns);
        say_value(game, "result", call->result);
        return SUCCESS;
    default:
        /* These may not run, and it is a fault if they do. */
        if (chance(&game->dice, 1))
            return RUNNING;
        return chance(&game->dice, 65) ? SUCCESS : FAILURE;
    }
}

Status
game_tick(Game *game, Call *call)
{
    const HostKind kind = call->host->kind;

    begin_call(game, "  call", call, false);
    if (call->first && (kind == H_ACTION || kind == H_CONTROL))
        say(game, "first");
    write_ports(game, call);

    const Status status = decide(game, call);
    say(game, "->");
    say(game, status_names[status]);
    if (status == TICK_CHILD)
        say_int(game, call->next_child);
    return status;
}

void
game_halt(Game *game, Call *call)
{
    if (!game->out)
        return;
    begin_call(game, "  halt", call, true);
    if (game->program->steady && !game->program->concurrent && game->updating &&
        chance(&game->dice, 15))
        write_any(game);
}

/* ---- Playing ---- */

static void
read_variables(Game *game, const Variable *variables, int count, const Entity *agent, int group)
{
    for (const Variable *variable = variables; variable < variables + count; variable++) {
        Value value;

        if ((agent || variable->role == R_GROUP || (variable->role == R_WORLD && group == 0)) &&
            game->engine->get(game->world, (Address){ variable, agent, group }, &value))
            say_value(game, variable->name, value);
    }
}

static void
read_all(Game *game)
{
    const Program *program = game->program;

    for (int i = 0; i < game->entity_count; i++) {
        const Tree *tree = game->trees[i];
        const Entity *agent = &game->entities[i];

        if (!tree)
            continue;
        begin_line(game, "variables", agent);
        read_variables(game, program->globals, program->global_count, agent, 0);
        read_variables(game, tree->locals, tree->local_count, agent, 0);
        read_variables(game, tree->ports.at, tree->ports.count, agent, 0);
    }
    for (int group = 0; group < GROUP_COUNT; group++) {
        begin_line(game, "variables of group", NULL);
        say_int(game, group);
        read_variables(game, program->globals, program->global_count, NULL, group);
    }
}

static void
play_round(Game *game)
{
    static const int milliseconds[] = { 100, 100, 100, 100, 100, 100, 50, 250, 0, 16, 1000 };

    while (chance(&game->dice, game->program->calm ? 45 : 60))
        meddle(game, false);
    while (game->program->watchful && chance(&game->dice, 60))
        write_any(game);
    while (game->program->scripted && chance(&game->dice, 20))
        send_any(game, false);

    const int dt = PICK(&game->dice, milliseconds);
    begin_line(game, "update", NULL);
    say_int(game, dt);
    game->updating = true;
    game->engine->update(game->world, dt / 1000.0);
    game->updating = false;
    begin_line(game, "statuses", NULL);
    for (int i = 0; i < game->entity_count; i++) {
        if (game->trees[i])
            say(game, status_names[game->engine->status(game->world, game->entities[i])]);
    }
    if (chance(&game->dice, 8))
        read_all(game);
}

int
game_play(const Engine *engine, void *user, const Program *program, uint64_t seed, int rounds,
          GString *transcript)
{
    static const int budgets[] = { 1, 3, 8, 100, 100, 100 };
    Game game = { .engine = engine, .program = program, .dice = { ~seed }, .out = transcript };
    const Settings settings = { seed, PICK(&game.dice, budgets), 1 + (int)(seed % 3) };
    int played = 0;

    g_string_printf(transcript, "budget %d, cascade limit %d", settings.step_budget,
                    settings.cascade_limit);
    game.world = engine->open(&game, program, settings, user);
    for (int left = 2 + roll(&game.dice, 3); left > 0; left--)
        spawn(&game, true);
    for (int left = roll(&game.dice, 3); left > 0; left--)
        spawn(&game, false);
    for (; played < rounds && !game.gave_up; played++)
        play_round(&game);
    read_all(&game);
    for (int i = 0; i < game.entity_count; i++)
        destroy(&game, i);
    read_all(&game);
    game.out = NULL;
    engine->close(game.world);
    return game.gave_up ? played - 1 : played;
}
