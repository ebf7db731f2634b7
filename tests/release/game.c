/* A game as it was written against release 1.0, with its public headers and shared libraries alone.
   It must compile and pass unchanged against every later one: add another beside it instead. */
#include <brickwork/brick.h>
#include <brickwork/compiler.h>
#include <brickwork/interaction.h>
#include <brickwork/lua.h>
#include <brickwork/module.h>
#include <brickwork/navigation.h>
#include <brickwork/perception.h>
#include <brickwork/record.h>
#include <brickwork/remote.h>
#include <brickwork/threads.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(test) expect(test, #test, __LINE__)
#define OK(call) EXPECT((call) == BW_OK)
/* Once a struct has grown, this is still the size that a game built against 1.0 passes. */
#define AS_RELEASED(def, type, last) ((def).size = offsetof(type, last) + sizeof(def).last)

typedef struct {
    bw_program *program;
    bw_world *world;
    bw_scene *scene;
    bw_navigation *navigation;
    bw_perception *perception;
    bw_interactions *interactions;
    bw_lua *lua;
    bw_token errand;
    int halts;
    char log[64];
} game;

static void
expect(bool holds, const char *test, int line)
{
    if (holds)
        return;
    fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, line, test);
    exit(1);
}

static bw_program *
compile(const char *path)
{
    bw_compile_def def = BW_COMPILE_DEF(.path = path);
    bw_compilation *compilation;
    bw_program *program;
    size_t size;

    AS_RELEASED(def, bw_compile_def, no_optimize);
    const bw_result result = bw_compile(&def, &compilation);
    const bw_diagnostic *problem = bw_compilation_diagnostic(compilation, 0);
    if (problem)
        fprintf(stderr, "%s:%u: %s\n", problem->file, problem->line, problem->message);
    OK(result);

    const void *bytes = bw_compilation_bytecode(compilation, &size);
    OK(bw_program_load(bytes, size, NULL, &program, NULL));
    bw_compilation_destroy(compilation);
    return program;
}

static bw_status
fetch(bw_call *call, void *user)
{
    game *self = user;
    const bw_list prices = call->ports[0].list;
    bw_value total = { .integer = 0 };

    for (uint32_t i = 0; i < prices.count; i++)
        total.integer += bw_list_item(call->world, prices, i).integer;
    OK(bw_call_set(call, 1, total));
    self->errand = bw_call_token(call);
    return BW_WAITING;
}

static void
give_up(bw_call *call, void *user)
{
    EXPECT(strcmp(bw_call_node(call)->name, "Fetch") == 0);
    ((game *)user)->halts++;
}

static bw_status
twice(bw_call *call, void *user)
{
    (void)user;
    return bw_call_return(call, (bw_value){ .integer = 2 * call->ports[0].integer });
}

static void
keep_log(void *user, bw_agent_id agent, const bw_node_info *node, const char *text)
{
    game *self = user;

    (void)agent, (void)node;
    snprintf(self->log, sizeof self->log, "%s", text);
}

static void
bind_nodes(game *self)
{
    static const char script[] =
        "return { Cheer = function() print('Hooray') return 'success' end }";
    bw_binding bindings[] = {
        BW_BINDING(.name = "Fetch", .signature = "int[] prices, out int total", .tick = fetch,
                   .halt = give_up, .user = self),
        BW_BINDING(.name = "Twice", .signature = "int number, return int", .tick = twice),
    };
    bw_lua_def lua = BW_LUA_DEF_DEFAULT;

    for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
        AS_RELEASED(bindings[i], bw_binding, user_size);
        OK(bw_world_bind(self->world, &bindings[i]));
    }
    AS_RELEASED(lua, bw_lua_def, state);
    OK(bw_lua_create(self->world, &lua, &self->lua));
    OK(bw_lua_load(self->lua, "cheer.lua", script, strlen(script)));
}

static void
start(game *self)
{
    bw_world_def world = BW_WORLD_DEF_DEFAULT;
    bw_navigation_def navigation = BW_NAVIGATION_DEF_DEFAULT;
    bw_perception_def perception = BW_PERCEPTION_DEF_DEFAULT;

    AS_RELEASED(world, bw_world_def, user);
    world.on_log = keep_log;
    world.user = self;
    OK(bw_world_create(&world, &self->world));
    OK(bw_scene_create(self->world, &self->scene));
    AS_RELEASED(navigation, bw_navigation_def, tiles_per_update);
    OK(bw_navigation_create(self->scene, &navigation, &self->navigation));
    AS_RELEASED(perception, bw_perception_def, user);
    perception.space = bw_scene_space(self->scene);
    OK(bw_perception_create(self->world, &perception, &self->perception));
    OK(bw_perception_attach(self->perception, self->scene));
    OK(bw_interactions_create(self->world, &self->interactions));
    OK(bw_interactions_attach(self->interactions, self->scene));
    bind_nodes(self);
    OK(bw_scene_add(self->scene, self->program));
    OK(bw_scene_switch(self->scene, NULL, true));
    OK(bw_navigation_finish(self->navigation));
}

