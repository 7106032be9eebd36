#include "contestant.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static struct contestant *lists[JOB_COUNT];

void enter(enum job_id job, struct contestant contestant)
{
    struct contestant **end = &lists[job];
    while (*end)
        end = &(*end)->next;
    size_t name_size = strlen(contestant.name) + 1;
    *end = allocate(sizeof contestant + name_size);
    contestant.name = memcpy(*end + 1, contestant.name, name_size);
    **end = contestant;
}

const struct contestant *contestants(enum job_id job)
{
    return lists[job];
}

void *open_openblas(void)
{
    setenv("OPENBLAS_NUM_THREADS", "1", true);
    return dlopen("libopenblas.so.0", RTLD_NOW);
}

void *open_reproblas(const char *peers)
{
    return open_library(peers, "libreproblas.so");
}
