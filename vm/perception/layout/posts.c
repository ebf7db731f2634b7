/* Where a guard stands: by a choke, or where it can see a target that it cannot reach. */
#include "perception/module.h"

bw_path_status
bw_post_path(const bw_perception *perception, bw_vec3 from, bw_vec3 to, float *length)
{
    const bw_space *space = perception->def.space;
    bw_path path = { .length = bw_between(from, to) };
    const bw_path_status status =
        space->find_path ? space->find_path(space->user, from, to, &path) : BW_PATH_FOUND;

    *length = status == BW_PATH_FOUND ? path.length : INFINITY;
    return status;
}

/* Away from `area` through its nearest side, and down on the floor of the area beyond. */
static bw_vec3
spot_by(const bw_layout *layout, const bw_choke *choke, uint32_t area)
{
    const uint32_t beyond = choke->areas[choke->areas[0] == area];
    const bw_room *floor = &layout->areas.items[(beyond ? beyond : area) - 1].room;
    /* Of a hall and a closet in it, only the closet has a side at the choke. */
    const bw_room *room = area ? &layout->areas.items[area - 1].room : floor;
    const bool inward = !area || (beyond && bw_room_distance(room, floor->centre) == 0 &&
                                  floor->half.x * floor->half.y < room->half.x * room->half.y);
    const float standoff = inward ? -choke->def.standoff : choke->def.standoff;

    room = inward ? floor : room;

    const bw_vec3 local = bw_room_local(room, choke->def.position);
    const bw_vec3 out = fabsf(local.x) - room->half.x > fabsf(local.y) - room->half.y
                            ? (bw_vec3){ local.x < 0 ? -standoff : standoff, 0, 0 }
                            : (bw_vec3){ 0, local.y < 0 ? -standoff : standoff, 0 };
    bw_vec3 spot = bw_plus(choke->def.position, bw_turned(out, room->cosine, room->sine));
    spot.z = floor->centre.z - floor->half.z;
    return spot;
}

void
bw_post_release_choke(bw_perception *perception, bw_guard *guard)
{
    bw_choke *choke = bw_sense_choke(perception, guard->post.choke);

    if (choke && bw_same_entity(choke->guard, guard->entity))
        choke->guard = (bw_entity_id){ 0 };
    guard->post.choke = (bw_entity_id){ 0 };
}

bool
bw_post_claim_choke(bw_perception *perception, bw_guard *guard, uint32_t area)
{
    const bw_layout *layout = &perception->layout;
    bw_choke *best = NULL;
    bw_vec3 best_spot = guard->view.position;
    float shortest = INFINITY, length;

    bw_post_release_choke(perception, guard);
    for (uint32_t i = layout->starts.items[area]; i < layout->starts.items[area + 1]; i++) {
        bw_choke *choke = &layout->chokes.items[layout->links.items[i]];
        bw_vec3 spot = spot_by(layout, choke, area);

        if (choke->guard.generation)
            continue;
        /* Where there is no floor at that distance, as on a stair, the choke itself will do. */
        if (bw_post_path(perception, guard->view.position, spot, &length) != BW_PATH_FOUND) {
            spot = choke->def.position;
            bw_post_path(perception, guard->view.position, spot, &length);
        }
        if (length < shortest) {
            shortest = length;
            best = choke;
            best_spot = spot;
        }
    }
    if (!best)
        return false;
    best->guard = guard->entity;
    guard->post.choke = best->entity;
    guard->post.spot = best_spot;
    return true;
}

void
bw_post_leave(bw_perception *perception, bw_guard *guard)
{
    bw_post_release_choke(perception, guard);
    guard->post = (bw_post){ .wanted = guard->post.wanted, .spot = guard->post.spot };
    bw_publish_post(perception, guard);
}

/* First the spot that it has or stands on, then rings around the target, from its own side round
   to the far one. */
