/* Times the editor's real window on a level of 30,000 entities in three bricks. */
#include "editor.h"
#include "views/level/plan/private.h"
#include "views/window-private.h"

#define ROOMS 1500 /* Of 20 entities each. */
#define ROOMS_IN_A_ROW 45
#define FRAMES 120
#define EDITS 5

static gboolean painted;

/* 15 entities of the location, 4 of the ambient brick and 1 of the mission. */
static void
append_room(GString *location, GString *ambient, GString *mission, guint room)
{
    g_string_append_printf(
        location, "  <entity id=\"r%u\" position=\"%u %u 0\" rotation=\"%u\"/>\n", room,
        room % ROOMS_IN_A_ROW * 10, room / ROOMS_IN_A_ROW * 10, room % 4 ? 0 : 10);
    g_string_append_printf(location,
                           "  <block id=\"r%u.floor\" parent=\"r%u\" vertices=\"0 0, 8 0, 8 8, 0 "
                           "8\" bottom=\"-0.2\" top=\"0\"/>\n",
                           room, room);
    for (guint i = 0; i < 4; i++)
        g_string_append_printf(
            location,
            "  <block id=\"r%u.wall%u\" parent=\"r%u\" position=\"%u %u 0\" rotation=\"%u\" "
            "vertices=\"0 0, %u 0, %u 0.3, 0 0.3\" top=\"3\"/>\n",
            room, i, room, i == 1 || i == 2 ? 8 : 0, i >= 2 ? 8 : 0, i * 90, i ? 8 : 6, i ? 8 : 6);
    for (guint i = 0; i < 6; i++)
        g_string_append_printf(location,
                               "  <entity id=\"r%u.crate%u\" type=\"Mesh\" parent=\"r%u\" "
                               "position=\"%u %u 0\" rotation=\"%u\">\n"
                               "    <property name=\"size\" value=\"1 0.6 1\"/>\n  </entity>\n",
                               room, i, room, 2 + i % 3 * 2, 2 + i / 3 * 4, i * 25);
    g_string_append_printf(
        location,
        "  <entity id=\"r%u.door\" type=\"Door\" parent=\"r%u\" position=\"7 0 0\"/>\n"
        "  <entity id=\"r%u.lamp\" type=\"Light\" parent=\"r%u\" position=\"4 4 2.5\"/>\n"
        "  <entity id=\"r%u.mat\" type=\"Trigger\" parent=\"r%u\" position=\"6.5 1.5 0\"/>\n"
        "  <connect from=\"r%u.mat\" event=\"Entered\" to=\"r%u.lamp\" input=\"Toggle\"/>\n",
        room, room, room, room, room, room, room, room);
    for (guint i = 0; i < 3; i++)
        g_string_append_printf(
            ambient,
            "  <entity id=\"r%u.stop%u\" type=\"Waypoint\" parent=\"r%u\" position=\"%u %u 0\"/>\n",
            room, i, room, 1 + i * 3, i == 1 ? 7 : 3);
    g_string_append_printf(
        ambient,
        "  <entity id=\"r%u.walker\" type=\"Walker\" parent=\"r%u\" position=\"1 1 0\">\n"
        "    <property name=\"route\" value=\"r%u.stop0 r%u.stop1 r%u.stop2\"/>\n  </entity>\n",
        room, room, room, room, room);
    g_string_append_printf(
        mission,
        "  <entity id=\"r%u.spawn\" type=\"SpawnPoint\" parent=\"r%u\" position=\"3 1 0\"/>\n"
        "  <override entity=\"r%u.lamp\" property=\"range\" value=\"5\"/>\n",
        room, room, room);
}

static const char *
write_level(BwScratch *scratch)
{
    g_autoptr(GString) location = g_string_new("<brick format=\"1\" layer=\"location\">\n");
    g_autoptr(GString) ambient = g_string_new(
        "<brick format=\"1\" layer=\"ambient\">\n  <uses href=\"city.brick.xml\"/>\n"
        "  <type name=\"Walker\"><property name=\"route\" type=\"entity[]\"/></type>\n");
    g_autoptr(GString) mission =
        g_string_new("<brick format=\"1\" layer=\"mission\">\n  <uses href=\"city.brick.xml\"/>\n  "
                     "<uses href=\"people.brick.xml\"/>\n");

    for (guint room = 0; room < ROOMS; room++)
        append_room(location, ambient, mission, room);
    bw_scratch_write(scratch, "city.brick.xml", g_string_append(location, "</brick>\n")->str);
    bw_scratch_write(scratch, "people.brick.xml", g_string_append(ambient, "</brick>\n")->str);
    return bw_scratch_write(scratch, "night.brick.xml",
                            g_string_append(mission, "</brick>\n")->str);
}

