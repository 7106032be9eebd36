/* The options that say how to read a FILE, for every command that takes one. */
#ifndef CLI_INPUT_OPTIONS_H
#define CLI_INPUT_OPTIONS_H

#include "formats/reader.h"

#include <argp.h>

#define FILE_HELP                                                                                  \
    "A FILE is text, CSV, NumPy .npy, Matrix Market, netCDF, HDF5 or raw binary; - is standard "   \
    "input."

/* An option given once is for both files, and given twice is for each in turn. Start with zeros. */
struct input_options {
    bool has_two_files;
    unsigned times_given[READER_OPTION_COUNT];
    struct reader_options files[2];
};

/* For argp's `children`. At ARGP_KEY_INIT, point child_inputs[0] to a struct input_options. */
extern const struct argp_child input_options_children[];

/* Says so, and returns false, if the readers have an error or no use for an option. `second` may be
 * NULL. */
bool input_check(const struct input_options *options, const struct reader *first,
                 const struct reader *second);

/* Tells the user what a reader has passed over. */
void input_tell_omissions(const struct reader *reader);

/* All the terms of a file, at most INT_MAX, for the caller to free. Says why if it returns NULL. */
double *input_load(const char *path, const struct input_options *options, size_t *count);

#endif
