/* The fast path in two halves, for terms that are spread over several processes. */
#ifndef SAMESUM_PARTIAL_H
#define SAMESUM_PARTIAL_H

#include "kernel/kernel.h"

#include <samesum.h>

SAMESUM_API void samesum_private_partial_enclose(enum job job, const void *x, const void *y,
                                                 size_t n, struct enclosure *part);

/* Adds up each column of a matrix of enclosures. The totals depend only on the parts and their
 * order, so processes that hold the same parts agree. */
SAMESUM_API void samesum_private_partial_add(const struct matrix *parts, struct enclosure *totals);

/* Stores the job's result, or returns false and leaves garbage. */
SAMESUM_API bool samesum_private_partial_certify(enum job job, const struct enclosure *total,
                                                 void *result);

#endif
