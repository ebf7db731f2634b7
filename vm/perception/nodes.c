/* The host nodes of "brickwork:perception". One that only a guard can run fails for any other
   agent, such as a guard that is down. */
#include "perception/module.h"

static bw_status
conclude(bw_call *call, const bw_perception *perception, bw_result result)
{
    return result == BW_OK ? BW_SUCCESS : bw_call_fault(call, perception->error.text);
}

static bw_guard *
caller(const bw_call *call, const bw_perception *perception)
{
    return bw_sense_guard(perception, call->agent);
}

static bw_status
bark(bw_call *call, void *user)
{
    bw_guard *guard = caller(call, user);
    const bw_result result =
        guard ? bw_speech_bark(user, guard, call->ports[0].string.text) : BW_ERROR_NOT_FOUND;

    return result == BW_ERROR_NOT_FOUND ? BW_FAILURE : conclude(call, user, result);
}

static bw_status
make_sound_at(bw_call *call, void *user)
{
    return conclude(
        call, user,
        bw_perception_sound(user, call->ports[0].string.text, call->ports[1].vec3, call->agent));
}

static bw_status
make_sound(bw_call *call, void *user)
{
    bw_perception *perception = user;
    const bw_space *space = perception->def.space;
    bw_pose pose;

    if (!space->locate(space->user, call->agent, &pose))
        return BW_FAILURE;
    return conclude(
        call, user,
        bw_perception_sound(user, call->ports[0].string.text, pose.position, call->agent));
}

static bw_status
set_stance(bw_call *call, void *user)
{
    bw_perception *perception = user;
    bw_target *target = bw_sense_target(perception, call->agent);
    const bw_tuned *stance =
        bw_sense_require(perception, BW_TUNING_STANCE, call->ports[0].string.text);

    if (!stance)
        return conclude(call, user, BW_ERROR_NOT_FOUND);
    if (!target)
        return BW_FAILURE;
    target->stance = stance;
    if (perception->bridge)
        perception->bridge->stance_set(perception->bridge, call->agent, call->ports[0]);
    return BW_SUCCESS;
}

static bw_status
set_difficulty(bw_call *call, void *user)
{
    return conclude(call, user, bw_perception_set_difficulty(user, call->ports[0].string.text));
}

static bw_status
drop_lead(bw_call *call, void *user)
{
    bw_guard *guard = caller(call, user);

    if (guard)
        bw_lead_drop(user, guard);
    return guard ? BW_SUCCESS : BW_FAILURE;
}

static bw_status
raise_alarm(bw_call *call, void *user)
{
    const bw_guard *guard = caller(call, user);

    if (!guard || !bw_sense_target(user, guard->threat))
        return BW_FAILURE;
    bw_hearing_alarm(user, guard, call->ports[0].number);
    return BW_SUCCESS;
}

static bw_status
reveal(bw_call *call, void *user)
{
    const bw_result result =
        bw_perception_reveal(user, call->agent, call->ports[0].entity, call->ports[1].vec3);

    return result == BW_OK || result == BW_ERROR_MEMORY ? conclude(call, user, result) : BW_FAILURE;
}

static bw_status
engage(bw_call *call, void *user)
{
    bw_guard *guard = caller(call, user);

    if (guard)
        guard->post.wanted = true;
    return guard ? BW_SUCCESS : BW_FAILURE;
}

static bw_status
disengage(bw_call *call, void *user)
{
    bw_guard *guard = caller(call, user);

    if (!guard)
        return BW_FAILURE;
    guard->post.wanted = false;
    bw_post_leave(user, guard);
    return BW_SUCCESS;
}

static bw_status
claim_choke(bw_call *call, void *user)
{
    bw_perception *perception = user;
    bw_guard *guard = caller(call, user);
    const bw_vec3 around = call->ports[0].vec3;

    if (!guard || guard->post.wanted || !bw_is_point(around))
        return BW_FAILURE;
    bw_layout_refresh(perception);

    const bool claimed =
        bw_post_claim_choke(perception, guard, bw_layout_area_at(&perception->layout, around));
    guard->post.duty = claimed ? BW_DUTY_COVER : BW_DUTY_OFF;
    bw_publish_post(perception, guard);
    return claimed ? BW_SUCCESS : BW_FAILURE;
}

