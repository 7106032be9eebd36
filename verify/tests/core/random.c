/* Seeded data over the whole exponent range, and data aimed at the fast path's weak points. */
#include "core/partial.h"
#include "support.h"

#include <mpfr.h>

enum { TRIALS = 400 };

static double x[LONGEST], y[LONGEST];

static size_t random_length(void)
{
    static const int longest[] = {9, 40, 40, 300, 300, LONGEST - 8};
    return (size_t)random_between(1, longest[random_bits() % LENGTH(longest)]);
}

enum texture { MIXED, POSITIVE, CANCELLING, SPARSE, FEW_BITS, GROWING, OUTLIER, TEXTURES };

/* Exponents lie in a random part of lowest to highest. */
static void fill(double *values, size_t n, enum texture texture, int lowest, int highest)
{
    static const int spreads[] = {0, 3, 30, 60, 130, 400, 2100};
    int top = random_between(lowest, highest),
        bottom = top - spreads[random_bits() % LENGTH(spreads)];
    bottom = bottom < lowest ? lowest : bottom;
    for (size_t i = 0; i < n; i++) {
        int ceiling = texture == GROWING ? bottom + (int)((size_t)(top - bottom) * i / n) : top;
        values[i] = random_value(texture == FEW_BITS ? 3 : 53, bottom, ceiling);
        if (texture == POSITIVE)
            values[i] = fabs(values[i]);
        if (texture == SPARSE && random_bits() % 8 != 0)
            values[i] *= 0;
        if (texture == CANCELLING && i % 2 == 1 && i > 3)
            values[i] = -values[i - 1];
    }
    if (texture == OUTLIER)
        values[random_bits() % n] = random_value(53, top, highest);
}

static size_t fill_both(bool f32, enum oracle_job job)
{
    size_t n = random_length();
    enum texture texture = (enum texture)(random_bits() % TEXTURES);
    /* Half the time, products stay within range. */
    int divisor = job >= ORACLE_DOT && random_bits() % 2 ? 3 : 1;
    int lowest = (f32 ? -149 : -1074) / divisor, highest = (f32 ? 126 : 1023) / divisor;
    fill(x, n, texture, lowest, highest);
    fill(y, n, texture, lowest, highest);
    if (texture == CANCELLING) {
        for (size_t i = 5; i < n; i += 2)
            y[i] = y[i - 1];
        shuffle(x, y, n);
    }
    return n;
}

static bool settles(enum oracle_job job, bool f32, size_t n)
{
    static float narrow_x[LONGEST], narrow_y[LONGEST];
    if (!f32)
        return fast_path_settles(job, false, x, y, n);
    for (size_t i = 0; i < n; i++) {
        narrow_x[i] = (float)x[i];
        narrow_y[i] = (float)y[i];
    }
    return fast_path_settles(job, true, narrow_x, narrow_y, n);
}

static void check(enum oracle_job job, bool f32, size_t n)
{
    if (f32)
        check_f32(job, x, y, n);
    else
        check_f64(job, x, y, n);
}

static void every_job_matches_on_both_paths(void **state)
{
    (void)state;
    for (int kind = 0; kind < 8; kind++) {
        enum oracle_job job = (enum oracle_job)(kind / 2);
        bool f32 = kind % 2;
        int settled = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            size_t n = fill_both(f32, job);
            check(job, f32, n);
            settled += settles(job, f32, n);
        }
        assert_in_range(settled, TRIALS / 4, TRIALS - 1);
    }
}

/* Appends terms that move the total to a tie, then to 2^-distance half-units from it. */
static size_t aim_at_tie(enum oracle_job job, bool f32, size_t n, int distance)
{
    double target = oracle_f64(job, x, y, n);
    target = f32 ? (float)target : target;
    double half_unit = ldexp(1, ilogb(target) - (f32 ? FLT_MANT_DIG : DBL_MANT_DIG));
    x[n] = -target;
    y[n] = 1;
    size_t pivot = n++;
    for (int piece = 0; piece < 4; piece++, n++) {
        x[n] = -oracle_f64(job, x, y, n);
        x[n] = f32 ? (float)x[n] : x[n];
        y[n] = 1;
    }
    x[pivot] = half_unit;
    x[n] = ldexp(random_bits() % 2 ? half_unit : -half_unit, -distance);
    y[n] = 1;
    return n + 1;
}

