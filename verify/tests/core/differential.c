/* Totals aimed at rounding boundaries, against MPFR. Usage: differential [SUMS].
 *
 * Sums come in families that differ in one term and in their order, so that MPFR adds the other
 * terms only once. That one term closes the gap to the boundary, or just misses on either side. */
#include "core/dispatch.h"
#include "support.h"

#include <mpfr.h>
#include <stdlib.h>

enum { FAMILY = 96, STEERING_TERMS = 5, MOST_COLUMN_ROWS = 16, EXACT_PRECISION = 4600 };

static struct family {
    enum oracle_job job;
    bool f32;
    int precision, lowest, highest; /* the format's, with the exponents of its extreme values */
    size_t n, closing;              /* where the closing term is */
    double x[LONGEST], y[LONGEST];
    float narrow_x[LONGEST], narrow_y[LONGEST];
} family;

static mpfr_t rest, boundary, gap, term, total; /* rest leaves out the closing term */
static long long wanted = 300000, sums, below, on, above, settled, families;

static void put(size_t i, double x, double y)
{
    family.narrow_x[i] = (float)x;
    family.narrow_y[i] = (float)y;
    family.x[i] = family.f32 ? family.narrow_x[i] : x;
    family.y[i] = family.f32 ? family.narrow_y[i] : y;
}

static void read_term(size_t i)
{
    mpfr_set_d(term, family.job == ORACLE_ABS_SUM ? fabs(family.x[i]) : family.x[i], MPFR_RNDN);
    if (family.job >= ORACLE_DOT)
        mpfr_mul_d(term, term, family.job == ORACLE_DOT ? family.y[i] : family.x[i], MPFR_RNDN);
}

static void append(double x, double y)
{
    put(family.n, x, y);
    read_term(family.n++);
    assert_int_equal(mpfr_add(rest, rest, term, MPFR_RNDN), 0);
}

static bool has_signs(void)
{
    return family.job == ORACLE_SUM || family.job == ORACLE_DOT;
}

/* Terms below 2^(top + 1), of a random length, spread, width and degree of cancellation. */
static void draw_terms(int top)
{
    static const int spreads[] = {0, 2, 8, 25, 60, 130, 600};
    int rarity = random_between(0, 511), longest = rarity > 63  ? 9
                                                   : rarity > 7 ? 70
                                                   : rarity > 0 ? 600
                                                                : LONGEST - STEERING_TERMS - 1;
    int bottom = top - spreads[random_bits() % LENGTH(spreads)];
    int precision = random_bits() % 4 ? family.precision : random_between(1, family.precision);
    int cancelling = has_signs() && random_bits() % 4 == 0 ? random_between(1, 60) : 0;
    bool positive = random_bits() % 4 == 0;
    for (size_t n = (size_t)random_between(1, longest); family.n < n;) {
        bool paired = cancelling && family.n % 2 == 1;
        int lift =
            !paired && family.n + 1 < n && top + cancelling < family.highest ? cancelling : 0;
        double x = random_value(precision, bottom + lift, top + lift);
        double y = random_value(precision, -2, -1);
        if (paired)
            append(-family.x[family.n - 1], family.y[family.n - 1]);
        else
            append(positive ? fabs(x) : x, positive ? fabs(y) : y);
    }
}

/* Sets the boundary, for a norm its square, and returns the exponent of its last place. It is
 * the tie just past the total, or the one below the next power of two, or else zero. */
static long choose_boundary(void)
{
    bool norm = family.job == ORACLE_NORM2;
    MPFR_DECL_INIT(near, 128);
    (norm ? mpfr_sqrt : mpfr_set)(near, rest, MPFR_RNDA);
    long exponent = mpfr_zero_p(near) ? family.lowest : mpfr_get_exp(near);
    long unit = exponent - family.precision;
    unit = unit < family.lowest ? family.lowest : unit;
    int kind = random_between(0, 15);
    if (kind < 3)
        mpfr_set_si_2exp(near, mpfr_signbit(near) ? -1 : 1, exponent, MPFR_RNDN);
    mpfr_mul_2si(near, near, -unit, MPFR_RNDN);
    mpfr_rint(near, near, MPFR_RNDA);
    mpfr_add_d(near, near, (kind < 3) == (mpfr_signbit(near) != 0) ? 0.5 : -0.5, MPFR_RNDN);
    if (kind == 3 && has_signs())
        mpfr_set_zero(near, 1);
    mpfr_mul_2si(near, near, unit, MPFR_RNDN);
    (norm ? mpfr_sqr : mpfr_set)(boundary, near, MPFR_RNDN);
    return norm ? unit + exponent : unit;
}

/* The x that brings rest closest to `margin` short of the boundary without passing it. */
static double step_to_boundary(double margin, double y)
{
    mpfr_sub(gap, boundary, rest, MPFR_RNDZ);
    mpfr_sub_d(gap, gap, margin, MPFR_RNDZ);
    if (!has_signs() && mpfr_signbit(gap))
        return 0;
    if (family.job == ORACLE_NORM2)
        mpfr_sqrt(gap, gap, MPFR_RNDZ);
    if (family.job == ORACLE_DOT)
        mpfr_div_d(gap, gap, y, MPFR_RNDZ);
    return family.f32 ? mpfr_get_flt(gap, MPFR_RNDZ) : mpfr_get_d(gap, MPFR_RNDZ);
}

