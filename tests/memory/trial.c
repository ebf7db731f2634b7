#include "trial.h"

#include "debug/recording.h"

#include <brickwork/reflect.h>
#include <core/memory.h>
#include <debug/format.h>

#define WORK_TICKS 3
#define FAMINE_EVERY 4

/* The sanitizers make each run several times slower. */
#ifdef BW_ADDRESS_SANITIZER
#define STRIDE (g_test_thorough() ? 1 : 3)
#else
#define STRIDE 1
#endif

#define require(trial, holds, ...)                                                                 \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (!(holds))                                                                              \
            g_error("With allocation %u%s failing: %s", (trial)->failing,                          \
                    (trial)->famine ? " and the rest of its call's" : "",                          \
                    g_strdup_printf(__VA_ARGS__));                                                 \
    }                                                                                              \
    G_STMT_END

/* ---- Memory ---- */

static void *
allocate(void *user, size_t size)
{
    Trial *trial = user;

    if (!trial->spared && (++trial->allocations == trial->failing || trial->starving)) {
        trial->failed = TRUE;
        trial->starving = trial->famine;
        return NULL;
    }
    trial->bytes += size;
    return g_malloc(size);
}

static void
release(void *user, void *block, size_t size)
{
    Trial *trial = user;

    require(trial, size <= trial->bytes, "more is released than was taken");
    trial->bytes -= size;
    g_free(block);
}

/* ---- Actions ---- */

static uint32_t
ticket_port(const bw_call *call)
{
    uint32_t port = 0;

    while (bw_call_get_port(call, port + 1).name)
        port++;
    return port;
}

static void
hand_in(Trial *trial, gint32 ticket)
{
    guint at = 0;

    while (at < trial->tickets->len && g_array_index(trial->tickets, gint32, at) != ticket)
        at++;
    require(trial, at < trial->tickets->len, "an action ends that does not run");
    g_array_remove_index(trial->tickets, at);
}

/* Its state is a ticket, times WORK_TICKS, plus the ticks so far. */
static bw_status
work(bw_call *call, void *user)
{
    Trial *trial = user;
    const uint32_t port = ticket_port(call);
    const gint32 state =
        call->first ? ++trial->last_ticket * WORK_TICKS : call->ports[port].integer + 1;

    g_string_append_printf(trial->story, "%u works\n", call->agent.slot);
    if (call->first)
        g_array_append_val(trial->tickets, trial->last_ticket);
    if (state % WORK_TICKS == WORK_TICKS - 1) {
        hand_in(trial, state / WORK_TICKS);
        return BW_SUCCESS;
    }
    require(trial, bw_call_set(call, port, (bw_value){ .integer = state }) == BW_OK,
            "an action cannot keep a number");
    return BW_RUNNING;
}

static void
halt(bw_call *call, void *trial)
{
    hand_in(trial, call->ports[ticket_port(call)].integer / WORK_TICKS);
}

static void
save_tickets(void *user, bw_saver *saver)
{
    const Trial *trial = user;

    bw_save_word(saver, (uint32_t)trial->last_ticket);
    bw_save_word(saver, trial->tickets->len);
    for (guint i = 0; i < trial->tickets->len; i++)
        bw_save_word(saver, g_array_index(trial->tickets, guint32, i));
}

static bw_result
load_tickets(void *user, bw_save_reader *reader, bool apply, bw_error *error G_GNUC_UNUSED)
{
    Trial *trial = user;
    const gint32 last = (gint32)bw_load_word(reader);

    require(trial, !apply || trial->tickets->len == 0, "a load has not halted an action");
    trial->last_ticket = apply ? last : trial->last_ticket;
    for (uint32_t count = bw_load_count(reader); count > 0; count--) {
        const guint32 ticket = bw_load_word(reader);

        if (apply)
            g_array_append_val(trial->tickets, ticket);
    }
    return BW_OK;
}

/* ---- Steps ---- */

