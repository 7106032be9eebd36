/* The host's side against the stand-in runtime: passes, failures, bad arguments and threads. */
#include "calls.h"
#include "cuda/handle.h"
#include "runtime.h"
#include "tests/core/support.h"

#include <fenv.h>

enum { N = 1000, BLOCKS = 3, THREADS = 4, CALLERS = 4 };

static samesum_cuda *gpu;
static double values[N], *usual, *cancelling;

static void assert_refused(samesum_cuda_status status, samesum_cuda_status expected,
                           const char *cause)
{
    assert_int_equal(status, expected);
    if (!strstr(samesum_cuda_last_error(), cause))
        fail_msg("'%s' does not say '%s'", samesum_cuda_last_error(), cause);
}

static long launches_for(struct terms terms)
{
    double result;
    long before = stand_in.launches, allocations = stand_in.allocations;
    assert_int_equal(gpu_reduce(gpu, terms, &result, NULL), SAMESUM_CUDA_SUCCESS);
    assert_int_equal(stand_in.allocations, allocations);
    return stand_in.launches - before;
}

static void one_pass_unless_the_proof_fails(void **state)
{
    (void)state;
    float narrow[N];
    for (size_t i = 0; i < N; i++)
        narrow[i] = (float)values[i];
    void *arrays[] = {usual, upload(narrow, sizeof narrow, NULL)};
    for (int f32 = 0; f32 < 2; f32++) {
        assert_int_equal(launches_for((struct terms){ORACLE_SUM, f32, arrays[f32], NULL, N}), 1);
        assert_int_equal(launches_for((struct terms){ORACLE_NORM2, f32, arrays[f32], NULL, N}), 1);
        assert_int_equal(launches_for((struct terms){ORACLE_DOT, f32, arrays[f32], arrays[f32], N}),
                         1);
    }
    void *tie = upload((float[]){0x1p24F, 1}, 2 * sizeof(float), NULL);
    assert_int_equal(launches_for((struct terms){ORACLE_SUM, true, tie, NULL, 2}), 1);
    assert_int_equal(launches_for((struct terms){ORACLE_SUM, false, cancelling, NULL, N}), 2);
    assert_int_equal(launches_for((struct terms){ORACLE_SUM, false, NULL, NULL, 0}), 0);
    cudaFree(arrays[1]);
    cudaFree(tie);
}

/* Makes the given CUDA call from now fail. */
static void fail_call(long call, cudaError_t failure)
{
    stand_in.calls_to_failure = call;
    stand_in.failure = failure;
}

static bool failure_happened(void)
{
    bool happened = stand_in.calls_to_failure <= 0;
    stand_in.calls_to_failure = 0;
    return happened;
}

static void any_failure_in_a_call_gives_no_number(void **state)
{
    (void)state;
    struct terms terms = {ORACLE_SUM, false, cancelling, NULL, N};
    gpu->exact_launch = N / 3;
    long call = 2; /* the first asks where the result is, and the library can do without */
    for (;; call++) {
        double result = 1;
        fail_call(call, cudaErrorLaunchFailure);
        samesum_cuda_status status = gpu_reduce(gpu, terms, &result, NULL);
        if (!failure_happened())
            break;
        assert_refused(status, SAMESUM_CUDA_FAILED, "unspecified launch failure");
        assert_same_bits(result, NAN);
        assert_int_equal(stand_in.queued, 0);

        samesum_acc acc;
        samesum_acc_init(&acc);
        samesum_acc_add_f64(&acc, 5);
        samesum_acc before = acc;
        fail_call(call, cudaErrorLaunchFailure);
        status = gpu_accumulate(gpu, terms, &acc, NULL);
        assert_int_equal(status, failure_happened() ? SAMESUM_CUDA_FAILED : SAMESUM_CUDA_SUCCESS);
        if (status != SAMESUM_CUDA_SUCCESS)
            assert_memory_equal(&acc, &before, sizeof acc);
        assert_same_bits(samesum_acc_round_f64(&acc), 5);
    }
    assert_true(call > 20);
    gpu->exact_launch = LONGEST_EXACT_LAUNCH;
}

static void any_failure_in_opening_leaves_nothing(void **state)
{
    (void)state;
    long live = stand_in.live_allocations, refusals = 0;
    for (long call = 1; call < 40; call++) {
        samesum_cuda *other = gpu;
        fail_call(call, cudaErrorLaunchFailure);
        samesum_cuda_status status = samesum_cuda_open_shaped(&other, 1, 1);
        assert_true(failure_happened());
        assert_int_equal(status, other ? SAMESUM_CUDA_SUCCESS : SAMESUM_CUDA_FAILED);
        refusals += !other;
        samesum_cuda_close(other);
        assert_int_equal(stand_in.live_allocations, live);
        assert_int_equal(stand_in.queued, 0);
    }
    assert_true(refusals > 30);
    samesum_cuda *other;
    fail_call(1, cudaErrorNoDevice);
    assert_refused(samesum_cuda_open(&other), SAMESUM_CUDA_NO_DEVICE, "no GPU");
    assert_refused(samesum_cuda_open_shaped(&other, 1, 1025), SAMESUM_CUDA_BAD_ARGUMENT, "1024");
    assert_refused(samesum_cuda_open_shaped(&other, -1, 1), SAMESUM_CUDA_BAD_ARGUMENT, "negative");
    assert_refused(samesum_cuda_open(NULL), SAMESUM_CUDA_BAD_ARGUMENT, "NULL");
}

