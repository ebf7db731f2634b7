/* Finds what is inside each guard's shapes, in every update, and casts rays for as many of those
   pairs as the budget allows. The pairs take turns, so none waits longer than another. */
#include "perception/module.h"

void
bw_sight_place_bones(const bw_stance *stance, const bw_viewpoint *view, bw_vec3 *bones)
{
    for (uint32_t i = 0; i < stance->bone_count; i++)
        bones[i] = bw_plus(view->position, bw_turned(stance->bones[i], view->cosine, view->sine));
}

/* Targets are listed first, and clues after them. */
bool
bw_sight_index(bw_perception *perception)
{
    bw_tiles *grid = &perception->grid;
    const uint32_t targets = perception->targets.count;

    if (!bw_tiles_begin(grid, &perception->allocator, (size_t)targets + perception->clues.count,
                        BW_TILES_SPREAD))
        return false;
    BW_EACH_LIVE(const bw_target, target, perception->targets) {
        if (target->placed)
            grid->points[grid->point_count++] =
                (bw_tiles_point){ target->view.position,
                                  (uint32_t)(target - perception->targets.items) };
    }
    BW_EACH_LIVE(bw_clue, clue, perception->clues) {
        if (bw_clue_update(perception, clue))
            grid->points[grid->point_count++] =
                (bw_tiles_point){ clue->position,
                                  targets + (uint32_t)(clue - perception->clues.items) };
    }
    bw_tiles_build(grid, perception->plain ? INFINITY : perception->sight_reach);
    return true;
}

static bool
add_pair(bw_perception *perception, bw_guard *guard, uint32_t subject, float seconds,
         uint32_t shape)
{
    bw_pair pair = { (uint32_t)(guard - perception->guards.items), subject, 0 };

    if (subject < perception->targets.count) {
        const bw_target *target = &perception->targets.items[subject];

        if (bw_is_ally(guard, target->team) || bw_same_entity(target->entity, guard->entity))
            return true;

        bw_contact *contact = bw_sight_meet(perception, guard, target->entity);
        if (!contact)
            return false;
        if (!contact->was_inside)
            contact->cast_at = perception->now;
        contact->inside = true;
        contact->shape = shape;
        contact->shape_seconds = seconds;
        pair.contact = (uint32_t)(contact - guard->contacts.items);
    } else if (!bw_clue_concerns(&perception->clues.items[subject - perception->targets.count],
                                 guard)) {
        return true;
    }
    if (perception->pairs.count == perception->pairs.capacity &&
        !BW_TABLE_RESERVE(perception, perception->pairs, perception->pairs.count + 64U))
        return false;
    perception->pairs.items[perception->pairs.count++] = pair;
    return true;
}

static bool
find_pairs(bw_perception *perception, bw_guard *guard)
{
    const bw_tiles *grid = &perception->grid;
    const bw_tiles_run run = bw_tiles_near(grid, guard->view.position, 0);
    bool complete = true;

    for (uint32_t at = run.first; at < run.end; at += BW_LANES) {
        bw_shape_times times;
        unsigned found = (perception->plain ? bw_shapes_test_plainly : bw_shapes_test)(
            bw_senses_of(guard), &guard->view, grid->x + at, grid->y + at, grid->z + at, &times);

        for (uint32_t lane = 0; found && at + lane < run.end; lane++, found >>= 1) {
            if (found & 1)
                complete &= add_pair(perception, guard, grid->items[at + lane], times.seconds[lane],
                                     times.shapes[lane]);
        }
    }
    return complete;
}

bool
bw_sight_scan(bw_perception *perception, bw_guard *guard, bool indexed)
{
    for (uint32_t i = 0; i < guard->contacts.count; i++) {
        guard->contacts.items[i].was_inside = guard->contacts.items[i].inside;
        guard->contacts.items[i].inside = false;
    }
    return !indexed || !guard->placed || find_pairs(perception, guard);
}

static uint32_t
ray_count(const bw_perception *perception, const bw_pair *pair)
{
    return pair->subject < perception->targets.count
               ? perception->targets.items[pair->subject].stance->data->stance.bone_count
               : 1;
}

