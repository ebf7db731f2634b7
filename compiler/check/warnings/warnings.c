#include "check/warnings/private.h"

static void
warn_of_tree(BwUnit *unit, BwEndings *endings, BwDeclaration *tree)
{
    g_autofree gboolean *dead = g_new0(gboolean, tree->nodes->len);

    for (guint i = 0; i < tree->nodes->len;) {
        const BwNode *node = tree->nodes->pdata[i];
        const BwSpot spot = {
            .unit = unit, .file = tree->file, .tree = tree, .element = node->element
        };

        if (!dead[i]) {
            bw_warn_of_branches(&spot, endings, node, dead);
            bw_warn_of_restarts(&spot, endings, node);
        }
        i = dead[i] ? node->end : i + 1;
    }
}

void
bw_warn(BwUnit *const *units, guint count, BwDiagnostics *diagnostics)
{
    gboolean all_sound = TRUE;

    for (guint i = 0; i < count; i++) {
        BwUnit *unit = units[i];
        g_autoptr(GHashTable) endings = unit->has_errors ? NULL : bw_endings_new(unit);

        unit->diagnostics = diagnostics;
        all_sound &= !unit->has_errors;
        BW_EACH(BwDeclaration, tree, endings ? unit->trees : unit->nothing) {
            if (tree->file == unit->main)
                warn_of_tree(unit, endings, tree);
        }
    }
    /* What could not be understood may hold a use. */
    if (all_sound) {
        bw_warn_of_uses(units, count);
        bw_warn_of_ids(units, count);
    }
    for (guint i = 0; i < count; i++)
        units[i]->diagnostics = NULL;
}
