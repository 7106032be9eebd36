/* NVIDIA device memory, reached through the CUDA driver if the process has loaded it. */
#ifndef SAMESUM_DEVICE_H
#define SAMESUM_DEVICE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* A GPU-aware MPI has loaded the driver by the end of MPI_Init, so the first reduction settles
 * this. From then on, a process with no driver pays one load for each call. */
extern __attribute__((visibility("hidden"))) atomic_bool ssum_device_ruled_out;

static inline bool device_is_possible(void)
{
    return !atomic_load_explicit(&ssum_device_ruled_out, memory_order_relaxed);
}

/* Whether this is device or managed memory. */
bool ssum_device_holds(const void *address);

/* Each returns once the copy is complete. A failure ends the job, as other ranks would wait for
 * ever, and a request has no way to report it. */
void ssum_device_read(void *host, const void *device, size_t bytes);
void ssum_device_write(void *device, const void *host, size_t bytes);

#endif
