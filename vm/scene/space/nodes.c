/* The nodes of schema/modules/space.xml. Those that walk wait for a token, so their agents sleep
   on the way. */
#include "core/values/elementary.h"
#include "core/world/world.h"
#include "scene/space/state.h"

/* As the enum WalkResult. */
typedef enum {
    ARRIVED,
    UNREACHABLE,
    LOCKED,
    OFF_FLOOR,
    INTERRUPTED,
    NO_TARGET
} walk_result;

/* The ports that MoveTo, Follow and Patrol share, and Patrol's own. */
enum {
    TARGET,
    SPEED,
    WITHIN,
    REASON,
    WALK,
    NEXT,
    RESTING
};

#define WALK_PORTS "float speed, float within, out WalkResult reason, state int walk"

static bw_status
fault_absent(bw_call *call)
{
    return bw_call_fault(call, "The agent is not in the scene");
}

static bool
set_integer(bw_call *call, uint32_t port, int32_t number)
{
    return bw_call_set(call, port, (bw_value){ .integer = number }) == BW_OK;
}

static bw_status
give_up(bw_call *call, bw_walker *walker, walk_result reason)
{
    static const char *const explanations[] = {
        [UNREACHABLE] = "No way leads there (unreachable)",
        [LOCKED] = "Every way leads through a locked door (locked)",
        [OFF_FLOOR] = "The agent stands on no floor (off_floor)",
        [INTERRUPTED] = "The walk was stopped, or another took its place (interrupted)",
        [NO_TARGET] = "There is nothing to walk to (no_target)",
    };

    set_integer(call, REASON, reason);
    if (walker && (walker->logged_reason != (int32_t)reason ||
                   !bw_points_equal(walker->logged_goal, walker->goal))) {
        walker->logged_reason = reason;
        walker->logged_goal = walker->goal;
        bw_call_log(call, explanations[reason]);
    }
    return BW_FAILURE;
}

/* The walk that this node has started, unless something has ended it from outside. */
static bw_walker *
own_walk(const bw_space_state *state, const bw_call *call)
{
    bw_walker *walker = bw_walk_find(state, call->agent);

    return walker && walker->serial == call->ports[WALK].integer && walker->status != BW_WALK_NONE
               ? walker
               : NULL;
}

static bw_status
report(bw_call *call, bw_walker *walker)
{
    switch (walker->status) {
    case BW_WALK_UNDER_WAY:
        walker->token = bw_call_token(call);
        return BW_WAITING;
    case BW_WALK_ARRIVED:
        walker->logged_reason = ARRIVED;
        set_integer(call, REASON, ARRIVED);
        return BW_SUCCESS;
    case BW_WALK_LOCKED:
        return give_up(call, walker, LOCKED);
    case BW_WALK_OFF_FLOOR:
        return give_up(call, walker, OFF_FLOOR);
    default:
        return give_up(call, walker, UNREACHABLE);
    }
}

/* NULL after a fault. */
static bw_walker *
set_out(bw_space_state *state, bw_call *call, bw_vec3 goal)
{
    const bw_result result = bw_walk_start(state, call->agent, goal, call->ports[SPEED].number,
                                           call->ports[WITHIN].number);
    bw_walker *walker = result == BW_OK ? bw_walk_find(state, call->agent) : NULL;

    if (walker)
        set_integer(call, WALK, walker->serial);
    else if (result == BW_ERROR_STALE)
        fault_absent(call);
    else
        bw_call_fault(
            call,
            result == BW_ERROR_MEMORY
                ? "Out of memory"
                : "A walk needs a finite target, a speed above 0, and a “within” of at least 0");
    return walker;
}

static void
halt_walk(bw_call *call, void *user)
{
    bw_space_state *state = user;
    bw_walker *walker = own_walk(state, call);

    if (walker) {
        walker->token = (bw_token){ 0 };
        bw_scene_stop_walking(state->scene, call->agent);
    }
}

static bw_status
move_to(bw_call *call, void *user)
{
    bw_space_state *state = user;
    const bw_vec3 target = call->ports[TARGET].vec3;
    bw_walker *walker = call->first ? NULL : own_walk(state, call);

    if (!call->first && !walker)
        return give_up(call, bw_walk_find(state, call->agent), INTERRUPTED);
    /* The target is not read again on arrival: one such as {Position(self) + step} never ends. */
    if (!walker)
        walker = set_out(state, call, target);
    return walker ? report(call, walker) : BW_FAILURE;
}

