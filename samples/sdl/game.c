/* Brickwork's side: a world with a scene, paths and perception, and the player in it. */
#include "game.h"

#define PLAYER_RADIUS 0.3F

static void
log_fault(void *user, const bw_fault *fault)
{
    (void)user;
    SDL_Log("%s:%u: %s", fault->node->file, (unsigned)fault->node->line, fault->message);
}

static bool
create_modules(Game *game)
{
    bw_world_def world = BW_WORLD_DEF_DEFAULT;
    bw_perception_def perception = BW_PERCEPTION_DEF_DEFAULT;

    world.on_fault = log_fault;
    if (bw_world_create(&world, &game->world) != BW_OK ||
        bw_scene_create(game->world, &game->scene) != BW_OK ||
        bw_navigation_create(game->scene, NULL, &game->navigation) != BW_OK)
        return false;
    perception.space = bw_scene_space(game->scene);
    return bw_perception_create(game->world, &perception, &game->perception) == BW_OK &&
           bw_perception_attach(game->perception, game->scene) == BW_OK;
}

const char *
game_start(Game *game, const void *bytecode, size_t size)
{
    static bw_error error;
    bw_program *program;

    if (!create_modules(game))
        return "Out of memory";
    if (bw_program_load(bytecode, size, NULL, &program, &error) != BW_OK)
        return error.text;

    const bw_result added = bw_scene_add(game->scene, program);
    bw_program_release(program);
    if (added != BW_OK || bw_scene_switch(game->scene, NULL, true) != BW_OK)
        return bw_scene_error(game->scene);
    if (bw_navigation_finish(game->navigation) != BW_OK)
        return bw_navigation_error(game->navigation);

    game->player = bw_scene_find(game->scene, "player");
    game->door = bw_scene_find_type(game->scene, "Door");
    game->lamp = bw_scene_find_type(game->scene, "Light");
    game->stance = bw_scene_find_property(game->scene, "stance", "string");
    game->health = bw_scene_find_property(game->scene, "health", "int");
    game->size = bw_scene_find_property(game->scene, "size", "vec3");
    game->open = bw_scene_find_property(game->scene, "open", "bool");
    game->taken = heist_variable_taken(game->world);
    game->escaped = heist_variable_escaped(game->world);
    return bw_entity_exists(game->world, game->player) ? NULL : "The level has no player";
}

bw_value
game_read(const Game *game, bw_entity_id entity, bw_property_id property)
{
    bw_value value;

    if (bw_scene_get(game->scene, entity, property, &value) != BW_OK)
        SDL_zero(value);
    return value;
}

/* Whether the player has room that way, at the height of a knee. A door that is bumped opens. */
static bool
has_room(Game *game, bw_vec3 at, float east, float north)
{
    const bw_space *space = bw_scene_space(game->scene);
    const bw_ray ray = {
        .from = { at.x, at.y, at.z + 0.5F },
        .to = { at.x + east * PLAYER_RADIUS, at.y + north * PLAYER_RADIUS, at.z + 0.5F },
    };
    bw_hit hit;

    space->cast(space->user, &ray, 1, &hit);
    if (bw_scene_is(game->scene, hit.entity, game->door))
        bw_scene_send(game->scene, hit.entity, "Open", game->player);
    return !hit.blocked;
}

/* Perception hears the steps and sees the stance by itself. */
static void
steer(Game *game, Input input)
{
    const char *stance = input.runs ? "running" : input.crouches ? "crouching" : "standing";
    const float speed = input.runs ? 4.5F : input.crouches ? 1.4F : 2.2F;
    const float length = SDL_sqrtf(input.east * input.east + input.north * input.north);
    bw_pose pose;

    bw_scene_set(game->scene, game->player, game->stance,
                 (bw_value){ .string = { stance, (uint32_t)strlen(stance) } }, game->player);
    if (length == 0 || !bw_scene_locate(game->scene, game->player, &pose, NULL))
        return;

    /* One axis after the other, so as to slide along walls. */
    if (has_room(game, pose.position, input.east, 0))
        pose.position.x += input.east / length * speed * STEP_SECONDS;
    if (has_room(game, pose.position, 0, input.north))
        pose.position.y += input.north / length * speed * STEP_SECONDS;
    pose.heading = SDL_atan2f(input.north, input.east) / DEGREE;
    bw_scene_place(game->scene, game->player, pose);
}

static bool
is_down(const Game *game)
{
    return game_read(game, game->player, game->health).integer == 0;
}

const char *
game_step(Game *game, Input input)
{
    if (!is_down(game))
        steer(game, input);
    if (bw_navigation_update(game->navigation) != BW_OK)
        return bw_navigation_error(game->navigation);
    if (bw_scene_update(game->scene, STEP_SECONDS) != BW_OK)
        return bw_scene_error(game->scene);
    if (bw_perception_update(game->perception, STEP_SECONDS) != BW_OK)
        return bw_perception_error(game->perception);
    return bw_world_update(game->world, STEP_SECONDS) == BW_OK ? NULL : "Out of memory";
}

const char *
game_status(const Game *game)
{
    bool taken = false, escaped = false;
    bw_target_info player;

    heist_get_taken(game->world, game->taken, &taken);
    heist_get_escaped(game->world, game->escaped, &escaped);
    bw_perception_get_target(game->perception, game->player, &player);
    if (escaped)
        return "You are away with the ledger.";
    if (is_down(game))
        return "You are down.";
    if (player.awareness != BW_AWARENESS_UNAWARE)
        return player.awareness == BW_AWARENESS_DETECTED ? "Detected!" : "Someone has noticed you.";
    return taken ? "Get back to where you started." : "Take the ledger from the study.";
}

/* The world goes first, as it halts nodes that belong to the modules. */
void
game_end(Game *game)
{
    bw_world_destroy(game->world);
    bw_perception_destroy(game->perception);
    bw_navigation_destroy(game->navigation);
    bw_scene_destroy(game->scene);
}
