/* Barks, and the choice of lines. */
#include "core/values/number.h"
#include "perception/module.h"

#include <string.h>

void
bw_speech_say(bw_perception *perception, bw_guard *guard, const char *topic, const bw_line *line,
              uint32_t tier)
{
    const bw_speech speech = { guard->entity, line->text->symbol.key.name,
                               topic,         tier,
                               line->seconds, 0 };

    guard->log->speech = speech;
    guard->log->spoke_at = perception->now;
    if (!perception->def.on_speech)
        return;
    if (BW_TABLE_RESERVE(perception, perception->untold, perception->untold.count + 1U))
        perception->untold.items[perception->untold.count++] = speech;
    else
        bw_sense_defer(perception, bw_sense_starved(perception));
}

void
bw_speech_tell(bw_perception *perception)
{
    if (perception->telling)
        return;
    perception->telling = true;
    /* The host may have more said meanwhile, or destroy a speaker. */
    for (uint32_t i = 0; i < perception->untold.count; i++) {
        const bw_speech speech = perception->untold.items[i];

        if (bw_entity_exists(perception->world, speech.speaker))
            perception->def.on_speech(perception->def.user, &speech);
    }
    perception->untold.count = 0;
    perception->telling = false;
}

/* Uses count most, and the tier least. Between them, a new round does not open with the line that
   closed the last. */
static uint64_t
wear_of(const bw_line *line, const bw_text_use *latest)
{
    return ((uint64_t)line->text->uses * 2 + (line->text == latest)) * BW_MAX_TIERS + line->rank;
}

const bw_line *
bw_speech_pick(bw_perception *perception, const bw_lines *lines)
{
    const bw_text_use *latest = NULL;
    const bw_line *best = NULL;
    uint32_t equals = 0;

    for (uint32_t i = 0; i < lines->count; i++) {
        if (lines->items[i].text->turn > (latest ? latest->turn : 0))
            latest = lines->items[i].text;
    }
    for (uint32_t i = 0; i < lines->count; i++) {
        const bw_line *line = &lines->items[i];
        const uint64_t wear = wear_of(line, latest), least = best ? wear_of(best, latest) : 0;

        if (!best || wear < least)
            equals = 0;
        else if (wear > least)
            continue;
        if (++equals == 1 || bw_random_next(&perception->random) % equals == 0)
            best = line;
    }
    if (best) {
        best->text->uses++;
        best->text->turn = ++perception->bark_count;
    }
    return best;
}

static const bw_bark_pool *
pool_for(const bw_guard *guard, const char *event)
{
    const bw_tuned *table = bw_senses_of(guard)->barks;
    const bw_barks *barks = table && table->data ? &table->data->barks : NULL;

    for (uint32_t i = 0; barks && i < barks->pool_count; i++) {
        if ((barks->pools[i].states >> guard->alertness & 1) &&
            strcmp(barks->pools[i].event, event) == 0)
            return &barks->pools[i];
    }
    return NULL;
}

bw_result
bw_speech_bark(bw_perception *perception, bw_guard *guard, const char *event)
{
    bw_signal_read_alertness(perception, guard);

    const bw_bark_pool *pool = pool_for(guard, event);
    if (!pool)
        return BW_ERROR_NOT_FOUND;

    const bw_key key = { event, "", bw_agent_get_group(perception->world, guard->entity) };
    bw_bark_gap *gap =
        bw_symbols_intern(&perception->bark_gaps, &perception->allocator, key, sizeof *gap);
    if (!gap)
        return bw_sense_starved(perception);
    if (perception->now < gap->quiet_until)
        return BW_OK;
    gap->quiet_until = perception->now + bw_micros(pool->gap);

    const bw_line *line = bw_speech_pick(perception, &pool->lines);
    bw_speech_say(perception, guard, gap->symbol.key.name, line, line->rank + 1);
    bw_speech_tell(perception);
    return BW_OK;
}

void
bw_perception_reset_barks(bw_perception *perception)
{
    bw_text_use *text;
    bw_bark_gap *gap;

    for (uint32_t i = 1; (text = bw_symbols_at(&perception->tuning.texts, i)); i++) {
        text->uses = 0;
        text->turn = 0;
    }
    for (uint32_t i = 1; (gap = bw_symbols_at(&perception->bark_gaps, i)); i++)
        gap->quiet_until = 0;
}
