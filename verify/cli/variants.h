/* What `verify --vary` changes from run to run, on one rank count. */
#ifndef CLI_VARIANTS_H
#define CLI_VARIANTS_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_SETTINGS = 4 };

struct variant {
    char *name;                        /* as "threads=2" */
    char *settings[MOST_SETTINGS + 1]; /* NAME=VALUE, and then NULL */
    bool needs_control;                /* it acts on MPI's own reductions */
};

/* Starts zeroed. */
struct variants {
    struct variant *all;
    size_t count;
};

/* Takes "AXIS,AXIS", "AXIS=VALUE,VALUE" or "VARIABLE=VALUE,VALUE". Returns NULL, or what is wrong.
 */
const char *variants_add(struct variants *variants, const char *request);

void variants_free(struct variants *variants);

#endif
