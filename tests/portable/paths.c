/* Stands where navigation does. A survey notes its answers, and other runs read them back. */
#include "hashes.h"

#include <brickwork/navigation.h>
#include <scene/scene_private.h>
#include <scene/space/state.h>
#include <stdlib.h>

struct Paths {
    FILE *file;
    const char *path;
    bw_space_state *space;
    bw_navigation *navigation;
    bw_pathfinder real;
};

/* The path's points follow it. */
typedef struct {
    uint32_t question, status, count;
    float length;
} Answer;

static uint32_t
hash_question(const bw_path_request *request, const bw_path *path)
{
    uint64_t hash = HASH_START;

    hash_bytes(&hash, &request->from, sizeof request->from);
    hash_bytes(&hash, &request->to, sizeof request->to);
    hash_bytes(&hash, &request->within, sizeof request->within);
    hash_bytes(&hash, &path->capacity, sizeof path->capacity);
    return (uint32_t)(hash >> 32);
}

static size_t
points_in(const bw_path *path)
{
    return path->count < path->capacity ? path->count : path->capacity;
}

static bw_path_status
read_answer(void *user, const bw_path_request *request, bw_path *path)
{
    const Paths *paths = user;
    Answer answer;

    if (fread(&answer, sizeof answer, 1, paths->file) != 1 ||
        answer.question != hash_question(request, path))
        fail(paths->path, "The run asks for a path that the survey did not");
    path->count = answer.count;
    path->length = answer.length;
    for (size_t i = 0; i < points_in(path); i++) {
        if (fread(&path->points[i], sizeof(bw_vec3), 1, paths->file) != 1)
            fail(paths->path, "It is cut short");
    }
    return (bw_path_status)answer.status;
}

static void
pass_change(void *user, bw_box where, bool only_lock)
{
    const Paths *paths = user;

    if (paths->navigation)
        paths->real.changed(paths->real.user, where, only_lock);
}

#if defined(HAVE_NAVIGATION)

static bw_path_status
note_answer(void *user, const bw_path_request *request, bw_path *path)
{
    const Paths *paths = user;
    const bw_path_status status = paths->real.find(paths->real.user, request, path);
    const Answer answer = { hash_question(request, path), status, path->count, path->length };

    fwrite(&answer, sizeof answer, 1, paths->file);
    for (size_t i = 0; i < points_in(path); i++)
        fwrite(&path->points[i], sizeof(bw_vec3), 1, paths->file);
    return status;
}

static void
start_survey(Paths *paths, bw_scene *scene)
{
    bw_navigation_def def = BW_NAVIGATION_DEF_DEFAULT;

    def.tiles_per_update = 0;
    if (bw_navigation_create(scene, &def, &paths->navigation) != BW_OK)
        fail("Navigation", "It failed");
    paths->real = paths->space->pathfinder;
    paths->space->pathfinder = (bw_pathfinder){ note_answer, pass_change, NULL, paths };
}

#else

static void
start_survey(Paths *paths, bw_scene *scene)
{
    (void)scene;
    fail(paths->path, "A survey needs a build with navigation");
}

#endif

Paths *
paths_open(bw_scene *scene, const char *path, bool surveying)
{
    Paths *paths = malloc(sizeof *paths);

    if (!paths)
        fail(path, "Out of memory");
    *paths = (Paths){ .file = open_file(path, surveying ? "wb" : "rb"),
                      .path = path,
                      .space = bw_scene_get_space_state(scene) };
    if (surveying)
        start_survey(paths, scene);
    else
        paths->space->pathfinder = (bw_pathfinder){ read_answer, pass_change, NULL, paths };
    return paths;
}

void
paths_close(Paths *paths)
{
    if (!paths->navigation && fgetc(paths->file) != EOF)
        fail(paths->path, "The run asks for fewer paths than the survey did");
#if defined(HAVE_NAVIGATION)
    bw_navigation_destroy(paths->navigation);
#endif
    paths->space->pathfinder = (bw_pathfinder){ 0 };
    fclose(paths->file);
    free(paths);
}
