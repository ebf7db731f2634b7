/* Conversations. The module speaks the lines; trees put the speakers in place, by `talk`. */
#include "perception/module.h"

static const bw_conversation *
script_of(const bw_chat *chat)
{
    return &chat->conversation->data->conversation;
}

/* A checker who was down for a while may be in another talk by now. */
static bw_guard *
speaker_of(const bw_perception *perception, const bw_chat *chat, bw_entity_id entity)
{
    bw_guard *guard = bw_sense_guard(perception, entity);

    return guard && !(chat->checker_gone && bw_same_entity(entity, chat->checker)) ? guard : NULL;
}

bw_chat *
bw_chat_of(const bw_perception *perception, const bw_guard *guard)
{
    if (guard->talk == BW_TALK_SILENT)
        return NULL;
    BW_EACH_LIVE(bw_chat, chat, perception->chats) {
        for (uint32_t i = 0; i < chat->speaker_count; i++) {
            if (speaker_of(perception, chat, chat->speakers[i]) == guard)
                return chat;
        }
    }
    return NULL;
}

static void
set_talk(bw_perception *perception, const bw_chat *chat, bw_talk talk)
{
    for (uint32_t i = 0; i < chat->speaker_count; i++) {
        bw_guard *guard = speaker_of(perception, chat, chat->speakers[i]);

        if (!guard)
            continue;
        guard->talk = talk == BW_TALK_WAITING && bw_same_entity(guard->entity, chat->checker)
                          ? BW_TALK_CHECKING
                          : talk;
        bw_publish_talk(perception, guard);
    }
}

bw_result
bw_chat_start(bw_perception *perception, const bw_tuned *conversation, const bw_entity_id *speakers)
{
    const bw_conversation *script = &conversation->data->conversation;
    const bw_guard *first = bw_sense_guard(perception, speakers[0]);
    bw_chat chat = { speakers[0], conversation, script->speakers, .due = perception->now };

    for (uint32_t i = 0; i < script->speakers; i++) {
        const bw_guard *guard = bw_sense_guard(perception, speakers[i]);
        const bw_contact *contact = guard ? bw_sight_contact(guard, guard->threat) : NULL;

        if (!guard || !guard->placed || guard->talk || guard->lead.kind ||
            (contact && contact->awareness) ||
            bw_between(guard->view.position, first->view.position) > script->distance)
            return BW_ERROR_BUSY;
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (bw_same_entity(speakers[earlier], speakers[i]))
                return BW_ERROR_BUSY;
        }
        chat.speakers[i] = speakers[i];
    }
    if (!BW_TABLE_RESERVE(perception, perception->chats, perception->chats.count + 1U))
        return bw_sense_starved(perception);
    perception->chats.items[perception->chats.count++] = chat;
    set_talk(perception, &chat, BW_TALK_TALKING);
    return BW_OK;
}

void
bw_chat_end(bw_perception *perception, bw_chat *chat)
{
    chat->entity = (bw_entity_id){ 0 };
    perception->untidy = true;
    set_talk(perception, chat, BW_TALK_SILENT);
}

/* Returns how long it takes. */
static int64_t
say_one_of(bw_perception *perception, const bw_chat *chat, bw_guard *guard, const bw_lines *lines)
{
    const bw_line *line = guard ? bw_speech_pick(perception, lines) : NULL;

    if (!line)
        return 0;
    bw_speech_say(perception, guard, bw_tuned_name(chat->conversation), line, 0);
    return bw_micros(line->seconds);
}

bw_guard *
bw_chat_interrupt(bw_perception *perception, bw_guard *guard, const bw_lead *lead)
{
    bw_chat *chat = bw_chat_of(perception, guard);

    if (!chat)
        return guard;
    if ((float)lead->priority >= script_of(chat)->ends_at || chat->checker_gone) {
        bw_chat_end(perception, chat);
        return guard;
    }
    if (!chat->checker.generation) {
        chat->checker = guard->entity;
        chat->due = perception->now + bw_micros(script_of(chat)->patience);
        set_talk(perception, chat, BW_TALK_WAITING);
        say_one_of(perception, chat, guard, &script_of(chat)->pauses);
    }

    bw_guard *checker = bw_sense_guard(perception, chat->checker);
    if (!checker)
        return guard;
    chat->checked = lead->position;
    return checker;
}

/* A retuned conversation may have more speakers than this talk. */
static bw_guard *
next_speaker(const bw_perception *perception, const bw_chat *chat)
{
    const bw_lines *lines = &script_of(chat)->lines;

    if (chat->line >= lines->count)
        return NULL;
    return bw_sense_guard(perception,
                          chat->speakers[lines->items[chat->line].rank % chat->speaker_count]);
}

/* The first who is not checking. */
static bw_guard *
anchor_of(const bw_perception *perception, const bw_chat *chat)
{
    const uint32_t index =
        chat->speaker_count > 1 && bw_same_entity(chat->speakers[0], chat->checker);

    return speaker_of(perception, chat, chat->speakers[index]);
}

static bool
is_gathered(const bw_perception *perception, const bw_chat *chat)
{
    const bw_guard *first = speaker_of(perception, chat, chat->speakers[0]);

    for (uint32_t i = 0; i < chat->speaker_count; i++) {
        const bw_guard *guard = speaker_of(perception, chat, chat->speakers[i]);

        if (!first || !guard || guard->lead.kind ||
            bw_between(guard->view.position, first->view.position) > script_of(chat)->distance)
            return false;
    }
    return true;
}

static void
wait_for_checker(bw_perception *perception, bw_chat *chat)
{
    if (is_gathered(perception, chat)) {
        chat->checker = (bw_entity_id){ 0 };
        set_talk(perception, chat, BW_TALK_TALKING);
        chat->due = perception->now + say_one_of(perception, chat, next_speaker(perception, chat),
                                                 &script_of(chat)->resumes);
    } else if (perception->now >= chat->due) {
        bw_guard *anchor = anchor_of(perception, chat);

        bw_chat_end(perception, chat);
        if (anchor && chat->checker_gone && !bw_clue_is_settled(perception, chat->checker, anchor))
            bw_partner_miss(perception, anchor, chat->checker, chat->checked);
    }
}

void
bw_chats_update(bw_perception *perception)
{
    BW_EACH_LIVE(bw_chat, chat, perception->chats) {
        if (chat->checker.generation) {
            wait_for_checker(perception, chat);
        } else if (perception->now >= chat->due) {
            bw_guard *speaker = next_speaker(perception, chat);

            if (!speaker || !is_gathered(perception, chat)) {
                bw_chat_end(perception, chat);
                continue;
            }

            const bw_line *line = &script_of(chat)->lines.items[chat->line++];
            chat->due = perception->now + bw_micros(line->seconds);
            bw_speech_say(perception, speaker, bw_tuned_name(chat->conversation), line, 0);
        }
    }
}
