/* Term-level reductions of terms that only their owner can read, such as those on a GPU. */
#ifndef SAMESUM_SOURCE_H
#define SAMESUM_SOURCE_H

#include "core/partial.h"

#include <mpi.h>

/* A source that fails names the cause and hands over NaN, so no rank hangs or gets a number. */
struct term_source {
    void (*enclose)(struct term_source *source, struct enclosure *own);
    void (*accumulate)(struct term_source *source, samesum_acc *acc);
    const char *failure;
};

/* Communicates just as the job's samesum_global_* function does, which other ranks may call. */
SAMESUM_API int samesum_private_global_reduce(const char *name, enum job job,
                                              struct term_source *source, void *result,
                                              MPI_Comm comm);

#endif
