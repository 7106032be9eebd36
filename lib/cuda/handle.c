/* Opening and closing: the only places that allocate. */
#include "handle.h"

#include <stdlib.h>

enum { DEFAULT_THREADS = 512 };

static samesum_cuda_status equip(samesum_cuda *gpu)
{
    int processors;
    RETURN_UNLESS_OK(ssum_cuda_status(cudaGetDevice(&gpu->device), "find the current device"));
    RETURN_UNLESS_OK(ssum_cuda_status(
        cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, gpu->device),
        "count the multiprocessors"));
    if (gpu->threads == 0)
        gpu->threads = DEFAULT_THREADS;
    if (gpu->blocks == 0) /* MOST_THREADS threads fit on a multiprocessor at once */
        gpu->blocks = (unsigned)processors * (MOST_THREADS / gpu->threads);

    void *memory;
    size_t bytes = sizeof *gpu->pinned + gpu->blocks * sizeof *gpu->pinned->parts;
    RETURN_UNLESS_OK(ssum_cuda_status(cudaHostAlloc(&memory, bytes, cudaHostAllocMapped),
                                      "allocate page-locked memory"));
    gpu->pinned = memory;
    RETURN_UNLESS_OK(
        ssum_cuda_status(cudaMalloc(&memory, sizeof *gpu->device_acc), "allocate device memory"));
    gpu->device_acc = memory;
    return ssum_cuda_check_against_cpu(gpu);
}

samesum_cuda_status samesum_cuda_open_shaped(samesum_cuda **gpu, int blocks, int threads)
{
    if (!gpu)
        return ssum_cuda_fail(SAMESUM_CUDA_BAD_ARGUMENT, "the pointer to the handle is NULL");
    *gpu = NULL;
    if (blocks < 0 || threads < 0 || threads > MOST_THREADS)
        return ssum_cuda_fail(SAMESUM_CUDA_BAD_ARGUMENT,
                              "cannot launch %d blocks of %d threads: a block has at most %d, and "
                              "neither number may be negative",
                              blocks, threads, MOST_THREADS);
    samesum_cuda *opened = malloc(sizeof *opened);
    if (!opened)
        return ssum_cuda_fail(SAMESUM_CUDA_FAILED, "cannot allocate a handle");
    *opened = (samesum_cuda){.blocks = (unsigned)blocks,
                             .threads = (unsigned)threads,
                             .exact_launch = LONGEST_EXACT_LAUNCH};
    pthread_mutex_init(&opened->lock, NULL);
    samesum_cuda_status status = equip(opened);
    if (status == SAMESUM_CUDA_SUCCESS)
        *gpu = opened;
    else
        samesum_cuda_close(opened);
    return status;
}

samesum_cuda_status samesum_cuda_open(samesum_cuda **gpu)
{
    return samesum_cuda_open_shaped(gpu, 0, 0);
}

void samesum_cuda_close(samesum_cuda *gpu)
{
    if (!gpu)
        return;
    cudaFree(gpu->device_acc);
    cudaFreeHost(gpu->pinned);
    pthread_mutex_destroy(&gpu->lock);
    free(gpu);
}
