#include "run/reload/changes.h"

#include "check/checker.h"
#include "modules/modules.h"

#include <glib/gi18n-lib.h>

typedef struct {
    bw_change_kind kind;
    const bw_node_info *node; /* Only to know it again: its program may be gone. */
    char *name;               /* Of what is no node. */
    char *place, *subject;    /* NULL until that name has been looked up. */
    guint agents;
    bw_agent_id latest;
} Change;

/* A tree or variable of a source. */
typedef struct {
    gboolean is_tree;
    char *scope, *name, *place;
} Named;

struct BwChanges {
    char *source;
    GPtrArray *heard;
    GHashTable *known; /* The same, as a set. */
    GArray *named;     /* Of the program that ran before. */
};

static void
change_free(gpointer data)
{
    Change *change = data;

    g_free(change->name);
    g_free(change->place);
    g_free(change->subject);
    g_free(change);
}

static guint
change_hash(gconstpointer data)
{
    const Change *change = data;

    return change->node ? g_direct_hash(change->node) : g_str_hash(change->name);
}

static gboolean
change_equal(gconstpointer a, gconstpointer b)
{
    const Change *one = a, *other = b;

    return one->kind == other->kind && one->node == other->node &&
           (one->node || g_str_equal(one->name, other->name));
}

/* ---- Places ---- */

char *
bw_node_info_title(const bw_node_info *node)
{
    if (*node->label)
        /* Translators: a node's tag, its label, and its tree. */
        return g_strdup_printf(_("%s “%s” in %s"), node->name, node->label, node->tree);
    return g_strdup_printf(_("%s in %s"), node->name, node->tree);
}

char *
bw_node_info_path(const bw_node_info *node, const char *source)
{
    g_autofree char *folder = source ? g_path_get_dirname(source) : g_strdup(".");
    g_autofree char *shown = g_filename_display_name(folder);

    if (g_str_equal(folder, ".") || g_path_is_absolute(node->file) ||
        g_str_has_prefix(node->file, BW_MODULE_PREFIX))
        return g_strdup(node->file);
    return g_build_filename(shown, node->file, NULL);
}

static void
named_clear(gpointer data)
{
    Named *named = data;

    g_free(named->scope);
    g_free(named->name);
    g_free(named->place);
}

static void
add_named(GArray *all, gboolean is_tree, const char *scope, const char *name,
          const BwElement *element)
{
    const Named named = { is_tree, g_strdup(scope), g_strdup(name), bw_describe_place(element) };

    g_array_append_val(all, named);
}

static GArray *
list_named(const BwUnit *unit)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Named));

    g_array_set_clear_func(all, named_clear);
    if (!unit)
        return all;
    BW_EACH(BwDeclaration, declaration, bw_unit_declarations(unit)) {
        const gboolean is_tree = declaration->kind == BW_DECLARED_TREE;

        if (is_tree || declaration->kind == BW_DECLARED_VARIABLE)
            add_named(all, is_tree, "", declaration->name, declaration->element);
        if (!is_tree)
            continue;
        BW_EACH(BwVariable, variable, declaration->variables)
            add_named(all, FALSE, declaration->name, variable->name, variable->element);
    }
    return all;
}

static gboolean
has_named(const GArray *all, const Named *wanted)
{
    for (guint i = 0; i < all->len; i++) {
        const Named *named = &g_array_index(all, Named, i);

        if (named->is_tree == wanted->is_tree && g_str_equal(named->name, wanted->name) &&
            g_str_equal(named->scope, wanted->scope))
            return TRUE;
    }
    return FALSE;
}

/* Several trees may have a variable of that name: one that is not in `others` goes first. */
static const Named *
find_named(const GArray *all, const GArray *others, gboolean is_tree, const char *name)
{
    const Named *found = NULL;

    for (guint i = 0; i < all->len; i++) {
        const Named *named = &g_array_index(all, Named, i);

        if (named->is_tree != is_tree || !g_str_equal(named->name, name))
            continue;
        if (!has_named(others, named))
            return named;
        found = found ? found : named;
    }
    return found;
}

