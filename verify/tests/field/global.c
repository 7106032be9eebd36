/* Reductions of arrays across ranks. Every rank makes the same whole array and hands over a block.
 */
#include "trial.h"

#include <math.h>
#include <samesum_mpi.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_AT_ONCE = 9 };

static MPI_Comm comm;
static int rank, ranks;

static void cut(samesum_array arrays[TRIAL_ARRAYS], int dim, int64_t first, int64_t count)
{
    for (int i = 0; i < TRIAL_ARRAYS; i++)
        if (arrays[i].rank > 0)
            arrays[i] = samesum_array_slice(arrays[i], dim, first, count, 1);
    arrays[TRIAL_X].origin[dim] += first;
}

/* Halves the ranks again and again, and cuts a reduced dimension anywhere, at its ends too. Draws
 * as many random numbers on every rank. With nothing to cut, a false mask empties one half. */
static void take_block(const struct trial *trial, samesum_array arrays[TRIAL_ARRAYS])
{
    static const samesum_array nothing = {.data = "", .type = SAMESUM_I8};
    memcpy(arrays, trial->arrays, sizeof trial->arrays);
    samesum_array *x = &arrays[TRIAL_X];
    x->weights = x->weights ? &arrays[TRIAL_WEIGHTS] : NULL;
    x->mask = x->mask ? &arrays[TRIAL_MASK] : NULL;
    for (int bit = 1; bit < ranks; bit *= 2) {
        uint64_t choice = random_bits(), place = random_bits() >> 8;
        int dim = x->rank > 0 ? (int)(choice % (uint64_t)x->rank) : 0;
        bool upper = (rank & bit) != 0, lower_half_is_second = choice >> 63;
        if (rank % bit + bit >= ranks)
            continue;
        if (x->rank == 0 || !is_reduced(trial, dim)) {
            x->mask = upper != lower_half_is_second ? &nothing : x->mask;
            continue;
        }
        int64_t at = (int64_t)(place % (uint64_t)(x->shape[dim] + 1));
        if (upper != lower_half_is_second)
            cut(arrays, dim, at, x->shape[dim] - at);
        else
            cut(arrays, dim, 0, at);
    }
}

static void run_lists(samesum_op first, samesum_op last, int lists, int elements)
{
    static struct trial trials[MOST_AT_ONCE];
    static samesum_array blocks[MOST_AT_ONCE][TRIAL_ARRAYS];
    for (int list = 0; list < lists; list++) {
        int count = list % 3 == 0 ? 1 : random_between(0, MOST_AT_ONCE);
        samesum_reduction reductions[MOST_AT_ONCE];
        for (int i = 0; i < count; i++) {
            make_trial(&trials[i], first, last, elements);
            take_block(&trials[i], blocks[i]);
            reductions[i] = (samesum_reduction){trials[i].op, &blocks[i][TRIAL_X],
                                                trials[i].y ? &blocks[i][TRIAL_Y] : NULL,
                                                trials[i].dims, trials[i].actual};
        }
        MPI_Request request = MPI_REQUEST_NULL;
        const samesum_reduction *one = reductions;
        int code = list % 3 == 0   ? samesum_global_array_reduce(one->op, one->x, one->y, one->dims,
                                                                 one->result, comm)
                   : list % 3 == 1 ? samesum_global_reduce(reductions, count, comm)
                                   : samesum_global_ireduce(reductions, count, comm, &request);
        assert_int_equal(code, MPI_SUCCESS);
        memset(blocks, -1, sizeof blocks); /* a nonblocking call has finished with its input */
        assert_int_equal(samesum_wait(&request, MPI_STATUS_IGNORE), MPI_SUCCESS);
        for (int i = 0; i < count; i++) {
            assert_true(trial_passes(&trials[i]));
            free_trial(&trials[i]);
        }
    }
}

static void any_mix_matches_the_model(void **state)
{
    (void)state;
    run_lists(SAMESUM_OP_SUM, SAMESUM_OP_MEAN, 60, 200);
    run_lists(SAMESUM_OP_MINVAL, SAMESUM_OP_MAXLOC, 60, 200);
    run_lists(SAMESUM_OP_SUM, SAMESUM_OP_MAXLOC, 60, 200);
}

/* More results than one exchange or one parcel holds, and every third needs the exact path. */
static void long_results_take_several_rounds(void **state)
{
    (void)state;
    enum { COLUMNS = 12001 };
    static double values[5][COLUMNS], means[COLUMNS], least[COLUMNS];
    for (int j = 0; j < COLUMNS; j++) {
        double big = j % 3 ? 0 : 0x1p300;
        const double column[] = {big, big * 0x1p-150, 5 * (j + rank), -big * 0x1p-150, -big};
        for (size_t i = 0; i < LENGTH(column); i++)
            values[i][j] = column[i];
    }
    samesum_array x = samesum_array_of(SAMESUM_F64, values, 2, (int64_t[]){5, COLUMNS});
    samesum_array middle = samesum_array_slice(x, 0, 2, 1, 1);
    const samesum_reduction reductions[] = {
        {SAMESUM_OP_MINVAL, &middle, NULL, SAMESUM_ALONG(0), least},
        {SAMESUM_OP_MEAN, &x, NULL, SAMESUM_ALONG(0), means}};
    assert_int_equal(samesum_global_reduce(reductions, 2, comm), MPI_SUCCESS);
    for (int j = 0; j < COLUMNS; j++) {
        assert_same_bits(least[j], 5 * j);
        assert_same_bits(means[j], j + (ranks - 1) / 2.0);
    }
}