static void
play(game *self, int frames)
{
    for (int i = 0; i < frames; i++) {
        OK(bw_navigation_update(self->navigation));
        OK(bw_scene_update(self->scene, 0.1));
        OK(bw_perception_update(self->perception, 0.1));
        OK(bw_interactions_update(self->interactions, 0.1));
        OK(bw_world_update(self->world, 0.1));
    }
}

static void
run_an_agent(game *self)
{
    bw_world *world = self->world;
    bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(world, "Porter"), .group = 7);
    const bw_event_id hit = bw_world_find_event(world, "Hit", "float amount");
    bw_agent_id porter;
    bw_value value;

    AS_RELEASED(def, bw_agent_def, interval);
    OK(bw_agent_spawn(world, &def, &porter));
    play(self, 1);
    EXPECT(bw_agent_status(world, porter) == BW_RUNNING);
    OK(bw_token_complete(world, self->errand, BW_SUCCESS));
    OK(bw_agent_send(world, porter, hit, &(bw_value){ .number = 30 }));
    play(self, 1);
    EXPECT(strcmp(self->log, "Paid 12") == 0);
    OK(bw_agent_get(world, porter, bw_world_find_variable(world, "health", "float"), &value));
    EXPECT(value.number == 70);
    OK(bw_group_get(world, 7, bw_world_find_variable(world, "morale", "int"), &value));
    EXPECT(value.integer == -1);

    play(self, 1);
    value.boolean = true;
    OK(bw_world_set(world, bw_world_find_variable(world, "alarm", "bool"), value));
    play(self, 1);
    EXPECT(self->halts == 1 && strcmp(self->log, "Hooray") == 0);
    EXPECT(bw_token_wake(world, self->errand) == BW_ERROR_STALE);
    OK(bw_entity_destroy(world, porter));
}

static void
count(void *user, bw_entity_id entity)
{
    (void)entity;
    ++*(int *)user;
}

static void
build_a_mission(game *self)
{
    bw_brick_entity crate = BW_BRICK_ENTITY(.id = "crate", .type = "Mesh", .pose.position.x = -8);
    bw_brick *brick;
    bw_program *mission;
    const void *bytes;
    size_t size;

    AS_RELEASED(crate, bw_brick_entity, block);
    OK(bw_brick_create(self->scene, "mission", BW_BRICK_MISSION, &brick));
    OK(bw_brick_use(brick, "game"));
    OK(bw_brick_add(brick, &crate));
    OK(bw_brick_delete(brick, "lamp"));
    OK(bw_brick_save(brick, &bytes, &size));
    OK(bw_program_load(bytes, size, NULL, &mission, NULL));
    bw_brick_destroy(brick);
    OK(bw_scene_add(self->scene, mission));
    bw_program_release(mission);
    OK(bw_scene_switch(self->scene, "mission", true));
}

static void
change_the_scene(game *self)
{
    bw_scene *scene = self->scene;
    int entities = 0;
    bw_scene_observer observer = BW_SCENE_OBSERVER(.appeared = count, .user = &entities);
    bw_spawn_def spawn = BW_SPAWN_DEF(.type = bw_scene_find_type(scene, "Waypoint"));
    bw_entity_id walker;
    bw_entity_info info;
    bw_pose pose;

    AS_RELEASED(observer, bw_scene_observer, user);
    OK(bw_scene_observe(scene, &observer));
    build_a_mission(self);
    EXPECT(entities == 9 && !bw_entity_exists(self->world, bw_scene_find(scene, "lamp")));
    bw_scene_forget(scene, &entities);
    EXPECT(bw_scene_describe(scene, bw_scene_find(scene, "crate"), &info));
    EXPECT(strcmp(info.brick, "mission") == 0);

    const bw_space *space = bw_scene_space(scene);
    bw_hit hit;
    space->cast(space->user, &(bw_ray){ .from = { 0, 0, 1 }, .to = { 0, 8, 1 } }, 1, &hit);
    EXPECT(hit.blocked && bw_same_entity(hit.entity, bw_scene_find(scene, "wall")));

    AS_RELEASED(spawn, bw_spawn_def, pose);
    OK(bw_scene_spawn(scene, &spawn, &walker));
    OK(bw_scene_walk(scene, walker, (bw_vec3){ 0, 8, 0 }, 4, 0.1f));
    play(self, 50);
    EXPECT(bw_scene_walk_status(scene, walker, NULL) == BW_WALK_ARRIVED);
    EXPECT(bw_scene_locate(scene, walker, &pose, NULL) && pose.position.y > 7.8f);
}