static bw_status
take_role(bw_call *call, void *user)
{
    const bw_guard *guard = caller(call, user);
    const bw_tuned *role = bw_sense_require(user, BW_TUNING_ROLE, call->ports[0].string.text);

    if (!role)
        return conclude(call, user, BW_ERROR_NOT_FOUND);
    if (!guard || guard->role == role)
        return guard ? BW_SUCCESS : BW_FAILURE;

    const bw_result result =
        bw_role_ask(user, (bw_bid){ call->agent, role, call->ports[1].vec3, bw_call_token(call) });
    return result == BW_OK ? BW_WAITING : conclude(call, user, result);
}

static bw_status
drop_role(bw_call *call, void *user)
{
    bw_guard *guard = caller(call, user);

    if (!guard)
        return BW_FAILURE;
    guard->role = NULL;
    bw_publish_role(user, guard);
    return BW_SUCCESS;
}

static bw_status
start_talk(bw_call *call, void *user)
{
    const bw_tuned *script =
        bw_sense_require(user, BW_TUNING_CONVERSATION, call->ports[0].string.text);
    const bw_list others = call->ports[1].list;
    bw_entity_id speakers[BW_MAX_SPEAKERS] = { call->agent };

    if (!script)
        return conclude(call, user, BW_ERROR_NOT_FOUND);
    for (uint32_t i = 1; i < script->data->conversation.speakers; i++)
        speakers[i] = bw_list_item(call->world, others, i - 1).entity;

    const bw_result result = bw_chat_start(user, script, speakers);
    return result == BW_ERROR_BUSY ? BW_FAILURE : conclude(call, user, result);
}

static bw_status
end_talk(bw_call *call, void *user)
{
    const bw_guard *guard = caller(call, user);
    bw_chat *chat = guard ? bw_chat_of(user, guard) : NULL;

    if (chat)
        bw_chat_end(user, chat);
    return guard ? BW_SUCCESS : BW_FAILURE;
}

static bw_status
area_at(bw_call *call, void *user)
{
    return bw_call_return(call,
                          (bw_value){ .entity = bw_perception_area_at(user, call->ports[0].vec3) });
}

static bw_status
awareness_of(bw_call *call, void *user)
{
    bw_target_info info;

    bw_perception_get_target(user, call->ports[0].entity, &info);
    return bw_call_return(call, (bw_value){ .integer = (int32_t)info.awareness });
}

bw_result
bw_sense_bind(bw_perception *perception)
{
    static const struct {
        const char *name, *signature;
        bw_status (*tick)(bw_call *call, void *user);
    } nodes[] = {
        { "_Bark", "string event", bark },
        { "_MakeSound", "string sound", make_sound },
        { "_MakeSoundAt", "string sound, vec3 at", make_sound_at },
        { "_SetStance", "string stance", set_stance },
        { "_SetDifficulty", "string difficulty", set_difficulty },
        { "_DropLead", "", drop_lead },
        { "_RaiseAlarm", "float radius", raise_alarm },
        { "_Reveal", "entity target, vec3 at", reveal },
        { "_Engage", "", engage },
        { "_Disengage", "", disengage },
        { "_ClaimChoke", "vec3 around", claim_choke },
        { "_TakeRole", "string role, vec3 near", take_role },
        { "_DropRole", "", drop_role },
        { "_StartTalk", "string conversation, entity[] with", start_talk },
        { "_EndTalk", "", end_talk },
        { "_AreaAt", "vec3 at, return entity", area_at },
        { "_AwarenessOf", "entity target, return Awareness", awareness_of },
    };
    bw_result result = BW_OK;

    for (size_t i = 0; result == BW_OK && i < sizeof nodes / sizeof *nodes; i++) {
        const bw_binding binding =
            BW_BINDING(.name = nodes[i].name, .signature = nodes[i].signature,
                       .tick = nodes[i].tick, .user = perception);

        result = bw_world_bind(perception->world, &binding);
    }
    return result;
}
