/* Shared by the benchmarks of the editor's window. */
#pragma once

#include "support/support.h"

#include <gtk/gtk.h>

/* Of all the editor's threads. The display server's share is not in it. */
double cpu_ms(void);
/* Sorts `times`, and prints a row. */
void report(const char *what, double *times, guint count, double target);

void time_level(GtkApplication *application);
