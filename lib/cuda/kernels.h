/* What the host and the GPU's kernels agree on. */
#ifndef SAMESUM_CUDA_KERNELS_H
#define SAMESUM_CUDA_KERNELS_H

#include "kernel/kernel.h"

#define EACH_GPU_JOB(X) X(SUM_F64) X(SUM_F32) X(DOT_F64) X(DOT_F32) X(NORM_F64) X(NORM_F32)

enum {
    MOST_THREADS = 1024, /* CUDA's limit for a block */
    /* Each thread loads this much before it adds. With 1024 threads on a multiprocessor, that is
     * 64 KiB in flight. */
    BYTES_IN_FLIGHT = 64,
    EXPANSION_LEVELS = 4
};

enum pass {
    PASS_ENCLOSE,    /* stores an enclosure for each block in output */
    PASS_ACCUMULATE, /* adds to the words of an accumulator in output, all but load and count */
    PASS_COUNT
};

union either_float {
    double f64;
    float f32;
};

/* Every kernel's one parameter. */
struct launch {
    const void *x, *y;
    size_t n;
    void *output;
};

/* For cudaLaunchKernel; NULL for a job that has no kernels. */
const void *ssum_cuda_kernel(enum job job, enum pass pass);

#endif
