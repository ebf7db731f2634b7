/* The program that test_portable.py builds for each target. It needs libc and the VM alone. */
#pragma once

#include <brickwork/scene.h>
#include <stdio.h>

/* main.c */
_Noreturn void fail(const char *what, const char *why);
FILE *open_file(const char *path, const char *mode);
/* To be freed. */
void *read_file(const char *path, size_t *size);
#define HASH_START 0xCBF29CE484222325U
void hash_bytes(uint64_t *hash, const void *bytes, size_t size);
/* These suit a world's definition, with a hash for its user. */
void hash_log(void *hash, bw_agent_id agent, const bw_node_info *node, const char *text);
void hash_fault(void *hash, const bw_fault *fault);
void hash_world(uint64_t *hash, const bw_world *world);

/* replay.c */
void replay(const char *path);

/* level.c. With `surveying` it writes the file of paths, and otherwise reads it. */
void play_level(const char *program_path, int ticks, const char *paths_path, bool surveying,
                const char *recording_path);

/* paths.c. What navigation answers counts as input, so it comes from a file. */
typedef struct Paths Paths;
Paths *paths_open(bw_scene *scene, const char *path, bool surveying);
void paths_close(Paths *paths);
