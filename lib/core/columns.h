/* Sums of the columns of a matrix, whatever the floating-point settings. */
#ifndef SAMESUM_COLUMNS_H
#define SAMESUM_COLUMNS_H

#include "format.h"
#include "kernel/kernel.h"

/* sums must not overlap the matrix. Every NaN result is the canonical one. Formats wider than
 * double are always summed exactly. */
SAMESUM_API void samesum_private_sum_columns(struct format format, enum column_method method,
                                             const struct matrix *matrix, void *sums);

#endif
