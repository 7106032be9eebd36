/* Preloaded under MPICH, whose UCX device polls without rest. With more ranks than cores, each
 * message would otherwise wait for the end of a time slice. */
#include <dlfcn.h>
#include <sched.h>
#include <string.h>

unsigned ucp_worker_progress(void *worker);

static __typeof__(ucp_worker_progress) *progress;

static __attribute__((constructor)) void find_progress(void)
{
    void *function = dlsym(RTLD_NEXT, "ucp_worker_progress");
    memcpy(&progress, &function, sizeof function);
}

unsigned ucp_worker_progress(void *worker)
{
    unsigned events = progress(worker);
    if (events == 0)
        sched_yield();
    return events;
}
