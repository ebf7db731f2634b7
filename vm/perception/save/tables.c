/* The module's tables in a save, in the order that they have, which decides ties. */
#include "perception/save/save.h"

/* ---- Records, each after its entity ---- */

static void
pass_length(bw_sense_pass *self, float *length)
{
    bw_pass_float(self->pass, length);
    bw_pass_require(self->pass, *length >= 0, "a length is negative");
}

static void
pass_area(bw_sense_pass *self, bw_area *area)
{
    bw_pass_vec3(self->pass, &area->room.centre);
    pass_length(self, &area->room.half.x);
    pass_length(self, &area->room.half.y);
    pass_length(self, &area->room.half.z);
    bw_pass_float(self->pass, &area->room.cosine);
    bw_pass_float(self->pass, &area->room.sine);
    pass_length(self, &area->margin);
    bw_pass_word(self->pass, &area->capacity);
}

static void
pass_choke(bw_sense_pass *self, bw_choke *choke)
{
    bw_pass_vec3(self->pass, &choke->def.position);
    bw_pass_entity(self->pass, &choke->def.areas[0]);
    bw_pass_entity(self->pass, &choke->def.areas[1]);
    pass_length(self, &choke->def.reach);
    pass_length(self, &choke->def.muffling);
    pass_length(self, &choke->def.standoff);
    bw_pass_entity(self->pass, &choke->guard);
}

static void
pass_clue(bw_sense_pass *self, bw_clue *clue)
{
    clue->change = bw_pass_optional_tuning(self, clue->change, BW_TUNING_CHANGE, &clue->entity);
    bw_pass_past(self, &clue->since);
    BW_PASS_FLAGS(self->pass, &clue->evident, &clue->in_battle);
    bw_pass_word(self->pass, &clue->settled);
}

static void
pass_chat(bw_sense_pass *self, bw_chat *chat)
{
    bw_pass_tuning(self, &chat->conversation, BW_TUNING_CONVERSATION, chat->entity);
    BW_PASS_BELOW(self->pass, chat->speaker_count, BW_MAX_SPEAKERS + 1);
    bw_pass_require(self->pass, chat->speaker_count > 0, "a talk has no speaker");
    for (uint32_t i = 0; i < chat->speaker_count; i++)
        bw_pass_entity(self->pass, &chat->speakers[i]);
    bw_pass_word(self->pass, &chat->line);
    bw_pass_micros(self, &chat->due);
    bw_pass_entity(self->pass, &chat->checker);
    bw_pass_vec3(self->pass, &chat->checked);
    BW_PASS_FLAGS(self->pass, &chat->checker_gone);
}

static void
pass_squad(bw_sense_pass *self, bw_squad *squad)
{
    BW_PASS_BELOW(self->pass, squad->team, BW_MAX_TEAMS);
    BW_PASS_FLAGS(self->pass, &squad->stale, &squad->out_of_reach);
    bw_pass_entity(self->pass, &squad->area);
    bw_pass_vec3(self->pass, &squad->position);
    bw_pass_past(self, &squad->planned_at);
    bw_pass_word(self->pass, &squad->planned_count);
}

static void
pass_bid(bw_sense_pass *self, bw_bid *bid)
{
    bw_pass_tuning(self, &bid->role, BW_TUNING_ROLE, bid->entity);
    bw_pass_any_float(self->pass, &bid->near.x);
    bw_pass_any_float(self->pass, &bid->near.y);
    bw_pass_any_float(self->pass, &bid->near.z);
    bw_pass_token(self->pass, &bid->token);
}

/* ---- Tables ---- */

/* The next entity of a table that is being read. False at its end, which is none. */
static bool
read_next(bw_sense_pass *self, bw_entity_id *entity)
{
    *entity = bw_load_entity(self->pass.reader);
    return entity->generation != 0;
}

