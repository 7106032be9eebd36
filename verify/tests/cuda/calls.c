#include "calls.h"

#include <err.h>
#include <stdlib.h>

samesum_cuda_status gpu_reduce(samesum_cuda *gpu, struct terms terms, double *result,
                               cudaStream_t stream)
{
    const void *x = terms.x, *y = terms.y;
    size_t n = terms.n;
    if (!terms.f32)
        return terms.job == ORACLE_SUM   ? samesum_cuda_sum_f64(gpu, x, n, result, stream)
               : terms.job == ORACLE_DOT ? samesum_cuda_dot_f64(gpu, x, y, n, result, stream)
                                         : samesum_cuda_norm2_f64(gpu, x, n, result, stream);
    float narrow = 0;
    samesum_cuda_status status =
        terms.job == ORACLE_SUM   ? samesum_cuda_sum_f32(gpu, x, n, &narrow, stream)
        : terms.job == ORACLE_DOT ? samesum_cuda_dot_f32(gpu, x, y, n, &narrow, stream)
                                  : samesum_cuda_norm2_f32(gpu, x, n, &narrow, stream);
    *result = narrow;
    return status;
}

samesum_cuda_status gpu_accumulate(samesum_cuda *gpu, struct terms terms, samesum_acc *acc,
                                   cudaStream_t stream)
{
    const void *x = terms.x, *y = terms.job == ORACLE_DOT ? terms.y : x;
    if (terms.job == ORACLE_SUM)
        return terms.f32 ? samesum_cuda_acc_add_sum_f32(gpu, acc, x, terms.n, stream)
                         : samesum_cuda_acc_add_sum_f64(gpu, acc, x, terms.n, stream);
    return terms.f32 ? samesum_cuda_acc_add_dot_f32(gpu, acc, x, y, terms.n, stream)
                     : samesum_cuda_acc_add_dot_f64(gpu, acc, x, y, terms.n, stream);
}

void *upload(const void *values, size_t bytes, cudaStream_t stream)
{
    void *copy = NULL;
    cudaError_t code = bytes > 0 ? cudaMalloc(&copy, bytes) : cudaSuccess;
    if (copy)
        code = cudaMemcpyAsync(copy, values, bytes, cudaMemcpyHostToDevice, stream);
    if (code != cudaSuccess)
        errx(EXIT_FAILURE, "cannot copy to the device: %s", cudaGetErrorString(code));
    return copy;
}
