#include "bricks/composition.h"
#include "document/spelling.h"
#include "language/vm-text.h"
#include "run.h"

#include <core/world/world.h>

/* The name of the tree to run, or NULL after reporting why there is none. */
static const char *
choose_tree(const BwRun *run, const bw_program *program, const char *path)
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

/* Returns the name of the tree that they run, or NULL after reporting a failure. */
static const char *
spawn_agents(BwRun *run, const bw_program *program, const char *path)
{
    const char *tree = choose_tree(run, program, path);
    const bw_agent_def def = BW_AGENT_DEF(.tree = bw_world_find_tree(run->world, tree));

    g_array_set_size(run->agents, tree ? (guint)run->options->agents : 0);
    for (guint i = 0; i < run->agents->len; i++) {
        if (bw_agent_spawn(run->world, &def, &g_array_index(run->agents, bw_agent_id, i)) !=
            BW_OK) {
            bw_cli_fail("%s: %s", path, bw_vm_error(bw_world_error(run->world)));
            return NULL;
        }
    }
    return tree;
}

/* A level in source has its dynamic bricks compiled in. A compiled one gets each as a program of
   its own, as a game would. */
static gboolean
add_dynamic_brick(BwRun *run, const BwLoaded *loaded, const char *path)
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
start(BwRun *run, const BwLoaded *loaded, BwMocks *mocks, const char *path)
{
    if (!run->level) {
        if (bw_world_link(run->world, loaded->program) == BW_OK &&
            bw_mocks_bind(mocks, run->world) == BW_OK)
            return spawn_agents(run, loaded->program, path);
        bw_cli_fail("%s: %s", path, bw_vm_error(bw_world_error(run->world)));
        return NULL;
    }
    if (!bw_level_start(run->level, loaded->program, mocks, NULL)) {
        bw_cli_fail("%s: %s", path, bw_level_error(run->level));
        return NULL;
    }

    const char *name = bw_level_last_brick(run->level);
    for (char **with = run->options->with; with && *with; with++) {
        if (!add_dynamic_brick(run, loaded, *with))
            return NULL;
    }
    return run->options->tree ? spawn_agents(run, loaded->program, path) : name;
}

gboolean
bw_run_start(BwRun *run)
{
    run->name = g_strdup(start(run, run->loaded, run->mocks, run->path));
    if (run->name)
        run->reloader = bw_reloader_new(run->world, run->level, run->mocks, run->loaded->program,
                                        run->loaded->unit, run->path);
    return run->name != NULL;
}

void
bw_run_revive(BwRun *run)
{
    const char *tree = NULL;

    for (guint i = 0; i < run->agents->len; i++) {
        const bw_agent_id agent = g_array_index(run->agents, bw_agent_id, i);

        if (!bw_entity_exists(run->world, agent) || run->world->agents[agent.slot].block)
            continue;
        if (!tree && !(tree = choose_tree(run, run->loaded->program, run->path)))
            return;
        if (bw_agent_swap(run->world, agent, bw_world_find_tree(run->world, tree)) != BW_OK) {
            bw_cli_fail("%s: %s", run->path, bw_vm_error(bw_world_error(run->world)));
            return;
        }
    }
    if (!tree)
        return;

    g_autofree char *text = g_strdup_printf(_("Started the tree “%s”"), tree);
    bw_run_announce(run, text, NULL);
    g_free(run->name);
    run->name = g_strdup(tree);
}
