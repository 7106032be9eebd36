/* Checks and times the contestants of one job. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "contestant.h"
#include "data.h"

struct score {
    const struct contestant *who;
    double seconds; /* for one call */
    bool correct;   /* on every input, bit for bit */
};

/* Returns the scores, to be freed: the contestants', the oracle's if it does the same work, and
 * last one whose who is NULL. */
struct score *measure(enum job_id job, const struct pool *pool);

#endif
