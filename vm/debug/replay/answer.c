/* Plays the host's part: feeds in what it fed in, and answers calls as it did. */
#include "debug/replay/state.h"
#include "debug/write.h"

#include <stdio.h>

/* Of turns within turns. */
#define MAX_DEPTH 256

/* ---- Inputs ---- */

static bw_result
write_and_tell(bw_replay *replay, const bw_input *input)
{
    const bw_trace trace = { .node = replay->calls ? bw_call_node(replay->calls->call) : NULL,
                             .cause = replay->cause };

    return bw_write_and_tell(replay->world, input, trace, replay->tracer, replay->tracer_user);
}

static void
apply(bw_replay *replay, bw_input *input)
{
    const bool writes = bw_input_parts(input->kind) & BW_PART_WRITE;
    const bool replacing = replay->replacing;
    union {
        bw_entity_id entity;
        bw_token token;
        bw_instance_id instance;
        bw_status status;
        uint64_t bits;
    } ignored;

    input->out = &ignored;
    replay->replacing |= input->kind == BW_INPUT_REPLACE;
    replay->updates += input->kind == BW_INPUT_UPDATE && replay->depth == 0;

    const bw_result result = writes && replay->tracer && replay->watched
                                 ? write_and_tell(replay, input)
                                 : bw_input_apply(replay->world, input);
    replay->replacing = replacing;
    if (result == BW_ERROR_MEMORY && !replay->edited)
        bw_replay_fail(replay, result, "Out of memory");
    if (input->kind == BW_INPUT_EXPLAIN)
        replay->cause = *input->text ? input->text : NULL;
    /* Under an edit, only what shifts the slots of all later entities matters. */
    if (result == BW_OK || (replay->edited && input->kind != BW_INPUT_SPAWN) ||
        (writes && result == BW_ERROR_NOT_FOUND))
        return;
    if (replay->edited && result == BW_ERROR_NOT_FOUND)
        bw_replay_lack_tree(replay, bw_tree_get_name(replay->world, (bw_tree_id){ input->id }));
    else
        bw_replay_depart(replay, "the world refuses an input that it took");
}

/* A game goes on using the ids of variables and events that a reload has taken away. No tree can
   tell, and the world of a later keyframe does not have them, so such input is passed over. */
static void
play_input(bw_replay *replay, bw_input_kind kind)
{
    const unsigned parts = bw_input_parts(kind);
    bw_value single;
    bw_input input = { .kind = kind };
    bw_arena arena = { .allocator = replay->allocator };

    if (replay->def.edited && (kind == BW_INPUT_LINK || kind == BW_INPUT_REPLACE)) {
        replay->jumping = bw_require(&replay->reader, replay->depth == 0, "a link is out of place");
        replay->reader.at = replay->reader.end;
        return;
    }

    const bool fits = bw_replay_read_input(replay, &input, &single, &arena);
    replay->quiet = 0;
    if (fits && bw_replay_is_well(replay))
        apply(replay, &input);
    else if (!replay->edited && !(parts & (BW_PART_WRITE | BW_PART_EVENT)))
        bw_replay_depart(replay, "an input has no place in the program");
    if (parts & BW_PART_WRITE)
        replay->cause = NULL;
    bw_arena_release(&arena);
}

/* Says what the recording has where the world wanted something else. */
static void
describe_record(bw_replay *replay, uint32_t record, char *text, size_t size)
{
    if (record != BW_RECORD_HALT && record < BW_RECORD_TICK) {
        snprintf(text, size, "no call");
        return;
    }

    const unsigned long slot = replay->last_slot + bw_unfold_sign(bw_read_number(&replay->reader));
    snprintf(text, size, "a %s of %s for agent %lu", record == BW_RECORD_HALT ? "halt" : "call",
             bw_replay_read_symbol(replay, BW_HOSTS).name, slot);
}

void
bw_replay_play(bw_replay *replay)
{
    bw_reader *reader = &replay->reader;

    while (bw_replay_is_well(replay) && (replay->depth > 0 || reader->at < reader->end)) {
        const uint32_t record = bw_read_number(reader);

        if (record < BW_INPUT_KIND_COUNT) {
            play_input(replay, (bw_input_kind)record);
        } else if (record == BW_RECORD_NAME) {
            bw_replay_read_name(replay);
        } else if (record == BW_RECORD_END && replay->depth > 0) {
            break;
        } else {
            char expected[100], how[160];

            describe_record(replay, record, expected, sizeof expected);
            snprintf(how, sizeof how, "the recording has %s, which does not come",
                     record == BW_RECORD_REACTION ? "the game's reaction to a notice" : expected);
            bw_replay_depart(replay, how);
        }
    }
    replay->quiet = 0;
}

/* ---- Turns ---- */

