#include "game.h"
#include "core/service.h"

#include <brickwork/module.h>
#include <emit/compile.h>
#include <string.h>

#define SAY(game, ...) g_string_append_printf((game)->story, __VA_ARGS__)

GBytes *
compile_file(const char *path)
{
    g_autofree char *whole = g_path_is_absolute(path) ? g_strdup(path) : bw_test_source_path(path);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) unit = bw_unit_load(whole, diagnostics);
    GBytes *bytes = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);

    if (!bytes)
        bw_diagnostics_print(diagnostics, stderr);
    g_assert_nonnull(bytes);
    return bytes;
}

/* ---- What the host hears ---- */

static void
on_log(void *game, bw_agent_id agent, const bw_node_info *node G_GNUC_UNUSED, const char *text)
{
    SAY((Game *)game, "%u logs %s\n", agent.slot, text);
}

static void
on_fault(void *game, const bw_fault *fault)
{
    SAY((Game *)game, "%u faults: %s\n", fault->agent.slot, fault->message);
}

static void
on_change(void *game, const bw_change_report *change)
{
    if (change->kind == BW_CHANGE_DROPPED)
        g_string_append_printf(((Game *)game)->changes, "%s ", change->name);
}

static void
on_speech(const bw_speech *speech, gpointer game)
{
    SAY((Game *)game, "%u says %s\n", speech->speaker.slot, speech->text);
}

static void
on_happening(void *user, const bw_happening *happening)
{
    Game *game = user;
    char text[256];

    bw_interactions_describe(game->interactions, happening, text, sizeof text);
    SAY(game, "%s\n", text);
}

static void
on_trace(void *game, const bw_trace *trace)
{
    SAY((Game *)game, "%u trace %d %s %d %s=%s\n", trace->agent.slot, trace->kind,
        trace->node ? trace->node->id : "", trace->status, trace->variable ? trace->variable : "",
        trace->value ? trace->value : "");
}

/* ---- The game's own nodes ---- */

static guint32
draw_for(const Game *game, guint32 salt)
{
    const guint64 mixed = ((guint64)bw_world_time(game->world) + salt) * 0x9E3779B97F4A7C15U;

    return (guint32)((mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9U >> 32);
}

static bw_status
test_something(bw_call *call, void *user)
{
    char ports[256];

    bw_call_describe(call, ports, sizeof ports);
    SAY((Game *)user, "%u calls (%s)\n", call->agent.slot, ports);
    return draw_for(user, call->agent.slot) % 8 ? BW_SUCCESS : BW_FAILURE;
}

static bw_status
do_something(bw_call *call, void *user)
{
    const bw_status result = test_something(call, user);

    return draw_for(user, call->agent.slot + 100) % 4 ? BW_RUNNING : result;
}

static void
halt_something(bw_call *call, void *user)
{
    SAY((Game *)user, "%u halts\n", call->agent.slot);
}

static void
bind_hosts(Game *game)
{
    const bw_host_info *host;

    for (uint32_t i = 0; (host = bw_program_host(game->program, i)); i++) {
        bw_binding binding =
            BW_BINDING(.name = host->name,
                       .tick = host->kind == BW_HOST_ACTION ? do_something : test_something,
                       .halt = halt_something, .user = game);

        if (!bw_world_find_binding(game->world, host->name, &binding))
            assert_ok(bw_world_bind(game->world, &binding));
    }
}

/* ---- Life ---- */

Game *
game_new(GBytes *bytecode, guint64 seed)
{
    Game *game = g_new0(Game, 1);
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    game->story = g_string_new(NULL);
    game->changes = g_string_new(NULL);
    def.seed = seed;
    def.allocator = heap_allocator(&game->heap);
    def.on_log = on_log;
    def.on_fault = on_fault;
    def.on_change = on_change;
    def.user = game;
    assert_ok(bw_world_create(&def, &game->world));
    assert_ok(bw_program_load(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode), NULL,
                              &game->program, NULL));
    game->level = bw_level_new(game->world);
    game->scene = bw_level_scene(game->level);
    game->perception = bw_level_perception(game->level);
    game->interactions = bw_level_interactions(game->level);
    bw_level_listen(game->level, on_speech, game);
    bw_interactions_listen(game->interactions, on_happening, game);
    assert_ok(bw_program_is_level(game->program) ? bw_scene_add(game->scene, game->program)
                                                 : bw_world_link(game->world, game->program));
    bind_hosts(game);
    return game;
}

