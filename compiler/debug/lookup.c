#include "debug/lookup.h"

#include "debug/visits.h"

static gboolean
has_id(const bw_node_info *node, const char *name)
{
    return g_str_equal(node->id, name);
}

static gboolean
has_label(const bw_node_info *node, const char *name)
{
    g_autofree char *state =
        g_str_equal(node->name, "State") ? bw_node_dup_attribute(node, "name") : NULL;

    return *name && (g_str_equal(node->label, name) || g_strcmp0(state, name) == 0);
}

/* The program's path starts at the compiled file's folder, and the user's anywhere. */
static gboolean
ends_in_path(const char *whole, const char *part)
{
    const gsize extra = strlen(whole) - strlen(part);

    return g_str_has_suffix(whole, part) && (extra == 0 || whole[extra - 1] == '/');
}

static gboolean
has_place(const bw_node_info *node, const char *name)
{
    const char *file = node->file;

    while (g_str_has_prefix(file, "../"))
        file += strlen("../");

    g_autofree char *place = g_strdup_printf("%s:%u", file, node->line);
    return strchr(name, ':') && (ends_in_path(place, name) || ends_in_path(name, place));
}

static gboolean
has_tag(const bw_node_info *node, const char *name)
{
    return g_str_equal(node->name, name);
}

static gint
compare_places(gconstpointer one, gconstpointer other)
{
    const bw_node_info *a = *(bw_node_info *const *)one, *b = *(bw_node_info *const *)other;

    if (!g_str_equal(a->file, b->file))
        return strcmp(a->file, b->file);
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

GPtrArray *
bw_world_find_nodes(const bw_world *world, const char *name)
{
    static gboolean (*const tests[])(const bw_node_info *, const char *) = { has_id, has_label,
                                                                             has_place, has_tag };
    g_autoptr(GHashTable) seen = g_hash_table_new(bw_node_info_hash, bw_node_info_equal);
    GPtrArray *found = g_ptr_array_new();

    for (gsize test = 0; test < G_N_ELEMENTS(tests) && found->len == 0; test++) {
        for (const bw_link *link = world->links; link; link = link->next) {
            for (guint32 i = 0; i < link->program->node_count; i++) {
                bw_node_info *node = &link->program->nodes[i].info;

                if (tests[test](node, name) && g_hash_table_add(seen, node))
                    g_ptr_array_add(found, node);
            }
        }
    }
    g_ptr_array_sort(found, compare_places);
    return found;
}

GArray *
bw_world_list_agents(const bw_world *world)
{
    GArray *agents = g_array_new(FALSE, FALSE, sizeof(bw_agent_id));

    for (guint32 slot = 0; slot < world->slot_count; slot++) {
        const bw_agent_id agent = { slot, world->agents[slot].generation };

        if (bw_agent_get_tree(world, agent).index != 0)
            g_array_append_val(agents, agent);
    }
    return agents;
}

static gboolean
reaches(const bw_program *program, guint32 from, const char *name, guint8 *seen)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint32));

    for (g_array_append_val(pending, from); pending->len > 0;) {
        const bw_tree *tree = &program->trees[g_array_index(pending, guint32, pending->len - 1)];

        g_array_set_size(pending, pending->len - 1);
        if (g_str_equal(tree->info.name, name))
            return TRUE;
        for (guint32 i = tree->first_site; i < tree->site_end; i++) {
            const bw_site *site = &program->sites[i];

            if ((site->kind == BW_SITE_TREE || site->kind == BW_SITE_START) &&
                !seen[site->target]) {
                seen[site->target] = TRUE;
                g_array_append_val(pending, site->target);
            }
        }
    }
    return FALSE;
}

gboolean
bw_agent_reaches_tree(const bw_world *world, bw_agent_id agent, const char *tree)
{
    if (bw_agent_get_tree(world, agent).index == 0)
        return FALSE;

    const bw_breed *breed = world->breeds[world->agents[agent.slot].breed];
    const bw_program *program = breed->link->program;
    g_autofree guint8 *seen = g_malloc0(program->tree_count);
    gboolean found = reaches(program, breed->tree, tree, seen);

    for (guint32 i = 0; !found && i < breed->handler_count; i++)
        found = reaches(program, breed->handlers[i].tree, tree, seen);
    return found;
}
