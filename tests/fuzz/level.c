/* The game's dealings with the scene and the modules. */
#include "game.h"

#include <scene/bricks/format.h>

#define MOST_ENTITIES 48

static void
visit_guard(BwFuzzGame *game, bw_entity_id entity)
{
    bw_perception *perception = bw_level_perception(game->level);
    bw_vec3 points[128];
    bw_path path = { .points = points, .capacity = G_N_ELEMENTS(points) };
    bw_guard_info guard = { 0 };
    bw_sighting sighting = { 0 };

    if (!bw_perception_get_guard(perception, entity, &guard))
        return;
    bw_fuzz_hear(game, guard.senses);
    bw_fuzz_hear(game, guard.role);
    bw_fuzz_hear(game, guard.lead.name);
    bw_fuzz_hear(game, guard.speech.text);
    bw_fuzz_hear(game, guard.hearing.sound);
    bw_perception_get_sound_route(perception, entity, &path);
    bw_fuzz_hear(game, bw_perception_get_shape(perception, entity, game->turn % 2, &path));
    for (uint32_t i = 0; bw_perception_get_sighting(perception, entity, i, &sighting); i++)
        bw_fuzz_hear(game, sighting.shape);
    if (game->turn++ % 5 == 0)
        bw_perception_reveal(perception, entity,
                             bw_perception_next(perception, BW_PART_TARGET, (bw_entity_id){ 0 }),
                             guard.eye);
}

static void
visit_actor(BwFuzzGame *game, bw_entity_id entity)
{
    bw_interactions *module = bw_level_interactions(game->level);
    bw_actor_info actor = { .size = sizeof actor };
    bw_activity_info activity = { .size = sizeof activity };

    if (!bw_interactions_get_actor(module, entity, &actor))
        return;
    bw_fuzz_hear(game, actor.posture);
    bw_fuzz_hear(game, actor.slot);
    bw_fuzz_hear(game, actor.subaction);
    for (uint32_t i = 0; bw_interactions_get_activity(module, entity, i, &activity); i++)
        bw_fuzz_hear(game, activity.label);
    bw_interactions_get_region(module, entity, NULL, NULL, 0);
}

static void
visit_object(BwFuzzGame *game, bw_entity_id entity)
{
    bw_interactions *module = bw_level_interactions(game->level);
    const bw_entity_id actor = bw_interactions_next(module, true, (bw_entity_id){ 0 });
    bw_reservation_info reservation = { .size = sizeof reservation };
    bw_offer_info offer = { .size = sizeof offer };
    bw_explanation explanation = { .size = sizeof explanation };

    for (uint32_t i = 0; bw_interactions_get_reservation(module, entity, i, &reservation); i++)
        bw_fuzz_hear(game, reservation.slot);
    if (!bw_interactions_get_offer(module, entity, game->turn++ % 4, &offer))
        return;
    if (game->turn % 3 == 0)
        bw_interactions_push(module, actor, offer.name, entity, BW_PRIORITY_HIGH, NULL);
    else
        bw_interactions_explain(module, actor, offer.name, entity, BW_PRIORITY_HIGH, &explanation);
}

static void
switch_brick(BwFuzzGame *game)
{
    bw_scene *scene = bw_level_scene(game->level);
    const bw_brick_name *name = bw_symbols_at(&scene->bricks, game->turn++ % 8 + 1);

    if (name && name->brick)
        bw_scene_switch(scene, name->brick->name, game->turn % 3 != 0);
}

void
bw_fuzz_visit_level(BwFuzzGame *game)
{
    bw_scene *scene = bw_level_scene(game->level);
    bw_entity_info info = { 0 };
    bw_block block;
    int left = MOST_ENTITIES;

    game->agent_count = 0;
    for (bw_entity_id at = { 0 };
         left-- > 0 && (at = bw_scene_next(scene, (bw_entity_type_id){ 0 }, at)).generation;) {
        if (bw_scene_describe(scene, at, &info)) {
            bw_fuzz_hear(game, info.id);
            bw_fuzz_hear(game, info.name);
        }
        if (game->agent_count < G_N_ELEMENTS(game->agents) &&
            bw_agent_get_tree(game->world, at).index)
            game->agents[game->agent_count++] = at;
        bw_scene_get_block(scene, at, &block);
        if (game->turn++ % 3 == 0) {
            bw_scene_send(scene, at, "Toggle", at);
            bw_scene_fire(scene, at, "Used", at);
        }
        visit_guard(game, at);
        visit_actor(game, at);
        visit_object(game, at);
    }
    switch_brick(game);
}
