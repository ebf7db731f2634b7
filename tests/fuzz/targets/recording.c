/* Any bytes as a .bwr file, which is replayed with a story, a history and reasons. With a .bwc file
   in front, that runs against it as an edit. */
#include "debug/recording.h"

#include "../game.h"
#include "../mutators/mutators.h"
#include "../recordings.h"
#include "../sources.h"
#include "debug/difference.h"
#include "debug/heat.h"
#include "run/story.h"

#include <debug/format.h>

#define MOST_FRAMES 12
#define MOST_TRACES 2000

/* With `eventful`, it has a reload and a load too. */
static GBytes *
record(GBytes *bytecode, gboolean eventful)
{
    bw_program *program = bw_fuzz_take_program(bytecode, &(gsize){ 0 });
    bw_program *edited = bw_fuzz_take_program(bytecode, &(gsize){ 0 });
    g_autoptr(BwFuzzGame) game = bw_fuzz_game_new(program);
    bw_recorder_def def = BW_RECORDER_DEF_DEFAULT;
    bw_recorder *recorder;

    def.keyframe_seconds = eventful ? 1.5 : 100;
    g_assert_cmpint(bw_recorder_create(game->world, &def, &recorder), ==, BW_OK);
    bw_fuzz_game_start(game);
    bw_fuzz_game_play(game, eventful ? 4 : MOST_FRAMES, 0.5);
    if (eventful) {
        g_autoptr(GBytes) save = bw_fuzz_game_save(game);

        bw_fuzz_game_replace(game, edited);
        bw_fuzz_game_play(game, 2, 0.5);
        bw_fuzz_game_load(game, save);
        bw_fuzz_game_play(game, 2, 0.5);
    }
    bw_program_release(program);
    bw_program_release(edited);
    return bw_recording_take(recorder);
}

static void
add_seeds(GPtrArray *seeds)
{
    g_autoptr(GPtrArray) games = bw_fuzz_compile_games();

    BW_EACH(GBytes, bytecode, games) {
        GBytes *recording = record(bytecode, FALSE), *eventful = record(bytecode, TRUE);

        g_ptr_array_add(seeds, recording);
        g_ptr_array_add(seeds, bw_fuzz_join(bytecode, recording));
        g_ptr_array_add(seeds, eventful);
        g_ptr_array_add(seeds, bw_fuzz_join(bytecode, eventful));
    }
}

typedef struct {
    BwStory *story;
    BwHeat *heat;
    BwAgentHistory *history;
    guint traces;
} Audience;

static void
on_trace(void *user, const bw_trace *trace)
{
    Audience *audience = user;

    /* A tree that runs itself takes a thousand levels, and the history walks them for each step. */
    if (audience->traces++ >= MOST_TRACES)
        return;
    bw_story_trace(audience->story, trace);
    bw_heat_hear(audience->heat, trace);
    bw_agent_history_hear(audience->history, trace);
}

static gboolean
step_through(bw_replay *replay, bw_agent_id agent)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    Audience audience = { bw_story_new(stream, TRUE), bw_heat_new((bw_agent_id){ 0 }),
                          bw_agent_history_new(agent, 0), 0 };
    bw_result result = BW_OK;
    uint32_t first, last;

    bw_replay_get_span(replay, &first, &last);
    bw_replay_set_tracer(replay, on_trace, &audience);
    for (uint32_t frame = first + 1; frame <= MIN(last, first + MOST_FRAMES) && result == BW_OK;
         frame++) {
        const gint64 time = bw_replay_get_time(replay, frame);

        bw_agent_history_begin_frame(audience.history, frame, time, bw_replay_get_world(replay));
        result = bw_replay_step(replay);
        bw_story_end_tick(audience.story, time);
    }
    bw_replay_set_tracer(replay, NULL, NULL);
    bw_fuzz_question(audience.history);
    bw_story_finish(audience.story);
    bw_story_free(audience.story);
    bw_heat_free(audience.heat);
    bw_agent_history_free(audience.history);
    fclose(stream);
    free(text);
    return result == BW_OK && bw_replay_seek(replay, first + (last - first) / 2) == BW_OK;
}

/* The first keyframe has a hash of its world, which no change of it would get past. */
static GBytes *
repair_hash(const guint8 *data, gsize size)
{
    g_autoptr(GBytes) sealed = bw_fuzz_seal(data, size);
    g_autoptr(bw_replay) replay = bw_replay_create(NULL);
    const gsize length = bw_fuzz_envelope_size(data, size, 'R');
    uint32_t first, last;

    bw_replay_feed(replay, g_bytes_get_data(sealed, NULL), length);
    if (!bw_replay_get_span(replay, &first, &last) ||
        bw_replay_seek(replay, first) != BW_ERROR_STALE || length < BW_PIECE_BODY + 8)
        return g_steal_pointer(&sealed);

    g_autofree guint8 *copy = g_memdup2(data, size);
    const guint64 hash = GUINT64_TO_LE(bw_world_digest(bw_replay_get_world(replay)));
    memcpy(copy + BW_PIECE_BODY, &hash, sizeof hash);
    return bw_fuzz_seal(copy, size);
}

static gboolean
replay_alone(const guint8 *data, gsize size)
{
    g_autoptr(GBytes) recording = repair_hash(data, size);
    g_autofree char *flaw = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(bw_replay) replay = bw_recording_open(recording, NULL, &flaw, &error);

    g_assert_true((replay != NULL) != (error != NULL));
    return replay && step_through(replay, (bw_agent_id){ bw_crc32(data, size) % 8, 1 });
}

static gboolean
replay_against(const guint8 *data, gsize size)
{
    g_autoptr(GBytes) input = bw_fuzz_seal(data, size);
    gsize at = 0;
    bw_program *edited = bw_fuzz_take_program(input, &at);
    g_autoptr(GBytes) recording = g_bytes_new_from_bytes(input, at, size - at);
    g_autofree char *flaw = NULL;
    g_autoptr(BwDifference) difference =
        edited ? bw_difference_find(recording, edited, G_MAXINT64, &flaw, NULL) : NULL;

    if (difference && difference->differs)
        g_free(bw_difference_describe(difference));
    bw_program_release(edited);
    return difference != NULL;
}

static gboolean
run(const guint8 *data, gsize size)
{
    if (bw_fuzz_asks_too_much(data, size))
        return FALSE;
    return bw_fuzz_envelope_size(data, size, 'C') > 0 ? replay_against(data, size)
                                                      : replay_alone(data, size);
}

const BwFuzzTarget bw_fuzz_recording = { "recording", 49152, add_seeds, bw_fuzz_mutate_envelopes,
                                         run };
