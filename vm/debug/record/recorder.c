/* The world's tap: it notes each input and each turn of the host, in the order that they nest. */
#include "debug/record/recorder.h"

#include "debug/write.h"

/* With more segments, less is lost when the oldest goes. */
#define SEGMENTS_WITHIN_LIMIT 8

/* ---- Turns ---- */

static void
open_turn(bw_recorder *recorder, uint32_t record, const bw_call *call, const bw_world_host *host)
{
    bw_log_number(&recorder->log, record);
    bw_log_number(&recorder->log, bw_fold_sign(call->agent.slot - recorder->last_slot));
    bw_record_symbol(recorder, BW_HOSTS, &host->symbol);
    recorder->last_slot = call->agent.slot;
    recorder->quiet = 0;
}

static void
close_turn(bw_recorder *recorder)
{
    bw_log_number(&recorder->log, BW_RECORD_END);
    recorder->quiet = 0;
}

static bw_status
call_host(bw_recorder *recorder, bw_call *call, const bw_binding *binding, bool halting)
{
    const bw_open_call open = { recorder->calls, call };
    bw_world *const outer = recorder->world;
    bw_status status = BW_IDLE;

    /* That of a concurrent agent is a view, which its input must go to. */
    recorder->world = call->world;
    recorder->calls = &open;
    recorder->world->tapping = !recorder->loading;
    if (!halting)
        status = binding->tick(call, binding->user);
    else if (binding->halt)
        binding->halt(call, binding->user);
    recorder->world->tapping = false;
    recorder->world = outer;
    recorder->calls = open.outer;
    return status;
}

static bw_status
tick(bw_call *call, void *user)
{
    bw_recorder *recorder = (bw_recorder *)call->world->tap;
    const bw_world_host *host = user;
    bw_log *log = &recorder->log;
    const uint32_t start = log->size;

    open_turn(recorder, BW_RECORD_TICK, call, host);

    const uint32_t inputs = log->size;
    const bw_status status = call_host(recorder, call, &host->bound, false);
    if (!log->failed && log->size == inputs && status >= BW_SUCCESS && status <= BW_WAITING) {
        log->latest->bytes[start] += (uint8_t)status;
        recorder->quiet = 0;
        return status;
    }
    close_turn(recorder);
    bw_log_number(log, status);
    if (status == BW_TICK_CHILD)
        bw_log_number(log, ((const bw_host_call *)call)->next_child);
    return status;
}

static void
halt(bw_call *call, void *user)
{
    bw_recorder *recorder = (bw_recorder *)call->world->tap;
    const bw_world_host *host = user;

    open_turn(recorder, BW_RECORD_HALT, call, host);
    call_host(recorder, call, &host->bound, true);
    close_turn(recorder);
}

static void
notify(bw_tap *tap, void (*tell)(bw_world *world, const void *news), const void *news)
{
    bw_recorder *recorder = (bw_recorder *)tap;
    bw_log *log = &recorder->log;
    const uint32_t start = log->size, quiet = recorder->quiet;

    bw_log_number(log, BW_RECORD_REACTION);
    bw_log_number(log, quiet);

    const uint32_t inputs = log->size;
    recorder->world->tapping = !recorder->loading;
    tell(recorder->world, news);
    recorder->world->tapping = false;
    if (log->size != inputs) {
        close_turn(recorder);
    } else {
        log->size = start;
        recorder->quiet = quiet + 1;
    }
}

/* ---- Inputs ---- */

static void
name_new_entities(bw_recorder *recorder)
{
    for (uint32_t i = 0; i < recorder->unnamed_count; i++)
        bw_record_name(recorder, recorder->unnamed[i]);
    recorder->unnamed_count = 0;
}

static void
close_piece(bw_recorder *recorder, bw_piece_kind kind)
{
    name_new_entities(recorder);
    if (bw_log_has_open_piece(&recorder->log))
        bw_log_close_piece(&recorder->log, kind, recorder->frame, recorder->world->now);
}

