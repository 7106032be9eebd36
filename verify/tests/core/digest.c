/* Prints a digest of the public functions' results on fixed data, to compare builds by. It is built
 * twice, once with -ffast-math, and so does no floating-point arithmetic of its own. */
#include "support.h"

#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <string.h>

enum { SETS = 120, ROWS = 7 };

static double x[LONGEST], y[LONGEST], sums[LONGEST];
static float narrow_x[LONGEST], narrow_y[LONGEST], narrow_sums[LONGEST];
static uint64_t digest;

static void record(const void *results, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        digest = (digest + ((const unsigned char *)results)[i] + 1) * UINT64_C(0x9e3779b97f4a7c15);
}

/* A finite value's bits. Of its exponent field, `lowest` and `spread` are given in thousandths. */
static uint64_t draw_bits(int width, int precision, int lowest, int spread)
{
    int fields = (1 << (width - precision)) - 2;
    int field = random_between(lowest * fields / 1000, (lowest + spread) * fields / 1000);
    uint64_t field_mask = (uint64_t)(fields + 1) << (precision - 1);
    return (random_bits() >> (64 - width) & ~field_mask) | (uint64_t)field << (precision - 1);
}

static void draw(double *wide, float *narrow, size_t n, const int range[2])
{
    for (size_t i = 0; i < n; i++) {
        uint64_t wide_bits = draw_bits(64, DBL_MANT_DIG, range[0], range[1]);
        uint32_t narrow_bits = (uint32_t)draw_bits(32, FLT_MANT_DIG, range[0], range[1]);
        memcpy(&wide[i], &wide_bits, sizeof *wide);
        memcpy(&narrow[i], &narrow_bits, sizeof *narrow);
    }
}

static void record_job(enum oracle_job job, size_t n)
{
    double result = library_f64(job, x, y, n);
    float narrow_result = library_f32(job, narrow_x, narrow_y, n);
    record(&result, sizeof result);
    record(&narrow_result, sizeof narrow_result);

    fenv_t own;
    fegetenv(&own);
    fesetenv(FE_DFL_ENV);
    assert_same_bits(result, oracle_f64(job, x, y, n));
    assert_memory_equal(&narrow_result, &(float){oracle_f32(job, narrow_x, narrow_y, n)},
                        sizeof narrow_result);
    fesetenv(&own);
}

static void record_arrays(size_t n)
{
    samesum_prefix_sum_f64(x, n, sums, SAMESUM_INCLUSIVE);
    samesum_prefix_sum_f32(narrow_x, n, narrow_sums, SAMESUM_EXCLUSIVE);
    record(sums, n * sizeof *sums);
    record(narrow_sums, n * sizeof *narrow_sums);
    samesum_sum_columns_f64(x, ROWS, n / ROWS, n / ROWS, sums);
    samesum_sum_columns_f32(narrow_x, ROWS, n / ROWS, n / ROWS, narrow_sums);
    record(sums, n / ROWS * sizeof *sums);
    record(narrow_sums, n / ROWS * sizeof *narrow_sums);
}

static void record_accumulator(size_t n)
{
    samesum_acc acc;
    samesum_acc_init(&acc);
    samesum_acc_add_sum_f64(&acc, x, n);
    samesum_acc_add_product_f64(&acc, x[0], y[0]);
    samesum_acc_subtract_f64(&acc, y[0]);
    record(&(double){samesum_acc_round_f64(&acc)}, sizeof(double));
    samesum_acc_init(&acc);
    samesum_acc_add_dot_f32(&acc, narrow_x, narrow_x, n);
    samesum_acc_add_f32(&acc, narrow_y[0]);
    record(&(float){samesum_acc_sqrt_f32(&acc)}, sizeof(float));
}

static void results_match_mpfr(void **state)
{
    (void)state;
    static const int ranges[][2] = {{499, 2}, {480, 40}, {0, 1}, {230, 20}, {995, 5}, {0, 1000}};
    digest = 0;
    for (size_t set = 0; set < SETS; set++) {
        size_t n = (size_t)random_between(1, set % 19 == 0 ? LONGEST : 100);
        draw(x, narrow_x, n, ranges[set % LENGTH(ranges)]);
        draw(y, narrow_y, n, ranges[set % LENGTH(ranges)]);
        for (enum oracle_job job = ORACLE_SUM; job <= ORACLE_NORM2; job++)
            record_job(job, n);
        record_arrays(n);
        record_accumulator(n);
    }
    volatile double least = DBL_TRUE_MIN;
    print_message("digest %016" PRIx64 " with subnormals %s\n", digest,
                  least > 0 ? "kept" : "flushed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(results_match_mpfr)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
