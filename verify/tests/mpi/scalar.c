#include "scalar.h"

#include <float.h>
#include <math.h>
#include <string.h>

__extension__ typedef unsigned __int128 bits128;

const struct scalar scalar_float = {4, 4, FLT_MANT_DIG, FLT_MAX_EXP},
                    scalar_double = {8, 8, DBL_MANT_DIG, DBL_MAX_EXP},
                    scalar_long_double = {16, LDBL_MANT_DIG == 64 ? 10 : 16, LDBL_MANT_DIG,
                                          LDBL_MAX_EXP},
                    scalar_binary128 = {16, 16, 113, 16384},
                    scalar_short = {sizeof(short), sizeof(short), 15, 0},
                    scalar_int = {sizeof(int), sizeof(int), 31, 0},
                    scalar_long = {sizeof(long), sizeof(long), 63, 0};

/* Brings a value that was rounded to the scalar's precision into its exponent range. */
static void narrow(const struct scalar *scalar, mpfr_ptr result, mpfr_ptr rounded, int direction)
{
    if (!scalar_is_integer(scalar)) {
        mpfr_exp_t least = mpfr_get_emin(), most = mpfr_get_emax();
        mpfr_set_emin(scalar_min_exponent(scalar) - scalar->precision + 1);
        mpfr_set_emax(scalar->max_exponent);
        mpfr_subnormalize(rounded, mpfr_check_range(rounded, direction, MPFR_RNDN), MPFR_RNDN);
        mpfr_set_emin(least);
        mpfr_set_emax(most);
    }
    mpfr_set(result, rounded, MPFR_RNDN);
    mpfr_clear(rounded);
}

void scalar_apply(const struct scalar *scalar, mpfr_operation *operation, mpfr_ptr result,
                  mpfr_srcptr a, mpfr_srcptr b)
{
    mpfr_t rounded;
    mpfr_init2(rounded, scalar->precision);
    narrow(scalar, result, rounded, operation(rounded, a, b, MPFR_RNDN));
}

void scalar_sum(const struct scalar *scalar, mpfr_ptr result, const mpfr_ptr *terms, int count)
{
    mpfr_t rounded;
    mpfr_init2(rounded, scalar->precision);
    narrow(scalar, result, rounded, mpfr_sum(rounded, terms, (unsigned long)count, MPFR_RNDN));
}

void scalar_round(const struct scalar *scalar, mpfr_ptr value)
{
    scalar_sum(scalar, value, &value, 1);
}

static bits128 encode_binary128(mpfr_srcptr value)
{
    enum { FRACTION_BITS = 112 };
    bits128 infinity = (bits128)0x7fff << FRACTION_BITS;
    if (mpfr_nan_p(value))
        return infinity | (bits128)1 << (FRACTION_BITS - 1);
    bits128 sign = (bits128)(mpfr_signbit(value) != 0) << 127;
    if (!mpfr_regular_p(value))
        return sign | (mpfr_inf_p(value) ? infinity : 0);
    long least = scalar_min_exponent(&scalar_binary128);
    long exponent = mpfr_get_exp(value) > least ? mpfr_get_exp(value) : least;
    MPFR_DECL_INIT(rest, WIDEST_PRECISION);
    mpfr_abs(rest, value, MPFR_RNDN);
    mpfr_mul_2si(rest, rest, WIDEST_PRECISION - 64 - exponent, MPFR_RNDN);
    bits128 significand = (bits128)mpfr_get_ui(rest, MPFR_RNDZ) << 64;
    mpfr_frac(rest, rest, MPFR_RNDN);
    mpfr_mul_2si(rest, rest, 64, MPFR_RNDN);
    significand |= mpfr_get_ui(rest, MPFR_RNDZ);
    /* A normal number's leading bit carries into the exponent field. */
    return sign | (((bits128)(exponent - least) << FRACTION_BITS) + significand);
}

void scalar_store(const struct scalar *scalar, mpfr_srcptr value, void *bytes)
{
    bool nan = mpfr_nan_p(value);
    union {
        float f;
        double d;
        long double ld;
        bits128 q;
        short s;
        int i;
        long l;
    } number;
    if (scalar == &scalar_float)
        number.f = nan ? NAN : mpfr_get_flt(value, MPFR_RNDN);
    else if (scalar == &scalar_double)
        number.d = nan ? (double)NAN : mpfr_get_d(value, MPFR_RNDN);
    else if (scalar == &scalar_long_double)
        number.ld = nan ? (long double)NAN : mpfr_get_ld(value, MPFR_RNDN);
    else if (scalar == &scalar_binary128)
        number.q = encode_binary128(value);
    else if (scalar == &scalar_short)
        number.s = (short)mpfr_get_si(value, MPFR_RNDN);
    else if (scalar == &scalar_int)
        number.i = (int)mpfr_get_si(value, MPFR_RNDN);
    else
        number.l = mpfr_get_si(value, MPFR_RNDN);
    memcpy(bytes, &number, scalar->value_bytes);
}
