/* Single terms, merging, subtracting and carries. */
#include "support.h"

#include <float.h>
#include <math.h>

enum { TERMS = 200 };

static double x[TERMS], y[TERMS];

static samesum_acc sum_of(const double *terms, size_t n)
{
    samesum_acc acc;
    samesum_acc_init(&acc);
    samesum_acc_add_sum_f64(&acc, terms, n);
    return acc;
}

static void single_terms_and_products_match(void **state)
{
    (void)state;
    for (int trial = 0; trial < 300; trial++) {
        int top = random_between(-1074, 1023), bottom = random_between(-1074, top);
        samesum_acc terms = sum_of(NULL, 0), products = terms, floats = terms;
        float narrow[TERMS];
        size_t n = (size_t)random_between(1, TERMS);
        for (size_t i = 0; i < n; i++) {
            x[i] = random_value(53, bottom, top);
            y[i] = random_value(53, -1074, -top < -1074 ? -1074 : -top > 1023 ? 1023 : -top);
            narrow[i] = (float)random_value(24, -149, 120);
            samesum_acc_add_f64(&terms, x[i]);
            samesum_acc_add_product_f64(&products, x[i], y[i]);
            samesum_acc_add_f32(&floats, narrow[i]);
        }
        assert_same_bits(samesum_acc_round_f64(&terms), oracle_f64(ORACLE_SUM, x, y, n));
        assert_same_bits(samesum_acc_round_f64(&products), oracle_f64(ORACLE_DOT, x, y, n));
        assert_same_bits(samesum_acc_round_f32(&floats), oracle_f32(ORACLE_SUM, narrow, NULL, n));
    }
}

static void subtracting_removes_terms(void **state)
{
    (void)state;
    const double specials[] = {NAN, INFINITY, -INFINITY, 0, -0.0, DBL_MAX, DBL_TRUE_MIN};
    for (int trial = 0; trial < 300; trial++) {
        size_t kept = (size_t)random_between(0, TERMS / 2);
        for (size_t i = 0; i < TERMS; i++) {
            x[i] = i < kept && trial % 3 == 0 ? -0.0 : random_value(53, -200, 200);
            if (i >= kept && trial % 2 && random_bits() % 16 == 0)
                x[i] = specials[random_bits() % LENGTH(specials)];
        }
        samesum_acc at_once = sum_of(x, TERMS), one_by_one = at_once;
        samesum_acc removed = sum_of(x + kept, TERMS - kept);
        samesum_acc_subtract(&at_once, &removed);
        for (size_t i = kept; i < TERMS; i++)
            samesum_acc_subtract_f64(&one_by_one, x[i]);
        double expected = oracle_f64(ORACLE_SUM, x, NULL, kept);
        assert_same_bits(samesum_acc_round_f64(&at_once), expected);
        assert_same_bits(samesum_acc_round_f64(&one_by_one), expected);
    }
}

static void subtracting_a_new_term_subtracts_its_value(void **state)
{
    (void)state;
    samesum_acc acc = sum_of((double[]){-1, -1}, 2);
    samesum_acc_subtract_f64(&acc, -2);
    assert_same_bits(samesum_acc_round_f64(&acc), 0);
    samesum_acc_subtract_f64(&acc, INFINITY);
    assert_same_bits(samesum_acc_round_f64(&acc), -INFINITY);
}

/* Doubling 60 times passes the load limit again and again, and reaches the last digit. */
static void carries_keep_huge_counts_exact(void **state)
{
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        double factor = sign * DBL_MAX;
        samesum_acc up = sum_of((double[]){0x1.fffffffffffffp-1}, 1), down = sum_of(NULL, 0);
        samesum_acc_add_product_f64(&up, factor, DBL_MAX);
        samesum_acc_add_product_f64(&down, -factor, DBL_MAX);
        for (int doubling = 0; doubling < 60; doubling++) {
            samesum_acc_merge(&up, &up);
            samesum_acc_merge(&down, &down);
        }
        assert_same_bits(samesum_acc_round_f64(&up), sign * (double)INFINITY);
        samesum_acc_merge(&up, &down);
        assert_same_bits(samesum_acc_round_f64(&up), 0x1.fffffffffffffp59);
    }
}

static void roots_of_single_values_match_ieee(void **state)
{
    (void)state;
    for (int trial = 0; trial < 5000; trial++) {
        double value = fabs(random_value(trial % 2 ? 53 : 6, -1074, 1023));
        samesum_acc acc = sum_of(&value, 1);
        assert_same_bits(samesum_acc_sqrt_f64(&acc), sqrt(value));
    }
    const double values[] = {-1, -DBL_TRUE_MIN, -INFINITY, NAN, INFINITY, 0, -0.0};
    const double roots[] = {NAN, NAN, NAN, NAN, INFINITY, 0, -0.0};
    for (size_t i = 0; i < LENGTH(values); i++) {
        samesum_acc acc = sum_of(&values[i], 1);
        assert_same_bits(samesum_acc_sqrt_f64(&acc), roots[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(single_terms_and_products_match),
                                       cmocka_unit_test(subtracting_removes_terms),
                                       cmocka_unit_test(subtracting_a_new_term_subtracts_its_value),
                                       cmocka_unit_test(carries_keep_huge_counts_exact),
                                       cmocka_unit_test(roots_of_single_values_match_ieee)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
