#include "language/vm-text.h"
#include "model/level/play/private.h"

#define FRAME_MS 30
/* A level that cannot keep up runs slowly, rather than owing ever more. */
#define LONGEST_FRAME 0.25
#define MOST_WORK_US 100000

enum {
    STATE_CHANGED,
    TICKED,
    CHOSEN,
    DEBUGGED,
    MESSAGE,
    NOTICE,
    RELOADED,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(BwPlay, bw_play, G_TYPE_OBJECT)

static void
free_run(BwRun *run)
{
    if (run->level) {
        bw_level_listen(run->level, NULL, NULL);
        bw_interactions_listen(bw_level_interactions(run->level), NULL, NULL);
    }
    bw_world_destroy(run->world);
    bw_level_free(run->level);
    bw_mocks_free(run->mocks);
    bw_reloader_free(run->reloader);
    bw_file_watch_free(run->files);
    g_bytes_unref(run->bytecode);
    bw_fault_log_free(run->faults);
    g_hash_table_unref(run->switched);
    g_array_unref(run->cast);
    g_array_unref(run->spawned);
    g_hash_table_unref(run->awareness);
    g_free(run);
}

static BwRun *
new_run(void)
{
    BwRun *run = g_new(BwRun, 1);

    *run = (BwRun){
        .faults = bw_fault_log_new(NULL),
        .switched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .cast = g_array_new(FALSE, FALSE, sizeof(bw_entity_id)),
        .spawned = g_array_new(FALSE, FALSE, sizeof(bw_entity_id)),
        .awareness = g_hash_table_new(NULL, NULL),
    };
    return run;
}

/* ---- Hearing from the world ---- */

void
bw_play_log(BwPlay *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit(self, signals[MESSAGE], 0, text, FALSE);
}

void
bw_play_notify(BwPlay *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit(self, signals[NOTICE], 0, text);
}

void
bw_play_touch(BwPlay *self)
{
    g_signal_emit(self, signals[TICKED], 0);
}

/* Trees may still log and fault as a stop halts them. */
static void
on_log(void *user, bw_agent_id agent, G_GNUC_UNUSED const bw_node_info *node, const char *text)
{
    BwPlay *self = user;

    if (self->run)
        bw_play_log(self, _("%s: %s"), bw_play_name(self, agent), text);
}

static void
on_fault(void *user, const bw_fault *fault)
{
    BwPlay *self = user;
    g_autofree char *text = self->run ? bw_fault_log_add(self->run->faults, fault) : NULL;

    if (text)
        g_signal_emit(self, signals[MESSAGE], 0, text, TRUE);
}

static void
on_change(void *user, const bw_change_report *change)
{
    bw_reloader_hear(BW_PLAY(user)->run->reloader, change);
}

static void
on_speech(const bw_speech *speech, gpointer self)
{
    bw_play_log(self, _("%s: “%s”"), bw_play_name(self, speech->speaker), speech->text);
}

static void
on_happening(void *user, const bw_happening *happening)
{
    BwPlay *self = user;
    char text[256];

    if (happening->kind == BW_HAPPENING_SUBACTION)
        return;
    bw_interactions_describe(bw_level_interactions(self->run->level), happening, text, sizeof text);

    g_autofree char *line = bw_vm_text_translate(BW_VM_HAPPENING, text);
    bw_play_log(self, "%s", line);
}

/* ---- Starting and updating ---- */

static gboolean
make_world(BwPlay *self, GError **error)
{
    BwRun *run = self->run;
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.on_log = on_log;
    def.on_fault = on_fault;
    def.on_change = on_change;
    def.user = self;
    if (bw_world_create(&def, &run->world) != BW_OK) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            _("There is not enough memory to play the level"));
        return FALSE;
    }
    bw_play_name_entities(run);
    run->level = bw_level_new(run->world);
    run->scene = bw_level_scene(run->level);
    bw_level_listen(run->level, on_speech, self);
    bw_interactions_listen(bw_level_interactions(run->level), on_happening, self);
    bw_play_follow_cast(self);
    return bw_play_take_level(self, error);
}

static void
end_run(BwPlay *self, gboolean tells)
{
    BwRun *run = g_steal_pointer(&self->run);

    g_clear_handle_id(&self->timer, g_source_remove);
    if (!run)
        return;
    bw_play_stop_recording(self, run);
    if (tells)
        g_signal_emit(self, signals[STATE_CHANGED], 0);
    if (run->scene)
        bw_scene_forget(run->scene, self);
    free_run(run);
}

