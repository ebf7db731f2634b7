/* Moves the player. Keys too go through the scene's walking, which knows floors and opens doors. */
#include "model/level/play/private.h"

#include <math.h>

/* Metres a second. */
#define CROUCHING_SPEED 1.4F
#define WALKING_SPEED 2.2F
#define RUNNING_SPEED 4.5F
/* Keys aim this far ahead, which is too short to reach the floor behind a wall. */
#define STRIDE 0.25F
#define REACH 2.0F
#define MOST_CORNERS 8

static float
speed_of(const BwRun *run)
{
    return run->running ? RUNNING_SPEED : run->crouching ? CROUCHING_SPEED : WALKING_SPEED;
}

void
bw_play_start_steering(BwPlay *self)
{
    bw_value stance;

    self->run->crouching =
        bw_play_read(self, bw_play_get_player(self), "stance", "string", &stance) &&
        g_str_equal(stance.string.text, "crouching");
}

static void
take_stance(BwPlay *self)
{
    BwRun *run = self->run;
    const bw_entity_id player = bw_play_get_player(self);
    const char *stance = run->running ? "running" : run->crouching ? "crouching" : "standing";

    if (bw_scene_is(run->scene, player, bw_scene_find_type(run->scene, "_Target")))
        bw_scene_set(run->scene, player, bw_scene_find_property(run->scene, "stance", "string"),
                     (bw_value){ .string = { stance, (uint32_t)strlen(stance) } }, player);
    if (run->has_goal)
        bw_scene_walk(run->scene, player, run->goal, speed_of(run), 0);
    bw_play_touch(self);
}

void
bw_play_set_running(BwPlay *self, gboolean running)
{
    if (self->run->running == running)
        return;
    self->run->running = running;
    take_stance(self);
}

void
bw_play_toggle_crouch(BwPlay *self)
{
    self->run->crouching = !self->run->crouching;
    take_stance(self);
}

/* An actor leaves its seat and its activities for the user. */
static void
take_control(BwPlay *self, bw_entity_id player)
{
    if (bw_play_is_actor(self, player))
        bw_interactions_cancel(bw_level_interactions(self->run->level), player,
                               (bw_activity_id){ 0 });
}

void
bw_play_steer(BwPlay *self, float x, float y)
{
    BwRun *run = self->run;
    const gboolean was_steered = run->steer_x != 0 || run->steer_y != 0;
    const float length = hypotf(x, y);

    run->steer_x = length > 0 ? x / length : 0;
    run->steer_y = length > 0 ? y / length : 0;
    run->has_goal &= length == 0;
    if (was_steered && length == 0)
        bw_scene_stop_walking(run->scene, bw_play_get_player(self));
    else if (!was_steered && length > 0)
        take_control(self, bw_play_get_player(self));
}

void
bw_play_send_player(BwPlay *self, bw_vec3 goal)
{
    BwRun *run = self->run;
    const bw_entity_id player = bw_play_get_player(self);

    if (!bw_is_entity(player) || bw_play_read_flag(self, player, "down", FALSE))
        return;
    take_control(self, player);
    run->goal = goal;
    run->has_goal = bw_scene_walk(run->scene, player, goal, speed_of(run), 0) == BW_OK;
    bw_play_touch(self);
}

/* A level that is being blocked out may have walls and no floor yet. */
static gboolean
glide(BwRun *run, bw_entity_id player, bw_vec3 at, float x, float y)
{
    const bw_space *space = bw_scene_space(run->scene);
    const bw_ray ray = { { at.x, at.y, at.z + 0.5F },
                         { at.x + x * STRIDE, at.y + y * STRIDE, at.z + 0.5F },
                         { player } };
    const float step = speed_of(run) * (float)BW_PLAY_TICK;
    bw_hit hit;

    space->cast(space->user, &ray, 1, &hit);
    if (hit.blocked)
        return FALSE;
    bw_scene_place(
        run->scene, player,
        (bw_pose){ { at.x + x * step, at.y + y * step, at.z }, atan2f(y, x) * 180 / (float)G_PI });
    return TRUE;
}

