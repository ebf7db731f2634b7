#include "bricks/composition.h"
#include "cli.h"
#include "document/spelling.h"
#include "run/cues.h"
#include "run/faults.h"
#include "run/scripts.h"
#include "run/story.h"

enum {
    MAX_AGENTS = 1000000
};
/* Keeps the clock, which counts microseconds in 64 bits, far from its end. */
static const double max_seconds = 1e12;

typedef struct {
    char *tree;
    guint64 ticks, agents, seed;
    double dt;
    GStrv mocks, raises, with;
    gboolean trace, plain;
} Options;

typedef struct {
    const Options *options;
    bw_world *world;
    BwLevel *level; /* NULL unless a brick is played. */
    BwStory *story; /* NULL without --trace. */
    BwFaultLog *faults;
    BwCues *cues;
    GArray *agents;
    GPtrArray *extra_mocks; /* For the programs of dynamic bricks. */
} Run;

static void
options_clear(Options *options)
{
    g_free(options->tree);
    g_strfreev(options->mocks);
    g_strfreev(options->raises);
    g_strfreev(options->with);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* ---- Options ---- */

static gboolean
parse_dt(const char *text, Options *options)
{
    char *end = NULL;

    if (text)
        options->dt = g_ascii_strtod(text, &end);
    if (text && (end == text || *end != '\0' || !(options->dt >= 0))) {
        bw_cli_usage(_("--dt takes seconds, such as 0.1, not “%s”"), text);
        return FALSE;
    }
    if (!(options->dt * (double)options->ticks <= max_seconds)) {
        bw_cli_usage(_("--ticks times --dt is more than the clock can hold"));
        return FALSE;
    }
    return TRUE;
}

static GStrv
parse_options(char **argv, Options *options)
{
    g_autofree char *ticks = NULL;
    g_autofree char *dt = NULL;
    g_autofree char *agents = NULL;
    g_autofree char *seed = NULL;
    const GOptionEntry entries[] = {
        { "tree", 0, 0, G_OPTION_ARG_STRING, &options->tree,
          N_("The tree to run, if not the main one"), N_("NAME") },
        { "ticks", 0, 0, G_OPTION_ARG_STRING, &ticks, N_("How many updates to run (100)"), "N" },
        { "dt", 0, 0, G_OPTION_ARG_STRING, &dt, N_("The time that each update adds (0.1)"),
          N_("SECONDS") },
        { "agents", 0, 0, G_OPTION_ARG_STRING, &agents, N_("How many agents run the tree (1)"),
          "N" },
        { "seed", 0, 0, G_OPTION_ARG_STRING, &seed, N_("The seed of random numbers (0)"), "N" },
        { "mock", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->mocks,
          N_("A host node’s results, one for each call, the last repeating"), N_("NAME=RESULT,…") },
        { "raise", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->raises,
          N_("An event that every agent gets before that tick"), N_("“TICK:EVENT FIELD=VALUE…”") },
        BW_CLI_OPTION_WITH(&options->with),
        { "trace", 0, 0, G_OPTION_ARG_NONE, &options->trace, N_("Tell what happens in each tick"),
          NULL },
        BW_CLI_OPTION_PLAIN(&options->plain),
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) paths = bw_cli_parse(argv, entries, 1, 1);

    if (!paths || !bw_cli_parse_count("--ticks", ticks, 0, G_MAXUINT32, &options->ticks) ||
        !bw_cli_parse_count("--agents", agents, 1, MAX_AGENTS, &options->agents) ||
        !bw_cli_parse_count("--seed", seed, 0, G_MAXUINT64, &options->seed) ||
        !parse_dt(dt, options))
        return NULL;
    return g_steal_pointer(&paths);
}

/* ---- Running ---- */

static void
on_log(void *user, bw_agent_id agent, const bw_node_info *node, const char *text)
{
    const Run *run = user;

    (void)node;
    if (run->story) {
        bw_story_log(run->story, text);
        return;
    }

    g_autofree char *seconds = bw_format_seconds(bw_world_time(run->world));
    g_autofree char *name = run->level ? bw_level_name_agent(run->level, agent) : NULL;
    if (name)
        printf(_("[%s s, %s] %s\n"), seconds, name, text);
    else if (run->options->agents > 1)
        printf(_("[%s s, agent %u] %s\n"), seconds, agent.slot, text);
    else
        printf(_("[%s s] %s\n"), seconds, text);
}

static void
on_speech(const bw_speech *speech, gpointer user)
{
    const Run *run = user;
    g_autofree char *quoted = g_strdup_printf(_("“%s”"), speech->text);

    if (run->story)
        bw_story_speech(run->story, speech);
    else
        on_log(user, speech->speaker, NULL, quoted);
}

/* Without --trace, only what starts and ends, and what changes hands on the way. */
static void
on_happening(void *user, const bw_happening *happening)
{
    const Run *run = user;
    char text[512];

    bw_interactions_describe(bw_level_interactions(run->level), happening, text, sizeof text);
    if (run->story) {
        bw_story_happening(run->story, happening->actor, text);
    } else if (happening->kind == BW_HAPPENING_STARTED || happening->kind == BW_HAPPENING_ENDED ||
               happening->step == BW_STEP_KIND_PICK_UP ||
               happening->step == BW_STEP_KIND_PUT_DOWN) {
        /* The world's clock has yet to take this update's step. */
        g_autofree char *seconds =
            bw_format_seconds(bw_world_time(run->world) + (int64_t)(run->options->dt * 1e6 + 0.5));
        printf(_("[%s s] %s\n"), seconds, text);
    }
}

static void
on_fault(void *user, const bw_fault *fault)
{
    const Run *run = user;
    g_autofree char *text = bw_fault_log_add(run->faults, fault);

    if (run->story)
        bw_story_fault(run->story, fault);
    if (text) {
        fflush(stdout);
        fprintf(stderr, "%s\n", text);
    }
}

/* The name of the tree to run, or NULL after reporting why there is none. */
static const char *
choose_tree(const Run *run, const bw_program *program, const char *path)
{
    const char *wanted = run->options->tree;
    const bw_tree_id chosen = bw_world_find_tree(run->world, wanted);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const bw_tree_info *tree;

    for (uint32_t i = 0; (tree = bw_program_tree(program, i)); i++) {
        if (tree->event && g_strcmp0(tree->name, wanted) == 0) {
            bw_cli_fail(_("“%s” handles the event “%s”, so an agent cannot run it"), wanted,
                        tree->event);
            return NULL;
        }
        if (tree->event)
            continue;
        if (chosen.index != 0 && bw_world_find_tree(run->world, tree->name).index == chosen.index)
            return tree->name;
        g_ptr_array_add(names, (gpointer)tree->name);
    }

    const char *closest = wanted ? bw_closest_name(wanted, names) : NULL;
    if (closest)
        bw_cli_fail(_("%s has no tree “%s”. Did you mean “%s”?"), path, wanted, closest);
    else if (wanted)
        bw_cli_fail(_("%s has no tree “%s”"), path, wanted);
    else if (names->len > 0)
        bw_cli_fail(_("%s has no main tree; name one, as in --tree “%s”"), path,
                    (const char *)names->pdata[0]);
    else
        bw_cli_fail(_("%s has no tree to run"), path);
    return NULL;
}

static char *
describe_level(const Run *run)
{
    const bw_scene *scene = bw_level_scene(run->level);
    bw_world_stats stats = { .size = sizeof stats };
    guint count = 0;

    for (bw_entity_id at = { 0 };
         (at = bw_scene_next(scene, (bw_entity_type_id){ 0 }, at)).generation;)
        count++;
    bw_world_get_stats(run->world, &stats);

    g_autofree char *entities =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u entity", "%u entities", count), count);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s, %u agent", "%s, %u agents", stats.agents), entities,
        stats.agents);
}

