/* Prints a hash of every frame of a recording. */
#include "hashes.h"

#include <debug/replay/replay.h>
#include <inttypes.h>
#include <stdlib.h>

void
replay(const char *path)
{
    uint64_t hash = HASH_START;
    bw_replay *run = bw_replay_create(
        &(bw_replay_def){ .on_log = hash_log, .on_fault = hash_fault, .user = &hash });
    size_t size;
    void *bytes = read_file(path, &size);
    uint32_t first, last;

    if (!run)
        fail(path, "Out of memory");
    if (bw_replay_feed(run, bytes, size) != BW_OK || bw_replay_is_cut_short(run) ||
        !bw_replay_get_span(run, &first, &last) || bw_replay_seek(run, first) != BW_OK)
        fail(path, bw_replay_error(run));
    while (bw_replay_get_frame(run) < last) {
        if (bw_replay_step(run) != BW_OK)
            fail(path, bw_replay_error(run));
        hash_world(&hash, bw_replay_get_world(run));
    }
    printf("%" PRIu32 " %016" PRIx64 "\n", last - first, hash);
    bw_replay_destroy(run);
    free(bytes);
}
