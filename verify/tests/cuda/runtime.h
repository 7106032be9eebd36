/* The controls of a stand-in for the CUDA runtime. */
#ifndef TESTS_CUDA_RUNTIME_H
#define TESTS_CUDA_RUNTIME_H

#include <cuda_runtime_api.h>
#include <stdbool.h>

extern struct stand_in {
    int device;            /* the current one */
    int memory_device;     /* where all device memory is said to be */
    bool managed;          /* whether it is said to be managed */
    int rounding;          /* that kernels run under; a sound GPU's is FE_TONEAREST */
    long calls_to_failure; /* the call that brings this down to 0 fails */
    cudaError_t failure;   /* with this */
    long launches, allocations, live_allocations, queued;
} stand_in;

#endif
