/* Moves through a recording, frame by frame. */
#include "debug/replay/state.h"

bw_replay *
bw_replay_create(const bw_replay_def *def)
{
    bw_allocator allocator;

    if (!bw_allocator_adopt(&allocator, def ? &def->allocator : NULL))
        return NULL;

    bw_replay *replay = bw_allocate(&allocator, 1, sizeof *replay);
    if (!replay)
        return NULL;
    replay->def = def ? *def : (bw_replay_def){ 0 };
    replay->allocator = allocator;
    replay->tape = (bw_tape){ .allocator = &replay->allocator, .limit = replay->def.memory_limit };
    if (replay->def.edited)
        bw_program_retain(replay->def.edited);
    return replay;
}

void
bw_replay_destroy(bw_replay *replay)
{
    if (!replay)
        return;

    const bw_allocator allocator = replay->allocator;
    bw_replay_unstage(replay);
    bw_tape_release(&replay->tape);
    bw_program_release(replay->def.edited);
    for (uint32_t i = 0; i < replay->program_count; i++)
        bw_program_release(replay->programs[i]);
    for (int table = 0; table < BW_TABLE_COUNT; table++)
        bw_release(&allocator, replay->echoes[table].items, replay->echoes[table].capacity,
                   sizeof(bw_echo));
    bw_release(&allocator, replay->programs, replay->program_capacity, sizeof(bw_program *));
    bw_release(&allocator, replay->names, replay->name_capacity, sizeof *replay->names);
    bw_release(&allocator, replay, 1, sizeof *replay);
}

const char *
bw_replay_error(const bw_replay *replay)
{
    return replay->error.text;
}

void
bw_replay_fail(bw_replay *replay, bw_result result, const char *message)
{
    if (bw_replay_is_well(replay))
        replay->failure = bw_fail(&replay->error, result, "%s", message);
}

void
bw_replay_depart(bw_replay *replay, const char *how)
{
    if (!bw_replay_is_well(replay))
        return;
    replay->guessing = replay->def.guesses;
    replay->failure = bw_fail(&replay->error, BW_ERROR_STALE,
                              "The run departs from the recording after frame %lu: %s",
                              (unsigned long)replay->frame, how);
}

void
bw_replay_lack_tree(bw_replay *replay, const char *name)
{
    if (bw_replay_is_well(replay))
        replay->failure =
            bw_fail(&replay->error, BW_ERROR_TYPE,
                    "The recording runs the tree \"%s\", which the edit lacks. Either a brick is "
                    "missing, or the tree has a new name and needs was=\"%s\"",
                    name ? name : "", name ? name : "");
}

/* ---- The tape ---- */

bw_result
bw_replay_feed(bw_replay *replay, const void *bytes, size_t size)
{
    const bw_result result = bw_tape_feed(&replay->tape, bytes, size);

    if (result != BW_OK)
        replay->error = replay->tape.error;
    return result;
}

bool
bw_replay_is_cut_short(const bw_replay *replay)
{
    return replay->tape.partial_size > 0;
}

const void *
bw_replay_get_piece(const bw_replay *replay, uint32_t index, size_t *size)
{
    if (index >= replay->tape.count)
        return NULL;
    *size = replay->tape.pieces[index].size;
    return replay->tape.pieces[index].bytes;
}

bool
bw_replay_get_span(const bw_replay *replay, uint32_t *first, uint32_t *last)
{
    const bw_tape *tape = &replay->tape;

    *first = tape->count > 0 ? tape->pieces[0].frame : 0;
    *last = tape->count > 0 ? tape->pieces[tape->count - 1].frame : 0;
    return tape->count > 0;
}

static bool
has_frame(const bw_replay *replay, uint32_t frame)
{
    uint32_t first, last;

    return bw_replay_get_span(replay, &first, &last) && frame >= first && frame <= last;
}

int64_t
bw_replay_get_time(const bw_replay *replay, uint32_t frame)
{
    const bw_tape *tape = &replay->tape;

    return has_frame(replay, frame) ? tape->pieces[bw_tape_find(tape, frame)].time : 0;
}

uint32_t
bw_replay_get_keyframe(const bw_replay *replay, uint32_t frame)
{
    const bw_tape *tape = &replay->tape;

    return has_frame(replay, frame) ? tape->pieces[bw_tape_find_keyframe(tape, frame)].frame : 0;
}

/* ---- Moving ---- */

