/* Follows vm/core/migrate/prune.c for each node that may be the deepest to run. Where that looks at
   an agent's frame, this takes both ways. */
#include "compare/forecast/private.h"
#include "run/reload/changes.h"

typedef struct {
    BwForecast *forecast;
    const bw_mapping *mapping;
    /* By old node: */
    BwOmen **halted, **restarted;
    const char **doubts; /* When it must start again though it survives, or NULL for never. */
    GHashTable
        *strangers; /* New nodes unlike their old selves, by their looks. NULL for several. */
} Seer;

/* ---- Nodes that survive, but whose state may no longer make sense ---- */

static gboolean
may_lose_count(const bw_mapping *mapping, const bw_node *fork, const bw_node *heir)
{
    uint32_t counted = 0;

    for (uint32_t i = 0; i < fork->child_count; i++) {
        const uint32_t slot = mapping->fates[fork->children[i]].finished;

        if (slot != BW_NONE && !mapping->slots_taken[slot] && fork->child_count > 1)
            return TRUE;
        counted += slot != BW_NONE;
    }
    /* One child at least has yet to finish. */
    return MIN(counted, fork->child_count - 1) >= heir->child_count;
}

static gboolean
may_lose_state(const bw_mapping *mapping, uint32_t parent)
{
    const bw_node *nodes = mapping->from->nodes;
    gboolean is_innermost = bw_node_is_state(&nodes[parent]);

    for (uint32_t child = parent + 1; child < nodes[parent].end; child = nodes[child].end) {
        if (!bw_node_is_state(&nodes[child]))
            continue;
        if (may_lose_state(mapping, child))
            return TRUE;
        is_innermost = FALSE;
    }
    return is_innermost && bw_mapping_loses_state(mapping, parent);
}

static void
doubt_slots(const Seer *seer, uint32_t index)
{
    const bw_program *from = seer->mapping->from;
    const bw_node *call = &from->nodes[index];
    const bw_tree *tree = &from->trees[from->sites[call->site].target];

    for (uint32_t i = 0; i < MIN(tree->slot_count, call->child_count); i++) {
        const uint32_t slot = tree->slot_nodes[i];

        if (seer->mapping->fates[slot].survives && from->nodes[call->children[i]].lasts &&
            bw_mapping_refills_slot(seer->mapping, slot, index))
            seer->doubts[slot] = _("If what fills the slot runs, and has been replaced or moved");
    }
}

static void
doubt(const Seer *seer, uint32_t index)
{
    const bw_mapping *mapping = seer->mapping;
    const bw_node *node = &mapping->from->nodes[index];

    if (node->role == BW_ROLE_CALL)
        doubt_slots(seer, index);
    else if (node->role == BW_ROLE_FORK &&
             may_lose_count(mapping, node, &mapping->to->nodes[mapping->fates[index].heir]))
        seer->doubts[index] = _("If it has counted a child that is gone, or all that are left");
    else if (node->role == BW_ROLE_CONTROL && bw_mapping_moves_children(mapping, index))
        seer->doubts[index] = _("The game counts its children by position, and they have moved");
    else if (mapping->fates[index].state != BW_NONE && may_lose_state(mapping, index))
        seer->doubts[index] = _("If it is in a state that is gone, or has gained states");
}

/* ---- Hints ---- */

static char *
looks_of(const bw_node *node, uint32_t tree)
{
    return g_strdup_printf("%u\n%s\n%s\n%s", tree, node->info.name, node->info.label,
                           node->info.summary);
}

static gboolean
look_alike(const bw_node *one, const bw_node *other)
{
    return g_str_equal(one->info.label, other->info.label) &&
           g_str_equal(one->info.summary, other->info.summary);
}

static gboolean
has_derived_id(const bw_node *node)
{
    return node->info.id[0] == '~';
}

static void
list_strangers(const Seer *seer)
{
    const bw_mapping *mapping = seer->mapping;

    for (uint32_t i = 0; i < mapping->to->node_count; i++) {
        const bw_node *node = &mapping->to->nodes[i];
        const uint32_t origin = mapping->origins[i];

        if (origin != BW_NONE &&
            (!has_derived_id(node) || look_alike(node, &mapping->from->nodes[origin])))
            continue;

        char *looks = looks_of(node, node->tree);
        const gboolean is_first = !g_hash_table_contains(seer->strangers, looks);
        g_hash_table_insert(seer->strangers, looks, is_first ? (gpointer)node : NULL);
    }
}

/* NULL unless just one new node looks as the old one did. */
static char *
point_to_twin(const Seer *seer, const bw_node *node)
{
    g_autofree char *looks = looks_of(node, seer->mapping->trees[node->tree]);
    const bw_node *twin = g_hash_table_lookup(seer->strangers, looks);
    const BwVersion *new = seer->forecast->new;

    if (!twin)
        return NULL;

    g_autofree char *path = bw_node_info_path(&twin->info, new->unit ? new->path : NULL);
    if (has_derived_id(node))
        return g_strdup_printf(
            _("It had no _id, and so goes by its place. If it is now the node at "
              "%s:%u, give that _id=\"%s\""),
            path, twin->info.line, node->info.id);
    return g_strdup_printf(_("If it is now the node at %s:%u, give that _id=\"%s\""), path,
                           twin->info.line, node->info.id);
}

