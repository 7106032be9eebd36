#include "device.h"
#include "driver.h"
#include "error.h"

#include <dlfcn.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

atomic_bool ssum_device_ruled_out;

#define DRIVER_POINTER(name, parameters)                                                           \
    int(*name) parameters; /* NOLINT(bugprone-macro-parentheses) */
static struct {
    EACH_DRIVER_CALL(DRIVER_POINTER)
} driver;

static void find_driver(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    bool found = library != NULL;
#define FIND_CALL(name, parameters)                                                                \
    found = found && (*(void **)&driver.name = dlsym(library, #name));
    EACH_DRIVER_CALL(FIND_CALL)
    ssum_device_ruled_out = !found;
}

struct place {
    unsigned type, managed;
    int device;
    void *context; /* NULL for memory from a pool or from cuMemMap */
};

/* All zeros for memory that CUDA does not know, and before CUDA is initialised. */
static struct place place_of(const void *address)
{
    struct place place = {0};
    int attributes[] = {DRIVER_MEMORY_TYPE, DRIVER_IS_MANAGED, DRIVER_DEVICE, DRIVER_CONTEXT};
    void *answers[] = {&place.type, &place.managed, &place.device, &place.context};
    int code = driver.cuPointerGetAttributes(sizeof attributes / sizeof *attributes, attributes,
                                             answers, (uintptr_t)address);
    return code == 0 ? place : (struct place){0};
}

bool ssum_device_holds(const void *address)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_driver);
    if (ssum_device_ruled_out)
        return false;
    struct place place = place_of(address);
    return place.type == DRIVER_TYPE_DEVICE || place.managed;
}

static void need(int code)
{
    if (code == 0)
        return;
    const char *cause = NULL;
    driver.cuGetErrorString(code, &cause);
    fprintf(stderr, "samesum: cannot copy a reduction's buffer between the GPU and the host: %s\n",
            cause ? cause : "unknown CUDA error");
    ssum_end_job(MPI_COMM_WORLD);
}

/* The thread may have no context, or another device's. The per-thread stream waits for the legacy
 * default stream, but for no other work. */
static void copy(void *to, const void *from, size_t bytes, struct place place)
{
    void *context = place.context;
    int device;
    if (!place.context) {
        need(driver.cuDeviceGet(&device, place.device));
        need(driver.cuDevicePrimaryCtxRetain(&context, device));
    }
    need(driver.cuCtxPushCurrent_v2(context));
    need(driver.cuMemcpyAsync((uintptr_t)to, (uintptr_t)from, bytes, DRIVER_STREAM_PER_THREAD));
    need(driver.cuStreamSynchronize(DRIVER_STREAM_PER_THREAD));
    need(driver.cuCtxPopCurrent_v2(&context));
    if (!place.context)
        need(driver.cuDevicePrimaryCtxRelease_v2(device));
}

void ssum_device_read(void *host, const void *device, size_t bytes)
{
    copy(host, device, bytes, place_of(device));
}

void ssum_device_write(void *device, const void *host, size_t bytes)
{
    copy(device, host, bytes, place_of(device));
}
