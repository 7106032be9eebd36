/* Reference results from MPFR. Shares no code with the library. Call it under the default
 * floating-point settings. A NaN result is the quiet NaN with no sign and no payload. */
#ifndef ORACLE_H
#define ORACLE_H

#include <stdbool.h>
#include <stddef.h>

enum oracle_job { ORACLE_SUM, ORACLE_ABS_SUM, ORACLE_DOT, ORACLE_NORM2 };

/* The correctly rounded result of the job over n elements. Only ORACLE_DOT reads y. */
double oracle_f64(enum oracle_job job, const double *x, const double *y, size_t n);
float oracle_f32(enum oracle_job job, const float *x, const float *y, size_t n);

/* The same over doubles, rounded once to binary32. */
float oracle_f64_to_f32(enum oracle_job job, const double *x, const double *y, size_t n);

/* sums[i] is the sum of x[0] to x[i], for each i < n. Both arrays hold floats, or both doubles. */
void oracle_prefix_sums(bool f32, const void *x, size_t n, void *sums);

/* The sum of |x| over |the sum of x|. Neither sum is rounded, so neither can overflow. */
double oracle_condition(const double *x, size_t n);

#endif
