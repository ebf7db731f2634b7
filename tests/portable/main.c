#include "hashes.h"

#include <debug/format.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

void
fail(const char *what, const char *why)
{
    fprintf(stderr, "%s: %s\n", what, why);
    exit(1);
}

FILE *
open_file(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);

    if (!file)
        fail(path, strerror(errno));
    return file;
}

void *
read_file(const char *path, size_t *size)
{
    FILE *file = open_file(path, "rb");

    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    rewind(file);

    void *bytes = malloc(*size + 1);
    if (!bytes || fread(bytes, 1, *size, file) != *size)
        fail(path, "It cannot be read");
    fclose(file);
    return bytes;
}

/* FNV-1a. Numbers go in as they lie in memory, and all targets are little-endian. */
void
hash_bytes(uint64_t *hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
}

void
hash_log(void *hash, bw_agent_id agent, const bw_node_info *node, const char *text)
{
    (void)node;
    hash_bytes(hash, &agent, sizeof agent);
    hash_bytes(hash, text, strlen(text) + 1);
}

void
hash_fault(void *hash, const bw_fault *fault)
{
    const uint32_t kind = fault->kind;

    hash_bytes(hash, &fault->agent, sizeof fault->agent);
    hash_bytes(hash, &kind, sizeof kind);
}

void
hash_world(uint64_t *hash, const bw_world *world)
{
    const uint64_t digest = bw_world_digest(world);

    hash_bytes(hash, &digest, sizeof digest);
}

int
main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], "replay") == 0)
        replay(argv[2]);
    else if (argc == 6 && (strcmp(argv[1], "play") == 0 || strcmp(argv[1], "survey") == 0))
        play_level(argv[2], (int)strtol(argv[3], NULL, 10), argv[4], argv[1][0] == 's', argv[5]);
    else
        fail("Usage", "hashes replay RECORDING, or hashes play|survey LEVEL TICKS PATHS RECORDING");
    return 0;
}