static void
play_turn(bw_replay *replay, bw_call *call)
{
    const bw_answered_call open = { replay->calls, call };
    bw_world *const outer = replay->world;

    if (!bw_require(&replay->reader, replay->depth < MAX_DEPTH, "calls lie too deep"))
        return;
    replay->calls = call ? &open : open.outer;
    replay->depth++;
    /* That of a concurrent agent is a view, which its input must go to. */
    replay->world = call ? call->world : outer;
    bw_replay_play(replay);
    replay->world = outer;
    replay->depth--;
    replay->calls = open.outer;
}

/* The record of this call, or 0 if the recording has something else. */
static uint32_t
open_turn(bw_replay *replay, const bw_call *call, bool halting)
{
    bw_reader *reader = &replay->reader;
    const bw_symbol *host = &((const bw_host_call *)call)->site->host->symbol;

    if (!replay->playing || !bw_replay_is_well(replay))
        return 0;
    if (replay->watched && replay->def.on_call && !replay->replacing)
        replay->def.on_call(replay->def.user, call, halting);

    const uint32_t record = reader->at < reader->end ? bw_read_number(reader) : BW_RECORD_END;
    const uint8_t *rest = reader->at;
    if ((halting ? record == BW_RECORD_HALT : record - BW_RECORD_TICK <= BW_WAITING) &&
        replay->last_slot + bw_unfold_sign(bw_read_number(reader)) == call->agent.slot &&
        bw_replay_read_symbol(replay, BW_HOSTS).id == host->index) {
        replay->last_slot = call->agent.slot;
        replay->quiet = 0;
        return record;
    }

    char expected[100], how[220];
    reader->at = reader->problem ? reader->at : rest;
    describe_record(replay, record, expected, sizeof expected);
    snprintf(how, sizeof how, "agent %lu %s %s, where the recording has %s",
             (unsigned long)call->agent.slot, halting ? "halts" : "calls", host->key.name,
             expected);
    bw_replay_depart(replay, how);
    return 0;
}

static bw_status
guess(bw_replay *replay, const bw_call *call)
{
    const bw_host_kind kind = bw_call_get_host(call)->kind;

    replay->guessing &= kind == BW_HOST_ACTION || kind == BW_HOST_INSTANT_ACTION;
    return !replay->guessing ? BW_FAILURE : kind == BW_HOST_ACTION ? BW_RUNNING : BW_SUCCESS;
}

bw_status
bw_replay_tick(bw_call *call, void *user)
{
    bw_replay *replay = user;
    const uint32_t record = open_turn(replay, call, false);
    bw_status status = (bw_status)(record - BW_RECORD_TICK);

    if (record == BW_RECORD_TICK) {
        play_turn(replay, call);
        status = (bw_status)bw_read_number(&replay->reader);
        if (status == BW_TICK_CHILD)
            bw_call_tick_child(call, bw_read_number(&replay->reader));
    }
    if (!record || !bw_replay_is_well(replay))
        return guess(replay, call);
    if (replay->watched && replay->def.on_answer)
        replay->def.on_answer(replay->def.user, call, status);
    return status;
}

void
bw_replay_halt(bw_call *call, void *user)
{
    if (open_turn(user, call, true))
        play_turn(user, call);
}

/* ---- Notices ---- */

static void
react(bw_replay *replay)
{
    bw_reader ahead = replay->reader;

    if (!replay->playing || !bw_replay_is_well(replay))
        return;
    if (bw_read_number(&ahead) == BW_RECORD_REACTION && bw_read_number(&ahead) == replay->quiet) {
        replay->reader = ahead;
        play_turn(replay, NULL);
    } else {
        replay->quiet++;
    }
}

static void
on_fault(void *user, const bw_fault *fault)
{
    bw_replay *replay = user;

    if (bw_replay_is_heard(replay) && replay->def.on_fault)
        replay->def.on_fault(replay->def.user, fault);
    react(replay);
}

static void
on_log(void *user, bw_agent_id agent, const bw_node_info *node, const char *text)
{
    bw_replay *replay = user;

    if (bw_replay_is_heard(replay) && replay->def.on_log)
        replay->def.on_log(replay->def.user, agent, node, text);
    react(replay);
}

static void
on_change(void *user, const bw_change_report *change)
{
    bw_replay *replay = user;

    if (replay->edited && change->kind == BW_CHANGE_STOPPED)
        bw_replay_lack_tree(replay, change->name);
}

static void
on_linked(void *user, bw_program *program, bool behind)
{
    (void)program;
    (void)behind;
    react(user);
}

static void
on_destroying(void *user, bw_entity_id entity)
{
    (void)entity;
    react(user);
}

static const char *
name_entity(void *user, bw_entity_id entity)
{
    return bw_replay_get_name(user, entity);
}

void
bw_replay_listen(bw_replay *replay, bw_world_def *def, bw_world_observer *observer)
{
    def->on_fault = on_fault;
    def->on_log = on_log;
    def->on_change = on_change;
    def->user = replay;
    *observer =
        (bw_world_observer)BW_WORLD_OBSERVER(.linked = on_linked, .destroying = on_destroying,
                                             .name_entity = name_entity, .user = replay);
}
