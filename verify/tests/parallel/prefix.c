/* Prefix sums against a running MPFR sum. */
#include "core/prefix.h"
#include "core/dispatch.h"
#include "tests/core/support.h"

#include <fenv.h>

enum { TERMS = 2 * PREFIX_BLOCK + 77 };

static double x[TERMS];

/* Each kind, in place or not, whole or carrying on from an accumulator. Narrows x if f32. */
static void check(bool f32, size_t n)
{
    static double expected[TERMS + 1], sums[TERMS + 1];
    static float narrow[TERMS], narrow_expected[TERMS + 1], narrow_sums[TERMS + 1];
    for (size_t i = 0; f32 && i < n; i++)
        x[i] = narrow[i] = (float)x[i];
    /* expected[i] is the sum of i terms. */
    oracle_prefix_sums(false, x, f32 ? 0 : n, expected + 1);
    oracle_prefix_sums(true, narrow, f32 ? n : 0, narrow_expected + 1);
    for (size_t i = 1; f32 && i <= n; i++)
        expected[i] = narrow_expected[i];
    for (unsigned variant = 0; variant < 8; variant++) {
        samesum_prefix kind = variant & 1 ? SAMESUM_EXCLUSIVE : SAMESUM_INCLUSIVE;
        size_t cut = variant & 2 ? random_bits() % (n + 1) : 0, size = f32 ? 4 : 8;
        char *out = f32 ? (char *)narrow_sums : (char *)sums;
        const char *in = f32 ? (char *)narrow : (char *)x;
        if (variant & 4)
            in = memcpy(out, in, n * size);
        sums[n] = narrow_sums[n] = 42;
        samesum_acc earlier;
        samesum_acc_init(&earlier);
        samesum_acc_add_sum_f64(&earlier, x, cut);
        if (cut > 0)
            samesum_private_prefix_sum(f32 ? SUM_F32 : SUM_F64, &earlier, in + cut * size, n - cut,
                                       out + cut * size, kind);
        else if (f32)
            samesum_prefix_sum_f32((const void *)in, n, narrow_sums, kind);
        else
            samesum_prefix_sum_f64((const void *)in, n, sums, kind);
        for (size_t i = cut; i < n; i++)
            assert_same_bits(f32 ? narrow_sums[i] : sums[i],
                             expected[i + (kind == SAMESUM_INCLUSIVE)]);
        assert_true(sums[n] == 42 && narrow_sums[n] == 42);
    }
}

static enum prefix_outcome kernel_outcome(size_t n)
{
    static double sums[PREFIX_BLOCK];
    return ssum_kernels->prefix(false, x, n, &(struct enclosure){0}, sums);
}

static void random_ranges_match(void **state)
{
    (void)state;
    static const int spreads[] = {0, 3, 30, 45, 60, 100, 2100};
    for (int trial = 0; trial < 420; trial++) {
        bool f32 = trial % 3 == 0;
        int least = f32 ? -149 : -1074, most = f32 ? 127 : 1023;
        int top = trial % 5 == 0   ? least + random_between(0, 120)
                  : trial % 5 == 1 ? most - random_between(0, 20)
                                   : random_between(least, most);
        int bottom = top - spreads[(size_t)trial % LENGTH(spreads)];
        int precision = trial % 4 ? 53 : random_between(1, 4); /* short ones make ties */
        size_t n = (size_t)random_between(0, trial % 2 ? TERMS : 40);
        for (size_t i = 0; i < n; i++) {
            x[i] = random_value(precision, bottom < least ? least : bottom, top);
            if (trial % 11 < 4 && i >= n / 2) /* the sums retrace their steps to zero */
                x[i] = -x[n - 1 - i];
            if (trial % 11 == 4)
                x[i] = fabs(x[i]);
        }
        check(f32, n);
    }
}

static void ties_need_no_accumulator(void **state)
{
    (void)state;
    for (size_t i = 0; i < TERMS; i++)
        x[i] = random_value(53, -1, 0);
    assert_int_equal(kernel_outcome(PREFIX_BLOCK), PREFIX_ALL);
    check(false, TERMS);
}

/* Every other sum would be a tie, but for one term far below the rest. */
static void a_distant_term_breaks_ties(void **state)
{
    (void)state;
    for (int f32 = 0; f32 < 2; f32++)
        for (int exponent = -26; exponent > -149; exponent -= 3) {
            for (size_t i = 0; i < TERMS; i++)
                x[i] = i == 0 ? 1 : f32 ? 0x1p-24 : 0x1p-53;
            x[random_between(1, 9)] = ldexp(exponent % 2 ? 1 : -1, exponent);
            for (size_t i = 0; exponent % 4 < -1 && i < TERMS; i++)
                x[i] = -x[i];
            if (!f32 && exponent < -100)
                assert_int_equal(kernel_outcome(PREFIX_BLOCK), PREFIX_SOME);
            check(f32, TERMS);
        }
}

static void edge_values_match(void **state)
{
    (void)state;
    const double edges[] = {-0.0, 0, 1, -1, INFINITY, -INFINITY, NAN, DBL_MAX, -DBL_MAX, FLT_MAX};
    for (int trial = 0; trial < 200; trial++) {
        size_t zeros = (size_t)random_between(0, trial % 8 ? 3 : PREFIX_BLOCK + 9);
        size_t n = zeros + (size_t)random_between(0, 6) + (trial % 16 == 1 ? PREFIX_BLOCK : 0);
        for (size_t i = 0; i < n; i++)
            x[i] = i < zeros ? -0.0 : edges[random_bits() % (i < zeros + 6 ? LENGTH(edges) : 4)];
        check(trial % 3 == 0, n);
    }
    x[0] = x[1] = DBL_MAX;
    assert_int_equal(kernel_outcome(2), PREFIX_NONE);
}

static void the_rounding_mode_changes_nothing(void **state)
{
    (void)state;
    double sums[3];
    fesetround(FE_UPWARD);
    samesum_prefix_sum_f64((const double[]){1, 0x1p-60, 0x1p-53}, 3, sums, SAMESUM_INCLUSIVE);
    int mode = fegetround();
    fesetround(FE_TONEAREST);
    assert_int_equal(mode, FE_UPWARD);
    assert_same_bits(sums[1], 1);
    assert_same_bits(sums[2], 1 + 0x1p-52);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_ranges_match), cmocka_unit_test(ties_need_no_accumulator),
        cmocka_unit_test(a_distant_term_breaks_ties), cmocka_unit_test(edge_values_match),
        cmocka_unit_test(the_rounding_mode_changes_nothing)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
