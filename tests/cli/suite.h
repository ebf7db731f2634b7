#pragma once

#include "support/support.h"

#include <string.h>

#define SOURCE(declarations) "<brickwork format=\"1\">\n" declarations "</brickwork>\n"

/* A scratch folder with a sound guard.xml, which imports "lib/my nodes.xml". */
BwScratch *new_project(void);

/* Runs the command, and checks its status and a part of what it prints to standard error. */
#define expect(scratch, status, message, ...)                                                      \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autoptr(BwOutcome) expected_ = bw_test_command((scratch), __VA_ARGS__, NULL);            \
        bw_assert_status(expected_, (status));                                                     \
        bw_assert_contains(expected_->err, (message));                                             \
    }                                                                                              \
    G_STMT_END

gboolean have_same_bytes(BwScratch *scratch, const char *first, const char *second);
guint count_files(BwScratch *scratch);

void add_bad_input_tests(void);
void add_check_tests(void);
void add_compile_tests(void);
void add_fmt_tests(void);
void add_graph_tests(void);
void add_new_tests(void);
void add_schema_tests(void);
void add_usage_tests(void);
