#include "model/level/kinds.h"

#include "language/language.h"
#include "modules/modules.h"

static void
kind_free(gpointer kind)
{
    g_free(((BwKind *)kind)->key);
    g_free(kind);
}

const BwKind *
bw_kinds_find(const GPtrArray *kinds, const char *key)
{
    BW_EACH(BwKind, kind, kinds) {
        if (g_strcmp0(kind->key, key) == 0)
            return kind;
    }
    return NULL;
}

/* A unit that imports every module. It is kept for the life of the process. */
static const BwUnit *
all_modules(void)
{
    static BwUnit *unit;
    static const char text[] = "<brickwork format='1'><import href='" BW_MODULE_PREFIX "scene'/>"
#define BW_MODULE(name) "<import href='" BW_MODULE_PREFIX #name "'/>"
#include "modules/modules.def"
#undef BW_MODULE
                               "</brickwork>";

    if (!unit) {
        g_autoptr(BwDiagnostics) ignored = bw_diagnostics_new();
        g_autoptr(BwDocument) document = bw_document_from_text("modules.xml", text, ignored);

        unit = bw_unit_new(document, ignored);
    }
    return unit;
}

static void
add_type(GPtrArray *kinds, const BwEntityType *type)
{
    BwKind kind = { .name = type->name,
                    .doc = bw_translate_doc(type->doc),
                    .figure = bw_figure_kind_of(type),
                    .built_in = type->file->is_module,
                    .type = type };

    if (!*type->name || bw_kinds_find(kinds, type->symbol))
        return;
    kind.key = g_strdup(type->symbol);
    g_ptr_array_add(kinds, g_memdup2(&kind, sizeof kind));
}

static void
add_templates(GPtrArray *kinds, const BwBrick *brick)
{
    BW_EACH(BwElement, template, brick->templates) {
        const BwKind kind = { .name = bw_element_get(template, "name"),
                              .doc = bw_element_get(template, "doc"),
                              .key =
                                  g_strconcat("template ", bw_element_get(template, "name"), NULL),
                              .figure = BW_FIGURE_GROUP,
                              .brick = brick,
                              .template = template };

        g_ptr_array_add(kinds, g_memdup2(&kind, sizeof kind));
    }
}

GPtrArray *
bw_stage_list_kinds(BwStage *stage)
{
    GPtrArray *kinds = g_ptr_array_new_with_free_func(kind_free);
    const BwBrick *active = bw_stage_get_active(stage);

    if (!active)
        return kinds;
    BW_EACH(BwEntityType, type, bw_unit_entity_types(bw_stage_get_unit(stage))) {
        if (*type->name && !type->file->is_module &&
            (!bw_document_is_brick(type->file->document) ||
             g_hash_table_contains(active->file->sees, type->file)))
            add_type(kinds, type);
    }
    BW_EACH(BwDraft, draft, bw_project_get_drafts(bw_stage_get_project(stage))) {
        const BwUnit *unit = bw_draft_get_unit(draft);

        BW_EACH(BwEntityType, type, bw_unit_entity_types(unit)) {
            if (type->file == unit->main && !bw_document_is_brick(type->file->document) &&
                bw_draft_get_path(draft))
                add_type(kinds, type);
        }
    }
    BW_EACH(BwBrick, brick, bw_stage_get_scene(stage)->bricks) {
        if (bw_brick_reaches(active, brick))
            add_templates(kinds, brick);
    }
    BW_EACH(BwEntityType, type, bw_unit_entity_types(all_modules()))
        add_type(kinds, type);
    return kinds;
}
