/* The core with its saves, reloads, schedule, recordings and Lua. */
#include "trial.h"

#include "debug/recording.h"

#include <brickwork/schedule.h>
#include <brickwork/threads.h>
#include <debug/format.h>
#include <string.h>

#ifdef BW_HAVE_LUA
#include <brickwork/lua.h>
#endif

typedef struct {
    bw_program *camp, *patched, *other;
    gboolean recorded;
    GBytes **save, **recording; /* Optional: for those of the run in which nothing fails. */
} Camp;

/* clang-format off */
static const char *const patch[] = {
    "values=\"calm angry\"", "values=\"wary calm angry\"",
    "name=\"n\" type=\"int\"", "name=\"count\" type=\"int\" was=\"n\"",
    "{n}", "{count}",
    "<Wait _id=\"rest\" seconds=\"1\"/>", "<Work _id=\"toil\"/>",
    "<tree name=\"Watch\">", "<tree name=\"Guard\" was=\"Watch\">",
    "type=\"int[][]\"", "type=\"float[][]\"",
    "name=\"how\" type=\"Mood\" default=\"angry\"/>",
    "name=\"how\" type=\"Mood\" default=\"angry\"/><in name=\"by\" type=\"string\" default=\"x\"/>",
    NULL,
};
/* clang-format on */

static bw_status
label(bw_call *call, void *user G_GNUC_UNUSED)
{
    return bw_call_return(call, text_value("a label"));
}

static void
ignore_trace(void *user G_GNUC_UNUSED, const bw_trace *trace G_GNUC_UNUSED)
{
}

static bw_agent_id
spawn(Trial *trial, const char *tree, uint32_t group)
{
    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(trial->world, tree),
                                          .group = group, .data = group ? trial : NULL);
    bw_agent_id agent;

    WHOLE(trial, bw_agent_spawn(trial->world, &def, &agent));
    return agent;
}

static void
update(Trial *trial, guint count)
{
    while (count-- > 0)
        PLAY(trial, bw_world_update(trial->world, 0.5));
}

/* ---- Programs ---- */

static void
load_program(Trial *trial, gconstpointer bytecode)
{
    gsize size;
    const void *bytes = g_bytes_get_data((GBytes *)bytecode, &size);
    bw_program *program;

    WHOLE(trial, bw_program_load(bytes, size, &trial->allocator, &program, NULL));
    trial_open(trial);
    WHOLE(trial, bw_world_link(trial->world, program));
    WHOLE(trial, bw_world_set_tracer(trial->world, ignore_trace, NULL));
    trial_close(trial);
    bw_program_release(program);
}

static void
test_programs(gconstpointer name)
{
    g_autoptr(GBytes) bytecode = compile_case(name, NULL);

    fail_each_allocation(load_program, bytecode);
}

/* ---- Agents ---- */

static void
give_input(Trial *trial, bw_agent_id cook, bw_agent_id watch)
{
    bw_world *world = trial->world;
    const bw_value words[] = { text_value("some news from afar"), text_value("and more") };
    const bw_value fields[] = { words[0], { .integer = 1 } };
    const bw_event_id told = bw_world_find_event(world, "Told", NULL);
    const bw_tree_id errand = bw_world_find_tree(world, "Errand");
    const bw_port_value why = { bw_world_find_variable(world, "why", "string"), words[1] };
    bw_instance_id instance;
    bw_entity_id entity;
    bw_status status;
    uint64_t bits;

    WHOLE(trial, bw_agent_set(world, cook, bw_world_find_variable(world, "names", "string[]"),
                              (bw_value){ .list = { .items = words, .count = 2 } }));
    WHOLE(trial,
          bw_group_set(world, 9, bw_world_find_variable(world, "motto", "string"), words[0]));
    WHOLE(trial, bw_agent_set_group(world, watch, 4));
    WHOLE(trial, bw_entity_create(world, trial, &entity));
    WHOLE(trial, bw_agent_random(world, entity, &bits));
    WHOLE(trial, bw_agent_set_interval(world, watch, 1));
    WHOLE(trial, bw_world_set_budget(world, 3));
    WHOLE(trial, bw_instance_start(world, watch, errand, &why, 1, &instance));
    WHOLE(trial, bw_agent_evaluate(world, cook, errand, &why, 1, &status));
    WHOLE(trial, bw_agent_deliver(world, watch, told, fields));
    update(trial, 1);
    WHOLE(trial, bw_agent_send(world, cook, told, fields));
    WHOLE(trial, bw_world_send(world, told, fields));
}

/* Asks for what waits until the end of the tick. */
static bw_status
shuffle(bw_call *call, void *user)
{
    Trial *trial = user;
    bw_world *world = call->world;
    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(world, "Errand"));
    bw_agent_id other;

    trial->lost |= bw_agent_spawn(world, &def, &other) != BW_OK ||
                   bw_agent_swap(world, call->agent, def.tree) != BW_OK ||
                   bw_entity_destroy(world, other) != BW_OK;
    return label(call, NULL);
}

