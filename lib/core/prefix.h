/* Prefix sums that carry on from earlier terms. */
#ifndef SAMESUM_PREFIX_H
#define SAMESUM_PREFIX_H

#include "acc.h"

/* The job is SUM_F64 or SUM_F32. `earlier` holds terms of that type only, or is NULL for none. */
SAMESUM_API void samesum_private_prefix_sum(enum job job, const samesum_acc *earlier, const void *x,
                                            size_t n, void *sums, samesum_prefix kind);

#endif
