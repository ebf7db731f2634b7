/* What a run of `bench` finds. */
#pragma once

#include "bench.h"

#include <glib.h>

enum {
    VM,
    FLOOR,
    LUAJIT,
    SINGLY,
    WALKER,
    BT_CC,
    BEHAVIORTREE_CPP,
    IMPLEMENTATION_COUNT
};

enum {
    GUARD,
    IDLE,
    EVENTS,
    MILLION,
    DEEP,
    HOST,
    WORKLOAD_COUNT
};

enum {
    SIZE_COUNT = 3
};

/* In these, whatever was not measured is 0. */
typedef struct {
    const Workload *workload;
    double ns[IMPLEMENTATION_COUNT]; /* The best, for each agent-tick or event. */
    double bytes_per_agent;
} WorkloadFigures;

typedef struct {
    uint32_t nodes;
    size_t file_bytes;
    double compile_ns, load_ns;
} ProgramFigures;

typedef struct {
    WorkloadFigures workloads[WORKLOAD_COUNT];
    ProgramFigures programs[SIZE_COUNT];
} Figures;

static inline void
keep_best(double *best, double time)
{
    if (*best == 0 || time < *best)
        *best = time;
}

/* timing.c: the nanoseconds of CPU that `run` takes. Callgrind counts this function by its name. */
double timed_part(void (*run)(void *state, uint32_t count), void *state, uint32_t count);

/* programs.c: compiles and loads a project of `figures->nodes`, and keeps the best times. */
void measure_program(ProgramFigures *figures, int compiles, int loads);

/* project.c: the source of a game's worth of trees, with exactly so many nodes. */
GBytes *generate_project(uint32_t nodes);

/* report.c: Markdown. */
char *report_figures(const Figures *figures);
/* Puts the report between the marks in a page of the manual. */
void report_into_page(const char *report, const char *path);
