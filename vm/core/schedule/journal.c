/* What a lane keeps until all have ticked: logs, faults, and input that concerns other agents. Its
   events are in its view's queue. Both count against its batch's share of the pool. */
#include "core/run/queue.h"
#include "core/schedule/crew.h"

/* A notice's text follows it. */
typedef struct {
    uint32_t words;
    bool is_input;
    uint8_t kind; /* A bw_input_kind, a bw_fault_kind, or 0 for a line of the log. */
    uint32_t id, number;
    bw_agent_id agent;
    const bw_node_info *node;
} entry;

/* The same on every platform, since it decides when the room runs out. */
#define ENTRY_WORDS 8
_Static_assert(sizeof(entry) <= ENTRY_WORDS * sizeof(bw_word), "An entry fits its words");

static size_t
words_for(const char *text)
{
    return ENTRY_WORDS + (text ? strlen(text) / sizeof(bw_word) + 1 : 0);
}

static bool
append(bw_lane *lane, entry head, const char *text)
{
    const size_t words = words_for(text);

    if (!bw_reserve(&lane->view.def.allocator, &lane->journal, &lane->journal_capacity,
                    lane->journal_count + words, sizeof(bw_word)))
        return false;

    bw_word *at = lane->journal + lane->journal_count;
    head.words = (uint32_t)words;
    memcpy(at, &head, sizeof head);
    if (text)
        memcpy(at + ENTRY_WORDS, text, strlen(text) + 1);
    lane->journal_count += head.words;
    return true;
}

void
bw_journal_notice(bw_lane *lane, bw_fault_kind kind, bw_agent_id agent, const bw_node_info *node,
                  const char *text)
{
    /* One fault for each agent is free, so that none is silent about what it has lost. */
    if (!bw_pool_charge(&lane->view.pool, words_for(text) * sizeof(bw_word))) {
        if (lane->muted == agent.slot + 1)
            return;
        lane->muted = agent.slot + 1;
        kind = BW_FAULT_MEMORY;
        text = "There is no room for more strings, lists, events, started trees, logs or faults";
    }
    lane->lost |= !append(lane, (entry){ .kind = kind, .agent = agent, .node = node }, text);
}

bw_result
bw_journal_input(bw_lane *lane, const bw_input *input)
{
    bw_world *view = &lane->view;
    const bw_breed *breed = view->breeds[view->agents[bw_lane_acting(lane)].breed];
    const bw_program *program = breed->link->program;
    const bool of_token = input->kind == BW_INPUT_WAKE || input->kind == BW_INPUT_COMPLETE;
    const entry head = { .is_input = true,
                         .kind = input->kind,
                         .id = of_token ? input->token.serial : input->id,
                         .number = input->number,
                         .agent = of_token ? input->token.agent : input->agent,
                         .node = &program->nodes[program->trees[breed->tree].root].info };

    return bw_pool_charge(&view->pool, words_for(NULL) * sizeof(bw_word)) &&
                   append(lane, head, NULL)
               ? BW_OK
               : bw_world_out_of_memory(view);
}

/* ---- Back on the thread of the update ---- */

static bool
queue_events(bw_world *world, const bw_word *at, const bw_word *end)
{
    bool whole = true;

    while (at < end) {
        const bw_world_event *event = bw_queued_event(world, at);
        const bw_agent_id to = { at[BW_QUEUED_SLOT], at[BW_QUEUED_GENERATION] };

        whole &= bw_queue_add(world, &world->queue, event, (bw_audience)at[BW_QUEUED_AUDIENCE], to,
                              at + BW_QUEUED_FIELDS) == BW_OK;
        at += BW_QUEUED_FIELDS + event->words;
    }
    return whole;
}

/* Its sender has long been told that all is well, so a failure becomes a fault. */
static bool
carry_out(bw_world *world, const entry *head)
{
    const bw_input input = { .kind = (bw_input_kind)head->kind,
                             .id = head->id,
                             .number = head->number,
                             .agent = head->agent,
                             .token = { .agent = head->agent, .serial = head->id } };
    const bw_result result = bw_input_apply(world, &input);

    if (result == BW_ERROR_UNBOUND) {
        const bw_error error = world->error;

        bw_world_tell_fault(world,
                            &(bw_fault){ BW_FAULT_HOST, error.text, head->agent, head->node });
    }
    return result != BW_ERROR_MEMORY;
}

static bool
play_entries(bw_world *world, const bw_word *at, const bw_word *end)
{
    bool whole = true;

    for (entry head; at < end; at += head.words) {
        const char *text = (const char *)(at + ENTRY_WORDS);

        memcpy(&head, at, sizeof head);
        if (head.is_input)
            whole &= carry_out(world, &head);
        else if (head.kind == 0)
            bw_world_tell_log(world, head.agent, head.node, text);
        else
            bw_world_tell_fault(
                world, &(bw_fault){ (bw_fault_kind)head.kind, text, head.agent, head.node });
    }
    return whole;
}

/* The events come first: the host may react to a notice, and take the room that they were given. */
bool
bw_journal_merge(bw_crew *crew)
{
    const bw_batch *const end = crew->batches + crew->batch_count;
    bool whole = true;

    for (const bw_batch *batch = crew->batches; batch < end; batch++) {
        const bw_word *words = crew->lanes[batch->lane]->view.queue.words;

        if (batch->event_end > batch->first_event)
            whole &=
                queue_events(crew->world, words + batch->first_event, words + batch->event_end);
    }
    for (const bw_batch *batch = crew->batches; batch < end; batch++) {
        bw_lane *lane = crew->lanes[batch->lane];

        if (batch->entry_end > batch->first_entry)
            whole &= play_entries(crew->world, lane->journal + batch->first_entry,
                                  lane->journal + batch->entry_end);
        whole &= !lane->lost;
        lane->lost = false;
    }
    bw_world_serve_requests(crew->world);
    return whole;
}