static void totals_near_a_tie_match(void **state)
{
    (void)state;
    for (int kind = 0; kind < 4; kind++) {
        enum oracle_job job = kind / 2 ? ORACLE_DOT : ORACLE_SUM;
        bool f32 = kind % 2;
        int settled = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            size_t n = random_length();
            for (size_t i = 0; i < n; i++) {
                x[i] = random_value(f32 ? 24 : 53, -(trial % 40), 0);
                y[i] = random_value(f32 ? 24 : 53, -2, 0);
            }
            n = aim_at_tie(job, f32, n, random_between(1, 70));
            shuffle(x, y, n);
            check(job, f32, n);
            settled += settles(job, f32, n);
        }
        assert_in_range(settled, TRIALS / 20, TRIALS - TRIALS / 20);
    }
}

/* The tie 1 + h, with h half a unit, is the root of 1 + 2 h + h^2. */
static void norms_near_a_tie_match(void **state)
{
    (void)state;
    for (int f32 = 0; f32 < 2; f32++) {
        int settled = 0, precision = f32 ? FLT_MANT_DIG : DBL_MANT_DIG;
        for (int distance = 1; distance < 70; distance++) {
            /* 2 h is two or four equal squares. */
            size_t n = 0;
            x[n++] = 1;
            for (int copy = 0; copy < (f32 ? 2 : 4); copy++)
                x[n++] = ldexp(1, -(precision + 1) / 2);
            x[n++] = ldexp(1, -precision);
            assert_same_bits(
                f32 ? check_f32(ORACLE_NORM2, x, x, n) : check_f64(ORACLE_NORM2, x, x, n), 1);
            assert_false(settles(ORACLE_NORM2, f32, n));
            x[n++] = ldexp(1, -precision / 2 - distance);
            assert_same_bits(f32 ? check_f32(ORACLE_NORM2, x, x, n)
                                 : check_f64(ORACLE_NORM2, x, x, n),
                             1 + ldexp(1, 1 - precision));
            settled += settles(ORACLE_NORM2, f32, n);
        }
        assert_in_range(settled, 3, 66);
    }
}

static void short_ties_and_zeros_stay_on_the_fast_path(void **state)
{
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        size_t n = (size_t)random_between(2, 100);
        for (size_t i = 0; i < n; i++)
            x[i] = trial % 2 && i % 2 ? -x[i - 1] : random_value(53, -4, 0);
        check_f64(ORACLE_SUM, x, NULL, n);
        assert_true(settles(ORACLE_SUM, false, n));
    }
}

/* The bound itself, which a rounded result would hide. */
static void enclosures_hold_the_exact_total(void **state)
{
    (void)state;
    MPFR_DECL_INIT(error, 4400);
    MPFR_DECL_INIT(term, 106);
    int inexact = 0;
    for (int trial = 0; trial < 4 * TRIALS; trial++) {
        bool dot = trial % 2;
        size_t n = fill_both(false, dot ? ORACLE_DOT : ORACLE_SUM);
        struct enclosure part;
        samesum_private_partial_enclose(dot ? DOT_F64 : SUM_F64, x, y, n, &part);
        if (!isfinite(part.high + part.low + part.radius))
            continue;
        mpfr_set_d(error, -part.high, MPFR_RNDN);
        mpfr_sub_d(error, error, part.low, MPFR_RNDN);
        for (size_t i = 0; i < n; i++) {
            mpfr_set_d(term, x[i], MPFR_RNDN);
            mpfr_mul_d(term, term, dot ? y[i] : 1, MPFR_RNDN);
            mpfr_add(error, error, term, MPFR_RNDN);
        }
        inexact += !mpfr_zero_p(error);
        mpfr_abs(error, error, MPFR_RNDN);
        assert_true(mpfr_cmp_d(error, 2 * part.radius) <= 0);
    }
    assert_true(inexact > TRIALS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_job_matches_on_both_paths),
                                       cmocka_unit_test(totals_near_a_tie_match),
                                       cmocka_unit_test(norms_near_a_tie_match),
                                       cmocka_unit_test(short_ties_and_zeros_stay_on_the_fast_path),
                                       cmocka_unit_test(enclosures_hold_the_exact_total)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
