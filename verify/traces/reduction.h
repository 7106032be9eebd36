/* One reduction, put together from the records of all the ranks that took part. */
#ifndef TRACES_REDUCTION_H
#define TRACES_REDUCTION_H

#include "site.h"

struct reduction {
    struct site *site;   /* the root's, or else that of the communicator's first rank */
    uint64_t occurrence; /* at its site, from 1 */
    uint64_t index;      /* in the run, from 1 */
    uint64_t group, group_size;
    uint64_t flags; /* any rank's */
    enum trace_level level;
    uint64_t input_count, input_hash;
    uint64_t count, digest, kept; /* of the whole result */
    unsigned char *values;
    uint64_t inexact, worst_ulps; /* with TRACE_MEASURED: on the worst rank, or over the pieces */
    /* Ranks in MPI_COMM_WORLD, or -1: the lowest that handed over a NaN or an infinity, and one
     * whose copy of the result differs from another's. */
    int nonfinite_rank, dissenting_rank;

    /* While it is being put together. */
    uint64_t heard, leader;
    struct piece *pieces;
    size_t piece_count;
    struct rank *waiting;
};

/* One rank's record. */
struct part {
    struct site *site;
    const struct trace_group *group;
    const struct trace_call *call;
    int world_rank;
    bool keep_values;
};

struct reduction *reduction_new(const struct trace_group *group);

/* False if the part cannot belong to the same call as the earlier ones. */
bool reduction_add(struct reduction *reduction, const struct part *part);

/* The memory that it holds. */
size_t reduction_bytes(const struct reduction *reduction);

void reduction_drop_values(struct reduction *reduction);
void reduction_free(struct reduction *reduction);

#endif
