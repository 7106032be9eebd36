/* Sums, dots and norms of device arrays: the certified pass, then the exact one if its proof fails.
 */
#include "handle.h"

samesum_cuda_status ssum_cuda_reduce(samesum_cuda *gpu, struct device_terms terms, void *result)
{
    samesum_cuda_status status = ssum_cuda_check_output(result, "result");
    if (status != SAMESUM_CUDA_SUCCESS)
        return status;
    struct enclosure total;
    status = ssum_cuda_enclose(gpu, terms, &total);
    /* In managed memory the result may be one of the terms, which a second pass needs. */
    union either_float attempt;
    if (status == SAMESUM_CUDA_SUCCESS &&
        samesum_private_partial_certify(terms.job, &total, &attempt)) {
        memcpy(result, &attempt, job_format(terms.job).size);
        return status;
    }
    samesum_acc acc;
    samesum_acc_init(&acc);
    if (status == SAMESUM_CUDA_SUCCESS)
        status = ssum_cuda_accumulate(gpu, terms, &acc);
    if (status != SAMESUM_CUDA_SUCCESS)
        samesum_acc_add_f64(&acc, NAN);
    samesum_private_acc_result(&acc, terms.job, result);
    return status;
}

static samesum_cuda_status add_to_acc(samesum_cuda *gpu, struct device_terms terms,
                                      samesum_acc *acc)
{
    samesum_cuda_status status = ssum_cuda_check_output(acc, "acc");
    return status == SAMESUM_CUDA_SUCCESS ? ssum_cuda_accumulate(gpu, terms, acc) : status;
}

samesum_cuda_status samesum_cuda_sum_f64(samesum_cuda *gpu, const double *x, size_t n,
                                         double *result, samesum_cuda_stream stream)
{
    return ssum_cuda_reduce(gpu, (struct device_terms){SUM_F64, x, x, n, stream}, result);
}

samesum_cuda_status samesum_cuda_sum_f32(samesum_cuda *gpu, const float *x, size_t n, float *result,
                                         samesum_cuda_stream stream)
{
    return ssum_cuda_reduce(gpu, (struct device_terms){SUM_F32, x, x, n, stream}, result);
}

samesum_cuda_status samesum_cuda_dot_f64(samesum_cuda *gpu, const double *x, const double *y,
                                         size_t n, double *result, samesum_cuda_stream stream)
{
    return ssum_cuda_reduce(gpu, (struct device_terms){DOT_F64, x, y, n, stream}, result);
}

samesum_cuda_status samesum_cuda_dot_f32(samesum_cuda *gpu, const float *x, const float *y,
                                         size_t n, float *result, samesum_cuda_stream stream)
{
    return ssum_cuda_reduce(gpu, (struct device_terms){DOT_F32, x, y, n, stream}, result);
}

samesum_cuda_status samesum_cuda_norm2_f64(samesum_cuda *gpu, const double *x, size_t n,
                                           double *result, samesum_cuda_stream stream)
{
    return ssum_cuda_reduce(gpu, (struct device_terms){NORM_F64, x, x, n, stream}, result);
}

samesum_cuda_status samesum_cuda_norm2_f32(samesum_cuda *gpu, const float *x, size_t n,
                                           float *result, samesum_cuda_stream stream)
{
    return ssum_cuda_reduce(gpu, (struct device_terms){NORM_F32, x, x, n, stream}, result);
}

samesum_cuda_status samesum_cuda_acc_add_sum_f64(samesum_cuda *gpu, samesum_acc *acc,
                                                 const double *x, size_t n,
                                                 samesum_cuda_stream stream)
{
    return add_to_acc(gpu, (struct device_terms){SUM_F64, x, x, n, stream}, acc);
}

samesum_cuda_status samesum_cuda_acc_add_sum_f32(samesum_cuda *gpu, samesum_acc *acc,
                                                 const float *x, size_t n,
                                                 samesum_cuda_stream stream)
{
    return add_to_acc(gpu, (struct device_terms){SUM_F32, x, x, n, stream}, acc);
}

samesum_cuda_status samesum_cuda_acc_add_dot_f64(samesum_cuda *gpu, samesum_acc *acc,
                                                 const double *x, const double *y, size_t n,
                                                 samesum_cuda_stream stream)
{
    return add_to_acc(gpu, (struct device_terms){DOT_F64, x, y, n, stream}, acc);
}

samesum_cuda_status samesum_cuda_acc_add_dot_f32(samesum_cuda *gpu, samesum_acc *acc,
                                                 const float *x, const float *y, size_t n,
                                                 samesum_cuda_stream stream)
{
    return add_to_acc(gpu, (struct device_terms){DOT_F32, x, y, n, stream}, acc);
}
