#pragma once

extern const char *text;
int out_of_memory(void);
void log_error(const char *message);
