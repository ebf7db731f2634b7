/* The module's clock, the names of its tuning, and what has been said. Indexes and the layout's
   graph are made anew, and the ray budget is the host's to set. */
#include "perception/save/save.h"

/* Past the end of the clock, and near enough for any sum of two to fit. */
#define LATEST (INT64_MAX / 3)

/* ---- Times and names ---- */

static void
pass_time(bw_sense_pass *self, int64_t *time, int64_t least, int64_t most)
{
    bw_pass_wide(self->pass, (uint64_t *)time);
    bw_pass_require(self->pass, *time >= least && *time <= most, "a time is out of range");
}

void
bw_pass_past(bw_sense_pass *self, int64_t *time)
{
    pass_time(self, time, BW_LONG_AGO, self->now);
}

void
bw_pass_micros(bw_sense_pass *self, int64_t *time)
{
    pass_time(self, time, 0, LATEST);
}

static void
pass_names(bw_sense_pass *self)
{
    const bw_tuning *tuning = &self->perception->tuning;

    self->name_count = bw_pass_count(self->pass, tuning->names.count);
    if (self->pass.reader && !(self->names = bw_arena_allocate(&self->arena, self->name_count + 1U,
                                                               sizeof *self->names))) {
        self->out_of_memory = true;
        return;
    }
    for (uint32_t i = 1; i <= self->name_count; i++) {
        const bw_symbol *ours =
            bw_pass_writes(self->pass) ? bw_symbols_at(&tuning->names, i) : NULL;
        const bw_tuning_kind kind =
            bw_pass_below(self->pass, ours ? ours->key.number : 0, BW_TUNING_KIND_COUNT);
        const char *name = bw_pass_text(self->pass, ours ? ours->key.name : NULL);

        if (self->names)
            self->names[i] = (bw_saved_name){ name, kind, bw_tuning_find(tuning, kind, name) };
    }
}

/* NULL while writing, and for none. */
static const bw_saved_name *
pass_name(bw_sense_pass *self, const bw_tuned *tuned, bw_tuning_kind kind)
{
    const uint32_t number =
        bw_pass_below(self->pass, tuned ? tuned->symbol.index : 0, self->name_count + 1);
    const bw_saved_name *saved = self->names && number ? &self->names[number] : NULL;

    bw_pass_require(self->pass, !saved || saved->kind == kind, "some tuning is of the wrong kind");
    return saved;
}

const bw_tuned *
bw_pass_optional_tuning(bw_sense_pass *self, const bw_tuned *tuned, bw_tuning_kind kind,
                        const bw_entity_id *owner)
{
    const bw_saved_name *saved = pass_name(self, tuned, kind);

    if (!saved)
        return bw_pass_writes(self->pass) ? tuned : NULL;
    if (saved->tuned)
        return saved->tuned;
    self->perception->patched |= self->apply;
    if (owner)
        bw_load_drop(self->pass.reader, *owner, saved->name);
    return &bw_lost_tuning;
}

void
bw_pass_tuning(bw_sense_pass *self, const bw_tuned **tuned, bw_tuning_kind kind, bw_entity_id owner)
{
    *tuned = bw_pass_optional_tuning(self, *tuned, kind, &owner);
    bw_pass_require(self->pass, *tuned != NULL, "some tuning has no name");
}

/* ---- Speech ---- */

/* A line that has been reworded counts as unused. */
static void
pass_texts(bw_sense_pass *self)
{
    const bw_symbols *texts = &self->perception->tuning.texts;
    bw_text_use *text;
    uint32_t count = 0;

    for (uint32_t i = 1; (text = bw_symbols_at(texts, i)); i++)
        count += text->turn != 0;
    count = bw_pass_count(self->pass, count);
    for (uint32_t next = 1; count > 0; count--) {
        bw_text_use saved = { 0 };

        while (bw_pass_writes(self->pass) && !saved.turn)
            saved = *(bw_text_use *)bw_symbols_at(texts, next++);

        const char *words = bw_pass_text(self->pass, saved.symbol.key.name);
        bw_pass_word(self->pass, &saved.uses);
        bw_pass_wide(self->pass, &saved.turn);
        if (self->apply && (text = bw_symbols_find(texts, bw_named(words)))) {
            text->uses = saved.uses;
            text->turn = saved.turn;
        }
    }
}

