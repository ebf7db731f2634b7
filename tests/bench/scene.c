/* Compiles, loads and switches scenes of 50 bricks. Each measurement has a process of its own, so
   that its peak of memory is its own. */
#include "bricks/encode.h"
#include "emit/compile.h"
#include "support/support.h"

#include <brickwork/scene.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    BRICKS = 50,
    SEASON_ENTITIES = 100,
    ROUNDS = 5
};

static const char types[] =
    "<brickwork format='1'><import href='brickwork:scene'/>"
    "<type name='Prop'><property name='worth' type='int'/><property name='label' type='string'/>"
    "<event name='Used'/><input name='Ring'/></type>"
    "<type name='Guard' tree='Watch'><property name='health' type='int' default='100'/>"
    "<property name='watches' type='entity'/></type>"
    "<var name='health' type='int'/><var name='watches' type='entity'/>"
    "<tree name='Watch'><WaitUntil test='health &lt; 1 or watches == none'/></tree></brickwork>";

typedef struct {
    double compile, load, on, off; /* Milliseconds. */
    double compile_memory, load_memory;
} Figures;

static double
milliseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double
peak_megabytes(void)
{
    struct rusage usage;

    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

/* A room of 20: a folder, 3 blocks, 2 solid meshes, a light, a guard and 12 props. It also has a
   wire, and an override of a prop in the brick `below`, if there is one. */
static void
put_room(GString *xml, int brick, int room, int below)
{
    g_autofree char *id = g_strdup_printf("b%d.r%d", brick, room);

    g_string_append_printf(xml, "<entity id='%s' position='%d %d 0'/>\n", id, room * 10,
                           brick * 10);
    for (int i = 0; i < 3; i++)
        g_string_append_printf(xml,
                               "<block id='%s.w%d' parent='%s' position='%d 0 0' "
                               "vertices='0 0, 1 0, 1 6, 0 6' top='3'/>\n",
                               id, i, id, 3 * i);
    for (int i = 0; i < 2; i++)
        g_string_append_printf(
            xml, "<entity id='%s.m%d' type='Mesh' parent='%s' position='%d 8 0' rotation='30'/>\n",
            id, i, id, 4 * i);
    g_string_append_printf(xml, "<entity id='%s.l' type='Light' parent='%s' position='5 5 2.5'/>\n",
                           id, id);
    g_string_append_printf(
        xml,
        "<entity id='%s.g' type='Guard' name='Guard' parent='%s' position='2 2 0'>"
        "<property name='health' value='80'/><property name='watches' value='%s.p0'/>"
        "</entity>\n",
        id, id, id);
    for (int i = 0; i < 12; i++)
        g_string_append_printf(xml,
                               "<entity id='%s.p%d' type='Prop' parent='%s' position='%d.5 7 1'>"
                               "<property name='worth' value='%d'/></entity>\n",
                               id, i, id, i % 9, i);
    g_string_append_printf(xml, "<connect from='%s.p0' event='Used' to='%s.p1' input='Ring'/>\n",
                           id, id);
    if (below >= 0)
        g_string_append_printf(xml, "<override entity='b%d.r%d.p2' property='label' value='%s'/>\n",
                               below, room, id);
}

/* Each brick uses the one before it. The seasonal one has the number after the last. */
static void
write_bricks(BwScratch *scratch, int entities)
{
    bw_scratch_write(scratch, "types.xml", types);
    for (int brick = 0; brick <= BRICKS; brick++) {
        g_autoptr(GString) xml =
            g_string_new("<brick format='1' layer='ambient'><import href='types.xml'/>\n");
        g_autofree char *name = g_strdup_printf("b%d.brick.xml", brick);
        const int rooms = (brick < BRICKS ? entities / BRICKS : SEASON_ENTITIES) / 20;

        if (brick > 0)
            g_string_append_printf(xml, "<uses href='b%d.brick.xml'/>\n", brick - 1);
        for (int room = 0; room < rooms; room++)
            put_room(xml, brick, room, brick - 1);
        if (brick == BRICKS)
            g_string_append_printf(xml,
                                   "<delete entity='b%d.r7.w0'/><override entity='b%d.r7.g' "
                                   "property='health' value='1'/>",
                                   brick - 1, brick - 1);
        bw_scratch_write(scratch, name, g_string_append(xml, "</brick>")->str);
    }
}

static void
compile(BwScratch *scratch, int brick, Figures *figures)
{
    g_autofree char *name = g_strdup_printf("b%d.brick.xml", brick);
    const double start = milliseconds();
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    BwUnit *unit = bw_unit_load(bw_scratch_path(scratch, name), diagnostics);

    if (brick == BRICKS && !bw_unit_has_errors(unit))
        bw_unit_leave_out(unit, bw_unit_composition(unit)->main->uses->pdata[0]);

    g_autoptr(GBytes) bytes = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);
    bw_diagnostics_print(diagnostics, stderr);
    g_assert_true(bytes && bw_replace_file(
                               bw_scratch_path(scratch, brick < BRICKS ? "game.bwc" : "season.bwc"),
                               bytes, NULL));
    bw_unit_free(unit);
    figures->compile = milliseconds() - start;
    figures->compile_memory = peak_megabytes();
}

