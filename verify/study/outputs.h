/* The files that a study is written to. */
#ifndef STUDY_OUTPUTS_H
#define STUDY_OUTPUTS_H

#include "study.h"

enum output { OUTPUT_HTML, OUTPUT_CSV, OUTPUT_JSON, OUTPUT_PLOTS, OUTPUT_COUNT };

/* Each path is NULL if not wanted, or "-" for standard output. That of the plots is a folder. */

/* Before the work: whether all can be written, and none is another or the input, which may be NULL.
 * Says why not. */
bool outputs_check(const char *const paths[OUTPUT_COUNT], const char *input);

/* Also prints a summary, unless standard output is taken. Says why if it fails. */
bool outputs_write(const char *const paths[OUTPUT_COUNT], const struct study *study);

#endif
