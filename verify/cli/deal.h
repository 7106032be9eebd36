/* Ways to deal terms out to ranks. */
#ifndef CLI_DEAL_H
#define CLI_DEAL_H

#include "random.h"

enum deal { DEAL_BLOCKS, DEAL_CYCLIC, DEAL_SHUFFLED, DEAL_UNEVEN, DEAL_COUNT };

const char *deal_name(enum deal deal);

/* Copies the terms to `dealt`, rank 0's first, and sets how many each rank gets. The outcome
 * depends only on the arguments, so a run can be repeated. */
void deal_terms(enum deal deal, const double *terms, int count, int ranks, double *dealt,
                int *shares);

/* The steps of the blocks and shuffled deals. */
void deal_evenly(int count, int ranks, int *shares);
void deal_shuffle(double *terms, int count, struct random *random);

#endif
