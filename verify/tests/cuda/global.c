/* Global reductions in which even ranks use the stand-in GPU and odd ranks the CPU. */
#include <samesum_mpi.h> /* first, so that samesum_cuda.h sees mpi.h */

#include "calls.h"
#include "runtime.h"
#include "tests/core/support.h"

#include <float.h>
#include <math.h>

enum { N = 600 };

static samesum_cuda *gpu;
static int rank, ranks;
static double x[N], y[N];
static float narrow_x[N], narrow_y[N];

static int reduce_f64(enum oracle_job job, const double *a, const double *b, size_t n, double *sum)
{
    MPI_Comm world = MPI_COMM_WORLD;
    if (rank % 2)
        return job == ORACLE_SUM   ? samesum_global_sum_f64(a, n, sum, world)
               : job == ORACLE_DOT ? samesum_global_dot_f64(a, b, n, sum, world)
                                   : samesum_global_norm2_f64(a, n, sum, world);
    return job == ORACLE_SUM   ? samesum_cuda_global_sum_f64(gpu, a, n, sum, world, NULL)
           : job == ORACLE_DOT ? samesum_cuda_global_dot_f64(gpu, a, b, n, sum, world, NULL)
                               : samesum_cuda_global_norm2_f64(gpu, a, n, sum, world, NULL);
}

static int reduce_f32(enum oracle_job job, const float *a, const float *b, size_t n, float *sum)
{
    MPI_Comm world = MPI_COMM_WORLD;
    if (rank % 2)
        return job == ORACLE_SUM   ? samesum_global_sum_f32(a, n, sum, world)
               : job == ORACLE_DOT ? samesum_global_dot_f32(a, b, n, sum, world)
                                   : samesum_global_norm2_f32(a, n, sum, world);
    return job == ORACLE_SUM   ? samesum_cuda_global_sum_f32(gpu, a, n, sum, world, NULL)
           : job == ORACLE_DOT ? samesum_cuda_global_dot_f32(gpu, a, b, n, sum, world, NULL)
                               : samesum_cuda_global_norm2_f32(gpu, a, n, sum, world, NULL);
}

/* Rank 0 has no terms. */
static size_t first_term_of(int owner)
{
    return owner == 0 ? 0 : (size_t)(N * (owner - 1) / (ranks - 1));
}

static void check(enum oracle_job job)
{
    size_t first = first_term_of(rank), n = first_term_of(rank + 1) - first;
    void *own[] = {x + first, y + first, narrow_x + first, narrow_y + first};
    for (size_t i = 0; i < LENGTH(own) && rank % 2 == 0; i++)
        own[i] = upload(own[i], n * (i < 2 ? sizeof *x : sizeof *narrow_x), NULL);
    double wide;
    float narrow;
    assert_int_equal(reduce_f64(job, own[0], own[1], n, &wide), MPI_SUCCESS);
    assert_int_equal(reduce_f32(job, own[2], own[3], n, &narrow), MPI_SUCCESS);
    assert_same_bits(wide, oracle_f64(job, x, y, N));
    assert_same_bits(narrow, oracle_f32(job, narrow_x, narrow_y, N));
    for (size_t i = 0; i < LENGTH(own) && rank % 2 == 0; i++)
        cudaFree(own[i]);
}

static void gpus_and_cpus_share_a_reduction(void **state)
{
    (void)state;
    enum { USUAL, CANCELLING, NEGATIVE_ZEROS, KINDS };
    for (int kind = USUAL; kind < KINDS; kind++) {
        for (size_t i = 0; i < N; i++) {
            bool mirrored = kind == CANCELLING && i >= N / 2;
            x[i] = mirrored ? -x[i - N / 2] : random_value(DBL_MANT_DIG, -40, 40);
            y[i] = mirrored ? y[i - N / 2] : fabs(random_value(DBL_MANT_DIG, -5, 5));
            x[i] = kind == NEGATIVE_ZEROS ? -0.0 : x[i];
            narrow_x[i] = (float)x[i];
            narrow_y[i] = (float)y[i];
        }
        check(ORACLE_SUM);
        check(ORACLE_DOT);
        check(ORACLE_NORM2);
    }
}

static void one_failing_gpu_gives_every_rank_nan(void **state)
{
    (void)state;
    enum { CALLS_IN_BOTH_PASSES = 11 };
    const double terms[] = {-0.0, -0.0}; /* which need the exact pass */
    double *device = upload(terms, sizeof terms, NULL);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    stand_in.failure = cudaErrorLaunchFailure;
    for (long call = 2; call <= CALLS_IN_BOTH_PASSES; call++) {
        double sum = 1;
        cudaStreamSynchronize(NULL);
        stand_in.calls_to_failure = rank == 2 ? call : 0;
        int code = reduce_f64(ORACLE_SUM, rank % 2 ? terms : device, NULL, LENGTH(terms), &sum);
        assert_int_equal(code, rank == 2 ? MPI_ERR_OTHER : MPI_SUCCESS);
        assert_same_bits(sum, NAN);
    }
    double sum = 1;
    int code =
        reduce_f64(ORACLE_SUM, rank % 2 ? terms : device, NULL, 1, rank == 0 ? device : &sum);
    assert_int_equal(code, rank == 0 ? MPI_ERR_OTHER : MPI_SUCCESS);
    assert_same_bits(sum, rank == 0 ? 1 : NAN);
    cudaFree(device);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    seed_random_bits();
    const struct CMUnitTest tests[] = {cmocka_unit_test(gpus_and_cpus_share_a_reduction),
                                       cmocka_unit_test(one_failing_gpu_gives_every_rank_nan)};
    if (samesum_cuda_open_shaped(&gpu, 2 + rank, 5) != SAMESUM_CUDA_SUCCESS ||
        cmocka_run_group_tests(tests, NULL, NULL) != 0)
        MPI_Abort(MPI_COMM_WORLD, 1);
    samesum_cuda_close(gpu);
    return MPI_Finalize();
}
