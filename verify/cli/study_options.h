/* The arguments of `samesum study`. */
#ifndef CLI_STUDY_OPTIONS_H
#define CLI_STUDY_OPTIONS_H

#include "input_options.h"
#include "launch_options.h"
#include "study/outputs.h"

struct study_options {
    struct launch_options launch; /* its counts ascend; for a file they are modelled nodes */
    const char *outputs[OUTPUT_COUNT];

    const char *file; /* NULL for a program */
    bool is_trace, has_default_counts;
    struct input_options input;
    uint32_t seed;
    int samples;

    char **program; /* ends with NULL; NULL for a file */
    bool has_file_option, has_program_option;
};

/* Exits on a usage error. Free the launch options afterwards. */
void study_options_parse(struct study_options *options, int argc, char **argv);

#endif
