/* The parts of the manual that are written from the compiler's tables and from schema/. */
#pragma once

#include <glib.h>

/* Each adds its parts to `parts`: from the name that a page's mark gives to the Markdown. */
void add_node_parts(GHashTable *parts);
void add_library_parts(GHashTable *parts);
void add_module_parts(GHashTable *parts, const char *folder);

/* Appends a sentence of help, so that Markdown reads none of it as markup. Accepts NULL. */
void append_text(GString *markdown, const char *text);
