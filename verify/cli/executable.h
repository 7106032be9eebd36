/* What can be told about a program before running it. */
#ifndef CLI_EXECUTABLE_H
#define CLI_EXECUTABLE_H

/* The file that execvp would run, or NULL. The caller frees it. */
char *executable_find(const char *name);

/* Why a preloaded library could not reach the program's MPI calls, or NULL if nothing shows. */
const char *executable_preload_obstacle(const char *path);

#endif