static gboolean
stride(BwRun *run, bw_entity_id player, bw_vec3 at, float x, float y)
{
    const bw_space *space = bw_scene_space(run->scene);
    const bw_vec3 goal = { at.x + x * STRIDE, at.y + y * STRIDE, at.z };
    bw_vec3 corners[MOST_CORNERS];
    bw_path path = { corners, MOST_CORNERS, 0, 0 };
    const bw_path_status status = space->find_path(space->user, at, goal, &path);

    if (status == BW_PATH_OFF_FLOOR)
        return glide(run, player, at, x, y);
    if (status != BW_PATH_FOUND || path.count == 0 || path.count > MOST_CORNERS ||
        path.length > 3 * STRIDE)
        return FALSE;

    const bw_vec3 end = corners[path.count - 1];
    return (end.x - at.x) * x + (end.y - at.y) * y > STRIDE / 20 &&
           bw_scene_walk(run->scene, player, end, speed_of(run), 0) == BW_OK;
}

static void
follow_goal(BwPlay *self, bw_entity_id player)
{
    const bw_walk_status status = bw_scene_walk_status(self->run->scene, player, NULL);

    self->run->has_goal = status == BW_WALK_UNDER_WAY;
    if (status == BW_WALK_UNREACHABLE)
        bw_play_notify(self, _("No way leads there"));
    else if (status == BW_WALK_LOCKED)
        bw_play_notify(self, _("A locked door is in the way"));
    else if (status == BW_WALK_OFF_FLOOR)
        bw_play_notify(self, _("The player does not stand on a floor"));
}

void
bw_play_move_player(BwPlay *self)
{
    BwRun *run = self->run;
    const bw_entity_id player = bw_play_get_player(self);
    const float x = run->steer_x, y = run->steer_y;
    bw_pose pose;

    if ((x == 0 && y == 0 && !run->has_goal) || !bw_scene_locate(run->scene, player, &pose, NULL))
        return;

    const gboolean is_up = !bw_play_read_flag(self, player, "down", FALSE);
    if (is_up && run->has_goal) {
        follow_goal(self, player);
        return;
    }
    /* At an angle to a wall, it slides along. */
    if (!is_up || !(stride(run, player, pose.position, x, y) ||
                    (x != 0 && y != 0 &&
                     (stride(run, player, pose.position, copysignf(1, x), 0) ||
                      stride(run, player, pose.position, 0, copysignf(1, y))))))
        bw_scene_stop_walking(run->scene, player);
}

static const char *
input_for_use(const BwEntityType *type)
{
    static const char *const inputs[] = { "Use", "Toggle" };

    for (gsize i = 0; type && i < G_N_ELEMENTS(inputs); i++) {
        if (g_ptr_array_find_with_equal_func(type->inputs, inputs[i], g_str_equal, NULL))
            return inputs[i];
    }
    return NULL;
}

void
bw_play_use(BwPlay *self)
{
    bw_scene *scene = self->run->scene;
    const bw_entity_id player = bw_play_get_player(self);
    bw_entity_id nearest = { 0 };
    float least = REACH;
    bw_pose own, pose;

    if (!bw_scene_locate(scene, player, &own, NULL) ||
        bw_play_read_flag(self, player, "down", FALSE))
        return;
    for (bw_entity_id entity = { 0 };
         bw_is_entity(entity = bw_scene_next(scene, (bw_entity_type_id){ 0 }, entity));) {
        bw_scene_locate(scene, entity, &pose, NULL);

        const float distance =
            hypotf(pose.position.x - own.position.x, pose.position.y - own.position.y);
        if (distance < least && fabsf(pose.position.z - own.position.z - 1) <= REACH &&
            !bw_same_entity(entity, player) && input_for_use(bw_play_type(self, entity))) {
            least = distance;
            nearest = entity;
        }
    }
    if (!bw_is_entity(nearest)) {
        bw_play_notify(self, _("Nothing to use is within reach"));
        return;
    }
    bw_play_log(self, _("%s uses %s"), bw_play_name(self, player), bw_play_name(self, nearest));
    bw_scene_send(scene, nearest, input_for_use(bw_play_type(self, nearest)), player);
    bw_play_touch(self);
}
