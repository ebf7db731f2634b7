/* The tables of docs/performance.md, aligned so that they read well in a terminal too. */
#include "figures.h"

#include <string.h>

#define FIRST_MARK "<!-- From here on, ./dev bench --page writes. -->\n"
#define LAST_MARK "<!-- Up to here. -->\n"

typedef struct {
    guint columns;
    GPtrArray *cells; /* Row after row, from the headings on. */
} Table;

static Table
new_table(const char *headings)
{
    g_auto(GStrv) names = g_strsplit(headings, "|", -1);
    const Table table = { g_strv_length(names), g_ptr_array_new_with_free_func(g_free) };

    for (guint i = 0; names[i]; i++)
        g_ptr_array_add(table.cells, g_strdup(names[i]));
    return table;
}

static void
add_text(Table table, const char *text)
{
    g_ptr_array_add(table.cells, g_strdup(text));
}

/* Three digits at least, with commas. What was not measured is left blank. */
static char *
format_number(double number, const char *unit)
{
    GString *text = g_string_new("");

    if (number == 0)
        return g_string_free(text, FALSE);
    g_string_printf(text, "%.*f", (number < 100) + (number < 10), number);
    for (gssize at = (gssize)strcspn(text->str, ".") - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    return g_string_free(g_string_append(text, unit), FALSE);
}

static void
add_number(Table table, double number, const char *unit)
{
    g_ptr_array_add(table.cells, format_number(number, unit));
}

static guint
column_width(Table table, guint column)
{
    glong width = 0;

    for (guint i = column; i < table.cells->len; i += table.columns)
        width = MAX(width, g_utf8_strlen(table.cells->pdata[i], -1));
    return (guint)width;
}

/* Frees the table. One with no rows is left out. */
static void
write_table(GString *out, Table table)
{
    g_autoptr(GPtrArray) cells = table.cells;

    for (guint i = 0; i < cells->len && cells->len > table.columns; i++) {
        const char *cell = cells->pdata[i];
        const int room = (int)column_width(table, i % table.columns) - (int)g_utf8_strlen(cell, -1);

        g_string_append_printf(out, "%s| %s%*s ", i == 0 ? "\n" : "", cell, room, "");
        if ((i + 1) % table.columns == 0)
            g_string_append(out, "|\n");
        for (guint k = 0; i + 1 == table.columns && k <= i; k++) {
            g_autofree char *rule = g_strnfill(column_width(table, k) + 2, '-');

            g_string_append_printf(out, "|%s%s", rule, k == i ? "|\n" : "");
        }
    }
}

static bool
was_measured(const WorkloadFigures *row)
{
    for (int i = 0; i < IMPLEMENTATION_COUNT; i++) {
        if (row->ns[i] > 0)
            return true;
    }
    return false;
}

static void
write_workloads(GString *out, const Figures *figures)
{
    const Table table = new_table("Nanoseconds|VM|Floor|LuaJIT|VM, single "
                                  "writes|Walker|bt.cc|BehaviorTree.CPP|Bytes an agent|Checksum");

    for (int w = 0; w < WORKLOAD_COUNT; w++) {
        const WorkloadFigures *row = &figures->workloads[w];

        if (!was_measured(row))
            continue;
        g_ptr_array_add(table.cells, g_strdup_printf("`%s`", row->workload->name));
        for (int i = 0; i < IMPLEMENTATION_COUNT; i++)
            add_number(table, row->ns[i], "");
        add_number(table, row->bytes_per_agent, "");
        g_ptr_array_add(table.cells, g_strdup_printf("%u", row->workload->checksum));
    }
    write_table(out, table);
}

static void
write_programs(GString *out, const Figures *figures)
{
    const Table table = new_table("Nodes|Compile|Load|Bytecode");

    for (const ProgramFigures *row = figures->programs; row < figures->programs + SIZE_COUNT;
         row++) {
        if (row->nodes == 0)
            continue;
        add_number(table, row->nodes, "");
        add_number(table, row->compile_ns / 1e6, " ms");
        add_number(table, row->load_ns / 1e3, " µs");
        add_number(table, (double)row->file_bytes / 1e3, " kB");
    }
    write_table(out, table);
}

static double
ratio(double above, double below)
{
    return below > 0 ? above / below : 0;
}

static double
over_floor(const WorkloadFigures *row)
{
    return ratio(row->ns[VM], row->ns[FLOOR]);
}

static double
lead_on(const WorkloadFigures *row, int rival)
{
    return ratio(row->ns[rival], row->ns[VM]);
}

static void
write_targets(GString *out, const Figures *figures)
{
    const WorkloadFigures *w = figures->workloads;
    const ProgramFigures *p = figures->programs;
    const struct {
        const char *what;
        double figure;
        bool at_most;
        double limit;
    } targets[] = {
        { "`guard`: time over the floor's", over_floor(&w[GUARD]), true, 1.6 },
        { "`idle`: time over the floor's", over_floor(&w[IDLE]), true, 1.5 },
        { "`events`: time over the floor's", over_floor(&w[EVENTS]), true, 3 },
        { "`million`: time over the floor's", over_floor(&w[MILLION]), true, 2 },
        { "`guard`: times as fast as LuaJIT", lead_on(&w[GUARD], LUAJIT), false, 1 },
        { "`idle`: times as fast as LuaJIT", lead_on(&w[IDLE], LUAJIT), false, 1 },
        { "`events`: times as fast as LuaJIT", lead_on(&w[EVENTS], LUAJIT), false, 1 },
        { "`guard`: times as fast as bt.cc", lead_on(&w[GUARD], BT_CC), false, 10 },
        { "`guard`: times as fast as BehaviorTree.CPP", lead_on(&w[GUARD], BEHAVIORTREE_CPP), false,
          200 },
        { "`deep`: times as fast as the walker", lead_on(&w[DEEP], WALKER), false, 5 },
        { "`host`: times as fast as the walker", lead_on(&w[HOST], WALKER), false, 2 },
        { "`guard`: bytes an agent", w[GUARD].bytes_per_agent, true, 80 },
        { "Compiling 1,000 nodes, in ms", p[0].compile_ns / 1e6, true, 10 },
        { "Loading 1,000 nodes, in µs", p[0].load_ns / 1e3, true, 50 },
        { "Compiling 100,000 nodes over 10,000", ratio(p[2].compile_ns, p[1].compile_ns), true,
          12 },
        { "Loading 100,000 nodes over 10,000", ratio(p[2].load_ns, p[1].load_ns), true, 12 },
    };
    const Table table = new_table("Target|Measured|Limit|Holds");

    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        const double figure = targets[i].figure, limit = targets[i].limit;

        if (figure == 0)
            continue;
        add_text(table, targets[i].what);
        add_number(table, figure, "");
        g_ptr_array_add(
            table.cells,
            g_strdup_printf("%s %g", targets[i].at_most ? "at most" : "at least", limit));
        add_text(table,
                 (targets[i].at_most ? figure <= limit : figure >= limit) ? "yes" : "**no**");
    }
    write_table(out, table);
}

static char *
find_processor(void)
{
    g_autoptr(GRegex) line = g_regex_new("^model name\\s*: (.+)$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *text = NULL;

    if (g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL) &&
        g_regex_match(line, text, 0, &match))
        return g_match_info_fetch(match, 1);
    return g_strdup("an unknown processor");
}

char *
report_figures(const Figures *figures)
{
    g_autofree char *processor = find_processor();
    GString *out = g_string_new("");

    g_string_printf(out, "One core of %s, with %s.\n", processor, BENCH_BUILD);
    write_workloads(out, figures);
    write_programs(out, figures);
    write_targets(out, figures);
    return g_string_free(out, FALSE);
}

void
report_into_page(const char *report, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *old = NULL;

    if (!g_file_get_contents(path, &old, NULL, &error))
        bench_fail(path, error->message);

    char *first = strstr(old, FIRST_MARK);
    const char *last = first ? strstr(first, LAST_MARK) : NULL;
    if (!last)
        bench_fail(path, "has no marks for the figures");
    *first = '\0';

    g_autofree char *page = g_strconcat(old, FIRST_MARK "\n", report, "\n", last, NULL);
    if (!g_file_set_contents(path, page, -1, &error))
        bench_fail(path, error->message);
}