static void
write_member(bw_sense_pass *self, bw_entity_id entity, bw_part part)
{
    bw_pass_entity(self->pass, &entity);
    BW_PASS_FLAGS(self->pass, &self->perception->members.items[entity.slot].by_type[part]);
}

/* Its new record. NULL if the part is only checked, or memory runs out. */
static void *
read_member(bw_sense_pass *self, bw_entity_id entity, bw_part part)
{
    bw_perception *perception = self->perception;
    const bw_layout *layout = &perception->layout;
    const bool by_type = bw_take_below(self->pass.reader, 2);
    void *record = NULL;

    if (!bw_load_require_member(self->pass.reader, self->seen, entity, 1U << part) || !self->apply)
        return NULL;
    if (part == BW_PART_GUARD)
        record = bw_sense_join_guard(perception, entity);
    else if (bw_layout_reserve(perception, layout->areas.count + 1, layout->chokes.count + 1))
        record = bw_sense_join(perception, entity, part);
    if (record)
        perception->members.items[entity.slot].by_type[part] = by_type;
    self->out_of_memory |= !record;
    return record;
}

/* A record that is not kept is read into `unused`, whose entity is none. */
#define PASS_MEMBERS(Type, table, part, pass_record, ...)                                          \
    do {                                                                                           \
        if (bw_pass_writes(self->pass)) {                                                          \
            BW_EACH_LIVE(Type, record, perception->table) {                                        \
                write_member(self, record->entity, part);                                          \
                pass_record(self, record);                                                         \
            }                                                                                      \
            bw_save_wide(self->pass.saver, 0);                                                     \
            break;                                                                                 \
        }                                                                                          \
        Type unused = { .entity = { 0 }, __VA_ARGS__ };                                            \
        for (bw_entity_id entity; read_next(self, &entity);) {                                     \
            Type *record = read_member(self, entity, part);                                        \
                                                                                                   \
            pass_record(self, record ? record : &unused);                                          \
        }                                                                                          \
    } while (0)

/* For the tables that nothing finds by slot. */
#define PASS_TABLE(Type, table, pass_record)                                                       \
    do {                                                                                           \
        if (bw_pass_writes(self->pass)) {                                                          \
            BW_EACH_LIVE(Type, record, perception->table) {                                        \
                bw_save_entity(self->pass.saver, record->entity);                                  \
                pass_record(self, record);                                                         \
            }                                                                                      \
            bw_save_wide(self->pass.saver, 0);                                                     \
            break;                                                                                 \
        }                                                                                          \
        for (Type record = { 0 }; read_next(self, &record.entity); record = (Type){ 0 }) {         \
            pass_record(self, &record);                                                            \
            if (self->apply &&                                                                     \
                BW_TABLE_RESERVE(perception, perception->table, perception->table.count + 1U))     \
                perception->table.items[perception->table.count++] = record;                       \
            else                                                                                   \
                self->out_of_memory |= self->apply;                                                \
        }                                                                                          \
    } while (0)

void
bw_pass_members(bw_sense_pass *self)
{
    bw_perception *perception = self->perception;
    bw_guard_log log = { 0 };

    PASS_MEMBERS(bw_guard, guards, BW_PART_GUARD, bw_pass_guard, .log = &log);
    PASS_MEMBERS(bw_target, targets, BW_PART_TARGET, bw_pass_target, .team = 0);
    PASS_MEMBERS(bw_area, layout.areas, BW_PART_AREA, pass_area, .margin = 0);
    PASS_MEMBERS(bw_choke, layout.chokes, BW_PART_CHOKE, pass_choke, .distance = 0);
}

void
bw_pass_tables(bw_sense_pass *self)
{
    bw_perception *perception = self->perception;

    PASS_TABLE(bw_clue, clues, pass_clue);
    PASS_TABLE(bw_chat, chats, pass_chat);
    PASS_TABLE(bw_squad, squads, pass_squad);
    PASS_TABLE(bw_bid, bids, pass_bid);
}
