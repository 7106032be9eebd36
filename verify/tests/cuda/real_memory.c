/* What the test of staging needs of the stand-in driver, done by a real GPU. */
#include "device_memory.h"
#include "driver.h"

#include <cuda_runtime_api.h>
#include <err.h>
#include <stdlib.h>

struct stand_in_driver stand_in_driver;

static void need(cudaError_t code)
{
    if (code != cudaSuccess)
        errx(EXIT_FAILURE, "CUDA: %s", cudaGetErrorString(code));
}

void *device_allocate(size_t bytes)
{
    void *memory;
    need(stand_in_driver.pooled ? cudaMallocAsync(&memory, bytes, NULL)
                                : cudaMalloc(&memory, bytes));
    return memory;
}

void device_free(void *memory)
{
    need(cudaFree(memory));
}

bool device_holds(const void *address)
{
    struct cudaPointerAttributes place;
    need(cudaPointerGetAttributes(&place, address));
    return place.type == cudaMemoryTypeDevice;
}

void device_copy(void *to, const void *from, size_t bytes)
{
    need(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    need(cudaDeviceSynchronize());
}
