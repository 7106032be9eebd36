/* A reduction as a matrix: each rank contributes a row, and needs some columns combined over the
 * first so many rows. Collectives differ only in that need. */
#ifndef SAMESUM_PLAN_H
#define SAMESUM_PLAN_H

#include "call.h"
#include "comm.h"
#include "types.h"

struct range {
    size_t first, count;
};

struct plan {
    /* Its counts, type and comm, and so the state and the team, may be gone by the time a
     * nonblocking call finishes. */
    struct call call;
    struct comm_state *state;
    const struct team *team; /* the ranks that hand each other their rows */
    struct datatype type;
    enum operation operation;
    enum column_method method;
    struct grid grid; /* if the order of the rows follows one */
    size_t size;      /* bytes in an element */

    bool inter;
    int rank;
    size_t local_ranks;
    size_t rows;      /* the ranks whose rows this one can receive */
    size_t most_rows; /* the same on every rank, in both groups of an intercommunicator */

    const char *row; /* this rank's, wherever MPI_IN_PLACE put it */
    size_t columns;
    struct range needed; /* its first column goes to the start of call.recv */
    size_t needed_rows;
    size_t widest_need; /* of any rank in this group */
};

/* Checks the call and fills in the rest of a plan that has its call, type and operation. */
int ssum_plan(struct plan *plan);

static inline bool plan_scatters(const struct plan *plan)
{
    return plan->call.collective == REDUCE_SCATTER || plan->call.collective == REDUCE_SCATTER_BLOCK;
}

static inline bool plan_scans(const struct plan *plan)
{
    return plan->call.collective == SCAN || plan->call.collective == EXSCAN;
}

/* How many leading rows a rank's result combines. */
static inline size_t plan_rows_for(const struct plan *plan, size_t rank)
{
    return plan_scans(plan) ? rank + (plan->call.collective == SCAN) : plan->rows;
}

/* How many items a rank of this group receives, if it receives any. */
static inline MPI_Count plan_count_for(const struct plan *plan, size_t rank)
{
    const struct call *call = &plan->call;
    if (call->collective != REDUCE_SCATTER)
        return call->count;
    return call->count_size == sizeof(int) ? ((const int *)call->counts)[rank]
                                           : ((const MPI_Count *)call->counts)[rank];
}

/* Where the result of a needed column goes. */
static inline char *plan_result(const struct plan *plan, size_t column)
{
    return (char *)plan->call.recv + (column - plan->needed.first) * plan->size;
}

/* Combines `width` columns of rows that lie `stride` elements apart. */
static inline void plan_combine(const struct plan *plan, const char *values, size_t rows,
                                size_t width, size_t stride, char *results)
{
    struct matrix matrix = {values, rows, width, stride};
    if (plan->grid.ranks > 0)
        ssum_sum_in_grid_order(&plan->grid, plan->type.element, plan->method, matrix, results);
    else
        ssum_combine(plan->type.element, plan->operation, plan->method, matrix, results);
}

#endif