static void draw_family(void)
{
    static const enum oracle_job jobs[] = {ORACLE_SUM, ORACLE_SUM,     ORACLE_SUM,  ORACLE_SUM,
                                           ORACLE_DOT, ORACLE_ABS_SUM, ORACLE_NORM2};
    family.job = jobs[random_bits() % LENGTH(jobs)];
    family.f32 = random_bits() % 4 == 0;
    family.precision = family.f32 ? FLT_MANT_DIG : DBL_MANT_DIG;
    family.lowest = (family.f32 ? FLT_MIN_EXP : DBL_MIN_EXP) - family.precision;
    family.highest = (family.f32 ? FLT_MAX_EXP : DBL_MAX_EXP) - 1;
    family.n = 0;
    mpfr_set_prec(rest, EXACT_PRECISION);
    mpfr_set_zero(rest, -1);
    int place = random_between(0, 15);
    draw_terms(place == 0   ? family.highest - random_between(0, 2)
               : place == 1 ? family.lowest + random_between(0, 2 * family.precision)
               : place < 8  ? random_between(family.lowest, family.highest)
                            : random_between(-20, 20));
    long unit = choose_boundary();
    double margin = ldexp(1, (int)unit - random_between(1, random_bits() % 4 ? 12 : 110));
    for (int steps = random_between(1, STEERING_TERMS); steps > 0; steps--) {
        double y = random_value(steps > 2 ? family.precision : 1, -1, -1);
        double x = step_to_boundary(isfinite(margin) ? margin : 0, y);
        if (x != 0)
            append(x, y);
    }
    family.closing = family.n++;
    put(family.closing, step_to_boundary(0, 0.5), 0.5);
    /* MPFR's time goes with the precision. */
    mpfr_prec_round(rest, mpfr_min_prec(rest) + 1, MPFR_RNDN);
    mpfr_set_prec(total, mpfr_get_prec(rest) + 3 * (long)DBL_MANT_DIG);
}

/* Moves the closing term to a random place, and changes it from a random bit down. */
static void draw_member(double closing)
{
    uint64_t bits = random_bits();
    size_t place = (bits & UINT16_MAX) * family.n >> 16;
    int kept = (int)(bits >> 16 & UINT8_MAX) * (family.precision + 8) >> 8;
    double miss = (double)(int32_t)(bits >> 32) * 0x1p-31 / (double)(INT64_C(1) << kept);
    put(family.closing, family.x[place], family.y[place]);
    put(place, closing + closing * miss, 0.5);
    family.closing = place;
}

static double expected_result(void)
{
    read_term(family.closing);
    while (mpfr_add(total, rest, term, MPFR_RNDN) != 0)
        mpfr_set_prec(total, 2 * mpfr_get_prec(total));
    int side = mpfr_cmp(total, boundary);
    ++*(side < 0 ? &below : side > 0 ? &above : &on);
    if (family.job != ORACLE_NORM2)
        return family.f32 ? mpfr_get_flt(total, MPFR_RNDN) : mpfr_get_d(total, MPFR_RNDN);
    return (family.f32 ? oracle_f64_to_f32(family.job, family.x, NULL, family.n)
                       : oracle_f64(family.job, family.x, NULL, family.n));
}

/* The members of a short family, side by side. */
static struct {
    double wide[MOST_COLUMN_ROWS + 1][FAMILY];
    float narrow[MOST_COLUMN_ROWS + 1][FAMILY];
} columns;

static void check_columns(const double *expected)
{
    double *wide = columns.wide[MOST_COLUMN_ROWS];
    float *narrow = columns.narrow[MOST_COLUMN_ROWS];
    if (family.f32)
        samesum_sum_columns_f32((float *)&columns.narrow, family.n, FAMILY, FAMILY, narrow);
    else
        samesum_sum_columns_f64((double *)&columns.wide, family.n, FAMILY, FAMILY, wide);
    for (size_t member = 0; member < FAMILY; member++)
        assert_same_bits(family.f32 ? narrow[member] : wide[member], expected[member]);
}

static void check_family(void)
{
    double closing = family.x[family.closing], expected[FAMILY];
    bool as_columns = family.job == ORACLE_SUM && family.n <= MOST_COLUMN_ROWS && families % 3 == 0;
    size_t members = family.job == ORACLE_NORM2 ? FAMILY / 16 : FAMILY;
    const void *x = family.f32 ? (void *)family.narrow_x : family.x;
    const void *y = family.f32 ? (void *)family.narrow_y : family.y;
    for (size_t member = 0; member < members; member++, sums++) {
        draw_member(closing);
        expected[member] = expected_result();
        assert_same_bits(family.f32 ? library_f32(family.job, x, y, family.n)
                                    : library_f64(family.job, x, y, family.n),
                         expected[member]);
        for (size_t row = 0; as_columns && row < family.n; row++) {
            columns.wide[row][member] = family.x[row];
            columns.narrow[row][member] = family.narrow_x[row];
        }
    }
    if (as_columns)
        check_columns(expected);
    settled += fast_path_settles(family.job, family.f32, x, y, family.n);
}

static void totals_at_boundaries_match(void **state)
{
    (void)state;
    size_t sets = 1;
    while (ssum_available_kernels(sets))
        sets++;
    for (; sums < wanted; families++) {
        ssum_kernels = ssum_available_kernels(random_bits() % sets);
        draw_family();
        check_family();
    }
    print_message("sums %lld below %lld on %lld above %lld\n", sums, below, on, above);
    assert_true(below > sums / 5 && above > sums / 5 && on > sums / 20);
    assert_in_range(settled, families / 5, families - families / 5);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        wanted = strtoll(argv[1], NULL, 10);
    mpfr_inits2(2 * (long)DBL_MANT_DIG, rest, gap, term, total, NULL);
    mpfr_init2(boundary, 2 * (long)DBL_MANT_DIG + 4);
    seed_random_bits();
    const struct CMUnitTest tests[] = {cmocka_unit_test(totals_at_boundaries_match)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
