/* A trigger is a zone in an index. A visitor, which is an entity that triggers notice, keeps a
   contact for each one that it is in, and asks the index only when it or a zone near it has moved.
   Events wait until all have been found, because whoever hears one may change the scene. */
#include "core/values/elementary.h"
#include "scene/space/visitors.h"

/* All in metres. A visitor is a line from its feet up. */
#define BODY_HEIGHT 1.7f
#define LONGEST_STRIDE                                                                             \
    3.0f /* One that is put farther than this has not passed what lies between. */

typedef struct {
    uint32_t handle;
    bw_entity_id entity;
    bw_entity_type_id only;
    bool enabled, once;
    bw_vec3 position, size;
    float sine, cosine;
} zone;

/* In the order in which those at one point are told. */
typedef enum {
    LEAVES,
    ENTERS,
    LEAVES_AGAIN,
    TOLD
} crossing_kind;

struct bw_crossing {
    bw_entity_id trigger, visitor;
    float at; /* A share of the move. */
    crossing_kind kind;
    bool disables;
};

/* ---- Zones ---- */

void
bw_triggers_remove(bw_space_state *state, bw_part *part)
{
    bw_triggers *triggers = &state->triggers;

    if (part->item == 0)
        return;

    const uint32_t handle = BW_SLAB_AT(zone, &triggers->zones, part->item)->handle;
    triggers->changed = bw_box_join(triggers->changed, *bw_grid_box(&triggers->grid, handle));
    bw_grid_remove(&triggers->grid, handle);
    bw_slab_return(&triggers->zones, part->item, sizeof(zone));
    part->item = 0;
}

/* False if memory runs out. */
static bool
read_filter(bw_space_state *state, bw_entity_id entity, bw_entity_type_id *only)
{
    const bw_string name = bw_space_read(state, entity, state->properties.only).string;

    if (name.length > 0)
        *only = bw_scene_find_type(state->scene, name.text);
    return name.length == 0 || only->index != 0;
}

void
bw_triggers_refresh(bw_space_state *state, bw_entity_id entity, bw_part *part)
{
    bw_triggers *triggers = &state->triggers;
    const bw_vec3 size = bw_space_read(state, entity, state->properties.size).vec3;
    double sine, cosine;
    bw_pose pose;
    float scale;

    bw_triggers_remove(state, part);
    if (!bw_scene_locate(state->scene, entity, &pose, &scale))
        return;

    const bw_prism prism = bw_prism_of_size(size, pose, scale);
    bw_box box = bw_prism_bounds(&prism);
    box.low.z -= BODY_HEIGHT;
    if (!bw_grid_accepts(&box))
        return;

    bw_sine_cosine(pose.heading, &sine, &cosine);
    zone made = { .entity = entity,
                  .enabled = bw_space_read(state, entity, state->properties.enabled).boolean,
                  .once = bw_space_read(state, entity, state->properties.once).boolean,
                  .position = pose.position,
                  .size = { size.x * scale, size.y * scale, size.z * scale },
                  .sine = (float)sine,
                  .cosine = (float)cosine };
    if (!read_filter(state, entity, &made.only) ||
        !bw_slab_reserve(&triggers->zones, &state->allocator, 1, sizeof(zone))) {
        state->behind = true;
        return;
    }

    const uint32_t number = bw_slab_take(&triggers->zones, sizeof(zone));
    made.handle = bw_grid_add(&triggers->grid, &state->allocator, box, number);
    if (made.handle == 0) {
        bw_slab_return(&triggers->zones, number, sizeof(zone));
        state->behind = true;
        return;
    }
    *BW_SLAB_AT(zone, &triggers->zones, number) = made;
    part->item = number;
    triggers->changed = bw_box_join(triggers->changed, *bw_grid_box(&triggers->grid, made.handle));
}

typedef struct {
    float enter, leave;
    bool meets, stays;
} passage;

static void
clip(passage *pass, float from, float to, float low, float high)
{
    pass->stays = pass->stays && low <= to && to <= high;
    if (from == to) {
        pass->meets = pass->meets && low <= to && to <= high;
        return;
    }

    const float first = (low - from) / (to - from), second = (high - from) / (to - from);
    pass->enter = bw_most(pass->enter, bw_least(first, second));
    pass->leave = bw_least(pass->leave, bw_most(first, second));
}

static bw_vec3
into_zone(const zone *area, bw_vec3 point)
{
    const float x = point.x - area->position.x, y = point.y - area->position.y;

    return (bw_vec3){ x * area->cosine + y * area->sine, y * area->cosine - x * area->sine,
                      point.z - area->position.z };
}

