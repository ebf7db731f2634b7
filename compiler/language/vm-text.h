/* The VM has no gettext, and its text also reaches the tools from recordings and running games.
   So they recognize its English sentences, by vm-sentences.def, and say them anew. A text that is
   not recognized as a whole stays as it is. */
#pragma once

#include <glib.h>

typedef enum {
    BW_VM_ERROR = 1, /* A bw_error, or what a *_error() function returns. */
    BW_VM_FAULT,
    BW_VM_CAUSE,       /* Why perception has written a variable. */
    BW_VM_HAPPENING,   /* From bw_interactions_describe(). */
    BW_VM_EXPLANATION, /* From bw_interactions_explain(). */
    BW_VM_TOPIC_COUNT
} BwVmTopic;

char *bw_vm_text_translate(BwVmTopic topic, const char *text);

/* For BW_VM_ERROR. The result lives at least as long as `text`. */
const char *bw_vm_error(const char *text);
