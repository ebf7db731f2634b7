/* New tuning in a running world. Things pass through a save of the module's part, so that a reload
   keeps and ends just what a load into a patched game does. */
#include "interaction/save/save.h"

static void
defer(bw_interactions *module, bw_result result, const bw_error *error)
{
    if (result != BW_OK && module->deferred == BW_OK) {
        module->deferred = result;
        module->deferred_error = *error;
    }
}

void
bw_take_tuning(bw_interactions *module, const bw_program *program, bool behind)
{
    size_t size;
    const uint8_t *section = bw_program_section(program, BW_INTERACTION_SECTION, &size);
    bw_result result = BW_OK;
    bw_error error;
    bw_kind *kind;

    if (section)
        result =
            bw_repertoire_read(&module->repertoire, section, size, behind, module->world, &error);
    module->lacks_tuning |= result == BW_ERROR_MEMORY;
    defer(module, result, &error);
    for (uint32_t i = 1; (kind = bw_symbols_at(&module->repertoire.kinds, i)); i++) {
        const bool orphaned = kind->source && !bw_world_has_program(module->world, kind->source);

        /* After a failure the old tuning stays, in the name of the new program. */
        if ((kind->mentioned && (!behind || !kind->source)) || (orphaned && result != BW_OK)) {
            kind->source = program;
            kind->withdrawn = false;
        } else if (orphaned) {
            kind->source = NULL;
            kind->withdrawn = true;
        }
        kind->mentioned = false;
        module->retuned |= kind->successor || kind->withdrawn;
        module->recast |= !behind && kind->successor && !kind->tuning;
    }
    module->stamp++;
    bw_retune_things(module);
}

static void
take_again(void *module, bw_program *program, bool behind)
{
    bw_take_tuning(module, program, behind);
}

void
bw_make_up_for_lacks(bw_interactions *module)
{
    if (module->lacks_tuning) {
        module->lacks_tuning = false;
        module->lacks_entities = true;
        bw_world_list_links(module->world, take_again, module);
    }
    if (module->lacks_entities && module->bridge.scene) {
        module->lacks_entities = false;
        module->bridge.catch_up(module);
    }
}

static bool
outdates_any(const bw_repertoire *repertoire)
{
    const bw_kind *kind;

    for (uint32_t i = 1; (kind = bw_symbols_at(&repertoire->kinds, i)); i++) {
        if (kind->tuning && (kind->successor || kind->withdrawn))
            return true;
    }
    return false;
}

/* The load drops all things, and then has the successors put in use. */
static void
carry_things(bw_interactions *module)
{
    const bw_world_observer part = BW_WORLD_OBSERVER(.save = bw_interactions_save,
                                                     .load = bw_interactions_load, .user = module);
    bw_error error;

    defer(module, bw_world_pass_part(module->world, &part, &error), &error);
    /* Otherwise nothing has changed, and the next update tries again. */
    if (!module->retuned)
        bw_interactions_loaded(module);
}

void
bw_retune_things(bw_interactions *module)
{
    if (!module->retuned || module->updating)
        return;

    const bool recast = module->recast;
    module->recast = false;
    if (module->thing_count > 0 && outdates_any(&module->repertoire)) {
        carry_things(module);
    } else {
        bw_repertoire_swap(&module->repertoire);
        bw_repertoire_abandon(&module->repertoire);
        module->layout.stale = true;
        module->retuned = false;
    }
    module->recast |= recast && module->retuned;
    /* A load catches up with the scene at its end. */
    if (recast && module->bridge.scene && !module->bridge.muted)
        module->bridge.catch_up(module);
}
