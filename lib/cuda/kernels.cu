/* Every kernel. This is C as well as CUDA, so that the tests can run it on the host. */
#ifdef __cplusplus
#define _Static_assert static_assert
#include <math.h>
extern "C" {
#endif

#include "accumulate.h"
#include "enclose.h"

#define DEFINE_KERNELS(job)                                                                        \
    static __global__ void __launch_bounds__(MOST_THREADS, 1) enclose_##job(struct launch launch)  \
    {                                                                                              \
        enclose_block(job, launch);                                                                \
    }                                                                                              \
    static __global__ void __launch_bounds__(MOST_THREADS, 1)                                      \
        accumulate_##job(struct launch launch)                                                     \
    {                                                                                              \
        accumulate_block(job, launch);                                                             \
    }
EACH_GPU_JOB(DEFINE_KERNELS)

#define KERNEL_CASE(job)                                                                           \
    case job:                                                                                      \
        return __extension__(const void *)(pass == PASS_ENCLOSE ? enclose_##job : accumulate_##job);

const void *ssum_cuda_kernel(enum job job, enum pass pass)
{
    switch (job) {
        EACH_GPU_JOB(KERNEL_CASE)
    default:
        return NULL;
    }
}

#ifdef __cplusplus
}
#endif
