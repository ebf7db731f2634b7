/* Perception in levels: the bridge to the scene, the checks of a layout, and samples/stealth. */
#include "emit/compile.h"
#include "run/level.h"
#include "stage.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

typedef struct {
    bw_program *program;
    bw_world *world;
    BwMocks *mocks;
    BwLevel *level;
    bw_scene *scene;
    bw_perception *perception;
    double dt;
    GString *speech;
    bw_awareness worst; /* Of the entity "player". */
} Play;

static void
on_speech(const bw_speech *speech, gpointer user)
{
    g_string_append_printf(((Play *)user)->speech, "%s ", speech->topic);
}

static void
on_fault(void *user G_GNUC_UNUSED, const bw_fault *fault)
{
    g_error("%s:%u: %s", fault->node->file, fault->node->line, fault->message);
}

static Play *
play_new(const char *path, gconstpointer hz)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwUnit) unit = bw_unit_load(path, diagnostics);
    g_autoptr(GBytes) bytes = bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics);
    bw_world_def def = BW_WORLD_DEF_DEFAULT;
    Play *play = g_new0(Play, 1);

    if (!bytes)
        bw_diagnostics_print(diagnostics, stderr);
    g_assert_nonnull(bytes);
    def.on_fault = on_fault;
    assert_ok(bw_program_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL,
                              &play->program, NULL));
    assert_ok(bw_world_create(&def, &play->world));
    play->mocks = bw_mocks_new(play->program);
    play->level = bw_level_new(play->world);
    play->scene = bw_level_scene(play->level);
    play->perception = bw_level_perception(play->level);
    play->dt = 1.0 / GPOINTER_TO_INT(hz);
    play->speech = g_string_new(NULL);
    bw_level_listen(play->level, on_speech, play);
    g_assert_true(bw_level_start(play->level, play->program, play->mocks, NULL));
    return play;
}

static void
play_free(Play *play)
{
    bw_world_destroy(play->world);
    bw_level_free(play->level);
    bw_mocks_free(play->mocks);
    bw_program_release(play->program);
    g_string_free(play->speech, TRUE);
    g_free(play);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Play, play_free)

static void
play_for(Play *play, double seconds)
{
    for (long left = lround(seconds / play->dt); left > 0; left--) {
        bw_target_info player;

        if (!bw_level_update(play->level, play->dt))
            g_error("%s", bw_level_error(play->level));
        bw_perception_get_target(play->perception, bw_scene_find(play->scene, "player"), &player);
        play->worst = MAX(play->worst, player.awareness);
    }
}

static bw_guard_info
guard_named(const Play *play, const char *id)
{
    bw_guard_info info;

    g_assert_true(bw_perception_get_guard(play->perception, bw_scene_find(play->scene, id), &info));
    return info;
}

static void
set(Play *play, const char *id, const char *name, const char *type, bw_value value)
{
    assert_ok(bw_scene_set(play->scene, bw_scene_find(play->scene, id),
                           bw_scene_find_property(play->scene, name, type), value, NOBODY));
}

static void
send(Play *play, const char *id, const char *input, const char *by)
{
    assert_ok(bw_scene_send(play->scene, bw_scene_find(play->scene, id), input,
                            bw_scene_find(play->scene, by)));
    play_for(play, 0.2);
}

/* ---- The bridge ---- */

static const char rooms[] =
    "<brick format='1' layer='mission'><import href='brickwork:perception'/>"
    "<sound name='Bang' radius='50' priority='0'/>"
    "<entity id='west' type='Area' position='-3 0 0'/>"
    "<entity id='east' type='Area' position='3 0 0' rotation='90' scale='2'>"
    "  <property name='size' value='3 3 2'/></entity>"
    "<entity id='door' type='Door' rotation='90'/>"
    "<entity id='way' type='Choke'><property name='door' value='door'/></entity>"
    "<entity id='g' type='Guard' position='-4 0 0'/>"
    "<entity id='player' type='Target' position='3 0 0'/>"
    "</brick>";

static float
distance_heard(Play *play)
{
    assert_ok(bw_perception_sound(play->perception, "Bang", (bw_vec3){ 3, 0, 0 }, NOBODY));
    return guard_named(play, "g").hearing.distance;
}

static void
test_layout_follows(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(Play) play =
        play_new(bw_scratch_write(scratch, "a.brick.xml", rooms), GINT_TO_POINTER(20));
    const bw_entity_id way = bw_scene_find(play->scene, "way");
    bw_area_info east;

    play_for(play, 1);
    g_assert_cmpint(play->worst, ==, BW_AWARENESS_UNAWARE);
    g_assert_true(
        bw_perception_get_area(play->perception, bw_scene_find(play->scene, "east"), &east));
    assert_near(east.corners[0].x, 6);
    assert_near(east.corners[0].y, -3);
    assert_near(distance_heard(play), 11);
    send(play, "door", "Open", "g");
    assert_near(distance_heard(play), 7);
    play_for(play, 2);
    g_assert_cmpint(play->worst, ==, BW_AWARENESS_DETECTED);

    send(play, "door", "Close", "g");
    assert_ok(bw_entity_destroy(play->world, bw_scene_find(play->scene, "door")));
    assert_near(distance_heard(play), 7);
    assert_ok(bw_scene_place(play->scene, way, (bw_pose){ { 0, 3, 0 }, 0 }));
    assert_near(distance_heard(play), 5 + 3 * G_SQRT2);

    g_assert_true(bw_level_switch(play->level, "a", FALSE));
    play_for(play, 0.1);
    for (bw_part part = BW_PART_GUARD; part <= BW_PART_BODY; part++)
        assert_same(bw_perception_next(play->perception, part, NOBODY), NOBODY);
}