static void
pass_gaps(bw_sense_pass *self)
{
    bw_perception *perception = self->perception;

    for (uint32_t i = 1, count = bw_pass_count(self->pass, perception->bark_gaps.count); i <= count;
         i++) {
        bw_bark_gap saved = { 0 }, *gap;

        if (bw_pass_writes(self->pass))
            saved = *(bw_bark_gap *)bw_symbols_at(&perception->bark_gaps, i);

        bw_key key = { bw_pass_text(self->pass, saved.symbol.key.name), "",
                       saved.symbol.key.number };
        bw_pass_word(self->pass, &key.number);
        bw_pass_micros(self, &saved.quiet_until);
        if (!self->apply)
            continue;
        if ((gap = bw_symbols_intern(&perception->bark_gaps, &perception->allocator, key,
                                     sizeof *gap)))
            gap->quiet_until = saved.quiet_until;
        else
            self->out_of_memory = true;
    }
}

/* ---- The whole ---- */

/* Among the guards that are saved. */
static uint32_t
guard_in_turn(const bw_perception *perception)
{
    uint32_t turn = perception->turn.guard;

    for (uint32_t i = 0;
         perception->untidy && i < perception->turn.guard && i < perception->guards.count; i++)
        turn -= !perception->guards.items[i].entity.generation;
    return turn;
}

static void
pass_all(bw_sense_pass *self)
{
    bw_perception *perception = self->perception;
    int64_t world_offset = perception->world_offset;
    uint64_t random = perception->random, bark_count = perception->bark_count;
    bw_pair turn = { guard_in_turn(perception), perception->turn.subject, 0 };

    pass_names(self);
    if (self->out_of_memory)
        return;
    self->now = perception->now;
    bw_pass_micros(self, &self->now);
    pass_time(self, &world_offset, -LATEST, INT64_MAX - (self->now > 0 ? self->now : 0));
    bw_pass_wide(self->pass, &random);
    bw_pass_wide(self->pass, &bark_count);
    bw_pass_word(self->pass, &turn.guard);
    bw_pass_word(self->pass, &turn.subject);

    const bw_tuned *difficulty = bw_pass_optional_tuning(
        self, perception->difficulty, BW_TUNING_DIFFICULTY, &(bw_entity_id){ 0 });
    if (self->apply) {
        perception->now = self->now;
        perception->world_offset = world_offset;
        perception->random = random;
        perception->bark_count = bark_count;
        perception->turn = turn;
        perception->difficulty = difficulty == &bw_lost_tuning ? NULL : difficulty;
    }
    pass_texts(self);
    pass_gaps(self);
    bw_pass_members(self);
    bw_pass_tables(self);
}

void
bw_sense_save(void *user, bw_saver *saver)
{
    bw_sense_pass self = { .perception = user, .pass.saver = saver };

    if (self.perception->busy)
        bw_save_refuse(saver);
    else
        pass_all(&self);
}

static void
forget_all(bw_perception *perception)
{
    for (uint32_t i = 0; i < perception->guards.count; i++)
        bw_sense_release_guard(perception, &perception->guards.items[i]);
    for (uint32_t i = 0; i < perception->members.capacity; i++)
        perception->members.items[i] = (bw_member_places){ 0 };
    perception->guards.count = perception->targets.count = perception->clues.count = 0;
    perception->chats.count = perception->squads.count = perception->bids.count = 0;
    perception->layout.areas.count = perception->layout.chokes.count = 0;
    perception->layout.stale = true;
    perception->reach_known = perception->untidy = false;
    perception->turn = (bw_pair){ 0 };
    perception->stats = (bw_perception_stats){ 0 };
    perception->difficulty = NULL;
    bw_symbols_destroy(&perception->bark_gaps, &perception->allocator);
    perception->bark_gaps = (bw_symbols){ 0 };
    bw_perception_reset_barks(perception);
}

bw_result
bw_sense_load(void *user, bw_save_reader *reader, bool apply, bw_error *error)
{
    bw_perception *perception = user;
    bw_sense_pass self = { .perception = perception,
                           .pass.reader = reader,
                           .apply = apply,
                           .arena.allocator = perception->allocator };

    if (perception->busy || perception->telling)
        return bw_fail(error, BW_ERROR_BUSY, "This cannot be done from inside a callback");
    if (!apply && !bw_sense_complete_tuning(perception))
        return BW_ERROR_MEMORY;
    if (apply) {
        forget_all(perception);
        perception->patched = !reader || bw_load_is_patched(reader);
    }
    if (!reader)
        return BW_OK;
    self.seen = bw_arena_allocate(&self.arena, reader->entities->slot_count + 1U, 1);
    if (self.seen)
        pass_all(&self);
    bw_arena_release(&self.arena);
    return self.seen && !self.out_of_memory ? BW_OK : BW_ERROR_MEMORY;
}
