/* What is measured, and against which target. */
#ifndef BENCH_ROWS_H
#define BENCH_ROWS_H

#include "contestant.h"

/* samesum is to run at speedup times the speed of the fastest contestant in that role. */
struct target {
    enum role against;
    double speedup;
};

struct row {
    enum job_id job;
    unsigned data; /* each data_kind in it makes one line of the report */
    size_t rows, n;
    const struct target *target; /* or NULL */
};

extern const struct target near_plain;

/* Ends with a row that has no data. */
extern const struct row rows[];

#endif
