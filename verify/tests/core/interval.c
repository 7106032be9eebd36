#include "interval.h"

enum { EXACT_PRECISION = 4400 };

mpfr_t ends[2];

static __attribute__((constructor)) void make_ends(void)
{
    mpfr_inits2(EXACT_PRECISION, ends[0], ends[1], NULL);
}

void clear_total(void)
{
    mpfr_set_zero(ends[0], 1);
    mpfr_set_zero(ends[1], 1);
}

void add_product(double a, double b)
{
    MPFR_DECL_INIT(product, 2L * DBL_MANT_DIG);
    mpfr_set_d(product, a, MPFR_RNDN);
    mpfr_mul_d(product, product, b, MPFR_RNDN);
    mpfr_add(ends[0], ends[0], product, MPFR_RNDN);
    mpfr_add(ends[1], ends[1], product, MPFR_RNDN);
}

/* Leaves a little of the factor of two for the rounding of radii. */
void add_enclosure(struct enclosure part)
{
    add_product(part.high, 1);
    add_product(part.low, 1);
    mpfr_sub_d(ends[0], ends[0], 1.9 * part.radius, MPFR_RNDN);
    mpfr_add_d(ends[1], ends[1], 1.9 * part.radius, MPFR_RNDN);
}

bool assert_encloses(struct enclosure total)
{
    if (!isfinite(total.high + total.low + total.radius))
        return false;
    MPFR_DECL_INIT(error, EXACT_PRECISION);
    for (int end = 0; end < 2; end++) {
        mpfr_sub_d(error, ends[end], total.high, MPFR_RNDN);
        mpfr_sub_d(error, error, total.low, MPFR_RNDN);
        mpfr_abs(error, error, MPFR_RNDN);
        if (mpfr_cmp_d(error, 2 * total.radius) > 0)
            fail_msg("error %a, radius %a", mpfr_get_d(error, MPFR_RNDU), total.radius);
    }
    return !mpfr_zero_p(error);
}

void assert_all_rounds_to(bool f32, double result)
{
    for (int end = 0; end < 2; end++)
        assert_same_bits(result, f32 ? mpfr_get_flt(ends[end], MPFR_RNDN)
                                     : mpfr_get_d(ends[end], MPFR_RNDN));
}

int random_top(bool f32)
{
    int least = f32 ? -149 : -1074, most = f32 ? 127 : 1023, place = random_between(0, 7);
    return place == 0   ? least + random_between(0, 160)
           : place == 1 ? most - random_between(0, 14)
                        : random_between(-20, 20);
}

struct enclosure random_enclosure(int precision, int top)
{
    struct enclosure part = {random_value(precision, top - 8, top), 0, 0};
    int depth = random_between(0, 130), tie = ilogb(part.high == 0 ? 1 : part.high) - precision;
    part.low = random_value(DBL_MANT_DIG, top - depth, top - depth);
    if (random_bits() % 2)
        part.low += ldexp(1, tie);
    int blur = top - depth - random_between(-1, random_bits() % 2 ? 3 : 60);
    if (random_bits() % 2)
        part.radius = fabs(random_value(DBL_MANT_DIG, blur, blur));
    return random_bits() % 8 ? part : (struct enclosure){part.low, part.high, part.radius};
}
