#include "cub.h"

#include <cub/device/device_reduce.cuh>

cudaError_t cub_sum(void *scratch, size_t *scratch_bytes, const double *x, int n, double *sum)
{
    return cub::DeviceReduce::Sum(scratch, *scratch_bytes, x, sum, n);
}
