/* The endpoints of one process. The first does all the work of a call while the others wait. */
#ifndef SAMESUM_CREW_H
#define SAMESUM_CREW_H

#include "call.h"
#include "simd/simd.h"

#include <stdalign.h>
#include <stdatomic.h>

/* Each on cache lines of its own. */
struct samesum_endpoint {
    alignas(128) atomic_uint arrivals; /* calls entered */
    struct call call;
    struct crew *crew;
    alignas(128) atomic_uint departures; /* calls that the first endpoint has finished */
    int code;
    int rank;
};

struct crew {
    MPI_Comm comm;
    int process, processes;
    int size;  /* endpoints in all processes */
    int count; /* endpoints here */
    /* One for each process: its endpoints and the rank of its first; then room for MPI's counts. */
    int *counts, *first_ranks, *message_arrays;
    char *scratch;
    size_t scratch_bytes;
    struct samesum_endpoint members[];
};

enum { MESSAGE_ARRAYS = 4 };

/* Makes the calls of all the crew's members, which have arrived. */
int ssum_crew_reduce(struct crew *crew);

#endif
