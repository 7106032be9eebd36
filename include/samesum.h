/* samesum: correctly rounded sums, dot products and norms.
 *
 * Every result is the exact value rounded once, to nearest with ties to even, so it depends on
 * neither the order of the terms nor the machine nor the caller's floating-point settings.
 *
 *   no terms, or exact cancellation     +0
 *   every term -0                       -0
 *   a NaN, +inf with -inf, or 0 x inf   the quiet NaN with no sign and no payload
 *   any other infinite term             that infinity
 *
 * Only the final rounding can overflow or underflow. No function here allocates, none fails unless
 * it says so, and all may run on several threads at once. An empty array may be NULL. */
#ifndef SAMESUM_H
#define SAMESUM_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define SAMESUM_API __attribute__((visibility("default")))
#else
#define SAMESUM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* x[0] + ... + x[n-1] */
SAMESUM_API double samesum_sum_f64(const double *x, size_t n);
SAMESUM_API float samesum_sum_f32(const float *x, size_t n);

/* |x[0]| + ... + |x[n-1]| */
SAMESUM_API double samesum_abs_sum_f64(const double *x, size_t n);
SAMESUM_API float samesum_abs_sum_f32(const float *x, size_t n);

/* x[0] y[0] + ... + x[n-1] y[n-1]. No product is rounded. */
SAMESUM_API double samesum_dot_f64(const double *x, const double *y, size_t n);
SAMESUM_API float samesum_dot_f32(const float *x, const float *y, size_t n);

/* The square root of the exact sum of squares. */
SAMESUM_API double samesum_norm2_f64(const double *x, size_t n);
SAMESUM_API float samesum_norm2_f32(const float *x, size_t n);

/* sums[j] = x[j] + x[stride + j] + ... + x[(rows-1) stride + j] for each j < columns.
 * sums must not overlap x. */
SAMESUM_API void samesum_sum_columns_f64(const double *x, size_t rows, size_t columns,
                                         size_t stride, double *sums);
SAMESUM_API void samesum_sum_columns_f32(const float *x, size_t rows, size_t columns, size_t stride,
                                         float *sums);

/* sums[i] = x[0] + ... + x[i] if inclusive, and x[0] + ... + x[i-1] if exclusive, for each i < n.
 * sums may be x, but must not overlap it in any other way. */
typedef enum samesum_prefix { SAMESUM_INCLUSIVE, SAMESUM_EXCLUSIVE } samesum_prefix;
SAMESUM_API void samesum_prefix_sum_f64(const double *x, size_t n, double *sums,
                                        samesum_prefix kind);
SAMESUM_API void samesum_prefix_sum_f32(const float *x, size_t n, float *sums, samesum_prefix kind);

/* An exact running sum of fewer than 2^63 terms. Its contents are private. It owns no memory: keep
 * it on the stack and copy it by assignment. */
typedef struct samesum_acc {
    int64_t private_words[144];
} samesum_acc;

SAMESUM_API void samesum_acc_init(samesum_acc *acc);

/* Add one term, or one unrounded product. */
SAMESUM_API void samesum_acc_add_f64(samesum_acc *acc, double term);
SAMESUM_API void samesum_acc_add_f32(samesum_acc *acc, float term);
SAMESUM_API void samesum_acc_add_product_f64(samesum_acc *acc, double x, double y);

/* Add the terms of the matching function above. For a norm, add the dot of x with itself. */
SAMESUM_API void samesum_acc_add_sum_f64(samesum_acc *acc, const double *x, size_t n);
SAMESUM_API void samesum_acc_add_sum_f32(samesum_acc *acc, const float *x, size_t n);
SAMESUM_API void samesum_acc_add_abs_sum_f64(samesum_acc *acc, const double *x, size_t n);
SAMESUM_API void samesum_acc_add_abs_sum_f32(samesum_acc *acc, const float *x, size_t n);
SAMESUM_API void samesum_acc_add_dot_f64(samesum_acc *acc, const double *x, const double *y,
                                         size_t n);
SAMESUM_API void samesum_acc_add_dot_f32(samesum_acc *acc, const float *x, const float *y,
                                         size_t n);

/* Add all the terms of other, which may be acc itself. */
SAMESUM_API void samesum_acc_merge(samesum_acc *acc, const samesum_acc *other);

/* Remove one term, or all the terms of other, as if never added: infinities and NaNs too. Removing
 * a term that was never added subtracts its value. */
SAMESUM_API void samesum_acc_subtract_f64(samesum_acc *acc, double term);
SAMESUM_API void samesum_acc_subtract(samesum_acc *acc, const samesum_acc *other);

/* The sum so far, rounded once. */
SAMESUM_API double samesum_acc_round_f64(const samesum_acc *acc);
SAMESUM_API float samesum_acc_round_f32(const samesum_acc *acc);

/* The square root of the exact sum, rounded once; NaN if the sum is below zero. */
SAMESUM_API double samesum_acc_sqrt_f64(const samesum_acc *acc);
SAMESUM_API float samesum_acc_sqrt_f32(const samesum_acc *acc);

/* An accumulator as SAMESUM_ACC_BYTES bytes that depend only on its terms, on any machine.
 * Restoring returns SAMESUM_SUCCESS, or else a samesum_error and leaves acc as it was. */
#define SAMESUM_ACC_BYTES 592
SAMESUM_API void samesum_acc_save(const samesum_acc *acc, void *bytes);
SAMESUM_API int samesum_acc_restore(samesum_acc *acc, const void *bytes, size_t size);

/* An accumulator in an OpenMP loop: `#pragma omp parallel for reduction(samesum : acc)`. */
#if defined(_OPENMP) && _OPENMP >= 201307
#pragma omp declare reduction(samesum:samesum_acc                                                  \
                              : samesum_acc_merge(&omp_out, &omp_in))                              \
    initializer(samesum_acc_init(&omp_priv))
#endif

/* The most threads that one call on a long array uses, for the whole process. No result depends on
 * it. A count below 1 restores the default: SAMESUM_THREADS, or else 1. */
SAMESUM_API void samesum_set_threads(int count);
SAMESUM_API int samesum_get_threads(void);

/* The library's version, as "major.minor.patch". */
SAMESUM_API const char *samesum_version(void);

/* The kernel set in use: the fastest that this CPU runs, unless SAMESUM_ISA names another. */
SAMESUM_API const char *samesum_isa(void);

/* The kernel sets that this CPU runs, fastest first; NULL past the last. */
SAMESUM_API const char *samesum_isa_available(size_t index);

#ifdef __cplusplus
}
#endif

#include <samesum_array.h>
#include <samesum_error.h>

#endif