/* Each step is an input to the door and who sends it, while the guard looks away. */
static bw_lead_kind
lead_after(const char *steps)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(Play) play =
        play_new(bw_scratch_write(scratch, "a.brick.xml", rooms), GINT_TO_POINTER(20));
    g_auto(GStrv) words = g_strsplit(steps, " ", -1);

    set(play, "player", "team", "int", (bw_value){ .integer = 1 });
    set(play, "g", "_rotation", "float", (bw_value){ .number = 180 });
    for (char **word = words; *word; word += 2)
        send(play, "door", word[0], word[1]);
    set(play, "g", "_rotation", "float", (bw_value){ .number = 0 });
    play_for(play, 1);
    return guard_named(play, "g").lead.kind;
}

static void
test_doors(void)
{
    g_assert_cmpint(lead_after("Open player"), ==, BW_LEAD_CHANGE);
    g_assert_cmpint(lead_after("Open player Close player"), ==, BW_LEAD_NOTHING);
    g_assert_cmpint(lead_after("Open player Close g Open player"), ==, BW_LEAD_CHANGE);
    g_assert_cmpint(lead_after("Open g"), ==, BW_LEAD_NOTHING);
    g_assert_cmpint(lead_after("Open g Close player"), ==, BW_LEAD_NOTHING);
    g_assert_cmpint(lead_after("Open g Close player Open player"), ==, BW_LEAD_NOTHING);
}

static void
test_properties(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(Play) play =
        play_new(bw_scratch_write(scratch, "a.brick.xml", rooms), GINT_TO_POINTER(20));
    const bw_entity_id guard = bw_scene_find(play->scene, "g");
    bw_target_info target;

    set(play, "g", "stance", "string", text_value("running"));
    g_assert_true(bw_perception_get_target(play->perception, guard, &target));
    g_assert_cmpstr(target.stance, ==, "running");
    set(play, "g", "down", "bool", (bw_value){ .boolean = true });
    assert_same(bw_perception_next(play->perception, BW_PART_GUARD, NOBODY), NOBODY);
    assert_same(bw_perception_next(play->perception, BW_PART_BODY, NOBODY), guard);
    set(play, "g", "down", "bool", (bw_value){ .boolean = false });
    assert_same(bw_perception_next(play->perception, BW_PART_BODY, NOBODY), NOBODY);

    set(play, "g", "senses", "string", text_value("Nobody"));
    g_assert_false(bw_level_update(play->level, 0.1));
    g_assert_cmpstr(bw_level_error(play->level), ==,
                    "No <senses> is named \"Nobody\", for the entity \"g\"");
    play_for(play, 0.1);
    g_assert_cmpstr(guard_named(play, "g").senses, ==, "Default");
}

static void
strike_speaker(const bw_speech *speech G_GNUC_UNUSED, gpointer play)
{
    set(play, "g", "down", "bool", (bw_value){ .boolean = true });
}

static void
test_scene_answers_speech(void)
{
    static const char mutter[] =
        "<brick format='1' layer='mission'><import href='brickwork:perception'/>"
        "<conversation name='C' speakers='1'><line text='a'/></conversation>"
        "<tree name='Talk'><StartTalk conversation='C'/></tree>"
        "<entity id='g' type='Guard' tree='Talk'/></brick>";
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(Play) play =
        play_new(bw_scratch_write(scratch, "a.brick.xml", mutter), GINT_TO_POINTER(20));

    bw_level_listen(play->level, strike_speaker, play);
    play_for(play, 1);
    assert_same(bw_perception_next(play->perception, BW_PART_BODY, NOBODY),
                bw_scene_find(play->scene, "g"));
}

/* ---- The sample ---- */

/* Plays a scene of a copy of the sample, with one change to its tuning. */
static bw_awareness
outcome(gconstpointer hz, const char *scene, const char *from, const char *to)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autofree char *folder = bw_test_source_path("samples/stealth/");
    g_autoptr(GPtrArray) paths = bw_test_list_files(folder, ".xml");

    BW_EACH(char, path, paths) {
        g_autofree char *contents = NULL;

        g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));

        g_autoptr(GString) text = g_string_new(contents);
        if (from && g_str_has_suffix(path, "/tuning.xml"))
            g_assert_cmpuint(g_string_replace(text, from, to, 0), ==, 1);
        bw_scratch_write(scratch, strstr(path, "samples/stealth/"), text->str);
    }

    g_autofree char *name = g_strdup_printf("samples/stealth/%s.brick.xml", scene);
    g_autoptr(Play) play = play_new(bw_scratch_path(scratch, name), hz);
    play_for(play, 50);
    return play->worst;
}