static passage
pass_through(const zone *area, bw_vec3 from, bw_vec3 to)
{
    passage pass = { 0, 1, true, true };

    from = into_zone(area, from);
    to = into_zone(area, to);
    clip(&pass, from.x, to.x, -area->size.x / 2, area->size.x / 2);
    clip(&pass, from.y, to.y, -area->size.y / 2, area->size.y / 2);
    /* One who stands on top of it, as on the floor above, is outside. */
    clip(&pass, from.z, to.z, -BODY_HEIGHT, area->size.z * 0.999f);
    pass.meets = pass.stays || (pass.meets && pass.enter <= pass.leave);
    return pass;
}

/* ---- Visitors ---- */

void
bw_visitor_mark_moved(bw_triggers *triggers, uint32_t number)
{
    visitor *guest = visitor_at(triggers, number);

    if (guest->moved)
        return;
    guest->moved = true;
    guest->next_moved = 0;
    if (triggers->first_moved != 0)
        visitor_at(triggers, triggers->last_moved)->next_moved = number;
    else
        triggers->first_moved = number;
    triggers->last_moved = number;
}

void
bw_triggers_watch(bw_space_state *state, bw_entity_id entity, bw_part *part)
{
    bw_triggers *triggers = &state->triggers;

    if (part->visitor == 0) {
        if (!bw_slab_reserve(&triggers->visitors, &state->allocator, 1, sizeof(visitor))) {
            state->behind = true;
            return;
        }
        part->visitor = bw_slab_take(&triggers->visitors, sizeof(visitor));
        visitor_at(triggers, part->visitor)->entity = entity;
    }
    bw_visitor_mark_moved(triggers, part->visitor);
}

typedef struct {
    bw_space_state *state;
    visitor *guest;
    bw_vec3 from, to;
    uint32_t first; /* The first crossing of this move. */
} stride;

static bool
has_room(bw_space_state *state)
{
    bw_triggers *triggers = &state->triggers;
    const bool has =
        bw_reserve(&state->allocator, &triggers->crossings, &triggers->crossing_capacity,
                   (size_t)triggers->crossing_count + 2, sizeof(bw_crossing)) &&
        bw_slab_reserve(&triggers->contacts, &state->allocator, 1, sizeof(contact));

    state->behind = state->behind || !has;
    return has;
}

static bool
comes_before(const bw_crossing *a, const bw_crossing *b)
{
    if (a->at != b->at)
        return a->at < b->at;
    return a->kind != b->kind ? a->kind < b->kind : a->trigger.slot < b->trigger.slot;
}

static void
note(const stride *move, bw_entity_id trigger, float at, crossing_kind kind, bool disables)
{
    bw_triggers *triggers = &move->state->triggers;
    const bw_crossing crossing = { trigger, move->guest->entity, at, kind, disables };
    uint32_t place = triggers->crossing_count++;

    for (; place > move->first && comes_before(&crossing, &triggers->crossings[place - 1]); place--)
        triggers->crossings[place] = triggers->crossings[place - 1];
    triggers->crossings[place] = crossing;
}

static void
try_entering(void *user, uint32_t number)
{
    const stride *move = user;
    bw_triggers *triggers = &move->state->triggers;
    zone *area = BW_SLAB_AT(zone, &triggers->zones, number);

    for (uint32_t at = move->guest->first_contact; at != 0; at = contact_at(triggers, at)->next) {
        if (bw_same_entity(contact_at(triggers, at)->trigger, area->entity))
            return;
    }

    const passage pass = pass_through(area, move->from, move->to);
    if (!area->enabled || !pass.meets ||
        (area->only.index != 0 &&
         !bw_scene_is(move->state->scene, move->guest->entity, area->only)) ||
        /* A trigger that a guard carries does not notice that guard. */
        move->state->solids.belongs(move->state, area->entity, move->guest->entity) ||
        !has_room(move->state))
        return;

    area->enabled = !area->once;
    note(move, area->entity, pass.enter, ENTERS, area->once);
    if (pass.stays) {
        const uint32_t made = bw_slab_take(&triggers->contacts, sizeof(contact));
        *contact_at(triggers, made) = (contact){ move->guest->first_contact, area->entity };
        move->guest->first_contact = made;
    } else {
        note(move, area->entity, pass.leave, LEAVES_AGAIN, false);
    }
}

static void
try_leaving(const stride *move)
{
    bw_triggers *triggers = &move->state->triggers;

    for (uint32_t *link = &move->guest->first_contact; *link != 0;) {
        const uint32_t number = *link;
        contact *touch = contact_at(triggers, number);
        const bw_part *part = bw_space_part(move->state, touch->trigger);
        passage pass = { 0 };

        if (part && part->item != 0)
            pass =
                pass_through(BW_SLAB_AT(zone, &triggers->zones, part->item), move->from, move->to);
        if (pass.stays || !has_room(move->state)) {
            link = &touch->next;
            continue;
        }
        note(move, touch->trigger, pass.meets ? pass.leave : 0, LEAVES, false);
        *link = touch->next;
        bw_slab_return(&triggers->contacts, number, sizeof(contact));
    }
}

