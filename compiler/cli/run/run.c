#include "run.h"

#include "debug/recording.h"
#include "language/language.h"
#include "run/scripts.h"

static gboolean
update(const BwRun *run, guint64 tick)
{
    if (bw_cues_send(run->cues, run->world, tick) != BW_OK)
        return FALSE;
    return run->level ? bw_level_update(run->level, run->options->dt)
                      : bw_world_update(run->world, run->options->dt) == BW_OK;
}

gboolean
bw_run_update(BwRun *run)
{
    if (!update(run, run->ticks + 1))
        return !bw_cli_fail(_("Update %llu could not run. %s"), (unsigned long long)run->ticks + 1,
                            run->level ? bw_level_error(run->level) : "");
    run->ticks++;
    if (run->story)
        bw_story_end_tick(run->story, bw_world_time(run->world));
    return TRUE;
}

gboolean
bw_run_is_over(const BwRun *run)
{
    return run->ticks >= run->options->ticks || ferror(stdout);
}

static gboolean
update_to_the_end(BwRun *run)
{
    while (!bw_run_is_over(run)) {
        if (!bw_run_update(run))
            return FALSE;
    }
    return TRUE;
}

static BwExit
answer(const BwRunOptions *options, GBytes *recording)
{
    putchar('\n');
    fflush(stdout);
    return bw_cli_why(&options->why, options->agent, _("The run"), recording);
}

static BwExit
play(BwRun *run)
{
    const BwRunOptions *options = run->options;
    g_autofree char *problem = bw_scripts_load(run->mocks, run->loaded->unit, run->world);

    if (problem)
        return bw_cli_fail("%s", problem);
    if (!bw_run_start(run) || (options->load && !bw_run_load(run, options->load)))
        return BW_EXIT_FAILED;
    if ((options->record || options->why.node) && !bw_run_start_recording(run))
        return BW_EXIT_FAILED;
    if (run->story) {
        if (bw_world_set_tracer(run->world, bw_story_trace, run->story) != BW_OK)
            return bw_cli_fail(_("There is not enough memory"));
        bw_mocks_observe(run->mocks, bw_story_call, run->story);
        bw_story_name_agents(run->story, run->level || run->agents->len > 1);
    }
    if (!(options->watch ? bw_run_watch(run) : update_to_the_end(run)))
        return BW_EXIT_FAILED;
    if (run->story)
        bw_story_finish(run->story);
    bw_run_summarize(run);
    if (options->record && !bw_run_write_recording(run, options->record))
        return BW_EXIT_FAILED;
    if (options->save && !bw_run_save(run, options->save))
        return BW_EXIT_FAILED;
    return BW_EXIT_OK;
}

static BwExit
prepare(BwRun *run)
{
    const BwRunOptions *options = run->options;
    const gboolean is_level = bw_program_is_level(run->loaded->program);
    g_autoptr(GError) error = NULL;

    if (options->with && !is_level)
        return bw_cli_usage(_("--with is for a brick, and %s is none"), run->path);
    run->mocks = bw_mocks_new(run->loaded->program);
    for (char **mock = options->mocks; mock && *mock; mock++) {
        if (!bw_mocks_parse(run->mocks, *mock, &error))
            return bw_cli_usage("%s", error->message);
    }
    run->cues = bw_cues_new(run->loaded->unit);
    for (char **cue = options->raises; cue && *cue; cue++) {
        if (!bw_cues_parse(run->cues, *cue, options->ticks, &error))
            return bw_cli_usage("%s", error->message);
    }
    if ((options->save && !bw_run_may_write(run, options->save)) ||
        (options->record && !bw_run_may_write(run, options->record)))
        return BW_EXIT_FAILED;
    if (options->trace)
        bw_english_from_now_on();
    run->story = options->trace ? bw_story_new(stdout, is_level) : NULL;
    run->faults = bw_fault_log_new(run->loaded->unit ? run->path : NULL);
    if (!bw_run_create_world(run, is_level))
        return bw_cli_fail(_("There is not enough memory"));
    return BW_EXIT_OK;
}

/* The world goes first, since that halts what still runs. */
static void
finish(BwRun *run)
{
    bw_world_destroy(run->world);
    bw_level_free(run->level);
    bw_reloader_free(run->reloader);
    g_ptr_array_unref(run->extra_mocks);
    g_array_unref(run->agents);
    bw_fault_log_free(run->faults);
    bw_story_free(run->story);
    bw_cues_free(run->cues);
    bw_mocks_free(run->mocks);
    bw_loaded_free(run->loaded);
    g_free(run->name);
}

BwExit
bw_cli_run(char **argv)
{
    g_auto(BwRunOptions) options = { .ticks = 100, .agents = 1, .dt = 0.1 };
    g_auto(GStrv) paths = bw_run_options_parse(argv, &options);
    if (!paths)
        return BW_EXIT_USAGE;

    BwRun run = {
        .options = &options,
        .path = paths[0],
        .loaded = bw_cli_load_level(paths[0], options.with, NULL,
                                    options.plain ? BW_COMPILE_PLAIN : BW_COMPILE_DEFAULT, FALSE),
        .agents = g_array_new(FALSE, TRUE, sizeof(bw_agent_id)),
        .extra_mocks = g_ptr_array_new_with_free_func((GDestroyNotify)bw_mocks_free),
    };
    BwExit status = run.loaded ? prepare(&run) : BW_EXIT_FAILED;

    if (status == BW_EXIT_OK)
        status = play(&run);

    /* The answer comes last, after what the end of the world logs. */
    g_autoptr(GBytes) recording = status == BW_EXIT_OK && options.why.node
                                      ? bw_recording_take(bw_world_get_recorder(run.world))
                                      : NULL;
    finish(&run);
    return status == BW_EXIT_OK && options.why.node ? answer(&options, recording) : status;
}
