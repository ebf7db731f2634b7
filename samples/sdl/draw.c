/* The level from above. It asks for everything anew in each frame. */
#include "game.h"

#define PIXELS_PER_METRE 26
#define MOST_POINTS 128

static const SDL_Color ground = { 28, 36, 32, 255 }, wall = { 150, 150, 160, 255 },
                       cover = { 84, 104, 84, 255 }, wood = { 190, 130, 60, 255 },
                       blue = { 80, 170, 255, 255 }, gold = { 255, 220, 80, 255 };
/* By bw_alertness. */
static const SDL_Color moods[] = {
    { 120, 220, 140, 255 }, { 240, 220, 80, 255 }, { 250, 150, 50, 255 }, { 250, 60, 60, 255 }
};

static SDL_FPoint
on_screen(bw_vec3 at)
{
    return (SDL_FPoint){ (at.x + 1.2F) * PIXELS_PER_METRE,
                         WINDOW_HEIGHT - (at.y + 0.8F) * PIXELS_PER_METRE };
}

/* From an entity's own space to the level's. */
static bw_vec3
in_level(bw_pose pose, float x, float y)
{
    const float angle = pose.heading * DEGREE;
    const float cosine = SDL_cosf(angle), sine = SDL_sinf(angle);

    return (bw_vec3){ pose.position.x + x * cosine - y * sine,
                      pose.position.y + x * sine + y * cosine, pose.position.z };
}

static SDL_Color
faded(SDL_Color color, Uint8 alpha)
{
    return (SDL_Color){ color.r, color.g, color.b, alpha };
}

static void
fill_triangle(SDL_Renderer *renderer, bw_vec3 a, bw_vec3 b, bw_vec3 c, SDL_Color color)
{
    const SDL_Vertex corners[] = { { .position = on_screen(a), .color = color },
                                   { .position = on_screen(b), .color = color },
                                   { .position = on_screen(c), .color = color } };

    SDL_RenderGeometry(renderer, NULL, corners, 3, NULL, 0);
}

static void
fill_box(SDL_Renderer *renderer, bw_pose pose, float length, float width, SDL_Color color)
{
    const float x = length / 2, y = width / 2;

    fill_triangle(renderer, in_level(pose, -x, -y), in_level(pose, x, -y), in_level(pose, x, y),
                  color);
    fill_triangle(renderer, in_level(pose, -x, -y), in_level(pose, x, y), in_level(pose, -x, y),
                  color);
}

static void
draw_figure(SDL_Renderer *renderer, bw_pose pose, SDL_Color color)
{
    fill_triangle(renderer, in_level(pose, 0.5F, 0), in_level(pose, -0.3F, 0.35F),
                  in_level(pose, -0.3F, -0.35F), color);
}

static void
draw_entity(SDL_Renderer *renderer, const Game *game, bw_entity_id entity)
{
    bw_block block;
    bw_pose pose;

    bw_scene_locate(game->scene, entity, &pose, NULL);
    /* Floors, and what hangs overhead, are left out. */
    if (bw_scene_get_block(game->scene, entity, &block) && block.top > 0 && block.bottom < 2) {
        const bw_block_vertex *at = block.vertices;

        for (uint32_t i = 2; i < block.vertex_count; i++)
            fill_triangle(renderer, in_level(pose, at[0].x, at[0].y),
                          in_level(pose, at[i - 1].x, at[i - 1].y),
                          in_level(pose, at[i].x, at[i].y), block.top < 2 ? cover : wall);
    } else if (bw_scene_is(game->scene, entity, game->door)) {
        fill_box(renderer, pose, game_read(game, entity, game->size).vec3.x, 0.25F,
                 faded(wood, game_read(game, entity, game->open).boolean ? 60 : 255));
    } else if (bw_scene_is(game->scene, entity, game->lamp)) {
        fill_box(renderer, pose, 0.3F, 0.3F, faded(gold, 90));
    }
}

