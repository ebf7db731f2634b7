/* docs/performance.md says what is measured, and how. */
#include "figures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const Workload workloads[WORKLOAD_COUNT] = {
    [GUARD] = { "guard", TREE_GUARD, 10000, 10000, 20, 100, 1768101185 },
    [IDLE] = { "idle", TREE_GUARD, 100000, 5000, 10, 20, 392700127 },
    [EVENTS] = { "events", TREE_EVENTS, 1000, 1000, 10000, 1000000, 803272862 },
    [MILLION] = { "million", TREE_GUARD, 1000000, 1000000, 20, 20, 3710498288 },
    [DEEP] = { "deep", TREE_DEEP, 2000, 2000, 20, 100, 253280118 },
    [HOST] = { "host", TREE_HOST, 10000, 10000, 10, 30, 2951562636 },
};

/* A peer that was not installed is NULL. */
static const Implementation *const implementations[IMPLEMENTATION_COUNT] = {
    [VM] = &bench_vm,
    [FLOOR] = &bench_floor,
    [LUAJIT] = &bench_luajit,
    [SINGLY] = &bench_singly,
    [WALKER] = &bench_walker,
#ifdef HAVE_BT_CC
    [BT_CC] = &bench_bt_cc,
#endif
#ifdef HAVE_BEHAVIORTREE_CPP
    [BEHAVIORTREE_CPP] = &bench_behaviortree_cpp,
#endif
};

const char *const bench_key_names[KEY_COUNT] = { "hp",      "ammo",    "dist",  "noise",
                                                 "stamina", "visible", "alarm", "medkit" };

/* An implementation that has had this long starts no further round of that workload. */
static const gint64 time_share = 6 * G_TIME_SPAN_SECOND;

typedef struct {
    gboolean json, counted, page;
    char *only;
    int rounds;
} Options;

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
timed_units(const Workload *workload)
{
    return (double)workload->timed * (workload->tree == TREE_EVENTS ? 1 : workload->agents);
}

static void
measure(int which, WorkloadFigures *figures)
{
    const Workload *workload = figures->workload;
    const Implementation *implementation = implementations[which];
    void *state = implementation->create(workload);

    if (!state)
        return;
    implementation->advance(state, workload->warm_up);

    const size_t allocations = which == VM ? bench_vm_usage(state).allocations : 0;
    keep_best(&figures->ns[which],
              timed_part(implementation->advance, state, workload->timed) / timed_units(workload));
    if (which == VM) {
        const Usage usage = bench_vm_usage(state);

        if (usage.allocations != allocations)
            bench_fail(implementation->name, "allocates in a steady tick");
        figures->bytes_per_agent = (double)usage.bytes / workload->agents;
    }

    const uint32_t checksum = implementation->checksum(state);
    if (checksum != workload->checksum) {
        char why[80];

        g_snprintf(why, sizeof why, "the checksum of %s is %u, not %u", workload->name, checksum,
                   workload->checksum);
        bench_fail(implementation->name, why);
    }
    implementation->destroy(state);
}

static bool
can_run(int which, const Workload *workload)
{
    return implementations[which] && (implementations[which]->trees & 1U << workload->tree) &&
           (which <= FLOOR || which == SINGLY || workload != &workloads[MILLION]);
}

static bool
takes_part(int which, const Workload *workload, const Options *options)
{
    if (!can_run(which, workload))
        return false;
    if (options->only)
        return g_str_equal(options->only, implementations[which]->name);
    if (options->counted)
        return which <= FLOOR;
    /* Scripts rely on the keys, and on an answer within 40 seconds. */
    return !options->json || which <= LUAJIT || (which == WALKER && !can_run(FLOOR, workload));
}

static void
print_json(const WorkloadFigures *figures)
{
    const char *separator = "";

    printf("{\"checksum\": %u, ", figures->workload->checksum);
    if (figures->ns[VM] > 0)
        printf("\"bytes_per_agent\": %.0f, ", ceil(figures->bytes_per_agent));
    printf("\"ns\": {");
    for (int i = 0; i < IMPLEMENTATION_COUNT; i++) {
        if (figures->ns[i] > 0) {
            printf("%s\"%s\": %.3f", separator, implementations[i]->name, figures->ns[i]);
            separator = ", ";
        }
    }
    puts("}}");
}

