// A game in C++: compiles its trees as it starts, and binds lambdas to them.
#include "bindings.h"

#include <brickwork/compiler.h>
#include <cstdio>
#include <cstdlib>

#define EXPECT(test) ((test) ? void() : fail(__LINE__, #test))

static void
fail(int line, const char *test)
{
    std::fprintf(stderr, "game.cpp:%d: not true: %s\n", line, test);
    std::exit(1);
}

static bw_program *
compile(const char *path)
{
    const bw_compile_def def = BW_COMPILE_DEF(.path = path);
    bw_compilation *compilation;
    bw_program *program;
    size_t size;

    EXPECT(bw_compile(&def, &compilation) == BW_OK);
    const void *bytes = bw_compilation_bytecode(compilation, &size);
    EXPECT(bw_program_load(bytes, size, nullptr, &program, nullptr) == BW_OK);
    bw_compilation_destroy(compilation);
    return program;
}

static void
bind_nodes(bw_world *world)
{
    const auto ponder = [](const bindings_Ponder *node, void *) {
        bindings_Ponder_set_next(node, bindings_Mood_angry);
        return BW_SUCCESS;
    };
    const bw_binding awake = BW_BINDING(
            .name = "Awake", .tick = [](bw_call *, void *) { return BW_SUCCESS; });

    EXPECT(bw_world_bind(world, &awake) == BW_OK);
    EXPECT(bindings_bind_Ponder(world, ponder, nullptr, nullptr) == BW_OK);
    EXPECT(bindings_bind_Twice(
               world,
               [](const bindings_Twice *node, void *) {
                   return bindings_Twice_return(node, static_cast<int32_t>(2 * node->number));
               },
               nullptr) == BW_OK);
}

int
main(int argc, char **argv)
{
    EXPECT(argc == 2);

    constexpr bw_world_def world_def = BW_WORLD_DEF_DEFAULT;
    static_assert(world_def.size == sizeof world_def && world_def.cascade_limit == 64, "defaults");
    bw_program *program = compile(argv[1]);
    bw_world *world;
    EXPECT(bw_world_create(&world_def, &world) == BW_OK && bw_world_link(world, program) == BW_OK);
    bind_nodes(world);

    const auto def = BW_AGENT_DEF(.tree = bindings_tree_Main(world), .group = 7);
    bw_agent_id agent;
    EXPECT(bw_agent_spawn(world, &def, &agent) == BW_OK);
    bindings_set_alarm(world, bindings_variable_alarm(world), 21);
    bindings_set_rally(world, 7, bindings_variable_rally(world), { 1, 2, 3 });
    bindings_send_Damaged(world, agent, bindings_event_Damaged(world), { 2, bindings_Mood_angry });
    bw_world_update(world, 1);

    bindings_Mood mood = bindings_Mood_calm;
    int32_t answer = 0;
    float hurt = 0;
    bindings_get_mood(world, agent, bindings_variable_mood(world), &mood);
    bindings_get_Main_answer(world, agent, bindings_variable_Main_answer(world), &answer);
    bindings_get_hurt(world, agent, bindings_variable_hurt(world), &hurt);
    EXPECT(mood == bindings_Mood_angry && answer == 42 && hurt == 2);
    bw_world_destroy(world);
    bw_program_release(program);
}
