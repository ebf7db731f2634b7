/* Making, updating and destroying the module. */
#include "perception/module.h"

#include "perception/save/save.h"

#include <stddef.h>
#include <string.h>

bw_result
bw_sense_starved(bw_perception *perception)
{
    return bw_fail(&perception->error, BW_ERROR_MEMORY, "Memory ran out");
}

void
bw_sense_defer(bw_perception *perception, bw_result result)
{
    /* What follows from a lack of memory must not hide it. */
    if (result != BW_OK && perception->pending != BW_ERROR_MEMORY) {
        perception->pending = result;
        perception->pending_error = perception->error;
    }
}

bw_result
bw_sense_enter(bw_perception *perception)
{
    if (perception->busy)
        return bw_fail(&perception->error, BW_ERROR_BUSY,
                       "Perception cannot be changed from inside its own callback");
    return BW_OK;
}

const bw_tuned *
bw_sense_require(bw_perception *perception, bw_tuning_kind kind, const char *name)
{
    static const char *const tags[BW_TUNING_KIND_COUNT] = { BW_TUNING_TAGS };
    const bw_tuned *found = bw_tuning_find(&perception->tuning, kind, name);

    if (!found)
        bw_fail(&perception->error, BW_ERROR_NOT_FOUND, "No <%s> is named \"%s\"", tags[kind],
                name ? name : "");
    return found;
}

bw_difficulty
bw_sense_difficulty(const bw_perception *perception)
{
    const bw_tuned *chosen =
        perception->difficulty ? perception->difficulty : perception->tuning.preferred;

    return chosen ? chosen->data->difficulty : (bw_difficulty){ 1, 1, 1, false };
}

void
bw_sense_cast(bw_perception *perception, uint32_t count)
{
    const bw_space *space = perception->def.space;

    perception->stats.rays += count;
    if (space->cast && count > 0)
        space->cast(space->user, perception->rays, count, perception->hits);
    else
        memset(perception->hits, 0, count * sizeof(bw_hit));
}

/* Shell's sort: qsort() may allocate. */
void
bw_sense_rank(bw_ranked *ranks, uint32_t count)
{
    for (uint32_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap / 5 * 2 + 1;
        for (uint32_t i = gap; i < count; i++) {
            const bw_ranked moving = ranks[i];
            uint32_t at = i;

            for (; at >= gap &&
                   (ranks[at - gap].cost > moving.cost ||
                    (ranks[at - gap].cost == moving.cost && ranks[at - gap].guard > moving.guard));
                 at -= gap)
                ranks[at] = ranks[at - gap];
            ranks[at] = moving;
        }
    }
}

/* What a replaced program had and its successor lacks may still be in use, and so stays. But it no
   longer acts unasked, as a change or as the default difficulty. */
static void
orphan_tuning(bw_perception *perception)
{
    bw_tuning *tuning = &perception->tuning;
    const bw_tuned *name;

    for (uint32_t i = 1; (name = bw_symbols_at(&tuning->names, i)); i++) {
        if (name->store && !bw_world_has_program(perception->world, name->store->source))
            name->store->source = NULL;
    }
    if (tuning->preferred && !tuning->preferred->store->source)
        tuning->preferred = NULL;
}

static void
on_linked(void *user, bw_program *program, bool behind)
{
    bw_perception *perception = user;
    const bw_result result = bw_tuning_add(&perception->tuning, &perception->allocator, program,
                                           behind, &perception->error);

    perception->lacks_tuning |= result == BW_ERROR_MEMORY;
    bw_sense_defer(perception, result);
    orphan_tuning(perception);
    perception->reach_known = false;
    bw_signals_find(perception);
    BW_EACH_LIVE(bw_guard, guard, perception->guards)
        bw_publish_all(perception, guard);
    if (perception->bridge)
        perception->bridge->retuned(perception->bridge);
}

bool
bw_sense_complete_tuning(bw_perception *perception)
{
    if (perception->lacks_tuning) {
        perception->lacks_tuning = false;
        perception->lacks_entities = true;
        bw_world_list_links(perception->world, on_linked, perception);
    }
    return !perception->lacks_tuning;
}

static void
catch_up(bw_perception *perception)
{
    if (bw_sense_complete_tuning(perception) && perception->lacks_entities && perception->bridge) {
        perception->lacks_entities = false;
        perception->bridge->catch_up(perception->bridge);
    }
}