static GBytes *
take_state(Trial *trial)
{
    const gboolean spared = trial->spared;
    const void *bytes = NULL;
    size_t size = 0;

    trial->spared = TRUE;
    if (trial->describe) {
        GString *text = g_string_new(NULL);

        trial->describe(trial, text);
        trial->spared = spared;
        return g_string_free_to_bytes(text);
    }
    if (trial->world)
        require(trial, bw_world_save(trial->world, NULL, &bytes, &size) == BW_OK, "%s",
                bw_world_error(trial->world));
    trial->spared = spared;
    return g_bytes_new(bytes, size);
}

static gboolean
is_as_it_should_be(Trial *trial)
{
    g_autoptr(GBytes) state = take_state(trial);

    return g_bytes_equal(state, trial->states->pdata[trial->step]);
}

void
trial_begin_step(Trial *trial)
{
    if (trial->failing == 0)
        g_ptr_array_add(trial->states, take_state(trial));
    trial->failed = FALSE;
}

gboolean
trial_judge(Trial *trial, Promise promise, bw_result result, const char *where)
{
    trial->starving = FALSE;
    if (result == BW_ERROR_MEMORY && promise != MAY_LOSE) {
        require(trial, trial->failed, "%s fails though it has had its memory", where);
        require(trial, promise != CHANGES_NOTHING || is_as_it_should_be(trial),
                "%s has failed, and changed the world", where);
        return TRUE;
    }
    trial->lost |= result == BW_ERROR_MEMORY && trial->failing > 0;
    require(trial, result == BW_OK || trial->lost, "%s gives %d: %s", where, result,
            trial->world ? bw_world_error(trial->world) : "");
    trial->step++;
    return FALSE;
}

/* An entity's data is its trial, if it has any. */
static uint64_t
save_data(void *trial G_GNUC_UNUSED, bw_entity_id entity G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    return 1;
}

static void *
load_data(void *trial, bw_entity_id entity G_GNUC_UNUSED, uint64_t saved G_GNUC_UNUSED)
{
    return trial;
}

GBytes *
trial_save(Trial *trial, GBytes **kept)
{
    const void *bytes;
    size_t size;

    WHOLE(trial, bw_world_save(trial->world, &(bw_save_hooks)BW_SAVE_HOOKS(.save_data = save_data),
                               &bytes, &size));
    if (kept && trial->failing == 0)
        *kept = g_bytes_new(bytes, size);
    return g_bytes_new(bytes, size);
}

bw_result
trial_load(Trial *trial, GBytes *save)
{
    return bw_world_load(trial->world, g_bytes_get_data(save, NULL), g_bytes_get_size(save),
                         &(bw_save_hooks)BW_SAVE_HOOKS(.load_data = load_data, .user = trial));
}

bw_result
trial_load_and_limp(Trial *trial, GBytes *save)
{
    const bw_result result = trial_load(trial, save);
    const gboolean lost = trial->lost;
    const gsize heard = trial->story->len;

    trial->spared = TRUE;
    for (int i = 0; result == BW_ERROR_MEMORY && i < 2; i++) {
        const bw_result told = trial->update_modules ? trial->update_modules(trial, 0.25) : BW_OK;

        /* A module may tell of the load's failure once more. */
        require(trial, told == BW_OK || (i == 0 && told == BW_ERROR_MEMORY), "a module gives %d",
                told);
        require(trial, bw_world_update(trial->world, 0.25) == BW_OK, "a part of a save cannot run");
    }
    trial->spared = FALSE;
    /* The next load must make up for these frames, with their faults and logs. */
    g_string_truncate(trial->story, heard);
    trial->lost = lost;
    return result;
}

/* ---- The world ---- */

