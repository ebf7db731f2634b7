/* Times the editor's real window on a tree of 5,000 nodes, and then on a level. It needs a display.
 */
#include "editor.h"
#include "views/canvas/private.h"
#include "views/window-private.h"

#include <time.h>

#define NODES 5000
#define FRAMES 120
#define EDITS 20

typedef struct {
    BwWindow *window;
    gboolean painted;
} Bench;

double
cpu_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* A branch of exactly `size` nodes, with guards, ports and a few notes. */
static void
append_branch(GString *xml, guint size, guint depth, guint *serial)
{
    guint id = ++*serial;
    const char *tag = depth % 2 ? "Sequence" : "Selector";

    g_string_append_printf(xml, "%*s", (int)depth * 2, "");
    if (size == 1) {
        g_string_append_printf(xml,
                               id % 2 ? "<MoveTo speed=\"{health * %u}\" _id=\"n%u\"/>\n"
                                      : "<Wait seconds=\"%u\" _id=\"n%u\"/>\n",
                               id % 9 + 1, id);
        return;
    }
    if (size == 2 || (size < 20 && id % 3 == 0)) {
        g_string_append_printf(xml, "<If test=\"health &gt; %u\" abort=\"self\" _id=\"n%u\">\n", id,
                               id);
        append_branch(xml, size - 1, depth + 1, serial);
        g_string_append_printf(xml, "%*s</If>\n", (int)depth * 2, "");
        return;
    }
    g_string_append_printf(xml, "<%s%s _id=\"n%u\">\n", tag,
                           id % 20 == 0 ? " _note=\"Keep this ahead of the others.\"" : "", id);
    for (guint left = size - 1, count = MIN(left, 4); count > 0; count--) {
        guint share = left / count;

        append_branch(xml, share, depth + 1, serial);
        left -= share;
    }
    g_string_append_printf(xml, "%*s</%s>\n", (int)depth * 2, "", tag);
}

static void
write_tree(const char *path)
{
    g_autoptr(GString) xml =
        g_string_new("<brickwork format=\"1\">\n"
                     "  <var name=\"health\" type=\"float\" value=\"100\"/>\n"
                     "  <action name=\"MoveTo\"><in name=\"speed\" type=\"float\"/></action>\n"
                     "  <tree name=\"Main\">\n");
    guint serial = 0;

    append_branch(xml, NODES, 2, &serial);
    g_string_append(xml, "  </tree>\n</brickwork>\n");
    if (!g_file_set_contents(path, xml->str, -1, NULL))
        g_error("Could not write %s", path);
}

static void
on_painted(Bench *bench)
{
    bench->painted = bench->window->canvas && !bench->window->canvas->wants_fit;
}

static void
wait_for_frame(Bench *bench)
{
    bench->painted = FALSE;
    while (!bench->painted)
        g_main_context_iteration(NULL, TRUE);
}

static int
compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void
report(const char *what, double *times, guint count, double target)
{
    qsort(times, count, sizeof *times, compare_times);

    double most = times[(count - 1) * 95 / 100];
    g_print("%-32s %8.1f %8.1f %8.1f %8.1f  %s\n", what, times[count / 2], most, times[count - 1],
            target, most <= target ? "met" : "MISSED");
}

/* `step` is how far each frame moves; it turns round every `turn` frames. */
static void
time_pan(Bench *bench, const char *what, double step, guint turn)
{
    double times[FRAMES];

    wait_for_frame(bench);
    for (guint i = 0; i < FRAMES; i++) {
        double start = cpu_ms();
        double by = i / turn % 2 ? step : -step;

        bw_canvas_pan(bench->window->canvas, by, i % 2 ? 1 : -1);
        wait_for_frame(bench);
        times[i] = cpu_ms() - start;
    }
    report(what, times, FRAMES, 1000.0 / 60);
}