static char *
explain_halt(const Seer *seer, uint32_t index)
{
    const bw_node *node = &seer->mapping->from->nodes[index];

    if (seer->mapping->fates[index].survives)
        return g_strdup(_("If a node runs in it that has moved out"));
    if (seer->mapping->fates[index].heir != BW_NONE)
        return g_strdup(_("It still exists, but has moved or changed so that it cannot run on"));

    char *hint = point_to_twin(seer, node);
    if (hint || !has_derived_id(node))
        return hint;
    return g_strdup_printf(
        _("It had no _id, and so goes by its place. If it has moved, give it _id=\"%s\""),
        node->info.id);
}

/* ---- Omens ---- */

static BwOmen *
add(const Seer *seer, BwOmenKind kind, const BwVersion *version, uint32_t index)
{
    const bw_node_info *node = &version->program->nodes[index].info;
    BwOmen *omen =
        bw_omen_add(seer->forecast, kind, node->name, bw_node_info_title(node), version, NULL);

    omen->node = node;
    bw_omen_place(omen, version, node);
    return omen;
}

static void
halt(const Seer *seer, uint32_t index, gboolean implied)
{
    BwOmen **omen = &seer->halted[index];

    if (!*omen) {
        *omen = add(seer, BW_OMEN_HALTED, seer->forecast->old, index);
        (*omen)->implied = TRUE;
    }
    if (!implied && (*omen)->implied) {
        (*omen)->implied = FALSE;
        (*omen)->hint = explain_halt(seer, index);
    }
}

static gboolean
is_inside_lost(const bw_mapping *mapping, uint32_t index)
{
    const uint32_t parent = mapping->from->nodes[index].parent;

    return parent != BW_NONE && !mapping->fates[parent].survives && !mapping->fates[index].survives;
}

static void
drop_ancestors(const Seer *seer, uint32_t kept)
{
    const bw_node *nodes = seer->mapping->from->nodes;

    for (uint32_t at = kept; at != nodes[at].top;) {
        at = nodes[at].parent;
        if (at == seer->mapping->fates[kept].keeper)
            kept = at;
        else
            halt(seer, at, is_inside_lost(seer->mapping, at));
    }
}

/* `when` is NULL if it is certain. */
static void
restart(const Seer *seer, uint32_t kept, const char *when)
{
    if (kept == BW_NONE)
        return;

    BwOmen **omen = &seer->restarted[kept];
    if (!*omen) {
        *omen = add(seer, BW_OMEN_RESTARTED, seer->forecast->new, seer->mapping->fates[kept].heir);
        (*omen)->hint = g_strdup(when);
    }
    drop_ancestors(seer, kept);
}

static void
suppose_running(const Seer *seer, uint32_t leaf)
{
    const bw_mapping *mapping = seer->mapping;
    const uint32_t top = mapping->from->nodes[leaf].top;
    const gboolean survives = mapping->fates[leaf].survives;
    const uint32_t kept = survives ? leaf : bw_mapping_restart_point(mapping, leaf);

    if (survives) {
        drop_ancestors(seer, leaf);
    } else {
        halt(seer, leaf, is_inside_lost(mapping, leaf));
        restart(seer, kept, NULL);
    }
    for (uint32_t at = kept; at != BW_NONE && at >= top; at = mapping->fates[at].keeper) {
        if (!seer->doubts[at])
            continue;

        const uint32_t again = bw_mapping_startable(mapping, at);
        halt(seer, leaf, again != BW_NONE || leaf != at);
        restart(seer, again, seer->doubts[at]);
    }
}

static void
suspect(const Seer *seer, uint32_t index)
{
    const bw_node *node = &seer->mapping->from->nodes[index];
    const bw_node *heir = &seer->mapping->to->nodes[seer->mapping->fates[index].heir];
    char *hint = has_derived_id(node) && !look_alike(node, heir) ? point_to_twin(seer, node) : NULL;

    if (hint)
        add(seer, BW_OMEN_MISTAKEN, seer->forecast->old, index)->hint = hint;
}

void
bw_forecast_nodes(BwForecast *self)
{
    const bw_mapping *mapping = &self->mapping;
    const uint32_t count = mapping->from->node_count;
    g_autofree BwOmen **halted = g_new0(BwOmen *, count + 1);
    g_autofree BwOmen **restarted = g_new0(BwOmen *, count + 1);
    g_autofree const char **doubts = g_new0(const char *, count + 1);
    g_autoptr(GHashTable) strangers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Seer seer = { self, mapping, halted, restarted, doubts, strangers };

    list_strangers(&seer);
    for (uint32_t i = 0; i < count; i++) {
        if (mapping->fates[i].survives)
            doubt(&seer, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        const bw_node *node = &mapping->from->nodes[i];

        if (node->lasts && mapping->trees[node->tree] != BW_NONE)
            suppose_running(&seer, i);
        if (mapping->fates[i].survives)
            suspect(&seer, i);
    }
}
