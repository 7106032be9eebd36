/* The caller's floating-point settings change no result, and are as they were on return. */
#include "support.h"

#include <fenv.h>
#include <float.h>
#include <math.h>

#ifdef __x86_64__
#include <pmmintrin.h>
#define FLUSH_BITS (_MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON)
#define get_control() (_mm_getcsr() & ~(unsigned)_MM_EXCEPT_INEXACT)
#define set_control _mm_setcsr
#elif defined __aarch64__
#define FLUSH_BITS (1U << 24)
#define get_control __builtin_aarch64_get_fpcr
#define set_control __builtin_aarch64_set_fpcr
#else
#define FLUSH_BITS 0U
#define get_control() 0U
#define set_control(bits) (void)(bits)
#endif

enum { JOBS = ORACLE_NORM2 + 1, ROWS = 5, COLUMNS = 19, LENGTH_MOST = 2100 };

struct settings {
    int rounding;
    bool flush, trap;
};

/* Compared as bytes, so it has no padding. */
struct results {
    double jobs[JOBS], acc_sum, acc_root, columns[COLUMNS];
    float narrow_jobs[JOBS], narrow_acc_sum, narrow_columns[COLUMNS];
};

static double x[LENGTH_MOST], y[LENGTH_MOST];
static float narrow_x[LENGTH_MOST], narrow_y[LENGTH_MOST];

static void compute_expected(struct results *results, size_t n)
{
    for (enum oracle_job job = ORACLE_SUM; job <= ORACLE_NORM2; job++) {
        results->jobs[job] = oracle_f64(job, x, y, n);
        results->narrow_jobs[job] = oracle_f32(job, narrow_x, narrow_y, n);
    }
    results->acc_sum = results->jobs[ORACLE_SUM];
    results->acc_root = results->jobs[ORACLE_NORM2];
    results->narrow_acc_sum = results->narrow_jobs[ORACLE_SUM];
    for (size_t column = 0; column < COLUMNS; column++) {
        double terms[ROWS];
        float narrow_terms[ROWS];
        for (size_t row = 0; row < ROWS; row++) {
            terms[row] = x[row * COLUMNS + column];
            narrow_terms[row] = narrow_x[row * COLUMNS + column];
        }
        results->columns[column] = oracle_f64(ORACLE_SUM, terms, NULL, ROWS);
        results->narrow_columns[column] = oracle_f32(ORACLE_SUM, narrow_terms, NULL, ROWS);
    }
}

/* Does no arithmetic of its own. */
static void compute(struct results *results, size_t n)
{
    for (enum oracle_job job = ORACLE_SUM; job <= ORACLE_NORM2; job++) {
        results->jobs[job] = library_f64(job, x, y, n);
        results->narrow_jobs[job] = library_f32(job, narrow_x, narrow_y, n);
    }
    samesum_acc sum, squares, narrow_sum;
    samesum_acc_init(&sum);
    squares = narrow_sum = sum;
    samesum_acc_add_f64(&sum, x[0]);
    samesum_acc_add_sum_f64(&sum, x + 1, n - 1);
    samesum_acc_add_product_f64(&squares, x[0], x[0]);
    samesum_acc_add_dot_f64(&squares, x + 1, x + 1, n - 1);
    samesum_acc_add_f32(&narrow_sum, narrow_x[0]);
    samesum_acc_add_sum_f32(&narrow_sum, narrow_x + 1, n - 1);
    results->acc_sum = samesum_acc_round_f64(&sum);
    results->acc_root = samesum_acc_sqrt_f64(&squares);
    results->narrow_acc_sum = samesum_acc_round_f32(&narrow_sum);
    samesum_sum_columns_f64(x, ROWS, COLUMNS, COLUMNS, results->columns);
    samesum_sum_columns_f32(narrow_x, ROWS, COLUMNS, COLUMNS, results->narrow_columns);
}

static void check_under(struct settings settings, const struct results *expected, size_t n)
{
    struct results results;
    fesetenv(FE_DFL_ENV);
    fesetround(settings.rounding);
    if (settings.flush)
        set_control(get_control() | FLUSH_BITS);
    if (settings.trap)
        feenableexcept(FE_ALL_EXCEPT);
    unsigned control = get_control();
    compute(&results, n);
    unsigned control_after = get_control();
    int rounding_after = fegetround(), raised = fetestexcept(FE_ALL_EXCEPT & ~FE_INEXACT);
    fesetenv(FE_DFL_ENV);

    assert_memory_equal(&results, expected, sizeof results);
    assert_int_equal(control_after, control);
    assert_int_equal(rounding_after, settings.rounding);
    assert_int_equal(raised, 0);
}

static void settings_change_nothing(void **state)
{
    (void)state;
    static const int roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    /* Exponents: lowest and highest for doubles, then for floats. */
    static const int ranges[][4] = {
        {-3, 0, -3, 0},         {-80, 80, -40, 40},     {-1074, -1020, -149, -125},
        {-560, -500, -80, -60}, {1000, 1023, 120, 127}, {-1074, 1023, -149, 127}};
    for (size_t trial = 0; trial < 20 * LENGTH(ranges); trial++) {
        const int *range = ranges[trial % LENGTH(ranges)];
        size_t n = (size_t)random_between(1, trial % 5 == 0 ? LENGTH_MOST : 100);
        for (size_t i = 0; i < LENGTH_MOST; i++) {
            x[i] = random_value(53, range[0], range[1]);
            y[i] = random_value(53, range[0], range[1]);
            narrow_x[i] = (float)random_value(24, range[2], range[3]);
            narrow_y[i] = (float)random_value(24, range[2], range[3]);
        }
        if (trial % 7 == 0)
            x[n / 2] = narrow_x[n / 2] = trial % 2 ? INFINITY : NAN;
        struct results expected;
        compute_expected(&expected, n);
        for (unsigned choice = 0; choice < 4 * LENGTH(roundings); choice++)
            check_under((struct settings){roundings[choice / 4], choice & 1, choice & 2}, &expected,
                        n);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(settings_change_nothing)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
