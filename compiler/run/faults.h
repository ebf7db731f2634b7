/* Faults as people read them. */
#pragma once

#include <brickwork/brickwork.h>
#include <glib.h>

typedef struct BwFaultLog BwFaultLog;

/* `source` is the path of the file that was compiled, or NULL if that is not known. */
BwFaultLog *bw_fault_log_new(const char *source);
void bw_fault_log_free(BwFaultLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BwFaultLog, bw_fault_log_free)

/* Gives "file:line:column: fault in Node: message", or NULL for a fault that the node has had
   before, since one that comes on every tick would bury all else. */
char *bw_fault_log_add(BwFaultLog *log, const bw_fault *fault);
/* After a reload, whose nodes may fault anew. */
void bw_fault_log_forget_nodes(BwFaultLog *log);
/* With the repeats. */
guint64 bw_fault_log_count(const BwFaultLog *log);
