#pragma once

#include "support/support.h"

#define SOURCE(declarations) "<brickwork format='1'>\n" declarations "</brickwork>\n"

void add_expectation_tests(void);
void add_forecast_tests(void);
void add_report_tests(void);
void add_run_tests(void);
void add_sample_tests(void);
void add_test_tests(void);
void add_watch_tests(void);