static bw_vec3
candidate_spot(const bw_guard *guard, bw_vec3 centre)
{
    const bw_senses *senses = bw_senses_of(guard);
    const bw_vec3 from = bw_minus(guard->view.position, centre);

    if (guard->post.candidate == 0)
        return guard->post.duty == BW_DUTY_VANTAGE ? guard->post.spot : guard->view.position;

    const uint32_t rings = (uint32_t)senses->vantage_rings;
    const uint32_t ring = (guard->post.candidate - 1) % rings;
    const uint32_t turn = (guard->post.candidate - 1) / rings, steps = (turn + 1) / 2;
    const float share = rings > 1 ? (float)ring / (float)(rings - 1) : 0;
    const float radius =
        senses->vantage_near + (senses->vantage_far - senses->vantage_near) * share;
    double sine, cosine;

    bw_sine_cosine(bw_arc_tangent(from.y, from.x) +
                       (turn % 2 ? 360.0 : -360.0) * steps / senses->vantage_directions,
                   &sine, &cosine);
    return (bw_vec3){ centre.x + radius * (float)cosine, centre.y + radius * (float)sine,
                      guard->view.position.z };
}

static bool
is_crowded(const bw_perception *perception, const bw_guard *guard, bw_vec3 spot)
{
    BW_EACH_LIVE(const bw_guard, other, perception->guards) {
        if (other != guard && other->post.duty == BW_DUTY_VANTAGE &&
            bw_between(other->post.spot, spot) < bw_senses_of(guard)->vantage_spacing)
            return true;
    }
    return false;
}

static bool
has_sight(bw_perception *perception, const bw_guard *guard, const bw_target *target, bw_vec3 from,
          bw_vec3 at)
{
    const bw_stance *stance = &target->stance->data->stance;
    const bw_viewpoint believed = { at, target->view.cosine, target->view.sine };
    bw_vec3 bones[BW_MAX_BONES];
    uint32_t clear = 0;

    bw_sight_place_bones(stance, &believed, bones);
    for (uint32_t i = 0; i < stance->bone_count; i++)
        perception->rays[i] = (bw_ray){ bw_raised(from, bw_senses_of(guard)->eye),
                                        bones[i],
                                        { guard->entity, target->entity } };
    bw_sense_cast(perception, stance->bone_count);
    for (uint32_t i = 0; i < stance->bone_count; i++)
        clear += !perception->hits[i].blocked;
    return clear >= bw_sight_bones_needed(guard, target);
}

void
bw_post_seek_vantage(bw_perception *perception, bw_guard *guard, const bw_squad *squad)
{
    const bw_senses *senses = bw_senses_of(guard);
    const bw_target *target = bw_sense_target(perception, squad->entity);
    const uint32_t last = (uint32_t)senses->vantage_rings * (uint32_t)senses->vantage_directions;
    bw_post *post = &guard->post;
    float length;

    for (; target && post->candidate <= last; post->candidate++) {
        const bw_vec3 spot = candidate_spot(guard, squad->position);
        const bw_vec3 below = { squad->position.x, squad->position.y, spot.z };

        /* The other half is for sight. */
        if (perception->stats.rays + BW_MAX_BONES > perception->def.ray_budget / 2)
            return;
        if ((post->candidate == 0 && bw_between(spot, below) > senses->vantage_far + 0.01F) ||
            is_crowded(perception, guard, spot) ||
            !has_sight(perception, guard, target, spot, squad->position))
            continue;

        const bw_path_status status = bw_post_path(perception, guard->view.position, spot, &length);
        if (status == BW_PATH_PENDING)
            return;
        if (status == BW_PATH_FOUND) {
            post->spot = spot;
            break;
        }
    }
    post->searching = false;
    post->duty = target && post->candidate <= last ? BW_DUTY_VANTAGE : BW_DUTY_RESERVE;
    if (post->duty == BW_DUTY_RESERVE)
        post->spot = guard->view.position;
    bw_publish_post(perception, guard);
}
