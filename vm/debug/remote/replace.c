/* Puts a program from the tool in the place of a linked one, and reports what that has changed. */
#include "core/service.h"
#include "core/values/text.h"
#include "debug/remote/private.h"

#define LONGEST_NAME 128

typedef struct {
    bw_change_kind kind;
    const bw_node_info *node;
    char name[LONGEST_NAME];
    uint32_t agents;
    bw_agent_id latest; /* One agent's reports come together. */
} change;

typedef struct {
    bw_world_def host;
    change changes[BW_MOST_CHANGES];
    uint32_t count, left_out;
} report;

static bool
is_imported(const bw_program *program, uint32_t file)
{
    for (uint32_t i = file + 1; i < program->file_count; i++) {
        for (uint32_t k = 0; k < program->files[i].import_count; k++) {
            if (program->files[i].imports[k] == file)
                return true;
        }
    }
    return false;
}

/* Files come after what they import, and only added bricks come after the root. */
const char *
bw_program_root(const bw_program *program)
{
    for (uint32_t i = 0; i < program->file_count; i++) {
        if (!bw_file_is_module(&program->files[i]) && !is_imported(program, i))
            return program->files[i].path;
    }
    return "";
}

static uint32_t
count_shared_trees(const bw_world *world, const bw_link *link, const bw_program *program)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < program->tree_count; i++) {
        const bw_world_tree *tree =
            bw_symbols_find(&world->tables[BW_TREES], bw_named(program->trees[i].info.name));

        count += tree && tree->link == link;
    }
    return count;
}

/* Files in two folders can have one name. */
static bw_program *
find_old(const bw_world *world, const char *root, const bw_program *program)
{
    bw_program *best = NULL;
    uint32_t most = 0;

    for (const bw_link *link = world->links; link; link = link->next) {
        if (strcmp(bw_program_root(link->program), root) != 0)
            continue;

        const uint32_t shared = count_shared_trees(world, link, program);
        if (!best || shared > most) {
            best = link->program;
            most = shared;
        }
    }
    return best;
}

static const char *
called_host(const bw_program *program, uint32_t site)
{
    return program->sites[site].kind == BW_SITE_HOST
               ? program->hosts[program->sites[site].target].info.name
               : NULL;
}

static bool
tree_calls(const bw_program *program, const char *tree_name, const char *host)
{
    for (uint32_t i = 0; i < program->tree_count; i++) {
        const bw_tree *tree = &program->trees[i];

        if (strcmp(tree->info.name, tree_name) != 0)
            continue;
        for (uint32_t site = tree->first_site; site < tree->site_end; site++) {
            const char *called = called_host(program, site);

            if (called && strcmp(called, host) == 0)
                return true;
        }
    }
    return false;
}

/* The world checks only trees that have agents now. With any other, a later spawn would fail. */
static bw_result
check_bindings(const bw_world *world, const bw_program *old, const bw_program *program,
               bw_error *error)
{
    bw_binding binding;

    for (uint32_t i = 0; i < program->tree_count; i++) {
        const bw_tree *tree = &program->trees[i];

        for (uint32_t site = tree->first_site; site < tree->site_end; site++) {
            const char *host = called_host(program, site);

            if (host && !bw_world_find_binding(world, host, &binding) &&
                !tree_calls(old, tree->info.name, host))
                return bw_fail(error, BW_ERROR_UNBOUND,
                               "The tree \"%s\" uses \"%s\", which is not bound", tree->info.name,
                               host);
        }
    }
    return BW_OK;
}

/* ---- The report. The world's callbacks share one `user`, so all three pass through here. ---- */

static void
copy_name(char *buffer, const char *name)
{
    bw_text text = { .buffer = buffer, .size = LONGEST_NAME };

    *buffer = '\0';
    bw_text_add(&text, name ? name : "");
    bw_text_mark_cut(&text);
}

