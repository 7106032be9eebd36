#include "support.h"
#include "core/dispatch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static uint64_t random_state;

void seed_random_bits(void)
{
    const char *chosen = getenv("SAMESUM_TEST_SEED");
    random_state = chosen ? strtoull(chosen, NULL, 0) : 1;
    print_message("kernel set %s, SAMESUM_TEST_SEED=%" PRIu64 "\n", samesum_isa(), random_state);
}

int run_under_every_kernel_set(const struct CMUnitTest *tests, size_t count)
{
    int failures = 0;
    for (size_t i = 0; ssum_available_kernels(i); i++) {
        ssum_kernels = ssum_available_kernels(i);
        seed_random_bits();
        failures += _cmocka_run_group_tests(samesum_isa(), tests, count, NULL, NULL);
    }
    return failures > 0;
}

/* The high halves of two steps of a 64-bit linear congruential generator. */
uint64_t random_bits(void)
{
    uint64_t bits = 0;
    for (int half = 0; half < 2; half++) {
        random_state = random_state * UINT64_C(6364136223846793005) + 1;
        bits = bits << 32 | random_state >> 32;
    }
    return bits;
}

int random_between(int lowest, int highest)
{
    return lowest + (int)(random_bits() % (uint64_t)(highest - lowest + 1));
}

double random_value(int precision, int lowest, int highest)
{
    uint64_t significand = (random_bits() | UINT64_C(1) << 63) >> (64 - precision);
    double value = ldexp((double)significand, random_between(lowest, highest) + 1 - precision);
    return random_bits() & 1 ? -value : value;
}

static void swap(double *array, size_t i, size_t j)
{
    double held = array[i];
    array[i] = array[j];
    array[j] = held;
}

void shuffle(double *x, double *y, size_t n)
{
    for (; n > 1; n--) {
        size_t other = random_bits() % n;
        swap(x, n - 1, other);
        if (y)
            swap(y, n - 1, other);
    }
}

void check_bits(double actual, double expected, const char *file, int line)
{
    if (PUN(double, uint64_t, actual) == PUN(double, uint64_t, expected))
        return;
    print_error("got %a, expected %a\n", actual, expected);
    _fail(file, line);
}

double library_f64(enum oracle_job job, const double *x, const double *y, size_t n)
{
    return job == ORACLE_SUM       ? samesum_sum_f64(x, n)
           : job == ORACLE_ABS_SUM ? samesum_abs_sum_f64(x, n)
           : job == ORACLE_DOT     ? samesum_dot_f64(x, y, n)
                                   : samesum_norm2_f64(x, n);
}

float library_f32(enum oracle_job job, const float *x, const float *y, size_t n)
{
    return job == ORACLE_SUM       ? samesum_sum_f32(x, n)
           : job == ORACLE_ABS_SUM ? samesum_abs_sum_f32(x, n)
           : job == ORACLE_DOT     ? samesum_dot_f32(x, y, n)
                                   : samesum_norm2_f32(x, n);
}

static void add_f64(samesum_acc *acc, enum oracle_job job, const double *x, const double *y,
                    size_t n)
{
    if (job == ORACLE_SUM)
        samesum_acc_add_sum_f64(acc, x, n);
    else if (job == ORACLE_ABS_SUM)
        samesum_acc_add_abs_sum_f64(acc, x, n);
    else
        samesum_acc_add_dot_f64(acc, x, job == ORACLE_DOT ? y : x, n);
}

double check_f64(enum oracle_job job, const double *x, const double *y, size_t n)
{
    y = y ? y : x;
    double expected = oracle_f64(job, x, y, n);
    assert_same_bits(library_f64(job, x, y, n), expected);

    samesum_acc head, tail;
    samesum_acc_init(&head);
    tail = head;
    size_t cut = random_bits() % (n + 1);
    add_f64(&head, job, x, y, cut);
    add_f64(&tail, job, x + cut, y + cut, n - cut);
    samesum_acc_merge(&head, &tail);
    bool root = job == ORACLE_NORM2;
    assert_same_bits(root ? samesum_acc_sqrt_f64(&head) : samesum_acc_round_f64(&head), expected);
    assert_same_bits(root ? samesum_acc_sqrt_f32(&head) : samesum_acc_round_f32(&head),
                     oracle_f64_to_f32(job, x, y, n));
    return expected;
}

float check_f32(enum oracle_job job, const double *x, const double *y, size_t n)
{
    static float narrow_x[LONGEST], narrow_y[LONGEST];
    assert_true(n <= LONGEST);
    for (size_t i = 0; i < n; i++) {
        narrow_x[i] = (float)x[i];
        narrow_y[i] = (float)(job == ORACLE_DOT ? y : x)[i];
    }
    return check_floats(job, narrow_x, narrow_y, n);
}

float check_floats(enum oracle_job job, const float *x, const float *y, size_t n)
{
    float expected = oracle_f32(job, x, y, n);
    assert_same_bits(library_f32(job, x, y, n), expected);

    samesum_acc acc;
    samesum_acc_init(&acc);
    if (job == ORACLE_SUM)
        samesum_acc_add_sum_f32(&acc, x, n);
    else if (job == ORACLE_ABS_SUM)
        samesum_acc_add_abs_sum_f32(&acc, x, n);
    else
        samesum_acc_add_dot_f32(&acc, x, job == ORACLE_DOT ? y : x, n);
    assert_same_bits(job == ORACLE_NORM2 ? samesum_acc_sqrt_f32(&acc) : samesum_acc_round_f32(&acc),
                     expected);
    return expected;
}

static enum job kernel_job(enum oracle_job job, bool f32)
{
    static const enum job jobs[][2] = {[ORACLE_SUM] = {SUM_F64, SUM_F32},
                                       [ORACLE_ABS_SUM] = {ABS_F64, ABS_F32},
                                       [ORACLE_DOT] = {DOT_F64, DOT_F32},
                                       [ORACLE_NORM2] = {NORM_F64, NORM_F32}};
    return jobs[job][f32];
}

bool fast_path_settles(enum oracle_job job, bool f32, const void *x, const void *y, size_t n)
{
    union {
        double f64;
        float f32;
    } result;
    return ssum_kernels->reduce[kernel_job(job, f32)](x, y, n, &result);
}