static void
on_destroying(void *user, bw_entity_id entity)
{
    bw_perception *perception = user;

    for (bw_part part = BW_PART_GUARD; part < BW_PART_BODY; part++)
        bw_sense_leave(perception, entity, part);
    BW_EACH_LIVE(bw_clue, clue, perception->clues) {
        if (bw_same_entity(clue->entity, entity))
            bw_clue_withdraw(perception, clue);
    }
}

bw_result
bw_perception_create(bw_world *world, const bw_perception_def *def, bw_perception **out)
{
    bw_perception_def ours = BW_PERCEPTION_DEF_DEFAULT;

    if (!out)
        return BW_ERROR_ARGUMENT;
    *out = NULL;
    if (!world ||
        !bw_adopt_definition(&ours, sizeof ours, def, BW_SIZE_THROUGH(bw_perception_def, user)) ||
        !ours.space || !ours.space->locate || ours.ray_budget < BW_LEAST_BUDGET)
        return BW_ERROR_ARGUMENT;
    if (bw_world_is_busy(world))
        return BW_ERROR_BUSY;

    const bw_allocator allocator = bw_world_get_allocator(world);
    bw_perception *perception = bw_allocate(&allocator, 1, sizeof *perception);
    if (!perception)
        return BW_ERROR_MEMORY;
    perception->world = world;
    perception->allocator = allocator;
    perception->def = ours;
    perception->random = ours.seed;
    perception->now = bw_world_time(world);
    perception->layout.stale = true;

    const bw_world_observer observer =
        BW_WORLD_OBSERVER(.linked = on_linked, .destroying = on_destroying, .name = "perception",
                          .save = bw_sense_save, .load = bw_sense_load, .loaded = bw_sense_loaded,
                          .user = perception);
    bw_result result =
        bw_layout_reserve(perception, 0, 0) ? bw_sense_bind(perception) : BW_ERROR_MEMORY;
    if (result == BW_OK)
        result = bw_world_observe(world, &observer);
    if (result == BW_OK)
        result = perception->pending;
    if (result != BW_OK) {
        bw_world_forget(world, perception);
        bw_perception_destroy(perception);
        return result;
    }
    *out = perception;
    return BW_OK;
}

void
bw_perception_destroy(bw_perception *perception)
{
    if (!perception)
        return;

    const bw_allocator allocator = perception->allocator;
    if (perception->bridge)
        perception->bridge->release(perception->bridge);
    for (uint32_t i = 0; i < perception->guards.count; i++)
        bw_sense_release_guard(perception, &perception->guards.items[i]);
    BW_TABLE_RELEASE(perception, perception->guards);
    BW_TABLE_RELEASE(perception, perception->targets);
    BW_TABLE_RELEASE(perception, perception->clues);
    BW_TABLE_RELEASE(perception, perception->chats);
    BW_TABLE_RELEASE(perception, perception->squads);
    BW_TABLE_RELEASE(perception, perception->bids);
    BW_TABLE_RELEASE(perception, perception->members);
    BW_TABLE_RELEASE(perception, perception->pairs);
    BW_TABLE_RELEASE(perception, perception->ranks);
    BW_TABLE_RELEASE(perception, perception->presences);
    BW_TABLE_RELEASE(perception, perception->untold);
    bw_layout_release(perception);
    bw_tiles_release(&perception->grid, &allocator);
    bw_tiles_release(&perception->company, &allocator);
    bw_symbols_destroy(&perception->bark_gaps, &allocator);
    bw_tuning_release(&perception->tuning, &allocator);
    bw_release(&allocator, perception, 1, sizeof *perception);
}

const char *
bw_perception_error(const bw_perception *perception)
{
    return perception->error.text;
}

static void
measure_reach(bw_perception *perception)
{
    perception->sight_reach = perception->partner_reach = 0;
    BW_EACH_LIVE(const bw_guard, guard, perception->guards) {
        perception->sight_reach = fmaxf(perception->sight_reach, bw_senses_of(guard)->reach);
        perception->partner_reach =
            fmaxf(perception->partner_reach, bw_senses_of(guard)->partner_distance);
    }
    perception->reach_known = true;
}

/* Thousands of guards do not fit the cache. So an update goes through them only twice, and asks
   for each one's record, and then for its contacts, a few guards ahead. */