static void a_gpu_that_rounds_wrongly_is_refused(void **state)
{
    (void)state;
    static const int roundings[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < LENGTH(roundings); i++) {
        samesum_cuda *other;
        stand_in.rounding = roundings[i];
        samesum_cuda_status status = samesum_cuda_open_shaped(&other, BLOCKS, THREADS);
        stand_in.rounding = FE_TONEAREST;
        assert_refused(status, SAMESUM_CUDA_UNTRUSTED, "and the CPU differ");
        assert_null(other);
    }
}

static void assert_bad_dot(samesum_cuda *handle, const void *x, const void *y, size_t n,
                           const char *cause)
{
    double result = 1;
    long launches = stand_in.launches;
    assert_refused(samesum_cuda_dot_f64(handle, x, y, n, &result, NULL), SAMESUM_CUDA_BAD_ARGUMENT,
                   cause);
    assert_same_bits(result, NAN);
    assert_int_equal(stand_in.launches, launches);
}

static void bad_arguments_are_named(void **state)
{
    (void)state;
    assert_bad_dot(gpu, values, usual, N, "x is in host memory");
    assert_bad_dot(gpu, usual, values, N, "y is in host memory");
    assert_bad_dot(gpu, usual, NULL, N, "y is NULL");
    assert_bad_dot(gpu, (char *)usual + 4, usual, 1, "x is not aligned");
    assert_bad_dot(gpu, usual, usual, (size_t)-1, "n is too large");
    assert_bad_dot(NULL, usual, usual, N, "the handle is NULL");
    stand_in.device = 1;
    assert_bad_dot(gpu, usual, usual, N, "device 1 is current");
    stand_in.device = 0;
    stand_in.memory_device = 1;
    assert_bad_dot(gpu, usual, usual, N, "x is on device 1");
    stand_in.managed = true;
    assert_int_equal(launches_for((struct terms){ORACLE_SUM, false, usual, NULL, N}), 1);
    stand_in.managed = false;
    stand_in.memory_device = 0;
    assert_refused(samesum_cuda_sum_f64(gpu, usual, N, usual, NULL), SAMESUM_CUDA_BAD_ARGUMENT,
                   "result must be in host memory");
    assert_refused(samesum_cuda_acc_add_sum_f64(gpu, NULL, usual, N, NULL),
                   SAMESUM_CUDA_BAD_ARGUMENT, "acc is NULL");
}

static void the_callers_settings_change_nothing(void **state)
{
    (void)state;
    samesum_cuda *other;
    double result, expected = oracle_f64(ORACLE_NORM2, values, NULL, N);
    int traps = FE_INVALID | FE_OVERFLOW | FE_UNDERFLOW | FE_DIVBYZERO;
    feclearexcept(FE_ALL_EXCEPT);
    fesetround(FE_UPWARD);
    feenableexcept(traps);
    bool done = samesum_cuda_open_shaped(&other, BLOCKS, THREADS) == SAMESUM_CUDA_SUCCESS &&
                samesum_cuda_norm2_f64(other, usual, N, &result, NULL) == SAMESUM_CUDA_SUCCESS;
    int rounding = fegetround();
    fesetenv(FE_DFL_ENV);
    assert_int_equal(rounding, FE_UPWARD);
    assert_same_bits(done ? result : NAN, expected);
    samesum_cuda_close(other);
}

/* Counts down the calls that gave the right sum. */
static void *sum_prefixes(void *calls_left)
{
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    for (size_t *n = calls_left; *n > 0; --*n) {
        double result, expected = oracle_f64(ORACLE_SUM, values, NULL, *n);
        samesum_acc acc;
        samesum_acc_init(&acc);
        if (samesum_cuda_sum_f64(gpu, usual, *n, &result, stream) != SAMESUM_CUDA_SUCCESS ||
            samesum_cuda_acc_add_sum_f64(gpu, &acc, usual, *n, stream) != SAMESUM_CUDA_SUCCESS ||
            result != expected || samesum_acc_round_f64(&acc) != expected)
            break;
    }
    cudaStreamDestroy(stream);
    return NULL;
}

static void threads_share_a_handle(void **state)
{
    (void)state;
    pthread_t threads[CALLERS];
    size_t calls_left[CALLERS];
    for (size_t i = 0; i < CALLERS; i++) {
        calls_left[i] = 200 + 10 * i;
        assert_int_equal(pthread_create(&threads[i], NULL, sum_prefixes, &calls_left[i]), 0);
    }
    for (size_t i = 0; i < CALLERS; i++)
        pthread_join(threads[i], NULL);
    assert_memory_equal(calls_left, (size_t[CALLERS]){0}, sizeof calls_left);
}

int main(void)
{
    double pairs[N];
    seed_random_bits();
    for (size_t i = 0; i < N; i++) {
        values[i] = random_value(DBL_MANT_DIG, -25, 25);
        pairs[i] = i < N / 2 ? values[i] : -values[i - N / 2];
    }
    usual = upload(values, sizeof values, NULL);
    cancelling = upload(pairs, sizeof pairs, NULL);
    if (cudaStreamSynchronize(NULL) != cudaSuccess ||
        samesum_cuda_open_shaped(&gpu, BLOCKS, THREADS) != SAMESUM_CUDA_SUCCESS)
        return 1;
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_pass_unless_the_proof_fails),
                                       cmocka_unit_test(any_failure_in_a_call_gives_no_number),
                                       cmocka_unit_test(any_failure_in_opening_leaves_nothing),
                                       cmocka_unit_test(a_gpu_that_rounds_wrongly_is_refused),
                                       cmocka_unit_test(bad_arguments_are_named),
                                       cmocka_unit_test(the_callers_settings_change_nothing),
                                       cmocka_unit_test(threads_share_a_handle)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    samesum_cuda_close(gpu);
    return failures > 0;
}
