/* Asks the scene and the modules all that they answer. Floats are told exactly. */
#include "game.h"

#define SAY(...) g_string_append_printf(game->story, __VA_ARGS__)
#define TEXT(text) ((text) ? (text) : "-")

static void
survey_guard(Game *game, bw_entity_id entity)
{
    bw_vec3 points[16];
    bw_path route = { .points = points, .capacity = G_N_ELEMENTS(points) };
    bw_guard_info info;
    bw_sighting sighting;

    if (!bw_perception_get_guard(game->perception, entity, &info))
        return;
    SAY(" guard %s %u %d threat %u %a lead %d %s %a duty %d %a %u role %s talk %d", info.senses,
        info.team, info.alertness, info.threat.slot, info.meter, info.lead.kind, info.lead.name,
        info.lead.position.x, info.duty, info.spot.x, info.choke.slot, info.role, info.talk);
    bw_perception_get_sound_route(game->perception, entity, &route);
    SAY(" said %s %s %a heard %s %a %a %a", TEXT(info.speech.text), TEXT(info.speech.topic),
        info.speech.age, TEXT(info.hearing.sound), info.hearing.distance, info.hearing.age,
        route.length);
    for (uint32_t i = 0; bw_perception_get_sighting(game->perception, entity, i, &sighting); i++) {
        SAY(" sees %u %a %d %s %a %u %a %a", sighting.target.slot, sighting.meter, sighting.visible,
            TEXT(sighting.shape), sighting.seconds, sighting.bones_clear, sighting.ray_age,
            sighting.last_known_age);
        for (const bw_sight_ray *ray = sighting.rays; ray < sighting.rays + sighting.ray_count;
             ray++)
            SAY(" %a:%u", ray->to.x, ray->blocked ? ray->blocker.slot : 0);
    }
}

static void
survey_actor(Game *game, bw_entity_id entity)
{
    bw_actor_info info = { .size = sizeof info };
    bw_activity_info activity = { .size = sizeof activity };
    float need;

    if (!bw_interactions_get_actor(game->interactions, entity, &info))
        return;
    SAY(" actor %s %u %s hands %u %u step %d %a %s group %u %a", info.posture, info.seat.slot,
        TEXT(info.slot), info.left.slot, info.right.slot, info.step, info.destination.x,
        TEXT(info.subaction), info.group_size, info.group_centre.x);
    for (uint32_t i = 0; bw_interactions_get_need(game->interactions, entity, i, NULL, &need); i++)
        SAY(" %a", need);
    for (uint32_t i = 0; bw_interactions_get_activity(game->interactions, entity, i, &activity);
         i++)
        SAY(" %s#%u %u %d %d %a", activity.name, activity.id.serial, activity.target.slot,
            activity.state, activity.priority, activity.seconds);
    SAY(" region %u", bw_interactions_get_region(game->interactions, entity, NULL, NULL, 0));
}

static void
survey_object(Game *game, bw_entity_id entity)
{
    bw_reservation_info reservation = { .size = sizeof reservation };
    bw_choke_info choke;

    for (uint32_t i = 0;
         bw_interactions_get_reservation(game->interactions, entity, i, &reservation); i++)
        SAY(" reserved %d %u %s", reservation.kind, reservation.actor.slot, TEXT(reservation.slot));
    if (bw_perception_get_choke(game->perception, entity, &choke))
        SAY(" choke %u %u %a %u", choke.areas[0].slot, choke.areas[1].slot, choke.muffling,
            choke.guard.slot);
}

void
game_survey(Game *game)
{
    bw_pose pose = { 0 };

    for (bw_entity_id entity = { 0 };
         (entity = bw_scene_next(game->scene, (bw_entity_type_id){ 0 }, entity)).generation;) {
        bw_scene_locate(game->scene, entity, &pose, NULL);
        SAY("%u at %a %a %a %a", entity.slot, pose.position.x, pose.position.y, pose.position.z,
            pose.heading);
        survey_guard(game, entity);
        survey_actor(game, entity);
        survey_object(game, entity);
        SAY("\n");
    }
}
