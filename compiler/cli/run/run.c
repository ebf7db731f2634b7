#include "run.h"

#include "run/scripts.h"

static gboolean
update(const BwRun *run, guint64 tick)
{
    if (bw_cues_send(run->cues, run->world, tick) != BW_OK)
        return FALSE;
    return run->level ? bw_level_update(run->level, run->options->dt)
                      : bw_world_update(run->world, run->options->dt) == BW_OK;
}

static BwExit
play(BwRun *run, const BwLoaded *loaded, BwMocks *mocks, const char *path)
{
    const char *name = bw_run_start(run, loaded, mocks, path);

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
    bw_run_summarize(run, name);
    return BW_EXIT_OK;
}

BwExit
bw_cli_run(char **argv)
{
    g_auto(BwRunOptions) options = { .ticks = 100, .agents = 1, .dt = 0.1 };
    g_auto(GStrv) paths = bw_run_options_parse(argv, &options);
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
    BwRun run = { .options = &options,
                  .story = story,
                  .faults = faults,
                  .cues = cues,
                  .agents = agents,
                  .extra_mocks = extra_mocks };

    if (!bw_run_create_world(&run, is_level))
        return bw_cli_fail(_("There is not enough memory"));

    g_autofree char *problem = bw_scripts_load(mocks, loaded->unit, run.world);
    const BwExit status =
        problem ? bw_cli_fail("%s", problem) : play(&run, loaded, mocks, paths[0]);
    bw_world_destroy(run.world);
    bw_level_free(run.level);
    return status;
}