/* Where the line of sight to a point ends. */
static bw_vec3
seen_up_to(const Game *game, bw_vec3 eye, float x, float y)
{
    const bw_space *space = bw_scene_space(game->scene);
    const bw_ray ray = { .from = eye, .to = { x, y, eye.z } };
    const float east = x - eye.x, north = y - eye.y;
    bw_hit hit;

    space->cast(space->user, &ray, 1, &hit);
    if (!hit.blocked || hit.distance == 0)
        return hit.blocked ? eye : ray.to;

    const float share = hit.distance / SDL_sqrtf(east * east + north * north);
    return (bw_vec3){ eye.x + east * share, eye.y + north * share, eye.z };
}

/* Each of the guard's shapes, as thin slices that stop at walls. */
static void
draw_vision(SDL_Renderer *renderer, const Game *game, bw_entity_id guard, const bw_guard_info *info)
{
    bw_vec3 points[MOST_POINTS];
    bw_path outline = { .points = points, .capacity = MOST_POINTS };

    for (uint32_t shape = 0; bw_perception_get_shape(game->perception, guard, shape, &outline);
         shape++) {
        bw_vec3 last = seen_up_to(game, info->eye, points[0].x, points[0].y);

        for (uint32_t i = 0; i < outline.count; i++) {
            const bw_vec3 from = points[i], to = points[(i + 1) % outline.count];
            const float east = to.x - from.x, north = to.y - from.y;
            const int slices = 1 + (int)(4 * (SDL_fabsf(east) + SDL_fabsf(north)));

            for (int slice = 1; slice <= slices; slice++) {
                const float share = (float)slice / (float)slices;
                const bw_vec3 next =
                    seen_up_to(game, info->eye, from.x + east * share, from.y + north * share);

                fill_triangle(renderer, info->eye, last, next, faded(moods[info->alertness], 28));
                last = next;
            }
        }
    }
}

static void
draw_guard(SDL_Renderer *renderer, const bw_guard_info *info)
{
    const SDL_FPoint at = on_screen(info->pose.position);
    const SDL_FRect meter = { at.x - 16, at.y - 22, 32, 6 };
    const SDL_FRect filled = { meter.x, meter.y, meter.w * info->meter, meter.h };

    draw_figure(renderer, info->pose, moods[info->alertness]);
    if (info->meter > 0) {
        SDL_SetRenderDrawColor(renderer, 255, info->awareness == BW_AWARENESS_DETECTED ? 60 : 255,
                               60, 255);
        SDL_RenderDrawRectF(renderer, &meter);
        SDL_RenderFillRectF(renderer, &filled);
    }
    if (info->speech.text && info->speech.age < info->speech.seconds)
        draw_text(renderer, (int)at.x, (int)at.y - 40, info->speech.text);
}

void
draw_game(SDL_Renderer *renderer, const Game *game)
{
    const bw_entity_id none = { 0, 0 };
    const bw_entity_type_id any = { 0 };
    bw_guard_info info;
    bw_entity_id each;
    bw_pose pose;
    char line[128];

    SDL_SetRenderDrawColor(renderer, ground.r, ground.g, ground.b, 255);
    SDL_RenderClear(renderer);
    for (each = none;
         (each = bw_perception_next(game->perception, BW_PART_GUARD, each)).generation;) {
        bw_perception_get_guard(game->perception, each, &info);
        draw_vision(renderer, game, each, &info);
    }
    for (each = none; (each = bw_scene_next(game->scene, any, each)).generation;)
        draw_entity(renderer, game, each);
    if (bw_scene_locate(game->scene, bw_scene_find(game->scene, "ledger"), &pose, NULL))
        fill_box(renderer, pose, 0.4F, 0.5F, gold);
    if (bw_scene_locate(game->scene, game->player, &pose, NULL))
        draw_figure(renderer, pose, blue);
    for (each = none;
         (each = bw_perception_next(game->perception, BW_PART_GUARD, each)).generation;) {
        bw_perception_get_guard(game->perception, each, &info);
        draw_guard(renderer, &info);
    }

    SDL_snprintf(line, sizeof line, "%s   Health %d", game_status(game),
                 (int)game_read(game, game->player, game->health).integer);
    draw_text(renderer, WINDOW_WIDTH / 2, 6, line);
    draw_text(renderer, WINDOW_WIDTH / 2, 26,
              "Arrows or WASD walk. Hold Shift to run, C to crouch.");
}