void
bw_triggers_follow(bw_space_state *state, uint32_t number, bw_vec3 to)
{
    visitor *guest = visitor_at(&state->triggers, number);
    stride move = { state, guest, guest->placed ? guest->position : to, to,
                    state->triggers.crossing_count };

    bw_grid_visit(&state->triggers.grid, bw_box_between(move.from, to), try_entering, &move);
    try_leaving(&move);
    guest->position = to;
    guest->placed = true;
}

void
bw_triggers_look(bw_space_state *state)
{
    bw_triggers *triggers = &state->triggers;

    if (triggers->changed.low.x <= triggers->changed.high.x) {
        for (uint32_t number = 1; number <= triggers->visitors.last; number++) {
            const visitor *guest = visitor_at(triggers, number);
            if (guest->placed &&
                bw_boxes_meet(&triggers->changed, &(bw_box){ guest->position, guest->position }))
                bw_visitor_mark_moved(triggers, number);
        }
        triggers->changed = BW_BOX_EMPTY;
    }
    while (triggers->first_moved != 0) {
        const uint32_t number = triggers->first_moved;
        visitor *guest = visitor_at(triggers, number);
        bw_pose pose;

        triggers->first_moved = guest->next_moved;
        guest->moved = false;
        if (guest->entity.generation == 0) {
            bw_slab_return(&triggers->visitors, number, sizeof(visitor));
        } else if (bw_scene_locate(state->scene, guest->entity, &pose, NULL)) {
            guest->placed = guest->placed &&
                            bw_point_distance(guest->position, pose.position) <= LONGEST_STRIDE;
            bw_triggers_follow(state, number, pose.position);
        }
    }
}

/* ---- Events ---- */

static bw_result
tell(bw_space_state *state, bw_crossing crossing)
{
    const bool enters = crossing.kind == ENTERS;
    const bw_event_id event = bw_world_find_event(
        state->world, enters ? "EnteredTrigger" : "LeftTrigger", "entity trigger");
    bool failed = false;

    if (event.index != 0)
        failed = bw_agent_send(state->world, crossing.visitor, event,
                               &(bw_value){ .entity = crossing.trigger }) == BW_ERROR_MEMORY;
    if (crossing.disables)
        failed |= bw_scene_set(state->scene, crossing.trigger, state->properties.enabled,
                               (bw_value){ .boolean = false }, crossing.visitor) == BW_ERROR_MEMORY;
    if (bw_space_part(state, crossing.trigger))
        failed |= bw_scene_fire(state->scene, crossing.trigger, enters ? "Entered" : "Left",
                                crossing.visitor) == BW_ERROR_MEMORY;
    return failed ? BW_ERROR_MEMORY : BW_OK;
}

/* Tells those of one visitor, or all if that is none. */
static bw_result
tell_waiting(bw_space_state *state, bw_entity_id whose)
{
    bw_triggers *triggers = &state->triggers;
    bw_result result = BW_OK;

    for (uint32_t i = 0; i < triggers->crossing_count; i++) {
        const bw_crossing crossing = triggers->crossings[i];

        if (crossing.kind == TOLD ||
            (whose.generation != 0 && !bw_same_entity(whose, crossing.visitor)))
            continue;
        triggers->crossings[i].kind = TOLD;
        if (tell(state, crossing) != BW_OK)
            result = BW_ERROR_MEMORY;
    }
    return result;
}

bw_result
bw_triggers_fire(bw_space_state *state)
{
    const bw_result result = tell_waiting(state, (bw_entity_id){ 0, 0 });

    state->triggers.crossing_count = 0;
    return result;
}

/* Each Entered gets its Left, so that whoever counts them stays right. */
void
bw_triggers_forget(bw_space_state *state, bw_entity_id entity, uint32_t number)
{
    bw_triggers *triggers = &state->triggers;
    visitor *guest = visitor_at(triggers, number);
    uint32_t next = guest->first_contact;

    if (guest->moved)
        *guest = (visitor){ .next_moved = guest->next_moved, .moved = true };
    else
        bw_slab_return(&triggers->visitors, number, sizeof(visitor));
    tell_waiting(state, entity);
    while (next != 0) {
        const contact touch = *contact_at(triggers, next);

        bw_slab_return(&triggers->contacts, next, sizeof(contact));
        if (bw_space_part(state, touch.trigger))
            bw_scene_fire(state->scene, touch.trigger, "Left", entity);
        next = touch.next;
    }
}

void
bw_triggers_release(bw_space_state *state)
{
    bw_triggers *triggers = &state->triggers;

    bw_grid_release(&triggers->grid, &state->allocator);
    bw_slab_release(&triggers->zones, &state->allocator, sizeof(zone));
    bw_slab_release(&triggers->visitors, &state->allocator, sizeof(visitor));
    bw_slab_release(&triggers->contacts, &state->allocator, sizeof(contact));
    bw_release(&state->allocator, triggers->crossings, triggers->crossing_capacity,
               sizeof(bw_crossing));
}
