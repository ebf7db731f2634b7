/* The help for the built-in functions, as schema/library declares it. All of it lives as long as
   the process. Pass `name` and `doc` of a section through gettext. */
#pragma once

#include "document/diagnostics.h"
#include "language/language.h"

typedef struct {
    const char *name, *doc;
} BwLibrarySection;

/* One way to call a function. In types, T and U stand for any type, and "T => bool" for an inline
   function. */
typedef struct {
    const char *name;
    const char *signature; /* "clamp(int x, int low, int high) → int" */
    BwDoc doc;             /* One declared without it has the very string of the one before. */
    const BwLibrarySection *section;
    const BwElement *element; /* Its <function>, with an <in> for each parameter. */
} BwLibraryFunction;

/* BwLibraryFunction, in the order of the manual. */
const GPtrArray *bw_library_functions(void);
/* Hints at all the ways to call `name`, if the library has it. */
void bw_hint_usage(BwDiagnostic *diagnostic, const char *name);
