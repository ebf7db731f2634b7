/* The agents and programs at the cursor, and where those programs' sources are. */
#include "core/world/world.h"
#include "debug/session-private.h"

#define MOST_FOLDERS_UP 4

static const bw_world *
world_at_cursor(BwDebugSession *self)
{
    return self->has_cursor && self->has_world &&
                   bw_replay_get_frame(self->replay) == self->cursor.moment.frame
               ? bw_replay_get_world(self->replay)
               : NULL;
}

/* ---- Agents ---- */

/* None for a free slot, and for an entity without a tree. */
static bw_agent_id
agent_in(const bw_world *world, guint32 slot)
{
    const bw_agent_id id = { slot, world->agents[slot].generation };

    return bw_agent_get_tree(world, id).index ? id : (bw_agent_id){ 0 };
}

bw_agent_id
bw_session_first_agent(BwDebugSession *self)
{
    const bw_world *world = bw_replay_get_world(self->replay);
    bw_agent_id agent = { 0 };

    for (guint32 slot = 0; slot < world->slot_count && !agent.generation; slot++)
        agent = agent_in(world, slot);
    return agent;
}

void
bw_session_list_agents(BwDebugSession *self)
{
    const bw_world *world = world_at_cursor(self);

    if (!self->agents_stale || !world)
        return;
    self->agents_stale = FALSE;
    g_array_set_size(self->agents, 0);
    g_string_chunk_clear(self->agent_names);
    for (guint32 slot = 0; slot < world->slot_count; slot++) {
        BwDebugAgent agent = { .id = agent_in(world, slot) };

        if (!agent.id.generation)
            continue;

        const char *given = bw_replay_get_name(self->replay, agent.id);
        const char *tree = bw_tree_get_name(world, bw_agent_get_tree(world, agent.id));
        g_autofree char *name =
            given && *given ? g_utf8_make_valid(given, -1) : g_strdup_printf("%s %u", tree, slot);
        agent.name = g_string_chunk_insert(self->agent_names, name);
        agent.tree = g_string_chunk_insert_const(self->agent_names, tree);
        agent.status = bw_agent_status(world, agent.id);
        g_array_append_val(self->agents, agent);
    }
}

const GArray *
bw_debug_session_get_agents(BwDebugSession *self)
{
    bw_session_list_agents(self);
    return self->agents;
}

/* ---- Programs ---- */

void
bw_debug_program_free(gpointer data)
{
    BwDebugProgram *program = data;

    g_free(program->root);
    g_strfreev(program->files);
    g_strfreev(program->trees);
    g_strfreev(program->tree_files);
    g_free(program);
}

static BwDebugProgram *
describe(const bw_program *program)
{
    BwDebugProgram *self = g_new(BwDebugProgram, 1);

    self->program = program;
    self->root = g_strdup(bw_program_root(program));
    self->files = g_new0(char *, program->file_count + 1);
    self->trees = g_new0(char *, program->tree_count + 1);
    self->tree_files = g_new0(char *, program->tree_count + 1);
    for (guint32 i = 0, count = 0; i < program->file_count; i++) {
        if (!bw_file_is_module(&program->files[i]))
            self->files[count++] = g_strdup(program->files[i].path);
    }
    for (guint32 i = 0; i < program->tree_count; i++) {
        self->trees[i] = g_strdup(program->trees[i].info.name);
        self->tree_files[i] = g_strdup(program->files[program->trees[i].file].path);
    }
    return self;
}

gboolean
bw_session_list_programs(BwDebugSession *self)
{
    const bw_world *world = world_at_cursor(self);
    g_autoptr(GPtrArray) linked = g_ptr_array_new();

    if (!world)
        return FALSE;
    for (const bw_link *link = world->links; link; link = link->next)
        g_ptr_array_insert(linked, 0, link->program);

    gboolean same = linked->len == self->linked->len;
    for (guint i = 0; same && i < linked->len; i++)
        same = linked->pdata[i] == self->linked->pdata[i];
    if (same)
        return FALSE;
    g_ptr_array_set_size(self->programs, 0);
    g_ptr_array_set_size(self->linked, 0);
    for (guint i = 0; i < linked->len; i++) {
        g_ptr_array_add(self->linked, linked->pdata[i]);
        g_ptr_array_add(self->programs, describe(linked->pdata[i]));
    }
    return TRUE;
}

const GPtrArray *
bw_debug_session_get_programs(BwDebugSession *self)
{
    return self->programs;
}

/* ---- Sources ---- */

static gboolean
is_same_node(const bw_node_info *info, const BwNode *node)
{
    g_autofree char *summary = bw_element_summary(node->element);
    const gboolean is_cut = g_str_has_suffix(info->summary, "...");

    return g_str_equal(info->id, node->id) && g_str_equal(info->name, node->name) &&
           (is_cut ? strncmp(info->summary, summary, strlen(info->summary) - 3) == 0
                   : g_str_equal(info->summary, summary));
}

gboolean
bw_debug_program_runs(const BwDebugProgram *program, guint index, const BwDeclaration *tree)
{
    const bw_tree *running = &program->program->trees[index];

    if (running->node_end - running->root != tree->nodes->len)
        return FALSE;
    BW_EACH(BwNode, node, tree->nodes) {
        const bw_node *other = &program->program->nodes[running->root + node->index];

        if (other->end - running->root != node->end || !is_same_node(&other->info, node))
            return FALSE;
    }
    return TRUE;
}

/* `wanted` is a path that must be among them, or NULL. */
static gboolean
has_files(const BwDebugProgram *program, const char *folder, const char *wanted)
{
    gboolean found = wanted == NULL;

    for (char **file = program->files; *file; file++) {
        g_autofree char *path = g_canonicalize_filename(*file, folder);

        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return FALSE;
        found = found || g_str_equal(path, wanted);
    }
    return found && *program->files;
}

static char *
find_in_or_below(const BwDebugProgram *program, const char *folder, const char *wanted)
{
    if (has_files(program, folder, wanted))
        return g_build_filename(folder, program->root, NULL);

    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *below = g_build_filename(folder, name, NULL);

        if (has_files(program, below, wanted))
            return g_build_filename(below, program->root, NULL);
    }
    return NULL;
}

/* Given a file, it takes no copy of the project that lies beside the one with that file. */
char *
bw_debug_program_find_root(const BwDebugProgram *program, const char *near)
{
    g_autofree char *path = g_canonicalize_filename(near, NULL);
    const gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    char *root = NULL;

    for (int i = 0; i <= (is_folder ? 0 : MOST_FOLDERS_UP) && !root; i++) {
        g_autofree char *searched = g_steal_pointer(&folder);

        root = find_in_or_below(program, searched, is_folder ? NULL : path);
        folder = g_path_get_dirname(searched);
    }
    return root;
}