static void
perceive(game *self)
{
    const bw_entity_id guard = bw_scene_find(self->scene, "guard");
    bw_guard_def watcher = BW_GUARD_DEF(.senses = "Default", .team = 1);
    bw_target_def prey = BW_TARGET_DEF(.stance = "standing");
    bw_area_def area = BW_AREA_DEF(.extent = { 2, 2, 2 });
    bw_choke_def choke = BW_CHOKE_DEF(.reach = 1);
    bw_guard_info info;
    bw_sighting sighting;
    bw_entity_id room;

    AS_RELEASED(watcher, bw_guard_def, team);
    AS_RELEASED(prey, bw_target_def, team);
    AS_RELEASED(area, bw_area_def, capacity);
    AS_RELEASED(choke, bw_choke_def, standoff);
    OK(bw_entity_create(self->world, NULL, &room));
    OK(bw_perception_set_guard(self->perception, guard, &watcher));
    OK(bw_perception_set_target(self->perception, bw_scene_find(self->scene, "thief"), &prey));
    OK(bw_perception_set_area(self->perception, room, &area));
    OK(bw_perception_set_choke(self->perception, room, &choke));
    play(self, 30);
    EXPECT(bw_same_entity(bw_perception_area_at(self->perception, (bw_vec3){ 0, 0, 1 }), room));
    EXPECT(bw_perception_get_guard(self->perception, guard, &info));
    EXPECT(info.awareness == BW_AWARENESS_DETECTED);
    EXPECT(bw_perception_get_sighting(self->perception, guard, 0, &sighting));
    EXPECT(sighting.visible && sighting.last_known.x == 3);
}

static void
interact(game *self)
{
    const bw_entity_id ada = bw_scene_find(self->scene, "ada");
    const bw_entity_id chair = bw_scene_find(self->scene, "chair");
    bw_explanation why;
    bw_actor_info actor;

    AS_RELEASED(why, bw_explanation, text);
    OK(bw_interactions_explain(self->interactions, ada, "Sit", chair, BW_PRIORITY_HIGH, &why));
    EXPECT(why.reason == BW_REASON_NONE);
    OK(bw_interactions_push(self->interactions, ada, "Sit", chair, BW_PRIORITY_HIGH, NULL));
    play(self, 100);
    AS_RELEASED(actor, bw_actor_info, group_radius);
    EXPECT(bw_interactions_get_actor(self->interactions, ada, &actor));
    EXPECT(strcmp(actor.posture, "sit") == 0 && bw_same_entity(actor.seat, chair));
}

static void
save_score(void *user, bw_saver *saver)
{
    bw_save_word(saver, *(uint32_t *)user);
}

static bw_result
load_score(void *user, bw_save_reader *reader, bool apply, bw_error *error)
{
    const uint32_t score = reader ? bw_load_word(reader) : 0;

    (void)error;
    if (apply)
        *(uint32_t *)user = score;
    return BW_OK;
}

static void
save_and_load(game *self)
{
    uint32_t score = 42;
    bw_world_observer module =
        BW_WORLD_OBSERVER(.name = "score", .save = save_score, .load = load_score, .user = &score);
    bw_save_hooks hooks = BW_SAVE_HOOKS(.user = self);
    const int64_t then = bw_world_time(self->world);
    const void *bytes;
    size_t size;

    AS_RELEASED(module, bw_world_observer, user);
    AS_RELEASED(hooks, bw_save_hooks, user);
    OK(bw_world_observe(self->world, &module));
    OK(bw_world_save(self->world, &hooks, &bytes, &size));
    play(self, 3);
    score = 0;
    EXPECT(bw_world_load(self->world, bytes, size - 1, &hooks) == BW_ERROR_FORMAT);
    OK(bw_world_load(self->world, bytes, size, &hooks));
    EXPECT(score == 42 && bw_world_time(self->world) == then);
    bw_world_forget(self->world, &score);
}

static void
use_threads_and_tools(game *self)
{
    bw_recorder_def recording = BW_RECORDER_DEF_DEFAULT;
    bw_remote_def link = BW_REMOTE_DEF(.token = "secret");
    bw_threads *threads;
    bw_recorder *recorder;
    bw_remote *remote;
    uint64_t cursor = 0;
    const void *bytes;
    size_t size;

    OK(bw_threads_create(2, NULL, &threads));
    OK(bw_world_set_jobs(self->world, bw_threads_get_jobs(threads)));
    AS_RELEASED(recording, bw_recorder_def, keyframe_seconds);
    OK(bw_recorder_create(self->world, &recording, &recorder));
    AS_RELEASED(link, bw_remote_def, user);
    OK(bw_remote_create(self->world, &link, &remote));
    EXPECT(!bw_remote_poll(remote) && !bw_remote_is_attached(remote));
    play(self, 5);
    EXPECT(bw_recorder_get_frame(recorder) == 5);
    EXPECT(bw_recorder_read(recorder, &cursor, &bytes, &size) && size > 0);
    bw_remote_destroy(remote);
    bw_recorder_destroy(recorder);
    OK(bw_world_set_jobs(self->world, NULL));
    bw_threads_destroy(threads);
}

int
main(int argc, char **argv)
{
    EXPECT(argc == 2);

    game self = { .program = compile(argv[1]) };
    start(&self);
    run_an_agent(&self);
    change_the_scene(&self);
    perceive(&self);
    interact(&self);
    save_and_load(&self);
    use_threads_and_tools(&self);

    bw_navigation_destroy(self.navigation);
    bw_world_destroy(self.world);
    bw_lua_destroy(self.lua);
    bw_interactions_destroy(self.interactions);
    bw_perception_destroy(self.perception);
    bw_scene_destroy(self.scene);
    bw_program_release(self.program);
    return 0;
}
