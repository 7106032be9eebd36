/* Error messages, and the checks that keep a bad argument from becoming a fault. A fault on the GPU
 * would ruin the program's whole CUDA context. */
#include "handle.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local char latest_error[256];

const char *samesum_cuda_last_error(void)
{
    return latest_error;
}

samesum_cuda_status ssum_cuda_fail(samesum_cuda_status status, const char *cause, ...)
{
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(latest_error, sizeof latest_error, cause, arguments);
    va_end(arguments);
    return status;
}

samesum_cuda_status ssum_cuda_status(cudaError_t code, const char *action)
{
    switch (code) {
    case cudaSuccess:
        return SAMESUM_CUDA_SUCCESS;
    case cudaErrorInsufficientDriver:
    case cudaErrorStubLibrary:
        return ssum_cuda_fail(SAMESUM_CUDA_NO_DEVICE,
                              "there is no NVIDIA driver, or it is too old for CUDA %d",
                              CUDART_VERSION / 1000);
    case cudaErrorNoDevice:
        return ssum_cuda_fail(SAMESUM_CUDA_NO_DEVICE, "the NVIDIA driver finds no GPU");
    default:
        return ssum_cuda_fail(SAMESUM_CUDA_FAILED, "cannot %s: %s", action,
                              cudaGetErrorString(code));
    }
}

static samesum_cuda_status check_array(int device, const void *array, size_t element_size,
                                       const char *name)
{
    if (!array)
        return ssum_cuda_fail(SAMESUM_CUDA_BAD_ARGUMENT, "%s is NULL", name);
    if ((uintptr_t)array % element_size != 0)
        return ssum_cuda_fail(SAMESUM_CUDA_BAD_ARGUMENT, "%s is not aligned for its type", name);
    struct cudaPointerAttributes place;
    RETURN_UNLESS_OK(ssum_cuda_status(cudaPointerGetAttributes(&place, array), "locate an array"));
    if (place.type != cudaMemoryTypeDevice && place.type != cudaMemoryTypeManaged)
        return ssum_cuda_fail(SAMESUM_CUDA_BAD_ARGUMENT,
                              "%s is in host memory: use the functions of samesum.h for it", name);
    if (place.type == cudaMemoryTypeDevice && place.device != device)
        return ssum_cuda_fail(SAMESUM_CUDA_BAD_ARGUMENT,
                              "%s is on device %d, but the handle is for device %d", name,
                              place.device, device);
    return SAMESUM_CUDA_SUCCESS;
}

samesum_cuda_status ssum_cuda_check_terms(const samesum_cuda *gpu, struct device_terms terms)
{
    int current;
    RETURN_UNLESS_OK(ssum_cuda_status(cudaGetDevice(&current), "find the current device"));
    if (!gpu)
        return ssum_cuda_fail(SAMESUM_CUDA_BAD_ARGUMENT,
                              "the handle is NULL: samesum_cuda_open failed or was not called");
    if (current != gpu->device)
        return ssum_cuda_fail(SAMESUM_CUDA_BAD_ARGUMENT,
                              "device %d is current, but the handle is for device %d", current,
                              gpu->device);
    size_t size = job_element_size(terms.job);
    if (terms.n > PTRDIFF_MAX / size)
        return ssum_cuda_fail(SAMESUM_CUDA_BAD_ARGUMENT, "n is too large for any array");
    if (terms.n == 0)
        return SAMESUM_CUDA_SUCCESS;
    RETURN_UNLESS_OK(check_array(current, terms.x, size, "x"));
    return terms.y == terms.x ? SAMESUM_CUDA_SUCCESS : check_array(current, terms.y, size, "y");
}

samesum_cuda_status ssum_cuda_check_output(const void *output, const char *name)
{
    if (!output)
        return ssum_cuda_fail(SAMESUM_CUDA_BAD_ARGUMENT, "%s is NULL", name);
    /* If CUDA cannot say, the check of the terms fails next, and the output is to take a NaN. */
    struct cudaPointerAttributes place;
    if (cudaPointerGetAttributes(&place, output) == cudaSuccess &&
        place.type == cudaMemoryTypeDevice)
        return ssum_cuda_fail(SAMESUM_CUDA_BAD_ARGUMENT, "%s must be in host memory", name);
    return SAMESUM_CUDA_SUCCESS;
}
