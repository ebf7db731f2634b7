/* What goes on in the running level, for people. */
#include "model/level/play/private.h"

static char *
describe_awareness(BwPlay *self, bw_entity_id guard, bw_entity_id target, bw_awareness awareness)
{
    const char *who = bw_play_name(self, guard), *whom = bw_play_name(self, target);

    if (awareness == BW_AWARENESS_DETECTED)
        return g_strdup_printf(_("%s has detected %s"), who, whom);
    if (awareness == BW_AWARENESS_NOTICED)
        return g_strdup_printf(_("%s has noticed %s"), who, whom);
    return g_strdup_printf(_("%s is aware of nobody now"), who);
}

void
bw_play_log_awareness(BwPlay *self)
{
    const bw_perception *perception = bw_level_perception(self->run->level);
    bw_guard_info info;

    for (bw_entity_id guard = { 0 };
         bw_is_entity(guard = bw_perception_next(perception, BW_PART_GUARD, guard));) {
        gpointer key = GUINT_TO_POINTER(guard.slot);

        bw_perception_get_guard(perception, guard, &info);
        if (info.awareness == GPOINTER_TO_UINT(g_hash_table_lookup(self->run->awareness, key)))
            continue;

        g_autofree char *text = describe_awareness(self, guard, info.threat, info.awareness);
        g_hash_table_insert(self->run->awareness, key, GUINT_TO_POINTER(info.awareness));
        bw_play_log(self, "%s", text);
    }
}

char *
bw_play_summarize(BwPlay *self, bw_awareness *awareness)
{
    const bw_perception *perception = bw_level_perception(self->run->level);
    const bw_entity_id player = bw_play_get_player(self);
    const bw_entity_id target =
        bw_is_entity(player) ? player : bw_perception_next(perception, BW_PART_TARGET, player);
    bw_target_info info;

    *awareness = BW_AWARENESS_UNAWARE;
    if (bw_play_read_flag(self, target, "down", FALSE)) {
        *awareness = BW_AWARENESS_DETECTED;
        return g_strdup_printf(_("%s is down"), bw_play_name(self, target));
    }
    if (!bw_perception_get_target(perception, target, &info))
        return g_strdup("");
    *awareness = info.awareness;
    if (info.awareness != BW_AWARENESS_UNAWARE)
        return describe_awareness(self, info.guard, target, info.awareness);
    if (info.meter > 0)
        return g_strdup_printf(_("%s has glimpsed %s"), bw_play_name(self, info.guard),
                               bw_play_name(self, target));
    return g_strdup_printf(_("%s is unseen"), bw_play_name(self, target));
}

/* ---- One entity ---- */

static const char *
guard_doing(const bw_guard_info *guard)
{
    static const char *const duties[] = {
        [BW_DUTY_ENGAGE] = N_("Engaging"),
        [BW_DUTY_COVER] = N_("Covering a way out"),
        [BW_DUTY_VANTAGE] = N_("Taking a vantage point"),
        [BW_DUTY_RESERVE] = N_("In reserve"),
    };
    static const char *const leads[] = {
        [BW_LEAD_SIGHT] = N_("Saw something"),     [BW_LEAD_SOUND] = N_("Heard something"),
        [BW_LEAD_CHANGE] = N_("Noticed a change"), [BW_LEAD_PARTNER] = N_("Misses a partner"),
        [BW_LEAD_BODY] = N_("Found a body"),
    };
    static const char *const states[] = { N_("Calm"), N_("Suspicious"), N_("Searching"),
                                          N_("Fighting") };

    if (guard->duty != BW_DUTY_OFF && guard->alertness != BW_ALERTNESS_SEARCHING)
        return _(duties[guard->duty]);
    if (guard->lead.kind != BW_LEAD_NOTHING && guard->alertness < BW_ALERTNESS_SEARCHING)
        return _(leads[guard->lead.kind]);
    return guard->talk == BW_TALK_TALKING ? _("Talking") : _(states[guard->alertness]);
}

static char *
describe_actor(BwPlay *self, bw_entity_id actor)
{
    const bw_interactions *interactions = bw_level_interactions(self->run->level);
    bw_activity_info activity = { .size = sizeof activity };
    GString *text = g_string_new(NULL);

    for (guint i = 0; bw_interactions_get_activity(interactions, actor, i, &activity); i++) {
        if (activity.state != BW_ACTIVITY_QUEUED)
            g_string_append_printf(text, text->len > 0 ? ", %s" : "%s", activity.label);
    }
    return g_string_free(text->len > 0 ? text : g_string_append(text, _("Idle")), FALSE);
}

