/* Who plays which part. */
#include "perception/module.h"

#include <string.h>

/* The records of a part, whatever their type. Each starts with its entity. */
typedef struct {
    void *items_at;
    uint32_t *count, *capacity;
    size_t size;
} any_table;

#define ANY(table)                                                                                 \
    ((any_table){ &(table).items, &(table).count, &(table).capacity, sizeof *(table).items })

static any_table
table_of(bw_perception *perception, bw_part part)
{
    switch (part) {
    case BW_PART_GUARD:
        return ANY(perception->guards);
    case BW_PART_TARGET:
        return ANY(perception->targets);
    case BW_PART_AREA:
        return ANY(perception->layout.areas);
    case BW_PART_CHOKE:
        return ANY(perception->layout.chokes);
    case BW_PART_BODY:
        break;
    }
    return ANY(perception->clues);
}

static bw_entity_id *
record_at(any_table table, uint32_t index)
{
    char *items;

    memcpy(&items, table.items_at, sizeof items);
    return (bw_entity_id *)(void *)(items + index * table.size);
}

#define FINDER(Type, name, part, table)                                                            \
    Type *name(const bw_perception *perception, bw_entity_id entity)                               \
    {                                                                                              \
        const uint32_t place = entity.generation && entity.slot < perception->members.capacity     \
                                   ? perception->members.items[entity.slot].places[part]           \
                                   : 0;                                                            \
        Type *found = place ? &perception->table.items[place - 1] : NULL;                          \
                                                                                                   \
        return found && bw_same_entity(found->entity, entity) ? found : NULL;                      \
    }

FINDER(bw_guard, bw_sense_guard, BW_PART_GUARD, guards)
FINDER(bw_target, bw_sense_target, BW_PART_TARGET, targets)
FINDER(bw_area, bw_sense_area, BW_PART_AREA, layout.areas)
FINDER(bw_choke, bw_sense_choke, BW_PART_CHOKE, layout.chokes)

void *
bw_sense_join(bw_perception *perception, bw_entity_id entity, bw_part part)
{
    const any_table table = table_of(perception, part);

    if (!BW_TABLE_RESERVE(perception, perception->members, (size_t)entity.slot + 1) ||
        !bw_reserve(&perception->allocator, table.items_at, table.capacity, *table.count + 1U,
                    table.size))
        return NULL;

    bw_entity_id *record = memset(record_at(table, (*table.count)++), 0, table.size);
    *record = entity;
    perception->members.items[entity.slot].places[part] = *table.count;
    perception->members.items[entity.slot].by_type[part] = false;
    return record;
}

bw_guard *
bw_sense_join_guard(bw_perception *perception, bw_entity_id entity)
{
    bw_guard_log *log = bw_allocate(&perception->allocator, 1, sizeof *log);
    bw_guard *guard =
        log && BW_TABLE_RESERVE(perception, perception->ranks, perception->guards.count + 1U) &&
                BW_TABLE_RESERVE(perception, perception->presences, perception->guards.count + 1U)
            ? bw_sense_join(perception, entity, BW_PART_GUARD)
            : NULL;

    if (!guard) {
        bw_release(&perception->allocator, log, 1, sizeof *log);
        return NULL;
    }
    guard->log = log;
    guard->lead.name = "";
    return guard;
}

static void
retire_guard(bw_perception *perception, bw_guard *guard)
{
    bw_chat *chat = bw_chat_of(perception, guard);
    bw_clue *claimed =
        bw_clue_find(perception, guard->lead.entity,
                     bw_tuning_find(&perception->tuning, BW_TUNING_CHANGE, guard->lead.name));

    /* What it never got to look into is there for another to notice. */
    if (guard->lead.kind == BW_LEAD_CHANGE && claimed)
        claimed->settled &= ~(1U << guard->team);
    /* Those who wait for it go on waiting, until their patience ends. */
    if (chat && bw_same_entity(chat->checker, guard->entity))
        chat->checker_gone = true;
    else if (chat)
        bw_chat_end(perception, chat);
    perception->presences.items[guard - perception->guards.items] =
        (bw_presence){ .team = BW_MAX_TEAMS };
    guard->talk = BW_TALK_SILENT;
    guard->role = NULL;
    guard->threat = (bw_entity_id){ 0 };
    guard->post.wanted = false;
    bw_post_leave(perception, guard);
    bw_lead_drop(perception, guard);
    bw_publish_threat(perception, guard, NULL);
    bw_publish_role(perception, guard);
    bw_publish_talk(perception, guard);
}

