/* Sums of arrays in two halves, so that processes can add up their totals in between. Each result
 * has outcome.totals totals in a row. These work whatever the floating-point settings. */
#ifndef SAMESUM_SUMS_H
#define SAMESUM_SUMS_H

#include "task.h"

/* The fast path, for results first to first + count - 1. */
SAMESUM_API void samesum_private_task_enclose(const struct task *task, size_t first, size_t count,
                                              struct enclosure *totals);

/* Stores each result that its totals settle, lists the others in `open`, and counts those. */
SAMESUM_API size_t samesum_private_outcome_certify(const struct outcome *outcome, size_t first,
                                                   size_t count, const struct enclosure *totals,
                                                   size_t *open);

/* The exact path. Adds one result's terms to its totals, of outcome.layout each. */
SAMESUM_API void samesum_private_task_accumulate(const struct task *task, size_t result,
                                                 int64_t *totals);

/* Stores one result. */
SAMESUM_API void samesum_private_outcome_store(const struct outcome *outcome, size_t result,
                                               const int64_t *totals);

enum { MOST_TOTAL_WORDS = MOST_TOTALS * EXACT_MAX_WORDS };

static inline size_t words_per_result(const struct outcome *outcome)
{
    return outcome->totals * (size_t)outcome->layout.words;
}

#endif
