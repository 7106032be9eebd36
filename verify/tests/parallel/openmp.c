/* Accumulators in the reduction clause of a program's own loops. */
#include "tests/core/support.h"

#include <omp.h>

static void reduction_clause_matches_mpfr(void **state)
{
    (void)state;
    static double x[LONGEST], y[LONGEST];
    for (size_t i = 0; i < LONGEST; i++) {
        x[i] = random_value(53, -100, 100);
        y[i] = random_value(53, -100, 100);
    }
    omp_set_dynamic(0);
    for (int threads = 1; threads <= 4; threads++) {
        /* The first term is there before the loop, and must count once. */
        samesum_acc sum, dots[2];
        samesum_acc_init(&sum);
        dots[0] = dots[1] = sum;
        samesum_acc_add_f64(&sum, x[0]);
#pragma omp parallel for num_threads(threads) schedule(static, 7) reduction(samesum : sum, dots)
        for (size_t i = 1; i < LONGEST; i++) {
            samesum_acc_add_f64(&sum, x[i]);
            samesum_acc_add_product_f64(&dots[0], x[i], y[i]);
            samesum_acc_add_product_f64(&dots[1], x[i], x[i]);
        }
        assert_same_bits(samesum_acc_round_f64(&sum), oracle_f64(ORACLE_SUM, x, NULL, LONGEST));
        assert_same_bits(samesum_acc_round_f64(&dots[0]),
                         oracle_f64(ORACLE_DOT, x + 1, y + 1, LONGEST - 1));
        assert_same_bits(samesum_acc_sqrt_f64(&dots[1]),
                         oracle_f64(ORACLE_NORM2, x + 1, NULL, LONGEST - 1));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reduction_clause_matches_mpfr)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
