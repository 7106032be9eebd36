/* Each error bound against the exact error, which a rounded result would hide. Random errors mostly
 * cancel, so the terms here repeat, and their errors add up. */
#include "core/dispatch.h"
#include "core/partial.h"
#include "core/window.h"
#include "support.h"

#include <mpfr.h>

enum { EXACT_PRECISION = 4400, TRIALS = 1500 };

static double x[LONGEST], y[LONGEST];
static float narrow_x[LONGEST], narrow_y[LONGEST];

/* The least and the greatest value that the total may have. */
static mpfr_t ends[2];

static void clear_total(void)
{
    mpfr_set_zero(ends[0], 1);
    mpfr_set_zero(ends[1], 1);
}

static void add_product(double a, double b)
{
    MPFR_DECL_INIT(product, 2L * DBL_MANT_DIG);
    mpfr_set_d(product, a, MPFR_RNDN);
    mpfr_mul_d(product, product, b, MPFR_RNDN);
    mpfr_add(ends[0], ends[0], product, MPFR_RNDN);
    mpfr_add(ends[1], ends[1], product, MPFR_RNDN);
}

/* Leaves a little of the factor of two for the rounding of radii. */
static void add_enclosure(struct enclosure part)
{
    add_product(part.high, 1);
    add_product(part.low, 1);
    mpfr_sub_d(ends[0], ends[0], 1.9 * part.radius, MPFR_RNDN);
    mpfr_add_d(ends[1], ends[1], 1.9 * part.radius, MPFR_RNDN);
}

/* Returns whether the centre is off, so that the radius was needed. */
static bool assert_encloses(struct enclosure total)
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

static int random_top(bool f32)
{
    int least = f32 ? -149 : -1074, most = f32 ? 127 : 1023, place = random_between(0, 7);
    return place == 0   ? least + random_between(0, 160)
           : place == 1 ? most - random_between(0, 14)
                        : random_between(-20, 20);
}

/* A short cycle of terms below 2^(top + 1). Half the time it lies lower, under one such term. */
static void fill(bool f32, size_t n, int top)
{
    size_t period = (size_t)random_between(1, 3);
    int depth = random_bits() % 2 ? random_between(0, random_bits() % 2 ? 60 : 120) : 0;
    for (size_t i = 0; i < n; i++) {
        x[i] = i >= period ? x[i - period]
                           : random_value(DBL_MANT_DIG, top - depth - (i ? 60 : 0), top - depth);
        y[i] = i >= period ? y[i - period] : random_value(DBL_MANT_DIG, -1, -1);
    }
    if (depth > 0)
        x[random_bits() % 2 ? 0 : random_bits() % n] = random_value(DBL_MANT_DIG, top, top);
    for (size_t i = 0; f32 && i < n; i++) {
        x[i] = narrow_x[i] = (float)x[i];
        y[i] = narrow_y[i] = (float)y[i];
    }
}

static size_t random_length(int longest)
{
    return (size_t)random_between(1, random_bits() % 8 ? 24 : longest);
}

static void arrays_are_enclosed(void **state)
{
    (void)state;
    static const enum job jobs[] = {SUM_F64, SUM_F32, DOT_F64, DOT_F32};
    int inexact = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        enum job job = jobs[trial % LENGTH(jobs)];
        bool f32 = job_is_f32(job);
        size_t n = random_length(2 * LONGEST / 3);
        fill(f32, n, random_top(f32));
        clear_total();
        for (size_t i = 0; i < n; i++)
            add_product(x[i], job_reads_y(job) ? y[i] : 1);
        struct enclosure total;
        samesum_private_partial_enclose(job, f32 ? (void *)narrow_x : x, f32 ? (void *)narrow_y : y,
                                        n, &total);
        inexact += assert_encloses(total);
    }
    assert_true(inexact > TRIALS / 4);
}

