/* The table and the verdict that `samesum verify FILE` prints. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "command.h"
#include "trial.h"

#include <stdint.h>

struct table {
    double exact;
    size_t matches, mismatches, unknowns;
    uint64_t *plain_answers; /* the bits of each different one */
    size_t plain_answer_count;
    uint64_t worst_plain_ulps; /* among the finite ones */
};

void table_begin(struct table *table, const char *name, const struct experiment *experiment);

/* A wrong bit is a mismatch even in a trial that did not complete. */
void table_add_row(struct table *table, int ranks, enum deal deal, const struct outcome *outcome,
                   bool complete);

/* Prints the summary and frees the table. */
enum status table_end(struct table *table);

#endif