/* Keyframes take half of a recording at most, unless the clock or a program asks for them. */
static bool
keyframe_is_due(const bw_recorder *recorder, bool updated)
{
    const bw_log *log = &recorder->log;
    const double seconds = (double)(recorder->world->now - recorder->keyframe_time) / 1e6;

    if (log->failed)
        return updated;
    return recorder->relinked || (updated && seconds >= recorder->def.keyframe_seconds) ||
           (log->size > log->limit / SEGMENTS_WITHIN_LIMIT &&
            log->size / 2 > recorder->keyframe_size);
}

/* Between two inputs of the host's own. */
static void
come_to_rest(bw_recorder *recorder, bool updated)
{
    if (updated) {
        recorder->frame++;
        close_piece(recorder, BW_PIECE_UPDATE);
    }
    if (keyframe_is_due(recorder, updated)) {
        close_piece(recorder, BW_PIECE_INPUTS);
        bw_record_keyframe(recorder, BW_PIECE_KEYFRAME);
    }
}

/* What the modules and the halts do on the way is in the keyframe that follows. */
static bw_result
load(bw_recorder *recorder, const bw_input *input)
{
    if (recorder->depth == 0)
        close_piece(recorder, BW_PIECE_INPUTS);
    recorder->loading = true;

    const bw_result result = bw_input_apply(recorder->world, input);
    recorder->loading = false;
    if (recorder->depth > 0)
        recorder->log.failed = true;
    else if (result == BW_OK || result == BW_ERROR_MEMORY)
        bw_record_keyframe(recorder, BW_PIECE_START);
    return result;
}

static void
note_success(bw_recorder *recorder, const bw_input *input, const bw_entity_id *made)
{
    if (input->kind == BW_INPUT_LINK || input->kind == BW_INPUT_REPLACE) {
        recorder->relinked = true;
        recorder->epoch++;
    }
    if (made && recorder->world->observer_count > 0 &&
        bw_reserve(recorder->log.allocator, &recorder->unnamed, &recorder->unnamed_capacity,
                   recorder->unnamed_count + 1U, sizeof *made))
        recorder->unnamed[recorder->unnamed_count++] = *made;
}

static bw_result
record(bw_recorder *recorder, bw_input input)
{
    bw_log *log = &recorder->log;
    const bool writes = bw_input_parts(input.kind) & BW_PART_WRITE;
    bw_entity_id spawned;

    if (input.kind == BW_INPUT_UPDATE && recorder->depth == 0)
        name_new_entities(recorder);
    if (input.kind == BW_INPUT_SPAWN && !input.out)
        input.out = &spawned;

    const uint32_t start = log->size, spellings = recorder->spellings;
    const bool valid = bw_record_input(recorder, &input);
    const uint32_t end = log->size;

    /* A replace may give ids to other events, and its halts may use them. */
    recorder->epoch += input.kind == BW_INPUT_REPLACE || input.kind == BW_INPUT_LINK;
    recorder->quiet = 0;
    recorder->depth++;
    recorder->world->pool.starved &= recorder->depth > 1;

    const bw_result result = recorder->on_write && writes
                                 ? bw_write_and_tell(recorder->world, &input, (bw_trace){ 0 },
                                                     recorder->on_write, recorder->on_write_user)
                                 : bw_input_apply(recorder->world, &input);
    recorder->depth--;

    /* A replay has memory, and would take another course. So the recording starts anew. */
    const bool updates = input.kind == BW_INPUT_UPDATE;
    const bool starved = result == BW_ERROR_MEMORY ? updates : recorder->world->pool.starved;
    log->failed |= starved && recorder->depth == 0;
    if (result != BW_OK && log->size == end && !starved) {
        /* It changed nothing, and in a replay, with all nodes bound, it might succeed. */
        log->size = start;
        recorder->epoch += recorder->spellings != spellings;
        if (writes && recorder->explained) {
            /* Or the cause would be told of the next write. */
            bw_record_input(recorder, &(bw_input){ .kind = BW_INPUT_EXPLAIN, .text = "" });
            recorder->explained = false;
        }
        return result;
    }
    if (writes || input.kind == BW_INPUT_EXPLAIN)
        recorder->explained = !writes;
    log->failed |= !valid;
    note_success(recorder, &input,
                 input.kind == BW_INPUT_SPAWN || input.kind == BW_INPUT_CREATE ? input.out : NULL);
    if (recorder->depth == 0)
        come_to_rest(recorder, updates);
    return result;
}