static void
play_camp(Trial *trial, gconstpointer data)
{
    const Camp *camp = data;
    bw_recorder *recorder = NULL;

    trial_open(trial);

    bw_world *world = trial->world;
    WHOLE(trial, bw_world_bind(world, &(bw_binding)BW_BINDING(.name = "Label", .tick = label)));
    if (camp->recorded)
        WHOLE(trial, bw_recorder_create(world, NULL, &recorder));
    WHOLE(trial, bw_world_link(world, camp->camp));

    const bw_agent_id cook = spawn(trial, "Cook", 0), watch = spawn(trial, "Watch", 1);
    spawn(trial, "Chief", 1);
    update(trial, 3);
    give_input(trial, cook, watch);

    g_autoptr(GBytes) save = trial_save(trial, camp->save);
    update(trial, 1);
    WHOLE(trial, trial_load(trial, save));
    trial->may_give_up = TRUE;
    WHOLE(trial, bw_world_replace(world, camp->camp, camp->patched));
    trial->may_give_up = FALSE;
    update(trial, 2);
    RETRY(trial, trial_load_and_limp(trial, save));
    update(trial, 1);
    WHOLE(trial, bw_world_link(world, camp->other));

    bw_instance_id foreign;
    WHOLE(trial,
          bw_instance_start(world, cook, bw_world_find_tree(world, "Idler"), NULL, 0, &foreign));
    WHOLE(trial, bw_agent_swap(world, watch, bw_world_find_tree(world, "Cook")));
    WHOLE(trial, bw_world_bind(world, &(bw_binding)BW_BINDING(.name = "Label", .tick = shuffle,
                                                              .user = trial)));
    update(trial, 4);
    WHOLE(trial, bw_entity_destroy(world, cook));
    if (camp->recording && !*camp->recording)
        *camp->recording = bw_recording_take(recorder);
    trial_close(trial);
}

/* A refused load may leave groups that have only their defaults, which a save lists. */
static void
describe(Trial *trial, GString *text)
{
    g_string_append_printf(text, "%" G_GINT64_MODIFIER "x", (guint64)bw_world_digest(trial->world));
}

static void
resume_camp(Trial *trial, gconstpointer data)
{
    const Camp *camp = data;

    trial_open(trial);
    WHOLE(trial,
          bw_world_bind(trial->world, &(bw_binding)BW_BINDING(.name = "Label", .tick = label)));
    WHOLE(trial, bw_world_link(trial->world, camp->camp));
    trial->describe = describe;
    WHOLE(trial, trial_load(trial, *camp->save));
    update(trial, 2);
    trial_close(trial);
}

static Camp
camp_open(gboolean recorded)
{
    static const char *const other[] = { "\"Work\"", "\"Toil\"", "<Work/>", "<Toil/>", NULL };

    return (Camp){ load_case("camp.xml", NULL),
                   load_case("camp.xml", patch),
                   load_case("crowd.xml", other),
                   recorded,
                   NULL,
                   NULL };
}

static void
camp_close(const Camp *camp)
{
    bw_program_release(camp->camp);
    bw_program_release(camp->patched);
    bw_program_release(camp->other);
}

static void
test_camp(void)
{
    g_autoptr(GBytes) save = NULL;
    Camp camp = camp_open(FALSE);

    camp.save = &save;
    fail_each_allocation(play_camp, &camp);
    fail_each_allocation(resume_camp, &camp);
    camp_close(&camp);
}

/* ---- Recordings ---- */

static bw_result
step_or_seek(bw_replay *replay, uint32_t frame, gboolean *tried)
{
    const bw_result result = *tried ? bw_replay_seek(replay, frame) : bw_replay_step(replay);

    *tried = TRUE;
    return result;
}

static void
replay_camp(Trial *trial, gconstpointer recording)
{
    const bw_replay_def def = { .allocator = trial->allocator };
    gsize size;
    const guint8 *bytes = g_bytes_get_data((GBytes *)recording, &size);
    bw_replay *replay = NULL;
    uint32_t first, last;

    /* Fed in two parts, of which the first ends inside a piece. */
    RETRY(trial, (bw_replay_destroy(replay), replay = bw_replay_create(&def)) &&
                         bw_replay_feed(replay, bytes, 100) == BW_OK
                     ? bw_replay_feed(replay, bytes + 100, size - 100)
                     : BW_ERROR_MEMORY);
    g_assert_true(bw_replay_get_span(replay, &first, &last));
    RETRY(trial, bw_replay_seek(replay, first));
    for (uint32_t frame = first + 1; frame <= last; frame++) {
        gboolean tried = FALSE;

        RETRY(trial, step_or_seek(replay, frame, &tried));
        g_string_append_printf(trial->story, "%" G_GINT64_MODIFIER "x\n",
                               (guint64)bw_world_digest(bw_replay_get_world(replay)));
    }
    bw_replay_destroy(replay);
}

