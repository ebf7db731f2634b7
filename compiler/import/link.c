#include "import/link.h"

#include "import/builtins.h"

#include <string.h>

/* Whether a port such as "input_path" or "pose_out" starts or ends with one of the words. */
static gboolean
is_marked(const char *name, const char *const *words)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_auto(GStrv) parts = g_strsplit_set(lower, "_", -1);

    return g_strv_contains(words, parts[0]) ||
           g_strv_contains(words, parts[g_strv_length(parts) - 1]);
}

/* Without a model or a sign, inout is the one direction that cannot be wrong. */
static BtDirection
guess_direction(const BtHost *host, const BtPort *port)
{
    gboolean in = is_marked(port->slot.name, (const char *const[]){ "in", "input", NULL });
    gboolean out = is_marked(port->slot.name, (const char *const[]){ "out", "output", NULL });

    if (port->takes_literals)
        return BT_IN;
    if (in != out)
        return in ? BT_IN : BT_OUT;
    return host->is_condition ? BT_IN : BT_INOUT;
}

static void
link_host_argument(BtProject *project, const BtNode *node, BtArgument *argument)
{
    BtPort *port = argument->port;
    BtKey *key = argument->value.key;

    if (!key) {
        bt_warn_of_comma(project, node->element, port->slot.name, &port->slot,
                         argument->value.text);
        bt_slot_literal(&port->slot, argument->value.text);
    } else if (port->direction != BT_IN) {
        key->written = TRUE;
        bt_types_unify(project->types, &key->slot, &port->slot, node->element);
    } else if (port->slot.declared != BT_UNKNOWN && port->slot.declared <= BT_STRING) {
        bt_slot_use(&key->slot, bt_kind_use(port->slot.declared));
    } else {
        bt_types_flow(project->types, &key->slot, &port->slot, BT_FLOW_COPY, node->element);
    }
}

static void
link_hosts(BtProject *project)
{
    BT_EACH(BtHost, host, project->hosts) {
        BT_EACH(BtPort, port, host->ports) {
            /* Groot declares every port of a subtree as inout. */
            if (host->stubbed && port->direction == BT_INOUT && port->takes_literals)
                port->direction = BT_IN;
            if (port->direction == BT_GUESS)
                port->direction = guess_direction(host, port);
        }
    }
    BT_EACH(BtNode, node, project->host_calls)
        BT_EACH(BtArgument, argument, node->arguments)
            link_host_argument(project, node, argument);
}

static void
apply_model(BtProject *project, BtTree *tree)
{
    const BtHost *model = g_hash_table_lookup(project->subtree_models, tree->id);

    if (!model || g_hash_table_lookup(project->trees_by_id, tree->id) != tree)
        return;
    tree->model = model;
    BT_EACH(BtPort, port, model->ports) {
        BtKey *key = bt_key(project, tree, port->slot.name, port->slot.element);

        key->bound = key->is_port = TRUE;
        key->is_output = port->direction == BT_OUT;
        key->written |= key->is_output;
        key->doc = port->doc;
        if (port->fallback && !bt_pointer(project, port->fallback, port->slot.name))
            key->initial = port->fallback;
        bt_types_unify(project->types, &key->slot, &port->slot, port->slot.element);
    }
}

static void
make_global(BtProject *project, BtKey *key, BtKey *global)
{
    key->global = global;
    bt_types_unify(project->types, &key->slot, &global->slot, key->slot.element);
}

BtKey *
bt_constant(BtProject *project, const char *name, const BwElement *element)
{
    BtKey *constant = g_hash_table_lookup(project->globals->keys_by_name, name);

    if (constant)
        return constant;
    constant = bt_key(project, project->globals, name, element);
    constant->is_constant = TRUE;
    bt_slot_use(&constant->slot, BT_USE_CONSTANT);
    bw_diagnostic_hint(
        bt_warn(project, "import-constant", element, NULL,
                _("Nothing sets “%s”, so it is taken for a constant of the host’s, and gets a "
                  "stand-in value"),
                name),
        "%s", _("Set the variable from the host, or give it its value in the converted file"));
    return constant;
}

