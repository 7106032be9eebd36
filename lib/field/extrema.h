/* Extrema of arrays, in a form that processes can merge. Integer arithmetic only. */
#ifndef SAMESUM_EXTREMA_H
#define SAMESUM_EXTREMA_H

#include "task.h"

/* The extreme of some elements. It says what it is, since MPI gives an operation no context. */
struct extreme {
    samesum_op op;
    samesum_type type;
    size_t element_size, subscripts;
    int64_t found;  /* whether there were any elements */
    int64_t tail[]; /* the location, then the value */
};

static inline size_t extreme_size(const struct outcome *outcome)
{
    size_t words = outcome->subscripts + (outcome->element_size + 7) / sizeof(int64_t);
    return sizeof(struct extreme) + words * sizeof(int64_t);
}

/* Finds results first to first + count - 1. Stores them if extremes is NULL. */
SAMESUM_API void samesum_private_task_search(const struct task *task, size_t first, size_t count,
                                             void *extremes);

/* Associative and commutative. */
SAMESUM_API void samesum_private_extreme_merge(struct extreme *extreme,
                                               const struct extreme *other);

SAMESUM_API void samesum_private_extreme_store(const struct outcome *outcome, size_t result,
                                               const struct extreme *extreme);

/* Negative if a is more extreme than b, and zero if they are equal. NaNs are equal, and last. */
int ssum_compare_elements(samesum_op op, const struct type_facts *type, size_t size, const void *a,
                          const void *b);

/* Stores a value with its padding and any NaN made canonical, or the result of no elements if
 * value is NULL. */
void ssum_store_extreme_value(const struct outcome *outcome, const void *value, void *result);

static inline bool seeks_greatest(samesum_op op)
{
    return op == SAMESUM_OP_MAXVAL || op == SAMESUM_OP_MAXLOC;
}

#endif
