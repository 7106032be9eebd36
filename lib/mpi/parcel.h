/* Exact totals and extremes of any number of array reductions, in one all-reduce. A zeroed parcel
 * is empty. Functions that do not communicate return a samesum_error. */
#ifndef SAMESUM_PARCEL_H
#define SAMESUM_PARCEL_H

#include "field/task.h"

#include <mpi.h>

struct trace_record;

struct parcel {
    uint64_t signature; /* of what the ranks must agree on; set it before sending */
    int fault;          /* likewise: this rank's samesum_error */
    int64_t *words;
    size_t used, room;
    struct delivery *deliveries;
    size_t delivery_count, delivery_room;
    MPI_Datatype type;
    bool sent;
};

/* How many more of the outcome's results fit, if the parcel is to stay within `words`. */
size_t ssum_parcel_space(const struct parcel *parcel, const struct outcome *outcome, size_t words);

/* Reads the terms of results first to first + count - 1. The task is not needed afterwards. */
int ssum_parcel_pack(struct parcel *parcel, const struct task *task, size_t first, size_t count);

/* Pads the parcel to at least `words`, and starts or, with no request, makes the all-reduce. */
SAMESUM_API int samesum_private_parcel_send(struct parcel *parcel, size_t words, const char *name,
                                            MPI_Comm comm, MPI_Request *request);

/* Once the all-reduce is over: stores every result, or none if any rank had a fault or the
 * signatures differ. Leaves the parcel empty. */
SAMESUM_API int samesum_private_parcel_unpack(struct parcel *parcel);

/* Packs, signs and traces all of a task, for a nonblocking call on the communicator. */
SAMESUM_API int samesum_private_parcel_add(struct parcel *parcel, const struct task *task,
                                           const char *name, MPI_Comm comm);

SAMESUM_API void samesum_private_parcel_free(struct parcel *parcel);

#endif