static void
note_change(void *user, const bw_change_report *heard)
{
    report *self = user;
    change news = { .kind = heard->kind, .node = heard->node };
    change *known = self->changes;

    if (self->host.on_change)
        self->host.on_change(self->host.user, heard);
    copy_name(news.name, heard->name);
    while (known < self->changes + self->count &&
           (known->kind != news.kind || known->node != news.node ||
            strcmp(known->name, news.name) != 0))
        known++;
    if (known == self->changes + BW_MOST_CHANGES) {
        self->left_out++;
        return;
    }
    if (known == self->changes + self->count)
        self->changes[self->count++] = news;
    known->agents += heard->agent.generation != 0 &&
                     memcmp(&known->latest, &heard->agent, sizeof known->latest) != 0;
    known->latest = heard->agent;
}

static void
pass_fault(void *user, const bw_fault *fault)
{
    const report *self = user;

    if (self->host.on_fault)
        self->host.on_fault(self->host.user, fault);
}

static void
pass_log(void *user, bw_agent_id agent, const bw_node_info *node, const char *text)
{
    const report *self = user;

    if (self->host.on_log)
        self->host.on_log(self->host.user, agent, node, text);
}

static bw_result
replace(bw_remote *remote, bw_program *old, bw_program *program, report *changes, bw_error *error)
{
    bw_world *world = remote->world;
    bw_result result;

    changes->host = world->def;
    world->def.on_change = note_change;
    world->def.on_fault = pass_fault;
    world->def.on_log = pass_log;
    world->def.user = changes;
    if (remote->def.replace) {
        bw_fail(error, BW_OK, "The game has refused the program");
        result = remote->def.replace(remote->def.user, old, program, error);
        error->text[sizeof error->text - 1] = '\0';
    } else {
        result = bw_world_replace(world, old, program);
        *error = world->error;
    }
    world->def = changes->host;
    return result;
}

static void
put_name(bw_remote *remote, const char *name)
{
    char buffer[LONGEST_NAME];

    copy_name(buffer, name);
    bw_tool_put_text(remote, buffer);
}

static void
answer(bw_remote *remote, bw_result result, const bw_error *error, const report *changes)
{
    static const bw_node_info no_node = { 0 };
    const uint32_t begun = bw_tool_begin(remote, BW_TELL_REPLACED);

    bw_tool_put_word(remote, result);
    bw_tool_put_text(remote, result == BW_OK ? "" : error->text);
    bw_tool_put_word(remote, changes->left_out);
    bw_tool_put_word(remote, changes->count);
    for (const change *each = changes->changes; each < changes->changes + changes->count; each++) {
        const bw_node_info *node = each->node ? each->node : &no_node;

        bw_tool_put_word(remote, each->kind);
        bw_tool_put_word(remote, each->agents);
        bw_tool_put_text(remote, each->name);
        put_name(remote, node->tree);
        put_name(remote, node->id);
        put_name(remote, node->name);
        put_name(remote, node->label);
        put_name(remote, node->file);
        bw_tool_put_word(remote, node->line);
    }
    bw_tool_end(remote, begun);
}

bool
bw_remote_replace(bw_remote *remote, bw_message message)
{
    bw_world *world = remote->world;
    const char *root = bw_message_text(&message);
    bw_program *program, *old = NULL;
    report changes = { 0 };
    bw_error error;

    if (message.damaged)
        return false;

    bw_result result =
        bw_program_load(message.at, message.left, &world->def.allocator, &program, &error);
    if (result == BW_OK) {
        root = *root ? root : bw_program_root(program);
        old = find_old(world, root, program);
        result = old ? check_bindings(world, old, program, &error)
                     : bw_fail(&error, BW_ERROR_NOT_FOUND,
                               "The game runs no program that was compiled from \"%s\"", root);
    }
    /* The report has nodes of the old one. */
    if (old)
        bw_program_retain(old);
    if (result == BW_OK)
        result = replace(remote, old, program, &changes, &error);
    answer(remote, result, &error, &changes);
    bw_program_release(old);
    bw_program_release(program);
    return true;
}
