/* The public functions of samesum_cuda.h, chosen by a job. */
#ifndef TESTS_CUDA_CALLS_H
#define TESTS_CUDA_CALLS_H

#include "oracle/oracle.h"

#include <cuda_runtime_api.h>
#include <samesum_cuda.h>
#include <stdbool.h>

struct terms {
    enum oracle_job job; /* not ORACLE_ABS_SUM */
    bool f32;
    const void *x, *y;
    size_t n;
};

/* A binary32 result is widened. */
samesum_cuda_status gpu_reduce(samesum_cuda *gpu, struct terms terms, double *result,
                               cudaStream_t stream);
samesum_cuda_status gpu_accumulate(samesum_cuda *gpu, struct terms terms, samesum_acc *acc,
                                   cudaStream_t stream);

/* A copy in device memory, for cudaFree. It is only queued on the stream. */
void *upload(const void *values, size_t bytes, cudaStream_t stream);

#endif