static void
relay(void *user, const bw_trace *trace)
{
    const bw_replay *replay = user;

    if (bw_replay_is_heard(replay) && replay->tracer)
        replay->tracer(replay->tracer_user, trace);
}

static void
take_keyframe(bw_replay *replay, bool afresh)
{
    const uint64_t digest = bw_read_wide(&replay->reader);

    if (afresh)
        bw_replay_stage(replay);
    if (bw_replay_is_well(replay) && !replay->edited && bw_world_digest(replay->world) != digest)
        bw_replay_depart(replay, "the world is not as the keyframe has it");
    replay->keyframes++;
    replay->last_slot = 0;
    replay->cause = NULL;
    replay->jumping = false;
}

static void
take_inputs(bw_replay *replay, bw_piece_kind kind)
{
    const bw_tracer tracer = replay->watched && replay->tracer ? relay : NULL;

    if (replay->world->tracer != tracer &&
        bw_world_set_tracer(replay->world, tracer, replay) == BW_ERROR_MEMORY) {
        bw_replay_fail(replay, BW_ERROR_MEMORY, "Out of memory");
        return;
    }
    replay->updates = 0;
    replay->playing = true;
    bw_replay_play(replay);
    replay->playing = replay->guessing = false;
    /* That is no departure, though it may have looked like one. */
    if (replay->world->pool.starved)
        replay->failure = bw_fail(&replay->error, BW_ERROR_MEMORY, "Out of memory");
    if (bw_replay_is_well(replay))
        bw_require(&replay->reader, replay->updates == (kind == BW_PIECE_UPDATE),
                   "a piece does not have the updates that it says");
}

static bw_result
take_piece(bw_replay *replay, bool afresh)
{
    const bw_piece *piece = &replay->tape.pieces[replay->next++ - replay->tape.dropped];

    replay->reader = (bw_reader){ piece->bytes + BW_PIECE_BODY, piece->bytes + piece->size, NULL };
    if (bw_piece_is_keyframe(piece->kind))
        take_keyframe(replay, afresh || replay->jumping || piece->kind == BW_PIECE_START);
    else
        take_inputs(replay, piece->kind);
    if (replay->failure == BW_OK && replay->reader.problem)
        replay->failure = bw_fail(&replay->error, BW_ERROR_FORMAT, "The recording is not valid: %s",
                                  replay->reader.problem);
    if (replay->failure == BW_OK)
        replay->frame = piece->frame;
    return replay->failure;
}

/* If the next piece is the tape's first, it is a keyframe, and relies on nothing that was dropped.
 */
static bool
can_go_on(const bw_replay *replay)
{
    return replay->world && replay->next >= replay->tape.dropped;
}

static bw_result
advance(bw_replay *replay, uint32_t frame, bool watched)
{
    replay->watched = watched;
    while (replay->frame < frame && replay->failure == BW_OK)
        take_piece(replay, false);
    replay->watched = false;
    return replay->failure;
}

bw_result
bw_replay_seek(bw_replay *replay, uint32_t frame)
{
    if (!has_frame(replay, frame))
        return bw_fail(&replay->error, BW_ERROR_NOT_FOUND, "The recording has no frame %lu",
                       (unsigned long)frame);

    const uint32_t keyframe = bw_tape_find_keyframe(&replay->tape, frame);
    if (!can_go_on(replay) || replay->failure != BW_OK || frame < replay->frame ||
        replay->frame < replay->tape.pieces[keyframe].frame) {
        replay->failure = BW_OK;
        replay->frame = replay->tape.pieces[keyframe].frame;
        replay->next = replay->tape.dropped + keyframe;
        take_piece(replay, true);
    }
    return advance(replay, frame, false);
}

bw_result
bw_replay_step(bw_replay *replay)
{
    if (replay->failure != BW_OK)
        return replay->failure;
    if (!can_go_on(replay) || !has_frame(replay, replay->frame + 1))
        return bw_fail(&replay->error, BW_ERROR_NOT_FOUND, "The recording has no next frame");
    return advance(replay, replay->frame + 1, true);
}

uint32_t
bw_replay_get_frame(const bw_replay *replay)
{
    return replay->frame;
}

bw_world *
bw_replay_get_world(const bw_replay *replay)
{
    return replay->world;
}

bool
bw_replay_is_edited(const bw_replay *replay)
{
    return replay->edited;
}

void
bw_replay_set_tracer(bw_replay *replay, bw_tracer tracer, void *user)
{
    replay->tracer = tracer;
    replay->tracer_user = user;
}