static void columns_are_enclosed(void **state)
{
    (void)state;
    int inexact = 0;
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
        bool f32 = trial % 2;
        size_t rows = random_length(500);
        fill(f32, rows, random_top(f32));
        clear_total();
        for (size_t i = 0; i < rows; i++)
            add_product(x[i], 1);
        double words[3];
        (f32 ? ssum_kernels->columns_f32 : ssum_kernels->columns_f64)[COLUMN_ENCLOSED](
            &(struct matrix){f32 ? (void *)narrow_x : x, rows, 1, 1}, words, NULL);
        /* The kernel's own certificate takes the whole error to be within this third word. */
        inexact += assert_encloses((struct enclosure){words[0], words[1], words[2] / 2});
    }
    assert_true(inexact > TRIALS / 4);
}

/* Its words may overlap, cancel or come in either order. Often they lie next to a tie. */
static struct enclosure random_enclosure(int precision, int top)
{
    struct enclosure part = {random_value(precision, top - 8, top), 0, 0};
    int depth = random_between(0, 130), tie = ilogb(part.high == 0 ? 1 : part.high) - precision;
    part.low = random_value(DBL_MANT_DIG, top - depth, top - depth);
    if (random_bits() % 2)
        part.low += ldexp(1, tie);
    if (random_bits() % 2)
        part.radius = fabs(random_value(DBL_MANT_DIG, top - depth - 60, top - depth + 1));
    return random_bits() % 8 ? part : (struct enclosure){part.low, part.high, part.radius};
}

static void assert_all_rounds_to(bool f32, double result)
{
    for (int end = 0; end < 2; end++)
        assert_same_bits(result, f32 ? mpfr_get_flt(ends[end], MPFR_RNDN)
                                     : mpfr_get_d(ends[end], MPFR_RNDN));
}

static void prefix_sums_are_enclosed(void **state)
{
    (void)state;
    int inexact = 0, certified = 0, doubted = 0;
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
        bool f32 = trial % 2;
        int top = random_top(f32);
        size_t n = random_length(PREFIX_BLOCK);
        fill(f32, n, top);
        struct enclosure running = {0};
        if (random_bits() % 4 && top < (f32 ? 0 : 900))
            running =
                random_enclosure(f32 ? FLT_MANT_DIG : DBL_MANT_DIG, top + random_between(-10, 110));
        clear_total();
        add_enclosure(running);
        union {
            double wide[PREFIX_BLOCK];
            float narrow[PREFIX_BLOCK];
        } sums;
        if (ssum_kernels->prefix(f32, f32 ? (void *)narrow_x : x, n, &running, &sums) ==
            PREFIX_NONE)
            continue;
        for (size_t i = 0; i < n; i++) {
            double sum = f32 ? sums.narrow[i] : sums.wide[i];
            add_product(x[i], 1);
            ++*(isnan(sum) ? &doubted : &certified);
            if (!isnan(sum))
                assert_all_rounds_to(f32, sum);
        }
        inexact += assert_encloses(running);
    }
    assert_true(inexact > TRIALS / 4 && certified > TRIALS && doubted > TRIALS);
}

static void windows_are_enclosed(void **state)
{
    (void)state;
    int inexact = 0;
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
        int top = random_top(false);
        size_t parts = random_length(100);
        struct enclosure part;
        struct window all, next;
        clear_total();
        for (size_t i = 0; i < parts; i++) {
            if (i < 2)
                part = random_enclosure(DBL_MANT_DIG, top - (i ? random_between(0, 200) : 0));
            if (i == 0 && trial % 8 == 0)
                part.low = random_value(DBL_MANT_DIG, -1074, top);
            add_enclosure(part);
            samesum_private_window_from_parts(&part, 1, i ? &next : &all);
            if (i > 0)
                samesum_private_window_merge(&next, &all, 1);
        }
        samesum_private_window_enclose(&all, 1, parts, &part);
        inexact += assert_encloses(part);
    }
    assert_true(inexact > TRIALS / 4);
}

int main(void)
{
    mpfr_inits2(EXACT_PRECISION, ends[0], ends[1], NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_are_enclosed), cmocka_unit_test(columns_are_enclosed),
        cmocka_unit_test(prefix_sums_are_enclosed), cmocka_unit_test(windows_are_enclosed)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
