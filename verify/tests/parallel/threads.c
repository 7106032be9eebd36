/* Long calls on several threads. */
#include "core/threads.h"
#include "tests/core/support.h"

#include <fenv.h>
#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 3, TERMS = THREADS * TERMS_PER_THREAD + 5, LIVE = 3000 };

/* Mostly zeros, so that MPFR need only see the live terms. */
static double x[TERMS], y[TERMS], live_x[LIVE], live_y[LIVE];
static float narrow_x[TERMS], narrow_y[TERMS];

/* Live terms lie all over the array, and at both ends of every share. */
static size_t place(size_t i)
{
    size_t third = i / (LIVE / THREADS), step = i % (LIVE / THREADS);
    size_t first = third * (TERMS / THREADS);
    return step < 8    ? first + step
           : step < 16 ? (third == THREADS - 1 ? TERMS : first + TERMS / THREADS) - (step - 7)
                       : first + step * 200;
}

static void spread_terms(bool cancelling)
{
    for (size_t i = 0; i < LIVE; i++) {
        bool mirrored = cancelling && i > LIVE / 2;
        live_x[i] = mirrored ? -live_x[LIVE - i] : random_value(24, -40, i == 0 ? -40 : 40);
        live_y[i] = mirrored ? live_y[LIVE - i] : random_value(24, -3, 3);
    }
    if (cancelling)
        live_x[LIVE / 2] = 0;
    for (size_t i = 0; i < LIVE; i++) {
        x[place(i)] = narrow_x[place(i)] = (float)live_x[i];
        y[place(i)] = narrow_y[place(i)] = (float)live_y[i];
    }
}

static void every_job_matches_mpfr(void **state)
{
    (void)state;
    for (int cancelling = 0; cancelling < 2; cancelling++) {
        spread_terms(cancelling);
        assert_int_equal(fast_path_settles(ORACLE_SUM, false, x, y, TERMS), !cancelling);
        for (enum oracle_job job = ORACLE_SUM; job <= ORACLE_NORM2; job++) {
            samesum_set_threads(2 + (int)job % 2);
            assert_same_bits(library_f64(job, x, y, TERMS), oracle_f64(job, live_x, live_y, LIVE));
            assert_same_bits(library_f32(job, narrow_x, narrow_y, TERMS),
                             oracle_f64_to_f32(job, live_x, live_y, LIVE));
        }
    }
}

static void edge_values_and_settings_cross_threads(void **state)
{
    (void)state;
    static double zeros[TERMS];
    samesum_set_threads(THREADS);
    for (size_t i = 0; i < TERMS; i++)
        zeros[i] = -0.0;
    assert_same_bits(samesum_sum_f64(zeros, TERMS), -0.0);
    zeros[0] = 1;
    zeros[TERMS - 1] = 0x1p-60;
    fesetround(FE_UPWARD);
    double rounded = samesum_sum_f64(zeros, TERMS);
    fesetround(FE_TONEAREST);
    assert_same_bits(rounded, 1);
    zeros[0] = INFINITY;
    zeros[TERMS - 1] = -INFINITY;
    assert_same_bits(samesum_sum_f64(zeros, TERMS), NAN);
}

enum { ITEMS = 11 };

struct census {
    pthread_t caller;
    size_t shares, shares_on_caller, nested_threads, visits[ITEMS];
};

static void count_share(void *context, struct share share)
{
    struct census *census = context;
    pthread_mutex_lock(share.lock);
    census->shares += share.first < share.end;
    census->shares_on_caller += pthread_equal(pthread_self(), census->caller) != 0;
    census->nested_threads += samesum_private_threads_for(SIZE_MAX) - 1;
    for (size_t i = share.first; i < share.end; i++)
        census->visits[i]++;
    pthread_mutex_unlock(share.lock);
}

static void shares_cover_the_items_on_their_own_threads(void **state)
{
    (void)state;
    for (size_t threads = 1; threads <= ITEMS + 2; threads++) {
        samesum_set_threads((int)threads);
        assert_int_equal(samesum_get_threads(), threads);
        assert_false(worth_threads(2 * TERMS_PER_THREAD - 1));
        struct census census = {.caller = pthread_self()};
        samesum_private_share_out(ITEMS, SIZE_MAX, count_share, &census);
        assert_int_equal(census.shares, threads < ITEMS ? threads : ITEMS);
        assert_int_equal(census.shares_on_caller, 1);
        assert_int_equal(census.nested_threads, 0);
        for (size_t i = 0; i < ITEMS; i++)
            assert_int_equal(census.visits[i], 1);
    }
}

static void *sum_into(void *result)
{
    *(double *)result = samesum_sum_f64(x, TERMS);
    return NULL;
}

static void callers_may_overlap_and_fork(void **state)
{
    (void)state;
    spread_terms(true);
    samesum_set_threads(THREADS);
    double expected = oracle_f64(ORACLE_SUM, live_x, NULL, LIVE), results[3];
    pthread_t callers[LENGTH(results)];
    for (size_t i = 0; i < LENGTH(callers); i++)
        assert_int_equal(pthread_create(&callers[i], NULL, sum_into, &results[i]), 0);
    pid_t child = fork();
    if (child == 0)
        _exit(samesum_sum_f64(x, TERMS) != expected);
    for (size_t i = 0; i < LENGTH(callers); i++) {
        pthread_join(callers[i], NULL);
        assert_same_bits(results[i], expected);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static void threads_that_cannot_start_are_not_missed(void **state)
{
    (void)state;
    pthread_attr_t usual, impossible;
    assert_int_equal(pthread_getattr_default_np(&usual), 0);
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, (size_t)1 << 60);
    assert_int_equal(pthread_setattr_default_np(&impossible), 0);
    samesum_set_threads(THREADS);
    struct census census = {.caller = pthread_self()};
    samesum_private_share_out(ITEMS, SIZE_MAX, count_share, &census);
    pthread_setattr_default_np(&usual);
    pthread_attr_destroy(&usual);
    pthread_attr_destroy(&impossible);
    assert_int_equal(census.shares_on_caller, THREADS);
    for (size_t i = 0; i < ITEMS; i++)
        assert_int_equal(census.visits[i], 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_job_matches_mpfr),
        cmocka_unit_test(edge_values_and_settings_cross_threads),
        cmocka_unit_test(shares_cover_the_items_on_their_own_threads),
        cmocka_unit_test(callers_may_overlap_and_fork),
        cmocka_unit_test(threads_that_cannot_start_are_not_missed)};
    return run_under_every_kernel_set(tests, LENGTH(tests));
}