static void
on_log(void *trial, bw_agent_id agent, const bw_node_info *node G_GNUC_UNUSED, const char *text)
{
    g_string_append_printf(((Trial *)trial)->story, "%u logs %s\n", agent.slot, text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    Trial *trial = user;

    require(trial, trial->lost || trial->failed, "line %u has a fault: %s", fault->node->line,
            fault->message);
    trial->lost = TRUE;
}

static void
on_change(void *user, const bw_change_report *change)
{
    Trial *trial = user;

    /* What the patch itself brings about is no excuse. */
    trial->lost |= trial->may_give_up && trial->failed && change->kind != BW_CHANGE_RESTARTED &&
                   !(change->node && g_str_equal(change->node->id, "rest"));
}

static const char *
name_entity(void *user G_GNUC_UNUSED, bw_entity_id entity)
{
    return entity.slot == 0 ? "first" : NULL;
}

void
trial_open(Trial *trial)
{
    const bw_binding binding =
        BW_BINDING(.name = "Work", .tick = work, .halt = halt, .user = trial, .concurrent = true);
    const bw_world_observer observer =
        BW_WORLD_OBSERVER(.name = "tickets", .save = save_tickets, .load = load_tickets,
                          .name_entity = name_entity, .user = trial);
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.agent_hint = 1;
    def.allocator = trial->allocator;
    def.on_log = on_log;
    def.on_fault = on_fault;
    def.on_change = on_change;
    def.user = trial;
    WHOLE(trial, bw_world_create(&def, &trial->world));
    WHOLE(trial, bw_world_bind(trial->world, &binding));
    WHOLE(trial, bw_world_observe(trial->world, &observer));
}

static void
check_recording(Trial *trial, bw_recorder *recorder)
{
    /* A recording that has lost bytes goes on after the next update. */
    require(trial, bw_world_update(trial->world, 0) == BW_OK, "the world cannot go on");

    g_autoptr(GBytes) recording = bw_recording_take(recorder);
    g_autoptr(GError) error = NULL;
    g_autoptr(bw_replay) replay = bw_recording_open(recording, NULL, NULL, &error);
    bw_result result;

    require(trial, replay, "%s", error->message);
    while ((result = bw_replay_step(replay)) == BW_OK)
        continue;
    require(trial, result == BW_ERROR_NOT_FOUND, "the replay fails: %s", bw_replay_error(replay));
    require(trial, bw_world_digest(bw_replay_get_world(replay)) == bw_world_digest(trial->world),
            "the replay ends in another world");
}

void
trial_close(Trial *trial)
{
    bw_recorder *recorder = bw_world_get_recorder(trial->world);

    trial_begin_step(trial);
    require(trial, trial->lost || is_as_it_should_be(trial), "the world differs, unannounced");
    trial->step++;
    trial->spared = TRUE;
    if (recorder)
        check_recording(trial, recorder);
    if (trial->lost) {
        const void *bytes;
        size_t size;

        require(trial, bw_world_save(trial->world, NULL, &bytes, &size) == BW_OK, "it cannot save");

        g_autoptr(GBytes) save = g_bytes_new(bytes, size);
        require(trial, trial_load(trial, save) == BW_OK, "%s", bw_world_error(trial->world));
    }
    trial->spared = FALSE;
    trial->describe = NULL;
    bw_world_destroy(g_steal_pointer(&trial->world));
    require(trial, trial->tickets->len == 0, "an action has had neither a finish nor a halt");
}

/* ---- Runs ---- */

/* Whether the scenario has come as far as the allocation that fails. */
static gboolean
run(Scenario scenario, gconstpointer data, Trial trial)
{
    g_autoptr(GString) story = g_string_new(NULL);
    g_autoptr(GArray) tickets = g_array_new(FALSE, FALSE, sizeof(gint32));

    trial.allocator = (bw_allocator){ allocate, release, &trial };
    trial.story = story;
    trial.tickets = tickets;
    scenario(&trial, data);
    require(&trial, trial.bytes == 0, "%zu bytes leak", trial.bytes);

    g_autoptr(GBytes) told = g_bytes_new(story->str, story->len);
    if (trial.failing == 0)
        g_ptr_array_add(trial.states, g_bytes_ref(told));
    require(&trial, trial.lost || g_bytes_equal(told, trial.states->pdata[trial.step]),
            "the host has heard another story, unannounced");
    return trial.allocations >= trial.failing;
}

void
fail_each_allocation(Scenario scenario, gconstpointer data)
{
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    guint failing = 0;

    for (; run(scenario, data, (Trial){ .states = states, .failing = failing });
         failing += STRIDE) {
        /* Memory that stays away also tries the code that cleans up. */
        if (failing > 0 && (g_test_thorough() || failing % FAMINE_EVERY == 0))
            run(scenario, data, (Trial){ .states = states, .failing = failing, .famine = TRUE });
    }
    g_test_message("Fewer than %u allocations", failing);
    g_assert_cmpuint(failing, >, 10);
}
