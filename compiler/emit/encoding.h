/* How code stands in a .bwc file (docs/bytecode.md). */
#pragma once

#include <core/program/reader.h>
#include <glib.h>

/* An instruction's numbers count from where it stands, which keeps them small and alike. */
typedef struct {
    guint32 at;         /* Its position in the section. */
    guint32 node;       /* That of the instruction before, or for a tree's first the root. */
    guint32 first_site; /* Of its tree. */
} BwCodeCursor;

/* In `plain`, positions count from the start of the section, and nodes and sites from the first of
   the program. Both move the cursor on. */
void bw_put_instruction(GByteArray *bytes, BwCodeCursor *cursor, const bw_plain *plain);
/* For code that the loader has accepted. */
void bw_read_instruction(bw_reader *reader, BwCodeCursor *cursor, bw_plain *plain);

/* Appends the size of `bytes`, and then what the VM's bw_unpack() turns back into them. */
void bw_put_packed(GByteArray *out, const guint8 *bytes, guint size);