/* Scripts see the host's enums in every tree, and spell them as they do entries. */
static void
find_constants(BtProject *project)
{
    GHashTable *entries = bt_table(project);

    BT_EACH(BtTree, tree, project->trees)
        BT_EACH(BtKey, key, tree->keys)
            if (key->bound || key->global)
                g_hash_table_add(entries, (char *)(key->global ? key->global : key)->slot.name);
    BT_EACH(BtTree, tree, project->trees)
        BT_EACH(BtKey, key, tree->keys)
            if (bt_is_constant_name(key->slot.name) &&
                !g_hash_table_contains(entries, key->slot.name))
                make_global(project, key, bt_constant(project, key->slot.name, key->slot.element));
}

static void
share_entries(BtProject *project, BtTree *tree, BtNode *call, GHashTable *given)
{
    BT_EACH(BtKey, inner, call->callee->keys) {
        const char *name = inner->slot.name;

        if (!bt_spend(project, name, name, call->element))
            return;
        if (inner->global || g_hash_table_contains(given, inner) ||
            g_hash_table_lookup(call->callee->keys_by_name, name) != inner ||
            (name[0] == '_' && call->sharing == BT_SHARE_PUBLIC))
            continue;

        BtValue value = { .key = bt_key(project, tree, name, call->element) };

        bt_node_add_argument(project, call, value)->inner = inner;
    }
}

static void
give_defaults(BtProject *project, BtTree *tree, BtNode *call, GHashTable *given)
{
    const BtHost *model = call->callee->model;

    if (!model)
        return;
    BT_EACH(BtPort, port, model->bound_ports) {
        BtKey *inner = bt_key(project, call->callee, port->slot.name, call->element);

        if (g_hash_table_contains(given, inner))
            continue;
        if (!bt_spend(project, port->slot.name, port->fallback, call->element))
            return;

        BtValue value = bt_value(project, tree, port->fallback, port->slot.name, call->element);

        bt_node_add_argument(project, call, value)->inner = inner;
    }
}

static void
link_call(BtProject *project, BtTree *tree, BtNode *call)
{
    g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL);

    BT_EACH(BtArgument, argument, call->arguments)
        g_hash_table_add(given, argument->inner);
    if (call->sharing == BT_SHARE_NOTHING)
        give_defaults(project, tree, call, given);
    else
        share_entries(project, tree, call, given);

    BT_EACH(BtArgument, argument, call->arguments) {
        BtKey *inner = argument->inner, *outer = argument->value.key;

        inner->is_port = TRUE;
        if (!outer) {
            bt_warn_of_comma(project, call->element, inner->slot.name, &inner->slot,
                             argument->value.text);
            bt_slot_literal(&inner->slot, argument->value.text);
        } else if (inner->written) {
            outer->written = TRUE;
            bt_types_unify(project->types, &outer->slot, &inner->slot, call->element);
        } else {
            bt_types_flow(project->types, &outer->slot, &inner->slot, BT_FLOW_COPY, call->element);
        }
    }
}

static void
find_skips(BtNode *node)
{
    gboolean any = FALSE, all = node->child_count > 0;

    for (guint i = 0; i < node->child_count; i++) {
        find_skips(node->children[i]);
        any |= node->children[i]->skips;
        all &= node->children[i]->skips;
    }
    if (node->builtin)
        node->skips_inside = bt_builtin_skips(node, any, all);
    else
        node->skips_inside = node->callee ? node->callee->root->skips : any;
    node->skips =
        node->skips_inside || (node->hooks && (node->hooks[BT_SKIP_IF] || node->hooks[BT_WHILE]));
}

static void
link_tree(BtProject *project, BtTree *tree)
{
    BT_EACH(BtNode, call, tree->calls)
        link_call(project, tree, call);
    find_skips(tree->root);
    tree->state = BT_LINKED;
    g_ptr_array_add(project->order, tree);
    if (tree->called)
        return;
    /* The blackboard of a tree that nobody calls is the root, which "@" names. */
    BT_EACH(BtKey, key, tree->keys) {
        BtKey *global = g_hash_table_lookup(project->globals->keys_by_name, key->slot.name);

        if (global && !key->global && !key->is_port && !global->is_constant)
            make_global(project, key, global);
    }
}

typedef struct {
    BtTree *tree;
    guint next;
} Visit;

/* Callees first, since callers take over their entries. The checker reports cycles. There is no
   recursion here, because a chain of calls may be as long as the file. */
