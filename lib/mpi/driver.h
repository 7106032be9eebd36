/* The little of the CUDA driver's binary interface that staging needs, so that it builds with no
 * toolkit. Handles and addresses are given as integers or plain pointers of the same size. */
#ifndef SAMESUM_DRIVER_H
#define SAMESUM_DRIVER_H

#include <stddef.h>
#include <stdint.h>

enum {
    DRIVER_CONTEXT = 1, /* attributes of a pointer */
    DRIVER_MEMORY_TYPE = 2,
    DRIVER_IS_MANAGED = 8,
    DRIVER_DEVICE = 9,
    DRIVER_TYPE_DEVICE = 2,
    DRIVER_STREAM_PER_THREAD = 2
};

/* Each returns 0 or an error code. */
#define EACH_DRIVER_CALL(X)                                                                        \
    X(cuPointerGetAttributes,                                                                      \
      (unsigned count, int *attributes, void **answers, uintptr_t address))                        \
    X(cuDeviceGet, (int *device, int ordinal))                                                     \
    X(cuDevicePrimaryCtxRetain, (void **context, int device))                                      \
    X(cuDevicePrimaryCtxRelease_v2, (int device))                                                  \
    X(cuCtxPushCurrent_v2, (void *context))                                                        \
    X(cuCtxPopCurrent_v2, (void **context))                                                        \
    X(cuMemcpyAsync, (uintptr_t to, uintptr_t from, size_t bytes, uintptr_t stream))               \
    X(cuStreamSynchronize, (uintptr_t stream))                                                     \
    X(cuGetErrorString, (int code, const char **text))

#endif
