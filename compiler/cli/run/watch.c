/* --watch: a run in real time that takes each saved edit. */
#include "run.h"

#include "run/reload/recompiler.h"

#include <glib-unix.h>

typedef struct {
    BwRun *run;
    GMainLoop *loop;
    gint64 step, due; /* In microseconds: from one update to the next, and when that is. */
    guint timer;
    gboolean failed;
} Watching;

static gboolean on_due(gpointer data);

static void
wait_for(Watching *self, gint64 microseconds)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add((guint)CLAMP(microseconds / 1000, 0, G_MAXINT), on_due, self);
}

static gboolean
on_due(gpointer data)
{
    Watching *self = data;

    self->timer = 0;
    self->failed = !bw_run_is_over(self->run) && !bw_run_update(self->run);
    fflush(stdout);
    if (self->failed || bw_run_is_over(self->run)) {
        g_main_loop_quit(self->loop);
        return G_SOURCE_REMOVE;
    }

    /* A run that cannot keep up goes slowly, rather than owing ever more. */
    const gint64 now = g_get_monotonic_time();
    self->due = MAX(self->due + self->step, now);
    wait_for(self, self->due - now);
    return G_SOURCE_REMOVE;
}

static gboolean
on_interrupt(gpointer loop)
{
    g_main_loop_quit(loop);
    return G_SOURCE_CONTINUE;
}

/* They lie in the unit. One whose event an edit has changed waits for the next edit. */
static void
renew_cues(BwRun *run, BwUnit *unit)
{
    bw_cues_free(run->cues);
    run->cues = bw_cues_new(unit);
    for (char **cue = run->options->raises; cue && *cue; cue++) {
        g_autoptr(GError) error = NULL;

        if (!bw_cues_parse(run->cues, *cue, run->options->ticks, &error))
            bw_cli_fail("--raise: %s", error->message);
    }
}

static gboolean
reload(BwRun *run, BwLoaded *taken, BwDiagnostics *diagnostics)
{
    g_autoptr(BwLoaded) loaded = taken;
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) changes =
        loaded->program ? bw_reloader_replace(run->reloader, loaded->program, loaded->unit, &error)
                        : NULL;

    if (error)
        bw_diagnose_file(diagnostics, "cannot-reload", run->path, "%s", error->message);
    bw_cli_report(diagnostics);
    bw_run_announce(run, changes ? _("Reloaded") : _("Not reloaded: the old program goes on"),
                    changes);
    if (!changes)
        return FALSE;
    fflush(stdout);
    renew_cues(run, loaded->unit);
    bw_fault_log_forget_nodes(run->faults);
    bw_loaded_free(run->loaded);
    run->loaded = g_steal_pointer(&loaded);
    bw_run_revive(run);
    return TRUE;
}

/* The next update comes early to show the edit, unless the one before it did. */
static void
on_recompiled(BwLoaded *loaded, BwDiagnostics *diagnostics, gpointer data)
{
    Watching *self = data;

    if (reload(self->run, loaded, diagnostics) && self->timer)
        wait_for(self, self->due - self->step - g_get_monotonic_time());
    fflush(stdout);
}

gboolean
bw_run_watch(BwRun *run)
{
    const BwRunOptions *options = run->options;
    const BwLoadRequest request = { .path = run->path,
                                    .with = options->with,
                                    .flags =
                                        options->plain ? BW_COMPILE_PLAIN : BW_COMPILE_DEFAULT };
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    Watching self = { .run = run,
                      .loop = loop,
                      .step = (gint64)(options->dt * G_USEC_PER_SEC),
                      .due = g_get_monotonic_time() };
    BwRecompiler *recompiler = bw_recompiler_new(&request, run->loaded, on_recompiled, &self);
    const guint interrupt = g_unix_signal_add(SIGINT, on_interrupt, loop);
    const guint terminate = g_unix_signal_add(SIGTERM, on_interrupt, loop);

    bw_run_announce(run, _("Each saved edit is reloaded. Ctrl-C ends the run"), NULL);
    wait_for(&self, 0);
    g_main_loop_run(loop);
    g_clear_handle_id(&self.timer, g_source_remove);
    g_source_remove(interrupt);
    g_source_remove(terminate);
    bw_recompiler_free(recompiler);
    return !self.failed;
}
