/* Ordinary loops, compiled for this CPU alone. They have the signatures of samesum.h. */
#ifndef BENCH_PLAIN_H
#define BENCH_PLAIN_H

#include <stddef.h>

double plain_sum_f64(const double *x, size_t n);
double plain_abs_sum_f64(const double *x, size_t n);
double plain_dot_f64(const double *x, const double *y, size_t n);
double plain_norm2_f64(const double *x, size_t n);
void plain_sum_columns_f64(const double *x, size_t rows, size_t n, size_t stride, double *sums);

float plain_sum_f32(const float *x, size_t n);
float plain_abs_sum_f32(const float *x, size_t n);
float plain_dot_f32(const float *x, const float *y, size_t n);
float plain_norm2_f32(const float *x, size_t n);
void plain_sum_columns_f32(const float *x, size_t rows, size_t n, size_t stride, float *sums);

/* Inclusive, on top of `sum`. */
void plain_prefix_sum_f64(double sum, const double *x, size_t n, double *sums);
void plain_prefix_sum_f32(float sum, const float *x, size_t n, float *sums);

/* Writes the n rounded products and then their n rounding errors. */
void split_products(const double *x, const double *y, size_t n, double *restrict halves);

extern const int plain_vector_bits;

#endif
