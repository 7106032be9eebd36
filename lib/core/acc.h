/* The public accumulator: an exact sum wide enough for products of doubles. */
#ifndef SAMESUM_ACC_H
#define SAMESUM_ACC_H

#include "exact.h"
#include "kernel/kernel.h"

enum {
    ACC_LOWEST = 2 * (DBL_MIN_EXP - DBL_MANT_DIG),
    ACC_WORDS = EXACT_WORDS(ACC_LOWEST, 2 * DBL_MAX_EXP)
};
_Static_assert(ACC_WORDS * sizeof(int64_t) <= sizeof(samesum_acc), "the digits must fit");

#define ACC_LAYOUT ((struct layout){ACC_LOWEST, ACC_WORDS})

INLINE struct format job_format(enum job job)
{
    return job_is_f32(job) ? BINARY32 : BINARY64;
}

/* Adds a job's terms, whatever the floating-point settings. */
SAMESUM_API void samesum_private_acc_add_job(samesum_acc *acc, enum job job, const void *x,
                                             const void *y, size_t n);

/* Adds terms first to end - 1 of a job one at a time. */
void ssum_acc_add_each(samesum_acc *acc, enum job job, const void *x, const void *y, size_t first,
                       size_t end);

/* Stores the job's result, a float or a double, given all its terms. */
SAMESUM_API void samesum_private_acc_result(const samesum_acc *acc, enum job job, void *result);

#endif