static void
on_painted(void)
{
    painted = TRUE;
}

static void
wait_for_frame(BwPlan *plan)
{
    painted = FALSE;
    gtk_widget_queue_draw(GTK_WIDGET(plan));
    while (!painted)
        g_main_context_iteration(NULL, TRUE);
}

/* With `zooms`, each frame is drawn anew. `zoom` is 0 for the whole level. */
static void
time_frames(BwPlan *plan, const char *what, double zoom, gboolean zooms)
{
    double times[FRAMES];

    bw_plan_fit(plan, NULL);
    if (zoom > 0)
        bw_plan_zoom(plan, zoom / plan->zoom);
    wait_for_frame(plan);
    for (guint i = 0; i < FRAMES; i++) {
        const double start = cpu_ms(), sense = i / 10 % 2 ? 1 : -1;

        if (zooms)
            bw_plan_zoom(plan, 1 + sense * 0.01);
        else
            bw_plan_pan(plan, 24 * sense, 12 * sense);
        wait_for_frame(plan);
        times[i] = cpu_ms() - start;
    }
    report(what, times, FRAMES, zooms ? 100 : 1000.0 / 30);
}

static void
time_moves(BwPlan *plan, const char *what, const char *id)
{
    double times[EDITS];

    bw_stage_set_active(plan->stage, bw_stage_find(plan->stage, id)->brick);
    bw_stage_reveal(plan->stage, bw_stage_find(plan->stage, id));
    wait_for_frame(plan);
    for (guint i = 0; i < EDITS; i++) {
        const double start = cpu_ms();
        const bw_vec3 offset = { 0.5F, 0, 0 };

        if (!bw_stage_move(plan->stage, bw_stage_get_selection(plan->stage), offset, 0, offset))
            g_error("The edit was refused");
        bw_project_settle(bw_stage_get_project(plan->stage));
        wait_for_frame(plan);
        times[i] = cpu_ms() - start;
    }
    report(what, times, EDITS, 1000);
}

void
time_level(GtkApplication *application)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    const char *path = write_level(scratch);
    BwWindow *window = bw_window_new(application);
    const double start = cpu_ms();

    bw_window_open(window, path);
    gtk_window_present(GTK_WINDOW(window));

    BwPlan *plan = bw_level_page_get_plan(window->level);
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    const gulong handler = g_signal_connect(clock, "after-paint", on_painted, NULL);
    /* The project reads its other files soon after, and holds up the window meanwhile. */
    while (plan->wants_fit || bw_project_get_files(window->project)->len == 0)
        wait_for_frame(plan);
    wait_for_frame(plan);

    double open = cpu_ms() - start;
    const BwComposition *scene = bw_stage_get_scene(plan->stage);
    g_print("\nThe level editor: %u entities, %u issues, a plan of %d x %d\n", scene->entities->len,
            scene->issues->len, plan->width, plan->height);
    report("Open, with the whole project", &open, 1, 2000);
    time_frames(plan, "Pan with everything visible", 0, FALSE);
    time_frames(plan, "Pan at 4 pixels a metre", 4, FALSE);
    time_frames(plan, "Pan at 12 pixels a metre", 12, FALSE);
    time_frames(plan, "Pan at 32 pixels a metre", 32, FALSE);
    time_frames(plan, "Zoom with everything visible", 0, TRUE);
    time_frames(plan, "Zoom at 4 pixels a metre", 4, TRUE);
    time_moves(plan, "Move in the mission, redraw", "r700.spawn");
    time_moves(plan, "Move in the location, redraw", "r700.crate0");
    g_signal_handler_disconnect(clock, handler);
    gtk_window_destroy(GTK_WINDOW(window));
}