static void an_empty_rank_does_not_hide_an_infinity_or_a_nan(void **state)
{
    (void)state;
    const double values[] = {INFINITY, NAN, -0.0};
    for (size_t i = 0; i < LENGTH(values); i++) {
        double least, sum;
        samesum_array x = samesum_vector_of(SAMESUM_F64, &values[i], rank == ranks - 1);
        const samesum_reduction reductions[] = {{SAMESUM_OP_MINVAL, &x, NULL, 0, &least},
                                                {SAMESUM_OP_SUM, &x, NULL, 0, &sum}};
        assert_int_equal(samesum_global_reduce(reductions, 2, comm), MPI_SUCCESS);
        assert_same_bits(least, values[i]);
        assert_same_bits(sum, values[i]);
    }
}

static void assert_cause(int code, const char *cause)
{
    char text[MPI_MAX_ERROR_STRING];
    MPI_Error_string(code, text, &(int){0});
    if (!strstr(text, cause))
        fail_msg("expected \"%s\" in \"%s\"", cause, text);
}

/* The last rank passes `bad`, the others `good`, after a reduction that is in order everywhere. */
static void refuses(const char *cause, samesum_array good, samesum_array bad, unsigned bad_dims)
{
    const samesum_op ops[] = {SAMESUM_OP_SUM, SAMESUM_OP_MAXVAL};
    for (size_t i = 0; i < 4; i++) {
        static const double untouched[40] = {7};
        double results[LENGTH(untouched)] = {7};
        bool last = rank == ranks - 1;
        const samesum_reduction reductions[] = {{ops[i % 2], &good, NULL, SAMESUM_WHOLE, results},
                                                {ops[i / 2], last ? &bad : &good, NULL,
                                                 last ? bad_dims : SAMESUM_ALONG(0), results + 1}};
        assert_cause(samesum_global_reduce(reductions, 2, comm), cause);
        assert_memory_equal(results, untouched, sizeof results);
    }
}

static void bad_input_on_one_rank_is_named_on_all(void **state)
{
    (void)state;
    static const double data[60] = {1, 2, 3};
    samesum_array x = samesum_array_of(SAMESUM_F64, data, 2, (int64_t[]){2, 30}), masked = x;
    samesum_array mask = samesum_vector_of(SAMESUM_I32, data, 60);
    masked.mask = &mask;
    refuses("mask is neither", x, masked, SAMESUM_ALONG(0));
    refuses("dimension is out of range", x, x, SAMESUM_ALONG(2));
    refuses("overflows", x, samesum_vector_of(SAMESUM_F64, data, SIZE_MAX), 0);
    if (ranks > 1) {
        refuses("ranks differ", x, samesum_array_slice(x, 1, 0, 29, 1), SAMESUM_ALONG(0));
        refuses("ranks differ", x, x, SAMESUM_WHOLE);
    }
    double sum;
    assert_int_equal(samesum_global_array_reduce(SAMESUM_OP_SUM, &x, NULL, 0, &sum, comm), 0);
    assert_same_bits(sum, 6 * ranks);
}

static void nonblocking_calls_refuse_bad_input(void **state)
{
    (void)state;
    double value = 1, result = 7;
    samesum_array x = {.data = &value, .type = SAMESUM_F64, .rank = 2, .shape = {1, 1 << 30}};
    samesum_reduction reduction = {SAMESUM_OP_SUM, &x, NULL, SAMESUM_ALONG(2), &result};
    MPI_Request request;
    assert_cause(samesum_global_ireduce(&reduction, 1, comm, &request), "out of range");
    reduction.dims = SAMESUM_ALONG(0);
    assert_cause(samesum_global_ireduce(&reduction, 1, comm, &request), "NONBLOCKING_MIB");
    assert_true(request == MPI_REQUEST_NULL);
    if (ranks == 1)
        return;
    x.shape[1] = 1;
    reduction.op = rank == 0 ? SAMESUM_OP_NORM2 : SAMESUM_OP_SUM;
    int code = samesum_global_ireduce(&reduction, 1, comm, &request);
    assert_cause(code ? code : samesum_wait(&request, MPI_STATUS_IGNORE), "ranks differ");
    assert_same_bits(result, 7);
}

/* Runs on one rank and on the rest, then on all. */
int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_matches_the_model),
        cmocka_unit_test(long_results_take_several_rounds),
        cmocka_unit_test(an_empty_rank_does_not_hide_an_infinity_or_a_nan),
        cmocka_unit_test(bad_input_on_one_rank_is_named_on_all),
        cmocka_unit_test(nonblocking_calls_refuse_bad_input),
    };
    int failures = 0, world_rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &world_rank);
    setenv("CMOCKA_TEST_ABORT", "1", 1); /* a rank that went on would leave the others waiting */
    for (int whole = 0; whole <= 1; whole++) {
        MPI_Comm_split(MPI_COMM_WORLD, whole || world_rank > 0, -world_rank, &comm);
        MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
        MPI_Comm_rank(comm, &rank);
        MPI_Comm_size(comm, &ranks);
        seed_random_bits();
        failures += cmocka_run_group_tests(tests, NULL, NULL);
        MPI_Comm_free(&comm);
    }
    MPI_Finalize();
    return failures > 0;
}
