/* Sums and dots of arrays that are already on the GPU, timed until the host has the result. */
#include "contestant.h"
#include "cub.h"

#include <cublas_v2.h>
#include <err.h>
#include <samesum_cuda.h>
#include <stdio.h>
#include <string.h>

enum { TELLING_TERMS = 8 };

static samesum_cuda *gpu;
static cublasHandle_t cublas;
static double *pinned_sum; /* CUB stores here, so that it needs no copy either */

static struct {
    size_t n;
    double first_terms[TELLING_TERMS]; /* with n, tell one row's data from another's */
    bool has_y;
    void *x, *y, *scratch;
    size_t scratch_bytes;
} device;

static void need_cuda(cudaError_t code)
{
    if (code != cudaSuccess)
        errx(EXIT_TROUBLE, "CUDA: %s", cudaGetErrorString(code));
}

static void need_cublas(cublasStatus_t status)
{
    if (status != CUBLAS_STATUS_SUCCESS)
        errx(EXIT_TROUBLE, "cuBLAS: %s", cublasGetStatusString(status));
}

static void need_samesum(samesum_cuda_status status)
{
    if (status != SAMESUM_CUDA_SUCCESS)
        errx(EXIT_TROUBLE, "%s", samesum_cuda_last_error());
}

static void replace(void **memory, size_t bytes, const void *contents)
{
    need_cuda(cudaFree(*memory));
    need_cuda(cudaMalloc(memory, bytes));
    if (contents)
        need_cuda(cudaMemcpy(*memory, contents, bytes, cudaMemcpyHostToDevice));
}

/* Copies only in a row's first call, whose time the lower quartile leaves out. */
static void upload(const struct input *in)
{
    bool has_y = in->y != in->x;
    const void *known = device.first_terms;
    if (device.n == in->n && device.has_y == has_y &&
        memcmp(known, in->x, sizeof device.first_terms) == 0)
        return;
    device.n = in->n;
    memcpy(device.first_terms, in->x, sizeof device.first_terms);
    device.has_y = has_y;
    replace(&device.x, in->n * sizeof(double), in->x);
    replace(&device.y, in->n * sizeof(double), in->y);
    need_cuda(cub_sum(NULL, &device.scratch_bytes, device.x, (int)in->n, pinned_sum));
    replace(&device.scratch, device.scratch_bytes, NULL);
}

static void sum_by_samesum(const struct contestant *self, const struct input *in, void *result)
{
    (void)self;
    upload(in);
    need_samesum(samesum_cuda_sum_f64(gpu, device.x, in->n, result, NULL));
}

static void sum_by_cub(const struct contestant *self, const struct input *in, void *result)
{
    (void)self;
    upload(in);
    need_cuda(cub_sum(device.scratch, &device.scratch_bytes, device.x, (int)in->n, pinned_sum));
    need_cuda(cudaStreamSynchronize(NULL));
    *(double *)result = *pinned_sum;
}

static void dot_by_samesum(const struct contestant *self, const struct input *in, void *result)
{
    (void)self;
    upload(in);
    need_samesum(samesum_cuda_dot_f64(gpu, device.x, device.y, in->n, result, NULL));
}

static void dot_by_cublas(const struct contestant *self, const struct input *in, void *result)
{
    (void)self;
    upload(in);
    need_cublas(cublasDdot(cublas, (int)in->n, device.x, 1, device.y, 1, result));
}

void enter_gpu(void)
{
    samesum_cuda_status status = samesum_cuda_open(&gpu);
    if (status == SAMESUM_CUDA_NO_DEVICE)
        return;
    need_samesum(status);
    struct cudaDeviceProp properties;
    need_cuda(cudaGetDeviceProperties(&properties, 0));
    printf("GPU       %s\n", properties.name);

    /* CUDA loads a kernel at its first launch, which can outlast a contestant's budget. */
    need_cublas(cublasCreate(&cublas));
    need_cuda(cudaHostAlloc((void **)&pinned_sum, sizeof *pinned_sum, cudaHostAllocMapped));
    double zeros[TELLING_TERMS] = {0}, unused;
    dot_by_cublas(NULL, &(struct input){zeros, zeros, 1, TELLING_TERMS}, &unused);

    enter(GPU_SUM, (struct contestant){"samesum", SUBJECT, .call = sum_by_samesum});
    enter(GPU_SUM, (struct contestant){"CUB", PLAIN, .call = sum_by_cub});
    enter(GPU_DOT, (struct contestant){"samesum", SUBJECT, .call = dot_by_samesum});
    enter(GPU_DOT, (struct contestant){"cuBLAS", PLAIN, .call = dot_by_cublas});
}
