#include "views/bw-run-log.h"
#include "views/level/play/private.h"

#define STEP_SECONDS 0.1
#define SLOWEST 0.25 /* Each speed in the list is twice the one before. */

G_DEFINE_FINAL_TYPE(BwPlayBar, bw_play_bar, ADW_TYPE_BIN)

static BwPlan *
plan_of(BwPlayBar *self)
{
    return bw_level_page_get_plan(self->page);
}

/* ---- As the plan's guest ---- */

static gboolean
locate(const BwEntity *entity, bw_pose *pose, gpointer data)
{
    const bw_scene *scene = bw_play_get_scene(BW_PLAY_BAR(data)->play);

    /* These only guide a designer, and would be taken for something in the level. */
    if (!entity->block && (bw_entity_type_is(entity->type, "_Waypoint") ||
                           bw_entity_type_is(entity->type, "_AmbientLight")))
        return FALSE;
    return bw_scene_locate(scene, bw_scene_find(scene, entity->id), pose, NULL);
}

static gboolean
read_flag(const BwEntity *entity, const char *property, gboolean placed, gpointer data)
{
    BwPlay *play = BW_PLAY_BAR(data)->play;

    return bw_play_read_flag(play, bw_scene_find(bw_play_get_scene(play), entity->id), property,
                             placed);
}

static const char *
hint_for(BwPlay *play)
{
    if (bw_is_entity(bw_play_get_player(play)))
        return _(
            "Click or W A S D to walk · Shift runs · C crouches · E uses · Right-click for more");
    if (bw_is_entity(bw_play_get_actor(play)))
        return _("Click someone to choose them, and then an object to give an order");
    return _("Give an entity the id “player” to steer it. Click anyone to see what they think");
}

/* ---- Following the level ---- */

static void
on_ticked(BwPlayBar *self)
{
    BwPlay *play = self->play;
    g_autofree char *time = g_strdup_printf(_("%.1f s"), bw_play_get_time(play));
    bw_pose pose;

    if (!g_str_equal(time, gtk_label_get_text(self->clock)))
        gtk_label_set_text(self->clock, time);
    if (self->keys != 0 &&
        bw_scene_locate(bw_play_get_scene(play), bw_play_get_player(play), &pose, NULL))
        bw_plan_keep_in_view(plan_of(self), pose.position);
    gtk_widget_queue_draw(GTK_WIDGET(plan_of(self)));
}

/* Panels take room from the plan, which should go on showing all if it did. */
static void
keep_all_in_view(BwPlayBar *self)
{
    BwPlan *plan = plan_of(self);
    const BwExtent seen = bw_plan_seen(plan, 0);
    BwExtent all;

    if (!bw_sketch_measure(plan->sketch, NULL, &all) || all.left < seen.left ||
        all.right > seen.right || all.bottom < seen.bottom || all.top > seen.top)
        return;
    plan->wants_fit = TRUE;
    gtk_widget_queue_allocate(GTK_WIDGET(plan));
}

/* A panel without a title has no tab. */
static void
show_tab(BwPlayBar *self, BwSide side, GtkWidget *panel, const char *title)
{
    GtkWidget *stack = gtk_widget_get_parent(panel);

    if (!title && stack && gtk_stack_get_visible_child(GTK_STACK(stack)) == panel)
        bw_level_page_show_panel(self->page, bw_level_page_get_panels(self->page, side)->pdata[0]);
    bw_level_panel_set_title(panel, title);
}

static void
show_panels(BwPlayBar *self, gboolean shown)
{
    const gboolean has_guards =
        shown && bw_is_entity(bw_perception_next(bw_level_perception(bw_play_get_level(self->play)),
                                                 BW_PART_GUARD, (bw_entity_id){ 0 }));

    show_tab(self, BW_SIDE_RIGHT, self->panel, shown ? _("Playing") : NULL);
    show_tab(self, BW_SIDE_RIGHT, self->senses, has_guards ? _("Senses") : NULL);
    show_tab(self, BW_SIDE_BOTTOM, self->tree, shown ? _("Tree") : NULL);
    if (!shown)
        return;
    /* The log stays, to be read afterwards. */
    show_tab(self, BW_SIDE_BOTTOM, self->log, _("Log"));
    bw_level_page_show_panel(self->page, self->panel);
    bw_level_page_show_panel(self->page, self->log);
}

static void
on_state_changed(BwPlayBar *self)
{
    const BwTrialState state = bw_play_get_state(self->play);
    const gboolean is_playing = state == BW_TRIAL_PLAYING, is_guest = state != BW_TRIAL_STOPPED;
    const char *verb = is_playing ? _("Pause") : _("Play");

    adw_button_content_set_label(self->verb, verb);
    adw_button_content_set_icon_name(self->verb, is_playing ? "media-playback-pause-symbolic"
                                                            : "media-playback-start-symbolic");
    bw_widget_set_name(self->run, verb);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->run),
                                is_playing ? _("Pause (F6)") : _("Play the Level (F5)"));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->run),
                                   is_playing ? "play.pause" : "play.run");
    gtk_widget_set_visible(self->controls, is_guest);
    if (is_guest == self->is_guest)
        return;

    self->is_guest = is_guest;
    self->keys = 0;
    self->guest.hint = is_guest ? hint_for(self->play) : NULL;
    bw_play_bar_close_menu(self);
    bw_plan_set_guest(plan_of(self), is_guest ? &self->guest : NULL, self);
    show_panels(self, is_guest);
    keep_all_in_view(self);
    if (is_guest)
        on_ticked(self);
}

static void
on_message(BwPlayBar *self, const char *text, gboolean is_fault)
{
    bw_run_log_add(BW_RUN_LOG(self->log), bw_play_get_time(self->play), text, is_fault);
}