static void
time_edits(Bench *bench, const char *what, gboolean restructures)
{
    BwDraft *draft = bench->window->canvas->draft;
    double times[EDITS];

    for (guint i = 0; i < EDITS; i++) {
        g_autofree char *seconds = g_strdup_printf("%u.5", i);
        const BwElement *node = bw_draft_get_selection(draft);
        double start = cpu_ms();

        if (!bw_draft_apply(draft, restructures ? bw_command_new_add_near(bw_draft_get_unit(draft),
                                                                          node, "Wait")
                                                : bw_command_new_set(node, "seconds", seconds)))
            g_error("The edit was refused");
        wait_for_frame(bench);
        times[i] = cpu_ms() - start;
    }
    report(what, times, EDITS, 50);
}

/* Selects a Wait among the leaves, where the tree is densest, and puts it mid-screen. */
static void
go_to_leaves(BwCanvas *canvas, double zoom)
{
    const BwBox *box = canvas->layout->boxes->pdata[NODES / 2];

    while (!g_str_equal(box->element->name, "Wait") || !box->next)
        box = canvas->layout->boxes->pdata[box->index + 1];
    bw_draft_select(canvas->draft, box->element);
    bw_canvas_zoom_at(canvas, zoom, 0, 0);
    bw_canvas_pan(
        canvas, gtk_widget_get_width(GTK_WIDGET(canvas)) / 2.0 - canvas->origin_x - box->x * zoom,
        gtk_widget_get_height(GTK_WIDGET(canvas)) / 2.0 - canvas->origin_y - box->y * zoom);
}

static void
on_activate(GtkApplication *application, const char *path)
{
    Bench bench = { .window = bw_window_new(application) };
    double start = cpu_ms();

    bw_window_open(bench.window, path);
    gtk_window_present(GTK_WINDOW(bench.window));

    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(bench.window));
    gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(on_painted), &bench);
    wait_for_frame(&bench);

    double open = cpu_ms() - start;
    BwCanvas *canvas = bench.window->canvas;
    g_print("\nThe editor: %u nodes, %u problems, a canvas of %d x %d, %s\n",
            canvas->layout->boxes->len - 1, bw_draft_get_problems(canvas->draft)->len,
            gtk_widget_get_width(GTK_WIDGET(canvas)), gtk_widget_get_height(GTK_WIDGET(canvas)),
            G_OBJECT_TYPE_NAME(gtk_native_get_renderer(GTK_NATIVE(bench.window))));
    g_print("%-32s %8s %8s %8s %8s\n", "ms of CPU time", "median", "95%", "worst", "target");
    report("Open and first frame", &open, 1, 500);
    go_to_leaves(canvas, 1);
    time_pan(&bench, "Pan at 100%", 24, FRAMES);
    go_to_leaves(canvas, 0.5);
    time_pan(&bench, "Pan at 50%", 24, FRAMES);
    bw_canvas_fit(canvas);
    time_pan(&bench, "Pan with everything visible", 4, 5);
    go_to_leaves(canvas, 1);
    wait_for_frame(&bench);
    time_edits(&bench, "Change a port, check, redraw", FALSE);
    time_edits(&bench, "Add a node, check, redraw", TRUE);
    g_signal_handler_disconnect(clock, handler);
    gtk_window_destroy(GTK_WINDOW(bench.window));
    time_level(application);
}

int
main(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    const char *path = bw_scratch_path(scratch, "large.xml");
    const char *const homes[] = { "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME" };

    /* Keeps it out of the user's recent projects and recovered work. */
    for (guint i = 0; i < G_N_ELEMENTS(homes); i++)
        g_setenv(homes[i], bw_scratch_path(scratch, ".home"), TRUE);
    g_setenv("GSK_RENDERER", "cairo", TRUE);
    g_setenv("GDK_BACKEND", "x11", TRUE);
    g_setenv("GDK_DEBUG", "gl-disable", TRUE);
    g_setenv("GTK_A11Y", "none", TRUE);
    write_tree(path);

    g_autoptr(GApplication) application =
        g_object_new(ADW_TYPE_APPLICATION, "flags", G_APPLICATION_NON_UNIQUE, NULL);
    g_application_set_resource_base_path(application, "/brickwork/editor");
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), (gpointer)path);
    return g_application_run(application, 0, NULL);
}
