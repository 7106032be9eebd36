#include "data.h"

#include <stdlib.h>
#include <string.h>

mpfr_ptr *values_new(int count)
{
    mpfr_ptr *values = allocate((size_t)count * sizeof(mpfr_ptr));
    for (int i = 0; i < count; i++)
        mpfr_init2(values[i] = allocate(sizeof(mpfr_t)), WIDEST_PRECISION);
    return values;
}

void values_free(mpfr_ptr *values, int count)
{
    for (int i = 0; i < count; i++) {
        mpfr_clear(values[i]);
        free(values[i]);
    }
    free(values);
}

static int random_sign(uint64_t *stream)
{
    return random_next(stream) & 1 ? 1 : -1;
}

static void random_real(mpfr_ptr value, const struct scalar *scalar, int least_exponent,
                        int most_exponent, uint64_t *stream)
{
    mpfr_set_ui_2exp(value, random_next(stream) | UINT64_C(1) << 63, 64, MPFR_RNDN);
    mpfr_add_ui(value, value, random_next(stream), MPFR_RNDZ);
    mpfr_mul_si(value, value, random_sign(stream), MPFR_RNDN);
    mpfr_mul_2si(value, value, random_between(stream, least_exponent, most_exponent) - 128,
                 MPFR_RNDN);
    scalar_round(scalar, value);
}

/* Makes values[i], given those before it. */
static void make_value(mpfr_ptr *values, int i, const struct scalar *scalar, enum data_kind kind,
                       uint64_t *stream)
{
    int highest = scalar->max_exponent, precision = scalar->precision;
    int lowest = scalar_min_exponent(scalar) - precision + 1;
    int sign = random_sign(stream), die = random_between(stream, 0, 3);
    bool pairs_off = kind == DATA_CANCELLING ? i > 0 : kind == DATA_TIE && i > 2;
    mpfr_ptr value = values[i];
    if (kind == DATA_SMALL_INTEGERS) {
        mpfr_set_si(value, die < 2 ? sign : 2L * sign, MPFR_RNDN);
    } else if (pairs_off && i % 2 == 0) {
        mpfr_neg(value, values[i - 1], MPFR_RNDN);
    } else if (pairs_off) {
        random_real(value, scalar, 0, die == 0 ? highest : die * precision, stream);
    } else if (kind == DATA_TIE && i == 1) {
        mpfr_set_si_2exp(value, sign, mpfr_get_exp(values[0]) - precision - 1, MPFR_RNDN);
    } else if (kind == DATA_TIE && i == 2) {
        mpfr_set_si_2exp(value, die < 2 ? sign : 0, lowest - 1, MPFR_RNDN);
    } else if (kind == DATA_WIDE) {
        random_real(value, scalar, lowest, highest, stream);
    } else if (kind == DATA_HUGE) {
        random_real(value, scalar, highest - 1, highest, stream);
    } else if (kind == DATA_TINY) {
        random_real(value, scalar, lowest, lowest + precision + 1, stream);
    } else if (kind == DATA_NEGATIVE_ZEROS || kind == DATA_ZEROS) {
        mpfr_set_zero(value, kind == DATA_ZEROS ? sign : -1);
    } else if (kind == DATA_NANS && die == 1) {
        mpfr_set_nan(value);
    } else if ((kind == DATA_INFINITIES || kind == DATA_NANS) && die == 0) {
        mpfr_set_inf(value, sign);
    } else {
        random_real(value, scalar, -3, 3, stream);
    }
}

void data_fill(mpfr_ptr *values, int count, const struct scalar *scalar, enum data_kind kind,
               uint64_t *stream)
{
    for (int i = 0; i < count; i++)
        make_value(values, i, scalar, kind, stream);
    if ((kind == DATA_CANCELLING || kind == DATA_TIE) && count > 2 && count % 2 == 0)
        mpfr_set_zero(values[count - 1], 1); /* it has no partner */
    for (int i = 1; i < count; i++)
        mpfr_swap(values[i], values[random_between(stream, 0, i)]);
}

void data_store(const struct scalar *scalar, mpfr_srcptr value, void *bytes)
{
    if (!mpfr_nan_p(value)) {
        scalar_store(scalar, value, bytes);
    } else if (world_rank % 2) {
        memset(bytes, 0xff, scalar->value_bytes);
    } else {
        MPFR_DECL_INIT(infinity, WIDEST_PRECISION);
        mpfr_set_inf(infinity, 1);
        scalar_store(scalar, infinity, bytes);
        ((char *)bytes)[scalar->value_bytes / 2 - 1] = (char)(scalar->size == 4 ? 0x81 : 1);
    }
}
