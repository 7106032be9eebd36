/* The arguments of `samesum verify`. */
#ifndef CLI_VERIFY_OPTIONS_H
#define CLI_VERIFY_OPTIONS_H

#include "input_options.h"

#include <stddef.h>
#include <wordexp.h>

struct verify_options {
    const char *file;
    struct input_options input;
    int *rank_counts;
    size_t rank_count_total;
    unsigned deals; /* bit d asks for deal d */
    wordexp_t launcher;
    double time_limit;
};

/* Exits on a usage error. */
void verify_options_parse(struct verify_options *options, int argc, char **argv);
void verify_options_free(struct verify_options *options);

#endif