static void
test_routes(gconstpointer hz)
{
    g_assert_cmpint(outcome(hz, "heist", NULL, NULL), ==, BW_AWARENESS_UNAWARE);
    g_assert_cmpint(outcome(hz, "scenes/careful", NULL, NULL), ==, BW_AWARENESS_UNAWARE);
    g_assert_cmpint(outcome(hz, "scenes/careless", NULL, NULL), ==, BW_AWARENESS_DETECTED);
    /* Eyes in the back of the head, and then none for the upright. */
    g_assert_cmpint(
        outcome(hz, "scenes/careful", "range=\"0 1\" time=\"2 4\"", "range=\"0 30\" time=\"0.01\""),
        ==, BW_AWARENESS_DETECTED);
    g_assert_cmpint(outcome(hz, "scenes/careless", "<vantage ",
                            "<stance name='running' scale='99'/>"
                            "<stance name='standing' scale='999'/><vantage "),
                    ==, BW_AWARENESS_UNAWARE);
}

static const char *const watch[] = { "ames", "brandt", "cole", "dunn", "egan" };

static void
test_cornered(gconstpointer hz)
{
    g_autofree char *path = bw_test_source_path("samples/stealth/scenes/cornered.brick.xml");
    g_autoptr(Play) play = play_new(path, hz);
    g_autoptr(GHashTable) chokes = g_hash_table_new(NULL, NULL);
    const bw_entity_id study = bw_scene_find(play->scene, "study");
    int inside = 0;

    play_for(play, 13);
    for (gsize i = 0; i < G_N_ELEMENTS(watch); i++) {
        const bw_guard_info guard = guard_named(play, watch[i]);
        const bw_vec3 at = guard.pose.position;

        inside += bw_perception_area_at(play->perception, at).slot == study.slot;
        if (guard.duty == BW_DUTY_COVER && hypotf(at.x - guard.spot.x, at.y - guard.spot.y) < 0.2F)
            g_hash_table_add(chokes, GUINT_TO_POINTER(guard.choke.slot));
    }
    g_assert_cmpint(inside, ==, 2);
    g_assert_cmpuint(g_hash_table_size(chokes), ==, 3);
    play_for(play, 40);
    bw_assert_contains(play->speech->str, "Lost");
    bw_assert_contains(play->speech->str, "StandDown");
    for (gsize i = 0; i < G_N_ELEMENTS(watch); i++)
        g_assert_cmpint(guard_named(play, watch[i]).alertness, ==, BW_ALERTNESS_CALM);
}

static void
test_terrace(gconstpointer hz)
{
    g_autofree char *path = bw_test_source_path("samples/stealth/scenes/terrace.brick.xml");
    g_autoptr(Play) play = play_new(path, hz);

    play_for(play, 20);

    const char *bark = strstr(play->speech->str, "Unreachable");
    g_assert_nonnull(bark);
    bw_assert_lacks(bark + 1, "Unreachable");
    for (gsize i = 0; i < G_N_ELEMENTS(watch); i++) {
        const bw_entity_id guard = bw_scene_find(play->scene, watch[i]);
        bw_sighting sighting;

        g_assert_cmpint(guard_named(play, watch[i]).duty, ==, BW_DUTY_VANTAGE);
        g_assert_true(bw_perception_get_sighting(play->perception, guard, 0, &sighting));
        g_assert_true(sighting.visible);
        g_assert_cmpint(bw_scene_walk_status(play->scene, guard, NULL), <=, BW_WALK_ARRIVED);
        g_assert_cmpint(bw_scene_walk_status(play->scene, guard, NULL), !=, BW_WALK_UNDER_WAY);
    }
}

static void
test_story(void)
{
    g_autoptr(BwOutcome) run = bw_test_command(
        NULL, "run", "samples/stealth/scenes/bottle.brick.xml", "--ticks", "100", NULL);
    g_autoptr(BwOutcome) trace = bw_test_command(NULL, "run", "samples/stealth/heist.brick.xml",
                                                 "--ticks", "30", "--trace", NULL);

    bw_assert_status(run, 0);
    bw_assert_contains(run->out, "[9.1 s, ames] “Stay here. I'll have a look.”");
    bw_assert_contains(trace->out, "ames\n    says “What does he keep in that study, anyway?”");
}

void
add_scene_tests(void)
{
    g_test_add_func("/perception/layout-follows", test_layout_follows);
    g_test_add_func("/perception/doors", test_doors);
    g_test_add_func("/perception/properties", test_properties);
    g_test_add_func("/perception/scene-answers-speech", test_scene_answers_speech);
    g_test_add_func("/perception/sample/story", test_story);
#ifdef BW_HAVE_NAVIGATION
    add_at_both_rates("sample/routes", test_routes);
    add_at_both_rates("sample/cornered", test_cornered);
    add_at_both_rates("sample/terrace", test_terrace);
#endif
}
