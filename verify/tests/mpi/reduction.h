/* One call of a collective on a problem, with guarded buffers. */
#ifndef REDUCTION_H
#define REDUCTION_H

#include "problem.h"

enum collective {
    ALLREDUCE,
    REDUCE,
    REDUCE_SCATTER,
    REDUCE_SCATTER_BLOCK,
    SCAN,
    EXSCAN,
    COLLECTIVES
};
enum form { BLOCKING, NONBLOCKING, PERSISTENT };
enum { FORMS = 2 + SAMESUM_HAS_PERSISTENT, COUNT_WIDTHS = 1 + (MPI_VERSION >= 4) };

/* Which call to make. The same on all ranks. */
struct variant {
    enum collective collective;
    enum form form;
    bool in_place, large_count;
    int items;    /* from each rank; rounded up if they are to be scattered in equal blocks */
    uint64_t key; /* picks the root and the uneven blocks */
};

/* Steps through all variants that are valid on the communicator, from one that is all zeros. */
bool variant_next(struct variant *variant, MPI_Comm comm);

/* Open MPI 4.1 never frees the schedule of a persistent collective, with or without samesum, so the
 * tests of memory leave those out. */
enum { LEAK_FREE_FORMS = UNDER_MPICH ? FORMS : 2 };

/* Takes the same amount from the stream on every communicator. */
struct variant variant_random(MPI_Comm comm, uint64_t *stream, int items);

struct reduction {
    const struct problem *problem;
    struct variant variant;
    int rank;

    /* The arguments. */
    void *send, *recv;
    int count, counts[MOST_RANKS], root;
    MPI_Count large_counts[MOST_RANKS];
    MPI_Datatype type;
    MPI_Op op;
    MPI_Comm comm;
    MPI_Request request;

    /* In elements: this rank's values, and the part of the result that it gets. */
    size_t sent, first, received;
    unsigned char *memory, *expected; /* the send buffer, then the receive buffer */
    size_t bytes;
};

struct reduction reduction_new(const struct problem *problem, struct variant variant);
void reduction_free(struct reduction *reduction);

/* Refills the buffers from a problem of the same communicator, type and operation. */
void reduction_load(struct reduction *reduction, const struct problem *problem);

/* Makes the call, and starts it if it is persistent. */
void reduction_start(struct reduction *reduction);

/* The same, but no rank makes the call until the one before it has returned. */
void reduction_start_in_turn(struct reduction *reduction);
void reduction_wait(struct reduction *reduction);

/* The result must be right, and every other byte as it was. */
void reduction_check(struct reduction *reduction);
void reduction_check_untouched(const struct reduction *reduction);

/* Waits, checks and frees. */
void reduction_finish(struct reduction *reduction);

/* All of the above. */
void reduce_and_check(const struct problem *problem, struct variant variant);

/* Makes enough blocking calls for the library to set up all that a busy communicator gets. */
enum { WARM_UP_CALLS = 40 };
void warm_up(const struct problem *problem);

#endif