static void
link_from(BtProject *project, BtTree *start)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Visit));
    Visit first = { start, 0 };

    start->state = BT_OPEN;
    g_array_append_val(stack, first);
    while (stack->len > 0) {
        Visit *visit = &g_array_index(stack, Visit, stack->len - 1);

        if (visit->next == visit->tree->calls->len) {
            link_tree(project, visit->tree);
            g_array_set_size(stack, stack->len - 1);
            continue;
        }

        const BtNode *call = g_ptr_array_index(visit->tree->calls, visit->next++);
        Visit next = { call->callee, 0 };

        if (next.tree->state == BT_UNSEEN) {
            next.tree->state = BT_OPEN;
            g_array_append_val(stack, next);
        }
    }
}

static const char *
wished_name(BtProject *project, const BtKey *key)
{
    const char *name = key->slot.name;

    return key->is_port || strpbrk(name, "`\\\n\r\t") ? bt_attribute_name(project, name) : name;
}

const char *
bt_key_name(BtProject *project, BtTree *tree, BtKey *key)
{
    if (key->global)
        return bt_key_name(project, project->globals, key->global);
    if (!key->name)
        key->name = bt_names_take(project, &tree->names, wished_name(project, key));
    return key->name;
}

static void
report_renamed(BtProject *project, const BwElement *element, const char *old, const char *name)
{
    if (!g_str_equal(old, name))
        bt_warn(project, "import-renamed", element, NULL,
                _("The name “%s” is taken or cannot stand here, so it becomes “%s”"), old, name);
}

static void
name_keys(BtProject *project, BtTree *tree)
{
    /* A variable of the tree would hide a global one of its name. */
    BT_EACH(BtKey, key, tree->keys)
        if (key->global && !bt_names_has(&tree->names, bt_key_name(project, tree, key)))
            bt_names_take(project, &tree->names, bt_key_name(project, tree, key));
    BT_EACH(BtKey, key, tree->keys)
        if (!key->global && g_hash_table_lookup(tree->keys_by_name, key->slot.name) == key)
            report_renamed(project, key->slot.element, key->slot.name,
                           bt_key_name(project, tree, key));
}

static void
name_host(BtProject *project, BtHost *host)
{
    BtNames ports = { NULL };

    host->name = bt_names_take(project, &project->node_names, host->id);
    report_renamed(project, host->element, host->id, host->name);
    BT_EACH(BtPort, port, host->ports) {
        port->name = bt_names_take(project, &ports, bt_attribute_name(project, port->slot.name));
        report_renamed(project, port->slot.element, port->slot.name, port->name);
    }
}

static void
name_tree(BtProject *project, BtTree *tree)
{
    tree->name = bt_names_take(project, &project->node_names, tree->id);
    report_renamed(project, tree->element, tree->id, tree->name);
}

/* Host nodes come first, since the host binds them by name. A model that stays without a name
   is not declared. */
static void
name_all(BtProject *project)
{
    BT_EACH(BtHost, host, project->hosts)
        if (host->used)
            name_host(project, host);
    BT_EACH(BtTree, tree, project->trees)
        if (g_hash_table_lookup(project->trees_by_id, tree->id) == tree)
            name_tree(project, tree);
    BT_EACH(BtHost, host, project->hosts)
        if (!host->used && !host->file->nearby && !bt_names_has(&project->node_names, host->id))
            name_host(project, host);
    name_keys(project, project->globals);
    BT_EACH(BtTree, tree, project->trees) {
        if (!tree->name)
            name_tree(project, tree);
        name_keys(project, tree);
    }
}

/* The first tree of the first file that nobody calls, or failing that, of any file. */
static void
pick_main(BtProject *project)
{
    const BtFile *first = g_ptr_array_index(project->files, 0);

    BT_EACH(BtTree, tree, project->trees)
        if (!project->main && !tree->called && tree->file == first)
            project->main = tree;
    BT_EACH(BtTree, tree, project->trees)
        if (!project->main && !tree->called)
            project->main = tree;
}

void
bt_link(BtProject *project)
{
    link_hosts(project);
    BT_EACH(BtTree, tree, project->trees)
        apply_model(project, tree);
    find_constants(project);
    BT_EACH(BtTree, tree, project->trees)
        if (tree->state == BT_UNSEEN)
            link_from(project, tree);
    name_all(project);
    pick_main(project);
}
