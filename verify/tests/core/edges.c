/* Edge values, and inputs that break a careless fast path, at lengths that reach vector code. */
#include "support.h"

#include <float.h>
#include <math.h>

static const size_t lengths[] = {4, 7, 16, 33, 64, 257, 2048, 2049, LONGEST};
static double x[LONGEST], y[LONGEST];

static void fill(double *values, size_t n, double value)
{
    for (size_t i = 0; i < n; i++)
        values[i] = value;
}

struct edge {
    enum oracle_job job;
    double expected;
    double x[4], y[4];
};

/* The terms go at random places among zeros. */
static void check_edges(const struct edge *edges, size_t count, bool f32)
{
    for (const struct edge *edge = edges; edge < edges + count; edge++)
        for (size_t i = 0; i < LENGTH(lengths); i++) {
            size_t n = lengths[i];
            for (size_t k = 0; k < n; k++) {
                x[k] = k < LENGTH(edge->x) ? edge->x[k] : 0;
                y[k] = k < LENGTH(edge->y) ? edge->y[k] : 0;
            }
            shuffle(x, y, n);
            assert_same_bits(f32 ? check_f32(edge->job, x, y, n) : check_f64(edge->job, x, y, n),
                             edge->expected);
        }
}

static void binary64_edges(void **state)
{
    (void)state;
    const double above_one = 1 + DBL_EPSILON, tiny = DBL_TRUE_MIN;
    const struct edge edges[] = {
        {ORACLE_SUM, tiny, {above_one, tiny, -above_one}, {0}},
        {ORACLE_SUM, 2 * 1e305, {1e305, 1e305}, {0}},
        {ORACLE_SUM, DBL_MAX, {DBL_MAX, DBL_MAX, -DBL_MAX}, {0}},
        {ORACLE_SUM, INFINITY, {DBL_MAX, 0x1p970}, {0}},
        {ORACLE_SUM, 2, {0x1p53, 1, 1, -0x1p53}, {0}},
        {ORACLE_SUM, 0, {-1, 1, -0.0, -0.0}, {0}},
        {ORACLE_SUM, NAN, {1, -nan("0x123")}, {0}},
        {ORACLE_SUM, NAN, {INFINITY, -INFINITY}, {0}},
        {ORACLE_SUM, -INFINITY, {-INFINITY, DBL_MAX, DBL_MAX}, {0}},
        {ORACLE_ABS_SUM, INFINITY, {INFINITY, -INFINITY}, {0}},
        {ORACLE_ABS_SUM, above_one, {-1, 0x1p-53, -tiny}, {0}},
        {ORACLE_DOT, NAN, {0, 1}, {INFINITY, 1}},
        {ORACLE_DOT, -INFINITY, {tiny, DBL_MAX}, {-INFINITY, DBL_MAX}},
        {ORACLE_DOT, 15, {DBL_MAX, 3, DBL_MAX}, {DBL_MAX, 5, -DBL_MAX}},
        {ORACLE_DOT, -0.0, {-tiny}, {tiny}},
        {ORACLE_DOT, tiny, {tiny, tiny}, {0.5, tiny}},
        {ORACLE_DOT, 0x1p-104, {above_one, -1}, {above_one, 1 + 2 * DBL_EPSILON}},
        {ORACLE_DOT, 0x1p-74, {0x1p1000}, {tiny}},
        {ORACLE_NORM2, 0x5p1020, {0x3p1020, -0x4p1020}, {0}},
        {ORACLE_NORM2, 5 * tiny, {3 * tiny, 4 * tiny}, {0}},
        {ORACLE_NORM2, INFINITY, {DBL_MAX, DBL_MAX}, {0}},
        {ORACLE_NORM2, INFINITY, {INFINITY, -INFINITY}, {0}},
        {ORACLE_NORM2, NAN, {INFINITY, NAN}, {0}},
        {ORACLE_NORM2, 0, {-0.0}, {0}},
    };
    check_edges(edges, LENGTH(edges), false);
}