static void
on_speed_picked(BwPlayBar *self)
{
    if (!self->play)
        return;
    bw_play_set_speed(self->play, SLOWEST * (1U << gtk_drop_down_get_selected(self->speed)));
    gtk_widget_grab_focus(GTK_WIDGET(plan_of(self)));
}

/* ---- Actions ---- */

static gboolean
ensure_started(BwPlayBar *self)
{
    g_autoptr(GError) error = NULL;

    if (bw_play_get_state(self->play) != BW_TRIAL_STOPPED)
        return TRUE;
    bw_run_log_clear(BW_RUN_LOG(self->log));
    if (bw_play_start(self->play, &error))
        return TRUE;
    bw_level_page_tell(self->page, error->message);
    return FALSE;
}

static void
activate(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter)
{
    BwPlayBar *self = BW_PLAY_BAR(widget);

    if (g_str_equal(action, "play.stop")) {
        bw_play_stop(self->play);
    } else if (g_str_equal(action, "play.pause")) {
        bw_play_set_playing(self->play, FALSE);
    } else if (ensure_started(self)) {
        if (g_str_equal(action, "play.step"))
            bw_play_step(self->play, STEP_SECONDS);
        else
            bw_play_set_playing(self->play, TRUE);
    }
    if (gtk_widget_get_mapped(GTK_WIDGET(plan_of(self))))
        gtk_widget_grab_focus(GTK_WIDGET(plan_of(self)));
}

/* ---- The object ---- */

static GtkWidget *
add_panel(BwLevelPage *page, BwSide side, GtkWidget *panel)
{
    bw_level_page_add_panel(page, side, NULL, panel);
    return panel;
}

BwPlay *
bw_level_page_add_play(BwLevelPage *page, BwDebugger *debugger)
{
    BwPlayBar *self = g_object_new(BW_TYPE_PLAY_BAR, NULL);
    BwPlay *play = bw_play_new(bw_level_page_get_stage(page), debugger);

    self->page = page;
    self->play = play;
    self->panel = add_panel(page, BW_SIDE_RIGHT, bw_play_panel_new(self));
    self->senses = add_panel(page, BW_SIDE_RIGHT, bw_senses_panel_new(play));
    self->log = add_panel(page, BW_SIDE_BOTTOM, g_object_new(BW_TYPE_RUN_LOG, NULL));
    bw_run_log_set_name(BW_RUN_LOG(self->log), _("Level Log"));
    self->tree = add_panel(page, BW_SIDE_BOTTOM, bw_play_tree_new(play));
    bw_level_page_set_play_bar(page, GTK_WIDGET(self));
    g_signal_connect_swapped(play, "state-changed", G_CALLBACK(on_state_changed), self);
    g_signal_connect_swapped(play, "ticked", G_CALLBACK(on_ticked), self);
    g_signal_connect_swapped(play, "debugged", G_CALLBACK(keep_all_in_view), self);
    g_signal_connect_swapped(play, "message", G_CALLBACK(on_message), self);
    g_signal_connect_object(play, "ticked", G_CALLBACK(bw_run_log_end_tick), self->log,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(play, "notice", G_CALLBACK(bw_level_page_tell), page,
                            G_CONNECT_SWAPPED);
    on_state_changed(self);
    return play;
}

/* Nothing should happen unseen, behind another tab. */
static void
bw_play_bar_unmap(GtkWidget *widget)
{
    BwPlayBar *self = BW_PLAY_BAR(widget);

    GTK_WIDGET_CLASS(bw_play_bar_parent_class)->unmap(widget);
    if (self->play)
        bw_play_set_playing(self->play, FALSE);
}

static void
bw_play_bar_dispose(GObject *object)
{
    BwPlayBar *self = BW_PLAY_BAR(object);

    if (self->play) {
        g_signal_handlers_disconnect_by_data(self->play, self);
        if (self->is_guest)
            bw_plan_set_guest(plan_of(self), NULL, NULL);
        bw_play_stop(self->play);
    }
    g_clear_object(&self->play);
    bw_play_bar_close_menu(self);
    /* Or both the template and the bin would unparent it. */
    adw_bin_set_child(ADW_BIN(self), NULL);
    gtk_widget_dispose_template(GTK_WIDGET(self), BW_TYPE_PLAY_BAR);
    G_OBJECT_CLASS(bw_play_bar_parent_class)->dispose(object);
}

static void
bw_play_bar_class_init(BwPlayBarClass *class)
{
    static const char *const actions[] = { "play.run", "play.pause", "play.step", "play.stop" };
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = bw_play_bar_dispose;
    widget_class->unmap = bw_play_bar_unmap;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/brickwork/editor/level/play/bw-play-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, BwPlayBar, box);
    gtk_widget_class_bind_template_child(widget_class, BwPlayBar, controls);
    gtk_widget_class_bind_template_child(widget_class, BwPlayBar, verb);
    gtk_widget_class_bind_template_child(widget_class, BwPlayBar, run);
    gtk_widget_class_bind_template_child(widget_class, BwPlayBar, speed);
    gtk_widget_class_bind_template_child(widget_class, BwPlayBar, clock);
    gtk_widget_class_bind_template_callback(widget_class, on_speed_picked);
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_class_install_action(widget_class, actions[i], NULL, activate);
}

static void
bw_play_bar_init(BwPlayBar *self)
{
    self->overlays = (1U << BW_OVERLAY_COUNT) - 1;
    self->guest = (BwPlanGuest){ .draw_under = bw_draw_play_under,
                                 .draw_over = bw_draw_play_over,
                                 .locate = locate,
                                 .read_flag = read_flag,
                                 .click = bw_play_bar_click,
                                 .key = bw_play_bar_key };
    gtk_widget_init_template(GTK_WIDGET(self));
}