static void
add(bw_scene *scene, const char *bytes, gsize size)
{
    bw_program *program;

    g_assert_true(bw_program_load(bytes, size, NULL, &program, NULL) == BW_OK &&
                  bw_scene_add(scene, program) == BW_OK);
    bw_program_release(program);
}

static int
count(const bw_scene *scene)
{
    int entities = 0;

    for (bw_entity_id at = { 0 };
         (at = bw_scene_next(scene, (bw_entity_type_id){ 0 }, at)).generation;)
        entities++;
    return entities;
}

static double
time_switch(bw_scene *scene, bool on)
{
    const double start = milliseconds();

    g_assert_true(bw_scene_switch(scene, NULL, on) == BW_OK && bw_scene_update(scene, 0) == BW_OK);
    return milliseconds() - start;
}

static void
load(BwScratch *scratch, int entities, Figures *figures)
{
    gsize size;
    const char *bytes = bw_scratch_read(scratch, "game.bwc", &size);
    const double before = peak_megabytes(), start = milliseconds();
    bw_world *world;
    bw_scene *scene;

    g_assert_true(bw_world_create(NULL, &world) == BW_OK);
    g_assert_true(bw_scene_create(world, &scene) == BW_OK);
    add(scene, bytes, size);
    time_switch(scene, true);
    figures->load = milliseconds() - start;
    figures->load_memory = peak_megabytes() - before;
    g_assert_cmpint(count(scene), ==, entities);

    bytes = bw_scratch_read(scratch, "season.bwc", &size);
    add(scene, bytes, size);
    figures->on = time_switch(scene, true);
    g_assert_cmpint(count(scene), ==, entities + SEASON_ENTITIES - 1);
    figures->off = time_switch(scene, false);
    g_assert_cmpint(count(scene), ==, entities);
}

/* With a `brick` of -1 it loads. The figures that it does not measure are 0. */
static Figures
measure(BwScratch *scratch, int entities, int brick)
{
    Figures figures = { 0 };
    int ends[2], status;

    g_assert_true(pipe(ends) == 0);
    if (fork() == 0) {
        if (brick < 0)
            load(scratch, entities, &figures);
        else
            compile(scratch, brick, &figures);
        _exit(write(ends[1], &figures, sizeof figures) != sizeof figures);
    }
    close(ends[1]);
    g_assert_true(read(ends[0], &figures, sizeof figures) == sizeof figures && wait(&status) > 0);
    close(ends[0]);
    return figures;
}

static void
keep_least(double *best, double figure)
{
    *best = *best == 0 ? figure : MIN(*best, figure);
}

int
main(void)
{
    static const int sizes[] = { 30000, 300000 };
    BwScratch *scratches[2];
    Figures best[2] = { { 0 } };

    for (int i = 0; i < 2; i++) {
        write_bricks(scratches[i] = bw_scratch_new(), sizes[i]);
        measure(scratches[i], sizes[i], BRICKS);
    }
    for (int round = 0; round < 2 * ROUNDS; round++) {
        const int i = round % 2;
        const Figures compiled = measure(scratches[i], sizes[i], BRICKS - 1);
        const Figures loaded = measure(scratches[i], sizes[i], -1);

        keep_least(&best[i].compile, compiled.compile);
        keep_least(&best[i].compile_memory, compiled.compile_memory);
        keep_least(&best[i].load, loaded.load);
        keep_least(&best[i].load_memory, loaded.load_memory);
        keep_least(&best[i].on, loaded.on);
        keep_least(&best[i].off, loaded.off);
    }
    printf("entities  compile ms      MB   load ms      MB   on ms  off ms\n");
    for (int i = 0; i < 2; i++) {
        printf("%8d  %10.1f  %6.1f  %8.1f  %6.1f  %6.3f  %6.3f\n", sizes[i], best[i].compile,
               best[i].compile_memory, best[i].load, best[i].load_memory, best[i].on, best[i].off);
        bw_scratch_free(scratches[i]);
    }
    printf("   ratio  %10.1f  %6.1f  %8.1f  %6.1f\n", best[1].compile / best[0].compile,
           best[1].compile_memory / best[0].compile_memory, best[1].load / best[0].load,
           best[1].load_memory / best[0].load_memory);
    return 0;
}
