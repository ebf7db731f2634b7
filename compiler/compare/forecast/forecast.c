/* The list of omens, and those of trees and scenes. */
#include "bricks/composition.h"
#include "compare/forecast/private.h"
#include "language/vm-text.h"
#include "run/level.h"
#include "run/reload/changes.h"

#include <gio/gio.h>

const char *
bw_omen_verb(BwOmenKind kind)
{
    return kind == BW_OMEN_MISTAKEN  ? N_("mistaken")
           : kind == BW_OMEN_REFUSED ? N_("refused")
                                     : bw_change_verb((bw_change_kind)kind);
}

static void
omen_free(gpointer data)
{
    BwOmen *omen = data;

    g_free(omen->name);
    g_free(omen->path);
    g_free(omen->subject);
    g_free(omen->hint);
    g_free(omen);
}

BwOmen *
bw_omen_add(BwForecast *self, BwOmenKind kind, const char *name, char *subject,
            const BwVersion *version, const BwElement *element)
{
    BwOmen *omen = g_new0(BwOmen, 1);

    omen->kind = kind;
    omen->name = g_strdup(name);
    omen->subject = subject;
    omen->path =
        g_filename_display_name(element ? bw_document_path(element->document) : version->path);
    if (element)
        bw_place_locate(bw_element_place(element), &omen->line, NULL);
    g_ptr_array_add(self->omens, omen);
    return omen;
}

void
bw_omen_place(BwOmen *omen, const BwVersion *version, const bw_node_info *node)
{
    g_free(omen->path);
    omen->path = bw_node_info_path(node, version->unit ? version->path : NULL);
    omen->line = node->line;
}

/* ---- Trees ---- */

/* The name of the only tree that is new, or NULL. */
static const char *
find_new_tree(const bw_mapping *mapping)
{
    g_autofree bool *inherits = g_new0(bool, mapping->to->tree_count + 1);
    const char *name = NULL;
    guint count = 0;

    for (uint32_t i = 0; i < mapping->from->tree_count; i++) {
        if (mapping->trees[i] != BW_NONE)
            inherits[mapping->trees[i]] = true;
    }
    for (uint32_t i = 0; i < mapping->to->tree_count; i++) {
        if (!inherits[i] && mapping->to->trees[i].event == BW_NONE && count++ == 0)
            name = mapping->to->trees[i].info.name;
    }
    return count == 1 ? name : NULL;
}

static void
forecast_trees(BwForecast *self)
{
    const bw_program *from = self->mapping.from;
    const char *newcomer = find_new_tree(&self->mapping);

    for (uint32_t i = 0; i < from->tree_count; i++) {
        const char *name = from->trees[i].info.name;

        if (self->mapping.trees[i] != BW_NONE || from->trees[i].event != BW_NONE)
            continue;

        const BwDeclaration *tree =
            self->old->unit ? bw_unit_find_node(self->old->unit, name) : NULL;
        BwOmen *omen =
            bw_omen_add(self, BW_OMEN_STOPPED, name, g_strdup_printf(_("tree “%s”"), name),
                        self->old, tree ? tree->element : NULL);
        if (!tree)
            bw_omen_place(omen, self->old, &from->nodes[from->trees[i].root].info);
        omen->hint =
            newcomer ? g_strdup_printf(_("If it is now “%s”, give that was=\"%s\""), newcomer, name)
                     : g_strdup_printf(_("If it has a new name, declare was=\"%s\""), name);
    }
}

/* ---- Scenes ---- */

typedef struct {
    bw_world *world;
    BwLevel *level;
    BwMocks *mocks;
} Stage;

static void
stage_clear(Stage *stage)
{
    bw_world_destroy(stage->world);
    bw_level_free(stage->level);
    bw_mocks_free(stage->mocks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stage, stage_clear)

/* Only a scene knows what the bricks of a .bwc file hold. */
static gboolean
set_stage(Stage *stage, const BwVersion *version, GError **error)
{
    const char *problem = _("There is not enough memory");

    if (bw_world_create(NULL, &stage->world) == BW_OK) {
        stage->level = bw_level_new(stage->world);
        stage->mocks = bw_mocks_new(version->program);
        if (!bw_program_is_level(version->program) ||
            bw_level_start(stage->level, version->program, stage->mocks, NULL))
            return TRUE;
        problem = bw_level_error(stage->level);
    }
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s: %s", version->path, problem);
    return FALSE;
}

static gboolean
has_brick(const Stage *stage, const char *name)
{
    const char *brick;

    for (uint32_t i = 0; (brick = bw_scene_brick(bw_level_scene(stage->level), i)); i++) {
        if (g_str_equal(brick, name))
            return TRUE;
    }
    return FALSE;
}

static gboolean
forecast_scene(BwForecast *self, GError **error)
{
    const BwComposition *source = self->old->unit ? bw_unit_composition(self->old->unit) : NULL;
    g_auto(Stage) old = { 0 };
    g_auto(Stage) new = { 0 };

    if (!set_stage(&old, self->old, error) || !set_stage(&new, self->new, error))
        return FALSE;

    const char *brick = bw_level_last_brick(old.level);
    if (brick && !has_brick(&new, brick))
        bw_omen_add(self, BW_OMEN_REFUSED, brick,
                    g_strdup_printf(_("a save with the brick “%s”"), brick), self->new, NULL)
            ->hint = g_strdup(_("A brick goes by the name of its file, which must stay"));

    g_autoptr(GPtrArray) ids = bw_level_list_ids(old.level);
    BW_EACH(char, id, ids) {
        const BwEntity *entity = source ? bw_composition_find(source, id) : NULL;

        if (!bw_scene_find(bw_level_scene(new.level), id).generation)
            bw_omen_add(self, BW_OMEN_DROPPED, id, g_strdup_printf(_("entity “%s”"), id), self->old,
                        entity ? entity->element : NULL);
    }
    return TRUE;
}

GPtrArray *
bw_forecast(const BwVersion *old, const BwVersion *new, GError **error)
{
    g_autoptr(GPtrArray) omens = g_ptr_array_new_with_free_func(omen_free);
    BwForecast self = { .old = old, .new = new, .omens = omens };
    bw_arena arena = { .allocator = old->program->arena.allocator };
    const bw_code *traced;
    bw_error why = { "" };
    const bw_result loaded = bw_program_load_traced(new->program, &arena, &traced, &why);
    gboolean done = loaded == BW_OK &&
                    bw_mapping_make(&self.mapping, old->program, new->program, traced, &arena);

    if (done) {
        forecast_trees(&self);
        bw_forecast_nodes(&self);
        bw_forecast_values(&self);
        done = !bw_program_is_level(old->program) || forecast_scene(&self, error);
    } else {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            loaded == BW_ERROR_FORMAT ? bw_vm_error(why.text)
                                                      : _("There is not enough memory"));
    }
    bw_arena_release(&arena);
    return done ? g_steal_pointer(&omens) : NULL;
}
