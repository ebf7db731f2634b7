/* Plays a level with all its modules. It prints a hash of what happens, and one of its saves. */
#include "hashes.h"

#include <brickwork/debug.h>
#include <brickwork/interaction.h>
#include <brickwork/perception.h>
#include <brickwork/record.h>
#include <brickwork/save.h>
#include <inttypes.h>
#include <stdlib.h>

#define STEP 0.1
#define TICKS_PER_SAVE 20

typedef struct {
    bw_world *world;
    bw_scene *scene;
    bw_perception *perception;
    bw_interactions *interactions;
    uint64_t course, saves;
} Level;

static void
require(bw_result result, const char *what)
{
    if (result != BW_OK)
        fail(what, "It failed");
}

static void
hash_speech(void *hash, const bw_speech *speech)
{
    hash_log(hash, speech->speaker, NULL, speech->text);
}

static void
create(Level *level)
{
    bw_world_def world = BW_WORLD_DEF_DEFAULT;
    bw_perception_def perception = BW_PERCEPTION_DEF_DEFAULT;

    world.seed = 7;
    world.on_log = hash_log;
    world.on_fault = hash_fault;
    world.user = &level->course;
    require(bw_world_create(&world, &level->world), "The world");
    require(bw_scene_create(level->world, &level->scene), "The scene");

    perception.space = bw_scene_space(level->scene);
    perception.on_speech = hash_speech;
    perception.user = &level->course;
    require(bw_perception_create(level->world, &perception, &level->perception), "Perception");
    require(bw_perception_attach(level->perception, level->scene), "Perception");
    require(bw_interactions_create(level->world, &level->interactions), "Interactions");
    require(bw_interactions_attach(level->interactions, level->scene), "Interactions");
}

static void
update(Level *level)
{
    require(bw_scene_update(level->scene, STEP), "The scene's update");
    require(bw_perception_update(level->perception, STEP), "Perception's update");
    require(bw_interactions_update(level->interactions, STEP), "The interactions' update");
    require(bw_world_update(level->world, STEP), "The world's update");

    hash_world(&level->course, level->world);
    for (bw_entity_id at = { 0 };
         (at = bw_scene_next(level->scene, (bw_entity_type_id){ 0 }, at)).generation;) {
        bw_pose pose;

        if (bw_scene_locate(level->scene, at, &pose, NULL))
            hash_bytes(&level->course, &pose, sizeof pose);
    }
}

/* A save holds what the modules keep to themselves: meters, needs, plans. */
static void
save(Level *level, bool loading)
{
    const void *bytes;
    size_t size;

    require(bw_world_save(level->world, NULL, &bytes, &size), "The save");
    hash_bytes(&level->saves, bytes, size);
    if (loading && bw_world_load(level->world, bytes, size, NULL) != BW_OK)
        fail("The load", bw_world_error(level->world));
}

static void
write_recording(bw_recorder *recorder, const char *path)
{
    FILE *file = open_file(path, "wb");
    const void *bytes;
    size_t size;

    for (uint64_t cursor = 0; bw_recorder_read(recorder, &cursor, &bytes, &size);)
        fwrite(bytes, 1, size, file);
    fclose(file);
}

void
play_level(const char *program_path, int ticks, const char *paths_path, bool surveying,
           const char *recording_path)
{
    Level level = { .course = HASH_START, .saves = HASH_START };
    size_t size;
    void *bytes = read_file(program_path, &size);
    bw_program *program;
    bw_recorder *recorder;
    bw_error error;

    if (bw_program_load(bytes, size, NULL, &program, &error) != BW_OK)
        fail(program_path, error.text);
    create(&level);

    Paths *paths = paths_open(level.scene, paths_path, surveying);
    if (bw_scene_add(level.scene, program) != BW_OK ||
        bw_scene_switch(level.scene, NULL, true) != BW_OK)
        fail(program_path, bw_scene_error(level.scene));
    require(bw_recorder_create(level.world, NULL, &recorder), "The recorder");
    for (int tick = 1; tick <= ticks; tick++) {
        update(&level);
        if (tick % TICKS_PER_SAVE == 0)
            save(&level, tick == ticks / 2);
    }
    printf("%d %016" PRIx64 "\n%016" PRIx64 "\n", ticks, level.course, level.saves);
    write_recording(recorder, recording_path);

    bw_world_destroy(level.world);
    bw_interactions_destroy(level.interactions);
    bw_perception_destroy(level.perception);
    paths_close(paths);
    bw_scene_destroy(level.scene);
    bw_program_release(program);
    free(bytes);
}
