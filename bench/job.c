#include "job.h"

#include "fields.h"
#include "ranks.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

#define FIELD_IN(id, label, type, products)                                                        \
    [id] = {label, (type) == SAMESUM_F64 ? sizeof(double) : sizeof(float),                         \
            (products) ? ORACLE_DOT : ORACLE_SUM, IN_PROCESS, false},
#define FIELD_JOB(name, type, op, part, extras, dim)                                               \
    FIELD_IN(C_##name, "c_" #name, SAMESUM_##type, HAS_PRODUCTS(op, extras))                       \
    FIELD_IN(FORTRAN_##name, "f_" #name, SAMESUM_##type, HAS_PRODUCTS(op, extras))
#define HAS_PRODUCTS(op, extras) (SAMESUM_OP_##op == SAMESUM_OP_DOT || (extras) == WEIGHTED)

const struct job jobs[JOB_COUNT] = {
    [SUM_F64] = {"sum_f64", sizeof(double), ORACLE_SUM, IN_PROCESS, false},
    [ABS_SUM_F64] = {"abs_sum_f64", sizeof(double), ORACLE_ABS_SUM, IN_PROCESS, false},
    [DOT_F64] = {"dot_f64", sizeof(double), ORACLE_DOT, IN_PROCESS, false},
    [NORM2_F64] = {"norm2_f64", sizeof(double), ORACLE_NORM2, IN_PROCESS, false},
    [SUM_F32] = {"sum_f32", sizeof(float), ORACLE_SUM, IN_PROCESS, false},
    [ABS_SUM_F32] = {"abs_sum_f32", sizeof(float), ORACLE_ABS_SUM, IN_PROCESS, false},
    [DOT_F32] = {"dot_f32", sizeof(float), ORACLE_DOT, IN_PROCESS, false},
    [NORM2_F32] = {"norm2_f32", sizeof(float), ORACLE_NORM2, IN_PROCESS, false},
    [ACC_SUM] = {"acc_sum", sizeof(double), ORACLE_SUM, IN_PROCESS, false},
    [ACC_DOT] = {"acc_dot", sizeof(double), ORACLE_DOT, IN_PROCESS, false},
    [ACC_TERM] = {"acc_term", sizeof(double), ORACLE_SUM, IN_PROCESS, false},
    [COLUMNS_F64] = {"columns_f64", sizeof(double), ORACLE_SUM, IN_PROCESS, true},
    [COLUMNS_F32] = {"columns_f32", sizeof(float), ORACLE_SUM, IN_PROCESS, true},
    [THREADS_SUM] = {"threads_sum", sizeof(double), ORACLE_SUM, IN_PROCESS, false},
    [THREADS_DOT] = {"threads_dot", sizeof(double), ORACLE_DOT, IN_PROCESS, false},
    [PREFIX_F64] = {"prefix_f64", sizeof(double), ORACLE_SUM, IN_PROCESS, true},
    [PREFIX_F32] = {"prefix_f32", sizeof(float), ORACLE_SUM, IN_PROCESS, true},
    [COMMAND_SUM] = {"command_sum", sizeof(double), ORACLE_SUM, AS_COMMAND, false},
    [COMMAND_NPY] = {"command_npy", sizeof(double), ORACLE_SUM, AS_COMMAND, false},
    [COMMAND_DIFF] = {"command_diff", sizeof(double), ORACLE_SUM, AS_COMMAND, false},
    [GPU_SUM] = {"gpu_sum", sizeof(double), ORACLE_SUM, ON_GPU, false},
    [GPU_DOT] = {"gpu_dot", sizeof(double), ORACLE_DOT, ON_GPU, false},
    [ALLREDUCE] = {"allreduce", sizeof(double), ORACLE_SUM, ON_RANKS, true},
    [MESSAGE_ALLREDUCE] = {"messages_allreduce", sizeof(double), ORACLE_SUM, BY_MESSAGES, true},
    [GLOBAL_DOT] = {"global_dot", sizeof(double), ORACLE_DOT, ON_RANKS, false},
    [GLOBAL_PREFIX] = {"global_prefix", sizeof(double), ORACLE_SUM, ON_RANKS, true},
    [GRID_SUM] = {"grid_sum", sizeof(double), ORACLE_SUM, ON_RANKS, true},
    [GRID_ORDERED] = {"grid_ordered", sizeof(double), ORACLE_SUM, ON_RANKS, true},
    [ENDPOINT_ALLREDUCE] = {"endpoint_allreduce", sizeof(double), ORACLE_SUM, ON_RANKS, true},
    [ENDPOINT_SCAN] = {"endpoint_scan", sizeof(double), ORACLE_SUM, ON_RANKS, true},
    [DROP_IN_ALLREDUCE] = {"dropin_allreduce", sizeof(double), ORACLE_SUM, UNDER_DROP_IN, true},
    [DROP_IN_IALLREDUCE] = {"dropin_iallreduce", sizeof(double), ORACLE_SUM, UNDER_DROP_IN, true},
    [DROP_IN_INTEGERS] = {"dropin_int", sizeof(double), ORACLE_SUM, UNDER_DROP_IN, true},
    [DROP_IN_WAITALL] = {"dropin_waitall", sizeof(double), ORACLE_SUM, UNDER_DROP_IN, true},
    [TRACED_ALLREDUCE] = {"dropin_traced", sizeof(double), ORACLE_SUM, TRACED, true},
    [GLOBAL_ARRAY] = {"global_array", sizeof(double), ORACLE_DOT, ON_RANKS, false},
#include "field_jobs.inc"
};

size_t result_size(const struct job *job, const struct input *in)
{
    if (field_of(job))
        return field_result_size(job, in);
    return job->element_size * (job->by_column ? in->n : 1);
}

static void ask_oracle(const struct job *job, const void *x, const void *y, size_t n, void *result)
{
    if (job->element_size == sizeof(double))
        *(double *)result = oracle_f64(job->arithmetic, x, y, n);
    else
        *(float *)result = oracle_f32(job->arithmetic, x, y, n);
}

/* This rank's part of the prefix sums of all the rows, end to end. */
static void prefix_reference(size_t size, const struct input *in, void *result)
{
    size_t first = this_rank() * in->n;
    char *sums = allocate((first + in->n) * size);
    oracle_prefix_sums(size == sizeof(float), in->x, first + in->n, sums);
    memcpy(result, sums + first * size, in->n * size);
    free(sums);
}

void compute_reference(const struct job *job, const struct input *in, void *result)
{
    ptrdiff_t id = job - jobs;
    if (id == PREFIX_F64 || id == PREFIX_F32 || id == GLOBAL_PREFIX || id == ENDPOINT_SCAN) {
        prefix_reference(job->element_size, in, result);
        return;
    }
    if (field_of(job)) {
        field_reference(job, in, result);
        return;
    }
    if (!job->by_column) {
        ask_oracle(job, in->x, in->y, in->rows * in->n, result);
        return;
    }
    size_t size = job->element_size;
    char *column = allocate(in->rows * size);
    for (size_t j = 0; j < in->n; j++) {
        for (size_t i = 0; i < in->rows; i++)
            memcpy(column + i * size, (const char *)in->x + (i * in->n + j) * size, size);
        ask_oracle(job, column, NULL, in->rows, (char *)result + j * size);
    }
    free(column);
}
