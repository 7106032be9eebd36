/* Services of the operating system. Those that cannot go on end the program with a message. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <stddef.h>

enum { EXIT_WRONG_RESULT = 1, EXIT_TROUBLE = 2 };
enum { CACHE_LINE = 64 };

typedef void any_function(void);

size_t whole_cache_lines(size_t size);

/* Memory that starts on a cache line. */
void *allocate(size_t size);

/* NULL if the directory is NULL or holds no such file. */
void *open_library(const char *directory, const char *file);

/* The function named prefix followed by name. Only find_function may return NULL. */
any_function *find_function(void *library, const char *prefix, const char *name);
any_function *need_function(void *library, const char *prefix, const char *name);

/* Runs a program to its end with the given descriptor as standard output; returns its exit code. */
int run_program(char *const argv[], int output);

#endif