static char *
describe_statuses(const Run *run)
{
    GString *statuses = g_string_new(NULL);
    guint counts[BW_TICK_CHILD] = { 0 };

    for (guint i = 0; i < run->agents->len; i++)
        counts[bw_agent_status(run->world, g_array_index(run->agents, bw_agent_id, i))]++;
    for (bw_status status = BW_IDLE; status < BW_TICK_CHILD; status++) {
        if (counts[status] == 0)
            continue;
        g_string_append(statuses, statuses->len ? ", " : "");
        if (run->agents->len > 1)
            g_string_append_printf(statuses, "%u ", counts[status]);
        g_string_append(statuses, bw_status_name(status));
    }
    return g_string_free(statuses, FALSE);
}

static void
summarize(const Run *run, const char *name)
{
    const unsigned long ticks = run->options->ticks;
    const unsigned long faults = bw_fault_log_count(run->faults);
    g_autofree char *seconds = bw_format_seconds(bw_world_time(run->world));
    g_autofree char *state = run->agents->len > 0 ? describe_statuses(run) : describe_level(run);

    printf(g_dngettext(GETTEXT_PACKAGE, "%s after %lu tick (%s s): %s\n",
                       "%s after %lu ticks (%s s): %s\n", ticks),
           name, ticks, seconds, state);
    if (faults > 0)
        printf(g_dngettext(GETTEXT_PACKAGE, "%lu fault\n", "%lu faults\n", faults), faults);
}