static void binary32_edges(void **state)
{
    (void)state;
    const double tiny = FLT_TRUE_MIN;
    const struct edge edges[] = {
        {ORACLE_SUM, 1 + 0x1p-23, {1, 0x1p-24, 0x1p-60}, {0}},
        {ORACLE_SUM, FLT_MAX, {FLT_MAX, FLT_MAX, -FLT_MAX}, {0}},
        {ORACLE_SUM, tiny, {FLT_MAX, tiny, -FLT_MAX}, {0}},
        {ORACLE_SUM, NAN, {INFINITY, -INFINITY}, {0}},
        {ORACLE_ABS_SUM, INFINITY, {FLT_MAX, -FLT_MAX}, {0}},
        {ORACLE_DOT, -0.0, {-tiny}, {tiny}},
        {ORACLE_DOT, NAN, {0}, {INFINITY}},
        {ORACLE_NORM2, 0x5p124, {0x3p124, 0x4p124}, {0}},
        {ORACLE_NORM2, 5 * tiny, {3 * tiny, 4 * tiny}, {0}},
    };
    check_edges(edges, LENGTH(edges), true);
}

static void no_terms_give_positive_zero(void **state)
{
    (void)state;
    for (enum oracle_job job = ORACLE_SUM; job <= ORACLE_NORM2; job++) {
        assert_same_bits(library_f64(job, NULL, NULL, 0), 0);
        assert_same_bits(library_f32(job, NULL, NULL, 0), 0);
    }
}

static void only_negative_zeros_give_negative_zero(void **state)
{
    (void)state;
    for (size_t i = 0; i < LENGTH(lengths); i++) {
        size_t n = lengths[i];
        fill(x, n, -0.0);
        fill(y, n, 3);
        for (int mixed = 0; mixed < 2; mixed++) {
            double expected = mixed ? 0 : -0.0;
            assert_same_bits(check_f64(ORACLE_SUM, x, y, n), expected);
            assert_same_bits(check_f32(ORACLE_SUM, x, y, n), expected);
            assert_same_bits(check_f64(ORACLE_DOT, x, y, n), expected);
            assert_same_bits(check_f32(ORACLE_DOT, x, y, n), expected);
            assert_same_bits(check_f64(ORACLE_ABS_SUM, x, y, n), 0);
            x[random_bits() % n] = 0;
        }
    }
}

static void products_that_underflow_still_count(void **state)
{
    (void)state;
    fill(x, LONGEST, 0x1p-538);
    assert_same_bits(check_f64(ORACLE_DOT, x, x, 64), 0x1p-1070);
    assert_same_bits(check_f64(ORACLE_DOT, x, x, 4096), 0x1p-1064);
    assert_same_bits(check_f64(ORACLE_NORM2, x, x, 64), 0x1p-535);
}

/* Equal terms just under a power of two use all the headroom, at every scale. */
static void full_blocks_of_the_largest_terms(void **state)
{
    (void)state;
    for (int exponent = DBL_MIN_EXP - 40; exponent <= DBL_MAX_EXP;
         exponent += exponent < 1000 ? 97 : 1) {
        fill(x, LONGEST, ldexp(exponent % 2 ? 1 - 0x1p-53 : 0x1p-53 - 1, exponent));
        fill(y, LONGEST, 1 - 0x1p-53);
        check_f64(ORACLE_SUM, x, y, 4096);
        check_f64(ORACLE_DOT, x, y, 2048);
    }
}

/* One small term a block keeps the range wide, so the large ones overflow their bin. */
static void bins_overflow_into_the_accumulator(void **state)
{
    (void)state;
    for (size_t i = 0; i < LONGEST; i++)
        x[i] = i % 500 == 0 ? random_value(53, -1074, -1020) : -0x1.fffffffffffffp1000;
    x[LONGEST - 1] = 0x1p1012;
    check_f64(ORACLE_SUM, x, NULL, LONGEST);
    check_f64(ORACLE_ABS_SUM, x, NULL, LONGEST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(binary64_edges),
                                       cmocka_unit_test(binary32_edges),
                                       cmocka_unit_test(no_terms_give_positive_zero),
                                       cmocka_unit_test(only_negative_zeros_give_negative_zero),
                                       cmocka_unit_test(products_that_underflow_still_count),
                                       cmocka_unit_test(full_blocks_of_the_largest_terms),
                                       cmocka_unit_test(bins_overflow_into_the_accumulator)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