char *
bw_play_describe(BwPlay *self, bw_entity_id entity)
{
    const bw_perception *perception = bw_level_perception(self->run->level);
    bw_guard_info guard;
    bw_target_info target;

    if (bw_play_read_flag(self, entity, "down", FALSE))
        return g_strdup(_("Down"));
    if (bw_perception_get_guard(perception, entity, &guard))
        return g_strdup(guard_doing(&guard));
    if (bw_play_is_actor(self, entity))
        return describe_actor(self, entity);
    if (bw_perception_get_target(perception, entity, &target) && *target.stance)
        return g_strdup_printf("%c%s", g_ascii_toupper(*target.stance), target.stance + 1);
    return g_strdup(bw_scene_walk_status(self->run->scene, entity, NULL) == BW_WALK_UNDER_WAY
                        ? _("Walking")
                        : "");
}

static void add_line(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void
add_line(GString *text, const char *format, ...)
{
    va_list arguments;

    if (text->len > 0)
        g_string_append_c(text, '\n');
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
}

static void
explain_sighting(BwPlay *self, const bw_sighting *seen, GString *text)
{
    const char *name = bw_play_name(self, seen->target);

    if (seen->visible) {
        add_line(text, _("Sees %s in the shape “%s”, with %u of %u rays clear."), name, seen->shape,
                 seen->bones_clear, seen->ray_count);
        add_line(text,
                 _("Detects in %.1f s: distance %.1f s, light ×%.2g, stance ×%.2g, alertness "
                   "×%.2g, difficulty ×%.2g."),
                 seen->seconds, seen->shape_seconds, seen->light_scale, seen->stance_scale,
                 seen->alertness_scale, seen->difficulty_scale);
    } else if (seen->shape) {
        add_line(
            text,
            g_dngettext(GETTEXT_PACKAGE,
                        "%s is in the shape “%s” but hidden: %u ray is clear, and it takes %u.",
                        "%s is in the shape “%s” but hidden: %u rays are clear, and it takes %u.",
                        seen->bones_clear),
            name, seen->shape, seen->bones_clear, seen->bones_needed);
    }
    if (seen->known && !seen->visible)
        add_line(text, _("Last knew where %s was %.0f s ago."), name, seen->last_known_age);
}

static void
explain_guard(BwPlay *self, bw_entity_id entity, const bw_guard_info *guard, GString *text)
{
    const bw_hearing *hearing = &guard->hearing;
    bw_sighting seen;

    for (guint i = 0; i < 3 && bw_perception_get_sighting(bw_level_perception(self->run->level),
                                                          entity, i, &seen);
         i++)
        explain_sighting(self, &seen, text);
    if (text->len == 0)
        add_line(text, _("Nobody is in sight."));
    if (hearing->sound && hearing->age < 10 && hearing->distance < G_MAXFLOAT)
        add_line(text,
                 hearing->heard ? _("Heard %s from %.1f m; it carries %.1f m.")
                                : _("Missed %s: the way is %.1f m, and it carries %.1f m."),
                 hearing->sound, hearing->distance, hearing->radius);
    if (*guard->role)
        add_line(text, _("Has the role %s."), guard->role);
}

char *
bw_play_explain(BwPlay *self, bw_entity_id entity)
{
    const bw_perception *perception = bw_level_perception(self->run->level);
    const bw_space *space = bw_scene_space(self->run->scene);
    bw_actor_info actor = { .size = sizeof actor };
    GString *text = g_string_new(NULL);
    bw_guard_info guard;
    bw_pose pose;

    if (bw_perception_get_guard(perception, entity, &guard)) {
        explain_guard(self, entity, &guard, text);
    } else if (bw_perception_get_target(perception, entity, &(bw_target_info){ 0 }) &&
               bw_scene_locate(self->run->scene, entity, &pose, NULL)) {
        pose.position.z += 1;
        add_line(text, _("Stands in %.0f%% light."),
                 100 * space->light(space->user, pose.position));
    }
    if (!bw_interactions_get_actor(bw_level_interactions(self->run->level), entity, &actor))
        return g_string_free(text, FALSE);
    if (bw_is_entity(actor.seat))
        add_line(text, _("Posture: %s, at %s."), actor.posture, bw_play_name(self, actor.seat));
    else
        add_line(text, _("Posture: %s."), actor.posture);
    if (bw_is_entity(actor.right))
        add_line(text, _("Holds %s."), bw_play_name(self, actor.right));
    if (bw_is_entity(actor.left) && !bw_same_entity(actor.left, actor.right))
        add_line(text, _("Holds %s."), bw_play_name(self, actor.left));
    if (actor.subaction)
        add_line(text, _("Just now: %s."), actor.subaction);
    return g_string_free(text, FALSE);
}