/* Returns the name of the tree that they run, or NULL after reporting a failure. */
static const char *
spawn_agents(Run *run, const bw_program *program, const char *path)
{
    const char *tree = choose_tree(run, program, path);
    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(run->world, tree));

    g_array_set_size(run->agents, tree ? (guint)run->options->agents : 0);
    for (guint i = 0; i < run->agents->len; i++) {
        if (bw_agent_spawn(run->world, &def, &g_array_index(run->agents, bw_agent_id, i)) !=
            BW_OK) {
            bw_cli_fail("%s: %s", path, bw_world_error(run->world));
            return NULL;
        }
    }
    return tree;
}

/* A level in source has its dynamic bricks compiled in. A compiled one gets each as a program of
   its own, as a game would. */
static gboolean
add_dynamic_brick(Run *run, const BwLoaded *loaded, const char *path)
{
    if (loaded->unit) {
        const BwBrick *brick = bw_composition_find_brick(bw_unit_composition(loaded->unit), path);

        return bw_level_switch(run->level, brick->name, TRUE) ||
               !bw_cli_fail("%s: %s", path, bw_level_error(run->level));
    }

    g_autoptr(BwLoaded) extra = bw_cli_load(path, BW_COMPILE_DEFAULT);
    if (!extra)
        return FALSE;
    if (!bw_program_is_level(extra->program))
        return !bw_cli_fail("%s: %s", path, _("This is a source file, and not a brick"));

    BwMocks *mocks = bw_mocks_new(extra->program);
    g_ptr_array_add(run->extra_mocks, mocks);
    return bw_level_start(run->level, extra->program, mocks, NULL) ||
           !bw_cli_fail("%s: %s", path, bw_level_error(run->level));
}

/* Returns what to call the run, or NULL after reporting a failure. */
static const char *
start(Run *run, const BwLoaded *loaded, BwMocks *mocks, const char *path)
{
    if (!run->level) {
        if (bw_world_link(run->world, loaded->program) == BW_OK &&
            bw_mocks_bind(mocks, run->world) == BW_OK)
            return spawn_agents(run, loaded->program, path);
        bw_cli_fail("%s: %s", path, bw_world_error(run->world));
        return NULL;
    }
    if (!bw_level_start(run->level, loaded->program, mocks, NULL)) {
        bw_cli_fail("%s: %s", path, bw_level_error(run->level));
        return NULL;
    }

    const char *name = NULL;
    for (uint32_t i = 0; bw_scene_brick(bw_level_scene(run->level), i); i++)
        name = bw_scene_brick(bw_level_scene(run->level), i);
    for (char **with = run->options->with; with && *with; with++) {
        if (!add_dynamic_brick(run, loaded, *with))
            return NULL;
    }
    return run->options->tree ? spawn_agents(run, loaded->program, path) : name;
}

static gboolean
update(const Run *run, guint64 tick)
{
    if (bw_cues_send(run->cues, run->world, tick) != BW_OK)
        return FALSE;
    return run->level ? bw_level_update(run->level, run->options->dt)
                      : bw_world_update(run->world, run->options->dt) == BW_OK;
}

