/* A GPU solver keeps its vectors on the device. This one copies them there for each dot product,
 * so it shows the calls and the bits, but not the speed. */
#include "cg_gpu.h"

#ifndef WITHOUT_MPI
#include <mpi.h>
#endif

#include <cuda_runtime_api.h>
#include <err.h>
#include <samesum_cuda.h>
#include <stdlib.h>

static samesum_cuda *gpu;
static void *vectors;

static void need_cuda(cudaError_t code)
{
    if (code != cudaSuccess)
        errx(EXIT_FAILURE, "CUDA: %s", cudaGetErrorString(code));
}

static void need_samesum(samesum_cuda_status status)
{
    if (status != SAMESUM_CUDA_SUCCESS)
        errx(EXIT_FAILURE, "cannot use the GPU: %s", samesum_cuda_last_error());
}

void gpu_open(int n)
{
    need_samesum(samesum_cuda_open(&gpu));
    need_cuda(cudaMalloc(&vectors, (2 * (size_t)n + 1) * sizeof(double))); /* n may be 0 */
}

void gpu_close(void)
{
    cudaFree(vectors);
    samesum_cuda_close(gpu);
}

double gpu_dot(const double *x, const double *y, int n)
{
    cudaStream_t stream = cudaStreamPerThread;
    double *device_x = vectors, *device_y = device_x + n, result;
    size_t count = (size_t)n;
    need_cuda(cudaMemcpyAsync(device_x, x, count * sizeof *x, cudaMemcpyHostToDevice, stream));
    need_cuda(cudaMemcpyAsync(device_y, y, count * sizeof *y, cudaMemcpyHostToDevice, stream));
#ifdef WITHOUT_MPI
    need_samesum(samesum_cuda_dot_f64(gpu, device_x, device_y, count, &result, stream));
#else
    samesum_cuda_global_dot_f64(gpu, device_x, device_y, count, &result, MPI_COMM_WORLD, stream);
#endif
    return result;
}