void
bw_sense_leave(bw_perception *perception, bw_entity_id entity, bw_part part)
{
    bw_guard *guard = part == BW_PART_GUARD ? bw_sense_guard(perception, entity) : NULL;
    bw_clue *body = part == BW_PART_BODY ? bw_clue_find(perception, entity, NULL) : NULL;

    if (guard)
        retire_guard(perception, guard);
    if (body)
        bw_clue_withdraw(perception, body);
    if (part == BW_PART_BODY || entity.slot >= perception->members.capacity)
        return;

    uint32_t *place = &perception->members.items[entity.slot].places[part];
    bw_entity_id *record = *place ? record_at(table_of(perception, part), *place - 1) : NULL;
    if (record && bw_same_entity(*record, entity)) {
        *record = (bw_entity_id){ 0 };
        *place = 0;
        perception->untidy = true;
        perception->layout.stale |= part == BW_PART_AREA || part == BW_PART_CHOKE;
    }
}

void
bw_sense_release_guard(bw_perception *perception, bw_guard *guard)
{
    BW_TABLE_RELEASE(perception, guard->contacts);
    BW_TABLE_RELEASE(perception, guard->casts);
    bw_release(&perception->allocator, guard->log, 1, sizeof *guard->log);
}

/* Closes the gaps, and keeps the order. */
static void
compact(bw_perception *perception, any_table table, bw_part part)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < *table.count; i++) {
        const bw_entity_id entity = *record_at(table, i);

        if (!entity.generation)
            continue;
        if (kept != i)
            memcpy(record_at(table, kept), record_at(table, i), table.size);
        kept++;
        if (part != BW_PART_BODY)
            perception->members.items[entity.slot].places[part] = kept;
    }
    perception->layout.stale |=
        kept != *table.count && (part == BW_PART_AREA || part == BW_PART_CHOKE);
    *table.count = kept;
}

void
bw_sense_tidy(bw_perception *perception)
{
    const uint32_t turn = perception->turn.guard;

    if (!perception->untidy)
        return;
    perception->untidy = false;
    for (uint32_t i = 0; i < perception->guards.count; i++) {
        if (!perception->guards.items[i].entity.generation) {
            bw_sense_release_guard(perception, &perception->guards.items[i]);
            perception->turn.guard -= i < turn;
            perception->reach_known = false;
        }
    }
    for (bw_part part = BW_PART_GUARD; part <= BW_PART_BODY; part++)
        compact(perception, table_of(perception, part), part);
    compact(perception, ANY(perception->chats), BW_PART_BODY);
    compact(perception, ANY(perception->squads), BW_PART_BODY);
}

bool
bw_sense_place(const bw_perception *perception, bw_entity_id entity, bw_viewpoint *view,
               float *heading)
{
    const bw_space *space = perception->def.space;
    bw_pose pose;

    if (!space->locate(space->user, entity, &pose) || !bw_is_point(pose.position) ||
        !isfinite(pose.heading))
        return false;
    view->position = pose.position;
    if (pose.heading != *heading || (view->cosine == 0 && view->sine == 0)) {
        double sine, cosine;

        bw_sine_cosine(pose.heading, &sine, &cosine);
        view->cosine = (float)cosine;
        view->sine = (float)sine;
        *heading = pose.heading;
    }
    return true;
}

void
bw_sense_locate_targets(bw_perception *perception)
{
    BW_EACH_LIVE(bw_target, target, perception->targets) {
        const bw_vec3 before = target->view.position;
        const bool was_placed = target->placed;

        target->placed =
            bw_sense_place(perception, target->entity, &target->view, &target->heading);
        target->light = -1;
        if (was_placed && target->placed)
            target->walked += bw_between(before, target->view.position);
        bw_sight_place_bones(&target->stance->data->stance, &target->view, target->bones);
    }
}

void
bw_sense_locate_guard(bw_perception *perception, bw_guard *guard)
{
    guard->placed = bw_sense_place(perception, guard->entity, &guard->view, &guard->heading);
    perception->presences.items[guard - perception->guards.items] =
        (bw_presence){ guard->entity, guard->view.position,
                       guard->placed ? guard->team : BW_MAX_TEAMS };
    bw_signal_read_alertness(perception, guard);
}

bw_entity_id
bw_perception_next(const bw_perception *perception, bw_part part, bw_entity_id previous)
{
    const uint32_t first = previous.generation ? previous.slot + 1 : 0;
    bw_entity_id next = { 0 };

    /* By slot, so that it may go on from one that has been removed meanwhile. */
    if (part == BW_PART_BODY) {
        BW_EACH_LIVE(const bw_clue, clue, perception->clues) {
            if (!clue->change && clue->entity.slot >= first &&
                (!next.generation || clue->entity.slot < next.slot))
                next = clue->entity;
        }
    }
    for (uint32_t slot = first;
         (unsigned)part < BW_PART_BODY && slot < perception->members.capacity; slot++) {
        const uint32_t place = perception->members.items[slot].places[part];

        if (place)
            return *record_at(table_of((bw_perception *)perception, part), place - 1);
    }
    return next;
}
