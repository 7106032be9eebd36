/* The arguments and the output of the commands that reduce files to one number. */
#ifndef CLI_CALCULATION_H
#define CLI_CALCULATION_H

#include "command.h"

#include <samesum.h>
#include <stdbool.h>

/* Terms are added a block at a time, to reach the library's vector code. */
enum { CALCULATION_BLOCK = 2048 };

#define FILE_HELP                                                                                  \
    "A FILE is text with one number a line, or a Matrix Market matrix; - is standard input."

struct calculation {
    unsigned file_count;
    char *files[2];
    bool hex;
};

/* Parses "[--hex] FILE...", with one or two files. Exits on a usage error. */
struct calculation calculation_parse(int argc, char **argv, unsigned file_count, const char *help);

/* Prints the error if there is one, and otherwise the rounded total. */
enum status calculation_report(const struct calculation *calculation, const samesum_acc *total,
                               const char *error);

#endif
