/* The project's own sources, as seeds, and what every target that reads XML does with its input. */
#pragma once

#include "emit/compile.h"

/* Nothing is ever in this folder or near it, so an importer finds no file. */
#define BW_FUZZ_FOLDER "/nonexistent/brickwork/fuzz/a/b/c/d/"

/* BwDocument: the XML files of the samples and tests, as if they lay in that folder. */
const GPtrArray *bw_fuzz_documents(void);
/* One of them by its name, such as "guard.xml". NULL if there is none, or it has errors. */
GBytes *bw_fuzz_compile_file(const char *name, BwCompileFlags flags);
GBytes *bw_fuzz_compile_document(BwDocument *document, BwCompileFlags flags);
/* GBytes: a few programs with all kinds of nodes, values and modules among them. */
GPtrArray *bw_fuzz_compile_games(void);

/* NULL if it is no XML, or could name a file outside that folder. */
BwDocument *bw_fuzz_read(const guint8 *data, gsize size, BwDiagnostics *diagnostics);
/* Checks it, with those documents to import. If it has no errors, compiles and plays it. */
gboolean bw_fuzz_use_document(BwDocument *document, BwDiagnostics *diagnostics);
/* Prints them to memory. */
void bw_fuzz_use_diagnostics(BwDiagnostics *diagnostics);