static BwExit
play(Run *run, const BwLoaded *loaded, BwMocks *mocks, const char *path)
{
    const char *name = start(run, loaded, mocks, path);

    if (!name)
        return BW_EXIT_FAILED;
    if (run->story) {
        if (bw_world_set_tracer(run->world, bw_story_trace, run->story) != BW_OK)
            return bw_cli_fail(_("There is not enough memory"));
        bw_mocks_observe(mocks, bw_story_call, run->story);
    }
    for (guint64 i = 0; i < run->options->ticks && !ferror(stdout); i++) {
        if (!update(run, i + 1))
            return bw_cli_fail(_("Update %llu could not run. %s"), (unsigned long long)i + 1,
                               run->level ? bw_level_error(run->level) : "");
        if (run->story)
            bw_story_end_tick(run->story, bw_world_time(run->world));
    }
    if (run->story)
        bw_story_finish(run->story);
    summarize(run, name);
    return BW_EXIT_OK;
}

BwExit
bw_cli_run(char **argv)
{
    g_auto(Options) options = { .ticks = 100, .agents = 1, .dt = 0.1 };
    g_auto(GStrv) paths = parse_options(argv, &options);
    if (!paths)
        return BW_EXIT_USAGE;

    g_autoptr(BwLoaded) loaded = bw_cli_load_level(
        paths[0], options.with, NULL, options.plain ? BW_COMPILE_PLAIN : BW_COMPILE_DEFAULT, FALSE);
    if (!loaded)
        return BW_EXIT_FAILED;

    const gboolean is_level = bw_program_is_level(loaded->program);
    if (options.with && !is_level)
        return bw_cli_usage(_("--with is for a brick, and %s is none"), paths[0]);

    g_autoptr(BwMocks) mocks = bw_mocks_new(loaded->program);
    for (char **mock = options.mocks; mock && *mock; mock++) {
        g_autoptr(GError) error = NULL;

        if (!bw_mocks_parse(mocks, *mock, &error))
            return bw_cli_usage("%s", error->message);
    }

    g_autoptr(BwCues) cues = bw_cues_new(loaded->unit);
    for (char **cue = options.raises; cue && *cue; cue++) {
        g_autoptr(GError) error = NULL;

        if (!bw_cues_parse(cues, *cue, options.ticks, &error))
            return bw_cli_usage("%s", error->message);
    }

    g_autoptr(BwStory) story =
        options.trace ? bw_story_new(stdout, is_level || options.agents > 1) : NULL;
    g_autoptr(BwFaultLog) faults = bw_fault_log_new(loaded->unit ? paths[0] : NULL);
    g_autoptr(GArray) agents = g_array_new(FALSE, TRUE, sizeof(bw_agent_id));
    g_autoptr(GPtrArray) extra_mocks =
        g_ptr_array_new_with_free_func((GDestroyNotify)bw_mocks_free);
    Run run = { .options = &options,
                .story = story,
                .faults = faults,
                .cues = cues,
                .agents = agents,
                .extra_mocks = extra_mocks };
    bw_world_def def = BW_WORLD_DEF_DEFAULT;

    def.seed = options.seed;
    def.on_log = on_log;
    def.on_fault = on_fault;
    def.user = &run;
    if (bw_world_create(&def, &run.world) != BW_OK)
        return bw_cli_fail(_("There is not enough memory"));

    g_autoptr(BwLevel) level = run.level = is_level ? bw_level_new(run.world) : NULL;
    if (story)
        bw_story_set_level(story, level);
    if (level)
        bw_level_listen(level, on_speech, &run);
    if (level && bw_level_interactions(level))
        bw_interactions_listen(bw_level_interactions(level), on_happening, &run);

    g_autofree char *problem = bw_scripts_load(mocks, loaded->unit, run.world);
    const BwExit status =
        problem ? bw_cli_fail("%s", problem) : play(&run, loaded, mocks, paths[0]);
    bw_world_destroy(run.world);
    return status;
}
