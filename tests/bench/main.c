#include "bench.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const Workload workloads[] = {
    { "guard", TREE_GUARD, 10000, 10000, 20, 100, 1768101185 },
    { "idle", TREE_GUARD, 100000, 5000, 10, 20, 392700127 },
    { "events", TREE_EVENTS, 1000, 1000, 10000, 1000000, 803272862 },
    { "deep", TREE_DEEP, 2000, 2000, 20, 100, 253280118 },
    { "host", TREE_HOST, 10000, 10000, 10, 30, 2951562636 },
};

const char *const bench_key_names[KEY_COUNT] = { "hp",      "ammo",    "dist",  "noise",
                                                 "stamina", "visible", "alarm", "medkit" };

enum {
    VM,
    FLOOR,
    LUAJIT,
    WALKER,
    IMPLEMENTATION_COUNT
};
static const Implementation *const implementations[IMPLEMENTATION_COUNT] = {
    &bench_vm,
    &bench_floor,
    &bench_luajit,
    &bench_walker,
};

/* No further round starts after this long. */
static const gint64 time_limit = 15 * G_TIME_SPAN_SECOND;

typedef struct {
    double ns[IMPLEMENTATION_COUNT]; /* The best for each agent-tick or event; infinite if none. */
    uint32_t checksum;
    double bytes_per_agent;
} Figures;

const char *
bench_path(Tree tree)
{
    static const char *const paths[] = { BENCH_FOLDER "/guard.xml", BENCH_FOLDER "/events.xml",
                                         BENCH_FOLDER "/deep.xml", BENCH_FOLDER "/host.xml" };

    return paths[tree];
}

void
bench_fail(const char *what, const char *why)
{
    (void)fprintf(stderr, "bench: %s: %s\n", what, why);
    exit(1);
}

static double
cpu_nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double
timed_units(const Workload *workload)
{
    return (double)workload->timed * (workload->tree == TREE_EVENTS ? 1 : workload->agents);
}

/* A function of its own, so that callgrind can count it alone: --toggle-collect='timed_part*'. */
G_GNUC_NO_INLINE static double
timed_part(const Implementation *implementation, void *state, const Workload *workload)
{
    const double start = cpu_nanoseconds();

    implementation->advance(state, workload->timed);
    return (cpu_nanoseconds() - start) / timed_units(workload);
}

static void
measure(const Workload *workload, int which, Figures *figures)
{
    const Implementation *implementation = implementations[which];
    void *state = implementation->create(workload);

    implementation->advance(state, workload->warm_up);

    const size_t allocations = which == VM ? bench_vm_usage(state).allocations : 0;
    figures->ns[which] = fmin(figures->ns[which], timed_part(implementation, state, workload));
    if (which == VM) {
        const Usage usage = bench_vm_usage(state);

        if (usage.allocations != allocations)
            bench_fail(implementation->name, "allocates in a steady tick");
        figures->bytes_per_agent = (double)usage.bytes / workload->agents;
    }
    figures->checksum = implementation->checksum(state);
    if (figures->checksum != workload->checksum) {
        char why[64];

        g_snprintf(why, sizeof why, "the checksum is %u, not %u", figures->checksum,
                   workload->checksum);
        bench_fail(implementation->name, why);
    }
    implementation->destroy(state);
}

static void
print_json(const Figures *figures)
{
    const char *separator = "";

    printf("{\"checksum\": %u, ", figures->checksum);
    if (isfinite(figures->ns[VM]))
        printf("\"bytes_per_agent\": %.0f, ", ceil(figures->bytes_per_agent));
    printf("\"ns\": {");
    for (int i = 0; i < IMPLEMENTATION_COUNT; i++) {
        if (isfinite(figures->ns[i])) {
            printf("%s\"%s\": %.3f", separator, implementations[i]->name, figures->ns[i]);
            separator = ", ";
        }
    }
    puts("}}");
}

static void
print_table(const Workload *workload, const Figures *figures)
{
    printf("%s: %.0f %s, checksum %u\n", workload->name, timed_units(workload),
           workload->tree == TREE_EVENTS ? "events" : "agent-ticks", figures->checksum);
    for (int i = 0; i < IMPLEMENTATION_COUNT; i++) {
        if (!isfinite(figures->ns[i]))
            continue;
        printf("  %-7s %7.2f ns", implementations[i]->name, figures->ns[i]);
        if (isfinite(figures->ns[FLOOR]))
            printf("  %5.2fx the floor", figures->ns[i] / figures->ns[FLOOR]);
        if (i == VM)
            printf("  %.1f bytes an agent", figures->bytes_per_agent);
        putchar('\n');
    }
}

static void
run(const Workload *workload, const char *only, int rounds, gboolean json)
{
    const gint64 deadline = g_get_monotonic_time() + time_limit;
    Figures figures = { .ns = { INFINITY, INFINITY, INFINITY, INFINITY } };

    for (int round = 0; round < rounds && g_get_monotonic_time() < deadline; round++) {
        for (int i = 0; i < IMPLEMENTATION_COUNT; i++) {
            if ((implementations[i]->trees & 1U << workload->tree) &&
                (!only || g_str_equal(only, implementations[i]->name)))
                measure(workload, i, &figures);
        }
    }
    if (json)
        print_json(&figures);
    else
        print_table(workload, &figures);
}

static int
usage(const char *problem)
{
    (void)fprintf(stderr, "bench: %s\n", problem);
    return 2;
}

int
main(int argc, char **argv)
{
    static const char *const names[] = { "vm", "floor", "luajit", "walker", NULL };
    gboolean json = FALSE;
    g_autofree char *only = NULL;
    int rounds = 0;
    const GOptionEntry entries[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print a line of JSON for each workload", NULL },
        { "only", 0, 0, G_OPTION_ARG_STRING, &only, "Run one implementation, by default once",
          "vm|floor|luajit|walker" },
        { "rounds", 0, 0, G_OPTION_ARG_INT, &rounds, "Take the best of so many runs (30)", "N" },
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("[guard|idle|events|deep|host]");
    g_autoptr(GError) error = NULL;
    gboolean found = FALSE;

    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return usage(error->message);
    if (only && !g_strv_contains(names, only))
        return usage("--only takes vm, floor, luajit or walker");
    if (rounds <= 0)
        rounds = only ? 1 : 30;
    for (size_t i = 0; i < G_N_ELEMENTS(workloads) && argc <= 2; i++) {
        if (argc == 1 || g_str_equal(argv[1], workloads[i].name)) {
            run(&workloads[i], only, rounds, json);
            found = TRUE;
        }
    }
    return found ? 0 : usage("name one workload: guard, idle, events, deep or host");
}