static bw_status
follow(bw_call *call, void *user)
{
    bw_space_state *state = user;
    const bw_entity_id target = call->ports[TARGET].entity;
    bw_walker *walker = call->first ? NULL : own_walk(state, call);
    bw_pose pose;

    if (!call->first && !walker)
        return give_up(call, bw_walk_find(state, call->agent), INTERRUPTED);
    if (!state->space.locate(state, target, &pose)) {
        halt_walk(call, user);
        return give_up(call, walker, NO_TARGET);
    }
    if (!walker || !bw_same_entity(walker->followed, target))
        walker = set_out(state, call, pose.position);
    if (!walker)
        return BW_FAILURE;
    walker->followed = target;
    return report(call, walker);
}

/* Returns whether the waypoint has the walker wait. */
static bool
rest_at(bw_space_state *state, bw_call *call, bw_walker *walker, bw_entity_id waypoint)
{
    const float seconds = bw_space_read(state, waypoint, state->properties.wait).number;
    bw_pose own, pose;

    if (!(seconds > 0))
        return false;
    walker->pause = seconds;
    walker->token = bw_call_token(call);
    if (bw_scene_locate(state->scene, call->agent, &own, NULL) &&
        state->space.locate(state, waypoint, &pose))
        bw_scene_place(state->scene, call->agent, (bw_pose){ own.position, pose.heading });
    return true;
}

static bw_status
patrol(bw_call *call, void *user)
{
    bw_space_state *state = user;
    const bw_list route = call->ports[TARGET].list;
    uint32_t next = (uint32_t)call->ports[NEXT].integer;
    bw_walker *walker = call->first ? NULL : own_walk(state, call);
    bool has_walked = !call->first, rested = call->ports[RESTING].boolean;

    if (!call->first && !walker)
        return give_up(call, bw_walk_find(state, call->agent), INTERRUPTED);
    if (call->first && next >= route.count)
        next = 0;
    for (; next < route.count; next++, walker = NULL, rested = false) {
        const bw_entity_id waypoint = bw_list_item(call->world, route, next).entity;
        bw_pose pose;

        if (!walker && !state->space.locate(state, waypoint, &pose))
            continue;
        if (!walker)
            walker = set_out(state, call, pose.position);
        if (!walker)
            return BW_FAILURE;
        has_walked = true;

        const bool arrived = walker->status == BW_WALK_ARRIVED;
        const bool rests = arrived && !rested && rest_at(state, call, walker, waypoint);
        if (arrived && !rests)
            continue;

        /* After a failure it goes on with the next, or one locked room would end all its rounds. */
        set_integer(call, NEXT, (int32_t)next + (!arrived && walker->status != BW_WALK_UNDER_WAY));
        bw_call_set(call, RESTING, (bw_value){ .boolean = rests });
        return rests ? BW_WAITING : report(call, walker);
    }
    /* The route may have shrunk under way. */
    if (walker)
        halt_walk(call, user);
    set_integer(call, NEXT, 0);
    if (!has_walked)
        return give_up(call, NULL, NO_TARGET);
    set_integer(call, REASON, ARRIVED);
    return BW_SUCCESS;
}

static bw_status
face(bw_call *call, void *user)
{
    const bw_space_state *state = user;
    const bw_vec3 target = call->ports[0].vec3;
    const double rate = call->ports[1].number;
    bw_pose pose;

    if (!bw_scene_locate(state->scene, call->agent, &pose, NULL))
        return fault_absent(call);
    if (!bw_point_is_finite(target) || !(rate >= 0))
        return bw_call_fault(call, "Face needs a finite target, and a speed of at least 0");
    if (target.x == pose.position.x && target.y == pose.position.y)
        return BW_SUCCESS;

    const double wanted =
        bw_arc_tangent((double)target.y - pose.position.y, (double)target.x - pose.position.x);
    const double turn = remainder(wanted - pose.heading, 360);
    const double most = call->first ? 0 : rate * bw_agent_dt(call->world, call->agent);
    const bool done = rate == 0 || fabs(turn) <= most + 1e-3;

    pose.heading = (float)(done ? wanted : remainder(pose.heading + copysign(most, turn), 360));
    if (bw_scene_place(state->scene, call->agent, pose) != BW_OK)
        return bw_call_fault(call, bw_scene_error(state->scene));
    return done ? BW_SUCCESS : BW_RUNNING;
}

