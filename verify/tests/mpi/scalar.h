/* Machine numbers, modelled in MPFR. */
#ifndef SCALAR_H
#define SCALAR_H

#include "harness.h"

#include <mpfr.h>

enum { WIDEST_PRECISION = 113, WIDEST_SCALAR = 16 };

struct scalar {
    size_t size, value_bytes; /* they differ by the padding of an x87 number */
    int precision;
    int max_exponent; /* as DBL_MAX_EXP; 0 for an integer */
};

extern const struct scalar scalar_float, scalar_double, scalar_long_double, scalar_binary128,
    scalar_short, scalar_int, scalar_long;

static inline bool scalar_is_integer(const struct scalar *scalar)
{
    return scalar->max_exponent == 0;
}

/* As DBL_MIN_EXP. */
static inline int scalar_min_exponent(const struct scalar *scalar)
{
    return 3 - scalar->max_exponent;
}

/* IEEE arithmetic in the scalar's format. Results have WIDEST_PRECISION and may be operands. */
typedef int mpfr_operation(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
void scalar_apply(const struct scalar *scalar, mpfr_operation *operation, mpfr_ptr result,
                  mpfr_srcptr a, mpfr_srcptr b);
void scalar_sum(const struct scalar *scalar, mpfr_ptr result, const mpfr_ptr *terms, int count);
void scalar_round(const struct scalar *scalar, mpfr_ptr value);

/* Writes value_bytes. A NaN becomes the quiet one with no sign and no payload. */
void scalar_store(const struct scalar *scalar, mpfr_srcptr value, void *bytes);

#endif
