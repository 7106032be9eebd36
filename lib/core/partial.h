/* The fast path in two halves, for terms that are spread over several processes. */
#ifndef SAMESUM_PARTIAL_H
#define SAMESUM_PARTIAL_H

#include "kernel/kernel.h"

#include <samesum.h>

SAMESUM_API void samesum_private_partial_enclose(enum job job, const void *x, const void *y,
                                                 size_t n, struct enclosure *part);

/* Stores the job's result over all the parts, or returns false and leaves garbage. The answer
 * depends only on the parts and their order, so processes that hold the same parts agree. */
SAMESUM_API bool samesum_private_partial_certify(enum job job, const struct enclosure *parts,
                                                 size_t count, void *result);

#endif
