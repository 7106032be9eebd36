/* The controls of a stand-in for the CUDA driver. */
#ifndef TESTS_CUDA_DRIVER_H
#define TESTS_CUDA_DRIVER_H

#include <stdbool.h>
#include <stddef.h>

extern struct stand_in_driver {
    bool pooled; /* whether memory has no context, as that of cudaMallocAsync */
    bool broken; /* whether copies fail */
    int pushed, retained;
} stand_in_driver;

/* Either side may be device memory. */
void device_copy(void *to, const void *from, size_t bytes);

#endif
