/* A stand-in for the CUDA driver, built as libcuda.so.1. Copies wait for the stream, and need the
 * context of their memory to be current. */
#include "driver.h"
#include "device_memory.h"
#include "mpi/driver.h"

#include <string.h>

#define DECLARE_CALL(name, parameters) int name parameters;
EACH_DRIVER_CALL(DECLARE_CALL)

enum { INVALID_CONTEXT = 201, ILLEGAL_ADDRESS = 700, ORDINAL = 3 };

struct stand_in_driver stand_in_driver;

static char primary_context;
static struct copy {
    uintptr_t to, from;
    size_t bytes;
} queued;

static void *pointer(uintptr_t address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr): the driver's own convention */
}

int cuPointerGetAttributes(unsigned count, int *attributes, void **answers, uintptr_t address)
{
    for (unsigned i = 0; i < count && device_holds(pointer(address)); i++) {
        if (attributes[i] == DRIVER_CONTEXT)
            *(void **)answers[i] = stand_in_driver.pooled ? NULL : &primary_context;
        else if (attributes[i] == DRIVER_MEMORY_TYPE)
            *(unsigned *)answers[i] = DRIVER_TYPE_DEVICE;
        else if (attributes[i] == DRIVER_DEVICE)
            *(int *)answers[i] = ORDINAL;
    }
    return 0;
}

int cuDeviceGet(int *device, int ordinal)
{
    *device = ordinal;
    return 0;
}

int cuDevicePrimaryCtxRetain(void **context, int device)
{
    *context = device == ORDINAL ? &primary_context : NULL;
    stand_in_driver.retained++;
    return 0;
}

int cuDevicePrimaryCtxRelease_v2(int device)
{
    stand_in_driver.retained -= device == ORDINAL;
    return 0;
}

int cuCtxPushCurrent_v2(void *context)
{
    stand_in_driver.pushed++;
    return context == &primary_context ? 0 : INVALID_CONTEXT;
}

int cuCtxPopCurrent_v2(void **context)
{
    *context = &primary_context;
    stand_in_driver.pushed--;
    return 0;
}

int cuMemcpyAsync(uintptr_t to, uintptr_t from, size_t bytes, uintptr_t stream)
{
    queued = (struct copy){to, from, bytes};
    return stand_in_driver.pushed > 0 && stream == DRIVER_STREAM_PER_THREAD ? 0 : INVALID_CONTEXT;
}

int cuStreamSynchronize(uintptr_t stream)
{
    if (stand_in_driver.broken)
        return ILLEGAL_ADDRESS;
    if (stream == DRIVER_STREAM_PER_THREAD)
        device_copy(pointer(queued.to), pointer(queued.from), queued.bytes);
    return 0;
}

int cuGetErrorString(int code, const char **text)
{
    *text = code == ILLEGAL_ADDRESS ? "an illegal memory access" : "invalid context";
    return 0;
}

void device_copy(void *to, const void *from, size_t bytes)
{
    device_set_working(true);
    memcpy(to, from, bytes);
    device_set_working(false);
}
