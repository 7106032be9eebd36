/* As much of the CUDA runtime as the library calls. Work on a stream is put off until that stream
 * is waited for, which is the latest that CUDA allows. */
#include "runtime.h"
#include "device_memory.h"
#include "grid.h"

#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MULTIPROCESSORS = 2 };

struct stand_in stand_in = {.rounding = FE_TONEAREST};

/* A kernel, or else a copy, or else a fill. */
static struct work {
    struct work *next;
    cudaStream_t stream;
    const void *kernel;
    unsigned blocks, threads;
    struct launch launch;
    void *to;
    const void *from;
    size_t bytes;
    int fill;
} * queue;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Every call that can fail begins with this, and ends with leave. */
static cudaError_t enter(void)
{
    pthread_mutex_lock(&lock);
    return --stand_in.calls_to_failure == 0 ? stand_in.failure : cudaSuccess;
}

static cudaError_t leave(cudaError_t code)
{
    pthread_mutex_unlock(&lock);
    return code;
}

static cudaError_t enqueue(struct work work)
{
    cudaError_t code = enter();
    struct work **end = &queue;
    while (*end)
        end = &(*end)->next;
    if (code == cudaSuccess) {
        *end = malloc(sizeof work);
        **end = work;
        stand_in.queued++;
    }
    return leave(code);
}

static void perform(const struct work *work)
{
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    fesetround(stand_in.rounding);
    stand_in.launches += work->kernel != NULL;
    if (work->kernel)
        run_grid(work->kernel, work->blocks, work->threads, work->launch);
    else if (work->from)
        memcpy(work->to, work->from, work->bytes);
    else
        memset(work->to, work->fill, work->bytes);
    fesetenv(&callers);
}

/* If it fails, the work is dropped. */
cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    cudaError_t code = enter();
    device_set_working(true);
    for (struct work **link = &queue, *work; (work = *link);) {
        if (work->stream != stream) {
            link = &work->next;
            continue;
        }
        if (code == cudaSuccess)
            perform(work);
        *link = work->next;
        stand_in.queued--;
        free(work);
    }
    device_set_working(false);
    return leave(code);
}

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                             size_t sharedMem, cudaStream_t stream)
{
    if (!func || gridDim.x == 0 || blockDim.x == 0 || blockDim.x > MOST_THREADS || sharedMem != 0)
        return cudaErrorInvalidConfiguration;
    return enqueue((struct work){NULL, stream, func, gridDim.x, blockDim.x,
                                 .launch = *(struct launch *)args[0]});
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    if (count > 0 && !device_holds(kind == cudaMemcpyHostToDevice ? dst : src))
        return cudaErrorInvalidValue;
    return enqueue((struct work){.stream = stream, .to = dst, .from = src, .bytes = count});
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream)
{
    return enqueue((struct work){.stream = stream, .to = devPtr, .bytes = count, .fill = value});
}

static cudaError_t allocate(void **memory, void *(*allocator)(size_t bytes), size_t bytes)
{
    cudaError_t code = enter();
    if (code == cudaSuccess) {
        *memory = allocator(bytes);
        stand_in.allocations++;
        stand_in.live_allocations++;
    }
    return leave(code);
}

static cudaError_t release(void *memory, void (*releaser)(void *memory))
{
    pthread_mutex_lock(&lock);
    if (memory) {
        releaser(memory);
        stand_in.live_allocations--;
    }
    return leave(cudaSuccess);
}

cudaError_t cudaMalloc(void **devPtr, size_t size)
{
    return allocate(devPtr, device_allocate, size);
}

cudaError_t cudaFree(void *devPtr)
{
    return release(devPtr, device_free);
}

cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned flags)
{
    return flags == cudaHostAllocMapped ? allocate(pHost, malloc, size) : cudaErrorInvalidValue;
}

cudaError_t cudaFreeHost(void *ptr)
{
    return release(ptr, free);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *ptr)
{
    cudaError_t code = enter();
    attributes->device = stand_in.memory_device;
    attributes->type = !device_holds(ptr) ? cudaMemoryTypeUnregistered
                       : stand_in.managed ? cudaMemoryTypeManaged
                                          : cudaMemoryTypeDevice;
    return leave(code);
}

cudaError_t cudaGetDevice(int *device)
{
    *device = stand_in.device;
    return leave(enter());
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device)
{
    *value = MULTIPROCESSORS;
    bool known = attr == cudaDevAttrMultiProcessorCount && device == stand_in.device;
    return known ? leave(enter()) : cudaErrorInvalidValue;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags)
{
    (void)flags;
    *pStream = malloc(1);
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    free(stream);
    return cudaSuccess;
}

const char *cudaGetErrorString(cudaError_t error)
{
    return error == cudaErrorLaunchFailure ? "unspecified launch failure" : "another error";
}