/* ---- Questions ---- */

static bw_status
verdict(bool holds)
{
    return holds ? BW_SUCCESS : BW_FAILURE;
}

static bw_status
is_clear(bw_call *call, void *user)
{
    const bw_space *space = &((bw_space_state *)user)->space;
    const bw_ray ray = { call->ports[0].vec3, call->ports[1].vec3, { call->agent, { 0, 0 } } };
    bw_hit hit = { 0 };

    space->cast(space->user, &ray, 1, &hit);
    return verdict(!hit.blocked);
}

static bw_status
can_see(bw_call *call, void *user)
{
    const float eye_height = 1.6f;
    const bw_space *space = &((bw_space_state *)user)->space;
    const bw_entity_id target = call->ports[0].entity;
    bw_hit hits[2] = { 0 };
    bw_pose own, other;

    if (!space->locate(space->user, call->agent, &own))
        return fault_absent(call);
    if (!space->locate(space->user, target, &other))
        return BW_FAILURE;

    const bw_vec3 eye = bw_point_raised(own.position, eye_height);
    const bw_ray rays[2] = {
        { eye, other.position, { call->agent, target } },
        { eye, bw_point_raised(other.position, eye_height), { call->agent, target } }
    };
    space->cast(space->user, rays, 2, hits);
    return verdict(!hits[0].blocked || !hits[1].blocked);
}

/* -1 if there is no path. False if the agent is nowhere. */
static bool
measure_path(bw_space_state *state, const bw_call *call, float *length)
{
    bw_path path = { 0 };
    bw_pose pose;

    if (!state->space.locate(state, call->agent, &pose))
        return false;

    const bw_path_request request = { pose.position, call->ports[0].vec3, call->ports[1].number,
                                      true };
    *length = bw_paths_find(state, &request, &path) == BW_PATH_FOUND ? path.length : -1;
    return true;
}

static bw_status
can_reach(bw_call *call, void *user)
{
    float length;

    return measure_path(user, call, &length) ? verdict(length >= 0) : fault_absent(call);
}

static bw_status
path_length(bw_call *call, void *user)
{
    float length;

    return measure_path(user, call, &length) ? bw_call_return(call, (bw_value){ .number = length })
                                             : fault_absent(call);
}

static bw_status
light_at(bw_call *call, void *user)
{
    const bw_space *space = &((bw_space_state *)user)->space;

    return bw_call_return(call,
                          (bw_value){ .number = space->light(space->user, call->ports[0].vec3) });
}

bw_result
bw_space_bind(bw_space_state *state)
{
    static const struct {
        const char *name, *signature;
        bw_status (*tick)(bw_call *call, void *user);
        void (*halt)(bw_call *call, void *user);
    } nodes[] = {
        { "_MoveTo", "vec3 target, " WALK_PORTS, move_to, halt_walk },
        { "_Follow", "entity target, " WALK_PORTS, follow, halt_walk },
        { "_Patrol", "entity[] route, " WALK_PORTS ", state int next, state bool resting", patrol,
          halt_walk },
        { "_Face", "vec3 target, float speed", face, NULL },
        { "_IsClear", "vec3 from, vec3 to", is_clear, NULL },
        { "_CanSee", "entity target", can_see, NULL },
        { "_CanReach", "vec3 target, float within", can_reach, NULL },
        { "_PathLength", "vec3 target, float within, return float", path_length, NULL },
        { "_LightAt", "vec3 point, return float", light_at, NULL },
    };
    bw_result result = BW_OK;

    for (size_t i = 0; result == BW_OK && i < sizeof nodes / sizeof *nodes; i++) {
        const bw_binding binding =
            BW_BINDING(.name = nodes[i].name, .signature = nodes[i].signature,
                       .tick = nodes[i].tick, .halt = nodes[i].halt, .user = state);
        result = bw_world_bind(state->world, &binding);
    }
    return result;
}
