/* The host's side of the GPU back end. */
#ifndef SAMESUM_CUDA_HANDLE_H
#define SAMESUM_CUDA_HANDLE_H

#include "core/acc.h"
#include "core/partial.h"
#include "kernels.h"

#include <cuda_runtime_api.h>
#include <pthread.h>
#include <samesum_cuda.h>

enum { LONGEST_EXACT_LAUNCH = 1 << 26 };
/* A term adds to the digits at most twice, and a thread's levels once each. A launch has fewer
 * than MOST_THREADS threads beyond one for each term. */
_Static_assert((2 + EXPANSION_LEVELS) * (LONGEST_EXACT_LAUNCH + MOST_THREADS) <= LOAD_LIMIT,
               "a launch must need no carry");

/* Page-locked, so kernels can write to it. */
struct pinned {
    samesum_acc acc;
    struct enclosure parts[]; /* one for each block */
};

struct samesum_cuda {
    int device;
    unsigned blocks, threads;
    size_t exact_launch;  /* at most LONGEST_EXACT_LAUNCH terms */
    pthread_mutex_t lock; /* held while a pass uses the two below */
    struct pinned *pinned;
    samesum_acc *device_acc;
};

struct device_terms {
    enum job job;
    const void *x, *y; /* y is x unless the job is a dot */
    size_t n;
    cudaStream_t stream;
};

/* Sets the text of samesum_cuda_last_error, and returns the status. */
samesum_cuda_status ssum_cuda_fail(samesum_cuda_status status, const char *cause, ...)
    __attribute__((format(printf, 2, 3), cold));

/* The status for what CUDA returned on an attempt to `action`. */
samesum_cuda_status ssum_cuda_status(cudaError_t code, const char *action);

#define RETURN_UNLESS_OK(expression)                                                               \
    do {                                                                                           \
        samesum_cuda_status failure = (expression);                                                \
        if (failure != SAMESUM_CUDA_SUCCESS)                                                       \
            return failure;                                                                        \
    } while (0)

samesum_cuda_status ssum_cuda_check_terms(const samesum_cuda *gpu, struct device_terms terms);
samesum_cuda_status ssum_cuda_check_output(const void *output, const char *name);

/* The two passes. Each checks the handle and the terms first. */
samesum_cuda_status ssum_cuda_enclose(samesum_cuda *gpu, struct device_terms terms,
                                      struct enclosure *total);
samesum_cuda_status ssum_cuda_accumulate(samesum_cuda *gpu, struct device_terms terms,
                                         samesum_acc *acc);

/* Stores the job's result, a float or a double. */
samesum_cuda_status ssum_cuda_reduce(samesum_cuda *gpu, struct device_terms terms, void *result);

samesum_cuda_status ssum_cuda_check_against_cpu(samesum_cuda *gpu);

#endif
