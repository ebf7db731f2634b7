#pragma once

#include "support/support.h"

/* `text` with the one place where `old` stands replaced. */
char *with(const char *text, const char *old, const char *replacement);

extern const char guard_source[];

void add_diff_tests(void);
void add_merge_tests(void);
void add_brick_tests(void);
void add_refactor_tests(void);
