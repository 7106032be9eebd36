/* The arguments and the output of the commands that reduce files to one number. */
#ifndef CLI_CALCULATION_H
#define CLI_CALCULATION_H

#include "command.h"
#include "input_options.h"

#include <samesum.h>

/* Terms are added a block at a time, to reach the library's vector code. */
enum { CALCULATION_BLOCK = 8192 };

struct calculation {
    unsigned file_count;
    char *files[2];
    struct input_options input;
    bool hex, conjugate;
    samesum_acc real, imaginary;
};

/* Parses the options and one or two files, and clears the totals. Exits on a usage error. */
void calculation_start(struct calculation *calculation, int argc, char **argv, unsigned file_count,
                       const char *help);

/* Prints the readers' error if there is one, and otherwise the rounded total. `second` may be NULL.
 */
enum status calculation_report(const struct calculation *calculation, const struct reader *first,
                               const struct reader *second);

#endif
