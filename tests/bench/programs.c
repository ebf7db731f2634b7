/* Times the compiler, from XML in memory to bytecode, and bw_program_load(). */
#include "emit/compile.h"
#include "figures.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef struct {
    GBytes *source, *bytecode;
    BwDiagnostics *diagnostics;
    bw_program *program;
    uint32_t nodes;
} Job;

static void
compile(void *state, uint32_t count G_GNUC_UNUSED)
{
    Job *job = state;
    g_autoptr(BwDocument) document =
        bw_document_from_bytes("project.xml", job->source, job->diagnostics);
    g_autoptr(BwUnit) unit = bw_unit_new(document, job->diagnostics);

    job->bytecode = bw_unit_compile(unit, BW_COMPILE_DEFAULT, job->diagnostics);
    job->nodes = 0;
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit))
        job->nodes += declaration->kind == BW_DECLARED_TREE ? declaration->nodes->len : 0;
}

static void
load(void *state, uint32_t count G_GNUC_UNUSED)
{
    Job *job = state;
    bw_error error;

    if (bw_program_load(g_bytes_get_data(job->bytecode, NULL), g_bytes_get_size(job->bytecode),
                        NULL, &job->program, &error) != BW_OK)
        bench_fail("programs", error.text);
}

/* glibc reuses the pages of a small program but asks the kernel anew for those of a large one,
   whose page faults would then be most of the difference between the two. */
static void
keep_pages(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

void
measure_program(ProgramFigures *figures, int compiles, int loads)
{
    g_autoptr(GBytes) source = generate_project(figures->nodes);
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    Job job = { .source = source, .diagnostics = diagnostics };

    keep_pages();
    for (int i = 0; i < compiles; i++) {
        g_clear_pointer(&job.bytecode, g_bytes_unref);
        keep_best(&figures->compile_ns, timed_part(compile, &job, 1));
        bw_diagnostics_print(diagnostics, stderr);
        if (!job.bytecode || job.nodes != figures->nodes)
            bench_fail("programs", "the project is not what it should be");
    }
    figures->file_bytes = g_bytes_get_size(job.bytecode);
    for (int i = 0; i < loads; i++) {
        keep_best(&figures->load_ns, timed_part(load, &job, 1));
        bw_program_release(job.program);
    }
    g_bytes_unref(job.bytecode);
}