void
game_free(Game *game)
{
    bw_world_destroy(game->world);
    bw_level_free(game->level);
    bw_program_release(game->program);
    g_assert_cmpuint(game->heap.bytes, ==, 0);
    g_string_free(game->story, TRUE);
    g_string_free(game->changes, TRUE);
    g_free(game);
}

void
game_trace(Game *game)
{
    assert_ok(bw_world_set_tracer(game->world, on_trace, game));
}

void
game_start(Game *game)
{
    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(game->world, NULL));
    bw_agent_id agent;

    if (bw_program_is_level(game->program))
        g_assert_true(bw_level_switch(game->level, NULL, TRUE));
    for (int i = 0; i < 3 && !bw_program_is_level(game->program); i++)
        assert_ok(bw_agent_spawn(game->world, &def, &agent));
}

void
game_run(Game *game, guint updates)
{
    while (updates-- > 0) {
        if (!bw_level_update(game->level, 0.1))
            g_error("%s", bw_level_error(game->level));
    }
}

/* ---- A player ---- */

static bw_entity_id
draw_entity(const Game *game, guint32 draw, gboolean actor)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(bw_entity_id));

    for (bw_entity_id each = { 0 };
         (each = bw_interactions_next(game->interactions, actor, each)).generation;)
        g_array_append_val(all, each);
    return all->len ? g_array_index(all, bw_entity_id, draw % all->len) : (bw_entity_id){ 0 };
}

void
game_meddle(Game *game, guint32 seed)
{
    const guint32 what = draw_for(game, seed) % 400, which = draw_for(game, seed + 1);
    const bw_entity_id agent = { which % 3, 1 };
    bw_offer_info offer = { .size = sizeof offer };
    bw_world *world = game->world;

    if (what < 8) {
        const bw_entity_id target = draw_entity(game, which / 16, FALSE);

        if (bw_interactions_get_offer(game->interactions, target, 0, &offer))
            bw_interactions_push(game->interactions, draw_entity(game, which, TRUE), offer.name,
                                 target, BW_PRIORITY_HIGH, NULL);
    } else if (what == 8) {
        bw_entity_destroy(world, draw_entity(game, which, FALSE));
    } else if (what < 24) {
        bw_world_set(world, bw_world_find_variable(world, "raining", "bool"),
                     (bw_value){ .boolean = which % 2 });
    } else if (what < 32 && !bw_program_is_level(game->program)) {
        bw_agent_set(world, agent, bw_world_find_variable(world, "intruder", "entity"),
                     (bw_value){ .entity = { 0, which / 4 % 2 } });
    } else if (what < 36 && !bw_program_is_level(game->program)) {
        bw_agent_set(world, agent, bw_world_find_variable(world, "health", "float"),
                     (bw_value){ .number = (float)(which % 100) });
    }
}

/* ---- Saves ---- */

GBytes *
save_world(bw_world *world, const bw_save_hooks *hooks)
{
    const void *bytes;
    size_t size;

    assert_ok(bw_world_save(world, hooks, &bytes, &size));
    return g_bytes_new(bytes, size);
}

bw_result
try_load(bw_world *world, GBytes *save, const bw_save_hooks *hooks)
{
    return bw_world_load(world, g_bytes_get_data(save, NULL), g_bytes_get_size(save), hooks);
}

void
load_world(bw_world *world, GBytes *save, const bw_save_hooks *hooks)
{
    if (try_load(world, save, hooks) != BW_OK)
        g_error("%s", bw_world_error(world));
}

GBytes *
read_bytes(const char *path)
{
    char *contents;
    gsize size;

    g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
    return g_bytes_new_take(contents, size);
}

void
assert_same_story(const char *actual, const char *expected)
{
    gsize line = 0, at = 0;

    for (; actual[at] && actual[at] == expected[at]; at++)
        line = actual[at] == '\n' ? at + 1 : line;
    if (actual[at] != expected[at])
        g_error("%zu bytes after the load:\n%.300s\ninstead of\n%.300s", line, actual + line,
                expected + line);
}
