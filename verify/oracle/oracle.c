#include "oracle.h"

#include <float.h>
#include <math.h>
#include <mpfr.h>

enum {
    PRODUCT_PRECISION = 2 * DBL_MANT_DIG,
    /* Spans every product of two doubles and the carries of 2^64 of them, so no addition rounds. */
    TOTAL_PRECISION = 2 * (DBL_MAX_EXP - DBL_MIN_EXP + DBL_MANT_DIG) + 64
};

typedef double element_reader(const void *array, size_t index);

static double read_double(const void *array, size_t index)
{
    return ((const double *)array)[index];
}

static double read_float(const void *array, size_t index)
{
    return ((const float *)array)[index];
}

/* Rounds the root to odd, so that rounding it again to a narrower format is correct. */
static void take_root(mpfr_t total)
{
    if (mpfr_sqrt(total, total, MPFR_RNDZ) != 0 && mpfr_min_prec(total) < TOTAL_PRECISION)
        mpfr_nextabove(total);
}

static void evaluate(mpfr_t total, enum oracle_job job, element_reader *read, const void *x,
                     const void *y, size_t n)
{
    MPFR_DECL_INIT(term, PRODUCT_PRECISION);
    mpfr_set_zero(total, n == 0 ? +1 : -1); /* -0 is the identity of addition */
    for (size_t i = 0; i < n; i++) {
        mpfr_set_d(term, read(x, i), MPFR_RNDN);
        if (job == ORACLE_ABS_SUM)
            mpfr_abs(term, term, MPFR_RNDN);
        else if (job == ORACLE_DOT)
            mpfr_mul_d(term, term, read(y, i), MPFR_RNDN);
        else if (job == ORACLE_NORM2)
            mpfr_sqr(term, term, MPFR_RNDN);
        mpfr_add(total, total, term, MPFR_RNDN);
    }
    if (job == ORACLE_NORM2)
        take_root(total);
}

static float evaluate_to_float(enum oracle_job job, element_reader *read, const void *x,
                               const void *y, size_t n)
{
    MPFR_DECL_INIT(total, TOTAL_PRECISION);
    evaluate(total, job, read, x, y, n);
    return mpfr_nan_p(total) ? NAN : mpfr_get_flt(total, MPFR_RNDN);
}

double oracle_f64(enum oracle_job job, const double *x, const double *y, size_t n)
{
    MPFR_DECL_INIT(total, TOTAL_PRECISION);
    evaluate(total, job, read_double, x, y, n);
    return mpfr_nan_p(total) ? (double)NAN : mpfr_get_d(total, MPFR_RNDN);
}

float oracle_f32(enum oracle_job job, const float *x, const float *y, size_t n)
{
    return evaluate_to_float(job, read_float, x, y, n);
}

float oracle_f64_to_f32(enum oracle_job job, const double *x, const double *y, size_t n)
{
    return evaluate_to_float(job, read_double, x, y, n);
}

void oracle_prefix_sums(bool f32, const void *x, size_t n, void *sums)
{
    MPFR_DECL_INIT(total, TOTAL_PRECISION);
    mpfr_set_zero(total, -1);
    for (size_t i = 0; i < n; i++) {
        mpfr_add_d(total, total, (f32 ? read_float : read_double)(x, i), MPFR_RNDN);
        if (f32)
            ((float *)sums)[i] = mpfr_nan_p(total) ? NAN : mpfr_get_flt(total, MPFR_RNDN);
        else
            ((double *)sums)[i] = mpfr_nan_p(total) ? (double)NAN : mpfr_get_d(total, MPFR_RNDN);
    }
}

double oracle_condition(const double *x, size_t n)
{
    MPFR_DECL_INIT(magnitudes, TOTAL_PRECISION);
    MPFR_DECL_INIT(total, TOTAL_PRECISION);
    evaluate(magnitudes, ORACLE_ABS_SUM, read_double, x, NULL, n);
    evaluate(total, ORACLE_SUM, read_double, x, NULL, n);
    mpfr_div(total, magnitudes, total, MPFR_RNDN);
    return fabs(mpfr_get_d(total, MPFR_RNDN));
}
