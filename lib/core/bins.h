/* One integer bin per sign and exponent: the exact path for long arrays of widely spread doubles.
 */
#ifndef SAMESUM_BINS_H
#define SAMESUM_BINS_H

#include "acc.h"

enum { BIN_FIELDS = 2 * DBL_MAX_EXP };

/* Only the exponent fields from first to end - 1 are initialised. */
struct bins {
    int first, end;
    uint64_t significands[2 * BIN_FIELDS];
};

static inline void bins_init(struct bins *bins)
{
    bins->first = bins->end = 0;
}

/* Adds finite values with the given survey, and counts no terms. Overflow spills into acc. */
void ssum_bins_add(struct bins *bins, samesum_acc *acc, const double *x, size_t n,
                   struct survey survey);

/* Moves the bins' contents into acc. The bins are then spent. */
void ssum_bins_drain(const struct bins *bins, samesum_acc *acc);

#endif
