/* CUB's plain sum, for C. */
#ifndef BENCH_CUB_H
#define BENCH_CUB_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/* On the default stream. With scratch NULL, it only stores how much it needs. */
cudaError_t cub_sum(void *scratch, size_t *scratch_bytes, const double *x, int n, double *sum);

#ifdef __cplusplus
}
#endif

#endif
