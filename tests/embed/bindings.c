/* A host that binds, reads and writes through the generated header alone. compilers.c compiles it
   against edited XML, so it includes little. */
#include "bindings.h"

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(test) ((test) ? (void)0 : fail(__LINE__, #test))

static void
fail(int line, const char *test)
{
    fprintf(stderr, "bindings.c:%d: not true: %s\n", line, test);
    exit(1);
}

static bw_status
ponder(const bindings_Ponder *node, void *user)
{
    const bindings_Door door = node->door;
    const bindings_float_list steps = node->steps;

    (void)user;
    EXPECT(door.handle == 77 && strcmp(node->text.text, "hello") == 0);
    EXPECT(steps.list.count == 2 && bindings_float_list_item(node->call->world, steps, 1) == 4);
    EXPECT(bindings_Ponder_set_calls(node, node->calls + 1) == BW_OK);
    if (node->calls == 0)
        return BW_RUNNING;
    EXPECT(node->mood == bindings_Mood_wary);
    EXPECT(bindings_Ponder_set_next(node, bindings_Mood_angry) == BW_OK);
    return BW_SUCCESS;
}

static void
stop_pondering(const bindings_Ponder *node, void *halted_after)
{
    *(int *)halted_after = node->calls;
}

static bw_status
twice(const bindings_Twice *node, void *user)
{
    (void)user;
    return bindings_Twice_return(node, (int32_t)(2 * node->number));
}

static bw_status
awake(const bindings_Awake *node, void *calls)
{
    (void)node;
    ++*(int *)calls;
    return BW_SUCCESS;
}

static bw_world *
create_world(const char *path)
{
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    bw_program *program;
    bw_world *world;

    EXPECT(file);
    EXPECT(bw_program_load(bytes, fread(bytes, 1, sizeof bytes, file), NULL, &program, NULL) ==
           BW_OK);
    fclose(file);
    EXPECT(bw_world_create(NULL, &world) == BW_OK);
    EXPECT(bw_world_link(world, program) == BW_OK);
    bw_program_release(program);
    return world;
}

static void
write_to(bw_world *world, bw_agent_id agent)
{
    const bindings_Damaged_id damaged = bindings_event_Damaged(world);
    const bindings_Damaged blow = { .amount = 2.5F, .feeling = bindings_Mood_angry };
    const bindings_Mood wary = bindings_Mood_wary;
    const float steps[] = { 3, 4 };
    bw_value room[2];

    bindings_set_alarm(world, bindings_variable_alarm(world), 21);
    bindings_set_rally(world, 7, bindings_variable_rally(world), (bw_vec3){ 1, 2, 3 });
    bindings_set_pace(world, agent, bindings_variable_pace(world), 1.5F);
    bindings_set_mood(world, agent, bindings_variable_mood(world), wary);
    bindings_set_exit(world, agent, bindings_variable_exit(world), (bindings_Door){ 77 });
    bindings_set_route(world, agent, bindings_variable_route(world),
                       bindings_float_list_pack(room, 2, steps));
    bindings_send_Damaged(world, agent, damaged, blow);
    bindings_send_Damaged_to_group(world, 7, damaged, blow);
    bindings_send_Damaged_to_group(world, 8, damaged, blow);
    bindings_send_Damaged_to_world(world, damaged, blow);
    bindings_deliver_Healed(world, agent, bindings_event_Healed(world));
}

static void
read_from(const bw_world *world, bw_agent_id agent)
{
    bindings_Mood mood = bindings_Mood_calm;
    bw_vec3 place = { 0, 0, 0 };
    int32_t answer = 0;
    float hurt = 0;

    bindings_get_mood(world, agent, bindings_variable_mood(world), &mood);
    bindings_get_rally(world, 7, bindings_variable_rally(world), &place);
    bindings_get_Main_answer(world, agent, bindings_variable_Main_answer(world), &answer);
    bindings_get_hurt(world, agent, bindings_variable_hurt(world), &hurt);
    EXPECT(mood == bindings_Mood_angry);
    EXPECT(place.z == 3);
    EXPECT(answer == 42);
    EXPECT(hurt == 3 * 2.5F - 1);
}

int
main(int argc, char **argv)
{
    EXPECT(argc == 2);

    bw_world *world = create_world(argv[1]);
    const bw_agent_def def = BW_AGENT_DEF(.tree = bindings_tree_Main(world), .group = 7);
    int halted_after = 0, awake_calls = 0;
    bw_agent_id agent;

    EXPECT(bindings_bind_Ponder(world, NULL, NULL, NULL) == BW_ERROR_ARGUMENT);
    EXPECT(bindings_bind_Ponder(world, ponder, stop_pondering, &halted_after) == BW_OK);
    EXPECT(bindings_bind_Twice(world, twice, NULL) == BW_OK);
    EXPECT(bindings_bind_Awake(world, awake, &awake_calls, true) == BW_OK);
    EXPECT(bw_agent_spawn(world, &def, &agent) == BW_OK);

    write_to(world, agent);
    bw_world_update(world, 1);
    bw_world_update(world, 1);
    EXPECT(bw_agent_status(world, agent) == BW_SUCCESS && awake_calls == 1);
    read_from(world, agent);

    bw_world_update(world, 1);
    EXPECT(halted_after == 0);
    bw_world_destroy(world);
    EXPECT(halted_after == 1);
    return 0;
}
