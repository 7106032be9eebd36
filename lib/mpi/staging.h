/* Host copies of buffers that are in device memory. Transports see only the copies, so ranks may
 * differ in where their buffers are. */
#ifndef SAMESUM_STAGING_H
#define SAMESUM_STAGING_H

#include "device.h"
#include "plan.h"

struct staging;

int ssum_staging_open(struct plan *plan, struct staging **staging);

/* Points the plan's row and results at host copies where they need them. *staging is NULL if
 * neither does, and is otherwise for free. */
static inline int staging_open(struct plan *plan, struct staging **staging)
{
    *staging = NULL;
    return device_is_possible() ? ssum_staging_open(plan, staging) : MPI_SUCCESS;
}

/* Before each start, and after each completion. */
void ssum_stage_in(struct staging *staging);
void ssum_stage_out(const struct staging *staging);

/* For a look at `count` elements of the caller's: the buffer itself, or else a copy, which *copy
 * holds for free. NULL if memory ran out. */
const void *ssum_host_view(const struct plan *plan, const void *buffer, size_t count, void **copy);

#endif