static void
aim(const bw_perception *perception, const bw_pair *pair, bw_ray *rays)
{
    const bw_guard *guard = &perception->guards.items[pair->guard];
    const bw_senses *senses = bw_senses_of(guard);
    const bw_vec3 eye = bw_raised(guard->view.position, senses->eye);

    if (pair->subject < perception->targets.count) {
        const bw_target *target = &perception->targets.items[pair->subject];
        const bw_cast *cast = &guard->casts.items[pair->contact];

        /* These arrive while the rays are cast. */
        BW_PREFETCH(&guard->contacts.items[pair->contact]);
        BW_PREFETCH(cast);
        BW_PREFETCH(&cast->blockers[0]);
        BW_PREFETCH(&cast->blockers[BW_MAX_BONES - 1]);
        for (uint32_t i = 0; i < target->stance->data->stance.bone_count; i++)
            rays[i] = (bw_ray){ eye, target->bones[i], { guard->entity, target->entity } };
    } else {
        const bw_clue *clue = &perception->clues.items[pair->subject - perception->targets.count];
        const float height = clue->change ? clue->change->data->change.height : senses->body_height;

        *rays = (bw_ray){ eye, bw_raised(clue->position, height), { guard->entity, clue->entity } };
    }
}

static void
judge(bw_perception *perception, const bw_pair *pair, const bw_ray *rays, const bw_hit *hits)
{
    bw_guard *guard = &perception->guards.items[pair->guard];

    if (pair->subject >= perception->targets.count) {
        if (!hits->blocked)
            bw_clue_witness(perception,
                            &perception->clues.items[pair->subject - perception->targets.count],
                            guard);
        return;
    }

    const bw_target *target = &perception->targets.items[pair->subject];
    bw_contact *contact = &guard->contacts.items[pair->contact];
    bw_cast *cast = &guard->casts.items[pair->contact];
    const uint32_t count = ray_count(perception, pair);
    unsigned blocked = 0, clear = 0;

    for (uint32_t i = 0; i < count; i++) {
        blocked |= (unsigned)hits[i].blocked << i;
        clear += !hits[i].blocked;
        cast->distances[i] = hits[i].distance;
        cast->blockers[i] = hits[i].entity;
    }
    cast->eye = rays->from;
    cast->target = target->view;
    cast->stance = target->stance;
    contact->cast_at = perception->now;
    contact->ray_count = (uint8_t)count;
    contact->blocked = (uint8_t)blocked;
    contact->bones_clear = (uint8_t)clear;
    contact->bones_needed = (uint8_t)bw_sight_bones_needed(guard, target);
    contact->visible = clear >= contact->bones_needed;
    /* Only rays move it, or a guard that waits for its turn would see through walls. */
    if (contact->visible) {
        contact->last_known = target->view.position;
        contact->known_at = perception->now;
    }
}

/* Pairs are in the order of their guards, and then of their subjects. */
static uint32_t
first_in_line(const bw_perception *perception)
{
    const bw_pair *turn = &perception->turn;
    uint32_t low = 0, high = perception->pairs.count;

    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const bw_pair *pair = &perception->pairs.items[middle];

        if (pair->guard != turn->guard ? pair->guard < turn->guard : pair->subject < turn->subject)
            low = middle + 1;
        else
            high = middle;
    }
    return low < perception->pairs.count ? low : 0;
}

void
bw_sight_cast(bw_perception *perception)
{
    const bw_pair *pairs = perception->pairs.items;
    const uint32_t count = perception->pairs.count;
    uint32_t *done = &perception->stats.refreshed;
    uint32_t next = first_in_line(perception);

    perception->stats.pairs = count;
    while (*done < count) {
        const uint32_t left = perception->def.ray_budget - perception->stats.rays;
        const uint32_t room = left < BW_RAY_BATCH ? left : BW_RAY_BATCH;
        uint32_t rays = 0, taken = 0;

        for (uint32_t at = next;
             *done + taken < count && rays + ray_count(perception, &pairs[at]) <= room; taken++) {
            aim(perception, &pairs[at], perception->rays + rays);
            rays += ray_count(perception, &pairs[at]);
            at = at + 1 < count ? at + 1 : 0;
        }
        if (taken == 0)
            break;
        bw_sense_cast(perception, rays);
        for (*done += taken, rays = 0; taken > 0; taken--) {
            judge(perception, &pairs[next], perception->rays + rays, perception->hits + rays);
            rays += ray_count(perception, &pairs[next]);
            next = next + 1 < count ? next + 1 : 0;
        }
    }
    if (count > 0)
        perception->turn = pairs[next];
}