static void
test_recording(void)
{
    g_autoptr(GBytes) recording = NULL;
    Camp camp = camp_open(TRUE);

    camp.recording = &recording;
    fail_each_allocation(play_camp, &camp);
    fail_each_allocation(replay_camp, recording);
    camp_close(&camp);
}

/* ---- Concurrent agents ---- */

/* Two workers that take turns on this thread, so that the allocations have an order. */
static void *
take_turns(bw_task *task, uint32_t count, void *context, void *user G_GNUC_UNUSED)
{
    for (uint32_t i = 0; i < count; i++)
        task(i, i + 1, i % 2, context);
    return NULL;
}

static void
finish_nothing(void *job G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
}

static bw_status
roll(bw_call *call, void *user)
{
    Trial *trial = user;
    uint64_t bits = 0;

    trial->lost |= bw_agent_random(call->world, call->agent, &bits) != BW_OK ||
                   bw_agent_set_interval(call->world, call->agent, 0.25) != BW_OK;
    g_string_append_printf(trial->story, "rolls %u\n", (guint)(bits % 6));
    return BW_SUCCESS;
}

static void
play_crowd(Trial *trial, gconstpointer data)
{
    const Camp *camp = data;
    const bw_jobs jobs = BW_JOBS(.workers = 2, .enqueue = take_turns, .finish = finish_nothing);
    bw_recorder *recorder;

    trial_open(trial);
    WHOLE(trial, bw_world_link(trial->world, camp->other));
    WHOLE(trial,
          bw_world_bind(trial->world, &(bw_binding)BW_BINDING(.name = "Roll", .tick = roll,
                                                              .user = trial, .concurrent = true)));
    if (camp->recorded)
        WHOLE(trial, bw_recorder_create(trial->world, NULL, &recorder));
    else
        WHOLE(trial, bw_world_set_jobs(trial->world, &jobs));
    for (int i = 0; i < 66; i++)
        spawn(trial, i % 32 == 1 ? "Chatter" : "Idler", 0);
    update(trial, 4);
    trial_close(trial);
}

static void
test_crowd(gconstpointer recorded)
{
    const Camp camp = { .other = load_case("crowd.xml", NULL), .recorded = recorded != NULL };

    fail_each_allocation(play_crowd, &camp);
    camp_close(&camp);
}

#ifdef HAVE_THREADS
static void
start_threads(Trial *trial, gconstpointer data G_GNUC_UNUSED)
{
    bw_threads *threads;

    WHOLE(trial, bw_threads_create(2, &trial->allocator, &threads));
    trial_open(trial);
    WHOLE(trial, bw_world_set_jobs(trial->world, bw_threads_get_jobs(threads)));
    trial_close(trial);
    bw_threads_destroy(threads);
}

static void
test_threads(void)
{
    fail_each_allocation(start_threads, NULL);
}
#endif

/* ---- Lua ---- */

#ifdef BW_HAVE_LUA
static void
play_script(Trial *trial, gconstpointer program)
{
    static const char script[] = "return { Label = function(self)"
                                 "  return table.concat(bw.get('names'), ' ') .. bw.now() end }";
    bw_lua *lua;

    trial_open(trial);
    WHOLE(trial, bw_world_link(trial->world, (bw_program *)program));
    WHOLE(trial, bw_lua_create(trial->world, NULL, &lua));
    WHOLE(trial, bw_lua_load(lua, "label.lua", script, strlen(script)));
    spawn(trial, "Cook", 0);
    update(trial, 4);
    trial_close(trial);
    bw_lua_destroy(lua);
}

static void
test_lua(void)
{
    bw_program *program = load_case("camp.xml", NULL);

    fail_each_allocation(play_script, program);
    bw_program_release(program);
}
#endif

void
add_core_tests(void)
{
    g_test_add_data_func("/core/program", "camp.xml", test_programs);
    g_test_add_data_func("/core/concurrent-program", "crowd.xml", test_programs);
    g_test_add_data_func("/core/decisions", "sentry.xml", test_programs);
    g_test_add_func("/core/agents", test_camp);
    g_test_add_func("/core/recording", test_recording);
    g_test_add_data_func("/core/concurrent", NULL, test_crowd);
    g_test_add_data_func("/core/concurrent-recorded", "recorded", test_crowd);
#ifdef HAVE_THREADS
    g_test_add_func("/core/threads", test_threads);
#endif
#ifdef BW_HAVE_LUA
    g_test_add_func("/core/lua", test_lua);
#endif
}
