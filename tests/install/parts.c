/* Makes each library that it is built WITH_ do some work, and prints the header's version. */
#include <brickwork/scene.h>
#include <stdio.h>
#include <string.h>

#if defined(WITH_compiler)
#include <brickwork/compiler.h>
#endif
#if defined(WITH_lua)
#include <brickwork/lua.h>
#endif
#if defined(WITH_navigation)
#include <brickwork/navigation.h>
#endif
#if defined(WITH_threads)
#include <brickwork/threads.h>
#endif

#define REQUIRE(condition)                                                                         \
    if (!(condition))                                                                              \
    return fprintf(stderr, "This does not hold: %s\n", #condition), 1

int
main(int argc, char **argv)
{
    static char bytes[1 << 20];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    bw_program *mansion;
    bw_world *world;
    bw_scene *scene;

    REQUIRE(file);

    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    REQUIRE(bw_program_load(bytes, size, NULL, &mansion, NULL) == BW_OK);
    REQUIRE(bw_world_create(NULL, &world) == BW_OK && bw_scene_create(world, &scene) == BW_OK);
    REQUIRE(bw_scene_add(scene, mansion) == BW_OK && bw_scene_switch(scene, NULL, true) == BW_OK);
    printf("%d.%d.%d\n", BW_VERSION_MAJOR, BW_VERSION_MINOR, BW_VERSION_PATCH);

#if defined(WITH_compiler)
    const char text[] =
        "<brickwork format='1'><tree name='Idle'><Wait seconds='1'/></tree></brickwork>";
    const bw_source source = { "idle.xml", text, strlen(text) };
    const bw_compile_def def =
        BW_COMPILE_DEF(.path = source.path, .sources = &source, .source_count = 1);
    bw_compilation *compilation;
    bw_program *idle;
    size_t length;
    REQUIRE(bw_compile(&def, &compilation) == BW_OK);

    const void *bytecode = bw_compilation_bytecode(compilation, &length);
    REQUIRE(bw_program_load(bytecode, length, NULL, &idle, NULL) == BW_OK);
    REQUIRE(bw_world_link(world, idle) == BW_OK && bw_world_find_tree(world, "Idle").index);
    bw_compilation_destroy(compilation);
    puts("compiler");
#endif

#if defined(WITH_lua)
    bw_lua *lua;
    const char script[] = "error('from ' .. 6 * 7)";
    REQUIRE(bw_lua_create(world, NULL, &lua) == BW_OK);
    REQUIRE(bw_lua_load(lua, "script.lua", script, strlen(script)) != BW_OK);
    REQUIRE(strstr(bw_lua_error(lua), "from 42"));
    puts("lua");
#endif

#if defined(WITH_navigation)
    bw_navigation *navigation;
    const bw_space *space = bw_scene_space(scene);
    bw_path path = { 0 };
    bw_pose from, to;
    REQUIRE(bw_navigation_create(scene, NULL, &navigation) == BW_OK);
    REQUIRE(bw_navigation_finish(navigation) == BW_OK);
    REQUIRE(bw_scene_locate(scene, bw_scene_find(scene, "thief"), &from, NULL));
    REQUIRE(bw_scene_locate(scene, bw_scene_find(scene, "cook"), &to, NULL));
    REQUIRE(space->find_path(space->user, from.position, to.position, &path) == BW_PATH_FOUND);
    REQUIRE(path.count > 2);
    puts("navigation");
#endif

#if defined(WITH_threads)
    bw_threads *threads;
    REQUIRE(bw_threads_create(3, NULL, &threads) == BW_OK);
    REQUIRE(bw_threads_get_jobs(threads)->workers == 3);
    bw_threads_destroy(threads);
    puts("threads");
#endif
    return 0;
}
