/* A host that binds, reads and writes through the generated header alone. */
#include "bindings.h"

#include <glib.h>

static bw_status
ponder(bw_call *call, G_GNUC_UNUSED void *user)
{
    g_assert_cmpint(bindings_Ponder_mood(call), ==, bindings_Mood_wary);
    g_assert_cmpstr(bindings_Ponder_text(call).text, ==, "hello");
    if (bindings_Ponder_calls(call) == 0) {
        g_assert_cmpint(bindings_Ponder_set_calls(call, 1), ==, BW_OK);
        return BW_RUNNING;
    }
    g_assert_cmpint(bindings_Ponder_set_next(call, bindings_Mood_angry), ==, BW_OK);
    return BW_SUCCESS;
}

static bw_status
twice(bw_call *call, G_GNUC_UNUSED void *user)
{
    return bindings_Twice_return(call, 2 * bindings_Twice_int(call));
}

static bw_status
succeed(G_GNUC_UNUSED bw_call *call, G_GNUC_UNUSED void *user)
{
    return BW_SUCCESS;
}

static bw_world *
create_world(const char *path)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    bw_program *program = NULL;
    bw_world *world = NULL;

    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    g_assert_cmpint(bw_program_load(bytes, size, NULL, &program, NULL), ==, BW_OK);
    g_assert_cmpint(bw_world_create(NULL, &world), ==, BW_OK);
    g_assert_cmpint(bw_world_link(world, program), ==, BW_OK);
    bw_program_release(program);

    g_assert_cmpint(bindings_bind_Ponder(world, ponder, NULL, NULL), ==, BW_OK);
    g_assert_cmpint(bindings_bind_Twice(world, twice, NULL), ==, BW_OK);
    g_assert_cmpint(bindings_bind_u5B88u536B_s(world, succeed, NULL), ==, BW_OK);
    g_assert_cmpint(bindings_bind_a_b_2(world, succeed, NULL), ==, BW_OK);
    return world;
}

static void
test_host(gconstpointer path)
{
    bw_world *world = create_world(path);
    const bw_agent_def def = BW_AGENT_DEF(.tree = bindings_tree_Main(world), .group = 7);
    const bw_vec3 rally = { 1, 2, 3 };
    bw_agent_id agent;

    g_assert_cmpint(bw_agent_spawn(world, &def, &agent), ==, BW_OK);
    bindings_set_alarm(world, bindings_variable_alarm(world), 21);
    bindings_set_rally(world, 7, bindings_variable_rally(world), rally);
    bindings_send_Damaged(world, agent, bindings_event_Damaged(world), 2.5F, bindings_Mood_angry);
    bw_world_update(world, 1);
    bw_world_update(world, 1);
    g_assert_cmpint(bw_agent_status(world, agent), ==, BW_SUCCESS);

    bindings_Mood mood = bindings_Mood_calm;
    bw_vec3 place = { 0, 0, 0 };
    int32_t answer = 0;
    float hurt = 0;
    bindings_get_mood(world, agent, bindings_variable_mood(world), &mood);
    bindings_get_rally(world, 7, bindings_variable_rally(world), &place);
    bindings_get_Main_answer(world, agent, bindings_variable_Main_answer(world), &answer);
    bindings_get_hurt(world, agent, bindings_variable_hurt(world), &hurt);
    g_assert_cmpint(mood, ==, bindings_Mood_angry);
    g_assert_cmpfloat(place.z, ==, 3);
    g_assert_cmpint(answer, ==, 42);
    g_assert_cmpfloat(hurt, ==, 2.5);
    bw_world_destroy(world);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/header/host", argv[1], test_host);
    return g_test_run();
}