static void
run_workload(const Workload *workload, const Options *options, WorkloadFigures *figures)
{
    gint64 spent[IMPLEMENTATION_COUNT] = { 0 };

    figures->workload = workload;
    for (int round = 0; round < options->rounds; round++) {
        for (int i = 0; i < IMPLEMENTATION_COUNT; i++) {
            const gint64 start = g_get_monotonic_time();

            if (!takes_part(i, workload, options) || spent[i] > time_share ||
                (round > 0 && figures->ns[i] == 0))
                continue;
            measure(i, figures);
            spent[i] += g_get_monotonic_time() - start;
            if (options->counted)
                printf("%s/%s %.0f\n", workload->name, implementations[i]->name,
                       timed_units(workload));
        }
    }
    if (options->json)
        print_json(figures);
}

static void
run_programs(const Options *options, ProgramFigures *figures)
{
    static const uint32_t sizes[SIZE_COUNT] = { 1000, 10000, 100000 };

    if (options->counted) {
        figures->nodes = sizes[0];
        measure_program(figures, 1, 1);
        printf("compile %u\nload %u\n", sizes[0], sizes[0]);
        return;
    }
    for (int round = 0; round < MIN(options->rounds, 7); round++) {
        for (int i = 0; i < SIZE_COUNT; i++) {
            figures[i].nodes = sizes[i];
            measure_program(&figures[i], i == 0 ? 10 : 1, i == 0 ? 200 : 5);
        }
    }
    for (int i = 0; options->json && i < SIZE_COUNT; i++)
        printf("{\"nodes\": %u, \"ns\": {\"compile\": %.0f, \"load\": %.0f}}\n", figures[i].nodes,
               figures[i].compile_ns, figures[i].load_ns);
}

static bool
is_workload(const char *name)
{
    for (int i = 0; i < WORKLOAD_COUNT; i++) {
        if (g_str_equal(name, workloads[i].name))
            return true;
    }
    return g_str_equal(name, "programs");
}

static bool
is_implementation(const char *name)
{
    for (int i = 0; i < IMPLEMENTATION_COUNT; i++) {
        if (implementations[i] && g_str_equal(name, implementations[i]->name))
            return true;
    }
    return false;
}

/* With no names, all. */
static void
run(const char *const *names, const Options *options)
{
    Figures figures = { 0 };

    for (int i = 0; i < WORKLOAD_COUNT; i++) {
        if (!names[0] || g_strv_contains(names, workloads[i].name))
            run_workload(&workloads[i], options, &figures.workloads[i]);
    }
    if (names[0] ? g_strv_contains(names, "programs") : !options->only)
        run_programs(options, figures.programs);
    if (options->json || options->counted)
        return;

    g_autofree char *report = report_figures(&figures);
    fputs(report, stdout);
    if (options->page)
        report_into_page(report, BENCH_FOLDER "/../../docs/performance.md");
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
    Options options = { 0 };
    const GOptionEntry entries[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &options.json, "Print a line of JSON for each workload",
          NULL },
        { "only", 0, 0, G_OPTION_ARG_STRING, &options.only,
          "Run one implementation, by default once",
          "vm|floor|luajit|singly|walker|bt.cc|behaviortree.cpp" },
        { "rounds", 0, 0, G_OPTION_ARG_INT, &options.rounds, "Take the best of so many runs (30)",
          "N" },
        { "page", 0, 0, G_OPTION_ARG_NONE, &options.page,
          "Put the figures into docs/performance.md", NULL },
        { "counted", 0, 0, G_OPTION_ARG_NONE, &options.counted,
          "For callgrind: run once, and list the timed parts with their units", NULL },
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context =
        g_option_context_new("[guard|idle|events|million|deep|host|programs]...");
    g_autoptr(GError) error = NULL;

    g_option_context_add_main_entries(context, entries, NULL);
    const gboolean parsed = g_option_context_parse(context, &argc, &argv, &error);
    g_autofree char *only = options.only;

    if (!parsed)
        return usage(error->message);
    if (only && !is_implementation(only))
        return usage(
            "--only takes vm, floor, luajit, singly, walker, or a peer that this build has found");
    if (options.page && (argc > 1 || only || options.json || options.counted))
        return usage("--page needs a whole run");
    for (int i = 1; i < argc; i++) {
        if (!is_workload(argv[i]))
            return usage("the workloads are guard, idle, events, million, deep, host and programs");
    }
    if (options.rounds <= 0 || options.counted)
        options.rounds = only || options.counted ? 1 : 30;
    run((const char *const *)argv + 1, &options);
    return 0;
}