gboolean
bw_play_start(BwPlay *self, GError **error)
{
    bw_play_stop(self);
    bw_project_settle(bw_stage_get_project(self->stage));
    self->run = new_run();
    if (!make_world(self, error)) {
        end_run(self, FALSE);
        return FALSE;
    }
    bw_play_start_steering(self);
    self->run->actor = bw_play_is_actor(self, bw_play_get_player(self))
                           ? bw_play_get_player(self)
                           : bw_interactions_next(bw_level_interactions(self->run->level), true,
                                                  (bw_entity_id){ 0 });
    self->run->chosen = self->run->actor;
    g_signal_emit(self, signals[STATE_CHANGED], 0);
    bw_play_start_recording(self);
    return TRUE;
}

void
bw_play_stop(BwPlay *self)
{
    end_run(self, TRUE);
}

static void
update(BwPlay *self)
{
    bw_play_move_player(self);
    if (!bw_level_update(self->run->level, BW_PLAY_TICK))
        g_signal_emit(self, signals[MESSAGE], 0, bw_level_error(self->run->level), TRUE);
    bw_play_log_awareness(self);
}

static void
advance(BwPlay *self, double seconds, gint64 deadline)
{
    BwRun *run = self->run;

    run->owed += seconds;
    while (run->owed > BW_PLAY_TICK / 2) {
        if (run->session && bw_debug_session_poll(run->session)) {
            run->owed = 0;
            break;
        }
        update(self);
        run->owed = g_get_monotonic_time() > deadline ? 0 : run->owed - BW_PLAY_TICK;
        if (run->pause_at > 0 && bw_play_get_time(self) > run->pause_at - BW_PLAY_TICK / 2) {
            run->owed = 0;
            bw_play_set_playing(self, FALSE);
        }
    }
    bw_play_touch(self);
}

void
bw_play_advance(BwPlay *self, double seconds)
{
    advance(self, seconds, G_MAXINT64);
}

static gboolean
on_timer(gpointer data)
{
    BwPlay *self = data;
    const gint64 now = g_get_monotonic_time();
    const double seconds = MIN((double)(now - self->last_time) / G_USEC_PER_SEC, LONGEST_FRAME);

    self->last_time = now;
    advance(self, seconds * self->speed, now + MOST_WORK_US);
    return G_SOURCE_CONTINUE;
}

void
bw_play_set_timer(BwPlay *self, gboolean on)
{
    if (!on)
        self->run->pause_at = 0;
    if (on == (self->timer != 0))
        return;
    g_clear_handle_id(&self->timer, g_source_remove);
    self->last_time = g_get_monotonic_time();
    /* Below input and drawing, so that a heavy level slows itself and not the window. */
    if (on)
        self->timer = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, FRAME_MS, on_timer, self, NULL);
    g_signal_emit(self, signals[STATE_CHANGED], 0);
}

/* ---- The object ---- */

BwTrialState
bw_play_get_state(BwPlay *self)
{
    if (!self->run)
        return BW_TRIAL_STOPPED;
    return self->timer ? BW_TRIAL_PLAYING : BW_TRIAL_PAUSED;
}

void
bw_play_set_speed(BwPlay *self, double speed)
{
    self->speed = speed;
}

double
bw_play_get_time(BwPlay *self)
{
    return (double)bw_world_time(self->run->world) / G_USEC_PER_SEC;
}

BwStage *
bw_play_get_stage(BwPlay *self)
{
    return self->stage;
}

BwDebugger *
bw_play_get_debugger(BwPlay *self)
{
    return self->debugger;
}

BwLevel *
bw_play_get_level(BwPlay *self)
{
    return self->run->level;
}

bw_scene *
bw_play_get_scene(BwPlay *self)
{
    return self->run->scene;
}

BwPlay *
bw_play_new(BwStage *stage, BwDebugger *debugger)
{
    BwPlay *self = g_object_new(BW_TYPE_PLAY, NULL);

    self->stage = g_object_ref(stage);
    self->debugger = g_object_ref(debugger);
    g_signal_connect_object(debugger, "changed", G_CALLBACK(bw_play_follow_debugger), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(stage, "changed", G_CALLBACK(bw_play_follow_stage), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return self;
}

static void
bw_play_finalize(GObject *object)
{
    BwPlay *self = BW_PLAY(object);

    end_run(self, FALSE);
    g_object_unref(self->debugger);
    g_object_unref(self->stage);
    G_OBJECT_CLASS(bw_play_parent_class)->finalize(object);
}

static guint
add_signal(const char *name, guint arguments)
{
    return g_signal_new(name, BW_TYPE_PLAY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        arguments, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void
bw_play_class_init(BwPlayClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bw_play_finalize;
    signals[STATE_CHANGED] = add_signal("state-changed", 0);
    signals[TICKED] = add_signal("ticked", 0);
    signals[CHOSEN] = add_signal("chosen", 0);
    signals[DEBUGGED] = add_signal("debugged", 0);
    signals[MESSAGE] = add_signal("message", 2);
    signals[NOTICE] = add_signal("notice", 1);
    signals[RELOADED] = add_signal("reloaded", 0);
}

static void
bw_play_init(BwPlay *self)
{
    self->speed = 1;
}
