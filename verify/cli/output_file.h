/* A file that the program writes in every run, compared byte for byte. The program's own copy is
 * only ever read. */
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include "traces/verdict.h"

#include <sys/stat.h>

struct output_file {
    const char *path; /* "-" stands for all that the program printed */
    struct stat before;
};

/* Before a run. */
void output_file_watch(struct output_file *file);

/* After the verdict's last run, for its file with this number. */
void output_file_check(const struct output_file *file, struct verdict *verdict, size_t number);

#endif