static bw_result
feed(bw_tap *tap, const bw_input *input)
{
    bw_recorder *recorder = (bw_recorder *)tap;

    recorder->world->tapping = false;

    const bw_result result =
        input->kind == BW_INPUT_LOAD ? load(recorder, input) : record(recorder, *input);
    recorder->world->tapping = true;
    return result;
}

/* ---- The recorder ---- */

static void
close_tap(bw_tap *tap)
{
    ((bw_recorder *)tap)->for_link = false;
    bw_recorder_destroy((bw_recorder *)tap);
}

bw_result
bw_recorder_create(bw_world *world, const bw_recorder_def *def, bw_recorder **out)
{
    bw_recorder_def ours = BW_RECORDER_DEF_DEFAULT;

    if (out)
        *out = NULL;
    if (world->busy)
        return bw_world_refuse_busy(world);
    if (!out ||
        (def && !bw_adopt_definition(&ours, sizeof ours, def,
                                     BW_SIZE_THROUGH(bw_recorder_def, keyframe_seconds))) ||
        !(ours.keyframe_seconds >= 0))
        return bw_fail(&world->error, BW_ERROR_ARGUMENT,
                       "A recorder's definition needs its size, and a time that is not negative");

    bw_recorder *recorder = bw_world_get_recorder(world);
    if (recorder && recorder->for_host)
        return bw_fail(&world->error, BW_ERROR_ARGUMENT, "The world has a recorder already");
    if (recorder) {
        recorder->for_host = true;
        recorder->def = ours;
        recorder->log.limit = ours.memory_limit;
        *out = recorder;
        return BW_OK;
    }
    recorder = bw_allocate(&world->def.allocator, 1, sizeof *recorder);
    if (!recorder)
        return bw_world_out_of_memory(world);
    recorder->tap = (bw_tap){ feed, tick, halt, notify, close_tap };
    recorder->world = world;
    recorder->for_host = true;
    recorder->def = ours;
    recorder->log = (bw_log){ .allocator = &world->def.allocator, .limit = ours.memory_limit };
    bw_record_keyframe(recorder, BW_PIECE_START);
    if (recorder->log.failed) {
        bw_recorder_destroy(recorder);
        return bw_world_out_of_memory(world);
    }
    bw_world_set_tap(world, &recorder->tap);
    *out = recorder;
    return BW_OK;
}

void
bw_recorder_destroy(bw_recorder *recorder)
{
    if (!recorder)
        return;
    recorder->for_host = false;
    if (recorder->for_link)
        return;

    const bw_allocator *allocator = recorder->log.allocator;
    bw_world_set_tap(recorder->world, NULL);
    bw_log_release(&recorder->log);
    for (int table = 0; table < BW_TABLE_COUNT; table++)
        bw_release(allocator, recorder->spelled[table].epochs, recorder->spelled[table].capacity,
                   sizeof(uint32_t));
    bw_release(allocator, recorder->unnamed, recorder->unnamed_capacity, sizeof(bw_entity_id));
    bw_release(allocator, recorder->save, recorder->save_capacity, sizeof(bw_word));
    bw_release(allocator, recorder, 1, sizeof *recorder);
}

bw_recorder *
bw_world_get_recorder(const bw_world *world)
{
    return (bw_recorder *)world->tap;
}

bool
bw_recorder_read(bw_recorder *recorder, uint64_t *cursor, const void **bytes, size_t *size)
{
    if (recorder->depth == 0 && !recorder->loading)
        close_piece(recorder, BW_PIECE_INPUTS);
    return bw_log_read(&recorder->log, cursor, bytes, size);
}

uint32_t
bw_recorder_get_frame(const bw_recorder *recorder)
{
    return recorder->frame;
}