static void
look_up(const BwChanges *changes, const GArray *now, Change *change)
{
    const gboolean is_tree = change->kind == BW_CHANGE_STOPPED;
    const Named *named = change->kind == BW_CHANGE_RESET
                             ? find_named(now, now, FALSE, change->name)
                             : find_named(changes->named, now, is_tree, change->name);

    if (named)
        change->place = g_strdup(named->place);
    if (is_tree)
        change->subject = g_strdup_printf(_("tree “%s”"), change->name);
    else if (named || change->kind == BW_CHANGE_RESET)
        change->subject = g_strdup_printf(_("variable “%s”"), change->name);
    else
        change->subject = g_strdup_printf(_("“%s”"), change->name);
}

/* ---- The list ---- */

BwChanges *
bw_changes_new(const char *source)
{
    BwChanges *changes = g_new(BwChanges, 1);

    *changes = (BwChanges){ g_strdup(source), g_ptr_array_new_with_free_func(change_free),
                            g_hash_table_new(change_hash, change_equal), list_named(NULL) };
    return changes;
}

void
bw_changes_free(BwChanges *changes)
{
    if (!changes)
        return;
    g_free(changes->source);
    g_hash_table_unref(changes->known);
    g_ptr_array_unref(changes->heard);
    g_array_unref(changes->named);
    g_free(changes);
}

void
bw_changes_hear(BwChanges *changes, const bw_change_report *report)
{
    const Change key = { .kind = report->kind, .node = report->node, .name = (char *)report->name };
    Change *change = g_hash_table_lookup(changes->known, &key);

    if (!change) {
        change = g_memdup2(&key, sizeof key);
        change->name = g_strdup(report->name);
        if (report->node) {
            g_autofree char *path = bw_node_info_path(report->node, changes->source);

            change->place = g_strdup_printf("%s:%u", path, report->node->line);
            change->subject = bw_node_info_title(report->node);
        }
        g_ptr_array_add(changes->heard, change);
        g_hash_table_add(changes->known, change);
    }
    /* One agent's reports come together. */
    if (report->agent.generation && memcmp(&change->latest, &report->agent, sizeof key.latest) != 0)
        change->agents++;
    change->latest = report->agent;
}

void
bw_changes_drop_entity(BwChanges *changes, const char *id)
{
    Change *change = g_new0(Change, 1);

    change->kind = BW_CHANGE_DROPPED;
    change->subject = g_strdup_printf(_("entity “%s”"), id);
    g_ptr_array_add(changes->heard, change);
}

const char *
bw_change_verb(bw_change_kind kind)
{
    static const char *const verbs[] = {
        [BW_CHANGE_HALTED] = N_("halted"),   [BW_CHANGE_RESTARTED] = N_("restarted"),
        [BW_CHANGE_STOPPED] = N_("stopped"), [BW_CHANGE_RESET] = N_("reset"),
        [BW_CHANGE_DROPPED] = N_("dropped"),
    };

    return verbs[kind];
}

char *
bw_change_describe(bw_change_kind kind, const char *place, const char *subject, guint agents)
{
    GString *line = g_string_new(place);

    g_string_append_printf(line, "%s%s: %s", place ? ": " : "", _(bw_change_verb(kind)), subject);
    if (agents > 1)
        g_string_append_printf(
            line, g_dngettext(GETTEXT_PACKAGE, " (%u agent)", " (%u agents)", agents), agents);
    /* A file's text must not steer a terminal. */
    for (char *at = line->str; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    return g_string_free(line, FALSE);
}

static char *
describe(const BwChanges *changes, const Change *change)
{
    g_autofree char *source = g_filename_display_name(changes->source);

    return bw_change_describe(change->kind, change->place ? change->place : source, change->subject,
                              change->agents);
}

GStrv
bw_changes_take(BwChanges *changes, const BwUnit *unit)
{
    GArray *now = list_named(unit);
    GStrv lines = g_new0(char *, changes->heard->len + 1);

    for (guint i = 0; i < changes->heard->len; i++) {
        Change *change = changes->heard->pdata[i];

        if (!change->subject)
            look_up(changes, now, change);
        lines[i] = describe(changes, change);
    }
    g_hash_table_remove_all(changes->known);
    g_ptr_array_set_size(changes->heard, 0);
    g_array_unref(changes->named);
    changes->named = now;
    return lines;
}
