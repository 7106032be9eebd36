/* Reductions of terms: the same bits on any number of ranks. */
#include "core/acc.h"
#include "core/partial.h"
#include "error.h"

#include <limits.h>
#include <samesum_mpi.h>
#include <stdlib.h>

enum { ACCS_PER_MESSAGE = 16, PARTS_ON_STACK = 256 };

_Static_assert(INT_MAX <= INT64_MAX >> DIGIT_BITS, "carried digits from all ranks must add up");

/* Accumulators merge by integer addition, which MPI may do in any order. */
static int reduce_accs(enum job job, const samesum_acc *accs, char *results, int count,
                       MPI_Comm comm)
{
    samesum_acc own[ACCS_PER_MESSAGE], totals[ACCS_PER_MESSAGE];
    while (count > 0) {
        int batch = count < ACCS_PER_MESSAGE ? count : ACCS_PER_MESSAGE;
        for (int i = 0; i < batch; i++) {
            own[i] = *accs++;
            samesum_private_exact_carry(own[i].private_words, ACC_LAYOUT);
        }
        int words = batch * (int)(sizeof(samesum_acc) / sizeof(int64_t));
        RETURN_IF_ERROR(MPI_Allreduce(own, totals, words, MPI_INT64_T, MPI_SUM, comm));
        for (int i = 0; i < batch; i++, results += job_format(job).size)
            samesum_private_acc_result(&totals[i], job, results);
        count -= batch;
    }
    return MPI_SUCCESS;
}

static int global_accs(const char *name, enum job job, const samesum_acc *accs, void *results,
                       int count, MPI_Comm comm)
{
    RETURN_IF_ERROR(check_comm(comm, name));
    if (count < 0)
        return ssum_raise(comm, MPI_ERR_COUNT, name, "the count is negative");
    if (count > 0 && (!accs || !results))
        return ssum_raise(comm, MPI_ERR_BUFFER, name, "%s is NULL", accs ? "results" : "accs");
    return reduce_accs(job, accs, results, count, comm);
}

/* Every rank merges the same enclosures in the same order, so all agree on *certified. */
static int try_enclosures(const char *name, enum job job, const void *x, const void *y, size_t n,
                          void *result, bool *certified, MPI_Comm comm)
{
    int ranks;
    RETURN_IF_ERROR(MPI_Comm_size(comm, &ranks));
    struct enclosure own, on_stack[PARTS_ON_STACK], *on_heap = NULL, *parts = on_stack;
    if (ranks > PARTS_ON_STACK)
        parts = on_heap = malloc((size_t)ranks * sizeof *parts);
    if (!parts)
        return ssum_raise(comm, MPI_ERR_NO_MEM, name, "cannot allocate a part for each rank");
    samesum_private_partial_enclose(job, x, y, n, &own);
    int code = MPI_Allgather(&own, sizeof own, MPI_BYTE, parts, sizeof own, MPI_BYTE, comm);
    *certified =
        code == MPI_SUCCESS && samesum_private_partial_certify(job, parts, (size_t)ranks, result);
    free(on_heap);
    return code;
}

static int global_job(const char *name, enum job job, const void *x, const void *y, size_t n,
                      void *result, MPI_Comm comm)
{
    RETURN_IF_ERROR(check_comm(comm, name));
    if (!result || (n > 0 && (!x || !y)))
        return ssum_raise(comm, MPI_ERR_BUFFER, name, "%s is NULL",
                          result ? "an array of terms" : "result");
    int inter;
    RETURN_IF_ERROR(MPI_Comm_test_inter(comm, &inter));
    /* The result may be one of the terms, which a second attempt needs. */
    union {
        double f64;
        float f32;
    } attempt;
    bool certified = false;
    /* The two groups of an intercommunicator could disagree on whether to go on. */
    if (!inter)
        RETURN_IF_ERROR(try_enclosures(name, job, x, y, n, &attempt, &certified, comm));
    if (certified) {
        memcpy(result, &attempt, job_format(job).size);
        return MPI_SUCCESS;
    }
    samesum_acc acc;
    samesum_acc_init(&acc);
    samesum_private_acc_add_job(&acc, job, x, y, n);
    return reduce_accs(job, &acc, result, 1, comm);
}

int samesum_global_sum_f64(const double *x, size_t n, double *result, MPI_Comm comm)
{
    return global_job(__func__, SUM_F64, x, x, n, result, comm);
}

int samesum_global_sum_f32(const float *x, size_t n, float *result, MPI_Comm comm)
{
    return global_job(__func__, SUM_F32, x, x, n, result, comm);
}

int samesum_global_abs_sum_f64(const double *x, size_t n, double *result, MPI_Comm comm)
{
    return global_job(__func__, ABS_F64, x, x, n, result, comm);
}

int samesum_global_abs_sum_f32(const float *x, size_t n, float *result, MPI_Comm comm)
{
    return global_job(__func__, ABS_F32, x, x, n, result, comm);
}

int samesum_global_dot_f64(const double *x, const double *y, size_t n, double *result,
                           MPI_Comm comm)
{
    return global_job(__func__, DOT_F64, x, y, n, result, comm);
}

int samesum_global_dot_f32(const float *x, const float *y, size_t n, float *result, MPI_Comm comm)
{
    return global_job(__func__, DOT_F32, x, y, n, result, comm);
}

int samesum_global_norm2_f64(const double *x, size_t n, double *result, MPI_Comm comm)
{
    return global_job(__func__, NORM_F64, x, x, n, result, comm);
}

int samesum_global_norm2_f32(const float *x, size_t n, float *result, MPI_Comm comm)
{
    return global_job(__func__, NORM_F32, x, x, n, result, comm);
}

int samesum_global_acc_f64(const samesum_acc *accs, double *results, int count, MPI_Comm comm)
{
    return global_accs(__func__, SUM_F64, accs, results, count, comm);
}

int samesum_global_acc_f32(const samesum_acc *accs, float *results, int count, MPI_Comm comm)
{
    return global_accs(__func__, SUM_F32, accs, results, count, comm);
}
