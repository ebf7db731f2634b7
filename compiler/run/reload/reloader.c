#include "run/reload/reloader.h"

#include "language/vm-text.h"
#include "run/reload/changes.h"
#include "run/scripts.h"

#include <brickwork/module.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>

struct BwReloader {
    bw_world *world;
    BwLevel *level;
    BwMocks *mocks;
    bw_program *program;
    BwChanges *changes;
};

BwReloader *
bw_reloader_new(bw_world *world, BwLevel *level, BwMocks *mocks, bw_program *program,
                const BwUnit *unit, const char *source)
{
    BwReloader *self = g_new(BwReloader, 1);

    *self = (BwReloader){ world, level, mocks, program, bw_changes_new(source) };
    bw_program_retain(program);
    g_strfreev(bw_changes_take(self->changes, unit));
    return self;
}

void
bw_reloader_free(BwReloader *self)
{
    if (!self)
        return;
    bw_program_release(self->program);
    bw_changes_free(self->changes);
    g_free(self);
}

void
bw_reloader_hear(BwReloader *self, const bw_change_report *change)
{
    bw_changes_hear(self->changes, change);
}

bw_program *
bw_reloader_get_program(const BwReloader *self)
{
    return self->program;
}

static gboolean
fail(GError **error, const char *message)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
    return FALSE;
}

/* A scene drops a brick that the new program lacks, and would be left empty. */
static gboolean
check_kind(const BwReloader *self, const bw_program *program, GError **error)
{
    if (bw_program_is_level(program) == (self->level != NULL))
        return TRUE;
    return fail(error, self->level ? _("The file is no longer a brick")
                                   : _("The file has become a brick"));
}

/* Agents can move only to trees whose nodes are all bound. */
static gboolean
bind_new_nodes(BwReloader *self, const bw_program *program, const BwUnit *unit, GError **error)
{
    bw_mocks_add(self->mocks, program);

    g_autofree char *problem = bw_scripts_load(self->mocks, unit, self->world);
    /* Also after a problem, since a script binds its nodes over their mocks. */
    if (bw_mocks_bind(self->mocks, self->world) != BW_OK)
        return fail(error, bw_vm_error(bw_world_error(self->world)));
    return !problem || fail(error, problem);
}

static gboolean
replace_level(BwReloader *self, bw_program *program, GError **error)
{
    bw_scene *scene = bw_level_scene(self->level);
    g_autoptr(GPtrArray) ids = bw_level_list_ids(self->level);

    if (bw_scene_replace(scene, self->program, program) != BW_OK)
        return fail(error, bw_vm_error(bw_scene_error(scene)));
    BW_EACH(char, id, ids) {
        if (!bw_scene_find(scene, id).generation)
            bw_changes_drop_entity(self->changes, id);
    }
    return TRUE;
}

static gboolean
replace(BwReloader *self, bw_program *program, GError **error)
{
    if (self->level)
        return replace_level(self, program, error);
    return bw_world_replace(self->world, self->program, program) == BW_OK ||
           fail(error, bw_vm_error(bw_world_error(self->world)));
}

GStrv
bw_reloader_replace(BwReloader *self, bw_program *program, const BwUnit *unit, GError **error)
{
    if (!check_kind(self, program, error) || !bind_new_nodes(self, program, unit, error) ||
        !replace(self, program, error))
        return NULL;
    bw_program_retain(program);
    bw_program_release(self->program);
    self->program = program;
    bw_mocks_follow(self->mocks, program);
    /* It needs no memory for names that are bound already. */
    bw_mocks_bind(self->mocks, self->world);
    return bw_changes_take(self->changes, unit);
}

GStrv
bw_reloader_load(BwReloader *self, GBytes *save, const BwUnit *unit, GError **error)
{
    gsize size;
    const void *bytes = g_bytes_get_data(save, &size);

    if (bw_world_load(self->world, bytes ? bytes : "", size, NULL) == BW_OK)
        return bw_changes_take(self->changes, unit);
    fail(error, bw_vm_error(bw_world_error(self->world)));
    return NULL;
}
