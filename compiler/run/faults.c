#include "run/faults.h"

#include "language/vm-text.h"

#include <glib/gi18n-lib.h>

struct BwFaultLog {
    char *folder;     /* NULL if file names stand as they are. */
    GHashTable *seen; /* From a node to a bit for each kind of fault. */
    guint64 count;
};

BwFaultLog *
bw_fault_log_new(const char *source)
{
    BwFaultLog *log = g_new0(BwFaultLog, 1);

    log->folder = source ? g_path_get_dirname(source) : NULL;
    if (g_strcmp0(log->folder, ".") == 0)
        g_clear_pointer(&log->folder, g_free);
    log->seen = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return log;
}

void
bw_fault_log_free(BwFaultLog *log)
{
    if (!log)
        return;
    g_free(log->folder);
    g_hash_table_unref(log->seen);
    g_free(log);
}

char *
bw_fault_log_add(BwFaultLog *log, const bw_fault *fault)
{
    const bw_node_info *node = fault->node;
    guint *kinds = g_hash_table_lookup(log->seen, node);

    log->count++;
    if (!kinds) {
        kinds = g_new0(guint, 1);
        g_hash_table_insert(log->seen, (gpointer)node, kinds);
    }
    if (*kinds & 1U << fault->kind)
        return NULL;
    *kinds |= 1U << fault->kind;

    g_autofree char *message = bw_vm_text_translate(BW_VM_FAULT, fault->message);
    if (!node)
        return g_strdup_printf(_("fault: %s"), message);

    g_autofree char *path = log->folder && !g_path_is_absolute(node->file)
                                ? g_build_filename(log->folder, node->file, NULL)
                                : g_strdup(node->file);
    /* Translators: file, line, column, the name of a node, and what went wrong. */
    return g_strdup_printf(_("%s:%u:%u: fault in %s: %s"), path, node->line, node->column,
                           node->name, message);
}

void
bw_fault_log_forget_nodes(BwFaultLog *log)
{
    g_hash_table_remove_all(log->seen);
}

guint64
bw_fault_log_count(const BwFaultLog *log)
{
    return log->count;
}
