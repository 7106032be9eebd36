/* One launch of the worker: the terms summed on one rank count, under each deal. */
#ifndef CLI_TRIAL_H
#define CLI_TRIAL_H

#include "deal.h"
#include "launch.h"

struct experiment {
    struct launcher launcher;
    char *worker;
    bool is_simulated;
    unsigned deals; /* bit d asks for deal d */
    double *terms;
    size_t term_count; /* at most INT_MAX */
    double exact;      /* the oracle's sum */
};

struct outcome {
    int ranks_heard, ranks_wrong;
    int first_wrong_rank;
    double sum;   /* samesum's: the first wrong one if any is wrong */
    double plain; /* rank 0's */
};

/* Returns whether the job succeeded and every rank answered, and says why if not. Even then the
 * outcomes hold what was heard. */
bool trial_run(const struct experiment *experiment, int ranks, struct outcome outcomes[DEAL_COUNT]);

#endif
