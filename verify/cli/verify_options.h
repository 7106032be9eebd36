/* The arguments of `samesum verify`. */
#ifndef CLI_VERIFY_OPTIONS_H
#define CLI_VERIFY_OPTIONS_H

#include "input_options.h"
#include "launch_options.h"
#include "variants.h"
#include "verdict_options.h"

#include <stddef.h>

struct verify_options {
    struct launch_options launch;

    const char *file; /* NULL for a program */
    struct input_options input;
    unsigned deals; /* bit d asks for deal d */
    bool simulates;

    char **program; /* ends with NULL; NULL for a file */
    struct verdict_options verdict;
    struct variants variants;
    const char **outputs, *keep;
    size_t output_count;
    bool skips_control;
};

/* Exits on a usage error. */
void verify_options_parse(struct verify_options *options, int argc, char **argv);
void verify_options_free(struct verify_options *options);

enum status verify_program(struct verify_options *options);

#endif
