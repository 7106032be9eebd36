/* The library's own kernels, compiled as C and run on the host. */
#ifndef TESTS_CUDA_GRID_H
#define TESTS_CUDA_GRID_H

#include "cuda/kernels.h"

/* One grid at a time. The kernel is one of ssum_cuda_kernel's. */
void run_grid(const void *kernel, unsigned blocks, unsigned threads, struct launch launch);

#endif