static BW_INLINE void
prefetch(const bw_perception *perception, const bw_guard *guard, size_t bytes)
{
    enum {
        AHEAD = 3,
        LINE = 64
    };

    if (perception->guards.items + perception->guards.count - guard <= 2 * AHEAD)
        return;
    for (size_t at = 0; at < bytes; at += LINE)
        BW_PREFETCH((const char *)&guard[2 * AHEAD] + at);
    for (uint32_t i = 0; i < guard[AHEAD].contacts.count; i++) {
        BW_PREFETCH(&guard[AHEAD].contacts.items[i]);
        BW_PREFETCH(&guard[AHEAD].contacts.items[i].tracked);
    }
}

/* Returns whether any guard engages. */
static bool
look(bw_perception *perception)
{
    const bool indexed = bw_sight_index(perception);
    bool complete = indexed, engaged = false;

    perception->pairs.count = 0;
    BW_EACH_LIVE(bw_guard, guard, perception->guards) {
        prefetch(perception, guard, offsetof(bw_guard, bonds));
        bw_sense_locate_guard(perception, guard);
        complete &= bw_sight_scan(perception, guard, indexed);
        engaged |= guard->post.wanted;
    }
    if (!complete)
        bw_sense_defer(perception, bw_sense_starved(perception));
    return engaged;
}

static void
think(bw_perception *perception, double dt)
{
    const bool indexed = perception->partner_reach > 0 && bw_partners_index(perception);

    BW_EACH_LIVE(bw_guard, guard, perception->guards) {
        prefetch(perception, guard, sizeof *guard);
        if (guard->contacts.count > 0)
            bw_sight_measure(perception, guard, dt);
        if (guard->lead.kind &&
            perception->now - guard->lead_at >= bw_micros(bw_senses_of(guard)->memory))
            bw_lead_drop(perception, guard);
        bw_partners_update(perception, guard, bw_micros(dt), indexed);
    }
}

bw_result
bw_perception_update(bw_perception *perception, double dt)
{
    if (bw_sense_enter(perception) != BW_OK)
        return BW_ERROR_BUSY;
    if (perception->telling)
        return bw_fail(&perception->error, BW_ERROR_BUSY,
                       "Perception cannot be updated from inside its own callback");
    if (!(dt >= 0 && dt <= 1e9) || perception->now > INT64_MAX / 4)
        return bw_fail(&perception->error, BW_ERROR_ARGUMENT, "The time step is out of range");

    catch_up(perception);
    perception->world_offset = bw_world_time(perception->world) - perception->now;
    perception->now += bw_micros(dt);
    perception->stats = (bw_perception_stats){ 0 };
    perception->busy = true;

    bw_sense_tidy(perception);
    bw_layout_refresh(perception);
    if (!perception->reach_known)
        measure_reach(perception);
    bw_sense_locate_targets(perception);
    /* Before sight's rays, which take all that is left of the budget. */
    if (look(perception) || perception->squads.count > 0)
        bw_squads_update(perception);
    bw_sight_cast(perception);
    think(perception, dt);
    bw_hearing_footsteps(perception);
    bw_chats_update(perception);
    bw_roles_hand_out(perception);
    perception->busy = false;
    bw_speech_tell(perception);

    const bw_result result = perception->pending;
    if (result != BW_OK)
        perception->error = perception->pending_error;
    perception->pending = BW_OK;
    return result;
}

bw_result
bw_perception_set_ray_budget(bw_perception *perception, uint32_t rays)
{
    if (rays < BW_LEAST_BUDGET)
        return bw_fail(&perception->error, BW_ERROR_ARGUMENT, "The budget must be at least %d rays",
                       BW_LEAST_BUDGET);
    if (bw_sense_enter(perception) != BW_OK)
        return BW_ERROR_BUSY;
    perception->def.ray_budget = rays;
    return BW_OK;
}

bw_result
bw_perception_set_difficulty(bw_perception *perception, const char *name)
{
    const bw_tuned *chosen = NULL;

    if (bw_sense_enter(perception) != BW_OK)
        return BW_ERROR_BUSY;
    if (name && !(chosen = bw_sense_require(perception, BW_TUNING_DIFFICULTY, name)))
        return BW_ERROR_NOT_FOUND;
    perception->difficulty = chosen;
    return BW_OK;
}
