/* Find() takes a string, as a later brick or a spawn may bring the id. A constant that no scene at
   hand has is most likely a slip. */
#include "bricks/composition.h"
#include "check/warnings/private.h"
#include "modules/modules.h"

typedef struct {
    BwUnit *const *units;
    guint count;
} Scenes;

static void
check_call(const BwHostCall *call, gpointer user)
{
    const Scenes *scenes = user;
    const BwExpr *id = g_str_equal(call->host->name, "Find") ? call->arguments[0] : NULL;
    const BwSpot spot = { .unit = call->unit, .element = call->node->element };

    if (!id || id->kind != BW_EXPR_CONSTANT || !*id->text ||
        bw_document_is_module(spot.element->document))
        return;
    for (guint i = 0; i < scenes->count; i++) {
        const BwComposition *scene = scenes->units[i]->with_reserves;

        if (scene && bw_composition_find(scene, id->text))
            return;
    }

    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    BwDiagnostic *warning =
        bw_warning_at(&spot, 0, "unknown-id", _("No entity has the id “%s”"), id->text);
    BW_EACH(BwEntity, entity,
            bw_wants_suggestions(call->unit) ? call->unit->with_reserves->entities
                                             : call->unit->nothing)
        g_ptr_array_add(ids, (gpointer)entity->id);
    bw_diagnostic_suggest(warning, id->text, ids);
    if (!warning->hint)
        bw_diagnostic_hint(warning, _("If another brick brings it, check the two together"));
}

void
bw_warn_of_ids(BwUnit *const *units, guint count)
{
    for (guint i = 0; i < count; i++) {
        const BwComposition *scene = bw_unit_composition(units[i]);

        /* A library is written for scenes that it does not know. */
        if (scene && scene->main->layer != BW_LAYER_LIBRARY)
            bw_visit_host_calls(units[i], "brickwork:scene", check_call, &(Scenes){ units, count });
    }
}
