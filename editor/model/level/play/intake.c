/* Brings the stage's bricks and tuning into the running world. */
#include "emit/compile.h"
#include "model/level/play/private.h"
#include "modules/modules.h"
#include "run/scripts.h"

#include <brickwork/module.h>

static gboolean
fail(GError **error, const char *message)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
    return FALSE;
}

static bw_program *
compile(BwUnit *unit, GError **error)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(GBytes) bytecode =
        bw_unit_composition(unit) ? bw_unit_compile(unit, BW_COMPILE_DEFAULT, diagnostics) : NULL;
    bw_program *program = NULL;
    bw_error reason;

    if (!bytecode)
        fail(error, bw_diagnostics_count(diagnostics) > 0
                        ? bw_diagnostics_get(diagnostics, 0)->message
                        : _("The level has errors. Fix them first"));
    else if (bw_program_load(g_bytes_get_data(bytecode, NULL), g_bytes_get_size(bytecode), NULL,
                             &program, &reason) != BW_OK)
        fail(error, reason.text);
    return program;
}

static gboolean
has_other_tuning(const BwRun *run, const bw_program *program)
{
    const bw_program *latest = run->programs->pdata[run->programs->len - 1];

    for (guint i = 0; bw_module_at(i); i++) {
        const char *tag = bw_module_at(i)->section;
        size_t size = 0, old_size = 0;
        const void *section = tag ? bw_program_section(program, tag, &size) : NULL;
        const void *old = section ? bw_program_section(latest, tag, &old_size) : NULL;

        if (section && (!old || size != old_size || memcmp(section, old, size) != 0))
            return TRUE;
    }
    return FALSE;
}

/* Of all that it holds but sense profiles. */
static char *
checksum_of(const BwBrick *brick)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    const BwElement *root = bw_document_root(brick->document);
    const guchar *text = (const guchar *)bw_document_text(brick->document, NULL);

    for (guint i = 0; i < root->child_count; i++) {
        const BwElement *child = root->children[i];

        if (!g_str_equal(child->name, "senses"))
            g_checksum_update(checksum, text + child->start, (gssize)(child->end - child->start));
    }
    return g_strdup(g_checksum_get_string(checksum));
}

/* Takes the program. With `brings_nodes`, what no module binds gets a script or a mock. */
static gboolean
add_program(BwPlay *self, bw_program *program, gboolean is_retuned, gboolean brings_nodes,
            GError **error)
{
    BwRun *run = self->run;
    const BwComposition *scene = bw_stage_get_scene(self->stage);

    g_ptr_array_add(run->programs, program);
    /* The scene would link it behind what is there, and leave the old tuning in force. */
    if (is_retuned && bw_world_link(run->world, program) != BW_OK)
        return fail(error, bw_world_error(run->world));
    if (!brings_nodes)
        return TRUE;

    BwMocks *mocks = bw_mocks_new(program);
    g_ptr_array_add(run->mocks, mocks);

    g_autofree char *problem =
        run->mocks->len == 1 ? bw_scripts_load(mocks, bw_stage_get_unit(self->stage), run->world)
                             : NULL;
    if (problem)
        return fail(error, problem);
    if (!bw_level_start(run->level, program, mocks, scene->main->name))
        return fail(error, bw_level_error(run->level));
    BW_EACH(BwBrick, brick, scene->bricks) {
        if (!g_hash_table_contains(run->bricks, brick->name))
            g_hash_table_insert(run->bricks, g_strdup(brick->name), checksum_of(brick));
    }
    return TRUE;
}

static gboolean
switch_bricks(BwPlay *self, GError **error)
{
    BwRun *run = self->run;
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    GHashTableIter iter;

    BW_EACH(BwDynamicBrick, dynamic, bw_stage_get_dynamic_bricks(self->stage)) {
        const BwBrick *brick =
            dynamic->on ? bw_composition_find_brick(bw_stage_get_scene(self->stage), dynamic->path)
                        : NULL;

        if (brick && brick->dynamic)
            g_ptr_array_add(wanted, (gpointer)brick->name);
    }
    g_hash_table_iter_init(&iter, run->switched);
    for (gpointer name; g_hash_table_iter_next(&iter, &name, NULL);) {
        if (g_ptr_array_find_with_equal_func(wanted, name, g_str_equal, NULL))
            continue;
        if (!bw_level_switch(run->level, name, FALSE))
            return fail(error, bw_level_error(run->level));
        bw_play_log(self, _("The brick %s is switched off"), (char *)name);
        g_hash_table_iter_remove(&iter);
    }
    BW_EACH(char, name, wanted) {
        if (g_hash_table_contains(run->switched, name))
            continue;
        if (!bw_level_switch(run->level, name, TRUE))
            return fail(error, bw_level_error(run->level));
        bw_play_log(self, _("The brick %s is switched on"), name);
        g_hash_table_add(run->switched, g_strdup(name));
    }
    return TRUE;
}

static gboolean
catch_up(BwPlay *self, GError **error)
{
    BwRun *run = self->run;
    bw_program *program = compile(bw_stage_get_unit(self->stage), error);
    gboolean has_new_brick = FALSE, has_edits = FALSE;

    if (!program)
        return FALSE;
    BW_EACH(BwBrick, brick, bw_stage_get_scene(self->stage)->bricks) {
        const char *known = g_hash_table_lookup(run->bricks, brick->name);
        g_autofree char *checksum = checksum_of(brick);

        has_new_brick |= !known;
        has_edits |= known && !g_str_equal(known, checksum);
    }

    const gboolean is_retuned = has_other_tuning(run, program);
    if (has_new_brick || is_retuned)
        return add_program(self, program, is_retuned, has_new_brick, error) &&
               switch_bricks(self, error);
    bw_program_release(program);
    if (has_edits && !run->told_of_edits)
        bw_play_notify(self, _("Edits to the bricks take effect when you play again"));
    run->told_of_edits |= has_edits;
    return switch_bricks(self, error);
}

gboolean
bw_play_take_level(BwPlay *self, GError **error)
{
    bw_program *program = compile(bw_stage_get_unit(self->stage), error);

    return program && add_program(self, program, FALSE, TRUE, error) && switch_bricks(self, error);
}

void
bw_play_follow_stage(BwPlay *self)
{
    g_autoptr(GError) error = NULL;

    if (!self->run)
        return;
    catch_up(self, &error);
    if (error)
        bw_play_notify(self, _("The change does not reach the running level: %s"), error->message);
    bw_play_touch(self);
}
