/* What is done with enclosures: adding, roots, windows and the certificate. Each must be right for
 * every value that its inputs allow. */
#include "core/window.h"
#include "interval.h"

enum { TRIALS = 20000 };

static void sums_are_enclosed(void **state)
{
    (void)state;
    int inexact = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        int top = random_top(false);
        struct enclosure a = random_enclosure(DBL_MANT_DIG, top);
        struct enclosure b = random_enclosure(DBL_MANT_DIG, top - random_between(0, 60));
        clear_total();
        add_enclosure(a);
        add_enclosure(b);
        inexact += assert_encloses(enclosure_add(a, b));
    }
    assert_true(inexact > TRIALS / 2);
}

static void roots_are_enclosed(void **state)
{
    (void)state;
    int inexact = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct enclosure square = random_enclosure(DBL_MANT_DIG, random_top(false));
        clear_total();
        add_enclosure(square);
        if (mpfr_signbit(ends[0]))
            continue;
        MPFR_DECL_INIT(root, 4L * DBL_MANT_DIG);
        for (int end = 0; end < 2; end++) {
            mpfr_sqrt(root, ends[end], end ? MPFR_RNDU : MPFR_RNDD);
            mpfr_set(ends[end], root, MPFR_RNDN);
        }
        inexact += assert_encloses(enclosure_root(square));
    }
    assert_true(inexact > TRIALS / 4);
}

static void certified_results_hold_at_both_ends(void **state)
{
    (void)state;
    int certified[2] = {0, 0};
    union {
        double wide;
        float narrow;
    } result;
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
        bool f32 = trial % 2;
        struct enclosure total =
            random_enclosure(f32 ? FLT_MANT_DIG : DBL_MANT_DIG, random_top(f32));
        if (!certify(total, false, f32, &result))
            continue;
        clear_total();
        add_enclosure(total);
        assert_all_rounds_to(f32, f32 ? result.narrow : result.wide);
        certified[f32]++;
    }
    for (int f32 = 0; f32 < 2; f32++) {
        assert_in_range(certified[f32], TRIALS / 4, TRIALS - TRIALS / 20);
        assert_false(certify((struct enclosure){INFINITY, 0, 0}, false, f32, &result));
    }
}

/* One part, and copies of another that is often at the edge of what the window keeps. */
static void windows_are_enclosed(void **state)
{
    (void)state;
    int inexact = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        int top = random_top(false), depth = random_between(trial % 2 ? 110 : 0, 170);
        struct enclosure first = random_enclosure(DBL_MANT_DIG, top);
        struct enclosure other = random_enclosure(DBL_MANT_DIG, top - depth);
        if (trial % 2)
            first = (struct enclosure){first.high, 0, 0};
        if (trial % 8 == 1)
            first.low = random_value(DBL_MANT_DIG, -1074, top);
        struct window all, next;
        samesum_private_window_from_parts(&first, 1, &all);
        samesum_private_window_from_parts(&other, 1, &next);
        clear_total();
        add_enclosure(first);
        size_t copies = random_bits() % 8;
        for (size_t i = 0; i < copies; i++) {
            add_enclosure(other);
            samesum_private_window_merge(&next, &all, 1);
        }
        struct enclosure total;
        samesum_private_window_enclose(&all, 1, 1 + copies, &total);
        inexact += assert_encloses(total);
    }
    assert_true(inexact > TRIALS / 4);
}

int main(void)
{
    seed_random_bits();
    const struct CMUnitTest tests[] = {cmocka_unit_test(sums_are_enclosed),
                                       cmocka_unit_test(roots_are_enclosed),
                                       cmocka_unit_test(certified_results_hold_at_both_ends),
                                       cmocka_unit_test(windows_are_enclosed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
