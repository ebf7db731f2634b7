/* --load and --save. */
#include "debug/recording.h"
#include "run.h"

#include "language/vm-text.h"
#include "run/reload/recompiler.h"

#include <brickwork/save.h>
#include <core/world/world.h>

gboolean
bw_run_may_write(const BwRun *run, const char *path)
{
    g_autoptr(GPtrArray) inputs = bw_unit_list_inputs(run->loaded->unit);

    g_ptr_array_add(inputs, g_strdup(run->path));
    for (char **with = run->options->with; with && *with; with++)
        g_ptr_array_add(inputs, g_strdup(*with));
    return bw_cli_spares_inputs(path, inputs);
}

/* The save's agents take the place of those that were spawned. A level's belong to its scene. */
static void
adopt_agents(BwRun *run)
{
    g_array_set_size(run->agents, 0);
    for (uint32_t slot = 0; slot < run->world->slot_count; slot++) {
        const bw_agent_id agent = { slot, run->world->agents[slot].generation };

        if (bw_entity_exists(run->world, agent) &&
            !(run->level &&
              bw_scene_describe(bw_level_scene(run->level), agent, &(bw_entity_info){ 0 })))
            g_array_append_val(run->agents, agent);
    }
}

gboolean
bw_run_load(BwRun *run, const char *path)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GBytes) save = bw_read_file(path, diagnostics);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) changes =
        save ? bw_reloader_load(run->reloader, save, run->loaded->unit, &error) : NULL;

    if (error)
        bw_diagnose_file(diagnostics, "bad-save", path, "%s", error->message);
    if (!bw_cli_report(diagnostics))
        return FALSE;
    adopt_agents(run);

    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *text = g_strdup_printf(_("Loaded %s"), name);
    bw_run_announce(run, text, changes);
    return TRUE;
}

gboolean
bw_run_save(const BwRun *run, const char *path)
{
    const void *data;
    size_t size;

    if (bw_world_save(run->world, NULL, &data, &size) != BW_OK)
        return !bw_cli_fail("%s: %s", path, bw_vm_error(bw_world_error(run->world)));

    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    return bw_cli_write(path, bytes);
}

gboolean
bw_run_start_recording(const BwRun *run)
{
    bw_recorder_def def = BW_RECORDER_DEF_DEFAULT;
    bw_recorder *recorder;

    /* Mocked runs take long steps, and a keyframe holds the whole program. */
    def.keyframe_seconds = MAX(def.keyframe_seconds, 300 * run->options->dt);
    def.memory_limit = 128U << 20;
    return bw_recorder_create(run->world, &def, &recorder) == BW_OK ||
           !bw_cli_fail("%s", bw_vm_error(bw_world_error(run->world)));
}

gboolean
bw_run_write_recording(const BwRun *run, const char *path)
{
    g_autoptr(GBytes) bytes = bw_recording_take(bw_world_get_recorder(run->world));

    return bw_cli_write(path, bytes);
}
